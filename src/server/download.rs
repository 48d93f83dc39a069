use axum::http::{
    HeaderName,
    header::{CONTENT_DISPOSITION, CONTENT_TYPE},
};

use crate::reports::words::file_stem;

/// Returns the headers of a download.
pub fn attachment(title: &str, extension: &str, media_type: &str) -> [(HeaderName, String); 2] {
    let name = file_stem(title);
    [
        (CONTENT_TYPE, media_type.into()),
        (CONTENT_DISPOSITION, format!("attachment; filename=\"{name}.{extension}\"")),
    ]
}
