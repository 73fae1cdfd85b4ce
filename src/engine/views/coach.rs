//! All that the coach has to say at one moment: where a record stops, or in a position that is stated as for `advise`.

use serde::Serialize;

use super::View;
use super::card::CardView;
use super::turn::TurnView;
use crate::analysis::goals::{late_win, stated_goal};
use crate::analysis::memory::first_turn_that_fits;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::GradedBy;
use crate::analysis::{AdvisedPosition, Choice};
use crate::engine::Engine;
use crate::engine::request::{CardRequest, GoalRequest, Request, RollRequest, RulesRequest, SpinRequest, request};
use crate::game::{Card, Game, Goal, Position, Record};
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
        /// Whether to advise for score, where the coach of a table would for a goal or the win.
        points: bool,
        /// A move to judge, and to set the reasons against.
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
    /// That the goal does not fit in memory yet, so that the advice is for score.
    later: Option<String>,
    /// Every move, best first.
    ranking: Vec<RankedMove>,
    remarks: Document,
    verdict: Option<Verdict>,
    why: Document,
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
    /// Whether the warning coach speaks.
    warns: bool,
    /// Whether to ask the players if these were the turn's final dice.
    doubts_first_roll: bool,
    text: String,
}

/// What is asked about.
struct Moment {
    card: Card,
    position: Option<Position>,
    goal: Option<Goal>,
    /// The record and its game, unless the position is stated.
    table: Option<(Record, Game)>,
}

impl View for CoachView {}

impl CoachRequest {
    fn moment(&self, engine: &Engine) -> Result<Moment> {
        let Some(text) = &self.record else {
            let card = self.card.check(engine, &self.rules)?;
            let position = self.roll.check(&card, self.card.key(), &self.spin)?;
            let goal = self.goal.check(&card)?;
            return Ok(Moment { goal, card, position, table: None });
        };
        if let Some(key) = self.position_key() {
            refuse!(Usage at key; key, " states a position, and a record has its own; leave one out");
        }
        let record = self.rules.read_record(engine, text, None)?;
        let game = record.replay()?;
        let card = game.card_now(game.seat());
        let win = late_win(&record, &game, self.goal.quick || record.is_quick)?;
        let goal = self.goal.check(&card)?.or(stated_goal(&game)?.or(win).filter(|_| !self.points));
        Ok(Moment { goal, card, position: game.position(), table: Some((record, game)) })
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
        let Moment { card, position, mut goal, table } = self.moment(engine)?;
        // The goal is solved between decisions too, so that it is ready when the dice are.
        let solved = goal.as_ref().filter(|_| !card.is_finished()).map(|goal| engine.solved_goal(&card, goal));
        let later = match solved {
            Some(Err(error)) if error.memory_needed().is_some() => {
                goal = None;
                Some(wording::coach::later("The advice for the goal", first_turn_that_fits(&card, 1, &engine.work)))
            }
            other => other.transpose().map(|_| None)?,
        };
        let analyzer = engine.analyzer(card.rules())?;
        let expected_final = match &table {
            Some((record, game)) if position.is_none() && !game.is_between_turns() => {
                analyzer.review(record, GradedBy::Points)?.get(game.seat()).map(|review| review.end)
            }
            _ => card.total().map(|_| analyzer.expected_final(&card)),
        };
        let mut view = CoachView {
            card: CardView::new(&card),
            turn: position.as_ref().map(TurnView::of_position),
            expected_final,
            goal: goal.as_ref().map(Goal::describe),
            chance: None,
            later,
            ranking: Vec::new(),
            remarks: Document::default(),
            verdict: None,
            why: Document::default(),
        };
        let Some(mut position) = position else { return Ok(view) };
        let versus =
            self.versus.map(|typed| position.read_move(&typed).map_err(|it| it.at(Key("versus")))).transpose()?;
        let mut doubts_first_roll = false;
        if let Some(((record, game), action)) = table.as_ref().zip(versus) {
            doubts_first_roll = engine.doubts_first_roll(record, game, action)?;
            // The reasons are for the position that is shown, and a verdict alone is for the one that is graded.
            position = record.graded_position(game, action).filter(|_| !self.why).unwrap_or(position);
        }
        let threshold = table.map_or(Record::USUAL_THRESHOLD, |(record, _)| record.warning_threshold());
        let advised = if self.why {
            engine.explained(position, goal, false, versus)
        } else {
            engine.advised(position, goal, usize::MAX)
        }?;
        view.verdict = versus.map(|action| engine.judge(&advised, action)).transpose()?.map(|judged| Verdict {
            grade: judged.grade().word(),
            is_good: judged.grade() <= Grade::Good,
            warns: judged.severity() > threshold,
            doubts_first_roll,
            text: wording::drill::verdict(&judged),
        });
        Ok(view.with(&advised))
    }
}

impl CoachView {
    fn with(self, advised: &AdvisedPosition) -> Self {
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
            ..self
        }
    }
}
