//! The built-in bots. A [`Bot`] names a policy, and a [`BotPlayer`] solves turns for it and chooses its moves.
//! Simulations, exports, drills and the opponents in `play` all use this one implementation.

use std::sync::Arc;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::quantized::QuantizedDistributions;
use crate::analysis::goals::payoff::FinalPayoffs;
use crate::analysis::goals::{SolvedGoal, payoff};
use crate::analysis::guide::definition::Guide;
use crate::game::{Card, Game, Position, SeededDraws, Step, Turn};
use crate::rules::{Action, Decision, Rules, State};
use crate::solver::{Block, BonusStages, Policy, SolvedTurn, StateAndTotal, Values, decode, loss_against};
use crate::text::Result;

pub(crate) enum Bot {
    Optimal,
    /// The most expected points this turn, bonuses included.
    Greedy,
    /// Any legal move, each as likely.
    Random,
    /// The best chance of a goal, which is solved for every turn that the bot is asked about.
    Goal(Arc<SolvedGoal>),
    /// Lookahead for the win, in a simulation. It holds every distribution, and so needs no solve of a goal for each
    /// turn.
    Win(Arc<QuantizedDistributions>),
    Guide(Guide),
}

/// A bot with the solved turns of up to eight states of one row.
pub(crate) struct BotPlayer<'a> {
    values: &'a Values,
    bot: &'a Bot,
    expected: Policy<'a>,
    /// Whether `expected` has the moves of its turn.
    has_moves: bool,
    /// The same turns, solved for the bot's own objective if it has one.
    own_turn: SolvedTurn,
    block: Block,
}

impl<'a> BotPlayer<'a> {
    pub(crate) fn new(values: &'a Values, bot: &'a Bot) -> Self {
        Self {
            values,
            bot,
            expected: Policy::new(values),
            has_moves: false,
            own_turn: values.turn(),
            block: Block::of(State::default()),
        }
    }

    /// Takes the state and the total of each lane, as its turn begins. `others` gives those of a lane's opponents.
    pub(crate) fn solve(&mut self, lanes: &[StateAndTotal], others: impl Fn(usize) -> Vec<StateAndTotal>) {
        let block = Block::new(lanes[0].state.row, &lanes.iter().map(|lane| lane.state.upper).collect::<Vec<_>>());
        self.values.solve_turn(&mut self.expected.turn, &block);
        self.block = block;
        self.has_moves = false;
        match self.bot {
            Bot::Goal(solved) => solved.solve_turn(&mut self.own_turn, lanes),
            Bot::Greedy => self.own_turn.solve_for_points(lanes),
            Bot::Win(distributions) => {
                let of_lane = |(lane, &start): (usize, _)| {
                    let finals: Vec<_> =
                        others(lane).into_iter().map(|other| distributions.final_scores(other)).collect();
                    FinalPayoffs::new(self.values.rules(), start, &payoff::against(&finals, None), 0)
                };
                let payoffs: Vec<_> = lanes.iter().enumerate().map(of_lane).collect();
                let level = self.own_turn.level();
                self.own_turn.solve_for(lanes, |lane, next| distributions.mean_payoff(level, &payoffs[lane], next));
            }
            Bot::Optimal | Bot::Random | Bot::Guide(_) => {}
        }
    }

    /// Finds the best move for every hand at once, if enough games play the solved turns for that to be quicker.
    pub(crate) fn prepare_for(&mut self, games: usize) {
        const MANY: usize = 64;
        self.has_moves = games >= MANY && matches!(self.bot, Bot::Optimal);
        if self.has_moves {
            self.expected.list_moves(BonusStages::Solve);
        }
    }

    /// Solves the turn that a game is at, in the first lane.
    pub(crate) fn solve_for(&mut self, game: &Game) {
        self.solve(&[StateAndTotal::of(game.card())], |_| game.opponents().map(StateAndTotal::of).collect());
    }

    /// The turn that is solved for expected score, if its first lane is for this state.
    pub(crate) fn expected_turn_of(&self, state: State) -> Option<&SolvedTurn> {
        (self.block.state(0) == state).then_some(&self.expected.turn)
    }

    /// Plays game `number` of a seed up to its next decision, makes the move, and returns the position before the move.
    /// Returns `None` once the game is over. Every call for a turn must go to the same player.
    pub(crate) fn play_decision(&mut self, game: &mut Game, seed: u64, number: u64) -> Result<Option<Position>> {
        while !game.is_over() {
            if game.is_between_turns() {
                self.solve_for(game);
            }
            let draws = SeededDraws::of(game, seed, number);
            let position = game.position();
            let step = draws.next(game.rules(), game.turn());
            game.apply(step.unwrap_or_else(|decision| Step::Move(self.choose(0, game.turn(), decision, &draws))))?;
            if position.is_some() {
                return Ok(position);
            }
        }
        Ok(None)
    }

    #[inline(always)]
    pub(crate) fn choose(&self, lane: usize, turn: &Turn, decision: Decision, draws: &SeededDraws) -> Action {
        match self.bot {
            Bot::Optimal => self.best(lane, turn, decision),
            Bot::Greedy => self.own_turn.best(lane, turn.stage, decision),
            Bot::Goal(_) | Bot::Win(_) => self.own_turn.best_then_by(&self.expected.turn, lane, turn.stage, decision),
            Bot::Guide(guide) => {
                let dice = decision.dice().unwrap_or_else(|| unreachable!("a guide is for rules without reels"));
                guide.choose(self.values.rules(), self.block.state(lane), turn.stage, dice)
            }
            Bot::Random => random_move(self.values.rules(), turn, decision, draws),
        }
    }

    /// The best move for expected score.
    #[inline(always)]
    pub(crate) fn best(&self, lane: usize, turn: &Turn, decision: Decision) -> Action {
        match decision {
            Decision::Rolled(dice) if self.has_moves => decode(self.expected.moves(turn.stage)[dice.index()].0[lane]),
            _ => self.expected.turn.best(lane, turn.stage, decision),
        }
    }

    /// The expected points that a legal move loses.
    #[inline]
    pub(crate) fn loss(&self, lane: usize, turn: &Turn, decision: Decision, action: Action) -> f64 {
        let expected = &self.expected.turn;
        let best = expected.best_value(lane, turn.stage, decision);
        loss_against(best, expected.value(lane, turn.stage, decision, action))
    }
}

impl Analyzer {
    /// A bot's move in a game that waits for a decision. `seed` gives the choices of a random bot.
    pub(crate) fn bot_move(&self, bot: &Bot, game: &Game, decision: Decision, seed: u64) -> Result<Action> {
        let draws = SeededDraws::of(game, seed, 0);
        let turn = game.turn();
        Ok(match bot {
            // These two need no values, so they never wait for a solve.
            Bot::Random => random_move(self.rules(), turn, decision, &draws),
            Bot::Greedy => self.table.with_greedy_turn(game.card(), |solved| solved.best(0, turn.stage, decision)),
            _ => {
                let values = self.turn_values(game.card().state())?;
                let mut player = BotPlayer::new(&values, bot);
                player.solve_for(game);
                player.choose(0, turn, decision, &draws)
            }
        })
    }
}

#[inline(always)]
fn random_move(rules: &Rules, turn: &Turn, decision: Decision, draws: &SeededDraws) -> Action {
    let mut actions = rules.actions(turn.row, turn.stage, decision);
    let choice = draws.choice(turn, actions.clone().count());
    actions.nth(choice).unwrap_or_else(|| unreachable!("there is no move at {decision:?}"))
}

/// The decisions of seeded games from a card, one game after another, without end. Each stops after its `last_turn`.
pub(crate) fn positions<'a>(
    values: &'a Values,
    start: &'a Card,
    last_turn: usize,
    bot: &'a Bot,
    seed: u64,
) -> impl Iterator<Item = Result<Position>> {
    let new_game = || Game::from_cards(vec![start.clone()]);
    let mut player = BotPlayer::new(values, bot);
    let mut game = new_game();
    let mut number = 0;
    std::iter::from_fn(move || {
        loop {
            if game.turn_number() <= last_turn
                && let Some(position) = player.play_decision(&mut game, seed, number).transpose()
            {
                return Some(position);
            }
            game = new_game();
            number += 1;
        }
    })
}
