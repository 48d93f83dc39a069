//! The refusals of a PDF that more than one stage of reading can give.

use crate::league::{Refusal, refusal};

pub fn damaged() -> Refusal {
    refusal!(UnreadableFile, "this PDF is damaged", "download it again, or save it again from BLS")
}

pub fn too_large(how: String) -> Refusal {
    refusal!(
        TooLarge,
        "this PDF {how}, which no standings sheet from BLS is known to need",
        "save one week's sheet from BLS itself, and don't scan it"
    )
}
