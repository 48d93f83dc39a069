//! One setting as the user typed it, with its place in the file.

use crate::league::{Code, FieldAtFault, Place, Refusal};

/// One setting, as someone typed it.
pub(super) struct TypedSetting {
    pub key: String,
    pub text: String,
    pub place: Option<Place>,
}

impl TypedSetting {
    pub fn of((key, text): &(String, String)) -> Self {
        Self {
            key: key.trim().to_lowercase(),
            text: text.trim().trim_matches(['"', '\'']).into(),
            place: None,
        }
    }

    pub fn unsets(&self) -> bool {
        self.text.is_empty() || self.text.eq_ignore_ascii_case("none")
    }

    pub fn refusal(&self, why: &str) -> Refusal {
        let field = Some(FieldAtFault::Setting(excerpt(&self.key)));
        Refusal { field, place: self.place.clone().map(Box::new), ..Code::InvalidRules.because(why) }
    }
}

/// Returns enough of a user's text to recognize it by, made safe to print.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(60).map(|c| if c.is_control() { '\u{fffd}' } else { c }).collect()
}
