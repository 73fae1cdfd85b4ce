//! The order in which a sweep solves the rows of a book, and where it writes them. [`RingBuffer::new`] only plans, so
//! it also tells how much memory a sweep needs.
//!
//! A row is no longer needed once the last row that leads to it is solved. In `StateSpace::sweep_order`, rows are
//! freed in the order in which they were solved. So they fit in a ring buffer of little more than one layer.
//!
//! ```text
//! | this layer, solved | the current batch | free | the later layer, still needed | this layer, solved |
//! ```

use super::Book;
use crate::solver::work::bytes_of;

/// The most rows that are solved at one time.
const BATCH: usize = 32;

pub(crate) struct RingBuffer {
    /// The numbers of the rows. Those of a batch lie end to end.
    pub(super) batches: Vec<Vec<usize>>,
    /// Where each row starts in the ring, by its number.
    pub(super) starts: Vec<u64>,
    pub(crate) length: u64,
}

impl RingBuffer {
    /// Plans a ring that still holds so many of the first layers when the sweep ends.
    pub(crate) fn new(book: &Book, kept_layers: usize) -> Self {
        let space = &book.space;
        let key = |row: usize| space.sweep_key(row);
        let length = |row: usize| book.shapes[row].length_in_ring() as u64;

        let mut batches = Vec::new();
        let mut later = Vec::new();
        let mut held = 0;
        let mut most_held = 0;
        for layer in (0..=space.turns()).rev() {
            let rows = space.sweep_order(layer);
            let mut still_needed = later.into_iter().filter(|_| layer + 1 >= kept_layers).peekable();
            for batch in rows.chunks(BATCH) {
                // Of the rows that lead to a row, the last lacks its lowest bit.
                while let Some(row) = still_needed.next_if(|&row| key(row) & (key(row) - 1) < key(batch[0])) {
                    held -= length(row);
                }
                held += batch.iter().map(|&row| length(row)).sum::<u64>();
                most_held = held.max(most_held);
                batches.push(batch.to_vec());
            }
            held -= still_needed.map(length).sum::<u64>();
            later = rows;
        }

        // A row that would run off the end begins the ring again, which leaves less than a row unused.
        let ring_length = most_held + (0..book.shapes.len()).map(length).max().unwrap_or(0);
        let mut starts = vec![0; book.shapes.len()];
        let mut end = 0;
        for &row in batches.iter().flatten() {
            starts[row] = if end + length(row) > ring_length { 0 } else { end };
            end = starts[row] + length(row);
        }
        let batches = batches.iter().flat_map(|batch| batch.chunk_by(|&a, &b| starts[a] < starts[b]));
        Self { batches: batches.map(<[usize]>::to_vec).collect(), starts, length: ring_length }
    }

    pub(crate) fn bytes(&self) -> u64 {
        bytes_of::<f64>(self.length)
    }
}
