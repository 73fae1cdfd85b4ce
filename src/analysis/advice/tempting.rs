//! The move that a person would think of, which is what the best one has to be set against.

use crate::analysis::advice::keep_plan::served_boxes;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::mistakes::shape::MoveShape;
use crate::analysis::{AdvisedPosition, Choice};
use crate::rules::{Action, Boxes};

impl AdvisedPosition {
    /// Nothing where no move but the best comes to mind. The advice has all the moves.
    pub(crate) fn tempting(&self) -> Option<Action> {
        let position = &self.position;
        let best = self.advice.best();
        if let Some((usual, _)) = self.best_for_score() {
            return Some(usual.action());
        }
        let rules = position.rules();
        let row = position.card.state().row;
        let dice = position.dice()?;
        let shape = |choice: &Choice| MoveShape::of(rules, row, position.decision, choice.action());
        let first = |is_it: &dyn Fn(&Choice) -> bool| self.advice.choices().iter().find(|it| is_it(it));
        let other = |is_it: &dyn Fn(&Choice) -> bool| first(&|it| it.action() != best.action() && is_it(it));
        let most_points = |is_it: &dyn Fn(&Choice) -> bool| {
            self.advice.choices().iter().rev().filter(|it| is_it(it)).max_by_key(|it| it.points())
        };
        let is_whole_hand =
            |it: &Choice| it.points() > Some(0) && matches!(it.action(), Action::Score(id) if rules.is_hand(id));
        let is_run =
            |it: &Choice| shape(it) == MoveShape::StraightDraw && it.keep().is_some_and(|it| it.longest_run() == 4);
        let made = most_points(&is_whole_hand);
        let serves = |keep, boxes: Boxes| !served_boxes(rules, row, keep).among(boxes).is_empty();
        let hands = rules.boxes().without(rules.upper_boxes()).without(rules.kinds());
        let is_sensible = |it: &Choice| match (it.keep(), shape(it)) {
            (Some(keep), MoveShape::OneDie | MoveShape::Pair | MoveShape::Alike) => {
                keep.faces().all(|face| usize::from(dice.shown(face)) == keep.size()) && serves(keep, rules.boxes())
            }
            (Some(keep), MoveShape::TwoPairs | MoveShape::StraightDraw) => serves(keep, hands),
            (_, MoveShape::HighDice) => position.card.writable().iter().any(|id| rules.takes_any_roll(id)),
            _ => false,
        };
        let size = |it: &Choice| it.keep().map_or(0, |keep| keep.size());
        let is_eye_catching =
            |it: &Choice| is_sensible(it) && size(it) >= if shape(it) == MoveShape::Pair { 2 } else { 3 };

        // In order: a hand that is made, two pairs, the most points, and then any dice that belong together.
        let kept_or_scored =
            |it: &Choice| Some(it.action()) == made.map(Choice::action) || (made.is_some() && is_run(it));
        let rival = [
            first(&kept_or_scored),
            first(&|it| shape(it) == MoveShape::TwoPairs && is_sensible(it) && made.is_none()),
            most_points(&|it| it.points() > Some(0)).filter(|_| position.stage.rolls_left == 0),
            other(&|it| {
                is_eye_catching(it) && !best.keep().is_some_and(|kept| it.keep().is_some_and(|it| kept.holds(it)))
            }),
            made,
            other(&|it| is_sensible(it) && Grade::of_points(it.loss()) < Grade::Blunder),
        ];
        rival.into_iter().flatten().map(Choice::action).find(|&action| action != best.action())
    }
}
