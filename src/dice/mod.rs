//! Hands of five dice, keeps of up to five, and their notation.
//!
//! The order of dice never matters, so a [`Dice`] is an index among the 252 hands and a [`Keep`] is an index among the
//! 462 keeps. The solver uses those indices in its arrays. `lattice.rs` defines the numbering, and the tables behind
//! it.

pub(crate) mod lattice;

use std::fmt;
use std::str::FromStr;

use crate::text::{Error, Result, count, fold, quote, refuse};
use lattice::{COUNTS, Counts, HANDS, LARGER, PARTIAL_KEEPS, PARTIAL_KEEPS_OF_HAND};

/// Five dice, in no order.
///
/// ```
/// use yahtzee_solver::Dice;
///
/// let dice: Dice = "4 1 3 2 4".parse()?;
/// assert_eq!(dice, Dice::new([1, 2, 3, 4, 4])?);
/// assert_eq!(dice.to_string(), "12344");
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Dice(u8);

/// The dice that are kept for the next roll: from none to all five.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keep(u16);

impl Dice {
    /// The dice that show these faces.
    ///
    /// # Errors
    /// If a face is not from 1 to 6.
    pub fn new(faces: [u8; 5]) -> Result<Self, Error> {
        if let Some(face) = faces.iter().find(|face| !(1..=6).contains(*face)) {
            refuse!(Dice, "a die cannot show {face}; the faces are 1 to 6");
        }
        Ok(Keep::NONE.completed_with(faces))
    }

    /// The five faces, lowest first.
    pub fn faces(self) -> [u8; 5] {
        let mut faces = self.kept().faces();
        std::array::from_fn(|_| faces.next().unwrap_or_default())
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..HANDS as u8).map(Self)
    }

    /// The hand with this [`Self::index`].
    pub(crate) fn numbered(index: usize) -> Self {
        Self(index as u8)
    }

    /// Five dice that show this face.
    #[inline]
    pub(crate) fn alike(face: u8) -> Self {
        Self(lattice::FIVE_ALIKE[usize::from(face - 1)])
    }

    pub(crate) fn index(self) -> usize {
        self.0.into()
    }

    pub(crate) fn counts(self) -> &'static Counts {
        &COUNTS[PARTIAL_KEEPS + self.index()]
    }

    /// How many of the dice show a face.
    pub(crate) fn count_of(self, face: u8) -> u8 {
        self.counts()[usize::from(face - 1)]
    }

    pub(crate) fn sum(self) -> u16 {
        (1..).zip(self.counts()).map(|(face, &times)| face * u16::from(times)).sum()
    }

    /// The face, if all five show it.
    #[inline]
    pub(crate) fn five_alike(self) -> Option<u8> {
        // Only five alike come up in one way.
        let is_alike = lattice::WAYS[self.index()] == 1.0;
        is_alike.then(|| (self.sum() / 5) as u8)
    }

    /// All five, as a keep.
    pub(crate) fn kept(self) -> Keep {
        Keep((PARTIAL_KEEPS + self.index()) as u16)
    }

    /// Whether these dice include the kept ones.
    pub(crate) fn holds(self, keep: Keep) -> bool {
        lattice::holds(self.counts(), &COUNTS[keep.index()])
    }

    /// The keeps that leave a die to roll, fewest dice and lowest faces first.
    pub(crate) fn partial_keeps(self) -> impl DoubleEndedIterator<Item = Keep> + Clone {
        let (parts, length) = &PARTIAL_KEEPS_OF_HAND[self.index()];
        parts[..*length].iter().map(|&part| Keep(part.into()))
    }
}

impl Keep {
    pub(crate) const NONE: Self = Self(0);

    /// The kept faces, lowest first.
    pub fn faces(self) -> impl Iterator<Item = u8> {
        (1..).zip(COUNTS[self.index()]).flat_map(|(face, times)| std::iter::repeat_n(face, times.into()))
    }

    pub(crate) fn all() -> impl Iterator<Item = Self> {
        (0..lattice::KEEPS).map(Self::numbered)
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

    /// The hand, if all five are kept.
    pub(crate) fn as_hand(self) -> Option<Dice> {
        self.index().checked_sub(PARTIAL_KEEPS).map(|hand| Dice(hand as u8))
    }

    /// The hand made of these dice and as many of `faces`, each from 1 to 6, as it takes to have five.
    pub(crate) fn completed_with(self, faces: [u8; 5]) -> Dice {
        let add = |keep: usize, face: u8| usize::from(LARGER[keep][usize::from(face - 1)]);
        Dice((faces.into_iter().fold(self.index(), add) - PARTIAL_KEEPS) as u8)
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
        let Ok(five) = faces.as_slice().try_into() else {
            refuse!(Dice, "{} has {}; type all five dice, as in 12344", quote(typed), count(faces.len(), "face"));
        };
        Self::new(five)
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
        if faces.len() > 5 {
            refuse!(Dice, "{} has {} dice; keep from one to five, or 'none'", quote(typed), faces.len());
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
        let keys: Vec<_> = Keep::all().map(|keep| (keep.size(), keep.faces().collect::<Vec<_>>())).collect();
        assert!(keys.is_sorted_by(|a, b| a < b));
        assert_eq!(lattice::WAYS.iter().sum::<f64>(), 7776.0);
        assert_eq!(Dice::all().map(|dice| dice.partial_keeps().count() + 1).sum::<usize>(), 4368);
    }

    #[test]
    fn notation_round_trips() {
        assert!(Keep::all().all(|keep| keep.to_string().parse::<Keep>().unwrap() == keep));
        assert!(Dice::all().all(|dice| dice.to_string().parse::<Dice>().unwrap() == dice));
    }

    #[test]
    fn every_spelling_gives_the_same_dice() {
        for typed in ["4 1 3 2 4", "1,2,3,4,4", "1-2-3-4-4", "1;2;3;4;4", "[1, 2, 3, 4, 4]", "(12344)", "⚀⚁⚂⚃⚃"]
        {
            assert_eq!(typed.parse::<Dice>().unwrap().faces(), [1, 2, 3, 4, 4]);
        }
        for typed in ["", "1234", "123456", "12347", "12340", "1234x", "1.2345"] {
            assert!(typed.parse::<Dice>().unwrap_err().to_string().contains(typed));
        }
    }
}
