//! Works each rule through with the league's own bowlers and figures.

use super::in_words::RuleSentence;
use crate::{
    league::{
        Person, Rules, Tally, Team, Usual, Week,
        rules::{Makeups, Unopposed},
    },
    projections::{ExpectedTeam, Figures, Formula, bowlers, lineups::expected_team},
    reports::words::{counted, listed},
    sheets::class_in_key,
};

/// A bowler whom an example is about.
struct SampleBowler<'a> {
    name: &'a str,
    average: i32,
    /// Their pins and games so far this season.
    tally: Tally,
    entering: Option<i32>,
}

/// Returns an example of a rule as it stands in `week`, if it is one that has figures to work through.
pub fn example(figures: &Figures<'_>, week: Week, sentence: &RuleSentence) -> Option<String> {
    if !sentence.is_in_use {
        return None;
    }
    let rules = figures.season.rules_in(week);
    let key = sentence.keys.first()?;
    let class = class_in_key(key);
    let bowler = sample_bowler(figures, week, class);
    let SampleBowler { name, average, .. } = bowler;
    let blind = rules.blind_score(average);
    if class.is_some() {
        return Some(handicap(Formula::of(rules, class)?, &bowler));
    }
    match key.as_str() {
        "team_size" => {
            let games = u32::from(rules.team_size) * u32::from(rules.games);
            Some(format!("Each side of a match has {} a night.", counted(games, "score")))
        }
        "average.last_games" => Some(format!("{name} bowls week {week} with an average of {average}.")),
        "average.rounding" => {
            let Tally { pins, games } = bowler.tally;
            let rounded = bowler.tally.average_rounded(rules.average.rounding)?;
            let exact = f64::from(pins) / f64::from(games);
            Some(format!(
                "{name} has {pins} pins in {}. That is {exact:.2}, which counts as {rounded}.",
                counted(games, "game")
            ))
        }
        "average.established_after" => {
            let nights = rules.average.established_after.unsigned_abs().div_ceil(rules.games.into());
            let entering = bowler.entering.unwrap_or(average);
            let first = if nights == 1 { "night".to_owned() } else { counted(nights, "night") };
            Some(format!("{name} enters with {entering}, which counts for their first {first}."))
        }
        "average.floor_below_entering" => {
            let entering = bowler.entering.unwrap_or(average);
            let floor = (entering - rules.average.floor_below_entering?).max(0);
            Some(format!("{name} enters with {entering}, and so never bowls with less than {floor}."))
        }
        "average.newcomers" => {
            let pins = average * i32::from(rules.games);
            Some(format!(
                "A newcomer whose first series is {pins} has an average of {average} on that same night."
            ))
        }
        "average.makeups" => {
            let late = format!("If {name} makes up week {week} after bowling week {}", week.next());
            Some(match rules.average.makeups {
                Makeups::WhenBowled => format!("{late}, that later night is already in their average."),
                Makeups::ScheduledWeek => format!("{late}, they still use their {average}."),
            })
        }
        "absent.quit_counts_in_average" => {
            let pins = average / 2;
            let and_so = if rules.absent.quit_counts_in_average {
                "goes into their average"
            } else {
                "leaves their average as it is"
            };
            Some(format!("If {name} walks out with {pins} pins, the game is {pins}, and it {and_so}."))
        }
        "handicap.percent" => Some(handicap(Formula::of(rules, None)?, &bowler)),
        "handicap.method" | "handicap.team_maximum" => {
            let (team, expected) = sample_team(figures, week)?;
            let (total, pins) = expected.average.zip(expected.handicap)?;
            Some(format!(
                "The averages of {} add up to {total}, and its handicap in week {week} is {pins} a game.",
                team.name
            ))
        }
        "handicap.game_cap" => {
            let cap = rules.handicap.as_ref()?.game_cap?;
            let pins = Formula::of(rules, None)?.pins(average);
            Some(format!("{name} gets {pins} a game, so any game over {} counts as {cap}.", cap - pins))
        }
        "absent.penalty" => {
            let with = with_handicap(rules, rules.absent.handicap, blind, average);
            Some(format!("{name} averages {average}, and so scores {blind} when absent{with}."))
        }
        "vacancy.score" => {
            let score = rules.vacancy.score;
            let with =
                with_handicap(rules, rules.vacancy.handicap, score, rules.vacancy.average.unwrap_or(score));
            Some(format!("An empty place adds {score} to each game{with}."))
        }
        "absent.arrive_by_frame" => Some(format!(
            "{name} has a blind score of {blind}, so each missed frame is worth {}.",
            f64::from(blind) / 10.0
        )),
        "points.game" => Some(points_in_a_night(figures, week)),
        "points.bowler_game" => {
            let points = rules.points.bowler_game * rules.games + rules.points.bowler_series;
            Some(format!("{name} can win {} in a match.", counted(points, "point")))
        }
        "points.against_absent" => {
            let target = rules.forfeit.within.target(average, 1);
            Some(format!(
                "{name} averages {average}, so a game of {target} is near enough wherever a point must be earned."
            ))
        }
        "points.per_pins" => {
            let each = rules.points.per_pins?;
            let series = lineup_average(figures, week, &bowler).1 * i32::from(rules.games);
            Some(format!(
                "A total of {series} wins {}, with {} left over.",
                counted(series / each, "point"),
                series % each
            ))
        }
        "forfeit.legal_lineup" => {
            let missing = rules.team_size.checked_sub(rules.forfeit.legal_lineup)? + 1;
            Some(format!("A team that lacks {missing} of its {} bowlers forfeits.", rules.team_size))
        }
        "forfeit.opponent" => unopposed(figures, week, rules.forfeit.opponent, &bowler),
        "forfeit.bye" => unopposed(figures, week, rules.forfeit.bye, &bowler),
        "points.own_average" | "lineup.average_cap" => {
            let (who, total) = lineup_average(figures, week, &bowler);
            Some(format!("The averages for {who} come to {total} in week {week}."))
        }
        "segments.start_weeks" => {
            let last = *figures.season.nights.keys().next_back()?;
            let parts = figures
                .season
                .segments()
                .into_iter()
                .map(|weeks| format!("{} to {}", weeks.start(), last.min(*weeks.end())));
            Some(format!("Weeks {} each have their own winner.", listed(parts)))
        }
        "awards.minimum_share" => {
            let weeks =
                figures.season.nights.keys().filter(|&&week| figures.season.playoff_in(week).is_none());
            let games: i32 = weeks.map(|&week| i32::from(figures.season.games_in(week))).sum();
            if games == 0 {
                return None;
            }
            Some(format!(
                "That is {} of the season's {games} games.",
                rules.awards.minimum_share.of_rounded_up(games)
            ))
        }
        _ => None,
    }
}

/// Returns the bowler whose average is in the middle of the league's, or of a class that has its own handicap.
/// A league with no averages yet gets an unnamed bowler.
fn sample_bowler<'a>(figures: &'a Figures<'_>, week: Week, class: Option<&str>) -> SampleBowler<'a> {
    let rules = figures.season.rules_in(week);
    let has_own_handicap = |class: &&str| rules.handicap.iter().any(|it| it.classes.contains_key(*class));
    let sample = |person: &Person| {
        let member = figures.season.member(person);
        if member.team(week).is_none() || member.class.as_deref().filter(has_own_handicap) != class {
            return None;
        }
        let (average, _) = bowlers::known_before(figures, person, week, None)?;
        Some(SampleBowler {
            name: figures.name(person.id),
            average: average.pins,
            tally: bowlers::tally(figures, person, Week(week.0.saturating_sub(1))),
            entering: member.entering.as_ref().map(|entering| entering.average),
        })
    };
    let mut samples: Vec<_> = figures.people().iter().filter_map(sample).collect();
    if samples.is_empty() {
        let average = Usual::of(rules.scoring).basis * 3 / 4;
        return SampleBowler { name: "A bowler", average, tally: Tally::default(), entering: None };
    }
    samples.sort_by_key(|sample| sample.average);
    samples.swap_remove(samples.len() / 2)
}

/// Returns the first team whose lineup's averages are all known.
fn sample_team<'a>(figures: &Figures<'a>, week: Week) -> Option<(&'a Team, ExpectedTeam)> {
    let teams = figures.season.teams_by_number().into_iter().filter(|team| team.plays_in(week));
    teams
        .map(|team| (team, expected_team(figures, team.id, week)))
        .find(|(_, expected)| expected.average.is_some())
}

/// Returns a lineup's name and the sum of its averages.
fn lineup_average<'a>(figures: &Figures<'a>, week: Week, bowler: &SampleBowler<'_>) -> (&'a str, i32) {
    match sample_team(figures, week) {
        Some((team, ExpectedTeam { average: Some(total), .. })) => (&team.name, total),
        _ => ("a lineup", bowler.average * i32::from(figures.season.rules_in(week).team_size)),
    }
}

fn handicap(formula: Formula, bowler: &SampleBowler<'_>) -> String {
    let SampleBowler { name, average, .. } = *bowler;
    let Formula { basis, percent, .. } = formula;
    let gap = basis - average;
    let worked = formula.before_limits(average);
    let pins = formula.pins(average);
    let limited = if pins == worked { String::new() } else { format!(", which the limit makes {pins}") };
    format!(
        "{name} averages {average}. {basis} − {average} is {gap}, and {percent} of that gives {worked} a game{limited}."
    )
}

/// Returns the end of a sentence that adds the handicap of `average` to `score`, if the rules give any.
fn with_handicap(rules: &Rules, is_given: bool, score: i32, average: i32) -> String {
    match Formula::of(rules, None) {
        Some(formula) if is_given => format!(", or {} with handicap", score + formula.pins(average)),
        _ => String::new(),
    }
}

fn points_in_a_night(figures: &Figures<'_>, week: Week) -> String {
    let season = figures.season;
    let rules = season.rules_in(week);
    let one_match = rules.match_points(rules.games);
    let most = season.teams.keys().map(|&team| season.match_points(team, week)).max().unwrap_or(one_match);
    if most > one_match {
        format!(
            "Each opponent is a match of its own, with its own series, so week {week} is worth {}.",
            counted(most, "point")
        )
    } else {
        format!(
            "A match of {} is worth {} in all.",
            counted(rules.games, "game"),
            counted(one_match, "point")
        )
    }
}

fn unopposed(
    figures: &Figures<'_>,
    week: Week,
    rule: Unopposed,
    bowler: &SampleBowler<'_>,
) -> Option<String> {
    if rule == Unopposed::Wins {
        return None;
    }
    let rules = figures.season.rules_in(week);
    let (who, total) = lineup_average(figures, week, bowler);
    let target = rules.forfeit.within.target(total, rules.team_size);
    Some(format!("The averages for {who} come to {total}, so a scratch game of {target} earns its points."))
}
