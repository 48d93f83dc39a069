//! A match's totals, game by game and for the series.

use super::{
    Absence, Judgment, Line, Outcome, PointsAwarded, TeamHandicap, handicap::Strength, verdicts::judge,
};
use crate::league::{GameRange, Match, Night, Points, Rules, TeamId, rules::Unopposed};

#[derive(Debug, Clone)]
pub struct MatchFigures {
    /// The teams' sides. There is only one for a bye, or for a team that bowled with no match on the schedule.
    pub sides: Vec<Side>,
    pub lanes: Option<String>,
    /// The games that the match covers, or `None` for the whole night.
    pub games: Option<GameRange>,
    pub is_scheduled: bool,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub team: TeamId,
    pub games: Vec<Round>,
    pub series: Round,
    /// The points of each contest. The list is empty if no points are on offer.
    pub points_awarded: Vec<PointsAwarded>,
    /// The sum of `points_awarded`.
    pub outcome: Outcome,
    /// Whether the board's ruling replaced the outcome.
    pub is_ruled: bool,
}

/// One team's side of one game, or of the series.
#[derive(Debug, Clone)]
pub struct Round {
    pub span: Span,
    pub lineup: Lineup,
    /// The team's scratch total, which is 0 unless the lineup is complete.
    pub scratch: i32,
    pub handicap: TeamHandicap,
    /// The sum of the lineup's averages. It is `None` while scores are missing, and for a series.
    pub par: Option<i32>,
    /// The scratch total that earns the points when the team is unopposed. It is `None` while scores are
    /// missing.
    pub target: Option<i32>,
    /// The slots, by position. The list is empty while scores are missing.
    pub slots: Vec<Slot>,
    pub judgment: Judgment,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Span {
    /// One game, identified by its number in the night.
    Game(u8),
    Series,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lineup {
    Whole,
    ScoresMissing,
    /// Fewer bowlers were present than a legal lineup needs.
    TooFewPresent,
    DeclaredForfeit,
}

/// One lineup position in a round.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    /// An index into the night's lines. For the series, it is the line of the bowler who bowled the most games
    /// in this position.
    pub line: usize,
    pub present: bool,
    pub scratch: i32,
    pub handicap: i32,
    pub target: i32,
    /// The index of the opponent's slot that this slot was compared with.
    pub against: Option<usize>,
    pub judgment: Judgment,
}

impl Lineup {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::TooFewPresent | Self::DeclaredForfeit)
    }
}

impl Span {
    pub fn game(self) -> Option<u8> {
        if let Self::Game(number) = self { Some(number) } else { None }
    }
}

impl Round {
    pub fn total(&self) -> i32 {
        self.scratch + self.handicap.pins
    }

    fn new(number: u8, lineup: Lineup, slots: Vec<Slot>, par: Option<i32>, rules: &Rules) -> Self {
        let scratch = if lineup == Lineup::Whole { slots.iter().map(|slot| slot.scratch).sum() } else { 0 };
        let target = par.map(|par| rules.forfeit.within.target(par, rules.team_size));
        Self {
            par,
            span: Span::Game(number),
            lineup,
            scratch,
            handicap: TeamHandicap::default(),
            target,
            slots,
            judgment: Judgment::PENDING,
        }
    }
}

impl Slot {
    pub fn total(&self) -> i32 {
        self.scratch + self.handicap
    }
}

impl Side {
    fn new(team: TeamId, games: Vec<Round>) -> Self {
        let series = series_of(&games);
        Self { team, games, series, points_awarded: Vec::new(), outcome: Outcome::default(), is_ruled: false }
    }

    /// Combines a team's sides of several matches into one side for the whole night.
    pub(super) fn joined(team: TeamId, sides: &[&Self]) -> Self {
        let mut games: Vec<_> = sides.iter().flat_map(|side| side.games.clone()).collect();
        games.sort_by_key(|round| round.span);
        let points_awarded = sides.iter().flat_map(|side| side.points_awarded.clone()).collect();
        Self { points_awarded, ..Self::new(team, games) }
    }

    pub fn has_points_pending(&self) -> bool {
        self.outcome.pending > Points::ZERO
    }

    /// Returns the rounds of the games, and then the round of the series.
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.games.iter().chain([&self.series])
    }

    pub fn round(&self, span: Span) -> Option<&Round> {
        self.rounds().find(|round| round.span == span)
    }
}

impl MatchFigures {
    pub fn pairing(&self) -> Option<Match> {
        let mut teams = self.sides.iter().map(|side| side.team);
        Some(Match {
            team: teams.next()?,
            opponent: teams.next(),
            lanes: self.lanes.clone(),
            games: self.games,
        })
    }

    pub fn side(&self, team: TeamId) -> Option<&Side> {
        self.sides.iter().find(|side| side.team == team)
    }

    pub fn opponent(&self, team: TeamId) -> Option<&Side> {
        self.sides.iter().find(|side| side.team != team)
    }
}

/// The inputs from which one night's matches are calculated.
pub(super) struct Referee<'n, 'a> {
    pub rules: &'n Rules,
    pub night: &'n Night,
    pub lines: &'n [Line<'a>],
    pub games: u8,
    /// Whether each team meets the whole field, and so is not judged against the team that it is paired with.
    pub all_meet: bool,
    /// Whether the night is a playoff. Someone must advance, so the points of a forfeit need not be earned.
    pub is_a_playoff: bool,
}

impl Referee<'_, '_> {
    pub fn figure(&self, pairing: Match, is_scheduled: bool) -> MatchFigures {
        let teams: Vec<TeamId> = pairing.teams().collect();
        let mut games: Vec<Vec<Round>> = vec![Vec::new(); teams.len()];
        for number in (1..=self.games).filter(|&number| pairing.covers(number)) {
            let (mut rounds, strengths): (Vec<_>, Vec<_>) =
                teams.iter().map(|&team| self.game(team, number)).unzip();
            for (index, round) in
                rounds.iter_mut().enumerate().filter(|(_, round)| round.lineup == Lineup::Whole)
            {
                let opponent = strengths.get(1 - index).copied().flatten();
                round.handicap =
                    TeamHandicap::new(self.rules, strengths[index].unwrap_or_default(), opponent)
                        .capped(self.rules, round.scratch);
            }

            games.iter_mut().zip(rounds).for_each(|(games, round)| games.push(round));
        }
        let mut sides: Vec<_> =
            teams.into_iter().zip(games).map(|(team, games)| Side::new(team, games)).collect();
        if !self.all_meet {
            sides = sides
                .iter()
                .enumerate()
                .map(|(index, side)| self.judged(side, sides.get(1 - index)))
                .collect();
        }
        MatchFigures { sides, lanes: pairing.lanes, games: pairing.games, is_scheduled }
    }

    fn game(&self, team: TeamId, number: u8) -> (Round, Option<Strength>) {
        let mut slots = Vec::new();
        let mut strength = Strength::default();
        let mut par = 0;
        for (line, played) in super::lines::of_team(self.lines, Some(team))
            .filter_map(|(index, line)| Some((index, line.game(number)?)))
        {
            let (Some(position), Some(scratch)) = (played.game.placement.position, played.pins) else {
                continue;
            };
            let present = played.present;
            let handicap = played.handicap.pins;
            let target = self.rules.forfeit.within.target(played.par(), 1);
            par += played.par();
            slots.push((
                position,
                Slot { line, present, scratch, handicap, target, against: None, judgment: Judgment::PENDING },
            ));
            strength = strength.with(played.average, played.handicap);
        }
        let is_whole = slots.len() == usize::from(self.rules.team_size);
        slots.sort_by_key(|&(position, _)| position);
        if !is_whole {
            slots.clear();
        }
        let slots: Vec<Slot> = slots.into_iter().map(|(_, slot)| slot).collect();
        let lineup = if self.night.is_declared_forfeit(team, number) {
            Lineup::DeclaredForfeit
        } else if !is_whole {
            Lineup::ScoresMissing
        } else if slots.iter().filter(|slot| slot.present).count()
            < usize::from(self.rules.forfeit.legal_lineup)
        {
            Lineup::TooFewPresent
        } else {
            Lineup::Whole
        };
        (Round::new(number, lineup, slots, is_whole.then_some(par), self.rules), is_whole.then_some(strength))
    }

    /// Returns a copy of the side, with its verdicts against this opponent.
    pub fn judged(&self, side: &Side, opponent: Option<&Side>) -> Side {
        let mut side = side.clone();
        let unopposed = self.unopposed(opponent.map(|other| other.team));
        for round in side.games.iter_mut().chain([&mut side.series]) {
            judge(self.rules, round, opponent.and_then(|other| other.round(round.span)), unopposed);
        }
        side
    }

    fn unopposed(&self, opponent: Option<TeamId>) -> (Unopposed, Absence) {
        let Some(opponent) = opponent else { return (self.rules.forfeit.bye, Absence::Bye) };
        let declared = self.night.forfeits.get(&opponent).and_then(|forfeit| forfeit.opponent);
        let usual = if self.is_a_playoff { Unopposed::Wins } else { self.rules.forfeit.opponent };
        (declared.unwrap_or(usual), Absence::ForfeitBy(opponent))
    }
}

/// Adds the games up into the series. A forfeited game adds no pins, but its target still counts.
fn series_of(games: &[Round]) -> Round {
    let lineup = match games.iter().find(|game| !game.lineup.is_forfeit()) {
        None => games.first().map_or(Lineup::ScoresMissing, |game| game.lineup),
        Some(_) if games.iter().any(|game| game.lineup == Lineup::ScoresMissing) => Lineup::ScoresMissing,
        Some(_) => Lineup::Whole,
    };
    let positions =
        if lineup != Lineup::ScoresMissing { games.iter().map(|game| game.slots.len()).max() } else { None };
    let slots = (0..positions.unwrap_or(0)).filter_map(|position| series_slot(games, position)).collect();
    Round {
        span: Span::Series,
        lineup,
        scratch: games.iter().map(|game| game.scratch).sum(),
        handicap: TeamHandicap {
            pins: games.iter().map(|game| game.handicap.pins).sum(),
            ..TeamHandicap::default()
        },
        par: None,
        target: if lineup == Lineup::ScoresMissing {
            None
        } else {
            series_target(games.iter().map(|game| game.target))
        },
        slots,
        judgment: Judgment::PENDING,
    }
}

fn series_slot(games: &[Round], position: usize) -> Option<Slot> {
    let all = || games.iter().filter_map(move |game| game.slots.get(position));
    let counting = || {
        games
            .iter()
            .filter(|game| game.lineup == Lineup::Whole)
            .filter_map(move |game| game.slots.get(position))
    };
    let games_bowled = |slot: &&Slot| all().filter(|other| other.line == slot.line && other.present).count();
    Some(Slot {
        line: all().rev().max_by_key(games_bowled)?.line,
        present: counting().any(|slot| slot.present),
        scratch: counting().map(|slot| slot.scratch).sum(),
        handicap: counting().map(|slot| slot.handicap).sum(),
        target: series_target(games.iter().map(|game| Some(game.slots.get(position)?.target)))?,
        against: None,
        judgment: Judgment::PENDING,
    })
}

/// Adds up the games' targets. A forfeited game with no scores has no lineup to set a target, so it borrows the
/// target of a game that has one.
fn series_target(targets: impl Iterator<Item = Option<i32>> + Clone) -> Option<i32> {
    let known = targets.clone().flatten().next()?;
    Some(targets.map(|target| target.unwrap_or(known)).sum())
}
