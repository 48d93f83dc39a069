//! The names of the parts of a split season.

use crate::projections::Figures;

/// Returns a segment's name, such as `First half`, `Last third` or `Segment 4`.
pub fn segment_name(figures: &Figures<'_>, number: usize) -> String {
    match (number, figures.season.segments().len()) {
        (1, 2) => "First half".into(),
        (2, 2) => "Second half".into(),
        (1, 3) => "First third".into(),
        (2, 3) => "Second third".into(),
        (3, 3) => "Last third".into(),
        _ => format!("Segment {number}"),
    }
}
