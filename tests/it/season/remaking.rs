//! Changing a schedule or the rules in mid-season leaves what has happened as it was.

use std::collections::BTreeSet;

use super::{assert_asks, bowl, report, schedule, singles};
use crate::support::Db;

/// Each match as its week and its two teams in order, such as `1AB`.
fn matches(db: &Db) -> Vec<String> {
    let shown = |row: String| {
        let mut parts: Vec<_> = row.split(' ').collect();
        parts.sort_unstable();
        parts.concat()
    };
    report(db, "schedule show", "week team_a team_b").into_iter().map(shown).collect()
}

#[test]
fn a_remade_schedule_goes_on_with_the_teams_that_have_not_met() {
    let db = singles("ABCD");
    schedule(&db, "1AC 1BD");
    bowl(&db, 1, "A150 B150 C160 D160");
    db.run("schedule generate --weeks 2 --from-week 2 --first-date 2026-09-08 --replace");
    let meetings: BTreeSet<_> = matches(&db).iter().map(|pairing| pairing[1..].to_owned()).collect();
    assert_eq!(meetings.len(), 6);
}

#[test]
fn a_remade_schedule_keeps_a_forfeited_and_a_postponed_match() {
    let db = singles("ABCDEF");
    schedule(&db, "1AB 1CD 1EF 2AB 2CD 2EF 3AB 3CD 3EF");
    db.run("match forfeit A --week 2");
    db.run("match postpone C --week 3");
    db.run("schedule generate --weeks 2 --from-week 2 --replace");
    let remade = matches(&db);
    for (pairing, is_there) in [("2AB", true), ("3CD", true), ("2CD", false), ("3AB", false)] {
        assert_eq!(remade.contains(&pairing.to_owned()), is_there, "{pairing} in {remade:?}");
    }
    assert_asks(&db, "schedule pair A C --week 2", "would pass to other opponents");
}

#[test]
fn a_position_round_in_odd_divisions_stays_on_the_leagues_lanes() {
    let db = singles("ABCDEF");
    for team in ["A", "B", "C", "D", "E", "F"] {
        db.run(&format!("team division {team} {}", if team < "D" { "East" } else { "West" }));
    }
    db.run("schedule generate --weeks 2 --first-date 2026-09-01 --first-lane 11 --position-rounds 2");
    bowl(&db, 1, "A160 B150 C140 D190 E180 F170");
    let lanes = || report(&db, "schedule show --week 2", "lanes");
    db.run("schedule position-round --week 2");
    assert_eq!(lanes(), ["11-12", "13-14", "15-16"]);
    db.run("schedule position-round --week 2 --first-lane 13 --replace");
    assert_eq!(BTreeSet::from_iter(lanes()), ["11-12", "13-14", "15-16"].map(String::from).into());
}

#[test]
fn a_saved_rules_file_loads_as_only_what_was_edited_in_it() {
    let db = singles("AB");
    schedule(&db, "1AB 2AB 3AB");
    db.run("rules set money.weekly.lineage=10");
    bowl(&db, 1, "A150 B160");
    db.run("rules set points.game=2 money.weekly.lineage=12 --from-week 2");
    let entries = db.table("log").len();
    for week in ["", "--week 1"] {
        let file = db.file("saved.toml", db.run(&format!("rules save {week}")));
        db.run(&format!("rules load {file}"));
    }
    assert_eq!(db.table("log").len(), entries);

    let edited = db.run("rules save").replace("extra_games = false", "extra_games = true");
    db.run(&format!("rules load {} --reason Voted", db.file("edited.toml", edited)));
    let in_week_one = report(&db, "rules show --week 1", "setting value");
    for setting in ["points.game 1", "awards.extra_games true"] {
        assert!(in_week_one.contains(&setting.to_owned()), "{in_week_one:?}");
    }
}

#[test]
fn total_pins_decide_a_playoff_of_three_teams_unless_she_says_otherwise() {
    for (by, winner) in [("", "B"), ("--by points", "A")] {
        let db = singles("ABC");
        db.run(&format!("playoff arrange A B C --games 3 --week 1 --date 2026-09-01 {by}"));
        for (team, games) in [("A", "181 181 130"), ("B", "170 170 160"), ("C", "175 175 100")] {
            db.run(&format!("record 'Bowler {team}' {games} --week 1"));
        }
        assert!(report(&db, "playoff show", "team result").contains(&format!("{winner} won")), "{by}");
    }
}

#[test]
fn a_roll_off_game_wins_no_award_but_can_set_a_record() {
    let db = singles("AB");
    schedule(&db, "1AB");
    bowl(&db, 1, "A150 B160");
    db.run("record 'Bowler A' x250 --week 1 --game 2");
    assert!(report(&db, "awards", "award place name score").contains(&"scratch_game 1 Bowler B 160".into()));
    assert!(
        report(&db, "records", "record place name score").contains(&"scratch_game 1 Bowler A 250".into())
    );
}
