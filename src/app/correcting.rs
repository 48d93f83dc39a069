//! Keeps later nights as they were bowled when a correction would otherwise change them.

use super::Result;
use crate::{
    league::{Input, SeasonDraft, refuse, rules::HandicapMethod},
    projections::{self, Figures},
};

/// Overrides each later night's average with its old value, and overrides its handicap too if the old average
/// alone doesn't restore the handicap.
pub(super) fn keep_as_bowled(draft: &mut SeasonDraft, before: &Figures<'_>) -> Result<()> {
    let changes_team_handicap = |week| {
        let [old, new] = [before.season, draft.season()].map(|season| &season.rules_in(week).handicap);
        old != new && [old, new].into_iter().flatten().any(|rules| rules.method != HandicapMethod::Individual)
    };
    if before.lines().any(|line| changes_team_handicap(line.week)) {
        refuse!(
            InvalidValue,
            "a team's handicap can't be kept through a change of its own rules",
            Input::FromWeek.purpose("to change them from a later week")
        );
    }
    let moving = |draft: &SeasonDraft| projections::as_bowled(before, &Figures::of_draft(draft));
    for night in moving(draft) {
        draft.override_average(night.holder, night.week, Some(night.average))?;
    }
    for night in moving(draft) {
        draft.override_handicap(night.holder, night.week, Some(night.handicap))?;
    }
    Ok(())
}
