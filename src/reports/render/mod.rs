//! Renders a document in each output format.

mod data;
mod layout;
mod parts;
mod pdf;
#[cfg(test)]
mod tests;
mod text;
mod xlsx;

use std::io;

use clap::ValueEnum;
pub use data::json_rows;
pub use layout::Alignment;
pub use parts::Parts;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::Document;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Format {
    #[default]
    Table,
    Csv,
    Json,
    Xlsx,
    Pdf,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, ValueEnum, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Paper {
    #[default]
    Letter,
    A4,
}

impl Format {
    pub fn extension(self) -> &'static str {
        match self {
            Self::Table => "txt",
            Self::Csv => "csv",
            Self::Json => "json",
            Self::Xlsx => "xlsx",
            Self::Pdf => "pdf",
        }
    }

    pub fn content_type(self) -> &'static str {
        match self {
            Self::Table => "text/plain; charset=utf-8",
            Self::Csv => "text/csv; charset=utf-8",
            Self::Json => "application/json",
            Self::Xlsx => "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
            Self::Pdf => "application/pdf",
        }
    }

    pub fn from_extension(extension: &str) -> Option<Self> {
        Self::value_variants()
            .iter()
            .copied()
            .find(|format| format.extension().eq_ignore_ascii_case(extension))
    }
}

/// Renders a document. If `paper` is `None`, it is the usual paper of the document's region.
pub fn render(document: Document, format: Format, paper: impl Into<Option<Paper>>) -> io::Result<Vec<u8>> {
    let usual = if document.region.prints_on_a4() { Paper::A4 } else { Paper::Letter };
    let paper = paper.into().unwrap_or(usual);
    match format {
        Format::Table => Ok(text::render(&document.written()).into_bytes()),
        Format::Csv => data::csv(&document, true),
        Format::Json => data::json(&document),
        Format::Xlsx => xlsx::render(&document, paper).map_err(io::Error::other),
        Format::Pdf => pdf::render(document.written(), paper),
    }
}
