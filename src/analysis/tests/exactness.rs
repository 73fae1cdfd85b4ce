//! The fast solvers against brute force.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use super::*;
use crate::analysis::goals::method::Method;
use crate::game::Opponents;
use crate::probes::seeded;
use crate::store::MemoryStorage;

prop_compose! {
    /// A small legal rule file, with any switch on or off.
    pub fn small_rules()(
        boxes in subsequence(vec!["ones", "threes", "sixes", "two-pairs", "three-of-a-kind", "full-house", "chance", "own"], 1..=3),
        yahtzee_place in 0..4usize,
        pattern in select(vec!["{ run = 3 }", "{ alike = [2, 1, 1] }", "{ faces = [2, 2, 5] }", "'any'", "{ alike = [5] }", "{ exactly = [2] }", "[{ exactly = [3] }, { run = 4 }]"]),
        (order, plus) in (select(vec!["any", "any", "card", "upper-first"]), select(vec![0, 15])),
        pay in select(vec!["0", "7", "980", "'all-dice'", "'matching-dice'"]),
        (rolls, threshold, upper, extra) in (1..=4, 0..30, select(vec![0, 1, 35]), select(vec![0, 100])),
        joker in select(vec!["forced", "free", "anywhere", "kinds-first", "maximum", "none"]),
        (switches, has_reels) in (any::<[bool; 7]>(), prop::bool::weighted(0.3)),
        (first_roll_plus, spare_rolls, per_turn) in (select(vec![0, 5]), select(vec![0, 0, 1, 3]), select(vec![1, 2, 20])),
        tally in prop::array::uniform5(0..4),
    ) -> String {
        let mut card = boxes;
        card.insert(yahtzee_place.min(card.len()), "yahtzee");
        let [after_zero, values, five_alike, saves_rolls, all_held, needs_box, last_drop] = switches;
        let values = values || joker == "maximum";
        let first_roll_plus = if has_reels { 0 } else { first_roll_plus };
        let mut text = format!(
            "card = {card:?}\nrolls = {rolls}\nupper_bonus = {{ threshold = {threshold}, points = {upper} }}\n\
             extra_yahtzee = {{ bonus = {extra}, joker = '{joker}', joker_after_zero = {after_zero}, joker_values = {values} }}\n"
        );
        if card.contains(&"own") {
            text += &format!(
                "boxes.own = {{ pattern = {pattern}, points = {pay}, plus = {plus}, five_alike = {five_alike}, \
                 first_roll_plus = {first_roll_plus} }}\n"
            );
        }
        if !has_reels {
            text += &format!("order = '{order}'\n");
            text += if plus > 0 { "boxes.yahtzee.points = 'all-dice'\nboxes.yahtzee.plus = 15\n" } else { "" };
            for id in ["full-house", "chance", "yahtzee"].iter().filter(|id| card.contains(id)) {
                text += &format!("boxes.{id}.first_roll_plus = {first_roll_plus}\n");
            }
            text += &format!("spare_rolls = {{ start = {spare_rolls}, save = {saves_rolls}, per_turn = {per_turn} }}\n");
        }
        if has_reels {
            let [y, b, l, e, w] = tally;
            let on_zero = if last_drop { "last-drop" } else { "ignored" };
            text += &format!(
                "[slots]\ntally = {{ none = 3, yahtzee = {y}, bonus = {b}, lose-turn = {l}, extra-spin = {e}, wild = {w} }}\n\
                 spin_with_all_held = {all_held}\nbonus_icon_needs_open_box = {needs_box}\nyahtzee_icon_on_zero = '{on_zero}'"
            );
        }
        text
    }
}

prop_compose! {
    /// A small legal rule file for six dice.
    pub fn six_dice_rules()(
        boxes in subsequence(vec![
            "ones", "fours", "sixes", "one-pair", "three-pairs", "four-of-a-kind", "small-straight", "full-straight",
            "full-house", "tower", "chance", "yahtzee",
        ], 1..=2),
        pattern in select(vec!["{ run = 3 }", "{ alike = [2, 1, 1] }", "{ faces = [2, 2, 5] }", "'any'", "{ alike = [5] }", "{ exactly = [2] }", "[{ exactly = [3, 3] }, { run = 5 }]"]),
        pay in select(vec!["7", "985", "'all-dice'", "'matching-dice'"]),
        (base, order) in (select(vec!["plain", "maxi-yatzy"]), select(vec!["any", "any", "card", "upper-first"])),
        (rolls, threshold, five_alike, saves_rolls) in (1..=3, 0..40, any::<bool>(), any::<bool>()),
        (first_roll_plus, spare_rolls, per_turn) in (select(vec![0, 5]), select(vec![0, 0, 2]), select(vec![1, 20])),
    ) -> String {
        let card = [&["own"][..], &boxes].concat();
        format!(
            "extends = '{base}'\ndice = 6\ncard = {card:?}\nrolls = {rolls}\norder = '{order}'\n\
             upper_bonus.threshold = {threshold}\n\
             spare_rolls = {{ start = {spare_rolls}, save = {saves_rolls}, per_turn = {per_turn} }}\n\
             boxes.own = {{ pattern = {pattern}, points = {pay}, five_alike = {five_alike}, \
             first_roll_plus = {first_roll_plus} }}"
        )
    }
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn random_rules_agree_with_brute_force_and_with_their_distribution(text in small_rules()) {
        check_values_and_distribution(&text);
    }

    #[test]
    fn so_do_random_rules_for_six_dice(text in six_dice_rules()) {
        check_values_and_distribution(&text);
    }
}

fn check_values_and_distribution(text: &str) {
    let rules = Rules::from_toml(text).unwrap();
    let analyzer = analyzer_of(rules.clone());
    let start = Card::new(&rules);
    let mut known = Default::default();
    let mean = brute::expected(&rules, start.state(), &mut known);
    known.into_iter().for_each(|(state, value)| assert_close(analyzer.table.opening().unwrap().at(state), value, 1e-9));

    let [scores, by_pass] = distributions(&analyzer, start.state());
    let moment =
        |power| scores.iter().map(|(score, chance)| (f64::from(score) - mean).powi(power) * chance).sum::<f64>();
    assert_close(moment(0), 1.0, 1e-12);
    assert_close(moment(1), 0.0, 1e-7);
    assert_close(moment(2).sqrt(), analyzer.box_means(start.state()).unwrap().summary().sd(), 1e-6);
    // Each sum over the hands rounds once for each of them.
    let within = 1e-14 * rules.dice().hand_count() as f64 / 252.0;
    (0..scores.end().max(by_pass.end())).for_each(|score| assert_close(scores.at(score), by_pass.at(score), within));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn exact_goals_agree_with_brute_force_under_random_rules(text in small_rules(), share in 0.05..0.95) {
        check_target(&text, share);
    }

    #[test]
    fn so_do_goals_with_six_dice(text in six_dice_rules(), share in 0.05..0.95) {
        check_target(&text, share);
    }
}

fn check_target(text: &str, share: f64) {
    let rules = Rules::from_toml(text).unwrap();
    let analyzer = analyzer_of(rules.clone());
    let start = Card::new(&rules);
    let target = analyzer.final_scores(&start).unwrap().quantile(share);
    let reaches = |total| f64::from(total >= target);
    let wanted = brute::goal(&rules, StateAndTotal::of(&start), &reaches, &mut Default::default());
    assert_close(chance(&analyzer, &start, &Goal::target(target).unwrap()), wanted, 1e-12);
}

/// Cards with three open boxes and two, under standard rules and under Slots. Then shorter ones, under the rules for
/// which the number of rolls matters, and for six dice.
pub fn endgames() -> [(Analyzer, &'static str, &'static str); 5] {
    let kniffel = "kniffel,card=[twos,sixes,large-straight,yahtzee],upper_bonus.threshold=24,spare_rolls.start=1";
    let generala = "generala,card=[sixes,four-of-a-kind,large-straight,yahtzee],rolls=2,spare_rolls.save=true";
    let maxi = "maxi-yatzy,card=[sixes,villa,chance],rolls=2,upper_bonus={threshold=24,points=35}";
    [
        (analyzer(SMALL), "twos=8 4k=0 ch=20", "twos=6 sixes=12 ls=0 y=50"),
        (analyzer(SMALL_SLOTS), "twos=8 4k=0 y=50", "twos=6 sixes=12 4k=20"),
        (analyzer(kniffel), "twos=8 y=50 spare-rolls=1", "twos=6 y=50 spare-rolls=1"),
        (analyzer(generala), "4k=45 spare-rolls=1", "sixes=24 ls=20 y=0 spare-rolls=2"),
        (analyzer(maxi), "sixes=24 spare-rolls=1", "sixes=24 chance=22 spare-rolls=0"),
    ]
}

#[test]
fn targets_agree_with_brute_force() {
    for (analyzer, own, _) in endgames() {
        let card = card(&analyzer, own);
        for target in [0, 58, 59, 90, 131, 200, 330, 700] {
            let solved = analyzer.solve_goal(&card, &Goal::target(target).unwrap()).unwrap();
            let wanted = brute::goal(
                analyzer.rules(),
                StateAndTotal::of(&card),
                &|total| f64::from(total >= target),
                &mut Default::default(),
            );
            assert_close(analyzer.chance(&card, &solved), wanted, 1e-12);
        }
    }
}

#[test]
fn a_best_response_agrees_with_brute_force() {
    for (analyzer, own, other) in endgames() {
        let rival = card(&analyzer, other);
        let card = card(&analyzer, own);
        let unseen = Card::new(analyzer.rules());
        let scores = [analyzer.final_scores(&rival).unwrap(), analyzer.final_scores(&unseen).unwrap()];
        let share = |total: u32| {
            // Each opponent is below, or ties and adds one to those who share the win.
            let ways = |scores: &crate::analysis::forecast::distribution::Distribution| {
                [(scores.below(total), 0.0), (scores.at(total), 1.0)]
            };
            let pairs = ways(&scores[0]).into_iter().flat_map(|a| ways(&scores[1]).map(|b| (a.0 * b.0, a.1 + b.1)));
            pairs.map(|(chance, ties)| f64::from(total >= 68) * chance / (1.0 + ties + f64::from(total == 68))).sum()
        };
        let goal =
            Goal::against(Opponents { cards: vec![rival], scores: vec![68], field: 1, names: Vec::new() }).unwrap();
        let solved = analyzer.solve_goal(&card, &goal).unwrap();
        assert_eq!(solved.method, Method::BestResponse);
        assert_close(
            analyzer.chance(&card, &solved),
            brute::goal(analyzer.rules(), StateAndTotal::of(&card), &share, &mut Default::default()),
            1e-12,
        );
    }
}

#[test]
fn duels_agree_with_brute_force_from_either_side() {
    for (analyzer, own, other) in endgames() {
        let full = analyzer
            .rules()
            .boxes()
            .iter()
            .map(|id| format!("{}={}", analyzer.rules().box_definition(id).id, analyzer.rules().scores(id)[1]));
        let cards =
            [own.to_owned(), other.to_owned(), full.collect::<Vec<_>>().join(" ")].map(|text| card(&analyzer, &text));
        for (own, rival) in [(0, 1), (1, 0), (2, 1), (1, 2)].map(|(a, b)| (&cards[a], &cards[b])) {
            let solved = analyzer
                .solve_goal(
                    own,
                    &Goal::against(Opponents { cards: vec![rival.clone()], ..Opponents::default() }).unwrap(),
                )
                .unwrap();
            assert_eq!(serde_json::to_value(solved.method).unwrap(), "exact");
            assert_close(
                analyzer.chance(own, &solved),
                brute::duel(
                    analyzer.rules(),
                    StateAndTotal::of(own),
                    StateAndTotal::of(rival),
                    &mut Default::default(),
                ),
                1e-12,
            );
        }
    }
}

#[test]
fn a_target_beats_the_tail_of_play_for_score_and_never_gets_easier() {
    for analyzer in [analyzer(SMALL), analyzer(SMALL_SLOTS)] {
        let start = Card::new(analyzer.rules());
        let scores = analyzer.final_scores(&start).unwrap();
        let mut easier = 1.0;
        for target in (0..420).step_by(23) {
            let chance = chance(&analyzer, &start, &Goal::target(target).unwrap());
            assert!(chance >= scores.at_least(target) - 1e-12 && chance <= easier + 1e-12, "{target}");
            easier = chance;
        }
    }
}

#[test]
fn one_solve_from_the_empty_card_answers_lower_targets_and_later_turns() {
    let fresh = analyzer(SMALL);
    let mut cached = Analyzer { cache: MemoryStorage::cache().1, ..analyzer(SMALL) };
    cached.solve_goal(&Card::new(cached.rules()), &Goal::target(180).unwrap()).unwrap();
    // With no memory to solve in, an answer can only come from the cache.
    cached.work.max_memory = 0;
    for (text, target) in [("", 180), ("", 75), ("y=50 sixes=30 yahtzee-bonus=1", 180), ("twos=2", 120), ("ch=30", 1)] {
        let card = card(&fresh, text);
        let chance = |analyzer: &Analyzer| chance(analyzer, &card, &Goal::target(target).unwrap());
        assert_eq!(chance(&cached), chance(&fresh));
    }
    assert!(cached.solve_goal(&Card::new(cached.rules()), &Goal::target(181).unwrap()).is_err());
}
