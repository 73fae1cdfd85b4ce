//! A rule set as a form, for the web app's editor of house rules.
//!
//! [`Rules::form`] lists the rules that people commonly change, each with the values that it can take. The web app
//! sends back each change as `KEY=VALUE`, which [`Rules::changed`] applies.

use serde::Serialize;

use super::box_definition::Pay;
use super::file_values::{Bounded, MOST_POINTS};
use super::presets::stock_boxes;
use super::rule_file::RuleFile;
use super::slot_machine::{MOST_STOPS, OnZero, Reel};
use super::spare_rolls::{MOST_AT_START, NO_LIMIT};
use super::turn::MOST_ROLLS;
use super::{Joker, Order, Rules, StockName, Stop, resolve};
use crate::dice::DiceCount;
use crate::text::{Result, fold, quote, refuse};

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct Field {
    group: String,
    key: String,
    label: String,
    control: Control,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Control {
    Number {
        value: u32,
        least: u32,
        most: u32,
    },
    Switch {
        value: bool,
    },
    /// Each option is a value and its label.
    Choice {
        value: &'static str,
        options: Vec<(&'static str, &'static str)>,
    },
}

#[derive(Default)]
struct Form {
    group: String,
    fields: Vec<Field>,
}

impl Form {
    fn add(&mut self, key: &str, label: &str, control: Control) {
        self.fields.push(Field { group: self.group.clone(), key: key.to_owned(), label: label.to_owned(), control });
    }

    fn number(&mut self, key: &str, label: &str, value: impl Into<u32>, [least, most]: [u32; 2]) {
        self.add(key, label, Control::Number { value: value.into(), least, most });
    }

    fn switch(&mut self, key: &str, label: &str, value: bool) {
        self.add(key, label, Control::Switch { value });
    }
}

impl Rules {
    /// The fields of the form. A rule that the other rules make meaningless has no field.
    pub(crate) fn form(&self) -> Vec<Field> {
        let rules = &self.0;
        let mut form = Form { group: "The turn".to_owned(), ..Form::default() };
        form.number("rolls", "Rolls in a turn", rules.rolls, [1, MOST_ROLLS]);
        if rules.machine.is_none() {
            let options = vec![("5", "Five"), ("6", "Six, with no joker or Yahtzee bonus")];
            let value = options[usize::from(rules.dice == DiceCount::Six)].0;
            form.add("dice", "Dice", Control::Choice { value, options });
            let labels = ["Any open box", "Top to bottom", "Upper section first"];
            let options = Order::ALL.iter().map(|order| order.word()).zip(labels).collect();
            form.add("order", "Order of the boxes", Control::Choice { value: rules.order.word(), options });
            self.add_spare_roll_fields(&mut form);
        }
        form.group = "Upper bonus".to_owned();
        form.number("upper_bonus.points", "Points for the bonus", rules.upper_bonus, [0, MOST_POINTS]);
        form.number(
            "upper_bonus.threshold",
            "Upper total needed",
            rules.threshold,
            [0, self.dice().most_upper_subtotal().into()],
        );
        if rules.yahtzee.is_some() && rules.dice == DiceCount::Five {
            self.add_extra_yahtzee_fields(&mut form);
        }
        form.group = "Points".to_owned();
        for definition in &rules.box_definitions {
            if let Pay::Fixed(points) = definition.pay {
                form.number(&format!("boxes.\"{}\".points", definition.id), &definition.name, points, [1, MOST_POINTS]);
            }
        }
        if rules.machine.is_none() {
            form.group = "Added on the first roll".to_owned();
            for id in self.boxes().without(self.upper_boxes()).iter().filter(|&id| !self.takes_any_roll(id)) {
                let definition = self.box_definition(id);
                let key = format!("boxes.\"{}\".first_roll_plus", definition.id);
                form.number(
                    &key,
                    &format!("{}, first roll", definition.name),
                    definition.first_roll_plus,
                    [0, MOST_POINTS],
                );
            }
        }
        form.group = "Boxes on the card".to_owned();
        for (id, stock_name) in stock_boxes().into_iter().filter(|(id, _)| self.offers_box(id)) {
            let own = self.box_with_id(&id).map(|id| &self.box_definition(id).name);
            let has_dependent_rules = own.is_some() && id == "yahtzee" && rules.has_extra_yahtzee_rule();
            let warning = if has_dependent_rules { " (to take it off clears the bonus and the joker)" } else { "" };
            form.switch(&format!("card.{id}"), &format!("{}{warning}", own.unwrap_or(&stock_name)), own.is_some());
        }
        self.add_slot_machine_fields(&mut form);
        form.fields
    }

    /// Whether the form has a switch for a stock box. Those of Maxi Yatzy are offered only with six dice.
    fn offers_box(&self, id: &str) -> bool {
        let is_for_maxi = StockName::find(&fold(id)).is_some_and(|name| name.maxi_id == Some(id));
        !is_for_maxi || self.dice() == DiceCount::Six || self.box_with_id(id).is_some()
    }

    fn add_spare_roll_fields(&self, form: &mut Form) {
        let spare_rolls = self.0.spare_rolls;
        form.group = "Spare rolls".to_owned();
        form.number("spare_rolls.start", "Spare rolls to start with", spare_rolls.start, [0, MOST_AT_START]);
        form.switch("spare_rolls.save", "Unused rolls are saved", spare_rolls.save);
        if spare_rolls.are_used() {
            // No limit is shown as the most that a player can hold.
            let limit = spare_rolls.per_turn.min(self.most_spare_rolls(self.boxes()).max(1));
            form.number("spare_rolls.per_turn", "Most to spend in a turn", limit, [1, NO_LIMIT]);
        }
    }

    fn add_extra_yahtzee_fields(&self, form: &mut Form) {
        let rules = &self.0;
        form.group = "Extra Yahtzees".to_owned();
        form.number("extra_yahtzee.bonus", "Bonus for each", rules.yahtzee_bonus, [0, MOST_POINTS]);
        let label = |joker| match joker {
            Joker::Forced => "Forced, as printed",
            Joker::Free => "Free choice",
            Joker::Anywhere => "In any box",
            Joker::KindsFirst => "Three or Four of a Kind first",
            Joker::Maximum => "In any box, for its highest score",
            Joker::None => "No joker",
        };
        let is_allowed = |joker| joker != Joker::Maximum || rules.joker_values;
        let distinct = Joker::ALL.iter().filter(|&&joker| joker.under(rules.order) == joker && is_allowed(joker));
        let options = distinct.map(|&joker| (joker.word(), label(joker))).collect();
        form.add("extra_yahtzee.joker", "Joker", Control::Choice { value: rules.joker.word(), options });
        if rules.joker != Joker::None {
            form.switch("extra_yahtzee.joker_after_zero", "Joker after a zero in that box", rules.joker_after_zero);
        }
        if !matches!(rules.joker, Joker::None | Joker::Maximum) {
            form.switch("extra_yahtzee.joker_values", "A joker makes any box", rules.joker_values);
        }
    }

    fn add_slot_machine_fields(&self, form: &mut Form) {
        let Some(machine) = &self.0.machine else { return };
        form.group = "The slot machine".to_owned();
        form.switch("slots.spin_with_all_held", "May spin with all five held", machine.spin_with_all_held);
        let label = "The Bonus icon needs an open upper box";
        form.switch("slots.bonus_icon_needs_open_box", label, machine.bonus_icon_needs_open_box);
        let options = OnZero::ALL.iter().map(|option| option.word()).zip(["No effect", "One last drop"]).collect();
        let value = machine.yahtzee_icon_on_zero.word();
        form.add("slots.yahtzee_icon_on_zero", "The Yahtzee icon on a zero", Control::Choice { value, options });
        for (number, reel) in (1..).zip(machine.source.stops().into_iter().flatten()) {
            form.group = format!("Pictures on reel {number}");
            let labels = ["Yahtzee", "Bonus", "Lose Your Turn", "Extra Spin", "Wild", "Any other"];
            for ((stop, label), stops) in Stop::ALL.iter().zip(labels).zip(reel) {
                form.number(&format!("reel.{number}.{stop}"), label, stops as u32, [0, MOST_STOPS]);
            }
        }
    }

    /// These rules with one change, `KEY=VALUE`, to a field of the form or to any key of a rule file.
    pub(crate) fn changed(&self, change: &str) -> Result<Self> {
        let mut file = resolve::to_rule_file(&self.0, true);
        let (key, value) = change.split_once('=').unwrap_or_default();
        let mut name = file.name.take();
        match (&key.split('.').collect::<Vec<_>>()[..], self.machine().and_then(|machine| machine.source.stops())) {
            (["name"], _) => name = Some(value.trim().to_owned()).filter(|name| !name.is_empty()),
            (["card", id], _) if value != "true" && self.box_ids().eq([*id]) => {
                refuse!(Rules, "the card needs at least one box")
            }
            (["card", id], _) => set_box_on_card(&mut file, id, value == "true"),
            (["dice"], _) if value == "6" => {
                file.dice = Some(Bounded(6));
                file.extra_yahtzee = Default::default();
            }
            (["dice"], _) if value == "5" => {
                if let Some(definition) = self.0.box_definitions.iter().find(|it| it.check(DiceCount::Five).is_err()) {
                    refuse!(Rules, "{} needs six dice; take it off the card first", definition.name);
                }
                file.dice = None;
                file.upper_bonus.threshold =
                    Some(Bounded(self.threshold().min(DiceCount::Five.most_upper_subtotal()).into()));
            }
            (["reel", number, stop], Some(mut reels)) => {
                let (Ok(number @ 1..=3), Ok(stops @ ..=MOST_STOPS)) = (number.parse::<usize>(), value.parse()) else {
                    refuse!(Rules, "{} is not a reel from 1 to 3, with up to {MOST_STOPS} stops", quote(change));
                };
                reels[number - 1][stop.parse::<Stop>()? as usize] = stops.into();
                let of_reel =
                    |stops: [u64; 6]| Stop::ALL.iter().copied().zip(stops.map(|count| Bounded(count as u32))).collect();
                file.slots.get_or_insert_default().reels = Some(reels.map::<_, Reel>(of_reel).into());
            }
            _ => file.merge(RuleFile::parse_change(change)?),
        }
        file.name = name;
        file.description = None;
        Self::load_text(&file.to_toml(), &super::no_files)
    }
}

/// Adds a stock box at its usual place, or removes a box together with the rules that depend on it.
fn set_box_on_card(file: &mut RuleFile, id: &str, is_on: bool) {
    let card = file.card.get_or_insert_default();
    let stock = stock_boxes();
    let place = |id: &str| stock.iter().position(|(known, _)| known == id);
    if !is_on {
        card.retain(|other| other != id);
        file.boxes.remove(id);
        if id == "yahtzee" {
            file.extra_yahtzee = Default::default();
        }
    } else if card.iter().all(|other| other != id) {
        card.insert(card.iter().position(|other| place(other) > place(id)).unwrap_or(card.len()), id.to_owned());
    }
}
