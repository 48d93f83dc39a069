//! Finds what is lost when a schedule is generated again, by comparing the new schedule with the old one.

use std::collections::BTreeSet;

use super::{SeasonDraft, schedule::has_scores};
use crate::league::{Input, Night, Season, Week, warning};

impl SeasonDraft {
    /// Warns of the dates, matches, lanes and position rounds that have changed since `before`. The season's
    /// games must be loaded.
    pub fn warn_of_what_is_replaced(&mut self, before: &Season) {
        let after = self.season();
        let weeks = |is_changed: &dyn Fn(Week, &Night, &Night) -> bool| {
            let both =
                before.nights.iter().filter_map(|(&week, old)| Some((week, old, after.nights.get(&week)?)));
            weeks_in_words(
                both.filter(|&(week, old, new)| is_changed(week, old, new)).map(|(week, ..)| week).collect(),
            )
        };
        let is_paired_anew = |old: &Night, new: &Night| !old.matches.is_empty() && old.matches != new.matches;
        let is_dated_anew = |old: &Night, new: &Night| old.date.is_some() && old.date != new.date;
        let mut lost = Vec::new();
        let bowled = weeks(&|week, old, new| {
            (is_paired_anew(old, new) || is_dated_anew(old, new)) && has_scores(self, week..=week)
        });
        lost.extend(bowled.map(|weeks| {
            let later = Input::FromWeek.purpose("to begin after them");
            warning!(Replaced, "there are scores in {weeks}, where the date, matches or lanes change", later)
        }));
        lost.extend(weeks(&|_, old, new| is_dated_anew(old, new)).map(|weeks| {
            warning!(
                Replaced,
                "the dates of {weeks} change",
                "check that the holidays and snow-outs are left free"
            )
        }));
        lost.extend(
            weeks(&|_, old, new| is_paired_anew(old, new))
                .map(|weeks| warning!(Replaced, "the matches or lanes of {weeks} change")),
        );
        lost.extend(
            weeks(&|_, old, new| old.position_round && !new.position_round)
                .map(|weeks| warning!(Replaced, "there is no longer a position round in {weeks}")),
        );
        let old = lanes_of(before);
        let new = lanes_of(after);
        let unused: Vec<_> = new.difference(&old).copied().collect();
        if !old.is_empty() && !unused.is_empty() {
            lost.push(warning!(
                Replaced,
                format!("lanes {} were not the league's before", unused.join(", "))
            ));
        }
        self.warnings.extend(lost);
    }
}

fn lanes_of(season: &Season) -> BTreeSet<&str> {
    season.nights.values().flat_map(|night| &night.matches).filter_map(|it| it.lanes.as_deref()).collect()
}

/// Describes a list of weeks, as in `weeks 3, 5 to 9`. Returns `None` for an empty list.
pub fn weeks_in_words(weeks: Vec<Week>) -> Option<String> {
    let run = |run: &[Week]| match run {
        [first, .., last] => format!("{first} to {last}"),
        _ => run[0].to_string(),
    };
    let runs: Vec<_> = weeks.chunk_by(|a, b| a.next() == *b).map(run).collect();
    let plural = if weeks.len() > 1 { "s" } else { "" };
    (!weeks.is_empty()).then(|| format!("week{plural} {}", runs.join(", ")))
}
