//! Moves as numbers, so that eight lanes can choose theirs at once.
//!
//! ```text
//! 0..16     16..478    478..482
//! the boxes the keeps  the icons
//! ```
//!
//! This is the order among equals. A code is such a number added to 2^52, which leaves it in the lowest bits.

use super::lanes::Half;
use crate::dice::Keep;
use crate::dice::lattice::KEEPS;
use crate::rules::{Action, BoxId, Icon, MOST_BOXES};

pub(super) const FIRST_KEEP: usize = MOST_BOXES;
const FIRST_ICON: usize = FIRST_KEEP + KEEPS;
/// Added to a float, it rounds that to a whole number.
pub(super) const CODE_BASE: f64 = (1u64 << 52) as f64;

/// A code for each hand and lane of a stage.
pub(crate) type Moves = Half;

#[inline(always)]
pub(super) fn number(code: f64) -> usize {
    (code.to_bits() as u16).into()
}

#[inline(always)]
pub(crate) fn encode(action: Action) -> f64 {
    let number = match action {
        Action::Score(id) => id.index(),
        Action::Keep(keep) => FIRST_KEEP + keep.index(),
        Action::Pick(icon) => FIRST_ICON + icon as usize,
    };
    f64::from_bits(CODE_BASE.to_bits() + number as u64)
}

#[inline(always)]
pub(crate) fn decode(code: f64) -> Action {
    match number(code) {
        number @ ..FIRST_KEEP => Action::Score(BoxId::at(number)),
        number @ FIRST_KEEP..FIRST_ICON => Action::Keep(Keep::numbered(number - FIRST_KEEP)),
        number => Action::Pick(Icon::ALL[number - FIRST_ICON]),
    }
}
