//! Numbers the 462 keeps, and tabulates which keep is one die larger than which.
//!
//! The keeps form a lattice under inclusion. The solver averages and maximises along its edges, one die at a time, with
//! [`LARGER`]. Every table here is computed at compile time. The numbers go by size:
//!
//! ```text
//! 0      1..7   7..28   28..84   84..210   210..462
//! none   1 die  2 dice  3 dice   4 dice    5 dice: the 252 hands
//! ```
//!
//! Within a size the lower faces come first, so this numbering is also the order among equally good keeps.

/// How many dice show each face.
pub(crate) type Counts = [u8; 6];

pub(crate) const KEEPS: usize = 462;
pub(crate) const HANDS: usize = 252;
/// The number of partial keeps, which leave at least one die to roll. The hands are numbered from here.
pub(crate) const PARTIAL_KEEPS: usize = KEEPS - HANDS;
/// The number of the first keep of each size.
pub(crate) const FIRST: [usize; 7] = [0, 1, 7, 28, 84, PARTIAL_KEEPS, KEEPS];

/// The dice of each keep.
pub(crate) static COUNTS: [Counts; KEEPS] = {
    let mut all = [[0; 6]; KEEPS];
    let mut keep = 0;
    while keep < PARTIAL_KEEPS {
        let mut face = 0;
        while face < 6 {
            let mut larger = all[keep];
            larger[face] += 1;
            all[number(larger)] = larger;
            face += 1;
        }
        keep += 1;
    }
    all
};

/// For each keep, the keep with one more die of each face. A hand maps to itself, which saves a branch.
pub(crate) static LARGER: [[u16; 6]; KEEPS] = {
    let mut all = [[0; 6]; KEEPS];
    let mut edge = 0;
    while edge < KEEPS * 6 {
        let mut larger = COUNTS[edge / 6];
        larger[edge % 6] += (edge / 6 < PARTIAL_KEEPS) as u8;
        all[edge / 6][edge % 6] = number(larger) as u16;
        edge += 1;
    }
    all
};

/// The hand of five alike, for each face.
pub(super) static FIVE_ALIKE: [u8; 6] = {
    let mut all = [0; 6];
    let mut face = 0;
    while face < 6 {
        let mut counts = [0; 6];
        counts[face] = 5;
        all[face] = (number(counts) - PARTIAL_KEEPS) as u8;
        face += 1;
    }
    all
};

/// In how many of the 7,776 rolls each hand comes up.
pub(crate) static WAYS: [f64; HANDS] = {
    let mut ways = [0; KEEPS];
    ways[0] = 1;
    let mut edge = 0;
    while edge < PARTIAL_KEEPS * 6 {
        ways[LARGER[edge / 6][edge % 6] as usize] += ways[edge / 6];
        edge += 1;
    }
    let mut of_hands = [0.0; HANDS];
    let mut hand = 0;
    while hand < HANDS {
        of_hands[hand] = ways[PARTIAL_KEEPS + hand] as f64;
        hand += 1;
    }
    of_hands
};

/// The partial keeps within each hand, in ascending order, and how many there are.
pub(super) static PARTIAL_KEEPS_OF_HAND: [([u8; 31], usize); HANDS] = {
    let mut all = [([0; 31], 0); HANDS];
    let mut hand = 0;
    while hand < HANDS {
        let mut part = 0;
        while part < PARTIAL_KEEPS {
            if holds(&COUNTS[PARTIAL_KEEPS + hand], &COUNTS[part]) {
                all[hand].0[all[hand].1] = part as u8;
                all[hand].1 += 1;
            }
            part += 1;
        }
        hand += 1;
    }
    all
};

pub(crate) const fn holds(whole: &Counts, part: &Counts) -> bool {
    let mut face = 0;
    while face < 6 && part[face] <= whole[face] {
        face += 1;
    }
    face == 6
}

/// A keep's index among the partial keeps, or among the hands.
pub(crate) const fn slot(keep: usize) -> u8 {
    (if keep < PARTIAL_KEEPS { keep } else { keep - PARTIAL_KEEPS }) as u8
}

/// The number of the keep with these counts, which hold five dice at most.
pub(crate) const fn number(counts: Counts) -> usize {
    // FEWER[f][n]: the ways for fewer than n dice to show the faces above f.
    const FEWER: [[usize; 6]; 5] = [
        [0, 1, 6, 21, 56, 126],
        [0, 1, 5, 15, 35, 70],
        [0, 1, 4, 10, 20, 35],
        [0, 1, 3, 6, 10, 15],
        [0, 1, 2, 3, 4, 5],
    ];
    let mut rank = 0;
    let mut above = 0;
    let mut face = 5;
    while face > 0 {
        above += counts[face] as usize;
        face -= 1;
        rank += FEWER[face][above];
    }
    FIRST[above + counts[0] as usize] + rank
}
