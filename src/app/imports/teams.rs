//! Matches the team names in a file to the season's teams.

use std::collections::{BTreeMap, BTreeSet};

use super::meant_by;
use crate::league::{Action, At, Code, Input, Problems, Season, Team, names, refusal};

const MOST_NAMED: usize = 20;

/// Returns the team that has this name, with or without its accents.
pub fn named<'s>(season: &'s Season, name: &str) -> Option<&'s Team> {
    season.team_named(name).or_else(|| {
        let bare = names::without_accents(&names::key(name));
        let mut alike =
            season.teams.values().filter(|team| names::has_key(&names::without_accents(&team.name), &bare));
        match (alike.next(), alike.next()) {
            (only, None) => only,
            _ => None,
        }
    })
}

/// Returns the season's name for a team that is named in a file, after applying the `NAME=TEAM` pairs.
pub fn meant(season: &Season, pairs: &[String], typed: &At<String>) -> At<String> {
    let name = meant_by(pairs, &typed.value);
    At { value: named(season, name).map_or(name, |team| &team.name).to_owned(), place: typed.place.clone() }
}

/// Finds a team by its name or its number.
pub fn team_in_file<'s>(season: &'s Season, name: &str) -> Option<&'s Team> {
    named(season, name).or_else(|| season.find_team(name).ok())
}

pub fn is_unknown_team(season: &Season, name: &str) -> bool {
    !names::is_bye(name) && team_in_file(season, name).is_none()
}

/// Replaces the refusals for all the cells that name an unknown team with a single refusal.
pub fn gather_unknown<'a>(
    season: &Season,
    teams: impl Iterator<Item = &'a At<String>>,
    problems: &mut Problems,
) {
    let cells: Vec<_> = teams.collect();
    let names: BTreeSet<_> = cells.iter().map(|team| team.value.as_str()).collect();
    let unknown: Vec<_> = names.into_iter().filter(|name| is_unknown_team(season, name)).collect();
    let places: BTreeMap<_, _> = cells
        .iter()
        .filter(|team| unknown.binary_search(&team.value.as_str()).is_ok())
        .map(|team| (&team.place, &team.value))
        .collect();
    let before = problems.0.len();
    problems.0.retain(|refusal| {
        refusal.code != Code::UnknownTeam
            || refusal.place.as_ref().is_none_or(|place| !places.contains_key(&**place))
    });
    if problems.0.len() == before {
        return;
    }
    let Some((&first, _)) = places.first_key_value() else { return };
    let hinted = |name: &&str| {
        format!("\"{name}\"{}", names::hint(name, season.teams.values().map(|team| team.name.as_str())))
    };
    let listed = unknown.iter().take(MOST_NAMED).map(hinted).collect::<Vec<_>>().join(", ");
    let rows = places.keys().map(|place| place.line()).collect::<BTreeSet<_>>().len();
    let problem = match (unknown.len(), rows) {
        (1, 1) => format!("the season has no team {listed}"),
        (1, _) => format!("the season has no team {listed}, which {rows} rows name"),
        (count, _) => {
            let more = if count > MOST_NAMED { "…" } else { "" };
            let plural = if rows == 1 { "" } else { "s" };
            format!("{count} teams in {rows} row{plural} are not in the season ({listed}{more})")
        }
    };
    let refusal = if season.teams.is_empty() {
        // A season with no teams lacks the bowlers for the same reason, so those refusals are dropped.
        problems.0.retain(|refusal| refusal.code != Code::UnknownBowler);
        refusal!(UnknownTeam, problem, Action::ImportRoster.purpose("to add its teams"))
    } else {
        let pair = Input::Team.give("\"NAME=TEAM\"").purpose("to say which team is meant");
        refusal!(UnknownTeam, problem, "give a team's name or number", pair)
    };
    problems.0.push(refusal.at(first.clone()));
}
