//! Tables out. A report is described once, as a [`Document`], and rendered in every format.

mod card;
mod document;
mod render;

pub use card::*;
pub use document::*;
pub use render::*;
