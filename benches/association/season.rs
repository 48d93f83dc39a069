//! Made-up seasons from a seed: 20 five-person teams, three games a night, every ball recorded.

use std::fmt::Write;

use chrono::{Days, NaiveDate};
use fastrand::Rng;
use pinfall::scoring::{Ball, Game};

pub const TEAMS: usize = 20;
pub const TEAM_SIZE: usize = 5;
pub const WEEKS: usize = 33;

/// The same hundred people bowl every season, so a career has a row for each.
pub fn bowler(number: usize) -> String {
    format!("Made-up Bowler {number}")
}

pub fn rules(league: &str, season: usize) -> String {
    let year = 1960 + season;
    format!(
        "league = \"{league}\"\nseason = \"{year}\"\nteam_size = {TEAM_SIZE}\ngames = 3\n[handicap]\nbasis = 220\npercent = 90\n"
    )
}

pub fn roster() -> String {
    let row =
        |number| format!("Team {},{},{}\n", number / TEAM_SIZE + 1, bowler(number), 130 + number * 7 % 70);
    format!("team,bowler,entering_average\n{}", (0..TEAMS * TEAM_SIZE).map(row).collect::<String>())
}

pub fn schedule(season: usize) -> String {
    let first_night = NaiveDate::from_ymd_opt(1960 + season as i32, 9, 1).unwrap();
    let mut text = String::from("week,date,team_a,team_b\n");
    for (week, pair) in (0..WEEKS).flat_map(|week| (0..TEAMS / 2).map(move |pair| (week, pair))) {
        let turning = TEAMS - 1;
        let (home, away) =
            ((week + pair) % turning, if pair == 0 { turning } else { (week + turning - pair) % turning });
        let date = first_night + Days::new(7 * week as u64);
        writeln!(text, "{},{date},Team {},Team {}", week + 1, home + 1, away + 1).unwrap();
    }
    text
}

pub fn scores(season: usize, weeks: usize) -> String {
    let mut random = Rng::with_seed(season as u64);
    let mut text = String::from("week,team,bowler,game1,game2,game3\n");
    for (week, number) in
        (1..=weeks).flat_map(|week| (0..TEAMS * TEAM_SIZE).map(move |number| (week, number)))
    {
        let games = [(); 3].map(|()| game(&mut random).to_string()).join(",");
        writeln!(text, "{week},Team {},{},{games}", number / TEAM_SIZE + 1, bowler(number)).unwrap();
    }
    text
}

pub fn game(random: &mut Rng) -> Game {
    let mut game = Game::new();
    while let Some(turn) = game.next_turn() {
        let clears = random.u8(..100) < if turn.fresh_rack { 38 } else { 55 };
        let least = if turn.fresh_rack { 5 } else { 0 };
        game.roll(Ball::new(if clears { turn.standing } else { random.u8(least..turn.standing) })).unwrap();
    }
    game
}
