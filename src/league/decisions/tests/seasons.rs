use super::*;
use crate::league::{Title, TitleBy};

#[test]
fn a_league_is_founded_once_and_can_be_renamed() {
    Given::doubles().when(|draft| draft.found_league("Other")).then(&[]);
    Given::doubles().when(|draft| draft.rename_league("Doubles")).then(&[]);
    Given::doubles().when(|draft| draft.rename_league("Pairs")).then(&["LeagueRenamed"]);
}

#[test]
fn a_new_season_takes_the_later_decisions() {
    let then = Given::doubles()
        .when(|draft| {
            draft.start_season("2027-28", Some(Rules::new(2, 2)))?;
            draft.follow_season(SEASON, 21)
        })
        .then(&["SeasonStarted", "RulesAdopted", "SeasonFollows"]);
    assert!(then.season().teams.is_empty());
    assert_eq!(then.season().follows.map(|follows| follows.season), Some(SEASON));
}

#[test]
fn no_two_seasons_have_one_name() {
    Given::doubles().when(|draft| draft.start_season("2026-27", None)).then_refused(&[Code::AlreadyExists]);
    Given::doubles().when(|draft| draft.past_season("2026-27")).then_refused(&[Code::AlreadyExists]);
    let with_a_past = || Given::doubles().and(|draft| draft.past_season("2019-20"));
    with_a_past().when(|draft| draft.past_season("2019-20")).then(&[]);
    with_a_past().when(|draft| draft.rename_season(SEASON, "2019-20")).then_refused(&[Code::AlreadyExists]);
    with_a_past().when(|draft| draft.rename_season(SEASON, "Winter")).then(&["SeasonRenamed"]);
}

#[test]
fn a_past_champion_gets_a_team_of_its_name() {
    Given::doubles()
        .and(|draft| draft.past_season("2019-20"))
        .when(|draft| draft.name_past_champion("Owls"))
        .then(&["TeamFormed", "TitleDecided"]);
}

#[test]
fn what_is_left_out_of_a_description_stays_and_empty_text_removes() {
    let then = Given::doubles()
        .and(|draft| draft.describe_season(Some("Made-Up Lanes"), Some("123"), Some("Ann, secretary"), None))
        .when(|draft| draft.describe_season(None, Some(""), None, None));
    assert_eq!(then.season().certification, None);
    assert_eq!(then.season().officers.as_deref(), Some("Ann, secretary"));
    then.recorded().when(|draft| draft.describe_season(None, None, None, None)).then(&[]);
}

#[test]
fn another_winner_of_a_title_is_a_correction() {
    let decide = |given: Given, team| {
        given.when(|draft| {
            draft.decide_title(Title { segment: None, division: None, team, by: TitleBy::RollOff })
        })
    };
    let decided = || decide(Given::doubles(), OWLS).then(&["TitleDecided"]).and_is_no_correction().recorded();
    decide(decided(), OWLS).then(&[]);
    decide(decided(), LARKS).and_is_a_correction();
}

#[test]
fn reopening_is_a_correction() {
    Given::doubles().when(|draft| draft.reopen_season()).then(&[]);
    Given::doubles()
        .and(|draft| draft.close_season(Vec::new()))
        .when(|draft| draft.reopen_season())
        .then(&["SeasonReopened"])
        .and_is_a_correction();
}

#[test]
fn a_time_zone_is_found_as_people_write_it() {
    let then = Given::doubles().when(|draft| draft.choose_time_zone("america/new york"));
    assert_eq!(then.draft().league().time_zone, Some(chrono_tz::America::New_York));
    then.recorded().when(|draft| draft.choose_time_zone("America/New_York")).then(&[]);
    Given::doubles().when(|draft| draft.choose_time_zone("Nowhere")).then_refused(&[Code::InvalidValue]);
}
