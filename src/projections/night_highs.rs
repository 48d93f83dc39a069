//! One bowler's highs on one night.

use crate::league::{Highs, Week};

#[derive(Debug, Clone, Copy)]
pub(super) struct NightHighs {
    pub week: Week,
    pub of_all: Highs,
    /// The highs among the games that can win an award. It is `None` for a night bowled as a substitute.
    pub for_awards: Option<Highs>,
}
