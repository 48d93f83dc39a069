use super::*;
use crate::league::{Action, At, Input, Place, Problems, Score, Step};

/// `Ann,Owls,2:150,v`: the name, the team and the position, any of them empty, and then the games.
fn bowler_night(line: usize, text: &str) -> BowlerNight {
    let place = Place::default().on_line(line);
    let (who, scores) = text.split_once(':').unwrap();
    let mut who = who.split(',').map(|text| Some(text).filter(|text| !text.is_empty()));
    let mut named = || who.next().flatten().map(|text| At { value: text.to_owned(), place: place.clone() });
    let game = |(text, number): (&str, u8)| {
        let score = if text == "v" { Score::Vacant } else { Score::Bowled(text.parse().ok()?) };
        Some(At { value: GivenGame { number, score }, place: place.clone() })
    };
    BowlerNight {
        bowler: named(),
        team: named(),
        position: named().map(|position| position.value.parse().unwrap()),
        games: scores.split(',').zip(1..).filter_map(game).collect(),
        place,
        ..BowlerNight::default()
    }
}

fn night(
    on_conflict: OnConflict,
    lines: &[&str],
) -> impl FnOnce(&mut BooksDraft) -> Result<(), Vec<Refusal>> {
    move |draft| {
        let bowler_nights: Vec<_> =
            lines.iter().zip(1..).map(|(text, line)| bowler_night(line, text)).collect();
        let mut problems = Problems::default();
        draft.record_night(Week::FIRST, &bowler_nights, on_conflict, false, &mut problems);
        problems.finish()
    }
}

fn recording(lines: &[&str]) -> impl FnOnce(&mut BooksDraft) -> Result<(), Vec<Refusal>> {
    night(OnConflict::Refuse, lines)
}

#[test]
fn a_given_position_comes_before_the_order_of_the_rows() {
    Given::doubles()
        .when(recording(&["Ann:150", "Bo,,1:160"]))
        .then(&["GameRecorded Bo Owls#1 game 1: 160", "GameRecorded Ann Owls#2 game 1: 150"])
        .with_warnings(&[WarningCode::NoMatch]);
}

#[test]
fn a_later_game_keeps_the_position_of_an_earlier_one() {
    Given::doubles()
        .and(recording(&["Ann:150", "Bo:160"]))
        .when(recording(&["Bo:,161", "Ann:,151"]))
        .then(&["GameRecorded Bo Owls#2 game 2: 161", "GameRecorded Ann Owls#1 game 2: 151"]);
}

#[test]
fn a_substitute_takes_the_place_that_was_left_wherever_their_row_is() {
    let with_a_substitute = || Given::doubles().and(|draft| draft.register(Details::named("Sue")));
    let [ann, bo, sue] = ["Ann Owls#1 game 1: 150", "Bo Owls#2 game 1: 160", "Sue Owls#1 game 2: 99"];
    let recorded = |games: [&str; 4]| games.map(|game| format!("GameRecorded {game}"));
    for (rows, games) in [
        (["Ann:150", "Bo:160,161", "Sue,Owls:,99"], recorded([ann, bo, "Bo Owls#2 game 2: 161", sue])),
        (["Sue,Owls:,99", "Ann:150", "Bo:160,161"], recorded([sue, ann, bo, "Bo Owls#2 game 2: 161"])),
    ] {
        with_a_substitute().when(recording(&rows)).then(&games.each_ref().map(String::as_str));
    }
}

#[test]
fn a_late_bowler_keeps_their_place_in_the_order() {
    Given::doubles().when(recording(&["Ann:,151", "Bo:160,161"])).then(&[
        "GameRecorded Ann Owls#1 game 2: 151",
        "GameRecorded Bo Owls#2 game 1: 160",
        "GameRecorded Bo Owls#2 game 2: 161",
    ]);
}

#[test]
fn a_name_is_found_without_its_accents_and_a_vacancy_is_never_added() {
    let given = || Given::doubles().and(|draft| draft.register(Details::named("José")));
    given().when(recording(&["Jose,Owls:150"])).then(&["GameRecorded José Owls#1 game 1: 150"]);
    given()
        .when(|draft| draft.bowler_named(Some("VACANT 2"), None, None, true))
        .then_refused(&[Code::UnknownBowler]);
}

#[test]
fn the_same_night_again_and_a_blank_row_record_nothing() {
    Given::doubles().and(recording(&["Ann:150"])).when(recording(&["Ann:150", "Nobody,,2:"])).then(&[]);
}

#[test]
fn another_score_is_only_taken_as_a_correction() {
    let recorded = || Given::doubles().and(recording(&["Ann:150"]));
    let refusals = recorded().when(recording(&["Ann:105"])).then_refused(&[Code::DiffersFromRecord]);
    assert_eq!(refusals[0].fixes[0].step, Step::Correct);
    recorded()
        .when(night(OnConflict::Correct, &["Ann:105"]))
        .then(&["ScoreCorrected Ann Owls#1 game 1: 105"])
        .and_is_a_correction();
}

#[test]
fn rows_with_positions_and_no_scores_swap_two_bowlers() {
    Given::doubles()
        .and(recording(&["Ann:150", "Bo:160"]))
        .when(night(OnConflict::Correct, &["Ann,,2:", "Bo,,1:"]))
        .then(&["PlacementCorrected Ann Owls#2 game 1: 150", "PlacementCorrected Bo Owls#1 game 1: 160"]);
}

#[test]
fn a_vacancy_with_no_position_is_the_one_that_is_recorded() {
    Given::doubles()
        .when(recording(&["Vacant,Owls:v", "Vacant,Owls:v"]))
        .then(&["GameRecorded a vacancy Owls#1 game 1: v", "GameRecorded a vacancy Owls#2 game 1: v"]);
    Given::doubles()
        .and(recording(&[",Owls:v"]))
        .when(recording(&[",Owls:v"]))
        .then(&[])
        .with_warnings(&[WarningCode::Assumed]);
}

#[test]
fn every_fault_of_a_night_is_listed_with_its_line() {
    use Code::*;
    let lines =
        ["Ann:150", "Ann:151", ",Owls:140", "Zed:140", "Cy,Wrens:140", ":v", "Bo:160", "Di,Owls:301,140"];
    let refusals = Given::doubles().when(recording(&lines)).then_refused(&[
        BowlerTwice,
        UnknownBowler,
        UnknownBowler,
        UnknownTeam,
        UnknownTeam,
        InvalidValue,
    ]);
    let lines: Vec<_> =
        refusals.iter().map(|refusal| refusal.place.as_ref().unwrap().line().unwrap()).collect();
    assert_eq!(lines, [2, 3, 4, 5, 6, 8]);
    assert_eq!(refusals[2].fixes[1].step, Step::Give { field: Input::AddBowlers, what: None });
}

#[test]
fn a_third_bowler_has_no_place_in_a_pair() {
    Given::doubles().when(recording(&["Ann:150", "Bo:160", "Cy,Owls:170"])).then_refused(&[Code::LineupFull]);
}

#[test]
fn a_closed_season_is_refused_once_with_the_way_to_reopen_it() {
    let refusals = Given::doubles()
        .and(|draft| draft.close_season(Vec::new()))
        .when(recording(&["Ann:150,151", "Bo:160,161"]))
        .then_refused(&[Code::SeasonClosed]);
    assert_eq!(refusals[0].fixes, [Action::SeasonReopen.into()]);
}
