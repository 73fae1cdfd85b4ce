//! Reads from a workbook's XML what calamine does not report: hidden rows and columns, and `.ods` formulas with no
//! saved result.
//!
//! `workbook` calls [`xlsx_metadata`] for each tab, or [`ods_metadata`] once for a file.

use std::fmt::Display;
use std::io::{BufReader, Read, Seek};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use crate::text::{Error, ErrorKind, Result};

pub(super) fn unreadable(cause: impl Display) -> Error {
    Error::new(
        ErrorKind::Read,
        format!("this does not open as a workbook ({cause}); save it again as .xlsx, .ods or CSV"),
    )
}

/// What the XML says about one tab. Rows and columns count from 0.
#[derive(Default)]
pub(super) struct TabMetadata {
    pub hidden_rows: Ranges,
    pub hidden_columns: Ranges,
    /// The row and the column of each formula that has no saved result.
    pub unsaved_formulas: Vec<(u32, u32)>,
}

/// A set of numbers, as ranges in ascending order.
#[derive(Default)]
pub(super) struct Ranges(pub Vec<Range<u32>>);

impl Ranges {
    pub fn has(&self, number: u32) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= number)).is_some_and(|run| run.start <= number)
    }
}

/// Calls `visit` with each start tag of an XML file.
fn for_each_tag(file: &mut dyn Read, visit: &mut dyn FnMut(&BytesStart)) -> Result<()> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(file));
    let mut buffer = Vec::new();
    loop {
        buffer.clear();
        match xml.read_event_into(&mut buffer).map_err(unreadable)? {
            Event::Start(tag) | Event::Empty(tag) => visit(&tag),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The value of an attribute, whatever its namespace.
fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let found = tag.attributes().flatten().find(|attribute| attribute.key.local_name().as_ref() == name)?;
    Some(quick_xml::escape::unescape(&found.value).ok()?.into_owned())
}

fn number(tag: &BytesStart, name: &str) -> Option<u32> {
    attribute(tag, name)?.parse().ok()
}

/// Returns the path in an `.xlsx` archive of each tab's XML, by the name of the tab.
pub(super) fn xlsx_paths(archive: &mut ZipArchive<impl Read + Seek>) -> Result<FxHashMap<String, String>> {
    let mut targets = FxHashMap::default();
    for_each_tag(&mut archive.by_name("xl/_rels/workbook.xml.rels").map_err(unreadable)?, &mut |tag| {
        if let Some(id) = attribute(tag, "Id")
            && let Some(target) = attribute(tag, "Target")
        {
            targets.insert(id, target);
        }
    })?;
    let mut paths = FxHashMap::default();
    for_each_tag(&mut archive.by_name("xl/workbook.xml").map_err(unreadable)?, &mut |tag| {
        if let Some(target) = attribute(tag, "id").and_then(|id| targets.get(&id))
            && let Some(name) = attribute(tag, "name")
        {
            paths.insert(name, target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned));
        }
    })?;
    Ok(paths)
}

pub(super) fn xlsx_metadata(xml: &mut dyn Read) -> Result<TabMetadata> {
    let mut metadata = TabMetadata::default();
    // A row may leave out its number, which counts from 1.
    let mut row = 0u32;
    for_each_tag(xml, &mut |tag| {
        let is_hidden = || matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
        match tag.local_name().as_ref() {
            "row" => {
                row = number(tag, "r").unwrap_or(row.saturating_add(1));
                if is_hidden() {
                    metadata.hidden_rows.0.push(row.saturating_sub(1)..row);
                }
            }
            "col" if is_hidden() => {
                if let Some(first) = number(tag, "min")
                    && let Some(last) = number(tag, "max")
                {
                    metadata.hidden_columns.0.push(first.saturating_sub(1)..last);
                }
            }
            _ => {}
        }
    })?;
    metadata.hidden_columns.0.sort_by_key(|run| run.start);
    Ok(metadata)
}

/// Returns the metadata of each tab of an `.ods` file, by the name of the tab.
pub(super) fn ods_metadata(content: &mut dyn Read) -> Result<FxHashMap<String, TabMetadata>> {
    let mut tabs: Vec<(String, TabMetadata)> = Vec::new();
    let mut rows = 0..0u32;
    let mut columns = 0..0u32;
    let mut cells = 0..0u32;
    let mut follows_formula = false;
    for_each_tag(content, &mut |tag| {
        let after = |last: &Range<u32>, repeats| last.end..last.end.saturating_add(number(tag, repeats).unwrap_or(1));
        let is_hidden = || attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible");
        let is_in_formula = std::mem::take(&mut follows_formula);
        match (tag.name().as_ref(), tabs.last_mut()) {
            ("table:table", _) => {
                tabs.push((attribute(tag, "name").unwrap_or_default(), TabMetadata::default()));
                rows = 0..0;
                columns = 0..0;
            }
            ("table:table-column", Some((_, tab))) => {
                columns = after(&columns, "number-columns-repeated");
                if is_hidden() {
                    tab.hidden_columns.0.push(columns.clone());
                }
            }
            ("table:table-row", Some((_, tab))) => {
                rows = after(&rows, "number-rows-repeated");
                cells = 0..0;
                if is_hidden() {
                    tab.hidden_rows.0.push(rows.clone());
                }
            }
            ("table:table-cell" | "table:covered-table-cell", Some((_, tab))) => {
                cells = after(&cells, "number-columns-repeated");
                follows_formula = tag.contains("table:formula") && !tag.contains("office:value");
                if follows_formula {
                    tab.unsaved_formulas.push((rows.start, cells.start));
                }
            }
            // A formula whose result is empty text has no value either, but it has an empty paragraph.
            ("text:p", Some((_, tab))) if is_in_formula => {
                tab.unsaved_formulas.pop();
            }
            _ => {}
        }
    })?;
    Ok(tabs.into_iter().collect())
}
