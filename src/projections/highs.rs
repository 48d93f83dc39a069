//! Each bowler's highs on each night. Every week's averages and awards need all of them, so they are cached
//! together.

use std::collections::HashMap;

use super::{Figures, Line, lines::Played, night_highs::NightHighs};
use crate::league::{BowlerId, Game, Highs, Person, Score, Week};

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
    let of_all = line.highs(figures);
    let for_awards = if line.is_substitute {
        None
    } else if line.games.iter().all(|played| can_win(figures, played.game)) {
        Some(of_all)
    } else {
        Some(line.highs_among(figures, |game| can_win(figures, game)))
    };
    NightHighs { week: line.week, of_all, for_awards }
}

impl<'a> Line<'a> {
    /// Returns the line's high game and series. A high series needs a full night of bowled games.
    pub fn highs(&self, figures: &Figures<'_>) -> Highs {
        *self.highs.get_or_init(|| self.highs_among(figures, |_| true))
    }

    pub(super) fn highs_among(&self, figures: &Figures<'_>, is_wanted: impl Fn(&Game) -> bool) -> Highs {
        let scores = |played: &Played<'_>| {
            if !is_wanted(played.game) {
                return None;
            }
            let pins = super::Counted::of(played.game, figures.season)?.pins;
            Some((pins, pins + played.handicap.pins))
        };
        let mut game = None;
        let mut handicap_game = None;
        for (scratch, with_handicap) in self.games.iter().filter_map(scores) {
            game = game.max(Some(scratch));
            handicap_game = handicap_game.max(Some(with_handicap));
        }
        let full_night = figures.games_a_night.unwrap_or(figures.season.rules_in(self.week).games);
        let bowled =
            |number| scores(self.game(number).filter(|played| played.game.score.bowled().is_some())?);
        let sums = (1..=full_night)
            .try_fold((0, 0), |sums, number| bowled(number).map(|it| (sums.0 + it.0, sums.1 + it.1)));
        let (series, handicap_series) = sums.unzip();
        Highs { game, series, handicap_game, handicap_series }
    }
}

pub(super) fn can_win(figures: &Figures<'_>, game: &Game) -> bool {
    let is_extra =
        matches!(game.score, Score::Extra(_)) || figures.season.playoff_in(game.placement.week).is_some();
    !is_extra || figures.season.latest_rules().awards.extra_games
}
