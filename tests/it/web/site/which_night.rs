//! Every page agrees on which night it is.

use fastrand::Rng;
use serde_json::json;

use super::{figures::season, *};

fn open(client: &Client, path: &str) -> String {
    page(client, &format!("/leagues/Seeded{path}"))
}

/// The page that the link with this text leads to.
fn follow(client: &Client, html: &str, text: &str) -> String {
    let before = html.split_once(&format!(">{text}</a>")).unwrap().0;
    page(client, &addresses(&before[before.rfind("<a ").unwrap()..])[0])
}

#[test]
fn an_undated_score_in_a_later_week_is_asked_about_and_bowls_no_other_week() {
    let db = season(&mut Rng::with_seed(1), 1);
    let record = "record 'Ants Captain' 150 150 --week 4";
    assert_eq!(db.json(&format!("{record} --date 2025-09-05 --dry-run"))["warnings"], json!([]));
    assert!(db.refused(record).contains("--yes"));
    let early = db.json(&format!("{record} --yes"));
    assert!(early["warnings"].to_string().contains("nothing is recorded for weeks 2 to 3"), "{early}");
    let server = db.serve();
    let schedule = open(&server.anonymous(), "/schedule");
    let (coming, bowled) = schedule.split_once("<h2>Bowled").unwrap();
    assert!(coming.contains("Week 2") && coming.contains("Week 3") && bowled.contains("Week 4"));
}

#[test]
fn a_week_stays_on_the_page_that_it_was_picked_on() {
    let db = season(&mut Rng::with_seed(1), 2);
    let server = db.serve();
    let client = &server.anonymous();
    for week in [1, 4] {
        let standings = follow(client, &open(client, &format!("/recap?week={week}")), "Standings");
        assert!(standings.contains("Results of week 2") && standings.contains("Next: week 3"));
    }
    assert!(open(client, "?week=4").contains("Results of week 2"));
    assert!(open(client, "?week=1").contains("This is how it stood after week 1"));
    db.run("team carry Ants --week 9 --won 3 --lost 0 --reason Test --yes");
    assert!(open(client, "/scoreboard").contains("Week 4"));
}

#[test]
fn the_coming_night_has_its_rosters_its_announcement_and_its_forfeits() {
    let db = season(&mut Rng::with_seed(1), 1);
    db.run("roster move 'Bees Captain' --to Cats");
    db.run("week announce 2 'Raffle tonight'");
    db.run("match forfeit Ants --week 3 --games 1");
    let server = db.serve();
    let client = &server.anonymous();
    let standings = open(client, "");
    let order = ["Raffle tonight", "Next: week 2", "<table"].map(|part| standings.find(part).unwrap());
    assert!(order.is_sorted());
    assert!(!follow(client, &standings, "Bees").contains("Bees Captain"));
    let captain = follow(client, &follow(client, &standings, "Cats"), "Bees Captain");
    assert!(captain.split_once("Bowls for").unwrap().1.split_once("</p>").unwrap().0.contains("Cats"));
    assert!(open(client, "/schedule").contains("Ants forfeited game 1"));
}

#[test]
fn every_printout_prints_before_the_first_night_and_after_the_last() {
    // Before the first night there is no recap to offer.
    for (weeks_bowled, coming, offered) in [(0, "1", 14), (2, "3", 15), (4, "4", 15)] {
        let db = season(&mut Rng::with_seed(1), weeks_bowled);
        let server = db.serve();
        let (client, mut printed) = (&server.anonymous(), 0);
        let choices = open(client, "/print");
        assert!(choices.contains(&format!("<option value=\"{coming}\" selected")), "{choices}");
        for button in choices.split(" formaction=\"").skip(1).step_by(3) {
            let address = format!("{}?format=csv&night={coming}", button.split('"').next().unwrap());
            page(client, &address);
            printed += 1;
        }
        assert_eq!(printed, offered, "after week {weeks_bowled}");
    }
}

#[test]
fn an_earlier_moment_says_that_it_is_one() {
    let db = season(&mut Rng::with_seed(1), 1);
    let server = db.serve();
    let client = &server.anonymous();
    let captain = address_with(&open(client, "/averages"), "/bowlers/");
    assert!(page(client, &format!("{captain}?as_of=1")).contains("Back to today"));
    assert!(page(client, &format!("{captain}?as_of=8")).contains("In this league only"));
    assert!(db.run("print standings --as-of 7").contains("Out of date"));
    assert!(!db.run("print standings").contains("Out of date"));
}

#[test]
fn final_standings_with_divisions_start_with_the_champion() {
    let db = season(&mut Rng::with_seed(1), 0);
    let scores = [("Ants", 100), ("Bees", 120), ("Cats", 280), ("Dogs", 140), ("Eels", 160)];
    let rows =
        (1..=4).flat_map(|week| scores.map(|(team, pins)| format!("{week},{team} Captain,{pins},{pins}\n")));
    db.run("rules set handicap=none segments.start_weeks=[1]");
    db.run(&format!(
        "import scores {}",
        db.file("scores.csv", format!("week,bowler,game1,game2\n{}", String::from_iter(rows)))
    ));
    db.run("season close");
    let server = db.serve();
    let standings = open(&server.anonymous(), "");
    let (overall, by_division) = standings.split_once("<table").unwrap().1.split_once("By division").unwrap();
    let first_in =
        |html: &str| scores.into_iter().map(|(team, _)| team).min_by_key(|team| html.find(team).unwrap());
    assert_eq!((first_in(overall), first_in(by_division)), (Some("Cats"), Some("Bees")));
}
