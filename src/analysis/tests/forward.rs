//! What play for expected score leads to: statistics, reasons and comparisons.

use super::super::compare::{Comparison, ComparisonInput, compare};
use super::*;
use crate::dice::Keep;
use crate::game::Position;
use crate::store::MemoryStorage;

#[test]
fn the_published_spread_is_reproduced() {
    let published: toml::Table = include_str!("../../../data/published.toml").parse().unwrap();
    let figure = |key: &str| published["spread"][key].as_float().unwrap();
    let analyzer = analyzer(published["spread"]["rules"].as_str().unwrap());
    let start = Card::new(analyzer.rules());
    let scores = analyzer.final_scores(&start).unwrap();
    let means = analyzer.box_means(start.state()).unwrap();
    assert_close(means.summary().sd(), figure("sd"), 5e-5);
    assert_eq!(Some(scores.quantile(0.5).into()), published["spread"]["median"].as_integer());
    assert_close(means.summary().upper_bonus_chance(&start).unwrap(), figure("upper_bonus"), 5e-5);
    assert_close(means.of(analyzer.rules().find_box("aces").unwrap()).mean, figure("aces"), 5e-3);
}

#[test]
fn a_distribution_has_the_same_bits_on_any_number_of_threads() {
    let solved = analyzer("official");
    let state = card(&solved, "ones=3 fh=25 ss=30 ls=0").state();
    let on = |threads| {
        let analyzer = Analyzer { recent: Default::default(), ..solved.clone() };
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| {
            let scores = distributions(&analyzer, state);
            (analyzer.box_means(state).unwrap().summary().sd(), scores.map(|scores| scores.iter().collect::<Vec<_>>()))
        })
    };
    assert_eq!(on(1), on(5));
}

#[test]
fn the_reasons_for_every_move_add_up_to_its_value() {
    let standard = analyzer(SMALL);
    let slots = analyzer(SMALL_SLOTS);
    let saving = analyzer(SMALL_SAVING);
    let positions = [
        (&saving, Position::new(&card(&saving, "y=50 spare-rolls=2"), "23456".parse().unwrap(), 1)),
        (&saving, Position::new(&card(&saving, "y=50 spare-rolls=2"), "66666".parse().unwrap(), 4)),
        (&standard, Position::new(&card(&standard, "y=50"), "66666".parse().unwrap(), 1)),
        (&slots, Position::after_extra_spin(&card(&slots, "y=50 twos=4"), "23456".parse().unwrap(), 2)),
        (&slots, Position::three_wilds(&card(&slots, "y=50"), "66".parse::<Keep>().unwrap(), 2, false)),
        (&slots, Position::lost_turn(&card(&slots, ""))),
    ];
    for (analyzer, position) in positions {
        let position = position.unwrap();
        for pair in analyzer.table.advise(&position).unwrap().choices().chunks(2).step_by(3) {
            let reasons = analyzer
                .reasons(
                    &position,
                    &pair.iter().map(|choice| choice.action()).collect::<Vec<_>>(),
                    crate::analysis::RankBy::Score,
                )
                .unwrap();
            for (choice, reasons) in pair.iter().zip(reasons) {
                let boxes: f64 = position.card.open().iter().map(|id| reasons.box_means.of(id).mean).sum();
                assert_close(
                    boxes + reasons.box_means.upper_bonus() + reasons.box_means.yahtzee_bonus(),
                    choice.expected_remaining(),
                    1e-7,
                );
                assert_close(reasons.outcomes_for_score.iter().map(|ending| ending.chance).sum(), 1.0, 1e-12);
            }
        }
    }
}

fn from_start(analyzer: Analyzer) -> ComparisonInput {
    ComparisonInput { card: Card::new(analyzer.rules()), analyzer }
}

pub(super) fn compared(first: &str, change: &str) -> Comparison {
    compare(&[first, &format!("{first},{change}")].map(analyzer).map(from_start), false).unwrap()
}

/// A bonus changes no move's legality, so the habits score what they always did, less the bonus that is gone.
#[test]
fn a_habits_loss_is_what_it_scores_below_best_play() {
    for first in [SMALL, SMALL_SLOTS, SMALL_BONUS_ROLL, SMALL_SAVING] {
        for (change, gone) in [("upper_bonus.points=0", 0), ("extra_yahtzee.bonus=0", 1)] {
            let sets = compared(first, change).sets;
            let analyzer = analyzer(first);
            let means = analyzer.box_means(analyzer.rules().start_state()).unwrap();
            let habitual = sets[0].remaining - [means.upper_bonus(), means.yahtzee_bonus()][gone];
            assert_close(sets[1].habit_loss.unwrap(), sets[1].remaining - habitual, 1e-7);
            assert!(sets[1].changed_moves.unwrap() > 0.0);
        }
    }
}

#[test]
fn an_illegal_habit_costs_the_same_if_the_other_rules_add_for_a_first_roll_that_is_never_scored() {
    let first = "official,extra_yahtzee.joker=anywhere,card=[ones,large-straight,yahtzee,never],upper_bonus.threshold=3,\
                 boxes.never={pattern={faces=[1,2,3,5,6]},points=1}";
    let cost_of_illegal = |change: &str| {
        let set = compared(first, &format!("extra_yahtzee.joker=forced{change}")).sets.remove(1);
        set.mistakes.iter().map(|it| it.cost).sum::<f64>()
    };
    assert_close(cost_of_illegal(",boxes.never.first_roll_plus=1"), cost_of_illegal(""), 3e-4);
}

#[test]
fn a_limit_that_no_turn_reaches_leaves_the_habit_figures() {
    assert_eq!(compared(SMALL_BONUS_ROLL, "spare_rolls.per_turn=9").sets[1].habit_loss, Some(0.0));
}

#[test]
fn rules_with_other_positions_have_mistakes_but_no_habit_figures() {
    for change in
        ["rolls=4", "rolls=2", "upper_bonus.threshold=30", "slots.spin_with_all_held=true", "spare_rolls.start=1"]
    {
        let set = compared(SMALL, change).sets.remove(1);
        assert_eq!(set.habit_loss, None, "{change}");
        assert!(!set.mistakes.is_empty(), "{change}");
        assert!(set.mistakes.iter().map(|it| it.example.as_ref().unwrap()).all(|it| it.habit != it.best), "{change}");
        assert!(set.mistakes.is_sorted_by(|a, b| a.cost >= b.cost));
    }
    assert!(compared(SMALL, "card=[twos,yahtzee]").sets[1].mistakes.is_empty());
}

/// The first sets share one forward pass or more, and the last two need their own.
#[test]
fn a_comparison_gives_each_set_the_figures_that_it_has_beside_the_first_alone() {
    let first = format!("{SMALL},extra_yahtzee.joker=free");
    let changes = [
        "extra_yahtzee.joker=none",
        "extra_yahtzee.bonus=0",
        "upper_bonus.points=0",
        "extra_yahtzee.joker=anywhere",
        "extra_yahtzee.joker=forced",
        "rolls=2",
    ];
    let specs = [first.clone()].into_iter().chain(changes.map(|change| format!("{first},{change}")));
    let cache = MemoryStorage::cache().1;
    let analyzers = specs.map(|spec| analyzer(&spec));
    let mut sets: Vec<_> = analyzers.map(|it| from_start(Analyzer { cache: cache.clone(), ..it })).collect();
    let together = compare(&sets, false).unwrap();
    for (ComparisonInput { analyzer, card }, set) in sets.iter().zip(&together.sets) {
        let spread = analyzer.box_means(card.state()).unwrap().summary();
        assert_close(set.summary.unwrap().sd(), spread.sd(), 1e-9);
        assert_close(
            set.summary.unwrap().upper_bonus_chance(card).unwrap(),
            spread.upper_bonus_chance(card).unwrap(),
            1e-12,
        );
        assert_close(set.summary.unwrap().yahtzee_bonus_chance(card), spread.yahtzee_bonus_chance(card), 1e-12);
    }
    for (change, set) in changes.iter().zip(&together.sets[1..]).take(5) {
        let alone = compared(&first, change).sets.remove(1);
        assert_close(set.habit_loss.unwrap(), alone.habit_loss.unwrap(), 1e-12);
        assert_close(set.changed_moves.unwrap(), alone.changed_moves.unwrap(), 1e-12);
    }

    // With no memory for a forward pass, it can only come from the cache.
    sets.iter_mut().for_each(|set| set.analyzer.work.max_memory = 0);
    let figures = |it: Comparison| {
        let sets: Vec<_> = it
            .sets
            .iter()
            .map(|set| (set.summary.unwrap().sd(), set.habit_loss, set.changed_moves, set.comes_up))
            .collect();
        let kinds: Vec<_> = it
            .sets
            .iter()
            .flat_map(|set| &set.mistakes)
            .map(|it| {
                (it.kind, it.times, it.cost, it.example.as_ref().map(|it| (it.position.card.to_string(), it.best)))
            })
            .collect();
        (sets, kinds)
    };
    assert_eq!(figures(compare(&sets, false).unwrap()), figures(together));
}

/// A Bonus icon that pays nothing leads to the position that no match does.
#[test]
fn a_mistake_has_the_chance_of_every_spin_that_leads_to_it() {
    let first = "slots,card=[large-straight,yahtzee],upper_bonus.threshold=0";
    let set = compared(first, "slots.spin_with_all_held=false").sets.remove(1);
    let listed = set.mistakes.iter().map(|it| it.times).sum();
    assert_close(listed, set.changed_moves.unwrap(), 1e-12);
    assert!(listed > 0.01);
}
