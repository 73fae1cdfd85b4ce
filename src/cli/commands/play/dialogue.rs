//! The loop at the table: show, ask, take and save.

use anyhow::Result;

use super::saver::Saver;
use crate::cli::console::{Console, is_yes, show_slip};
use crate::cli::output::{show, show_document};
use crate::cli::shell::Shell;
use crate::engine::session::Session;
use crate::notation::{Instruction, read_instruction};
use crate::rules::Action;
use crate::text::{Error, ErrorKind, plain};
use crate::wording::{self, Document};

struct Dialogue<'a> {
    session: Session<'a>,
    saver: Saver,
    console: Console,
}

/// How a prompt was left.
enum Answered {
    Line(String),
    /// The game has changed under it.
    Again,
    Quit,
}

pub(super) fn run(session: Session, saver: Saver) -> Result<()> {
    let mut dialogue = Dialogue { session, saver, console: Console::new() };
    let (keeper, file) = (&dialogue.session.keeper, dialogue.file());
    show(|doc| {
        wording::position::rules(doc, keeper.game().rules());
        doc.line(format_args!("Saved  {file}"));
        doc.paragraph("At any prompt: hint, why, odds, card, undo, help, quit.");
        (!keeper.game().is_between_turns()).then(|| wording::play::cards(doc, keeper, keeper.game()));
    })?;
    loop {
        dialogue.act(|session, doc| session.play_on(doc))??;
        let mut doc = Document::default();
        dialogue.session.present(&mut doc)?;
        show_document(&doc)?;
        if !dialogue.take_input()? {
            break;
        }
    }
    let (file, is_over) = (Shell::HERE.quote(&dialogue.file()), dialogue.session.keeper.game().is_over());
    let next = if is_over { "Go over it with: yahtzee review" } else { "Go on with: yahtzee play --resume" };
    Ok(show(|doc| doc.line(format_args!("{next} {file}")))?)
}

/// Tells of a slip, after which the game goes on.
fn excuse<T>(outcome: Result<T, Error>) -> Result<Option<T>> {
    match outcome {
        Err(slip) if slip.kind() != ErrorKind::Cancelled => Ok(show_slip(&slip).map(|()| None)?),
        outcome => Ok(Some(outcome?)),
    }
}

impl Dialogue<'_> {
    fn file(&self) -> String {
        plain(&self.saver.path.display().to_string())
    }

    /// Does something at the table, saves the game, and shows what was said. One that cannot be saved is still worth
    /// finishing.
    fn act<T>(&mut self, action: impl FnOnce(&mut Session, &mut Document) -> T) -> Result<T> {
        let (mut doc, before) = (Document::default(), self.saver.path.clone());
        let outcome = action(&mut self.session, &mut doc);
        match self.saver.save(self.session.keeper.record()) {
            Ok(()) if self.saver.path == before => {}
            Ok(()) => doc.warning(format_args!(
                "Something else has changed the record, so this game is now saved as {}",
                self.file()
            )),
            Err(error) => doc.warning(format_args!("The game is not saved: {error}")),
        }
        show_document(&doc)?;
        Ok(outcome)
    }

    /// Gets a player's next steps and takes them. Returns whether to go on.
    fn take_input(&mut self) -> Result<bool> {
        loop {
            let line = match self.ask(&(self.session.prompt()? + "> "), None)? {
                Answered::Line(line) if line.is_empty() && self.session.keeper.game().is_over() => return Ok(false),
                Answered::Line(line) => line,
                answered => return Ok(matches!(answered, Answered::Again)),
            };
            let Some(steps) = excuse(self.session.read(&line))? else { continue };
            let mut warning = Document::default();
            if let Some(action) = self.session.warn(&steps, &mut warning)? {
                show_document(&warning)?;
                match self.is_taken_back(action)? {
                    Ok(true) => continue,
                    Ok(false) => {}
                    Err(answered) => return Ok(matches!(answered, Answered::Again)),
                }
            }
            self.act(|session, doc| session.take(&steps, doc))??;
            return Ok(true);
        }
    }

    /// The offer comes before the next dice are seen.
    fn is_taken_back(&mut self, action: Action) -> Result<Result<bool, Answered>> {
        loop {
            match self.ask("Take it back? [Y/n]> ", Some(action))? {
                Answered::Line(line) => match is_yes(&line).or(line.is_empty().then_some(true)) {
                    Some(takes_back) => return Ok(Ok(takes_back)),
                    None => show(|doc| doc.warning("Type y to take the move back, or n to let it stand."))?,
                },
                answered => return Ok(Err(answered)),
            }
        }
    }

    /// Asks until the line is none of the words that work at any prompt. `pending` is a move that is not taken yet.
    fn ask(&mut self, prompt: &str, pending: Option<Action>) -> Result<Answered> {
        loop {
            let Some(line) = self.console.ask(prompt)? else { return Ok(Answered::Quit) };
            match excuse(read_instruction(&line))? {
                Some(None) => return Ok(Answered::Line(line)),
                Some(Some(Instruction::Quit)) => return Ok(Answered::Quit),
                Some(Some(instruction)) => {
                    let obeyed = self.act(|session, doc| session.obey(instruction, pending, doc))?;
                    if excuse(obeyed)? == Some(true) {
                        return Ok(Answered::Again);
                    }
                }
                None => {}
            }
        }
    }
}
