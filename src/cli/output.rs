//! Writes to standard output. [`Context::print_reply`] prints a reply as text, JSON or CSV, and a [`CsvWriter`] streams
//! the rows of a long answer.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use serde::Serialize;
use serde_json::Value;

use super::args::Format;
use super::context::Context;
use super::layout::lay_out;
use super::rows::{add_csv_header, add_csv_line};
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

/// Writes rows of one shape as CSV, as they come.
pub(super) struct CsvWriter<'a> {
    out: &'a mut dyn Write,
    has_header: bool,
}

impl<'a> CsvWriter<'a> {
    pub fn new(out: &'a mut dyn Write) -> Self {
        Self { out, has_header: false }
    }

    pub fn write(&mut self, row: impl Serialize) -> Result<()> {
        let row = serde_json::to_value(row)?;
        let fields = row.as_object().into_iter().flatten();
        let mut text = Vec::with_capacity(512);
        if !std::mem::replace(&mut self.has_header, true) {
            add_csv_header(fields.clone().map(|(name, _)| name.as_str()), &mut text);
        }
        add_csv_line(fields.map(|(_, value)| value), &mut text);
        Ok(self.out.write_all(&text)?)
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
    let mut text = Vec::new();
    if !columns.is_empty() {
        add_csv_header(columns.iter().copied(), &mut text);
    }
    for row in rows {
        add_csv_line(columns.iter().map(|&column| &row[column]), &mut text);
    }
    Ok(print(&text)?)
}
