//! A sheet's own averages, handicaps and sums are compared, and never trusted.

use super::seating::SeatedRow;
use crate::{
    league::{Draft, Place},
    projections::Figures,
    sheets::{At, Stated},
};

/// Warns of each stated figure that the rules don't give.
pub(super) fn compare_stated(draft: &mut Draft, rows: &[SeatedRow<'_>]) {
    let states = |row: &&SeatedRow<'_>| {
        row.row.stated != Stated::default() || row.games.iter().any(|(cell, _)| cell.value.stated.is_some())
    };
    if !rows.iter().any(|row| states(&row)) {
        return;
    }
    let figures = Figures::of(&draft.state, draft.season_id);
    let warnings: Vec<String> =
        rows.iter().filter(states).filter_map(|row| differences(&figures, row)).flatten().collect();
    draft.warnings.extend(warnings);
}

fn differences(figures: &Figures<'_>, seated: &SeatedRow<'_>) -> Option<Vec<String>> {
    let first_game = seated.games.first()?.1;
    let lines = &figures.nights.get(&seated.seat.week)?.lines;
    let line = lines.iter().find(|line| line.games.iter().any(|played| played.game.id == first_game))?;
    let mut warnings = Vec::new();
    let mut compare = |what: &str, place: &Place, stated: i32, ours: &[i32]| {
        if !ours.contains(&stated) {
            let name = figures.name(line.holder);
            warnings.push(format!(
                "{place}: the sheet has {stated} as {name}'s {what}, and the rules give {}",
                ours[0]
            ));
        }
    };
    let (Stated { average, handicap, series }, games) = (&seated.row.stated, line.games.len() as i32);
    let per_series = line.handicap.pins * games;
    for (what, stated, ours) in [
        ("average", average, [line.average.pins; 2]),
        ("handicap", handicap, [line.handicap.pins, per_series]),
        ("series", series, [line.series(), line.series() + per_series]),
    ] {
        stated.iter().for_each(|At { value, place }| compare(what, place, *value, &ours));
    }
    for (At { value: cell, place }, _) in &seated.games {
        if let Some((stated, ours)) = cell.stated.zip(line.game(cell.number).and_then(|played| played.pins)) {
            compare("score", place, stated, &[ours]);
        }
    }
    Some(warnings)
}
