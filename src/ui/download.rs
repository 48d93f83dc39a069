//! A page's report as a file to download.

use axum::response::{IntoResponse, Response};
use maud::{Markup, html};
use serde::Deserialize;

use super::PageResult;
use crate::{
    app::SystemError,
    reports::{Document, Format, Paper, render},
    server::attachment,
};

/// The format and paper size that were requested, if a page's report is wanted as a file.
/// Excel shows the accents in a CSV file correctly only if the file starts with this.
pub const BYTE_ORDER_MARK: &str = "\u{feff}";

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Download {
    pub format: Option<Format>,
    paper: Option<Paper>,
}

impl Download {
    /// Draws the download buttons for a form that is sent by GET. They submit to `address` if it is given, and
    /// otherwise to the form's own action.
    pub fn buttons(what: &str, address: Option<&str>) -> Markup {
        html! {
            @for (format, label) in [("pdf", "PDF"), ("xlsx", "Workbook"), ("csv", "CSV")] {
                button.small name="format" value=(format) aria-label={ (what) ": " (label) } formaction=[address] { (label) }
            }
        }
    }

    pub fn of(self, document: Document, name: &str) -> PageResult<Response> {
        let format = self.format.unwrap_or(Format::Pdf);
        let name = document.file_name.as_deref().unwrap_or(name);
        let headers = attachment(name, format.extension(), format.content_type());
        let mut bytes = render(document, format, self.paper).map_err(SystemError::internal)?;
        if format == Format::Csv {
            bytes.splice(..0, BYTE_ORDER_MARK.bytes());
        }
        Ok((headers, bytes).into_response())
    }
}
