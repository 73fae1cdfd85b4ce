//! Picks positions to practise. The engine makes questions from a player's own mistakes, and
//! [`Analyzer::common_mistakes`] supplies more from seeded games: positions in which a sensible player would go wrong.
//! A drill can be limited to one [`Theme`], such as straights or zeros.

use rustc_hash::{FxHashMap, FxHashSet};

use super::GradedMove;
use crate::analysis::advice::RankBy;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::guide::definition::Guide;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::mistakes::shape::MoveShape;
use crate::analysis::simulate::bots::{Bot, BotPlayer, positions};
use crate::analysis::{AdvisedPosition, sort_descending};
use crate::game::{Card, Game, Position};
use crate::rules::{Action, Analysis, Rules, words};
use crate::solver::layers_to_store;
use crate::text::Result;

/// How many decisions are searched: at least so many, and so many more for each one wanted.
const LEAST_SAMPLED: usize = 10_000;
const SAMPLED_PER_QUESTION: usize = 200;
/// A move is one that a sensible player might make only if it is among so many best.
const PLAUSIBLE: usize = 3;

words!(pub(crate) Theme, "a theme" {
    Straights = "straights", FullHouse = "full-house", Alike = "alike", Upper = "upper", Chance = "chance",
    Zeros = "zeros", Spins = "spins",
});

impl Theme {
    /// Whether the move that was played is about it, or the best one.
    pub(crate) fn covers(self, graded: &GradedMove) -> bool {
        let rules = graded.position.rules();
        let stops = |action| matches!(action, Action::Score(_));
        let is_about_reels = graded.position.dice().is_none() || stops(graded.played) != stops(graded.best);
        match self {
            Self::Spins => rules.supports(Analysis::SpinDrill) && is_about_reels,
            _ => graded.shapes().iter().any(|&shape| Self::of(rules, shape) == Some(self)),
        }
    }

    fn of(rules: &Rules, shape: MoveShape) -> Option<Self> {
        match shape {
            MoveShape::StraightDraw => Some(Self::Straights),
            MoveShape::TwoPairs => Some(Self::FullHouse),
            MoveShape::Alike | MoveShape::AlikeAndMore => Some(Self::Alike),
            MoveShape::Upper | MoveShape::ShortUpper => Some(Self::Upper),
            MoveShape::HighDice => Some(Self::Chance),
            MoveShape::Zero => Some(Self::Zeros),
            MoveShape::Lower(id) if rules.straights().has(id) => Some(Self::Straights),
            MoveShape::Lower(id) if rules.box_with_id("full-house") == Some(id) => Some(Self::FullHouse),
            MoveShape::Lower(id) if rules.takes_any_roll(id) => Some(Self::Chance),
            MoveShape::Lower(id) if rules.of_a_kind_boxes().has(id) => Some(Self::Alike),
            _ => None,
        }
    }
}

pub(crate) struct DrillQuestion {
    /// Its `played` is the wrong move that makes it a question.
    pub(crate) graded: GradedMove,
    /// The file of the game in which that was played.
    pub(crate) file: Option<String>,
    pub(crate) weight: f64,
}

#[derive(Default)]
struct KindTotals {
    cost: f64,
    questions: u32,
}

/// Keeps the `wanted` questions of the highest weight, in that order, with no position twice.
pub(crate) fn keep_heaviest(questions: &mut Vec<DrillQuestion>, wanted: usize) {
    let mut seen = FxHashSet::default();
    sort_descending(questions, |question| question.weight);
    questions.retain(|question| seen.insert(question.graded.position.key()));
    questions.truncate(wanted);
}

impl Analyzer {
    /// Decisions from seeded best play that a sensible player gets wrong. The nth question of a kind of mistake weighs
    /// the total cost of that kind over n squared. So the kinds that are common and costly come first, and the kinds
    /// are mixed.
    pub(crate) fn common_mistakes(&self, seed: u64, theme: Option<Theme>, wanted: usize) -> Result<Vec<DrillQuestion>> {
        let guide = self.guide_without_search();
        let mut seen = FxHashSet::default();
        let mut found = Vec::new();
        let mut kinds = FxHashMap::<_, KindTotals>::default();
        for position in self.sample_positions(seed, LEAST_SAMPLED + wanted * SAMPLED_PER_QUESTION)? {
            let Some(graded) = self.likely_mistake(guide.as_ref(), position)? else { continue };
            let kind = kinds.entry(graded.mistake_kind()).or_default();
            kind.cost += graded.loss;
            if theme.is_none_or(|theme| theme.covers(&graded)) && seen.insert(graded.position.key()) {
                kind.questions += 1;
                found.push((kind.questions, graded));
            }
        }
        let question = |(rank, graded): (u32, GradedMove)| DrillQuestion {
            weight: kinds[&graded.mistake_kind()].cost / f64::from(rank * rank),
            graded,
            file: None,
        };
        let mut questions = found.into_iter().map(question).collect();
        keep_heaviest(&mut questions, wanted);
        Ok(questions)
    }

    /// Decisions from seeded best play. In a large game, each card that leaves the opening needs a solve of its own. So
    /// the early turns come from many games, and all the later turns are played on from the first such card.
    fn sample_positions(&self, seed: u64, count: usize) -> Result<Vec<Position>> {
        let start = Card::new(self.rules());
        let opening = self.turn_values(start.state())?;
        let turns = layers_to_store(self.rules(), start.state()) - 1;
        let early = count * turns / start.open().len();
        let mut all: Vec<_> =
            positions(&opening, &start, turns, &Bot::Optimal, seed).take(early).collect::<Result<_>>()?;
        if early < count {
            let mut player = BotPlayer::new(&opening, &Bot::Optimal);
            let mut game = Game::from_cards(vec![start]);
            while game.turn_number() <= turns {
                player.play_decision(&mut game, seed, 0)?;
            }
            let card = game.card();
            let values = self.game_values(card.state())?;
            for position in positions(&values, card, usize::MAX, &Bot::Optimal, seed).take(count - early) {
                all.push(position?);
            }
        }
        Ok(all)
    }

    /// The move that a sensible player makes, if it is among the few best and yet loses enough to matter.
    fn likely_mistake(&self, guide: Option<&Guide>, position: Position) -> Result<Option<GradedMove>> {
        let advice = self.rank_moves(&position, RankBy::Score, usize::MAX)?;
        let advised = AdvisedPosition::new(position, advice, None);
        likely_move(guide, &advised).map(|action| self.grade_move(&advised.position, action, None)).transpose()
    }
}

fn likely_move(guide: Option<&Guide>, advised: &AdvisedPosition) -> Option<Action> {
    let position = &advised.position;
    let (action, worst_grade) = match (position.dice(), guide) {
        (Some(dice), Some(guide)) => {
            (guide.choose(position.rules(), position.card.state(), position.stage, dice), Grade::Mistake)
        }
        // Without a guide the move is a weaker guess, so it makes a question only if it loses little.
        (Some(_), None) => (advised.tempting()?, Grade::Inaccuracy),
        // A zero in the first open box, or the Yahtzee icon.
        (None, _) => (position.actions().next()?, Grade::Mistake),
    };
    let loss = advised.advice.choices().iter().take(PLAUSIBLE).find(|choice| choice.action() == action)?.loss();
    (Grade::Inaccuracy..=worst_grade).contains(&Grade::of_points(loss)).then_some(action)
}
