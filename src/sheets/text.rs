//! Decodes a file's bytes to text, however an editor or a spreadsheet saved them.

use std::{borrow::Cow, io, io::Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Source, Systems};
use crate::league::{Code, Place, Refusal};

/// The largest file that is read, in bytes. A big league's season, ball by ball, is under one megabyte.
pub const LARGEST_FILE: usize = 32 << 20;

/// Kinds of file that are not text, recognized by their first bytes.
const OTHER_KINDS: [(&[u8], &str); 5] = [
    (b"%PDF-", "a PDF, not plain text"),
    (b"{\\rtf", "a word processor's file, not plain text"),
    (b"\x89PNG", "a picture, not plain text"),
    (b"\xff\xd8\xff", "a picture, not plain text"),
    (b"SQLite format 3\0", "a database, not plain text"),
];

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { name: name.into(), bytes: bytes.into(), systems: Systems::default() }
    }

    /// Reads a stream no further than the size limit, so an endless stream is refused too.
    pub fn read(name: impl Into<String>, reader: impl io::Read) -> Result<Self, Refusal> {
        let mut source = Self::new(name, []);
        if let Err(error) = reader.take(LARGEST_FILE as u64 + 1).read_to_end(&mut source.bytes) {
            return Err(source.refusal(Code::UnreadableFile, format!("it can't be read: {error}")));
        }
        source.check_size()?;
        Ok(source)
    }

    pub(super) fn check_size(&self) -> Result<(), Refusal> {
        if self.bytes.len() > LARGEST_FILE {
            let message = format!("it is larger than {} MB: split it into smaller files", LARGEST_FILE >> 20);
            return Err(self.refusal(Code::TooLarge, message));
        }
        Ok(())
    }

    /// Returns a refusal of the file as a whole.
    pub(super) fn refusal(&self, code: Code, message: impl ToString) -> Refusal {
        code.because(message).at(self.place())
    }

    fn of_another_kind(&self, kind: &str) -> Refusal {
        let export =
            "have the program that made it save a CSV file or a workbook, or type it into a spreadsheet";
        self.refusal(Code::UnreadableFile, format!("this is {kind}")).fix(export)
    }

    pub(super) fn place(&self) -> Place {
        Place { file: self.name.clone(), ..Place::default() }
    }

    pub(super) fn line(&self, line: usize) -> Place {
        Place { line: Some(line), ..self.place() }
    }
}

/// Returns the file's text, with every line ending converted to `\n`.
pub fn decode_text(source: &Source) -> Result<String, Refusal> {
    source.check_size()?;
    if let Some((_, kind)) = OTHER_KINDS.iter().find(|(start, _)| source.bytes.starts_with(start)) {
        return Err(source.of_another_kind(kind));
    }
    let text = decode(&source.bytes).map_err(|why| source.refusal(Code::UnreadableFile, why))?;
    // Old DOS programs end a file with Ctrl-Z, and some exports have the byte-order mark twice.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches('\u{1a}');
    if is_json(text) {
        return Err(source.of_another_kind("JSON, not a sheet"));
    }
    if text.contains('\0') {
        return Err(source.refusal(Code::UnreadableFile, "it is not plain text: save it as text or as CSV"));
    }
    if !text.contains('\r') {
        return Ok(text.to_owned());
    }
    Ok(text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n"))
}

/// Returns whether the text is JSON, either one value or one on each line.
fn is_json(text: &str) -> bool {
    let mut values = serde_json::Deserializer::from_str(text).into_iter::<serde::de::IgnoredAny>();
    text.trim_start().starts_with(['{', '[']) && values.all(|value| value.is_ok())
}

fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, String> {
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or_else(|| (unmarked_encoding(bytes), 0));
    encoding.decode_without_bom_handling_and_without_replacement(&bytes[mark..]).ok_or_else(|| {
        format!("it is not plain text, or is damaged or mixed {}: save it again as UTF-8", encoding.name())
    })
}

/// Guesses the encoding of a file that has no byte-order mark. We don't use `charset-normalizer-rs`, because it
/// can't read UTF-16 without the mark, and takes files of mixed encodings for Windows-1252.
fn unmarked_encoding(bytes: &[u8]) -> &'static Encoding {
    // Digits, separators and Latin letters all have a zero as their high byte in UTF-16.
    let start = || bytes.iter().take(4096);
    let zeros = |parity| start().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    if zeros(0) + zeros(1) > start().len() / 8 {
        return if zeros(1) >= zeros(0) { UTF_16LE } else { UTF_16BE };
    }
    // Accents in Windows-1252 almost never form valid UTF-8, so a file with both was pasted together.
    let has_utf8_accents = || bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii());
    if str::from_utf8(bytes).is_ok() || has_utf8_accents() { UTF_8 } else { WINDOWS_1252 }
}
