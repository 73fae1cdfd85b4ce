//! The reasons for a move: how its turn ends, and where the rest of its points come from.

use super::analyst::Analyst;
use super::outlook::{Shares, StateChances};
use crate::game::{Card, Position};
use crate::rules::{Action, BoxId};
use crate::solver::{Block, Decision, Flow, Space, Strategy};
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
            PointsToCome { id: "upper-bonus", name: "upper bonus", points: self.shares.upper_bonus },
            PointsToCome { id: "yahtzee-bonus", name: "Yahtzee bonus", points: self.shares.yahtzee_bonus },
        ];
        card.open().iter().map(of_box).chain(bonuses).collect()
    }
}

impl Analyst {
    /// Explains one or two legal moves, with play for expected score afterwards.
    pub(crate) fn reasons(&self, position: &Position, actions: &[Action]) -> Result<Vec<Reasons>> {
        let (state, round, prompt) = (position.card.state(), position.round, position.prompt);
        let space = Space::new(self.rules(), state);
        let mut carried = vec![StateChances::default(); space.numbers(1).len()];
        let mut shares: [Shares; 2] = Default::default();
        let mut all = Vec::new();
        let (mut strategy, mut flow) = (Strategy::new(self.values()), Flow::new());
        strategy.solve(&Block::of(state));
        for (line, (&action, shares)) in actions.iter().zip(&mut shares).enumerate() {
            let (remaining, mut endings) = (strategy.turn.value(0, round, prompt, action), Vec::<BoxEnding>::new());
            flow.play_after(&strategy.turn, Decision { lane: 0, round, prompt, chance: 1.0 }, action, &strategy);
            flow.drain(&strategy.turn, &Block::of(state), |_, ending| {
                carried[space.place(ending.next)].chances[line] += ending.chance;
                let surprise = f64::from(ending.gain.total()) + self.values().at(ending.next) - remaining;
                shares.count(ending.chance, &ending, surprise);
                match endings.last_mut().filter(|last| last.id == ending.entry.id) {
                    Some(last) => last.chance += ending.chance,
                    None => endings.push(BoxEnding { id: ending.entry.id, chance: ending.chance, mean: 0.0 }),
                }
            });
            endings.iter_mut().for_each(|ending| ending.mean = shares.of(ending.id).mean / ending.chance);
            endings.sort_by(|a, b| b.chance.total_cmp(&a.chance));
            all.push((action, remaining, endings));
        }
        self.play_out(&space, (1, carried), &mut shares)?;
        let reasons = |((action, remaining, endings), shares)| Reasons { action, remaining, endings, shares };
        Ok(all.into_iter().zip(shares).map(reasons).collect())
    }
}
