//! The exact mean of a page. It plays many subtotals of a row alike, so their turn is played once.

use fearless_simd::Level;
use rustc_hash::FxHashMap;

use super::boxing::{Boxing, OUTLETS, entry_of};
use super::definition::{Fact, Guide};
use super::hold::KeepPattern;
use super::keeping::{HoldTable, Keeping};
use super::spot::Spot;
use crate::dice::lattice::HANDS;
use crate::rules::{Entry, Rules, State};
use crate::solver::StateSpace;

pub(super) struct Pricer {
    pub rules: Rules,
    pub level: Level,
    space: StateSpace,
    pub spots: Vec<Spot>,
    pub facts: Vec<Fact>,
    pub tables: FxHashMap<KeepPattern, HoldTable>,
    entries: Vec<Entry>,
}

impl Pricer {
    /// For pages that have no hold but these.
    pub fn new(rules: &Rules, holds: impl Iterator<Item = KeepPattern>) -> Self {
        let space = StateSpace::new(rules, State::default());
        let facts = Fact::all(rules);
        let spots = Spot::all(rules, &space, &facts);
        let tables = holds.map(|hold| (hold, HoldTable::new(rules, hold))).collect();
        let entries = (0..6 * rules.boxes().len()).map(|outlet| entry_of(rules, outlet)).collect();
        Self { rules: rules.clone(), level: Level::new(), space, spots, facts, tables, entries }
    }

    pub fn keeping(&self, page: &Guide) -> Keeping<'_> {
        Keeping::new(page, &self.facts, &self.tables)
    }

    /// The expected points still to come from every state. The first is the empty card's.
    pub fn values(&self, page: &Guide) -> Vec<f64> {
        let mut values = vec![0.0; self.space.len()];
        self.play(page, self.spots.iter().rev(), |spot, points, outlets| {
            let (earlier, later) = values.split_at_mut(spot.numbers.end);
            let own = &mut earlier[spot.numbers.start..];
            own.fill(points);
            for &(outlet, chance) in outlets {
                for (value, (next, bonus)) in own.iter_mut().zip(self.through(spot, outlet)) {
                    *value += chance * (bonus + later[next - spot.numbers.end]);
                }
            }
        });
        values
    }

    /// The chance that a game comes to each state.
    pub fn visits(&self, page: &Guide) -> Vec<f64> {
        let mut visits = vec![0.0; self.space.len()];
        visits[0] = 1.0;
        self.play(page, self.spots.iter(), |spot, _, outlets| {
            let (earlier, later) = visits.split_at_mut(spot.numbers.end);
            for &(outlet, chance) in outlets {
                for (own, (next, _)) in earlier[spot.numbers.start..].iter().zip(self.through(spot, outlet)) {
                    later[next - spot.numbers.end] += chance * own;
                }
            }
        });
        visits
    }

    /// For each state of a spot: the number of the state that an outlet leads to, and the upper bonus that it wins.
    #[inline]
    pub fn through(&self, spot: &Spot, outlet: usize) -> impl Iterator<Item = (usize, f64)> {
        let rules = &self.rules;
        let entry = self.entries[outlet];
        let row = spot.state.row;
        let points = if rules.upper_boxes().has(entry.id) { entry.points } else { 0 };
        let (first, places) = self.space.locate(rules.row_after(row, entry));
        let subtotals = &self.space.subtotals(row)[spot.place..][..spot.numbers.len()];
        subtotals.iter().map(move |&upper| {
            let (after, bonus) = rules.upper_after(upper, points);
            (first + usize::from(places[usize::from(after)]), f64::from(bonus))
        })
    }

    /// Gives `each` the mean points of each spot's turn, and the outlets that have a chance.
    fn play<'a>(
        &self,
        page: &Guide,
        spots: impl Iterator<Item = &'a Spot>,
        mut each: impl FnMut(&Spot, f64, &[(usize, f64)]),
    ) {
        let keeping = self.keeping(page);
        let boxing = Boxing::new(&self.rules, page);
        let mut known = FxHashMap::<_, Box<[f64; HANDS]>>::default();
        let mut outlets = Vec::new();
        for spot in spots {
            let play = || Box::new(keeping.play(spot, self.rules.rolls(), |_| {}));
            let hands = known.entry(keeping.key(spot)).or_insert_with(play);
            // Four sums in turn, since neighbouring hands often share an outlet and would wait for each other.
            let mut chances = [[0.0; 4]; OUTLETS];
            let mut points = [0.0; 4];
            for (hands, written) in hands.as_chunks::<4>().0.iter().zip(boxing.write(spot).as_chunks::<4>().0) {
                for sum in 0..4 {
                    chances[usize::from(written[sum].outlet)][sum] += hands[sum];
                    points[sum] += hands[sum] * f64::from(written[sum].points);
                }
            }
            let all = spot.open.iter().flat_map(|id| 6 * id.index()..6 * id.index() + 6);
            outlets.clear();
            outlets
                .extend(all.map(|outlet| (outlet, chances[outlet].iter().sum())).filter(|&(_, chance)| chance > 0.0));
            each(spot, points.iter().sum(), &outlets);
        }
    }
}
