//! Finds the handicap formula that gives the handicaps on a standings sheet.

use super::rule_finding::{RuleFinding, share};
use crate::{
    league::{Percent, Rounding, rules::HandicapRules},
    projections::Formula,
    sheets::standings_pdf::{PrintedSheet, PrintedTeam, most_common},
};

const PERCENT: &str = "Handicap percentage";
const BASIS: &str = "Handicap basis";
/// The form asks only for the percentage, so the method has no label.
const METHOD: &str = "";

/// A formula, and how many of the printed handicaps it gives.
struct FittedFormula {
    formula: Formula,
    count: usize,
    of: usize,
}

pub fn handicap(sheet: &PrintedSheet, team_size: u8) -> RuleFinding {
    let of_bowlers: Vec<_> =
        sheet.bowlers.iter().filter_map(|bowler| bowler.average.zip(bowler.handicap)).collect();
    let of_teams: Vec<_> = sheet.teams.iter().filter_map(|team| team.average.zip(team.handicap)).collect();
    let individual = fit(&of_bowlers);
    if let Some(finding) = team_difference(sheet) {
        return finding;
    }
    // A team's basis can nearly fit a sum of bowlers' handicaps, so it counts only if it fits every team.
    let is_a_sum = individual.as_ref().is_some_and(|own| own.formula.percent == whole_percent(100));
    if let Some(team) = fit(&of_teams).filter(|team| team.count == team.of && !is_a_sum) {
        return team_basis(&team, individual.as_ref(), team_size);
    }
    if let Some(FittedFormula { formula, count, of }) = individual {
        let Formula { basis, percent, maximum, negative, .. } = formula;
        let limit = maximum.map(|most| format!(", up to {most}")).unwrap_or_default();
        let evidence = format!("{percent} of {basis} fits {}", share(count, of, "bowler"));
        let mut finding = RuleFinding::proven(format!("Handicap is {percent} of {basis}{limit}"), evidence)
            .setting("handicap.percent", percent, PERCENT)
            .setting("handicap.basis", basis, BASIS);
        if let Some(most) = maximum {
            finding = finding.setting("handicap.maximum", most, "The most handicap for a bowler");
        }
        if negative {
            finding = finding.setting("handicap.negative", true, "Can a handicap be below zero?");
        }
        return finding;
    }
    let has_handicap = |team: &PrintedTeam| {
        team.handicap.is_some_and(|pins| pins > 0)
            || team.total_pins.is_some_and(|pins| Some(pins) != team.scratch_pins)
    };
    if sheet.teams.iter().any(has_handicap) || of_bowlers.iter().any(|&(_, handicap)| handicap != 0) {
        let HandicapRules { basis, percent, .. } = HandicapRules::usual();
        return RuleFinding::assumed(
            format!("Handicap is {percent} of {basis}"),
            "the sheet doesn't show its formula",
        )
        .setting("handicap.percent", percent, PERCENT)
        .setting("handicap.basis", basis, BASIS);
    }
    RuleFinding::proven("There is no handicap", "the sheet gives none to any team or bowler")
        .setting("handicap", "none", "Handicap")
}

fn whole_percent(percent: i32) -> Percent {
    percent.to_string().parse().unwrap_or(Percent::NINETY)
}

/// Returns the percentages to try. The round ones come first, because the first of several that fit is taken.
fn percentages() -> impl Iterator<Item = i32> {
    let all = || (40..=100).rev();
    all().filter(|percent| percent % 5 == 0).chain(all().filter(|percent| percent % 5 != 0))
}

/// Finds the formula that gives at least nine in ten of these handicaps from their averages.
fn fit(printed: &[(i32, i32)]) -> Option<FittedFormula> {
    let printed: Vec<_> = printed.iter().copied().filter(|&(average, _)| average > 0).collect();
    let mut handicaps: Vec<_> =
        printed.iter().map(|&(_, handicap)| handicap).filter(|&pins| pins > 0).collect();
    handicaps.sort_unstable();
    handicaps.dedup();
    if handicaps.len() < 4 {
        return None;
    }
    let negative = printed.iter().any(|&(_, handicap)| handicap < 0);
    let mut best: Option<FittedFormula> = None;
    for percent in percentages() {
        // Each handicap says what the basis is at this percentage, to within a pin or two.
        let implied = printed.iter().filter(|&&(_, handicap)| handicap > 0);
        let (lowest, _) = most_common(
            implied.map(|(average, handicap)| average + (handicap * 100 + percent - 1) / percent),
        )?;
        let percent = whole_percent(percent);
        for maximum in [None, handicaps.last().copied()] {
            for basis in lowest..=lowest + 1 {
                let formula = Formula { basis, percent, maximum, negative, rounding: Rounding::Down };
                let count =
                    printed.iter().filter(|&&(average, handicap)| formula.pins(average) == handicap).count();
                if best.as_ref().is_none_or(|best| count > best.count) {
                    best = Some(FittedFormula { formula, count, of: printed.len() });
                }
            }
        }
    }
    best.filter(|best| 10 * best.count >= 9 * best.of)
}

fn team_basis(team: &FittedFormula, individual: Option<&FittedFormula>, team_size: u8) -> RuleFinding {
    let Formula { basis, percent, maximum, .. } = team.formula;
    let of_bowler = individual.map(|own| own.formula);
    let evidence = format!("{percent} of {basis} fits {}", share(team.count, team.of, "team"));
    let finding = RuleFinding::proven(format!("A team's handicap is {percent} of {basis}"), evidence)
        .setting("handicap.method", "team-basis", METHOD)
        .setting("handicap.percent", of_bowler.map_or(percent, |own| own.percent), PERCENT)
        .setting(
            "handicap.basis",
            of_bowler.map_or(basis / i32::from(team_size.max(1)), |own| own.basis),
            BASIS,
        )
        .setting("handicap.team_percent", percent, "The team's handicap percentage")
        .setting("handicap.team_basis", basis, "The team's handicap basis");
    match maximum {
        Some(most) => finding.setting("handicap.team_maximum", most, "The most handicap for a team"),
        None => finding,
    }
}

/// With this method, the stronger team of each coming match has no handicap.
fn team_difference(sheet: &PrintedSheet) -> Option<RuleFinding> {
    let with_handicap: Vec<_> =
        sheet.teams.iter().filter(|team| team.handicap.is_some_and(|pins| pins > 0)).collect();
    if with_handicap.is_empty() || 2 * with_handicap.len() > sheet.teams.len() {
        return None;
    }
    let pairs = sheet
        .coming_weeks
        .iter()
        .find(|week| week.week == sheet.week.next())
        .map_or(&[][..], |week| &week.pairs);
    // A sheet without the coming matches leaves any team with no handicap as a possible opponent.
    let may_meet = |team: &PrintedTeam, other: &PrintedTeam| {
        let is_paired =
            pairs.iter().any(|pair| pair.teams.contains(&team.number) && pair.teams.contains(&other.number));
        other.handicap == Some(0) && (pairs.is_empty() || is_paired)
    };
    let fitting = |percent: Percent| {
        let fits = |team: &&&PrintedTeam| {
            let gives = |other: &PrintedTeam| Some(percent.of(other.average? - team.average?));
            sheet.teams.iter().any(|other| may_meet(team, other) && gives(other) == team.handicap)
        };
        with_handicap.iter().filter(fits).count()
    };
    let tried = percentages().map(whole_percent).map(|percent| (percent, fitting(percent)));
    let (percent, count) = tried.min_by_key(|&(_, count)| std::cmp::Reverse(count))?;
    if 3 * count < 2 * with_handicap.len() {
        return None;
    }
    let rule = format!("The weaker team gets {percent} of the difference between the teams' averages");
    let evidence = format!("it fits {} with handicap", share(count, with_handicap.len(), "team"));
    let finding = if count >= 3 {
        RuleFinding::proven(rule, evidence)
    } else {
        RuleFinding::assumed(rule, format!("it fits only {}", share(count, with_handicap.len(), "team")))
    };
    Some(finding.setting("handicap.method", "team-difference", METHOD).setting(
        "handicap.percent",
        percent,
        PERCENT,
    ))
}
