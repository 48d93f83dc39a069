use super::*;
use crate::league::{Entering, rules::HandicapRules};

fn typed<T>(
    decide: impl FnOnce(&mut BooksDraft) -> Result<T, Refusal>,
) -> impl FnOnce(&mut BooksDraft) -> Result<(), Refusal> {
    |draft| decide(draft).map(|_| draft.find_probable_mistakes(NaiveDate::from_ymd_opt(2026, 9, 1).unwrap()))
}

fn score(draft: &mut BooksDraft, bowler: BowlerId, pins: i32) -> Result<GameId, Refusal> {
    let bowler = Some(bowler);
    let team = Some(OWLS);
    draft.record_game(
        LineupSlot { week: Week::FIRST, bowler, team, position: None, date: None },
        1,
        Score::Bowled(pins),
    )
}

fn pair(draft: &mut BooksDraft, lanes: &str, position_round: bool) -> Result<(), Refusal> {
    let pairing = Match { team: OWLS, opponent: Some(LARKS), lanes: Some(lanes.into()), games: None };
    draft.date_week(Week::FIRST, None)?;
    draft.pair_week(Week::FIRST, vec![pairing], position_round)
}

#[test]
fn a_wrong_year_is_questioned_once_for_a_whole_schedule() {
    let schedule = |year| {
        move |draft: &mut BooksDraft| {
            (1..4).try_for_each(|week| {
                draft.date_week(Week(week), NaiveDate::from_ymd_opt(year, 9, week.into()))
            })
        }
    };
    Given::doubles().when(typed(schedule(26))).with_warnings(&[WarningCode::ProbableMistake]);
    Given::doubles().when(typed(schedule(2062))).with_warnings(&[WarningCode::ProbableMistake]);
    Given::doubles().when(typed(schedule(2026))).with_warnings(&[]);
}

#[test]
fn a_basis_or_an_average_that_lacks_a_digit_is_questioned() {
    for (basis, average, expected) in [(22, 17, &[WarningCode::ProbableMistake][..]), (220, 171, &[])] {
        let rules =
            Rules { handicap: Some(HandicapRules { basis, ..HandicapRules::usual() }), ..Rules::new(2, 2) };
        Given::doubles().when(typed(|draft| draft.start_season("Next", Some(rules)))).with_warnings(expected);
        let entering = Some(Entering { average, source: None });
        let set = |draft: &mut BooksDraft| draft.set_entering_average(ANN, entering);
        Given::doubles().when(typed(set)).with_warnings(expected);
    }
}

#[test]
fn a_full_team_and_another_teams_bowler_are_questioned() {
    let moved = |draft: &mut BooksDraft| draft.assign(CY, Membership::Team(OWLS), Week(2));
    Given::doubles().when(typed(moved)).then(&["BowlerAssigned"]).with_warnings(&[WarningCode::Unusual]);
    let paired = || Given::doubles().and(|draft| pair(draft, "1-2", false));
    paired().when(typed(|draft| score(draft, CY, 150))).with_warnings(&[WarningCode::ProbableMistake]);
    paired().when(typed(|draft| score(draft, ANN, 150))).with_warnings(&[]);
}

#[test]
fn a_score_is_confirmed_once_and_until_it_is_corrected() {
    let confirm = |draft: &mut BooksDraft| {
        let id = first_game(draft).id;
        draft.confirm_score(id)
    };
    let confirmed = || Given::doubles().and(|draft| score(draft, ANN, 17)).and(confirm);
    confirmed().when(confirm).then(&[]);
    let correct = |draft: &mut BooksDraft| {
        let Game { id, placement: at, .. } = first_game(draft);
        let slot = LineupSlot { week: at.week, bowler: at.bowler, team: at.team, position: None, date: None };
        draft.reconcile(id, slot, Score::Bowled(18), OnConflict::Correct)
    };
    confirmed().and(correct).when(confirm).then(&["ScoreConfirmed Ann Owls#1 game 1: 18"]);
}

#[test]
fn a_remade_schedule_says_what_it_replaces() {
    let remake = |lanes, position_round| {
        move |draft: &mut BooksDraft| {
            let before = draft.season().clone();
            pair(draft, lanes, position_round).map(|()| draft.warn_of_what_is_replaced(&before))
        }
    };
    let bowled =
        || Given::doubles().and(|draft| pair(draft, "7-8", true)).and(|draft| score(draft, ANN, 150));
    bowled().when(remake("7-8", true)).then(&[]).with_warnings(&[]);
    bowled().when(remake("1-2", false)).then(&["WeekPaired"]).with_warnings(&[WarningCode::Replaced; 4]);
}
