//! What the user typed into a form, kept unchanged so that the form can be shown again.

use axum::{
    Form,
    extract::{FromRequest, Multipart, Request},
    http::header::CONTENT_TYPE,
};
use maud::{Markup, html};
use serde::Deserialize;
use uuid::Uuid;

use crate::{
    server::{HttpErrorCode, Problem},
    sheets::{self, Source},
};

const COMMAND_ID: &str = "command_id";

/// The submitted names and values. A name may appear several times.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(transparent)]
pub struct Typed(Vec<(String, String)>);

impl Typed {
    pub fn all<'a>(&'a self, name: &str) -> impl Iterator<Item = &'a str> {
        self.0.iter().filter(move |(own, _)| own == name).map(|(_, text)| text.as_str())
    }

    /// Returns every name and value, in the order of the form's controls.
    pub fn pairs(&self) -> impl Iterator<Item = (&str, &str)> {
        self.0.iter().map(|(name, text)| (name.as_str(), text.as_str()))
    }

    /// Returns a field's trimmed text, or `None` if the field is missing or blank.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.all(name).map(str::trim).find(|text| !text.is_empty())
    }

    pub fn parse<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.parse().ok()
    }

    pub fn extend<'a>(&mut self, more: impl IntoIterator<Item = (&'a str, &'a str)>) {
        self.0.extend(more.into_iter().map(|(name, text)| (name.into(), text.into())));
    }

    pub fn command_id(&self) -> Option<Uuid> {
        self.parse(COMMAND_ID)
    }

    pub fn forget_command_id(&mut self) {
        self.0.retain(|(name, _)| name != COMMAND_ID);
    }

    /// Returns a hidden input with the command id. The id stays the same until the command is recorded, so a
    /// form that is sent twice is recorded once.
    pub fn command_id_field(&self) -> Markup {
        html! { input type="hidden" name=(COMMAND_ID) value=(self.command_id().unwrap_or_else(Uuid::now_v7)); }
    }

    /// Returns hidden inputs that carry the wanted fields through another page.
    pub fn hidden(&self, is_wanted: impl Fn(&str) -> bool) -> Markup {
        html! {
            @for (name, text) in self.0.iter().filter(|(name, _)| is_wanted(name)) {
                input type="hidden" name=(name) value=(text);
            }
        }
    }

    /// Reads a multipart form. An uploaded file becomes its text, and comes before any text that the form kept
    /// from an earlier upload.
    async fn from_parts(mut parts: Multipart) -> Result<Self, Problem> {
        let mut typed = Vec::new();
        while let Some(part) = parts.next_field().await.map_err(malformed)? {
            let name = part.name().unwrap_or_default().to_owned();
            let file = part.file_name().map(String::from);
            let bytes = part.bytes().await.map_err(malformed)?;
            typed.push((name, sheets::decode_text(&Source::new(file.unwrap_or_default(), bytes))?));
        }
        Ok(Self(typed))
    }
}

impl<S: Send + Sync> FromRequest<S> for Typed {
    type Rejection = Problem;

    /// Reads the fields from the query string of a GET request, or from the body of any other request.
    async fn from_request(request: Request, state: &S) -> Result<Self, Problem> {
        if request.headers().get(CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"))
        {
            return Self::from_parts(Multipart::from_request(request, state).await.map_err(malformed)?).await;
        }
        Ok(Form::from_request(request, state).await.map_err(malformed)?.0)
    }
}

pub fn malformed(error: impl std::fmt::Display) -> Problem {
    tracing::debug!(%error, "a form could not be read");
    HttpErrorCode::MalformedRequest.because("the form didn't arrive whole: go back and send it again")
}
