//! The way through the lattice for a pass that is more than a recurrence: keep by keep, from a table.

use crate::dice::lattice::{COUNTS, number, slot};

/// A keep that shows `FACES` faces, and the parts with one die fewer.
pub(super) type OneFewer<const FACES: usize> = (u8, [u8; FACES]);

pub(super) const fn one_fewer<const FACES: usize, const COUNT: usize>(
    mut keep: usize,
    end: usize,
) -> [OneFewer<FACES>; COUNT] {
    let mut all = [(0, [0; FACES]); COUNT];
    let mut found = 0;
    while keep < end {
        let mut smaller = [0; FACES];
        let mut faces = 0;
        let mut face = 0;
        while face < 6 {
            let mut counts = COUNTS[keep];
            if counts[face] > 0 {
                counts[face] -= 1;
                smaller[faces % FACES] = number(counts) as u8;
                faces += 1;
            }
            face += 1;
        }
        if faces == FACES {
            all[found] = (slot(keep), smaller);
            found += 1;
        }
        keep += 1;
    }
    assert!(found == COUNT);
    all
}

/// Runs the body for every part, or every hand, after all the keeps inside it. Keeps are grouped by their number of
/// faces, so that each group's loop has a fixed shape.
macro_rules! by_faces {
    (parts, $($rest:tt)+) => { by_faces!(@ 0, PARTS, [1 24, 2 90, 3 80, 4 15], $($rest)+) };
    (hands, $($rest:tt)+) => { by_faces!(@ PARTS, KEEPS, [1 6, 2 60, 3 120, 4 60, 5 6], $($rest)+) };
    (@ $from:expr, $to:expr, [$($faces:literal $count:literal),+], |$keep:ident, $smaller:ident| $body:expr) => {$({
        static GROUP: [OneFewer<$faces>; $count] = one_fewer($from, $to);
        for ($keep, $smaller) in &GROUP {
            let $keep = usize::from(*$keep);
            $body;
        }
    })+};
}
pub(super) use by_faces;
