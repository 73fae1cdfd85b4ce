//! The state machine of one turn, with the phases of Slots. [`Turn::apply`] takes a step without checking it, so that
//! simulations are fast. `Game` checks each step first.
//!
//! ```text
//!        .------------------ keep -----------------.
//!        v                                         |
//!      Spin --- icon or no match ---> Roll ---> Decide(Rolled) -- score --> done
//!        |-- three Wilds --> Decide(Wilds) -- pick: as that icon
//!        |-- Lose Your Turn --> Decide(LostTurn) -- score --> done
//!        `-- Yahtzee, box open --> done
//! ```
//!
//! Without reels there is no Spin, and a keep leads straight to Roll.

use std::ops::RangeInclusive;

use crate::dice::{Dice, Keep};
use crate::rules::{Action, AfterKeep, AfterSpin, BonusIcons, Decision, Entry, Icon, Row, Rules, Spin, Stage};

/// One thing that happens in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Spin(Spin),
    /// All the dice after a roll.
    Roll(Dice),
    Move(Action),
    /// A roll and the keep after it, of which nothing is known.
    Unseen,
    /// The end of a turn of which only the result is known. Under rules with spare rolls, it may say how many rolls
    /// the whole turn took. Without that it took [`Turn::usual_roll_count`].
    Write(Entry, BonusIcons, Option<u8>),
}

/// What a turn waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Phase {
    Spin,
    Roll,
    Decide(Decision),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Turn {
    pub(crate) row: Row,
    /// Its icons are those matched since the turn began, which the card does not show yet.
    pub(crate) stage: Stage,
    /// The number of the current roll. The first is 1.
    pub(crate) roll: u8,
    pub(crate) held: Keep,
    pub(crate) phase: Phase,
}

impl Turn {
    #[inline]
    pub(crate) fn start(rules: &Rules, row: Row) -> Self {
        let mut turn = Self { row, stage: rules.turn_start(row), roll: 0, held: Keep::NONE, phase: Phase::Spin };
        turn.hold(rules, Keep::NONE);
        turn
    }

    /// Takes a legal step. If that ends the turn, returns its entry.
    #[inline]
    pub(crate) fn apply(&mut self, rules: &Rules, step: Step) -> Option<Entry> {
        match (step, self.phase) {
            (Step::Spin(Spin::Wild), _) => self.phase = Phase::Decide(Decision::Wilds(self.held)),
            (Step::Spin(spin), _) => return self.apply_icon(rules, spin.icon()),
            (Step::Roll(dice), _) => self.phase = Phase::Decide(Decision::Rolled(dice)),
            (Step::Move(Action::Pick(icon)), _) => return self.apply_icon(rules, Some(icon)),
            (Step::Move(Action::Keep(keep)), _) => self.hold(rules, keep),
            (Step::Unseen, phase) => {
                if phase == Phase::Spin {
                    self.apply_icon(rules, None);
                }
                self.hold(rules, Keep::NONE);
            }
            (Step::Move(Action::Score(id)), Phase::Decide(decision)) => {
                return Some(rules.entry_at(self.row, self.stage, decision, id));
            }
            (Step::Move(Action::Score(_)), Phase::Spin | Phase::Roll) => {
                unreachable!("a box is scored before the dice")
            }
            (Step::Write(entry, icons, rolls), _) => {
                if rules.has_spare_rolls() {
                    let rolls = rolls.unwrap_or(self.usual_roll_count(rules));
                    self.stage = self.stage_after(rules, rolls);
                    self.roll = rolls;
                }
                self.stage.extras.icons.upper_bonus |= icons.upper_bonus;
                self.stage.extras.icons.yahtzee_bonus |= icons.yahtzee_bonus;
                return Some(entry);
            }
        }
        None
    }

    #[inline]
    fn hold(&mut self, rules: &Rules, keep: Keep) {
        self.held = keep;
        self.roll += 1;
        self.phase = Phase::Spin;
        if let AfterKeep::Roll(stage) = rules.after_keep(self.stage) {
            self.stage = stage;
            self.phase = Phase::Roll;
        }
    }

    #[inline]
    fn apply_icon(&mut self, rules: &Rules, icon: Option<Icon>) -> Option<Entry> {
        match rules.after_spin(self.row, self.stage, icon) {
            AfterSpin::Roll(stage) => {
                self.stage = stage;
                self.phase = Phase::Roll;
            }
            AfterSpin::LoseTurn => self.phase = Phase::Decide(Decision::LostTurn),
            AfterSpin::Write(entry) => return Some(entry),
        }
        None
    }

    /// The numbers of rolls that the turn can still end after.
    pub(crate) fn roll_counts(&self) -> RangeInclusive<u8> {
        self.roll..=self.rolls()
    }

    /// The rolls of a turn that takes all its regular ones, and no further spare roll.
    pub(crate) fn usual_roll_count(&self, rules: &Rules) -> u8 {
        self.roll.max(rules.rolls())
    }

    /// The stage after one of [`Self::roll_counts`], in a turn without reels.
    pub(crate) fn stage_after(&self, rules: &Rules, rolls: u8) -> Stage {
        rules.after_rolls(self.stage, rolls - self.roll)
    }

    /// The number of rolls in this whole turn, with the spare rolls that it may spend. In Slots a later spin may change
    /// it.
    pub(crate) fn rolls(&self) -> u8 {
        let is_roll_counted = matches!(self.phase, Phase::Roll | Phase::Decide(Decision::Rolled(_)));
        self.roll + self.stage.rolls_left - u8::from(!is_roll_counted)
    }
}
