//! Reads past seasons, either as nights of scores or as a list of final averages.

use super::{
    FinalAverageRow, History, ReadOptions, SeasonClues, Source,
    checks::{self, Agreement},
    columns::{Column, HIGHS, Headings, PERSON, TEAM, WHEN},
    dates::{Clue, Dates},
    layout::Layout,
    nights::Nights,
    numbered::Numbered,
    scores,
    table::{Row, Table},
    values,
};
use crate::league::{Refusal, warning};

const SEASON: &[Headings] = &[
    (Column::League, "| league league_name event tournament"),
    (Column::Season, "season"),
    (Column::Year, "| year"),
];

pub static NIGHTS: Layout = Layout {
    name: "history",
    needs: "the column game1, or else score with week or date",
    headings: &[PERSON, TEAM, WHEN, scores::FIGURES, SEASON],
    numbered: Numbered::Games,
    fits: |columns| columns.has(Column::Game(1)) || scores::has_scores(columns) && columns.has_night(),
    is_spare: |columns, column| {
        matches!(column, Column::Team | Column::TeamNumber | Column::Position)
            || scores::is_only_compared(columns, column)
    },
};

static UNDATED_GAMES: Layout = Layout {
    needs: "the columns game and score",
    fits: |columns| columns.has(Column::GameNumber) && scores::has_scores(columns),
    ..NIGHTS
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
    numbered: Numbered::Nothing,
    is_spare: |_, column| column == Column::Team,
    fits: |columns| {
        columns.has_bowler()
            && columns.has(Column::Games)
            && (columns.has(Column::Pins) || columns.has(Column::Average))
    },
};

/// The layouts of a history file, in the order in which a header is tried against them.
pub static LAYOUTS: [&Layout; 3] = [&NIGHTS, &FINAL_AVERAGES, &UNDATED_GAMES];

pub fn read_history(source: &Source, options: &ReadOptions) -> Result<History, Refusal> {
    let table = Table::read(source, options, &LAYOUTS)?;
    if !std::ptr::eq(table.layout(), &FINAL_AVERAGES) {
        let dates = Dates::settle(&table, options, Clue::LaterWeeksAreLater)?;
        return Ok(History::Nights(Nights::new(&table, dates, true)?.sheet()?));
    }
    let mut sheet = table.sheet(final_average);
    let mut agreement = Agreement::default();
    for row in &sheet.rows {
        checks::average(&mut agreement, row.average.as_ref(), row.pins, Some(row.games));
    }
    sheet.warnings.extend(agreement.verdict(&table, Column::Average, "ignore")?);
    Ok(History::FinalAverages(sheet))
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
    if let Some(Err(refusal)) =
        pins.zip(games).map(|(pins, games)| values::check_pins(pins, games, row.system()))
    {
        row.refuse(Column::Pins, refusal);
    }
    if [Column::Pins, Column::Average].iter().all(|&column| values::is_nothing(row.text(column))) {
        row.lacks::<()>(Column::Average, "the pins and the average are both missing: give one");
    }
    Some(FinalAverageRow {
        member_id: row.member_id(),
        season: SeasonClues {
            league: row.value(Column::League, values::label),
            season: row.value(Column::Season, values::label),
            year: row.value(Column::Year, values::label),
        },
        pins,
        average: row.at(Column::Average, row.limited(values::average)),
        high_game: row.value(Column::HighGame, row.limited(values::game_total)),
        high_series: row.value(Column::HighSeries, values::pins),
        bowler: row.required_bowler()?,
        games: games?,
    })
}
