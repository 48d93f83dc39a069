//! Recording a season, on a made-up doubles league small enough to figure by hand.

mod concurrency;
mod editors;
mod imports;
mod live;
mod printed;
mod properties;
mod refusals;
mod score;

pub use properties::views;

use crate::support::{Db, Row};

const RULES: &str = r#"
league = "Monday Doubles"
season = "2026-27"
team_size = 2
games = 2

[average]
established_after = 2

[handicap]
basis = 200
percent = 80
"#;

const ROSTER: &str = "\
team,bowler,entering_average
Owls,Ann Lee,150
Owls,Bo Ito,180
Larks,Cy Novak,160
Larks,Di Silva,
,Ed Price,170
";

const SCHEDULE: &str = "\
week,date,team_a,team_b
1,2026-09-07,Owls,Larks
2,2026-09-14,Larks,Owls
3,2026-09-21,Owls,Larks
";

pub const WEEK_ONE: &str = "\
1,Owls,Ann Lee,140,171
1,Owls,Bo Ito,200,a
1,Larks,Cy Novak,150,170
1,Larks,Di Silva,120,131
";

/// Three entries: the rules, the roster and the schedule.
pub fn set_up(db: &Db) {
    db.run(&format!("league create {}", db.file("rules.toml", RULES)));
    db.run(&format!("import roster {}", db.file("roster.csv", ROSTER)));
    db.run(&format!("import schedule {}", db.file("schedule.csv", SCHEDULE)));
}

pub fn league() -> Db {
    let db = Db::sqlite();
    set_up(&db);
    db
}

/// The command that imports these rows.
pub fn import(db: &Db, rows: &str) -> String {
    db.file("scores.csv", format!("week,team,bowler,game1,game2\n{rows}"));
    "import scores scores.csv".to_owned()
}

/// Each row's cells in these columns, joined by spaces.
pub fn cells(rows: &[Row], columns: &str) -> Vec<String> {
    rows.iter()
        .map(|row| columns.split(' ').map(|column| &row[column]).collect::<Vec<_>>().join(" "))
        .collect()
}

fn count(db: &Db, table: &str) -> usize {
    db.sql(&format!("SELECT count(*) FROM {table}")).unwrap()[0][0].parse().unwrap()
}
