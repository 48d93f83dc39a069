//! Decodes a file's bytes to text, and names the kinds of file that are not text.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use crate::{
    league::{Code, Refusal},
    sheets::source::Source,
};

const PICTURE: &str = "a picture, not plain text";

/// Returns the file's text, with every line ending converted to `\n`.
pub fn decode_text(source: &Source) -> Result<String, Refusal> {
    source.check_size()?;
    if let Some(kind) = other_kind(&source.bytes) {
        return Err(of_another_kind(source, kind));
    }
    let text = decode(&source.bytes);
    // Old DOS programs end a file with Ctrl-Z.
    let text = text.trim_end_matches('\u{1a}');
    if is_drawing(text) {
        return Err(of_another_kind(source, PICTURE));
    }
    if is_json(text) {
        return Err(of_another_kind(source, "JSON, not a sheet"));
    }
    if text.contains('\0') {
        return Err(source.refusal(Code::UnreadableFile, "it is not plain text: save it as CSV, in UTF-8"));
    }
    if !text.contains('\r') {
        return Ok(text.to_owned());
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Decodes text in whichever encoding it appears to have. The detector is told to expect an American file, so
/// that a few accents are taken for Windows-1252.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"us"), Utf8Detection::Allow).decode(bytes).0
}

fn of_another_kind(source: &Source, kind: &str) -> Refusal {
    let export = "have the program that made it save a CSV file or a workbook, or type it into a spreadsheet";
    source.refusal(Code::UnreadableFile, format!("this is {kind}")).fix(export)
}

fn other_kind(bytes: &[u8]) -> Option<&'static str> {
    // Some pictures are marked by letters alone, and a list of names can also start with "BM" or "GIF".
    let is_binary = bytes.iter().take(64).any(|&byte| byte < b'\t') || matches!(bytes, [0x89 | 0xff, ..]);
    if infer::is_image(bytes) && is_binary {
        Some(PICTURE)
    } else if infer::archive::is_pdf(bytes) {
        Some("a PDF, not plain text")
    } else if infer::archive::is_rtf(bytes) {
        Some("a word processor's file, not plain text")
    } else if infer::archive::is_sqlite(bytes) && is_binary {
        Some("a database, not plain text")
    } else {
        None
    }
}

/// Returns whether the text is JSON, either one value or one on each line.
fn is_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    text.trim_start().starts_with(['{', '[']) && values.all(|value| value.is_ok())
}

/// Returns whether the text is an SVG picture, and not a web page that has one in it.
fn is_drawing(text: &str) -> bool {
    text.trim_start().starts_with('<') && text.trim_end().ends_with("</svg>")
}
