use std::collections::BTreeSet;

use fearless_simd::Level;

use super::turn::scoring::{RowLayout, Scoring};
use super::*;
use crate::dice::{Dice, Keep};
use crate::rules::{Boxes, Decision, PRESETS, Row, Rules, Stage, State};

const SMALL_SLOTS: &str = "slots,card=[fours,fives,sixes,full-house,yahtzee,chance],upper_bonus.threshold=45";

/// Each way in which the rolls that a turn takes can matter.
const COUNTING_ROLLS: [&str; 5] = [
    "maxi-yatzy,card=[sixes,two-pairs,chance],upper_bonus.threshold=24,boxes.two-pairs.first_roll_plus=5",
    "generala,card=[twos,sixes,full-house,four-of-a-kind,yahtzee]",
    "bonus-roll,card=[twos,sixes,large-straight,yahtzee],upper_bonus.threshold=20,spare_rolls.start=3",
    "kniffel,card=[sixes,full-house,yahtzee],upper_bonus.threshold=18,spare_rolls.save=true",
    "generala,card=[sixes,full-house,yahtzee],spare_rolls={start=1,save=true,per_turn=2}",
];

const SMALL_MAXI: &str = "maxi-yatzy,card=[twos,sixes,two-pairs,villa,chance],upper_bonus.threshold=30";

fn with_hands(rules: &Rules, stage: Stage) -> impl Iterator<Item = (Stage, Dice)> + use<> {
    rules.dice().hands().map(move |dice| (stage, dice))
}

fn rules(spec: &str) -> Rules {
    spec.parse().unwrap()
}

/// Every instruction set that this CPU has, and plain scalar code.
fn levels() -> Vec<Level> {
    use fearless_simd::Simd;
    let best = Level::new();
    let mut all = vec![Level::fallback(), Level::baseline(), best];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    all.extend([best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)].into_iter().flatten());
    all
}

#[test]
fn the_bits_are_the_same_on_every_instruction_set_and_thread_count() {
    // Cached values are those of these signatures, so a new signature needs a new revision.
    assert_eq!(REVISION, 2);
    for (spec, signature) in [("official", 0x243e_64e7_3b05_4115), (SMALL_SLOTS, 0x5514_b725_5993_664a)] {
        for (threads, level) in (1..).zip(levels()) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let scoring = std::sync::Arc::new(Scoring::new(&rules(spec), level));
            let space = StateSpace::whole(&scoring.rules);
            let layers = space.turns() + 1;
            let values = pool.install(|| Values::solve_space(&scoring, space, layers, &Work::default())).unwrap();
            assert_eq!(
                values.signature(),
                signature,
                "{spec} with {level:?} on {threads} threads: {:x}",
                values.signature()
            );
        }
    }
}

#[test]
fn reels_that_never_match_give_the_standard_game() {
    let card = "card=[ones,fours,sixes,three-of-a-kind,full-house,large-straight,yahtzee],upper_bonus.threshold=33";
    let solve =
        |spec: &str| Values::solve(&rules(&format!("{spec},{card}")), &Work::default()).unwrap().at(State::default());
    let standard = solve("official,extra_yahtzee.joker=kinds-first,extra_yahtzee.joker_after_zero=false");
    assert!((solve("slots,slots.reels=[{blank=1},{wild=1},{bonus=1}]") - standard).abs() < 1e-10);
    assert!((solve("slots,slots.tally={none=3}") - standard).abs() < 1e-10);
}

/// Three pieces of code pick the best move, each for speed in its own setting.
#[test]
fn the_vector_choice_the_quick_choice_and_the_ranking_agree() {
    let standard = "official,card=[ones,twos,sixes,four-of-a-kind,small-straight,yahtzee],upper_bonus.threshold=20";
    for spec in [standard, SMALL_SLOTS].into_iter().chain(COUNTING_ROLLS) {
        let values = Values::solve(&rules(spec), &Work::default()).unwrap();
        let space = StateSpace::whole(values.rules());
        let mut policy = Policy::new(&values);
        for &row in (0..space.turns()).flat_map(|layer| space.rows(layer)).step_by(3) {
            let block = Block::new(row, &space.subtotals(row)[..space.subtotals(row).len().min(3)]);
            policy.solve(&block, BonusStages::Solve);
            let turn = &policy.turn;
            for (stage, dice) in turn.stages().flat_map(|stage| with_hands(values.rules(), stage)) {
                let decision = Decision::Rolled(dice);
                let lane = dice.index() % block.used;
                let valued = |action| (action, turn.value(lane, stage, decision, action));
                let mut options: Vec<_> = values.rules().actions(row, stage, decision).map(valued).collect();
                rank(&mut options, &[|option| option.1]);
                assert_eq!(turn.best(lane, stage, decision), options[0].0);
                assert_eq!(decode(policy.moves(stage)[dice.index()].0[lane]), options[0].0);
            }
        }
    }
}

#[test]
fn the_standard_card_reaches_536448_states() {
    let rules = rules("official");
    let states = |filled: Boxes| {
        let sums = rules.upper_sums(filled);
        let flags = 1 + u32::from(filled.has(rules.yahtzee_box().unwrap()));
        flags * ((sums & ((1 << 63) - 1)).count_ones() + u32::from(sums >> 63 > 0))
    };
    assert_eq!((0..=rules.boxes().0).map(Boxes).map(states).sum::<u32>(), 536_448);
    let space = StateSpace::new(&rules, State::default());
    assert_eq!((space.len(), space.subtotals(Row::default())), (355_392, &[0][..]));
}

#[test]
fn work_past_the_memory_limit_is_refused_with_the_amount() {
    let refusal = Values::solve(&rules("official"), &Work { max_memory: 1 << 20, ..Work::default() }).err().unwrap();
    assert!(refusal.to_string().contains("needs 3 MiB"), "{refusal}");
}

/// A turn that is solved whole, and then in part for another state, must not answer from what is left over.
#[test]
#[should_panic(expected = "is read before it is solved")]
fn a_stage_that_is_not_solved_cannot_be_read() {
    let values = Values::solve(&rules("plain,card=[ones,chance]"), &Work::default()).unwrap();
    let mut turn = values.turn();
    let state = State::default();
    values.solve_turn(&mut turn, &Block::of(state));
    let stage_with = |rolls_left| values.rules().stage_with(state.row, rolls_left);
    values.solve_moves(&mut turn, &Block::of(state), stage_with(1));
    turn.best_value(0, stage_with(2), Decision::Rolled(Dice::yahtzee(1)));
}

#[test]
fn a_turn_that_is_solved_in_part_values_its_moves_as_the_whole_does() {
    let standard = "official,card=[sixes,yahtzee,chance],upper_bonus.threshold=12,rolls=4";
    for spec in [standard, SMALL_SLOTS].into_iter().chain(COUNTING_ROLLS) {
        let values = Values::solve(&rules(spec), &Work::default()).unwrap();
        let space = StateSpace::whole(values.rules());
        let mut whole = values.turn();
        let mut part = values.turn();
        for &row in (0..space.turns()).flat_map(|layer| space.rows(layer)) {
            let state = State { row, upper: space.subtotals(row)[0] };
            values.solve_turn(&mut whole, &Block::of(state));
            for stage in whole.stages() {
                values.solve_moves(&mut part, &Block::of(state), stage);
                let wilds = (values.rules().has_spins() && stage.rolls_left > 0).then_some(Decision::Wilds(Keep::NONE));
                for decision in wilds.into_iter().chain([Decision::Rolled(Dice::yahtzee(6))]) {
                    for action in values.rules().actions(row, stage, decision) {
                        assert_eq!(part.value(0, stage, decision, action), whole.value(0, stage, decision, action));
                    }
                }
            }
        }
    }
}

#[test]
fn work_past_the_address_space_is_refused_under_any_limit() {
    let work = Work { max_memory: u64::MAX, ..Work::default() };
    assert!(work.begin("it", 1, isize::MAX as u64).is_ok());
    assert!(work.begin("it", 1, isize::MAX as u64 + 1).is_err_and(|error| error.to_string().contains("address")));
}

/// Worths that are fractions of a tie apart make chains, in which a move ties with the next and that with the best.
#[test]
fn the_vector_choice_cuts_a_chain_of_near_ties_where_the_ranking_does() {
    for spec in ["official,card=[ones,twos,sixes,full-house,yahtzee,chance]", SMALL_SLOTS, SMALL_MAXI] {
        let values = Values::solve(&rules(spec), &Work::default()).unwrap();
        let mut policy = Policy::new(&values);
        let steps = [0.0, 0.03, 0.07, 0.13, 0.31, 0.77, 1.9, 50.0].map(|step| step * TIE);
        policy
            .turn
            .solve_for(&[StateAndTotal::default(); LANES], |lane, after| 200.0 + steps[lane] * f64::from(after.total));
        policy.list_moves(BonusStages::Solve);
        for (stage, dice) in policy.turn.stages().flat_map(|stage| with_hands(values.rules(), stage)) {
            let first_best = |lane| policy.turn.best_moves(lane, stage, Decision::Rolled(dice)).next().unwrap();
            assert_eq!(policy.moves(stage)[dice.index()].0.map(decode), std::array::from_fn(first_best));
        }
    }
}

/// The solver looks up the boxes and entries of most hands in a table. This compares them with `Rules::allowed` and
/// `Rules::entry`, for every hand in every row.
#[test]
fn tabulated_entries_agree_with_the_rules() {
    let card = "card=[ones,sixes,three-of-a-kind,full-house,large-straight,yahtzee]";
    let presets = PRESETS.iter().map(|preset| preset.id);
    let house_rules = [
        "official,order=card",
        "official,extra_yahtzee.joker_after_zero=false",
        "official,boxes.full-house.first_roll_plus=5",
        "kniffel,boxes.full-house.first_roll_plus=5",
    ];
    for spec in presets.chain(house_rules) {
        let rules = rules(&format!("{spec},upper_bonus.threshold=20,{card}"));
        let scoring = Scoring::new(&rules, Level::new());
        let mut layout = RowLayout::default();
        let rows: BTreeSet<Row> =
            rules.filled_sets().flat_map(|filled| rules.states(filled)).map(|state| state.row).collect();
        for row in rows {
            scoring.lay_out(row, &mut layout);
            for (stage, dice) in rules.stages(row).flat_map(|stage| with_hands(&rules, stage)) {
                let (allowed, numbers) = scoring.options(&layout, stage, dice);
                assert_eq!(allowed, rules.allowed(row, dice), "{spec}: {dice} in {row:?}");
                for id in allowed.iter() {
                    let entry = scoring.entries[usize::from(numbers[id.index()])];
                    assert_eq!(
                        entry,
                        rules.entry_at(row, stage, Decision::Rolled(dice), id),
                        "{spec}: {dice} in {row:?}"
                    );
                }
            }
        }
    }
}

/// The sweep has a vector form of `Rules::advance`. This compares the two for every entry of every state.
#[test]
fn entry_values_agree_with_the_rules() {
    let card = "card=[ones,fours,sixes,full-house,yahtzee,chance]";
    for spec in [
        "official,upper_bonus.threshold=33",
        "official,upper_bonus.threshold=0,extra_yahtzee.joker=free",
        "plain,upper_bonus.points=0",
        "yatzy,order=upper-first,upper_bonus.threshold=20",
        "slots,upper_bonus.threshold=33",
        "slots,upper_bonus.threshold=50,slots.bonus_icon_needs_open_box=true",
        "kniffel,upper_bonus.threshold=33,spare_rolls.start=2",
        "plain,upper_bonus.points=0,spare_rolls.save=true,boxes.chance.first_roll_plus=3",
    ] {
        let rules = rules(&format!("{spec},{card}"));
        let values = Values::solve(&rules, &Work::default()).unwrap();
        let mut turn = values.turn();
        for state in
            rules.filled_sets().filter(|&filled| filled != rules.boxes()).flat_map(|filled| rules.states(filled))
        {
            values.solve_turn(&mut turn, &Block::of(state));
            let numbers =
                rules.available_boxes(state.row).iter().flat_map(|id| values.scoring.entry_numbers(state.row, id));
            for (number, extras) in
                numbers.flat_map(|number| rules.all_extras(state.row).map(move |extras| (number, extras)))
            {
                let entry = values.scoring.entries[number];
                let (next, gain) = rules.advance(state, extras, entry);
                let error = turn.entry_values(extras)[number].0[0] - (f64::from(gain.total()) + values.at(next));
                assert!(error.abs() < 1e-11, "{spec}: {entry:?} with {extras:?} in {state:?}");
            }
        }
    }
}
