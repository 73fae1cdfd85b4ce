//! What a correction or a change at the table has done. What to type next is in a line of its own, which a screen
//! without a prompt leaves out.

use super::Document;
use super::play::{how_to_set_bonus, score, way_of_playing};
use super::position::spaced;
use crate::game::{Card, Change, Edit, EditLosses, Game, Line, ProposedEdit, Scorekeeper};
use crate::text::list;

/// `keeper` is as it stands before the amendment.
pub(crate) fn write(doc: &mut Document, keeper: &Scorekeeper, proposal: &ProposedEdit) {
    let ProposedEdit { edit, dropped, game, .. } = proposal;
    let before = keeper.game();
    let corrected =
        |doc: &mut Document, seat| changed_card(doc, keeper.name(seat), &before.card_now(seat), &game.card_now(seat));
    let catching_up = |doc: &mut Document, name: &str, seat: usize| {
        let least_open = game.present().map(|seat| game.cards()[seat].open().len()).min().unwrap_or(0);
        if game.cards()[seat].open().len() > least_open + 1 && game.opposing_seats().any(|it| game.is_playing(it)) {
            doc.paragraph("Missed turns are played at the end.");
            doc.line(format_args!("To play one sooner, type '{name}:'."));
        }
    };
    match edit {
        Edit::Newcomer(player, _) => {
            let way = player.bot.map_or(String::new(), |kind| format!(", and {}", way_of_playing(kind)));
            doc.headline(format_args!("{} joins{way}.", player.name));
            catching_up(doc, &player.name, before.cards().len());
        }
        Edit::Rename(seat, name) => doc.headline(format_args!("{} is now {name}.", keeper.name(*seat))),
        Edit::Insert(Line { seat, change, steps }) => {
            let name = keeper.name(*seat);
            let new = &game.cards()[*seat];
            doc.headline(match (change, before.for_seat(*seat).try_out(steps).ok().flatten()) {
                (Some(Change::Joins), _) => format!("{name} is back."),
                (Some(Change::Leaves), _) => format!("{name} leaves, with {}.", new.checked_total()),
                (Some(Change::Skips), _) => format!("{name} skips this turn, and plays it at the end."),
                (Some(Change::Goal(Some(target))), _) => format!("From this turn on, the goal is {target} or more."),
                (Some(Change::Goal(None)), _) => "From this turn on, there is no goal.".to_owned(),
                (Some(Change::Bonus(row, points)), _) => format!("{name}: the {} is {points}.", row.name()),
                (None, Some(scored)) => format!("{name}, out of turn: {}", score(scored, new)),
                (None, None) if steps.is_empty() => format!("{name} takes the next turn."),
                (None, None) => format!("{name} takes this turn."),
            });
            match change {
                Some(Change::Joins) => catching_up(doc, name, *seat),
                Some(Change::Leaves) => doc.line(format_args!("'join {name}' takes the card up again.")),
                Some(Change::Skips) => doc.line(format_args!("To play it sooner, type '{name}:'.")),
                _ => {}
            }
        }
        Edit::Correct(_) | Edit::SetBonus { .. } => corrected(doc, proposal.seat()),
        Edit::Transfer { from, to, .. } => {
            corrected(doc, *from);
            corrected(doc, *to);
        }
        Edit::Retype(_) => retyped(doc, keeper, game),
    }
    losses(doc, &proposal.record.players[proposal.seat()].name, game, dropped);
}

fn retyped(doc: &mut Document, keeper: &Scorekeeper, game: &Game) {
    let seat = keeper.game().seat();
    match game.position().and_then(|position| position.dice()).filter(|_| game.seat() == seat) {
        Some(dice) => doc.headline(format_args!("The dice are now {}, on roll {}.", spaced(dice), game.turn().roll)),
        None if game.cards()[seat].open() == keeper.game().card().open() => doc.headline("The dice are replaced."),
        None => changed_card(doc, keeper.name(seat), keeper.game().card(), &game.cards()[seat]),
    }
}

fn changed_card(doc: &mut Document, name: &str, old: &Card, new: &Card) {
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
}

/// What a correction had to drop, or cannot know.
fn losses(doc: &mut Document, name: &str, game: &Game, dropped: &EditLosses) {
    let rules = game.rules();
    if !dropped.boxes.is_empty() {
        let boxes = list(dropped.boxes.iter().map(|&id| &rules.category(id).name), "and");
        doc.paragraph(format_args!("The dice of {boxes} no longer fit, so only the score is kept."));
    }
    if dropped.may_lack_bonus {
        doc.paragraph("If a later turn without dice was another Yahtzee, add its bonus in the Yahtzee bonus row.");
        how_to_set_bonus(doc, name, game.rules());
    }
    if dropped.under_way {
        doc.paragraph("The turn under way has gone back to its last step that still fits.");
    }
}
