use crate::league::{Recorded, State};

/// What an entry did, in a sentence.
pub fn summary(action: &str, events: &[Recorded], _state: &State) -> String {
    format!("{action}: {} events", events.len())
}
