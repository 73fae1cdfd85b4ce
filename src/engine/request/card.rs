use serde::{Deserialize, Deserializer};

use super::{CardFile, RulesRequest, StateFields, lenient};
use crate::engine::Engine;
use crate::game::{Card, ShortCard, Subtotal, YahtzeeBox};
use crate::notation::{Foreign, read_boxes, read_card};
use crate::rules::Rules;
use crate::text::{Error, Key, Result, refuse};

/// A card in any one of its forms. With none it is a new game.
#[derive(Clone, Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct CardRequest {
    #[serde(deserialize_with = "lenient::text")]
    pub(crate) card: Option<String>,
    #[serde(skip)]
    pub(crate) file: Option<CardFile>,
    #[cfg_attr(feature = "typescript", ts(skip))]
    pub(crate) state: Option<StateFields>,
    /// An empty list is a full card.
    #[serde(deserialize_with = "lenient::some_texts")]
    pub(crate) open: Option<Vec<String>>,
    #[serde(deserialize_with = "lenient::texts")]
    pub(crate) filled: Vec<String>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) upper: Option<u32>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) yahtzee: Option<u32>,
    #[serde(deserialize_with = "lenient::number")]
    pub(crate) total: Option<u32>,
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) upper_bonus: bool,
}

/// A list of cards, each as its text.
pub(crate) fn card_texts<'de, D: Deserializer<'de>>(source: D) -> Result<Vec<CardRequest>, D::Error> {
    Ok(lenient::texts(source)?.into_iter().map(CardRequest::of_text).collect())
}

impl CardRequest {
    pub(crate) const KEYS: &[Key] = &[
        Key("card"),
        Key("state"),
        Key("open"),
        Key("filled"),
        Key("upper"),
        Key("yahtzee"),
        Key("total"),
        Key("upper_bonus"),
    ];

    pub(crate) fn of_text(text: String) -> Self {
        Self { card: Some(text), ..Self::default() }
    }

    pub(crate) fn of_file(file: CardFile) -> Self {
        Self { file: Some(file), ..Self::default() }
    }

    /// The card under the request's rules, with a note of anything that may not be what was meant.
    pub(crate) fn check(&self, engine: &Engine, rules: &RulesRequest) -> Result<Card> {
        let (card, foreign) = self.read(&rules.check(engine)?, &|note| engine.work.note(note))?;
        rules.note_foreign(engine, foreign);
        Ok(card)
    }

    /// As [`Self::check`], for a question that needs the total.
    pub(crate) fn check_with_total(&self, engine: &Engine, rules: &RulesRequest, question: &str) -> Result<Card> {
        self.check(engine, rules).and_then(|card| card.known_total(question).map(|_| card))
    }

    pub(crate) fn read(&self, rules: &Rules, note: &dyn Fn(String)) -> Result<(Card, Foreign)> {
        let short_keys = [
            (Key("open"), self.open.is_some()),
            (Key("filled"), !self.filled.is_empty()),
            (Key("upper"), self.upper.is_some()),
            (Key("yahtzee"), self.yahtzee.is_some()),
            (Key("upper_bonus"), self.upper_bonus),
        ];
        let short_key = short_keys.into_iter().find_map(|(key, is_given)| is_given.then_some(key));
        let at_state = |error: Error| error.at(Key("state"));
        let (card, foreign) = match (&self.card, &self.file, &self.state, short_key) {
            (None, None, None, _) => return Ok((self.short(rules)?.card(rules)?, None)),
            (Some(_), Some(_), ..) => {
                refuse!(Usage; Key("card"), " and ", Key("card_file"), " both state the card; give one")
            }
            (.., Some(key)) => {
                refuse!(Usage at key; key, " does not mix with a whole card; put it on the card, or leave it out")
            }
            (None, None, Some(state), None) => return Ok((state.card(rules, self.total).map_err(at_state)?, None)),
            (Some(text), None, _, None) => {
                read_card(rules, text, self.total).map_err(|error| self.blame_card(error))?
            }
            (None, Some(file), _, None) => file.card(rules, self.total, note)?,
        };
        if let Some(state) = &self.state {
            state.check_agrees(&card).map_err(at_state)?;
        }
        Ok((card, foreign))
    }

    /// What is wrong in the text of a card is the card's fault, unless it is the total that was given beside it.
    fn blame_card(&self, error: Error) -> Error {
        if error.key() == Some(Key("total")) && self.total.is_some() { error } else { error.at(Key("card")) }
    }

    /// The key that says which boxes are filled.
    pub(crate) fn key(&self) -> Key {
        match self {
            Self { card: None, state: Some(_), .. } => Key("state"),
            Self { open: Some(_), .. } => Key("open"),
            Self { filled, .. } if !filled.is_empty() => Key("filled"),
            _ => Key("card"),
        }
    }

    fn short(&self, rules: &Rules) -> Result<ShortCard> {
        let filled = match (&self.open, &self.filled[..]) {
            (None, filled) => read_boxes(rules, filled),
            (Some(open), []) => read_boxes(rules, open).map(|open| rules.boxes().without(open)),
            _ => {
                refuse!(Usage at Key("filled"); Key("open"), " and ", Key("filled"), " both state the boxes; give one")
            }
        };
        Ok(ShortCard {
            filled: filled.map_err(|error| error.at(self.key()))?,
            upper: self.upper.map_or(Subtotal::Unstated, Subtotal::Points),
            spun_bonus: self.upper_bonus,
            yahtzee: self.yahtzee.map_or(YahtzeeBox::Unstated, YahtzeeBox::Holds),
            total: self.total,
        })
    }
}
