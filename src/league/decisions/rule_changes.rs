//! Decisions that change a season's rules, from its start or from a given week on.

use std::collections::BTreeMap;

use super::{SeasonDraft, check_game, weeks_in_words};
use crate::league::{Action, Fix, Input, Refusal, Rules, SeasonEvent, Warning, Week, refusal, warning};

impl SeasonDraft {
    /// Applies `change` to the rules in force in week `from`, and to the rules of each later period. `change`
    /// returns the new rules and any warnings.
    pub fn change_rules(
        &mut self,
        from: Week,
        change: impl Fn(Week, &Rules) -> Result<(Rules, Vec<Warning>), Vec<Refusal>>,
    ) -> Result<(), Vec<Refusal>> {
        from.check().map_err(|refusal| vec![refusal])?;
        let mut periods = self.season().rules.clone();
        if periods.is_empty() {
            let problem = "this season is imported history, which has no rules";
            return Err(vec![refusal!(InvalidRules, problem, Input::Season.purpose("to name another"))]);
        }
        periods.insert(from, self.season().rules_in(from).clone());
        for (&week, rules) in periods.range_mut(from..) {
            let (changed, warnings) = change(week, rules)?;
            *rules = changed;
            warnings.into_iter().for_each(|warning| self.warn(warning));
        }
        let changed = periods[&from].clone();
        periods.values_mut().for_each(|rules| rules.share_season_wide(&changed));
        self.adopt(periods).map_err(|refusal| vec![refusal])
    }

    fn adopt(&mut self, periods: BTreeMap<Week, Rules>) -> Result<(), Refusal> {
        let before = self.season().clone();
        for (from, rules) in periods {
            if *self.season().rules_in(from) != rules {
                self.season_event(SeasonEvent::RulesAdopted { from, rules: rules.into() })?;
            }
        }
        self.follow_scoring(&before)?;
        let starts = &self.season().latest_rules().segments.start_weeks;
        if let Some((start, (last, _))) = starts.last().zip(self.season().nights.last_key_value())
            && start > last
            && *starts != before.latest_rules().segments.start_weeks
        {
            let warning = warning!(
                ProbableMistake,
                "the points would start again in week {start}, and the schedule ends with week {last}",
                Fix::change_setting("segments.start_weeks")
            );
            self.warn(warning);
        }
        let lacks_matches =
            |week: &Week| self.season().matches(*week).count() < before.matches(*week).count();
        if let Some(weeks) = weeks_in_words(before.nights.keys().copied().filter(lacks_matches).collect()) {
            let afresh = Action::ScheduleGenerate.purpose("to share the games out afresh");
            self.warn(warning!(
                Replaced,
                "some matches of {weeks} are in games that the night no longer has",
                afresh
            ));
        }
        let mut weeks: Vec<Week> = self.games().map(|game| game.placement.week).collect();
        weeks.dedup();
        for week in weeks {
            let old = as_of(before.rules_in(week), week);
            let new = as_of(self.season().rules_in(week), week);
            self.is_correction |= old != new;
            if new.team_size > old.team_size || new.games > old.games {
                self.warn(warning!(
                    ProbableMistake,
                    "the weeks already bowled now lack scores",
                    Input::FromWeek.purpose("to leave them be")
                ));
            }
        }
        self.games().try_for_each(|game| check_game(self, game.id)).map_err(|Refusal { problem, .. }| {
            let later = Input::FromWeek.purpose("to change them from a later week");
            refusal!(
                InvalidRules,
                "a recorded game doesn't fit these rules ({problem})",
                "correct it first",
                later
            )
        })
    }
}

/// Returns only the rules that affect a week's figures. Achievements and segments that start later are left
/// out.
fn as_of(rules: &Rules, week: Week) -> Rules {
    let mut rules = Rules { achievements: Default::default(), ..rules.clone() };
    rules.segments.start_weeks.retain(|&start| Week::FIRST < start && start <= week);
    rules
}
