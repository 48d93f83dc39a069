//! The office's forms.

use super::Desk;
use crate::recording::{WEEK_ONE, import};

#[test]
fn a_score_that_was_typed_stays_while_its_game_is_picked() {
    let Some(desk) = Desk::of_secretary() else { return };
    let browser = &desk.browser;
    desk.db.run(&import(&desk.db, WEEK_ONE));
    desk.visit("/office/correct-game?week=1&bowler=Ann Lee");
    browser.fill("[name=score]", "151");
    browser.choose("#picker [name=game]", "2");
    browser.find("#picked [name=game][value='2']");
    browser.click("#picked button.primary");
    browser.sees("main", "game 2 of week 1 from 171 to 151");
    browser.sees("main", "It moves 4 figures");
}

#[test]
fn details_that_were_typed_for_one_person_are_not_carried_to_another() {
    let Some(desk) = Desk::of_secretary() else { return };
    let browser = &desk.browser;
    desk.visit("/office/people-edit?bowler=Ann Lee");
    browser.fill("[name=contact]", "555 0100");
    browser.choose("#picker [name=bowler]", "Bo Ito");
    browser.sees("[name=name]", "Bo Ito");
    assert_eq!(browser.text("[name=contact]"), "");
}
