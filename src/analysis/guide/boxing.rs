//! A page's pars as tables: the box for every hand at once.

use super::definition::Guide;
use super::spot::Spot;
use crate::dice::Dice;
use crate::dice::lattice::HANDS;
use crate::rules::{BoxId, Entry, MOST_BOXES, Rules};

/// An outlet is a box, and as much of what goes in it as the rest of the game minds: the dice of an upper box, or
/// whether the Yahtzee box holds more than 0.
pub(super) const OUTLETS: usize = 6 * MOST_BOXES;

/// What a hand writes.
#[derive(Clone, Copy, Default)]
pub(super) struct Written {
    pub outlet: u8,
    /// With any Yahtzee bonus.
    pub points: f32,
}

/// A margin over par, and below it the box, so that the highest is the best box and the first of equals.
pub(super) type Rating = i16;
pub(super) const A_POINT: Rating = MOST_BOXES as Rating;

pub(super) struct Boxing<'a> {
    rules: &'a Rules,
    page: &'a Guide,
    /// Of an ordinary roll, by box and hand.
    pub written: Vec<[Written; HANDS]>,
    /// The same for each number of dice to win the bonus.
    ratings: Vec<Vec<[Rating; HANDS]>>,
}

pub(super) fn box_of(rating: Rating) -> usize {
    MOST_BOXES - 1 - rating.rem_euclid(A_POINT) as usize
}

/// An entry that leads where all those of an outlet do.
pub(super) fn entry_of(rules: &Rules, outlet: usize) -> Entry {
    let id = BoxId::at(outlet / 6);
    Entry::plain(id, (outlet % 6) as u16 * u16::from(rules.category(id).face().unwrap_or(1)))
}

impl Written {
    fn new(rules: &Rules, entry: Entry) -> Self {
        let is_yahtzee = rules.yahtzee_box() == Some(entry.id) && entry.points > 0;
        let way = rules.category(entry.id).face().map_or(is_yahtzee.into(), |face| entry.points as u8 / face);
        let points = rules.entry_points(entry);
        Self { outlet: 6 * entry.id.index() as u8 + way, points: points.into() }
    }
}

impl<'a> Boxing<'a> {
    pub fn new(rules: &'a Rules, page: &'a Guide) -> Self {
        fn by_box<T>(rules: &Rules, of: impl Fn(Entry) -> T) -> Vec<[T; HANDS]> {
            let entry = |id, hand| Entry::plain(id, rules.points(id, Dice::numbered(hand)));
            rules.boxes().iter().map(|id| std::array::from_fn(|hand| of(entry(id, hand)))).collect()
        }
        let ratings = (0..=5).map(|to_win| {
            by_box(rules, |Entry { id, points, .. }| {
                (page.margin(rules, to_win, id, points) + 1) * A_POINT - 1 - id.index() as Rating
            })
        });
        Self { rules, page, written: by_box(rules, |entry| Written::new(rules, entry)), ratings: ratings.collect() }
    }

    pub fn ratings(&self, spot: &Spot, id: BoxId) -> &[Rating; HANDS] {
        &self.ratings[usize::from(spot.to_win)][id.index()]
    }

    /// What each hand writes.
    pub fn write(&self, spot: &Spot) -> [Written; HANDS] {
        let rules = self.rules;
        let state = spot.state;
        let mut best = [Rating::MIN; HANDS];
        for id in spot.open.iter() {
            best.iter_mut().zip(self.ratings(spot, id)).for_each(|(best, &own)| *best = own.max(*best));
        }
        let mut written = std::array::from_fn(|hand| self.written[box_of(best[hand])][hand]);
        if rules.yahtzee_box().is_some_and(|id| state.row.filled.has(id)) {
            for dice in (1..=6).map(Dice::alike) {
                let id = self.page.best_box(rules, state, dice);
                written[dice.index()] = Written::new(rules, rules.entry(state.row, dice, id));
            }
        }
        written
    }
}
