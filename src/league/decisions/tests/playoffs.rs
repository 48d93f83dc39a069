use super::*;
use crate::league::{DecidedBy, Playoff, PlayoffFormat};

fn knock_out(teams: &[TeamId]) -> Playoff {
    Playoff {
        week: Week(4),
        teams: teams.to_vec(),
        format: PlayoffFormat::KnockOut,
        by: DecidedBy::Points,
        games: 2,
        rounds_a_night: 1,
        first_lane: None,
        ties: Vec::new(),
    }
}

fn with_a_final() -> Given {
    Given::four_teams().and(|draft| draft.arrange_playoff(knock_out(&[OWLS, LARKS]), None))
}

fn with_a_final_begun() -> Given {
    with_a_final().and(|draft| draft.record_game(slot(ANN, OWLS, 4), 2, Score::Bowled(150)))
}

#[test]
fn a_playoffs_nights_are_a_week_apart_from_the_date_given_or_else_from_the_last_night() {
    let arrange = |date| {
        Given::four_teams()
            .when(|draft| draft.arrange_playoff(knock_out(&[OWLS, LARKS, HAWKS, WRENS]), date))
            .then(&["WeekScheduled", "WeekScheduled", "PlayoffArranged"])
    };
    let dates = |then: Then<()>| [4, 5].map(|week| then.season().date(Week(week)).unwrap());
    assert_eq!(dates(arrange(Some(september(19))).with_warnings(&[])), [september(19), september(26)]);
    assert_eq!(
        dates(arrange(None).with_warnings(&[WarningCode::Assumed; 2])),
        [september(22), september(29)]
    );
}

#[test]
fn the_same_playoff_again_records_nothing() {
    with_a_final().when(|draft| draft.arrange_playoff(knock_out(&[OWLS, LARKS]), None)).then(&[]);
}

#[test]
fn a_playoff_that_cannot_be_bowled_is_refused() {
    let arrange = |playoff| {
        Given::four_teams()
            .and(|draft| draft.withdraw_team(WRENS, Week(3)))
            .when(|draft| draft.arrange_playoff(playoff, None))
    };
    let two = || knock_out(&[OWLS, LARKS]);
    arrange(knock_out(&[OWLS])).then_refused_with(Code::InvalidValue, "takes 2 to");
    arrange(knock_out(&[OWLS, OWLS])).then_refused_with(Code::InvalidValue, "Owls is in the playoff twice");
    arrange(knock_out(&[OWLS, WRENS])).then_refused_with(Code::InvalidValue, "Wrens has withdrawn");
    arrange(Playoff { games: 0, ..two() }).then_refused_with(Code::InvalidValue, "count from 1");
    arrange(Playoff { games: 13, ..two() }).then_refused_with(Code::InvalidValue, "more than 12 games");
    arrange(Playoff { week: Week(3), ..two() }).then_refused_with(Code::InUse, "run through week 3");
}

#[test]
fn rearranging_a_playoff_that_has_scores_is_a_correction_and_must_fit_them() {
    let rearrange = |games| {
        with_a_final_begun()
            .when(|draft| draft.arrange_playoff(Playoff { games, ..knock_out(&[OWLS, LARKS]) }, None))
    };
    rearrange(3).then(&["PlayoffArranged"]).and_is_a_correction();
    rearrange(1).then_refused_with(Code::InUse, "doesn't fit this playoff");
}

#[test]
fn canceling_takes_the_playoffs_weeks_away_unless_they_have_scores() {
    with_a_final().when(|draft| draft.cancel_playoff()).then(&["WeekDropped", "PlayoffArranged"]);
    with_a_final_begun().when(|draft| draft.cancel_playoff()).then_refused(&[Code::InUse]);
    Given::four_teams().when(|draft| draft.cancel_playoff()).then(&[]);
}

#[test]
fn another_winner_of_a_tied_match_is_a_correction() {
    let broken =
        || with_a_final().when(|draft| draft.break_playoff_tie(0, OWLS)).and_is_no_correction().recorded();
    broken().when(|draft| draft.break_playoff_tie(0, OWLS)).then(&[]);
    let then = broken().when(|draft| draft.break_playoff_tie(0, LARKS)).and_is_a_correction();
    let ties = &then.season().playoff.as_ref().unwrap().ties;
    assert_eq!(ties.iter().map(|tie| tie.winner).collect::<Vec<_>>(), [LARKS]);
}

#[test]
fn a_playoffs_week_is_not_paired_dropped_or_postponed_like_another() {
    with_a_final()
        .when(|draft| draft.pair_match(Week(4), meeting(OWLS, HAWKS, "1-2")))
        .then_refused(&[Code::InUse]);
    with_a_final().when(|draft| draft.drop_week(Week(4))).then_refused(&[Code::InUse]);
    with_a_final()
        .when(|draft| draft.postpone(OWLS, Week(4), None))
        .then_refused_with(Code::InvalidValue, "a playoff's");
}
