//! One bowler's night as it is given, before it is recorded.

use chrono::NaiveDate;

use crate::league::{At, Place, Score};

/// The input for one bowler's or vacancy's night, which uses names and not ids. Recording it changes only the
/// games that it lists.
#[derive(Debug, Clone, Default)]
pub struct BowlerNight {
    pub place: Place,
    pub team: Option<At<String>>,
    pub bowler: Option<At<String>>,
    pub member_id: Option<String>,
    pub position: Option<u8>,
    pub date: Option<NaiveDate>,
    pub games: Vec<At<GivenGame>>,
    pub average_override: Option<At<i32>>,
    pub handicap_override: Option<At<i32>>,
}

#[derive(Debug, Clone)]
pub struct GivenGame {
    /// The game's number within the night.
    pub number: u8,
    pub score: Score,
}

impl BowlerNight {
    pub fn is_vacancy(&self) -> bool {
        !self.games.is_empty() && self.games.iter().all(|game| game.value.score == Score::Vacant)
    }

    pub fn is_blank(&self) -> bool {
        self.games.is_empty() && self.average_override.is_none() && self.handicap_override.is_none()
    }
}
