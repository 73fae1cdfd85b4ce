//! The memory of a backward sweep that keeps only its first layers. [`Window::new`] only plans, so it also tells how
//! much memory a sweep needs.
//!
//! A layer needs only the next. The rows of both ascend as binary numbers, and a turn only adds a box, so a row needs
//! no row of the next layer that is lower than itself. A layer can therefore overwrite the next one as it goes:
//!
//! ```text
//! | this layer, solved | the current batch | free | the next layer, still needed |
//! ```
//!
//! A layer that is solved then moves to the end of the buffer. A layer that is kept stays at the numbers of its states.

use std::ops::Range;

use super::space::StateSpace;
use crate::rules::{Rules, State};

/// A layer that is not kept is solved in so many batches. More would free memory sooner, and make threads wait more.
const BATCHES: usize = 32;

/// How many layers are stored of a table that is solved from a root. Each filled box about halves the states that are
/// left, so a card past seven layers is solved in about a fiftieth of the time.
pub(crate) fn layers_to_store(rules: &Rules, root: State) -> usize {
    let all = rules.open(root.row).len() + 1;
    match rules.rough_state_count(root.row) {
        _ if !rules.is_large_from(root.row) => all,
        // Seven layers of such a game would not fit in the cache.
        0x4000_0000.. => all.min(5),
        _ => all.min(7),
    }
}

pub(super) struct Window<'a> {
    space: &'a StateSpace,
    kept_layers: usize,
    /// How many values the buffer holds.
    pub length: usize,
}

/// Groups of one layer that are solved at one time.
pub(super) struct Batch {
    /// Among [`StateSpace::groups`].
    pub groups: Range<usize>,
    /// Where their values go in the buffer.
    pub out: Range<usize>,
    /// The numbers of the states of the next layer that this batch or a later one may need.
    pub needed: Range<usize>,
}

impl<'a> Window<'a> {
    /// At least one layer is kept.
    pub fn new(space: &'a StateSpace, kept_layers: usize) -> Self {
        let mut window = Self { space, kept_layers, length: space.state_numbers(kept_layers - 1).end };
        for layer in kept_layers - 1..space.turns() {
            let most = window.batches(layer).map(|batch| batch.out.end + batch.needed.len()).max();
            window.length = window.length.max(most.unwrap_or(0));
        }
        window
    }

    /// In the order in which they have to be solved.
    pub fn batches(&self, layer: usize) -> impl Iterator<Item = Batch> + use<'a> {
        let space = self.space;
        let groups = space.groups(layer);
        let later_groups = space.groups(layer + 1);
        let is_kept = layer < self.kept_layers;
        let size = if is_kept { groups.len() } else { groups.len().div_ceil(BATCHES) };
        let origin = if is_kept { 0 } else { space.state_numbers(layer).start };
        (0..groups.len()).step_by(size).map(move |first| {
            let end = groups.len().min(first + size);
            let first_needed = later_groups.partition_point(|later| later.filled < groups[first].filled);
            Batch {
                groups: first..end,
                out: space.group_numbers(groups[first]).start - origin
                    ..space.group_numbers(groups[end - 1]).end - origin,
                needed: space.group_numbers(later_groups[first_needed]).start..space.state_numbers(layer + 1).end,
            }
        })
    }

    /// Where the `needed` values of a batch of this layer start in the buffer.
    pub fn place_of_needed(&self, layer: usize, batch: &Batch) -> usize {
        if layer + 1 < self.kept_layers { batch.needed.start } else { self.length - batch.needed.len() }
    }

    /// Moves a layer that has just been solved to where the one before it will look.
    pub fn finish_layer(&self, layer: usize, buffer: &mut [f64]) {
        if layer >= self.kept_layers {
            let states = self.space.state_numbers(layer).len();
            buffer.copy_within(..states, self.length - states);
        }
    }
}
