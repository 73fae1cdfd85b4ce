//! What a keep plays for, against brute force.

use super::*;
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::simulate::bots::Bot;
use crate::game::{Phase, Step, Turn};
use crate::rules::Entry;
use crate::solver::Outcome;

#[test]
fn a_plan_succeeds_as_often_as_a_plain_solver_finds() {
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
        let reasons = analyzer.reasons(&position, &[action], crate::analysis::RankBy::Score).unwrap().remove(0);
        for &(prize, reported) in &reasons.plan.targets {
            assert_close(reported, chance(&|it| prize.is_won_by(rules, it)), 1e-12);
            targets += 1;
        }
        let plan = &reasons.plan;
        if let Some(&(target, scored)) = plan.targets.first() {
            let hits = outcomes.iter().filter(|it| target.is_won_by(rules, it));
            let points = hits.map(|it| it.chance * f64::from(it.gain.total())).sum();
            assert_close(scored * plan.points_if_hit, points, 1e-9);
            assert_close(scored * plan.value_if_hit + (1.0 - scored) * plan.value_if_missed, reasons.remaining, 1e-9);
        }
        if let Some(miss) = &plan.likeliest_miss {
            let in_box: f64 = chance(&|it| (it.entry.id, it.entry.points > 0) == (miss.id, miss.mean > 0.0));
            assert!(miss.chance <= in_box + 1e-12);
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

#[test]
fn the_odds_of_a_target_are_those_of_the_dice_alone() {
    let rules: Rules = "official".parse().unwrap();
    let id = |name| rules.find_box(name).unwrap();
    let none_in = |dice: i32| (5.0f64 / 6.0).powi(dice);
    for (dice, roll, keep, target, odds) in [
        ("12366", 2, "66", KeepTarget::Upper(id("sixes"), 3), 1.0 - none_in(3)),
        ("12366", 1, "66", KeepTarget::Upper(id("sixes"), 3), 1.0 - none_in(6)),
        ("12366", 2, "none", KeepTarget::Bonus(id("fives"), 1), 1.0 - none_in(5)),
        ("14466", 1, "4466", KeepTarget::Made(id("fh")), 5.0 / 9.0),
        ("23455", 2, "2345", KeepTarget::Made(id("ls")), 1.0 / 3.0),
        ("16666", 1, "6666", KeepTarget::AnotherYahtzee, 1.0 - none_in(2)),
    ] {
        let position = crate::Position::new(&crate::Card::new(&rules), dice.parse().unwrap(), roll).unwrap();
        assert_close(target.odds(&position, keep.parse().unwrap()), odds, 1e-12);
    }
}
