//! A ball goes to the bowler and the day that it belongs to.

use super::*;
use crate::recording::cells;

fn on_league_night(db: &Db, role: &str) -> Phone {
    let mut phone = Phone::of(db, role);
    phone.open("/lanes").follow("Owls");
    phone
}

#[test]
fn each_undo_takes_back_the_last_ball_entered() {
    let db = league(&[0]);
    let mut phone = on_league_night(&db, "scorer --team Owls");
    phone.roll("X X X X 7 2 X");
    for up in [
        "Bo Ito Frame 2, ball 1",
        "Ann Lee Frame 2, ball 2",
        "Ann Lee Frame 2, ball 1",
        "Di Silva Frame 1, ball 1",
    ] {
        assert_eq!(phone.undo().up(), up);
    }

    // A tapped line offers its own last ball as well.
    phone.tap_line(1, "");
    let offered: Vec<_> = phone.forms("undo").iter().map(|form| form.value("bowler").to_owned()).collect();
    assert_eq!(offered, ["Cy Novak", "Ann Lee"]);
}

#[test]
fn a_pre_bowl_takes_no_turn_on_league_night_and_lends_it_no_date() {
    let db = league(&[0]);
    db.run(&format!("roll 'Cy Novak' X X X 7 --week 1 --game 1 --date {}", in_days(-3)));
    let mut phone = on_league_night(&db, "secretary");
    assert!(phone.forms("undo").is_empty());
    for bowler in ["Ann Lee", "Bo Ito", "Di Silva"] {
        assert_eq!(phone.up(), format!("{bowler} Frame 1, ball 1"));
        phone.roll("X");
    }
    phone.roll(&["X"; 33].join(" "));
    assert_eq!(phone.up(), "Game 1 is finished");
    assert!(phone.words().contains("Cy Novak's game of"));
    assert_eq!(cells(&db.table("games"), "date score"), vec![format!("{} 300", in_days(0)); 3]);
}

#[test]
fn a_pre_bowl_asks_who_is_there_and_then_keeps_to_them() {
    let db = league(&[3]);
    let mut phone = on_league_night(&db, "secretary");
    assert_eq!(phone.follow("Today, as a pre-bowl").up(), "Who bowls next?");
    assert_eq!(phone.follow("Cy Novak, frame 1").roll("7 2").up(), "Who bowls next?");
    phone.follow("Cy Novak, frame 2").roll(&["X"; 11].join(" "));
    assert_eq!(phone.up(), "Game 1 is finished");
    assert_eq!(phone.follow("Game 2").up(), "Cy Novak Frame 1, ball 1");
    assert_eq!(cells(&db.table("games"), "bowler date score"), [format!("Cy Novak {} 279", in_days(0))]);
}

#[test]
fn a_teammate_who_is_put_in_changes_places() {
    let db = league(&[0]);
    for bowler in OWLS {
        db.run(&format!("record '{bowler}' 150 --week 1"));
    }
    let mut phone = on_league_night(&db, "secretary");
    let swapped = ["Cy Novak", "Bo Ito", "Ann Lee", "Di Silva"];
    assert_eq!(phone.put_in(1, "Cy Novak").lineup(), swapped);
    assert_eq!(phone.roll("X").lineup(), swapped);

    assert!(!phone.page.text().contains("<option value=\"Cy Novak\""));
    assert!(phone.put_in(2, "Cy Novak").words().contains("Cy Novak is already in game 2"));
    assert_eq!(phone.roll("X").up(), "Ann Lee Frame 1, ball 1");
    assert_eq!(phone.roll("X X").up(), "Cy Novak Frame 2, ball 1");
}

#[test]
fn a_new_name_that_is_near_a_known_one_is_offered_it() {
    let db = league(&[0]);
    let mut phone = on_league_night(&db, "secretary");
    assert!(phone.put_in(1, "Ed Prise").words().contains("Did you mean Ed Price?"));
    assert_eq!(phone.follow("Ed Price").up(), "Ed Price Frame 1, ball 1");
}

#[test]
fn undo_is_offered_only_where_it_works() {
    let db = league(&[0]);
    db.run("record 'Ann Lee' a a --week 1");
    let mut phone = on_league_night(&db, "scorer --team Owls");
    assert!(phone.forms("undo").is_empty());
    assert_eq!(phone.press("missing", "a").up(), "Cy Novak Frame 1, ball 1");
    assert_eq!(phone.undo().up(), "Bo Ito Frame 1, ball 1");
    assert!(phone.forms("undo").is_empty());
}

#[test]
fn a_probable_mistake_is_asked_about_in_place() {
    let db = league(&[-14, -7, 0]);
    let mut phone = on_league_night(&db, "secretary");
    let entries = db.table("log").len();
    assert!(phone.roll("7").words().contains("nothing is recorded for weeks 1 to 2"));
    assert_eq!(phone.follow("No, go back").up(), "Ann Lee Frame 1, ball 1");
    assert_eq!(db.table("log").len(), entries);
    assert_eq!(phone.roll("7").up(), "Not recorded yet: is this what you mean?");
    assert_eq!(phone.roll("7").up(), "Ann Lee Frame 1, ball 2");
    assert_eq!(phone.roll("2 X").up(), "Cy Novak Frame 1, ball 1");
}

#[test]
fn a_postponed_match_with_no_date_asks_for_its_day() {
    let db = league(&[-7]);
    db.run("match postpone Owls --week 1");
    for bowler in &OWLS[1..] {
        db.run(&format!("record '{bowler}' 150 --week 1 --date {}", in_days(0)));
    }
    let mut phone = on_league_night(&db, "secretary");
    assert!(phone.words().contains("was postponed"));
    phone.follow("Today, as a make-up").roll(&["X"; 12].join(" "));
    assert_eq!(cells(&db.table("games --bowler 'Ann Lee'"), "date score"), [format!("{} 300", in_days(0))]);
}
