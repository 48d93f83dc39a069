//! A team's place in a table of standings.

use crate::league::{Points, TeamId};

/// A team in its division's table.
#[derive(Debug, Clone, Copy)]
pub struct Placed {
    pub team: TeamId,
    pub place: u16,
    pub won: Points,
}
