//! Puts a sheet's weeks, dates and lane assignments on the schedule.

use chrono::{Datelike, NaiveDate, TimeDelta};

use crate::{
    features::schedule::{GenerateSchedule, record_lane_assignments, standard_tables},
    league::{
        Action, BowlingYear, Input, Match, Refusal, SeasonDraft, Week, first_lane_of, warning, weeks_in_words,
    },
    sheets::standings_pdf::PrintedSheet,
};

/// Returns the date that a week has if the league bowls every week between it and the sheet's heading.
pub fn weekly_date(sheet: &PrintedSheet, week: Week) -> NaiveDate {
    sheet.heading.date + TimeDelta::weeks(i64::from(week.0) - i64::from(sheet.heading.week.0))
}

/// Returns a name such as "2026-27", or "Summer 2026" for a season that starts between April and July.
pub fn season_name(sheet: &PrintedSheet) -> String {
    let first_night = weekly_date(sheet, Week::FIRST);
    match first_night.month() {
        4..=7 => format!("Summer {}", first_night.year()),
        _ => BowlingYear::of(first_night).to_string(),
    }
}

/// Adds every week of the season. The weeks that are already bowled need no dates.
pub fn add_all(draft: &mut SeasonDraft, sheet: &PrintedSheet) -> Result<(), Refusal> {
    let printed = sheet.coming_weeks.iter().map(|coming| coming.week);
    let last = printed.chain(sheet.heading.last_week).fold(sheet.heading.week, Week::max);
    for week in (Week::FIRST.0..=last.0).map(Week) {
        draft.date_week(week, (week >= sheet.heading.week).then(|| weekly_date(sheet, week)))?;
    }
    if last > sheet.heading.week {
        let move_one = Action::WeekMove.purpose("if the league skips a holiday");
        draft.warn(warning!(Assumed, "the nights through week {last} are dated a week apart", move_one));
    }
    Ok(())
}

/// Pairs the week that was just bowled as the sheet's review shows it, if the review has every team.
pub fn pair_as_bowled(draft: &mut SeasonDraft, sheet: &PrintedSheet) -> Result<(), Refusal> {
    let mut matches = Vec::new();
    for result in &sheet.results {
        let teams: Vec<_> = result.sides.iter().map(|side| side.team).collect();
        matches.extend(record_lane_assignments::match_of(draft, &teams, result.lanes.as_deref(), &[])?);
    }
    let scheduled: Vec<_> = draft.season().matches(sheet.week).collect();
    let is_scheduled = |bowled: &Match| scheduled.iter().any(|pairing| pairing.has_the_teams_of(bowled));
    let reviewed: usize = matches.iter().map(|bowled| bowled.teams().count()).sum();
    if reviewed == sheet.teams.len() && !matches.iter().all(is_scheduled) {
        let is_position_round =
            draft.season().nights.get(&sheet.week).is_some_and(|night| night.position_round);
        draft.pair_week(sheet.week, matches, is_position_round)?;
    }
    Ok(())
}

/// Whether the sheet's coming weeks are those of a standard table.
pub fn is_on_a_standard_table(sheet: &PrintedSheet) -> bool {
    let is_a_team = |number| sheet.team(number).is_some();
    let regular = sheet.coming_weeks.iter().filter(|week| !week.is_position_round && !week.pairs.is_empty());
    let mut so_far = Vec::new();
    for week in regular {
        let mut pairs: Vec<_> = week.pairs.iter().collect();
        pairs.sort_by_key(|pair| first_lane_of(&pair.lanes));
        let matches =
            pairs.iter().map(|pair| pair.teams.into_iter().filter(|&number| is_a_team(number)).collect());
        so_far.push((week.week, matches.filter(|teams: &Vec<u16>| !teams.is_empty()).collect()));
    }
    let places =
        sheet.teams.iter().map(|team| usize::from(team.number)).max().unwrap_or(0).next_multiple_of(2);
    let has_weeks_left = sheet.coming_weeks.last().map(|last| last.week) < sheet.heading.last_week;
    has_weeks_left
        && !so_far.is_empty()
        && standard_tables::nights_after(places, is_a_team, &so_far).is_some()
}

/// Pairs the weeks after the printed ones from the standard table.
pub fn continue_standard_table(
    draft: &mut SeasonDraft,
    sheet: &PrintedSheet,
    position_rounds: &[Week],
) -> Result<(), Refusal> {
    let first = sheet.coming_weeks.last().map_or(sheet.week, |last| last.week).next();
    let weeks = draft.season().nights.range(first..).count() as u16;
    if weeks == 0 {
        return Ok(());
    }
    let position_rounds = position_rounds.iter().copied().filter(|&week| week >= first).collect();
    GenerateSchedule { weeks, from_week: Some(first), position_rounds, standard: true, ..Default::default() }
        .record(draft)
}

pub fn warn_of_unpaired_weeks(draft: &mut SeasonDraft, sheet: &PrintedSheet) {
    let season = draft.season();
    let nights = season.nights.iter().filter(|(_, night)| night.matches.is_empty() && !night.position_round);
    let unpaired: Vec<_> = nights.map(|(&week, _)| week).filter(|&week| !season.is_carried(week)).collect();
    let Some(&first) = unpaired.first() else { return };
    let generate = Action::ScheduleGenerate.with(Input::FromWeek, first);
    let generate = if is_on_a_standard_table(sheet) {
        generate
            .with(Input::Standard, true)
            .purpose("to go on with the standard table that the sheet's weeks are from")
    } else {
        generate.purpose("to make them")
    };
    let problem = format!("the schedule has no matches for {}", weeks_in_words(unpaired).unwrap_or_default());
    draft.warn(warning!(
        NoMatch,
        problem,
        Action::ImportSchedule.purpose("with the lane assignments that BLS prints"),
        generate
    ));
}
