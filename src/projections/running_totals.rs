//! The teams' totals through a night, as that night caches them.

use std::{collections::BTreeMap, sync::OnceLock};

use super::Outcome;
use crate::league::{Highs, TeamId};

#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Totals {
    pub outcome: Outcome,
    pub scratch_pins: i32,
    pub total_pins: i32,
    pub highs: Highs,
}

/// The cached totals of every team through one night.
#[derive(Debug, Clone, Default)]
pub(super) struct RunningTotals {
    pub of_season: OnceLock<BTreeMap<TeamId, Totals>>,
    pub of_segment: OnceLock<BTreeMap<TeamId, Totals>>,
}
