//! Starting a league, changing its rules, and moving in from another program.

use super::{assert_asks, assert_refused, bowl, report, schedule, singles};
use crate::support::Db;

on_both_engines!(a_league_can_take_any_name_but_another_leagues);

fn a_league_can_take_any_name_but_another_leagues(db: Db) {
    db.run("league start Monday 2026");
    db.run("league start Tuesday 2026");
    assert_refused(&db, "league rename TUESDAY --league Monday", "already a league named \"Tuesday\"");
    db.run("league rename Friday --league Monday");
    db.run("league start Friday 2027");
    assert_refused(&db, "season rename 2026 --league Friday", "already has a season");
    db.run("season rename Summer --league Friday");
    assert_eq!(report(&db, "league list", "league season seasons"), ["Friday Summer 2", "Tuesday 2026 1"]);

    db.run("season describe --centre 'Maple Lanes' --certification 12 --league Friday");
    db.run("season describe --certification '' --league Friday");
    assert_eq!(report(&db, "season list --league Friday", "centre certification"), [" ", "Maple Lanes "]);
}

fn setting(db: &Db, key: &str, week: u8) -> String {
    let rows = db.table(&format!("rules show --week {week}"));
    rows.iter().find(|row| row["setting"] == *key).map_or("unlisted", |row| &row["value"]).to_owned()
}

#[test]
fn the_starter_file_needs_no_database_and_starts_the_league_that_its_preset_would() {
    let (from_file, from_preset) = (Db::sqlite(), Db::sqlite());
    let options = "--preset seven-point --team-size 5 --set handicap.basis=210";
    from_file.run(&format!("rules starter {options} --output rules.toml"));
    assert!(!std::fs::exists(from_file.url()).unwrap());
    from_file.run("league create rules.toml");
    from_preset.run(&format!("league start 'My League' 'Season 1' {options}"));
    assert_eq!(from_file.run("rules save"), from_preset.run("rules save"));
    let settings = ["points.game", "forfeit.legal_lineup", "handicap.basis"];
    assert_eq!(settings.map(|key| setting(&from_file, key, 1)), ["2", "3", "210"]);
}

#[test]
fn a_setting_that_cannot_work_is_refused_by_name() {
    let db = singles("AB");
    for (line, words) in [
        ("league start Other 2026 --team-size 0", "team_size"),
        ("rules set handicap.bassis=200", "handicap.basis"),
        ("rules set forfeit.legal_lineup=2", "change forfeit.legal_lineup, or change team_size"),
        ("rules set games", "has no value"),
        ("rules set games=2 --from-week 0", "no week 0"),
    ] {
        assert_refused(&db, line, words);
    }
    assert_eq!(report(&db, "league list", "league entries"), ["Singles 2"]);
}

#[test]
fn a_change_reaches_later_periods_key_by_key_and_segments_span_the_season() {
    let db = singles("AB");
    db.run("rules set vacancy.score=130 absent.penalty=5 segments.start_weeks=1,9 --from-week 5");
    db.run("rules set absent.penalty=20 handicap.classes.youth.basis=180");
    let by_week = |key| [4, 5].map(|week| setting(&db, key, week));
    assert_eq!(by_week("vacancy.score"), ["120", "130"]);
    assert_eq!(by_week("absent.penalty"), ["20", "20"]);
    assert_eq!(by_week("segments.start_weeks"), ["1, 9", "1, 9"]);
    assert!(db.run("rules show").contains("From week 5: vacancy.score = 130\n"));

    let edited =
        db.run("rules save").replace("within = 10", "within = 7").replace("basis = 180", "maximum = 50");
    db.run(&format!("rules load {}", db.file("rules.toml", edited)));
    assert_eq!(by_week("forfeit.within"), ["7", "7"]);
    assert_eq!(by_week("vacancy.score"), ["120", "130"]);
    assert_eq!(by_week("handicap.classes.youth.basis"), ["unlisted", "unlisted"]);
    assert!(db.run("rules load rules.toml").starts_with("Nothing to record"));
}

#[test]
fn a_change_that_reaches_scores_is_a_correction_and_must_fit_them() {
    let db = singles("AB");
    db.run("rules set games=2");
    schedule(&db, "1AB 2AB");
    db.run("record 'Bowler A' 200 200 --week 1");
    db.run("record 'Bowler B' 100 100 --week 1");
    db.run("rules set points.game=5 segments.start_weeks=1,2 --from-week 2");
    assert_eq!(report(&db, "standings", "won"), ["2", "0"]);

    assert_refused(&db, "rules set points.game=3", "needs a reason");
    assert_refused(&db, "rules set games=1 --reason Mistyped", "doesn't fit these rules");
    db.run("rules set points.game=3 --reason Mistyped");
    assert_eq!(report(&db, "standings", "won"), ["6", "0"]);
}

#[test]
fn the_first_sheet_after_moving_in_continues_the_old_programs_last() {
    let db = singles("ABC");
    db.run("rules set segments.start_weeks=1,3");
    schedule(&db, "1AB 2AB 3AB 4AB");
    assert_refused(&db, "season carry-winner B --segment 1", "import standings");
    db.file("old.csv", "Team,Won,Lost,Scratch Pins,Total Pins\nA,0.5,0.5,170,190\nB,0.5,0.5,160,190\n");
    assert_asks(&db, "import standings old.csv --week 3", "C is not in these standings");
    assert!(db.run("import standings old.csv --week 3").starts_with("Nothing to record"));
    db.run("team carry B --week 2 --won 2 --lost 0 --scratch-pins 400");
    db.run("season carry-winner B --segment 1");
    db.run("roster carry 'Bowler A' --pins 510 --games 3 --high-game 221");

    bowl(&db, 4, "A190 B150");
    let table = "team won lost pending scratch_pins total_pins";
    assert_eq!(report(&db, "standings", table)[..2], ["A 1.5 0.5 0 360 380", "B 0.5 1.5 0 310 340"]);
    assert_eq!(report(&db, "standings --whole-season", table)[0], "B 2.5 1.5 0 710 740");
    assert_eq!(report(&db, "recap --week 4", "average"), ["170", "150"]);
    assert_eq!(report(&db, "averages", "games pins high_game")[0], "4 700 221");
    assert_eq!(report(&db, "season winners", "team result")[0], "B won before moving in");

    db.file("old.csv", "team,won,lost\nA,1,0\nZ,0,1\nA,1,0\n");
    let errors = db.refused("import standings old.csv --week 3");
    for words in ["A is recorded with 0.5 won", "no team \"Z\"", "A is listed twice"] {
        assert!(errors.contains(words), "{errors}");
    }
    assert_refused(&db, "team carry C --week 3 --won 1 --lost 0 --high-game 301", "not a possible high game");
}
