//! Tables out. A report is described once, as a [`Document`], and rendered in every format.
//!
//! A report's struct is the request for it: the command line's arguments and the API's query.

mod averages;
mod card;
mod cells;
mod document;
mod game;
mod notice;
mod recap;
mod render;
mod standings;
mod summary;

pub use averages::Averages;
pub use card::*;
pub use document::*;
pub use game::{GameCard, GameReport};
pub use notice::notice;
pub use recap::Recap;
pub use render::*;
pub use standings::Standings;
pub use summary::summary;

use crate::{league::Refusal, projections::Figures};

/// A report that needs nothing but one season.
pub trait SeasonReport {
    fn document(&self, figures: &Figures<'_>) -> Result<Document, Refusal>;
}
