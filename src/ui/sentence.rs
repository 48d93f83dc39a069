//! Turns a message into a sentence.

use crate::reports::capitalized;

/// Returns the text with a capital letter and a final period, which refusals and summaries don't have.
pub fn sentence(text: &str) -> String {
    let stop = if text.trim().ends_with(['.', '?', '!']) { "" } else { "." };
    capitalized(text.trim()) + stop
}
