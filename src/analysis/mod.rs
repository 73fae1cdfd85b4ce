//! The questions that a solved game can answer. `engine` calls this folder, and `wording` puts its results into words.
//! Most of the entry points are methods of [`analyzer::Analyzer`], which holds a table with the cache and the memory
//! limit.
//!
//! | module | answers |
//! | --- | --- |
//! | [`table`] | What is a card worth? [`Table`] is the solved game, as the library exports it. |
//! | [`advice`] | What is the best move, and why? |
//! | [`odds`] | What is the chance of making each box this turn? |
//! | [`forecast`] | Where will the points come from, how are they distributed, and who is likely to win? |
//! | [`goals`] | What is the best play for a target score, or for the win? |
//! | [`review`] | How much of a recorded game was luck, and how much skill? What should be practised? |
//! | [`simulate`] | How do bots do over many seeded games? |
//! | [`compare`] | How do rule sets differ, and what do the habits of one cost under another? |
//! | [`tips`] | What does it cost to follow each popular rule of thumb? |
//! | [`guide`] | What is the best strategy that fits one sheet of paper? |
//!
//! Three modules serve several of these. [`mistakes`] grades and classifies moves, [`example`] turns a state into a
//! position to show, and [`memory`] says how much memory a question needs.

pub(crate) mod advice;
pub(crate) mod analyzer;
pub(crate) mod compare;
mod example;
pub(crate) mod forecast;
pub(crate) mod goals;
pub(crate) mod guide;
pub(crate) mod memory;
pub(crate) mod mistakes;
pub(crate) mod odds;
pub(crate) mod review;
pub(crate) mod simulate;
pub(crate) mod table;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod tips;

pub use advice::{Advice, Choice};
pub(crate) use advice::{AdvisedPosition, RankBy};
pub use forecast::distribution::Distribution;
pub use table::Table;

/// Sorts by a key, the highest first. Equals keep their order.
pub(crate) fn sort_descending<T>(items: &mut Vec<T>, key: impl Fn(&T) -> f64) {
    /// Not generic, so that the sort is compiled once for all callers.
    fn order(keys: &[f64]) -> Vec<usize> {
        let mut indices: Vec<usize> = (0..keys.len()).collect();
        indices.sort_by(|&a, &b| keys[b].total_cmp(&keys[a]));
        indices
    }
    let keys: Vec<f64> = items.iter().map(key).collect();
    let mut unsorted: Vec<Option<T>> = items.drain(..).map(Some).collect();
    items.extend(order(&keys).into_iter().filter_map(|index| unsorted[index].take()));
}
