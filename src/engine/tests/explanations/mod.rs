//! The explanations of `--why`: which move they compare with, how long they are, and that every clause is true.

mod clauses;

use std::collections::BTreeSet;

use super::*;
use crate::analysis::simulate::bots::Bot;
use crate::analysis::{AdvisedPosition, Choice};
use crate::game::Goal;
use clauses::check;

/// The alternative is a move in the list, a made hand, or the most points on offer.
fn check_alternative(advised: &AdvisedPosition) {
    let Some(action) = advised.alternative else { return };
    let position = &advised.position;
    let choices = advised.advice.choices();
    let is_made = |choice: &Choice| {
        choice.scored_box().zip(position.dice()).is_some_and(|(id, dice)| position.rules().makes(id, dice))
    };
    let total = |choice: &Choice| choice.gain.map(|gain| gain.total());
    let most_made = choices.iter().filter(|choice| is_made(choice)).map(total).max();
    let most = choices.iter().map(total).max();
    let place = choices.iter().position(|choice| choice.action() == action).unwrap();
    let other = &choices[place];
    let is_hand = other.scored_box().is_some_and(|id| position.rules().is_all_or_nothing(id));
    let is_most = other.points().is_some() && [most, most_made].contains(&Some(total(other)));
    assert!(place < 5 || is_made(other) && is_hand || is_most, "{other} is number {place}");
}

#[test]
fn every_clause_is_true_in_thousands_of_positions_and_most_explanations_are_short() {
    let mut met = BTreeSet::new();
    for (rules, target) in [
        ("official,card=[ones,sixes,four-of-a-kind,full-house,large-straight,yahtzee],upper_bonus.threshold=21", 95),
        ("plain,card=[twos,fours,fives,three-of-a-kind,small-straight,chance],upper_bonus.threshold=33", 130),
        ("slots,card=[fives,small-straight,yahtzee,chance],upper_bonus.threshold=15", 120),
        ("yatzy,card=[twos,fours,two-pairs,large-straight,chance],upper_bonus.threshold=18", 90),
        ("generala,card=[sixes,full-house,four-of-a-kind,large-straight]", 70),
        (SMALL_BONUS_ROLL, 110),
        (SMALL_SAVING, 90),
        (SMALL_FINNISH, 100),
    ] {
        let engine = engine(rules);
        let analyzer = engine.analyzer(&rules.parse().unwrap()).unwrap();
        let policies = [(Bot::Optimal, 900), (Bot::Random, 300)];
        let sampled = policies.iter().flat_map(|(policy, many)| analyzer.positions(policy, 3, *many));
        let mut lengths = Vec::new();
        for (number, position) in sampled.enumerate() {
            let goal = (number % 5 == 0).then(|| Goal::target(target).unwrap().quick_if(number % 50 > 0));
            let versus = position.actions().nth(number % 11).filter(|_| number % 3 == 0);
            let advised = engine.advise_with_reasons(position, goal, number % 10 == 1, versus).unwrap();
            lengths.push(check(&advised, &mut met));
            if versus.is_none() {
                check_alternative(&advised);
            }
        }
        let long = lengths.iter().filter(|&&words| words > 50).count();
        assert!(20 * long <= lengths.len(), "{long} of {} are long under {rules}", lengths.len());
    }
    // Clauses that are too rare for the samples.
    let official = engine("official");
    let late = "twos=8 threes=9 fours=12 fives=15 sixes=18 3k=20 4k=0 fh ss y=0 ch=20";
    for (dice, roll, card, versus) in [
        ("12456", 2, late, Some("keep 2456")),
        ("25556", 3, "ones=1 twos=6 fours=12 sixes=18 4k=0 fh ls", None),
        ("44444", 3, "y=50 fours=12", None),
        ("14666", 3, "ones=1 fh", None),
        ("12666", 3, "", None),
        ("15666", 3, "fours=12 fives=20 fh", None),
        ("12346", 1, "fives=20 fh", Some("keep 2346")),
    ] {
        let (card, _) = crate::notation::read_card(&"official".parse().unwrap(), card, None).unwrap();
        let position = crate::Position::new(&card, dice.parse().unwrap(), roll).unwrap();
        let versus = versus.map(|typed| position.read_move(typed).unwrap());
        check(&official.advise_with_reasons(position, None, false, versus).unwrap(), &mut met);
    }
    let clauses = include_str!("clauses.rs").lines().zip(1..).filter(|(line, _)| {
        let call = line.trim_start();
        (call.starts_with("self.clause(") || call.starts_with("self.points_clause(")) && !call.contains("template")
    });
    let unmet = Vec::from_iter(clauses.filter(|(_, number)| !met.contains(number)));
    assert!(unmet.is_empty(), "these clauses never came up: {unmet:#?}");
}

#[test]
fn the_explanation_answers_the_question_that_a_player_has() {
    let engine = engine("official");
    for (dice, roll, card, opening) in [
        ("11666", 1, "", "Keep 666: it is 11 points better than taking 25 in Full House."),
        ("33445", 2, "ss", "Keep 44, or keep 33: either will do, and both beat keeping 3344."),
        ("22345", 2, "", "Keeping 2345 is the clear choice"),
        ("34446", 2, "ones=1 threes=12 fives=15 sixes=18 3k=24 ss=30 ch=25", "Keeping 444 is the clear choice"),
        ("23566", 3, "sixes=24 ls ch=21", "Take a zero in Ones, or take 2 in Twos: either will do"),
        (
            "15666",
            3,
            "fours=12 fives=20 fh",
            "Take 18 in Sixes: it is 4.7 points better than 24 in Three of a Kind. It leaves you 5 ahead of the pace",
        ),
        ("44444", 3, "twos=4 threes=6 ss=30 ch=19", "Take 50 in Yahtzee: nothing else comes close."),
    ] {
        let reply = answer(&engine, &json!({ "dice": dice, "roll": roll, "card": card, "why": true }));
        let text = reply["explanation"].as_str().unwrap();
        assert!(text.starts_with(opening), "{text}");
    }
}
