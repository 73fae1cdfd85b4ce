//! One solitaire game with seeded dice, which stops only for decisions. It is lighter than a `Game`, and takes its
//! moves without checking them.

use std::borrow::Cow;

use super::encoding::PackedPosition;
use crate::dice::lattice::MOST_DICE;
use crate::game::{Card, Phase, Position, SeededDraws, Step, Turn};
use crate::rules::{Action, BonusIcons, Decision};
use crate::wording::{self, Document};

#[derive(Clone, Debug)]
pub(crate) struct SeededGame {
    seed: u64,
    /// Its number among the games of its seed.
    pub(super) number: u64,
    /// The card as the turn began.
    card: Card,
    turn: Turn,
}

impl SeededGame {
    /// Deals a game up to its first decision. The card is not finished, and has its total.
    pub(super) fn new(start: &Card, seed: u64, number: u64) -> Self {
        let mut game = Self { seed, number, card: start.clone(), turn: Turn::start(start.rules(), start.state().row) };
        game.deal();
        game
    }

    /// Makes a legal move, and deals up to the next decision.
    #[inline]
    pub(super) fn play(&mut self, action: Action) {
        self.apply(Step::Move(action));
        self.deal();
    }

    #[inline]
    fn deal(&mut self) {
        while !self.is_over() && !matches!(self.turn.phase, Phase::Decide(_)) {
            let draws = SeededDraws::new(self.seed, self.number, 0, self.turn.row);
            if let Ok(step) = draws.next(self.card.rules(), &self.turn) {
                self.apply(step);
            }
        }
    }

    #[inline]
    fn apply(&mut self, step: Step) {
        if let Some(entry) = self.turn.apply(self.card.rules(), step) {
            self.card.write(self.turn.stage.extras, entry);
            self.turn = Turn::start(self.card.rules(), self.card.state().row);
        }
    }

    #[inline]
    pub(super) fn is_over(&self) -> bool {
        self.card.is_finished()
    }

    /// The card, with what the icons of this turn have paid.
    #[inline]
    pub(super) fn card(&self) -> Cow<'_, Card> {
        let icons = self.turn.stage.extras.icons;
        if icons == BonusIcons::default() { Cow::Borrowed(&self.card) } else { Cow::Owned(self.card.with_icons(icons)) }
    }

    #[inline]
    fn decision(&self) -> Option<Decision> {
        if let Phase::Decide(decision) = self.turn.phase { Some(decision) } else { None }
    }

    /// Its dice are in ascending order.
    #[inline]
    pub(super) fn packed(&self) -> PackedPosition {
        let decision = self.decision();
        PackedPosition {
            state: self.card().state(),
            stage: self.turn.stage.with_icons(BonusIcons::default()),
            decision,
            faces: decision.map_or([0; MOST_DICE], |decision| decision.showing().padded_faces()),
        }
    }

    pub(super) fn position(&self) -> Option<Position> {
        let stage = self.turn.stage.with_icons(BonusIcons::default());
        Some(Position { decision: self.decision()?, card: self.card().into_owned(), stage, roll: self.turn.roll })
    }

    pub(crate) fn write(&self, doc: &mut Document) {
        if let Some(position) = self.position() {
            wording::position::roll(doc, &position, true);
        }
        wording::position::card(doc, &self.card());
    }
}
