//! Checks a sheet's figures against each other. One that fails was misread, or was wrong in BLS.

use super::sheet::{PrintedBowler, PrintedSheet, PrintedTeam};
use crate::league::{Warning, first_few, names, warning};

impl PrintedSheet {
    /// Returns a question about each figure that can't be read or that fails the sheet's own arithmetic. Of the
    /// bowlers, only those whose figures will be used are checked.
    pub fn questions(&self, is_used: impl Fn(&PrintedBowler) -> bool) -> Vec<Warning> {
        let mut questions = self.unread.clone();
        for problem in self.teams.iter().flat_map(team_problems) {
            questions.push(warning!(ProbableMistake, problem).at(self.place()));
        }
        for bowler in self.bowlers.iter().filter(|bowler| is_used(bowler) && !names::is_vacancy(&bowler.name))
        {
            for problem in bowler_problems(bowler) {
                questions.push(warning!(ProbableMistake, problem).at(self.place_of(bowler)));
            }
        }
        first_few(questions)
    }
}

fn team_problems(team: &PrintedTeam) -> Vec<String> {
    let PrintedTeam { name, won, .. } = team;
    let mut problems = Vec::new();
    if let Some(season_won) = team.season_won.filter(|season_won| season_won < won) {
        problems.push(format!("{name} has won {won} points, but only {season_won} in the whole season"));
    }
    if let (Some(scratch), Some(total)) = (team.scratch_pins, team.total_pins)
        && total < scratch
    {
        problems.push(format!("{name} has {scratch} scratch pins, but only {total} with handicap"));
    }
    problems
}

fn bowler_problems(bowler: &PrintedBowler) -> Vec<String> {
    let name = &bowler.name;
    let mut problems = Vec::new();
    let sum: i32 = bowler.scores.iter().map(|(_, score)| score.pins).sum();
    if let Some(series) = bowler.series.filter(|&series| series != sum && !bowler.scores.is_empty()) {
        problems.push(format!("{name}'s games add up to {sum}, and the sheet's total is {series}"));
    }
    let Some(tally) = bowler.tally else { return problems };
    if let Some(average) = bowler.unexplained_average()
        && let Some(own) = tally.average()
    {
        problems.push(format!(
            "{name}'s {} pins in {} games are an average of {own}, and the sheet has {average}",
            tally.pins, tally.games
        ));
    }
    if bowler.earlier_tally().is_some_and(|earlier| earlier.pins < 0 || earlier.games < 0) {
        problems.push(format!(
            "{name}'s scores for the week are more than their season's {} pins in {} games",
            tally.pins, tally.games
        ));
    }
    problems
}
