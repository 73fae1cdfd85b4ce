//! What a correction, a change at the table or an undo has done. What to type next is in a line of its own, which a
//! screen without a prompt leaves out.

use super::Document;
use super::play::{score, way_of_playing};
use crate::game::{Amendment, Card, Change, Deed, Done, Dropped, Line, Proposal, Scorekeeper, Step};
use crate::rules::{Action, Rules};
use crate::text::{count, list};

/// An undo names so many of the things that it took back.
const MOST_NAMED: usize = 4;

/// `keeper` is as it stands before the amendment.
pub(crate) fn write(doc: &mut Document, keeper: &Scorekeeper, Proposal { amendment, dropped, game, .. }: &Proposal) {
    let before = keeper.game();
    let catching_up = |doc: &mut Document, name: &str, seat: usize| {
        let least_open = game.present().map(|seat| game.cards()[seat].open().len()).min().unwrap_or(0);
        if game.cards()[seat].open().len() > least_open + 1 && game.opposing_seats().any(|it| game.is_playing(it)) {
            doc.paragraph("Missed turns are played at the end.");
            doc.line(format_args!("To play one sooner, type '{name}:'."));
        }
    };
    match amendment {
        Amendment::Newcomer(player, _) => {
            let way = player.bot.map_or(String::new(), |kind| format!(", and {}", way_of_playing(kind)));
            doc.headline(format_args!("{} joins{way}.", player.name));
            catching_up(doc, &player.name, before.cards().len());
        }
        Amendment::Rename(seat, name) => doc.headline(format_args!("{} is now {name}.", keeper.name(*seat))),
        Amendment::Insert(Line { seat, change, steps }) => {
            let (name, new) = (keeper.name(*seat), &game.cards()[*seat]);
            doc.headline(match (change, before.for_seat(*seat).try_out(steps).ok().flatten()) {
                (Some(Change::Joins), _) => format!("{name} is back."),
                (Some(Change::Leaves), _) => format!("{name} leaves, with {}.", new.checked_total()),
                (Some(Change::Skips), _) => format!("{name} skips this turn, and plays it at the end."),
                (None, Some(scored)) => format!("{name}, out of turn: {}", score(scored, new)),
                (None, None) if steps.is_empty() => format!("{name} takes the next turn."),
                (None, None) => format!("{name} takes this turn."),
            });
            match change {
                Some(Change::Joins) => catching_up(doc, name, *seat),
                Some(Change::Leaves) => doc.line(format_args!("'join {name}' takes the card up again.")),
                Some(Change::Skips) => doc.line(format_args!("To play it sooner, type '{name}:'.")),
                None => {}
            }
        }
        Amendment::Correct(it) => {
            corrected(doc, keeper.name(it.seat), [&before.cards()[it.seat], &game.cards()[it.seat]], dropped)
        }
    }
}

fn corrected(doc: &mut Document, name: &str, [old, new]: [&Card; 2], dropped: &Dropped) {
    let rules = old.rules();
    let change = |what: &str, old: Option<u32>, new: Option<u32>| match (old, new) {
        _ if old == new => None,
        (Some(old), Some(new)) => Some(format!("{what} is {new}, not {old}")),
        (None, Some(new)) => Some(format!("{what} is now {new}")),
        (_, None) => Some(format!("{what} is open again")),
    };
    let of_box =
        |id| change(&rules.category(id).name, old.score_in(id).map(u32::from), new.score_in(id).map(u32::from));
    let mut changes: Vec<String> = rules.boxes().iter().filter_map(of_box).collect();
    let upper_bonus = |card: &Card| card.upper_bonus().map(u32::from);
    changes.extend(change("the upper bonus", upper_bonus(old), upper_bonus(new)));
    changes.extend(change("the Yahtzee bonus", old.yahtzee_bonus(), new.yahtzee_bonus()));
    doc.headline(match changes[..] {
        [] => format!("{name}: the card says that already."),
        _ => format!("{name}: {}. Total {}.", changes.join("; "), new.checked_total()),
    });
    if !dropped.boxes.is_empty() {
        let boxes = list(dropped.boxes.iter().map(|&id| &rules.category(id).name), "and");
        doc.paragraph(format_args!("The dice of {boxes} no longer fit, so only the score is kept."));
    }
    if dropped.may_lack_bonus {
        let example = format!("fix {name} BOX SCORE +{}", rules.yahtzee_bonus());
        doc.paragraph("If a later turn without dice was another Yahtzee, add its bonus.");
        doc.line(format_args!("Type {example}."));
    }
    if dropped.under_way {
        doc.paragraph("The turn under way has gone back to its last step that still fits.");
    }
}

/// `all` has the latest first.
pub(crate) fn undone(doc: &mut Document, rules: &Rules, all: &[Done], can_redo: bool) {
    let box_name = |id| &rules.category(id).name;
    let describe = |(name, deed): &Done| {
        let what = match *deed {
            Deed::Score(entry) => format!("{} in {}", entry.points, box_name(entry.id)),
            Deed::Step(Step::Roll(dice)) => format!("the dice {dice}"),
            Deed::Step(Step::Spin(spin)) => format!("the spin ({})", spin.name()),
            Deed::Step(Step::Move(Action::Keep(keep))) => format!("keeping {keep}"),
            Deed::Step(Step::Unseen) => "passing over a roll".to_owned(),
            Deed::Step(_) => "the pick".to_owned(),
            Deed::OutOfTurn => "going out of turn".to_owned(),
            Deed::Change(Change::Joins) => "joining".to_owned(),
            Deed::Change(Change::Leaves) => "leaving".to_owned(),
            Deed::Change(Change::Skips) => "skipping".to_owned(),
            Deed::Correction(id) => format!("the correction of {}", box_name(id)),
            Deed::Rename => "the new name".to_owned(),
        };
        format!("{what} ({name})")
    };
    let mut named: Vec<String> = all.iter().rev().take(MOST_NAMED).map(describe).collect();
    named.extend((all.len() > MOST_NAMED).then(|| format!("{} more", all.len() - MOST_NAMED)));
    let redo = if can_redo { " redo brings that back." } else { "" };
    doc.headline(format_args!("Took back {}.{redo}", list(named, "and")));
}

/// Of the turns that were undone, when something else is about to be done or has been.
pub(crate) fn at_stake(turns: usize, is_lost: bool) -> String {
    let turns = count(turns, "later turn");
    match is_lost {
        true => format!("That drops {turns}, which had been undone."),
        false => format!(
            "That loses {turns} for good. Instead, redo goes forward again, and fix corrects a box and keeps the rest."
        ),
    }
}
