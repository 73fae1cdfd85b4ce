//! What stands before a turn and is no player: its number, or its box.
//!
//! A player may have any name, so each of these is taken for one wherever a record can mean that.

use super::lines::RecordLine;
use crate::notation::paper::read_score;
use crate::rules::Rules;
use crate::text::{fold, plain};

/// The number in a label such as `3:` or `Turn 3:`.
pub(super) fn turn_number(label: &str) -> Option<usize> {
    fold(label).trim_start_matches("turn").trim_start_matches("round").parse().ok()
}

/// The number in `T3:` or `3rd:`, which may be names.
fn short_number(label: &str) -> Option<usize> {
    let label = fold(label);
    let ordinal = label.trim_end_matches("turn").trim_end_matches("round");
    let ordinal = ["st", "nd", "rd", "th"].into_iter().find_map(|ending| ordinal.strip_suffix(ending));
    ordinal.or(label.strip_prefix(['t', 'r']))?.parse().ok()
}

/// The number in `3. ` or `3) `, and what follows. Dice may end in a bracket too, but none stands after one die.
fn listed(text: &str) -> Option<(usize, &str)> {
    let (number, rest) = text.split_once(['.', ')'])?;
    let is_number = number.len() <= 3 && number.bytes().all(|digit| digit.is_ascii_digit());
    Some((number.parse().ok().filter(|_| is_number)?, rest.trim_start()))
}

/// Whether a text is a score, and any bonuses.
fn is_score(text: &str) -> bool {
    text.split('+')
        .map(str::trim)
        .all(|points| read_score(points).is_some_and(|points| points < 10_000) && !points.contains(' '))
}

/// Takes the numbers of turns, and the box in `Fives: 15`, out of the names.
pub(super) fn tell_from_names(rules: &Rules, lines: &mut [RecordLine]) {
    let declared: Vec<String> =
        lines.iter().filter(|it| it.declares_player()).map(|it| it.text.trim_matches('"').to_lowercase()).collect();
    let number = |line: &RecordLine| {
        let name = line.name.as_deref().filter(|_| line.whole != line.text)?;
        short_number(name).or(listed(name).map(|(number, _)| number))
    };
    let numbers: Vec<usize> = lines.iter().filter_map(number).collect();
    let counts_up = numbers.windows(2).all(|it| matches!(it[1].checked_sub(it[0]), Some(0 | 1)))
        && matches!(numbers[..], [first, _, .., last] if first < last);
    // Cards that are typed one under another are a sheet, and their lines do not take turns.
    let is_stacked =
        lines.iter().skip_while(|it| it.key.is_some()).any(|it| it.declares_player() || it.text.is_empty());
    // As `Fives` and `12555 score Fives` do.
    let ends_in_box =
        |name: &str| name.to_lowercase().rsplit("score ").next().and_then(|it| rules.known_box(it)).is_some();
    for line in lines.iter_mut().filter(|line| line.key.is_none()) {
        let is_declared = |name: &str| declared.contains(&name.to_lowercase());
        let may_be_name = |name: &str| !(is_declared(name) || (ends_in_box(name) && is_score(line.text)));
        let numbered = match line.name.as_deref() {
            None => listed(line.text),
            Some(name) if is_declared(name) || line.whole == line.text => None,
            Some(name) if let Some((number, rest)) = listed(name).filter(|(_, rest)| !rest.is_empty()) => {
                (counts_up || !may_be_name(rest)).then(|| listed(line.whole)).flatten().map(|(_, rest)| (number, rest))
            }
            Some(name) => {
                let short = short_number(name).filter(|_| counts_up && declared.is_empty());
                turn_number(name).or(short).map(|number| (number, line.text))
            }
        };
        if let Some((number, rest)) = numbered {
            // "3: Ann: 12345 score ls" names a player, and "3: score Fives: 15" none.
            let is_result = |name: &str, turn: &str| {
                let has_score = turn.split([' ', ',', '+']).find(|word| !word.is_empty()).is_some_and(is_score);
                name.contains(['=', ','])
                    || name.to_lowercase().contains("score ")
                    || (has_score && rules.known_box(name).is_some())
            };
            let named = rest.split_once(':').filter(|&(name, turn)| !is_result(name, turn));
            line.turn = Some(number);
            line.name = named.map(|(name, _)| plain(name.trim()));
            line.text = named.map_or(rest, |(_, turn)| turn.trim());
        } else if line.name.as_deref().is_some_and(ends_in_box) && is_score(line.text) && !is_stacked {
            line.name = None;
            line.text = line.whole;
        }
    }
}
