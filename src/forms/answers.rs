//! A form's answers, after they have been parsed.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{app::Result, league::Code, server::read_fields, sheets::Source};

/// A form's answers, keyed by the names of its command's fields.
#[derive(Clone, Default)]
pub struct Answers(pub Map<String, Value>);

impl Answers {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(read_fields(self.0.clone()).map_err(|why| Code::InvalidValue.because(why))?)
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    /// Wraps an answer in a list. Use it when the command takes several values but the form asks for one.
    pub fn in_a_list(mut self, name: &str) -> Self {
        self.0.get_mut(name).into_iter().for_each(|value| *value = Value::Array(vec![value.take()]));
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    /// Returns an answer as text, or an empty string if the answer was left out.
    pub fn text(&self, name: &str) -> String {
        match self.0.get(name) {
            Some(Value::String(text)) => text.clone(),
            other => other.map(Value::to_string).unwrap_or_default(),
        }
    }

    /// Returns a field's text as a `Source`, so that it can be read like a file.
    pub fn source(&self, name: &str) -> Source {
        Source::new(format!("the {name} form"), self.text(name))
    }
}
