//! Past seasons: nights as they were bowled, or a list of final averages.

use super::{
    FinalAverageRow, History, ReadOptions, ScoresRow, Sheet, Source,
    columns::{Column, HIGHS, Headings, Layout, PERSON, TEAM, WHEN},
    dates::{Clue, Dates},
    scores::{self, Nights},
    table::{Row, Table},
    values,
};
use crate::league::{Refusal, Score, warning};

const SEASON: &[Headings] = &[(Column::Season, "season | year")];

pub static NIGHTS: Layout = Layout {
    name: "history",
    needs: "the column game1, or else score with week or date",
    headings: &[PERSON, TEAM, WHEN, scores::FIGURES, SEASON],
    has_games: true,
    fits: |columns| {
        columns.has(Column::Game(1))
            || scores::has_scores(columns) && (columns.has(Column::Week) || columns.has(Column::Date))
    },
};

pub static FINAL_AVERAGES: Layout = Layout {
    name: "averages",
    needs: "the columns bowler, games, and pins or average",
    headings: &[
        PERSON,
        HIGHS,
        SEASON,
        &[
            (Column::Games, "games gms | total_games games_bowled no_games no_of_games gm gp"),
            (Column::Pins, "pins scratch_pins | total_pins pinfall total_pinfall total"),
            (Column::Average, "final_average final_avg | average avg ave book_average book_avg"),
            (Column::Team, "| team team_name team_no"),
        ],
    ],
    has_games: false,
    fits: |columns| {
        columns.has_bowler()
            && columns.has(Column::Games)
            && (columns.has(Column::Pins) || columns.has(Column::Average))
    },
};

pub fn read_history(source: &Source, options: &ReadOptions) -> Result<History, Refusal> {
    let table = Table::read(source, options, &[&NIGHTS, &FINAL_AVERAGES])?;
    if std::ptr::eq(table.layout(), &FINAL_AVERAGES) {
        return Ok(History::FinalAverages(table.sheet(final_average)));
    }
    let mut nights = Nights::new(&table, Dates::settle(&table, options, Clue::LaterWeeksAreLater)?, true)?;
    Ok(History::Nights(without_zeros(table.sheet(|row| nights.read(row)))))
}

/// Exports of past nights have 0 for a game that was not bowled.
fn without_zeros(mut sheet: Sheet<ScoresRow>) -> Sheet<ScoresRow> {
    let zeros = sheet
        .rows
        .iter_mut()
        .flat_map(|row| row.games.extract_if(.., |game| game.value.score == Score::Bowled(0)));
    if let [first, others @ ..] = zeros.collect::<Vec<_>>().as_slice() {
        let more =
            if others.is_empty() { String::new() } else { format!(", here and in {} more", others.len()) };
        sheet.warnings.push(
            warning!(Assumed, "0 was taken for a game that was not bowled{more}").at(first.place.clone()),
        );
    }
    sheet
}

fn final_average(row: Row) -> Option<FinalAverageRow> {
    let is_zero =
        |column| values::is_nothing(row.text(column)) || values::integer(row.text(column)) == Some(0);
    if is_zero(Column::Games) && is_zero(Column::Pins) && (row.has(Column::Games) || is_zero(Column::Average))
    {
        row.warn(None, warning!(LeftOut, "left out, as it has no games"));
        return None;
    }
    let games = row.required(Column::Games, "the number of games", values::games).map(|games| games.value);
    let pins = row.value(Column::Pins, values::pins);
    if let Some(Err(refusal)) = pins.zip(games).map(|(pins, games)| values::check_pins(pins, games)) {
        row.refuse(Column::Pins, refusal);
    }
    if [Column::Pins, Column::Average].iter().all(|&column| values::is_nothing(row.text(column))) {
        row.lacks::<()>(Column::Average, "the pins and the average are both missing: give one");
    }
    Some(FinalAverageRow {
        member_id: row.value(Column::MemberId, values::member_id).flatten(),
        season: row.value(Column::Season, values::label),
        pins,
        average: row.at(Column::Average, values::average),
        high_game: row.value(Column::HighGame, values::game_total),
        high_series: row.value(Column::HighSeries, values::pins),
        bowler: row.required_bowler()?,
        games: games?,
    })
}
