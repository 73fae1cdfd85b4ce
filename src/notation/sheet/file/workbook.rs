//! Reads the visible cells of `.xlsx` and `.ods` files, with calamine.
//!
//! [`read`] measures a file before it reads the cells, because a small archive can unpack to any size.

use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashSet;
use zip::ZipArchive;

use super::tab::{Cell, Tab, check_cells};
use super::workbook_xml::{self, TabMetadata, unreadable};
use crate::notation::sheet::cell_text::UNSAVED_FORMULA;
use crate::text::{Limit, Result, refuse};

const ZIP: &[u8] = b"PK\x03\x04";
/// The signature of an `.xls` file, and of an `.xlsx` file with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

/// Whether a file begins with the signature of a workbook.
pub(crate) fn is_workbook(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

pub(super) fn read(bytes: &[u8]) -> Result<Vec<Tab>> {
    if bytes.starts_with(COMPOUND_FILE) {
        refuse!(Read, "this is an old .xls workbook, or has a password; save it as .xlsx, .ods or CSV, without one");
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut unpacked = 0;
    for index in 0..archive.len() {
        // The size that a file states need not be true.
        let mut file = archive.by_index(index).map_err(unreadable)?.take(Limit::SHEET.bytes as u64 + 1);
        unpacked += io::copy(&mut file, &mut io::sink()).map_err(unreadable)? as usize;
        if let Err(error) = Limit::SHEET.check(unpacked) {
            refuse!(Limit, "{error}; save it as CSV, which is far smaller");
        }
    }
    if archive.index_for_name("content.xml").is_some() { read_ods(bytes, archive) } else { read_xlsx(bytes, archive) }
}

/// Reads cell by cell, because calamine allocates a whole range up to its farthest cell.
fn read_xlsx(bytes: &[u8], mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Tab>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let paths = workbook_xml::xlsx_paths(&mut archive)?;
    let mut tabs = Vec::new();
    let mut cells = 0;
    let mut text = 0;
    for sheet in book.sheets_metadata().to_vec().into_iter().filter(|sheet| sheet.typ == SheetType::WorkSheet) {
        if sheet.visible != SheetVisible::Visible {
            tabs.push(hidden_tab());
            continue;
        }
        let path = paths.get(&sheet.name).map_or("", String::as_str);
        let metadata = workbook_xml::xlsx_metadata(&mut archive.by_name(path).map_err(unreadable)?)?;
        let mut reader = book.worksheet_cells_reader(&sheet.name).map_err(unreadable)?;
        let mut builder = TabBuilder::new(&sheet.name, metadata);
        while let Some(cell) = reader.next_cell_with_formula_metadata().map_err(unreadable)? {
            builder.push(cell.pos, &cell.value.into(), cell.formula.is_some())?;
        }
        let tab = builder.finish();
        // Cells share their strings and tabs may share a file, so the unpacked size does not bound these sums.
        cells += tab.cell_count();
        text += tab.text_bytes();
        check_cells(cells)?;
        Limit::SHEET.check(text)?;
        tabs.push(tab);
    }
    Ok(tabs)
}

fn read_ods(bytes: &[u8], mut archive: ZipArchive<Cursor<&[u8]>>) -> Result<Vec<Tab>> {
    check_ods_size(&mut archive.by_name("content.xml").map_err(unreadable)?)?;
    let mut metadata_by_tab = workbook_xml::ods_metadata(&mut archive.by_name("content.xml").map_err(unreadable)?)?;
    let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let mut tabs = Vec::new();
    for sheet in book.sheets_metadata().to_vec() {
        if sheet.visible != SheetVisible::Visible {
            tabs.push(hidden_tab());
            continue;
        }
        let values = book.worksheet_range(&sheet.name).map_err(unreadable)?;
        let mut metadata = metadata_by_tab.remove(&sheet.name).unwrap_or_default();
        let unsaved_formulas = std::mem::take(&mut metadata.unsaved_formulas);
        let mut builder = TabBuilder::new(&sheet.name, metadata);
        for position in unsaved_formulas {
            builder.push(position, &Data::Empty, true)?;
        }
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
    metadata: TabMetadata,
    /// The hidden rows and columns that are not empty.
    used_hidden_rows: FxHashSet<u32>,
    used_hidden_columns: FxHashSet<u32>,
}

impl TabBuilder {
    fn new(name: &str, metadata: TabMetadata) -> Self {
        let mut tab = Tab::named(name);
        for rows in &metadata.hidden_rows.0 {
            tab.skip_rows(rows.start.saturating_add(1)..rows.end.saturating_add(1));
        }
        Self { tab, metadata, used_hidden_rows: FxHashSet::default(), used_hidden_columns: FxHashSet::default() }
    }

    fn push(&mut self, (row, column): (u32, u32), value: &Data, is_formula: bool) -> Result<()> {
        let text = if is_formula && *value == Data::Empty { UNSAVED_FORMULA.to_owned() } else { text_of(value) };
        if text.is_empty() {
            return Ok(());
        }
        if self.metadata.hidden_rows.has(row) {
            self.used_hidden_rows.insert(row);
        } else if self.metadata.hidden_columns.has(column) {
            self.used_hidden_columns.insert(column);
        } else {
            self.tab.push(Cell { row: row.saturating_add(1), column, text: &text, is_whole_line: false })?;
        }
        Ok(())
    }

    fn finish(mut self) -> Tab {
        self.tab.hidden.rows = self.used_hidden_rows.len();
        self.tab.hidden.columns = self.used_hidden_columns.len();
        self.tab
    }
}

fn text_of(value: &Data) -> String {
    match value {
        // `to_string` would show a date as a number of days. A time without a date is stored as less than one day.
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
fn check_ods_size(content: &mut dyn Read) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(content));
    let mut buffer = Vec::new();
    xml.config_mut().expand_empty_elements = true;
    let number = |tag: &BytesStart, name: &str| -> u64 {
        let attribute = tag.try_get_attribute(name).ok().flatten();
        attribute.map_or(1, |attribute| attribute.value.parse::<u32>().unwrap_or(u32::MAX).into())
    };
    let has_value = |tag: &BytesStart| tag.contains("office:") || tag.contains("table:formula");
    let mut cells_in_earlier_tabs = 0;
    let mut table_depth = 0;
    let mut bytes = 0u64;
    // How many times calamine would write out the current cell.
    let mut copies = 0u64;
    let mut rows = 0u64;
    let mut row_repeats = 1;
    let mut columns = 0u64;
    // The extent of the cells with a value in the current tab.
    let mut height = 0;
    let mut width = 0;
    loop {
        buffer.clear();
        let mut spaces = 0;
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => table_depth += 1,
                "table:table-row" if table_depth == 1 => {
                    row_repeats = number(&tag, "table:number-rows-repeated");
                    rows += row_repeats;
                    columns = 0;
                    copies = 0;
                }
                "table:table-cell" | "table:covered-table-cell" if table_depth == 1 => {
                    let column_repeats = number(&tag, "table:number-columns-repeated");
                    columns += column_repeats;
                    copies = 0;
                    if has_value(&tag) {
                        copies = column_repeats * row_repeats;
                        height = rows;
                        width = width.max(columns);
                    }
                }
                "text:s" => spaces = number(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                table_depth -= 1;
                if table_depth == 0 {
                    cells_in_earlier_tabs += height * width;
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
        check_cells(height.saturating_mul(width).saturating_add(cells_in_earlier_tabs))?;
        Limit::SHEET.check(bytes.try_into().unwrap_or(usize::MAX))?;
    }
}
