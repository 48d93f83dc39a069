//! Awards, the check, and the sheets to hand out. Every league here is made up.

mod awards;
mod blank_sheets;
mod check;
mod lists;
mod pdf;
mod standings_sheet;

use crate::support::Db;

/// The entering averages apply all season, so the handicaps stay at 50, 20, 10, 60 and 30.
const RULES: &str = "\
team_size = 2
games = 3
average.established_after = 200
handicap = { basis = 200, percent = 100 }
";

const ROSTER: &str = "\
team,bowler,entering_average,class,member_id
Owls,Ann Lee,150,women,007-1
Owls,Bo Ito,180,men,007-2
Larks,Cy Novak,190,men,
Larks,Di Silva,140,women,
,Ed Åberg,170,men,007-5
";

const SCHEDULE: &str = "\
week,date,team_a,team_b,lanes
1,2026-09-07,Owls,Larks,1-2
2,2026-09-14,Larks,Owls,3-4
3,2026-09-21,Owls,Larks,1-2
4,2026-09-28,Larks,Owls,3-4
";

const THREE_WEEKS: &str = "\
1,Owls,Ann Lee,150,160,170
1,Owls,Bo Ito,200,210,190
1,Larks,Cy Novak,210,180,180
1,Larks,Di Silva,140,140,140
2,Owls,Ann Lee,150,150,151
2,Owls,Ed Åberg,290,280,270
2,Larks,Cy Novak,190,190,190
2,Larks,Di Silva,a,a,a
3,Owls,Ann Lee,a,a,a
3,Owls,Bo Ito,205,180,180
3,Larks,Cy Novak,200,200,205
3,Larks,Di Silva,a,130,200
";

fn league(rules: &str, roster: &str, schedule: &str) -> Db {
    let db = Db::sqlite();
    let rules = format!("league = \"Made-up Monday\"\nseason = \"2026-27\"\n{rules}");
    db.run(&format!("league create {}", db.file("rules.toml", rules)));
    db.run(&format!("import roster {}", db.file("roster.csv", roster)));
    if !schedule.is_empty() {
        db.run(&format!("import schedule {}", db.file("schedule.csv", schedule)));
    }
    db
}

fn after_three_weeks(more_rules: &str) -> Db {
    let db = league(&format!("{RULES}{more_rules}"), ROSTER, SCHEDULE);
    bowl(&db, THREE_WEEKS);
    db
}

/// A row may end in a date. Odd nights are confirmed, since the printouts have to cope with them.
fn bowl(db: &Db, rows: &str) {
    let sheet = db.file("scores.csv", format!("week,team,bowler,game1,game2,game3,date\n{rows}"));
    db.run(&format!("import scores {sheet} --add-bowlers --yes"));
}

/// Each row's filled cells in these columns, joined by spaces.
fn report(db: &Db, command: &str, columns: &str) -> Vec<String> {
    let joined = |row: &crate::support::Row| {
        let cells = columns.split(' ').map(|column| &row[column]).filter(|cell| !cell.is_empty());
        cells.collect::<Vec<_>>().join(" ")
    };
    db.table(command).iter().map(joined).collect()
}

/// Each line with single spaces between its words.
fn squeezed(text: &str) -> String {
    text.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n").collect()
}

#[track_caller]
fn assert_in_order(text: &str, parts: &[&str]) {
    let text = squeezed(text);
    let mut rest = text.as_str();
    for part in parts {
        let Some((_, after)) = rest.split_once(part) else {
            panic!("{part:?} is not in its place in:\n{text}")
        };
        rest = after;
    }
}
