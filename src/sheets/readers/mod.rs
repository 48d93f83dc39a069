//! Turns a table into typed rows, with a reader for each kind of file.

pub mod bowling_years;
pub mod frame_columns;
pub mod game_columns;
pub mod night_average;
pub mod nights;
pub mod past_seasons;
pub mod payments;
pub mod repeated_games;
pub mod rolls;
pub mod roster;
pub mod roster_list;
pub mod roster_teams;
pub mod schedule;
pub mod schedule_grid;
pub mod scores;
pub mod series;
pub mod standings;
