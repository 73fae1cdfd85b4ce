//! `.xlsx` and `.ods` files, measured before they are read, since a small one can unpack to any size.

use std::fmt::Display;
use std::io::{self, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, Xlsx};
use quick_xml::events::{BytesStart, Event};

use super::page::{Cell, Page, check_cells};
use crate::text::{Error, ErrorKind, Limit, Result, refuse};

const ZIP: &[u8] = b"PK\x03\x04";
/// An `.xls` file, or an `.xlsx` with a password.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";

pub(crate) fn is_meant(bytes: &[u8]) -> bool {
    bytes.starts_with(ZIP) || bytes.starts_with(COMPOUND_FILE)
}

fn unreadable(cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Read,
        format!("this does not open as a workbook ({cause}); save it again as .xlsx, .ods or CSV"),
    )
}

pub(super) fn pages(bytes: &[u8]) -> Result<Vec<Page>> {
    if bytes.starts_with(COMPOUND_FILE) {
        refuse!(Read, "this is an old .xls workbook, or has a password; save it as .xlsx, .ods or CSV, without one");
    }
    let (mut archive, mut unpacked) = (zip::ZipArchive::new(Cursor::new(bytes)).map_err(unreadable)?, 0);
    for place in 0..archive.len() {
        // The size that a file states need not be true.
        let mut file = archive.by_index(place).map_err(unreadable)?.take(Limit::SHEET.bytes as u64 + 1);
        unpacked += io::copy(&mut file, &mut io::sink()).map_err(unreadable)? as usize;
        if let Err(error) = Limit::SHEET.check(unpacked) {
            refuse!(Limit, "{error}; save it as CSV, which is far smaller");
        }
    }
    match archive.by_name("content.xml") {
        Ok(content) => check_ods(content).and_then(|()| ods_pages(bytes)),
        Err(_) => xlsx_pages(bytes),
    }
}

/// Cell by cell, since a whole range is sized by its farthest cell.
fn xlsx_pages(bytes: &[u8]) -> Result<Vec<Page>> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(unreadable)?;
    let (mut pages, mut cells, mut text) = (Vec::new(), 0, 0);
    for tab in book.sheets_metadata().to_vec().into_iter().filter(|tab| tab.typ == SheetType::WorkSheet) {
        let mut reader = book.worksheet_cells_reader(&tab.name).map_err(unreadable)?;
        let mut page = Page::named(tab.name);
        while let Some(cell) = reader.next_cell().map_err(unreadable)? {
            push(&mut page, cell.get_position(), &cell.get_value().clone().into())?;
        }
        // Cells share their strings, and tabs may share a file.
        (cells, text) = (cells + page.size().0, text + page.size().1);
        check_cells(cells).and(Limit::SHEET.check(text))?;
        pages.push(page);
    }
    Ok(pages)
}

fn ods_pages(bytes: &[u8]) -> Result<Vec<Page>> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(unreadable)?;
    let names = book.sheet_names();
    let of_tab = |name: String| {
        let range = book.worksheet_range(&name).map_err(unreadable)?;
        let (mut page, (top, left)) = (Page::named(name), range.start().unwrap_or_default());
        for (row, column, value) in range.used_cells() {
            push(&mut page, (top + row as u32, left + column as u32), value)?;
        }
        Ok(page)
    };
    names.into_iter().map(of_tab).collect()
}

fn push(page: &mut Page, (row, column): (u32, u32), value: &Data) -> Result<()> {
    let text = match value {
        // A date shows as its number of days otherwise.
        Data::DateTime(time) => match time.to_ymd_hms_milli() {
            (year, month, day, 0, 0, ..) => format!("{year}-{month:02}-{day:02}"),
            (year, month, day, hour, minute, ..) => format!("{year}-{month:02}-{day:02}T{hour:02}:{minute:02}"),
        },
        other => other.to_string(),
    };
    page.push(Cell { row: row.saturating_add(1), column, text: &text, is_whole_line: false })
}

/// calamine reads an `.ods` tab only whole, with each repeat written out and every cell up to the farthest. This
/// refuses a file for which that would pass the limits.
fn check_ods(content: impl Read) -> Result<()> {
    let (mut xml, mut buffer) = (quick_xml::Reader::from_reader(BufReader::new(content)), Vec::new());
    xml.config_mut().expand_empty_elements = true;
    let number = |tag: &BytesStart, name: &str| -> u64 {
        let typed = tag.try_get_attribute(name).ok().flatten();
        typed.map_or(1, |it| it.value.parse::<u32>().unwrap_or(u32::MAX).into())
    };
    let has_value = |tag: &BytesStart| tag.contains("office:") || tag.contains("table:formula");
    // `copies` is how often the text at hand is written out.
    let (mut earlier, mut tables, mut bytes, mut copies) = (0, 0, 0u64, 0u64);
    let (mut rows, mut repeats, mut columns, mut height, mut width) = (0u64, 1, 0u64, 0, 0);
    loop {
        buffer.clear();
        let mut spaces = 0;
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) => match tag.name().as_ref() {
                "table:table" => tables += 1,
                "table:table-row" if tables == 1 => {
                    repeats = number(&tag, "table:number-rows-repeated");
                    (rows, columns, copies) = (rows + repeats, 0, 0);
                }
                "table:table-cell" | "table:covered-table-cell" if tables == 1 => {
                    let across = number(&tag, "table:number-columns-repeated");
                    (columns, copies) = (columns + across, if has_value(&tag) { across * repeats } else { 0 });
                    (height, width) = if has_value(&tag) { (rows, columns.max(width)) } else { (height, width) };
                }
                "text:s" => spaces = number(&tag, "text:c"),
                _ => {}
            },
            Event::End(tag) if tag.name().as_ref() == "table:table" => {
                tables -= 1;
                if tables == 0 {
                    (earlier, rows, height, width, copies) = (earlier + height * width, 0, 0, 0, 0);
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
