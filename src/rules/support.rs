//! Which analyses a rule set supports.
//!
//! Most analyses follow the stages of a turn, and so work under any rules. The few that assume more are listed in
//! [`Analysis`]. They ask [`Rules::supports`], and this file words their refusals. What a comparison can say also
//! depends on how alike its rule sets are, which `analysis/compare/similarity.rs` decides.

use super::Rules;
use crate::text::{Key, Message, Result, refuse};

/// An analysis that does not work under every rule set.
#[derive(Clone, Copy)]
pub(crate) enum Analysis {
    /// The one-page guide, and the bot that follows it. A guide says nothing of spins.
    Guide,
    /// The parts of a comparison that assume that only the final dice decide how a turn ends: how often a difference
    /// comes up, and one forward pass for several rule sets.
    CompareByFinalDice,
    /// A drill on the choices that the reels bring.
    SpinDrill,
}

impl Rules {
    pub(crate) fn supports(&self, analysis: Analysis) -> bool {
        match analysis {
            Analysis::Guide | Analysis::CompareByFinalDice => self.is_turn_a_chain(),
            Analysis::SpinDrill => self.has_spins(),
        }
    }

    /// Refuses rules that have no guide.
    pub(crate) fn require_guide(&self) -> Result<()> {
        if !self.supports(Analysis::Guide) {
            refuse!(
                Rules at Key("rules");
                "there is no guide for rules with reels, since a guide says nothing of spins; choose other rules, or try ",
                Key("ask").text("tips")
            );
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
    /// and the stages of Slots multiply it by about seven.
    pub(crate) fn most_open_boxes_for_win(&self) -> usize {
        if self.is_turn_a_chain() { 7 } else { 5 }
    }
}
