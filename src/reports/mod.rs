//! Tables out. A report is described once, as a [`Document`], and rendered in every format.

mod document;

pub use document::*;
