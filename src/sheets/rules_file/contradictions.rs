//! Finds pairs of settings that contradict each other, and explains why.

use super::SETTINGS;
use crate::league::{
    Rules,
    rules::{EnteringUse, HandicapMethod, Newcomers, Opponents},
};

/// The settings that can't sensibly exceed a perfect game.
const OF_ONE_GAME: [&str; 7] = [
    "average.floor_below_entering",
    "handicap.basis",
    "handicap.maximum",
    "absent.penalty",
    "absent.score",
    "vacancy.score",
    "vacancy.average",
];

type Contradiction = ([&'static str; 2], String);

/// Returns each contradiction, as the keys of its two settings and a sentence that names neither by its key.
pub(super) fn contradictions(rules: &Rules) -> Vec<Contradiction> {
    let Rules { team_size, average, forfeit, vacancy, points, .. } = rules;
    let lineup = forfeit.legal_lineup;
    let established = average.established_after;
    let is_blended = average.entering == EnteringUse::Blended;
    let mut found = Vec::new();
    let mut check = |holds: bool, keys, why: &str| {
        if holds {
            found.push((keys, why.to_owned()));
        }
    };
    let system = rules.scoring.in_words();
    let most = rules.scoring.perfect();
    for setting in SETTINGS.iter().filter(|setting| OF_ONE_GAME.contains(&setting.key)) {
        let pins = setting.value(rules).and_then(|value| value.parse::<i32>().ok());
        let why = format!("{} is more than a perfect game of {system}, which is {most}", setting.noun);
        check(pins > Some(most), [setting.key, "scoring"], &why);
    }
    check(
        lineup > *team_size,
        ["forfeit.legal_lineup", "team_size"],
        &format!(
            "a legal lineup needs {lineup} bowlers but a lineup has {team_size}, so every game would be a forfeit"
        ),
    );
    check(
        average.newcomers == Newcomers::FirstNight && established == 0,
        ["average.newcomers", "average.established_after"],
        "a newcomer's average holds until it is established, but it takes 0 games to establish one",
    );
    check(
        is_blended && established == 0,
        ["average.entering", "average.established_after"],
        "the entering average fills in until an average is established, but it takes 0 games to establish one",
    );
    check(
        is_blended && average.last_games.is_some_and(|window| i32::from(window) < established),
        ["average.last_games", "average.established_after"],
        &format!(
            "the entering average fills an average up to {established} games, but the rolling average has fewer"
        ),
    );
    check(
        vacancy.average.is_some() && !vacancy.handicap,
        ["vacancy.average", "vacancy.handicap"],
        "a vacancy has an average for its handicap, but gets no handicap",
    );
    let Some(handicap) = &rules.handicap else { return found };
    check(
        handicap.team_basis.is_some() && handicap.method != HandicapMethod::TeamBasis,
        ["handicap.team_basis", "handicap.method"],
        "there is a team basis, but a team's handicap is not figured from one",
    );
    check(
        handicap.team_percent.is_some() && handicap.method == HandicapMethod::Individual,
        ["handicap.team_percent", "handicap.method"],
        "there is a team percentage, but a team's handicap is its bowlers' added up",
    );
    if handicap.method != HandicapMethod::TeamDifference {
        return found;
    }
    let from_the_gap = "but handicap comes from the gap between two teams";
    let withheld =
        format!("a blind or a vacancy gets no handicap, {from_the_gap}, so no position has its own to lose");
    check(!rules.absent.handicap, ["absent.handicap", "handicap.method"], &withheld);
    check(!vacancy.handicap, ["vacancy.handicap", "handicap.method"], &withheld);
    let whole_league = format!("a team is compared with the whole league for points, {from_the_gap}");
    check(points.opponents == Opponents::All, ["points.opponents", "handicap.method"], &whole_league);
    check(!points.by_rank.is_empty(), ["points.by_rank", "handicap.method"], &whole_league);
    found
}
