//! The rows that the readers return.

use std::collections::BTreeMap;

use chrono::NaiveDate;

use crate::league::{
    At, BowlingYear, GameRange, Highs, PersonalDetails, Place, Points, Refusal, Score, Warning, Week,
    money::{Method, Money},
};

/// The season's dates, which can decide whether a file's dates have the day or the month first.
pub type Calendar = BTreeMap<Week, NaiveDate>;

/// The rows that could be read, and the problems with the others, so that one pass lists every error.
#[derive(Debug, Clone)]
pub struct ImportedRows<Row> {
    pub rows: Vec<Row>,
    pub problems: Vec<Refusal>,
    pub warnings: Vec<Warning>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RosterRow {
    /// The bowler's team, or `None` for a substitute.
    pub team: Option<At<String>>,
    /// The team's number, if the file has both its name and its number.
    pub team_number: Option<u16>,
    pub bowler: At<String>,
    pub entering_average: Option<i32>,
    pub class: Option<String>,
    pub member_id: Option<String>,
    /// A class derived from the sex column, for a bowler who has no other class.
    pub sex: Option<String>,
    pub personal: PersonalDetails,
    pub carried_pins: Option<i32>,
    pub carried_games: Option<i32>,
    pub carried_highs: Highs,
}

impl RosterRow {
    pub fn of(bowler: At<String>) -> Self {
        Self {
            team: None,
            team_number: None,
            bowler,
            entering_average: None,
            class: None,
            member_id: None,
            sex: None,
            personal: PersonalDetails::default(),
            carried_pins: None,
            carried_games: None,
            carried_highs: Highs::default(),
        }
    }
}

/// What a row of a history file says about its season.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SeasonClues {
    pub league: Option<String>,
    pub season: Option<String>,
    pub year: Option<String>,
    /// The bowling year that the row's date puts it in.
    pub bowling_year: Option<BowlingYear>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct ScheduleRow {
    pub week: At<Week>,
    pub date: Option<At<NaiveDate>>,
    /// The two teams, each as a name, a number or `BYE`. It is `None` for a week that is not paired yet.
    pub teams: Option<[At<String>; 2]>,
    pub lanes: Option<String>,
    /// The games that the match covers, or `None` for the whole night.
    pub games: Option<At<GameRange>>,
}

/// One bowler's night, or as much of it as the row has.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct ScoresRow {
    /// The place of the whole row in the file.
    pub place: Place,
    /// The row's season, which only a history file gives.
    pub season: SeasonClues,
    pub week: Option<At<Week>>,
    pub date: Option<At<NaiveDate>>,
    pub team: Option<At<String>>,
    pub bowler: Option<At<String>>,
    pub member_id: Option<String>,
    pub position: Option<At<u8>>,
    pub average_override: Option<At<i32>>,
    pub handicap_override: Option<At<i32>>,
    /// The filled game cells.
    pub games: Vec<At<GameCell>>,
    pub stated: Stated,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct GameCell {
    pub number: u8,
    pub score: Score,
    /// The score stated for an absence or a vacancy, such as the 130 of `a130`.
    pub stated: Option<i32>,
}

/// Figures that a file states but the rules determine. They are compared with the calculated ones, and never
/// trusted. They are boxed, because every row has room for them and most files have none.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Stated {
    pub average: Option<Box<At<i32>>>,
    /// The handicap, which some programs give per game and others per series.
    pub handicap: Option<Box<At<i32>>>,
    /// The series, which some programs give scratch and others with handicap.
    pub series: Option<Box<At<i32>>>,
}

/// A line of a league's list of final averages. It has the pins, the average, or both.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct FinalAverageRow {
    pub bowler: At<String>,
    pub member_id: Option<String>,
    pub season: SeasonClues,
    pub games: i32,
    pub pins: Option<i32>,
    pub average: Option<At<i32>>,
    pub high_game: Option<i32>,
    pub high_series: Option<i32>,
}

/// Past seasons, as either nights of scores or final averages.
#[derive(Debug, Clone)]
pub enum PastSeasonRows {
    Nights(ImportedRows<ScoresRow>),
    FinalAverages(ImportedRows<FinalAverageRow>),
}

/// A team's line on the last standings sheet of the program that the league is leaving.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct StandingRow {
    pub team: At<String>,
    pub won: Points,
    pub lost: Points,
    pub unearned: Points,
    pub scratch_pins: Option<i32>,
    pub total_pins: Option<i32>,
    pub highs: Highs,
}

/// A line of a rolls file. Whether the mark is a legal ball depends on the game so far.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct RollRow {
    pub bowler: At<String>,
    pub mark: At<String>,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PaymentRow {
    /// The name of a bowler or a team.
    pub payer: At<String>,
    pub member_id: Option<String>,
    pub amount: At<Money>,
    pub by: Method,
    pub week: Option<Week>,
    pub date: Option<NaiveDate>,
}
