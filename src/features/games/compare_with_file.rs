//! Compares the averages, handicaps and totals in an imported file with the calculated ones. The file's figures
//! are never trusted.

use crate::{
    app::imports::teams,
    league::{Action, NightInLineup, Place, SeasonDraft, Warning, warning},
    projections::Figures,
    sheets::{At, ScheduleRow, ScoresRow, Stated},
};

/// Warns about each figure in the file that differs from what the rules give.
pub fn compare_stated(draft: &mut SeasonDraft, rows: &[&ScoresRow], in_lineup: &[NightInLineup<'_>]) {
    let states = |row: &ScoresRow| {
        row.stated != Stated::default() || row.games.iter().any(|cell| cell.value.stated.is_some())
    };
    if !rows.iter().any(|row| states(row)) {
        return;
    }
    let figures = Figures::of_draft(draft);
    let stating = rows.iter().zip(in_lineup).filter(|(row, _)| states(row));
    let warnings: Vec<_> =
        stating.filter_map(|(row, in_lineup)| differences(&figures, row, in_lineup)).flatten().collect();
    draft.warnings.extend(warnings);
}

fn differences(
    figures: &Figures<'_>,
    row: &ScoresRow,
    in_lineup: &NightInLineup<'_>,
) -> Option<Vec<Warning>> {
    let first_game = in_lineup.game()?;
    let mut lines = figures
        .nights
        .get(&in_lineup.slot.week)?
        .numbered_lines_of(in_lineup.slot.team)
        .map(|(_, line)| line);
    let line = lines.find(|line| line.games.iter().any(|played| played.game.id == first_game))?;
    let mut warnings = Vec::new();
    let mut compare = |what: &str, place: &Place, stated: i32, ours: &[i32]| {
        if !ours.contains(&stated) {
            let name = figures.name(line.holder);
            let problem =
                format!("the sheet has {stated} as {name}'s {what}, and the rules give {}", ours[0]);
            warnings.push(warning!(DiffersFromSheet, problem).at(place.clone()));
        }
    };
    let (Stated { average, handicap, series }, games) = (&row.stated, line.games.len() as i32);
    let per_series = line.handicap.pins * games;
    for (what, stated, ours) in [
        ("average", average, [line.average.pins; 2]),
        ("handicap", handicap, [line.handicap.pins, per_series]),
        ("series", series, [line.series(), line.series() + per_series]),
    ] {
        stated.iter().for_each(|stated| compare(what, &stated.place, stated.value, &ours));
    }
    for At { value: cell, place } in &row.games {
        if let Some((stated, ours)) = cell.stated.zip(line.game(cell.number).and_then(|played| played.pins)) {
            compare("score", place, stated, &[ours]);
        }
    }
    Some(warnings)
}

/// Warns when the file puts two teams on one pair of lanes but the schedule doesn't match them. Points follow
/// the schedule, whoever shared the lanes.
pub fn compare_pairings(draft: &mut SeasonDraft, pairings: &[ScheduleRow], pairs: &[String]) {
    let season = draft.season();
    let difference = |row: &ScheduleRow| {
        let find = |name| season.find_team(&teams::meant(season, pairs, name).value).ok();
        let [one, other] = row.teams.as_ref()?.each_ref().map(find);
        let one = one?;
        let other = other?;
        let scheduled = season.only_match(one.id, row.week.value).filter(|it| !it.has(other.id))?;
        let problem = format!(
            "{} and {} shared a pair of lanes, and the schedule has {}",
            one.name,
            other.name,
            season.match_name(&scheduled, row.week.value)
        );
        let as_bowled = Action::ImportSchedule.purpose("to take the week's matches from this file");
        Some(warning!(DiffersFromSheet, problem, as_bowled).at(row.week.place.clone()))
    };
    let warnings: Vec<_> = pairings.iter().filter_map(difference).collect();
    draft.warnings.extend(warnings);
}
