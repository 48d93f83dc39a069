//! Reads imported files. A reader turns a file, as people save it, into typed rows that remember their places
//! in the file. Readers know nothing of what a league has recorded: `app` matches the rows to teams and
//! bowlers.

mod blocks;
mod cell;
mod checks;
mod columns;
mod dates;
mod delimited;
mod duplicate_columns;
mod games;
mod grid;
mod header;
mod history;
mod lanes;
mod layout;
mod night_average;
mod nights;
mod numbered;
mod payments;
mod preview;
mod rolls;
mod roster;
mod roster_list;
mod roster_teams;
mod rows;
mod rules_file;
mod schedule;
mod schedule_grid;
mod scores;
mod series;
mod spread;
mod standings;
mod summary_rows;
mod systems;
mod table;
#[cfg(test)]
mod tests;
mod text;
mod two_rows;
mod values;
mod workbook;
mod xls_size_check;
mod zip_limits;

pub use cell::read_cell;
pub use history::read_history;
pub use payments::read_payments;
pub use preview::{FilePreview, PreviewRow, SheetKind, glance, team_names};
pub use rolls::{read_rolls, score_rolls};
pub use roster::read_roster;
pub use roster_list::{read_roster_list, read_singles};
pub use rows::*;
pub use rules_file::*;
pub use schedule::{pairings_at_the_lanes, read_schedule};
pub use scores::read_scores;
pub use standings::read_standings;
pub use systems::Systems;
pub use text::{LARGEST_FILE, decode_text};
