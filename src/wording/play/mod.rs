//! The text of a game in progress: the cards, what has just happened, the prompt and the result.
//!
//! `engine/session/` calls these functions for `play` and for the web app. `score_card.rs` lays out the cards,
//! `edit.rs` reports an edit, and `history.rs` reports an undo or a redo.

pub(crate) mod edit;
pub(crate) mod history;
mod score_card;

use super::position::{self, describe_gain, spaced};
use super::review::{caveats, equation};
use super::{Document, capital, even_chunks, shortened, spare_rolls};
use crate::analysis::review::Review;
use crate::analysis::sort_descending;
use crate::dice::{DiceCount, Keep};
use crate::game::{BotKind, Card, CoachMode, Game, Phase, Player, ScoredTurn, Scorekeeper, Step, TakenStep};
use crate::notation::RollsQuestion;
use crate::rules::{Action, AfterSpin, BoxId, Boxes, Decision, Icon, Rules, Spin};
use crate::text::{fold, list};
use score_card::{Column, PLAYERS_ACROSS};

const FIVE_DICE_HELP: &str = "\
Dice     12446          all five; after a keep, the new ones will do
         33345 threes   only the final dice, and their box
         fives 15       only the score; or 15 fives, fh, cross out ones, ls +100
";
const SIX_DICE_HELP: &str = "\
Dice     124466         all six; after a keep, the new ones will do
         333456 threes  only the final dice, and their box
         fives 15       only the score; or 15 fives, ls, cross out ones
";
const TURN_HELP: &str = "         roll 3         these dice, or the next, are those of that roll
Move     Enter          take the advice
         +126           take it, and these are the new dice
         66, none, all  the dice to keep; or reroll 124; 66 +124 adds the dice
         fh, fives      the box to score
";
const SPIN_HELP: &str = "\
Spin     Enter or dice  no match; b 12446 is a spin and its dice
         y b l e w      Yahtzee, Bonus, Lose Your Turn, Extra Spin, three Wilds
";
const ROLL_COUNT_HELP: &str = "\
Rolls    fives 15 in 2 rolls       how many a turn took; you are asked if needed
";
const SPARE_ROLL_HELP: &str = "         fix Ada spare-rolls 1     those in hand; a keep after the last regular
                                   roll spends one
";
const GAME_HELP: &str = "\
Correct  fix Ada fives 15          another score; fives open empties the box
         fix Ada fours to fives    another box; fours to Bo is another player
         fix Ada yahtzee-bonus 100 a bonus row; a whole roll replaces wrong dice
         undo, undo 3, undo turn, undo 2 turns, redo
People   Bo: fh         a score out of turn; Bo: alone gives Bo the next turn
         skip, leave Bo, rename Bo Bob, join Cy, join bot greedy
Ask      hint, why, odds, card, standings
Game     coach advise|warn|quiet, goal 250, goal beat 229, final-dice yes|no,
         save FILE, again (a rematch), quit";

/// All that can be typed under these rules.
pub(crate) fn help(doc: &mut Document, rules: &Rules) {
    let dice = if rules.dice() == DiceCount::Five { FIVE_DICE_HELP } else { SIX_DICE_HELP };
    let spins = if rules.has_spins() { SPIN_HELP } else { "" };
    let roll_count = if rules.counts_rolls() { ROLL_COUNT_HELP } else { "" };
    let spare_rolls = if rules.has_spare_rolls() { SPARE_ROLL_HELP } else { "" };
    doc.line(format_args!("{dice}{TURN_HELP}{spins}{roll_count}{spare_rolls}{GAME_HELP}"));
}

/// The rules, how each bot plays, and what to type.
pub(crate) fn greeting(doc: &mut Document, scorekeeper: &Scorekeeper) {
    position::rules(doc, scorekeeper.game().rules());
    let players = scorekeeper.game().present_seats().map(|seat| &scorekeeper.record().players[seat]);
    let bots: Vec<_> =
        players.filter_map(|player| Some(format!("{} {}", player.name, describe_bot(player.bot?)))).collect();
    if !bots.is_empty() {
        doc.field("Bots", bots.join("; "));
    }
    if scorekeeper.game().present_seats().any(|seat| !scorekeeper.record().program_rolls_for(seat)) {
        let advised = if scorekeeper.coach() == CoachMode::Advise {
            "; after advice, + and the new dice take it (+126)"
        } else {
            ""
        };
        let dice = scorekeeper.game().rules().dice();
        let roll = dice.example("124466");
        let last = dice.example("333456");
        let fixed = if dice == DiceCount::Five { "fh" } else { "ls" };
        let ways = format!("each roll ({roll}), only the final dice and their box ({last} threes)");
        doc.field("Type", format_args!("{ways}, or only the score (fives 15, {fixed}){advised}"));
    }
    if let Some(target) = scorekeeper.game().target() {
        doc.field("Goal", format_args!("{target} or more"));
    }
    doc.field("Words", "hint, why, standings, undo, fix, help, quit");
}

fn describe_bot(kind: BotKind) -> String {
    match kind {
        BotKind::Optimal => "plays for the best expected score".to_owned(),
        BotKind::Greedy => "plays for the most points in each turn".to_owned(),
        BotKind::Random => "makes any move at random".to_owned(),
        BotKind::Guide => "follows the one-page guide".to_owned(),
        BotKind::Win => "plays to win".to_owned(),
        BotKind::Target(target) => format!("plays for {target} or more"),
    }
}

/// Writes the score cards, in groups that fit across the screen. With `beside`, it writes only that seat's group.
pub(crate) fn cards(doc: &mut Document, scorekeeper: &Scorekeeper, beside: Option<usize>) {
    let game = scorekeeper.game();
    let seats: Vec<usize> = (0..game.cards().len()).collect();
    for group in even_chunks(&seats, PLAYERS_ACROSS).filter(|group| beside.is_none_or(|seat| group.contains(&seat))) {
        let column = |&seat| Column {
            name: scorekeeper.name(seat),
            card: game.shown_card(seat),
            has_left: !game.is_present(seat),
        };
        score_card::write(doc, &group.iter().map(column).collect::<Vec<_>>());
    }
}

/// Reports a step in a person's turn: any spin and its effect, and any score.
pub(crate) fn step(doc: &mut Document, scorekeeper: &Scorekeeper, taken: &TakenStep) {
    let name = scorekeeper.name(taken.before.seat());
    let spins = if name == Player::ALONE { "spin" } else { "spins" };
    match describe_spin(taken) {
        Some(spin) => doc.paragraph(format_args!("{name} {spins} {spin}.")),
        None if taken.step == Step::Spin(Spin::NoMatch) && taken.is_automatic => {
            doc.paragraph(format_args!("{name} {spins} no match."))
        }
        None => {}
    }
    if let Some(score) = last_score(scorekeeper, taken) {
        doc.headline(format_args!("{name}: {score}"));
    }
    if matches!(taken.step, Step::Write(..)) {
        warn_of_unpaid_yahtzees(doc, name, taken.before.card(), &scorekeeper.game().cards()[taken.before.seat()]);
    }
}

/// Warns of a Yahtzee bonus that may be missing. A card that is copied from the top down gets its Yahtzee box after the
/// boxes that hold its extra Yahtzees, so those earned no bonus.
fn warn_of_unpaid_yahtzees(doc: &mut Document, name: &str, before: &Card, after: &Card) {
    let rules = after.rules();
    if before.state().row.yahtzee || !after.state().row.yahtzee || rules.yahtzee_bonus() == 0 {
        return;
    }
    let needs_five_alike = |&id: &BoxId| {
        let mut rolls =
            rules.dice().hands().filter(|&dice| Some(rules.points(id, dice)) == before.score_in(id)).peekable();
        rolls.peek().is_some() && rolls.all(|dice| dice.five_alike().is_some())
    };
    let boxes: Boxes = before.state().row.filled.iter().filter(needs_five_alike).collect();
    if !boxes.is_empty() {
        let boxes = rules.box_names(boxes, "or");
        let yahtzee = rules.yahtzee_name();
        doc.paragraph(format_args!(
            "If the five alike in {boxes} came after this {yahtzee}, set the {yahtzee} bonus row."
        ));
        how_to_set_bonus(doc, name, rules);
    }
}

fn how_to_set_bonus(doc: &mut Document, name: &str, rules: &Rules) {
    doc.line(format_args!("Type fix {name} yahtzee-bonus {}, or as much as the card shows.", rules.yahtzee_bonus()));
}

/// Confirms how dice are graded when they are scored straight after they are entered.
pub(crate) fn final_dice(doc: &mut Document, are_final: bool) {
    doc.paragraph(if are_final {
        "In this game, dice that are scored at once count as a turn's final dice, and only their box is graded."
    } else {
        "In this game, dice that are scored at once count as the first roll."
    });
}

/// The whole turn of a bot, whose last step has just been taken.
pub(crate) fn bot_turn(doc: &mut Document, scorekeeper: &Scorekeeper, turn: &[TakenStep]) {
    let clause = |taken: &TakenStep| match (taken.step, taken.before.position().and_then(|position| position.dice())) {
        (Step::Move(Action::Keep(keep)), Some(dice)) => Some(format!("{dice} keep {keep}")),
        (Step::Move(_), Some(dice)) => Some(dice.to_string()),
        (Step::Spin(Spin::Wild), _) => None,
        _ => describe_spin(taken).map(|spin| format!("spins {spin}")),
    };
    if let Some(last) = turn.last()
        && let Some(score) = last_score(scorekeeper, last)
    {
        let name = scorekeeper.name(last.before.seat());
        let clauses = turn.iter().filter_map(clause).collect::<Vec<_>>();
        doc.paragraph(format_args!("{name}: {}: {score}", clauses.join("; ")));
    }
}

/// `card` is the player's, with the score on it.
fn score(ScoredTurn { entry, gain, .. }: ScoredTurn, card: &Card) -> String {
    format!("{}. Total {}.", describe_gain(card.rules(), entry.id, gain), card.checked_total())
}

fn last_score(scorekeeper: &Scorekeeper, taken: &TakenStep) -> Option<String> {
    let scored = taken.scored?;
    let card = &scorekeeper.game().cards()[scored.seat];
    let mut text = score(scored, card);
    if card.spare_rolls() != taken.before.card().spare_rolls() && !card.is_finished() {
        text += &format!(" {} in hand.", capital(&spare_rolls::counted(card.rules(), card.spare_rolls())));
    }
    Some(text)
}

/// What a spin, or the pick after three Wilds, did. It is `None` for no match, and for any other step.
fn describe_spin(TakenStep { step, before, .. }: &TakenStep) -> Option<String> {
    match *step {
        Step::Spin(Spin::Wild) => Some("three Wilds, which are any icon".to_owned()),
        Step::Spin(spin) => spin.icon().map(|icon| format!("{}, which {}", icon.name(), icon_effect(before, icon))),
        Step::Move(Action::Pick(icon)) => {
            Some(format!("three Wilds as {}, which {}", icon.name(), icon_effect(before, icon)))
        }
        _ => None,
    }
}

fn icon_effect(game: &Game, icon: Icon) -> String {
    let rules = game.rules();
    let turn = game.turn();
    let card = game.card_with_icons(game.seat());
    let stage = match rules.after_spin(turn.row, turn.stage, Some(icon)) {
        AfterSpin::Write(_) => return "fills that box and ends the turn".to_owned(),
        AfterSpin::LoseTurn => return "puts a zero in any open box".to_owned(),
        AfterSpin::Roll(stage) => stage,
    };
    let paid = card.with_icons(stage.extras.icons);
    let is_cut_short = stage.rolls_left + 1 < turn.stage.rolls_left;
    let last_drop = if is_cut_short { ", and leaves one last drop" } else { "" };
    match icon {
        Icon::Yahtzee if stage.extras.icons.yahtzee_bonus => {
            format!("pays a bonus of {}{last_drop}", rules.yahtzee_bonus())
        }
        Icon::Yahtzee if rules.yahtzee_box().is_some() => format!("pays nothing, as that box holds 0{last_drop}"),
        Icon::Bonus if paid.state() != card.state() => format!("wins the upper bonus of {}", rules.upper_bonus()),
        Icon::Bonus if card.upper_bonus() > Some(0) => "does nothing, as the upper bonus is won already".to_owned(),
        Icon::Bonus if rules.upper_bonus() > 0 => "does nothing, as no upper box is open".to_owned(),
        Icon::ExtraSpin if turn.stage.extra_spin => "does nothing, as a turn has one at most".to_owned(),
        Icon::ExtraSpin => "adds a spin and a drop to this turn".to_owned(),
        _ => "does nothing under these rules".to_owned(),
    }
}

/// What is asked next. `default` is the move that an empty line takes.
pub(crate) fn prompt(scorekeeper: &Scorekeeper, default: Option<Action>) -> String {
    let game = scorekeeper.game();
    let turn = scorekeeper.game().turn();
    if game.is_over() {
        return "Enter ends the game; again is a rematch; fix or undo corrects it".to_owned();
    }
    let held = if turn.held == Keep::NONE { String::new() } else { format!(", holding {}", turn.held) };
    let wanted = match turn.phase {
        Phase::Spin => format!("{held}: spin [no match]"),
        Phase::Roll => format!("{held}: dice"),
        Phase::Decide(Decision::Rolled(dice)) => format!(": {}, move", spaced(dice)),
        Phase::Decide(Decision::Wilds(_)) => format!("{held}: icon"),
        Phase::Decide(Decision::LostTurn) => ": box for the zero".to_owned(),
    };
    let default = match default {
        // A box that the rules have renamed is offered by that name.
        Some(Action::Score(id)) if fold(game.rules().box_name(id)) != fold(&game.rules().box_definition(id).id) => {
            format!(" [score {}]", shortened(game.rules().box_name(id), 20))
        }
        Some(action) => format!(" [{}]", game.rules().action_text(action)),
        None => String::new(),
    };
    let name = shortened(scorekeeper.name(game.seat()), 12);
    let number = game.turn_number();
    let due = match game.card().available_boxes().iter().collect::<Vec<_>>()[..] {
        [only] if game.card().open().len() > 1 => format!(" ({})", shortened(game.rules().box_name(only), 15)),
        _ => String::new(),
    };
    let rolls = spare_rolls::roll_count(game.rules(), turn.row, turn.rolls());
    format!("{name}, turn {number}{due}, roll {} of {rolls}{wanted}{default}", turn.roll)
}

/// The question of how many rolls a turn took, with its possible answers and the one that an empty line gives.
pub(crate) fn rolls_prompt(question: &RollsQuestion) -> String {
    let range = match question.counts[..] {
        [least, .., most] => format!(", from {least} to {most}"),
        _ => String::new(),
    };
    format!("How many rolls did that turn take{range}? [{}]", question.usual)
}

/// Names the winners of a finished game.
pub(crate) fn outcome(scorekeeper: &Scorekeeper) -> String {
    let (top, winners) = scorekeeper.leaders();
    match winners[..] {
        _ if scorekeeper.game().present_seats().count() == 1 => format!("Final score: {top}."),
        [winner] => format!("The winner is {winner}, with {top}."),
        _ => format!("{} share the win, with {top}.", list(winners, "and")),
    }
}

/// Writes the result of a game: a short review for each player who finished, the highest first, and then those who
/// left.
pub(crate) fn result(doc: &mut Document, scorekeeper: &Scorekeeper, reviews: Option<&[Review]>) {
    let game = scorekeeper.game();
    let total = |seat: usize| game.cards()[seat].checked_total();
    let mut seats: Vec<_> = game.present_seats().collect();
    sort_descending(&mut seats, |&seat| total(seat).into());
    doc.headline(outcome(scorekeeper));
    for &seat in &seats {
        let name = scorekeeper.name(seat);
        let Some(reviews) = reviews else {
            doc.wrapped("  ", format_args!("{name}: {}", total(seat)));
            continue;
        };
        let caveats = if seats.len() == 1 { caveats(&reviews[seat]) } else { String::new() };
        doc.wrapped("  ", format_args!("{name}: {}. {caveats}", equation(&reviews[seat])));
    }
    for seat in (0..game.cards().len()).filter(|&seat| !game.is_present(seat)) {
        doc.wrapped("  ", format_args!("{} left the game, with {}.", scorekeeper.name(seat), total(seat)));
    }
    let is_mixed = |review: &Review| review.unseen_turns > 0 && review.has_moves();
    if seats.len() > 1 && reviews.is_some_and(|reviews| seats.iter().any(|&seat| is_mixed(&reviews[seat]))) {
        doc.wrapped("  ", "A turn of which only the score is known counts as luck.");
    }
}
