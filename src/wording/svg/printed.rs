//! Lays a [`Document`] out on one sheet of A4, in SVG.
//!
//! `guide` calls [`to_svg`] for its printable form. A document that is too long for the sheet is set in smaller type.

use quick_xml::escape::escape;

use crate::wording::document::{Document, GridColumn, Part};
use crate::wording::shortened;

/// The width of the sheet in SVG units. A wider sheet has the same size on paper, so its type is smaller.
const LEAST_WIDTH: usize = 840;
const MARGIN: usize = 64;
const LINE_HEIGHT: usize = 26;
/// At least the mean width of a letter, in any common sans-serif face.
const LETTER_WIDTH: usize = 9;
const INK: &str = "#1b1b1b";
const ACCENT: &str = "#00558c";

struct Layout {
    width: usize,
    elements: Vec<String>,
    /// The last baseline.
    y: usize,
}

pub(crate) fn to_svg(doc: &Document) -> String {
    let mut layout = Layout::of(doc, LEAST_WIDTH);
    while layout.y + MARGIN > layout.height() {
        layout = Layout::of(doc, layout.width + 42);
    }
    let width = layout.width;
    let height = layout.height();
    let elements = layout.elements.join("\n");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"210mm\" height=\"297mm\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"17\" fill=\"{INK}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{elements}\n</svg>\n"
    )
}

impl Layout {
    fn of(doc: &Document, width: usize) -> Self {
        let mut layout = Self { width, elements: Vec::new(), y: MARGIN };
        for (place, part) in doc.0.iter().enumerate() {
            match part {
                Part::Headline { text } => layout.headline(&text.to_string(), if place == 0 { 30 } else { 21 }),
                Part::Paragraph { lead, text } => layout.paragraph(lead, &text.to_string()),
                Part::Warning { text } | Part::Line { text } => layout.paragraph("", &text.to_string()),
                Part::Gap => layout.y += LINE_HEIGHT / 2,
                Part::Grid { columns, rows } => layout.grid(columns, rows),
            }
        }
        layout
    }

    fn height(&self) -> usize {
        self.width * 297 / 210
    }

    fn text(&mut self, x: usize, style: &str, text: &str) {
        self.elements.push(format!("<text x=\"{x}\" y=\"{}\"{style}>{}</text>", self.y, escape(text)));
    }

    fn horizontal_line(&mut self, end: usize, colour: &str) {
        self.elements.push(format!("<path d=\"M{MARGIN} {}H{end}\" stroke=\"{colour}\"/>", self.y + 8));
    }

    fn headline(&mut self, text: &str, size: usize) {
        for line in textwrap::wrap(text, (self.width - 2 * MARGIN) * 9 / (5 * size)) {
            self.y += size + 10;
            self.text(MARGIN, &format!(" font-size=\"{size}\" font-weight=\"bold\" fill=\"{ACCENT}\""), &line);
        }
        self.horizontal_line(self.width - MARGIN, ACCENT);
        self.y += 8;
    }

    fn paragraph(&mut self, lead: &str, text: &str) {
        let x = MARGIN + if lead.is_empty() { 0 } else { 36 };
        self.y += 5;
        for (place, line) in
            textwrap::wrap(text, (self.width - MARGIN - x) * 10 / (LETTER_WIDTH * 10 - 6)).iter().enumerate()
        {
            self.y += LINE_HEIGHT - 3;
            if place == 0 && !lead.trim().is_empty() {
                self.text(x - 10, " text-anchor=\"end\" font-weight=\"bold\"", lead.trim());
            }
            self.text(x, "", line);
        }
    }

    fn grid(&mut self, columns: &[GridColumn], rows: &[Vec<String>]) {
        let headings: Vec<String> = columns.iter().map(|column| column.heading.clone()).collect();
        let width = (self.width - 2 * MARGIN) / columns.len();
        for (place, row) in [&headings].into_iter().chain(rows).enumerate() {
            self.y += LINE_HEIGHT;
            for (number, (column, cell)) in columns.iter().zip(row).enumerate() {
                let (x, anchor) = if column.right { (width * 3 / 4, " text-anchor=\"end\"") } else { (0, "") };
                let style = format!("{anchor}{}", if place == 0 { " fill=\"#666\"" } else { "" });
                self.text(MARGIN + number * width + x, &style, &shortened(cell, width * 3 / 2 / LETTER_WIDTH));
            }
            self.horizontal_line(self.width - MARGIN, "#ddd");
        }
        self.y += 8;
    }
}
