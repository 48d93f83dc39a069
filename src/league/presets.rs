//! The point systems that most leagues use, as rules to start from.

use serde::{Deserialize, Serialize};

use super::{Percent, Points, Rules, rules::HandicapRules, usual::Usual};
use crate::scoring::System;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Preset {
    FourPoint,
    SevenPoint,
    EightPoint,
    MatchPlay,
}

impl Preset {
    pub fn rules(self, team_size: u8, games: u8) -> Rules {
        let mut rules = Rules { handicap: Some(HandicapRules::usual()), ..Rules::new(team_size, games) };
        let points = &mut rules.points;
        [points.game, points.series, points.bowler_game, points.bowler_series] = match self {
            Self::FourPoint => [1, 1, 0, 0],
            Self::SevenPoint => [2, 1, 0, 0],
            Self::EightPoint => [2, 2, 0, 0],
            Self::MatchPlay => [1, 1, 1, 1],
        }
        .map(Points::whole);
        rules
    }

    pub fn description(self) -> &'static str {
        match self {
            Self::FourPoint => "1 point for each game and 1 for the series",
            Self::SevenPoint => "2 points for each game and 1 for the series",
            Self::EightPoint => "2 points for each game and 2 for the series",
            Self::MatchPlay => "1 point for each game and the series, to teams and to bowlers head to head",
        }
    }
}

impl HandicapRules {
    /// Returns the default handicap, which is 90% of 220.
    pub fn usual() -> Self {
        Self::new(Usual::of(System::TenPin).basis, Percent::NINETY)
    }
}

#[cfg(test)]
mod tests {
    use super::{Preset::*, *};

    #[test]
    fn three_games_offer_the_points_in_the_name() {
        let offered =
            [FourPoint, SevenPoint, EightPoint, MatchPlay].map(|it| it.rules(4, 3).points_on_offer());
        assert_eq!(offered, [4, 7, 8, 20].map(Points::whole));
    }
}
