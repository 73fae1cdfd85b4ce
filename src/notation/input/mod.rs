//! Reads a line that is typed at the prompt of `play`, or sent as the input of `step`.
//!
//! The session calls [`InputReader::read`], which returns an [`Input`] and changes nothing. It tries the basic commands
//! first, then the `steps` of the turn, and only then the other commands and the edits. So no other word and no
//! player's name changes what a move means.

mod correction;
mod edit;
mod retype;
mod roll_count;
mod steps;

use crate::game::{CoachMode, ProposedEdit, Scorekeeper, Step, Undo};
use crate::notation::record::YesOrNo;
use crate::notation::turn_result::split_roll_count;
use crate::rules::Action;
use crate::text::{Error, Result, nearest, quote, refuse};
pub(crate) use correction::read_extra_row;
use edit::EDIT_WORDS;
pub(crate) use roll_count::RollsQuestion;
use steps::read_steps;

/// The most bytes that are tried as a name, so that a long line is not looked up at each of its spaces.
const LONGEST_NAME: usize = 1000;
const COMMAND_WORDS: [&str; 12] =
    ["hint", "why", "odds", "card", "standings", "undo", "redo", "coach", "again", "save", "help", "quit"];

/// Words that people try, each with the command to suggest.
const SYNONYMS: [(&str, &str); 9] = [
    ("target", "goal"),
    ("final", "final-dice"),
    ("pass", "skip"),
    ("oops", "undo"),
    ("back", "undo"),
    ("add", "join"),
    ("remove", "leave"),
    ("change", "fix"),
    ("scores", "card"),
];

/// The meaning of a line.
pub(crate) enum Input {
    Instruction(Instruction),
    /// Legal steps of the game. Any that follow a score belong to the next person.
    Steps(Vec<Step>),
    Edit(Box<ProposedEdit>),
    /// A turn that cannot be taken until it is known how many rolls it took.
    RollsQuestion(RollsQuestion),
}

/// A command that works at any prompt.
pub(crate) enum Instruction {
    Hint,
    Why,
    Odds,
    Card,
    Standings,
    Undo(Undo),
    Redo,
    Coach(CoachMode),
    /// Whether dice that are scored straight after they are entered are a turn's final dice.
    FinalDice(bool),
    Rematch,
    /// Saves the game in this file, and again after every change.
    Save(String),
    Help,
    Quit,
}

/// Reads lines in the context of a game in progress.
pub(crate) struct InputReader<'a> {
    pub(crate) scorekeeper: &'a Scorekeeper,
    /// Returns the move that an empty line stands for, if there is one.
    pub(crate) default: &'a dyn Fn() -> Result<Option<Action>>,
    /// The seed for a bot that joins a game which has none.
    pub(crate) bot_seed: Option<u64>,
    /// Whether a person is there to answer a question. A script's lines are taken as they stand wherever they can be.
    pub(crate) can_ask: bool,
}

/// Splits off the first word, in lower case.
fn first_word(typed: &str) -> (String, &str) {
    let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    (word.to_lowercase(), rest.trim())
}

impl InputReader<'_> {
    pub(crate) fn read(&self, typed: &str) -> Result<Input> {
        let (word, rest) = first_word(typed);
        let instruction = match (word.as_str(), rest) {
            ("hint" | "advice", "") => Instruction::Hint,
            ("why", "") => Instruction::Why,
            ("odds", "") => Instruction::Odds,
            ("card", "") => Instruction::Card,
            ("undo" | "u", _) => Instruction::Undo(read_undo(rest)?),
            ("redo", "") => Instruction::Redo,
            ("coach", kind) => Instruction::Coach(kind.parse()?),
            ("help" | "?", "") => Instruction::Help,
            ("quit" | "q" | "exit", "") => Instruction::Quit,
            _ => return self.read_steps_or_other(typed),
        };
        Ok(Input::Instruction(instruction))
    }

    /// Tries the steps before the remaining commands, because a box of a house rule may have the name of one.
    fn read_steps_or_other(&self, typed: &str) -> Result<Input> {
        let steps_error = match self.steps(typed) {
            Ok(input) => return Ok(input),
            Err(error) => error,
        };
        if let Some(instruction) = read_other_instruction(typed)? {
            return Ok(Input::Instruction(instruction));
        }
        if let Some(input) = self.read_retyped_dice(typed)? {
            return Ok(input);
        }
        match self.read_edit_or_named_turn(typed)? {
            Some(input) => Ok(input),
            None => self.refuse(typed, steps_error),
        }
    }

    /// Reads the steps of the player whose turn it is.
    fn steps(&self, typed: &str) -> Result<Input> {
        let game = self.scorekeeper.game();
        let record = self.scorekeeper.record();
        if game.is_over() {
            refuse!(Position, "the game is over; fix or undo corrects it, and again begins a rematch");
        }
        self.scorekeeper.check_person_is_due()?;
        let (typed, rolls) = split_roll_count(game.rules(), typed);
        let steps = read_steps(game, typed, self.default)?;
        if let (Some(position), Some(&Step::Move(action @ Action::Keep(keep)))) = (game.position(), steps.first())
            && keep.as_hand(game.rules().dice()).is_some()
            && (position.spends(action) || game.rules().saves_rolls())
        {
            let name = game.rules().spare_roll_name();
            let all = game.rules().dice().word();
            refuse!(Usage, "keeping all {all} dice would cost a {name}, and roll nothing; to stop, type a box");
        }
        if let [chosen @ Step::Move(_), _, ..] = steps[..] {
            let after = game.after(&[chosen])?;
            if !after.present_seats().any(|seat| after.is_playing(seat) && !record.program_rolls_for(seat)) {
                refuse!(Usage, "the program rolls all the dice that follow; type the move alone");
            }
        }
        self.settle_roll_count(steps, rolls)
    }

    /// Refuses a line. It suggests a command if the line is close to one, and else returns `error`, which says why the
    /// line is not a step.
    fn refuse(&self, typed: &str, error: Error) -> Result<Input> {
        let word = first_word(typed).0;
        let rules = self.scorekeeper.game().rules();
        let is_box = rules.nearest_box(typed).or(rules.nearest_box(&word)).is_some();
        if let Some((_, meant)) = SYNONYMS.iter().find(|(synonym, _)| *synonym == word)
            && rules.known_box(&word).is_none()
        {
            refuse!(Usage, "{} is not understood; did you mean '{meant}'?", quote(typed));
        }
        match nearest(&word, COMMAND_WORDS.iter().chain(&EDIT_WORDS).map(|&word| (word, word))) {
            Some(near) if near == word => refuse!(Usage, "{word} takes nothing after it"),
            Some(near) if !is_box => refuse!(Usage, "{} is not understood; did you mean '{near}'?", quote(typed)),
            _ => Err(self.with_correction_hint(self.scorekeeper.game().seat(), typed, error)),
        }
    }
}

fn read_other_instruction(typed: &str) -> Result<Option<Instruction>> {
    let (word, rest) = first_word(typed);
    Ok(Some(match (word.as_str(), rest) {
        ("standings" | "st", "") => Instruction::Standings,
        ("again" | "rematch", "") => Instruction::Rematch,
        ("save", file) => Instruction::Save(file.to_owned()),
        ("final-dice", answer) => Instruction::FinalDice(answer.parse::<YesOrNo>()? == YesOrNo::Yes),
        _ => return Ok(None),
    }))
}

/// Reads what follows `undo`: nothing, `3`, `turn` or `2 turns`.
fn read_undo(typed: &str) -> Result<Undo> {
    let lower = typed.to_lowercase();
    let (turn_words, others): (Vec<&str>, Vec<&str>) =
        lower.split_whitespace().partition(|word| matches!(*word, "turn" | "turns"));
    let number = if others.is_empty() { Ok(1) } else { others.join(" ").parse() };
    match (number, turn_words.len()) {
        (Ok(steps @ 1..), 0) => Ok(Undo::Steps(steps)),
        (Ok(turns @ 1..), 1) => Ok(Undo::Turns(turns)),
        _ => refuse!(Usage, "{} is no number of steps; type undo, undo 3, undo turn or undo 2 turns", quote(typed)),
    }
}
