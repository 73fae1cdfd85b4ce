//! Rule sets side by side.

use super::mistakes;
use super::position::{self, faced, told_move};
use super::{Document, capital, clipped, how_often, percent, points_a_game};
use crate::analysis::compare::{ComparedSet, Comparison, HabitExample, HabitMistake};
use crate::analysis::mistakes::MistakeKind;
use crate::rules::Rules;
use crate::text::{Key, count, list, message};

/// `top` is how many kinds to list for each set.
pub(crate) fn write(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    let first = &comparison.sets[0];
    let others = &comparison.sets[1..];
    let base = first.card.rules().name();
    let worth = |set: &ComparedSet| {
        let difference = comparison.difference(set);
        let decimals = if (1e-9..0.005).contains(&difference.abs()) { 4 } else { 2 };
        let points = difference.abs();
        let way = if difference < 0.0 { "less" } else { "more" };
        if points < 1e-9 {
            format!("the same under {}", set.card.rules().name())
        } else {
            format!("{points:.decimals$} points {way} under {}", set.card.rules().name())
        }
    };
    doc.headline(format_args!("Beside {base}, a game is worth {}.", list(others.iter().map(worth), "and")));
    if !first.card.is_new() {
        doc.gap();
        position::card(doc, &first.card);
    }
    doc.gap();
    figures(doc, comparison);
    for set in others {
        doc.gap();
        doc.headline(format_args!("How {} differs from {base}", set.card.rules().name()));
        let differences = set.card.rules().differences(first.card.rules());
        differences.iter().for_each(|difference| doc.wrapped("  - ", difference.as_str()));
        if differences.is_empty() {
            doc.wrapped("  ", "In no rule.")
        } else {
            habits(doc, base, set, comparison.listed(set, top))
        }
    }
    for set in comparison.sets.iter().filter(|set| set.card.rules().assumes_reels()) {
        doc.gap();
        position::rules(doc, set.card.rules());
    }
}

fn figures(doc: &mut Document, comparison: &Comparison) {
    let first = &comparison.sets[0];
    let dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
    let short = |set: &ComparedSet| clipped(set.card.rules().name(), 24);
    let row = |set: &ComparedSet| {
        let rules = set.card.rules();
        let is_clear = comparison.sets.iter().filter(|other| short(other) == short(set)).count() == 1;
        vec![
            if is_clear { short(set) } else { rules.name().to_owned() },
            format!("{:.2}", set.expected()),
            format!("{:.2}", set.summary.sd()),
            dash(
                set.summary.upper_bonus_chance(&set.card).filter(|_| rules.upper_bonus() > 0).map(|it| percent(it, 1)),
            ),
            dash((rules.yahtzee_bonus() > 0).then(|| percent(set.summary.yahtzee_bonus_chance(&set.card), 1))),
        ]
    };
    let mean = if first.card.total().is_some() { ">expected\nfinal" } else { ">still\nto come" };
    let headings = ["<\nrules", mean, ">\nspread", ">upper\nbonus", ">Yahtzee\nbonus"];
    doc.grid(&headings, comparison.sets.iter().map(row));
}

/// How often the difference comes up, and what becomes of one who plays on as under the first set, named `base`.
fn habits(doc: &mut Document, base: &str, set: &ComparedSet, listed: &[HabitMistake]) {
    let comes_up = set.comes_up.map_or(String::new(), |share| match share {
        ..=0.0 => "The difference never comes up. ".to_owned(),
        _ => format!("The difference comes up in {} of games. ", percent(share, 1)),
    });
    let fate = match set.changed_moves.zip(set.habit_loss) {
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
    doc.wrapped("  ", comes_up + &fate);
    for (number, it) in (1..).zip(listed) {
        one_kind(doc, number, base, set.card.rules(), it);
    }
    if let Some(rest) = set.mistakes.get(listed.len()..).filter(|rest| !listed.is_empty() && !rest.is_empty()) {
        let kinds = count(rest.len(), "more kind");
        let cost = points_a_game(rest.iter().map(|it| it.cost).sum());
        doc.gap();
        doc.wrapped("  ", message!(Key("top").number(set.mistakes.len()), " lists {kinds}, for {cost} in all."));
    }
}

/// How often a kind comes up, and what it costs.
pub(crate) fn effect(base: &str, it: &HabitMistake) -> String {
    let often = how_often(it.chance);
    let cost = points_a_game(it.cost);
    match it.kind {
        MistakeKind::Illegal => format!("{often}, and under {base} the move that you must make would lose {cost}"),
        _ => format!("{often}, for {cost}"),
    }
}

fn one_kind(doc: &mut Document, number: usize, base: &str, rules: &Rules, it: &HabitMistake) {
    doc.gap();
    doc.numbered(number, format_args!("{}: {}.", mistakes::describe(rules, it.kind), effect(base, it)));
    let Some(HabitExample { base_position: usual, habit, position, best }) = &it.example else { return };
    let then = told_move(usual, *habit);
    let now = told_move(position, *best);
    doc.wrapped("     ", format_args!("{}, you would {then}; here, {now}.", capital(&faced(position))));
    doc.line(message!("     ", position.short_question(Some(*habit).filter(|_| it.kind != MistakeKind::Illegal))));
}
