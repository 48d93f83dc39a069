//! Finds the averages and handicaps that must be preserved so that a correction leaves the nights already
//! bowled unchanged.

use super::{AppliedAverage, Basis, Figures, Handicap, Line};
use crate::league::{Holder, Score, Week};

/// An average and a handicap, as they were on a night.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Bowled {
    pub week: Week,
    pub holder: Holder,
    pub average: i32,
    pub handicap: i32,
}

/// Returns the old values of the averages and handicaps that a correction would change. A night whose games
/// were corrected is allowed to change if it supplies its own average or has a new date.
pub fn as_bowled(before: &Figures<'_>, after: &Figures<'_>) -> Vec<Bowled> {
    let mut kept = Vec::new();
    for old in before.lines() {
        let mut lines =
            after.nights.get(&old.week).into_iter().flat_map(|night| night.numbered_lines_of(old.team));
        let Some((_, new)) = lines.find(|(_, new)| new.holder == old.holder) else { continue };
        let is_corrected =
            !old.games.iter().map(|played| played.game).eq(new.games.iter().map(|played| played.game));
        let is_own = matches!(old.average.basis, Basis::Tonight(_) | Basis::FloorTonight(_) | Basis::Vacancy);
        if !(is_corrected && (is_own || old.date != new.date)) {
            let now = bowled_on(after, new);
            let has_moved = |then: &Bowled| now.iter().any(|now| now.holder == then.holder && now != then);
            kept.extend(bowled_on(before, old).into_iter().filter(has_moved));
        }
    }
    kept
}

/// Returns the averages and handicaps of the line's holder and of any substitute who took over in mid-game.
fn bowled_on(figures: &Figures<'_>, line: &Line<'_>) -> Vec<Bowled> {
    let substitutes = line.games.iter().filter_map(|played| match played.game.score {
        Score::Shared { substitute, .. } => {
            Some((substitute.into(), figures.applying(substitute, line.week, line.date)))
        }
        _ => None,
    });
    let bowled = |(holder, (average, handicap)): (Holder, (AppliedAverage, Handicap))| Bowled {
        week: line.week,
        holder,
        average: average.pins,
        handicap: handicap.pins,
    };
    substitutes.chain([(line.holder, (line.average, line.handicap))]).map(bowled).collect()
}
