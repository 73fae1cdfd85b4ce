//! What a line typed at the table means. A line that is a step of the turn is that, whatever else it could be.

mod correction;
mod edit;
mod retype;
mod steps;

use crate::game::{CoachMode, ProposedEdit, Scorekeeper, Step, Undo};
use crate::notation::record::YesOrNo;
use crate::rules::Action;
use crate::text::{Error, Result, nearest, quote, refuse};
pub(crate) use correction::read_bonus_row;
use edit::AMENDING_WORDS;
use steps::read_steps;

/// In bytes, so that a long line is not tried as a name at each of its gaps.
const LONGEST_NAME: usize = 1000;
const WORDS: [&str; 12] =
    ["hint", "why", "odds", "card", "standings", "undo", "redo", "coach", "again", "save", "help", "quit"];

/// What people try, and the word for it here.
const OTHER_WORDS: [(&str, &str); 9] = [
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

pub(crate) enum Input {
    Instruction(Instruction),
    /// They are legal. Any that follow a score are for the next person.
    Steps(Vec<Step>),
    Edit(Box<ProposedEdit>),
}

/// What works at any prompt.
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
    /// In the file of this name, from now on.
    Save(String),
    Help,
    Quit,
}

/// What the meaning of a line rests on.
pub(crate) struct Reader<'a> {
    pub(crate) keeper: &'a Scorekeeper,
    /// The move that an empty line takes.
    pub(crate) default: &'a dyn Fn() -> Result<Option<Action>>,
    /// For a bot that joins a game which has no seed.
    pub(crate) bot_seed: Option<u64>,
}

/// The first word in lower case, and the rest.
fn first_word(typed: &str) -> (String, &str) {
    let (word, rest) = typed.split_once(' ').unwrap_or((typed, ""));
    (word.to_lowercase(), rest.trim())
}

impl Reader<'_> {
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
            // A house rule's box may have the name of any other word.
            other => match (self.steps(typed), other) {
                (Ok(steps), _) => return Ok(Input::Steps(steps)),
                (_, ("standings" | "st", "")) => Instruction::Standings,
                (_, ("again" | "rematch", "")) => Instruction::Rematch,
                (_, ("save", file)) => Instruction::Save(file.to_owned()),
                (_, ("final-dice", answer)) => Instruction::FinalDice(answer.parse::<YesOrNo>()? == YesOrNo::Yes),
                _ if let Some(edit) = self.retyped(typed)? => return self.proposed(edit),
                (Err(error), _) => return self.addressed(typed)?.map_or_else(|| self.refuse(typed, error), Ok),
            },
        };
        Ok(Input::Instruction(instruction))
    }

    fn steps(&self, typed: &str) -> Result<Vec<Step>> {
        let game = self.keeper.game();
        let record = self.keeper.record();
        if game.is_over() {
            refuse!(Position, "the game is over; fix or undo corrects it, and again begins a rematch");
        }
        self.keeper.check_person_is_due()?;
        let steps = read_steps(game, typed, self.default)?;
        if let [chosen @ Step::Move(_), _, ..] = steps[..] {
            let after = game.after(&[chosen])?;
            if !after.present().any(|seat| after.is_playing(seat) && !record.rolls_for(seat)) {
                refuse!(Usage, "the program rolls all the dice that follow; type the move alone");
            }
        }
        Ok(steps)
    }

    /// Says what else was meant by a line that is no step, if that can be guessed.
    fn refuse(&self, typed: &str, error: Error) -> Result<Input> {
        let word = first_word(typed).0;
        let rules = self.keeper.game().rules();
        let is_box = rules.nearest_box(typed).or(rules.nearest_box(&word)).is_some();
        if let Some((_, meant)) =
            OTHER_WORDS.iter().find(|(other, _)| *other == word && rules.known_box(&word).is_none())
        {
            refuse!(Usage, "{} is not understood; did you mean '{meant}'?", quote(typed));
        }
        match nearest(&word, WORDS.iter().chain(&AMENDING_WORDS).map(|&word| (word, word))) {
            Some(near) if near == word => refuse!(Usage, "{word} takes nothing after it"),
            Some(near) if !is_box => refuse!(Usage, "{} is not understood; did you mean '{near}'?", quote(typed)),
            _ => Err(self.with_way_to_fix(self.keeper.game().seat(), typed, error)),
        }
    }
}

fn read_undo(typed: &str) -> Result<Undo> {
    let lower = typed.to_lowercase();
    let (turns, steps): (Vec<&str>, _) = lower.split_whitespace().partition(|word| matches!(*word, "turn" | "turns"));
    let number = if steps.is_empty() { Ok(1) } else { steps.join(" ").parse() };
    match (number, turns.len()) {
        (Ok(steps @ 1..), 0) => Ok(Undo::Steps(steps)),
        (Ok(turns @ 1..), 1) => Ok(Undo::Turns(turns)),
        _ => refuse!(Usage, "{} is no number of steps; type undo, undo 3, undo turn or undo 2 turns", quote(typed)),
    }
}
