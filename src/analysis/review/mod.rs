//! Separates luck from skill in a recorded game. [`Analyzer::review`] replays the record and follows each player's
//! expected final score, which starts at *par*, the mean of best play. What a move takes off it is *loss*, and every
//! other change is *luck*. Each move becomes a [`GradedMove`].
//!
//! [`totals`] sums reviews for each player, [`season`] rates games of which only the scores are known, and [`drill`]
//! picks positions to practise.

pub(crate) mod drill;
pub(crate) mod season;
pub(crate) mod totals;

use super::analyzer::Analyzer;
use super::goals::{CoachedGoal, SolvedGoal, coached_goal};
use super::mistakes::MistakeKind;
use super::mistakes::grade::{Grade, POINTS_PER_CHANCE};
use super::mistakes::shape::MoveShape;
use crate::game::{Card, Change, Game, Goal, Phase, Position, Record, Step, Turn};
use crate::rules::{Action, Decision, Entry, Gain, State};
use crate::solver::{Block, SolvedTurn, loss_against, tie_threshold};
use crate::text::{Error, Result};

/// What moves are graded by.
#[derive(Clone, Copy)]
pub(crate) enum GradedBy<'a> {
    Points,
    /// What the coach advises for: the game's own goal, the win late in a game with opponents, and otherwise points.
    Coach {
        is_quick: bool,
    },
    /// A target, which may be solved throughout from a new game.
    Target(&'a Goal, Option<&'a SolvedGoal>),
}

impl GradedBy<'_> {
    pub(crate) fn goal(self, record: &Record, game: &Game) -> Result<CoachedGoal> {
        match self {
            Self::Points => Ok(CoachedGoal::Points),
            Self::Coach { is_quick } => coached_goal(record, game, is_quick),
            Self::Target(goal, _) if game.rules().is_large() => {
                Ok(CoachedGoal::unless_too_large(game.card(), goal.clone()))
            }
            Self::Target(goal, _) => Ok(CoachedGoal::Goal(goal.clone())),
        }
    }

    /// The card and the goal of each turn of a record that is graded by a goal.
    pub(crate) fn goals(self, record: &Record) -> Result<Vec<(Card, Goal)>> {
        let mut goals = Vec::new();
        let mut last_turn = None;
        record.replay_with(|game, _| {
            let Some(Position { card, .. }) = game.position() else { return Ok(()) };
            let turn = (game.seat(), card.key());
            if last_turn.replace(turn) != Some(turn) {
                goals.extend(self.goal(record, game)?.current().map(|goal| (card, goal)));
            }
            Ok(())
        })?;
        Ok(goals)
    }
}

/// One player's game. `end` always equals `par` plus the luck less the loss.
pub(crate) struct Review {
    pub(crate) start: Card,
    pub(crate) card: Card,
    pub(crate) par: f64,
    /// The expected final score where the record ends.
    pub(crate) end: f64,
    pub(crate) turns: Vec<TurnReview>,
    pub(crate) decisions: Vec<GradedMove>,
    /// How many turns ended with only their score known.
    pub(crate) unseen_turns: usize,
    /// How many moves are graded by points because their goal did not fit in memory.
    pub(crate) moves_without_goal: usize,
    /// How many turns of a large game come before `start`, since their values did not fit in memory.
    pub(crate) skipped_turns: usize,
    pub(crate) has_left: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct TurnReview {
    pub(crate) number: usize,
    pub(crate) luck: f64,
    pub(crate) loss: f64,
    /// `None` for a turn that the record ends in.
    pub(crate) scored: Option<(Entry, Gain)>,
}

#[derive(Clone)]
pub(crate) struct GradedMove {
    /// Among all the moves of its record, from 1; or 0 if it has none.
    pub(crate) number: usize,
    pub(crate) position: Position,
    pub(crate) played: Action,
    /// By the standard that the move is graded by.
    pub(crate) best: Action,
    /// In points, against the best move for expected score.
    pub(crate) loss: f64,
    /// The goal and the chance of it that the move loses, where it is graded by that.
    pub(crate) goal: Option<(Goal, f64)>,
}

impl Review {
    fn new(start: &Card, par: f64) -> Self {
        Self {
            start: start.clone(),
            card: start.clone(),
            par,
            end: par,
            turns: Vec::new(),
            decisions: Vec::new(),
            unseen_turns: 0,
            moves_without_goal: 0,
            skipped_turns: 0,
            has_left: false,
        }
    }

    pub(crate) fn luck(&self) -> f64 {
        self.turns.iter().fold(0.0, |sum, turn| sum + turn.luck)
    }

    pub(crate) fn loss(&self) -> f64 {
        self.turns.iter().fold(0.0, |sum, turn| sum + turn.loss)
    }

    /// The chance of the goal that the moves lose in all, if any is graded by that.
    pub(crate) fn chance_loss(&self) -> Option<f64> {
        self.decisions.iter().filter_map(GradedMove::chance_loss).reduce(|sum, loss| sum + loss)
    }

    /// Without moves, luck cannot be told from skill.
    pub(crate) fn has_moves(&self) -> bool {
        !self.decisions.is_empty()
    }

    /// The part of the loss that is due to mistakes.
    pub(crate) fn skill_loss(&self) -> f64 {
        self.decisions.iter().fold(0.0, |sum, graded| sum + graded.skill_loss())
    }

    pub(crate) fn skill_loss_in(&self, turn: &TurnReview) -> f64 {
        let decisions = self.decisions.iter().filter(|graded| graded.turn_number() == turn.number);
        decisions.fold(0.0, |sum, graded| sum + graded.skill_loss())
    }

    /// The rest of the loss, which was rightly spent on a goal.
    pub(crate) fn spent_on_goal(&self) -> f64 {
        (self.loss() - self.skill_loss()).max(0.0)
    }

    fn turn(&mut self, number: usize) -> &mut TurnReview {
        if self.turns.last().is_none_or(|turn| turn.number != number) {
            self.turns.push(TurnReview { number, luck: 0.0, loss: 0.0, scored: None });
        }
        let last = self.turns.len() - 1;
        &mut self.turns[last]
    }

    /// Counts as luck whatever has changed the expected final score since the last move.
    fn observe(&mut self, number: usize, expected: f64) {
        self.turn(number).luck += expected - std::mem::replace(&mut self.end, expected);
    }
}

impl GradedMove {
    /// Grades a legal move. `expected` is the position's turn solved for expected score, and `goal` for a goal.
    pub(crate) fn new(
        position: Position,
        played: Action,
        expected: &SolvedTurn,
        goal: Option<(&Goal, &SolvedTurn)>,
    ) -> Self {
        let stage = position.stage;
        let decision = position.decision;
        let value = |turn: &SolvedTurn, action| turn.value(0, stage, decision, action);
        let loss = |turn: &SolvedTurn| loss_against(turn.best_value(0, stage, decision), value(turn, played));
        let best = match goal {
            Some((_, turn)) => turn.best_then_by(expected, 0, stage, decision),
            None => expected.best(0, stage, decision),
        };
        // Where the goal is settled, every move has the same chance, and points are all that is left to play for.
        let matters = |turn: &SolvedTurn| {
            position.actions().any(|action| value(turn, action) < tie_threshold(turn.best_value(0, stage, decision)))
        };
        let goal = goal.filter(|(_, turn)| matters(turn)).map(|(goal, turn)| (goal.clone(), loss(turn)));
        Self { number: 0, loss: loss(expected), position, played, best, goal }
    }

    pub(crate) fn turn_number(&self) -> usize {
        self.position.card.state().row.filled.len() + 1
    }

    pub(crate) fn chance_loss(&self) -> Option<f64> {
        self.goal.as_ref().map(|&(_, loss)| loss)
    }

    pub(crate) fn grade(&self) -> Grade {
        self.chance_loss().map_or_else(|| Grade::of_points(self.loss), Grade::of_chance)
    }

    /// The points that it loses, unless it is a good move for its goal.
    pub(crate) fn skill_loss(&self) -> f64 {
        if self.goal.is_some() && self.grade() <= Grade::Good { 0.0 } else { self.loss }
    }

    /// The shapes of the move that was played and of the best move.
    pub(crate) fn shapes(&self) -> [MoveShape; 2] {
        let Position { card, decision, .. } = &self.position;
        [self.played, self.best].map(|action| MoveShape::of(card.rules(), card.state().row, *decision, action))
    }

    pub(crate) fn mistake_kind(&self) -> MistakeKind {
        let [made, better] = self.shapes();
        let Position { card, stage, .. } = &self.position;
        MistakeKind::of_spending(card.rules(), card.state().row, *stage, self.played, self.best)
            .unwrap_or(MistakeKind::Swap(made, better))
    }

    /// The loss by its standard, on the scale of points.
    pub(crate) fn severity(&self) -> f64 {
        self.chance_loss().map_or(self.loss, |loss| loss * POINTS_PER_CHANCE)
    }
}

/// The expected points from wherever a turn has stopped.
fn still_to_come(solved: &SolvedTurn, turn: &Turn) -> f64 {
    match turn.phase {
        Phase::Decide(decision) => solved.best_value(0, turn.stage, decision),
        Phase::Roll => solved.value_before_roll(0, turn.stage, turn.held),
        Phase::Spin => solved.value(0, turn.stage, Decision::LostTurn, Action::Keep(turn.held)),
    }
}

impl Analyzer {
    /// The expected final score of the player whose turn is under way, from wherever that turn has stopped.
    pub(crate) fn expected_within_turn(&self, game: &Game) -> Result<f64> {
        let card = game.card();
        self.with_turn(card, |turn| f64::from(card.checked_total()) + still_to_come(turn, game.turn()))
    }

    /// Grades one legal move, by a goal that is solved for its card or by expected score.
    pub(crate) fn grade_move(
        &self,
        position: &Position,
        played: Action,
        goal: Option<(&Goal, &SolvedGoal)>,
    ) -> Result<GradedMove> {
        self.with_turn(&position.card, |expected| self.grade_in(expected, position.clone(), played, goal))
    }

    fn grade_in(
        &self,
        expected: &SolvedTurn,
        position: Position,
        played: Action,
        goal: Option<(&Goal, &SolvedGoal)>,
    ) -> GradedMove {
        let Some((goal, solved)) = goal else { return GradedMove::new(position, played, expected, None) };
        let card = position.card.clone();
        self.with_goal_turn(&card, solved, |turn| GradedMove::new(position, played, expected, Some((goal, turn))))
    }

    /// A review for each player of a record under these rules.
    pub(crate) fn review(&self, record: &Record, standard: GradedBy) -> Result<Vec<Review>> {
        self.table.with_spare_turn(|turn| {
            let mut reviewer = Reviewer {
                analyzer: self,
                record,
                standard,
                game: record.start(),
                reviews: record.players.iter().map(|player| Review::new(&player.start, 0.0)).collect(),
                refusals: record.players.iter().map(|_| None).collect(),
                moves: 0,
                turn,
                solved_for: None,
                goal: TurnGoal::default(),
            };
            for (seat, player) in record.players.iter().enumerate() {
                reviewer.start_review(seat, &player.start, 0)?;
            }
            reviewer.run()
        })
    }
}

/// Replays a record, and builds a review for each seat.
struct Reviewer<'a> {
    analyzer: &'a Analyzer,
    record: &'a Record,
    standard: GradedBy<'a>,
    game: Game,
    reviews: Vec<Review>,
    /// For each seat whose review has not started, the refusal of the memory for its card.
    refusals: Vec<Option<Error>>,
    /// How many moves have been graded.
    moves: usize,
    /// The current turn, solved for expected score.
    turn: &'a mut SolvedTurn,
    /// The seat, the state and the total that `turn` and `goal` are for.
    solved_for: Option<(usize, State, Option<u32>)>,
    goal: TurnGoal,
}

/// What the moves of one turn are graded by.
#[derive(Default)]
struct TurnGoal {
    goal: Option<Goal>,
    /// The goal solved for this turn, unless a solve for the whole game covers it.
    solved: Option<SolvedGoal>,
    is_postponed: bool,
}

impl<'a> Reviewer<'a> {
    /// Starts a seat's review from a card. In a large game, it is put off while the card's values do not fit.
    fn start_review(&mut self, seat: usize, card: &Card, skipped_turns: usize) -> Result<()> {
        let (par, refusal) = match self.analyzer.expected_final(card) {
            Err(refusal) if refusal.memory_needed().is_some() && card.rules().is_large() => {
                (card.checked_total().into(), Some(refusal))
            }
            expected => (expected?, None),
        };
        self.reviews[seat] = Review { skipped_turns, ..Review::new(card, par) };
        self.refusals[seat] = refusal;
        Ok(())
    }

    fn run(mut self) -> Result<Vec<Review>> {
        for line in &self.record.lines {
            self.record.begin_line(&mut self.game, line)?;
            if let Some(Change::Sets(..)) = line.change
                && self.refusals[line.seat].is_none()
            {
                // It belongs to no one turn, and counts as the luck of the last.
                let review = &mut self.reviews[line.seat];
                review.card = self.game.cards()[line.seat].clone();
                review
                    .observe(review.card.state().row.filled.len().max(1), self.analyzer.expected_final(&review.card)?);
            }
            for &step in &line.steps {
                self.take_step(step)?;
            }
        }
        let game = &self.game;
        if let Some(refusal) = game.present_seats().find_map(|seat| self.refusals[seat].take()) {
            return Err(refusal);
        }
        if !game.is_between_turns() {
            self.reviews[game.seat()].observe(game.turn_number(), self.analyzer.expected_within_turn(game)?);
        }
        for (seat, review) in self.reviews.iter_mut().enumerate() {
            review.decisions.shrink_to_fit();
            review.has_left = !game.is_present(seat);
        }
        Ok(self.reviews)
    }

    /// Takes a step of a seat whose review has not started.
    fn skip_step(&mut self, step: Step) -> Result<()> {
        self.moves += usize::from(matches!(step, Step::Move(_)));
        let Some(scored) = self.game.apply(step)? else { return Ok(()) };
        let card = self.game.cards()[scored.seat].clone();
        self.start_review(scored.seat, &card, self.reviews[scored.seat].skipped_turns + 1)
    }

    fn take_step(&mut self, step: Step) -> Result<()> {
        if self.refusals[self.game.seat()].is_some() {
            return self.skip_step(step);
        }
        if let Step::Move(played) = step
            && let Some(position) = self.record.graded_position(&self.game, played)
        {
            self.add_move(position, played)?;
        }
        let number = self.game.turn_number();
        let review = &mut self.reviews[self.game.seat()];
        review.unseen_turns += usize::from(matches!(step, Step::Write(..)));
        if let Some(scored) = self.game.apply(step)? {
            review.card = self.game.cards()[scored.seat].clone();
            let expected = self.analyzer.expected_final(&review.card);
            // A large game may have its opening at hand, and no room for the solve that follows it.
            if expected.as_ref().is_err_and(|error| error.memory_needed().is_some()) {
                let card = review.card.clone();
                let skipped_turns = review.skipped_turns + review.turns.len().max(1);
                return self.start_review(scored.seat, &card, skipped_turns);
            }
            review.observe(number, expected?);
            review.turn(number).scored = Some((scored.entry, scored.gain));
        }
        Ok(())
    }

    fn add_move(&mut self, position: Position, played: Action) -> Result<()> {
        self.solve_turn(&position.card)?;
        let expected =
            f64::from(position.card.checked_total()) + self.turn.best_value(0, position.stage, position.decision);
        let solved = self.goal.solved.as_ref().or(self.solved_throughout());
        let graded = self.analyzer.grade_in(self.turn, position, played, self.goal.goal.as_ref().zip(solved));

        let number = self.game.turn_number();
        let review = &mut self.reviews[self.game.seat()];
        review.observe(number, expected);
        review.turn(number).loss += graded.loss;
        review.end -= graded.loss;
        review.moves_without_goal += usize::from(self.goal.is_postponed);
        self.moves += 1;
        review.decisions.push(GradedMove { number: self.moves, ..graded });
        Ok(())
    }

    /// Solves the card's turn and its goal, unless they are solved. Within a turn only a bonus icon changes the card.
    fn solve_turn(&mut self, card: &Card) -> Result<()> {
        let key = (self.game.seat(), card.state(), card.total());
        if self.solved_for.replace(key) == Some(key) {
            return Ok(());
        }
        self.analyzer.turn_values(card.state())?.solve_turn(self.turn, &Block::of(card.state()));
        let coached = self.standard.goal(self.record, &self.game)?;
        let is_postponed = matches!(coached, CoachedGoal::Postponed(_));
        let goal = coached.current();
        let solved = match &goal {
            Some(goal) if !self.solved_throughout().is_some_and(|solved| solved.covers(card)) => {
                Some(self.analyzer.solve_goal(card, goal)?)
            }
            _ => None,
        };
        self.goal = TurnGoal { goal, solved, is_postponed };
        Ok(())
    }

    /// The target, if it is solved for the whole game.
    fn solved_throughout(&self) -> Option<&'a SolvedGoal> {
        if let GradedBy::Target(_, solved) = self.standard { solved } else { None }
    }
}
