//! The first step in reading a sheet: from the bytes of a file to the cells of its tabs.
//!
//! [`FileContent::of`] tells a workbook from a text, and [`FileContent::tabs`] reads either into [`Tab`]s. Later steps
//! see only the tabs, so they are the same for every format.

mod aligned;
mod tab;
mod text;
mod workbook;
mod workbook_xml;

use crate::rules::Rules;
use crate::text::{Result, decode};
pub(crate) use tab::Hidden;
pub(super) use tab::{Cell, Tab, check_cards, check_cells};
pub(crate) use workbook::is_workbook;

/// What a file holds.
pub(crate) enum FileContent<'a> {
    Text(String),
    Workbook(&'a [u8]),
}

impl<'a> FileContent<'a> {
    pub(crate) fn of(bytes: &'a [u8]) -> Result<Self> {
        if is_workbook(bytes) { Ok(Self::Workbook(bytes)) } else { decode(bytes).map(Self::Text) }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// Reads the cells. The names of the boxes in `rules` help to find the delimiter of a text.
    pub(super) fn tabs(&self, rules: &Rules) -> Result<Vec<Tab>> {
        match self {
            Self::Text(text) => Ok(vec![text::read(rules, text)?]),
            Self::Workbook(bytes) => workbook::read(bytes),
        }
    }
}
