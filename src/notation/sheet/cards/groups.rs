//! Decides which columns of a block are cards.
//!
//! [`CardGroup::new`] starts from every column that could be one. It then removes the summaries, and sets aside
//! descriptions, remarks and preprinted numbers, each with a reason for a note. It never sets aside the last column.

use super::blocks::Block;
use super::columns::BlockColumn;
use crate::notation::paper::read_score;
use crate::notation::sheet::cell_text::{first_term, is_generic};
use crate::notation::sheet::labels::{LabelCell, LabelSource, is_summary_row};
use crate::notation::sheet::layout::Region;
use crate::rules::{Boxes, Rules, Term, is_also_person};
use crate::text::{Result, refuse};

/// The cards of one block, or of blocks that are side by side.
pub(super) struct CardGroup<'a> {
    /// The index of the tab in the file.
    tab: usize,
    tab_name: &'a str,
    pub boxes: Boxes,
    /// The labels that all the cards have.
    pub shared_labels: Vec<LabelCell<'a>>,
    pub cards: Vec<BlockColumn<'a>>,
    /// The columns that sum up the games, such as "Best".
    pub summaries: Vec<BlockColumn<'a>>,
    /// The other columns that are not cards, each with the reason.
    pub set_aside: Vec<(BlockColumn<'a>, &'static str)>,
}

impl<'a> CardGroup<'a> {
    /// Finds the cards of `blocks[index]`. `blocks` are all those of the region.
    pub fn new(
        rules: &Rules,
        tab: usize,
        region: &Region<'a>,
        key_columns: &[usize],
        blocks: &[Block<'a>],
        index: usize,
    ) -> Result<Self> {
        let block = &blocks[index];
        let shared_labels = block.header.titles.iter().chain(&block.keys).filter(|cell| !cell.text.is_empty());
        let mut group = Self {
            tab,
            tab_name: &region.grid.tab.name,
            boxes: block.boxes,
            shared_labels: shared_labels.copied().collect(),
            cards: possible_cards(region, key_columns, block)?,
            summaries: Vec::new(),
            set_aside: Vec::new(),
        };
        group.remove_non_cards(rules, region, !key_columns.is_empty())?;
        if group.cards.is_empty() {
            // A block without a column of scores is one blank card.
            let names = BlockColumn::new(region, block, region.name_column);
            group.cards.push(BlockColumn { rows: Vec::new(), labels: Vec::new(), ..names });
        }

        let has_row_for_each_score = !key_columns.is_empty() && group.cards.len() == 1;
        for card in group.cards.iter_mut().chain(&mut group.summaries) {
            card.block.first_column = region.columns.start;
            if region.grid.is_transposed {
                card.block.gaps_before = block.header.over(card.index).gaps_before;
                // With several blocks, each line of the file holds several cards, which belong together.
                if blocks.len() > 1 {
                    card.block.number = card.index;
                }
            } else if has_row_for_each_score {
                card.block.gaps_before = block.gaps_before;
            } else {
                card.block.number = index + 1;
            }
        }
        Ok(group)
    }

    /// Returns everything that labels one of the columns.
    pub fn label_source(&self, column: &BlockColumn<'a>) -> LabelSource<'a> {
        let cells = [&self.shared_labels[..], &column.labels].concat();
        LabelSource { cells, tab: self.tab, tab_name: self.tab_name, block: column.block }
    }

    fn remove_non_cards(&mut self, rules: &Rules, region: &Region, has_key_columns: bool) -> Result<()> {
        let is_transposed = region.grid.is_transposed;
        self.set_aside_if(&|column| (!column.is_empty() && !column.has_score()).then_some("it holds descriptions"));
        self.take_summaries();
        if !is_transposed {
            let is_remark = |heading: &str| first_term(heading) == Some(Term::Remark) && !is_also_person(heading);
            self.set_aside_if(&|column| is_remark(column.heading).then_some("of its heading"));
        }
        self.set_aside_if(&|column| column.is_before_names.then_some("it stands before the names"));
        if !is_transposed {
            self.merge_staggered(region.grid.tab.is_tab_delimited);
        }
        self.set_aside_if(&|column| column.why_preprinted(rules));
        self.prefer_score_column(has_key_columns)?;
        if !is_transposed {
            self.check_all_headed()?;
        }
        Ok(())
    }

    fn take_summaries(&mut self) {
        let tab = LabelCell::title(self.tab_name, 0);
        let shared = &self.shared_labels;
        let is_summary =
            |card: &mut BlockColumn| card.has_score() && is_summary_row(&[&[tab], &shared[..], &card.labels].concat());
        self.summaries = self.cards.extract_if(.., is_summary).collect();
    }

    /// Sets aside each column for which `reason` gives a reason, from the left, as long as another column remains.
    fn set_aside_if(&mut self, reason: &dyn Fn(&BlockColumn) -> Option<&'static str>) {
        let mut remaining = self.cards.len();
        for column in std::mem::take(&mut self.cards) {
            if remaining > 1
                && let Some(reason) = reason(&column)
            {
                remaining -= 1;
                self.set_aside.push((column, reason));
            } else {
                self.cards.push(column);
            }
        }
    }

    /// Merges the columns into one if at most one has a heading and no row has two scores. This happens when scores are
    /// lined up with tab characters, because a short name needs more of them than a long one.
    fn merge_staggered(&mut self, is_tab_delimited: bool) {
        if self.cards.len() < 2 {
            return;
        }
        let headed: Vec<&BlockColumn> =
            self.cards.iter().filter(|column| !column.labels.is_empty() || !column.heading.is_empty()).collect();
        let mut merged = match headed[..] {
            [] => self.cards[0].clone(),
            [only] if is_tab_delimited || is_generic(only.heading) => only.clone(),
            _ => return,
        };
        for (index, row) in merged.rows.iter_mut().enumerate() {
            let mut cells = self.cards.iter().map(|column| column.rows[index].score).filter(|cell| !cell.is_empty());
            row.score = cells.next().unwrap_or_default();
            if cells.next().is_some() {
                return;
            }
        }
        self.cards = vec![merged];
    }

    /// Sets aside the other columns if one that is headed Score has scores. With key columns, Points counts as Score.
    fn prefer_score_column(&mut self, has_key_columns: bool) -> Result<()> {
        let is_preferred = |column: &BlockColumn| {
            column.term == Some(Term::Score) || (column.term == Some(Term::Points) && has_key_columns)
        };
        if self.cards.iter().any(|column| is_preferred(column) && column.has_score()) {
            self.set_aside_if(&|column| (!is_preferred(column)).then_some("another is headed Score"));
        } else if let Some(empty) = self.cards.iter().find(|column| column.term == Some(Term::Score))
            && let Some(other) = self.cards.iter().find(|column| column.has_score())
        {
            refuse!(
                Card,
                "{} is empty, but {} has scores; take out the column that is not the card",
                empty.name,
                other.name
            );
        }
        Ok(())
    }

    /// Refuses scores without a heading beside scores with one, because they may have been typed in the wrong column.
    fn check_all_headed(&self) -> Result<()> {
        let scored = || self.cards.iter().filter(|column| column.has_score());
        if let Some(bare) = scored().find(|column| column.labels.is_empty() && column.heading.is_empty())
            && let Some(headed) = scored().find(|column| !column.heading.is_empty())
        {
            let advice = "give it one, or line the scores up under theirs";
            refuse!(Card, "{} has scores but no heading, as {} has; {advice}", bare.name, headed.name);
        }
        Ok(())
    }
}

/// Returns the columns that have a score, and those after the names that have words or a heading. It refuses a block
/// whose only scores are to the left of the names.
fn possible_cards<'a>(region: &Region<'a>, key_columns: &[usize], block: &Block<'a>) -> Result<Vec<BlockColumn<'a>>> {
    let column_at = |index: usize| BlockColumn::new(region, block, index);
    let is_used = |&index: &usize| {
        let is_headed = index > region.name_column && !block.header.over(index).heading.is_empty();
        key_columns.binary_search(&index).is_err()
            && (is_headed || block.rows.iter().any(|row| !row.cell(index).is_empty()))
    };
    let mut columns: Vec<BlockColumn> = region.other_columns().filter(is_used).map(column_at).collect();
    columns.retain(|column| {
        let is_blank = column.is_empty() && column.heading.is_empty();
        column.has_score() || !(column.is_before_names || is_blank)
    });
    if columns.iter().all(|column| column.is_before_names) {
        let unheaded_keys =
            key_columns.iter().map(|&index| column_at(index)).filter(|column| column.heading.is_empty());
        let mut rows = unheaded_keys.chain(columns.iter().cloned()).flat_map(|column| column.rows);
        if let Some(row) = rows.find(|row| read_score(row.score).is_some()) {
            let advice = format!("put the box first, as in {},{}, or head its column Score", row.name, row.score);
            return Err(row.refusal(format!("the score stands before the name; {advice}")));
        }
    }
    Ok(columns)
}
