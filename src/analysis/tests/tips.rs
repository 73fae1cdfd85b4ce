//! The costs of tips, against brute force and published figures.

use super::*;
use crate::analysis::tips::RulesTip;
use crate::solver::BanSource;

const CARDS: [&str; 8] = [
    "plain,card=[sixes,three-of-a-kind,four-of-a-kind,full-house,chance],upper_bonus.threshold=0",
    "official,card=[ones,small-straight,large-straight,yahtzee],upper_bonus.threshold=3",
    "plain,card=[fours,fives,sixes,large-straight],upper_bonus.threshold=12",
    "slots,card=[ones,large-straight,yahtzee],upper_bonus.threshold=3",
    "yatzy-forced,card=[fives,full-house,chance],upper_bonus.threshold=15",
    "bonus-roll,card=[sixes,large-straight,yahtzee],upper_bonus.threshold=18",
    "generala,card=[sixes,full-house,large-straight],rolls=2,spare_rolls.save=true",
    "maxi-yatzy-finnish,card=[sixes,full-house,large-straight],rolls=2,upper_bonus.threshold=18",
];

#[test]
fn each_tip_costs_what_a_plain_solver_loses_by_obeying_it() {
    let mut costly = Vec::new();
    for analyzer in CARDS.map(analyzer) {
        let rules = analyzer.rules();
        let start = Card::new(analyzer.rules());
        for it in analyzer.tips(&start, usize::MAX).unwrap() {
            let avoids = |state: State, stage, decision, action| it.tip.forbids(state.row, stage, decision, action);
            let best_allowed = brute::expected_if(rules, &avoids, start.state(), &mut Default::default());
            assert_close(it.cost, analyzer.table.opening().unwrap().at(start.state()) - best_allowed, 1e-8);
            assert_eq!(it.cost > 1e-9, it.exception.is_some(), "{} under {}", it.tip.tip.id, rules.name());
            let Some(exception) = &it.exception else { continue };
            let position = &exception.position;
            let advice = analyzer.table.advise(&exception.position).unwrap();
            let forbids = |action| it.tip.forbids(position.card.state().row, position.stage, position.decision, action);
            assert!(forbids(exception.best) && !forbids(exception.best_allowed) && it.breaks > 0.0);
            assert_eq!(
                [exception.best, exception.best_allowed].map(|it| advice.find(it).unwrap().loss()),
                [0.0, exception.gain]
            );
            costly.push(it.tip.tip.id);
        }
    }
    costly.sort_unstable();
    costly.dedup();
    assert_eq!(costly.len(), RulesTip::all(&"official".parse().unwrap()).len(), "{costly:?}");
}

#[test]
fn the_published_costs_of_tips_are_reproduced() {
    let published: toml::Table = include_str!("../../../data/published.toml").parse().unwrap();
    let analyzer = analyzer(published["tips"]["rules"].as_str().unwrap());
    let values = &*analyzer.table.opening().unwrap();
    let costs = published["tips"]["costs"].as_table().unwrap();
    let space = crate::solver::StateSpace::new(analyzer.rules(), State::default());
    for (id, cost) in costs {
        let tip = RulesTip::all(analyzer.rules()).into_iter().find(|it| it.tip.id == id).unwrap();
        let best_allowed = values.value_with_bans(&tip, &space, &analyzer.work.begin("", 0, 0).unwrap()).unwrap();
        assert_close(values.at(State::default()) - best_allowed, cost.as_float().unwrap(), 5e-3);
    }
}

/// A sweep takes the table's values wherever a tip does not apply.
#[test]
fn a_tip_that_stops_applying_never_applies_again() {
    let rules: Rules = "official".parse().unwrap();
    for tip in RulesTip::all(&rules) {
        let applies = |filled| tip.applies_to(crate::rules::Row::of(filled));
        for filled in rules.filled_sets().filter(|&filled| !applies(filled)) {
            assert!(!rules.boxes().iter().any(|id| applies(filled.with(id))), "{}", tip.tip.id);
        }
    }
}

#[test]
fn tips_that_are_priced_one_at_a_time_cost_the_same() {
    let fresh = analyzer(SMALL);
    let cached = Analyzer { cache: crate::store::MemoryStorage::cache().1, ..fresh.clone() };
    let start = Card::new(fresh.rules());
    let costs =
        |analyzer: &Analyzer, most| analyzer.tips(&start, most).unwrap().iter().map(|it| it.cost).collect::<Vec<_>>();
    let all = costs(&fresh, usize::MAX);
    (0..=all.len()).for_each(|most| assert_eq!(costs(&cached, most), all[..most]));
}

#[test]
fn a_maximum_joker_in_an_upper_box_is_no_short_roll() {
    use crate::analysis::mistakes::shape::MoveShape;
    use crate::rules::{Action, Decision};
    let rules: Rules = "kniffel".parse().unwrap();
    let row = Card::parse(&rules, "y=50").unwrap().state().row;
    let tip = RulesTip::all(&rules).into_iter().find(|it| it.tip.id == "three-of-each").unwrap();
    let sixes = Action::Score(rules.find_box("sixes").unwrap());
    for (dice, is_short) in [("11166", true), ("11111", false)] {
        let decision = Decision::Rolled(dice.parse().unwrap());
        assert_eq!(tip.forbids(row, rules.stage_with(row, 0), decision, sixes), is_short);
        assert_eq!(MoveShape::of(&rules, row, decision, sixes) == MoveShape::ShortUpper, is_short);
    }
}
