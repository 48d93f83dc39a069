//! From named values to a request's struct.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// The error names the field.
pub fn read_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| misread(&error))
}

/// It says what was expected, and not what came, which could be a password. serde has that only in its sentence.
fn misread(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let message = error.inner().to_string();
    let fault =
        message.rsplit_once(", expected ").map_or(message.clone(), |(_, what)| format!("expected {what}"));
    match error.path().iter().next() {
        Some(_) => format!("{}: {fault}", error.path()),
        None => fault,
    }
}
