//! Cards, positions and goals as the settings of a request, for a question that the reader can ask next.

use std::fmt;

use crate::game::{Aim, Card, Goal, Position};
use crate::rules::{Prompt, Spin};
use crate::text::{Key, Message, Setting};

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
        let mut settings = vec![Key::Open.text(self.open_boxes().collect::<Vec<_>>().join(","))];
        settings.extend(self.subtotal().map(|subtotal| Key::Upper.number(subtotal)));
        settings.extend(self.has_spun_bonus().then(|| Key::UpperBonus.on()));
        settings.extend(self.yahtzee_score().filter(|_| rules.minds_yahtzee_box()).map(|it| Key::Yahtzee.number(it)));
        settings.extend(self.total().map(|total| Key::Total.number(total)));
        settings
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
        let mut settings = vec![Key::Ask.text("advise")];
        settings.extend(match self.prompt {
            Prompt::Rolled(dice) => vec![Key::Dice.text(dice)],
            Prompt::Wilds(held) => vec![Key::Spin.text(Spin::Wild), Key::Held.text(held)],
            Prompt::LostTurn => vec![Key::Spin.text(Spin::LoseTurn)],
        });
        settings.push(if self.is_cut_short() { Key::RollsLeft.number(0) } else { Key::Roll.number(self.roll) });
        settings.extend(self.round.extra_spin.then(|| Key::ExtraSpin.on()));
        settings.extend(self.card.settings());
        settings.push(match self.rules().spec() {
            Some(spec) => Key::Rules.text(spec),
            None => Key::RulesToml.text(self.rules().to_toml()),
        });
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
