//! The solver's part at a table: what the coach says, and how the bots move.

use crate::analysis::AdvisedPosition;
use crate::analysis::goals::coached_goal;
use crate::analysis::guide::USUAL_LENGTH;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::{GradedBy, Review};
use crate::engine::Engine;
use crate::game::{BotKind, CoachMode, Game, Goal, Position, Record, Scorekeeper, SeededDraws, Step};
use crate::rules::Action;
use crate::text::{ErrorKind, Result, refuse};
use crate::wording::position::short_move;
use crate::wording::review::verdict;
use crate::wording::{self, Document, capital};

const OPTIONS_SHOWN: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Coach<'a> {
    pub engine: &'a Engine,
    pub is_quick: bool,
}

impl Engine {
    /// Whether to ask the players if they enter only final dice. It is for a coach who has not advised on this move.
    pub(in crate::engine) fn doubts_first_roll(&self, record: &Record, game: &Game, played: Action) -> Result<bool> {
        let is_open =
            record.final_dice.is_none() && matches!(played, Action::Score(_)) && record.may_show_final_dice(game);
        let Some(position) = game.position().filter(|_| is_open) else { return Ok(false) };
        let judged = self.analyzer(game.rules())?.judge(&position, played, None);
        Ok(matches!(judged.best, Action::Keep(_)) && judged.grade() >= Grade::Mistake)
    }
}

impl Coach<'_> {
    /// Each kind moves as it does in `simulate`. `position` is the game's.
    pub fn bot_move(self, record: &Record, game: &Game, position: Position) -> Result<Action> {
        let advised = match record.players[game.seat()].bot {
            Some(BotKind::Random) => {
                let actions: Vec<Action> = position.actions().collect();
                return Ok(
                    actions[SeededDraws::of(game, record.seed.unwrap_or(0), 0).choice(game.turn(), actions.len())]
                );
            }
            Some(BotKind::Guide) if let Some(dice) = position.dice() => {
                let page = self.engine.guide(game.rules(), USUAL_LENGTH)?;
                return Ok(page.choose(game.rules(), position.card.state(), position.stage.left, dice));
            }
            Some(BotKind::Greedy) => self.engine.advised_for_this_turn(position, 1),
            Some(BotKind::Target(target)) => {
                self.advised(position, Some(Goal::target(target)?.quick_if(self.is_quick)))
            }
            Some(BotKind::Win) if game.present().count() > 1 => {
                self.advised(position, Some(record.win(game)?.quick_if(true)))
            }
            _ => self.advised(position, None),
        };
        Ok(advised?.advice.best().action())
    }

    /// The advice before a move, where the coach gives it unasked.
    pub fn advise(self, keeper: &Scorekeeper, doc: &mut Document) -> Result<()> {
        if let Some(advised) = self.shown(keeper)? {
            wording::advice::brief(doc, &advised, keeper.game().present().count() > 1);
        }
        Ok(())
    }

    /// What an empty line takes: the advice where it is shown, or the only move there is.
    pub fn default_move(self, keeper: &Scorekeeper) -> Result<Option<Action>> {
        let only = |actions: Vec<Action>| actions.first().copied().filter(|_| actions.len() == 1);
        let only = keeper.game().position().and_then(|position| only(position.actions().collect()));
        Ok(self.shown(keeper)?.map(|advised| advised.advice.best().action()).or(only))
    }

    /// Returns whether it spoke.
    pub fn warn(self, keeper: &Scorekeeper, action: Action, doc: &mut Document) -> Result<bool> {
        let advice =
            (keeper.coach() == CoachMode::Warn).then(|| self.advice_on(keeper.record(), keeper.game(), action));
        let Some(advised) = advice.transpose()?.flatten() else { return Ok(false) };
        let judged = self.engine.judge(&advised, action)?;
        let is_costly = judged.severity() > keeper.record().warning_threshold();
        if is_costly {
            doc.warning(format_args!("{}.", capital(&verdict(&judged))));
        }
        Ok(is_costly)
    }

    pub fn hint(self, keeper: &Scorekeeper, doc: &mut Document) -> Result<()> {
        let Some(advised) = self.advice(keeper.record(), keeper.game())? else {
            refuse!(Usage, "there is no move to make yet")
        };
        wording::advice::options(doc, &advised, OPTIONS_SHOWN);
        Ok(())
    }

    /// The reasons at the decision at hand or, without one, at the last.
    pub fn why(self, keeper: &Scorekeeper, pending: Option<Action>, doc: &mut Document) -> Result<()> {
        let (mut advised, other) = match self.advice(keeper.record(), keeper.game())? {
            Some(advised) => (advised, pending),
            None => {
                let last = keeper.last_move()?;
                let advised = last
                    .as_ref()
                    .map(|(action, game)| self.advice_on(keeper.record(), game, *action))
                    .transpose()?
                    .flatten();
                let Some((advised, (action, _))) = advised.zip(last) else {
                    refuse!(Usage, "there is no keep or choice of box to explain yet");
                };
                doc.line(format_args!("The last move was to {}.", short_move(&advised.position, action)));
                (advised, Some(action))
            }
        };
        self.engine.explain(&mut advised, other)?;
        wording::reasons::brief(doc, &advised);
        Ok(())
    }

    /// For the decision that a game waits for, if it waits for one.
    fn advice(self, record: &Record, game: &Game) -> Result<Option<AdvisedPosition>> {
        game.position().map(|position| self.advised(position, coached_goal(record, game, self.is_quick)?)).transpose()
    }

    /// The same for the position in which a move is graded.
    fn advice_on(self, record: &Record, game: &Game, played: Action) -> Result<Option<AdvisedPosition>> {
        let position = record.graded_position(game, played);
        position.map(|position| self.advised(position, coached_goal(record, game, self.is_quick)?)).transpose()
    }

    /// A review of each player. Only the moves that lose points are graded by their goal, since that is enough to tell
    /// the points that were spent on it.
    pub fn reviews(self, record: &Record) -> Result<Vec<Review>> {
        let mut reviews = self.engine.analyzer(record.rules())?.review(record, GradedBy::Points)?;
        let mut moves = vec![0; reviews.len()];
        record.walk(|game, step| {
            let Step::Move(played) = step else { return Ok(()) };
            let judged = &mut reviews[game.seat()].decisions[moves[game.seat()]];
            moves[game.seat()] += 1;
            if judged.loss > 0.0
                && let Some(advised) = self.advice_on(record, game, played)?
            {
                judged.goal = self.engine.judge(&advised, played)?.goal;
            }
            Ok(())
        })?;
        Ok(reviews)
    }

    fn shown(self, keeper: &Scorekeeper) -> Result<Option<AdvisedPosition>> {
        if keeper.coach() == CoachMode::Advise { self.advice(keeper.record(), keeper.game()) } else { Ok(None) }
    }

    fn advised(self, position: Position, goal: Option<Goal>) -> Result<AdvisedPosition> {
        match self.engine.advised(position.clone(), goal, usize::MAX) {
            // Under a tight memory limit the game goes on, for score.
            Err(error) if error.kind() == ErrorKind::Limit => self.engine.advised(position, None, usize::MAX),
            advised => advised,
        }
    }
}
