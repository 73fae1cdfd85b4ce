//! Encodes rows as CSV or JSON Lines. [`encode_csv`] and [`encode_json`] append a row of an export to a buffer, and
//! [`add_csv_line`] a row of any other answer.
//!
//! A position has hundreds of cells, most of them empty. The `csv` crate and serde would take them one by one, which is
//! several times slower than writing each run of empty cells at once.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use crate::engine::questions::export::{ExportRow, MOST_ACTIONS, MoveValue};

static COMMAS: LazyLock<String> = LazyLock::new(|| ",".repeat(MOST_ACTIONS));
static NULLS: LazyLock<String> = LazyLock::new(|| "null,".repeat(MOST_ACTIONS));

/// Each of the `actions` has a column for its value.
pub(super) fn encode_csv(row: &ExportRow, actions: &[String], out: &mut Vec<u8>) {
    if row.is_first {
        let actions = if row.move_values.is_some() { actions } else { &[] };
        add_csv_header(row.fields.iter().map(|(name, _)| *name).chain(actions.iter().map(String::as_str)), out);
    }
    row.fields.iter().for_each(|(_, value)| add_csv_cell(value, out));
    if let Some(values) = row.move_values {
        add_move_values(values, actions.len(), &COMMAS, out);
    }
    replace_last_comma(b"\n", out);
}

/// The values of the `actions` are one list, with the name `values`. No name needs an escape.
pub(super) fn encode_json(row: &ExportRow, actions: &[String], out: &mut Vec<u8>) {
    out.push(b'{');
    for (name, value) in row.fields {
        out.push(b'"');
        out.extend_from_slice(name.as_bytes());
        out.extend_from_slice(b"\":");
        add_json(value, out);
    }
    if let Some(values) = row.move_values {
        out.extend_from_slice(b"\"values\":[");
        add_move_values(values, actions.len(), &NULLS, out);
        replace_last_comma(b"],", out);
    }
    replace_last_comma(b"}\n", out);
}

pub(super) fn add_csv_header<'a>(names: impl Iterator<Item = &'a str>, out: &mut Vec<u8>) {
    names.for_each(|name| add_csv_text(name, out));
    replace_last_comma(b"\n", out);
}

pub(super) fn add_csv_line<'a>(cells: impl Iterator<Item = &'a Value>, out: &mut Vec<u8>) {
    cells.for_each(|cell| add_csv_cell(cell, out));
    replace_last_comma(b"\n", out);
}

/// Each cell is added with a comma after it, which the last one does not need.
fn replace_last_comma(ending: &[u8], out: &mut Vec<u8>) {
    out.pop_if(|last| *last == b',');
    out.extend_from_slice(ending);
}

/// Adds `cells` cells. Those without a value are copied from `empty_cells`, which has [`MOST_ACTIONS`] of them.
fn add_move_values(values: &[MoveValue], cells: usize, empty_cells: &str, out: &mut Vec<u8>) {
    let width = empty_cells.len() / MOST_ACTIONS;
    let empty = |count: usize| &empty_cells.as_bytes()[..count * width];
    let mut next = 0;
    for MoveValue { index, value } in values {
        out.extend_from_slice(empty(index - next));
        add_json(value, out);
        next = index + 1;
    }
    out.extend_from_slice(empty(cells - next));
}

fn add_json(value: &impl Serialize, out: &mut Vec<u8>) {
    serde_json::to_writer(&mut *out, value).unwrap_or_else(|cause| unreachable!("a cell is always JSON: {cause}"));
    out.push(b',');
}

fn add_csv_cell(value: &Value, out: &mut Vec<u8>) {
    match value {
        Value::Null => out.push(b','),
        Value::Bool(_) | Value::Number(_) => add_json(value, out),
        Value::String(text) => add_csv_text(text, out),
        Value::Array(_) | Value::Object(_) => add_csv_text(&value.to_string(), out),
    }
}

/// A spreadsheet would run what begins as a formula does, so that gets an apostrophe.
fn add_csv_text(text: &str, out: &mut Vec<u8>) {
    let apostrophe = if text.trim_start().starts_with(['=', '+', '-', '@']) { "'" } else { "" };
    if text.bytes().any(|byte| matches!(byte, b',' | b'"' | b'\r' | b'\n')) {
        out.extend_from_slice(format!("\"{apostrophe}{}\"", text.replace('"', "\"\"")).as_bytes());
    } else {
        out.extend_from_slice(apostrophe.as_bytes());
        out.extend_from_slice(text.as_bytes());
    }
    out.push(b',');
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn text_is_quoted_as_the_csv_crate_quotes_it(cells in prop::collection::vec("[a é,;'#\"\r\n\t]{0,4}", 2..5)) {
            let mut writer = csv::Writer::from_writer(Vec::new());
            writer.write_record(&cells).unwrap();
            let mut line = Vec::new();
            add_csv_header(cells.iter().map(String::as_str), &mut line);
            prop_assert_eq!(line, writer.into_inner().unwrap());
        }
    }

    #[test]
    fn moves_without_a_value_keep_their_places() {
        let actions = ["a", "b", "c", "d", "e"].map(str::to_owned);
        let values = [MoveValue { index: 1, value: 2.0 }, MoveValue { index: 2, value: 0.5 }];
        let fields = [("name", "=1,\"2\"".into()), ("none", Value::Null), ("less", Value::from(-1))];
        let row = ExportRow { is_first: true, fields: &fields, move_values: Some(&values) };
        let mut out = Vec::new();
        encode_csv(&row, &actions, &mut out);
        encode_json(&row, &actions, &mut out);
        let lines = [
            "name,none,less,a,b,c,d,e",
            r#""'=1,""2""",,-1,,2.0,0.5,,"#,
            r#"{"name":"=1,\"2\"","none":null,"less":-1,"values":[null,2.0,0.5,null,null]}"#,
        ];
        assert_eq!(String::from_utf8(out).unwrap(), lines.join("\n") + "\n");
    }
}
