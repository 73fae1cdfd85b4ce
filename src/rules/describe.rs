//! Rules in words.

use super::slot_machine::OnZero;
use super::{Joker, Order, Row, Rules, Spin};
use crate::dice::Dice;
use crate::text::list;

impl Rules {
    /// Each rule but the boxes, under a heading. Two rule sets differ where the texts under a heading do.
    pub(crate) fn rule_summaries(&self) -> Vec<(&'static str, String)> {
        let rules = &self.0;
        let unless_zero = |points: u16, text: String| if points > 0 { text } else { "none".to_owned() };
        let mut all = vec![
            ("Rolls", format!("{} a turn", rules.rolls)),
            (
                "Upper bonus",
                unless_zero(rules.upper_bonus, format!("{} at {} or more", rules.upper_bonus, rules.threshold)),
            ),
            (
                "Yahtzee bonus",
                unless_zero(rules.yahtzee_bonus, format!("{} for each extra Yahtzee", rules.yahtzee_bonus)),
            ),
            ("Joker", self.joker_in_words()),
        ];
        all.extend((rules.order != Order::Any).then(|| ("Order", rules.order.describe().to_owned())));
        if let Some(machine) = &rules.machine {
            let chance = |&spin: &Spin| format!("{} {:.2}%", spin.name(), 100.0 * self.spin_chance(spin));
            let either = |switch: bool, yes: &str, no: &str| if switch { yes } else { no }.to_owned();
            let last_drop = machine.yahtzee_icon_on_zero == OnZero::LastDrop;
            let while_open = "wins the upper bonus while an upper box is open";
            all.extend([
                ("A spin gives", list(Spin::ALL.iter().map(chance), "and")),
                ("Holding all five", either(machine.spin_with_all_held, "may spin again", "must score")),
                (
                    "Bonus icon",
                    either(machine.bonus_icon_needs_open_box, while_open, "wins the upper bonus at any time"),
                ),
                ("Yahtzee icon on a 0", either(last_drop, "one last drop, no bonus", "no effect")),
            ]);
        }
        all
    }

    fn joker_in_words(&self) -> String {
        let place = match self.0.joker {
            Joker::None => return "none, so an extra Yahtzee is an ordinary roll".to_owned(),
            Joker::Forced => "its own upper box if open, else a lower box, else a zero above",
            Joker::Free => "any open box, as a joker only if its own upper box is filled",
            Joker::Anywhere if self.0.order != Order::Any => "any box that the order allows, as a joker",
            Joker::Anywhere => "any open box, as a joker",
            Joker::KindsFirst => "its own upper box, else Three or Four of a Kind, else a lower box, else a zero above",
        };
        let values = if self.0.joker_values { "" } else { "; it pays as an ordinary roll" };
        let after_zero = if self.0.joker_after_zero { "" } else { "; no joker after a 0 in the Yahtzee box" };
        format!("{}, so an extra Yahtzee goes in {place}{values}{after_zero}", self.0.joker)
    }

    /// What `self` has that `base` has not, a phrase for each rule.
    pub(crate) fn differences(&self, base: &Self) -> Vec<String> {
        let inherited = base.rule_summaries();
        let changed = self.rule_summaries().into_iter().filter(|provision| !inherited.contains(provision));
        let mut all: Vec<String> = changed.map(|(heading, text)| format!("{heading}: {text}")).collect();
        if base.machine().is_some() && self.machine().is_none() {
            all.push("No slot machine".to_owned());
        }
        if base.0.order != Order::Any && self.0.order == Order::Any {
            all.push(format!("Order: {}", Order::Any.describe()));
        }
        for category in &self.0.categories {
            let same = base.0.categories.iter().find(|other| other.id == category.id);
            if same.is_none_or(|same| same.describe() != category.describe()) {
                all.push(format!("{}: {}", category.name, category.describe()));
            }
        }
        let gone = base.0.categories.iter().filter(|category| self.box_with_id(&category.id).is_none());
        all.extend(gone.map(|category| format!("No {} box", category.name)));
        all
    }

    /// Why the joker rule keeps these dice from a box, if it does.
    pub(crate) fn why_forced(&self, row: Row, dice: Dice) -> Option<String> {
        let allowed = self.allowed(row, dice);
        let own = self.upper_box(self.joker_face(row, dice).filter(|_| allowed != self.writable(row))?);
        let names = self.box_names(allowed, "or");
        let reason = match own.map(|own| (allowed.has(own), &self.category(own).name)) {
            Some((true, _)) => "its own upper box, which is open".to_owned(),
            Some((false, own)) => format!("as {own} is filled"),
            None => "as it has no upper box".to_owned(),
        };
        Some(format!("under the {} joker rule this extra Yahtzee must go in {names}, {reason}", self.0.joker))
    }
}
