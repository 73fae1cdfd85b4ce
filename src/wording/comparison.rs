//! The text of `compare`.
//!
//! [`write()`] tabulates the figures of each rule set. Then, for each set after the first, it lists the rules that
//! differ, and the mistakes of a player who keeps playing as under the first. `analysis/compare/` computes all of it.

use super::mistakes;
use super::position::{self, move_as_verb, situation};
use super::{Document, capital, how_often, percent, points_a_game, shortened};
use crate::analysis::compare::{ComparedSet, Comparison, HabitExample, HabitMistake};
use crate::analysis::mistakes::MistakeKind;
use crate::rules::Rules;
use crate::text::{Key, count, list, message};

/// `top` is how many kinds of mistake to list for each rule set.
pub(crate) fn write(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    let first = &comparison.sets[0];
    let others = &comparison.sets[1..];
    let base = first.card.rules().name();
    let worth = |set: &ComparedSet| {
        let difference = comparison.score_gap(set);
        let decimals = if (1e-9..0.005).contains(&difference.abs()) { 4 } else { 2 };
        let points = difference.abs();
        let direction = if difference < 0.0 { "less" } else { "more" };
        if points < 1e-9 {
            format!("the same under {}", set.card.rules().name())
        } else {
            format!("{points:.decimals$} points {direction} under {}", set.card.rules().name())
        }
    };
    doc.headline(format_args!("Compared with {base}, a game is worth {}.", list(others.iter().map(worth), "and")));
    if !first.card.is_new() {
        doc.gap();
        position::card(doc, &first.card);
    }
    doc.gap();
    write_figures(doc, comparison);
    for set in others {
        doc.gap();
        doc.headline(format_args!("How {} differs from {base}", set.card.rules().name()));
        let differences = set.card.rules().differences(first.card.rules());
        for difference in &differences {
            doc.wrapped("  - ", difference.as_str());
        }
        if differences.is_empty() {
            doc.wrapped("  ", "The rules are the same.")
        } else {
            write_habits(doc, base, set, comparison.listed(set, top))
        }
    }
    for set in comparison.sets.iter().filter(|set| set.card.rules().assumes_reels()) {
        doc.gap();
        position::rules(doc, set.card.rules());
    }
}

fn write_figures(doc: &mut Document, comparison: &Comparison) {
    let first = &comparison.sets[0];
    let percent_or_dash = |chance: Option<f64>| chance.map_or("-".to_owned(), |chance| percent(chance, 1));
    let short_name = |set: &ComparedSet| shortened(set.card.rules().name(), 24);
    let row = |set: &ComparedSet| {
        let rules = set.card.rules();
        let is_unique = comparison.sets.iter().filter(|other| short_name(other) == short_name(set)).count() == 1;
        let upper_bonus = if rules.upper_bonus() > 0 { set.summary.upper_bonus_chance(&set.card) } else { None };
        let yahtzee_bonus = (rules.yahtzee_bonus() > 0).then(|| set.summary.yahtzee_bonus_chance(&set.card));
        vec![
            if is_unique { short_name(set) } else { rules.name().to_owned() },
            format!("{:.2}", set.expected()),
            format!("{:.2}", set.summary.sd()),
            percent_or_dash(upper_bonus),
            percent_or_dash(yahtzee_bonus),
        ]
    };
    let mean = if first.card.total().is_some() { ">expected\nfinal" } else { ">still\nto come" };
    let headings = ["<\nrules", mean, ">\nspread", ">upper\nbonus", ">Yahtzee\nbonus"];
    doc.grid(&headings, comparison.sets.iter().map(row));
}

/// Says how often the difference comes up, and what a player loses by playing as under the first set, named `base`.
fn write_habits(doc: &mut Document, base: &str, set: &ComparedSet, listed: &[HabitMistake]) {
    let comes_up = set.comes_up.map_or(String::new(), |share| match share {
        ..=0.0 => "The difference never comes up. ".to_owned(),
        _ => format!("The difference comes up in {} of games. ", percent(share, 1)),
    });
    let consequence = match set.changed_moves.zip(set.habit_loss) {
        Some((..=0.0, _)) => format!("What is best under {base} is still best."),
        Some((moves, loss)) => {
            format!(
                "Play as you would under {base}, and you go wrong {}, for {}.",
                how_often(moves),
                points_a_game(loss)
            )
        }
        None if set.mistakes.is_empty() => format!("Habits from {base} do not carry over."),
        None => format!("Habits from {base} carry over only to the positions that both have."),
    };
    doc.gap();
    doc.wrapped("  ", comes_up + &consequence);
    for (number, mistake) in (1..).zip(listed) {
        write_mistake(doc, number, base, set.card.rules(), mistake);
    }
    if !listed.is_empty() && listed.len() < set.mistakes.len() {
        let rest = &set.mistakes[listed.len()..];
        let kinds = count(rest.len(), "more kind");
        let cost = points_a_game(rest.iter().map(|mistake| mistake.cost).sum());
        doc.gap();
        doc.wrapped("  ", message!(Key("top").number(set.mistakes.len()), " lists {kinds}, for {cost} in all."));
    }
}

/// How often a kind of mistake comes up, and what it costs.
pub(crate) fn effect(base: &str, mistake: &HabitMistake) -> String {
    let often = how_often(mistake.times);
    let cost = points_a_game(mistake.cost);
    match mistake.kind {
        MistakeKind::Illegal => format!("{often}, and under {base} the move that you must make would lose {cost}"),
        _ => format!("{often}, for {cost}"),
    }
}

fn write_mistake(doc: &mut Document, number: usize, base: &str, rules: &Rules, mistake: &HabitMistake) {
    doc.gap();
    doc.numbered(number, format_args!("{}: {}.", mistakes::describe(rules, mistake.kind), effect(base, mistake)));
    let Some(HabitExample { base_position, habit, position, best }) = &mistake.example else { return };
    let habit_text = move_as_verb(base_position, *habit);
    let best_text = move_as_verb(position, *best);
    doc.wrapped("     ", format_args!("{}, you would {habit_text}; here, {best_text}.", capital(&situation(position))));
    let versus = if mistake.kind == MistakeKind::Illegal { None } else { Some(*habit) };
    doc.line(message!("     ", position.short_question(versus)));
}
