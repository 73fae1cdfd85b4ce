//! The shape of a turn, as stages that the rules supply.
//!
//! A [`Stage`] is a point in a turn at which dice land. At each one the player scores or, while a roll is left, keeps
//! some dice. The game, the solver and the forward passes all follow a turn by these functions:
//!
//! | function | gives |
//! | --- | --- |
//! | [`Rules::stages`] | every stage of a turn, in an order in which they can be solved |
//! | [`Rules::after_keep`] | what follows a keep: the next roll, or a spin |
//! | [`Rules::after_spin`] | what follows each result of a spin: a stage, or the end of the turn |
//! | [`Rules::entry_at`] | what the dice make in a box at a stage |
//! | [`Rules::advance`] | what an entry pays with a stage's [`Extras`], and the state that it leads to |
//!
//! Most stages pay alike, so the solver finds the best box once for all that have the same [`Rules::scoring_stage`].
//!
//! A standard turn is a chain of three stages, and each spare roll adds one. A turn of Yahtzee Slots has a spin before
//! each roll, which may add a roll, win a bonus or end the turn, so its stages form a larger graph:
//!
//! ```text
//! standard   start -> 2 rolls left -> 1 roll left -> no roll left
//! Slots      start -> spin -> 2 rolls left -> spin -> 1 roll left -> spin -> no roll left
//!                       |---> 3 rolls left, extra spin won -> ...
//!                       |---> 2 rolls left, Bonus icon won -> ...
//!                       `---> the end of the turn
//! ```

use super::slot_machine::{Icon, OnZero};
use super::{BoxId, Entry, Row, Rules};

/// The most rolls that a rule set may give a turn.
pub(super) const MOST_ROLLS: u32 = 10;

/// A point in a turn. It holds all that the rest of the turn depends on, apart from the card and the dice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Stage {
    /// The rolls that are left, including the spare rolls that the turn may still spend.
    pub(crate) rolls_left: u8,
    /// Whether the turn has won its one extra spin.
    pub(crate) extra_spin: bool,
    first_roll: FirstRoll,
    pub(crate) extras: Extras,
}

/// Whether the turn's first roll is to come, showing or past. Unless a box pays more for it, it is always `Past`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum FirstRoll {
    ToCome,
    Showing,
    #[default]
    Past,
}

/// What a turn that ends at some stage does to the card, beside its entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Extras {
    pub(crate) icons: BonusIcons,
    /// The spare rolls that the next turn begins with.
    pub(crate) spare_rolls: u8,
}

/// The bonus icons that the reels have matched since the turn began. They are paid when the turn ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct BonusIcons {
    pub(crate) yahtzee_bonus: bool,
    pub(crate) upper_bonus: bool,
}

/// What follows a keep, or the start of a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterKeep {
    /// The other dice are rolled, and land at this stage.
    Roll(Stage),
    /// The reels spin first. See [`Rules::after_spin`].
    Spin,
}

/// What follows a spin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum AfterSpin {
    /// The dice that are not held are rolled, and land at this stage.
    Roll(Stage),
    /// The turn ends with this entry.
    Write(Entry),
    /// The turn ends with a zero in a box of the player's choice.
    LoseTurn,
}

impl Stage {
    /// A number for a table of the stages of one turn. With no roll left the extra spin changes nothing, so those two
    /// share a number.
    #[inline]
    pub(crate) fn index(self) -> usize {
        let place = usize::from(self.rolls_left) * 2 + usize::from(self.extra_spin && self.rolls_left > 0);
        place * BonusIcons::ALL.len() + self.extras.icons.index()
    }

    /// Whether the dice are the turn's first, under rules that pay more for that.
    #[inline]
    pub(crate) fn pays_first_roll(self) -> bool {
        self.first_roll == FirstRoll::Showing
    }

    #[inline]
    pub(crate) fn with_icons(self, icons: BonusIcons) -> Self {
        Self { extras: Extras { icons, ..self.extras }, ..self }
    }
}

impl Extras {
    /// Those of a turn of this row that wins no icon, and neither spends nor saves a roll.
    pub(crate) fn none(row: Row) -> Self {
        Self { icons: BonusIcons::default(), spare_rolls: row.spare_rolls }
    }

    /// A number for a table. No rules have both icons and spare rolls, so their numbers can be added.
    #[inline]
    pub(crate) fn index(self) -> usize {
        self.icons.index() + usize::from(self.spare_rolls)
    }
}

impl BonusIcons {
    /// Each set comes before those that can lead to it.
    pub(crate) const ALL: [Self; 4] = [
        Self { upper_bonus: true, yahtzee_bonus: true },
        Self { upper_bonus: true, yahtzee_bonus: false },
        Self { upper_bonus: false, yahtzee_bonus: true },
        Self { upper_bonus: false, yahtzee_bonus: false },
    ];

    /// A number from 0 to 3. It is 0 for no icons.
    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.yahtzee_bonus) | usize::from(self.upper_bonus) << 1
    }
}

impl Rules {
    /// The start of a turn of this row, before its first roll.
    #[inline]
    pub(crate) fn turn_start(&self, row: Row) -> Stage {
        let spare_rolls = row.spare_rolls + u8::from(self.saves_rolls()) * self.0.rolls;
        Stage {
            rolls_left: self.0.rolls + self.spendable(row.spare_rolls),
            extra_spin: false,
            first_roll: if self.has_first_roll_plus() { FirstRoll::ToCome } else { FirstRoll::Past },
            extras: Extras { icons: BonusIcons::default(), spare_rolls },
        }
    }

    /// The stage after so many more rolls, if nothing else happens.
    #[inline]
    pub(crate) fn after_rolls(&self, stage: Stage, rolls: u8) -> Stage {
        let rolls_left = stage.rolls_left - rolls;
        let first_roll = match (stage.first_roll, rolls) {
            (unchanged, 0) => unchanged,
            (FirstRoll::ToCome, 1) => FirstRoll::Showing,
            _ => FirstRoll::Past,
        };
        let spare_rolls = stage.extras.spare_rolls - self.rolls_that_cost(stage).saturating_sub(rolls_left);
        Stage { rolls_left, first_roll, extras: Extras { spare_rolls, ..stage.extras }, ..stage }
    }

    /// The stage with so many rolls left, in a turn of this row in which no icon has been matched.
    #[inline]
    pub(crate) fn stage_with(&self, row: Row, rolls_left: u8) -> Stage {
        let start = self.turn_start(row);
        self.after_rolls(start, start.rolls_left - rolls_left)
    }

    /// The latest stage of the turn at which every box pays as it does at this one, and leads to the same state. In a
    /// standard turn that is the last roll.
    #[inline]
    pub(crate) fn scoring_stage(&self, stage: Stage) -> Stage {
        let rolls_left = if stage.pays_first_roll() { stage.rolls_left } else { self.rolls_that_cost(stage) };
        Stage { rolls_left, ..stage }
    }

    /// Every stage at which dice can land in a turn of this row. Each comes before those that lead to it.
    pub(crate) fn stages(&self, row: Row) -> impl DoubleEndedIterator<Item = Stage> + use<'_> {
        let rolls = self.turn_start(row).rolls_left;
        let has_extra_spin = self.has_extra_spin();
        self.icon_sets(row).flat_map(move |icons| {
            let regular = move |rolls_left| self.stage_with(row, rolls_left).with_icons(icons);
            let extended = (1..=rolls).map(move |rolls_left| Stage { extra_spin: true, ..regular(rolls_left) });
            let earlier = extended.filter(move |_| has_extra_spin).chain((1..rolls).map(regular));
            // A Yahtzee icon that pays its bonus leaves one last roll.
            std::iter::once(regular(0)).chain(earlier.filter(move |_| !icons.yahtzee_bonus))
        })
    }

    /// The extras among [`Self::stages`], each once and in the same order.
    #[inline]
    pub(crate) fn all_extras(&self, row: Row) -> impl Iterator<Item = Extras> + use<> {
        let start = self.turn_start(row);
        let [least, most] = [start.rolls_left, 1].map(|rolls| self.after_rolls(start, rolls).extras.spare_rolls);
        self.icon_sets(row)
            .flat_map(move |icons| (least..most + 1).map(move |spare_rolls| Extras { icons, spare_rolls }))
    }

    #[inline]
    fn icon_sets(&self, row: Row) -> impl DoubleEndedIterator<Item = BonusIcons> + use<> {
        let pays_upper = self.bonus_icon_pays(row);
        let pays_yahtzee = self.most_spun_yahtzee_bonuses(row) > 0;
        BonusIcons::ALL
            .into_iter()
            .filter(move |icons| (pays_upper || !icons.upper_bonus) && (pays_yahtzee || !icons.yahtzee_bonus))
    }

    /// What follows a keep at a stage that has a roll left.
    #[inline]
    pub(crate) fn after_keep(&self, stage: Stage) -> AfterKeep {
        if self.has_spins() { AfterKeep::Spin } else { AfterKeep::Roll(self.after_rolls(stage, 1)) }
    }

    /// What follows a spin that is made at the stage `before`. `icon` is the one matched or picked, if there is one.
    pub(crate) fn after_spin(&self, row: Row, before: Stage, icon: Option<Icon>) -> AfterSpin {
        let mut stage = self.after_rolls(before, 1);
        match (icon, self.0.yahtzee) {
            (Some(Icon::Yahtzee), Some(id)) if !row.filled.has(id) => {
                return AfterSpin::Write(Entry::plain(id, self.yahtzee_points()));
            }
            (Some(Icon::Yahtzee), Some(_)) => {
                let on_zero = self.machine().map(|machine| machine.yahtzee_icon_on_zero);
                stage.extras.icons.yahtzee_bonus = row.yahtzee;
                if row.yahtzee || on_zero == Some(OnZero::LastDrop) {
                    stage.rolls_left = 0;
                }
            }
            (Some(Icon::Bonus), _) => stage.extras.icons.upper_bonus |= self.bonus_icon_pays(row),
            (Some(Icon::LoseTurn), _) => return AfterSpin::LoseTurn,
            (Some(Icon::ExtraSpin), _) if !before.extra_spin => stage = Stage { extra_spin: true, ..before },
            _ => {}
        }
        AfterSpin::Roll(stage)
    }

    /// Whether a turn is one chain of rolls. The solver has a faster method for such a turn.
    #[inline]
    pub(crate) fn is_turn_a_chain(&self) -> bool {
        !self.has_spins()
    }

    /// Whether some box pays more for the first roll.
    #[inline]
    pub(crate) fn has_first_roll_plus(&self) -> bool {
        !self.0.first_roll_boxes.is_empty()
    }

    /// Whether the result of a turn can depend on how many rolls it took.
    pub(crate) fn counts_rolls(&self) -> bool {
        self.has_spare_rolls() || self.has_first_roll_plus()
    }

    /// Whether a policy for a turn of these rules has a move for every stage of the other's turn, and the reverse.
    pub(crate) fn has_stages_of(&self, other: &Self) -> bool {
        self.dice() == other.dice()
            && self.rolls() == other.rolls()
            && self.has_spins() == other.has_spins()
            && self.has_spare_rolls_of(other)
    }

    /// The stage with this [`Self::roll_number`], if the turn has such a roll. It has no icons.
    #[inline]
    pub(crate) fn stage_of_roll(&self, row: Row, roll: u32, extra_spin: bool, has_landed: bool) -> Option<Stage> {
        let rolls = u32::from(self.turn_start(row).rolls_left) + u32::from(extra_spin);
        (1..=rolls).contains(&roll).then(|| {
            let rolls_left = (rolls - roll) as u8 + u8::from(!has_landed);
            // An extra spin adds a roll that `stage_with` does not know of.
            Stage {
                rolls_left,
                extra_spin,
                ..self.stage_with(row, rolls_left - u8::from(extra_spin && rolls_left > 0))
            }
        })
    }

    /// The number of the roll at a stage, from 1. Before the dice land it is the roll to come. It is counted back from
    /// the turn's last roll, so after a Yahtzee icon has cut a turn short it is the last.
    pub(crate) fn roll_number(&self, row: Row, stage: Stage, has_landed: bool) -> u8 {
        self.turn_start(row).rolls_left + u8::from(stage.extra_spin) + u8::from(!has_landed) - stage.rolls_left
    }

    /// Whether the reels spin before each roll.
    #[inline]
    pub(crate) fn has_spins(&self) -> bool {
        self.machine().is_some()
    }

    /// Whether a turn can win one more roll than [`Self::rolls`].
    pub(crate) fn has_extra_spin(&self) -> bool {
        self.has_spins()
    }

    /// Whether the upper bonus can be won within a turn, whatever the upper subtotal.
    pub(crate) fn has_bonus_icon(&self) -> bool {
        self.has_spins()
    }

    /// Whether, in this row, the Bonus icon wins an upper bonus that is not won yet.
    #[inline]
    pub(crate) fn bonus_icon_pays(&self, row: Row) -> bool {
        let has_open_box = !self.0.upper.without(row.filled).is_empty();
        self.machine().is_some_and(|machine| has_open_box || !machine.bonus_icon_needs_open_box)
    }

    /// The most Yahtzee bonuses that one turn of this row can win without its dice.
    #[inline]
    pub(crate) fn most_spun_yahtzee_bonuses(&self, row: Row) -> u16 {
        u16::from(row.yahtzee && self.has_spins())
    }

    /// The most Yahtzee bonuses in any one turn, rolled and spun.
    pub(crate) fn most_yahtzee_bonuses_a_turn(&self) -> u16 {
        1 + self.most_spun_yahtzee_bonuses(Row { yahtzee: true, ..Row::default() })
    }

    /// Whether an icon can fill this box for more than 0, without the dice.
    pub(crate) fn can_spin_box(&self, id: BoxId) -> bool {
        self.has_spins() && self.0.yahtzee == Some(id)
    }

    /// Whether a turn can end with a zero in any open box, whatever the dice.
    pub(crate) fn can_lose_turn(&self) -> bool {
        self.has_spins()
    }

    /// Whether keeping all the dice is listed as a move. It only wastes a roll, unless it buys a spin.
    #[inline]
    pub(crate) fn may_keep_all(&self) -> bool {
        self.machine().is_some_and(|machine| machine.spin_with_all_held)
    }

    /// Whether keeping all the dice is illegal, and not merely useless.
    pub(crate) fn forbids_keeping_all(&self) -> bool {
        self.machine().is_some_and(|machine| !machine.spin_with_all_held)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The solver relies on this order, and on the indices.
    #[test]
    fn every_stage_is_listed_after_those_that_it_leads_to() {
        for spec in [
            "official",
            "official,rolls=1",
            "slots",
            "slots,rolls=10,slots.yahtzee_icon_on_zero=last-drop",
            "generala,spare_rolls.start=3",
            "official,spare_rolls={start=4,save=true,per_turn=2}",
        ] {
            let rules: Rules = spec.parse().unwrap();
            let new = rules.start_state().row;
            let filled = rules.yahtzee_box().into_iter().collect();
            for row in [new, Row { filled, ..new }, Row { filled, yahtzee: true, ..new }] {
                let mut listed = Vec::new();
                for stage in rules.stages(row).chain([rules.turn_start(row)]) {
                    let icons = Icon::ALL.iter().copied().map(Some).chain([None]);
                    let next: Vec<AfterSpin> = match (stage.rolls_left > 0).then(|| rules.after_keep(stage)) {
                        None => Vec::new(),
                        Some(AfterKeep::Roll(next)) => vec![AfterSpin::Roll(next)],
                        Some(AfterKeep::Spin) => icons.map(|icon| rules.after_spin(row, stage, icon)).collect(),
                    };
                    for next in next {
                        assert!(
                            !matches!(next, AfterSpin::Roll(it) if !listed.contains(&it.index())),
                            "{spec}: {next:?}"
                        );
                    }
                    assert!(!listed.contains(&stage.index()), "{spec}: {stage:?}");
                    listed.push(stage.index());
                }
                let mut extras: Vec<_> = rules.stages(row).map(|stage| stage.extras).collect();
                extras.dedup();
                assert_eq!(rules.all_extras(row).collect::<Vec<_>>(), extras, "{spec}");
            }
        }
    }
}
