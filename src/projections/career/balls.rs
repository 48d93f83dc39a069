//! A bowler's statistics from the games that were recorded ball by ball.

use crate::{
    projections::racks::{Rack, Racks},
    scoring::Game,
};

/// A number made out of a number of chances, with the number of games that they come from.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct SuccessRate {
    pub made: i64,
    pub chances: i64,
    pub games: i64,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct BallStatistics {
    /// The pins knocked down, over the number of balls rolled at a full rack. The tenth frame can have three
    /// such balls.
    pub first_ball: SuccessRate,
    pub strikes: SuccessRate,
    pub spares: SuccessRate,
    pub single_pins: SuccessRate,
    /// Split conversions, counted only in games that record a split or the pins left standing.
    pub splits: SuccessRate,
    /// Games with a strike or a spare in every frame.
    pub clean_games: SuccessRate,
    /// The longest run of strikes within one game.
    pub longest_string: usize,
}

impl SuccessRate {
    fn add_game(&mut self, chances: impl IntoIterator<Item = impl Into<i64>>) {
        self.games += 1;
        for made in chances {
            self.made += made.into();
            self.chances += 1;
        }
    }
}

impl BallStatistics {
    /// Calculates the statistics of the games, which must be finished.
    pub(super) fn of<'a>(games: impl Iterator<Item = &'a Game>) -> Self {
        let mut statistics = Self::default();
        games.for_each(|game| statistics.add(game));
        statistics
    }

    fn add(&mut self, game: &Game) {
        let racks = Racks::of(game);
        let spares =
            |left: fn(&&Rack) -> bool| racks.all.iter().filter(left).filter_map(|rack| rack.is_spare);
        self.first_ball.add_game(racks.all.iter().map(|rack| rack.pins));
        self.strikes.add_game(racks.all.iter().map(Rack::is_strike));
        self.spares.add_game(spares(|_| true));
        self.single_pins.add_game(spares(|rack| rack.leaves_one_pin));
        if game
            .balls()
            .iter()
            .any(|ball| ball.is_circled() || ball.leave().is_some() || ball.letter().is_some())
        {
            self.splits.add_game(spares(|rack| rack.is_split));
        }
        self.clean_games.add_game([racks.is_clean()]);
        self.longest_string = self.longest_string.max(racks.longest_string());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_rate_counts_its_own_chances_and_games() {
        let games =
            ["X 7/ 9- X -8 (8)/ F6 X X X81", "9/ X X X 9/ X X 8/ X 9/7"].map(|marks| marks.parse().unwrap());
        let rate = |made, chances, games| SuccessRate { made, chances, games };
        let expected = BallStatistics {
            first_ball: rate(82 + 102, 22, 2),
            strikes: rate(11, 22, 2),
            spares: rate(6, 10, 2),
            single_pins: rate(3, 4, 2),
            splits: rate(1, 1, 1),
            clean_games: rate(1, 2, 2),
            longest_string: 3,
        };
        assert_eq!(BallStatistics::of(games.iter()), expected);
    }
}
