//! Makes the rows of an export on every core, and writes them in order. The rows come in numbered parts, each of which
//! depends only on its number, so the output is the same on any number of threads. [`write_rows`] keeps a few parts
//! under way on rayon's threads, while the calling thread writes those that are done.

use std::collections::VecDeque;
use std::sync::mpsc;

use serde_json::Value;

use super::{ExportRow, MoveValue};
use crate::text::{Error, Result};

/// The parts that may be under way at once, however many threads there are. This bounds the memory.
const MOST_AHEAD: usize = 32;

/// Appends the text of a row to a buffer.
pub(crate) type Encode<'a> = dyn Fn(&ExportRow, &mut Vec<u8>) + Sync + 'a;
/// Adds the rows of a part.
pub(super) type Fill<'a> = dyn Fn(&mut Part) -> Result<()> + Sync + 'a;
/// Takes the text of some rows, and their number.
type Write<'a, E> = dyn FnMut(&[u8], usize) -> Result<(), E> + 'a;

/// Some consecutive rows, as text.
pub(super) struct Part<'a> {
    pub(super) number: u64,
    /// Rows beyond this many would not be written.
    most_rows: u64,
    encode: &'a Encode<'a>,
    text: Vec<u8>,
    /// Where each row ends in the text.
    row_ends: Vec<usize>,
}

impl Part<'_> {
    pub(super) fn has_room(&self) -> bool {
        (self.row_ends.len() as u64) < self.most_rows
    }

    pub(super) fn add(&mut self, fields: &[(&str, Value)], move_values: Option<&[MoveValue]>) {
        let is_first = self.number == 0 && self.row_ends.is_empty();
        (self.encode)(&ExportRow { is_first, fields, move_values }, &mut self.text);
        self.row_ends.push(self.text.len());
    }
}

/// Writes the first `rows` rows of the parts, which have at least so many. `fill` may be given some parts after the
/// last that is needed. The caller waits for rayon's threads, and so must not be one of them.
pub(super) fn write_rows<E: From<Error>>(
    mut rows: u64,
    fill: &Fill,
    encode: &Encode,
    write: &mut Write<E>,
) -> Result<(), E> {
    let most_ahead = MOST_AHEAD.min(4 * rayon::current_num_threads());
    rayon::in_place_scope_fifo(|scope| {
        let mut started = 0;
        let mut under_way = VecDeque::new();
        let mut spare_text = Vec::new();
        // It starts with one part, so that a small export makes few rows in vain.
        let mut ahead = 1;
        while rows > 0 {
            while under_way.len() < ahead {
                let text = std::mem::take(&mut spare_text);
                let mut part = Part { number: started, most_rows: rows, encode, text, row_ends: Vec::new() };
                let (sender, receiver) = mpsc::sync_channel(1);
                // The send fails only once no more rows are wanted.
                scope.spawn_fifo(move |_| drop(sender.send(fill(&mut part).map(|()| part))));
                under_way.push_back(receiver);
                started += 1;
            }
            // Only a panic loses a part, and the scope passes that on.
            let Some(Ok(part)) = under_way.pop_front().map(|receiver| receiver.recv()) else { break };
            let Part { text, row_ends, .. } = part?;
            let wanted = rows.min(row_ends.len() as u64) as usize;
            write(&text[..row_ends[wanted - 1]], wanted)?;
            rows -= wanted as u64;
            spare_text = text;
            spare_text.clear();
            ahead = most_ahead.min(ahead + 1);
        }
        Ok(())
    })
}
