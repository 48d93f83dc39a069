//! Splits settings that are typed as `key=value`.

use crate::{
    app::Result,
    league::{Refusal, refusal},
};

pub fn assignments(settings: &[String]) -> Result<Assignments, Refusal> {
    let split = |setting: &String| match setting.split_once('=') {
        Some((key, value)) => Ok((key.to_owned(), value.to_owned())),
        None => Err(refusal!(
            InvalidRules,
            "\"{setting}\" has no value",
            "write a setting as in handicap.basis=210"
        )),
    };
    settings.iter().map(split).collect()
}

pub(super) type Assignments = Vec<(String, String)>;
