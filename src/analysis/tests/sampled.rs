//! Seeded games, played through the game's state machine, against the exact values.

use super::super::review::GradedBy;
use super::super::simulate::{Seat, SimulationPlan, Summary};
use super::*;
use crate::analysis::forecast::quantized::QuantizedDistributions;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::simulate::bots::Bot;
use crate::game::Record;

fn seats(policies: impl IntoIterator<Item = Bot>) -> Vec<Seat> {
    (1..)
        .zip(policies)
        .map(|(number, policy)| Seat { name: format!("P{number}"), policy, external_bot: None })
        .collect()
}

fn play(analyzer: &Analyzer, games: u64, policies: impl IntoIterator<Item = Bot>) -> Vec<Summary> {
    analyzer
        .simulate(SimulationPlan { start: &Card::new(analyzer.rules()), games, seed: 1 }, &mut seats(policies), None)
        .unwrap()
}

fn target(analyzer: &Analyzer, target: u32) -> Bot {
    Bot::Goal(std::sync::Arc::new(throughout(analyzer, target)))
}

fn win(analyzer: &Analyzer) -> Bot {
    Bot::Win(QuantizedDistributions::new(analyzer, &Card::new(analyzer.rules())).unwrap().into())
}

#[test]
fn the_win_player_beats_play_for_score_from_either_seat() {
    const GAMES: u64 = 20_000;
    let analyzer = &analyzer(SMALL);
    for seat in [0, 1] {
        let policies = [0, 1].map(|place| if place == seat { win(analyzer) } else { Bot::Optimal });
        // The same dice, played for score in both seats, take most of the luck out.
        let usual = play(analyzer, GAMES, [Bot::Optimal, Bot::Optimal]);
        let summaries = play(analyzer, GAMES, policies);
        assert!(summaries[seat].wins() > usual[seat].wins() + summaries[seat].wins_error(), "{seat}");
        assert_close(summaries[seat].wins_error() * (GAMES as f64).sqrt(), 0.5, 0.01);
    }
}

#[test]
fn the_win_player_follows_quick_advice_against_several_seats() {
    for analyzer in [SMALL, SMALL_SLOTS, SMALL_BONUS_ROLL].map(analyzer) {
        let mut gambles = 0;
        let mut review = |_, record: &Record| {
            let decisions = analyzer.review(record, GradedBy::Coach { is_quick: true })?.remove(1).decisions;
            assert!(decisions.iter().all(|graded| graded.chance_loss().unwrap_or(0.0) < 1e-4));
            gambles += decisions.iter().filter(|graded| graded.loss > 1.0).count();
            Ok(())
        };
        let plan = SimulationPlan { start: &Card::new(analyzer.rules()), games: 40, seed: 1 };
        analyzer.simulate(plan, &mut seats([Bot::Greedy, win(&analyzer), Bot::Optimal]), Some(&mut review)).unwrap();
        assert!(gambles > 5);
    }
}

#[test]
fn each_players_mean_and_loss_add_up_to_the_solved_mean() {
    let uneven = format!(
        "{SMALL_SLOTS},slots.yahtzee_icon_on_zero=last-drop,slots.reels=[{{wild=2,bonus=1,blank=1}},{{wild=1,yahtzee=2,lose-turn=1}},{{wild=1,extra-spin=1}}]"
    );
    for spec in ["official", SMALL_SLOTS, &uneven, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI] {
        let analyzer = analyzer(spec);
        let par = analyzer.table.expect(&Card::new(analyzer.rules())).unwrap();
        let summaries = play(&analyzer, 40_000, [Bot::Optimal, Bot::Greedy, Bot::Random]);
        for summary in &summaries {
            assert_close(summary.mean() + summary.loss(), par, 4.0 * (summary.standard_error() + summary.loss_error()));
        }
        assert!(summaries[0].loss() == 0.0 && summaries[1].loss() > 1.0 && summaries[2].loss() > summaries[1].loss());
        assert_close(summaries.iter().map(Summary::wins).sum(), 1.0, 1e-12);
    }
}

#[test]
fn spare_rolls_are_spent_in_the_turns_that_the_statistics_give() {
    for analyzer in [SMALL_BONUS_ROLL, SMALL_SAVING].map(analyzer) {
        let rules = analyzer.rules();
        let start = Card::new(rules);
        let games = 4000;
        let mut spent = vec![[0.0; 2]; rules.boxes().len()];
        let mut count = |_, record: &Record| {
            for (turn, line) in record.to_string().split_once("\n\n").unwrap().1.lines().enumerate() {
                let spares = (line.matches("keep").count() + 1).saturating_sub(rules.rolls().into()) as f64;
                spent[turn] = [spent[turn][0] + spares.min(1.0), spent[turn][1] + spares];
            }
            Ok(())
        };
        let plan = SimulationPlan { start: &start, games, seed: 1 };
        analyzer.simulate(plan, &mut seats([Bot::Optimal]), Some(&mut count)).unwrap();
        let stats = analyzer.stats(start, Accuracy::Full).unwrap();
        assert_eq!(stats.spending_by_turn().count(), spent.len());
        for ((_, wanted), [any, all]) in stats.spending_by_turn().zip(spent) {
            assert_close(any / games as f64, wanted.chance, 0.03);
            assert_close(all / games as f64, wanted.mean, 0.08);
        }
    }
}

#[test]
fn a_target_is_hit_as_often_as_solved() {
    for (spec, goal) in
        [(SMALL, 130), (SMALL_SLOTS, 200), (SMALL_BONUS_ROLL, 130), (SMALL_SAVING, 130), (SMALL_MAXI, 170)]
    {
        let analyzer = analyzer(spec);
        let start = Card::new(analyzer.rules());
        let chance = chance(&analyzer, &start, &Goal::target(goal).unwrap());
        let within = 4.0 * (chance * (1.0 - chance) / 100_000.0).sqrt();
        assert!(
            chance - analyzer.final_scores(&start).unwrap().at_least(goal) > 2.0 * within,
            "the goal has to change the play"
        );
        assert_close(play(&analyzer, 100_000, [target(&analyzer, goal)])[0].at_least(goal), chance, within);
    }
}

#[test]
fn recorded_games_are_those_of_a_bulk_run_and_review_to_its_figures() {
    for spec in [SMALL, SMALL_SLOTS, SMALL_BONUS_ROLL, SMALL_SAVING, SMALL_MAXI] {
        let analyzer = analyzer(spec);
        let policies = || [Bot::Random, Bot::Greedy, win(&analyzer), Bot::Optimal, target(&analyzer, 130)];
        let mut totals = [0.0; 5];
        let mut losses = [0.0; 5];
        let mut review = |_, record: &Record| {
            for (seat, review) in analyzer.review(record, GradedBy::Points)?.iter().enumerate() {
                assert_close(review.par + review.luck() - review.loss(), review.card.total().unwrap().into(), 1e-9);
                totals[seat] += review.end / 300.0;
                losses[seat] += review.loss() / 300.0;
            }
            Ok(())
        };
        let plan = SimulationPlan { start: &Card::new(analyzer.rules()), games: 300, seed: 1 };
        let single = analyzer.simulate(plan, &mut seats(policies()), Some(&mut review)).unwrap();
        let bulk = rayon::ThreadPoolBuilder::new()
            .num_threads(3)
            .build()
            .unwrap()
            .install(|| play(&analyzer, 300, policies()));
        for (seat, (single, bulk)) in single.iter().zip(&bulk).enumerate() {
            assert_eq!((single.mean(), single.sd(), single.wins()), (bulk.mean(), bulk.sd(), bulk.wins()));
            assert_close(totals[seat], bulk.mean(), 1e-9);
            assert_close(losses[seat], bulk.loss(), 1e-9);
        }
    }
}

#[test]
fn a_right_gamble_is_no_error() {
    let analyzer = analyzer(SMALL);
    let start = Card::new(analyzer.rules());
    let goal = Goal::target(150).unwrap();
    let solved = throughout(&analyzer, 150);
    let mut gambles = 0;
    let mut review = |_, record: &Record| {
        let decisions = analyzer.review(record, GradedBy::Target(&goal, Some(&solved)))?.remove(0).decisions;
        assert!(decisions.iter().all(|graded| graded.grade() == Grade::Best && graded.best == graded.played));
        gambles += decisions.iter().filter(|graded| graded.loss > 2.0).count();
        Ok(())
    };
    analyzer
        .simulate(
            SimulationPlan { start: &start, games: 50, seed: 1 },
            &mut seats([target(&analyzer, 150)]),
            Some(&mut review),
        )
        .unwrap();
    assert!(gambles > 10);
}

/// In Slots a card may show one more bonus than its finished turns can have earned, which no new game leads to.
#[test]
fn a_target_is_graded_right_from_a_card_that_no_new_game_reaches() {
    let analyzer = analyzer(SMALL_SLOTS);
    let text = "card: y=50 yahtzee-bonus=100\nspin yahtzee, 66666 score sixes\n12346 keep 6";
    let record = Record::parse(text, |_| Ok(analyzer.rules().clone())).unwrap();
    let goal = Goal::target(520).unwrap();
    let throughout = throughout(&analyzer, 520);
    let graded =
        analyzer.review(&record, GradedBy::Target(&goal, Some(&throughout))).unwrap().remove(0).decisions.remove(1);
    let solved = analyzer.solve_goal(&graded.position.card, &goal).unwrap();
    let afresh = analyzer.grade_move(&graded.position, graded.played, Some((&goal, &solved))).unwrap().chance_loss();
    assert!(afresh > Some(0.0) && graded.chance_loss() == afresh);
}
