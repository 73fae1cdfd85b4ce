mod reader;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::definition::{Condition, KeepRule};
use super::keep_pattern::{KeepPattern, UpperBoxRole};
use super::*;
use crate::analysis::tests::brute;
use crate::rules::{Action, Boxes, Decision, PRESETS, Row, Stage, State};
use crate::solver::Work;
use reader::Reader;

const SHIPPED_LENGTHS: [usize; 2] = [USUAL_LENGTH, 20];

fn wanted() -> impl Iterator<Item = (&'static str, Rules, usize)> {
    let presets = PRESETS.iter().map(|preset| (preset.id, preset.id.parse::<Rules>().unwrap()));
    let with_lengths = |(name, rules): (_, Rules)| SHIPPED_LENGTHS.map(|length| (name, rules.clone(), length));
    presets.filter(|(_, rules)| rules.supports(crate::rules::Analysis::Guide)).flat_map(with_lengths)
}

#[test]
fn every_preset_has_its_guides_and_no_rule_has_over_three_conditions() {
    let shipped: Vec<_> = Shipped::all().collect();
    assert_eq!(shipped.len(), wanted().count());
    for (it, (name, rules, length)) in shipped.iter().zip(wanted()) {
        assert_eq!((&*it.rules, it.length, it.guide.pars.len()), (name, length, rules.boxes().len()));
        assert!(it.guide.keep_rules.len() <= length && it.guide.otherwise.fits_every_roll());
        assert!(it.guide.keep_rules.iter().all(|rule| rule.keep.condition_count() + rule.when.len() <= 3));
        let conditions = Condition::all(&rules);
        assert!(it.guide.keep_rules.iter().flat_map(|rule| &rule.when).all(|condition| conditions.contains(condition)));
    }
}

#[test]
fn the_guides_for_the_free_joker_beat_the_best_that_are_published() {
    let rules = "free-joker".parse().unwrap();
    let means: Vec<_> = Shipped::all().filter(|it| it.rules == "free-joker").map(|it| it.guide.mean(&rules)).collect();
    assert!(means[0] > 246.0 && means[1] > 249.0, "{means:?}");
    let official = Shipped::all().find(|it| it.rules == "official").unwrap().guide;
    assert!(official.mean(&"official".parse().unwrap()) > 246.0);
}

#[test]
fn the_long_guide_of_each_preset_averages_more_than_the_short() {
    for [short, long] in Vec::from_iter(Shipped::all()).as_chunks().0 {
        let rules = short.rules.parse().unwrap();
        assert!(long.guide.mean(&rules) > short.guide.mean(&rules), "{}", short.rules);
    }
}

#[test]
fn no_guide_breaks_up_four_alike_for_one_die_while_only_its_box_and_yahtzee_are_open() {
    for Shipped { rules: name, guide, length } in Shipped::all() {
        let rules: Rules = name.parse().unwrap();
        if rules.has_order() {
            continue;
        }
        for (face, single) in (1..=6).flat_map(|face| (1..=6).map(move |single| (face, single))).filter(|(a, b)| a != b)
        {
            let open = [rules.upper_box(single), rules.yahtzee_box()].into_iter().flatten().collect();
            let row = Row::of(rules.boxes().without(open));
            let dice = crate::Dice::new([face, face, face, face, single]).unwrap();
            for rolls_left in [1, 2] {
                let (_, keep) = guide.keep(&rules, row, rolls_left, dice).unwrap();
                assert_eq!(keep.size(), 4, "{keep} of {dice} by {length} rules for {name}");
            }
        }
    }
}

#[test]
fn breaking_up_four_alike_is_penalised() {
    let rules: Rules = "plain,card=[fives,yahtzee]".parse().unwrap();
    let alike = |least, upper| KeepRule { keep: KeepPattern::Alike { least, lowest: 1, upper }, when: Vec::new() };
    let careless = Guide { keep_rules: vec![alike(1, UpperBoxRole::Needed)], ..Guide::blank(&rules) };
    let mut careful = careless.clone();
    let when = vec![Condition::AnyOpen(rules.yahtzee_box().into_iter().collect())];
    careful.keep_rules.insert(0, KeepRule { when, ..alike(4, UpperBoxRole::Ignored) });
    let evaluator = Evaluator::new(&rules, careful.patterns());
    let turns = sample::sample_turns(&evaluator, &careless, &evaluator.values(&careless), 0.5);
    let blunders = blunders::Blunders::new(&evaluator, &careless, &turns);
    let [high, low] = [&careless, &careful].map(|guide| blunders.penalty(&evaluator, guide));
    assert!(high > 0.1 && low < high / 10.0, "{high} and {low}");
}

#[test]
fn the_worked_example_ends_in_the_box_that_the_reader_chooses() {
    for Shipped { rules, guide, .. } in Shipped::all() {
        let rules: Rules = rules.parse().unwrap();
        let reader = Reader::of(&rules, &guide);
        let (_, example) = reader.prose.split_once("example: in the first turn you roll ").unwrap();
        let mut dice: crate::Dice = example[..5].parse().unwrap();
        let mut left = rules.rolls() - 1;
        for step in example.split(" keeps ").skip(1) {
            let (keep, rolled) = step.split_once(", and you get ").unwrap();
            assert_eq!(rules.action_text(reader.choose(State::default(), left, dice)), format!("keep {keep}"));
            dice = rolled[..5].parse().unwrap();
            left -= 1;
        }
        let Action::Score(id) = reader.choose(State::default(), left, dice) else { panic!("{example}") };
        let choice = format!("write {} in {}.", rules.points(id, dice), rules.box_name(id));
        assert!(example.ends_with(&choice.to_lowercase()), "{example}");
    }
}

#[test]
fn a_search_finds_one_guide_on_any_number_of_threads_and_gains_by_its_rules() {
    let rules: Rules = "plain,card=[sixes,full-house,large-straight],upper_bonus.threshold=18".parse().unwrap();
    let on = |threads, length| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| search::search(&rules, length, &Work::default()).unwrap())
    };
    let none = on(1, 0);
    let some = on(1, 4);
    assert_eq!(some, on(3, 4));
    let best = crate::Table::solve(&rules).unwrap().expect(&crate::Card::new(&rules)).unwrap();
    assert!(none.mean(&rules) + 10.0 < some.mean(&rules) && some.mean(&rules) < best);
}

/// Any guide that a search could come to.
fn random_guide(rules: &Rules, draws: &mut ChaCha8Rng) -> Guide {
    let patterns = KeepPattern::all(rules);
    let conditions = Condition::all(rules);
    let mut below = |end: usize| draws.next_u32() as usize % end;
    let mut rule = |_| {
        let keep = patterns[below(patterns.len())];
        KeepRule {
            keep,
            when: (0..below(4 - keep.condition_count())).map(|_| conditions[below(conditions.len())]).collect(),
        }
    };
    let keep_rules = (0..5).map(&mut rule).collect();
    let closing = Vec::from_iter(patterns.iter().filter(|it| it.fits_every_roll()));
    Guide {
        keep_rules,
        otherwise: *closing[below(closing.len())],
        upper_weight: 1 + below(4) as i16,
        stake: 9 * below(3) as i16,
        pars: rules.boxes().iter().map(|_| below(25) as i16).collect(),
    }
}

#[test]
fn a_reader_of_the_printed_guide_makes_every_move_of_it() {
    let mut draws = ChaCha8Rng::seed_from_u64(1);
    for Shipped { rules, guide, .. } in Shipped::all() {
        let rules: Rules = rules.parse().unwrap();
        let guides = Vec::from_iter((0..20).map(|_| (random_guide(&rules, &mut draws), 100)).chain([(guide, 2000)]));
        for (guide, moves) in guides {
            let reader = Reader::of(&rules, &guide);
            let mut below = |end: usize| draws.next_u32() as usize % end;
            for _ in 0..moves {
                let mut filled = Boxes::default();
                for _ in 0..below(rules.boxes().len()) {
                    let open = rules.available_boxes(Row::of(filled));
                    filled = filled.with(open.iter().nth(below(open.len())).unwrap());
                }
                let yahtzee = rules.depends_on_yahtzee_box()
                    && rules.yahtzee_box().is_some_and(|id| filled.has(id))
                    && below(2) == 0;
                let state = State {
                    row: Row { yahtzee, ..Row::of(filled) },
                    upper: (35 + below(30) as u8).min(rules.threshold()),
                };
                let left = below(rules.rolls().into()) as u8;
                let dice = super::DICE.hand(below(252));
                let read = reader.choose(state, left, dice);
                let meant = guide.choose(&rules, state, rules.stage_with(state.row, left), dice);
                assert_eq!(read, meant, "{dice} with {left} left at {state:?} by {guide:?}");
            }
        }
    }
}

#[test]
fn a_guide_states_the_exact_mean_of_its_reader() {
    let mut draws = ChaCha8Rng::seed_from_u64(2);
    for spec in [
        "official,card=[fives,sixes,yahtzee],upper_bonus.threshold=28",
        "free-joker,card=[twos,large-straight,yahtzee],upper_bonus.threshold=6,rolls=4",
        "yatzy-forced,card=[ones,sixes,chance],upper_bonus.threshold=20,rolls=2",
        "yacht,card=[fours,full-house],rolls=1",
        "generala,card=[sixes,full-house,four-of-a-kind]",
        "kniffel,card=[twos,chance,yahtzee],upper_bonus.threshold=8",
    ] {
        let rules: Rules = spec.parse().unwrap();
        for guide in [(); 2].map(|()| random_guide(&rules, &mut draws)) {
            let reader = Reader::of(&rules, &guide);
            let last = std::cell::Cell::new(None);
            let avoids = |state, stage: Stage, decision: Decision, action| {
                let asked = (state, stage.rolls_left, decision.dice().unwrap());
                let known = last.get().filter(|&(known, _)| known == asked);
                last.set(known.or_else(|| Some((asked, reader.choose(asked.0, asked.1, asked.2)))));
                last.get().unwrap().1 != action
            };
            let mean = brute::expected_if(&rules, &avoids, State::default(), &mut Default::default());
            assert!((mean - guide.mean(&rules)).abs() < 1e-9, "{mean} under {spec} by {guide:?}");
        }
    }
}

#[test]
#[ignore = "adds the guides that data/guides.jsonl lacks, in one to five minutes a preset on two cores"]
fn write_the_shipped_guides() {
    let line = |(name, rules, length): (&str, Rules, usize)| {
        let known = Shipped::all().find(|it| (&*it.rules, it.length) == (name, length)).map(|it| it.guide);
        let guide = known.unwrap_or_else(|| search::search(&rules, length, &Work::default()).unwrap());
        serde_json::to_string(&Shipped { rules: name.to_owned(), length, guide }).unwrap() + "\n"
    };
    std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/data/guides.jsonl"), wanted().map(line).collect::<String>())
        .unwrap();
}
