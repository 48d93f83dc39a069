//! Works out which team each substitute bowled for. A sheet lists their games, but not their teams.
//!
//! Each way of filling the teams' empty places gives each team a series. The way that comes nearest to the sheet's
//! team totals is taken, and a substitute whose team's total doesn't confirm it is asked about.

use super::rosters::team_numbered;
use crate::{
    app::imports::meant_by,
    league::{BowlerId, Input, Refusal, Rules, SeasonDraft, TeamId, Week, warning},
    projections::{Figures, TeamHandicap, bowlers, standings::standings},
    sheets::standings_pdf::{PrintedBowler, PrintedSheet},
};

/// What leaving a substitute out counts as, in pins of error. Any place that they fit is better.
const UNPLACED: i32 = 100_000;

/// One bowler's part in a team's night.
#[derive(Clone)]
struct LineupEntry {
    average: i32,
    /// The number and the pins of each game.
    games: Vec<(u8, i32)>,
}

struct PrintedTeamNight {
    team: TeamId,
    /// The opponent's index among the teams.
    opponent: Option<usize>,
    regulars: Vec<LineupEntry>,
    /// The team's series with handicap, as the sheet gives it.
    printed_series: Option<i32>,
}

struct PrintedNight<'a> {
    rules: &'a Rules,
    teams: Vec<PrintedTeamNight>,
    substitutes: Vec<LineupEntry>,
}

/// For each substitute, the index of their team.
type SubstituteTeams = Vec<Option<usize>>;

/// Returns each substitute's team. `pairs` can give it, as `NAME=TEAM`.
pub fn place(
    draft: &mut SeasonDraft,
    sheet: &PrintedSheet,
    bowlers: &[(&PrintedBowler, BowlerId)],
    pairs: &[String],
) -> Result<Vec<(BowlerId, TeamId)>, Refusal> {
    let mut placed = Vec::new();
    let mut unknown = Vec::new();
    for &(printed, bowler) in
        bowlers.iter().filter(|(printed, _)| printed.team.is_none() && !printed.scores.is_empty())
    {
        let given = Some(meant_by(pairs, &printed.name)).filter(|team| *team != printed.name);
        let recorded = draft
            .games_of_person(sheet.week, draft.person(bowler)?)
            .iter()
            .find_map(|game| game.placement.team);
        match (given, recorded) {
            (Some(team), _) => placed.push((bowler, draft.season().find_team(team)?.id)),
            (None, Some(team)) => placed.push((bowler, team)),
            (None, None) if printed.scores.iter().any(|(_, score)| score.is_in_lineup()) => {
                unknown.push((printed, bowler))
            }
            (None, None) => {}
        }
    }
    if unknown.is_empty() {
        return Ok(placed);
    }

    let figures = Figures::of_draft(draft);
    let night = PrintedNight::of(&figures, sheet, bowlers, &placed, &unknown);
    let placing = night.best_placing();
    let mut questions = Vec::new();
    for (index, &(printed, bowler)) in unknown.iter().enumerate() {
        let name = &printed.name;
        let say_which = Input::Team.give(format!("\"{name}=TEAM\"")).purpose("to say which team");
        let problem = match placing[index] {
            Some(team) => {
                placed.push((bowler, night.teams[team].team));
                if night.is_sure(&placing, index) {
                    continue;
                }
                let team = figures.season.team_name(night.teams[team].team);
                format!("{name} most likely bowled for {team}, but the team totals don't prove it")
            }
            None => {
                format!("no team has an empty place for {name}, so their games count only in their average")
            }
        };
        questions.push(warning!(ProbableMistake, problem, say_which).at(sheet.place_of(printed)));
    }
    draft.warnings.extend(questions);
    Ok(placed)
}

impl<'a> PrintedNight<'a> {
    fn of(
        figures: &Figures<'a>,
        sheet: &PrintedSheet,
        bowlers: &[(&PrintedBowler, BowlerId)],
        placed: &[(BowlerId, TeamId)],
        unknown: &[(&PrintedBowler, BowlerId)],
    ) -> Self {
        let season = figures.season;
        let week = sheet.week;
        let entry = |printed: &PrintedBowler| {
            let scores = printed.scores.iter().filter(|(_, score)| score.is_in_lineup());
            let games: Vec<_> = scores.map(|&(number, score)| (number, score.pins)).collect();
            let bowler = bowlers.iter().find(|(listed, _)| listed.name == printed.name);
            let person = bowler.and_then(|&(_, bowler)| figures.people().get(bowler));
            let known = person.and_then(|person| bowlers::known_before(figures, person, week, None));
            let tonight = games.iter().map(|&(_, pins)| pins).sum::<i32>() / games.len().max(1) as i32;
            LineupEntry { average: known.map_or(tonight, |(average, _)| average.pins), games }
        };
        let before = standings(figures, Week::FIRST..=Week(week.0.saturating_sub(1)), None);
        let listed: Vec<_> =
            sheet.teams.iter().filter_map(|it| Some((it, team_numbered(season, it.number)?))).collect();
        let mut teams = Vec::new();
        for &(printed, team) in &listed {
            let side = sheet
                .results
                .iter()
                .flat_map(|result| &result.sides)
                .find(|side| side.team == printed.number);
            let earlier =
                before.iter().find(|standing| standing.team.id == team).map_or(0, |it| it.total_pins);
            let is_scratch = season.rules_in(week).handicap.is_none();
            let season_pins =
                if is_scratch { printed.total_pins.or(printed.scratch_pins) } else { printed.total_pins };
            let opponent = season.only_match(team, week).and_then(|pairing| pairing.opponent_of(team));
            let given =
                bowlers.iter().filter(|&&(_, bowler)| placed.contains(&(bowler, team))).map(|&(it, _)| it);
            teams.push(PrintedTeamNight {
                team,
                opponent: listed.iter().position(|&(_, other)| Some(other) == opponent),
                regulars: sheet.roster(printed.number).chain(given).map(entry).collect(),
                printed_series: side.and_then(|side| side.total).or(season_pins.map(|pins| pins - earlier)),
            });
        }
        Self {
            rules: season.rules_in(week),
            teams,
            substitutes: unknown.iter().map(|(it, _)| entry(it)).collect(),
        }
    }

    /// Returns the average and the pins of each bowler in a team's game.
    fn lineup(&self, placing: &SubstituteTeams, team: usize, game: u8) -> Vec<(i32, i32)> {
        let substitutes = self.substitutes.iter().zip(placing).filter(|(_, own)| **own == Some(team));
        let entries = self.teams[team].regulars.iter().chain(substitutes.map(|(entry, _)| entry));
        let in_game = |entry: &LineupEntry| {
            entry.games.iter().find(|&&(number, _)| number == game).map(|&(_, pins)| (entry.average, pins))
        };
        entries.filter_map(in_game).collect()
    }

    fn is_overfull(&self, placing: &SubstituteTeams, team: usize) -> bool {
        (1..=self.rules.games)
            .any(|game| self.lineup(placing, team, game).len() > self.rules.team_size.into())
    }

    /// Returns how many pins the team's series is from the sheet's, or `None` if the sheet doesn't give one.
    fn error(&self, placing: &SubstituteTeams, team: usize) -> Option<i32> {
        let printed = self.teams[team].printed_series?;
        let averages = |lineup: &[(i32, i32)]| lineup.iter().map(|&(average, _)| average).collect::<Vec<_>>();
        let mut series = 0;
        for game in 1..=self.rules.games {
            let own = self.lineup(placing, team, game);
            let opponents =
                self.teams[team].opponent.map(|other| averages(&self.lineup(placing, other, game)));
            series += own.iter().map(|&(_, pins)| pins).sum::<i32>();
            series += TeamHandicap::of_averages(self.rules, &averages(&own), opponents.as_deref()).pins;
        }
        Some((series - printed).abs())
    }

    /// Returns the teams that have an empty place in some game.
    fn short_teams(&self) -> Vec<usize> {
        let nobody = vec![None; self.substitutes.len()];
        let is_short = |&team: &usize| {
            (1..=self.rules.games)
                .any(|game| self.lineup(&nobody, team, game).len() < self.rules.team_size.into())
        };
        (0..self.teams.len()).filter(is_short).collect()
    }

    /// Returns the error of a whole placing, or `None` if it overfills a lineup.
    fn total_error(&self, placing: &SubstituteTeams, short_teams: &[usize]) -> Option<i32> {
        if placing.iter().flatten().any(|&team| self.is_overfull(placing, team)) {
            return None;
        }
        let unplaced = placing.iter().filter(|team| team.is_none()).count() as i32;
        // An opponent's handicap can depend on the substitute's average, so its total is evidence too.
        let opponents = short_teams.iter().filter_map(|&team| self.teams[team].opponent);
        let teams = short_teams.iter().copied().chain(opponents.filter(|other| !short_teams.contains(other)));
        Some(unplaced * UNPLACED + teams.filter_map(|team| self.error(placing, team)).sum::<i32>())
    }

    /// Returns the placings in which this substitute moves to another team, or changes places with another.
    fn alternatives(
        &self,
        placing: &SubstituteTeams,
        substitute: usize,
        short_teams: &[usize],
    ) -> Vec<SubstituteTeams> {
        let mut alternatives = Vec::new();
        for &team in short_teams.iter().filter(|&&team| placing[substitute] != Some(team)) {
            let mut moved = placing.clone();
            moved[substitute] = Some(team);
            alternatives.push(moved);
        }
        for other in (0..placing.len()).filter(|&other| placing[other] != placing[substitute]) {
            let mut swapped = placing.clone();
            swapped.swap(substitute, other);
            alternatives.push(swapped);
        }
        alternatives
    }

    /// Moves and swaps substitutes for as long as that lessens the error.
    fn best_placing(&self) -> SubstituteTeams {
        let short_teams = self.short_teams();
        let mut placing = vec![None; self.substitutes.len()];
        let mut least = self.total_error(&placing, &short_teams).unwrap_or(i32::MAX);
        loop {
            let before = least;
            for substitute in 0..placing.len() {
                for alternative in self.alternatives(&placing, substitute, &short_teams) {
                    if let Some(error) =
                        self.total_error(&alternative, &short_teams).filter(|&error| error < least)
                    {
                        least = error;
                        placing = alternative;
                    }
                }
            }
            if least == before {
                return placing;
            }
        }
    }

    /// Whether the substitute fits nowhere else, or else gives exactly the team's total where nothing else does.
    fn is_sure(&self, placing: &SubstituteTeams, substitute: usize) -> bool {
        let short_teams = self.short_teams();
        let alternatives = self.alternatives(placing, substitute, &short_teams);
        let rival = alternatives.iter().filter_map(|other| self.total_error(other, &short_teams)).min();
        let is_exact = placing[substitute].and_then(|team| self.error(placing, team)) == Some(0);
        rival.is_none() || (is_exact && rival > self.total_error(placing, &short_teams))
    }
}
