//! All people, teams and scores here are made up.

mod advice;
mod cells;
mod checks;
mod content;
mod forms;
mod generated;
mod habits;
mod headers;
mod hostile;
mod lanes;
mod printed;
mod rolls;
mod scores;
mod setup;
mod workbooks;

use std::fmt::Debug;

use super::{
    cells::values,
    formats::zip_limits,
    options::{DateOrder, EmptyTeam},
    table::imported_table,
    *,
};
use crate::league::{Code, Diagnostic, Refusal};

const CLEAN: &str =
    "week,team,bowler,game1,game2\n1,Pin Pals,\"Fenn, Zoë\",187,a130\n1,Splits,Ben Ito,279,\n";
const CLEAN_ROWS: [&str; 2] = ["1|Pin Pals|Fenn, Zoë|1:187 2:a", "1|Splits|Ben Ito|1:279"];

fn file(bytes: impl AsRef<[u8]>) -> Source {
    Source::new("in", bytes.as_ref())
}

fn plain() -> ReadOptions {
    ReadOptions::default()
}

fn scores_with(bytes: impl AsRef<[u8]>, options: &ReadOptions) -> Result<ImportedRows<ScoresRow>, Refusal> {
    read_scores(&file(bytes), options, &Calendar::new())
}

fn scores(bytes: impl AsRef<[u8]>) -> Result<ImportedRows<ScoresRow>, Refusal> {
    scores_with(bytes, &plain())
}

#[track_caller]
fn rows<Row>(sheet: Result<ImportedRows<Row>, Refusal>) -> Vec<Row> {
    let sheet = sheet.unwrap();
    assert_eq!(sheet.problems, []);
    sheet.rows
}

/// Each row as `week|date|team|bowler|games`, less what it lacks.
#[track_caller]
fn shown(sheet: Result<ImportedRows<ScoresRow>, Refusal>) -> Vec<String> {
    let show = |row: ScoresRow| {
        let games = row.games.iter().map(|game| format!("{}:{}", game.value.number, game.value.score));
        let parts = [
            row.week.map(|week| week.value.to_string()),
            row.date.map(|date| date.value.to_string()),
            row.team.map(|team| team.value),
            row.bowler.map(|bowler| bowler.value),
            Some(games.collect::<Vec<_>>().join(" ")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("|")
    };
    rows(sheet).into_iter().map(show).collect()
}

fn nights_with(text: &str, columns: &[&str]) -> Result<ImportedRows<ScoresRow>, Refusal> {
    let options = ReadOptions { column: columns.iter().map(|&choice| choice.into()).collect(), ..plain() };
    past_nights(&file(text), &options)
}

/// Runs a check with each seed, and goes on after a failure so that a few are shown together.
fn for_each_seed(check: impl Fn(u64) + std::panic::RefUnwindSafe) {
    let seeds =
        std::env::var("PINFALL_TEST_SEEDS").map_or(200, |seeds| seeds.parse::<u64>().unwrap().max(200));
    let failing: Vec<_> =
        (0..seeds).filter(|&seed| std::panic::catch_unwind(|| check(seed)).is_err()).take(4).collect();
    assert!(failing.is_empty(), "these seeds fail: {failing:?}");
}

fn past_nights(source: &Source, options: &ReadOptions) -> Result<ImportedRows<ScoresRow>, Refusal> {
    match read_history(source, options)? {
        PastSeasonRows::Nights(sheet) => Ok(sheet),
        PastSeasonRows::FinalAverages(sheet) => panic!("not nights: {sheet:?}"),
    }
}

fn nights(text: &str) -> Result<ImportedRows<ScoresRow>, Refusal> {
    nights_with(text, &[])
}

fn roster(bytes: impl AsRef<[u8]>) -> Result<ImportedRows<RosterRow>, Refusal> {
    read_roster(&file(bytes), &plain(), false)
}

/// Each row as `team/bowler/average`.
#[track_caller]
fn members(sheet: Result<ImportedRows<RosterRow>, Refusal>) -> Vec<String> {
    let show = |row: RosterRow| {
        let team = row.team.map_or("-".into(), |team| team.value);
        format!("{team}/{}/{}", row.bowler.value, row.entering_average.unwrap_or_default())
    };
    rows(sheet).into_iter().map(show).collect()
}

/// Each row as `week team-team lanes`.
#[track_caller]
fn fixtures(bytes: impl AsRef<[u8]>) -> Vec<String> {
    let show = |ScheduleRow { week, teams, lanes, .. }| {
        let teams =
            teams.map_or("unpaired".into(), |[one, other]| format!("{} v {}", one.value, other.value));
        format!("{} {teams} {}", week.value, lanes.unwrap_or_default()).trim().to_owned()
    };
    rows(read_schedule(&file(bytes), &plain())).into_iter().map(show).collect()
}

fn problems<Row>(sheet: Result<ImportedRows<Row>, Refusal>) -> Vec<String> {
    sheet.unwrap().problems.iter().map(told).collect()
}

fn warnings<Row>(sheet: &ImportedRows<Row>) -> Vec<String> {
    sheet.warnings.iter().map(told).collect()
}

/// As the command line has it.
fn told<C>(diagnostic: &Diagnostic<C>) -> String {
    diagnostic.told(crate::cli::advice::step_wording)
}

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T, Refusal>, code: Code, words: &str) {
    let refusal = result.unwrap_err();
    assert_eq!(refusal.code, code, "{refusal}");
    assert!(told(&refusal).contains(words), "{refusal}");
}
