//! Files in. A reader turns a file as people save it into typed rows that remember where they stood.
//! It knows nothing of what a league has recorded: `app` matches the rows to teams and bowlers.

mod rows;
mod rules_file;
mod text;

pub use rows::*;
pub use rules_file::*;
pub use text::{LARGEST_FILE, decode_text};
