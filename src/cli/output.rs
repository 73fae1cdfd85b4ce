//! Writing an answer to standard output, as text, JSON or CSV.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::args::Format;
use super::context::Context;
use super::render::Page;
use crate::store::{Durability, replace};
use crate::text::Error;

impl Context {
    /// `rows` is the field of `reply` that is its table; without one, the reply is a single row.
    pub fn answer(&self, reply: &impl Serialize, rows: Option<&str>, text: impl FnOnce(&mut Page)) -> Result<()> {
        let bytes = match self.shared.format.unwrap_or(Format::Text) {
            Format::Text => return Ok(show(text)?),
            Format::Json | Format::Jsonl => (serde_json::to_string_pretty(reply)? + "\n").into_bytes(),
            Format::Csv => {
                let reply = serde_json::to_value(reply)?;
                to_csv(
                    rows.and_then(|field| reply[field].as_array()).map_or(std::slice::from_ref(&reply), Vec::as_slice),
                )?
            }
        };
        let mut out = io::stdout().lock();
        Ok(out.write_all(&bytes).and_then(|()| out.flush())?)
    }
}

pub(super) fn show(text: impl FnOnce(&mut Page)) -> io::Result<()> {
    let mut page = Page::default();
    text(&mut page);
    let mut out = anstream::stdout().lock();
    out.write_all(page.text().as_bytes()).and_then(|()| out.flush())
}

pub(super) fn save(path: &Path, text: &str) -> Result<(), Error> {
    replace(path, Durability::Flushed, |out| out.write_all(text.as_bytes()).map(Ok))
}

/// Text for a CSV cell. A spreadsheet would run what begins as a formula does, so that gets an apostrophe.
pub(super) fn csv_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

pub(super) fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text),
        other => other.to_string(),
    }
}

/// A column for each field that holds one value.
fn to_csv(rows: &[Value]) -> Result<Vec<u8>> {
    let mut columns: Vec<&str> = Vec::new();
    for (field, value) in rows.iter().filter_map(Value::as_object).flatten() {
        if !value.is_array() && !value.is_object() && !columns.contains(&field.as_str()) {
            columns.push(field);
        }
    }
    let mut writer = csv::Writer::from_writer(Vec::new());
    if !columns.is_empty() {
        writer.write_record(&columns)?;
    }
    rows.iter().try_for_each(|row| writer.write_record(columns.iter().map(|&column| csv_cell(&row[column]))))?;
    Ok(writer.into_inner()?)
}
