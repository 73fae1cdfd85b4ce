//! What a line typed at the table means.

use super::moves::read_spin;
use super::turn_result::read_result;
use crate::dice::{Dice, Keep, is_gap};
use crate::game::{Card, CoachMode, Game, Phase, Player, Step};
use crate::rules::Spin;
use crate::text::{Result, count, hint, nearest, quote, refuse};

pub(crate) const INPUT_HELP: &str = "\
At a dice prompt
  12446           the five dice; after a keep, the new ones alone will do
  fives 15        only the box and the score; add +100 for a Yahtzee bonus
At a move prompt
  Enter           take the advice, where the coach gives it
  44, none, all   the dice to keep
  fh, fives       the box to score
At a spin prompt (Slots)
  Enter           no match; typing the dice means that too
  y b l e w       Yahtzee, Bonus, Lose Your Turn, Extra Spin or three Wilds
At any prompt
  hint  why  odds  card  undo [N]  redo  coach advise|warn|quiet  help  quit";

const WORDS: [&str; 9] = ["hint", "why", "odds", "card", "undo", "redo", "coach", "help", "quit"];

/// What works at any prompt.
#[derive(Clone, Copy)]
pub(crate) enum Instruction {
    Hint,
    Why,
    Odds,
    Card,
    Undo(usize),
    Redo,
    Coach(CoachMode),
    Help,
    Quit,
}

pub(crate) fn read_instruction(typed: &str) -> Result<Option<Instruction>> {
    let typed = typed.to_lowercase();
    Ok(Some(match typed.split_once(' ').map_or((typed.as_str(), ""), |(word, rest)| (word, rest.trim())) {
        ("hint" | "advice", "") => Instruction::Hint,
        ("why", "") => Instruction::Why,
        ("odds", "") => Instruction::Odds,
        ("card", "") => Instruction::Card,
        ("undo" | "u", "") => Instruction::Undo(1),
        ("undo" | "u", steps) => match steps.parse() {
            Ok(steps @ 1..) => Instruction::Undo(steps),
            _ => refuse!(Usage, "{} is no number of steps; type undo, or undo 3", quote(steps)),
        },
        ("redo", "") => Instruction::Redo,
        ("coach", kind) => Instruction::Coach(kind.parse()?),
        ("help" | "?", "") => Instruction::Help,
        ("quit" | "q" | "exit", "") => Instruction::Quit,
        _ => return Ok(None),
    }))
}

/// The legal steps that a line stands for.
pub(crate) fn read_steps(game: &Game, typed: &str) -> Result<Vec<Step>> {
    let read = legal_steps(game, typed);
    match nearest(typed, WORDS.map(|word| (word, word))) {
        Some(_) if read.is_err() && game.rules().nearest_box(typed).is_none() => {
            refuse!(Usage, "{} is not understood; {}", quote(typed), hint(typed, &WORDS))
        }
        _ => read,
    }
}

fn legal_steps(game: &Game, typed: &str) -> Result<Vec<Step>> {
    let is_dice = !typed.is_empty() && !typed.contains(char::is_alphabetic);
    let has_score = typed.contains(['=', ':'])
        || typed.contains(' ') && typed.ends_with(|c: char| c.is_ascii_digit() || c == 'x' || c == '-');
    let result = || read_result(game, typed.strip_prefix("score ").unwrap_or(typed));
    let steps = match (game.position(), game.turn().phase) {
        (Some(_), _) if typed.is_empty() => refuse!(Usage, "type the dice to keep, or a box; 'hint' shows the advice"),
        (Some(position), _)
            if let Some((dice, other)) = position.dice().zip(typed.parse::<Dice>().ok())
                && other != dice =>
        {
            refuse!(Dice, "the dice are {dice}, not {other}; type a move, or undo to correct them")
        }
        (Some(position), _) => vec![Step::Move(position.read_move(typed)?)],
        (None, Phase::Spin) if typed.is_empty() => vec![Step::Spin(Spin::NoMatch)],
        (None, Phase::Spin) if is_dice => {
            vec![Step::Spin(Spin::NoMatch), Step::Roll(read_dice(game.turn().held, typed)?)]
        }
        (None, Phase::Spin) if !has_score => vec![Step::Spin(read_spin(typed)?)],
        (None, _) if is_dice => vec![Step::Roll(read_dice(game.turn().held, typed)?)],
        (None, _) if has_score => vec![result()?],
        (None, _) => {
            refuse!(Usage, "type the dice, as in 12446, or a box and its score, as in fives 15; 'help' says more")
        }
    };
    let mut trial = game.clone();
    steps.iter().try_for_each(|&step| trial.apply(step).map(drop))?;
    Ok(steps)
}

/// All five dice, or only those that were rolled.
fn read_dice(held: Keep, typed: &str) -> Result<Dice> {
    let (faces, rolled) = (typed.chars().filter(|&c| !is_gap(c)).count(), 5 - held.size());
    match held {
        Keep::NONE => typed.parse(),
        _ if faces == 5 => match typed.parse::<Dice>()? {
            dice if dice.holds(held) => Ok(dice),
            dice => refuse!(
                Dice,
                "{dice} lacks the kept {held}; type the {rolled} that you rolled, or undo to change the keep"
            ),
        },
        _ if faces == rolled => typed.parse::<Keep>().and_then(|new| format!("{held}{new}").parse()),
        _ => refuse!(
            Dice,
            "{} has {}; you kept {held}, so type the {rolled} that you rolled, or all five",
            quote(typed),
            count(faces, "face")
        ),
    }
}

/// The players of these cards, where `bot` or `bot:NAME` seats the optimal bot.
pub(crate) fn read_players(names: &[&str], cards: Vec<Card>) -> Vec<Player> {
    let is_bot = |name: &str| name.eq_ignore_ascii_case("bot") || name.eq_ignore_ascii_case("optimal");
    let has_several = names.iter().filter(|name| is_bot(name)).count() > 1;
    let player = |(seat, (name, card)): (usize, (&&str, Card))| match name.split_once(':') {
        Some((kind, name)) if is_bot(kind) => Player::new(name, true, card),
        _ if !is_bot(name) => Player::new(name, false, card),
        _ if has_several => Player::new(&format!("Bot {}", seat + 1), true, card),
        _ => Player::new("Bot", true, card),
    };
    names.iter().zip(cards).enumerate().map(player).collect()
}
