//! Decisions that choose the scoring system of one night or of a past season. An ordinary season's system is
//! one of its rules.

use super::{
    SeasonDraft, WeekDraft, check_average, check_highs, game_name, schedule::has_scores, scheduled_night,
    weeks_in_words,
};
use crate::{
    league::{
        Action, CarriedTotals, Entering, Game, Input, League, Refusal, Season, SeasonEvent, SeasonId, Week,
        refusal, warning,
    },
    scoring::System,
};

impl SeasonDraft {
    pub fn score_week_by(&mut self, week: Week, system: System) -> Result<(), Refusal> {
        scheduled_night(self, week)?;
        let before = self.season().clone();
        if before.scoring_in(week) == system {
            return Ok(());
        }
        self.is_correction |= has_scores(self, week..=week);
        let scoring = if system == before.rules_in(week).scoring { None } else { Some(system) };
        self.season_event(SeasonEvent::WeekScoringChosen { week, scoring })?;
        self.follow_scoring(&before)
    }

    pub fn score_past_season_by(&mut self, scoring: System) -> Result<(), Refusal> {
        let before = self.season().clone();
        if before.scoring() == scoring {
            return Ok(());
        }
        self.is_correction |= has_scores(self, ..);
        self.season_event(SeasonEvent::PastScoringChosen { scoring })?;
        self.follow_scoring(&before)
    }

    /// Refuses a change of scoring system that recorded games contradict, and warns of the change's other
    /// effects.
    pub(super) fn follow_scoring(&mut self, before: &Season) -> Result<(), Refusal> {
        self.games().try_for_each(|game| check_scoring(self, game)).map_err(|refusal| {
            refusal
                .fix("correct it first, to its total if it has balls")
                .fix(Action::Void.purpose("to strike it out"))
        })?;
        if before.scoring() != self.season().scoring() {
            check_figures_fit_scoring(self)?;
        }
        let season = self.season();
        let old = before.scoring();
        let new = season.scoring();
        let is_newly_apart = |week: &Week| {
            season.other_scoring_in(*week).is_some() && before.other_scoring_in(*week).is_none()
        };
        let apart = weeks_in_words(season.nights.keys().copied().filter(is_newly_apart).collect());
        let is_her_own = |it: &Entering| self.state.league.season_of(it).is_none();
        let has_averages =
            self.people().iter().any(|it| season.member(it).entering.as_ref().is_some_and(is_her_own));
        let is_bowled = has_scores(self, ..) && !season.is_history();
        if let Some(weeks) = apart {
            self.warn(warning!(
                LeftOut,
                format!(
                    "the season is {}, so the games of {weeks} stay out of its averages and awards",
                    new.in_words()
                )
            ));
        }
        if old != new && is_bowled {
            self.warn(warning!(
                ProbableMistake,
                format!(
                    "the games already bowled were {}, and now count as {}",
                    old.in_words(),
                    new.in_words()
                ),
                Input::FromWeek.purpose("to leave them be")
            ));
        }
        if old != new && has_averages {
            self.warn(warning!(
                Unchanged,
                "any entering averages that were typed or imported stay as they are",
                format!("check that they suit {}", new.in_words())
            ));
        }
        Ok(())
    }
}

/// Refuses a change of scoring system if a recorded average, total or high score would be refused as input
/// under the new system.
fn check_figures_fit_scoring(draft: &SeasonDraft) -> Result<(), Refusal> {
    let season = draft.season();
    let system = season.scoring();
    let rules = season.rules_in(Week::FIRST);
    let misfit = |name: &str, problem: String| {
        refusal!(
            InvalidRules,
            format!("a figure of {name}'s can't be {} ({problem})", system.in_words()),
            "change it first"
        )
    };
    for person in draft.people().iter() {
        let member = season.member(person);
        let mut averages = vec![member.entering.as_ref().map(|entering| entering.average)];
        averages.extend(member.fixed_averages.values());
        let overridden = |&week: &Week| season.average_override(draft.people(), person.id.into(), week);
        averages.extend(season.nights.keys().map(overridden));
        for average in averages {
            check_average(average, system).map_err(|refusal| misfit(person.name(), refusal.problem))?;
        }
        let CarriedTotals { tally, highs, .. } = member.carried;
        if !tally.is_possible(system) {
            return Err(misfit(person.name(), format!("{} pins in {} games", tally.pins, tally.games)));
        }
        check_highs(highs, 1, rules.games, system)
            .map_err(|refusal| misfit(person.name(), refusal.problem))?;
    }
    for team in season.teams.values() {
        for standing in team.carried.values() {
            check_highs(standing.highs, rules.team_size, rules.games, system)
                .map_err(|refusal| misfit(&team.name, refusal.problem))?;
        }
    }
    Ok(())
}

/// Refuses a game whose score is impossible in its week's scoring system.
pub(super) fn check_scoring(draft: &WeekDraft, game: &Game) -> Result<(), Refusal> {
    let system = draft.season().scoring_in(game.placement.week);
    game.score.check(system).map_err(|Refusal { problem, .. }| {
        refusal!(
            InvalidValue,
            format!("{}, {}, can't be {} ({problem})", game_name(draft, game), game.score, system.in_words())
        )
    })
}

impl League {
    /// Returns the season of this league that an entering average was taken from, if any.
    pub fn season_of(&self, entering: &Entering) -> Option<SeasonId> {
        Some(self.season_named(entering.source.as_ref()?)?.id)
    }
}
