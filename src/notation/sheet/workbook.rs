//! `.xlsx` and `.ods` files, measured before they are read, since a small one can unpack to any size.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::markup::{self, Markup};
use super::names::UNSAVED_FORMULA;
use super::tab::{Cell, Tab, check_cells};
use crate::text::{Error, ErrorKind, Limit, Result, refuse};

const ZIP: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or an `.xlsx` with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_meant(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn unreadable(cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Read,
        format!("this does not open as a workbook ({cause}); save it again as .xlsx, .ods or CSV"),
    )
}

pub(super) fn tabs(bytes: &[u8]) -> Result<Vec<Tab>> {
    if bytes.starts_with(COMPOUND_FILE) {
        refuse!(Read, "this is an old .xls workbook, or has a password; save it as .xlsx, .ods or CSV, without one");
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut unpacked = 0;
    for place in 0..archive.len() {
        // The size that a file states need not be true.
        let mut file = archive.by_index(place).map_err(unreadable)?.take(Limit::SHEET.bytes as u64 + 1);
        unpacked += io::copy(&mut file, &mut io::sink()).map_err(unreadable)? as usize;
        if let Err(error) = Limit::SHEET.check(unpacked) {
            refuse!(Limit, "{error}; save it as CSV, which is far smaller");
        }
    }
    if archive.index_for_name("content.xml").is_some() { ods_tabs(bytes, archive) } else { xlsx_tabs(bytes, archive) }
}

/// It reads cell by cell, since a whole range is sized by its farthest cell.
fn xlsx_tabs(bytes: &[u8], mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Tab>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let paths = markup::xlsx_paths(&mut archive)?;
    let mut tabs = Vec::new();
    let mut cells = 0;
    let mut text = 0;
    for about in book.sheets_metadata().to_vec().into_iter().filter(|about| about.typ == SheetType::WorkSheet) {
        if about.visible != SheetVisible::Visible {
            tabs.push(hidden_tab());
            continue;
        }
        let path = paths.get(&about.name).map_or("", String::as_str);
        let markup = markup::of_xlsx_tab(archive.by_name(path).map_err(unreadable)?)?;
        let mut reader = book.worksheet_cells_reader(&about.name).map_err(unreadable)?;
        let mut builder = TabBuilder::new(&about.name, markup);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            builder.push(cell.pos, &cell.value.into(), cell.formula.is_some())?;
        }
        let tab = builder.finish();
        // Cells share their strings, and tabs may share a file.
        cells += tab.cell_count();
        text += tab.text_bytes();
        check_cells(cells).and(Limit::SHEET.check(text))?;
        tabs.push(tab);
    }
    Ok(tabs)
}

fn ods_tabs(bytes: &[u8], mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Tab>> {
    check_ods(archive.by_name("content.xml").map_err(unreadable)?)?;
    let mut markups = markup::of_ods(archive.by_name("content.xml").map_err(unreadable)?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut tabs = Vec::new();
    for about in book.sheets_metadata().to_vec() {
        if about.visible != SheetVisible::Visible {
            tabs.push(hidden_tab());
            continue;
        }
        let values = book.worksheet_range(&about.name).map_err(unreadable)?;
        let mut markup = markups.remove(&about.name).unwrap_or_default();
        let unsaved_formulas = std::mem::take(&mut markup.unsaved_formulas);
        let mut builder = TabBuilder::new(&about.name, markup);
        unsaved_formulas.into_iter().try_for_each(|place| builder.push(place, &Data::Empty, true))?;
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, value) in values.used_cells() {
            builder.push((top + row as u32, left + column as u32), value, false)?;
        }
        tabs.push(builder.finish());
    }
    Ok(tabs)
}

fn hidden_tab() -> Tab {
    let mut tab = Tab::default();
    tab.hidden.tabs = 1;
    tab
}

/// Fills a tab with the cells that are not hidden.
struct TabBuilder {
    tab: Tab,
    markup: Markup,
    /// The hidden rows and columns that are not empty.
    used_rows: FxHashSet<u32>,
    used_columns: FxHashSet<u32>,
}

impl TabBuilder {
    fn new(name: &str, markup: Markup) -> Self {
        let mut tab = Tab::named(name);
        markup
            .hidden_rows
            .0
            .iter()
            .for_each(|run| tab.skip_rows(run.start.saturating_add(1)..run.end.saturating_add(1)));
        Self { tab, markup, used_rows: FxHashSet::default(), used_columns: FxHashSet::default() }
    }

    fn push(&mut self, (row, column): (u32, u32), value: &Data, is_formula: bool) -> Result<()> {
        let text = if is_formula && *value == Data::Empty { UNSAVED_FORMULA.to_owned() } else { text_of(value) };
        if text.is_empty() {
            return Ok(());
        }
        if self.markup.hidden_rows.has(row) {
            self.used_rows.insert(row);
        } else if self.markup.hidden_columns.has(column) {
            self.used_columns.insert(column);
        } else {
            self.tab.push(Cell { row: row.saturating_add(1), column, text: &text, is_whole_line: false })?;
        }
        Ok(())
    }

    fn finish(mut self) -> Tab {
        self.tab.hidden.rows = self.used_rows.len();
        self.tab.hidden.columns = self.used_columns.len();
        self.tab
    }
}

fn text_of(value: &Data) -> String {
    match value {
        // A date shows as its number of days otherwise. A time alone is stored as one on the first day.
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (.., hour, minute, _, _) if time.as_f64() < 1.0 => format!("{hour:02}:{minute:02}"),
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}"),
        },
        // An `.ods` file has 19:30 as `PT19H30M00S`.
        Data::DurationIso(time) => time.trim_matches(char::is_alphabetic).replace(['H', 'M'], ":"),
        other => other.to_string(),
    }
}

/// calamine reads an `.ods` tab only whole, with each repeat written out and every cell up to the farthest. This
/// refuses a file for which that would pass the limits.
fn check_ods(content: impl Read) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    xml.config_mut().expand_empty_elements = true;
    let number = |tag: &BytesStart, name: &str| -> u64 {
        let typed = tag.try_get_attribute(name).ok().flatten();
        typed.map_or(1, |it| it.value.parse::<u32>().unwrap_or(u32::MAX).into())
    };
    let has_value = |tag: &BytesStart| tag.contains("office:") || tag.contains("table:formula");
    // `copies` is how often the text at hand is written out.
    let mut earlier = 0;
    let mut tables = 0;
    let mut bytes = 0u64;
    let mut copies = 0u64;
    let mut rows = 0u64;
    let mut repeats = 1;
    let mut columns = 0u64;
    let mut height = 0;
    let mut width = 0;
    loop {
        buffer.clear();
        let mut spaces = 0;
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => tables += 1,
                "table:table-row" if tables == 1 => {
                    repeats = number(&tag, "table:number-rows-repeated");
                    rows += repeats;
                    columns = 0;
                    copies = 0;
                }
                "table:table-cell" | "table:covered-table-cell" if tables == 1 => {
                    let across = number(&tag, "table:number-columns-repeated");
                    columns += across;
                    copies = if has_value(&tag) { across * repeats } else { 0 };
                    (height, width) = if has_value(&tag) { (rows, columns.max(width)) } else { (height, width) };
                }
                "text:s" => spaces = number(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                tables -= 1;
                if tables == 0 {
                    earlier += height * width;
                    rows = 0;
                    height = 0;
                    width = 0;
                    copies = 0;
                }
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
        bytes = bytes.saturating_add(copies.saturating_mul(buffer.len() as u64 + spaces));
        check_cells(height.saturating_mul(width).saturating_add(earlier))?;
        Limit::SHEET.check(bytes.try_into().unwrap_or(usize::MAX))?;
    }
}
