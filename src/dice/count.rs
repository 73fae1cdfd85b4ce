//! [`DiceCount`] is the number of dice that a game has. It lists that game's hands and keeps, and reads its dice.

use super::lattice::{self, FIRST};
use super::{Dice, Keep, read_faces};
use crate::text::{Result, count, quote, refuse};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DiceCount {
    Five = 5,
    Six = 6,
}

impl DiceCount {
    #[inline(always)]
    pub(crate) const fn get(self) -> usize {
        self as usize
    }

    /// How many keeps leave a die to roll. The hands are numbered from here.
    #[inline(always)]
    pub(crate) const fn part_count(self) -> usize {
        match self {
            Self::Five => FIRST[5],
            Self::Six => FIRST[6],
        }
    }

    #[inline(always)]
    pub(crate) const fn hand_count(self) -> usize {
        self.keep_count() - self.part_count()
    }

    /// The parts and the hands.
    #[inline(always)]
    pub(crate) const fn keep_count(self) -> usize {
        FIRST[self.get() + 1]
    }

    /// The ways for all the dice to land.
    pub(crate) const fn ways(self) -> f64 {
        6u32.pow(self as u32) as f64
    }

    /// The hand with this [`Dice::index`].
    #[inline(always)]
    pub(crate) fn hand(self, index: usize) -> Dice {
        Dice((self.part_count() + index) as u16)
    }

    pub(crate) fn hands(self) -> impl Iterator<Item = Dice> {
        (0..self.hand_count()).map(move |index| self.hand(index))
    }

    pub(crate) fn keeps(self) -> impl Iterator<Item = Keep> {
        (0..self.keep_count()).map(Keep::numbered)
    }

    /// The hand in which every die shows this face.
    pub(crate) fn alike(self, face: u8) -> Dice {
        let mut counts = [0; 6];
        counts[usize::from(face - 1)] = self as u8;
        Dice(lattice::number(counts) as u16)
    }

    /// What the six upper boxes hold if each has all the dice.
    pub(crate) const fn most_upper_subtotal(self) -> u8 {
        21 * self as u8
    }

    /// `five` or `six`.
    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Five => "five",
            Self::Six => "six",
        }
    }

    /// A hand to show in a message, given one of six dice.
    pub(crate) fn example(self, six_faces: &str) -> &str {
        &six_faces[..self.get()]
    }

    /// Reads a hand of exactly so many dice.
    pub(crate) fn read(self, typed: &str) -> Result<Dice> {
        let faces = read_faces(typed)?;
        if faces.len() != self.get() {
            let found = count(faces.len(), "face");
            refuse!(
                Dice,
                "{} has {found}; type all {} dice, as in {}",
                quote(typed),
                self.word(),
                self.example("123446")
            );
        }
        Dice::new(faces)
    }
}
