//! Calculates one night in three steps: the bowlers' lines, each match's rounds, and then the points. The
//! points come last because they can depend on the whole field.

use std::{collections::BTreeSet, sync::OnceLock};

use super::{
    Contest, Figures, Line, MatchFigures, Reason, Side,
    bonuses::{BonusFacts, bonuses},
    line_calculation::lines_of,
    lines::of_team,
    nights::{NightFigures, indexes_of},
    playoffs::Bracket,
    ranking::standing,
    referee::Referee,
    running_totals::RunningTotals,
    standings::segment_through,
};
use crate::league::{Counts, DecidedBy, Game, GameRange, Match, Night, TeamId, Week};

impl<'a> Figures<'a> {
    /// Calculates one night. The earlier nights must already be calculated. A playoff night also advances
    /// `bracket`.
    pub(super) fn night(
        &self,
        week: Week,
        games: impl Iterator<Item = &'a Game>,
        bracket: &mut Bracket,
    ) -> NightFigures<'a> {
        let season = self.season;
        let unscheduled = Night::default();
        let night = season.nights.get(&week).unwrap_or(&unscheduled);
        let lines = lines_of(self, week, games);
        let is_pre_bowl =
            |game: &Game| game.placement.date.zip(night.date).is_some_and(|(bowled, due)| bowled < due);
        let mut played = lines.iter().flat_map(|line| &line.games);
        let is_under_way = played.any(|played| played.pins.is_some() && !is_pre_bowl(played.game));

        let rules = season.rules_in(week);
        let all_meet = season.all_meet(week);
        let playoff = season.playoff_in(week);
        let scheduled = self.scheduled(week, &lines);
        let games = season.games_in(week);
        let is_a_playoff = playoff.is_some();
        let referee = Referee { rules, night, lines: &lines, games, all_meet, is_a_playoff };
        let mut matches = match playoff {
            Some(playoff) => bracket.bowl(playoff, week, &referee),
            None => scheduled.into_iter().map(|pairing| referee.figure(pairing, true)).collect(),
        };
        let for_points =
            night.counts == Counts::Everything && playoff.is_none_or(|it| it.by == DecidedBy::Points);
        if for_points && playoff.is_none() && !all_meet {
            matches.iter_mut().for_each(|figured| referee.allot(figured));
        }
        let strays = unscheduled_games(&lines, &matches, referee.games);
        matches.extend(strays.into_iter().map(|pairing| referee.figure(pairing, false)));

        let joined = joined(&matches);
        let mut figures = NightFigures {
            date: night.date,
            is_under_way,
            lines: Vec::new(),
            places: OnceLock::new(),
            totals: RunningTotals::default(),
            lines_by_bowler: indexed(&lines, |line| line.holder.bowler()),
            matches_by_team: indexed(&matches, |figured| figured.sides.iter().map(|side| side.team)),
            matches,
            joined,
        };
        if for_points && playoff.is_none() {
            self.allot_across_the_field(week, &referee, &mut figures);
        }
        figures.sides_mut().for_each(|side| side.add_up(night.rulings.get(&side.team).copied()));
        figures.lines = credited(lines, &figures);
        figures
    }

    /// Returns the week's matches. In a week where all teams meet, a team without a pairing takes part if it
    /// bowls, or if the week has no pairings at all.
    fn scheduled(&self, week: Week, lines: &[Line<'_>]) -> Vec<Match> {
        // The standings imported from another program already cover the weeks before the league moved in.
        if self.is_carried(week) {
            return Vec::new();
        }
        let mut matches: Vec<Match> = self.season.matches(week).collect();
        if self.season.all_meet(week) {
            let is_unpaired = matches.is_empty();
            let takes_part = |team: TeamId| {
                let is_expected = is_unpaired && !self.season.roster(self.people(), team, week).is_empty();
                self.season.plays(team, week) && (is_expected || of_team(lines, Some(team)).next().is_some())
            };
            let teams = self.season.teams_by_number().into_iter().map(|team| team.id);
            let alone: Vec<_> =
                teams.filter(|&team| takes_part(team) && !matches.iter().any(|it| it.has(team))).collect();
            matches.extend(alone.into_iter().map(Match::alone));
        }
        matches
    }

    fn allot_across_the_field(&self, week: Week, referee: &Referee<'_, '_>, night: &mut NightFigures<'_>) {
        let points = &referee.rules.points;
        if !referee.all_meet && !points.has_bonuses() {
            return;
        }
        let field: Vec<&Side> = night.sides().filter(|side| night.is_scheduled(side.team)).collect();
        let earlier = *segment_through(self, week).start()..=Week(week.0.saturating_sub(1));
        let entry = |&side: &&'_ Side| {
            let is_given = |team| {
                let mut sides = night.matches_of(team).filter_map(|figured| figured.side(team));
                sides.all(|own| matches!(own.series.judgment.reason, Reason::Outright(_)))
            };
            let has_begun = of_team(referee.lines, Some(side.team)).next().is_some();
            let is_awaited =
                !referee.night.rulings.contains_key(&side.team) && (has_begun || !is_given(side.team));
            let team = if points.per_pins.is_some() { self.season.teams.get(&side.team) } else { None };
            (is_awaited, team.map_or(0, |team| standing(self, team, &earlier).total_pins))
        };
        let entries = field.iter().map(|side| (side, entry(side)));
        let entries: Vec<_> = entries
            .map(|(side, (is_awaited, earlier_pins))| BonusFacts { side, is_awaited, earlier_pins })
            .collect();
        let mut allotted: Vec<_> =
            field.iter().map(|side| side.team).zip(bonuses(referee.rules, &entries)).collect();
        if referee.all_meet {
            for (side, (_, points_awarded)) in field.iter().zip(&mut allotted) {
                points_awarded.splice(..0, referee.against_all(side, &field));
            }
        }
        for side in night.sides_mut() {
            if let Some((_, points_awarded)) = allotted.iter_mut().find(|(team, _)| *team == side.team) {
                side.points_awarded.append(points_awarded);
            }
        }
    }
}

/// Returns sorted pairs of each key of each item and that item's index.
fn indexed<'t, T, Key: Ord, Keys: IntoIterator<Item = Key>>(
    items: &'t [T],
    keys: impl Fn(&'t T) -> Keys,
) -> Vec<(Key, usize)> {
    let pairs = items
        .iter()
        .enumerate()
        .flat_map(|(index, item)| keys(item).into_iter().map(move |key| (key, index)));
    let mut pairs: Vec<_> = pairs.collect();
    pairs.sort_unstable();
    pairs
}

/// Returns the games that teams bowled outside their matches, as one-team matches. Each covers a whole night,
/// or a single game in addition to a match.
fn unscheduled_games(lines: &[Line<'_>], matches: &[MatchFigures], games: u8) -> Vec<Match> {
    let mut strays = Vec::new();
    let by_team = indexed(matches, |figured| figured.sides.iter().map(|side| side.team));
    for team in lines.iter().filter_map(|line| line.team).collect::<BTreeSet<_>>() {
        let own: Vec<_> = indexes_of(&by_team, team).map(|index| matches[index].games).collect();
        if own.is_empty() {
            strays.push(Match::alone(team));
            continue;
        }
        let is_covered =
            |game: &u8| own.iter().any(|games| games.is_none_or(|it| it.numbers().contains(game)));
        let is_bowled = |game: &u8| {
            let mut played = of_team(lines, Some(team)).filter_map(|(_, line)| line.game(*game));
            played.any(|played| played.game.score.is_in_lineup())
        };
        let alone = |game| Match { games: Some(GameRange { first: game, last: game }), ..Match::alone(team) };
        strays.extend((1..=games).filter(|game| !is_covered(game) && is_bowled(game)).map(alone));
    }
    strays
}

fn joined(matches: &[MatchFigures]) -> Vec<Side> {
    let partial =
        || matches.iter().filter(|figured| figured.games.is_some()).flat_map(|figured| &figured.sides);
    let whole_night = |team| {
        let sides: Vec<_> = partial().filter(|side| side.team == team).collect();
        (sides.len() > 1).then(|| Side::joined(team, &sides))
    };
    partial().map(|side| side.team).collect::<BTreeSet<_>>().into_iter().filter_map(whole_night).collect()
}

/// Returns the lines, each credited with the points that it won head to head.
fn credited<'a>(mut lines: Vec<Line<'a>>, night: &NightFigures<'_>) -> Vec<Line<'a>> {
    for awarded in night.sides().flat_map(|side| &side.points_awarded) {
        if let Contest::Position { line: Some(line), .. } = awarded.contest {
            lines[line].points = lines[line].points + awarded.outcome().won;
        }
    }
    lines
}
