use fearless_simd::Level;

use super::*;
use crate::dice::Dice;
use crate::rules::{Boxes, Prompt, Row, Rules, State};

const SMALL_SLOTS: &str = "slots,card=[fours,fives,sixes,full-house,yahtzee,chance],upper_bonus.threshold=45";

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
    for (spec, signature) in [("official", 0x243e_64e7_3b05_4115), (SMALL_SLOTS, 0x5514_b725_5993_664a)] {
        for (threads, level) in (1..).zip(levels()) {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            let values = pool.install(|| Values::solve_with(&rules(spec), level, &Work::default())).unwrap();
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
    for spec in
        ["official,card=[ones,twos,sixes,four-of-a-kind,small-straight,yahtzee],upper_bonus.threshold=20", SMALL_SLOTS]
    {
        let values = Values::solve(&rules(spec), &Work::default()).unwrap();
        let (space, mut strategy) = (Space::new(values.rules(), State::default()), Strategy::new(&values));
        for &row in (0..space.turns()).flat_map(|layer| space.rows(layer)).step_by(3) {
            let block = Block::new(row, &space.uppers(row)[..space.uppers(row).len().min(3)]);
            strategy.solve(&block);
            let turn = &strategy.turn;
            for (round, dice) in turn.rounds().flat_map(|round| Dice::all().map(move |dice| (round, dice))) {
                let (prompt, lane) = (Prompt::Rolled(dice), dice.index() % block.used);
                let valued = |action| (action, turn.value(lane, round, prompt, action));
                let mut options: Vec<_> = values.rules().actions(row, round, prompt).map(valued).collect();
                rank(&mut options, &[|option| option.1]);
                assert_eq!(turn.best(lane, round, prompt), options[0].0);
                assert_eq!(decode(strategy.moves(round)[dice.index()].0[lane]), options[0].0);
            }
        }
    }
}

#[test]
fn the_standard_card_reaches_536448_states() {
    let rules = rules("official");
    let states = |filled: Boxes| {
        let (sums, flags) = (rules.upper_sums(filled), 1 + u32::from(filled.has(rules.yahtzee_box().unwrap())));
        flags * ((sums & ((1 << 63) - 1)).count_ones() + u32::from(sums >> 63 > 0))
    };
    assert_eq!((0..=rules.boxes().0).map(Boxes).map(states).sum::<u32>(), 536_448);
    let space = Space::new(&rules, State::default());
    assert_eq!((space.len(), space.uppers(Row::default())), (355_392, &[0][..]));
}

#[test]
fn work_past_the_memory_limit_is_refused_with_the_amount() {
    let refusal = Values::solve(&rules("official"), &Work { max_memory: 1 << 20, watcher: None }).err().unwrap();
    assert!(refusal.to_string().contains("needs 2.8 MiB"), "{refusal}");
}
