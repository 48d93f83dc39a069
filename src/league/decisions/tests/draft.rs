use super::*;

#[test]
#[should_panic(expected = "week 1's games are not loaded")]
fn a_week_that_was_not_loaded_never_reads_as_empty() {
    let Given(mut draft) = Given::ann_has_bowled();
    draft.with_week(SEASON, Week(2)).games_of_team(Week(1), Some(OWLS));
}

#[test]
fn a_closed_season_takes_no_game_and_no_change_to_its_setup() {
    let closed = || Given::four_teams().and(|draft| draft.close_season(Vec::new()));
    closed().when(|draft| draft.roll(slot(ANN, OWLS, 1), 1, "X")).then_refused(&[Code::SeasonClosed]);
    closed().when(|draft| draft.rename_team(OWLS, "Night Owls")).then_refused(&[Code::SeasonClosed]);
}
