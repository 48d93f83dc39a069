use super::*;
use crate::{
    league::{CarriedTotals, Entering, Tally},
    scoring::System,
};

#[test]
fn a_no_tap_night_stays_out_of_the_averages_and_is_a_correction_once_it_has_scores() {
    let score_by =
        |week, system| Given::ann_has_bowled().when(|draft| draft.score_week_by(Week(week), system));
    score_by(2, System::NinePinNoTap).with_warnings(&[WarningCode::LeftOut]).and_is_no_correction();
    score_by(1, System::NinePinNoTap).then(&["WeekScoringChosen"]).and_is_a_correction();
    score_by(1, System::TenPin).then(&[]);
}

#[test]
fn a_change_of_system_is_refused_if_a_recorded_game_or_average_is_impossible_in_it() {
    let five_pin =
        || Given::four_teams().and(|draft| change_rules(draft, 1, |rules| rules.scoring = System::FivePin));
    five_pin()
        .and(|draft| draft.record_game(slot(ANN, OWLS, 1), 1, Score::Bowled(350)))
        .when(|draft| draft.score_week_by(Week(1), System::TenPin))
        .then_refused(&[Code::InvalidValue]);
    five_pin()
        .and(|draft| draft.set_entering_average(ANN, Some(Entering { average: 310, source: None })))
        .when(|draft| change_rules(draft, 1, |rules| rules.scoring = System::TenPin))
        .then_refused(&[Code::InvalidRules]);
}

#[test]
fn a_past_season_has_a_system_of_its_own() {
    let past = || Given::doubles().and(|draft| draft.past_season("2019-20"));
    past().when(|draft| draft.score_past_season_by(System::TenPin)).then(&[]);
    let then = past().when(|draft| draft.score_past_season_by(System::Candlepin));
    assert_eq!(then.season().scoring(), System::Candlepin);
}

#[test]
fn a_change_of_system_leaves_no_impossible_figure_behind() {
    type Decision = fn(&mut BooksDraft) -> Result<(), Refusal>;
    let figures: [Decision; 4] = [
        |draft| draft.fix_average(ANN, Week(2), Some(380)),
        |draft| draft.override_average(ANN.into(), Week(2), Some(380)),
        |draft| {
            draft.carry_totals(
                ANN,
                CarriedTotals {
                    match_points: Default::default(),
                    tally: Tally { pins: 760, games: 2 },
                    highs: Highs::default(),
                },
            )
        },
        |draft| {
            let highs = Highs { game: Some(400), ..Highs::default() };
            draft.carry_totals(ANN, CarriedTotals { highs, ..CarriedTotals::default() })
        },
    ];
    for set_figure in figures {
        Given::four_teams()
            .and(|draft| change_rules(draft, 1, |rules| rules.scoring = System::FivePin))
            .and(set_figure)
            .when(|draft| change_rules(draft, 1, |rules| rules.scoring = System::TenPin))
            .then_refused_with(Code::InvalidRules, "a figure of Ann's");
    }
}
