//! The changes from one rule set to another, each in a few words such as `4 rolls a turn`. They label the rule sets of
//! a comparison. [`Rules::differences`] says the same in full.

use super::box_definition::BoxDefinition;
use super::{Joker, Order, Rules};
use crate::text::count;

/// The house rules of `compare --house-rules`, each as a change of one key.
const COMMON_HOUSE_RULES: [&str; 13] = [
    "spare_rolls.save=true",
    "rolls=4",
    "spare_rolls.start=1",
    "upper_bonus.points=50",
    "upper_bonus.threshold=60",
    "extra_yahtzee.joker=anywhere",
    "extra_yahtzee.joker=free",
    "boxes.full-house.five_alike=true",
    "extra_yahtzee.joker=none",
    "extra_yahtzee.bonus=50",
    "extra_yahtzee.bonus=0",
    "order=upper-first",
    "order=card",
];

impl Rules {
    /// These rules with each of the common house rules that is valid for them and makes one change. Each is named by
    /// its change, as in `official,rolls=4`.
    pub(crate) fn with_common_house_rules(&self) -> impl Iterator<Item = Self> {
        let with = |change| self.changed(change)?.changed(&format!("name={},{change}", self.name()));
        COMMON_HOUSE_RULES
            .into_iter()
            .filter_map(move |change| with(change).ok())
            .filter(|rules| rules.changes(self).len() == 1)
    }

    /// A phrase for each rule or box in which `self` differs from `base`.
    pub(crate) fn changes(&self, base: &Self) -> Vec<String> {
        let inherited = base.short_summaries(self.yahtzee_name(), self);
        let mut changes = self.short_summaries(self.yahtzee_name(), base);
        changes.retain(|summary| !inherited.contains(summary));
        if self.has_spins() && base.has_spins() && self.machine_summaries() != base.machine_summaries() {
            changes.push("another slot machine".to_owned());
        }
        for definition in &self.0.box_definitions {
            changes.extend(match base.box_with_id(&definition.id) {
                Some(id) => self.change_of_box(definition, base.box_definition(id)),
                None => Some(format!("with {}", definition.name)),
            });
        }
        let gone = base.0.box_definitions.iter().filter(|definition| self.box_with_id(&definition.id).is_none());
        changes.extend(gone.map(|definition| format!("without {}", definition.name)));
        changes
    }

    /// A phrase for each rule other than the boxes, with `yahtzee` as the name of five alike. It leaves out the details
    /// of a rule that these rules lack, and those that only follow from a difference from `other`.
    fn short_summaries(&self, yahtzee: &str, other: &Self) -> Vec<String> {
        let rules = &self.0;
        let either = |switch: bool, yes: &str, no: &str| if switch { yes } else { no }.to_owned();
        let bonus = |name: &str, points: u16| match points {
            0 => format!("no {name} bonus"),
            _ => format!("{name} bonus of {points}"),
        };
        let order = match rules.order {
            Order::Any => "boxes in any order",
            Order::Card => "boxes in card order",
            Order::UpperFirst => "upper boxes first",
        };
        let mut all = vec![
            format!("{} dice", rules.dice.word()),
            format!("{} a turn", count(rules.rolls, "roll")),
            bonus("upper", rules.upper_bonus),
            bonus(yahtzee, rules.yahtzee_bonus),
            order.to_owned(),
            either(self.has_spins(), "slot machine", "no slot machine"),
            either(rules.spare_rolls.save, "unused rolls are saved", "no saved rolls"),
            match rules.spare_rolls.start {
                0 => "no bonus roll".to_owned(),
                start => format!("{} a game", count(start, "bonus roll")),
            },
        ];
        if rules.upper_bonus > 0 {
            all.push(format!("upper bonus at {}", rules.threshold));
        }
        if self.has_spare_rolls() && rules.spare_rolls.per_turn < self.most_spare_rolls(self.boxes()) {
            all.push(format!("at most {} a turn", count(rules.spare_rolls.per_turn, "spare roll")));
        } else if self.has_spare_rolls() && other.has_spare_rolls() {
            all.push("any number of spare rolls a turn".to_owned());
        }
        // An order decides where a joker goes, so the joker rule counts as changed only if it is stated otherwise.
        let joker = if rules.joker == other.0.joker { rules.joker } else { rules.stated_joker };
        all.push(match joker {
            Joker::None => "no joker".to_owned(),
            Joker::Anywhere => "joker in any box".to_owned(),
            joker => format!("{joker} joker"),
        });
        if rules.joker != Joker::None && other.0.joker != Joker::None {
            all.push(either(rules.joker_values, "a joker makes any box", "a joker pays as an ordinary roll"));
            all.push(either(rules.joker_after_zero, "joker after a zero", "no joker after a zero"));
        }
        all
    }

    fn change_of_box(&self, definition: &BoxDefinition, base: &BoxDefinition) -> Option<String> {
        let name = &definition.name;
        let describe = |definition: &BoxDefinition| definition.describe(self.dice());
        let is_same = |other: BoxDefinition| describe(&other) == describe(definition);
        if is_same(base.clone()) {
            None
        } else if is_same(BoxDefinition { accepts_five_alike: !base.accepts_five_alike, ..base.clone() }) {
            Some(format!("five alike is {} {name}", if definition.accepts_five_alike { "a" } else { "no" }))
        } else if is_same(BoxDefinition { pay: definition.pay, plus: definition.plus, ..base.clone() }) {
            Some(format!("{name} pays {}", definition.describe_pay(self.dice())))
        } else {
            Some(format!("{name} pays {}", describe(definition)))
        }
    }
}
