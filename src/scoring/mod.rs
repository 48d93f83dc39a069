//! Scoring ball by ball, in ten-pin and each other [`System`]. It knows nothing of leagues.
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
mod five_pin;
mod five_pin_sequence;
mod frame;
mod game;
mod leave;
mod marks;
mod system;
#[cfg(test)]
mod tests;
mod turn;

pub use ball::Ball;
pub(crate) use five_pin::{Letter, WORTH as FIVE_PINS};
pub use frame::{Frame, Mark};
pub use game::{Game, RollError};
pub(crate) use leave::DECK;
pub use leave::{Leave, LeaveError};
pub use marks::MarksError;
pub(crate) use marks::split_marks;
pub use system::{System, UnknownSystem};
pub use turn::Turn;

pub(crate) const FRAMES: u8 = 10;
