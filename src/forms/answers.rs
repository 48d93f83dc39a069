//! A form's answers, once they have been read.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{app::Result, league::Code, server::read_fields, sheets::Source};

/// A form's answers, under the names of its command's fields.
#[derive(Clone)]
pub struct Answers(pub Map<String, Value>);

impl Answers {
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        Ok(read_fields(self.0.clone()).map_err(|why| Code::InvalidValue.because(why))?)
    }

    pub fn with(mut self, name: &str, value: impl Into<Value>) -> Self {
        self.0.insert(name.into(), value.into());
        self
    }

    /// For a field that takes several values, of which the form asks for one.
    pub fn in_a_list(mut self, name: &str) -> Self {
        self.0.get_mut(name).into_iter().for_each(|value| *value = Value::Array(vec![value.take()]));
        self
    }

    pub fn without(mut self, name: &str) -> Self {
        self.0.remove(name);
        self
    }

    /// Empty where it was left out.
    pub fn text(&self, name: &str) -> String {
        match self.0.get(name) {
            Some(Value::String(text)) => text.clone(),
            other => other.map(Value::to_string).unwrap_or_default(),
        }
    }

    /// A field's text, as a file.
    pub fn source(&self, name: &str) -> Source {
        Source::new(format!("the {name} form"), self.text(name))
    }
}
