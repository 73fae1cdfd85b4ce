//! Cards, positions and goals as the settings of a request, for a question that the reader can ask next.

use std::fmt;

use crate::game::{Aim, Card, Goal, Position};
use crate::rules::{Action, Prompt, Rules, Spin};
use crate::text::{Key, Message, Setting};

impl Rules {
    pub(crate) fn setting(&self) -> Setting {
        self.spec().map_or_else(|| Key::RulesToml.text(self.to_toml()), |spec| Key::Rules.text(spec))
    }
}

impl Card {
    /// A new game needs none.
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let rules = self.rules();
        if self.is_new() {
            return Vec::new();
        }
        let is_upper_open = !self.open().among(rules.upper_boxes()).is_empty();
        if self.is_paper() || (self.subtotal().is_none() && is_upper_open && rules.upper_bonus() > 0) {
            return vec![Key::Card.text(self)];
        }
        let open = Key::Open.text(self.open_boxes().collect::<Vec<_>>().join(","));
        [open].into_iter().chain(self.state_settings()).chain(self.total().map(|it| Key::Total.number(it))).collect()
    }

    /// The least that gives the same advice for score. The card says what its upper boxes hold.
    fn short_settings(&self) -> Vec<Setting> {
        let rules = self.rules();
        let open = self.open();
        let filled = self.state().row.filled;
        let (key, boxes) = if open.len() <= filled.len() { (Key::Open, open) } else { (Key::Filled, filled) };
        let boxes = key.text(boxes.iter().map(|id| rules.short_name(id)).collect::<Vec<_>>().join(","));
        let has_upper = !filled.among(rules.upper_boxes()).is_empty();
        let rest = self.state_settings().filter(|setting| has_upper || setting.key != Key::Upper);
        (!filled.is_empty()).then_some(boxes).into_iter().chain(rest).collect()
    }

    /// What a short card states beside its boxes and its total.
    fn state_settings(&self) -> impl Iterator<Item = Setting> {
        let yahtzee = self.yahtzee_score().filter(|_| self.rules().minds_yahtzee_box());
        let subtotal = self.subtotal().map(|it| Key::Upper.number(it));
        let bonus = self.has_spun_bonus().then(|| Key::UpperBonus.on());
        [subtotal, bonus, yahtzee.map(|points| Key::Yahtzee.number(points))].into_iter().flatten()
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let settings = Message::from(self.settings());
        out.debug_struct("Card").field("rules", self.rules()).field("card", &format_args!("{settings}")).finish()
    }
}

impl Position {
    /// The whole question that asks for advice here.
    pub(crate) fn question(&self) -> Vec<Setting> {
        self.question_on(self.card.settings())
    }

    /// The same without the card's scores, and perhaps for the reasons against a move.
    pub(crate) fn short_question(&self, versus: Option<Action>) -> Vec<Setting> {
        let versus = versus.map(|action| match action {
            Action::Score(id) => Key::Versus.text(self.rules().short_name(id)),
            Action::Keep(keep) => Key::Versus.text(keep),
            Action::Pick(icon) => Key::Versus.text(icon),
        });
        self.question_on(self.card.short_settings()).into_iter().chain(versus).collect()
    }

    fn question_on(&self, card: Vec<Setting>) -> Vec<Setting> {
        let mut settings = vec![Key::Ask.text("advise")];
        settings.extend(match self.prompt {
            Prompt::Rolled(dice) => vec![Key::Dice.text(dice)],
            Prompt::Wilds(held) => vec![Key::Spin.text(Spin::Wild), Key::Held.text(held)],
            Prompt::LostTurn => vec![Key::Spin.text(Spin::LoseTurn)],
        });
        settings.push(if self.is_cut_short() { Key::RollsLeft.number(0) } else { Key::Roll.number(self.roll) });
        settings.extend(self.round.extra_spin.then(|| Key::ExtraSpin.on()));
        settings.extend(card);
        settings.push(self.rules().setting());
        settings
    }
}

impl Goal {
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let quick = self.is_quick.then(|| Key::Quick.on());
        let opponents = match self.aim() {
            Aim::Target(target) => return [Key::Target.number(target)].into_iter().chain(quick).collect(),
            Aim::Win(opponents) => opponents,
        };
        let cards = (!opponents.cards.is_empty()).then(|| Key::Against.each(&opponents.cards));
        let scores = (!opponents.scores.is_empty()).then(|| Key::AgainstScore.each(&opponents.scores));
        let field = (opponents.field > 0).then(|| Key::Field.number(opponents.field));
        [cards, scores, field, quick].into_iter().flatten().collect()
    }
}
