//! The text of `compare`.
//!
//! [`write()`] tabulates the figures of each rule set. Then, for each set after the first, it lists the rules that
//! differ, and the mistakes of a player who keeps playing as under the first. `analysis/compare/` computes all of it.
//! A terminal gets the same in two steps: [`write_scores`], and [`write_after_scores`] once the rest is computed.

use super::mistakes;
use super::position::{self, move_as_verb, situation};
use super::{Document, capital, how_often, percent, points_a_game, shortened};
use crate::analysis::compare::{ComparedSet, Comparison, HabitExample, HabitMistake};
use crate::analysis::mistakes::MistakeKind;
use crate::rules::Rules;
use crate::text::{Key, count, list, message};

/// Expected scores that are closer than this are the same.
const SAME: f64 = 1e-9;

/// A column of figures, with a row for each rule set.
#[derive(Clone, Copy)]
enum Column {
    Expected,
    Difference,
    Spread,
    UpperBonus,
    YahtzeeBonus,
}

/// `top` is how many kinds of mistake to list for each rule set.
pub(crate) fn write(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    if comparison.sets[0].summary.is_some() {
        write_opening(doc, comparison);
        write_grid(doc, comparison, &[Column::Expected, Column::Spread, Column::UpperBonus, Column::YahtzeeBonus]);
    } else {
        write_scores(doc, comparison);
    }
    write_differences(doc, comparison, top);
}

pub(crate) fn write_scores(doc: &mut Document, comparison: &Comparison) {
    write_opening(doc, comparison);
    write_grid(doc, comparison, &[Column::Expected, Column::Difference]);
}

pub(crate) fn write_after_scores(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    write_grid(doc, comparison, &[Column::Spread, Column::UpperBonus, Column::YahtzeeBonus]);
    write_differences(doc, comparison, top);
}

/// Two decimals, or four for a difference that would otherwise show as zero.
fn decimals(difference: f64) -> usize {
    if (SAME..0.005).contains(&difference.abs()) { 4 } else { 2 }
}

fn write_opening(doc: &mut Document, comparison: &Comparison) {
    let first = &comparison.sets[0];
    let others = &comparison.sets[1..];
    let base = first.card.rules().name();
    let worth = |set: &ComparedSet| {
        let difference = comparison.score_gap(set);
        let decimals = decimals(difference);
        let points = difference.abs();
        let direction = if difference < 0.0 { "less" } else { "more" };
        if points < SAME {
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
}

fn write_differences(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    let first = &comparison.sets[0];
    let base = first.card.rules().name();
    for set in &comparison.sets[1..] {
        doc.gap();
        doc.headline(format_args!("How {} differs from {base}", set.card.rules().name()));
        let differences = set.card.rules().differences(first.card.rules());
        for difference in &differences {
            doc.wrapped("  - ", difference.as_str());
        }
        if differences.is_empty() {
            doc.wrapped("  ", "The rules are the same.")
        } else if set.summary.is_some() {
            write_habits(doc, base, set, comparison.listed(set, top))
        }
    }
    for set in comparison.sets.iter().filter(|set| set.card.rules().assumes_reels()) {
        doc.gap();
        position::rules(doc, set.card.rules());
    }
}

fn write_grid(doc: &mut Document, comparison: &Comparison, columns: &[Column]) {
    let short_name = |set: &ComparedSet| shortened(set.card.rules().name(), 24);
    let row = |set: &ComparedSet| {
        let is_unique = comparison.sets.iter().filter(|other| short_name(other) == short_name(set)).count() == 1;
        let mut cells = vec![if is_unique { short_name(set) } else { set.card.rules().name().to_owned() }];
        cells.extend(columns.iter().map(|column| column.cell(comparison, set).unwrap_or_else(|| "-".to_owned())));
        cells
    };
    let mut headings = vec!["<\nrules"];
    headings.extend(columns.iter().map(|column| column.heading(comparison)));
    doc.gap();
    doc.grid(&headings, comparison.sets.iter().map(row));
}

impl Column {
    fn heading(self, comparison: &Comparison) -> &'static str {
        match self {
            Self::Expected if comparison.sets[0].card.total().is_some() => ">expected\nfinal",
            Self::Expected => ">still\nto come",
            Self::Difference => ">\ndifference",
            Self::Spread => ">\nspread",
            Self::UpperBonus => ">upper\nbonus",
            Self::YahtzeeBonus => ">Yahtzee\nbonus",
        }
    }

    /// `None` if the figure does not apply to the rule set.
    fn cell(self, comparison: &Comparison, set: &ComparedSet) -> Option<String> {
        let rules = set.card.rules();
        let difference = comparison.score_gap(set);
        Some(match self {
            Self::Expected => format!("{:.2}", set.expected()),
            Self::Difference if difference.abs() >= SAME => format!("{difference:+.*}", decimals(difference)),
            Self::Spread => format!("{:.2}", set.summary?.sd()),
            Self::UpperBonus if rules.upper_bonus() > 0 => percent(set.summary?.upper_bonus_chance(&set.card)?, 1),
            Self::YahtzeeBonus if rules.yahtzee_bonus() > 0 => percent(set.summary?.yahtzee_bonus_chance(&set.card), 1),
            Self::Difference | Self::UpperBonus | Self::YahtzeeBonus => return None,
        })
    }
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
