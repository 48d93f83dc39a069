//! A match's totals, game by game and for the series.

use super::{
    Line, Outcome, TeamHandicap, Verdict,
    handicap::Strength,
    verdicts::{judge_slots, judge_team},
};
use crate::league::{
    Counts, Match, Night, Points, Rules, TeamId,
    rules::{AgainstAbsent, Unopposed},
};

#[derive(Debug, Clone)]
pub struct MatchFigures {
    /// One for a bye, and for a team that bowled with no match on the schedule.
    pub sides: Vec<Side>,
    pub lanes: Option<String>,
    pub is_scheduled: bool,
}

#[derive(Debug, Clone)]
pub struct Side {
    pub team: TeamId,
    pub games: Vec<Round>,
    pub series: Round,
    /// The whole match, head to head included. All zero where no points are on offer.
    pub outcome: Outcome,
    /// Whether the board's ruling replaced the outcome.
    pub is_ruled: bool,
}

/// One team's side of one game, or of the series.
#[derive(Debug, Clone)]
pub struct Round {
    pub lineup: Lineup,
    /// 0 unless the lineup is whole.
    pub scratch: i32,
    pub handicap: TeamHandicap,
    /// The scratch total that earns the points when unopposed. `None` while scores are missing.
    pub target: Option<i32>,
    /// By position. Empty while scores are missing.
    pub slots: Vec<Slot>,
    pub verdict: Verdict,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lineup {
    Whole,
    ScoresMissing,
    /// Fewer were present than make a legal lineup.
    TooFewPresent,
    DeclaredForfeit,
}

/// One lineup position in a round.
#[derive(Debug, Clone, Copy)]
pub struct Slot {
    /// An index into the night's lines. For the series, whoever bowled most games there.
    pub line: usize,
    pub present: bool,
    pub scratch: i32,
    pub handicap: i32,
    pub target: i32,
    /// The line that it was compared with.
    pub against: Option<usize>,
    pub verdict: Verdict,
}

impl Lineup {
    pub fn is_forfeit(self) -> bool {
        matches!(self, Self::TooFewPresent | Self::DeclaredForfeit)
    }
}

impl Round {
    pub fn total(&self) -> i32 {
        self.scratch + self.handicap.pins
    }

    fn new(lineup: Lineup, slots: Vec<Slot>) -> Self {
        let scratch = if lineup == Lineup::Whole { slots.iter().map(|slot| slot.scratch).sum() } else { 0 };
        let target = (!slots.is_empty()).then(|| slots.iter().map(|slot| slot.target).sum());
        Self { lineup, scratch, handicap: TeamHandicap::default(), target, slots, verdict: Verdict::Pending }
    }
}

impl Slot {
    pub fn total(&self) -> i32 {
        self.scratch + self.handicap
    }
}

impl Side {
    /// The games, and then the series.
    pub fn rounds(&self) -> impl Iterator<Item = &Round> {
        self.games.iter().chain([&self.series])
    }
}

impl MatchFigures {
    pub fn pairing(&self) -> Option<Match> {
        let mut teams = self.sides.iter().map(|side| side.team);
        Some(Match { team: teams.next()?, opponent: teams.next(), lanes: self.lanes.clone() })
    }

    pub fn side(&self, team: TeamId) -> Option<&Side> {
        self.sides.iter().find(|side| side.team == team)
    }

    pub fn opponent(&self, team: TeamId) -> Option<&Side> {
        self.sides.iter().find(|side| side.team != team)
    }
}

/// What one night's matches are figured from.
pub(super) struct Referee<'n, 'a> {
    pub rules: &'n Rules,
    pub night: &'n Night,
    pub lines: &'n mut [Line<'a>],
}

impl Referee<'_, '_> {
    pub fn figure(&mut self, pairing: Match, is_scheduled: bool) -> MatchFigures {
        let teams: Vec<TeamId> = pairing.teams().collect();
        let mut games: Vec<Vec<Round>> = vec![Vec::new(); teams.len()];
        for number in 1..=self.rules.games {
            let (mut rounds, strengths): (Vec<_>, Vec<_>) =
                teams.iter().map(|&team| self.game(team, number)).unzip();
            for (index, round) in
                rounds.iter_mut().enumerate().filter(|(_, round)| round.lineup == Lineup::Whole)
            {
                let opponent = strengths.get(1 - index).copied().flatten();
                round.handicap =
                    TeamHandicap::new(self.rules, strengths[index].unwrap_or_default(), opponent);
            }
            self.judge(&teams, &mut rounds);
            games.iter_mut().zip(rounds).for_each(|(games, round)| games.push(round));
        }
        let mut series: Vec<Round> = games.iter().map(|games| series_of(games)).collect();
        self.judge(&teams, &mut series);

        let new_side = |(team, (games, series))| Side {
            team,
            games,
            series,
            outcome: Outcome::default(),
            is_ruled: false,
        };
        let mut sides: Vec<Side> =
            teams.into_iter().zip(games.into_iter().zip(series)).map(new_side).collect();
        if is_scheduled && self.night.counts == Counts::Everything {
            sides.iter_mut().for_each(|side| self.award_points(side));
        }
        MatchFigures { sides, lanes: pairing.lanes, is_scheduled }
    }

    fn game(&self, team: TeamId, number: u8) -> (Round, Option<Strength>) {
        let (mut slots, mut strength) = (Vec::new(), Strength::default());
        for (line, played) in self
            .lines
            .iter()
            .enumerate()
            .filter(|(_, line)| line.team == Some(team))
            .filter_map(|(index, line)| Some((index, line.game(number)?)))
        {
            let (Some(position), Some(scratch)) = (played.game.placement.position, played.pins) else {
                continue;
            };
            let (present, handicap, target) =
                (played.present, played.handicap.pins, played.average - self.rules.forfeit.within);
            slots.push((
                position,
                Slot { line, present, scratch, handicap, target, against: None, verdict: Verdict::Pending },
            ));
            strength = strength.with(played.average, played.handicap);
        }
        let is_whole = slots.len() == usize::from(self.rules.team_size);
        slots.sort_by_key(|&(position, _)| position);
        let slots: Vec<Slot> = slots.into_iter().filter(|_| is_whole).map(|(_, slot)| slot).collect();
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
        (Round::new(lineup, slots), is_whole.then_some(strength))
    }

    /// Gives each side of one round its verdicts.
    fn judge(&self, teams: &[TeamId], rounds: &mut [Round]) {
        let unjudged = rounds.to_vec();
        for (index, round) in rounds.iter_mut().enumerate() {
            let (opponent, unopposed) = (unjudged.get(1 - index), self.unopposed(teams.get(1 - index)));
            round.verdict = judge_team(round, opponent, unopposed);
            judge_slots(round, opponent, unopposed, self.rules.points.against_absent);
        }
    }

    fn unopposed(&self, opponent: Option<&TeamId>) -> Unopposed {
        let Some(opponent) = opponent else { return self.rules.forfeit.bye };
        self.night
            .forfeits
            .get(opponent)
            .and_then(|forfeit| forfeit.opponent)
            .unwrap_or(self.rules.forfeit.opponent)
    }

    fn award_points(&mut self, side: &mut Side) {
        let points = &self.rules.points;
        let stakes = side.games.iter().map(|game| (game, points.game, points.bowler_game));
        for (round, for_team, for_bowler) in
            stakes.chain([(&side.series, points.series, points.bowler_series)])
        {
            side.outcome += round.verdict.share(for_team);
            if round.slots.is_empty() {
                side.outcome += round.verdict.share(for_bowler * self.rules.team_size);
            }
            for slot in &round.slots {
                let share = slot.verdict.share(for_bowler);
                side.outcome += share;
                // An empty position's points are the team's, and not the absentee's.
                if slot.present || (points.against_absent == AgainstAbsent::Scores && slot.against.is_some())
                {
                    self.lines[slot.line].points = self.lines[slot.line].points + share.won;
                }
            }
        }
        if let Some(&ruled) = self.night.rulings.get(&side.team) {
            let on_offer = self.rules.points_on_offer();
            let won = ruled.min(on_offer);
            side.outcome =
                Outcome { won, lost: on_offer - won, unearned: Points::ZERO, pending: Points::ZERO };
            side.is_ruled = true;
        }
    }
}

/// The games added up. A forfeited one adds no pins, but still its target.
fn series_of(games: &[Round]) -> Round {
    let lineup = match games.iter().find(|game| !game.lineup.is_forfeit()) {
        None => games.first().map_or(Lineup::ScoresMissing, |game| game.lineup),
        Some(_) if games.iter().any(|game| game.lineup == Lineup::ScoresMissing) => Lineup::ScoresMissing,
        Some(_) => Lineup::Whole,
    };
    let positions =
        games.iter().map(|game| game.slots.len()).max().filter(|_| lineup != Lineup::ScoresMissing);
    let slots = (0..positions.unwrap_or(0)).filter_map(|position| series_slot(games, position)).collect();
    Round {
        lineup,
        scratch: games.iter().map(|game| game.scratch).sum(),
        handicap: TeamHandicap { pins: games.iter().map(|game| game.handicap.pins).sum(), worked_from: None },
        target: series_target(games.iter().map(|game| game.target))
            .filter(|_| lineup != Lineup::ScoresMissing),
        slots,
        verdict: Verdict::Pending,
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
        verdict: Verdict::Pending,
    })
}

/// A forfeited game that has no scores has no lineup either, so it takes the target of one that has.
fn series_target(targets: impl Iterator<Item = Option<i32>> + Clone) -> Option<i32> {
    let known = targets.clone().flatten().next()?;
    Some(targets.map(|target| target.unwrap_or(known)).sum())
}
