//! Ten-pin scoring, ball by ball. It knows nothing of leagues.
//!
//! A frame's running total stays blank until its bonus balls are known:
//!
//! ```
//! use pinfall::scoring::{Ball, Game};
//!
//! let mut game = Game::new();
//! game.roll(Ball::new(10))?;
//! game.roll(Ball::new(7))?;
//! assert_eq!(game.frames()[0].score(), None);
//!
//! game.roll(Ball::new(3))?;
//! assert_eq!(game.frames()[0].score(), Some(20));
//! assert_eq!(game.to_string(), "X 7/");
//! assert_eq!(game.highest_possible(), 280);
//! # Ok::<(), pinfall::scoring::RollError>(())
//! ```
//!
//! A game also reads from score-sheet marks:
//!
//! ```
//! use pinfall::scoring::Game;
//!
//! let game: Game = "X X X 72 8/ F9 X 7/ 9- XX8".parse()?;
//! assert_eq!(game.total(), Some(180));
//! # Ok::<(), pinfall::scoring::MarksError>(())
//! ```

mod ball;
mod frame;
mod game;
mod leave;
mod marks;
#[cfg(test)]
mod tests;

pub use ball::Ball;
pub use frame::{Frame, Mark};
pub use game::{Game, RollError, Turn};
pub use leave::{Leave, LeaveError};
pub use marks::MarksError;
pub(crate) use marks::split_marks;

const PINS: u8 = 10;
const FRAMES: u8 = 10;
