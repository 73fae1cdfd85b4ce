//! The loop at the table: show, ask, take and save.

use std::time::Duration;

use anyhow::Result;

use super::chances::Chances;
use super::now;
use super::saver::Saver;
use crate::cli::console::{Console, is_yes, show_error, slip};
use crate::cli::layout::lay_out;
use crate::cli::output::{show, show_document};
use crate::engine::Engine;
use crate::engine::session::{Session, split_at_move};
use crate::game::{CoachMode, Step};
use crate::notation::{Input, Instruction};
use crate::rules::Action;
use crate::text::{Error, ErrorKind};
use crate::wording::history::at_stake;
use crate::wording::{self, Document};

/// Too short to be felt. Chances that take longer are told when they come.
const A_MOMENT: Duration = Duration::from_millis(50);

struct Dialogue<'a, 'scope, 'env> {
    session: Session<'a>,
    saver: &'a mut Saver,
    console: &'a mut Console,
    chances: Chances<'scope, 'env>,
    /// For the first screen.
    greeting: Document,
    /// What has been said since the last screen.
    said: Document,
    /// A line that was typed in place of a yes or a no, and is taken next.
    instead: Option<String>,
    /// Whether the coach was asked about the move at hand.
    was_hinted: bool,
    has_asked_about_final_dice: bool,
}

/// What follows a line.
#[derive(PartialEq)]
enum Next {
    SamePrompt,
    Screen,
    Quit,
}

/// Plays until the people quit. The saver has the game as it then stands, even after a failure.
pub(super) fn run<'a>(
    engine: &Engine,
    session: Session<'a>,
    saver: &'a mut Saver,
    console: &'a mut Console,
) -> Result<()> {
    std::thread::scope(|scope| {
        let chances = Chances::new(scope, engine, console.interjector());
        let greeting = Document::of(|doc| {
            doc.line(format_args!("Saved  {}", saver.name()));
            wording::play::greeting(doc, &session.keeper);
            if session.keeper.record().history.is_dropped {
                wording::history::dropped(doc);
            }
        });
        let mut dialogue = Dialogue {
            session,
            saver,
            console,
            chances,
            greeting,
            said: Document::default(),
            instead: None,
            was_hinted: false,
            has_asked_about_final_dice: false,
        };
        dialogue.play_on()?;
        dialogue.chances.prepare(dialogue.session.lineup()?);
        while dialogue.take_input()? != Next::Quit {
            dialogue.play_on()?;
        }
        Ok(())
    })
}

/// Tells of a slip, after which the game goes on.
fn excuse<T>(outcome: Result<T, Error>) -> Result<Option<T>> {
    match outcome {
        Err(slip) if slip.kind() != ErrorKind::Cancelled => Ok(show_error(&slip).map(|()| None)?),
        outcome => Ok(Some(outcome?)),
    }
}

impl Dialogue<'_, '_, '_> {
    /// Lets the bots play, and shows the next screen. A bot may think for long, so the game is saved before it too.
    fn play_on(&mut self) -> Result<()> {
        self.was_hinted = false;
        self.save();
        let played = self.session.play_on(&mut self.said);
        self.save();
        played?;
        self.show_screen()
    }

    /// Takes lines until one changes the game, or ends it.
    fn take_input(&mut self) -> Result<Next> {
        loop {
            let line = match self.instead.take() {
                None => self.console.ask(&(self.session.prompt()? + "> "))?,
                instead => instead,
            };
            let Some(line) = line else { return self.leave() };
            let next = if line.is_empty() && self.session.keeper.game().is_over() {
                Next::Quit
            } else {
                match excuse(self.session.read(&line))? {
                    Some(Input::Instruction(instruction)) => self.obey(instruction, None)?,
                    Some(Input::Steps(steps)) => self.take(&steps)?,
                    Some(Input::Edit(proposal)) if self.may_drop_undone()? => {
                        excuse(self.session.amend(*proposal, &mut self.said))?
                            .map_or(Next::SamePrompt, |()| Next::Screen)
                    }
                    _ => Next::SamePrompt,
                }
            };
            if next != Next::SamePrompt {
                return Ok(next);
            }
        }
    }

    fn show_screen(&mut self) -> Result<()> {
        if self.session.has_new_cards() {
            self.chances.forget();
        }
        let lineup = self.session.due_standings()?;
        // A script that has run ahead is not waiting at the prompt, and wants the same words on each run.
        let is_asked = lineup.as_ref().is_some_and(|lineup| lineup.rounds.is_none());
        let is_scripted = self.console.has_script_ahead() || (is_asked && !self.console.is_terminal());
        let coming = lineup.map(|lineup| self.chances.work_out(lineup));
        let come =
            coming.as_ref().and_then(|it| it.recv_timeout(if is_scripted { Duration::MAX } else { A_MOMENT }).ok());
        let chances = come.and_then(|come| come.inspect_err(|refusal| slip(&mut self.said, refusal)).ok()).flatten();
        if let Err(failure) = self.saver.check() {
            self.said.warning(format_args!("The game is not saved: {failure}. 'save FILE' puts it elsewhere."));
        }
        let [cards, rest] = self.session.screen(std::mem::take(&mut self.said), chances.as_deref())?;
        let mut parts = vec![std::mem::take(&mut self.greeting), cards, rest];
        // The prompt takes the last row.
        if parts.iter().map(|part| lay_out(part).lines().count()).sum::<usize>() >= self.console.rows() {
            parts.remove(1);
        }
        Ok(parts.iter().try_for_each(show_document)?)
    }

    /// A game that cannot be saved is still worth finishing.
    fn save(&mut self) {
        if self.saver.save(self.session.keeper.record()) {
            let name = self.saver.name();
            self.said
                .warning(format_args!("Something else has changed the record, so this game is now saved as {name}"));
        }
    }

    /// Dice that come with their move stay on the table if the move is taken back.
    fn take(&mut self, steps: &[Step]) -> Result<Next> {
        let (dice, rest) = split_at_move(steps);
        if dice.is_empty() {
            return self.take_coached(rest);
        }
        if !self.may_drop_undone()? {
            return Ok(Next::SamePrompt);
        }
        self.session.take(dice, &mut self.said)?;
        self.save();
        Ok(if self.take_coached(rest)? == Next::Quit { Next::Quit } else { Next::Screen })
    }

    fn take_coached(&mut self, steps: &[Step]) -> Result<Next> {
        if let &[Step::Move(action), ..] = steps {
            self.ask_about_final_dice(action)?;
        }
        let mut warning = Document::default();
        if let Some(action) = self.session.warn(steps, &mut warning)? {
            show_document(&warning)?;
            if let Some(next) = self.offer_back(action)? {
                if next == Next::Quit {
                    show(|doc| doc.warning("That move was not entered."))?;
                }
                return Ok(next);
            }
        }
        if !self.may_drop_undone()? {
            return Ok(Next::SamePrompt);
        }
        // A spin that follows a score may not fit the next person's card, and the score stands.
        match self.session.take(steps, &mut self.said) {
            Err(error) if error.kind() != ErrorKind::Cancelled => slip(&mut self.said, &error),
            taken => taken.inspect_err(|_| self.save())?,
        }
        Ok(Next::Screen)
    }

    /// People who enter only a turn's final dice seem to stop at every first roll. Where a silent coach sees that, a
    /// person is asked once. A pipe is never asked, since its next line was not meant as the answer.
    fn ask_about_final_dice(&mut self, action: Action) -> Result<()> {
        let was_silent = self.session.keeper.coach() != CoachMode::Advise && !self.was_hinted;
        let may_ask = was_silent && self.console.is_terminal() && !self.has_asked_about_final_dice;
        if !may_ask || !self.session.doubts_first_roll(action)? {
            return Ok(());
        }
        self.has_asked_about_final_dice = true;
        let Some(answer) = self.console.ask("Were those the turn's final dice, after rolling again? [Y/n]> ")? else {
            return Ok(());
        };
        match is_yes(&answer).or(answer.is_empty().then_some(true)) {
            Some(are_final) => {
                self.session.obey(Instruction::FinalDice(are_final), None, &mut self.said)?;
                self.said.line("final-dice yes or final-dice no changes that.");
                self.save();
            }
            None => self.instead = Some(answer),
        }
        Ok(())
    }

    /// The offer comes before the next dice are seen. Gives nothing if the move is to stand.
    fn offer_back(&mut self, action: Action) -> Result<Option<Next>> {
        loop {
            let Some(line) = self.console.ask("Take it back? [Y/n]> ")? else { return self.leave().map(Some) };
            if let Some(takes_back) = is_yes(&line).or(line.is_empty().then_some(true)) {
                return Ok(takes_back.then_some(Next::SamePrompt));
            }
            match self.session.read(&line) {
                Ok(Input::Instruction(instruction)) => match self.obey(instruction, Some(action))? {
                    Next::SamePrompt => {}
                    next => return Ok(Some(next)),
                },
                _ => show(|doc| doc.warning("Type y to take the move back, or n to let it stand."))?,
            }
        }
    }

    /// `pending` is a move that is not taken yet.
    fn obey(&mut self, instruction: Instruction, pending: Option<Action>) -> Result<Next> {
        let is_rematch = matches!(instruction, Instruction::Rematch) && self.session.keeper.game().is_over();
        let record = self.session.keeper.record();
        let mut doc = Document::default();
        self.was_hinted |= matches!(instruction, Instruction::Hint | Instruction::Why);
        let obeyed = match instruction {
            Instruction::Quit => return self.leave(),
            Instruction::Save(name) => {
                let moved = (!name.is_empty()).then(|| self.saver.move_to(&name, record)).transpose();
                moved
                    .and_then(|_| self.saver.check())
                    .map(|()| doc.line(format_args!("Saved  {}", self.saver.name())))
                    .map(|()| false)
            }
            _ if is_rematch && let Err(unsaved) = self.saver.check() => {
                Err(unsaved.within("save this game first, with 'save FILE'"))
            }
            _ => self.session.obey(instruction, pending, &mut doc),
        };
        if excuse(obeyed)? != Some(true) {
            return Ok(show_document(&doc).map(|()| Next::SamePrompt)?);
        }
        self.said.0.extend(doc.0);
        if is_rematch {
            self.session.keeper.set_missing_date(now().parse().ok());
            self.saver.begin_next(self.session.keeper.record());
            self.said.line(format_args!("Saved  {}", self.saver.name()));
        }
        Ok(Next::Screen)
    }

    fn leave(&mut self) -> Result<Next> {
        Ok(show_document(&std::mem::take(&mut self.said)).map(|()| Next::Quit)?)
    }

    /// Before whole turns that were undone are lost for good, a person is asked and a pipe is told.
    fn may_drop_undone(&mut self) -> Result<bool> {
        match self.session.turns_at_stake()? {
            0 => {}
            turns if self.console.is_terminal() => {
                show(|doc| doc.warning(at_stake(turns, false)))?;
                let answer = self.console.ask("Go on? [y/N]> ")?.unwrap_or_default();
                let goes_on = is_yes(&answer);
                self.instead = Some(answer).filter(|line| goes_on.is_none() && !line.is_empty());
                return Ok(goes_on == Some(true));
            }
            turns => self.said.warning(at_stake(turns, true)),
        }
        Ok(true)
    }
}
