//! The prompt loop of `play`. [`run`] repeatedly shows the screen, reads a line, applies it to the `Session` and saves
//! the record. It also asks the follow-up questions that only a terminal has, such as whether to take back a mistake.

use std::time::Duration;

use anyhow::Result;

use super::chances::Chances;
use super::now;
use super::preparation::Preparation;
use super::saved_game::SavedGame;
use crate::analysis::forecast::standings::{Scoreboard, ShownChances};
use crate::cli::console::{Console, add_error, is_yes, show_error};
use crate::cli::layout::lay_out;
use crate::cli::output::{show, show_document};
use crate::engine::Engine;
use crate::engine::session::{Screen, Session, split_at_move};
use crate::game::{CoachMode, Step};
use crate::notation::{Input, Instruction, RollsQuestion};
use crate::rules::Action;
use crate::text::{Error, ErrorKind};
use crate::wording::play::history::at_stake;
use crate::wording::{self, Document};

/// How long a screen waits for the chances. It is too short to notice, and later chances are printed when they come.
const CHANCES_TIMEOUT: Duration = Duration::from_millis(50);

struct Dialogue<'a, 'scope, 'env> {
    session: Session<'a>,
    saved_game: &'a mut SavedGame,
    console: &'a mut Console,
    chances: Chances<'scope, 'env>,
    /// It is idle unless the game is large and a person is at the prompt.
    preparation: Preparation,
    /// Shown only on the first screen.
    greeting: Document,
    /// What has been said since the last screen.
    said: Document,
    /// A line that was typed in place of a yes or a no, and is taken next.
    pending_line: Option<String>,
    /// Whether the coach was asked about the current move.
    was_hinted: bool,
    has_asked_about_final_dice: bool,
}

/// What to do after a line.
#[derive(PartialEq)]
enum Next {
    SamePrompt,
    Screen,
    Quit,
}

/// Plays until the people quit. `saved_game` then has the game as it stands, even after a failure.
pub(super) fn run<'a>(
    engine: &Engine,
    mut session: Session<'a>,
    saved_game: &'a mut SavedGame,
    console: &'a mut Console,
) -> Result<()> {
    session.can_ask = console.is_terminal();
    if console.is_terminal() {
        session.stop_waiting_for_coach();
    }
    std::thread::scope(|scope| {
        let preparation = Preparation::start(scope, engine, console.background_printer());
        let chances = Chances::new(scope, engine, console.background_printer());
        let greeting = Document::of(|doc| {
            doc.line(format_args!("Saved  {}", saved_game.name()));
            wording::play::greeting(doc, &session.scorekeeper);
            if session.scorekeeper.record().history.is_dropped {
                wording::play::history::dropped(doc);
            }
        });
        let mut dialogue = Dialogue {
            session,
            saved_game,
            console,
            chances,
            preparation,
            greeting,
            said: Document::default(),
            pending_line: None,
            was_hinted: false,
            has_asked_about_final_dice: false,
        };
        dialogue.play_on()?;
        while dialogue.take_input()? != Next::Quit {
            dialogue.play_on()?;
        }
        Ok(())
    })
}

/// Shows an error that the game can go on after, and returns `None` for it. A cancellation is passed on.
fn show_if_error<T>(result: Result<T, Error>) -> Result<Option<T>> {
    match result {
        Ok(value) => Ok(Some(value)),
        Err(error) if error.kind() == ErrorKind::Cancelled => Err(error.into()),
        Err(error) => {
            show_error(&error)?;
            Ok(None)
        }
    }
}

impl Dialogue<'_, '_, '_> {
    /// Lets the bots play, and shows the next screen. A bot may think for long, so the game is saved before it too.
    fn play_on(&mut self) -> Result<()> {
        self.was_hinted = false;
        self.save();
        let played = self.preparation.while_waiting(|| self.session.play_on(&mut self.said));
        self.save();
        played?;
        self.show_screen()
    }

    /// Takes lines until one changes the game, or ends it.
    fn take_input(&mut self) -> Result<Next> {
        loop {
            let line = match self.pending_line.take() {
                None => self.console.ask(&(self.session.prompt()? + "> "))?,
                pending_line => pending_line,
            };
            let Some(line) = line else { return self.leave() };
            let next = if line.is_empty() && self.session.scorekeeper.game().is_over() {
                Next::Quit
            } else {
                match show_if_error(self.session.read(&line))? {
                    Some(Input::Instruction(instruction)) => self.run_instruction(instruction, None)?,
                    Some(Input::Steps(steps)) => self.take(&steps)?,
                    Some(Input::RollsQuestion(question)) => self.ask_about_rolls(&line, &question)?,
                    Some(Input::Edit(proposal)) if self.may_drop_undone()? => {
                        show_if_error(self.session.apply_edit(*proposal, &mut self.said))?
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
            self.chances.cancel();
        }
        let chances = match self.session.due_standings()? {
            Some(scoreboard) => self.wait_for_chances(scoreboard),
            None => None,
        };
        if let Err(failure) = self.saved_game.check() {
            self.said.warning(format_args!("The game is not saved: {failure}. 'save FILE' puts it elsewhere."));
        }
        let Screen { cards, rest } = self.session.screen(std::mem::take(&mut self.said), chances.as_ref())?;
        let mut parts = vec![std::mem::take(&mut self.greeting), cards, rest];
        // The cards are left out if the screen is too short. The prompt takes the last row.
        if parts.iter().map(|part| lay_out(part).lines().count()).sum::<usize>() >= self.console.rows() {
            parts.remove(1);
        }
        parts.iter().try_for_each(show_document)?;
        if self.console.is_terminal() {
            self.preparation.update(self.session.cards_to_prepare());
        }
        Ok(())
    }

    /// The chances of winning, if they come in time for this screen.
    fn wait_for_chances(&mut self, scoreboard: Scoreboard) -> Option<ShownChances> {
        // Piped input that has asked for the standings, or has sent its next line already, waits as long as it takes.
        // Nobody is at the prompt, and the output is then the same on each run.
        let is_asked = scoreboard.rounds.is_none();
        let is_scripted = self.console.has_script_ahead() || (is_asked && !self.console.is_terminal());
        // The chances of a large game take too long to wait for at every round.
        if is_scripted && !is_asked && self.session.scorekeeper.game().rules().is_large() {
            return None;
        }
        let timeout = if is_scripted { Duration::MAX } else { CHANCES_TIMEOUT };
        match self.chances.start(scoreboard).recv_timeout(timeout).ok()? {
            Ok(chances) => chances,
            Err(refusal) => {
                add_error(&mut self.said, &refusal);
                None
            }
        }
    }

    /// A game that cannot be saved is still worth finishing.
    fn save(&mut self) {
        if self.saved_game.save(self.session.scorekeeper.record()) {
            let name = self.saved_game.name();
            self.said
                .warning(format_args!("Something else has changed the record, so this game is now saved as {name}"));
        }
    }

    /// Dice that come with their move are kept if the move is taken back.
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
            if let Some(next) = self.offer_to_take_back(action)? {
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
        match self.preparation.while_waiting(|| self.session.take(steps, &mut self.said)) {
            Err(error) if error.kind() != ErrorKind::Cancelled => add_error(&mut self.said, &error),
            Err(cancelled) => {
                self.save();
                return Err(cancelled.into());
            }
            Ok(()) => {}
        }
        Ok(Next::Screen)
    }

    /// People who enter only a turn's final dice seem to stop at every first roll. If the coach was silent and sees
    /// that, it asks once. Piped input is never asked, since its next line was not meant as the answer.
    fn ask_about_final_dice(&mut self, action: Action) -> Result<()> {
        let was_silent = self.session.scorekeeper.coach() != CoachMode::Advise && !self.was_hinted;
        let may_ask = was_silent && self.console.is_terminal() && !self.has_asked_about_final_dice;
        if !may_ask || !self.session.should_ask_final_dice(action)? {
            return Ok(());
        }
        self.has_asked_about_final_dice = true;
        let Some(answer) = self.console.ask("Were those the turn's final dice, after rolling again? [Y/n]> ")? else {
            return Ok(());
        };
        match is_yes(&answer).or(answer.is_empty().then_some(true)) {
            Some(are_final) => {
                self.session.run_instruction(Instruction::FinalDice(are_final), None, &mut self.said)?;
                self.said.line("final-dice yes or final-dice no changes that.");
                self.save();
            }
            None => self.pending_line = Some(answer),
        }
        Ok(())
    }

    /// Asks how many rolls the turn of a line took, and then takes the line again with the answer. Piped input is
    /// refused, since its next line was not meant as the answer.
    fn ask_about_rolls(&mut self, line: &str, question: &RollsQuestion) -> Result<Next> {
        if !self.console.is_terminal() {
            show_error(&question.refusal(line))?;
            return Ok(Next::SamePrompt);
        }
        loop {
            let answer = self.console.ask(&(wording::play::rolls_prompt(question) + "> "))?;
            if let Some(rolls) = answer.as_ref().and_then(|answer| question.read_answer(answer)) {
                self.pending_line = Some(RollsQuestion::answered(line, rolls));
                return Ok(Next::SamePrompt);
            }
            let leaves = match answer.map(|answer| self.session.read(&answer)) {
                None | Some(Ok(Input::Instruction(Instruction::Quit))) => true,
                Some(Ok(Input::Instruction(Instruction::Undo(_)))) => false,
                Some(_) => {
                    show(|doc| doc.warning("Type the number of rolls, or undo to leave that turn out."))?;
                    continue;
                }
            };
            show(|doc| doc.warning("That turn was not entered."))?;
            return if leaves { self.leave() } else { Ok(Next::SamePrompt) };
        }
    }

    /// Offers to take back a move, before the next dice are seen. Returns `None` if the move is to stand.
    fn offer_to_take_back(&mut self, action: Action) -> Result<Option<Next>> {
        loop {
            let Some(line) = self.console.ask("Take it back? [Y/n]> ")? else { return self.leave().map(Some) };
            if let Some(takes_back) = is_yes(&line).or(line.is_empty().then_some(true)) {
                return Ok(takes_back.then_some(Next::SamePrompt));
            }
            match self.session.read(&line) {
                Ok(Input::Instruction(instruction)) => match self.run_instruction(instruction, Some(action))? {
                    Next::SamePrompt => {}
                    next => return Ok(Some(next)),
                },
                _ => show(|doc| doc.warning("Type y to take the move back, or n to let it stand."))?,
            }
        }
    }

    /// `pending` is a move that is not taken yet.
    fn run_instruction(&mut self, instruction: Instruction, pending: Option<Action>) -> Result<Next> {
        let is_rematch = matches!(instruction, Instruction::Rematch) && self.session.scorekeeper.game().is_over();
        let mut doc = Document::default();
        self.was_hinted |= matches!(instruction, Instruction::Hint | Instruction::Why);
        let needs_screen = match instruction {
            Instruction::Quit => return self.leave(),
            Instruction::Save(name) => self.save_as(&name, &mut doc).map(|()| false),
            _ if is_rematch && let Err(unsaved) = self.saved_game.check() => {
                Err(unsaved.within("save this game first, with 'save FILE'"))
            }
            _ => self.preparation.while_waiting(|| self.session.run_instruction(instruction, pending, &mut doc)),
        };
        if show_if_error(needs_screen)? != Some(true) {
            show_document(&doc)?;
            return Ok(Next::SamePrompt);
        }
        self.said.0.extend(doc.0);
        if is_rematch {
            self.session.scorekeeper.set_missing_date(now().parse().ok());
            self.saved_game.begin_next(self.session.scorekeeper.record());
            self.said.line(format_args!("Saved  {}", self.saved_game.name()));
        }
        Ok(Next::Screen)
    }

    /// Moves the saved game to a new file, unless `name` is empty, and says where it is.
    fn save_as(&mut self, name: &str, doc: &mut Document) -> Result<(), Error> {
        if !name.is_empty() {
            self.saved_game.move_to(name, self.session.scorekeeper.record())?;
        }
        self.saved_game.check()?;
        doc.line(format_args!("Saved  {}", self.saved_game.name()));
        Ok(())
    }

    fn leave(&mut self) -> Result<Next> {
        show_document(&std::mem::take(&mut self.said))?;
        Ok(Next::Quit)
    }

    /// Whether to go on with an input that discards whole undone turns. A terminal is asked, and piped input only gets
    /// a warning.
    fn may_drop_undone(&mut self) -> Result<bool> {
        match self.session.turns_at_stake()? {
            0 => {}
            turns if self.console.is_terminal() => {
                show(|doc| doc.warning(at_stake(turns, false)))?;
                let answer = self.console.ask("Go on? [y/N]> ")?.unwrap_or_default();
                let goes_on = is_yes(&answer);
                self.pending_line = Some(answer).filter(|line| goes_on.is_none() && !line.is_empty());
                return Ok(goes_on == Some(true));
            }
            turns => self.said.warning(at_stake(turns, true)),
        }
        Ok(true)
    }
}
