//! Finds the book for a state. [`Analyzer::book`] looks in memory, then at the opening book in the cache, and otherwise
//! runs a sweep from the card.
//!
//! What a card can reach halves with each filled box. So the first layers are worth storing, and a later card is solved
//! afresh in a fraction of the time.

use std::sync::Arc;

use super::distribution::Distribution;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::memory::Need;
use crate::game::Card;
use crate::rules::{Row, State};
use crate::solver::{Book, BookKind, BoxMeans, RingBuffer, SolvedRows, bytes_of};
use crate::store::{CacheKey, CacheKind};
use crate::text::{Result, count};

/// No opening book has more layers.
const MOST_LAYERS: usize = 6;
/// How much of a sweep from a card is kept in memory, for the turns that follow.
const KEPT_BYTES: u64 = 32 << 20;
/// In the web app, the result of a sweep that takes this much memory is cached.
const LARGE_SWEEP_BYTES: u64 = 40 << 20;

/// How many layers an opening book has. With the table, the two opening books of a rule set stay under 128 MiB.
fn stored_layers(book: &Book) -> usize {
    let bytes = match book.kind {
        BookKind::BoxMeans => 12 << 20,
        BookKind::Distributions | BookKind::PackedDistributions => 108 << 20,
    };
    book.layers_within(bytes).min(MOST_LAYERS)
}

fn layer_key(book: &Book, layer: usize) -> CacheKey {
    CacheKey::new(CacheKind::Book, &book.rules, &(book.kind, layer as u64))
}

/// A sweep, and the memory that it takes with the rows that are copied out of it.
struct SweepPlan {
    ring: RingBuffer,
    bytes: u64,
}

/// Plans a sweep that keeps so many of the first layers.
fn plan_sweep(book: &Book, layers: usize) -> SweepPlan {
    let ring = RingBuffer::new(book, layers);
    SweepPlan { bytes: ring.bytes() + book.layer_bytes(layers), ring }
}

impl Analyzer {
    /// A book that holds every state that can follow this one after `turns` turns, which is 0 or 1.
    pub(crate) fn book(&self, kind: BookKind, state: State, turns: usize) -> Result<Arc<Book>> {
        let books = &self.recent.books;
        let is_usable =
            |book: &Arc<Book>| book.kind == kind && book.rules.plays_like(self.rules()) && book.covers(state, turns);
        if let Some(book) = books.find(is_usable) {
            return Ok(book);
        }
        let make = || {
            self.work.require(&self.playing_out(), &[Need::Book(self.rules(), kind, state, turns)])?;
            self.opening_book(kind, state, turns)?.map_or_else(|| self.card_book(kind, state, turns), Ok).map(Arc::new)
        };
        let book = books.get_or_make((self.rules().key(), kind, state, turns), make)?;
        books.trim(self.work.max_memory / 4);
        Ok(book)
    }

    pub(crate) fn box_means(&self, state: State) -> Result<BoxMeans> {
        Ok(self.book(BookKind::BoxMeans, state, 0)?.box_means(state))
    }

    /// As [`Self::final_scores`], for a card whose total is known. It takes longer the first time, and then serves all
    /// the early cards, or this card's later turns.
    pub(crate) fn final_scores_by_book(&self, card: &Card) -> Result<Distribution> {
        let state = card.state();
        let to_come = self.recent.distributions.get_or_make((self.rules().key(), state), || {
            Ok(Distribution::new(self.book(BookKind::distributions_for(state), state, 0)?.at(state)))
        })?;
        Ok(to_come.shifted(card.checked_total()))
    }

    /// A book that is solved from the card. The web app ends a worker after a large sweep, so there the result is also
    /// cached, for the later rolls of the turn.
    fn card_book(&self, kind: BookKind, state: State, turns: usize) -> Result<Book> {
        let mut book = Book::new(self.rules(), kind, state);
        if !self.work.is_web_app || !self.caches_each_card || plan_sweep(&book, turns + 1).bytes < LARGE_SWEEP_BYTES {
            return self.fill_book(book, turns);
        }
        let key = CacheKey::new(CacheKind::Book, self.rules(), &(kind, state, turns as u64));
        if book.restore(state.row, turns, |rows| self.cache.get_rows(key, rows)).is_some() {
            return Ok(book);
        }
        let book = self.fill_book(book, turns)?;
        let rows: Vec<_> = book.space.row_numbers(turns).map(|row| &book.rows[row][..]).collect();
        self.cache.put_rows(key, &format!("{}, one card", self.rules().name()), &rows, &self.work);
        Ok(book)
    }

    /// Fills the first layers of a book that holds no row yet.
    fn fill_book(&self, mut book: Book, turns: usize) -> Result<Book> {
        let most_layers = book.layers_within(if self.is_one_shot { 0 } else { KEPT_BYTES });
        let mut more = (turns + 2..=most_layers).rev();
        let layers = more.find(|&layers| self.work.allows(plan_sweep(&book, layers).bytes)).unwrap_or(turns + 1);
        let kept = 0..book.space.row_numbers(layers - 1).end;
        let rows: Vec<_> =
            self.sweep(&book, plan_sweep(&book, layers), |solved| kept.map(|row| solved.row(row).to_vec()).collect())?;
        book.rows.splice(..rows.len(), rows);
        Ok(book)
    }

    /// The needed rows of the opening book, if it reaches that far and is cached or worth building.
    pub(super) fn opening_book(&self, kind: BookKind, state: State, turns: usize) -> Result<Option<Book>> {
        let filled = state.row.filled.len();
        let layer = filled + turns;
        // Only later cards ask for distributions that are not packed.
        if layer >= MOST_LAYERS || kind == BookKind::Distributions {
            return Ok(None);
        }
        let start = self.rules().start_state();
        if self.rules().is_large() && !self.work.allows(Need::Book(self.rules(), kind, start, 1).bytes()) {
            return Ok(None);
        }
        let mut book = Book::new(self.rules(), kind, start);
        if layer >= stored_layers(&book) {
            return Ok(None);
        }
        let key = layer_key(&book, layer);
        if book.restore(state.row, turns, |rows| self.cache.get_rows(key, rows)).is_none() {
            // An early card has the book built, and so has any card that finds it damaged.
            let should_build = filled < Book::OPENING_TURNS || self.cache.has(key);
            if !should_build || !self.build_opening_book(&mut book, state.row, turns)? {
                return Ok(None);
            }
        }
        Ok(book.covers(state, turns).then_some(book))
    }

    /// Builds and stores an opening book, and leaves in it what covers a row so many turns later. Returns false where
    /// the memory or the cache has no room for it.
    fn build_opening_book(&self, book: &mut Book, from: Row, turns: usize) -> Result<bool> {
        let wanted: Vec<_> =
            book.rows_after(from, turns).filter(|row| row.is_reachable).map(|row| row.number).collect();
        let layers = stored_layers(book);
        let copied = wanted.iter().map(|&row| book.length(row..row + 1)).sum();
        let ring = RingBuffer::new(book, layers);
        let bytes = ring.bytes() + bytes_of::<f64>(copied);
        if !self.work.allows(bytes) || !self.cache.accepts(layer_key(book, from.filled.len() + turns), &self.work) {
            return Ok(false);
        }
        let topic = if book.kind == BookKind::BoxMeans { "where points come from" } else { "the scores to come" };
        let rows: Vec<_> = self.sweep(book, SweepPlan { ring, bytes }, |solved| {
            // The first layers are written last, so that they are the last to be evicted.
            for layer in (0..layers).rev() {
                let label = format!("{}, {} filled: {topic}", self.rules().name(), count(layer, "box"));
                let rows: Vec<_> = book.space.row_numbers(layer).map(|row| solved.row(row)).collect();
                self.cache.put_rows(layer_key(book, layer), &label, &rows, &self.work);
            }
            wanted.iter().map(|&row| solved.row(row).to_vec()).collect()
        })?;
        wanted.into_iter().zip(rows).for_each(|(row, numbers)| book.rows[row] = numbers);
        Ok(true)
    }

    fn sweep<R>(&self, book: &Book, plan: SweepPlan, finish: impl FnOnce(&SolvedRows) -> R) -> Result<R> {
        let SweepPlan { ring, bytes } = plan;
        let values = self.game_values(book.space.root())?;
        let task = self.work.begin(&self.playing_out(), book.space.len() as u64, bytes)?;
        self.recent.books.trim(self.work.max_memory - self.work.held - bytes);
        ring.sweep(book, &values, &task, |_, _| {}, finish)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{PRESETS, Rules};
    use crate::solver::Extent;

    #[test]
    fn every_small_preset_keeps_to_the_bounds_on_memory_and_cache() {
        for name in PRESETS.iter().map(|preset| preset.id) {
            let rules: Rules = name.parse().unwrap();
            if rules.is_large() {
                continue;
            }
            let books = [BookKind::BoxMeans, BookKind::PackedDistributions]
                .map(|kind| Book::new(&rules, kind, rules.start_state()));
            let stored = books.iter().map(|book| book.layer_bytes(stored_layers(book))).sum::<u64>();
            assert!(
                stored + Need::Table(&Card::new(&rules), Extent::Game).bytes() <= 128 << 20,
                "{name} stores {stored}"
            );
            assert!(books.iter().all(|book| stored_layers(book) > Book::OPENING_TURNS), "{name}");
            // The rest is for the table, the threads and the program.
            // A bonus roll doubles the states.
            let most = if rules.has_spins() || rules.has_spare_rolls() { 512 - 32 } else { 256 - 24 } << 20;
            let ring = RingBuffer::new(&books[1], stored_layers(&books[1])).bytes();
            assert!(ring <= most, "{name} takes {ring}");
        }
    }
}
