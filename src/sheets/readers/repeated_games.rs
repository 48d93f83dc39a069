//! Refuses a file of past nights that has one bowler's game twice, and names the likeliest cause. Two rows with
//! different scores are two real games, so something that tells them apart was not read.

use std::collections::{BTreeSet, HashMap};

use crate::{
    league::{BowlingYear, Fix, Input, Refusal, names, refusal},
    sheets::{
        cells::values::{self, quoted},
        formats::lines::FileLine,
        line_numbers::LineNumbers,
        rows::ScoresRow,
        table::{
            columns::{ColumnMeaning, key},
            imported_table::{ImportedTable, MOST_PROBLEMS},
            layout::{IGNORE, choose_columns},
        },
    },
};

/// An earlier row and a later one that have the same game of the same bowler.
type RepeatedRows<'r> = [&'r ScoresRow; 2];

/// Refuses each name that stands for a missing bowler on several teams.
pub fn placeholders(table: &ImportedTable, rows: &[ScoresRow]) -> Vec<Refusal> {
    let mut refusals = Vec::new();
    let mut named = BTreeSet::new();
    let flat_rows =
        rows.iter().filter(|row| row.games.iter().all(|game| game.value.score == row.games[0].value.score));
    for repeat in repeats(flat_rows).into_iter().filter(|&repeat| is_a_placeholder(table, repeat)) {
        let Some(name) = repeat[0].bowler.as_ref().filter(|name| named.insert(&name.value)) else {
            continue;
        };
        let problem = format!("{} has the same scores more than once on one night", quoted(&name.value));
        let vacancy = Input::Name.give(format!("\"{}={}\"", name.value, names::VACANT));
        let has_the_name = |row: &&ScoresRow| row.bowler.as_ref().is_some_and(|own| own.value == name.value);
        let lines = LineNumbers::of(rows.iter().filter(has_the_name).filter_map(|row| row.place.line()));
        let mut refusal = refusal!(
            UnknownBowler,
            problem,
            vacancy.purpose("if it stands for a missing bowler"),
            Input::LeaveOut.give(lines).purpose("if it is a team's handicap")
        );
        // A vacancy's score is that of a weak bowler, and a lower one is likelier to be a handicap.
        let score = repeat[0].games.first().and_then(|game| game.value.score.bowled());
        if score.is_some_and(|pins| pins < table.systems.usual.perfect() / 4) {
            refusal.fixes.reverse();
        }
        refusals.push(refusal.at(name.place.clone()));
    }
    refusals
}

pub fn refusal(table: &ImportedTable, rows: &[ScoresRow]) -> Option<Refusal> {
    // Rows with no week and no date are each a night of their own.
    let mut repeats = repeats(rows.iter().filter(|row| row.week.is_some() || row.date.is_some()));
    repeats.retain(|&repeat| !is_a_placeholder(table, repeat));
    let [first, second] = repeats.first()?;
    let whose = second.bowler.as_ref().map_or("the same bowler", |name| &name.value);
    let line = first.place.line().unwrap_or_default();
    let more =
        if repeats.len() > 1 { format!(", as {} more rows have", repeats.len() - 1) } else { String::new() };
    let mut refusal =
        refusal!(BowlerTwice, "the sheet has a game of {whose} twice, here and on line {line}{more}");
    refusal.fixes = fixes(table, &repeats);
    Some(refusal.at(second.place.clone()))
}

fn repeats<'r>(rows: impl Iterator<Item = &'r ScoresRow>) -> Vec<RepeatedRows<'r>> {
    let rows: Vec<_> = rows.collect();
    let mut seen = HashMap::with_capacity(rows.len());
    let mut repeats = Vec::new();
    for row in rows {
        let week = row.week.as_ref().map(|week| week.value);
        let date = row.date.as_ref().map(|date| date.value);
        let has_season = row.season.season.is_some() || row.season.year.is_some();
        let year = if has_season { None } else { row.season.bowling_year };
        let season = (&row.season.league, &row.season.season, &row.season.year, year);
        let night = (week, if week.is_some() { None } else { date });
        let bowler = (row.bowler.as_ref().map(|name| &name.value), &row.member_id);
        let games: &mut Vec<(u8, &ScoresRow)> = seen.entry((season, night, bowler)).or_default();
        let own =
            row.games.iter().filter(|game| game.value.score.is_in_lineup()).map(|game| game.value.number);
        match games.iter().find(|(number, _)| own.clone().any(|own| own == *number)) {
            Some(&(_, earlier)) => repeats.push([earlier, row]),
            None => games.extend(own.map(|number| (number, row))),
        }
        if repeats.len() == MOST_PROBLEMS {
            break;
        }
    }
    repeats
}

fn lines<'t>(table: &'t ImportedTable, repeat: RepeatedRows) -> Option<[&'t FileLine; 2]> {
    Some([table.line_at(&repeat[0].place)?, table.line_at(&repeat[1].place)?])
}

fn differs(table: &ImportedTable, repeat: RepeatedRows, index: usize) -> bool {
    lines(table, repeat).is_some_and(|[first, second]| first.cell(index) != second.cell(index))
}

/// Returns whether one name has one flat score in every game of both rows, and the rows are not just copies.
fn is_a_placeholder(table: &ImportedTable, repeat: RepeatedRows) -> bool {
    let games: Vec<_> = repeat.iter().flat_map(|row| &row.games).map(|game| &game.value.score).collect();
    let is_a_bowler = repeat[0]
        .bowler
        .as_ref()
        .is_none_or(|name| table.known.is_bowler(&name.value) || names::is_no_one(&name.value));
    let is_flat = games.iter().all(|&score| score == games[0]);
    let has_other_teams =
        table.columns().index(ColumnMeaning::Team).is_some_and(|team| differs(table, repeat, team));
    !is_a_bowler
        && is_flat
        && (has_other_teams || games.len() > 2 && (repeat[0].week.is_some() || repeat[0].date.is_some()))
}

fn fixes(table: &ImportedTable, repeats: &[RepeatedRows]) -> Vec<Fix> {
    let has_same_games = |[first, second]: &RepeatedRows| {
        let scores =
            |row: &ScoresRow| row.games.iter().map(|game| game.value.score.clone()).collect::<Vec<_>>();
        scores(first) == scores(second)
            && first.date.as_ref().map(|at| at.value) == second.date.as_ref().map(|at| at.value)
    };
    let tells_all_apart = |&index: &usize| repeats.iter().all(|&repeat| differs(table, repeat, index));
    let holds_words = |&index: &usize| {
        lines(table, repeats[0]).is_some_and(|[first, _]| values::is_words(first.cell(index)))
    };
    let is_a_season = |&index: &usize| {
        lines(table, repeats[0]).is_some_and(|[first, _]| {
            BowlingYear::of_season(first.cell(index), None).is_some()
                || key(table.header_line().cell(index)).contains("season")
        })
    };
    let columns = table.columns();
    let mut fixes = Vec::new();
    for index in table
        .unread_columns()
        .into_iter()
        .filter(tells_all_apart)
        .filter(|index| holds_words(index) || is_a_season(index))
        .take(2)
    {
        let (meaning, what) = if is_a_season(&index) && !columns.has(ColumnMeaning::Season) {
            ("season", "season")
        } else if columns.has_bowler() {
            ("league", "league or the event")
        } else {
            ("bowler", "bowler")
        };
        fixes.push(
            choose_columns([(index, meaning)]).purpose(format!("if column {} names the {what}", index + 1)),
        );
    }
    if let Some(week) = columns.index(ColumnMeaning::Week)
        && columns.index(ColumnMeaning::Date).as_ref().is_some_and(tells_all_apart)
    {
        fixes.push(choose_columns([(week, IGNORE)]).purpose("to tell the nights apart by their dates"));
    } else if repeats.iter().all(has_same_games) {
        let later: BTreeSet<_> = repeats.iter().filter_map(|[_, second]| second.place.line()).collect();
        fixes.push(Input::LeaveOut.give(LineNumbers::of(later)).purpose("if one row repeats the other"));
    } else if let Some(number) = columns.index(ColumnMeaning::GameNumber) {
        fixes.push(choose_columns([(number, IGNORE)]).purpose("to number each night's games in order"));
    } else {
        let nights =
            table.header().positions(|column| matches!(column, ColumnMeaning::Week | ColumnMeaning::Date));
        let has_season = columns.has(ColumnMeaning::Season) || columns.has(ColumnMeaning::Year);
        if !nights.is_empty() && columns.has(ColumnMeaning::Game(1)) {
            let purpose = if has_season {
                "to make each row a night of its own"
            } else {
                "to make each row a night of its own, in a season that you name"
            };
            fixes.push(choose_columns(nights.into_iter().map(|index| (index, IGNORE))).purpose(purpose));
        }
        fixes.push("give each night its own week".into());
    }
    fixes
}
