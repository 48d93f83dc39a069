//! Each bowler's highs on each night. Every week's averages and awards need all of them, so they are cached
//! together.

use std::collections::HashMap;

use super::{Figures, Line, awards::can_win};
use crate::league::{BowlerId, Highs, Person, Week};

#[derive(Debug, Clone, Copy)]
pub(super) struct NightHighs {
    pub week: Week,
    pub of_all: Highs,
    /// The highs among the games that can win an award. It is `None` for a night bowled as a substitute.
    pub for_awards: Option<Highs>,
}

/// Returns a person's highs on each night through a week, in order of week.
pub(super) fn highs_by_night<'f>(
    figures: &'f Figures<'_>,
    person: &Person,
    through: Week,
) -> impl Iterator<Item = &'f NightHighs> {
    let all = figures.night_highs.get_or_init(|| {
        let mut all: HashMap<BowlerId, Vec<_>> = HashMap::new();
        for (bowler, line) in figures.lines().filter_map(|line| Some((line.holder.bowler()?, line))) {
            all.entry(bowler).or_default().push(highs_of(figures, line));
        }
        all
    });
    all.get(&person.id).into_iter().flatten().take_while(move |night| night.week <= through)
}

fn highs_of(figures: &Figures<'_>, line: &Line<'_>) -> NightHighs {
    let for_awards = (!line.is_substitute).then(|| line.highs_among(figures, |game| can_win(figures, game)));
    NightHighs { week: line.week, of_all: line.highs(figures), for_awards }
}
