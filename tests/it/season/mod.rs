//! Running a season, on made-up leagues that are small enough to figure by hand.

mod manual;
mod odd_nights;
mod opponents;
mod playoffs;
mod probable_mistakes;
mod remaking;
mod rosters;
mod rules;
mod schedules;
mod set_up;
mod slips;
mod titles;
mod whole;

use crate::{recording::cells, support::Db};

/// A scratch singles league of one game a night, worth 1 point. Team `A` has bowler `Bowler A`, with an
/// entering average of 150.
fn singles(teams: &str) -> Db {
    let db = Db::sqlite();
    db.run("league start Singles 2026 --team-size 1 --games 1 --set handicap=none --set points.series=0");
    let rows: String = teams.chars().map(|team| format!("{team},Bowler {team},150\n")).collect();
    db.run(&format!(
        "import roster {}",
        db.file("roster.csv", format!("team,bowler,entering_average\n{rows}"))
    ));
    db
}

/// Each of `matches` is a week and two teams, as in `1AB`, or `1C` for a bye. Week 1 is on 2026-09-01.
fn schedule(db: &Db, matches: &str) {
    let row = |pairing: &str| {
        let (week, teams) = pairing.split_at(1);
        let day = 7 * week.parse::<u8>().unwrap() - 6;
        let (team, opponent) = teams.split_at(1);
        format!("{week},2026-09-{day:02},{team},{}\n", if opponent.is_empty() { "BYE" } else { opponent })
    };
    let rows: String = matches.split(' ').map(row).collect();
    db.run(&format!(
        "import schedule {}",
        db.file("schedule.csv", format!("week,date,team_a,team_b\n{rows}"))
    ));
}

/// Each of `scores` is a team and its game, as in `A150`.
fn bowl(db: &Db, week: u8, scores: &str) {
    let row = |score: &str| format!("{week},{0},Bowler {0},{1}\n", &score[..1], &score[1..]);
    let rows: String = scores.split(' ').map(row).collect();
    db.run(&format!("import scores {}", db.file("scores.csv", format!("week,team,bowler,game1\n{rows}"))));
}

#[track_caller]
fn report(db: &Db, line: &str, columns: &str) -> Vec<String> {
    cells(&db.table(line), columns)
}

#[track_caller]
fn assert_refused(db: &Db, line: &str, words: &str) {
    let error = db.refused(line);
    assert!(error.contains(words), "`{line}` was refused with: {error}");
}

#[track_caller]
fn assert_warns(db: &Db, line: &str, words: &str) {
    let output = db.attempt(line);
    let warnings = String::from_utf8(output.stderr).unwrap();
    assert!(output.status.success() && warnings.contains(words), "`{line}` said: {warnings}");
}

/// It records nothing and names the way on, and is then recorded with `--yes`.
#[track_caller]
fn assert_asks(db: &Db, line: &str, words: &str) {
    let entries = db.table("log").len();
    let error = db.refused(line);
    assert!(error.contains(words) && error.contains("--yes"), "`{line}` was refused with: {error}");
    assert_eq!(db.table("log").len(), entries);
    db.run(&format!("{line} --yes"));
    assert_eq!(db.table("log").len(), entries + 1);
}
