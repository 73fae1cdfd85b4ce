//! What a comparison says of where two rule sets part.

use super::forward::compared;
use super::*;
use crate::analysis::compare::HabitExample;
use crate::analysis::mistakes::MistakeKind;
use crate::analysis::mistakes::shape::MoveShape;

#[test]
fn the_kinds_add_up_to_the_habits_figures_and_each_example_is_of_its_kind() {
    let free = format!("{SMALL},extra_yahtzee.joker=anywhere");
    let mut seen = Vec::new();
    for (first, change) in [
        (SMALL, "extra_yahtzee.joker=none"),
        (&format!("{SMALL},extra_yahtzee.joker=none"), "extra_yahtzee.joker=forced"),
        (&free, "extra_yahtzee.joker=forced"),
        (SMALL, "boxes.yahtzee.points=100"),
        (SMALL_SLOTS, "upper_bonus.points=0"),
    ] {
        let set = compared(first, change).sets.remove(1);
        assert_close(set.mistakes.iter().map(|it| it.times).sum(), set.changed_moves.unwrap(), 1e-12);
        let legal = set.mistakes.iter().filter(|it| it.kind != MistakeKind::Illegal);
        assert_close(legal.map(|it| it.cost).sum(), set.habit_loss.unwrap(), 1e-8);
        assert!(set.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
        for it in &set.mistakes {
            let HabitExample { base_position: usual, habit, position, best } = it.example.as_ref().unwrap();
            let shape =
                |at: &crate::Position, action| MoveShape::of(at.rules(), at.card.state().row, at.decision, action);
            let made = shape(usual, *habit);
            let better = shape(position, *best);
            let is_true = match it.kind {
                MistakeKind::Illegal => position.actions().all(|action| action != *habit),
                MistakeKind::FalseJoker => (made, shape(position, *habit)) == (MoveShape::Joker, MoveShape::Zero),
                MistakeKind::MissedJoker => better == MoveShape::Joker,
                MistakeKind::ExtraYahtzee => position.dice().unwrap().five_alike().is_some(),
                kind => [MistakeKind::Swap(made, better), MistakeKind::Overdone(made), MistakeKind::Missed(better)]
                    .contains(&kind),
            };
            assert!(is_true && habit != best, "{:?} under {change}: {position:?}", it.kind);
            seen.push(it.kind);
        }
    }
    assert!(
        [MistakeKind::Illegal, MistakeKind::FalseJoker, MistakeKind::MissedJoker, MistakeKind::ExtraYahtzee]
            .iter()
            .all(|it| seen.contains(it))
    );
}

#[test]
fn a_changed_payment_comes_up_as_often_as_it_is_won() {
    let comes_up = |first: &str, change| compared(first, change).sets[1].comes_up;
    let spread = analyzer(SMALL).box_means(Default::default()).unwrap().summary();
    assert_close(comes_up(SMALL, "upper_bonus.points=70").unwrap(), spread.upper_bonus / 35.0, 1e-12);
    assert_close(comes_up(SMALL, "extra_yahtzee.bonus=0").unwrap(), spread.another_yahtzee_bonus_chance, 1e-12);
    assert_close(comes_up(SMALL, "boxes.chance.points=20").unwrap(), 1.0, 0.05);
    let alone = "plain,card=[large-straight]";
    let made = analyzer(alone).table.opening().unwrap().at(Default::default()) / 40.0;
    assert_close(comes_up(alone, "boxes.large-straight.points=45").unwrap(), made, 1e-12);
    assert_eq!([comes_up(SMALL, "rolls=3"), comes_up(SMALL, "rolls=2")], [Some(0.0), None]);

    // Here the habits may be illegal, so they are played under the other rules.
    let free = format!("{SMALL},extra_yahtzee.joker=anywhere,extra_yahtzee.joker_after_zero=false");
    let spread = analyzer(&free).box_means(Default::default()).unwrap().summary();
    let change = "extra_yahtzee.joker=forced,extra_yahtzee.bonus=50";
    assert_close(comes_up(&free, change).unwrap(), spread.another_yahtzee_bonus_chance, 1e-12);
}

#[test]
fn the_last_roll_of_one_set_is_no_kind_beside_an_earlier_roll_of_the_other() {
    for change in ["rolls=2", "rolls=4"] {
        let kinds = compared(SMALL, change).sets.remove(1).mistakes;
        assert!(!kinds.is_empty());
        for HabitExample { base_position: usual, position: other, .. } in
            kinds.iter().map(|it| it.example.as_ref().unwrap())
        {
            assert!(usual.stage.rolls_left > 0 && other.stage.rolls_left > 0, "{other:?}");
        }
    }
}
