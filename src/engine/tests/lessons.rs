//! Every clause of an explanation is true of the figures behind it. A clause is struck out once it is checked, and no
//! number may be left.

use std::collections::BTreeSet;

use super::*;
use crate::analysis::AdvisedPosition;
use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::Reasons;
use crate::analysis::forecast::ScoreSource;
use crate::analysis::simulate::bots::Bot;
use crate::game::Goal;
use crate::rules::Action;
use crate::wording::explanation::Explanation;
use crate::wording::position::move_as_gerund;

struct Checker<'a> {
    text: String,
    /// The lines of this file whose clauses have come up.
    met: &'a mut BTreeSet<u32>,
}

/// Takes a number from the start of a text, and gives the range that rounds to it.
fn number(text: &mut &str) -> Option<(f64, f64)> {
    let bound = ["under ", "over "].into_iter().find(|word| text.starts_with(word)).unwrap_or_default();
    let rest = &text[bound.len()..];
    let digits =
        rest[..rest.find(|it: char| !it.is_ascii_digit() && it != '.').unwrap_or(rest.len())].trim_end_matches('.');
    let shown = digits.parse::<f64>().ok()?;
    let half = 0.5 * 0.1f64.powi(digits.split('.').nth(1).map_or(0, str::len) as i32);
    let is_percent = rest[digits.len()..].starts_with('%');
    *text = &rest[digits.len() + usize::from(is_percent)..];
    Some(match (bound, is_percent) {
        ("under ", _) => (0.0, shown / 100.0),
        ("over ", _) => (shown / 100.0, 1.0),
        (_, true) if shown % 100.0 == 0.0 => (shown / 100.0, shown / 100.0),
        (_, true) => ((shown - half) / 100.0, (shown + half) / 100.0),
        (_, false) => (shown - half.min(0.05), shown + half.min(0.05)),
    })
}

impl Checker<'_> {
    /// If the clause is there, `is_true` holds and each `#` of it is its figure.
    #[track_caller]
    fn clause(&mut self, template: &str, figures: &[f64], is_true: bool) {
        let template = template.to_lowercase();
        let mut found = None;
        let first = template.split('#').next().unwrap();
        let pieces = template.split('#').skip(1);
        for (start, _) in self.text.match_indices(first) {
            let mut rest = &self.text[start + first.len()..];
            let next =
                |piece| number(&mut rest).filter(|_| rest.strip_prefix(piece).map(|after| rest = after).is_some());
            let ranges = pieces.clone().map(next).collect::<Option<Vec<_>>>();
            found = found.or(ranges.map(|ranges| (start..self.text.len() - rest.len(), ranges)));
        }
        let Some((span, ranges)) = found else { return };
        let fits = ranges.iter().zip(figures).all(|((low, high), figure)| (low - 1e-9..high + 1e-9).contains(figure));
        assert!(is_true && fits, "'{template}' is not true of {figures:?} in: {}", self.text);
        self.met.insert(std::panic::Location::caller().line());
        self.text.replace_range(span, "~");
    }

    fn plan(
        &mut self,
        AdvisedPosition { position, .. }: &AdvisedPosition,
        Reasons { action, plan, outcomes_as_advised: results, .. }: &Reasons,
    ) {
        let Action::Keep(keep) = *action else { return };
        let rules = position.rules();
        let prize = |&(prize, _): &(KeepTarget, f64)| {
            let name = |id| rules.box_definition(id).name.clone();
            let five = if rules.dice_count() == 5 { "five" } else { "at least five" };
            let least = ["", "", "at least two", "at least three", "at least four", five, "six"];
            match prize {
                KeepTarget::Made(id) => name(id),
                KeepTarget::Upper(id, dice) => format!("{} {}", least[usize::from(dice)], name(id)),
                KeepTarget::Bonus(id, dice) => format!("the bonus with {} {}", least[usize::from(dice)], name(id)),
                KeepTarget::AnotherYahtzee => "a Yahtzee bonus".to_owned(),
            }
        };
        let targets = Vec::from_iter(plan.targets.iter().map(prize)).join(" or ");
        self.clause(
            &format!("plays for {targets}, which comes off # of the time"),
            &[plan.chance()],
            plan.chance() > 0.0,
        );
        for id in rules.boxes().iter() {
            let name = &rules.box_definition(id).name;
            let is_open = position.card.available_boxes().has(id);
            let least = || {
                rules.dice().hands().filter(|it| it.kept().holds(keep)).map(|it| rules.points(id, it)).min().unwrap()
            };
            let sure = if self.text.contains("fall back") && is_open && !rules.has_spins() { least() } else { 0 };
            self.clause(&format!("has {name} to fall back on"), &[], sure > 0);
            self.clause(&format!("has # in {name} to fall back on"), &[sure.into()], sure > 0);
            let result = |pays| {
                results
                    .iter()
                    .find(|it| it.id == id && (it.mean > 0.0) == pays)
                    .map_or([0.0; 2], |it| [it.chance, it.mean])
            };
            let [zero, _] = result(false);
            let [often, mean] = result(true);
            self.clause(&format!("; otherwise it ends in a zero in {name}."), &[], zero + plan.chance() > 1.0 - 1e-9);
            self.clause(&format!("; # of the time it ends in a zero in {name}."), &[zero], true);
            self.clause(&format!("and ends in a zero in {name} # of the time"), &[zero], true);
            self.clause(&format!("and ends in a zero in {name}."), &[], zero > 1.0 - 1e-9);
            self.clause(&format!("and ends in {name} # of the time, for # on average"), &[often, mean], true);
            self.clause(&format!("and ends in {name} # of the time."), &[often], true);
            self.clause(&format!("and ends in {name}, for # on average"), &[mean], often > 1.0 - 1e-9);
        }
    }

    fn gains(&mut self, AdvisedPosition { position, .. }: &AdvisedPosition, [own, other]: [&Reasons; 2]) {
        let card = &position.card;
        let rules = position.rules();
        for one in ["your bonus roll", "your spare roll", "a spare roll"] {
            self.clause(
                &format!("it saves {one}, which is worth # points in the later turns"),
                own.saved_roll_worth.as_slice(),
                own.saved_roll_worth.is_some() && position.spends(other.action),
            );
        }
        for ((source, more), (_, less)) in own.to_come(card).into_iter().zip(other.to_come(card)) {
            let name = match source {
                ScoreSource::Box(id) => {
                    let name = &rules.box_definition(id).name;
                    self.clause(
                        &format!("it saves {name}, which will average #"),
                        &[more],
                        other.action == Action::Score(id) && more > less,
                    );
                    self.clause(
                        &format!("it beats the # that {name} would"),
                        &[less],
                        own.action == Action::Score(id) && more > less,
                    );
                    name
                }
                ScoreSource::YahtzeeBonus => "Yahtzee bonuses",
                ScoreSource::UpperBonus => {
                    let [more, less] =
                        [own, other].map(|it| it.box_means.summary().upper_bonus_chance(card).unwrap_or(0.0));
                    self.clause("your chance of the upper bonus is # instead of #", &[more, less], more > less);
                    self.clause("it keeps the upper bonus alive, with a chance of #", &[more], less < 1e-9);
                    self.clause(
                        "it makes sure of the upper bonus, whose chance would otherwise be #",
                        &[less],
                        more > 1.0 - 1e-9,
                    );
                    continue;
                }
            };
            for head in ["you can expect", ", and"] {
                self.clause(&format!("{head} # in {name} instead of #"), &[more, less], more > less);
            }
        }
    }

    fn difference(
        &mut self,
        AdvisedPosition { position, advice, goal, .. }: &AdvisedPosition,
        [best, alternative]: [&Reasons; 2],
    ) {
        let [first, second] = [best, alternative].map(|it| advice.find(it.action).unwrap());
        let other = move_as_gerund(position, alternative.action);
        let lead = first.expected_remaining() - second.expected_remaining();
        self.clause(&format!("is # points better than {other}"), &[lead], true);
        self.clause(&format!("is only # points better than {other}"), &[lead], lead < 0.1);
        self.clause(&format!("is a hair better than {other}"), &[], (1e-9..0.005).contains(&lead));
        self.clause(&format!("is just as good as {other}"), &[], lead.abs() <= 1e-9);
        self.clause("it costs # points on average", &[-lead], true);
        self.clause("it is also # points better on average", &[lead], true);
        self.clause("the chance of the goal is the same either way", &[], second.loss() <= 1e-9);
        let turns = [first, second].map(|it| it.this_turn.unwrap_or(-1.0));
        self.clause(&format!("brings # this turn, against # for {other}"), &turns, true);
        self.clause(&format!("brings just as much this turn as {other}"), &[], second.loss() <= 1e-9);
        let Some((goal, _)) = goal else { return };
        let chances = [first, second].map(|it| it.chance().unwrap());
        let [won, lost] = best.plan.values_if_hit_and_missed;
        let made = best.plan.chance();
        self.clause(&format!("puts your chance of {} at #, against # for {other}", goal.describe()), &chances, true);
        let adds_up = (made * won + (1.0 - made) * lost - chances[0]).abs() < 1e-7;
        self.clause("make it, and your chance is #; miss, and it is #", &[won, lost], adds_up);
    }
}

fn check(advised: &AdvisedPosition, met: &mut BTreeSet<u32>) {
    let (Explanation { lead, other_side }, [best, .., alternative]) =
        (Explanation::new(advised).unwrap(), &advised.reasons[..])
    else {
        return assert_eq!(advised.advice.choices().len(), 1);
    };
    for (text, moves) in [(lead, [best, alternative]), (other_side, [alternative, best])] {
        let mut checker = Checker { text: text.to_lowercase(), met };
        checker.plan(advised, moves[0]);
        checker.gains(advised, moves);
        checker.difference(advised, moves);
        let left = checker.text.replacen(&move_as_gerund(&advised.position, moves[0].action).to_lowercase(), "", 1);
        assert!(!left.contains(|it: char| it.is_ascii_digit()), "unchecked: {left}, in: {text}");
    }
}

#[test]
fn every_clause_is_true_in_thousands_of_positions() {
    let mut met = BTreeSet::new();
    for (rules, target) in [
        ("official,card=[ones,sixes,four-of-a-kind,full-house,large-straight,yahtzee],upper_bonus.threshold=21", 95),
        ("slots,card=[fives,small-straight,yahtzee,chance],upper_bonus.threshold=15", 120),
        ("yatzy,card=[twos,fours,two-pairs,large-straight,chance],upper_bonus.threshold=18", 90),
        (SMALL_BONUS_ROLL, 110),
        (SMALL_SAVING, 90),
        (SMALL_FINNISH, 100),
    ] {
        let engine = engine(rules);
        let analyzer = engine.analyzer(&rules.parse().unwrap()).unwrap();
        let policies = [(Bot::Optimal, 900), (Bot::Random, 300)];
        let sampled = policies.iter().flat_map(|(policy, many)| analyzer.positions(policy, 3, *many));
        for (number, position) in sampled.enumerate() {
            let goal = (number % 5 == 0).then(|| Goal::target(target).unwrap().quick_if(number % 50 > 0));
            let versus = position.actions().nth(number % 11).filter(|_| number % 3 == 0);
            check(&engine.advise_with_reasons(position, goal, number % 10 == 1, versus).unwrap(), &mut met);
        }
        let is_close = |it: &crate::Position| {
            analyzer.table.advise(it).unwrap().choices().get(1).is_some_and(|it| (1e-9..0.005).contains(&it.loss()))
        };
        for position in analyzer.positions(&Bot::Optimal, 4, 5000).into_iter().filter(is_close) {
            let versus = analyzer.table.advise(&position).unwrap().choices()[1].action();
            check(&engine.advise_with_reasons(position, None, false, Some(versus)).unwrap(), &mut met);
        }
    }
    let clauses = include_str!("lessons.rs").matches(concat!("self.", "clause(")).count();
    assert_eq!(met.len(), clauses, "only the clauses of these lines came up: {met:?}");
}

#[test]
fn a_move_is_set_against_the_one_that_tempts() {
    let engine = engine("official");
    let table = engine.table(&"official".parse().unwrap()).unwrap();
    let card = crate::Card::new(table.rules());
    for (dice, roll, tempting) in [
        ("11666", 1, "score full-house"),
        ("34566", 1, "keep 3456"),
        ("22556", 1, "keep 2255"),
        ("23666", 3, "score three-of-a-kind"),
    ] {
        let position = crate::Position::new(&card, dice.parse().unwrap(), roll).unwrap();
        let found = engine.advise_position(position, None, usize::MAX).unwrap().tempting().unwrap();
        assert_eq!(card.rules().action_text(found), tempting);
    }
}
