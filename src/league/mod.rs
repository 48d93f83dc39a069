//! A league's rules, its events, the state that they fold into, and the decisions that accept or refuse
//! a command. Pure: no database, no clock, no randomness.

mod ids;
pub mod names;
mod numbers;
mod presets;
mod refusal;
pub mod rules;
mod score;

pub use ids::*;
pub use numbers::{Percent, Points, Tally};
pub use presets::Preset;
pub(crate) use refusal::refuse;
pub use refusal::{Code, Place, Refusal};
pub use rules::Rules;
pub use score::{Cause, PERFECT_GAME, Score};
