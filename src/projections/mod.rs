//! What the games add up to. One pure pass over a season gives every average, handicap and point, with
//! the reason for each, so none of them is ever stored and a correction leaves nothing to repair.

mod averages;
mod bowlers;
mod figures;
mod handicap;
mod lines;
mod matches;
mod moved;
mod standings;
mod verdicts;

pub use averages::{Applied, Basis, Counted};
pub use bowlers::BowlerSeason;
pub use figures::{Figures, NightFigures};
pub use handicap::{Formula, Handicap, TeamHandicap};
pub use lines::{Line, Played};
pub use matches::{Lineup, MatchFigures, Round, Side, Slot};
pub use moved::{Figure, Move, as_bowled, moves};
pub use standings::Standing;
pub use verdicts::{Outcome, Verdict};
