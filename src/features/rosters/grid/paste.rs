//! Fills the roster grid from pasted cells or a typed list. Nothing is recorded, so the secretary sees how the
//! paste was read and can change it before she saves.

use std::collections::HashMap;

use super::{GroupKind, RosterGrid, RosterGridRow, RosterGroup};
use crate::{
    league::{PersonalDetails, Problems, Refusal, Season, Warning, names, refusal, warning},
    sheets::{self, ImportedRows, ReadOptions, RosterRow, Source, Systems},
};

/// Returns the grid with the pasted bowlers in it, and what the secretary should know about how they were read.
pub(super) fn fill(
    grid: &RosterGrid,
    text: &str,
    season: &Season,
) -> Result<(RosterGrid, Vec<Warning>), Vec<Refusal>> {
    let (pasted, divisions) = read_with_divisions(grid, text, season).map_err(|refusal| vec![refusal])?;
    let mut problems = Problems(pasted.problems);
    if pasted.rows.is_empty() && problems.0.is_empty() {
        return Err(vec![refusal!(
            InvalidValue,
            "there are no names in the box",
            "paste or type them there first"
        )]);
    }

    let mut grid = grid.clone();
    let mut listed: Vec<(usize, &RosterRow)> = Vec::new();
    for row in &pasted.rows {
        let group = group_for(&mut grid, row);
        if !names::is_vacancy(&row.bowler.value) {
            let member_id = row.member_id.as_deref().unwrap_or_default();
            if listed.iter().any(|(_, earlier)| could_be(earlier, &row.bowler.value, member_id)) {
                let problem = format!("{} is listed twice", row.bowler.value);
                let twice = refusal!(
                    BowlerTwice,
                    problem,
                    "remove one",
                    "give two people with one name their member numbers"
                );
                problems.0.push(twice.at(row.bowler.place.clone()));
            }
            put_in_group(&mut grid, group, row, division_of(row, &divisions));
        }
        listed.push((group, row));
    }
    problems.finish()?;

    let mut warnings = pasted.warnings;
    let team_size = usize::from(season.latest_rules().team_size);
    for (index, group) in grid.groups.iter_mut().enumerate().filter(|(_, group)| group.is_a_team()) {
        let lineup: Vec<_> = listed.iter().filter(|(own, _)| *own == index).map(|&(_, row)| row).collect();
        // Fewer bowlers than a lineup are additions, and say nothing about the rest of the team.
        if lineup.len() >= team_size {
            warnings.extend(replace_lineup(group, &lineup));
        }
    }
    grid.groups.sort_by_key(|group| group.kind == GroupKind::Substitutes);
    Ok((grid, warnings))
}

fn read(grid: &RosterGrid, text: &str, season: &Season) -> Result<ImportedRows<RosterRow>, Refusal> {
    let source = Source { systems: Systems::of(season, None), ..Source::new("what you pasted", text) };
    if grid.is_singles() {
        sheets::read_singles(&source, &ReadOptions::default(), false)
    } else {
        sheets::read_roster_list(&source)
    }
}

/// Reads the paste, and returns each line's division too. A roster file's Division column is a class of bowlers,
/// but here it is the teams' division, unless it differs within a team.
fn read_with_divisions<'a>(
    grid: &RosterGrid,
    text: &'a str,
    season: &Season,
) -> Result<(ImportedRows<RosterRow>, Vec<&'a str>), Refusal> {
    let mut headings = text.lines().next().unwrap_or_default().split('\t');
    if let Some(column) = headings.position(|heading| names::key(heading) == "division") {
        let mut divisions = Vec::new();
        let mut other_columns = String::new();
        for line in text.lines() {
            let mut cells: Vec<_> = line.split('\t').collect();
            divisions.push(if column < cells.len() { cells.remove(column).trim() } else { "" });
            other_columns += &(cells.join("\t") + "\n");
        }
        let pasted = read(grid, &other_columns, season)?;
        let mut of_teams = HashMap::new();
        let is_the_teams = |row: &RosterRow| match (&row.team, division_of(row, &divisions)) {
            (Some(team), Some(own)) => *of_teams.entry(names::key(&team.value)).or_insert(own) == own,
            _ => true,
        };
        if pasted.rows.iter().all(is_the_teams) {
            return Ok((pasted, divisions));
        }
    }
    Ok((read(grid, text, season)?, Vec::new()))
}

fn division_of<'a>(row: &RosterRow, divisions: &[&'a str]) -> Option<&'a str> {
    let line = row.bowler.place.line()?.checked_sub(1)?;
    divisions.get(line).copied().filter(|division| !division.is_empty())
}

fn could_be(pasted: &RosterRow, name: &str, member_id: &str) -> bool {
    let has_another_number = pasted
        .member_id
        .as_ref()
        .is_some_and(|own| !member_id.is_empty() && !own.eq_ignore_ascii_case(member_id));
    !has_another_number && names::person_key(&pasted.bowler.value) == names::person_key(name)
}

/// Returns the index of the group that a pasted row belongs in, and adds that group if it is new.
fn group_for(grid: &mut RosterGrid, row: &RosterRow) -> usize {
    let wanted = match &row.team {
        None => RosterGroup::empty(GroupKind::Substitutes),
        Some(_) if grid.is_singles() => RosterGroup::empty(GroupKind::Singles),
        Some(team) => RosterGroup {
            name: team.value.clone(),
            number: row.team_number.map(|number| number.to_string()).unwrap_or_default(),
            ..RosterGroup::empty(GroupKind::NewTeam)
        },
    };
    let is_it = |group: &RosterGroup| {
        if wanted.is_a_team() {
            group.is_a_team()
                && (names::key(&group.name) == names::key(&wanted.name) || group.number == wanted.name)
        } else {
            group.kind == wanted.kind
        }
    };
    grid.groups.iter().position(is_it).unwrap_or_else(|| {
        grid.groups.push(wanted);
        grid.groups.len() - 1
    })
}

/// Adds the bowler to the group, or moves their row there. An empty cell of the paste changes nothing.
fn put_in_group(grid: &mut RosterGrid, group: usize, pasted: &RosterRow, division: Option<&str>) {
    let is_theirs = |row: &RosterGridRow| could_be(pasted, &row.name, &row.member_id);
    if !grid.groups[group].rows.iter().any(is_theirs) {
        let moved = grid.groups.iter_mut().find_map(|other| {
            let index = other.rows.iter().position(is_theirs)?;
            Some(other.rows.remove(index))
        });
        let new = RosterGridRow { name: pasted.bowler.value.clone(), ..RosterGridRow::default() };
        grid.groups[group].rows.push(moved.unwrap_or(new));
    }
    let group = &mut grid.groups[group];
    let is_a_team = group.is_a_team();
    let Some(row) = group.rows.iter_mut().find(|row| is_theirs(row)) else { return };
    if row.class.is_empty() {
        row.class = pasted.sex.clone().unwrap_or_default();
    }
    if pasted.personal != PersonalDetails::default() {
        row.personal = pasted.personal.clone();
    }
    let division_cell = if is_a_team { &mut group.division } else { &mut row.division };
    for (cell, value) in [
        (&mut row.average, pasted.entering_average.map(|average| average.to_string())),
        (&mut row.class, pasted.class.clone()),
        (&mut row.member_id, pasted.member_id.clone()),
        (division_cell, division.map(String::from)),
    ] {
        if let Some(value) = value {
            *cell = value;
        }
    }
}

/// Puts a team's rows in the pasted order, and empties those of the bowlers whom the paste leaves out.
fn replace_lineup(group: &mut RosterGroup, lineup: &[&RosterRow]) -> Vec<Warning> {
    let position =
        |row: &RosterGridRow| lineup.iter().position(|pasted| could_be(pasted, &row.name, &row.member_id));
    group.rows.sort_by_key(|row| position(row).unwrap_or(usize::MAX));
    let mut warnings = Vec::new();
    for row in &mut group.rows {
        if position(row).is_none() && !row.name.is_empty() {
            let problem = format!("{} is not in what you pasted, and so comes off {}", row.name, group.name);
            warnings.push(warning!(Replaced, problem, "to keep them, type their name again"));
            row.name.clear();
        }
    }
    group.rows.retain(|row| row.id.is_some() || !row.name.is_empty());
    warnings
}
