//! Parses the text of one cell.

pub mod dates;
pub mod game_cell;
pub mod values;
