//! Lays out a `Document` as text for 80 columns. [`lay_out`] always adds the styles, and the output stream removes them
//! where it cannot show them.

use comfy_table::{CellAlignment, Table, presets};

use super::spelling::AsFlags;
use crate::wording::document::{Document, GridColumn, Part};

const WIDTH: usize = 79;
const BOLD: &str = "\x1b[1m";
const YELLOW: &str = "\x1b[33m";
const PLAIN: &str = "\x1b[0m";

pub(super) fn lay_out(doc: &Document) -> String {
    let part = |part: &Part| match part {
        Part::Headline { text } => wrapped("", &format!("{BOLD}{}{PLAIN}", text.spelled(&AsFlags))),
        Part::Warning { text } => wrapped("", &format!("{YELLOW}{}{PLAIN}", text.spelled(&AsFlags))),
        Part::Paragraph { lead, text } => wrapped(lead, &text.spelled(&AsFlags)),
        Part::Line { text } => text.spelled(&AsFlags),
        Part::Gap => String::new(),
        Part::Grid { columns, rows } => grid(columns, rows),
    };
    doc.0.iter().map(|each| part(each) + "\n").collect()
}

fn wrapped(lead: &str, text: &str) -> String {
    let indent = " ".repeat(textwrap::core::display_width(lead));
    let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

fn grid(columns: &[GridColumn], rows: &[Vec<String>]) -> String {
    let mut table = Table::new();
    table.load_style(presets::NOTHING);
    if columns.iter().any(|column| !column.heading.is_empty()) {
        table.add_row(columns.iter().map(|column| &column.heading));
    }
    table.add_rows(rows);
    for (laid_out, column) in table.column_iter_mut().zip(columns) {
        laid_out.set_padding((2, 0));
        if column.right {
            laid_out.set_cell_alignment(CellAlignment::Right);
        }
    }
    table.trim_fmt()
}
