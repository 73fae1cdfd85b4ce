//! Text for 80 columns: lines, paragraphs and aligned tables. The styles are taken out where the output cannot show them.

use std::fmt::Display;

use comfy_table::{CellAlignment, Table, presets};

const WIDTH: usize = 79;
const BOLD: &str = "\x1b[1m";
const YELLOW: &str = "\x1b[33m";
const PLAIN: &str = "\x1b[0m";

#[derive(Default)]
pub(crate) struct Page(String);

impl Page {
    pub fn text(&self) -> &str {
        &self.0
    }

    /// A line that is never wrapped, such as a command to paste.
    pub fn line(&mut self, text: impl Display) {
        self.0 += &format!("{text}\n");
    }

    /// One empty line, unless there is one already.
    pub fn gap(&mut self) {
        if !self.0.ends_with("\n\n") {
            self.0.push('\n');
        }
    }

    pub fn paragraph(&mut self, text: impl Display) {
        self.wrapped("", text);
    }

    /// The answer itself.
    pub fn headline(&mut self, text: impl Display) {
        self.paragraph(format_args!("{BOLD}{text}{PLAIN}"));
    }

    /// What went wrong at a prompt, or what to watch for.
    pub fn hint(&mut self, text: impl Display) {
        self.paragraph(format_args!("{YELLOW}{text}{PLAIN}"));
    }

    /// A paragraph that hangs from a short label.
    pub fn field(&mut self, label: &str, text: impl Display) {
        self.wrapped(&format!("{label:<6} "), text);
    }

    pub fn wrapped(&mut self, lead: &str, text: impl Display) {
        let indent = " ".repeat(textwrap::core::display_width(lead));
        let options = textwrap::Options::new(WIDTH).initial_indent(lead).subsequent_indent(&indent);
        self.line(textwrap::fill(&text.to_string(), options.word_splitter(textwrap::WordSplitter::NoHyphenation)));
    }

    /// A table. Each heading begins with `<` or `>`, for a column that is set left or right.
    pub fn grid(&mut self, headings: &[impl AsRef<str>], rows: impl IntoIterator<Item = Vec<String>>) {
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        if headings.iter().any(|heading| heading.as_ref().len() > 1) {
            table.add_row(headings.iter().map(|heading| &heading.as_ref()[1..]));
        }
        table.add_rows(rows);
        for (column, heading) in table.column_iter_mut().zip(headings) {
            column.set_padding((2, 0));
            if heading.as_ref().starts_with('>') {
                column.set_cell_alignment(CellAlignment::Right);
            }
        }
        self.line(table.trim_fmt());
    }
}

/// A chance in percent. Only what is impossible or certain shows as 0% or 100%.
pub(crate) fn percent(chance: f64, decimals: usize) -> String {
    let step = 10f64.powi(-(decimals as i32));
    match 100.0 * chance {
        ..=0.0 => "0%".to_owned(),
        shown if shown >= 100.0 - 1e-11 => "100%".to_owned(),
        shown if shown < step / 2.0 => format!("<{step:.decimals$}%"),
        shown if shown > 100.0 - step / 2.0 => format!(">{:.decimals$}%", 100.0 - step),
        shown => format!("{shown:.decimals$}%"),
    }
}

/// `+1.25` or `-1.25`, and never `-0.00`.
pub(crate) fn signed(number: f64, decimals: usize) -> String {
    let digits = format!("{:.decimals$}", number.abs());
    let is_zero = digits.bytes().all(|digit| matches!(digit, b'0' | b'.'));
    format!(
        "{}{digits}",
        if is_zero {
            ""
        } else if number < 0.0 {
            "-"
        } else {
            "+"
        }
    )
}

/// A name in `width` columns. Names that are alike often differ at either end, so it is the middle that goes.
pub(crate) fn clipped(name: &str, width: usize) -> String {
    let columns = textwrap::core::display_width;
    if columns(name) <= width {
        return name.to_owned();
    }
    let cuts = || name.char_indices().map(|(cut, _)| cut);
    let head = &name[..cuts().take_while(|&cut| columns(&name[..cut]) <= width / 2).last().unwrap_or(0)];
    let tail = cuts().rev().take_while(|&cut| columns(head) + 1 + columns(&name[cut..]) <= width).last();
    format!("{head}…{}", &name[tail.unwrap_or(name.len())..])
}

pub(crate) fn capital(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().map_or(String::new(), |first| first.to_uppercase().chain(letters).collect())
}
