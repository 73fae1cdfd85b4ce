//! One turn as a line of a record: `12456 keep 5, 12455 keep 55, 25555 score fives`.

use crate::dice::{is_gap, pips};
use crate::game::{Game, Phase, Step};
use crate::notation::moves::read_spin;
use crate::notation::turn_result::{AS_WRITTEN, read_result_step};
use crate::rules::{Action, Spin};
use crate::text::{Result, fold, quote, refuse};

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Keep,
    Score,
    Spin,
    Pick,
    Unseen,
}

const UNSEEN: &str = "roll-unseen";

/// Cuts a line at its verbs. Commas cannot do it, since dice may be written with them.
fn clauses(line: &str) -> Vec<(Option<Verb>, &str)> {
    let mut all = Vec::new();
    let mut verb = None;
    let mut start = 0;
    let mut at = 0;
    let is_letter = |c: char| c.is_alphabetic() || c == '-' || c == '_';
    for word in line.split_inclusive(|c| !is_letter(c)) {
        let letters = word.trim_end_matches(|c| !is_letter(c));
        let found = match letters.to_lowercase().as_str() {
            "keep" | "hold" => Some(Verb::Keep),
            "score" | "zero" => Some(Verb::Score),
            "spin" if !line[..at].trim_end().to_lowercase().ends_with("extra") => Some(Verb::Spin),
            "pick" => Some(Verb::Pick),
            UNSEEN => Some(Verb::Unseen),
            _ => None,
        };
        // A box's name runs to the end of the line, whatever words it holds.
        if found.is_some() && verb != Some(Verb::Score) {
            all.push((verb, &line[start..at]));
            verb = found;
            start = at + letters.len();
        }
        at += word.len();
    }
    all.push((verb, &line[start..]));
    all
}

/// Parts a word from any dice after it.
fn word_and_dice(text: &str) -> (&str, &str) {
    let (word, dice) = text.split_at(text.find(|c| pips(c).is_some()).unwrap_or(text.len()));
    (word.trim_matches(is_gap), dice)
}

/// Parts kept dice from the roll after them, at the widest gap, so that a missing die is not made up from the keep.
fn keep_and_dice(text: &str) -> (&str, &str) {
    let (word, dice) = word_and_dice(text);
    if !word.is_empty() {
        return (word, dice);
    }
    let faces: Vec<(usize, char)> = text.char_indices().filter(|&(_, c)| pips(c).is_some()).collect();
    let width = |place: usize| {
        let gap = &text[faces[place - 1].0 + faces[place - 1].1.len_utf8()..faces[place].0];
        (gap.contains([',', ';', '\t', ']', ')']), gap.len())
    };
    let five_from_end = faces.len().saturating_sub(5);
    let widest = (1..faces.len()).max_by_key(|&place| (width(place), place == five_from_end));
    let is_even = (2..faces.len()).all(|place| width(place) == width(1));
    match widest {
        Some(place) if width(place).1 > 0 && (faces.len() > 5 || !is_even) => text.split_at(faces[place].0),
        _ => (text, ""),
    }
}

/// Plays one line, and appends its steps. A spin that is left out was no match.
pub(super) fn play(game: &mut Game, line: &str, steps: &mut Vec<Step>) -> Result<()> {
    let rules = game.rules().clone();
    let mut scored = None;
    let mut take = |game: &mut Game, step: Step| -> Result<()> {
        if scored.is_some() {
            refuse!(Record, "the turn is over before the end of {}; write one turn on each line", quote(line));
        }
        let unwritten = matches!(step, Step::Roll(_)) && game.turn().phase == Phase::Spin;
        for step in unwritten.then_some(Step::Spin(Spin::NoMatch)).into_iter().chain([step]) {
            scored = game.apply(step)?;
            steps.push(step);
        }
        Ok(())
    };
    for (verb, text) in clauses(line) {
        let text = text.trim_matches([' ', '\t', ',', ';', '"']);
        let asked = game.position();
        let leading_dice = text.chars().take_while(|c| !c.is_alphabetic()).filter_map(pips).count();
        let (word, after_word) = word_and_dice(text);
        let (step, dice) = match verb {
            None if !text.contains(char::is_alphabetic) => (None, text),
            None if leading_dice >= 5 => {
                refuse!(Record, "{} has no move; after the dice write 'keep' or 'score'", quote(text))
            }
            None if !text.contains(|c: char| c.is_ascii_digit() || c == '=') && !text.ends_with(" x") => {
                refuse!(
                    Record,
                    "{} is not a turn, such as 12345 score ls; begin a comment with #, and the rules with 'rules:'",
                    quote(text)
                )
            }
            Some(Verb::Score) if let Some(asked) = &asked => {
                (Some(Step::Move(asked.read_move(&format!("score {text}"))?)), "")
            }
            Some(Verb::Keep) if let Some(all) = asked.and_then(|it| it.dice()).filter(|_| fold(word) == "all") => {
                (Some(Step::Move(Action::Keep(all.kept()))), after_word)
            }
            Some(Verb::Score) if rules.known_box(text).is_some() => {
                refuse!(Record, "'score {text}' has no dice before it; add them, or the points, as in {text}=0")
            }
            None | Some(Verb::Score) => (Some(read_result_step(game, text)?), ""),
            Some(Verb::Keep) => {
                let (keep, dice) = keep_and_dice(text);
                (Some(Step::Move(Action::Keep(keep.trim_matches(is_gap).parse()?))), dice)
            }
            Some(Verb::Unseen) => (Some(Step::Unseen), text),
            Some(Verb::Spin) => (Some(Step::Spin(read_spin(word)?)), after_word),
            Some(Verb::Pick) => (Some(Step::Move(Action::Pick(word.parse()?))), after_word),
        };
        if let Some(step) = step {
            take(game, step)?;
        }
        if !dice.is_empty() {
            take(game, Step::Roll(dice.parse()?))?;
        }
    }
    Ok(())
}

/// Appends a step to the line of its turn.
pub(super) fn write(game: &Game, step: Step, line: &mut String) {
    let rules = game.rules();
    let (gap, text) = match step {
        Step::Spin(spin) => (", ", format!("spin {spin}")),
        Step::Roll(dice) => (", ", dice.to_string()),
        Step::Unseen => (", ", UNSEEN.to_owned()),
        Step::Move(action) => (" ", rules.action_text(action)),
        Step::Write(entry, spun) => {
            let mut text = format!("{}={}", rules.category(entry.id).id, entry.points);
            let is_spun = spun.yahtzee_bonus || game.turn().stage.icons.yahtzee_bonus;
            let bonus = (u16::from(entry.yahtzee_bonus) + u16::from(is_spun)) * rules.yahtzee_bonus();
            text.extend((bonus > 0).then(|| format!(" yahtzee-bonus={bonus}")));
            text.extend(spun.upper_bonus.then(|| format!(" upper-bonus={}", rules.upper_bonus())));
            let gain = |step| Some(game.try_out(&[step]).ok()??.gain.total());
            if read_result_step(game, &text).ok().is_none_or(|read| read != step && gain(read) != gain(step)) {
                text += &format!(" {AS_WRITTEN}");
            }
            (", ", format!("score {text}"))
        }
    };
    *line += if line.is_empty() { "" } else { gap };
    *line += &text;
}
