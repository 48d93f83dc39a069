//! A type's JSON schema. The same schema documents a request and guides its parsing, so the documentation and
//! the behavior can't differ.

use serde::de::DeserializeOwned;
use serde_json::{Map, Value, json};
use utoipa::ToSchema;

use super::{HttpErrorCode, Problem, read_fields};

pub type Object = Map<String, Value>;

#[derive(Debug, Clone)]
pub struct Shape {
    pub name: String,
    /// The type's own schema and the schemas that it refers to, by name.
    pub schemas: Object,
    /// The type's fields, including those of flattened types.
    pub fields: Vec<SchemaField>,
}

#[derive(Debug, Clone)]
pub struct SchemaField {
    pub name: String,
    pub is_required: bool,
    schema: Value,
    /// The field's JSON type.
    kind: String,
}

impl Shape {
    pub fn of<T: ToSchema>() -> Self {
        let mut schemas = vec![(T::name().into_owned(), T::schema())];
        T::schemas(&mut schemas);
        Self::new(&T::name(), schemas.into_iter().map(|(name, schema)| (name, json!(schema))).collect())
    }

    fn new(name: &str, schemas: Object) -> Self {
        let mut shape = Self { name: name.into(), schemas, fields: Vec::new() };
        shape.fields = shape.fields_of(&shape.reference());
        shape.schemas =
            shape.schemas.iter().map(|(name, schema)| (name.clone(), shape.merged(schema))).collect();
        shape
    }

    /// Merges the schema of a type with flattened parts into one object. In an `allOf`, a part that denies
    /// unknown fields would deny the fields of the other parts.
    fn merged(&self, schema: &Value) -> Value {
        if schema.get("allOf").is_none() {
            return schema.clone();
        }
        let fields = self.fields_of(schema);
        let required: Vec<_> =
            fields.iter().filter(|field| field.is_required).map(|field| &field.name).collect();
        let properties: Object =
            fields.iter().map(|field| (field.name.clone(), field.schema.clone())).collect();
        let about = schema["description"].as_str().unwrap_or_default();
        json!({ "type": "object", "description": about, "required": required, "properties": properties })
    }

    pub fn reference(&self) -> Value {
        json!({ "$ref": format!("#/components/schemas/{}", self.name) })
    }

    /// Returns the type's doc comment.
    pub fn description(&self) -> &str {
        self.schemas[&self.name]["description"].as_str().unwrap_or_default()
    }

    fn fields_of(&self, schema: &Value) -> Vec<SchemaField> {
        let schema = self.resolved(schema);
        let field = |(name, field): (&String, &Value)| SchemaField {
            name: name.clone(),
            schema: field.clone(),
            is_required: items(&schema["required"]).any(|required| required == name),
            kind: self.kind_of(field).unwrap_or("string").to_owned(),
        };
        let own = schema["properties"].as_object().into_iter().flatten().map(field);
        items(&schema["allOf"]).flat_map(|part| self.fields_of(part)).chain(own).collect()
    }

    /// Converts numbers to strings wherever the schema expects text, as for a ball, a score or a team's number.
    pub fn accept_numbers(&self, object: &mut Object) {
        self.accept_numbers_in(&self.fields, object);
    }

    fn accept_numbers_in(&self, fields: &[SchemaField], object: &mut Object) {
        for field in fields {
            let (schema, values) = match object.get_mut(&field.name) {
                Some(Value::Array(values)) => (&field.schema["items"], values.as_mut_slice()),
                Some(value) => (&field.schema, std::slice::from_mut(value)),
                None => continue,
            };
            for value in values {
                match value {
                    Value::Number(number) if self.is_plain_text(schema) => *value = number.to_string().into(),
                    Value::Object(inner) => self.accept_numbers_in(&self.fields_of(schema), inner),
                    _ => {}
                }
            }
        }
    }

    /// Returns whether the schema is a string with no `format`. That excludes dates and passwords, for which a
    /// number can't stand.
    fn is_plain_text(&self, schema: &Value) -> bool {
        let mut choices = items(&schema["oneOf"]).chain([schema]);
        self.kind_of(schema) == Some("string")
            && choices.all(|choice| self.resolved(choice)["format"].is_null())
    }

    pub fn kind_of<'a>(&'a self, schema: &'a Value) -> Option<&'a str> {
        let schema = self.resolved(schema);
        let kinds = items(&schema["type"]).chain([&schema["type"]]).filter_map(Value::as_str);
        let choices = items(&schema["oneOf"]).chain(items(&schema["anyOf"]));
        kinds.chain(choices.filter_map(|choice| self.kind_of(choice))).find(|&kind| kind != "null")
    }

    pub fn resolved<'a>(&'a self, schema: &'a Value) -> &'a Value {
        let name = schema["$ref"].as_str().and_then(|path| path.rsplit('/').next());
        name.and_then(|name| self.schemas.get(name)).unwrap_or(schema)
    }
}

impl SchemaField {
    pub fn description(&self) -> &str {
        let mut schemas = items(&self.schema["oneOf"]).chain([&self.schema]);
        schemas.find_map(|schema| schema["description"].as_str()).unwrap_or_default()
    }

    /// Returns the field's schema with null removed. A query string has no null: the parameter is left out
    /// instead.
    pub fn without_null(&self) -> Value {
        let choice = items(&self.schema["oneOf"]).find(|choice| choice["type"] != "null");
        let mut schema = choice.unwrap_or(&self.schema).clone();
        if schema["type"].is_array() {
            schema["type"] = self.kind.as_str().into();
        }
        if let Value::Object(keywords) = &mut schema {
            keywords.retain(|_, value| !value.is_null());
        }
        schema
    }
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// Converts a query string to the JSON object that has the same fields. A list is given by repeating the
/// parameter.
pub fn read_query(query: &str, shapes: &[Shape]) -> Result<Object, Problem> {
    let pairs: Vec<(String, String)> = serde_urlencoded::from_str(query).map_err(malformed)?;
    let mut object = Object::new();
    for (name, text) in pairs {
        let value = match find_field(shapes, &name, "parameter")?.kind.as_str() {
            "array" => {
                if let Value::Array(list) = object.entry(name).or_insert(json!([])) {
                    list.push(text.into());
                }
                continue;
            }
            "boolean" if text.is_empty() => true.into(),
            "boolean" | "integer" | "number" => text.parse().unwrap_or(Value::String(text)),
            _ => text.into(),
        };
        if object.contains_key(&name) {
            return Err(malformed(format!("the parameter {name} is given twice: give it once")));
        }
        object.insert(name, value);
    }
    Ok(object)
}

/// Finds a field by name, and refuses an unknown name, because a misspelled `dry_run` or `expected_version`
/// must never be ignored.
pub fn find_field<'a>(shapes: &'a [Shape], name: &str, what: &str) -> Result<&'a SchemaField, Problem> {
    let fields = || shapes.iter().flat_map(|shape| &shape.fields);
    fields().find(|field| field.name == name).ok_or_else(|| {
        let known: Vec<_> = fields().map(|field| field.name.as_str()).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        malformed(format!("there is no {what} {:?}: this route takes {known}", shortened(name)))
    })
}

pub fn read<T: DeserializeOwned>(object: Object) -> Result<T, Problem> {
    read_fields(object).map_err(|why| malformed(shortened(why)))
}

pub fn malformed(detail: impl ToString) -> Problem {
    HttpErrorCode::MalformedRequest.because(detail)
}

fn shortened(text: impl ToString) -> String {
    text.to_string().chars().take(300).collect()
}
