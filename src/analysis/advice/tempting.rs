//! Finds the *tempting* move: the one that a player would weigh against the best. `--why` compares the best move with
//! it, and drills use it where there is no guide.
//!
//! It is always one of the moves that advice lists, a made hand, or the most points on offer. Many positions have
//! none, because the best move is the only one that comes to mind.

use super::keep_plan::{helped_boxes, is_already_made};
use super::{AdvisedPosition, Choice, MOVES_SHOWN, NEAR_TIE};
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::mistakes::shape::MoveShape;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Boxes, Gain, Rules};
use crate::solver::TIE;

impl AdvisedPosition {
    /// The advice must hold all the moves.
    pub(crate) fn tempting(&self) -> Option<Action> {
        let shown = || self.other_moves_shown();
        let if_shown = |other: &Choice| shown().find(|choice| choice.action() == other.action());
        let Some(dice) = self.position.dice() else {
            // After a spin, the choice is among a few icons or among zeros.
            let is_weighed = |choice: &&Choice| choice.scored_box().is_some() || self.grade(choice) < Grade::Blunder;
            return shown().next().filter(is_weighed).map(Choice::action);
        };
        let roll = Roll { advised: self, dice };
        let best = self.advice.best();
        let on_spare_roll = |(spending, saving)| if best.spends_spare_roll() { saving } else { spending };
        let candidates = [
            self.best_for_score().and_then(|(choice, _)| if_shown(choice)),
            self.spending_and_saving()
                .map(on_spare_roll)
                .and_then(if_shown)
                .filter(|choice| roll.is_no_blunder(choice)),
            roll.made_hand_passed_up(),
            roll.most_points_passed_up(),
            shown().find(|choice| roll.is_eye_catching_draw(choice) && roll.is_no_blunder(choice)),
            self.just_as_good(),
            shown().find(|choice| roll.is_rival_set(choice) && roll.is_no_blunder(choice)),
            roll.upper_points_passed_up(),
            shown().find(|choice| roll.is_worth_weighing(choice)),
        ];
        candidates.into_iter().flatten().next().map(Choice::action)
    }

    /// The first listed move that will do as well as the best, and that a player might make.
    pub(crate) fn just_as_good(&self) -> Option<&Choice> {
        let roll = Roll { advised: self, dice: self.position.dice()? };
        self.other_moves_shown().find(|choice| roll.will_do(choice))
    }

    /// The moves that advice lists after the best.
    fn other_moves_shown(&self) -> impl Iterator<Item = &Choice> {
        self.advice.choices().iter().take(MOVES_SHOWN).skip(1)
    }
}

/// A position with dice on the table, and its ranked moves.
struct Roll<'a> {
    advised: &'a AdvisedPosition,
    dice: Dice,
}

impl Roll<'_> {
    /// Whether a move is a near tie, or is sensible and close.
    fn will_do(&self, choice: &Choice) -> bool {
        let is_near_tie = self.advised.gap(choice) < NEAR_TIE;
        let is_close = is_near_tie || self.advised.is_close(choice) && self.is_sensible(choice);
        is_close && !self.rolls_for_nothing(choice)
    }

    /// Whether a keep only holds what the best move scores, and has nothing more to play for.
    fn rolls_for_nothing(&self, choice: &Choice) -> bool {
        let holds = |(id, keep)| is_already_made(self.rules(), id, keep);
        self.advised.gap(choice) <= TIE && self.best().scored_box().zip(choice.keep()).is_some_and(holds)
    }

    /// Scoring a full house, a straight or the like, where the best move breaks it up.
    fn made_hand_passed_up(&self) -> Option<&Choice> {
        let is_made = |id| self.rules().is_all_or_nothing(id) && self.rules().makes(id, self.dice);
        let made = self
            .highest_score(is_made)
            .filter(|choice| self.best().keep().is_some() && !self.stays_on_offer(choice))?;
        // A small straight with a free roll for the large one is not taken at once.
        let holds_it = |choice: &&Choice| {
            let is_held = |(id, keep)| is_already_made(self.rules(), id, keep) && !self.rules().has_spins();
            choice.loss() < made.loss() - TIE && made.scored_box().zip(choice.keep()).is_some_and(is_held)
        };
        self.advised.other_moves_shown().find(holds_it).or(Some(made))
    }

    /// The most points in a box that the dice make, where the best move scores less.
    fn most_points_passed_up(&self) -> Option<&Choice> {
        let best_gain = self.best().gain?.total();
        let most = self.highest_score(|id| self.rules().makes(id, self.dice))?;
        // Chance is the last resort. It does not tempt a player who has made something else, or has low dice.
        let is_last_resort = most.scored_box().is_some_and(|id| self.rules().takes_any_roll(id));
        let is_high = usize::from(self.dice.sum()) >= 4 * self.rules().dice_count();
        let is_weighed =
            !is_last_resort || self.is_no_blunder(most) || is_high && !self.scores_what_is_made(self.best());
        (is_weighed && most.gain?.total() > best_gain).then_some(most)
    }

    /// The most points on offer, if those are a pair in an upper box and the best move scores less.
    fn upper_points_passed_up(&self) -> Option<&Choice> {
        let best_points = self.best().points()?;
        let is_pair = |id| self.rules().box_definition(id).face().is_some_and(|face| self.dice.count_of(face) >= 2);
        let most = self.highest_score(|_| true)?;
        (most.scored_box().is_some_and(is_pair) && most.points()? > best_points).then_some(most)
    }

    /// Whether a keep is two pairs or a good part of a straight, and the best move keeps no more.
    fn is_eye_catching_draw(&self, choice: &Choice) -> bool {
        let Some((keep, best)) = choice.keep().zip(self.best().keep()) else { return false };
        let stands_out = match self.shape(choice) {
            MoveShape::TwoPairs => most_alike(best) < 3,
            MoveShape::StraightDraw if best.longest_run() >= 4 => false,
            // A fourth die with a gap only helps a straight of five.
            MoveShape::StraightDraw if keep.holds(best) && keep.size() > keep.longest_run() => {
                let is_long = |&id: &BoxId| self.rules().chance_in_one_roll(id) < 0.05;
                keep.size() >= 4 && self.helps_any(keep, self.rules().straights().iter().filter(is_long).collect())
            }
            MoveShape::StraightDraw => {
                keep.size() >= best.size().max(4) || keep.size() > best.size() && keep.longest_run() >= 3
            }
            _ => false,
        };
        stands_out && self.is_sensible(choice)
    }

    /// Whether a keep is a pair or more alike, and has as many dice as the best keep.
    fn is_rival_set(&self, choice: &Choice) -> bool {
        let has_as_many = choice.keep().zip(self.best().keep()).is_some_and(|(keep, best)| keep.size() >= best.size());
        has_as_many && matches!(self.shape(choice), MoveShape::Pair | MoveShape::Alike) && self.is_sensible(choice)
    }

    /// Whether a move is a different idea from the best, and loses little enough to be worth a thought.
    fn is_worth_weighing(&self, choice: &Choice) -> bool {
        let best = self.best();
        let is_small_loss = self.advised.grade(choice) <= Grade::Inaccuracy;
        match (choice.keep(), best.keep()) {
            (Some(keep), Some(best_keep)) => {
                is_small_loss && self.is_sensible(choice) && self.is_other_idea(choice, keep, best_keep)
            }
            // A zero always needs a reason. A made hand needs one only against another box that the dice make.
            (None, None) if best.points() == Some(0) => true,
            (None, None)
                if !best.scored_box().is_some_and(|id| self.rules().is_all_or_nothing(id))
                    || choice.scored_box().is_some_and(|id| self.rules().makes(id, self.dice)) =>
            {
                self.is_no_blunder(choice)
            }
            _ => is_small_loss && self.is_sensible(choice) && !self.rolls_for_nothing(choice),
        }
    }

    /// Whether a keep plays for something else than the best keep does, and is not just a weaker form of it.
    fn is_other_idea(&self, choice: &Choice, keep: Keep, best: Keep) -> bool {
        let upper_boxes = self.rules().upper_boxes();
        match self.shape(choice) {
            MoveShape::NoDie | MoveShape::AlikeAndMore => false,
            // Against a set, one die counts only for an upper box that is better than the set's.
            MoveShape::OneDie if most_alike(best) >= 2 => {
                let is_much_higher = keep.faces().all(|face| face >= 5) && best.faces().all(|face| face <= 2);
                self.helps_any(keep, upper_boxes) && (is_much_higher || !self.helps_any(best, upper_boxes))
            }
            MoveShape::StraightDraw if keep.holds(best) => keep.longest_run() == keep.size(),
            _ => {
                let is_lesser_draw = self.shape(self.best()) == MoveShape::StraightDraw && best.holds(keep);
                let is_scrap = most_alike(keep) < 2 && most_alike(best) >= keep.size();
                !(is_lesser_draw || is_scrap && most_alike(best) >= 2 || keep.holds(best) && best != Keep::NONE)
            }
        }
    }

    /// Whether a move has a purpose that a player can see.
    fn is_sensible(&self, choice: &Choice) -> bool {
        let Some(keep) = choice.keep() else {
            return self.best().keep().is_none() || self.scores_what_is_made(choice) && !self.stays_on_offer(choice);
        };
        let rules = self.rules();
        let available = self.advised.position.card.available_boxes();
        let counts_total = |id| rules.usual_pay(id).is_none() && !rules.upper_boxes().has(id);
        match self.shape(choice) {
            MoveShape::NoDie => self.best().keep().is_some_and(|best| best.size() <= 2),
            MoveShape::OneDie | MoveShape::Pair | MoveShape::Alike => {
                let keeps_all_of_its_face =
                    keep.faces().all(|face| usize::from(self.dice.count_of(face)) == keep.size());
                let is_high = keep.faces().all(|face| face >= 5) && available.iter().any(counts_total);
                keeps_all_of_its_face && (is_high || self.helps_any(keep, rules.boxes()))
            }
            MoveShape::TwoPairs | MoveShape::StraightDraw => {
                // Most rolls make a box such as One Pair, so nobody draws to it.
                let lower = rules.boxes().without(rules.upper_boxes()).without(rules.of_a_kind_boxes());
                self.helps_any(keep, lower.iter().filter(|&id| rules.chance_in_one_roll(id) < 0.5).collect())
            }
            MoveShape::HighDice => available.iter().any(|id| rules.takes_any_roll(id)),
            MoveShape::AlikeAndMore => {
                let is_high_or_matched = |face| face >= 4 || keep.counts()[usize::from(face - 1)] > 1;
                keep.faces().all(is_high_or_matched) && available.iter().any(counts_total)
            }
            _ => false,
        }
    }

    /// Whether a move scores in a box that the dice make, other than one that any roll makes.
    fn scores_what_is_made(&self, choice: &Choice) -> bool {
        let is_made = |id| self.rules().makes(id, self.dice) && !self.rules().takes_any_roll(id);
        choice.scored_box().is_some_and(is_made) || self.shape(choice) == MoveShape::Joker
    }

    /// Whether the best keep holds a box that a move would score, and rolls on at no cost. A roll has a cost in Slots,
    /// where it can lose the turn, and where it could be saved or the first roll pays more.
    fn stays_on_offer(&self, choice: &Choice) -> bool {
        let rules = self.rules();
        let Some((id, keep)) = choice.scored_box().zip(self.best().keep()) else { return false };
        let is_free = !rules.has_spins() && !rules.saves_rolls() && !self.best().spends_spare_roll();
        let pays_more_now = rules.adds_for_first_roll(id) && self.advised.position.stage.pays_first_roll();
        is_free && !pays_more_now && is_already_made(rules, id, keep)
    }

    fn is_no_blunder(&self, choice: &Choice) -> bool {
        self.advised.grade(choice) < Grade::Blunder
    }

    fn helps_any(&self, keep: Keep, boxes: Boxes) -> bool {
        let row = self.advised.position.card.state().row;
        !helped_boxes(self.rules(), row, keep).intersection(boxes).is_empty()
    }

    fn shape(&self, choice: &Choice) -> MoveShape {
        let position = &self.advised.position;
        MoveShape::of(position.rules(), position.card.state().row, position.decision, choice.action())
    }

    /// Of the moves that score in a wanted box, the one with the most points and bonuses. Among equals, the best.
    fn highest_score(&self, is_wanted: impl Fn(BoxId) -> bool) -> Option<&Choice> {
        let worst_first = self.advised.advice.choices().iter().rev();
        worst_first
            .filter(|choice| choice.scored_box().is_some_and(&is_wanted))
            .max_by_key(|choice| choice.gain.map(Gain::total))
    }

    fn best(&self) -> &Choice {
        self.advised.advice.best()
    }

    fn rules(&self) -> &Rules {
        self.advised.position.rules()
    }
}

fn most_alike(keep: Keep) -> usize {
    keep.counts().iter().copied().max().map_or(0, usize::from)
}
