//! Reads rows of scores, for the current season or for past ones.

use std::collections::{HashMap, HashSet};

use super::{
    bowling_years,
    game_columns::{GameColumns, game_cell, one_game},
    night_average, repeated_games, series_check,
};
use crate::{
    league::{At, Refusal, Score, Week, names, warning},
    scoring::System,
    sheets::{
        cells::{dates, values},
        rows::{GameCell, ImportedRows, ScoresRow, SeasonClues, Stated},
        table::{
            blocks::Blocks,
            checks::Agreement,
            columns::{ColumnMeaning, NAME_PARTS},
            date_order::DateColumn,
            imported_table::{ImportedTable, Row},
            left_out::LeftOutReason,
        },
    },
};

const SEASON: [ColumnMeaning; 3] = [ColumnMeaning::League, ColumnMeaning::Season, ColumnMeaning::Year];
/// The most games that a night can have.
const LONGEST_NIGHT: i32 = 12;

pub struct Nights<'a> {
    table: &'a ImportedTable,
    game_columns: GameColumns,
    dates: DateColumn,
    team: ColumnMeaning,
    nights: Blocks<'a>,
    /// Whether a block's date applies to all its rows. If only some rows have a date, those dates belong to
    /// pre-bowls.
    nights_are_dated: bool,
    has_weeks: bool,
    is_history: bool,
    teams: Blocks<'a>,
    bowlers: Blocks<'a>,
    seasons: [Blocks<'a>; 3],
    /// Whether the column of game numbers gives each game's number within its night.
    numbers_games: bool,
    rows_so_far: HashMap<([&'a str; 3], [&'a str; 5]), u8>,
    totals: Agreement,
    /// Whether any row has a second game.
    has_later_games: bool,
    /// Whether a column of attendance never says no, so that an empty cell may mean either.
    marks_only_the_present: bool,
    /// The number given to each week that has a name instead, by its season and that name.
    named_weeks: HashMap<([&'a str; 3], &'a str), Week>,
    /// The highest week so far in each season.
    last_weeks: HashMap<[&'a str; 3], Week>,
}

impl<'a> Nights<'a> {
    pub fn new(table: &'a ImportedTable, dates: DateColumn, is_history: bool) -> Result<Self, Refusal> {
        let game_columns = GameColumns::of(table)?;
        let has_weeks = table.rows().any(|row| row.has(ColumnMeaning::Week));
        let team =
            table.first_of([ColumnMeaning::Team, ColumnMeaning::TeamNumber]).unwrap_or(ColumnMeaning::Team);
        let nights = Blocks::of(table, |row| {
            row.text(if has_weeks { ColumnMeaning::Week } else { ColumnMeaning::Date })
        });
        let bowlers_have_blocks = is_history || matches!(game_columns, GameColumns::Game { .. });
        let name = if bowlers_have_blocks { table.first_of(NAME_PARTS) } else { None };
        let mut reader = Self {
            named_weeks: HashMap::new(),
            last_weeks: HashMap::new(),
            nights_are_dated: table
                .rows()
                .all(|row| row.has(ColumnMeaning::Date) || !row.has(ColumnMeaning::Week)),
            teams: Blocks::of(table, |row| row.text(team)),
            bowlers: Blocks::of(table, |row| name.map_or("", |name| row.text(name))),
            seasons: SEASON.map(|part| Blocks::filled_down(table, |row| row.has(part))),
            numbers_games: table.columns().has(ColumnMeaning::GameNumber) && !is_an_id(table, is_history),
            rows_so_far: HashMap::new(),
            totals: Agreement::default(),
            marks_only_the_present: table.columns().has(ColumnMeaning::Present)
                && table.rows().all(|row| {
                    let text = row.text(ColumnMeaning::Present);
                    values::yes_or_no(text) != Ok(false) && values::attendance(text) != Some(false)
                }),
            has_later_games: table.rows().any(|row| row.has(ColumnMeaning::Game(2))),
            table,
            game_columns,
            dates,
            team,
            nights,
            has_weeks,
            is_history,
        };
        if is_history && has_weeks {
            for row in table.rows() {
                if let Ok(week) = values::week(row.text(ColumnMeaning::Week)) {
                    let last = reader.last_weeks.entry(reader.season_of(row)).or_default();
                    *last = week.max(*last);
                }
            }
        }
        Ok(reader)
    }

    pub fn read_rows(mut self) -> Result<ImportedRows<ScoresRow>, Refusal> {
        let table = self.table;
        let mut imported = table.read_rows(|row| self.read(row));
        if self.is_history {
            drop_zeros(&mut imported);
            bowling_years::assign(&mut imported.rows);
            imported.problems.extend(repeated_games::refusal(table, &imported.rows));
        }
        imported.problems.extend(repeated_games::placeholders(table, &imported.rows));
        match (self.series_column(), &self.game_columns) {
            (Some(series), _) => series_check::check(table, series, &mut imported, self.is_history)?,
            (None, GameColumns::Game { total: Some(total), .. }) => {
                imported.warnings.extend(self.totals.verdict(table, *total, "ignore")?);
            }
            // This check is only for past seasons. In the current season, the average beside a night is the
            // one that the bowler started the night with.
            (None, GameColumns::Night { .. }) if self.is_history => {
                night_average::check(table, &mut imported)?
            }
            _ => {}
        }
        Ok(imported)
    }

    fn read(&mut self, row: Row<'a>) -> Option<ScoresRow> {
        let night = self.nights.start(row);
        let dated = if row.has(ColumnMeaning::Date) || !self.nights_are_dated { row } else { night };
        let block = if row.has_bowler() { row } else { self.bowlers.start(row) };
        let count = self.count_row(night, block);
        let week = values::week(night.text(ColumnMeaning::Week)).ok();
        let mut date = None;
        let system =
            self.table.systems.of_night(week, || Some(date.insert(self.dates.of(dated)).as_ref()?.value));
        let mut games = self.games(row, count, system);
        mark_vacancy(row, &mut games);
        mark_absence(row, &mut games);
        self.warn_of_a_lone_absence(row, &games);
        if self.marks_only_the_present && !games.is_empty() && !row.has(ColumnMeaning::Present) {
            row.lacks::<()>(
                ColumnMeaning::Present,
                "nothing says whether this bowler was present: write yes or no",
            );
        }
        let is_vacant = !games.is_empty() && games.iter().all(|game| game.value.score == Score::Vacant);
        let named = if is_vacant { row } else { block };
        let has_names = self.table.columns().has_bowler();
        let team = self.teams.start(row);
        let is_bye = [team.text(self.team), row.text(ColumnMeaning::Bowler)].into_iter().any(names::is_bye);
        let is_nobody = !row.names_a_bowler() || names::is_no_one(row.text(ColumnMeaning::Bowler));
        if is_bye && (is_nobody || is_vacant) && !self.is_history {
            row.leave_out(LeftOutReason::Bye);
            return None;
        }
        if games.is_empty() && (!row.names_a_bowler() || self.is_history || row.is_one_of_several()) {
            if [&self.nights, &self.teams, &self.bowlers].iter().any(|blocks| blocks.is_heading(row))
                && !row.is_one_of_several()
            {
                row.mark_as_used();
            } else {
                row.leave_out(LeftOutReason::NoGames);
            }
            return None;
        }
        if self.is_history
            && (is_vacant || row.is_vacancy() || names::is_bye(row.text(ColumnMeaning::Bowler)))
        {
            row.leave_out(LeftOutReason::Vacancy);
            return None;
        }
        // A line with no games may still name the team of the bowlers below it, or set a bowler's average.
        let has_another_use = row.lone().is_some_and(|text| self.table.known.is_team(text))
            || row.has(ColumnMeaning::AverageOverride)
            || row.has(ColumnMeaning::HandicapOverride);
        if games.is_empty() && !has_another_use {
            row.leave_out(LeftOutReason::NoGames);
        }
        if self.has_weeks && !night.has(ColumnMeaning::Week) && !dated.has(ColumnMeaning::Date) {
            row.lacks::<()>(ColumnMeaning::Week, "the week is missing: fill it in");
        }
        let [league, season, year] =
            [0, 1, 2].map(|part| self.seasons[part].start(row).value(SEASON[part], values::label));
        let read = ScoresRow {
            place: row.place(None),
            season: SeasonClues { league, season, year, bowling_year: None },
            week: self.week(night),
            date: date.unwrap_or_else(|| self.dates.of(dated)),
            bowler: if is_vacant || !has_names { named.bowler() } else { named.required_bowler() },
            member_id: member_id(named),
            stated: self.stated(row),
            games,
            ..ScoresRow::default()
        };
        // A past season has no teams or handicaps, so nothing in those columns can stop its import.
        if self.is_history {
            return Some(read);
        }
        Some(ScoresRow {
            team: team.at(self.team, values::label),
            position: row.at(ColumnMeaning::Position, values::position),
            average_override: row.at(ColumnMeaning::AverageOverride, row.limited(values::average)),
            handicap_override: row.at(ColumnMeaning::HandicapOverride, row.limited(values::handicap)),
            ..read
        })
    }

    fn season_of(&self, row: Row<'a>) -> [&'a str; 3] {
        [0, 1, 2].map(|part| self.seasons[part].start(row).text(SEASON[part]))
    }

    /// Reads a night's week. In a past season, a week with a name such as `Playoffs` comes after the numbered ones.
    fn week(&mut self, night: Row<'a>) -> Option<At<Week>> {
        let text = night.text(ColumnMeaning::Week);
        let season = self.season_of(night);
        let last = self.last_weeks.get(&season).copied().unwrap_or_default();
        if !self.is_history || !values::is_words(text) || values::week(text).is_ok() || last >= Week::LAST {
            return night.at(ColumnMeaning::Week, values::week);
        }
        let week = *self.named_weeks.entry((season, text)).or_insert_with(|| {
            let week = last.next();
            self.last_weeks.insert(season, week);
            night.warn(
                ColumnMeaning::Week,
                warning!(Assumed, format!("{} was recorded as week {week}", values::quoted(text))),
            );
            week
        });
        Some(At { value: week, place: night.place(ColumnMeaning::Week) })
    }

    fn games(&mut self, row: Row, count: u8, system: System) -> Vec<At<GameCell>> {
        let cell = |column, number, (score, stated)| At {
            value: GameCell { number, score, stated },
            place: row.place(column),
        };
        match &self.game_columns {
            GameColumns::Night { games } => {
                let game = |&number| {
                    Some(cell(ColumnMeaning::Game(number), number, game_cell(row, number, system)?))
                };
                let mut cells: Vec<_> = games.iter().filter_map(game).collect();
                // A large file has hundreds of thousands of these lists.
                cells.shrink_to_fit();
                cells
            }
            GameColumns::Game { total, frames } => {
                let Some((column, game)) = one_game(row, *total, frames, &mut self.totals, system) else {
                    return Vec::new();
                };
                let number = if self.numbers_games {
                    row.required(ColumnMeaning::GameNumber, "the game's number", values::game_number)
                        .map(|number| number.value)
                } else if self.is_history && !self.table.columns().has_night() {
                    Some(1)
                } else {
                    Some(count)
                };
                number.map(|number| cell(column, number, game)).into_iter().collect()
            }
        }
    }

    /// Warns if a row has only an absence or a vacancy in game 1. It may be meant for the whole night, because
    /// a CSV file keeps only the first cell of a merged range.
    fn warn_of_a_lone_absence(&self, row: Row, games: &[At<GameCell>]) {
        if let [At { value: GameCell { number: 1, score, stated: None }, .. }] = games
            && score.is_an_empty_place()
            && row.text(ColumnMeaning::Game(1)).len() > 1
            && self.has_later_games
        {
            let alone = warning!(
                Unusual,
                "this stands for game 1 only",
                "if it is for the whole night, fill in every game"
            );
            row.warn(ColumnMeaning::Game(1), alone);
        }
    }

    /// Returns how many rows the bowler has had on this night, including this one. The count numbers the games
    /// if no column does, so a file with a column for each game is not counted.
    fn count_row(&mut self, night: Row<'a>, named: Row<'a>) -> u8 {
        if matches!(self.game_columns, GameColumns::Night { .. }) {
            return 1;
        }
        // The season is part of the key, because a history file can have the same week in many seasons.
        let season = self.season_of(night);
        let week = night.text(ColumnMeaning::Week);
        let date = dates::without_time(night.text(ColumnMeaning::Date));
        let [name, first, last] = NAME_PARTS.map(|part| self.table.known.without_mark(named.text(part)));
        let team = self.teams.start(named).text(self.team);
        let count = self
            .rows_so_far
            .entry((
                season,
                [
                    if week.is_empty() || (self.is_history && !date.is_empty()) { date } else { week },
                    team,
                    name,
                    first,
                    last,
                ],
            ))
            .or_default();
        *count = count.saturating_add(1);
        *count
    }

    fn series_column(&self) -> Option<ColumnMeaning> {
        match self.game_columns {
            GameColumns::Night { .. } => {
                self.table.first_of([ColumnMeaning::Series, ColumnMeaning::Score, ColumnMeaning::Total])
            }
            GameColumns::Game { .. } => None,
        }
    }

    /// Reads the average, handicap and series that the row states. They are only compared, so an unreadable one
    /// doesn't stop the import.
    fn stated(&self, row: Row) -> Stated {
        let figure = |column, read: fn(&str) -> Option<i32>| {
            let text = Some(row.text(column)).filter(|text| !values::is_nothing(text))?;
            let value = read(text);
            if value.is_none() && (!self.is_history || Some(column) == self.series_column()) {
                row.warn(
                    column,
                    warning!(
                        LeftOut,
                        format!("{} is not a number, so it was not compared", values::quoted(text))
                    ),
                );
            }
            Some(Box::new(At { value: value?, place: row.place(column) }))
        };
        Stated {
            average: figure(ColumnMeaning::Average, values::likely_average),
            handicap: figure(ColumnMeaning::Handicap, values::integer),
            series: self.series_column().and_then(|column| figure(column, values::integer)),
        }
    }
}

/// Returns whether the column of game numbers holds ids, which never start again for a bowler.
fn is_an_id(table: &ImportedTable, is_history: bool) -> bool {
    let number = |row: Row| values::integer(row.text(ColumnMeaning::GameNumber));
    let rows: Vec<_> = table.rows().filter(|&row| number(row).is_some()).collect();
    let bowler = |row: &Row<'_>| NAME_PARTS.map(|part| row.text(part).to_owned());
    let count = |key: &dyn Fn(&Row) -> (_, String)| rows.iter().map(key).collect::<HashSet<_>>().len();
    let game = |row: &Row| row.text(ColumnMeaning::GameNumber).to_owned();
    if rows.is_empty() || count(&|row| (bowler(row), game(row))) < rows.len() {
        return false;
    }
    let night = |row: &Row| [row.text(ColumnMeaning::Week), row.text(ColumnMeaning::Date)].concat();
    let has_several_nights =
        count(&|row| (bowler(row), night(row))) > count(&|row| (bowler(row), String::new()));
    let is_undated =
        !table.columns().has_night() && count(&|row| (Default::default(), game(row))) == rows.len();
    let is_dated_throughout = rows.iter().all(|row| !night(row).is_empty());
    rows.iter().any(|&row| number(row) > Some(LONGEST_NIGHT))
        || is_history && (has_several_nights && is_dated_throughout || is_undated)
}

/// Marks a row's scores as blinds, if a column says that its bowler was absent.
fn mark_absence(row: Row, games: &mut [At<GameCell>]) {
    let was_present = |column, yes_means: bool| {
        row.value(column, |text| match values::attendance(text) {
            Some(was_present) => Ok(was_present),
            None => Ok(values::yes_or_no(text)? == yes_means),
        })
    };
    if was_present(ColumnMeaning::Present, true) == Some(false)
        || was_present(ColumnMeaning::Absent, false) == Some(false)
    {
        for At { value: cell, .. } in games.iter_mut().filter(|game| game.value.score.bowled().is_some()) {
            cell.stated = cell.score.bowled();
            cell.score = Score::Absent;
        }
    }
}

/// Marks a vacancy's games as vacant. Recap sheets print a vacancy's score like any other, but it is the same
/// in each game.
fn mark_vacancy(row: Row, games: &mut [At<GameCell>]) {
    let is_alike = |pair: &[At<GameCell>]| pair[0].value.score == pair[1].value.score;
    if row.is_placeholder() || games.len() > 1 && row.is_vacancy() && games.windows(2).all(is_alike) {
        for At { value: cell, .. } in games {
            cell.stated = cell.score.bowled().or(cell.stated);
            cell.score = Score::Vacant;
        }
    }
}

/// Reads the member number. The name already identifies the bowler, so a number that a spreadsheet has mangled
/// is only a warning.
fn member_id(row: Row) -> Option<String> {
    match values::member_id(row.text(ColumnMeaning::MemberId)) {
        Err(refusal) if row.has(ColumnMeaning::MemberId) => {
            row.warn(ColumnMeaning::MemberId, warning!(LeftOut, format!("left out, as {}", refusal.problem)));
            None
        }
        _ => row.member_id(),
    }
}

/// Drops games of 0, with a warning, because exports of past nights have 0 for a game that was not bowled.
fn drop_zeros(imported: &mut ImportedRows<ScoresRow>) {
    let zeros = imported
        .rows
        .iter_mut()
        .flat_map(|row| row.games.extract_if(.., |game| game.value.score == Score::Bowled(0)));
    if let [first, others @ ..] = zeros.collect::<Vec<_>>().as_slice() {
        let more =
            if others.is_empty() { String::new() } else { format!(", here and in {} more", others.len()) };
        imported.warnings.push(
            warning!(Assumed, "0 was taken for a game that was not bowled{more}").at(first.place.clone()),
        );
    }
}
