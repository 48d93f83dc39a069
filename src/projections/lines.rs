//! A bowler's line on a recap: the average and handicap of that night, and what each game is worth.

use std::{collections::HashMap, sync::OnceLock};

use chrono::NaiveDate;

use super::{AppliedAverage, Handicap};
use crate::league::{Game, Highs, Holder, Person, Points, Rules, Score, TeamId, Week};

pub(super) const FRAMES: i32 = crate::scoring::FRAMES as i32;

/// The games of one bowler, or one vacancy, for one team in one week.
#[derive(Debug, Clone)]
pub struct Line<'a> {
    pub week: Week,
    pub team: Option<TeamId>,
    pub holder: Holder,
    /// The bowler, or `None` for a vacancy.
    pub person: Option<&'a Person>,
    /// The date on which the line's first game was bowled.
    pub date: Option<NaiveDate>,
    /// Whether the bowler is not on this team's roster in this week.
    pub is_substitute: bool,
    pub average: AppliedAverage,
    pub handicap: Handicap,
    /// The games, in order of number.
    pub games: Vec<Played<'a>>,
    /// The points that the bowler won head to head.
    pub points: Points,
    /// The line's highs. They are cached, because each week's leader lists need those of every earlier line.
    pub(super) highs: OnceLock<Highs>,
}

/// A game, and what it contributes to its team. The average and handicap are the line's, except in a vacant
/// game or one shared with a substitute.
#[derive(Debug, Clone, Copy)]
pub struct Played<'a> {
    pub game: &'a Game,
    /// The pins that count for the team, or `None` while the game is in progress.
    pub pins: Option<i32>,
    pub average: i32,
    pub handicap: Handicap,
    pub present: bool,
    pub working: Working,
    /// The handicap before the game cap, if the cap reduced it.
    pub uncapped: Option<i32>,
}

/// How a game's pins and handicap were derived from its score.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Working {
    AsGiven,
    /// The score is the bowler's average, less this penalty.
    Blind {
        penalty: i32,
    },
    /// The score is the league's fixed blind score.
    FixedBlind,
    /// The bowler quit, and the remaining frames score 0.
    Quit,
    /// Each missed frame adds a tenth of this blind score.
    MissedFrames {
        blind: i32,
    },
    /// A newcomer's unfinished first game takes the vacancy score.
    NewcomersFirst,
    /// The handicap is blended with the substitute's `other_handicap`, in proportion to the frames that each
    /// bowled.
    Shared {
        other_handicap: i32,
    },
}

impl Played<'_> {
    /// Returns what this game adds to the sum of the lineup's averages. A vacancy adds its score.
    pub fn par(&self) -> i32 {
        match self.pins {
            Some(pins) if self.game.score == Score::Vacant => pins,
            _ => self.average,
        }
    }

    pub(super) fn capped(self, rules: &Rules) -> Self {
        let cap = rules.handicap.as_ref().and_then(|handicap| handicap.game_cap);
        match cap.zip(self.pins).map(|(cap, pins)| cap - pins).filter(|&room| room < self.handicap.pins) {
            Some(pins) => Self {
                handicap: Handicap { pins, ..self.handicap },
                uncapped: Some(self.handicap.pins),
                ..self
            },
            None => self,
        }
    }
}

impl<'a> Line<'a> {
    pub fn game(&self, number: u8) -> Option<&Played<'a>> {
        self.games.iter().find(|played| played.game.placement.number == number)
    }

    /// Returns the sum of all the games shown on the line.
    pub fn series(&self) -> i32 {
        self.games.iter().filter_map(|played| played.pins).sum()
    }

    /// Returns the series without a roll-off's games, which are not part of the match.
    pub fn match_series(&self) -> i32 {
        let of_the_match = self.games.iter().filter(|played| !matches!(played.game.score, Score::Extra(_)));
        of_the_match.filter_map(|played| played.pins).sum()
    }
}

/// Returns the most common number of games in a bowler's night. Returns `None` if that is one, because a single
/// game is not a series.
pub(super) fn usual_games<'a>(games: impl Iterator<Item = &'a Game>) -> Option<u8> {
    let mut nights: HashMap<_, u8> = HashMap::new();
    for Game { placement: at, .. } in games.filter(|game| game.score.is_in_lineup()) {
        let last = nights.entry((at.week, at.bowler)).or_default();
        *last = at.number.max(*last);
    }
    let mut counts: HashMap<u8, usize> = HashMap::new();
    nights.into_values().for_each(|games| *counts.entry(games).or_default() += 1);
    counts
        .into_iter()
        .max_by_key(|&(games, nights)| (nights, games))
        .map(|(games, _)| games)
        .filter(|&games| games > 1)
}

/// Returns one team's lines from a week's lines, each with its index in `lines`.
pub(super) fn of_team<'l, 'a>(
    lines: &'l [Line<'a>],
    team: Option<TeamId>,
) -> impl Iterator<Item = (usize, &'l Line<'a>)> {
    let first = lines.partition_point(|line| line.team < team);
    (first..).zip(&lines[first..]).take_while(move |(_, line)| line.team == team)
}
