//! What a keep plays for, against brute force.

use super::*;
use crate::analysis::simulate::bots::Bot;
use crate::game::{Phase, Step, Turn};
use crate::rules::Entry;
use crate::solver::Outcome;

#[test]
fn a_plan_comes_off_as_often_as_a_plain_solver_finds() {
    let analyzer = analyzer("official,card=[sixes,full-house,large-straight,yahtzee],upper_bonus.threshold=24");
    let rules = analyzer.rules();
    let mut plain = brute::BestPlay::new(analyzer.rules());
    let mut targets = 0;
    for position in analyzer.positions(&Bot::Optimal, 5, 120) {
        let state = position.card.state();
        let advice = analyzer.table.advise(&position).unwrap();
        let Some(action) = advice.choices().iter().find(|it| it.keep().is_some()).map(|it| it.action()) else {
            continue;
        };
        let mut turn =
            Turn { stage: position.stage, phase: Phase::Decide(position.decision), ..Turn::start(rules, state.row) };
        turn.apply(rules, Step::Move(action));
        let outcome = |(chance, id, gain, next): (_, _, crate::rules::Gain, _)| {
            let entry = Entry { id, points: gain.points, yahtzee_bonus: gain.yahtzee_bonus > 0 };
            Outcome { chance, entry, gain, value: f64::from(gain.total()) + analyzer.table.opening().unwrap().at(next) }
        };
        let outcomes: Vec<_> = plain.outcomes(state, turn).into_iter().map(outcome).collect();
        let chance =
            |is_it: &dyn Fn(&Outcome) -> bool| outcomes.iter().filter(|it| is_it(it)).map(|it| it.chance).sum();
        let reasons = analyzer.reasons(&position, &[action], None).unwrap().remove(0);
        for &(prize, reported) in &reasons.plan.targets {
            assert_close(reported, chance(&|it| prize.is_won_by(rules, it)), 1e-12);
            targets += 1;
        }
        for reported in &reasons.outcomes_as_advised {
            assert_close(
                reported.chance,
                chance(&|it| (it.entry.id, it.entry.points > 0) == (reported.id, reported.mean > 0.0)),
                1e-12,
            );
        }
    }
    assert!(targets > 50);
}
