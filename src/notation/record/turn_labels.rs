//! Recognises labels before a turn that are not players: the turn's number, as in `3:`, or its box, as in `Fives: 15`.
//!
//! `lines` takes any label as a name, and [`separate_from_names`] then corrects those that are not. A player may have
//! any name, so a label stays a name wherever the record could mean that.

use super::lines::TextLine;
use crate::notation::paper::read_score;
use crate::rules::Rules;
use crate::text::{escape_controls, fold};

/// Reads the number in a label such as `3:` or `Turn 3:`.
pub(super) fn turn_number(label: &str) -> Option<usize> {
    fold(label).trim_start_matches("turn").trim_start_matches("round").parse().ok()
}

/// Reads the number in `T3:` or `3rd:`. These labels may also be names.
fn short_number(label: &str) -> Option<usize> {
    let label = fold(label);
    let ordinal = label.trim_end_matches("turn").trim_end_matches("round");
    let ordinal = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| ordinal.strip_suffix(ending));
    ordinal.or(label.strip_prefix(['t', 'r']))?.parse().ok()
}

/// Splits off the number of a list item, as in `3. ` or `3) `. Dice may also end in a bracket, but a roll has more
/// digits.
fn split_list_number(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.split_once(['.', ')'])?;
    let is_number = number.len() <= 3 && number.bytes().all(|digit| digit.is_ascii_digit());
    Some((number.parse().ok().filter(|_| is_number)?, rest.trim_start()))
}

/// Whether a text is a score, with any bonuses after it.
fn is_score(text: &str) -> bool {
    text.split('+')
        .map(str::trim)
        .all(|points| read_score(points).is_some_and(|points| points < 10_000) && !points.contains(' '))
}

/// Whether a label is a box, or ends in one, as `Fives` and `12555 score Fives` do.
fn ends_in_box(rules: &Rules, label: &str) -> bool {
    label.to_lowercase().rsplit("score ").next().is_some_and(|name| rules.known_box(name).is_some())
}

/// Moves the number of a turn from a line's name to its `turn`, and the box in `Fives: 15` back into its text.
pub(super) fn separate_from_names(rules: &Rules, lines: &mut [TextLine]) {
    let numbering = Numbering::of(lines);
    // Cards that are typed one under another are a sheet, and their lines are not turns.
    let has_stacked_cards =
        lines.iter().skip_while(|line| line.key.is_some()).any(|line| line.declares_player() || line.text.is_empty());
    for line in lines.iter_mut().filter(|line| line.key.is_none()) {
        if let Some((number, rest)) = numbering.split_number(rules, line) {
            line.turn = Some(number);
            let (name, text) = split_name(rules, rest);
            line.name = name;
            line.text = text;
        } else if line.name.as_deref().is_some_and(|name| ends_in_box(rules, name))
            && is_score(line.text)
            && !has_stacked_cards
        {
            line.name = None;
            line.text = line.labelled_text;
        }
    }
}

/// What the whole record shows about whether its labels are numbers.
struct Numbering {
    /// The names that headers declare, in lower case.
    declared_names: Vec<String>,
    /// Whether three or more labels such as `T1:` or `1. Ann:` count upwards, which names would not.
    counts_up: bool,
}

impl Numbering {
    fn of(lines: &[TextLine]) -> Self {
        let declarations = lines.iter().filter(|line| line.declares_player());
        let declared_names = declarations.map(|line| line.text.trim_matches('"').to_lowercase()).collect();
        let number_in = |name: &str| short_number(name).or(split_list_number(name).map(|(number, _)| number));
        let numbers: Vec<usize> = lines.iter().filter_map(unquoted_name).filter_map(number_in).collect();
        let has_no_jump = numbers.windows(2).all(|pair| matches!(pair[1].checked_sub(pair[0]), Some(0 | 1)));
        let rises = matches!(numbers[..], [first, _, .., last] if first < last);
        Self { declared_names, counts_up: has_no_jump && rises }
    }

    fn is_declared(&self, name: &str) -> bool {
        self.declared_names.contains(&name.to_lowercase())
    }

    /// Returns the number that a line gives its turn, and the text after the number.
    fn split_number<'a>(&self, rules: &Rules, line: &TextLine<'a>) -> Option<(usize, &'a str)> {
        if line.name.is_none() {
            return split_list_number(line.text);
        }
        let label = unquoted_name(line).filter(|name| !self.is_declared(name))?;
        if let Some((number, rest)) = split_list_number(label)
            && !rest.is_empty()
        {
            // "1. Ann" may be a name, unless "Ann" is a declared player or the box of a result.
            let is_surely_number =
                self.counts_up || self.is_declared(rest) || (ends_in_box(rules, rest) && is_score(line.text));
            if !is_surely_number {
                return None;
            }
            return split_list_number(line.labelled_text).map(|(_, rest)| (number, rest));
        }
        let allows_short = self.counts_up && self.declared_names.is_empty();
        let number = turn_number(label).or(short_number(label).filter(|_| allows_short))?;
        Some((number, line.text))
    }
}

/// Returns a line's name unless it was in quotes, which make it a name for certain.
fn unquoted_name<'l>(line: &'l TextLine) -> Option<&'l str> {
    line.name.as_deref().filter(|_| line.labelled_text != line.text)
}

/// Splits any player's name from the text after a turn's number. `Ann: 12345 score ls` has one, and `score Fives: 15`
/// has none.
fn split_name<'a>(rules: &Rules, text: &'a str) -> (Option<String>, &'a str) {
    let Some((label, rest)) = text.split_once(':') else { return (None, text) };
    let has_score = rest.split([' ', ',', '+']).find(|word| !word.is_empty()).is_some_and(is_score);
    let is_result = label.contains(['=', ','])
        || label.to_lowercase().contains("score ")
        || (has_score && rules.known_box(label).is_some());
    if is_result { (None, text) } else { (Some(escape_controls(label.trim())), rest.trim()) }
}
