//! Seeded dice and reels. A seed gives the same draws in every release. [`Game::deal`], the scorekeeper and the
//! simulations ask [`SeededDraws::next`] for each roll and spin.
//!
//! Each turn has a ChaCha8 stream of its own. Its key is four little-endian 64-bit numbers: the seed, the game, the
//! seat and the number of filled boxes. Each roll takes five 32-bit words of it:
//!
//! ```text
//! words 0, 1   the dice, as one fraction of 2^64, from which a base-6 digit is taken for each
//! words 2, 3   the spin, likewise: a stop of each reel, or one pull of a tally
//! word 4       the choice of a random player
//! ```
//!
//! So no draw depends on what was drawn or decided before it, and an undone step comes back the same.

use rand_chacha::rand_core::block::Generator;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rand_chacha::{ChaCha8Core, ChaCha8Rng};

use super::Game;
use super::turn::{Phase, Step, Turn};
use crate::rules::{Decision, ReelSource, Row, Rules, Spin, Stop};

const WORDS_PER_ROLL: usize = 5;

/// The random words of one turn.
pub(crate) struct SeededDraws {
    key: [u8; 32],
    /// The start of the stream, which is enough for twelve rolls. Only a turn with many spare rolls needs more.
    first_words: [u32; 64],
}

/// Takes the next digit, in the given base, from a fraction of 2^64.
fn take_digit(fraction: &mut u64, base: u64) -> u64 {
    let wide = u128::from(*fraction) * u128::from(base);
    *fraction = wide as u64;
    (wide >> 64) as u64
}

fn take_weighted_index(fraction: &mut u64, weights: [u64; 6]) -> usize {
    let drawn = take_digit(fraction, weights.iter().sum());
    let mut sum = 0;
    let passed = weights.iter().take_while(|&&weight| {
        sum += weight;
        sum <= drawn
    });
    passed.count()
}

impl SeededDraws {
    #[inline]
    pub(crate) fn new(seed: u64, game: u64, seat: usize, row: Row) -> Self {
        let mut key = [0; 32];
        let mut first_words = [0; _];
        key.copy_from_slice([seed, game, seat as u64, row.filled.len() as u64].map(u64::to_le_bytes).as_flattened());
        ChaCha8Core::from_seed(key).generate(&mut first_words);
        Self { key, first_words }
    }

    /// The draws of the turn under way in game `number` of a seed.
    pub(crate) fn of(game: &Game, seed: u64, number: u64) -> Self {
        Self::new(seed, number, game.seat(), game.turn().row)
    }

    #[inline]
    fn words(&self, turn: &Turn) -> [u32; WORDS_PER_ROLL] {
        let start = usize::from(turn.roll - 1) * WORDS_PER_ROLL;
        self.first_words.get(start..).and_then(<[u32]>::first_chunk).copied().unwrap_or_else(|| self.words_from(start))
    }

    #[cold]
    fn words_from(&self, start: usize) -> [u32; WORDS_PER_ROLL] {
        let mut stream = ChaCha8Rng::from_seed(self.key);
        stream.set_word_pos(start as u128);
        std::array::from_fn(|_| stream.next_u32())
    }

    /// Draws the spin or the dice that the turn waits for. If it waits for a decision, returns that as the error.
    #[inline]
    pub(crate) fn next(&self, rules: &Rules, turn: &Turn) -> Result<Step, Decision> {
        let words = self.words(turn);
        let fraction = |first: usize| u64::from(words[first]) | u64::from(words[first + 1]) << 32;
        match (turn.phase, rules.reel_source()) {
            (Phase::Decide(decision), _) => Err(decision),
            (Phase::Spin, Some(source)) => Ok(Step::Spin(spin(source, fraction(2)))),
            _ => {
                let mut fraction = fraction(0);
                Ok(Step::Roll(
                    turn.held
                        .completed_with(std::array::from_fn(|_| 1 + take_digit(&mut fraction, 6) as u8), rules.dice()),
                ))
            }
        }
    }

    /// Draws a number below `options`. One roll can bring three decisions, so each rotates the word differently.
    #[inline]
    pub(crate) fn choice(&self, turn: &Turn, options: usize) -> usize {
        let rotation = match turn.phase {
            Phase::Decide(Decision::Wilds(_)) => 16,
            Phase::Decide(Decision::LostTurn) => 24,
            _ => 0,
        };
        take_digit(&mut (u64::from(self.words(turn)[4].rotate_left(rotation)) << 32), options as u64) as usize
    }
}

fn spin(source: &ReelSource, mut fraction: u64) -> Spin {
    match source.stops() {
        Some(reels) => Spin::of(reels.map(|reel| Stop::ALL[take_weighted_index(&mut fraction, reel)])),
        None => Spin::ALL[take_weighted_index(&mut fraction, source.ways())],
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_step(rules: &Rules, seed: u64, game: u64) -> Step {
        SeededDraws::new(seed, game, 0, Row::default()).next(rules, &Turn::start(rules, Row::default())).unwrap()
    }

    #[test]
    fn a_seed_pins_its_dice() {
        let rules = "official".parse().unwrap();
        let rolls =
            [(1, 0), (1, 1), (2, 0), (u64::MAX, 7)].map(|(seed, game)| format!("{:?}", first_step(&rules, seed, game)));
        assert_eq!(rolls.join(" "), "Roll(Dice(23335)) Roll(Dice(22336)) Roll(Dice(13666)) Roll(Dice(13455))");
    }

    #[test]
    fn the_later_words_continue_the_first() {
        let draws = SeededDraws::new(3, 1, 0, Row::default());
        assert_eq!(draws.words_from(55), draws.first_words[55..60]);
        assert_eq!(draws.words_from(60)[..4], draws.first_words[60..]);
    }

    #[test]
    fn hands_and_spins_come_up_as_often_as_they_should() {
        const GAMES: u64 = 200_000;
        let uneven = "slots,slots.reels=[{wild=1,bonus=3,blank=1},{wild=2,bonus=1,yahtzee=4},{wild=1,yahtzee=1}]";
        for spec in ["official", "plain,dice=6", "slots", uneven, "slots,slots.tally={none=5,wild=1,bonus=2}"] {
            let rules: Rules = spec.parse().unwrap();
            let chances = match rules.reel_source() {
                Some(source) => source.chances().to_vec(),
                None => rules.dice().hands().map(|dice| dice.ways() / rules.dice().ways()).collect(),
            };
            let mut seen = vec![0.0; chances.len()];
            for game in 0..GAMES {
                match first_step(&rules, 5, game) {
                    Step::Roll(dice) => seen[dice.index()] += 1.0,
                    Step::Spin(spin) => seen[spin as usize] += 1.0,
                    other => panic!("{other:?}"),
                }
            }
            let deviation = |(seen, chance): (&f64, &f64)| {
                (seen - chance * GAMES as f64).powi(2) / (chance * GAMES as f64).max(1e-9)
            };
            let chi_square = seen.iter().zip(&chances).map(deviation).sum::<f64>();
            let freedom = chances.len() as f64;
            assert!(chi_square < freedom + 4.0 * (2.0 * freedom).sqrt(), "{spec}: {chi_square}");
        }
    }
}
