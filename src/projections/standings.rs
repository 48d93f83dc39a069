//! The team standings.

use std::{borrow::Cow, ops::RangeInclusive};

use super::{
    Figures, Lineup, MatchFigures, Outcome, RaceState, Round, Side,
    placed::Placed,
    ranking::{Standing, by_points, last_week_played, ranked, sides, standing},
    titles::races,
};
use crate::league::{FinalPlace, Highs, Match, Team, TeamId, TitleBy, Week};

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
