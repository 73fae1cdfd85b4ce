//! Reads and writes one turn as a line of a record: `12456 keep 5, 12455 keep 55, 25555 score fives`.
//!
//! [`replay`] splits a line into clauses at its keywords, and applies each to the game as it is read, because the
//! meaning of a clause depends on the state of the turn. [`write()`] adds one step to a line.

use std::ops::Range;

use crate::dice::{DiceCount, is_gap, pips};
use crate::game::{Game, Phase, Step};
use crate::notation::moves::read_spin;
use crate::notation::turn_result::{AS_WRITTEN, read_result_step};
use crate::rules::{Action, BonusIcons, Entry, Spin};
use crate::text::{Result, fold, quote, refuse};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Keep,
    Score,
    Spin,
    Pick,
    Unseen,
}

const UNSEEN: &str = "roll-unseen";

/// A keyword, and the text up to the next one. The first clause of a line has no keyword.
struct Clause<'a> {
    keyword: Option<Keyword>,
    text: &'a str,
}

/// Splits a line at its keywords. Commas cannot separate the clauses, because dice may be written with them.
fn clauses(line: &str) -> Vec<Clause<'_>> {
    let mut clauses = Vec::new();
    let mut keyword = None;
    let mut clause_start = 0;
    let mut offset = 0;
    let is_letter = |c: char| c.is_alphabetic() || c == '-' || c == '_';
    for word in line.split_inclusive(|c| !is_letter(c)) {
        let letters = word.trim_end_matches(|c| !is_letter(c));
        let found = match letters.to_lowercase().as_str() {
            "keep" | "hold" => Some(Keyword::Keep),
            "score" | "zero" => Some(Keyword::Score),
            "spin" if !line[..offset].trim_end().to_lowercase().ends_with("extra") => Some(Keyword::Spin),
            "pick" => Some(Keyword::Pick),
            UNSEEN => Some(Keyword::Unseen),
            _ => None,
        };
        // A box's name runs to the end of the line, even if it contains a keyword.
        if found.is_some() && keyword != Some(Keyword::Score) {
            clauses.push(Clause { keyword, text: &line[clause_start..offset] });
            keyword = found;
            clause_start = offset + letters.len();
        }
        offset += word.len();
    }
    clauses.push(Clause { keyword, text: &line[clause_start..] });
    clauses
}

/// Splits a word from any dice after it.
fn split_word_from_dice(text: &str) -> (&str, &str) {
    let (word, dice) = text.split_at(text.find(|c| pips(c).is_some()).unwrap_or(text.len()));
    (word.trim_matches(is_gap), dice)
}

/// The text between two dice. The fields are compared in order.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Gap {
    has_punctuation: bool,
    width: usize,
}

/// Splits the kept dice from the roll after them, at the widest gap. Taking the last dice instead would complete a
/// roll that lacks a die with one from the keep.
fn split_keep_from_dice(text: &str, count: DiceCount) -> (&str, &str) {
    let (word, dice) = split_word_from_dice(text);
    if !word.is_empty() {
        return (word, dice);
    }
    let faces: Vec<Range<usize>> =
        text.char_indices().filter(|&(_, c)| pips(c).is_some()).map(|(start, c)| start..start + c.len_utf8()).collect();
    let gap_before = |index: usize| {
        let between = &text[faces[index - 1].end..faces[index].start];
        Gap { has_punctuation: between.contains([',', ';', '\t', ']', ')']), width: between.len() }
    };
    let start_of_roll = faces.len().saturating_sub(count.get());
    let widest = (1..faces.len()).max_by_key(|&index| (gap_before(index), index == start_of_roll));
    let is_evenly_spaced = (2..faces.len()).all(|index| gap_before(index) == gap_before(1));
    match widest {
        Some(index) if gap_before(index).width > 0 && (faces.len() > count.get() || !is_evenly_spaced) => {
            text.split_at(faces[index].start)
        }
        _ => (text, ""),
    }
}

/// Applies one line to the game, and returns its steps. An omitted spin is taken as no match.
pub(super) fn replay(game: &mut Game, line: &str) -> Result<Vec<Step>> {
    let mut steps = Vec::new();
    let mut is_turn_over = false;
    let mut apply = |game: &mut Game, step: Step| -> Result<()> {
        if is_turn_over {
            refuse!(Record, "the turn is over before the end of {}; write one turn on each line", quote(line));
        }
        if matches!(step, Step::Roll(_)) && game.turn().phase == Phase::Spin {
            game.apply(Step::Spin(Spin::NoMatch))?;
            steps.push(Step::Spin(Spin::NoMatch));
        }
        if matches!(step, Step::Write(_, _, None)) && game.rules().has_spare_rolls() && game.card().open().len() > 1 {
            let usual = game.turn().usual_roll_count(game.rules());
            refuse!(
                Record,
                "the spare rolls depend on how many rolls {} took; add that, as in rolls={usual}",
                quote(line)
            );
        }
        is_turn_over = game.apply(step)?.is_some();
        steps.push(step);
        Ok(())
    };
    for clause in clauses(line) {
        let (step, dice) = read_clause(game, &clause)?;
        if let Some(step) = step {
            apply(game, step)?;
        }
        if !dice.is_empty() {
            apply(game, Step::Roll(dice.parse()?))?;
        }
    }
    Ok(steps)
}

/// Returns the step that a clause names, if any, and the text of the dice that are rolled after it.
fn read_clause<'a>(game: &Game, clause: &Clause<'a>) -> Result<(Option<Step>, &'a str)> {
    let text = clause.text.trim_matches([' ', '\t', ',', ';', '"']);
    let Some(keyword) = clause.keyword else {
        if !text.contains(char::is_alphabetic) {
            return Ok((None, text));
        }
        check_may_be_result(text)?;
        return Ok((Some(read_result_step(game, text)?), ""));
    };
    let (word, after_word) = split_word_from_dice(text);
    let (step, dice) = match keyword {
        Keyword::Score => (read_score_step(game, text)?, ""),
        Keyword::Keep
            if fold(word) == "all"
                && let Some(dice) = game.position().and_then(|position| position.dice()) =>
        {
            (Step::Move(Action::Keep(dice.kept())), after_word)
        }
        Keyword::Keep => {
            let (keep, dice) = split_keep_from_dice(text, game.rules().dice());
            (Step::Move(Action::Keep(keep.trim_matches(is_gap).parse()?)), dice)
        }
        Keyword::Unseen => (Step::Unseen, text),
        Keyword::Spin => (Step::Spin(read_spin(word)?), after_word),
        Keyword::Pick => (Step::Move(Action::Pick(word.parse()?)), after_word),
    };
    Ok((Some(step), dice))
}

/// Refuses words without a keyword, unless they may be a result such as `fives 15`.
fn check_may_be_result(text: &str) -> Result<()> {
    let leading_dice = text.chars().take_while(|c| !c.is_alphabetic()).filter_map(pips).count();
    if leading_dice >= 5 {
        refuse!(Record, "{} has no move; after the dice write 'keep' or 'score'", quote(text));
    }
    if !text.contains(|c: char| c.is_ascii_digit() || c == '=') && !text.ends_with(" x") {
        let advice = "begin a comment with #, and the rules with 'rules:'";
        refuse!(Record, "{} is not a turn, such as 12345 score ls; {advice}", quote(text));
    }
    Ok(())
}

/// Reads the text after `score`: a box if the dice are known, and else a box with its points.
fn read_score_step(game: &Game, text: &str) -> Result<Step> {
    if let Some(position) = game.position() {
        return position.read_move(&format!("score {text}")).map(Step::Move);
    }
    if game.rules().known_box(text).is_some() {
        refuse!(Record, "'score {text}' has no dice before it; add them, or the points, as in {text}=0");
    }
    read_result_step(game, text)
}

/// Appends a step to the line of its turn.
pub(super) fn write(game: &Game, step: Step, line: &mut String) {
    let rules = game.rules();
    let (separator, text) = match step {
        Step::Spin(spin) => (", ", format!("spin {spin}")),
        Step::Roll(dice) => (", ", dice.to_string()),
        Step::Unseen => (", ", UNSEEN.to_owned()),
        Step::Move(action) => (" ", rules.action_text(action)),
        Step::Write(entry, icons, rolls) => (", ", format!("score {}", result_text(game, entry, icons, rolls))),
    };
    if !line.is_empty() {
        *line += separator;
    }
    *line += &text;
}

/// Writes the result of a turn. It adds "as written" if the text would otherwise be refused or read as other points.
fn result_text(game: &Game, entry: Entry, icons: BonusIcons, rolls: Option<u8>) -> String {
    let rules = game.rules();
    let mut text = format!("{}={}", rules.box_definition(entry.id).id, entry.points);
    let has_spun_yahtzee_bonus = icons.yahtzee_bonus || game.turn().stage.extras.icons.yahtzee_bonus;
    let bonus = (u16::from(entry.yahtzee_bonus) + u16::from(has_spun_yahtzee_bonus)) * rules.yahtzee_bonus();
    if bonus > 0 {
        text += &format!(" yahtzee-bonus={bonus}");
    }
    if icons.upper_bonus {
        text += &format!(" upper-bonus={}", rules.upper_bonus());
    }
    let rolls = rules.has_spare_rolls().then(|| rolls.unwrap_or(game.turn().usual_roll_count(rules)));
    let roll_count = rolls.map_or(String::new(), |rolls| format!(" rolls={rolls}"));
    let step = Step::Write(entry, icons, rolls);
    let gain = |step| Some(game.dry_run(&[step]).ok()??.gain.total());
    let reads_back = read_result_step(game, &(text.clone() + &roll_count))
        .is_ok_and(|read| read == step || gain(read) == gain(step));
    if !reads_back {
        text += &format!(" {AS_WRITTEN}");
    }
    text + &roll_count
}
