//! Makes an answer's CSV for a download. A long one waits in a temporary file, so that it takes little memory and a
//! slow download holds no transaction open.

use std::{env, io::Write};

use tempfile::SpooledTempFile;

use super::{App, Query, ReadContext, Result, SystemError};
use crate::{
    league::refuse,
    reports::{Document, Format, Parts},
};

const MOST_BYTES_IN_MEMORY: usize = 1 << 20;
/// This is about four million games.
const MOST_BYTES: usize = 512 << 20;

pub struct Csv {
    pub title: String,
    pub caveats: Vec<String>,
    pub file: SpooledTempFile,
}

/// Returns the answer as CSV, in a file that starts with the bytes of `prefix`.
pub async fn csv_of(app: &App, read_context: &ReadContext, query: &dyn Query, prefix: &str) -> Result<Csv> {
    let unwritten = |error| SystemError::file(env::temp_dir())(error);
    let mut parts =
        Parts::of(Format::Csv).ok_or_else(|| SystemError::internal("CSV can't be made in parts"))?;
    let mut csv =
        Csv { title: String::new(), caveats: Vec::new(), file: SpooledTempFile::new(MOST_BYTES_IN_MEMORY) };
    csv.file.write_all(prefix.as_bytes()).map_err(unwritten)?;
    let mut length = 0;
    let mut add = |part: Document| {
        csv.title.clone_from(&part.title);
        csv.caveats.clone_from(&part.caveats);
        let bytes = parts.next(part).map_err(SystemError::internal)?;
        length += bytes.len();
        if length > MOST_BYTES {
            refuse!(
                TooLarge,
                format!("the file would be over {} MB", MOST_BYTES >> 20),
                "ask for one league, one season or a range of dates"
            );
        }
        Ok(csv.file.write_all(&bytes).map_err(unwritten)?)
    };
    query.answer_in_parts(app, read_context, &mut add).await?;
    Ok(csv)
}
