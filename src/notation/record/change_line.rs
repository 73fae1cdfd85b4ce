//! A change at the table as a line of a record: `Cy: joins`, `Cy: sets yahtzee-bonus=100` or `goal: 250`.

use super::lines::after_words;
use crate::game::{Change, Goal};
use crate::text::{Result, quote, refuse};

pub(super) const GOAL: &str = "goal";
const NO_GOAL: &str = "none";
const BEAT: &str = "beat";
const SETS: &str = "sets";

pub(super) fn write(change: Change) -> String {
    match change {
        Change::Joins => "joins".to_owned(),
        Change::Leaves => "leaves".to_owned(),
        Change::Skips => "skips".to_owned(),
        Change::Bonus(row, points) => format!("{SETS} {row}={points}"),
        Change::Goal(Some(target)) => format!("{GOAL}: {target}"),
        Change::Goal(None) => format!("{GOAL}: {NO_GOAL}"),
    }
}

/// The change that follows a player's name, if the text is one.
pub(super) fn read(text: &str) -> Option<Change> {
    let text = text.trim_matches(|c: char| !c.is_alphanumeric());
    let bonus = || {
        let (row, points) = after_words(text, SETS)?.rsplit_once(['=', ' '])?;
        Some(Change::Bonus(row.parse().ok()?, points.parse().ok()?))
    };
    let mut moves = [Change::Joins, Change::Leaves, Change::Skips].into_iter();
    moves.find(|&change| text.eq_ignore_ascii_case(&write(change))).or_else(bonus)
}

/// A final score to reach, `beat` and a score to exceed, or `none`.
pub(in crate::notation) fn read_goal(typed: &str) -> Result<Option<u32>> {
    let to_beat = after_words(typed, BEAT).map(|score| score.parse().map(|score: u32| score.saturating_add(1)));
    match to_beat.unwrap_or_else(|| typed.parse()) {
        _ if typed.eq_ignore_ascii_case(NO_GOAL) => Ok(None),
        Ok(target) => Goal::target(target).map(|_| Some(target)),
        Err(_) => refuse!(
            Usage,
            "{} is no goal; give a final score, as in goal 250 or goal {BEAT} 229, or '{NO_GOAL}'",
            quote(typed)
        ),
    }
}
