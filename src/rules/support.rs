//! Which analyses a rule set supports.
//!
//! Most analyses follow the stages of a turn, and so work under any rules. The few that assume more are listed in
//! [`Analysis`]. They ask [`Rules::supports`], and this file words their refusals. What a comparison can say also
//! depends on how alike its rule sets are, which `analysis/compare/similarity.rs` decides.

use super::{Boxes, Order, Row, Rules, RulesData};
use crate::dice::DiceCount;
use crate::text::{Key, Message, Result, message, refuse};

/// An analysis that does not work under every rule set.
#[derive(Clone, Copy)]
pub(crate) enum Analysis {
    /// The one-page guide, and the bot that follows it. A guide says nothing of spins, spare rolls or a sixth die.
    Guide,
    /// The parts of a comparison that assume that only the final dice decide how a turn ends: how often a difference
    /// comes up, and one forward pass for several rule sets.
    CompareByFinalDice,
    /// A drill on the choices that the reels bring.
    SpinDrill,
}

/// Their values take 64 MiB.
const MOST_STATES_OF_SMALL_GAME: u64 = 8 << 20;

const MOST_STAGES_FOR_QUICK_REASONS: u64 = 8 << 20;

impl RulesData {
    /// About how many states can follow a card with these open boxes and spare rolls, or somewhat more. It lists none.
    pub(super) fn rough_state_count(&self, open: Boxes, spare_rolls: u8) -> u64 {
        let upper = open.intersection(self.upper).len() as u64;
        let open = open.len() as u64;
        let cards = match self.order {
            Order::Any => 1 << open,
            Order::Card => open + 1,
            Order::UpperFirst => (1 << upper) + (1 << (open - upper)),
        };
        // The usual card has half of these boxes filled.
        let saved = u64::from(self.spare_rolls.save) * u64::from(self.rolls - 1) * open / 2;
        let spare_roll_counts = 1 + u64::from(spare_rolls) + saved;
        // A row of one state takes as long to solve as a row of eight.
        let subtotals = if self.upper_bonus > 0 && upper > 0 { 40 } else { 8 };
        let has_flag = self.yahtzee_bonus > 0 || self.machine.is_some();
        let states = cards * spare_roll_counts * subtotals;
        if has_flag { states + states / 2 } else { states }
    }
}

impl Rules {
    pub(crate) fn supports(&self, analysis: Analysis) -> bool {
        match analysis {
            Analysis::Guide => !self.has_spins() && !self.has_spare_rolls() && self.dice() == DiceCount::Five,
            Analysis::CompareByFinalDice => !self.has_spins() && !self.counts_rolls(),
            Analysis::SpinDrill => self.has_spins(),
        }
    }

    /// Whether the game has too many states to solve whole before its first question, as Maxi Yatzy has. Only the
    /// first layers of such a table are stored, and a later card is solved when it comes up.
    pub(crate) fn is_large(&self) -> bool {
        self.is_large_from(self.start_state().row)
    }

    /// The same for the rest of a game.
    pub(crate) fn is_large_from(&self, row: Row) -> bool {
        self.rough_state_count(row) > MOST_STATES_OF_SMALL_GAME
    }

    /// Whether the reasons for a move take a few seconds at most, so that they can be given unasked. They play every
    /// stage of every state that can follow the row. A small game has them from the first turn.
    pub(crate) fn has_quick_reasons(&self, row: Row) -> bool {
        let halfway = self.most_spare_rolls_after(row.spare_rolls, self.open(row).len() / 2);
        let stages = u64::from(self.rolls() + self.spendable(halfway));
        !self.is_large() || self.rough_state_count(row) * stages <= MOST_STAGES_FOR_QUICK_REASONS
    }

    /// About how many states can follow a row.
    pub(crate) fn rough_state_count(&self, row: Row) -> u64 {
        self.0.rough_state_count(self.open(row), row.spare_rolls)
    }

    /// Refuses rules that have no guide.
    pub(crate) fn require_guide(&self) -> Result<()> {
        if !self.supports(Analysis::Guide) {
            let (feature, topic) = if self.has_spins() {
                ("reels", "spins")
            } else if self.dice() == DiceCount::Six {
                ("six dice", "a sixth die")
            } else {
                ("spare rolls", "them")
            };
            let fault = message!("there is no guide for rules with {feature}, since a guide says nothing of {topic}");
            let tips = message!(", or try ", Key("ask").text("tips"));
            refuse!(Rules at Key("rules"); fault, message!("; choose other rules").and_if(!self.is_large(), tips));
        }
        Ok(())
    }

    /// Refuses `what`, which the request states with `key`, if the rules have no reels.
    pub(crate) fn require_spins(&self, what: impl Into<Message>, key: Key) -> Result<()> {
        if !self.has_spins() {
            let name = self.name();
            let remedy = Key("rules").text("slots");
            refuse!(Position at key; what, " belongs to Yahtzee Slots, and the rules '{name}' have no reels; use ", remedy);
        }
        Ok(())
    }

    /// The most open boxes at which a coach solves for the win without a long wait. Each open box doubles that work,
    /// and so does a sixth die. The stages of Slots multiply it by about seven. The last turns are a duel, whose work
    /// spare rolls multiply by more than the square of their number.
    pub(crate) fn most_open_boxes_for_win(&self) -> usize {
        let sixth_die = usize::from(self.dice() == DiceCount::Six);
        match self.most_spare_rolls(self.boxes()) {
            _ if self.has_spins() => 5,
            0 => 7 - sixth_die,
            1 => 6 - sixth_die,
            2..=3 => 3,
            _ => 2,
        }
    }
}
