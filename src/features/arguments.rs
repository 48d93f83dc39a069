//! Converts a request's arguments, such as names, into the values that a decision takes.

use crate::{
    league::{BowlerId, Input, LineupSlot, Refusal, SeasonDraft, TeamId, Week, WeekDraft, refuse, team_of},
    projections::Figures,
};

/// Returns a function that attributes a refusal to one field of the request.
pub fn about(input: Input) -> impl Fn(Refusal) -> Refusal {
    move |refusal| refusal.about(input)
}

pub fn team_id(draft: &WeekDraft, name: &str) -> Result<TeamId, Refusal> {
    Ok(draft.season().find_team(name).map_err(about(Input::Team))?.id)
}

/// Finds a bowler by name. If several people match, it prefers the one who is in this season.
pub fn bowler_id(draft: &WeekDraft, name: &str) -> Result<BowlerId, Refusal> {
    let found = draft.people().find_preferring(name, |person| draft.season().has_member(person));
    Ok(found.map_err(about(Input::Bowler))?.id)
}

/// Returns the given week, or else the next week to be bowled.
pub fn week_or_next(draft: &SeasonDraft, week: Option<Week>) -> Week {
    week.unwrap_or_else(|| Figures::of_draft(draft).next_week())
}

/// Requires either a value or `remove`, but not both. A value is thus removed only on request, and never
/// because the caller forgot to give it.
pub fn given_or_removed<T>(value: Option<T>, remove: bool, what: &str) -> Result<Option<T>, Refusal> {
    if value.is_some() == remove {
        refuse!(InvalidValue, "this takes either {what} or its removal", "give {what}", Input::Remove);
    }
    Ok(value)
}

/// Returns a lineup slot for the named bowler, on the named team or else on the bowler's own team.
pub fn slot_of(
    draft: &mut WeekDraft,
    bowler: &str,
    team: Option<&str>,
    week: Week,
    add: bool,
) -> Result<LineupSlot, Refusal> {
    let team = team.map(|name| team_id(draft, name)).transpose()?;
    let bowler =
        draft.find_or_add(bowler, None, team.map(|team| (team, week)), add).map_err(about(Input::Bowler))?;
    let team = team.map_or_else(|| team_of(draft, bowler, week), Ok)?;
    Ok(LineupSlot { week, bowler: Some(bowler), team: Some(team), position: None, date: None })
}
