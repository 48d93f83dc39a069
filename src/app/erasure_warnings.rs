//! The warnings that erased text may still be somewhere.

use std::path::Path;

use crate::league::{Warning, warning};

pub(super) fn left_behind(place: &str, why: &dyn std::fmt::Display) -> Warning {
    warning!(
        Unchanged,
        "the erased text may still be in {place} ({why})",
        "erase them again, under the name that they now have"
    )
}

pub(super) fn out_of_reach(folder: &Path) -> Warning {
    let problem =
        format!("the folder {} is missing, so its files still have the erased text", folder.display());
    warning!(Unchanged, problem, "if it still exists, connect its drive and erase them again, by #number")
}
