//! A roster: who bowls, and for which team.

use std::collections::HashSet;

use super::{
    EmptyTeam, ReadOptions, RosterRow, Sheet, Source,
    blocks::{Blocks, has_blocks},
    columns::{self, Column, Columns, Layout, PERSON, TEAM},
    table::{Row, Table},
    values,
};
use crate::league::{Input, Refusal, names, refusal, warning};

pub static ROSTER: Layout = Layout {
    name: "roster",
    needs: "a bowler column",
    headings: &[
        PERSON,
        TEAM,
        &[
            (
                Column::Average,
                "entering_average entering_avg enter_avg ent_avg entry_avg entry_average starting_average start_avg \
                 | book_average book_avg book entering average avg ave",
            ),
            (Column::Class, "class | division category"),
            (Column::Contact, "contact | email email_address phone phone_no phone_number telephone mobile"),
            (Column::Pins, "carried_pins"),
            (Column::Games, "carried_games"),
            (Column::HighGame, "carried_high_game"),
            (Column::HighSeries, "carried_high_series"),
        ],
    ],
    has_games: false,
    fits: Columns::has_bowler,
};

/// What stands in the team column for those who have none.
const NO_TEAM: &str = "sub subs substitute substitutes 0";

pub fn read_roster(source: &Source, options: &ReadOptions) -> Result<Sheet<RosterRow>, Refusal> {
    let table = Table::read(source, options, &[&ROSTER])?;
    let team = table.first_of([Column::Team, Column::TeamNumber]).unwrap_or(Column::Team);
    let empty_team = options.empty_team.map_or_else(|| meaning_of_empty_team(&table, team), Ok)?;
    let teams = Blocks::filled_down(&table, |row| {
        empty_team == EmptyTeam::Substitute || row.has(team) || heads_substitutes(row)
    });
    Ok(table.sheet(|row| {
        if heads_substitutes(row) || teams.is_heading(row) && !row.has_bowler() {
            return None;
        }
        if !row.has_bowler()
            && row
                .line()
                .filled()
                .all(|(_, text)| text == row.text(team) || text == row.text(Column::TeamNumber))
        {
            row.warn(None, warning!(LeftOut, "left out, as it names no bowler"));
            return None;
        }
        roster_row(row, teams.start(row), team)
    }))
}

pub(super) fn is_no_team(text: &str) -> bool {
    columns::lists(NO_TEAM, &columns::key(values::without_zero_decimals(text)))
}

/// A line that says only "Substitutes".
fn heads_substitutes(row: Row) -> bool {
    row.line().filled().all(|(_, text)| is_no_team(text))
}

fn roster_row(row: Row, team_row: Row, team: Column) -> Option<RosterRow> {
    let on_team = !is_no_team(team_row.text(team));
    let team = on_team.then(|| team_row.at(team, values::label)).flatten();
    let numbered = team.is_some() && team_row.has(Column::Team);
    let team_number = numbered.then(|| team_row.value(Column::TeamNumber, values::team_number)).flatten();
    // Programs print 0 for a newcomer.
    let entering_average = row.value(Column::Average, values::average).filter(|&average| average > 0);
    let (carried_pins, carried_games) =
        (row.value(Column::Pins, values::pins), row.value(Column::Games, values::games));
    if let Some(Err(refusal)) =
        carried_pins.zip(carried_games).map(|(pins, games)| values::check_pins(pins, games))
    {
        row.refuse(Column::Pins, refusal);
    }
    Some(RosterRow {
        team,
        team_number,
        entering_average,
        class: row.value(Column::Class, values::label),
        member_id: row.value(Column::MemberId, values::member_id).flatten(),
        contact: row.value(Column::Contact, names::tidy_text),
        carried_pins,
        carried_games,
        carried_high_game: row.value(Column::HighGame, values::game_total),
        carried_high_series: row.value(Column::HighSeries, values::pins),
        bowler: row.required_bowler()?,
    })
}

/// Settled by the shape of the whole column.
fn meaning_of_empty_team(table: &Table, team: Column) -> Result<EmptyTeam, Refusal> {
    let rows: Vec<_> = table.rows().skip_while(|row| !row.has(team)).collect();
    let starts = |row: &Row| row.has(team) || heads_substitutes(*row);
    let blocks: Vec<_> = rows
        .chunk_by(|_, next| !starts(next))
        .filter(|block| block[0].has(team) && !is_no_team(block[0].text(team)))
        .collect();
    let Some(((last, earlier), unnamed)) =
        blocks.split_last().zip(blocks.iter().rev().find_map(|block| block.get(1)))
    else {
        return Ok(EmptyTeam::Substitute);
    };
    let mut seen = HashSet::new();
    let named_again = !blocks.iter().all(|block| seen.insert(names::key(block[0].text(team))));
    let longest = earlier.iter().map(|block| block.len()).max().unwrap_or_default();
    let is_singles = longest == 1 && last[0].has_bowler();
    if named_again || is_singles {
        return Ok(EmptyTeam::Substitute);
    }
    // Substitutes listed at the end would look like more of the last team.
    let texts: Vec<_> = blocks.iter().copied().flatten().map(|row| row.text(team)).collect();
    let substitutes_are_marked = table.rows().any(|row| is_no_team(row.text(team)) || heads_substitutes(row));
    let unbroken = last.windows(2).skip(1).all(|pair| pair[0].line().number + 1 == pair[1].line().number);
    if has_blocks(&texts) && (substitutes_are_marked || last.len() <= longest && unbroken) {
        if let ([_, .., row], false) = (last, substitutes_are_marked) {
            row.warn(
                team,
                warning!(
                    Assumed,
                    "read as on the team named above",
                    "if this is a substitute, write Sub as the team"
                ),
            );
        }
        return Ok(EmptyTeam::Above);
    }
    let doubtful = last.get(longest.max(1)).unwrap_or(unnamed);
    let refusal = refusal!(
        AmbiguousFile,
        "this bowler may be a substitute, or on the team named above",
        "write Sub as the team of each substitute",
        Input::EmptyTeam.give("substitute or above")
    );
    Err(refusal.at(doubtful.place(team)))
}
