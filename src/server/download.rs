use axum::http::{
    HeaderName,
    header::{CONTENT_DISPOSITION, CONTENT_TYPE},
};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// Returns the headers of a download. The file's name keeps only the title's ASCII letters and digits.
pub fn attachment(title: &str, extension: &str, media_type: &str) -> [(HeaderName, String); 2] {
    let bare: String = title.nfd().filter(|&c| !is_combining_mark(c)).take(80).collect();
    let words: Vec<_> =
        bare.split(|c: char| !c.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "pinfall".to_owned() } else { words.join("-").to_ascii_lowercase() };
    [
        (CONTENT_TYPE, media_type.into()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{extension}\"")),
    ]
}
