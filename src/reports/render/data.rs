//! Renders a document as CSV or JSON. These formats contain only the document's data table.

use std::{fmt::Write, io};

use crate::{
    league::names::looks_like_a_formula,
    reports::{Document, Table, Value},
};

pub fn csv(document: &Document, has_header: bool) -> io::Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(vec![]);
    if let Some(table) = document.data() {
        if has_header {
            writer.write_record(table.columns.iter().map(|column| &column.name))?;
        }
        let mut written = String::new();
        for row in &table.rows {
            for cell in row {
                match &cell.value {
                    Value::Text(text) if looks_like_a_formula(text) => {
                        writer.write_field(format!("'{text}"))?
                    }
                    Value::Respelled { for_programs, .. } if looks_like_a_formula(for_programs) => {
                        writer.write_field(format!("'{for_programs}"))?
                    }
                    Value::Text(text) => writer.write_field(text)?,
                    Value::Whole(number) => writer.write_field(itoa::Buffer::new().format(*number))?,
                    value => {
                        written.clear();
                        write!(written, "{value}").map_err(io::Error::other)?;
                        writer.write_field(&written)?;
                    }
                }
            }
            // This ends the row.
            writer.write_record(None::<&[u8]>)?;
        }
    }
    writer.into_inner().map_err(csv::IntoInnerError::into_error)
}

pub fn json(document: &Document) -> io::Result<Vec<u8>> {
    let mut bytes = serde_json::to_vec_pretty(&document.data().map(json_rows).unwrap_or_default())?;
    bytes.push(b'\n');
    Ok(bytes)
}

/// Returns one JSON object for each row, keyed by column name.
pub fn json_rows(table: &Table) -> Vec<serde_json::Value> {
    let names = || table.columns.iter().map(|column| column.name.as_str());
    table
        .rows
        .iter()
        .map(|row| names().zip(row.iter().map(|cell| json_value(&cell.value))).collect())
        .collect()
}

fn json_value(value: &Value) -> serde_json::Value {
    match value {
        Value::Blank => serde_json::Value::Null,
        Value::Whole(number) => (*number).into(),
        Value::Decimal { digits, places } => real(*digits, *places).into(),
        Value::Money(amount) => real(amount.cents(), 2).into(),
        Value::Text(_)
        | Value::Respelled { .. }
        | Value::Marked(..)
        | Value::Date(_)
        | Value::Written { .. } => value.to_string().into(),
    }
}

/// Converts a decimal to the nearest float, which prints with the same digits as the decimal.
pub fn real(digits: i64, places: u8) -> f64 {
    digits as f64 / 10_f64.powi(places.into())
}
