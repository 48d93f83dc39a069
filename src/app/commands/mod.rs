//! The use cases that write. Each struct is the request itself: the command line's arguments and the API's
//! body, with its doc comments as their help. The pages' forms fill in the same structs.

mod arguments;
mod correct_date;
mod corrections;
mod create_league;
mod enter_night;
mod enter_scores;
mod erase;
mod last_games;
mod leagues;
mod next_season;
mod odd_nights;
mod people;
mod playoffs;
mod roll;
mod rosters;
mod schedule;
mod seasons;
mod take_back;
mod teams;
mod typed_cell;
mod undo;
mod versions;
mod weeks;

use arguments::*;
pub use correct_date::*;
pub use corrections::*;
pub use create_league::*;
pub use enter_night::*;
pub use enter_scores::*;
pub use erase::*;
pub use last_games::*;
pub use leagues::*;
pub use next_season::*;
pub use odd_nights::*;
pub use people::*;
pub use playoffs::*;
pub use roll::*;
pub use rosters::*;
pub use schedule::*;
pub use seasons::*;
pub use take_back::*;
pub use teams::*;
use typed_cell::read_typed;
pub use undo::*;
pub use weeks::*;
