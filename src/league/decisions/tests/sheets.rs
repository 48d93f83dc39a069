use super::*;
use crate::league::{AchievementOccasion, Printing};

#[test]
fn the_sheet_has_at_least_one_week_of_lanes() {
    let choose = |lane_weeks| {
        Given::doubles().when(|draft| draft.choose_printing(Printing { lane_weeks, ..Printing::default() }))
    };
    choose(Printing::default().lane_weeks).then(&[]);
    choose(Printing::MOST_LANE_WEEKS).then(&["PrintingChosen"]);
    choose(0).then_refused(&[Code::InvalidValue]);
}

#[test]
fn a_captain_is_one_of_the_teams_bowlers() {
    let name = |bowler| Given::doubles().when(|draft| draft.name_captain(OWLS, bowler, Week(1)));
    name(Some(ANN)).then(&["CaptainNamed"]);
    name(None).then(&[]);
    name(Some(CY)).then_refused_with(Code::InvalidValue, "Cy is not on the roster of Owls");
}

#[test]
fn an_award_is_handed_over_once_and_even_after_the_season_closes() {
    let hand_over = |draft: &mut BooksDraft| {
        let earned =
            AchievementOccasion { bowler: ANN, week: Week(1), game: None, achievement: "Triplicate".into() };
        draft.hand_over(earned, true)
    };
    let closed = Given::doubles().and(|draft| draft.close_season(Vec::new()));
    closed.when(hand_over).then(&["AchievementHandedOver"]).recorded().when(hand_over).then(&[]);
}
