use chrono::NaiveDate;

use super::*;
use crate::league::{Entering, Match, Score, TeamId, rules::HandicapRules};

fn team(draft: &Draft, name: &str) -> TeamId {
    draft.season().find_team(name).unwrap().id
}

fn bowler(draft: &Draft, name: &str) -> BowlerId {
    draft.people().find(name).unwrap().id
}

fn typed<T>(
    decide: impl FnOnce(&mut Draft) -> Result<T, Refusal>,
) -> impl FnOnce(&mut Draft) -> Result<(), Refusal> {
    |draft| decide(draft).map(|_| draft.find_probable_mistakes(NaiveDate::from_ymd_opt(2026, 9, 1).unwrap()))
}

fn score(draft: &mut Draft, name: &str, pins: i32) -> Result<GameId, Refusal> {
    let bowler = Some(bowler(draft, name));
    let team = Some(team(draft, "Owls"));
    draft.record_game(
        LineupSlot { week: Week::FIRST, bowler, team, position: None, date: None },
        1,
        Score::Bowled(pins),
    )
}

fn pair(draft: &mut Draft, lanes: &str, position_round: bool) -> Result<(), Refusal> {
    let pairing = Match {
        team: team(draft, "Owls"),
        opponent: Some(team(draft, "Larks")),
        lanes: Some(lanes.into()),
        games: None,
    };
    draft.date_week(Week::FIRST, None)?;
    draft.pair_week(Week::FIRST, vec![pairing], position_round)
}

#[test]
fn a_wrong_year_is_questioned_once_for_a_whole_schedule() {
    let schedule = |year| {
        move |draft: &mut Draft| {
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
        let set = |draft: &mut Draft| draft.set_entering_average(bowler(draft, "Ann"), entering);
        Given::doubles().when(typed(set)).with_warnings(expected);
    }
}

#[test]
fn a_full_team_and_another_teams_bowler_are_questioned() {
    let moved =
        |draft: &mut Draft| draft.assign(bowler(draft, "Cy"), Membership::Team(team(draft, "Owls")), Week(2));
    Given::doubles().when(typed(moved)).then(&["BowlerAssigned"]).with_warnings(&[WarningCode::Unusual]);
    let paired = || Given::doubles().and(|draft| pair(draft, "1-2", false));
    paired().when(typed(|draft| score(draft, "Cy", 150))).with_warnings(&[WarningCode::ProbableMistake]);
    paired().when(typed(|draft| score(draft, "Ann", 150))).with_warnings(&[]);
}

#[test]
fn a_score_is_confirmed_once_and_until_it_is_corrected() {
    let game = |draft: &Draft| draft.games().next().unwrap().clone();
    let confirm = |draft: &mut Draft| draft.confirm_score(game(draft).id);
    let confirmed = || Given::doubles().and(|draft| score(draft, "Ann", 17)).and(confirm);
    confirmed().when(confirm).then(&[]);
    let correct = |draft: &mut Draft| {
        let Game { id, placement: at, .. } = game(draft);
        let slot = LineupSlot { week: at.week, bowler: at.bowler, team: at.team, position: None, date: None };
        draft.reconcile(id, slot, Score::Bowled(18), OnConflict::Correct)
    };
    confirmed().and(correct).when(confirm).then(&["ScoreConfirmed Ann Owls#1 game 1: 18"]);
}

#[test]
fn a_remade_schedule_says_what_it_replaces() {
    let remake = |lanes, position_round| {
        move |draft: &mut Draft| {
            let before = draft.season().clone();
            pair(draft, lanes, position_round).map(|()| draft.warn_of_what_is_replaced(&before))
        }
    };
    let bowled =
        || Given::doubles().and(|draft| pair(draft, "7-8", true)).and(|draft| score(draft, "Ann", 150));
    bowled().when(remake("7-8", true)).then(&[]).with_warnings(&[]);
    bowled().when(remake("1-2", false)).then(&["WeekPaired"]).with_warnings(&[WarningCode::Replaced; 4]);
}

#[test]
fn a_merged_bowler_is_on_the_team_that_either_record_was_on_and_can_still_leave() {
    let merged = Given::doubles()
        .and(|draft| {
            draft.assign(bowler(draft, "Ann"), Membership::Left, Week(2))?;
            let anna = draft.register(Details::named("Annabel"))?;
            draft.assign(anna, Membership::Team(team(draft, "Owls")), Week(2))
        })
        .and(|draft| draft.merge(bowler(draft, "Annabel"), bowler(draft, "Ann")))
        .and(|draft| draft.assign(bowler(draft, "Ann"), Membership::Left, Week(4)));
    let draft = &merged.0;
    let owls = Some(team(&merged.0, "Owls"));
    let member = draft.season().member(draft.people().find("Ann").unwrap());
    assert_eq!([1, 2, 3, 4].map(|week| member.team(Week(week))), [owls, owls, owls, None]);
}
