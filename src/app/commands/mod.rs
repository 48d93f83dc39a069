//! The use cases that write. Each struct is the request itself: the command line's arguments, the API's
//! body and the pages' form, with its doc comments as their help.

mod corrections;
mod create_league;
mod enter_scores;
mod erase;
mod people;
mod roll;
mod undo;

pub use corrections::*;
pub use create_league::*;
pub use enter_scores::*;
pub use erase::*;
pub use people::*;
pub use roll::*;
pub use undo::*;
