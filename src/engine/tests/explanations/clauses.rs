//! Checks every clause of an explanation against the figures behind it. A clause is struck out once it is checked, and
//! only the words that join clauses may be left.

use std::collections::BTreeSet;

use crate::analysis::advice::keep_plan::KeepTarget;
use crate::analysis::advice::reasons::{BoxOutcome, Reasons};
use crate::analysis::{AdvisedPosition, Choice};
use crate::dice::Keep;
use crate::game::{Card, GoalKind};
use crate::rules::{Action, Spin};
use crate::solver::TIE;
use crate::wording::explanation::explain;
use crate::wording::position::{move_as_gerund, move_as_verb};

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
        (_, false) => (shown - half, shown + half),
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

    /// As [`Self::clause`], for a template that ends in a number of points.
    #[track_caller]
    fn points_clause(&mut self, template: &str, points: f64, is_true: bool) {
        self.clause(template, &[points], is_true);
        self.clause(&template.replace("# points", "1 point"), &[], is_true && (points - 1.0).abs() < 0.0501);
        self.clause(&template.replace("# points", "a hair"), &[], is_true && (0.0..0.005).contains(&points));
    }

    /// The clauses about one keep. Those of the best have no subject of their own.
    fn plan(&mut self, side: Side) {
        let Action::Keep(keep) = side.reasons.action else { return };
        let rules = side.card().rules();
        let plan = &side.reasons.plan;
        let odds = side.odds(keep);
        let target = side.target();
        let is_best = side.choice.action() == side.advised.advice.best().action();
        if is_best {
            self.clause(&format!("plays for {target}, which you get # of the time"), &[odds], odds > 0.0);
            self.fallback(side, "; otherwise you");
            let hit = plan.value_if_hit;
            let missed = plan.value_if_missed;
            let scored = plan.targets.first().map_or(0.0, |&(_, chance)| chance);
            let adds_up =
                side.choice.chance().is_some_and(|it| (scored * hit + (1.0 - scored) * missed - it).abs() < 1e-7);
            self.clause("with it your chance of the goal is #, and without it #", &[hit, missed], adds_up);
            self.clause("nothing else can reach the goal", &[], adds_up && missed < TIE);
            self.clause("that would make sure of the goal", &[], adds_up && hit > 1.0 - TIE);
            let has_shot =
                plan.targets.iter().any(|&(target, chance)| target == KeepTarget::AnotherYahtzee && chance > 0.0);
            self.clause("has a shot at another Yahtzee", &[], has_shot);
        } else {
            let subject = side.gerund();
            self.clause(&format!("{subject} gets {target} # of the time"), &[odds], odds > 0.0);
            self.clause(&format!("{subject} gets {target} only # of the time"), &[odds], odds < 1.0 - TIE);
            self.clause(&format!("the second plays for {target}, at #"), &[odds], true);
        }
        let BoxOutcome { id, chance, mean } = side.reasons.outcomes_as_advised[0];
        assert!(side.reasons.outcomes_as_advised.iter().all(|it| it.chance <= chance + TIE));
        let name = rules.box_name(id);
        let zero = if mean == 0.0 { "a zero in " } else { "" };
        let subjects = if is_best {
            vec!["it".to_owned(), "the first".to_owned()]
        } else {
            vec![side.gerund(), "the second".to_owned()]
        };
        for (subject, likely) in subjects.iter().flat_map(|subject| [(subject, "most likely "), (subject, "")]) {
            let is_so = !likely.is_empty() || chance > 1.0 - TIE;
            let comma = if likely.is_empty() { "" } else { "," };
            let counts_dice = mean > 0.0 && rules.scores(id).len() > 2;
            self.clause(
                &format!("{subject} plays for a high total{comma} {likely}in {name}"),
                &[],
                is_so && counts_dice,
            );
            self.clause(&format!("{subject} {likely}ends in {zero}{name}"), &[], is_so);
            self.clause(
                &format!("{subject} plays for no box in particular"),
                &[],
                plan.targets.is_empty() && chance <= 0.5,
            );
            let is_good = side.advised.is_close(side.choice);
            self.clause(
                &format!("{subject} starts afresh, since no die here is worth much"),
                &[],
                keep == Keep::NONE && is_good,
            );
            self.clause(&format!("{subject} starts afresh"), &[], keep == Keep::NONE);
            let upper_boxes = keep.faces().filter_map(|face| rules.upper_box(face)).collect();
            let are_open = side.card().open().intersection(upper_boxes).len() == 2;
            self.clause(
                &format!("{subject} keeps both {} in play", rules.box_names(upper_boxes, "and")),
                &[],
                are_open,
            );
            if let Some(made) = plan.made_box {
                let holds = format!("{subject} holds {}, and spins again for the icons", rules.box_name(made));
                let is_safe = rules.dice().hands().filter(|dice| dice.holds(keep)).all(|dice| rules.makes(made, dice));
                self.clause(&holds, &[], is_safe && rules.has_spins());
                self.clause(
                    &format!("{subject} has {} safe, and rolls the rest for more", rules.box_name(made)),
                    &[],
                    is_safe,
                );
            }
        }
    }

    /// The clauses about what happens when a keep misses.
    fn fallback(&mut self, side: Side, opening: &str) {
        let Action::Keep(keep) = side.reasons.action else { return };
        let rules = side.card().rules();
        let plan = &side.reasons.plan;
        let wins_bonus = |face: u8| {
            let subtotal = side.card().state().upper;
            let is_open = rules.upper_box(face).is_some_and(|id| side.card().available_boxes().has(id));
            is_open
                && (subtotal + 1..=subtotal + face * keep.counts()[usize::from(face - 1)]).contains(&rules.threshold())
        };
        let is_best = side.choice.action() == side.advised.advice.best().action();
        if is_best {
            self.clause("with the upper bonus already safe", &[], (1..=6).any(wins_bonus));
        }
        if let Some(id) = plan.made_box.or(plan.upper_box()).filter(|_| is_best) {
            let name = rules.box_name(id);
            let hands = rules.dice().hands().filter(|dice| dice.holds(keep));
            let sure = hands.map(|dice| rules.points(id, dice)).min().unwrap();
            let is_safe = sure > 0 && !rules.has_spins() && side.card().available_boxes().has(id);
            self.clause(&format!("with {name} to fall back on"), &[], is_safe);
            self.clause(&format!("with # in {name} to fall back on"), &[sure.into()], is_safe);
        }
        let Some(miss) = &plan.likeliest_miss else { return };
        let name = rules.box_name(miss.id);
        let share = miss.chance / (1.0 - plan.targets.first().map_or(0.0, |&(_, chance)| chance));
        for (how_often, least) in [("", 1.0 - TIE), ("usually ", 0.5), ("often ", 0.3)] {
            let is_so = share >= least;
            self.clause(&format!("{opening} {how_often}take a zero in {name}"), &[], is_so && miss.mean == 0.0);
            self.clause(&format!("{opening} {how_often}take {name}"), &[], is_so && miss.mean > 0.0);
        }
    }

    fn two_keeps(&mut self, best: Side, other: Side) {
        let Some((keep, other_keep)) = best.choice.keep().zip(other.choice.keep()) else { return };
        let rules = best.card().rules();
        let [own, others] = [best, other].map(|side| &side.reasons.plan);
        let odds = [best.odds(keep), other.odds(other_keep)];
        let target = best.target();
        let is_same = target == other.target();
        let both = format!("both play for {target}");
        self.clause(&format!("{both}: the first gets it # of the time, and the second #"), &odds, is_same);
        self.clause(
            &format!("{both}, which you get # of the time"),
            &odds,
            is_same && (odds[0] - odds[1]).abs() < 0.01,
        );
        self.clause(&both, &[], is_same);
        self.clause("only the first has the upper bonus safe", &[], own.holds_upper_bonus && !others.holds_upper_bonus);
        let is_rarer = other_keep.holds(keep) && best.odds(other_keep) < odds[0];
        let aim = own.upper_box().map_or(target.as_str(), |id| rules.box_name(id));
        self.clause(&format!("leaves fewer dice to roll for {aim}"), &[], is_rarer);
        if let Some(id) = own.made_box {
            let holds = |keep| rules.dice().hands().filter(|dice| dice.holds(keep)).all(|dice| rules.makes(id, dice));
            let clause = format!("only the first has {} to fall back on", rules.box_name(id));
            self.clause(&clause, &[], holds(keep) && !holds(other_keep));
        }

        let [face, other_face] = [keep, other_keep].map(|keep| keep.faces().next().unwrap_or(0));
        let is_one_face = |keep: Keep| keep.counts().contains(&(keep.size() as u8));
        let are_rivals = keep.size() == other_keep.size() && is_one_face(keep) && is_one_face(other_keep);
        self.clause(&format!("{} improves as often", other.gerund()), &[], are_rivals);
        self.clause("they improve equally often", &[], are_rivals);
        self.clause(&format!("{face}s pay more"), &[], are_rivals && face > other_face);
        let is_filled = |face| rules.upper_box(face).is_some_and(|id| best.card().state().row.filled.has(id));
        self.clause(
            "you have already filled its upper box",
            &[],
            are_rivals && other_face > 0 && is_filled(other_face),
        );
        let pay = if own.targets.is_empty() { best.reasons.outcomes_as_advised[0].mean } else { own.points_if_hit };
        self.clause("that pays about # instead of #", &[others.points_if_hit, pay], others.points_if_hit < pay);
        self.fallback(other, ", but otherwise you");
        if let Some(KeepTarget::Made(id)) = others.main_target() {
            let usual = best.reasons.box_means.of(id).mean;
            self.clause("that box can wait, as it averages # anyway", &[usual], usual > 0.6 * others.points_if_hit);
        }
        if let Some(miss) = &own.likeliest_miss {
            let is_higher = keep.faces().sum::<u8>() > other_keep.faces().sum();
            self.clause(&format!("leaves more for {} if you miss", rules.box_name(miss.id)), &[], is_higher);
        }
        let now = |side: Side| side.reasons.outcomes_as_advised.iter().map(|it| it.chance * it.mean).sum::<f64>();
        let later = |side: Side| side.reasons.remaining - now(side);
        self.clause("holds more points", &[], keep.holds(other_keep) && now(best) > now(other));
        self.points_clause("averages # points less this turn", now(best) - now(other), true);
        self.clause("tends to use up a box that you will want later", &[], later(best) > later(other));

        let [first, second] = [best, other].map(|side| &side.reasons.outcomes_as_advised[0]);
        let name = rules.box_name(first.id);
        let is_sure = first.id == second.id && first.chance.min(second.chance) > 1.0 - TIE;
        let means = [first.mean, second.mean];
        self.clause(&format!("both end in {name}: the first averages #, and the second #"), &means, is_sure);
        self.clause(&format!("both are likeliest to end in {name}"), &[], first.id == second.id);
    }

    fn boxes(&mut self, best: Side, other: Side) {
        let rules = best.card().rules();
        let mut box_gain = 0.0;
        if let Some(id) = best.choice.scored_box() {
            let name = rules.box_name(id);
            let usual = other.reasons.box_means.of(id).mean;
            let points = f64::from(best.choice.points().unwrap());
            box_gain += points - usual;
            self.clause(&format!("{name} would do little better later, at #"), &[usual], usual - points < 4.0);
            self.clause(&format!("{name} would average # later"), &[usual], true);
            self.clause(&format!("{name} would average only # later"), &[usual], points > usual || points == 0.0);
            self.clause(&format!("{name} would average about the same later"), &[], (usual - points).abs() < 1.0);
        }
        if let Some(id) = other.choice.scored_box() {
            let name = rules.box_name(id);
            let usual = best.reasons.box_means.of(id).mean;
            let points = f64::from(other.choice.points().unwrap());
            box_gain += usual - points;
            self.clause(&format!("{name} is worth saving, as it averages #"), &[usual], usual >= points);
            self.clause(&format!("{name} can wait, as it averages # anyway"), &[usual], usual >= 0.7 * points);
        }
        // A bonus counts with the other boxes, unless its chance or its points are given.
        let upper = f64::from(
            ["bonus, whose", "chance of it", "chance of the upper", "alive", "its chance", "better for"]
                .iter()
                .any(|it| self.text.contains(it)),
        );
        let yahtzee = f64::from(self.text.contains("yahtzee bonuses"));
        let bonuses = |side: Side| {
            upper * side.reasons.box_means.upper_bonus() + yahtzee * side.reasons.box_means.yahtzee_bonus()
        };
        let rest = best.reasons.remaining - other.reasons.remaining - box_gain - bonuses(best) + bonuses(other);
        if let Some(id) = other.choice.scored_box() {
            let name = rules.box_name(id);
            for purpose in [" as a fallback for a bad roll", ", as a cheap place for a later zero", " for a later turn"]
            {
                self.clause(&format!("keeps {name} open{purpose}"), &[], rest > 0.0);
            }
            self.clause(&format!("but keeps {name} open for a big score"), &[], best.sd() > other.sd());
        }
        let worth = best.reasons.saved_roll_worth;
        for one in ["your bonus roll", "your spare roll", "a spare roll"] {
            let is_spent = other.choice.spends_spare_roll();
            self.points_clause(&format!("saves {one}, which is worth # points later"), worth.unwrap_or(-1.0), is_spent);
        }
        let lost = if rules.has_spins() { rules.spin_chance(Spin::LoseTurn) } else { -1.0 };
        self.clause("each spin loses the turn # of the time", &[lost], other.choice.keep().is_some());
    }

    fn bonuses(&mut self, best: Side, other: Side) {
        let card = best.card();
        let [more, less] =
            [best, other].map(|side| side.reasons.box_means.summary().upper_bonus_chance(card).unwrap_or(0.0));
        let is_better = more > less;
        self.clause("your chance of the upper bonus is then # instead of #", &[more, less], is_better);
        self.clause("and your chance of it is # instead of #", &[more, less], is_better);
        self.clause("cuts your chance of the upper bonus from # to #", &[more, less], is_better);
        self.clause("hurts your chance of the upper bonus", &[], is_better);
        self.clause("the upper bonus can wait, and is still # likely", &[more], more >= 0.5);
        let behind = -other.card_after().map_or(f64::NAN, |card| pace(&card));
        let clause = "would leave you # behind the pace for the upper bonus, and cut its chance from # to #";
        self.clause(&format!("{} {clause}", other.gerund()), &[behind, more, less], is_better);
        self.clause("keeps the upper bonus alive, with a chance of #", &[more], less < TIE);
        self.clause("makes sure of the upper bonus, whose chance would otherwise be #", &[less], more > 1.0 - TIE);
        let cuts = format!("{} would cut your chance of the upper bonus from # to #", other.gerund());
        self.clause(&cuts, &[more, less], is_better);
        let pays_more = other.choice.points() > best.choice.points();
        self.clause("is better for the upper bonus, and the second pays more now", &[], is_better && pays_more);
        self.clause("is better for the upper bonus, whose chance is # instead of #", &[more, less], is_better);
        let gain = best.reasons.box_means.yahtzee_bonus() - other.reasons.box_means.yahtzee_bonus();
        self.points_clause("is worth # points more in Yahtzee bonuses", gain, true);
    }

    fn verdict(&mut self, best: Side, other: Side) {
        let name = other.gerund();
        let object = name.strip_prefix("taking ").unwrap_or(&name);
        let lead = best.choice.expected_remaining() - other.choice.expected_remaining();
        let loss = other.choice.loss();
        let has_goal = best.advised.is_goal_in_play();
        let turns = [best, other].map(|side| side.choice.this_turn.unwrap_or(-1.0));
        for name in [name.as_str(), object] {
            self.points_clause(&format!("is # points better than {name}"), lead, !has_goal);
            self.points_clause(&format!("is as good for the goal as {name}, and # points better"), lead, loss <= TIE);
            self.clause(&format!("brings # this turn, against # for {name}"), &turns, true);
        }
        let is_close = if has_goal && loss > TIE { loss < 0.0025 } else { best.advised.loss(other.choice).0 < 0.5 };
        self.clause(&format!(", or {}: either will do", other.verb()), &[], is_close);
        let runner_up = Side::new(best.advised, best.advised.reasons[1].action);
        let (points, chance) = best.advised.loss(runner_up.choice);
        let will_do = chance.filter(|&lost| lost > TIE).map_or(points < 0.5, |lost| lost < 0.0025);
        let both_beat = format!(", or {}: either will do, and both beat {name}", runner_up.verb());
        self.clause(&both_beat, &[], will_do && runner_up.choice.action() != other.choice.action());
        self.points_clause("though the first is # points better", lead, true);
        self.points_clause("though the first brings # points more this turn", turns[0] - turns[1], true);
        self.clause("though the first has slightly the better chance", &[], has_goal && loss > 0.0);
        self.clause("as it is a toss-up", &[], (0.0..0.1).contains(&lead));
        self.clause("as they are worth the same", &[], lead.abs() <= TIE);
        self.points_clause("costs # points on average", -lead, true);
        self.clause("but leaves less to luck", &[], best.sd() < other.sd());
        let Some((goal, _)) = &best.advised.goal else { return };
        let GoalKind::Target(target) = goal.kind() else { unreachable!() };
        let chances = [best, other].map(|side| side.choice.chance().unwrap());
        self.clause(&format!("your chance of reaching {target} is then #, against # for {name}"), &chances, true);
    }

    /// The clauses that need no alternative.
    fn best_move(&mut self, best: Side) {
        let advised = best.advised;
        let choices = advised.advice.choices();
        let next = choices.get(1).map_or(0.0, |next| {
            let (points, chance) = advised.loss(next);
            // A loss of chance is weighed against the chances of success and of failure.
            let stake = |lost: f64| (next.chance().unwrap() + lost / 2.0) * (1.0 - next.chance().unwrap() - lost / 2.0);
            chance.filter(|&lost| lost > TIE).map_or(points, |lost| 50.0 * lost / stake(lost))
        });
        self.clause("it is the only legal move", &[], choices.len() == 1);
        self.clause(&format!("{} is the clear choice", best.gerund()), &[], next >= 2.0 - TIE);
        self.clause("nothing else comes close", &[], next >= 5.0 - TIE);
        self.clause("it is the obvious choice", &[], advised.alternative.is_none());
        self.clause("for the goal", &[], advised.is_goal_in_play());
        self.clause("for this turn", &[], best.choice.this_turn.is_some());
        if let Some((card, gain)) = best.card_after().zip(best.choice.gain) {
            self.clause("which wins the upper bonus", &[], gain.upper_bonus > 0);
            self.clause("which earns a Yahtzee bonus", &[], gain.yahtzee_bonus > 0);
            self.clause("does its share for the upper bonus", &[], pace(&card) >= pace(best.card()));
            let needed = card.rules().threshold() - card.state().upper;
            self.clause("leaves you needing # more for the upper bonus", &[needed.into()], pace(&card) >= 0.0);
            self.clause("leaves you on pace for the upper bonus", &[], pace(&card) == 0.0);
            self.clause("leaves you # ahead of the pace for the upper bonus", &[pace(&card)], true);
        }
        self.clause(&best.verb(), &[], true);
    }
}

/// The upper subtotal, less the share of the threshold that falls on the filled boxes.
fn pace(card: &Card) -> f64 {
    let rules = card.rules();
    let faces = |boxes: crate::rules::Boxes| boxes.iter().filter_map(|id| rules.box_definition(id).face()).sum::<u8>();
    let share = f64::from(faces(card.state().row.filled)) / f64::from(faces(rules.boxes()));
    ((f64::from(card.state().upper) - share * f64::from(rules.threshold())) * 1e6).round() / 1e6
}

#[derive(Clone, Copy)]
struct Side<'a> {
    advised: &'a AdvisedPosition,
    choice: &'a Choice,
    reasons: &'a Reasons,
}

impl<'a> Side<'a> {
    fn new(advised: &'a AdvisedPosition, action: Action) -> Self {
        let reasons = advised.reasons.iter().find(|reasons| reasons.action == action).unwrap();
        Self { advised, choice: advised.advice.find(action).unwrap(), reasons }
    }

    fn card(&self) -> &'a Card {
        &self.advised.position.card
    }

    fn card_after(&self) -> Option<Card> {
        Some(self.advised.position.after_scoring(self.choice.scored_box()?).0)
    }

    fn sd(&self) -> f64 {
        self.reasons.box_means.summary().sd()
    }

    fn verb(&self) -> String {
        let position = &self.advised.position;
        let spent = match (self.choice.spends_spare_roll(), position.spare_rolls_in_hand()) {
            (false, _) => String::new(),
            (true, 1) => format!(" with your {}", position.rules().spare_roll_name()),
            (true, _) => format!(" with a {}", position.rules().spare_roll_name()),
        };
        move_as_verb(position, self.choice.action()).replace("keep nothing", "roll all the dice again") + &spent
    }

    fn gerund(&self) -> String {
        move_as_gerund(&self.advised.position, self.choice.action())
            .replace("keeping nothing", "rolling all the dice again")
    }

    /// The odds of this move's main target, after any keep.
    fn odds(&self, keep: Keep) -> f64 {
        self.reasons.plan.main_target().map_or(-1.0, |target| target.odds(&self.advised.position, keep))
    }

    fn target(&self) -> String {
        let rules = self.card().rules();
        let five = if rules.dice_count() == 5 { "five" } else { "at least five" };
        let least = ["", "any", "at least two", "at least three", "at least four", five, "six"];
        let name = |target| match target {
            KeepTarget::Made(id) => rules.box_name(id).to_owned(),
            KeepTarget::Upper(id, dice) => format!("{} {}", least[usize::from(dice)], rules.box_name(id)),
            KeepTarget::Bonus(id, dice) => {
                format!("{} {} to win the upper bonus", least[usize::from(dice)], rules.box_name(id))
            }
            KeepTarget::AnotherYahtzee => "another Yahtzee".to_owned(),
        };
        self.reasons.plan.main_target().map_or("no target".to_owned(), name)
    }
}

/// Returns the number of words.
pub fn check(advised: &AdvisedPosition, met: &mut BTreeSet<u32>) -> usize {
    let text = explain(advised).unwrap();
    let mut checker = Checker { text: text.to_lowercase(), met };
    let best = Side::new(advised, advised.advice.best().action());
    let other = advised.alternative.map(|action| Side::new(advised, action));
    if let Some(other) = other {
        checker.verdict(best, other);
        checker.two_keeps(best, other);
        checker.boxes(best, other);
        checker.bonuses(best, other);
        checker.plan(other);
    }
    checker.plan(best);
    checker.best_move(best);
    let mut left = checker.text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let links = ["and", "but", "while", "which", "it", "the", "first", "second"];
    assert!(left.all(|word| links.contains(&word)), "unchecked: {}, in: {text}", checker.text);

    // A box is named only if the turn of a named move may well end there.
    let rules = advised.position.rules();
    let third = text.contains("both beat").then(|| Side::new(advised, advised.reasons[1].action));
    let outcomes = || [Some(best), other, third].into_iter().flatten().map(|side| &side.reasons.outcomes_as_advised);
    for id in rules.boxes().iter() {
        let chance =
            |outcomes: &Vec<BoxOutcome>| outcomes.iter().filter(|it| it.id == id).map(|it| it.chance).sum::<f64>();
        let boxes_named = text
            .replace("Yahtzee bonus", "")
            .replace("another Yahtzee", "")
            .replace("ick Yahtzee", "")
            .replace("icking Yahtzee", "");
        assert!(!boxes_named.contains(rules.box_name(id)) || outcomes().any(|it| chance(it) >= 0.02 - TIE), "{text}");
    }
    text.split_whitespace().count()
}
