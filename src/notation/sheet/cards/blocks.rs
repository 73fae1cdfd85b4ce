//! Splits the rows of a region into blocks. A block is the rows of one set of cards, with one card in each column.
//!
//! [`find`] reads a region from the top down. A new block begins under a header that names other players or another
//! game, where a key column changes, or where the boxes start again.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::key_columns::KeyColumns;
use super::unknown_rows::{RowPosition, UnknownRows};
use crate::notation::paper::RowKind;
use crate::notation::sheet::Ignored;
use crate::notation::sheet::cell_text::{is_generic, may_be_score};
use crate::notation::sheet::labels::{LabelCell, Role};
use crate::notation::sheet::layout::{Header, Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::{Boxes, Rules};
use crate::text::{Result, quote};

pub(super) struct Block<'a> {
    pub header: Rc<Header<'a>>,
    /// The cells of the key columns in the block's first row.
    pub keys: Vec<LabelCell<'a>>,
    /// Each row is a box, a bonus or a total.
    pub rows: Vec<RegionRow<'a>>,
    pub boxes: Boxes,
    /// The number of gaps in the region before the block's first row, and before its last.
    pub gaps_before: usize,
    gaps_before_last: usize,
}

/// The state of the pass over a region.
struct BlockFinder<'a> {
    rules: &'a Rules,
    region: &'a Region<'a>,
    blocks: Vec<Block<'a>>,
    key_columns: KeyColumns<'a>,
    unknown_rows: UnknownRows<'a>,
    /// The latest header. Blocks share it until another comes.
    header: Rc<Header<'a>>,
    /// For each key, the index of its latest block.
    latest_blocks: FxHashMap<Vec<String>, usize>,
    /// The last row that went into a block.
    last_row: Option<RegionRow<'a>>,
    /// The rows since `last_row`, which may turn out to be a header.
    pending: Vec<RegionRow<'a>>,
    /// The number of gaps so far. A gap is a run of rows that are in no block, between two rows that are.
    gaps: usize,
}

/// Returns the blocks of a region, and its key columns. The rows and key columns that are not read go into `ignored`.
pub(super) fn find<'a>(
    vocabulary: &'a Vocabulary<'a>,
    region: &'a Region<'a>,
    ignored: &mut Vec<Ignored>,
) -> Result<(Vec<Block<'a>>, Vec<usize>)> {
    let rules = vocabulary.rules;
    let (top_rows, body) = split_top_rows(vocabulary, region);
    let boxes = body.iter().filter_map(RegionRow::box_id).collect();
    let mut unknown_rows = UnknownRows { vocabulary, region, boxes, ignored: Vec::new() };
    let header_rows = unknown_rows.header_rows_among(&top_rows, RowPosition::AboveAll)?;
    let header = Rc::new(unknown_rows.read_header(&header_rows));
    let mut key_columns = KeyColumns::find(vocabulary, region, &header);
    for row in &header_rows {
        key_columns.advance(region, row);
    }

    let mut finder = BlockFinder {
        rules,
        region,
        blocks: Vec::new(),
        key_columns,
        unknown_rows,
        header,
        latest_blocks: FxHashMap::default(),
        last_row: None,
        pending: Vec::new(),
        gaps: 0,
    };
    for row in body {
        finder.take(row)?;
    }
    finder.unknown_rows.check_final_rows(&finder.pending, finder.position_after_block())?;

    ignored.append(&mut finder.unknown_rows.ignored);
    let ignored_keys = finder.key_columns.current.iter().filter(|key| key.role == Role::Ignored);
    ignored.extend(ignored_keys.map(|key| Ignored::without_note(quote(key.heading))));
    Ok((finder.blocks, finder.key_columns.columns))
}

/// Returns the rows that may belong to a region's first header, and then the others.
fn split_top_rows<'a>(vocabulary: &Vocabulary, region: &Region<'a>) -> (Vec<RegionRow<'a>>, Vec<RegionRow<'a>>) {
    let first = region.rows.iter().position(|row| row.kind.is_some() && !may_be_title(vocabulary.rules, region, row));
    let (above, rest) = region.rows.split_at(first.unwrap_or(region.rows.len()));

    // Labels may also come after the boxes, unless a box repeats, in which case they could head another card.
    let boxes = || rest.iter().filter_map(RegionRow::box_id);
    let has_one_block = boxes().count() == boxes().collect::<Boxes>().len();
    let last_box = rest.iter().rfind(|row| row.box_id().is_some()).map_or(0, RegionRow::number);
    let is_late_label = |row: &&RegionRow| {
        let is_headed_after_boxes = || row.number() > last_box && vocabulary.role_of(row.name).is_some();
        has_one_block && row.kind.is_none() && (region.grid.is_transposed || is_headed_after_boxes())
    };
    let (late_labels, body): (Vec<RegionRow>, Vec<RegionRow>) = rest.iter().partition(is_late_label);
    ([above, &late_labels].concat(), body)
}

impl<'a> BlockFinder<'a> {
    fn take(&mut self, row: RegionRow<'a>) -> Result<()> {
        let key = self.key_columns.advance(self.region, &row);
        let latest = self.latest_blocks.get(&key).copied();
        let repeats_box = latest.is_some_and(|index| row.box_id().is_some_and(|id| self.blocks[index].boxes.has(id)));
        if row.kind.is_none() || (repeats_box && may_be_title(self.rules, self.region, &row)) {
            self.pending.push(row);
            return Ok(());
        }
        if self.last_row.is_some_and(|last| self.region.grid.has_gap(last.grid_row, row.grid_row)) {
            self.gaps += 1;
        }
        let open_block = latest.filter(|&index| !(repeats_box && self.is_complete(&self.blocks[index], &row)));
        if !self.pending.is_empty() {
            self.read_pending(open_block, &row)?;
        }
        let index = match open_block {
            Some(index) if self.blocks[index].continues_under(&self.header) => index,
            _ => self.begin_block(key),
        };
        let block = &mut self.blocks[index];
        block.rows.push(row);
        if let Some(id) = row.box_id() {
            block.boxes.add(id);
        }
        block.gaps_before_last = self.gaps;
        self.last_row = Some(row);
        Ok(())
    }

    /// Adds an empty block, and returns its index.
    fn begin_block(&mut self, key: Vec<String>) -> usize {
        let index = self.blocks.len();
        self.latest_blocks.insert(key, index);
        self.blocks.push(Block {
            header: Rc::clone(&self.header),
            keys: self.key_columns.current.clone(),
            rows: Vec::new(),
            boxes: Boxes::default(),
            gaps_before: self.gaps,
            gaps_before_last: self.gaps,
        });
        index
    }

    /// Whether a row that repeats one of a block's boxes begins another card. Otherwise the box is given twice.
    fn is_complete(&self, block: &Block, row: &RegionRow) -> bool {
        let is_first_box = block.rows.iter().find_map(RegionRow::box_id) == row.box_id();
        let starts_again = is_first_box && block.boxes == self.unknown_rows.boxes && block.boxes.len() >= 6;
        self.gaps > block.gaps_before_last || block.boxes == self.rules.boxes() || starts_again
    }

    fn position_after_block(&self) -> RowPosition {
        match self.last_row.and_then(|last| last.kind) {
            Some(RowKind::Total(_)) => RowPosition::BelowTotal,
            _ => RowPosition::BelowBoxes,
        }
    }

    /// Reads the pending rows as a new header, unless `open_block` continues below them with the row `next`.
    fn read_pending(&mut self, open_block: Option<usize>, next: &RegionRow<'a>) -> Result<()> {
        let position = if open_block.is_some() { RowPosition::AmongBoxes } else { self.position_after_block() };
        let rows = self.unknown_rows.header_rows_among(&std::mem::take(&mut self.pending), position)?;
        let header = self.unknown_rows.read_header(&rows).inheriting_from(&self.header, self.region.grid.is_transposed);
        let continues = |block: &Block| {
            let is_next_section =
                block.boxes == self.rules.upper_boxes() && next.box_id().is_none_or(|id| !block.boxes.has(id));
            !header.has_new_heading(&self.header) && (is_next_section || !header.has_new_title(&self.header))
        };
        if open_block.is_some_and(|index| continues(&self.blocks[index])) {
            for row in rows.iter().filter(|row| !is_generic(row.name)) {
                self.unknown_rows.note_unused_header(row);
            }
        } else {
            self.header = Rc::new(header);
        }
        Ok(())
    }
}

impl<'a> Block<'a> {
    /// Whether a header only repeats the block's own, as at the top of each printed page.
    fn continues_under(&self, header: &Rc<Header<'a>>) -> bool {
        Rc::ptr_eq(&self.header, header)
            || !(header.has_new_heading(&self.header) || header.has_new_title(&self.header))
    }
}

/// Whether a row with the name of a card's row may be a header instead. "Yahtzee" or "Total" is often in the corner.
fn may_be_title<'a>(rules: &Rules, region: &Region<'a>, row: &RegionRow<'a>) -> bool {
    let has_number_before = (region.columns.start..region.name_column).any(|column| may_be_score(row.cell(column)));
    let has_score = has_number_before || region.has_score(row) || region.values(row).any(|cell| cell == "0");
    row.box_id().is_none_or(|id| Some(id) == rules.yahtzee_box()) && !has_score
}
