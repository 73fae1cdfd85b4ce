//! Numbers the keeps of up to six dice, and tabulates which keep is one die larger than which.
//!
//! The keeps form a lattice under inclusion. The solver averages and maximises along its edges, one die at a time.
//! Every table here is computed at compile time. The numbers go by size, so a game of five dice uses the first 462:
//!
//! ```text
//! 0      1..7   7..28   28..84   84..210   210..462   462..924
//! none   1 die  2 dice  3 dice   4 dice    5 dice     6 dice
//! ```
//!
//! Within a size the lower faces come first, so this numbering is also the order among equally good keeps.

/// How many dice show each face.
pub(crate) type Counts = [u8; 6];

pub(crate) const MOST_DICE: usize = 6;
/// The number of the first keep of each size, and then the end.
pub(crate) const FIRST: [usize; MOST_DICE + 2] = [0, 1, 7, 28, 84, 210, 462, 924];
pub(crate) const MOST_KEEPS: usize = FIRST[MOST_DICE + 1];
pub(crate) const MOST_HANDS: usize = MOST_KEEPS - FIRST[MOST_DICE];

/// The dice of each keep.
pub(crate) static COUNTS: [Counts; MOST_KEEPS] = {
    let mut all = [[0; 6]; MOST_KEEPS];
    let mut keep = 0;
    while keep < FIRST[MOST_DICE] {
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

/// The faces of each keep, lowest first, and then zeros.
pub(super) static FACES: [[u8; MOST_DICE]; MOST_KEEPS] = {
    let mut all = [[0; MOST_DICE]; MOST_KEEPS];
    let mut keep = 0;
    while keep < MOST_KEEPS {
        let mut left = COUNTS[keep];
        let mut face = 0;
        let mut die = 0;
        while face < 6 {
            if left[face] == 0 {
                face += 1;
            } else {
                left[face] -= 1;
                all[keep][die] = face as u8 + 1;
                die += 1;
            }
        }
        keep += 1;
    }
    all
};

/// For each keep, the keep with one more die of each face. A keep of six dice maps to itself, which saves a branch.
pub(crate) static LARGER: [[u16; 6]; MOST_KEEPS] = {
    let mut all = [[0; 6]; MOST_KEEPS];
    let mut edge = 0;
    while edge < MOST_KEEPS * 6 {
        let mut larger = COUNTS[edge / 6];
        larger[edge % 6] += (edge / 6 < FIRST[MOST_DICE]) as u8;
        all[edge / 6][edge % 6] = number(larger) as u16;
        edge += 1;
    }
    all
};

/// For each keep, the face that at least five of its dice show, or 0.
pub(super) static FIVE_ALIKE: [u8; MOST_KEEPS] = {
    let mut all = [0; MOST_KEEPS];
    let mut edge = 0;
    while edge < MOST_KEEPS * 6 {
        if COUNTS[edge / 6][edge % 6] >= 5 {
            all[edge / 6] = (edge % 6 + 1) as u8;
        }
        edge += 1;
    }
    all
};

/// The keep of five dice of each face, and nothing else.
pub(super) static YAHTZEES: [u16; 6] = {
    let mut all = [0; 6];
    let mut face = 0;
    while face < 6 {
        let mut counts = [0; 6];
        counts[face] = 5;
        all[face] = number(counts) as u16;
        face += 1;
    }
    all
};

/// In how many ways a roll of as many dice gives each keep.
pub(crate) static WAYS: [f64; MOST_KEEPS] = {
    let mut ways = [0.0; MOST_KEEPS];
    ways[0] = 1.0;
    let mut edge = 0;
    while edge < FIRST[MOST_DICE] * 6 {
        ways[LARGER[edge / 6][edge % 6] as usize] += ways[edge / 6];
        edge += 1;
    }
    ways
};

/// The smaller keeps within each keep, in ascending order.
pub(super) struct SmallerKeeps {
    /// Where those of each keep start, and then the end.
    pub starts: [u16; MOST_KEEPS + 1],
    pub keeps: [u16; 17_640],
}

pub(super) static SMALLER: SmallerKeeps = {
    const WORDS: usize = FIRST[MOST_DICE].div_ceil(64);
    let mut all = SmallerKeeps { starts: [0; _], keeps: [0; _] };
    // One bit for each smaller keep.
    let mut sets = [[0u64; WORDS]; MOST_KEEPS];
    let mut found = 0;
    let mut keep = 0;
    while keep < MOST_KEEPS {
        let mut word = 0;
        while word < WORDS {
            let mut bits = sets[keep][word];
            let with_own = if keep / 64 == word { bits | 1 << (keep % 64) } else { bits };
            let mut face = 0;
            while face < 6 && keep < FIRST[MOST_DICE] {
                sets[LARGER[keep][face] as usize][word] |= with_own;
                face += 1;
            }
            while bits != 0 {
                all.keeps[found] = word as u16 * 64 + bits.trailing_zeros() as u16;
                found += 1;
                bits &= bits - 1;
            }
            word += 1;
        }
        keep += 1;
        all.starts[keep] = found as u16;
    }
    assert!(found == all.keeps.len());
    all
};

pub(crate) const fn holds(whole: &Counts, part: &Counts) -> bool {
    let mut face = 0;
    while face < 6 && part[face] <= whole[face] {
        face += 1;
    }
    face == 6
}

/// The number of the keep with these counts, which hold six dice at most.
pub(crate) const fn number(counts: Counts) -> usize {
    // FEWER[f][n]: the ways for fewer than n dice to show the faces above f.
    const FEWER: [[usize; MOST_DICE + 1]; 5] = [
        [0, 1, 6, 21, 56, 126, 252],
        [0, 1, 5, 15, 35, 70, 126],
        [0, 1, 4, 10, 20, 35, 56],
        [0, 1, 3, 6, 10, 15, 21],
        [0, 1, 2, 3, 4, 5, 6],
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
