//! The reasons for a move: how its turn ends, and where the rest of its points come from.

use super::analyst::Analyst;
use crate::game::{Card, Position};
use crate::rules::{Action, BoxId};
use crate::solver::{Block, BonusStages, BookKind, Ending, Flow, Shares, Strategy};
use crate::text::Result;

pub(crate) struct Reasons {
    pub(crate) action: Action,
    pub(crate) remaining: f64,
    /// The likeliest first.
    pub(crate) endings: Vec<BoxEnding>,
    pub(crate) shares: Shares,
}

/// The turn ending in one box.
pub(crate) struct BoxEnding {
    pub(crate) id: BoxId,
    pub(crate) chance: f64,
    /// The points in the box, when the turn ends there.
    pub(crate) mean: f64,
}

/// The points still expected from an open box or a bonus.
pub(crate) struct PointsToCome<'a> {
    pub(crate) id: &'a str,
    pub(crate) name: &'a str,
    pub(crate) points: f64,
}

impl Reasons {
    /// From each open box of the card, and then from the two bonuses.
    pub(crate) fn to_come<'a>(&self, card: &'a Card) -> Vec<PointsToCome<'a>> {
        let of_box = |id| {
            let category = card.rules().category(id);
            PointsToCome { id: &category.id, name: &category.name, points: self.shares.of(id).mean }
        };
        let bonuses = [
            PointsToCome { id: "upper-bonus", name: "upper bonus", points: self.shares.upper_bonus() },
            PointsToCome { id: "yahtzee-bonus", name: "Yahtzee bonus", points: self.shares.yahtzee_bonus() },
        ];
        card.open().iter().map(of_box).chain(bonuses).collect()
    }
}

impl Analyst {
    /// Explains legal moves, with play for expected score afterwards.
    pub(crate) fn reasons(&self, position: &Position, actions: &[Action]) -> Result<Vec<Reasons>> {
        let (state, round, prompt) = (position.card.state(), position.round, position.prompt);
        let (book, block) = (self.book(BookKind::Shares, state, 1)?, Block::of(state));
        let (mut strategy, mut flow) = (Strategy::new(self.values()), Flow::new());
        strategy.solve(&block, BonusStages::Solve);
        let explain = |&action: &Action| {
            let remaining = strategy.turn.value(0, round, prompt, action);
            flow.play_after(&strategy.turn, (round, prompt, action), &strategy);
            let (all, shares) = book.through((&strategy.turn, &mut flow), state, remaining);
            let in_box = |endings: &[Ending]| {
                let (id, chance) = (endings[0].entry.id, endings.iter().fold(0.0, |sum, ending| sum + ending.chance));
                let points = endings.iter().fold(0.0, |sum, it| sum + it.chance * f64::from(it.gain.points));
                BoxEnding { id, chance, mean: points / chance }
            };
            let mut endings: Vec<_> = all.chunk_by(|a, b| a.entry.id == b.entry.id).map(in_box).collect();
            endings.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            Reasons { action, remaining, endings, shares }
        };
        Ok(actions.iter().map(explain).collect())
    }
}
