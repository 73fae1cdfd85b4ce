//! What calamine does not report of a workbook: hidden rows and columns, and `.ods` formulas with no saved result.

use std::io::{BufReader, Read, Seek};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::workbook::unreadable;
use crate::text::Result;

/// Of one tab. Rows and columns count from 0.
#[derive(Default)]
pub(super) struct Markup {
    pub hidden_rows: Runs,
    pub hidden_columns: Runs,
    /// The row and the column of each.
    pub unsaved_formulas: Vec<(u32, u32)>,
}

/// Runs of numbers, in ascending order.
#[derive(Default)]
pub(super) struct Runs(pub Vec<Range<u32>>);

impl Runs {
    pub fn has(&self, number: u32) -> bool {
        self.0.get(self.0.partition_point(|run| run.end <= number)).is_some_and(|run| run.start <= number)
    }
}

/// Calls `visit` with each start tag of an XML file.
fn each_tag(file: impl Read, mut visit: impl FnMut(&BytesStart)) -> Result<()> {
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

/// For each tab of an `.xlsx` file, by its name, the path of its XML in the archive.
pub(super) fn xlsx_paths(archive: &mut ZipArchive<impl Read + Seek>) -> Result<FxHashMap<String, String>> {
    let mut targets = FxHashMap::default();
    each_tag(archive.by_name("xl/_rels/workbook.xml.rels").map_err(unreadable)?, |tag| {
        targets.extend(attribute(tag, "Id").zip(attribute(tag, "Target")));
    })?;
    let mut paths = FxHashMap::default();
    each_tag(archive.by_name("xl/workbook.xml").map_err(unreadable)?, |tag| {
        let target = attribute(tag, "id").and_then(|id| targets.get(&id));
        let path = target.map(|target| target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned));
        paths.extend(attribute(tag, "name").zip(path));
    })?;
    Ok(paths)
}

pub(super) fn of_xlsx_tab(xml: impl Read) -> Result<Markup> {
    let mut markup = Markup::default();
    // A row may leave out its number, which counts from 1.
    let mut row = 0u32;
    each_tag(xml, |tag| {
        let is_hidden = || matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
        match tag.local_name().as_ref() {
            "row" => {
                row = number(tag, "r").unwrap_or(row.saturating_add(1));
                markup.hidden_rows.0.extend(is_hidden().then(|| row.saturating_sub(1)..row));
            }
            "col" if is_hidden() => {
                let range = number(tag, "min").zip(number(tag, "max"));
                markup.hidden_columns.0.extend(range.map(|(first, last)| first.saturating_sub(1)..last));
            }
            _ => {}
        }
    })?;
    markup.hidden_columns.0.sort_by_key(|run| run.start);
    Ok(markup)
}

/// For each tab of an `.ods` file, by its name.
pub(super) fn of_ods(content: impl Read) -> Result<FxHashMap<String, Markup>> {
    let mut tabs: Vec<(String, Markup)> = Vec::new();
    let mut rows = 0..0u32;
    let mut columns = 0..0u32;
    let mut cells = 0..0u32;
    let mut follows_formula = false;
    each_tag(content, |tag| {
        let after = |last: &Range<u32>, repeats| last.end..last.end.saturating_add(number(tag, repeats).unwrap_or(1));
        let is_hidden = || attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible");
        let is_in_formula = std::mem::take(&mut follows_formula);
        match (tag.name().as_ref(), tabs.last_mut()) {
            ("table:table", _) => {
                tabs.push((attribute(tag, "name").unwrap_or_default(), Markup::default()));
                rows = 0..0;
                columns = 0..0;
            }
            ("table:table-column", Some((_, tab))) => {
                columns = after(&columns, "number-columns-repeated");
                tab.hidden_columns.0.extend(is_hidden().then(|| columns.clone()));
            }
            ("table:table-row", Some((_, tab))) => {
                rows = after(&rows, "number-rows-repeated");
                cells = 0..0;
                tab.hidden_rows.0.extend(is_hidden().then(|| rows.clone()));
            }
            ("table:table-cell" | "table:covered-table-cell", Some((_, tab))) => {
                cells = after(&cells, "number-columns-repeated");
                follows_formula = tag.contains("table:formula") && !tag.contains("office:value");
                tab.unsaved_formulas.extend(follows_formula.then_some((rows.start, cells.start)));
            }
            // A formula whose result is empty text has no value either, but it has an empty paragraph.
            ("text:p", Some((_, tab))) if is_in_formula => drop(tab.unsaved_formulas.pop()),
            _ => {}
        }
    })?;
    Ok(tabs.into_iter().collect())
}
