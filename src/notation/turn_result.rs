//! Reads the result of a turn without its dice: `fives 15` or `fives=15`, and then any bonus, as `+100` or
//! `yahtzee-bonus=100`. Where the rules count them, the rolls that it took come last, as `rolls=2` or `in 2 rolls`.
//!
//! Records and the prompt both use [`read_result`]. The prompt also accepts spoken forms such as `15 fives`, which
//! [`normalize_spoken_result`] rewrites first.

use super::entries::{BareName, read_entries};
use super::paper::{RowKind, read_score};
use crate::game::card_checks::check_score;
use crate::game::{Game, Step, TurnResult};
use crate::rules::{BoxId, Rules};
use crate::text::{Result, quote, refuse};

/// The suffix that makes a result stand even if no dice can give it at this point of the game.
pub(crate) const AS_WRITTEN: &str = "as written";

/// Reads a result, and returns the step that ends the current turn with it.
pub(super) fn read_result_step(game: &Game, typed: &str) -> Result<Step> {
    read_result(game.rules(), typed)?.step(game, &quote(typed))
}

/// Splits `rolls=2`, `in 2 rolls` or `on roll 2` off the end of a text, under rules that count a turn's rolls.
pub(super) fn split_roll_count<'a>(rules: &Rules, typed: &'a str) -> (&'a str, Option<u8>) {
    if !rules.counts_rolls() {
        return (typed, None);
    }
    let read = |ending: &str| {
        let lower = ending.to_lowercase();
        match lower.split([' ', '=']).collect::<Vec<_>>()[..] {
            ["in", number, "roll" | "rolls"] | ["on", "roll", number] | ["rolls", number] => number.parse().ok(),
            _ => None,
        }
    };
    let mut gaps = typed.rmatch_indices(' ').map(|(gap, _)| gap).chain([0]).take(3).map(|gap| typed.split_at(gap));
    let found = gaps.find_map(|(rest, ending)| Some((rest.trim_end_matches([' ', ',']), Some(read(ending.trim())?))));
    found.unwrap_or((typed, None))
}

pub(super) fn read_result(rules: &Rules, typed: &str) -> Result<TurnResult> {
    let quoted = quote(typed);
    let (typed, rolls) = split_roll_count(rules, typed);
    let without_suffix = typed.strip_suffix(AS_WRITTEN).filter(|result| result.ends_with(' '));
    let is_as_written = without_suffix.is_some();
    let typed = without_suffix.map_or(typed, str::trim_end);
    let first = typed.split(['+', '=', ':']).next().unwrap_or_default();
    if first.split(' ').rev().take(2).filter_map(read_score).count() == 2 {
        refuse!(Card, "{quoted} has two scores; write a bonus with a plus, as in sixes 30 +100");
    }
    let entries = as_entries(rules, typed);
    let rows = read_entries(rules, &entries, BareName::Refused)?;
    let mut scored_box = None;
    let mut upper_bonus = false;
    let mut yahtzee_bonuses = None;
    let bonus_pay = u32::from(rules.yahtzee_bonus());
    for row in &rows {
        match (row.kind, read_score(row.score)) {
            (RowKind::Box(id), Some(points)) if scored_box.is_none() => {
                scored_box = Some((id, check_score(rules, id, points)?));
            }
            (RowKind::UpperBonus | RowKind::YahtzeeBonus, Some(0)) => {
                yahtzee_bonuses.get_or_insert(0);
            }
            (RowKind::UpperBonus, Some(points)) if points == u32::from(rules.upper_bonus()) => upper_bonus = true,
            (RowKind::YahtzeeBonus, Some(points)) if bonus_pay > 0 && points % bonus_pay == 0 => {
                *yahtzee_bonuses.get_or_insert(0) += u64::from(points / bonus_pay);
            }
            _ => refuse!(Card, "{quoted} is not the result of a turn; write a box and its score, as in fives 15"),
        }
    }
    let Some((id, points)) = scored_box else { refuse!(Card, "{quoted} names no box; write it as in fives 15") };
    Ok(TurnResult { id, points, yahtzee_bonuses, upper_bonus, rolls, is_as_written })
}

/// Rewrites a result as people say it into the form that [`read_result`] takes. Returns `None` for any other text.
///
/// `15 fives` becomes `fives 15`, and `cross out ones` becomes `ones 0`. A box that pays a fixed amount needs no score.
pub(super) fn normalize_spoken_result(rules: &Rules, typed: &str) -> Result<Option<String>> {
    if let Some(name) = crossed_out(typed) {
        return Ok(Some(format!("{} 0", rules.box_definition(rules.find_box(&name)?).id)));
    }
    let (result, bonuses) = typed.split_at(typed.find('+').unwrap_or(typed.len()));
    let box_and_points = match rules.known_box(result) {
        Some(id) => rules.fixed_pay(id).map(|points| (id, points.into())),
        None => read_points_then_box(rules, result.trim())?,
    };
    Ok(box_and_points
        .map(|(id, points)| format!("{} {points} {bonuses}", rules.box_definition(id).id).trim_end().to_owned()))
}

/// Reads `15 fives`, `15 in fives` or `scratch fives`. It refuses `3 fives`, where the number may count dice.
fn read_points_then_box(rules: &Rules, typed: &str) -> Result<Option<(BoxId, u32)>> {
    let Some((score, name)) = typed.split_once(' ') else { return Ok(None) };
    let name = name.trim();
    let is_zero = ["zero", "scratch"].contains(&score.to_lowercase().as_str());
    let points = if is_zero { Some(0) } else { read_score(score).filter(|_| score.len() < 5) };
    let Some(points) = points else { return Ok(None) };
    let Some(id) = rules.known_box(name) else {
        return Ok(name.strip_prefix("in ").and_then(|name| rules.known_box(name)).map(|id| (id, points)));
    };
    if (1..=rules.dice() as u32).contains(&points)
        && let Some(face @ 2..) = rules.box_definition(id).face()
    {
        let name = &rules.box_definition(id).id;
        let as_dice = points * u32::from(face);
        let as_points = match check_score(rules, id, points) {
            Ok(points) => format!(", or {name} {points} if that is the score"),
            Err(_) => String::new(),
        };
        refuse!(Usage, "{} may count dice; type {name} {as_dice}{as_points}", quote(typed));
    }
    Ok(Some((id, points)))
}

/// Returns the name of the box in `cross out ones`, `cross ones off` or `strike out the ones`.
fn crossed_out(typed: &str) -> Option<String> {
    let lower = typed.to_lowercase();
    let rest = ["cross ", "strike ", "scratch out "].iter().find_map(|verb| lower.strip_prefix(verb))?.trim();
    let name =
        ["out", "off"].iter().find_map(|word| rest.strip_prefix(word).or(rest.strip_suffix(word))).unwrap_or(rest);
    Some(name.trim().trim_start_matches("the ").to_owned())
}

/// Rewrites `fives 15 +100` as `fives=15 yahtzee-bonus=100`.
fn as_entries(rules: &Rules, typed: &str) -> String {
    let mut pieces = typed.split('+').map(str::trim);
    let first = pieces.next().unwrap_or_default();
    let mut entries = match first.rsplit_once(' ') {
        Some((name, score)) if !first.contains(['=', ':']) => format!("{name}={score}"),
        _ => first.to_owned(),
    };
    for points in pieces {
        let is_upper = read_score(points) == Some(rules.upper_bonus().into());
        entries += &format!(" {}-bonus={points}", if is_upper { "upper" } else { "yahtzee" });
    }
    entries
}
