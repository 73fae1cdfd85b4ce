//! The `coach` view: the ranked moves, the verdict on a move and the reasons. The position is where a record stops, or
//! else is stated as for `advise`.

use serde::Serialize;

use super::View;
use super::card::CardView;
use super::turn::TurnView;
use crate::analysis::goals::{late_win, stated_goal};
use crate::analysis::memory::{MOST_WEB_APP_BYTES, first_turn_for_advice, first_turn_for_lookahead};
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::table::supply::SolvePlan;
use crate::analysis::{AdvisedPosition, Choice};
use crate::engine::Engine;
use crate::engine::request::{CardRequest, GoalRequest, Request, RollRequest, RulesRequest, SpinRequest, request};
use crate::game::{Card, Game, Goal, Position, Record};
use crate::solver::{Extent, if_it_fits};
use crate::text::{Key, Result, refuse};
use crate::wording::{self, Document};

request! {
    struct CoachRequest {
        #[request(flatten)]
        rules: RulesRequest,
        #[request(flatten)]
        card: CardRequest,
        #[request(flatten)]
        roll: RollRequest,
        #[request(flatten)]
        spin: SpinRequest,
        #[request(flatten)]
        goal: GoalRequest,
        record: Option<String>,
        /// Whether to advise for score, even where the coach would advise for a goal or the win.
        points: bool,
        /// A move to grade, and to compare the best move with in the reasons.
        versus: Option<String>,
        why: bool,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct CoachView {
    card: CardView,
    /// Null between decisions.
    turn: Option<TurnView>,
    /// From where the turn stands, with any dice that are held.
    expected_final: Option<f64>,
    /// What the advice is for, unless that is the expected score.
    goal: Option<String>,
    /// The goal with its chance, at a decision.
    chance: Option<String>,
    /// A sentence that says that the goal does not fit in memory yet, so that the advice is for score. Early in a large
    /// game it says that of all advice, and `expected_final` is null.
    later: Option<String>,
    /// Whether such advice would fit in the most memory that the user can allow.
    can_solve_now: bool,
    /// Every move, best first.
    ranking: Vec<RankedMove>,
    remarks: Document,
    verdict: Option<Verdict>,
    why: Document,
    /// The tables behind `why`.
    figures: Document,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct RankedMove {
    action: String,
    expected_final: Option<f64>,
    /// In points, or in chance with a percent sign.
    loses: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct Verdict {
    grade: &'static str,
    /// Whether a drill would pass it.
    is_good: bool,
    /// Whether a coach that is set to warn would warn of it.
    warns: bool,
    /// Whether to ask the players if these were the turn's final dice.
    should_ask_final_dice: bool,
    text: String,
}

/// The card, position and goal that the coach is asked about.
struct Situation {
    card: Card,
    position: Option<Position>,
    goal: Option<Goal>,
    /// The record and its game, unless the position is stated.
    recorded: Option<(Record, Game)>,
}

impl View for CoachView {}

impl CoachRequest {
    fn situation(&self, engine: &Engine) -> Result<Situation> {
        let Some(text) = &self.record else {
            let card = self.card.check(engine, &self.rules)?;
            let position = self.roll.check(&card, self.card.key(), &self.spin)?;
            let goal = self.goal.check(&card)?;
            return Ok(Situation { goal, card, position, recorded: None });
        };
        if let Some(key) = self.position_key() {
            refuse!(Usage at key; key, " states a position, and a record has its own; leave one out");
        }
        let record = self.rules.read_record(engine, text, None)?;
        let game = record.replay()?;
        let card = game.card_with_icons(game.seat());
        let win = late_win(&record, &game, self.goal.quick || record.is_quick)?;
        let goal = self.goal.check(&card)?.or(stated_goal(&game)?.or(win).filter(|_| !self.points));
        Ok(Situation { goal, card, position: game.position(), recorded: Some((record, game)) })
    }

    /// The first key that is given of those that state a card or a roll.
    fn position_key(&self) -> Option<Key> {
        [self.card.given_keys(), self.roll.given_keys(), self.spin.given_keys()].concat().first().copied()
    }
}

impl CoachRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<CoachView> {
        if self.goal.this_turn {
            let key = Key("this_turn");
            refuse!(Usage at key; key, " is not a key of this request, since the coach has no verdict for it");
        }
        let Situation { card, position, mut goal, recorded } = self.situation(engine)?;
        let analyzer = engine.analyzer(card.rules())?;
        if card.rules().is_large() && if_it_fits(analyzer.turn_values(card.state()))?.is_none() {
            return Ok(CoachView::postponed(engine, &card, position.as_ref()));
        }
        // The goal is solved between decisions too, so that it is ready when the dice are.
        let mut later = None;
        if let Some(wanted) = goal.as_ref().filter(|_| !card.is_finished())
            && if_it_fits(engine.solved_goal(&card, wanted))?.is_none()
        {
            goal = None;
            later =
                Some(wording::coach::later("The advice for the goal", first_turn_for_lookahead(&card, &engine.work)));
        }
        let expected_final = match &recorded {
            Some((_, game)) if position.is_none() && !game.is_between_turns() => {
                Some(analyzer.expected_within_turn(game)?)
            }
            _ => card.total().map(|_| analyzer.expected_final(&card)).transpose()?,
        };
        let mut view = CoachView {
            expected_final,
            goal: goal.as_ref().map(Goal::describe),
            later,
            ..CoachView::new(&card, position.as_ref())
        };
        let Some(mut position) = position else { return Ok(view) };
        let versus =
            self.versus.map(|typed| position.read_move(&typed).map_err(|it| it.at(Key("versus")))).transpose()?;
        let mut should_ask_final_dice = false;
        if let Some(((record, game), action)) = recorded.as_ref().zip(versus) {
            should_ask_final_dice = engine.should_ask_final_dice(record, game, action)?;
            // The reasons are for the position that is shown, and a verdict alone is for the one that is graded.
            position = record.graded_position(game, action).filter(|_| !self.why).unwrap_or(position);
        }
        let threshold = recorded.map_or(Record::USUAL_THRESHOLD, |(record, _)| record.warning_threshold());
        let advised = if self.why {
            engine.advise_with_reasons(position, goal, false, versus)
        } else {
            engine.advise_position(position, goal, usize::MAX)
        }?;
        if let Some(action) = versus {
            let graded = engine.grade_move(&advised, action)?;
            view.verdict = Some(Verdict {
                grade: graded.grade().word(),
                is_good: graded.grade() <= Grade::Good,
                warns: graded.severity() > threshold,
                should_ask_final_dice,
                text: wording::coach::verdict(&graded),
            });
        }
        Ok(view.with_advice(&advised))
    }
}

impl CoachView {
    /// A view with no advice.
    fn new(card: &Card, position: Option<&Position>) -> Self {
        Self {
            card: CardView::new(card),
            turn: position.map(TurnView::of_position),
            expected_final: None,
            goal: None,
            chance: None,
            later: None,
            can_solve_now: false,
            ranking: Vec::new(),
            remarks: Document::default(),
            verdict: None,
            why: Document::default(),
            figures: Document::default(),
        }
    }

    /// The view of a card whose values do not fit in memory yet.
    fn postponed(engine: &Engine, card: &Card, position: Option<&Position>) -> Self {
        let plan = SolvePlan::smallest(card.rules(), card.state(), Extent::Turn);
        Self {
            later: Some(wording::coach::advice_later(first_turn_for_advice(card, &engine.work))),
            can_solve_now: plan.bytes_in(&engine.work) <= MOST_WEB_APP_BYTES,
            ..Self::new(card, position)
        }
    }

    fn with_advice(self, advised: &AdvisedPosition) -> Self {
        let ranked = |choice: &Choice| RankedMove {
            action: choice.to_string(),
            expected_final: choice.expected_final(),
            loses: wording::coach::loses(advised.loss(choice)),
        };
        let chance = advised.advice.best().chance().zip(self.goal.as_ref());
        Self {
            expected_final: advised.advice.best().expected_final(),
            chance: chance.map(|(chance, goal)| format!("{} chance of {goal}", wording::percent(chance, 1))),
            ranking: advised.advice.choices().iter().map(ranked).collect(),
            remarks: Document::of(|doc| wording::advice::remarks(doc, advised)),
            why: Document::of(|doc| wording::reasons::write(doc, advised)),
            figures: Document::of(|doc| wording::reasons::write_figures(doc, advised)),
            ..self
        }
    }
}
