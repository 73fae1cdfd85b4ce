//! The steps of a turn, as they are typed at the table.

use crate::dice::{Dice, Keep, is_gap, pips};
use crate::game::{Game, Phase, Step};
use crate::notation::moves::{read_action, read_spin};
use crate::notation::turn_result::{AS_WRITTEN, read_result_step, spelled_out};
use crate::rules::{Action, Spin};
use crate::text::{Error, Result, count, quote, refuse};

/// The legal steps that a line stands for. `default` is the move of an empty line. After a move, `+` leads to the
/// dice that follow it.
pub(super) fn read_steps(game: &Game, typed: &str, default: &dyn Fn() -> Result<Option<Action>>) -> Result<Vec<Step>> {
    let error = match read_plain(game, typed, default) {
        Ok(steps) => return Ok(steps),
        Err(error) => error,
    };
    if let Some(roll) = read_roll_number(typed)
        && game.position().is_none()
    {
        return game.steps_to_roll(roll);
    }
    let steps = match (typed.rsplit_once('+'), game.position(), typed.split_once(' ')) {
        (Some((chosen, luck)), Some(_), _) if is_luck(luck) => {
            let chosen = chosen.trim();
            let chosen = read_plain(game, chosen, default).or_else(|error| read_called_out(game, chosen, error))?;
            let after = game.after(&chosen)?;
            if after.is_over() || after.position().is_some() {
                refuse!(Usage, "no dice follow that move; leave out {}", quote(&format!("+{luck}")));
            }
            [chosen, read_luck(&after, luck.trim())?].concat()
        }
        (Some(("", luck)), None, _) if is_luck(luck) => read_luck(game, luck.trim())?,
        (_, None, Some((first, rest))) if let (Phase::Spin, Ok(spin)) = (game.turn().phase, read_spin(first)) => {
            let mut after = game.clone();
            // `y` is a box too, and what is wrong with its score says more than that nothing follows the spin.
            if after.apply(Step::Spin(spin))?.is_some() || (spin == Spin::Yahtzee && !is_luck(rest)) {
                return read_called_out(game, typed, error);
            }
            let rest = read_plain(&after, rest.trim(), &|| Ok(None))
                .or_else(|error| read_called_out(&after, rest.trim(), error))?;
            [vec![Step::Spin(spin)], rest].concat()
        }
        _ => return read_called_out(game, typed, error),
    };
    game.try_out(&steps).map(|_| steps)
}

/// The number in `roll 3`.
pub(super) fn read_roll_number(typed: &str) -> Option<u8> {
    typed.to_lowercase().strip_prefix("roll ")?.trim().parse().ok()
}

/// Five dice that a text begins with, and the rest.
pub(super) fn leading_dice(typed: &str) -> Option<(Dice, &str)> {
    let (place, fifth) = typed.char_indices().filter(|&(_, symbol)| !is_gap(symbol)).nth(4)?;
    let (dice, rest) = typed.split_at(place + fifth.len_utf8());
    let ends_there = !rest.starts_with(|symbol| pips(symbol).is_some());
    Some((dice.parse().ok().filter(|_| ends_there)?, rest.trim_start_matches(is_gap)))
}

/// The step that rolls these dice, after a spin of no match if the game waits for a spin.
pub(super) fn with_spin(game: &Game, dice: Dice) -> Vec<Step> {
    let spin = (game.turn().phase == Phase::Spin).then_some(Step::Spin(Spin::NoMatch));
    spin.into_iter().chain([Step::Roll(dice)]).collect()
}

/// Dice and a move on one line. Before a box they are the turn's final dice, so the rolls that are left go unseen.
fn read_dice_and_move(game: &Game, dice: Dice, chosen: &str) -> Result<Vec<Step>> {
    let is_keep = matches!(read_action(game.rules(), chosen), Ok(Action::Keep(_))) || chosen.contains("roll");
    let unseen = if is_keep { 0 } else { game.turn().rolls() - game.turn().roll };
    let mut steps = vec![Step::Unseen; unseen.into()];
    steps.extend(with_spin(&game.after(&steps)?, dice));
    let rolled = game.after(&steps)?;
    steps.extend(read_plain(&rolled, chosen, &|| Ok(None)).or_else(|error| read_called_out(&rolled, chosen, error))?);
    Ok(steps)
}

/// A step as people say it, such as `15 fives` or `keep the twos`. `error` is for any other text.
fn read_called_out(game: &Game, typed: &str, error: Error) -> Result<Vec<Step>> {
    let rules = game.rules();
    let lower = typed.to_lowercase();
    let kept = ["keep the ", "keep ", "hold the ", "hold "].iter().find_map(|verb| lower.strip_prefix(verb));
    let face = kept.and_then(|name| rules.category(rules.known_box(name)?).face());
    let text = match face.zip(game.position().and_then(|position| position.dice())) {
        Some((face, dice)) => format!("keep {}", face.to_string().repeat(dice.shown(face).max(1).into())),
        None => spelled_out(rules, typed)?.ok_or(error)?,
    };
    read_plain(game, &text, &|| Ok(None))
}

fn read_plain(game: &Game, typed: &str, default: &dyn Fn() -> Result<Option<Action>>) -> Result<Vec<Step>> {
    let is_dice = !typed.is_empty() && !typed.contains(char::is_alphabetic);
    let has_score = typed.contains(['=', ':'])
        || typed.ends_with(AS_WRITTEN)
        || typed.contains(' ') && typed.ends_with(|c: char| c.is_ascii_digit() || c == 'x' || c == '-');
    let named_box = game.rules().known_box(typed).filter(|_| read_spin(typed).is_err());
    let steps = match (game.position(), game.turn().phase) {
        (Some(_), _) if typed.is_empty() => match default()? {
            Some(action) => vec![Step::Move(action)],
            None => refuse!(Usage, "type the dice to keep, or a box; 'hint' shows the advice"),
        },
        (Some(position), _) => vec![Step::Move(position.read_move(typed)?)],
        (None, _) if is_dice => read_luck(game, typed)?,
        (None, _) if let Some((dice, chosen)) = leading_dice(typed) => read_dice_and_move(game, dice, chosen)?,
        (None, _) if has_score => vec![read_result_step(game, typed.strip_prefix("score ").unwrap_or(typed))?],
        (None, _) if let Some(id) = named_box => {
            game.card().check_allowed(id, None)?;
            let name = &game.rules().category(id).name;
            let scores = game.rules().scores(id);
            refuse!(Usage, "{name} needs its score on the same line, as in {typed} {}", scores[scores.len() / 2])
        }
        (None, Phase::Spin) if read_spin(spin_and_dice(typed).0).is_ok() => read_luck(game, typed)?,
        (None, _)
            if game.rules().nearest_box(typed).is_some()
                && let Err(near_miss) = game.rules().find_box(typed) =>
        {
            return Err(near_miss);
        }
        (None, Phase::Spin) => read_luck(game, typed)?,
        (None, _) => {
            refuse!(Usage, "type the dice, as in 12446, or a box and its score, as in fives 15; 'help' says more")
        }
    };
    game.try_out(&steps).map(|_| steps)
}

fn spin_and_dice(typed: &str) -> (&str, &str) {
    let has_spin = typed.contains(char::is_alphabetic);
    let dice_start = if has_spin { typed.find(|c| pips(c).is_some()).unwrap_or(typed.len()) } else { 0 };
    (typed[..dice_start].trim(), &typed[dice_start..])
}

/// Whether a text is dice, a spin, or a spin and then dice. A bonus, as in `+100`, is none of them.
fn is_luck(typed: &str) -> bool {
    let (spin, dice) = spin_and_dice(typed);
    (spin.is_empty() || read_spin(spin).is_ok()) && !dice.contains(|c: char| c == '0' || c.is_alphabetic())
}

/// The spin and the dice of a game that waits for either. A spin that is left out was no match.
fn read_luck(game: &Game, typed: &str) -> Result<Vec<Step>> {
    let roll = |dice| read_dice(game.turn().held, dice).map(Step::Roll);
    if game.turn().phase != Phase::Spin {
        return Ok(vec![roll(typed)?]);
    }
    let (spin, dice) = spin_and_dice(typed);
    let spin = if spin.is_empty() { Spin::NoMatch } else { read_spin(spin)? };
    let mut steps = vec![Step::Spin(spin)];
    if !dice.is_empty() {
        let mut after = game.clone();
        if after.apply(steps[0])?.is_some() || after.position().is_some() {
            refuse!(Usage, "no dice drop straight after {}; type that spin alone", spin.name());
        }
        steps.push(roll(dice)?);
    }
    Ok(steps)
}

/// All five dice, or only those that were rolled.
fn read_dice(held: Keep, typed: &str) -> Result<Dice> {
    let faces = typed.chars().filter(|&c| !is_gap(c)).count();
    let rolled = 5 - held.size();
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
