//! The `advise` question: what to keep or score, with every move ranked and, on request, the reasons. The coach, the
//! drill and the web app get their advice from the same methods, [`Engine::advise_position`] and [`Engine::explain`].

use serde::{Serialize, Serializer};

use super::expect::ExpectRequest;
use super::explanation::ExplanationFields;
use crate::analysis::goals::method::Method;
use crate::analysis::memory::{Need, enough_for};
use crate::analysis::review::GradedMove;
use crate::analysis::{Advice, AdvisedPosition, Choice, RankBy};
use crate::engine::reply::RulesFields;
use crate::engine::request::{CardRequest, GoalRequest, RollRequest, RulesRequest, SpinRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::{Goal, Position};
use crate::rules::{Action, Spin};
use crate::solver::Extent;
use crate::text::{Key, Result, refuse};
use crate::wording::{self, Document};

request! {
    #[command()]
    struct AdviseRequest {
        /// List every legal move, and add the tables of figures to --why
        #[arg(long, short)]
        all: bool,
        /// Explain the best move, compared with any move that a player would weigh against it
        #[arg(long, short)]
        why: bool,
        /// Compare with this move instead, as in "keep 66" or "score fh"
        #[arg(long, value_name = "ACTION")]
        versus: Option<String>,
        /// The most options to list.
        #[arg(skip)]
        top: Option<u32>,
        /// Whether the text is wanted. It mentions moves that `top` leaves out, so they have to be ranked too.
        #[arg(skip)]
        text: bool,
        #[request(flatten)]
        roll: RollRequest,
        #[request(flatten)]
        spin: SpinRequest,
        #[request(flatten)]
        card: CardRequest,
        #[request(flatten)]
        goal: GoalRequest,
        #[request(flatten)]
        rules: RulesRequest,
    }
}

pub(crate) struct AdviseReply {
    advised: AdvisedPosition,
    top: usize,
    is_roll_stated: bool,
    all: bool,
}

impl AdviseReply {
    /// A reply that lists every move in JSON.
    pub(crate) fn whole(advised: AdvisedPosition, all: bool) -> Self {
        Self { advised, top: usize::MAX, is_roll_stated: true, all }
    }
}

impl AdviseRequest {
    pub(crate) fn has_decision(&self) -> bool {
        self.roll.dice.is_some() || self.spin.spin.is_some() || self.versus.is_some()
    }

    /// Converts a request without dice or a spin to one about the card alone. A stray roll is refused.
    pub(crate) fn into_expect(self, engine: &Engine) -> Result<ExpectRequest> {
        let (card, notes) = self.card.read(&self.rules.check(engine)?, &drop)?;
        let card = self.card.with_spare_rolls(card, notes)?;
        self.roll.check(&card, self.card.key(), &self.spin)?;
        Ok(ExpectRequest { rules: self.rules, card: self.card, goal: self.goal })
    }

    pub(crate) fn answer(self, engine: &Engine) -> Result<AdviseReply> {
        let card = self.card.check(engine, &self.rules)?;
        let Some(position) = self.roll.check(&card, self.card.key(), &self.spin)? else {
            let dice = card.rules().dice();
            let example = vec![Key("ask").text("advise"), Key("dice").text(dice.example("116666"))];
            let other = Key("ask").text("expect");
            refuse!(Usage at Key("dice"); format!("which dice? Give all {}, as in ", dice.word()), example, "; between turns, use ", other);
        };
        let goal = self.goal.check(&card)?;
        let read = |typed| {
            position.read_move(typed).map_err(|error| error.within(Key("versus").text(typed)).at(Key("versus")))
        };
        let versus = self.versus.as_deref().map(read).transpose()?;

        let top = self.top.map_or(usize::MAX, |top| top as usize);
        let is_for_turn = self.goal.this_turn;
        let wanted = if self.text { usize::MAX } else { top };
        let advised = if self.why || versus.is_some() {
            engine.advise_with_reasons(position, goal, is_for_turn, versus)?
        } else if is_for_turn {
            engine.advise_for_this_turn(position, wanted)?
        } else {
            engine.advise_position(position, goal, wanted)?
        };
        Ok(AdviseReply { advised, top, is_roll_stated: self.roll.is_stated(), all: self.all })
    }
}

impl Engine {
    /// The `wanted` best moves, for the goal or else for the expected score.
    pub(crate) fn advise_position(
        &self,
        position: Position,
        goal: Option<Goal>,
        wanted: usize,
    ) -> Result<AdvisedPosition> {
        if let Some(goal) = goal {
            let (analyzer, solved) = self.solved_goal(&position.card, &goal)?;
            let advice = analyzer.rank_for_goal(&position, &solved, wanted)?;
            return Ok(AdvisedPosition::new(position, advice, Some((goal, solved.method))));
        }
        let advice = match self.cached_turn(&position.card) {
            Some(values) => Advice::new(&position, &values.solve_moves(position.stage), RankBy::Score, wanted)
                .with_spare_roll_worth(&position, |state| values.spare_roll_worth(state)),
            None => self.table(position.rules())?.rank_moves(&position, RankBy::Score, wanted, &self.work)?,
        };
        Ok(AdvisedPosition::new(position, advice, None))
    }

    /// The `wanted` best moves for the points of this turn alone.
    pub(crate) fn advise_for_this_turn(&self, position: Position, wanted: usize) -> Result<AdvisedPosition> {
        let table = self.table(position.rules())?;
        let advice = table.with_greedy_turn(&position.card, |turn| {
            table.rank_moves(&position, RankBy::ThisTurn(turn), wanted, &self.work)
        })?;
        Ok(AdvisedPosition::new(position, advice, None))
    }

    /// All the moves, with the reasons that [`Self::explain`] gives.
    pub(crate) fn advise_with_reasons(
        &self,
        position: Position,
        goal: Option<Goal>,
        is_for_turn: bool,
        versus: Option<Action>,
    ) -> Result<AdvisedPosition> {
        const TASK: &str = "giving the reasons";
        let card = position.card.clone();
        let mut needs = vec![Need::BoxMeans(&card)];
        needs.extend(goal.as_ref().map(|goal| Need::Goal(&card, goal)));
        self.work.require(TASK, &needs)?;
        let enough = || enough_for(needs.iter().copied().chain([Need::Table(&card, Extent::Turn)]));
        self.work.in_phases(TASK, enough, || {
            let mut advised = if is_for_turn {
                self.advise_for_this_turn(position, usize::MAX)
            } else {
                self.advise_position(position, goal.clone(), usize::MAX)
            }?;
            self.explain(&mut advised, versus)?;
            Ok(advised)
        })
    }

    /// Adds the reasons for the best move, compared with the legal move `versus`, or else with any tempting
    /// move. The advice must have all the moves.
    pub(crate) fn explain(&self, advised: &mut AdvisedPosition, versus: Option<Action>) -> Result<()> {
        let position = &advised.position;
        let best = advised.advice.best();
        let card = &advised.position.card;
        let versus = versus.filter(|&versus| versus != best.action());
        let runner_up = advised.advice.choices().get(1).map(Choice::action).filter(|_| versus.is_none());
        let alternative = versus.or_else(|| advised.tempting());
        let mut moves: Vec<_> = [Some(best.action()), runner_up, alternative].into_iter().flatten().collect();
        moves.dedup();
        let analyzer = self.analyzer(position.rules())?;
        let goal = advised.goal.as_ref().filter(|_| advised.is_goal_in_play());
        let solved = goal.map(|(goal, _)| self.solved_goal(card, goal)).transpose()?;
        let reasons = |by: RankBy| self.run_queued(card.open().len(), || analyzer.reasons(position, &moves, by));
        advised.reasons = match solved {
            Some((_, solved)) => analyzer.with_goal_turn(card, &solved, |turn| reasons(RankBy::Chance(turn))),
            None if best.this_turn.is_some() => {
                analyzer.table.with_greedy_turn(card, |turn| reasons(RankBy::ThisTurn(turn)))
            }
            None => reasons(RankBy::Score),
        }?;
        advised.alternative = alternative;
        Ok(())
    }

    /// Grades a legal move by the goal of the advice, or else by the expected score.
    pub(crate) fn grade_move(
        &self,
        AdvisedPosition { position, goal, .. }: &AdvisedPosition,
        played: Action,
    ) -> Result<GradedMove> {
        let Some((goal, _)) = goal else {
            return self.analyzer(position.rules())?.grade_move(position, played, None);
        };
        let (analyzer, solved) = self.solved_goal(&position.card, goal)?;
        analyzer.grade_move(position, played, Some((goal, &solved)))
    }
}

#[derive(Serialize)]
struct AdviseFields<'a> {
    #[serde(flatten)]
    rules: RulesFields,
    total: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<Method>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lose_turn_chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    spare_roll_worth: Option<f64>,
    options: Vec<OptionFields<'a>>,
    #[serde(flatten)]
    why: Option<ExplanationFields<'a>>,
}

#[derive(Serialize)]
struct OptionFields<'a> {
    #[serde(with = "crate::text::as_text")]
    action: &'a Choice,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    expected_turn: Option<f64>,
    expected_remaining: f64,
    expected_final: Option<f64>,
    loss: f64,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    spends_spare_roll: bool,
    #[serde(flatten)]
    gain: Option<GainFields>,
}

#[derive(Serialize)]
struct GainFields {
    points: u16,
    bonus: u16,
    upper_bonus: u16,
    yahtzee_bonus: u16,
}

impl<'a> OptionFields<'a> {
    fn new(choice: &'a Choice) -> Self {
        Self {
            action: choice,
            chance: choice.chance(),
            expected_turn: choice.this_turn,
            expected_remaining: choice.expected_remaining(),
            expected_final: choice.expected_final(),
            loss: choice.loss(),
            spends_spare_roll: choice.spends_spare_roll(),
            gain: choice.gain.map(|gain| GainFields {
                points: gain.points,
                bonus: gain.bonuses(),
                upper_bonus: gain.upper_bonus,
                yahtzee_bonus: gain.yahtzee_bonus,
            }),
        }
    }
}

impl Serialize for AdviseReply {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let AdvisedPosition { position, advice, goal, .. } = &self.advised;
        let rules = self.advised.position.rules();
        let fields = AdviseFields {
            rules: RulesFields(rules.clone()),
            total: position.card.total(),
            method: goal.as_ref().map(|&(_, method)| method),
            lose_turn_chance: rules.can_lose_turn().then(|| rules.spin_chance(Spin::LoseTurn)),
            spare_roll_worth: advice.spare_roll_worth(),
            options: advice.choices().iter().take(self.top).map(OptionFields::new).collect(),
            why: ExplanationFields::new(&self.advised),
        };
        fields.serialize(out)
    }
}

impl Reply for AdviseReply {
    fn write_text(&self, doc: &mut Document) {
        wording::advice::write(doc, &self.advised, self.is_roll_stated, self.all);
    }
}
