//! Turns an example command line into the API's request for the same operation, by the OpenAPI document.

use std::fs;

use serde_json::{Map, Value, json};

use super::{example_league::ExampleLeague, examples::Example};
use crate::{database::LEAGUE, server::ApiRequest};

/// Parameters that every route of a kind has, and that are never a command line's positional argument.
const SHARED: [&str; 5] = ["confirm", "file_name", "limit", "offset", "expected_version"];

/// Returns `None` if the API has no such operation.
pub fn request_for(example: &Example, openapi: &Value, league: &ExampleLeague) -> Option<ApiRequest> {
    let (path, method, operation) = find(openapi, &example.name.replace([' ', '-'], "_"))?;
    let in_query = operation["parameters"].as_array()?.iter().filter(|it| it["in"] == "query");
    let query_fields: Vec<_> = in_query.map(|it| (it["name"].as_str().unwrap(), &it["schema"])).collect();
    let json_body = &operation["requestBody"]["content"]["application/json"]["schema"];
    let body_fields = fields_of(json_body, openapi);

    let (mut positional, flags) = split(example, league);
    let mut request = ApiRequest {
        method: method.to_uppercase(),
        path: String::new(),
        body: Vec::new(),
        is_json: !json_body.is_null(),
    };
    if operation.get("requestBody").is_some() && !request.is_json {
        request.body = fs::read(league.database.path(&positional.remove(0))).unwrap_or_default();
    }
    let mut values = flags;
    let mut positional = positional.into_iter();
    let mut own_fields = if request.is_json { body_fields.clone() } else { query_fields };
    own_fields.sort_by_key(|(name, _)| example.place_in_usage(name));
    for (name, schema) in &own_fields {
        let is_a_flag =
            example.has_flag(&format!("--{}", name.replace('_', "-"))) && !is_named_twice(name, &body_fields);
        if !is_a_flag && !SHARED.contains(name) {
            let count = if kind_of(schema, openapi) == "array" { usize::MAX } else { 1 };
            values.extend(positional.by_ref().take(count).map(|value| (name.to_string(), value)));
        }
    }

    let mut body = Map::new();
    let mut query = Vec::new();
    for (name, value) in values {
        match body_fields.iter().find(|(field, _)| *field == name) {
            Some((_, schema)) if kind_of(schema, openapi) == "array" => {
                let items = value.split(',').map(|item| typed(item, &schema["items"], openapi));
                body.entry(name).or_insert(json!([])).as_array_mut().unwrap().extend(items);
            }
            Some((_, schema)) => _ = body.insert(name, typed(&value, schema, openapi)),
            None if name == "output" => query.push(("format".into(), value.rsplit('.').next()?.to_owned())),
            None if name != "dry_run" => query.push((name, value)),
            None => {}
        }
    }
    if example.is_a_write {
        query.extend(["dry_run", "confirm"].map(|name| (name.to_owned(), "true".to_owned())));
    }
    if request.is_json {
        request.body = serde_json::to_vec(&body).unwrap();
    }
    let prefix = openapi["servers"][0]["url"].as_str().unwrap_or_default();
    request.path = format!(
        "{prefix}{}?{}",
        path.replace("{league}", LEAGUE),
        serde_urlencoded::to_string(query).unwrap()
    );
    Some(request)
}

/// The command line's `--league` and `--season` say where to write, and a body's fields of those names are new names.
fn is_named_twice(name: &str, body_fields: &[(&str, &Value)]) -> bool {
    matches!(name, "league" | "season") && body_fields.iter().any(|(field, _)| *field == name)
}

fn find<'a>(openapi: &'a Value, id: &str) -> Option<(&'a str, &'a str, &'a Value)> {
    for (path, methods) in openapi["paths"].as_object()? {
        for (method, operation) in methods.as_object()? {
            if operation["operationId"] == id {
                return Some((path, method, operation));
            }
        }
    }
    None
}

/// Returns the example's positional arguments, and its flags with their values.
fn split(example: &Example, league: &ExampleLeague) -> (Vec<String>, Vec<(String, String)>) {
    let mut positional = Vec::new();
    let mut flags = Vec::new();
    let mut arguments = league.arguments_for(example).into_iter();
    while let Some(argument) = arguments.next() {
        match argument.strip_prefix("--") {
            Some(name) if example.flag_takes_a_value(&argument) => {
                flags.push((name.replace('-', "_"), arguments.next().unwrap()))
            }
            Some(name) => flags.push((name.replace('-', "_"), "true".into())),
            None => positional.push(argument),
        }
    }
    (positional, flags)
}

fn resolved<'a>(schema: &'a Value, openapi: &'a Value) -> &'a Value {
    if let Some(reference) = schema["$ref"].as_str() {
        return resolved(openapi.pointer(reference.trim_start_matches('#')).unwrap(), openapi);
    }
    let choices = schema["oneOf"].as_array().into_iter().flatten();
    choices.into_iter().find(|it| it["type"] != "null").map_or(schema, |it| resolved(it, openapi))
}

fn fields_of<'a>(schema: &'a Value, openapi: &'a Value) -> Vec<(&'a str, &'a Value)> {
    let schema = resolved(schema, openapi);
    let parts = schema["allOf"].as_array().into_iter().flatten().flat_map(|part| fields_of(part, openapi));
    let own =
        schema["properties"].as_object().into_iter().flatten().map(|(name, field)| (name.as_str(), field));
    parts.chain(own).collect()
}

fn kind_of<'a>(schema: &'a Value, openapi: &'a Value) -> &'a str {
    let kind = &resolved(schema, openapi)["type"];
    kind.as_str().or(kind[0].as_str()).unwrap_or("string")
}

fn typed(text: &str, schema: &Value, openapi: &Value) -> Value {
    if kind_of(schema, openapi) == "string" { json!(text) } else { text.parse().unwrap_or(json!(text)) }
}
