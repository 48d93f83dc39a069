//! A bowler's line on a recap: the average and handicap of that night, and what each game is worth.

use std::{collections::HashMap, sync::OnceLock};

use chrono::NaiveDate;

use super::{AppliedAverage, Basis, Figures, Handicap};
use crate::league::{Cause, Game, Highs, Holder, Person, Points, Rules, Score, TeamId, Week};

const FRAMES: i32 = crate::scoring::FRAMES as i32;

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
    highs: OnceLock<Highs>,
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

    fn capped(self, rules: &Rules) -> Self {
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
        let games = || self.games.iter().filter_map(scores);
        let full_night = figures.games_a_night.unwrap_or(figures.season.rules_in(self.week).games);
        let bowled =
            |number| scores(self.game(number).filter(|played| played.game.score.bowled().is_some())?);
        let sums = (1..=full_night)
            .try_fold((0, 0), |sums, number| bowled(number).map(|it| (sums.0 + it.0, sums.1 + it.1)));
        let (series, handicap_series) = sums.unzip();
        Highs {
            game: games().map(|it| it.0).max(),
            series,
            handicap_game: games().map(|it| it.1).max(),
            handicap_series,
        }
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

/// Builds the week's lines, sorted by team and then in lineup order.
pub(super) fn lines_of<'a>(
    figures: &Figures<'a>,
    week: Week,
    games: impl Iterator<Item = &'a Game>,
) -> Vec<Line<'a>> {
    let whose = |game: &Game| {
        let at = game.placement;
        let vacancy =
            Holder::Vacancy { team: at.team.unwrap_or_default(), position: at.position.unwrap_or_default() };
        let person = at.bowler.and_then(|bowler| figures.people().get(bowler));
        (at.team, person.map_or(vacancy, |person| Holder::Bowler(person.id)))
    };
    let mut games: Vec<_> = games.map(|game| (whose(game), game)).collect();
    games.sort_by_key(|&(whose, game)| (whose, game.placement.number, game.id));
    let (owners, games): (Vec<_>, Vec<_>) = games.into_iter().unzip();
    let mut rest = games.as_slice();
    let line_of = |own: &[(Option<TeamId>, Holder)]| {
        line(figures, week, own[0].0, own[0].1, rest.split_off(..own.len()).unwrap_or_default())
    };
    let mut lines: Vec<_> = owners.chunk_by(PartialEq::eq).map(line_of).collect();
    lines.sort_by_cached_key(|line| {
        let first = line.games.iter().map(|played| played.game.placement).find(|at| at.position.is_some());
        (line.team, first.is_none(), first.map(|at| (at.position, at.number)), line.holder)
    });
    lines
}

fn line<'a>(
    figures: &Figures<'a>,
    week: Week,
    team: Option<TeamId>,
    holder: Holder,
    games: &[&'a Game],
) -> Line<'a> {
    let season = figures.season;
    let person = holder.bowler().and_then(|bowler| figures.people().get(bowler));
    let date = games.iter().filter_map(|game| game.placement.date.or(season.date(week))).min();
    let is_substitute =
        team.is_some() && person.is_some_and(|person| season.member(person).team(week) != team);
    let (average, handicap) = match games {
        [first, ..] if games.iter().all(|game| game.score == Score::Vacant) => {
            vacancy(figures, holder, first)
        }
        _ => figures.applying(holder, week, date),
    };
    let mut line = Line {
        week,
        team,
        holder,
        person,
        date,
        is_substitute,
        average,
        handicap,
        games: Vec::new(),
        points: Points::ZERO,
        highs: OnceLock::new(),
    };
    let rules = season.rules_in(week);
    line.games = games.iter().map(|game| played(figures, &line, game).capped(rules)).collect();
    line.handicap =
        handicap.given_if(rules.absent.handicap || games.iter().any(|game| game.score != Score::Absent));
    line
}

/// Returns the average and handicap for a vacant game. They are the vacancy's, even on a line with a bowler's
/// name.
fn vacancy(figures: &Figures<'_>, holder: Holder, game: &Game) -> (AppliedAverage, Handicap) {
    let at = game.placement;
    let named = at.team.zip(at.position).map(|(team, position)| Holder::Vacancy { team, position });
    figures.applying(named.unwrap_or(holder), at.week, None)
}

fn played<'a>(figures: &Figures<'a>, line: &Line<'a>, game: &'a Game) -> Played<'a> {
    let rules = figures.season.rules_in(line.week);
    let average = line.average.pins;
    let handicap = line.handicap;
    let scoring = |pins| Played {
        game,
        pins: Some(pins),
        average,
        handicap,
        present: true,
        working: Working::AsGiven,
        uncapped: None,
    };
    let blind = || rules.blind_score(average);
    match game.score {
        Score::Balls(_) => Played { pins: game.score.bowled(), ..scoring(0) },
        Score::Bowled(pins) | Score::Partial(pins) => scoring(pins),
        Score::Frames { pins, cause: Cause::Quit, .. } => Played { working: Working::Quit, ..scoring(pins) },
        Score::Pacer(pins) | Score::Extra(pins) => Played { present: false, ..scoring(pins) },
        Score::Absent => Played {
            present: false,
            handicap: handicap.given_if(rules.absent.handicap),
            working: rules
                .absent
                .score
                .map_or(Working::Blind { penalty: average - blind() }, |_| Working::FixedBlind),
            ..scoring(blind())
        },
        Score::Vacant => {
            let (AppliedAverage { pins, .. }, handicap) = vacancy(figures, line.holder, game);
            Played { average: pins, handicap, present: false, ..scoring(rules.vacancy_score(pins)) }
        }
        Score::Frames { cause: Cause::Injured, .. } if is_first_game_ever(figures, line, game) => {
            Played { working: Working::NewcomersFirst, ..scoring(rules.vacancy.score) }
        }
        Score::Frames { pins, frames, cause } => {
            let missed = FRAMES - i32::from(frames);
            let present = cause != Cause::Late || missed < i32::from(rules.absent.arrive_by_frame);
            let working = Working::MissedFrames { blind: blind() };
            Played { present, working, ..scoring(pins + blind() * missed / FRAMES) }
        }
        Score::Shared { pins, frames, substitute } => {
            let (other_average, other_handicap) =
                figures.applying(Holder::Bowler(substitute), line.week, line.date);
            let blend = |own: i32, other: i32| {
                (own * i32::from(frames) + other * (FRAMES - i32::from(frames))).div_euclid(FRAMES)
            };
            let handicap = Handicap { pins: blend(handicap.pins, other_handicap.pins), ..handicap };
            let working = Working::Shared { other_handicap: other_handicap.pins };
            Played { average: blend(average, other_average.pins), handicap, working, ..scoring(pins) }
        }
    }
}

fn is_first_game_ever(figures: &Figures<'_>, line: &Line<'_>, game: &Game) -> bool {
    let mut counted = line.person.into_iter().flat_map(|person| figures.counted(person));
    matches!(line.average.basis, Basis::Tonight(_) | Basis::Vacancy)
        && !counted
            .any(|other| other.week == line.week && other.game.placement.number < game.placement.number)
}
