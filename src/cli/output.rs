//! Writes to standard output. [`Context::print_reply`] prints a reply as text, JSON or CSV, and a [`RowWriter`] streams
//! the rows of a long answer.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::args::Format;
use super::context::Context;
use super::layout::lay_out;
use super::watcher::Terminal;
use crate::engine::Reply;
use crate::solver::work::Watcher;
use crate::wording::Document;
use crate::wording::rules::assumed_reels_note;

impl Context {
    /// `rows` names the field of `reply` that has the rows for CSV. Without one, the reply is a single row.
    pub fn print_reply(&self, reply: &impl Reply, rows: Option<&str>) -> Result<()> {
        match self.shared.format.unwrap_or(Format::Text) {
            Format::Text => Ok(show(|doc| reply.write_text(doc))?),
            Format::Json | Format::Jsonl => {
                let mut out = BufWriter::new(io::stdout().lock());
                serde_json::to_writer_pretty(&mut out, reply).map_err(io::Error::from)?;
                Ok(writeln!(out).and_then(|()| out.flush())?)
            }
            Format::Csv => {
                let reply = serde_json::to_value(reply)?;
                if rows.is_some() && reply["assumed_reels"] == true {
                    Terminal::new(self.shared.quiet).note(&assumed_reels_note());
                }
                print_csv(
                    rows.and_then(|field| reply[field].as_array()).map_or(std::slice::from_ref(&reply), Vec::as_slice),
                )
            }
        }
    }
}

pub(super) fn print(bytes: &[u8]) -> io::Result<()> {
    let mut out = io::stdout().lock();
    out.write_all(bytes).and_then(|()| out.flush())
}

pub(super) fn show(write: impl FnOnce(&mut Document)) -> io::Result<()> {
    show_document(&Document::of(write))
}

pub(super) fn show_document(doc: &Document) -> io::Result<()> {
    let mut out = anstream::stdout().lock();
    out.write_all(lay_out(doc).as_bytes()).and_then(|()| out.flush())
}

/// Writes rows of one shape as they come. In CSV a list takes a column for each of its items.
pub(super) struct RowWriter<'a> {
    out: &'a mut dyn Write,
    format: Format,
    /// The names of a list's items, until the header is written.
    items: Option<Vec<String>>,
}

impl<'a> RowWriter<'a> {
    pub fn new(out: &'a mut dyn Write, format: Format, items: Vec<String>) -> Self {
        Self { out, format, items: Some(items) }
    }

    pub fn write(&mut self, row: impl Serialize) -> Result<()> {
        if self.format == Format::Jsonl {
            return Ok(self.out.write_all((serde_json::to_string(&row)? + "\n").as_bytes())?);
        }
        let row = serde_json::to_value(row)?;
        let mut line = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
        let fields = row.as_object().into_iter().flatten();
        if let Some(items) = self.items.take() {
            let names = fields
                .clone()
                .flat_map(|(name, value)| if value.is_array() { &items[..] } else { std::slice::from_ref(name) });
            line.write_record(names.map(|name| csv_text(name)))?;
        }
        let cells = fields.flat_map(|(_, value)| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        line.write_record(cells.map(csv_cell))?;
        Ok(self.out.write_all(&line.into_inner()?)?)
    }
}

/// Text for a CSV cell. A spreadsheet would run what begins as a formula does, so that gets an apostrophe.
fn csv_text(text: &str) -> String {
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if is_formula { "'" } else { "" })
}

fn csv_cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => csv_text(text),
        other => other.to_string(),
    }
}

/// A column for each field that holds one value.
fn print_csv(rows: &[Value]) -> Result<()> {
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
    Ok(print(&writer.into_inner()?)?)
}
