//! Records lane assignments that give the teams by number, as BLS prints them.

use chrono::NaiveDate;

use super::standard_tables;
use crate::{
    league::{Action, Match, Refusal, SeasonDraft, Week, refuse, warning, weeks_in_words},
    sheets::standings_pdf::PrintedWeek,
};

/// Records a whole grid, and says what it replaced and which of its weeks came too late.
pub fn replace(draft: &mut SeasonDraft, weeks: &[PrintedWeek]) -> Result<(), Refusal> {
    let before = draft.season().clone();
    record(draft, weeks, &[])?;
    draft.warn_of_what_is_replaced(&before);
    let bowled = weeks.iter().map(|printed| printed.week).filter(|&week| is_bowled(draft, week));
    if let Some(bowled) = weeks_in_words(bowled.collect()) {
        draft.warn(warning!(Unchanged, "nothing changes in {bowled}, which the league has bowled"));
    }
    Ok(())
}

/// Gives a week its printed date. If that is past the next week's, as after a holiday, the later weeks move too.
pub fn set_date(draft: &mut SeasonDraft, week: Week, date: NaiveDate) -> Result<(), Refusal> {
    let moved_by = draft.season().date(week).map(|old| date - old);
    let is_past_the_next = draft.season().date(week.next()).is_some_and(|next| next <= date);
    draft.date_week(week, Some(date))?;
    if is_past_the_next && let Some(moved_by) = moved_by {
        let nights = draft.season().nights.range(week.next()..);
        let later: Vec<_> = nights.filter_map(|(&later, night)| Some((later, night.date?))).collect();
        for (later, old) in later {
            if !is_bowled(draft, later) {
                draft.date_week(later, Some(old + moved_by))?;
            }
        }
    }
    Ok(())
}

/// Records the weeks that are still to be bowled. The new matches replace what they had.
pub fn record(draft: &mut SeasonDraft, weeks: &[PrintedWeek], byes: &[u16]) -> Result<(), Refusal> {
    for printed in weeks {
        let week = printed.week;
        if is_bowled(draft, week) {
            continue;
        }
        match printed.date {
            Some(date) => set_date(draft, week, date)?,
            None if draft.season().nights.contains_key(&week) => {}
            None => draft.date_week(week, None)?,
        }
        let mut matches = Vec::new();
        for pair in &printed.pairs {
            matches.extend(match_of(draft, &pair.teams, Some(&pair.lanes), byes)?);
        }
        let is_paired = draft
            .season()
            .nights
            .get(&week)
            .is_some_and(|night| night.position_round && !night.matches.is_empty());
        if !matches.is_empty() || (printed.is_position_round && !is_paired) {
            draft.pair_week(week, matches, printed.is_position_round)?;
        }
    }
    Ok(())
}

/// Returns the match between numbered teams, or `None` if both numbers are byes.
pub fn match_of(
    draft: &SeasonDraft,
    numbers: &[u16],
    lanes: Option<&str>,
    byes: &[u16],
) -> Result<Option<Match>, Refusal> {
    let season = draft.season();
    let mut teams = Vec::new();
    for &number in numbers {
        match season.teams.values().find(|team| team.number == number) {
            Some(team) => teams.push(team.id),
            None if number == 0 || byes.contains(&number) || standard_tables::is_a_bye(season, number) => {}
            None => refuse!(
                UnknownTeam,
                "the lane assignments have a team {number}, and the season has none",
                Action::TeamAdd
            ),
        }
    }
    Ok(teams.first().map(|&team| Match {
        opponent: teams.get(1).copied(),
        lanes: lanes.map(str::to_owned),
        ..Match::alone(team)
    }))
}

fn is_bowled(draft: &SeasonDraft, week: Week) -> bool {
    draft.season().is_carried(week) || draft.games_of_week(week).next().is_some()
}
