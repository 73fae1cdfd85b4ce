//! The parts of a game that need the solver: the coach's advice, warnings and reasons, and the bots' moves. A `Session`
//! holds a [`Coach`], and calls it at each decision.

use crate::analysis::AdvisedPosition;
use crate::analysis::goals::{CoachedGoal, coached_goal};
use crate::analysis::memory::{Need, first_turn_for_advice};
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::{GradedBy, Review};
use crate::analysis::simulate::bots::Bot;
use crate::engine::Engine;
use crate::game::{BotKind, CoachMode, Game, Goal, Position, Record, Scorekeeper, Step};
use crate::rules::Action;
use crate::solver::if_it_fits;
use crate::text::{Result, refuse};
use crate::wording::position::short_move;
use crate::wording::review::verdict;
use crate::wording::{self, Document, capital};

const OPTIONS_SHOWN: usize = 6;

#[derive(Clone, Copy)]
pub(super) struct Coach<'a> {
    pub engine: &'a Engine,
    pub is_quick: bool,
    /// Whether advice and warnings that nobody has asked for may wait for the solve of a large game.
    pub waits: bool,
}

impl Engine {
    /// Whether to ask the players if they enter only final dice. Call it only if the coach gave no advice here.
    pub(in crate::engine) fn should_ask_final_dice(
        &self,
        record: &Record,
        game: &Game,
        played: Action,
    ) -> Result<bool> {
        let is_open =
            record.final_dice.is_none() && matches!(played, Action::Score(_)) && record.may_show_final_dice(game);
        // Where the number of rolls matters, the players are asked for that instead.
        let Some(position) = game.position().filter(|_| is_open && !game.depends_on_roll_count(played)) else {
            return Ok(false);
        };
        let graded = if_it_fits(self.analyzer(game.rules())?.without_waiting().grade_move(&position, played, None))?;
        Ok(graded.is_some_and(|graded| matches!(graded.best, Action::Keep(_)) && graded.grade() >= Grade::Mistake))
    }
}

impl Coach<'_> {
    /// The move of the bot whose turn it is. If its goal does not fit in memory, it plays for points and says so.
    /// If even the values of a large game do not, it plays for the points of the turn.
    pub fn bot_move(self, record: &Record, game: &Game, position: Position, doc: &mut Document) -> Result<Action> {
        let player = &record.players[game.seat()];
        let kind = player.bot.unwrap_or(BotKind::Optimal);
        let goal = match kind {
            BotKind::Target(target) => Some(Goal::target(target)?.quick_if(self.is_quick)),
            BotKind::Win if game.present_seats().count() > 1 => Some(record.win_goal(game)?.quick_if(true)),
            _ => None,
        };
        let mut bot = self.engine.bot_without_goal(kind, game.rules())?;
        if let Some(goal) = goal {
            bot = if_it_fits(self.engine.solved_goal(game.card(), &goal))?.map(|(_, solved)| Bot::Goal(solved));
            if bot.is_none() && position.roll == 1 {
                wording::coach::bot_without_goal(doc, &player.name, &goal);
            }
        }
        let analyzer = self.engine.analyzer(game.rules())?;
        let choose = |bot: &Bot| analyzer.bot_move(bot, game, position.decision, record.seed.unwrap_or(0));
        let chosen = choose(&bot.unwrap_or(Bot::Optimal));
        if !game.rules().is_large() || !chosen.as_ref().is_err_and(|error| error.memory_needed().is_some()) {
            return chosen;
        }
        if position.roll == 1 {
            wording::coach::bot_without_table(doc, &player.name);
        }
        choose(&Bot::Greedy)
    }

    /// Whether it can speak of the current decision unasked. In a large game the values may not fit, or not be solved yet.
    fn is_ready(self, game: &Game) -> Result<bool> {
        if !game.rules().is_large() || game.position().is_none() {
            return Ok(true);
        }
        let analyzer = self.engine.analyzer(game.rules())?;
        let analyzer = if self.waits { analyzer } else { analyzer.without_waiting() };
        Ok(if_it_fits(analyzer.turn_values(game.card().state()))?.is_some())
    }

    /// The advice before a move, where the coach gives it unasked.
    pub fn advise(self, scorekeeper: &Scorekeeper, doc: &mut Document) -> Result<()> {
        if let Some(advised) = self.shown(scorekeeper)? {
            wording::advice::brief(doc, &advised, scorekeeper.game().present_seats().count() > 1);
            wording::coach::postponed_goal(doc, &advised);
        } else if scorekeeper.coach() == CoachMode::Advise && scorekeeper.game().position().is_some() {
            let game = scorekeeper.game();
            match first_turn_for_advice(game.card(), &self.engine.work) {
                turn if turn > game.turn_number() => doc.paragraph(wording::coach::later("Advice", turn)),
                _ => wording::coach::still_solving(doc),
            }
        }
        Ok(())
    }

    /// What an empty line takes: the advice where it is shown, or the only move there is.
    pub fn default_move(self, scorekeeper: &Scorekeeper) -> Result<Option<Action>> {
        let only = |actions: Vec<Action>| actions.first().copied().filter(|_| actions.len() == 1);
        let only = scorekeeper.game().position().and_then(|position| only(position.actions().collect()));
        Ok(self.shown(scorekeeper)?.map(|advised| advised.advice.best().action()).or(only))
    }

    /// Writes a warning if the coach is set to warn and the move loses too much. Returns whether it did.
    pub fn warn(self, scorekeeper: &Scorekeeper, action: Action, doc: &mut Document) -> Result<bool> {
        if scorekeeper.coach() != CoachMode::Warn || !self.is_ready(scorekeeper.game())? {
            return Ok(false);
        }
        let Some(advised) = self.advice_on(scorekeeper.record(), scorekeeper.game(), action)? else { return Ok(false) };
        let graded = self.engine.grade_move(&advised, action)?;
        let is_costly = graded.severity() > scorekeeper.record().warning_threshold();
        if is_costly {
            doc.warning(format_args!("{}.", capital(&verdict(&graded))));
            wording::coach::postponed_goal(doc, &advised);
        }
        Ok(is_costly)
    }

    pub fn hint(self, scorekeeper: &Scorekeeper, doc: &mut Document) -> Result<()> {
        let Some(advised) = self.advice(scorekeeper.record(), scorekeeper.game())? else {
            refuse!(Usage, "there is no move to make yet")
        };
        wording::coach::postponed_goal(doc, &advised);
        wording::advice::options(doc, &advised, OPTIONS_SHOWN);
        Ok(())
    }

    /// The reasons at the current decision or, without one, at the last.
    pub fn why(self, scorekeeper: &Scorekeeper, pending: Option<Action>, doc: &mut Document) -> Result<()> {
        let game = scorekeeper.game();
        if game.position().is_some() {
            self.engine.work.require("giving the reasons", &[Need::BoxMeans(game.card())])?;
        }
        let (mut advised, other) = match self.advice(scorekeeper.record(), scorekeeper.game())? {
            Some(advised) => (advised, pending),
            None => {
                let last = match scorekeeper.last_move()? {
                    Some((action, game)) => self.advice_on(scorekeeper.record(), &game, action)?.zip(Some(action)),
                    None => None,
                };
                let Some((advised, action)) = last else {
                    refuse!(Usage, "there is no keep or choice of box to explain yet");
                };
                doc.line(format_args!("The last move was to {}.", short_move(&advised.position, action)));
                (advised, Some(action))
            }
        };
        self.engine.explain(&mut advised, other)?;
        wording::coach::postponed_goal(doc, &advised);
        wording::reasons::write(doc, &advised);
        Ok(())
    }

    /// The advice for the decision that a game waits for, if there is one.
    fn advice(self, record: &Record, game: &Game) -> Result<Option<AdvisedPosition>> {
        game.position()
            .map(|position| self.advice_for_goal(position, coached_goal(record, game, self.is_quick)?))
            .transpose()
    }

    /// The same for the position in which a move is graded.
    fn advice_on(self, record: &Record, game: &Game, played: Action) -> Result<Option<AdvisedPosition>> {
        let position = record.graded_position(game, played);
        position.map(|position| self.advice_for_goal(position, coached_goal(record, game, self.is_quick)?)).transpose()
    }

    /// A review of each player. Only the moves that lose points are graded by their goal, since that is enough to tell
    /// the points that were spent on it. There is none if it would have to wait for the solve of a large game.
    pub fn reviews(self, record: &Record) -> Result<Option<Vec<Review>>> {
        let analyzer = self.engine.analyzer(record.rules())?.without_waiting();
        let reviews = if_it_fits(analyzer.review(record, GradedBy::Points))?;
        let is_whole = |reviews: &Vec<Review>| reviews.iter().all(|review| review.skipped_turns == 0);
        let Some(mut reviews) = reviews.filter(is_whole) else { return Ok(None) };
        let mut moves = vec![0; reviews.len()];
        record.replay_with(|game, step| {
            let Step::Move(played) = step else { return Ok(()) };
            let review = &mut reviews[game.seat()];
            let graded = &mut review.decisions[moves[game.seat()]];
            moves[game.seat()] += 1;
            if graded.loss > 0.0
                && let Some(advised) = self.advice_on(record, game, played)?
            {
                graded.goal = self.engine.grade_move(&advised, played)?.goal;
                review.moves_without_goal += usize::from(advised.postponed_goal.is_some());
            }
            Ok(())
        })?;
        Ok(Some(reviews))
    }

    /// The advice that the coach gives unasked, if it gives any.
    fn shown(self, scorekeeper: &Scorekeeper) -> Result<Option<AdvisedPosition>> {
        if scorekeeper.coach() == CoachMode::Advise && self.is_ready(scorekeeper.game())? {
            self.advice(scorekeeper.record(), scorekeeper.game())
        } else {
            Ok(None)
        }
    }

    /// The advice for a goal, or for the expected score if the goal does not fit in memory.
    fn advice_for_goal(self, position: Position, goal: CoachedGoal) -> Result<AdvisedPosition> {
        let postponed_goal = match goal {
            CoachedGoal::Points => None,
            CoachedGoal::Postponed(goal) => Some(goal),
            CoachedGoal::Goal(goal) => {
                let advised = self.engine.advise_position(position.clone(), Some(goal.clone()), usize::MAX);
                if let Some(advised) = if_it_fits(advised)? {
                    return Ok(advised);
                }
                Some(goal)
            }
        };
        Ok(AdvisedPosition { postponed_goal, ..self.engine.advise_position(position, None, usize::MAX)? })
    }
}
