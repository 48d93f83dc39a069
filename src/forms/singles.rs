//! Adapts the forms to a singles league. There, each bowler is stored as a team of one, which nobody should see.

use super::{Control, Field};
use crate::projections::Figures;

pub fn is_singles(figures: &Figures<'_>) -> bool {
    figures.season.is_singles(figures.people())
}

/// Returns one of our own titles, labels or hints as this season's secretary should read it.
pub fn wording_for(figures: &Figures<'_>, text: &str) -> String {
    if !is_singles(figures) {
        return text.to_owned();
    }
    text.replace("team", "bowler").replace("Team", "Bowler")
}

/// Adapts a form's fields to the season. In a singles league, a form that asks for a bowler doesn't also offer
/// a team, and a form that asks for a team calls it a bowler.
pub fn fields_for(figures: &Figures<'_>, mut fields: Vec<Field>) -> Vec<Field> {
    if !is_singles(figures) {
        return fields;
    }
    if fields.iter().any(|field| ["bowler", "payer"].contains(&field.name.as_str())) {
        fields.retain(|field| field.is_required() || !["team", "to_team"].contains(&field.name.as_str()));
    }
    // A note can quote what users have typed, so it is left as it is.
    for field in fields.iter_mut().filter(|field| !matches!(field.control, Control::Note)) {
        field.label = wording_for(figures, &field.label);
        field.hint = field.hint.as_deref().map(|hint| wording_for(figures, hint));
        // These choices are our own words. A drop-down list may hold names.
        if let Control::OneOf(options) | Control::Ticks(options) = &mut field.control {
            for (_, label) in options {
                *label = wording_for(figures, label);
            }
        }
    }
    fields
}
