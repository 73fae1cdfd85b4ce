mod books;
pub(super) mod brute;
mod exactness;
mod forward;
mod kinds;
mod plans;
mod sampled;
mod tips;

use super::Table;
use super::analyzer::Analyzer;
use super::goals::SolvedGoal;
use super::memory::Need;
use crate::game::{Card, Goal};
use crate::rules::Rules;
use crate::solver::{StateAndTotal, Work};
use crate::store::Cache;

const SMALL: &str = "official,card=[twos,sixes,four-of-a-kind,large-straight,yahtzee,chance],upper_bonus.threshold=24";
const SMALL_SLOTS: &str = "slots,card=[twos,sixes,four-of-a-kind,large-straight,yahtzee],upper_bonus.threshold=24";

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

fn card(analyzer: &Analyzer, text: &str) -> Card {
    Card::parse(analyzer.rules(), text).unwrap()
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
