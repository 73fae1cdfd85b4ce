//! Cards, positions and goals as the settings of a request, for a question that the reader can ask next.

use std::fmt;

use crate::game::{Aim, Card, Goal, Position};
use crate::rules::{Action, Decision, Rules, Spin};
use crate::text::{Key, Message, Setting};

impl Rules {
    pub(crate) fn setting(&self) -> Setting {
        self.spec().map_or_else(|| Key("rules_toml").text(self.to_toml()), |spec| Key("rules").text(spec))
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
            return vec![Key("card").text(self)];
        }
        let open = Key("open").text(self.open_boxes().collect::<Vec<_>>().join(","));
        [open].into_iter().chain(self.state_settings()).chain(self.total().map(|it| Key("total").number(it))).collect()
    }

    /// The least that gives the same advice for score. The card says what its upper boxes hold.
    fn short_settings(&self) -> Vec<Setting> {
        let rules = self.rules();
        let open = self.open();
        let filled = self.state().row.filled;
        let (key, boxes) = if open.len() <= filled.len() { (Key("open"), open) } else { (Key("filled"), filled) };
        let boxes = key.text(boxes.iter().map(|id| rules.short_name(id)).collect::<Vec<_>>().join(","));
        let has_upper = !filled.among(rules.upper_boxes()).is_empty();
        let rest = self.state_settings().filter(|setting| has_upper || setting.key != Key("upper"));
        (!filled.is_empty()).then_some(boxes).into_iter().chain(rest).collect()
    }

    /// What a short card states beside its boxes and its total.
    fn state_settings(&self) -> impl Iterator<Item = Setting> {
        let yahtzee = self.yahtzee_score().filter(|_| self.rules().depends_on_yahtzee_box());
        let subtotal = self.subtotal().map(|it| Key("upper").number(it));
        let bonus = self.has_spun_bonus().then(|| Key("upper_bonus").on());
        [subtotal, bonus, yahtzee.map(|points| Key("yahtzee").number(points))].into_iter().flatten()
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
            Action::Score(id) => Key("versus").text(self.rules().short_name(id)),
            Action::Keep(keep) => Key("versus").text(keep),
            Action::Pick(icon) => Key("versus").text(icon),
        });
        self.question_on(self.card.short_settings()).into_iter().chain(versus).collect()
    }

    fn question_on(&self, card: Vec<Setting>) -> Vec<Setting> {
        let mut settings = vec![Key("ask").text("advise")];
        settings.extend(match self.decision {
            Decision::Rolled(dice) => vec![Key("dice").text(dice)],
            Decision::Wilds(held) => vec![Key("spin").text(Spin::Wild), Key("held").text(held)],
            Decision::LostTurn => vec![Key("spin").text(Spin::LoseTurn)],
        });
        settings.push(if self.is_cut_short() { Key("rolls_left").number(0) } else { Key("roll").number(self.roll) });
        settings.extend(self.stage.extra_spin.then(|| Key("extra_spin").on()));
        settings.extend(card);
        settings.push(self.rules().setting());
        settings
    }
}

impl Goal {
    pub(crate) fn settings(&self) -> Vec<Setting> {
        let quick = self.is_quick.then(|| Key("quick").on());
        let opponents = match self.aim() {
            Aim::Target(target) => return [Key("target").number(target)].into_iter().chain(quick).collect(),
            Aim::Win(opponents) => opponents,
        };
        let cards = (!opponents.cards.is_empty()).then(|| Key("against").each(&opponents.cards));
        let scores = (!opponents.scores.is_empty()).then(|| Key("against_score").each(&opponents.scores));
        let field = (opponents.field > 0).then(|| Key("field").number(opponents.field));
        [cards, scores, field, quick].into_iter().flatten().collect()
    }
}
