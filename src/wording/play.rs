//! What is said at the table: the cards, what has just happened, what is asked next, and the result.

use super::position::{earnings, short_move, spaced};
use super::review::{caveats, equation};
use super::{Document, score_card};
use crate::analysis::review::Review;
use crate::dice::Keep;
use crate::game::{Game, Phase, Scorekeeper, Step, Taken};
use crate::rules::{Action, Prompt, Spin};
use crate::text::list;

/// Everyone's card in `game`, which is the table's at any time.
pub(crate) fn cards(doc: &mut Document, keeper: &Scorekeeper, game: &Game) {
    let players = keeper.record().players.iter().enumerate();
    score_card::write(doc, &players.map(|(seat, it)| (it.name.as_str(), game.card_now(seat))).collect::<Vec<_>>());
    doc.gap();
}

/// Tells of the last step what the player has not typed.
pub(crate) fn step(doc: &mut Document, keeper: &Scorekeeper, Taken { step, before, scored, is_automatic }: &Taken) {
    let (game, rules, player) = (keeper.game(), before.rules(), keeper.player(before));
    let name = &player.name;
    if before.is_between_turns() && *is_automatic && !player.is_bot {
        cards(doc, keeper, before);
    }
    match (*step, before.position()) {
        (Step::Spin(spin), _) if *is_automatic && (spin != Spin::NoMatch || !player.is_bot) => {
            doc.line(format_args!("{name}: the spin gives {}", spin.name()));
        }
        (Step::Move(action), Some(position)) if player.is_bot => {
            let rolled = position.dice().map_or(String::new(), |dice| format!("{}, ", spaced(dice)));
            doc.line(format_args!("{name}: {rolled}{}", short_move(&position, action)));
        }
        _ => {}
    }
    if let Some(scored) = scored {
        let (earned, total) =
            (earnings(scored.gain, &rules.category(scored.entry.id).name), game.cards()[scored.seat].checked_total());
        doc.headline(format_args!("{name}: {earned}. Total {total}."));
    } else if game.turn().round.spun.yahtzee_bonus && !before.turn().round.spun.yahtzee_bonus {
        doc.line(format_args!("That pays a bonus of {}, and leaves one last drop.", rules.yahtzee_bonus()));
    }
}

/// What is asked next. `default` is the move that an empty line takes.
pub(crate) fn prompt(keeper: &Scorekeeper, default: Option<Action>) -> String {
    let (game, turn) = (keeper.game(), keeper.game().turn());
    if game.is_over() {
        return "Enter ends the game; undo corrects it".to_owned();
    }
    let held = if turn.held == Keep::NONE { String::new() } else { format!(", holding {}", turn.held) };
    let wanted = match turn.phase {
        Phase::Spin => format!("{held}: spin [no match]"),
        Phase::Drop => format!("{held}: dice"),
        Phase::Decide(Prompt::Rolled(dice)) => format!(": {}, move", spaced(dice)),
        Phase::Decide(Prompt::Wilds(_)) => format!("{held}: icon"),
        Phase::Decide(Prompt::LostTurn) => ": box for the zero".to_owned(),
    };
    let default = default.map_or(String::new(), |action| format!(" [{}]", game.rules().action_text(action)));
    let (name, number) = (&keeper.player(game).name, game.turn_number());
    format!("{name}, turn {number}, roll {} of {}{wanted}{default}", turn.roll, turn.rolls())
}

/// The end of a game, with a review for each player.
pub(crate) fn result(doc: &mut Document, keeper: &Scorekeeper, reviews: &[Review]) {
    let (top, winners) = keeper.leaders();
    cards(doc, keeper, keeper.game());
    doc.headline(match winners[..] {
        _ if reviews.len() == 1 => format!("Final score: {top}."),
        [winner] => format!("The winner is {}, with {top}.", winner.name),
        _ => format!("{} share the win, with {top}.", list(winners.iter().map(|winner| &winner.name), "and")),
    });
    for (player, review) in keeper.record().players.iter().zip(reviews) {
        doc.wrapped("  ", format_args!("{}: {}. {}", player.name, equation(review), caveats(review)));
    }
}
