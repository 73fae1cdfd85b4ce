//! Hands of five or six dice, the keeps inside them, and their notation.
//!
//! The order of dice never matters, so a [`Dice`] and a [`Keep`] are each just a number. The solver uses those numbers
//! in its arrays. `lattice.rs` defines the numbering, and the tables behind it. A [`DiceCount`] lists the hands and the
//! keeps of one game.

mod count;
pub(crate) mod lattice;

use std::fmt;
use std::str::FromStr;

use crate::text::{Error, Result, count, fold, quote, refuse};
pub(crate) use count::DiceCount;
use lattice::{COUNTS, Counts, LARGER, MOST_DICE, SMALLER};

/// Five or six dice, in no order.
///
/// ```
/// use yahtzee_solver::Dice;
///
/// let dice: Dice = "4 1 3 2 4".parse()?;
/// assert_eq!(dice, Dice::new([1, 2, 3, 4, 4])?);
/// assert_eq!(dice.to_string(), "12344");
/// assert_eq!(Dice::new([6, 1, 6, 1, 6, 1])?.faces(), [1, 1, 1, 6, 6, 6]);
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dice(u16);

/// The dice that are kept for the next roll: from none to all.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keep(u16);

impl Dice {
    /// The dice that show these faces.
    ///
    /// # Errors
    /// If there are not five or six faces, or one is not from 1 to 6.
    pub fn new(faces: impl AsRef<[u8]>) -> Result<Self, Error> {
        let faces = faces.as_ref();
        if let Some(face) = faces.iter().find(|face| !(1..=6).contains(*face)) {
            refuse!(Dice, "a die cannot show {face}; the faces are 1 to 6");
        }
        if !(5..=MOST_DICE).contains(&faces.len()) {
            refuse!(Dice, "a roll has five or six dice, not {}", faces.len());
        }
        Ok(Self(Keep::of(faces).0))
    }

    /// The faces, lowest first.
    pub fn faces(self) -> Vec<u8> {
        self.kept().faces().collect()
    }

    /// Five dice that show this face. Only a game of five dice has a rule for an extra Yahtzee.
    #[inline]
    pub(crate) fn yahtzee(face: u8) -> Self {
        Self(lattice::YAHTZEES[usize::from(face - 1)])
    }

    #[inline(always)]
    pub(crate) fn count(self) -> DiceCount {
        if usize::from(self.0) < DiceCount::Six.part_count() { DiceCount::Five } else { DiceCount::Six }
    }

    /// Its place among the hands of as many dice.
    #[inline(always)]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0) - self.count().part_count()
    }

    /// In how many of the ways for the dice to land they give this hand.
    pub(crate) fn ways(self) -> f64 {
        self.kept().ways()
    }

    pub(crate) fn counts(self) -> &'static Counts {
        self.kept().counts()
    }

    /// How many of the dice show a face.
    pub(crate) fn count_of(self, face: u8) -> u8 {
        self.counts()[usize::from(face - 1)]
    }

    pub(crate) fn sum(self) -> u16 {
        (1..).zip(self.counts()).map(|(face, &times)| face * u16::from(times)).sum()
    }

    /// The face that five or more of the dice show, if one does.
    #[inline]
    pub(crate) fn five_alike(self) -> Option<u8> {
        Some(lattice::FIVE_ALIKE[usize::from(self.0)]).filter(|&face| face > 0)
    }

    /// All the dice, as a keep.
    pub(crate) fn kept(self) -> Keep {
        Keep(self.0)
    }

    /// Whether these dice include the kept ones.
    pub(crate) fn holds(self, keep: Keep) -> bool {
        lattice::holds(self.counts(), &COUNTS[keep.index()])
    }

    /// The keeps that leave a die to roll, fewest dice and lowest faces first.
    pub(crate) fn partial_keeps(self) -> impl DoubleEndedIterator<Item = Keep> + Clone {
        let [start, end] = [0, 1].map(|next| usize::from(SMALLER.starts[usize::from(self.0) + next]));
        SMALLER.keeps[start..end].iter().map(|&part| Keep(part))
    }
}

impl Keep {
    pub(crate) const NONE: Self = Self(0);

    /// The kept faces, lowest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..).zip(COUNTS[self.index()]).flat_map(|(face, times)| std::iter::repeat_n(face, times.into()))
    }

    /// [`Self::faces`], and then zeros.
    #[inline]
    pub(crate) fn padded_faces(self) -> [u8; MOST_DICE] {
        lattice::FACES[self.index()]
    }

    pub(crate) fn all_of_size(size: usize) -> impl Iterator<Item = Self> {
        (lattice::FIRST[size]..lattice::FIRST[size + 1]).map(Self::numbered)
    }

    /// In how many of the ways for so many dice to land they show these faces.
    pub(crate) fn ways(self) -> f64 {
        lattice::WAYS[self.index()]
    }

    /// These dice and those. Together they are six at most.
    pub(crate) fn with(self, other: Self) -> Self {
        Self::of_counts(std::array::from_fn(|face| self.counts()[face] + other.counts()[face]))
    }

    /// These dice and one more, whose face is from 1 to 6.
    #[inline]
    pub(crate) fn with_die(self, face: u8) -> Self {
        Self(LARGER[self.index()][usize::from(face - 1)])
    }

    pub(crate) fn numbered(index: usize) -> Self {
        Self(index as u16)
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn size(self) -> usize {
        COUNTS[self.index()].iter().sum::<u8>().into()
    }

    pub(crate) fn holds(self, part: Self) -> bool {
        lattice::holds(self.counts(), part.counts())
    }

    /// The most faces in a row.
    pub(crate) fn longest_run(self) -> usize {
        self.counts().split(|&dice| dice == 0).map(<[u8]>::len).max().unwrap_or(0)
    }

    /// The hand, if these are all the dice of a game.
    pub(crate) fn as_hand(self, dice: DiceCount) -> Option<Dice> {
        (self.index() >= dice.part_count()).then_some(Dice(self.0))
    }

    /// The hand made of these dice and as many of `faces`, each from 1 to 6, as it takes.
    #[inline]
    pub(crate) fn completed_with(self, faces: [u8; MOST_DICE], dice: DiceCount) -> Dice {
        let add = |keep: u16, face: u8| {
            let larger = LARGER[usize::from(keep)][usize::from(face - 1)];
            std::hint::select_unpredictable(usize::from(keep) < dice.part_count(), larger, keep)
        };
        Dice(faces.into_iter().fold(self.0, add))
    }

    fn of(faces: &[u8]) -> Self {
        let mut counts = [0; 6];
        faces.iter().for_each(|&face| counts[usize::from(face - 1)] += 1);
        Self::of_counts(counts)
    }

    pub(crate) fn of_counts(counts: Counts) -> Self {
        Self::numbered(lattice::number(counts))
    }

    pub(crate) fn counts(self) -> &'static Counts {
        &COUNTS[self.index()]
    }
}

/// The number that a digit or a picture of a die stands for.
pub(crate) fn pips(symbol: char) -> Option<u8> {
    match symbol {
        '0'..='9' => Some(symbol as u8 - b'0'),
        '⚀'..='⚅' => Some((symbol as u32 - '⚀' as u32 + 1) as u8),
        _ => None,
    }
}

/// Whether a character may stand between or around dice.
pub(crate) fn is_gap(symbol: char) -> bool {
    symbol.is_whitespace() || ",;-–/[](){}'\"\u{fe0e}\u{fe0f}".contains(symbol)
}

fn read_faces(typed: &str) -> Result<Vec<u8>> {
    let face = |symbol| match pips(symbol) {
        Some(face @ 1..=6) => Ok(face),
        _ => refuse!(Dice, "{} has '{symbol}', which no die shows; type faces from 1 to 6, as in 12344", quote(typed)),
    };
    typed.chars().filter(|&symbol| !is_gap(symbol)).map(face).collect()
}

impl FromStr for Dice {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let faces = read_faces(typed)?;
        if !(5..=MOST_DICE).contains(&faces.len()) {
            refuse!(Dice, "{} has {}; type five or six dice, as in 12344", quote(typed), count(faces.len(), "face"));
        }
        Self::new(faces)
    }
}

impl FromStr for Keep {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        if matches!(fold(typed).as_str(), "none" | "nothing") {
            return Ok(Self::NONE);
        }
        let faces = read_faces(typed)?;
        if faces.is_empty() {
            refuse!(Dice, "name the dice to keep, as in 66, or 'none'");
        }
        if faces.len() > MOST_DICE {
            refuse!(Dice, "{} has {} dice, which is more than any roll has", quote(typed), faces.len());
        }
        Ok(Self::of(&faces))
    }
}

impl fmt::Display for Keep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let digits: String = self.faces().map(|face| char::from(b'0' + face)).collect();
        out.pad(if digits.is_empty() { "none" } else { &digits })
    }
}

impl fmt::Display for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(&self.kept(), out)
    }
}

impl fmt::Debug for Keep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Keep({self})")
    }
}

impl fmt::Debug for Dice {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Dice({self})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_are_numbered_by_size_then_by_faces() {
        let keys: Vec<_> = DiceCount::Six.keeps().map(|keep| (keep.size(), keep.faces().collect::<Vec<_>>())).collect();
        assert!(keys.is_sorted_by(|a, b| a < b));
        for (count, ways) in [(DiceCount::Five, 7776.0), (DiceCount::Six, 46656.0)] {
            assert_eq!(count.hands().map(Dice::ways).sum::<f64>(), ways);
            for dice in count.hands() {
                assert!(dice.partial_keeps().chain([dice.kept()]).eq(count.keeps().filter(|&keep| dice.holds(keep))));
            }
        }
    }

    #[test]
    fn notation_round_trips() {
        assert!(DiceCount::Six.keeps().all(|keep| keep.to_string().parse::<Keep>().unwrap() == keep));
        for (count, other) in [(DiceCount::Five, DiceCount::Six), (DiceCount::Six, DiceCount::Five)] {
            assert!(count.hands().all(|dice| dice.to_string().parse::<Dice>().unwrap() == dice));
            assert!(count.hands().all(|dice| count.read(&dice.to_string()).unwrap() == dice));
            assert!(count.hands().all(|dice| other.read(&dice.to_string()).is_err()));
        }
    }

    #[test]
    fn every_spelling_gives_the_same_dice() {
        for typed in ["4 1 3 2 4", "1,2,3,4,4", "1-2-3-4-4", "1;2;3;4;4", "[1, 2, 3, 4, 4]", "(12344)", "⚀⚁⚂⚃⚃"]
        {
            assert_eq!(typed.parse::<Dice>().unwrap().faces(), [1, 2, 3, 4, 4]);
        }
        for typed in ["", "1234", "1234566", "12347", "12340", "1234x", "1.2345"] {
            assert!(typed.parse::<Dice>().unwrap_err().to_string().contains(typed));
        }
    }
}
