//! The text of `compare`.
//!
//! [`write()`] tabulates the figures of each rule set, under its [label](labels). Then, for each set after the first,
//! it lists the rules that differ, and the mistakes of a player who keeps playing as under the first.
//! `analysis/compare/` computes all of it.
//!
//! A terminal gets the same in two steps: [`write_scores`], and [`write_after_scores`] once the rest is computed.

use textwrap::WordSeparator;
use textwrap::core::Word;

use super::mistakes;
use super::position::{self, move_as_verb, situation};
use super::{Document, capital, how_often, percent, points_a_game};
use crate::analysis::compare::{ComparedSet, Comparison, HabitExample, HabitMistake};
use crate::analysis::mistakes::MistakeKind;
use crate::rules::Rules;
use crate::text::{Key, count, fold, message};

/// Expected scores that are closer than this are the same.
const SAME: f64 = 1e-9;

/// A rule set that makes more changes than this is labelled by its name alone.
const MOST_CHANGES: usize = 3;
/// A longer label is wrapped, so that the widest table fits 80 columns.
const LABEL_WIDTH: usize = 28;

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
        write_grid(
            doc,
            comparison,
            &[Column::Difference, Column::Expected, Column::Spread, Column::UpperBonus, Column::YahtzeeBonus],
        );
    } else {
        write_scores(doc, comparison);
    }
    write_differences(doc, comparison, top);
}

pub(crate) fn write_scores(doc: &mut Document, comparison: &Comparison) {
    write_opening(doc, comparison);
    write_grid(doc, comparison, &[Column::Difference, Column::Expected]);
}

pub(crate) fn write_after_scores(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    write_grid(doc, comparison, &[Column::Spread, Column::UpperBonus, Column::YahtzeeBonus]);
    write_differences(doc, comparison, top);
}

/// Two decimals, or four for a difference that would otherwise show as zero.
fn decimals(difference: f64) -> usize {
    if (SAME..0.005).contains(&difference.abs()) { 4 } else { 2 }
}

/// A difference in expected score, with its sign.
pub(super) fn show_difference(difference: f64) -> String {
    if difference.abs() < SAME { "0".to_owned() } else { format!("{difference:+.*}", decimals(difference)) }
}

/// A label for each rule set: what it changes from the first, after any name of its own. Sets that this would not tell
/// apart go by their names.
pub(crate) fn labels(comparison: &Comparison) -> Vec<String> {
    let base = comparison.sets[0].card.rules();
    let rules = || comparison.sets.iter().map(|set| set.card.rules());
    let labels: Vec<_> = rules().map(|rules| label_by_changes(rules, base)).collect();
    let is_unique = |label: &&String| labels.iter().flatten().filter(|other| other == label).count() == 1;
    let or_name = |(rules, label): (&Rules, &Option<String>)| {
        label.as_ref().filter(is_unique).map_or(rules.name(), String::as_str).to_owned()
    };
    rules().zip(&labels).map(or_name).collect()
}

/// The lines of a label. A name such as `official,rolls=4` may be broken after a comma.
pub(super) fn wrapped_label(label: &str, width: usize) -> Vec<String> {
    let words = WordSeparator::Custom(|line| Box::new(line.split_inclusive([' ', ',']).map(Word::from)));
    textwrap::wrap(label, textwrap::Options::new(width).word_separator(words)).into_iter().map(String::from).collect()
}

/// `None` if there are no changes, or too many to list.
fn label_by_changes(rules: &Rules, base: &Rules) -> Option<String> {
    let changes = Some(rules.changes(base)).filter(|changes| (1..=MOST_CHANGES).contains(&changes.len()))?.join(", ");
    // A name such as `official,rolls=4` or `no-joker` would only repeat the changes.
    let name = rules.name();
    Some(if name.contains('=') || fold(name).starts_with(&fold(&changes)) {
        changes
    } else {
        format!("{name}: {changes}")
    })
}

fn write_opening(doc: &mut Document, comparison: &Comparison) {
    let first = &comparison.sets[0];
    let base = first.card.rules().name();
    if let [_, other] = &comparison.sets[..] {
        let difference = comparison.score_gap(other);
        let direction = if difference < 0.0 { "less" } else { "more" };
        let worth = match difference.abs() {
            ..SAME => "the same".to_owned(),
            points => format!("{points:.*} points {direction}", decimals(points)),
        };
        doc.headline(format_args!(
            "Compared with {base}, a game is worth {worth} under {}.",
            other.card.rules().name()
        ));
    } else {
        doc.headline(format_args!("What each rule set is worth, compared with {base}"));
    }
    if !first.card.is_new() {
        doc.gap();
        position::card(doc, &first.card);
    }
}

fn write_differences(doc: &mut Document, comparison: &Comparison, top: Option<u32>) {
    let first = &comparison.sets[0];
    let base = first.card.rules().name();
    for set in &comparison.sets[1..] {
        // In a table of many scores, a label may have said all that there is to say.
        let is_labelled = label_by_changes(set.card.rules(), first.card.rules()).is_some();
        if is_labelled && set.summary.is_none() && comparison.sets.len() > 2 {
            continue;
        }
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
    if let Some(set) = comparison.sets.iter().find(|set| set.card.rules().assumes_reels()) {
        doc.gap();
        position::rules(doc, set.card.rules());
    }
}

fn write_grid(doc: &mut Document, comparison: &Comparison, columns: &[Column]) {
    let row = |(label, set): (String, &ComparedSet)| {
        let mut cells = vec![wrapped_label(&label, LABEL_WIDTH).join("\n  ")];
        cells.extend(columns.iter().map(|column| column.cell(comparison, set).unwrap_or_else(|| "-".to_owned())));
        cells
    };
    let mut headings = vec!["<\nrules"];
    headings.extend(columns.iter().map(|column| column.heading(comparison)));
    doc.gap();
    doc.grid(&headings, labels(comparison).into_iter().zip(&comparison.sets).map(row));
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
        Some(match self {
            Self::Expected => format!("{:.2}", set.expected()),
            Self::Difference if !std::ptr::eq(set, &comparison.sets[0]) => show_difference(comparison.score_gap(set)),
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
