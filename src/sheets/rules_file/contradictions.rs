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

pub(super) fn contradictions(rules: &Rules) -> Vec<Contradiction> {
    let Rules { team_size, average, forfeit, vacancy, points, .. } = rules;
    let lineup = forfeit.legal_lineup;
    let established = average.established_after;
    let is_blended = average.entering == EnteringUse::Blended;
    let mut found = Vec::new();
    let mut check = |holds: bool, keys, why: &str| found.extend(holds.then(|| (keys, why.to_owned())));
    let system = rules.scoring;
    let most = rules.scoring.perfect();
    for setting in SETTINGS.iter().filter(|setting| OF_ONE_GAME.contains(&setting.key)) {
        let key = setting.key;
        let pins = setting.value(rules).and_then(|value| value.parse::<i32>().ok());
        let why = format!("{key} is more than a perfect game of {system}: give {most} at most");
        check(pins > Some(most), [key, "scoring"], &why);
    }
    check(
        lineup > *team_size,
        ["forfeit.legal_lineup", "team_size"],
        &format!(
            "forfeit.legal_lineup is {lineup} but team_size is {team_size}, so every game would be a forfeit: \
             make legal_lineup {team_size} or less"
        ),
    );
    check(
        average.newcomers == Newcomers::FirstNight && established == 0,
        ["average.newcomers", "average.established_after"],
        "average.newcomers = \"first-night\" holds an average until it is established, but \
         average.established_after is 0: raise that, or use \"running\"",
    );
    check(
        is_blended && established == 0,
        ["average.entering", "average.established_after"],
        "average.entering = \"blended\" fills in until an average is established, but \
         average.established_after is 0: raise that, or use \"alone\"",
    );
    check(
        is_blended && average.last_games.is_some_and(|window| i32::from(window) < established),
        ["average.last_games", "average.established_after"],
        "a blended average has average.established_after games, which is more than average.last_games: \
         make them equal",
    );
    check(
        vacancy.average.is_some() && !vacancy.handicap,
        ["vacancy.average", "vacancy.handicap"],
        "vacancy.average is what a vacancy's handicap comes from, but vacancy.handicap is false: drop one",
    );
    let Some(handicap) = &rules.handicap else { return found };
    check(
        handicap.team_basis.is_some() && handicap.method != HandicapMethod::TeamBasis,
        ["handicap.team_basis", "handicap.method"],
        "handicap.team_basis is only used where handicap.method is \"team-basis\": set that, or drop it",
    );
    check(
        handicap.team_percent.is_some() && handicap.method == HandicapMethod::Individual,
        ["handicap.team_percent", "handicap.method"],
        "handicap.team_percent is not used where handicap.method is \"individual\": choose a team method, or drop it",
    );
    let by_difference = handicap.method == HandicapMethod::TeamDifference;
    for (is_given, key) in
        [(rules.absent.handicap, "absent.handicap"), (vacancy.handicap, "vacancy.handicap")]
    {
        check(
            by_difference && !is_given,
            [key, "handicap.method"],
            &format!(
                "{key} is false, but under handicap.method = \"team-difference\" no position has a handicap of its own to lose: use \"team-basis\""
            ),
        );
    }
    for (is_set, key) in [
        (points.opponents == Opponents::All, "points.opponents"),
        (!points.by_rank.is_empty(), "points.by_rank"),
    ] {
        check(
            by_difference && is_set,
            [key, "handicap.method"],
            &format!(
                "{key} compares a team with the whole league, but under handicap.method = \"team-difference\" its \
                 handicap is against one opponent: use \"team-basis\""
            ),
        );
    }
    found
}
