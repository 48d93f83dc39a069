//! The command loop's step for a correction: what it moves, and keeping later nights as they were bowled.

use super::{Request, Result, Work, reading::load_season};
use crate::{
    league::{Draft, Input, State, refuse, rules::HandicapMethod},
    projections::{self, Figures, Move},
};

/// What the draft changes in its season. The views are not yet saved, so they are the season before it.
pub(super) async fn moved(work: &mut Work, request: &Request) -> Result<Vec<Move>> {
    let season = work.draft.season_id;
    let mut old =
        State { league: work.tx.league_view(work.head.key).await?.unwrap_or_default(), ..State::default() };
    load_season(&mut work.tx, &work.head, &mut old, season).await?;
    let before = Figures::of(&old, season);
    let draft = work.turn_to(season).await?;
    if request.keep_handicaps {
        keep_as_bowled(draft, &before)?;
    }
    Ok(projections::moves(&before, &Figures::of(&draft.state, season)))
}

/// Overrides each later night's average, and its handicap too where the average alone doesn't bring it back.
fn keep_as_bowled(draft: &mut Draft, before: &Figures<'_>) -> Result<()> {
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
    let moving = |draft: &Draft| projections::as_bowled(before, &Figures::of(&draft.state, draft.season_id));
    for night in moving(draft) {
        draft.override_average(night.holder, night.week, Some(night.average))?;
    }
    for night in moving(draft) {
        draft.override_handicap(night.holder, night.week, Some(night.handicap))?;
    }
    Ok(())
}
