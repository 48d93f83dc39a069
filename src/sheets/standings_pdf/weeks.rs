//! Works out how many games make a night, and which week a sheet's figures run through.
//!
//! A league can head its sheet with the week just bowled or with the next one, so the heading alone doesn't tell.

use super::{heading::read_date, sheet::PrintedSheet};
use crate::league::Week;

/// The numbers of games in a night, with the most usual first.
const USUAL_GAMES: [u8; 6] = [3, 4, 2, 5, 6, 1];

pub fn settle(sheet: &mut PrintedSheet, printed_on: Option<&str>) {
    let regulars = sheet.bowlers.iter().filter(|bowler| bowler.team.is_some());
    let mut games: Vec<_> = regulars.map(|bowler| bowler.games()).filter(|&games| games > 0).collect();
    games.sort_unstable();
    // The tenth with the most games is passed over, because a few bowlers may have pre-bowled.
    let full_attendance = games.get(games.len().saturating_sub(1 + games.len() / 10)).copied().unwrap_or(0);
    let heading_week = i32::from(sheet.heading.week.0);

    let scores = sheet.bowlers.iter().flat_map(|bowler| &bowler.scores);
    let last_game = scores.filter(|(_, score)| score.is_in_lineup()).map(|&(game, _)| game).max();
    let fits = |&a_night: &u8| {
        let a_night = i32::from(a_night);
        let whole_nights = games.iter().filter(|&&games| games % a_night == 0).count();
        let is_in_reach = (a_night * (heading_week - 1)..=a_night * heading_week).contains(&full_attendance);
        is_in_reach && 4 * whole_nights >= 3 * games.len()
    };
    sheet.games = last_game.or(USUAL_GAMES.into_iter().find(fits)).unwrap_or(USUAL_GAMES[0]);

    let games_before = i32::from(sheet.games) * (heading_week - 1);
    let has_points = sheet.teams.iter().any(|team| team.won.thousandths() > 0);
    let is_bowled = if full_attendance > games_before {
        true
    } else if full_attendance == games_before && (games_before > 0 || !has_points) {
        // Late in a season, fewer than a tenth may have bowled every night.
        games.last().is_some_and(|&most| most > games_before) && was_printed_after(sheet, printed_on)
    } else {
        was_printed_after(sheet, printed_on)
    };
    sheet.week = if is_bowled { sheet.heading.week } else { Week(sheet.heading.week.0 - 1) };
}

fn was_printed_after(sheet: &PrintedSheet, printed_on: Option<&str>) -> bool {
    let printed_on = printed_on.and_then(|text| read_date(text, sheet.heading.has_day_first));
    printed_on.is_none_or(|date| date >= sheet.heading.date)
}
