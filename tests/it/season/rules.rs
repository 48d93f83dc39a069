//! What the examples in the manual don't show of the rules.

use super::{assert_warns, bowl, report, schedule, singles};
use crate::{history::random_season::SETTINGS, support::Db};

#[test]
fn every_setting_changes_the_rules_in_words() {
    let db = Db::sqlite();
    db.run("league start Words 2026 --preset match-play --set handicap.method=team-basis");
    let (usual, mut tried) = (db.run("print rules"), 0);
    let settings = SETTINGS.concat().join("; ").replace(" = ", "=").replace(", ", ",");
    for setting in settings.split("; ").filter(|setting| !setting.is_empty()) {
        let Some(entry) = db.json(&format!("rules set {setting}"))["entry"].as_i64() else { continue };
        assert_ne!(db.run("print rules"), usual, "{setting}");
        db.run(&format!("undo {entry}"));
        tried += 1;
    }
    assert!(tried > 35, "only {tried}");
}

#[test]
fn head_to_head_puts_the_winner_of_their_match_ahead_of_more_pins() {
    let db = singles("ABCD");
    db.run("rules set standings.tie_break=head-to-head");
    schedule(&db, "1AB 1CD 2AC 2BD");
    bowl(&db, 1, "A151 B150 C200 D100");
    bowl(&db, 2, "A100 B250 C200 D100");
    assert_eq!(report(&db, "standings", "place team won"), ["1 C 2", "2 A 1", "3 B 1", "4 D 0"]);
    assert!(db.run("explain place B").contains("ahead on those won from the teams that are level: 1 to 0"));
}

#[test]
fn a_correction_stays_in_its_season_until_the_last_games_are_carried_again() {
    let db = singles("AB");
    db.run("rules set average.last_games=2 average.established_after=2");
    schedule(&db, "1AB 2AB");
    bowl(&db, 1, "A100 B100");
    bowl(&db, 2, "A200 B100");
    db.run("season next 2027");
    bowl(&db, 1, "A120 B100");
    let average = || report(&db, "recap", "bowler average")[0].clone();
    assert_eq!(average(), "Bowler A 150");
    assert!(db.run("explain average 'Bowler A' --week 2").contains("last season: 200"));
    let correction = "correct game 'Bowler A' 180 --week 2 --game 1 --season 2026 --reason Misread";
    assert_warns(&db, correction, "2027's averages keep the last games as they were");
    assert_eq!(average(), "Bowler A 150");
    db.run("season carry-games --reason 'Last season was corrected'");
    assert_eq!(average(), "Bowler A 140");
}

#[test]
fn the_last_games_can_come_from_an_imported_season() {
    let db = singles("AB");
    let past = db.file(
        "past.csv",
        "season,week,bowler,game1\n2025,1,Bowler A,100\n2025,2,Bowler A,110\n2025,3,Bowler A,130\n",
    );
    db.run(&format!("import history {past}"));
    assert_warns(&db, "rules set average.last_games=2 average.established_after=2", "season carry-games");
    db.run("season carry-games --from 2025");
    bowl(&db, 1, "A150");
    assert_eq!(report(&db, "recap", "bowler average"), ["Bowler A 120"]);
}

#[test]
fn a_list_of_names_makes_a_singles_league() {
    for list in ["Ada Okafor 172\n\nBen Ito\n", "Name,Average\nAda Okafor,172\nBen Ito,\n"] {
        let db = Db::sqlite();
        db.run("league start Singles 2026 --team-size 1");
        db.run(&format!("import roster {} --singles", db.file("names.txt", list)));
        let rosters = report(&db, "roster list", "team bowler entering_average");
        assert_eq!(rosters, ["Ada Okafor Ada Okafor 172", "Ben Ito Ben Ito "]);
    }
}
