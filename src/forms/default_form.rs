//! The form for an operation that has no hand-written one. It is built from the operation's fields and help.

use serde_json::Value;
use utoipa::ToSchema;

use super::{Control, Field, FormContext, Options, TOTALS};
use crate::{
    reports::capitalized,
    server::shape::{SchemaField, Shape},
};

/// Splits the operation's help into its first sentence and the rest. The text is never freed, so call this only
/// once for each operation.
pub fn title_and_about<T: ToSchema>() -> (&'static str, &'static str) {
    let help: &'static str = Shape::of::<T>().description().replace('\n', " ").leak();
    match help.split_once(". ") {
        Some((title, about)) => (title, hint(about).leak()),
        None => (help.trim_end_matches('.'), ""),
    }
}

/// Returns a control for each of the operation's fields, in the order in which its struct lists them.
pub fn fields<T: ToSchema + clap::Args>(context: &FormContext<'_>) -> Vec<Field> {
    let shape = Shape::of::<T>();
    let command = T::augment_args(clap::Command::new("form"));
    let mut fields: Vec<_> = shape.fields.iter().collect();
    fields.sort_by_key(|field| {
        let flag = field.name.replace('_', "-");
        command.get_arguments().position(|it| *it.get_id() == field.name || it.get_long() == Some(&flag))
    });
    fields.into_iter().map(|field| described(control(context, &shape, field), field)).collect()
}

fn control(context: &FormContext<'_>, shape: &Shape, field: &SchemaField) -> Field {
    let name = field.name.as_str();
    let label = &capitalized(&name.replace('_', " "));
    let own_schema = field.without_null();
    let schema = shape.resolved(&own_schema);
    let item = shape.resolved(&schema["items"]);
    let subject = name.rsplit('_').next().unwrap_or_default();
    let control = match (shape.kind_of(schema), subject) {
        (Some("boolean"), _) => return Field::tick(name, label),
        (Some("integer"), "week") => return context.weeks(name, label),
        (Some("integer"), _) if schema["minimum"] == 0 => Control::Number(TOTALS),
        (Some("integer"), _) => Control::Number(-TOTALS.end()..=*TOTALS.end()),
        (Some("array"), _) if item["enum"].is_array() => Control::Ticks(options(item)),
        (Some("array"), _) if item["format"] == "date" => Control::Dates,
        (Some("array"), _) if shape.kind_of(item) == Some("integer") => Control::Numbers(TOTALS),
        (Some("array"), _) => Control::Words,
        _ if schema["enum"].is_array() => Control::Pick(options(schema)),
        _ if schema["format"] == "date" => Control::Date,
        (_, "team" | "opponent") => return context.teams(name, label),
        (_, "bowler") => return context.anyone(name, label),
        _ => Control::Text(Vec::new()),
    };
    Field::new(name, label, control)
}

fn described(mut control: Field, field: &SchemaField) -> Field {
    if !field.is_required {
        control = control.optional();
    }
    let mut hint = hint(field.description());
    if matches!(control.control, Control::Words) {
        hint += " Give one to a line.";
    }
    if hint.is_empty() { control } else { control.hint(hint.trim()) }
}

fn options(schema: &Value) -> Options {
    let names = schema["enum"].as_array().into_iter().flatten().filter_map(Value::as_str);
    names.map(|name| (name.to_owned(), capitalized(&name.replace(['-', '_'], " ")))).collect()
}

/// Turns a line of command-line help into sentences. Such help has no final period, and may end in
/// `[default: …]`.
fn hint(help: &str) -> String {
    let help = help.replace('\n', " ");
    let (text, default) = help.split_once("[default: ").unwrap_or((&help, ""));
    let mut sentences = Vec::new();
    if !text.trim().is_empty() {
        sentences.push(format!("{}.", text.trim().trim_end_matches('.')));
    }
    if !default.is_empty() {
        sentences.push(format!("Left empty, it is {}.", default.trim_end_matches(']')));
    }
    sentences.join(" ")
}
