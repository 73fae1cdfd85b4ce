//! Batches against the code that handles one position or one game.

use proptest::prelude::*;

use super::*;
use crate::analysis::tests::exactness::{six_dice_rules, small_rules};
use crate::engine::Engine;
use crate::game::{Card, Game, Move, Position};
use crate::probes::seeded;
use crate::rules::{Boxes, Rules};
use crate::solver::{Values, Work};
use crate::text::ErrorKind;

/// The positions of the observations, with each one's dice rotated by some places.
fn read_back(encoding: &Encoding, observations: &Observations, rotation: usize) -> Positions {
    let columns = encoding.observation_columns();
    let rows: Vec<_> = observations.numbers.chunks(columns.len()).collect();
    let dice_count = encoding.rules.dice_count();
    let read = |row: usize| {
        assert!(rows[row].iter().zip(&columns).all(|(number, (_, bound))| (0..=*bound).contains(number)));
        let named = |name: &str| columns.iter().position(|column| column.0 == name).map(|at| i64::from(rows[row][at]));
        let filled = encoding.rules.box_ids().zip(0..).map(|(id, bit)| named(&format!("filled {id}")).unwrap() << bit);
        let state = StateRow {
            filled: filled.sum(),
            upper: named("upper").unwrap(),
            yahtzee_scored: named("yahtzee_scored").unwrap(),
            spare_rolls: named("spare_rolls"),
        };
        PositionRow {
            state,
            dice: std::array::from_fn(|die| rows[row][(die + rotation) % dice_count].into()),
            roll: named("roll").unwrap(),
            extra_spin: named("extra_spin").unwrap_or(0),
            spin: named("spin").unwrap_or(0),
        }
    };
    encoding.positions(0..rows.len(), &read).unwrap()
}

fn action_values(engine: &Engine, positions: &Positions) -> Vec<Vec<f64>> {
    let width = positions.encoding.action_count();
    let mut values = vec![0.0; positions.rows.len() * width];
    engine.action_values(positions, &mut values).unwrap();
    values.chunks(width).map(<[f64]>::to_vec).collect()
}

/// Checks each row against the advice for its position, to the last bit.
fn check_values(engine: &Engine, positions: &Positions, wanted: &[Option<Position>]) {
    let encoding = &positions.encoding;
    let best = engine.best_actions(positions).unwrap();
    let masks = positions.observe().masks;
    for (row, values) in action_values(engine, positions).iter().enumerate() {
        let action = |number| encoding.legal_action(&positions.rows[row], number);
        let legal = values.iter().map(|value| i8::from(!value.is_nan()));
        assert!(legal.eq(masks[row * values.len()..][..values.len()].iter().copied()));
        let Some(position) = &wanted[row] else {
            assert!(values.iter().all(|value| value.is_nan()));
            continue;
        };
        let advice = engine.advise(position, None).unwrap();
        assert_eq!(action(best[row] as usize), Some(advice.best().action()));
        for (number, value) in values.iter().enumerate() {
            let choice = advice.choices().iter().find(|choice| Some(choice.action()) == action(number));
            assert_eq!(choice.map(|choice| choice.expected_remaining()), Some(*value).filter(|value| !value.is_nan()));
        }
        assert!(position.actions().all(|legal| (0..values.len()).any(|number| action(number) == Some(legal))));
    }
}

/// A legal action for each game, which depends on the step. Half of them are the best.
fn mixed_actions(engine: &Engine, positions: &Positions, step: usize) -> Vec<i64> {
    let mut actions = engine.best_actions(positions).unwrap();
    for (row, mask) in positions.observe().masks.chunks(positions.encoding.action_count()).enumerate() {
        let legal: Vec<_> = (0..mask.len()).filter(|&number| mask[number] == 1).collect();
        if (row + step).is_multiple_of(2) && !legal.is_empty() {
            actions[row] = legal[(row * 31 + step * 17) % legal.len()] as i64;
        }
    }
    actions
}

/// Plays a batch beside a `Game` for each of its rows.
fn check_games(rules: &Rules, count: usize) {
    let engine = Engine::new();
    let encoding = Encoding::new(rules);
    let start = Card::new(rules);
    let mut batch = Games::new(&start, 5, count).unwrap();
    let mut games = vec![Game::new(rules, 1).unwrap(); count];
    let mut totals = vec![start.checked_total(); count];
    for step in 0.. {
        let wanted: Vec<_> = games.iter_mut().zip(0..).map(|(game, number)| game.deal(5, number)).collect();
        let observations = batch.positions().observe();
        assert_eq!(Games::restore(&start, &batch.save()).unwrap().positions().observe(), observations);
        check_values(&engine, batch.positions(), &wanted);
        check_values(&engine, &read_back(&encoding, &observations, step), &wanted);

        let actions = mixed_actions(&engine, batch.positions(), step);
        let losses = batch.losses(&engine, &actions).unwrap();
        for (row, position) in wanted.iter().enumerate() {
            let Some(position) = position else { continue };
            let action = encoding.legal_action(&batch.positions().rows[row], actions[row] as usize).unwrap();
            assert_eq!(losses[row], engine.analyzer(rules).unwrap().grade_move(position, action, None).unwrap().loss);
            games[row].play(&Move::new(rules, action)).unwrap();
        }
        let results = batch.step(&actions, false).unwrap();
        totals.iter_mut().zip(&results).for_each(|(total, result)| *total += result.reward);
        assert!(batch.totals().eq(totals.iter().copied()));
        if wanted.iter().all(Option::is_none) {
            assert!(results.iter().all(|result| result.has_ended));
            return assert!(games.iter().map(|game| game.card().checked_total()).eq(totals));
        }
    }
}

/// The quick tests may pass a row only if it makes a card, and both have to pass every exported state.
fn check_rows(rules: &Rules) {
    let encoding = Encoding::new(rules);
    let values = Values::solve(rules, &Work::default()).unwrap();
    let mut exported = 0;
    for filled in 0..=rules.boxes().0 + 1 {
        let others =
            (0..45).flat_map(|upper| [0, 1].map(|yahtzee| [None, Some(0), Some(3)].map(|it| (upper, yahtzee, it))));
        for (upper, yahtzee_scored, spare_rolls) in others.flatten() {
            let row = StateRow { filled: filled.into(), upper, yahtzee_scored, spare_rolls };
            let by_card = encoding.card(row).ok().map(|card| values.at(card.state()));
            assert!(encoding.quick_state(row).is_none_or(|state| by_card == Some(values.at(state))), "{row:?}");
        }
        let is_possible = filled <= rules.boxes().0 && rules.can_fill(Boxes(filled));
        for state in is_possible.then(|| rules.states(Boxes(filled))).into_iter().flatten() {
            assert_eq!(encoding.quick_state(state_row(state)), Some(state));
            exported += 1;
        }
    }
    assert!(exported > 1);
}

fn state_row(state: crate::rules::State) -> StateRow {
    StateRow {
        filled: state.row.filled.0.into(),
        upper: state.upper.into(),
        yahtzee_scored: state.row.yahtzee.into(),
        spare_rolls: Some(state.row.spare_rolls.into()),
    }
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn random_rules_play_as_in_single_games(text in prop_oneof![3 => small_rules(), 1 => six_dice_rules()]) {
        let rules = Rules::from_toml(&text).unwrap();
        check_games(&rules, 21);
        check_rows(&rules);
    }
}

#[test]
fn whole_games_on_several_threads_play_as_single_games() {
    check_games(&"official".parse().unwrap(), MOST_SERIAL_ROWS + 1);
}

#[test]
fn a_game_that_the_reels_finish_still_takes_one_step() {
    let rules: Rules = "slots,card=[yahtzee],slots.tally={none=1,yahtzee=100000}".parse().unwrap();
    let mut games = Games::new(&Card::new(&rules), 0, 1).unwrap();
    let paid = StepResult { reward: 50, has_ended: true, is_illegal: false };
    assert_eq!(games.observe().masks[..2], [1, 0]);
    assert_eq!(games.step(&[0], true).unwrap(), [paid]);
    assert!(!games.observe().masks.contains(&1));
    assert_eq!(games.step(&[0], false).unwrap(), [StepResult { reward: 0, has_ended: true, is_illegal: true }]);
    assert_eq!(games.step(&[0], true).unwrap(), [StepResult::default()]);
    assert_eq!(games.step(&[0], true).unwrap(), [paid]);
}

#[test]
fn a_refusal_names_the_first_bad_row_and_changes_no_game() {
    let rules: Rules = "official".parse().unwrap();
    let row = |number| PositionRow { dice: [if number >= 700 { 7 } else { 1 }; 6], roll: 1, ..PositionRow::default() };
    let error = Encoding::new(&rules).positions(100..3000, &row).unwrap_err();
    assert_eq!(error.to_string(), "row 700: a die cannot show 7; the faces are 1 to 6");

    let mut games = Games::new(&Card::new(&rules), 0, 2).unwrap();
    let saved = games.save();
    assert_eq!(games.step(&[0, 45], true).unwrap_err().to_string(), "row 1: there is no action 45; use 0 to 44");
    assert_eq!(games.step(&[0], true).unwrap_err().kind(), ErrorKind::Usage);
    assert_eq!(games.save(), saved);
    for damaged in ["", r#"{"seed":0,"episodes":[[0,[31]]]}"#, r#"{"seed":0,"episodes":[[0,[200]]]}"#] {
        assert!(Games::restore(&Card::new(&rules), damaged).is_err());
    }
}

#[test]
fn a_large_game_is_solved_whole_only_once_that_is_less_work() {
    let rules: Rules = "yatzy,upper_bonus.threshold=1,spare_rolls.save=true".parse().unwrap();
    let encoding = Encoding::new(&rules);
    let states = |filled_boxes: usize, step: usize| {
        let sets = rules.filled_sets().filter(|filled| filled.len() == filled_boxes).step_by(step);
        sets.filter_map(|filled| rules.states(filled).last()).map(state_row).collect::<Vec<_>>()
    };
    let ask = |engine: &Engine, states: &[StateRow]| {
        let row = |row| PositionRow { state: states[row], dice: [2, 5, 5, 1, 5, 0], roll: 2, ..PositionRow::default() };
        let mut values = vec![0.0; states.len()];
        engine.state_values(&encoding.states(0..states.len(), &|row| states[row])?, &mut values)?;
        values.extend(action_values(engine, &encoding.positions(0..states.len(), &row)?).concat());
        Ok::<_, crate::Error>(values.into_iter().map(f64::to_bits).collect::<Vec<_>>())
    };
    let few = [states(11, 100), states(8, 2000)].concat();
    let many = states(8, 1);
    assert!(rules.is_large());

    let limited = Engine::new().with_max_memory(4 << 20);
    let from_endgames = ask(&limited, &few).unwrap();
    assert_eq!(ask(&limited, &many).unwrap_err().kind(), ErrorKind::Limit);

    let engine = Engine::new();
    assert_eq!(ask(&engine, &few).unwrap(), from_endgames);
    assert!(!engine.is_solved(&rules));
    // Small batches add up.
    assert!(many.chunks(100).any(|batch| ask(&engine, batch).is_ok() && engine.is_solved(&rules)));
    assert_eq!(ask(&engine, &few).unwrap(), from_endgames);
}
