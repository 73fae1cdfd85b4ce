//! What an undo or a redo has done. Each description follows "Took back" or "Brought back", and is kept in the record.

use super::Document;
use crate::game::{Amendment, Change, Deed, Proposal, Scorekeeper, Step};
use crate::rules::{Action, Rules};
use crate::text::{count, list};

/// An undo names so many of the things that it took back.
const MOST_NAMED: usize = 4;

/// `22 in Chance (Ann)`.
pub(crate) fn deed(rules: &Rules, deed: Deed, player: &str) -> String {
    let what = match deed {
        Deed::Score(entry) => format!("{} in {}", entry.points, rules.category(entry.id).name),
        Deed::Step(Step::Roll(dice)) => format!("the dice {dice}"),
        Deed::Step(Step::Spin(spin)) => format!("the spin ({})", spin.name()),
        Deed::Step(Step::Move(Action::Keep(keep))) => format!("keeping {keep}"),
        Deed::Step(Step::Unseen) => "going on to a later roll".to_owned(),
        Deed::Step(_) => "the pick".to_owned(),
        Deed::OutOfTurn => "going out of turn".to_owned(),
        Deed::Change(Change::Joins) => "joining".to_owned(),
        Deed::Change(Change::Leaves) => "leaving".to_owned(),
        Deed::Change(Change::Skips) => "skipping".to_owned(),
        Deed::Change(Change::Bonus(row, points)) => format!("setting the {} to {points}", row.name()),
        Deed::Change(Change::Goal(Some(target))) => return format!("the goal of {target}"),
        Deed::Change(Change::Goal(None)) => return "dropping the goal".to_owned(),
    };
    format!("{what} ({player})")
}

/// `keeper` is as it stands before the amendment.
pub(crate) fn amendment(keeper: &Scorekeeper, proposal: &Proposal) -> String {
    let rules = keeper.game().rules();
    let player = &proposal.record.players[proposal.seat()].name;
    let of_deed = |done| deed(rules, done, player);
    match &proposal.amendment {
        Amendment::Newcomer(..) => of_deed(Deed::Change(Change::Joins)),
        Amendment::Insert(line) => of_deed(Deed::of_line(line)),
        &Amendment::SetBonus { row, points, .. } => of_deed(Deed::Change(Change::Bonus(row, points))),
        Amendment::Rename(..) => format!("the new name ({player})"),
        Amendment::Correct(it) => format!("the correction of {} ({player})", rules.category(it.wrong).name),
        Amendment::Transfer { id, from, .. } => {
            format!("moving {} from {} to {player}", rules.category(*id).name, keeper.name(*from))
        }
        Amendment::Retype(_) => format!("the correction of the roll ({})", keeper.name(keeper.game().seat())),
    }
}

/// `all` has the latest first.
pub(crate) fn summary(mut all: Vec<String>) -> String {
    all.reverse();
    if all.len() > MOST_NAMED {
        let more = all.split_off(MOST_NAMED).len();
        all.push(format!("{more} more"));
    }
    list(all, "and")
}

pub(crate) fn undone(doc: &mut Document, description: &str) {
    doc.headline(format_args!("Took back {description}."));
    doc.line("redo brings that back.");
}

pub(crate) fn redone(doc: &mut Document, description: &str) {
    doc.headline(format_args!("Brought back {description}."));
}

pub(crate) fn dropped(doc: &mut Document) {
    doc.warning(
        "This record was changed by hand, so its earlier corrections cannot be undone, and nothing can be redone.",
    );
}

/// Of the turns that were undone, when something else is about to be entered or has been.
pub(crate) fn at_stake(turns: usize, is_lost: bool) -> String {
    let turns = count(turns, "later turn");
    if is_lost {
        return format!("That drops {turns}, which had been undone.");
    }
    format!("That loses {turns} for good. Instead, redo goes forward again, and fix corrects a box and keeps the rest.")
}
