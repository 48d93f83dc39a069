//! How a playoff is arranged. Which team advances from each match is calculated from the scores.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{GameRange, Rules, TeamId, Week};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Playoff {
    /// The week of the playoff's first night. Any further nights take the following weeks.
    pub week: Week,
    /// The teams, starting with the top seed. There are at least two.
    pub teams: Vec<TeamId>,
    pub format: PlayoffFormat,
    pub by: DecidedBy,
    /// The number of games in each match.
    pub games: u8,
    pub rounds_a_night: u8,
    pub first_lane: Option<u8>,
    pub ties: Vec<TieBroken>,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum PlayoffFormat {
    /// All the teams bowl at once
    #[default]
    Single,
    /// The top seed meets the lowest, and the losers are out
    KnockOut,
    /// The two lowest seeds meet, and each winner meets the next one up
    Stepladder,
}

#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum, utoipa::ToSchema,
)]
#[serde(rename_all = "kebab-case")]
pub enum DecidedBy {
    /// The league's points for a match, and then total pins
    #[default]
    Points,
    /// Pins with handicap
    TotalPins,
}

/// The team that won the extra frames after a match ended in a tie.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TieBroken {
    /// The tied playoff match, as an index into [`Playoff::heats`].
    #[serde(rename = "heat")]
    pub playoff_match: usize,
    pub winner: TeamId,
}

/// One match of a playoff, which may have more than two teams.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct PlayoffMatch {
    /// The round number, from 0.
    pub round: u8,
    pub week: Week,
    /// The games that the match covers, or `None` if its round is the night's only one.
    pub games: Option<GameRange>,
    pub lanes: Option<String>,
    pub entrants: Vec<Entrant>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Entrant {
    Seed(TeamId),
    /// The winner of an earlier match, given as an index into [`Playoff::heats`].
    WinnerOf(usize),
}

impl PlayoffFormat {
    /// Returns the default way to decide a match. With three or more teams in one match, total pins decide
    /// (USBC rule 113b, as quoted second-hand).
    pub fn usual_decider(self, teams: usize) -> DecidedBy {
        if self == Self::Single && teams > 2 { DecidedBy::TotalPins } else { DecidedBy::Points }
    }

    pub fn usual_games(self, rules: &Rules) -> u8 {
        if self == Self::Stepladder { 1 } else { rules.games }
    }

    /// Returns the default number of rounds in a night. A stepladder bowls as many as fit in the most games that
    /// a night can have, and other formats bowl one.
    pub fn usual_rounds_a_night(self, games: u8) -> u8 {
        if self == Self::Stepladder { (Rules::MOST_GAMES / games.max(1)).max(1) } else { 1 }
    }
}

impl Playoff {
    pub const MOST_TEAMS: usize = 64;

    /// Whether the two playoffs are the same apart from their recorded tie-breaks.
    pub fn is_arranged_as(&self, other: &Self) -> bool {
        *self == Self { ties: self.ties.clone(), ..other.clone() }
    }

    pub fn rounds(&self) -> u8 {
        let teams = self.teams.len().clamp(2, Self::MOST_TEAMS);
        match self.format {
            PlayoffFormat::Single => 1,
            PlayoffFormat::KnockOut => teams.next_power_of_two().ilog2() as u8,
            PlayoffFormat::Stepladder => teams as u8 - 1,
        }
    }

    pub fn weeks(&self) -> RangeInclusive<Week> {
        self.week..=self.week_of(self.rounds() - 1)
    }

    pub fn rounds_in(&self, week: Week) -> u8 {
        (0..self.rounds()).filter(|&round| self.week_of(round) == week).count() as u8
    }

    pub fn games_in(&self, week: Week) -> u8 {
        self.games.saturating_mul(self.rounds_in(week))
    }

    /// Whether more than two teams bowl one match.
    pub fn is_one_field(&self) -> bool {
        self.format == PlayoffFormat::Single && self.teams.len() > 2
    }

    /// Returns the playoff's matches in the order in which they are bowled, so the last is the final. A stored
    /// tie-break refers to its match by its index in this list.
    pub fn playoff_matches(&self) -> Vec<PlayoffMatch> {
        let mut playoff_matches = Vec::new();
        let seeds = self.teams.iter().copied().map(Entrant::Seed);
        match self.format {
            PlayoffFormat::Single => _ = self.add_match(&mut playoff_matches, 0, seeds.collect()),
            PlayoffFormat::Stepladder => {
                let mut rounds = 0..;
                seeds.rev().reduce(|climber, next| {
                    self.add_match(
                        &mut playoff_matches,
                        rounds.next().unwrap_or_default(),
                        vec![next, climber],
                    )
                });
            }
            PlayoffFormat::KnockOut => {
                let seeds: Vec<_> = seeds.collect();
                let mut places: Vec<_> =
                    draw(self.rounds()).into_iter().map(|seed| seeds.get(seed).copied()).collect();
                for round in 0..self.rounds() {
                    let goes_on = |pair: &[Option<Entrant>]| match *pair {
                        [Some(one), Some(other)] => {
                            Some(self.add_match(&mut playoff_matches, round, vec![one, other]))
                        }
                        _ => pair.iter().copied().flatten().next(),
                    };
                    places = places.chunks(2).map(goes_on).collect();
                }
            }
        }
        playoff_matches
    }

    /// Adds a match to `playoff_matches`, and returns the entrant that stands for its winner.
    fn add_match(
        &self,
        playoff_matches: &mut Vec<PlayoffMatch>,
        round: u8,
        entrants: Vec<Entrant>,
    ) -> Entrant {
        let week = self.week_of(round);
        let before = self.games.saturating_mul(round % self.rounds_a_night.max(1));
        let games = GameRange { first: before.saturating_add(1), last: before.saturating_add(self.games) };
        let beside = playoff_matches.iter().filter(|playoff_match| playoff_match.round == round).count();
        let left = match self.first_lane {
            Some(first) if entrants.len() == 2 => Some(usize::from(first) + 2 * beside),
            _ => None,
        };
        let lanes = left.map(|left| format!("{left}-{}", left + 1));
        playoff_matches.push(PlayoffMatch {
            round,
            week,
            games: (self.rounds_in(week) > 1).then_some(games),
            lanes,
            entrants,
        });
        Entrant::WinnerOf(playoff_matches.len() - 1)
    }

    fn week_of(&self, round: u8) -> Week {
        Week(self.week.0.saturating_add((round / self.rounds_a_night.max(1)).into()))
    }
}

/// Returns the seeds, numbered from 0, in a bracket order that keeps the best apart for longest, such as 0, 3,
/// 1, 2.
fn draw(rounds: u8) -> Vec<usize> {
    (0..rounds).fold(vec![0], |seeds, _| {
        let last = 2 * seeds.len() - 1;
        seeds.into_iter().flat_map(|seed| [seed, last - seed]).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::{Entrant::*, *};

    fn playoff(format: PlayoffFormat, teams: i64, rounds_a_night: u8) -> Playoff {
        let teams = (1..=teams).map(TeamId).collect();
        let (by, ties) = Default::default();
        Playoff { week: Week(31), teams, format, by, games: 2, rounds_a_night, first_lane: Some(5), ties }
    }

    #[test]
    fn the_top_seeds_have_a_knock_outs_byes() {
        let playoff_matches = playoff(PlayoffFormat::KnockOut, 5, 1).playoff_matches();
        let seed = |number| Seed(TeamId(number));
        let expected = [
            (31, "5-6", [seed(4), seed(5)]),
            (32, "5-6", [seed(1), WinnerOf(0)]),
            (32, "7-8", [seed(2), seed(3)]),
            (33, "5-6", [WinnerOf(1), WinnerOf(2)]),
        ];
        let found = playoff_matches.iter().map(|playoff_match| {
            (playoff_match.week.0, playoff_match.lanes.as_deref().unwrap(), &playoff_match.entrants[..])
        });
        assert!(
            found.eq(expected.iter().map(|(week, lanes, entrants)| (*week, *lanes, &entrants[..]))),
            "{playoff_matches:?}"
        );
    }

    #[test]
    fn a_stepladders_rounds_share_out_the_nights_games() {
        let ladder = playoff(PlayoffFormat::Stepladder, 4, 2);
        let when = |playoff_match: &PlayoffMatch| {
            (
                playoff_match.week.0,
                playoff_match.games.map(|games| games.to_string()),
                playoff_match.entrants[0],
            )
        };
        assert_eq!(
            ladder.playoff_matches().iter().map(when).collect::<Vec<_>>(),
            [
                (31, Some("1-2".into()), Seed(TeamId(3))),
                (31, Some("3-4".into()), Seed(TeamId(2))),
                (32, None, Seed(TeamId(1)))
            ]
        );
        assert_eq!([31, 32].map(|week| ladder.games_in(Week(week))), [4, 2]);
    }

    #[test]
    fn every_team_but_one_can_lose_just_once() {
        for format in [PlayoffFormat::KnockOut, PlayoffFormat::Stepladder] {
            for teams in 2..=Playoff::MOST_TEAMS {
                let playoff_matches = playoff(format, teams as i64, 1).playoff_matches();
                let mut entrants: Vec<_> = playoff_matches
                    .iter()
                    .flat_map(|playoff_match| &playoff_match.entrants)
                    .map(|it| format!("{it:?}"))
                    .collect();
                entrants.sort();
                entrants.dedup();
                assert_eq!(
                    (playoff_matches.len(), entrants.len()),
                    (teams - 1, 2 * (teams - 1)),
                    "{format:?} of {teams}"
                );
            }
        }
    }
}
