//! Deserializes named values into a request's struct.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Deserializes the fields into `T`. An error message names the field that is wrong.
pub fn read_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| misread(&error))
}

/// Describes a field's error by what was expected, and omits the value that was received, which could be a
/// password. serde gives the expectation only inside its message, so it is cut out of that text.
fn misread(error: &serde_path_to_error::Error<serde_json::Error>) -> String {
    let message = error.inner().to_string();
    let fault =
        message.rsplit_once(", expected ").map_or(message.clone(), |(_, what)| format!("expected {what}"));
    match error.path().iter().next() {
        Some(_) => format!("{}: {fault}", error.path()),
        None => fault,
    }
}
