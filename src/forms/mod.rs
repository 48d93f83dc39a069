//! Forms as data: their fields, what was typed into them, and the command that they fill in.
//!
//! A feature describes its forms with these types, and `web` draws them.

mod answers;
mod context;
pub mod default_form;
mod field;
pub mod singles;
mod task;
mod typed;

pub use answers::Answers;
pub use context::{FormContext, VACANT};
pub use field::{Blank, Control, Field, Options, PlaceOnForm};
pub use task::{
    Care, FormFields, RunTask, SMALL, Section, TOTALS, Task, Then, WEEKS, new_bowler, scores, with_commas,
};
pub use typed::{Typed, malformed};
