mod books;
pub(super) mod brute;
pub(crate) mod exactness;
mod forecasts;
mod forward;
mod kinds;
mod plans;
mod sampled;
mod tips;

use super::analyzer::Analyzer;
use super::goals::SolvedGoal;
use super::memory::Need;
use super::simulate::bots::{Bot, positions};
use super::{Distribution, Table};
use crate::game::{Card, Goal, Position};
use crate::rules::{Rules, State};
use crate::solver::{Accuracy, BookKind, StateAndTotal, Work};
use crate::store::Cache;

const SMALL: &str = "official,card=[twos,sixes,four-of-a-kind,large-straight,yahtzee,chance],upper_bonus.threshold=24";
const SMALL_SLOTS: &str = "slots,card=[twos,sixes,four-of-a-kind,large-straight,yahtzee],upper_bonus.threshold=24";
const SMALL_BONUS_ROLL: &str = "bonus-roll,card=[twos,sixes,large-straight,yahtzee,chance],upper_bonus.threshold=24";
/// With saved rolls, more for the first roll, and the maximum joker.
const SMALL_SAVING: &str = "kniffel,card=[twos,sixes,large-straight,yahtzee],upper_bonus.threshold=24,\
                            spare_rolls.save=true,boxes.large-straight.first_roll_plus=5";
const SMALL_MAXI: &str = "maxi-yatzy,card=[sixes,full-straight,tower,chance],upper_bonus.threshold=24";

fn analyzer(spec: &str) -> Analyzer {
    analyzer_of(spec.parse().unwrap())
}

fn analyzer_of(rules: Rules) -> Analyzer {
    Analyzer {
        table: Table::solve(&rules).unwrap().into(),
        rules,
        cache: Cache::default(),
        caches_each_card: true,
        is_one_shot: false,
        recent: Default::default(),
        work: Work::default(),
    }
}

impl Analyzer {
    /// So many decisions of seeded games.
    pub(crate) fn positions(&self, bot: &Bot, seed: u64, count: usize) -> Vec<Position> {
        let values = self.table.opening().unwrap();
        positions(&values, &Card::new(self.rules()), usize::MAX, bot, seed).take(count).map(Result::unwrap).collect()
    }
}

fn card(analyzer: &Analyzer, text: &str) -> Card {
    Card::parse(analyzer.rules(), text).unwrap()
}

/// The distribution of the points to come, from a book and from a forward pass.
fn distributions(analyzer: &Analyzer, state: State) -> [Distribution; 2] {
    let book = analyzer.book(BookKind::distributions_for(state), state, 0).unwrap();
    [Distribution::new(book.at(state)), analyzer.forecast(state, Accuracy::Full).unwrap().final_scores(0)]
}

fn chance(analyzer: &Analyzer, card: &Card, goal: &Goal) -> f64 {
    analyzer.chance(card, &analyzer.solve_goal(card, goal).unwrap())
}

fn throughout(analyzer: &Analyzer, target: u32) -> SolvedGoal {
    analyzer.solve_target_throughout(&Card::new(analyzer.rules()), target, &analyzer.work).unwrap()
}

#[track_caller]
fn assert_close(found: f64, wanted: f64, within: f64) {
    assert!((found - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}
