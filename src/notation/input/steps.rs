//! Reads the steps of a turn as they are typed at the prompt: dice, a spin, a move, or a result such as `fives 15`.
//!
//! [`read_steps`] also accepts several steps on one line, such as `keep 66 +123` or `12345 ls`. What a text means
//! depends on whether the game waits for dice, a spin or a move.

use crate::dice::{Dice, Keep, is_gap, pips};
use crate::game::{Game, Phase, Step};
use crate::notation::moves::{read_action, read_spin};
use crate::notation::turn_result::{AS_WRITTEN, normalize_spoken_result, read_result_step};
use crate::rules::{Action, Rules, Spin};
use crate::text::{Error, Result, count, quote, refuse};

/// Returns the steps that a line stands for, which are legal. `default` gives the move for an empty line.
pub(super) fn read_steps(game: &Game, typed: &str, default: &dyn Fn() -> Result<Option<Action>>) -> Result<Vec<Step>> {
    let error = match read_plain(game, typed, default) {
        Ok(steps) => return Ok(steps),
        Err(error) => error,
    };
    let waits_for_move = game.position().is_some();
    if !waits_for_move && let Some(roll) = read_roll_number(typed) {
        return game.steps_to_roll(roll);
    }
    let around_plus = typed.rsplit_once('+').filter(|(_, dice)| is_spin_or_dice(dice));
    let steps = if waits_for_move && let Some((chosen, dice)) = around_plus {
        read_move_and_dice(game, chosen.trim(), dice, default)?
    } else if let Some(("", dice)) = around_plus {
        read_spin_and_dice(game, dice.trim())?
    } else if !waits_for_move
        && game.turn().phase == Phase::Spin
        && let Some((first, rest)) = typed.split_once(' ')
        && let Ok(spin) = read_spin(first)
    {
        let mut after = game.clone();
        let ends_turn = after.apply(Step::Spin(spin))?.is_some();
        // `y` is also a box. An error about its score is more useful than one that says nothing may follow the spin.
        if ends_turn || (spin == Spin::Yahtzee && !is_spin_or_dice(rest)) {
            return read_spoken(game, typed, error);
        }
        [vec![Step::Spin(spin)], read_plain_or_spoken(&after, rest.trim(), &no_default)?].concat()
    } else {
        return read_spoken(game, typed, error);
    };
    game.dry_run(&steps)?;
    Ok(steps)
}

/// The `default` for a text that must not be empty.
pub(super) fn no_default() -> Result<Option<Action>> {
    Ok(None)
}

/// Reads a move and the dice that follow it, as in `keep 66 +123`.
fn read_move_and_dice(
    game: &Game,
    chosen: &str,
    dice: &str,
    default: &dyn Fn() -> Result<Option<Action>>,
) -> Result<Vec<Step>> {
    let mut steps = read_plain_or_spoken(game, chosen, default)?;
    let after = game.after(&steps)?;
    if after.is_over() || after.position().is_some() {
        refuse!(Usage, "no dice follow that move; leave out {}", quote(&format!("+{dice}")));
    }
    steps.extend(read_spin_and_dice(&after, dice.trim())?);
    Ok(steps)
}

fn read_plain_or_spoken(game: &Game, typed: &str, default: &dyn Fn() -> Result<Option<Action>>) -> Result<Vec<Step>> {
    read_plain(game, typed, default).or_else(|error| read_spoken(game, typed, error))
}

/// Reads the number in `roll 3`.
pub(super) fn read_roll_number(typed: &str) -> Option<u8> {
    typed.to_lowercase().strip_prefix("roll ")?.trim().parse().ok()
}

/// Splits off exactly one roll of all the dice from the start of a text.
pub(super) fn leading_dice<'a>(rules: &Rules, typed: &'a str) -> Option<(Dice, &'a str)> {
    let (offset, last) = typed.char_indices().filter(|&(_, symbol)| !is_gap(symbol)).nth(rules.dice().get() - 1)?;
    let (dice, rest) = typed.split_at(offset + last.len_utf8());
    if rest.starts_with(|symbol| pips(symbol).is_some()) {
        return None;
    }
    Some((dice.parse().ok()?, rest.trim_start_matches(is_gap)))
}

/// Returns the step that rolls these dice. If the game waits for a spin, a spin of no match comes first.
pub(super) fn steps_to_enter(game: &Game, dice: Dice) -> Vec<Step> {
    if game.turn().phase == Phase::Spin {
        vec![Step::Spin(Spin::NoMatch), Step::Roll(dice)]
    } else {
        vec![Step::Roll(dice)]
    }
}

/// Reads the move that follows dice on one line. Dice before a box are the turn's final dice, so the earlier regular
/// rolls are recorded as unseen.
fn read_dice_and_move(game: &Game, dice: Dice, chosen: &str) -> Result<Vec<Step>> {
    let is_keep = matches!(read_action(game.rules(), chosen), Ok(Action::Keep(_))) || chosen.contains("roll");
    let turn = game.turn();
    let unseen =
        if is_keep { 0 } else { (turn.rolls() - turn.roll) - game.rules().spare_rolls_left(turn.row, turn.stage) };
    let mut steps = vec![Step::Unseen; unseen.into()];
    steps.extend(steps_to_enter(&game.after(&steps)?, dice));
    let rolled = game.after(&steps)?;
    steps.extend(read_plain_or_spoken(&rolled, chosen, &no_default)?);
    Ok(steps)
}

/// Reads a step as people say it, such as `15 fives` or `keep the twos`. Returns `error` for any other text.
fn read_spoken(game: &Game, typed: &str, error: Error) -> Result<Vec<Step>> {
    let rules = game.rules();
    let lower = typed.to_lowercase();
    let kept = ["keep the ", "keep ", "hold the ", "hold "].iter().find_map(|verb| lower.strip_prefix(verb));
    let text = if let Some(face) = kept.and_then(|name| rules.box_definition(rules.known_box(name)?).face())
        && let Some(dice) = game.position().and_then(|position| position.dice())
    {
        format!("keep {}", face.to_string().repeat(dice.count_of(face).max(1).into()))
    } else {
        normalize_spoken_result(rules, typed)?.ok_or(error)?
    };
    read_plain(game, &text, &no_default)
}

/// Reads a line in the standard forms, and checks that its steps are legal.
fn read_plain(game: &Game, typed: &str, default: &dyn Fn() -> Result<Option<Action>>) -> Result<Vec<Step>> {
    let steps = match game.position() {
        Some(_) if typed.is_empty() => match default()? {
            Some(action) => vec![Step::Move(action)],
            None => refuse!(Usage, "type the dice to keep, or a box; 'hint' shows the advice"),
        },
        Some(position) => vec![Step::Move(position.read_move(typed)?)],
        None => read_dice_or_result(game, typed)?,
    };
    game.dry_run(&steps)?;
    Ok(steps)
}

/// Reads a line while the game waits for dice or a spin.
fn read_dice_or_result(game: &Game, typed: &str) -> Result<Vec<Step>> {
    let rules = game.rules();
    if !typed.is_empty() && !typed.contains(char::is_alphabetic) {
        return read_spin_and_dice(game, typed);
    }
    if let Some((dice, chosen)) = leading_dice(game.rules(), typed) {
        return read_dice_and_move(game, dice, chosen);
    }
    let ends_in_score = typed.contains(' ') && typed.ends_with(|c: char| c.is_ascii_digit() || c == 'x' || c == '-');
    if typed.contains(['=', ':']) || typed.ends_with(AS_WRITTEN) || ends_in_score {
        return Ok(vec![read_result_step(game, typed.strip_prefix("score ").unwrap_or(typed))?]);
    }
    if let Some(id) = rules.known_box(typed)
        && read_spin(typed).is_err()
    {
        game.card().check_allowed(id, None)?;
        let name = &rules.box_definition(id).name;
        let scores = rules.scores(id);
        if let (Some(later), &[0, _, first]) = (rules.usual_pay(id), scores) {
            refuse!(
                Usage,
                "{name} pays {first} on the first roll, and {later} after it; type {typed} {first} or {typed} {later}"
            );
        }
        refuse!(Usage, "{name} needs its score on the same line, as in {typed} {}", scores[scores.len() / 2]);
    }
    let waits_for_spin = game.turn().phase == Phase::Spin;
    let is_spin = waits_for_spin && read_spin(split_spin_from_dice(typed).0).is_ok();
    if !is_spin && rules.nearest_box(typed).is_some() {
        // The error for a misspelt box suggests the right name.
        rules.find_box(typed)?;
    }
    if !waits_for_spin {
        let dice = rules.dice().example("124466");
        refuse!(Usage, "type the dice, as in {dice}, or a box and its score, as in fives 15; 'help' says more");
    }
    read_spin_and_dice(game, typed)
}

fn split_spin_from_dice(typed: &str) -> (&str, &str) {
    let has_spin = typed.contains(char::is_alphabetic);
    let dice_start = if has_spin { typed.find(|c| pips(c).is_some()).unwrap_or(typed.len()) } else { 0 };
    (typed[..dice_start].trim(), &typed[dice_start..])
}

/// Whether a text is dice, a spin, or a spin and then dice. A bonus, as in `+100`, is none of them.
fn is_spin_or_dice(typed: &str) -> bool {
    let (spin, dice) = split_spin_from_dice(typed);
    (spin.is_empty() || read_spin(spin).is_ok()) && !dice.contains(|c: char| c == '0' || c.is_alphabetic())
}

/// Reads the spin and the dice for a game that waits for either. An omitted spin is taken as no match.
fn read_spin_and_dice(game: &Game, typed: &str) -> Result<Vec<Step>> {
    let roll = |dice| read_dice(game.rules(), game.turn().held, dice).map(Step::Roll);
    if game.turn().phase != Phase::Spin {
        return Ok(vec![roll(typed)?]);
    }
    let (spin, dice) = split_spin_from_dice(typed);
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

/// Reads all the dice, or only those that were rolled beside the `held` ones.
fn read_dice(rules: &Rules, held: Keep, typed: &str) -> Result<Dice> {
    if held == Keep::NONE {
        return rules.read_dice(typed);
    }
    let faces = typed.chars().filter(|&c| !is_gap(c)).count();
    let rolled = rules.dice().get() - held.size();
    if faces == rules.dice().get() {
        let dice: Dice = typed.parse()?;
        if !dice.holds(held) {
            refuse!(
                Dice,
                "{dice} lacks the kept {held}; type the {rolled} that you rolled, or undo to change the keep"
            );
        }
        return Ok(dice);
    }
    if faces != rolled {
        let found = format!("{} has {}", quote(typed), count(faces, "face"));
        refuse!(Dice, "{found}; you kept {held}, so type the {rolled} that you rolled, or all {}", rules.dice().word());
    }
    let new: Keep = typed.parse()?;
    format!("{held}{new}").parse()
}
