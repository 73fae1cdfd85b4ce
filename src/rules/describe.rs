//! Describes rules in words.
//!
//! `yahtzee rules` prints [`Rules::rule_summaries`], and `compare` prints [`Rules::differences`]. [`Rules::why_forced`]
//! explains the joker rule in advice and in refusals.

use super::slot_machine::OnZero;
use super::{Joker, Order, Row, Rules, SpareRolls, Spin};
use crate::dice::{Dice, DiceCount};
use crate::text::list;

impl Rules {
    /// A heading and a text for each rule other than the boxes.
    pub(crate) fn rule_summaries(&self) -> Vec<(String, String)> {
        self.summaries_with(self.yahtzee_name())
    }

    /// The summaries, with `yahtzee` as the name of five alike. Two rule sets differ in a rule if these texts differ.
    fn summaries_with(&self, yahtzee: &str) -> Vec<(String, String)> {
        let bonus_heading = format!("{yahtzee} bonus");
        let rules = &self.0;
        let unless_zero = |points: u16, text: String| if points > 0 { text } else { "none".to_owned() };
        let mut all = vec![
            ("Rolls", format!("{} a turn", rules.rolls)),
            (
                "Upper bonus",
                unless_zero(rules.upper_bonus, format!("{} at {} or more", rules.upper_bonus, rules.threshold)),
            ),
            (
                &bonus_heading,
                unless_zero(rules.yahtzee_bonus, format!("{} for each extra {yahtzee}", rules.yahtzee_bonus)),
            ),
            ("Joker", self.joker_in_words(yahtzee)),
        ];
        if self.dice() != DiceCount::Five {
            // Six dice have no rule for an extra Yahtzee.
            all.truncate(2);
            all.insert(0, ("Dice", self.dice().word().to_owned()));
        }
        if self.has_spare_rolls() {
            all.push(("Spare rolls", self.spare_rolls_in_words()));
        }
        if rules.order != Order::Any {
            all.push(("Order", rules.order.describe().to_owned()));
        }
        all.extend(self.machine_summaries());
        all.into_iter().map(|(heading, text)| (heading.to_owned(), text)).collect()
    }

    pub(super) fn machine_summaries(&self) -> Vec<(&'static str, String)> {
        let Some(machine) = self.machine() else { return Vec::new() };
        let chance = |&spin: &Spin| format!("{} {:.2}%", spin.name(), 100.0 * self.spin_chance(spin));
        let either = |switch: bool, yes: &str, no: &str| if switch { yes } else { no }.to_owned();
        let last_drop = machine.yahtzee_icon_on_zero == OnZero::LastDrop;
        let while_open = "wins the upper bonus while an upper box is open";
        vec![
            ("A spin gives", list(Spin::ALL.iter().map(chance), "and")),
            ("Holding all five", either(machine.spin_with_all_held, "may spin again", "must score")),
            ("Bonus icon", either(machine.bonus_icon_needs_open_box, while_open, "wins the upper bonus at any time")),
            ("Yahtzee icon on a 0", either(last_drop, "one last drop, no bonus", "no effect")),
        ]
    }

    fn spare_rolls_in_words(&self) -> String {
        let SpareRolls { start, save, per_turn } = self.0.spare_rolls;
        let given = (start > 0).then(|| format!("{start} to start with"));
        let saved = save.then(|| "each regular roll that a turn does not use".to_owned());
        let is_limited = per_turn < self.most_spare_rolls(self.boxes());
        let limit = if is_limited { format!("; a turn may spend {per_turn} at most") } else { String::new() };
        format!("{}{limit}", given.into_iter().chain(saved).collect::<Vec<_>>().join(", and "))
    }

    fn joker_in_words(&self, yahtzee: &str) -> String {
        let place = match self.0.joker {
            Joker::None => return format!("none, so an extra {yahtzee} is an ordinary roll"),
            Joker::Forced => "its own upper box if open, else a lower box, else a zero above",
            Joker::Free => "any open box, as a joker only if its own upper box is filled",
            Joker::Anywhere if self.0.order != Order::Any => "any box that the order allows, as a joker",
            Joker::Anywhere => "any open box, as a joker",
            Joker::Maximum if self.0.order != Order::Any => {
                "any box that the order allows, for the most that it can pay"
            }
            Joker::Maximum => "any open box, for the most that it can pay",
            Joker::KindsFirst => "its own upper box, else Three or Four of a Kind, else a lower box, else a zero above",
        };
        let values = if self.0.joker_values { "" } else { "; it pays as an ordinary roll" };
        let after_zero =
            if self.0.joker_after_zero { "" } else { &format!("; no joker after a 0 in the {yahtzee} box") };
        format!("{}, so an extra {yahtzee} goes in {place}{values}{after_zero}", self.0.joker)
    }

    /// A phrase for each rule or box in which `self` differs from `base`.
    pub(crate) fn differences(&self, base: &Self) -> Vec<String> {
        let inherited = base.summaries_with(self.yahtzee_name());
        let changed = self.rule_summaries().into_iter().filter(|rule| !inherited.contains(rule));
        let mut all: Vec<String> = changed.map(|(heading, text)| format!("{heading}: {text}")).collect();
        if base.machine().is_some() && self.machine().is_none() {
            all.push("No slot machine".to_owned());
        }
        if base.dice() != self.dice() && self.dice() == DiceCount::Five {
            all.push(format!("Dice: {}", self.dice().word()));
        }
        if base.has_spare_rolls() && !self.has_spare_rolls() {
            all.push("No spare rolls".to_owned());
        }
        if base.0.order != Order::Any && self.0.order == Order::Any {
            all.push(format!("Order: {}", Order::Any.describe()));
        }
        for definition in &self.0.box_definitions {
            let same = base.0.box_definitions.iter().find(|other| other.id == definition.id);
            if same.is_none_or(|same| same.describe(self.dice()) != definition.describe(self.dice())) {
                all.push(format!("{}: {}", definition.name, definition.describe(self.dice())));
            }
        }
        let gone = base.0.box_definitions.iter().filter(|definition| self.box_with_id(&definition.id).is_none());
        all.extend(gone.map(|definition| format!("No {} box", definition.name)));
        all
    }

    /// Why the joker rule keeps these dice from a box, if it does.
    pub(crate) fn why_forced(&self, row: Row, dice: Dice) -> Option<String> {
        let allowed = self.allowed(row, dice);
        let face = self.joker_face(row, dice)?;
        if allowed == self.available_boxes(row) {
            return None;
        }
        let names = self.box_names(allowed, "or");
        let reason = match self.upper_box(face) {
            Some(own) if allowed.has(own) => "its own upper box, which is open".to_owned(),
            Some(own) => format!("as {} is filled", self.box_name(own)),
            None => "as it has no upper box".to_owned(),
        };
        let yahtzee = self.yahtzee_name();
        Some(format!("under the {} joker rule this extra {yahtzee} must go in {names}, {reason}", self.0.joker))
    }
}
