//! Works out which team each row of a roster is on, when the row's own cell doesn't say.

use std::collections::HashSet;

use crate::{
    league::{At, Input, Refusal, names, refusal, warning},
    sheets::{
        cells::values,
        options::{EmptyTeam, ReadOptions},
        table::{
            blocks::{Blocks, has_blocks},
            columns::{self, ColumnMeaning},
            imported_table::{ImportedTable, Row},
        },
    },
};

/// The words that the team column can have for a bowler who has no team.
const NO_TEAM: &str = "0 sub subs substitute substitutes sub_list substitute_list temporary_substitutes temp_subs \
    roving_subs roving_substitutes floating_subs floating_substitutes league_subs league_substitutes";

type RowTest<'s> = &'s dyn Fn(&Row) -> bool;

pub struct RosterTeams<'a> {
    blocks: Blocks<'a>,
    /// The team column, or `None` if each team's name is on a line of its own, above its bowlers.
    column: Option<ColumnMeaning>,
    headings: HashSet<usize>,
}

impl<'a> RosterTeams<'a> {
    pub fn of(table: &'a ImportedTable, options: &ReadOptions) -> Result<Self, Refusal> {
        let Some(team) = table.first_of([ColumnMeaning::Team, ColumnMeaning::TeamNumber]) else {
            let headings = headings(table, options.empty_team)?;
            let blocks =
                Blocks::filled_down(table, |row| headings.contains(&row.index) || heads_substitutes(row));
            return Ok(Self { blocks, column: None, headings });
        };
        let empty_team = options.empty_team.map_or_else(|| meaning_of_empty_team(table, team), Ok)?;
        let blocks = Blocks::filled_down(table, |row| {
            empty_team == EmptyTeam::Substitute || row.has(team) || heads_substitutes(row)
        });
        Ok(Self { blocks, column: Some(team), headings: HashSet::new() })
    }

    /// Returns whether the row is only a heading, which says that the next rows are a team's bowlers or
    /// substitutes.
    pub fn is_heading(&self, row: Row) -> bool {
        let heads_a_block = self.column.is_some() && self.blocks.is_heading(row) && !row.has_bowler();
        heads_substitutes(row) || heads_a_block || self.headings.contains(&row.index)
    }

    /// Returns the name of the row's team, and its number if both are given. Returns `None` for a substitute.
    pub fn of_row(&self, row: Row<'a>) -> Option<(At<String>, Option<u16>)> {
        let start = self.blocks.start(row);
        let Some(column) = self.column else {
            if !self.headings.contains(&start.index) {
                return None;
            }
            let text = start.lone()?;
            let (number, name) = split_number(text.trim_end_matches(':'));
            let name = values::label(name).map_err(|refusal| start.refuse(None, refusal)).ok()?;
            return Some((At { value: name, place: start.place(None) }, number));
        };
        if is_no_team(start.text(column)) {
            return None;
        }
        let name = start.at(column, values::label)?;
        if !start.has(ColumnMeaning::Team) {
            return Some((name, None));
        }
        Some((name, start.value(ColumnMeaning::TeamNumber, values::team_number)))
    }
}

pub fn is_no_team(text: &str) -> bool {
    columns::lists(NO_TEAM, &columns::key(values::without_zero_decimals(text)))
}

/// Returns whether a line says only "Substitutes", or the like.
fn heads_substitutes(row: Row) -> bool {
    row.line().filled().all(|(_, text)| is_no_team(text)) || row.lone().is_some_and(is_no_team)
}

/// Splits a heading such as `3 - Owls` or `Team 3: Owls` into the team's number and name.
fn split_number(heading: &str) -> (Option<u16>, &str) {
    let numbered = [" - ", " – ", ": "].into_iter().find_map(|mark| {
        let (number, name) = heading.split_once(mark)?;
        Some((Some(values::team_number(number).ok()?), name))
    });
    numbered.unwrap_or((None, heading))
}

/// Finds the rows that name a team, in a roster with no team column. A newcomer's name also stands alone on its
/// line, so something more must set a heading apart.
fn headings(table: &ImportedTable, told: Option<EmptyTeam>) -> Result<HashSet<usize>, Refusal> {
    // A name with another long word, such as "Vacant Lots", may be a team and not a vacancy.
    let is_a_vacancy =
        |text: &str| names::is_vacancy(text) && text.split(' ').filter(|word| word.len() > 3).count() == 1;
    let is_someone = |row: &Row| !heads_substitutes(*row) && !row.line().cells().any(is_a_vacancy);
    let rows: Vec<_> = table.rows().take_while(|row| !heads_substitutes(*row)).collect();
    let lone = |row: &Row<'_>| {
        if is_someone(row) { row.lone().map(str::to_owned) } else { None }
    };
    let Some(first) = rows.first().filter(|row| lone(row).is_some() && told != Some(EmptyTeam::Substitute))
    else {
        return Ok(HashSet::new());
    };
    let named = |row: &Row| {
        lone(row).unwrap_or_else(|| {
            [ColumnMeaning::Bowler, ColumnMeaning::First, ColumnMeaning::Last]
                .map(|part| row.text(part))
                .join(" ")
        })
    };
    let has_figures = rows.iter().any(|row| row.lone().is_none());
    let is_one_word = |row: &Row| named(row).split_whitespace().count() == 1;
    let all_lone_are_one_word = rows.iter().all(|row| lone(row).is_none() || is_one_word(row));
    // These are the ways of setting a heading apart, each with the number of headings needed to be sure of it.
    let styles: [(RowTest, usize); 6] = [
        (&|row| row.is_a_team_line(), 1),
        (&|row| !row.has_bowler(), 1),
        (&|row| named(row).ends_with(':'), 1),
        (&|row| split_number(&named(row)).0.is_some() || names::key(&named(row)).starts_with("team "), 1),
        (&|row| !named(row).contains(char::is_lowercase), 2),
        (&|row| has_figures && all_lone_are_one_word && is_one_word(row), 2),
    ];
    for (is_styled, least) in styles {
        let styled: Vec<_> = rows.iter().filter(|row| is_someone(row) && is_styled(row)).collect();
        let leads = is_styled(first) && styled.windows(2).all(|pair| pair[0].index + 1 < pair[1].index);
        let is_only_some = styled.len() < rows.len() && styled.iter().all(|row| lone(row).is_some());
        if leads && is_only_some && styled.len() >= least {
            return Ok(styled.into_iter().map(|row| row.index).collect());
        }
    }
    let blocks: Vec<_> = rows.chunk_by(|_, next| lone(next).is_none()).collect();
    let starts = blocks.iter().map(|block| block[0].index).collect();
    let is_spaced = |pair: &[&[Row]]| {
        pair[0].last().is_some_and(|last| last.line().number + 1 < pair[1][0].line().number)
    };
    let are_teams = blocks.len() > 1 && blocks.iter().all(|block| block.len() > 2);
    if told == Some(EmptyTeam::Above) && has_figures || are_teams && blocks.windows(2).all(is_spaced) {
        return Ok(starts);
    }
    if are_teams && blocks.iter().all(|block| block.len() == blocks[0].len()) {
        let assumed = warning!(
            Assumed,
            "each name that is alone on its line was taken for the team of the bowlers under it",
            Input::EmptyTeam.give("substitute").purpose("if they are all people")
        );
        first.warn(None, assumed);
        return Ok(starts);
    }
    // A program prints zeros for a newcomer, whereas a person leaves the cells empty.
    let is_printed = table.columns().has(ColumnMeaning::Pins)
        && blocks.len() > 1
        && blocks.iter().all(|block| block.len() > 1);
    if !is_printed && (blocks.iter().filter(|block| block.len() > 2).count() < 2 || blocks[0].len() < 2) {
        if blocks[0].len() > 1 {
            let teams = Input::EmptyTeam.give("above").purpose("if they are teams");
            first.warn(
                None,
                warning!(Assumed, "each name that is alone on its line was taken for a bowler", teams),
            );
        }
        return Ok(HashSet::new());
    }
    let refusal = refusal!(
        AmbiguousFile,
        "the names that are alone on their lines may be teams or people",
        "add a team column",
        Input::EmptyTeam.give("above").purpose("if all are teams"),
        Input::EmptyTeam.give("substitute").purpose("if all are people")
    );
    Err(refusal.at(first.place(None)))
}

/// Decides from the shape of the whole column whether an empty team cell means a substitute or the team above.
fn meaning_of_empty_team(table: &ImportedTable, team: ColumnMeaning) -> Result<EmptyTeam, Refusal> {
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
        if !substitutes_are_marked && let [_, .., row] = last {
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
