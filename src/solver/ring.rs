//! The order in which a sweep solves the rows of a book, and where it writes them.
//!
//! A row is spent once the last that leads to it is solved. With each layer in ascending order, rows are spent in the
//! order in which they were solved. So they lie in a ring of little more than one layer, where whole layers take two.
//!
//! ```text
//! | this layer, solved | the batch at hand | free |  the later layer, not yet spent  | this layer, solved |
//! ```

use super::book::Book;
use super::work::bytes_of;
use crate::rules::Boxes;

/// The most rows that are solved at one time.
const BATCH: usize = 32;

pub(crate) struct RingBuffer {
    /// The numbers of the rows. Those of a batch lie end to end.
    pub(super) batches: Vec<Vec<usize>>,
    /// By the number of the row.
    pub(super) starts: Vec<u64>,
    pub(super) length: u64,
}

impl RingBuffer {
    /// One that still holds so many of the first layers when the sweep ends.
    pub(crate) fn new(book: &Book, kept_layers: usize) -> Self {
        let space = &book.space;
        let upper = book.rules.upper_boxes();
        // Any order of the boxes would do. With the upper ones as the high bits, the ring is shortest.
        let bits = |boxes: Boxes| u32::from(boxes.among(upper).0) << 16 | u32::from(boxes.without(upper).0);
        let key = |row: usize| bits(space.all_rows()[row].filled.without(space.root().row.filled));
        let length = |row: usize| book.shapes[row].length() as u64;

        let mut batches = Vec::new();
        let mut later = Vec::new();
        let mut held = 0;
        let mut most_held = 0;
        for layer in (0..=space.turns()).rev() {
            let mut rows: Vec<usize> = space.row_numbers(layer).collect();
            rows.sort_by_key(|&row| key(row));
            let mut unspent = later.into_iter().filter(|_| layer + 1 >= kept_layers).peekable();
            for batch in rows.chunks(BATCH) {
                // Of the rows that lead to a row, the last lacks its lowest bit.
                while let Some(row) = unspent.next_if(|&row| key(row) & (key(row) - 1) < key(batch[0])) {
                    held -= length(row);
                }
                held += batch.iter().map(|&row| length(row)).sum::<u64>();
                most_held = held.max(most_held);
                batches.push(batch.to_vec());
            }
            held -= unspent.map(length).sum::<u64>();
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
