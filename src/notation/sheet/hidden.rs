//! The hidden rows and columns of a workbook, which calamine does not report.

use std::io::{BufReader, Read, Seek};
use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use rustc_hash::FxHashMap;
use zip::ZipArchive;

use super::workbook::unreadable;
use crate::text::Result;

/// The hidden rows and columns of one tab, counted from 0.
#[derive(Default)]
pub(super) struct HiddenLines {
    pub rows: Runs,
    pub columns: Runs,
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

pub(super) fn of_xlsx_tab(xml: impl Read) -> Result<HiddenLines> {
    let mut hidden = HiddenLines::default();
    // A row may leave out its number, which counts from 1.
    let mut row = 0u32;
    each_tag(xml, |tag| {
        let is_hidden = || matches!(attribute(tag, "hidden").as_deref(), Some("1" | "true"));
        match tag.local_name().as_ref() {
            "row" => {
                row = number(tag, "r").unwrap_or(row.saturating_add(1));
                hidden.rows.0.extend(is_hidden().then(|| row.saturating_sub(1)..row));
            }
            "col" if is_hidden() => {
                let range = number(tag, "min").zip(number(tag, "max"));
                hidden.columns.0.extend(range.map(|(first, last)| first.saturating_sub(1)..last));
            }
            _ => {}
        }
    })?;
    hidden.columns.0.sort_by_key(|run| run.start);
    Ok(hidden)
}

/// For each tab of an `.ods` file, by its name.
pub(super) fn of_ods(content: impl Read) -> Result<FxHashMap<String, HiddenLines>> {
    let mut tabs: Vec<(String, HiddenLines)> = Vec::new();
    let mut rows = 0u32;
    let mut columns = 0u32;
    each_tag(content, |tag| {
        let advance = |count: &mut u32, repeats: &str, runs: &mut Runs| {
            let start = std::mem::replace(count, count.saturating_add(number(tag, repeats).unwrap_or(1)));
            let is_hidden = attribute(tag, "visibility").is_some_and(|visibility| visibility != "visible");
            runs.0.extend(is_hidden.then_some(start..*count));
        };
        match (tag.name().as_ref(), tabs.last_mut()) {
            ("table:table", _) => {
                tabs.push((attribute(tag, "name").unwrap_or_default(), HiddenLines::default()));
                rows = 0;
                columns = 0;
            }
            ("table:table-row", Some((_, tab))) => advance(&mut rows, "number-rows-repeated", &mut tab.rows),
            ("table:table-column", Some((_, tab))) => {
                advance(&mut columns, "number-columns-repeated", &mut tab.columns)
            }
            _ => {}
        }
    })?;
    Ok(tabs.into_iter().collect())
}
