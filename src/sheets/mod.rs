//! Reads imported files. A reader turns a file, as people save it, into typed rows that remember their places
//! in the file. Readers know nothing of what a league has recorded: `app` matches the rows to teams and
//! bowlers.

mod cells;
mod file_kind;
mod formats;
mod known_names;
mod lanes;
mod line_numbers;
mod options;
mod outline;
mod preview;
mod readers;
mod rows;
mod rules_file;
mod source;
pub mod standings_pdf;
mod systems;
mod table;
#[cfg(test)]
mod tests;
mod typed_date;

pub use cells::{dates::is_date, game_cell::read_cell, values::average as read_average};
pub use file_kind::FileKind;
pub use formats::text::decode_text;
pub use known_names::KnownNames;
pub use options::ReadOptions;
pub use outline::{FileOutline, outline};
pub use preview::{FilePreview, PreviewRow, preview_file};
pub use readers::{
    past_seasons::read_history,
    payments::read_payments,
    rolls::{read_rolls, score_rolls},
    roster::read_roster,
    roster_list::{read_roster_list, read_singles},
    schedule::{pairings_at_the_lanes, read_schedule},
    scores::read_scores,
    standings::read_standings,
};
pub use rows::*;
pub use rules_file::*;
pub use source::{LARGEST_FILE, Source};
pub use systems::Systems;
pub use table::left_out::LeftOutReason;
pub use typed_date::read_date;

pub use crate::league::At;
