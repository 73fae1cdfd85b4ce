//! What the rows above some boxes say: the titles of the whole block, and the labels over each column.
//!
//! `header_reader` builds a [`Header`]. In a transposed grid, these rows are the file's columns of players and dates.

use std::rc::Rc;

use crate::notation::sheet::cell_text::is_generic;
use crate::notation::sheet::labels::{LabelCell, Role};

#[derive(Default)]
pub(crate) struct Header<'a> {
    /// The titles, the outermost first.
    pub titles: Vec<LabelCell<'a>>,
    /// The headings of the rows that are ignored.
    pub ignored: Vec<&'a str>,
    /// One for each column of the region, or none if no column has a label.
    pub(super) columns: Rc<[ColumnHeader<'a>]>,
    pub(super) first_column: usize,
    /// What [`Self::over`] returns when `columns` is empty.
    pub(super) blank: ColumnHeader<'a>,
}

/// The part of a header that is over one column.
#[derive(Clone, Default)]
pub(crate) struct ColumnHeader<'a> {
    /// The lowest cell in this column that is not empty or ignored. It is never carried over from another column.
    pub heading: &'a str,
    pub labels: Vec<LabelCell<'a>>,
    /// In a transposed grid, the number of empty lines and title lines of the file before this one.
    pub gaps_before: usize,
}

impl<'a> Header<'a> {
    pub fn over(&self, column: usize) -> &ColumnHeader<'a> {
        self.columns.get(column - self.first_column).unwrap_or(&self.blank)
    }

    /// Fills in what this header omits from the previous one. After the titles "Friday" and "Ada", the title "Ivo"
    /// becomes "Friday" and "Ivo".
    pub fn inheriting_from(mut self, earlier: &Self, is_transposed: bool) -> Self {
        let own_titles = self.titles.clone();
        let is_restated = |cell: &LabelCell| {
            cell.role != Role::Unheaded && own_titles.iter().any(|title| title.heading == cell.heading)
        };
        let not_restated = |cells: &[LabelCell<'a>]| -> Vec<LabelCell<'a>> {
            cells.iter().copied().filter(|cell| !is_restated(cell)).collect()
        };
        let outer_titles = &earlier.titles[..earlier.titles.len().saturating_sub(self.titles.len())];
        self.titles.splice(..0, not_restated(outer_titles));

        if self.labels().all(|cell| cell.role == Role::Ignored) {
            self.columns = if earlier.labels().any(is_restated) {
                earlier
                    .columns
                    .iter()
                    .map(|column| ColumnHeader { labels: not_restated(&column.labels), ..*column })
                    .collect()
            } else {
                Rc::clone(&earlier.columns)
            };
        } else if is_transposed {
            // Several cards are on one line of the file, and share its date and game.
            self.columns = self
                .columns
                .iter()
                .zip(&*earlier.columns)
                .map(|(column, earlier)| column.with_game_of(earlier))
                .collect();
        }
        self
    }

    fn labels(&self) -> impl Iterator<Item = &LabelCell<'a>> {
        self.columns.iter().flat_map(|column| &column.labels)
    }

    /// Whether both headers have titles, and this one has a title that the earlier one lacks.
    pub fn has_new_title(&self, earlier: &Self) -> bool {
        let is_new = |title: &LabelCell| earlier.titles.iter().all(|other| other.text != title.text);
        !earlier.titles.is_empty() && self.titles.iter().any(is_new)
    }

    /// Whether a column has a different heading than before, such as another player. Generic headings do not count.
    pub fn has_new_heading(&self, earlier: &Self) -> bool {
        let differ =
            |new: &str, old: &str| new.to_lowercase() != old.to_lowercase() && !is_generic(new) && !is_generic(old);
        !Rc::ptr_eq(&self.columns, &earlier.columns)
            && self.columns.iter().zip(&*earlier.columns).any(|(new, old)| differ(new.heading, old.heading))
    }
}

impl ColumnHeader<'_> {
    /// Adds the dates and games of `earlier` whose headings this column lacks.
    fn with_game_of(&self, earlier: &Self) -> Self {
        let is_missing = |cell: &LabelCell| self.labels.iter().all(|own| own.heading != cell.heading);
        let inherited = earlier.labels.iter().filter(|cell| cell.role.is_date_or_game() && is_missing(cell));
        Self { labels: inherited.chain(&self.labels).copied().collect(), ..*self }
    }
}
