//! Converts a night from the lanes' score file to a table of scores, a roster or one week of a schedule.

use std::collections::{BTreeMap, HashSet};

use super::night::{BowlerStatus, ExportedGame, ExportedNight, ExportedScoreKind, ExportedTeam, damaged};
use crate::{
    league::{Refusal, Warning, names, warning},
    sheets::source::Source,
};

/// Rows of cells, each with the number of the file's line that it starts on. The header is on line 1.
type Rows = Vec<(usize, Vec<String>)>;

macro_rules! cells {
    ($($cell:expr),* $(,)?) => { vec![$($cell.to_string()),*] };
}

impl ExportedNight {
    fn team_name(&self, number: i32) -> String {
        let team = self.teams.iter().find(|team| team.number == number && !team.name.is_empty());
        team.map_or_else(|| format!("Team {number}"), |team| team.name.clone())
    }

    /// Groups the games by team, lineup position and bowler.
    fn bowler_nights(&self) -> Vec<Vec<&ExportedGame>> {
        let mut bowler_nights: BTreeMap<_, Vec<&ExportedGame>> = BTreeMap::new();
        for game in &self.games {
            bowler_nights.entry((game.team, game.position, &game.name)).or_default().push(game);
        }
        bowler_nights.into_values().collect()
    }

    fn is_capped(&self, game: &ExportedGame) -> bool {
        self.highest_average == Some(game.average)
    }
}

pub fn scores(night: &ExportedNight) -> Rows {
    let last = night.games.iter().map(|game| game.number).max().unwrap_or(1);
    let mut header = cells!["week", "date", "team", "position", "bowler", "average", "handicap"];
    header.extend((1..=last).map(|number| format!("game{number}")));
    let row = |games: Vec<&ExportedGame>| {
        let first = games[0];
        // A vacancy's average and handicap don't belong to whoever bowls in its place.
        let is_vacant = games
            .iter()
            .all(|game| matches!(game.kind, ExportedScoreKind::Vacant | ExportedScoreKind::Unplayed));
        let is_own = (first.role == BowlerStatus::Vacancy) == is_vacant;
        let figure = |pins: i32, is_known: bool| {
            if is_known { pins.to_string() } else { String::new() }
        };
        let name = if is_vacant {
            // A vacant position may still carry the name of whoever left the team.
            String::new()
        } else if first.name.is_empty() || names::is_vacancy(&first.name) {
            // Each unnamed bowler gets a distinct name, so that the user is asked about each one separately.
            format!("{} {}-{}", names::VACANT, first.team, first.position)
        } else {
            first.name.clone()
        };
        let mut row = cells![
            night.week,
            night.date,
            night.team_name(first.team),
            first.position,
            name,
            figure(first.average, is_own && first.average > 0 && !night.is_capped(first)),
            figure(first.handicap, is_own && first.average > 0),
        ];
        row.extend((1..=last).map(|number| match games.iter().find(|game| game.number == number) {
            Some(ExportedGame { kind: ExportedScoreKind::Bowled, score, .. }) => score.to_string(),
            Some(ExportedGame { kind: ExportedScoreKind::Absent, score, .. }) => format!("a{score}"),
            Some(ExportedGame { kind: ExportedScoreKind::Vacant, score, .. }) => format!("v{score}"),
            Some(ExportedGame { kind: ExportedScoreKind::Unplayed, .. }) | None => String::new(),
        }));
        (first.line, row)
    };
    [(1, header)].into_iter().chain(night.bowler_nights().into_iter().map(row)).collect()
}

pub fn roster(night: &ExportedNight, source: &Source, warnings: &mut Vec<Warning>) -> Rows {
    let mut rows = vec![(1, cells!["team_name", "team_number", "bowler", "entering_average", "sex"])];
    let mut people: Vec<_> = night.bowler_nights().into_iter().map(|games| games[0]).collect();
    // Regulars come first, because someone who substitutes for another team is still on their own team.
    people.sort_by_key(|game| game.role != BowlerStatus::Regular);
    let mut listed = HashSet::new();
    let mut teams_with_bowlers = HashSet::new();
    for game in people.into_iter().filter(|game| !game.name.is_empty() && !names::is_vacancy(&game.name)) {
        if !listed.insert((&game.name, game.team))
            || game.role != BowlerStatus::Regular
                && listed.iter().filter(|(name, _)| *name == &game.name).count() > 1
        {
            continue;
        }
        let average = if game.role == BowlerStatus::Vacancy { 0 } else { game.average };
        if average > 0 && night.is_capped(game) {
            let problem = format!(
                "this layout gives no average above {average}, so this one may be higher, or a newcomer's who has none"
            );
            warnings.push(
                warning!(Assumed, problem, "check it against the last standings sheet")
                    .at(source.line(game.line)),
            );
        }
        rows.push((
            game.line,
            match game.role {
                BowlerStatus::Regular => {
                    teams_with_bowlers.insert(game.team);
                    cells![night.team_name(game.team), game.team, game.name, average, game.sex]
                }
                _ => cells!["Substitutes", "", game.name, average, game.sex],
            },
        ));
    }
    for ExportedTeam { line, number, .. } in
        night.teams.iter().filter(|team| !teams_with_bowlers.contains(&team.number))
    {
        rows.push((*line, cells![night.team_name(*number), number, names::VACANT]));
    }
    rows
}

/// Works out the night's matches from the lanes, because opponents share a pair of lanes.
pub fn pairings(night: &ExportedNight, source: &Source) -> Result<Rows, Refusal> {
    let mut pairs: BTreeMap<i32, Vec<(i32, &ExportedTeam)>> = BTreeMap::new();
    for team in &night.teams {
        let first = night.games.iter().filter(|game| game.team == team.number).min_by_key(|game| game.number);
        if let Some(&ExportedGame { lane, line, .. }) = first {
            if lane == 0 {
                return Err(damaged("this team has no lane").at(source.line(line)));
            }
            pairs.entry(lane - (lane + 1) % 2).or_default().push((lane, team));
        }
    }
    let mut rows = vec![(1, cells!["week", "date", "team_a", "team_b", "lanes"])];
    for (odd, mut teams) in pairs {
        teams.sort_by_key(|&(lane, _)| lane);
        let line = teams[0].1.line;
        let lanes = format!("{odd}-{}", odd + 1);
        let [one, other] = match teams[..] {
            [(_, alone)] => [night.team_name(alone.number), "BYE".to_owned()],
            [(_, one), (_, other)] => [one, other].map(|team| night.team_name(team.number)),
            _ => {
                return Err(
                    damaged(format!("more than two teams are on lanes {lanes}")).at(source.line(line))
                );
            }
        };
        rows.push((line, cells![night.week, night.date, one, other, lanes]));
    }
    Ok(rows)
}
