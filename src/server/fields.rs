//! Deserializes named values into a request's struct.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Deserializes the fields into `T`. An error message names the field that is wrong.
pub fn read_fields<T: DeserializeOwned>(fields: Map<String, Value>) -> Result<T, String> {
    serde_path_to_error::deserialize(Value::Object(fields)).map_err(|error| error.to_string())
}
