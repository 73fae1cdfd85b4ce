//! The result of a turn: `fives 15` or `fives=15`, and then any bonus, as `+100` or `yahtzee-bonus=100`.

use super::entries::{BareName, read_entries};
use super::paper::{RowKind, read_score};
use crate::game::claims::check_score;
use crate::game::{Game, Step, TurnResult};
use crate::rules::Rules;
use crate::text::{Result, quote, refuse};

/// After a result, it says that the score stands whether or not dice can make it at this point of the game.
pub(crate) const AS_WRITTEN: &str = "as written";

/// The step that ends the game's turn with a result.
pub(super) fn read_result_step(game: &Game, typed: &str) -> Result<Step> {
    read_result(game.rules(), typed)?.step(game, &quote(typed))
}

pub(super) fn read_result(rules: &Rules, typed: &str) -> Result<TurnResult> {
    let said = quote(typed);
    let alone = typed.strip_suffix(AS_WRITTEN).filter(|result| result.ends_with(' '));
    let typed = alone.map_or(typed, str::trim_end);
    let first = typed.split(['+', '=', ':']).next().unwrap_or_default();
    if first.split(' ').rev().take(2).filter_map(read_score).count() == 2 {
        refuse!(Card, "{said} has two scores; write a bonus with a plus, as in sixes 30 +100");
    }
    let entries = as_entries(rules, typed);
    let rows = read_entries(rules, &entries, BareName::Refused)?;
    let mut written = None;
    let mut upper_bonus = false;
    let mut yahtzee_bonuses = None;
    for row in &rows {
        match (row.kind, read_score(row.score), u32::from(rules.yahtzee_bonus())) {
            (RowKind::Box(id), Some(points), _) if written.is_none() => {
                written = Some((id, check_score(rules, id, points)?))
            }
            (RowKind::UpperBonus | RowKind::YahtzeeBonus, Some(0), _) => _ = yahtzee_bonuses.get_or_insert(0),
            (RowKind::UpperBonus, Some(points), _) if points == u32::from(rules.upper_bonus()) => upper_bonus = true,
            (RowKind::YahtzeeBonus, Some(points), each @ 1..) if points % each == 0 => {
                *yahtzee_bonuses.get_or_insert(0) += u64::from(points / each);
            }
            _ => refuse!(Card, "{said} is not the result of a turn; write a box and its score, as in fives 15"),
        }
    }
    let Some((id, points)) = written else { refuse!(Card, "{said} names no box; write it as in fives 15") };
    Ok(TurnResult { id, points, yahtzee_bonuses, upper_bonus, is_as_written: alone.is_some() })
}

/// A result as it is called out at a table, in the form that [`read_result`] takes: `15 fives` is `fives 15`, `cross out
/// ones` is `ones 0`, and a box that pays a fixed amount stands for that amount. Nothing for any other text.
pub(super) fn spelled_out(rules: &Rules, typed: &str) -> Result<Option<String>> {
    if let Some(name) = crossed_out(typed) {
        return Ok(Some(format!("{} 0", rules.category(rules.find_box(&name)?).id)));
    }
    let (first, bonuses) = typed.split_at(typed.find('+').unwrap_or(typed.len()));
    let (score, name) = first.trim().split_once(' ').map_or(("", ""), |(score, name)| (score, name.trim()));
    let is_zero = ["zero", "scratch"].contains(&score.to_lowercase().as_str());
    let points = if is_zero { Some(0) } else { read_score(score).filter(|_| score.len() < 5) };
    let found = match (rules.known_box(first), rules.known_box(name).zip(points)) {
        (Some(id), _) => rules.fixed_pay(id).map(|points| (id, points.into())),
        (_, Some((id, number @ 1..=5))) if let Some(face @ 2..) = rules.category(id).face() => {
            let name = &rules.category(id).id;
            let as_dice = number * u32::from(face);
            let as_points =
                check_score(rules, id, number).map(|points| format!(", or {name} {points} if that is the score"));
            refuse!(
                Usage,
                "{} may count dice; type {name} {as_dice}{}",
                quote(first.trim()),
                as_points.unwrap_or_default()
            )
        }
        (_, found) => found.or(name.strip_prefix("in ").and_then(|name| rules.known_box(name)).zip(points)),
    };
    Ok(found.map(|(id, points)| format!("{} {points} {bonuses}", rules.category(id).id).trim_end().to_owned()))
}

/// The box in `cross out ones`, `cross ones off` or `strike out the ones`.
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
