//! Each bowler's highs on each night. Every week's averages and awards need all of them, so they are cached
//! together.

use std::collections::HashMap;

use super::{Figures, Line};
use crate::league::{BowlerId, Highs, Person, Week};

#[derive(Debug, Clone, Copy)]
pub(super) struct NightHighs {
    pub week: Week,
    pub of_all: Highs,
    /// The highs among the games that can win an award. It is `None` for a night bowled as a substitute.
    pub for_awards: Option<Highs>,
}

impl Figures<'_> {
    /// Returns a person's highs on each night through a week, in order of week.
    pub(super) fn highs_by_night(&self, person: &Person, through: Week) -> impl Iterator<Item = &NightHighs> {
        let all = self.night_highs.get_or_init(|| {
            let mut all: HashMap<BowlerId, Vec<_>> = HashMap::new();
            for (bowler, line) in self.lines().filter_map(|line| Some((line.holder.bowler()?, line))) {
                all.entry(bowler).or_default().push(self.highs_of(line));
            }
            all
        });
        all.get(&person.id).into_iter().flatten().take_while(move |night| night.week <= through)
    }

    fn highs_of(&self, line: &Line<'_>) -> NightHighs {
        let for_awards = (!line.is_substitute).then(|| line.highs_among(self, |game| self.can_win(game)));
        NightHighs { week: line.week, of_all: line.highs(self), for_awards }
    }
}
