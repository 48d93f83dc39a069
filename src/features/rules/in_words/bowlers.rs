//! Describes the rules for an individual bowler's figures.

use super::{either, said};
use crate::{
    league::{
        Rounding, Rules,
        rules::{ClassHandicap, EnteringUse, HandicapMethod, HandicapRules, Makeups, Newcomers, Penalty},
    },
    reports::words::{capitalized, counted, rounded},
};

pub fn averages(rules: &Rules) -> Vec<String> {
    let rules = &rules.average;
    let established = counted(rules.established_after, "game");
    let games = rules.last_games.map_or("all their games on the season's earlier nights".into(), |last| {
        format!("their last {} before that night, which may reach into last season", counted(last, "game"))
    });
    said([
        Some(format!("A bowler's average for a night comes from {games}.")),
        either(
            rules.rounding == Rounding::Down,
            "Its fraction is dropped.",
            "It is rounded to the nearest pin, with halves up.",
        ),
        (rules.established_after > 0).then(|| match rules.entering {
            EnteringUse::Alone => format!("Until they have {established}, their entering average applies."),
            EnteringUse::Blended => format!(
                "Until they have {established}, their entering average stands in for each one that they lack."
            ),
        }),
        rules.floor_below_entering.map(|pins| {
            format!("It never drops more than {} below the entering average.", counted(pins, "pin"))
        }),
        Some("A newcomer with no average takes that of their first night.".into()),
        (rules.newcomers == Newcomers::FirstNight)
            .then(|| format!("It holds until they have {established}.")),
        either(
            rules.makeups == Makeups::WhenBowled,
            "A pre-bowl or a make-up uses the average of the day that it is bowled.",
            "A pre-bowl or a make-up uses the average of its league week.",
        ),
    ])
}

pub fn handicap(rules: &Rules) -> Vec<String> {
    let Some(league) = &rules.handicap else {
        return vec!["The league bowls scratch, with no handicap.".into()];
    };
    let mut sentences =
        vec![format!("A bowler's handicap is {}.", formula(league, ClassHandicap::default()))];
    let classes = league.classes.iter();
    sentences.extend(
        classes.map(|(name, &class)| format!("In the class \"{name}\", it is {}.", formula(league, class))),
    );
    let percent = league.team_percent.unwrap_or(league.percent);
    let rounding = rounded(league.rounding);
    let basis = league.team_basis.map_or("its bowlers' bases together".into(), |basis| basis.to_string());
    sentences.extend(said([
        Some(match league.method {
            HandicapMethod::Individual => "A team's handicap is its bowlers' added up.".into(),
            HandicapMethod::TeamBasis => format!("A team's handicap is {percent} of the gap from its average up to {basis}, {rounding}."),
            HandicapMethod::TeamDifference => {
                format!("Only the weaker team gets handicap: {percent} of the gap between the two teams' averages, {rounding}.")
            }
        }),
        league.team_maximum.map(|most| format!("A team gets at most {most} a game.")),
        league.game_cap.map(|cap| match league.method {
            HandicapMethod::Individual => format!("No bowler's game counts as more than {cap} with handicap."),
            _ => format!("With handicap, a team's game is at most {}, and a bowler's own at most {cap}.", cap * i32::from(rules.team_size)),
        }),
    ]));
    sentences
}

fn formula(league: &HandicapRules, class: ClassHandicap) -> String {
    let percent = class.percent.unwrap_or(league.percent);
    let basis = class.basis.unwrap_or(league.basis);
    let most = class.maximum.or(league.maximum).map(|most| format!(", at most {most}")).unwrap_or_default();
    let least = if class.negative.unwrap_or(league.negative) {
        "negative for an average above that"
    } else {
        "never below 0"
    };
    format!(
        "{percent} of the gap from their average up to {basis}, {}{most}, and {least}",
        rounded(league.rounding)
    )
}

pub fn absence(rules: &Rules) -> Vec<String> {
    let Rules { absent, vacancy, .. } = rules;
    let blind = match (absent.score, absent.penalty) {
        (Some(score), _) => score.to_string(),
        (None, Penalty::Pins(pins)) => format!("their average less {}", counted(pins, "pin")),
        (None, Penalty::Percent(share)) => format!("their average less {share}"),
    };
    let with = |is_given: bool, from: String| match (&rules.handicap, is_given) {
        (None, _) => String::new(),
        (_, true) => format!(", with the handicap of {from}"),
        (_, false) => ", with no handicap".into(),
    };
    let stand_in = format!("an average of {}", vacancy.average.unwrap_or(vacancy.score));
    said([
        Some(format!(
            "An absent bowler scores {blind}{}.",
            with(absent.handicap, "their whole average".into())
        )),
        Some(format!("A vacancy scores {}{}.", vacancy.score, with(vacancy.handicap, stand_in))),
        Some("A late or injured bowler gets a tenth of the blind score for each frame missed.".into()),
        Some(format!("One who starts by frame {} counts as present.", absent.arrive_by_frame)),
        Some("A bowler who quits without cause scores 0 in the frames that are left.".into()),
        either(
            absent.quit_counts_in_average,
            "That game counts in their average.",
            "That game stays out of their average.",
        ),
    ])
}

pub fn awards(rules: &Rules) -> Vec<String> {
    said([
        Some(format!(
            "To win an award, a bowler needs {} of the league's games.",
            rules.awards.minimum_share
        )),
        either(rules.awards.one_per_bowler, "A bowler can win only one.", "A bowler can win several."),
        either(
            rules.awards.extra_games,
            "Roll-off and playoff games count toward awards.",
            "Roll-off and playoff games win no awards.",
        ),
        (!rules.certified || rules.scoring.is_no_tap())
            .then(|| "The season is not certified, so it makes no book averages or honor scores.".into()),
    ])
}

pub fn achievements(rules: &Rules) -> Vec<String> {
    rules.achievements.table().iter().map(|it| format!("{}.", capitalized(&it.to_string()))).collect()
}
