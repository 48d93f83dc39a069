//! The team standings.

use std::{borrow::Cow, cmp::Reverse, ops::RangeInclusive};

use super::{
    Figures, Finish, Lineup, MatchFigures, Outcome, RaceState, Round, Side, titles::races,
    tonight::is_bowled, totals::Totals,
};
use crate::league::{
    CarriedStanding, Counts, FinalPlace, Highs, Match, Points, Team, TeamId, TitleBy, Week, rules::TieBreak,
};

#[derive(Debug, Clone, Copy)]
pub struct Standing<'a> {
    /// The team's place. Teams that are tied on points and pins share a place.
    pub place: u16,
    pub team: &'a Team,
    pub outcome: Outcome,
    pub scratch_pins: i32,
    pub total_pins: i32,
    pub highs: Highs,
    pub roll_offs: RollOffs,
    /// How far the team got in the playoff. It is set only in a table of the whole season, once the playoff is
    /// over.
    pub playoff: Option<Finish>,
    /// The points won from the teams that this team is tied with, in a league that breaks ties head to head.
    pub won_from_level: Points,
}

/// A team in its division's table.
#[derive(Debug, Clone, Copy)]
pub struct Placed {
    pub team: TeamId,
    pub place: u16,
    pub won: Points,
}

/// The titles that a team won in a roll-off, for the weeks that a table covers. Each puts the team first in
/// that title's table.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct RollOffs {
    pub league: bool,
    pub division: bool,
}

/// Chooses the table that a place is in. With both fields false, the table is the team's own division in the
/// current segment.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct TableOf {
    pub whole_season: bool,
    pub whole_league: bool,
}

/// Returns the standings over these weeks, for one division or for all. Teams are ranked by any playoff or
/// roll-off, then by points won, and then by the league's tie-break.
pub fn standings<'a>(
    figures: &Figures<'a>,
    weeks: RangeInclusive<Week>,
    division: Option<&str>,
) -> Vec<Standing<'a>> {
    let mut table = by_points(figures, weeks.clone(), division);
    mark_roll_offs(figures, &mut table, &weeks);
    ranked(figures, table, &weeks, division.is_some())
}

/// Returns the table that has this team in it, and the weeks that the table covers.
pub fn table_with<'a>(
    figures: &Figures<'a>,
    team: &Team,
    through: Week,
    of: TableOf,
) -> (RangeInclusive<Week>, Vec<Standing<'a>>) {
    let weeks = if of.whole_season { Week::FIRST..=through } else { segment_through(figures, through) };
    let mut table = standings(figures, weeks.clone(), None);
    if !of.whole_league {
        table.retain(|standing| standing.team.division == team.division);
        table = ranked(figures, table, &weeks, true);
    }
    (weeks, table)
}

/// Returns the standings without applying any roll-off. A team that withdrew with no points or pins in
/// these weeks is left out.
pub(super) fn by_points<'a>(
    figures: &Figures<'a>,
    weeks: RangeInclusive<Week>,
    division: Option<&str>,
) -> Vec<Standing<'a>> {
    let teams = figures
        .season
        .teams
        .values()
        .filter(|team| division.is_none() || team.division.as_deref() == division);
    let takes_part = |standing: &Standing<'_>| {
        standing.team.plays_in(*weeks.end().max(weeks.start()))
            || standing.outcome.on_offer() > Points::ZERO
            || standing.scratch_pins > 0
    };
    ranked(
        figures,
        teams.map(|team| self::standing(figures, team, &weeks)).filter(takes_part).collect(),
        &weeks,
        false,
    )
}

fn mark_roll_offs<'a>(figures: &Figures<'a>, table: &mut [Standing<'a>], weeks: &RangeInclusive<Week>) {
    let playoff = figures.season.playoff.as_ref();
    if playoff.is_some_and(|playoff| *weeks.start() == Week::FIRST && weeks.end() >= playoff.weeks().end()) {
        table.iter_mut().for_each(|standing| standing.playoff = figures.bracket.finish(standing.team.id));
    }
    if figures.season.titles.iter().all(|title| title.by != TitleBy::RollOff) {
        return;
    }
    for race in races(figures).into_iter().filter(|race| race.state == RaceState::Decided(TitleBy::RollOff)) {
        let own = race.segment.and_then(|number| figures.season.segment(number).ok());
        let (first, last) = own.map_or((Week::FIRST, Week::LAST), RangeInclusive::into_inner);
        let is_its_table = *weeks.start() == first && *weeks.end() == last.min(last_week_played(figures));
        let is_winner =
            |standing: &&mut Standing<'_>| race.teams.iter().any(|it| it.team.id == standing.team.id);
        if is_its_table && let Some(winner) = table.iter_mut().find(is_winner) {
            winner.roll_offs.division |= race.division.is_some();
            winner.roll_offs.league |= race.division.is_none();
        }
    }
}

/// Returns the whole season's table as it was recorded when the season was closed.
pub fn final_standings<'a>(figures: &Figures<'a>) -> Option<Vec<Standing<'a>>> {
    let weeks = Week::FIRST..=last_week_played(figures);
    let as_recorded = |recorded: &FinalPlace| {
        let FinalPlace { place, team, won, lost, unearned, scratch_pins, total_pins } = *recorded;
        let figured = standing(figures, figures.season.teams.get(&team)?, &weeks);
        let outcome = Outcome { won, lost, unearned, ..figured.outcome };
        Some(Standing { place, outcome, scratch_pins, total_pins, ..figured })
    };
    let mut table: Vec<_> = figures.season.final_standings.as_ref()?.iter().filter_map(as_recorded).collect();
    // Some stored final standings were recorded without regard to roll-offs, so the roll-offs are applied
    // here.
    mark_roll_offs(figures, &mut table, &weeks);
    Some(if table.iter().any(|standing| standing.roll_offs.league) {
        ranked(figures, table, &weeks, false)
    } else {
        table
    })
}

/// Returns the current week, or a later one that pre-bowls, forfeits or rulings have wholly decided.
pub fn last_week_played(figures: &Figures<'_>) -> Week {
    let decided = figures.nights.keys().copied().rfind(|&week| is_bowled(figures, week));
    figures.current_week().max(decided.unwrap_or_default())
}

/// Returns the matches in these weeks that have points pending.
pub fn pending_in(figures: &Figures<'_>, weeks: RangeInclusive<Week>) -> Vec<(Week, Match)> {
    let nights = figures
        .nights
        .iter()
        .filter(|(week, _)| weeks.contains(week) && figures.season.playoff_in(**week).is_none());
    let lacks_scores = |figured: &&MatchFigures| {
        figured.sides.iter().any(|side| side.series.lineup == Lineup::ScoresMissing)
    };
    let pairings = |(&week, night): (&Week, &super::NightFigures<'_>)| -> Vec<_> {
        let is_open = |figured: &&MatchFigures| {
            figured.sides.iter().any(|side| night.side_of(side.team).is_some_and(Side::has_points_pending))
        };
        let pending = night.matches.iter().filter(lacks_scores).filter(is_open);
        pending.filter_map(|figured| Some((week, figured.pairing()?))).collect()
    };
    nights.flat_map(pairings).collect()
}

/// Returns the weeks from the start of the segment through `week`, which are what the current standings
/// cover. For a playoff week, the range starts at the season's first week.
pub fn segment_through(figures: &Figures<'_>, week: Week) -> RangeInclusive<Week> {
    let segment = figures.season.segments().into_iter().find(|segment| segment.contains(&week));
    match segment {
        Some(segment) if figures.season.playoff_in(week).is_none() => *segment.start()..=week,
        _ => Week::FIRST..=week,
    }
}

pub(super) fn standing<'a>(
    figures: &Figures<'a>,
    team: &'a Team,
    weeks: &RangeInclusive<Week>,
) -> Standing<'a> {
    let Totals { outcome, scratch_pins, total_pins, highs } = figures.totals(team.id, weeks);
    let (place, roll_offs, playoff, won_from_level) = Default::default();
    let mut standing = Standing {
        place,
        team,
        outcome,
        scratch_pins,
        total_pins,
        highs,
        roll_offs,
        playoff,
        won_from_level,
    };
    for segment in figures.season.segments() {
        let carried = team.carried.range(segment).rfind(|(through, _)| weeks.contains(through));
        carried.into_iter().for_each(|(_, carried)| standing.carry(carried));
    }
    standing
}

/// Returns the team's side of each night that counts in the standings of these weeks.
pub fn sides<'f>(
    figures: &'f Figures<'_>,
    team: TeamId,
    weeks: &RangeInclusive<Week>,
) -> impl Iterator<Item = (Week, &'f Side)> {
    let nights = figures
        .nights
        .iter()
        .filter(move |(week, _)| weeks.contains(week) && counts_in_standings(figures, **week));
    nights.filter_map(move |(&week, night)| Some((week, night.side_of(team)?)))
}

pub(super) fn counts_in_standings(figures: &Figures<'_>, week: Week) -> bool {
    !figures.is_carried(week)
        && figures.season.playoff_in(week).is_none()
        && figures.season.nights.get(&week).is_none_or(|night| night.counts == Counts::Everything)
}

/// Returns [`Self::sides`] without the nights bowled under another scoring system, whose pins count only
/// toward their own match.
pub(super) fn award_sides<'f>(
    figures: &'f Figures<'_>,
    team: TeamId,
    weeks: &RangeInclusive<Week>,
) -> impl Iterator<Item = (Week, &'f Side)> {
    sides(figures, team, weeks).filter(|&(week, _)| figures.season.counts_in_averages(week))
}

/// Splits a table into one for each division, each with its own places. The teams in no division come last.
pub fn by_division<'a>(
    figures: &Figures<'a>,
    mut table: Vec<Standing<'a>>,
    weeks: &RangeInclusive<Week>,
) -> Vec<(Option<&'a str>, Vec<Standing<'a>>)> {
    let division = |standing: &Standing<'a>| standing.team.division.as_deref();
    table.sort_by_key(|standing| (division(standing).is_none(), division(standing)));
    let divisions = table.chunk_by(|a, b| division(a) == division(b));
    divisions
        .map(|teams| (teams.first().and_then(division), ranked(figures, teams.to_vec(), weeks, true)))
        .collect()
}

/// Returns the places of each division's table in turn. The result for a night's own segment is cached,
/// because every team's chart needs it.
pub fn places_over<'f>(figures: &'f Figures<'_>, weeks: RangeInclusive<Week>) -> Cow<'f, [Placed]> {
    let places = || -> Vec<_> {
        let tables = by_division(figures, standings(figures, weeks.clone(), None), &weeks).into_iter();
        let placed = |it: Standing<'_>| Placed { team: it.team.id, place: it.place, won: it.outcome.won };
        tables.flat_map(|(_, table)| table).map(placed).collect()
    };
    match figures.nights.get(weeks.end()) {
        Some(night) if weeks == segment_through(figures, *weeks.end()) => {
            night.places.get_or_init(places).into()
        }
        _ => places().into(),
    }
}

/// Sorts the table and gives each team its place.
fn ranked<'a>(
    figures: &Figures<'a>,
    mut table: Vec<Standing<'a>>,
    weeks: &RangeInclusive<Week>,
    is_one_division: bool,
) -> Vec<Standing<'a>> {
    let tie_break = figures.season.latest_rules().standings.tie_break;
    // A division's title is decided by points, whoever wins the league's playoff.
    let in_a_division =
        table.iter_mut().filter(|standing| is_one_division && standing.team.division.is_some());
    in_a_division.for_each(|standing| standing.playoff = None);
    if tie_break == TieBreak::HeadToHead {
        let points: Vec<_> = table.iter().map(|standing| (standing.team.id, standing.outcome.won)).collect();
        for standing in &mut table {
            let level: Vec<_> =
                points.iter().filter(|it| it.1 == standing.outcome.won).map(|it| it.0).collect();
            standing.won_from_level = sides(figures, standing.team.id, weeks)
                .map(|(_, side)| side.outcome_against(&level).won)
                .sum();
        }
    }
    let rank = |standing: &Standing<'_>| {
        let RollOffs { league, division } = standing.roll_offs;
        let pins =
            if tie_break == TieBreak::ScratchPins { standing.scratch_pins } else { standing.total_pins };
        let playoff = standing.playoff.map(Reverse);
        Reverse((
            playoff,
            is_one_division && division,
            league,
            standing.outcome.won,
            standing.won_from_level,
            pins,
        ))
    };
    table.sort_by_key(|standing| (rank(standing), standing.team.number));
    let ranks: Vec<_> = table.iter().map(rank).collect();
    for standing in &mut table {
        standing.place = 1 + ranks.partition_point(|&other| other < rank(standing)) as u16;
    }
    table
}

impl Standing<'_> {
    /// Returns the part of the standing that is recorded when the season is closed.
    pub fn final_place(&self) -> FinalPlace {
        let Self {
            place, team, outcome: Outcome { won, lost, unearned, .. }, scratch_pins, total_pins, ..
        } = *self;
        FinalPlace { place, team: team.id, won, lost, unearned, scratch_pins, total_pins }
    }

    fn carry(&mut self, carried: &CarriedStanding) {
        let CarriedStanding { won, lost, unearned, scratch_pins, total_pins, highs } = *carried;
        self.outcome += Outcome { won, lost, unearned, pending: Points::ZERO };
        self.scratch_pins += scratch_pins;
        self.total_pins += total_pins;
        self.highs = self.highs.max(highs);
    }
}

impl Side {
    /// Returns the side's high game and series. A high series needs every game to be bowled with a legal
    /// lineup.
    pub fn highs(&self) -> Highs {
        let whole = || self.games.iter().filter(|game| game.lineup == Lineup::Whole);
        let series = if whole().count() == self.games.len() { Some(&self.series) } else { None };
        Highs {
            game: whole().map(|game| game.scratch).max(),
            series: series.map(|series| series.scratch),
            handicap_game: whole().map(Round::total).max(),
            handicap_series: series.map(Round::total),
        }
    }
}
