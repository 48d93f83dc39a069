//! The part of a match that a contest covers: one game, or the series.

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Span {
    /// One game, identified by its number in the night.
    Game(u8),
    Series,
}

impl Span {
    pub fn game(self) -> Option<u8> {
        if let Self::Game(number) = self { Some(number) } else { None }
    }
}
