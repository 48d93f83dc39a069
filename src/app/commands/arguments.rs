//! From what a request gives to what a decision takes.

use crate::{
    league::{BowlerId, Draft, Refusal, Seat, TeamId, Week, refuse},
    projections::Figures,
};

pub(super) fn team_id(draft: &Draft, name: &str) -> Result<TeamId, Refusal> {
    Ok(draft.season().find_team(name)?.id)
}

/// Of namesakes, the one who is in this season.
pub(super) fn bowler_id(draft: &Draft, name: &str) -> Result<BowlerId, Refusal> {
    Ok(draft.people().find_preferring(name, |person| draft.season().has_member(person))?.id)
}

/// The week that was given, or else the next one to be bowled.
pub(super) fn week_or_next(draft: &Draft, week: Option<Week>) -> Week {
    week.unwrap_or_else(|| Figures::of(&draft.state, draft.season_id).next_week())
}

/// A value is taken away only where the request says so, and never because it was forgotten.
pub(super) fn given_or_removed<T>(value: Option<T>, remove: bool, what: &str) -> Result<Option<T>, Refusal> {
    if value.is_some() == remove {
        refuse!(InvalidValue, "give either {what} or --remove");
    }
    Ok(value)
}

/// A named bowler's seat, on the named team or else on their own.
pub(super) fn seat_of(
    draft: &mut Draft,
    bowler: &str,
    team: Option<&str>,
    week: Week,
    add: bool,
) -> Result<Seat, Refusal> {
    let team = team.map(|name| team_id(draft, name)).transpose()?;
    let bowler = draft.find_or_add(bowler, None, team.map(|team| (team, week)), add)?;
    let team = team.map_or_else(|| draft.team_of(bowler, week), Ok)?;
    Ok(Seat { week, bowler: Some(bowler), team: Some(team), position: None, date: None })
}
