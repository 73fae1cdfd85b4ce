//! A game in progress, with its bots and its coach. The terminal's prompt and the `step` question both run on it.

use super::Engine;
use crate::analysis::Advised;
use crate::analysis::goals::late_win;
use crate::analysis::odds::Odds;
use crate::analysis::review::GradedBy;
use crate::game::{CoachMode, Game, Position, Record, Scorekeeper, Step};
use crate::notation::{INPUT_HELP, Instruction, read_steps};
use crate::rules::Action;
use crate::text::{ErrorKind, Result, count, refuse};
use crate::wording::position::short_move;
use crate::wording::review::verdict;
use crate::wording::{self, Document, capital};

/// The points that a move may lose before the warning coach speaks.
const DEFAULT_THRESHOLD: f64 = 1.0;
const OPTIONS_SHOWN: usize = 6;

/// Each method adds what it has to say to the document that it is given.
pub(crate) struct Session<'a> {
    engine: &'a Engine,
    pub(crate) keeper: Scorekeeper,
    /// Whether it outlives this input, so that an undo can be taken back.
    pub(super) can_redo: bool,
    /// Whether the coach goes by lookahead, where it goes by the chance of winning.
    is_quick: bool,
}

impl<'a> Session<'a> {
    pub(crate) fn new(engine: &'a Engine, record: Record, is_quick: bool) -> Result<Self> {
        // The table is solved, or refused, before the first prompt.
        engine.table(record.rules())?;
        Ok(Self { engine, keeper: Scorekeeper::new(record)?, can_redo: true, is_quick })
    }

    /// Takes every step that nobody has to type.
    pub(crate) fn play_on(&mut self, doc: &mut Document) -> Result<()> {
        let engine = self.engine;
        let bot = |position: &Position| Ok(engine.advised(position.clone(), None, 1)?.advice.best().action());
        while let Some(taken) = self.keeper.take_automatic(bot)? {
            wording::play::step(doc, &self.keeper, &taken);
        }
        Ok(())
    }

    /// What a player sees before the prompt: the cards and the advice, or the result.
    pub(crate) fn present(&self, doc: &mut Document) -> Result<()> {
        let (keeper, game) = (&self.keeper, self.keeper.game());
        if game.is_over() {
            let reviews = self.engine.analyst(game.rules())?.review(keeper.record(), GradedBy::Points)?;
            wording::play::result(doc, keeper, &reviews);
        } else if game.is_between_turns() {
            wording::play::cards(doc, keeper, game);
        } else if let Some(advised) = self.shown_advice()? {
            wording::advice::brief(doc, &advised, game.cards().len() > 1);
        }
        Ok(())
    }

    pub(crate) fn prompt(&self) -> Result<String> {
        Ok(wording::play::prompt(&self.keeper, self.default_move()?))
    }

    /// The legal steps that a line stands for.
    pub(crate) fn read(&self, line: &str) -> Result<Vec<Step>> {
        if self.keeper.game().is_over() {
            refuse!(Position, "the game is over; undo corrects it");
        }
        match line.is_empty().then(|| self.default_move()).transpose()?.flatten() {
            Some(action) => Ok(vec![Step::Move(action)]),
            None => read_steps(self.keeper.game(), line),
        }
    }

    /// Has the warning coach speak, if these steps are a move that loses too much. Returns that move.
    pub(crate) fn warn(&self, steps: &[Step], doc: &mut Document) -> Result<Option<Action>> {
        let (&[Step::Move(action)], CoachMode::Warn) = (steps, self.keeper.coach()) else { return Ok(None) };
        let Some(advised) = self.advice(self.keeper.game())? else { return Ok(None) };
        let judged = self.engine.judge(&advised, action)?;
        if judged.severity() <= self.keeper.record().threshold.unwrap_or(DEFAULT_THRESHOLD) {
            return Ok(None);
        }
        doc.warning(format_args!("{}.", capital(&verdict(&judged))));
        Ok(Some(action))
    }

    pub(crate) fn take(&mut self, steps: &[Step], doc: &mut Document) -> Result<()> {
        for &step in steps {
            let taken = self.keeper.take(step)?;
            wording::play::step(doc, &self.keeper, &taken);
        }
        Ok(())
    }

    /// `pending` is a move that was warned of and is not taken yet. Returns whether the prompt at hand is done with.
    pub(crate) fn obey(
        &mut self,
        instruction: Instruction,
        pending: Option<Action>,
        doc: &mut Document,
    ) -> Result<bool> {
        let game = self.keeper.game();
        match instruction {
            Instruction::Undo(steps) => match self.keeper.undo(steps - usize::from(pending.is_some()))? {
                0 if pending.is_none() => refuse!(Usage, "there is nothing to undo"),
                0 => {}
                steps if self.can_redo => {
                    doc.line(format_args!("Undid {}; redo takes that back.", count(steps, "step")))
                }
                steps => doc.line(format_args!("Undid {}.", count(steps, "step"))),
            },
            Instruction::Redo if !self.can_redo => {
                refuse!(Usage, "a record holds no undone step; send the one from before the undo")
            }
            Instruction::Redo => {
                if !self.keeper.redo()? {
                    refuse!(Usage, "there is no undo to take back");
                }
            }
            Instruction::Coach(coach) => self.keeper.set_coach(coach),
            Instruction::Quit => {}
            Instruction::Why => self.why(pending, doc)?,
            Instruction::Odds if game.is_over() => refuse!(Usage, "no box is left to make"),
            Instruction::Odds => {
                wording::odds::write(doc, game.card(), &Odds::new(game.rules(), self.keeper.last_roll()?.as_ref()))
            }
            Instruction::Card => wording::play::cards(doc, &self.keeper, game),
            Instruction::Help => doc.line(INPUT_HELP),
            Instruction::Hint => match self.advice(game)? {
                Some(advised) => wording::advice::options(doc, &advised, OPTIONS_SHOWN),
                None => refuse!(Usage, "there is no move to make yet"),
            },
        }
        Ok(matches!(instruction, Instruction::Undo(_) | Instruction::Redo | Instruction::Coach(_)))
    }

    /// The coach's advice for the decision that a game waits for, if it waits for one.
    fn advice(&self, game: &Game) -> Result<Option<Advised>> {
        let Some(position) = game.position() else { return Ok(None) };
        let advised = match self.engine.advised(position.clone(), late_win(game, self.is_quick)?, usize::MAX) {
            // Under a tight memory limit the game goes on, with advice for score.
            Err(error) if error.kind() == ErrorKind::Limit => self.engine.advised(position, None, usize::MAX),
            advised => advised,
        };
        advised.map(Some)
    }

    fn shown_advice(&self) -> Result<Option<Advised>> {
        if self.keeper.coach() == CoachMode::Advise { self.advice(self.keeper.game()) } else { Ok(None) }
    }

    /// What an empty line takes: the advice where it is shown, or the only move there is.
    fn default_move(&self) -> Result<Option<Action>> {
        let only = |actions: Vec<Action>| actions.first().copied().filter(|_| actions.len() == 1);
        let only = self.keeper.game().position().and_then(|position| only(position.actions().collect()));
        Ok(self.shown_advice()?.map(|advised| advised.advice.best().action()).or(only))
    }

    /// The reasons at the decision at hand or, without one, at the last.
    fn why(&self, pending: Option<Action>, doc: &mut Document) -> Result<()> {
        let (mut advised, other) = match self.advice(self.keeper.game())? {
            Some(advised) => (advised, pending),
            None => {
                let last = self.keeper.last_move()?;
                let advised = last.as_ref().map(|(_, game)| self.advice(game)).transpose()?.flatten();
                let Some((advised, (action, _))) = advised.zip(last) else {
                    refuse!(Usage, "there is no keep or choice of box to explain yet");
                };
                doc.line(format_args!("The last move was to {}.", short_move(&advised.position, action)));
                (advised, Some(action))
            }
        };
        let moves = advised.advice.best_beside(other);
        self.engine.explain(&mut advised, &moves)?;
        wording::advice::options(doc, &advised, OPTIONS_SHOWN);
        wording::reasons::write(doc, &advised);
        Ok(())
    }
}
