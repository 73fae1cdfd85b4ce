//! A document as one sheet of A4, in SVG. What is too long for the sheet is set smaller.

use quick_xml::escape::escape;

use super::document::{Document, GridColumn, Part};

/// In units of which a line of text has 26.
const LEAST_WIDTH: usize = 840;
const MARGIN: usize = 64;
const LINE: usize = 26;
/// At least the mean width of a letter, in any common sans-serif face.
const LETTER: usize = 9;
const INK: &str = "#1b1b1b";
const ACCENT: &str = "#00558c";

struct Sheet {
    width: usize,
    marks: Vec<String>,
    /// The last baseline.
    y: usize,
}

pub(crate) fn page(doc: &Document) -> String {
    let mut sheet = Sheet::of(doc, LEAST_WIDTH);
    while sheet.y + MARGIN > sheet.height() {
        sheet = Sheet::of(doc, sheet.width + 42);
    }
    let width = sheet.width;
    let height = sheet.height();
    let marks = sheet.marks.join("\n");
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"210mm\" height=\"297mm\" viewBox=\"0 0 {width} {height}\" \
         font-family=\"Helvetica, Arial, sans-serif\" font-size=\"17\" fill=\"{INK}\">\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"white\"/>\n{marks}\n</svg>\n"
    )
}

impl Sheet {
    fn of(doc: &Document, width: usize) -> Self {
        let mut sheet = Self { width, marks: Vec::new(), y: MARGIN };
        for (place, part) in doc.0.iter().enumerate() {
            match part {
                Part::Headline { text } => sheet.headline(&text.to_string(), if place == 0 { 30 } else { 21 }),
                Part::Paragraph { lead, text } => sheet.paragraph(lead, &text.to_string()),
                Part::Warning { text } | Part::Line { text } => sheet.paragraph("", &text.to_string()),
                Part::Gap => sheet.y += LINE / 2,
                Part::Grid { columns, rows } => sheet.grid(columns, rows),
            }
        }
        sheet
    }

    fn height(&self) -> usize {
        self.width * 297 / 210
    }

    fn text(&mut self, x: usize, style: &str, text: &str) {
        self.marks.push(format!("<text x=\"{x}\" y=\"{}\"{style}>{}</text>", self.y, escape(text)));
    }

    fn rule(&mut self, end: usize, colour: &str) {
        self.marks.push(format!("<path d=\"M{MARGIN} {}H{end}\" stroke=\"{colour}\"/>", self.y + 8));
    }

    fn headline(&mut self, text: &str, size: usize) {
        for line in textwrap::wrap(text, (self.width - 2 * MARGIN) * 9 / (5 * size)) {
            self.y += size + 10;
            self.text(MARGIN, &format!(" font-size=\"{size}\" font-weight=\"bold\" fill=\"{ACCENT}\""), &line);
        }
        self.rule(self.width - MARGIN, ACCENT);
        self.y += 8;
    }

    fn paragraph(&mut self, lead: &str, text: &str) {
        let x = MARGIN + if lead.is_empty() { 0 } else { 36 };
        self.y += 5;
        for (place, line) in textwrap::wrap(text, (self.width - MARGIN - x) * 10 / (LETTER * 10 - 6)).iter().enumerate()
        {
            self.y += LINE - 3;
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
            self.y += LINE;
            for (number, (column, cell)) in columns.iter().zip(row).enumerate() {
                let (x, anchor) = if column.right { (width * 3 / 4, " text-anchor=\"end\"") } else { (0, "") };
                let style = format!("{anchor}{}", if place == 0 { " fill=\"#666\"" } else { "" });
                self.text(MARGIN + number * width + x, &style, &super::clipped(cell, width * 3 / 2 / LETTER));
            }
            self.rule(self.width - MARGIN, "#ddd");
        }
        self.y += 8;
    }
}
