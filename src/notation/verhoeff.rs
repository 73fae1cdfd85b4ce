//! Verhoeff's notation for the standard card.
//!
//! ```text
//! _2__5_TF__LYC;15- total=103
//! |             | `- '+' if the Yahtzee box holds 50
//! |             `- the points still needed for the upper bonus
//! `- 123456TFHSLYC, with '_' for each filled box
//! ```

use crate::game::{Card, ShortCard, Subtotal, YahtzeeBox};
use crate::rules::{BoxId, Boxes, Rules};
use crate::text::{Key, Result, quote, refuse};

const PLACES: &str = "123456TFHSLYC";
const IDS: [&str; 13] = [
    "ones",
    "twos",
    "threes",
    "fours",
    "fives",
    "sixes",
    "three-of-a-kind",
    "four-of-a-kind",
    "full-house",
    "small-straight",
    "large-straight",
    "yahtzee",
    "chance",
];

/// Whether the text is this notation, well formed or not, rather than entries or rows.
pub(crate) fn is_meant(text: &str) -> bool {
    let places = text.trim().split(';').next().unwrap_or_default().trim_end();
    places.len() >= 10 && places.chars().all(|c| c == '_' || PLACES.contains(c.to_ascii_uppercase()))
}

/// The box in each place, if the rules have just those.
fn boxes(rules: &Rules) -> Option<Vec<BoxId>> {
    IDS.iter().map(|id| rules.box_with_id(id)).collect::<Option<_>>().filter(|_| rules.boxes().len() == IDS.len())
}

pub(super) fn read(rules: &Rules, text: &str, total: Option<u32>) -> Result<Card> {
    let Some(boxes) = boxes(rules) else {
        refuse!(
            Card,
            "{} is Verhoeff's notation, which is for the standard card alone; use name=score entries",
            quote(text)
        );
    };
    let Some((places, needed, has_yahtzee, written_total)) = split(text) else {
        refuse!(
            Card,
            "{} is not Verhoeff's notation: the places {PLACES} with _ for each filled box, ';', the points needed for \
             the upper bonus, and + or - for the Yahtzee box, as in _2__5_TF__LYC;15- total=103",
            quote(text)
        );
    };
    if let Some((written, beside)) = written_total.zip(total).filter(|(written, beside)| written != beside) {
        refuse!(Card; "the card says total={written}, but ", Key("total"), " says {beside}; give one");
    }
    let filled: Boxes = places.chars().zip(boxes).filter(|(symbol, _)| *symbol == '_').map(|(_, id)| id).collect();
    let upper = match u32::from(rules.threshold()).checked_sub(needed) {
        None => refuse!(
            Card,
            "{} needs {needed} for the upper bonus, but its threshold is {}",
            quote(text),
            rules.threshold()
        ),
        Some(_) if needed == 0 => Subtotal::Won,
        Some(subtotal) => Subtotal::Points(subtotal),
    };
    let is_scored = rules.yahtzee_box().is_some_and(|id| filled.has(id));
    let yahtzee = match (has_yahtzee, is_scored) {
        (true, _) => YahtzeeBox::Scored,
        (false, true) => YahtzeeBox::Holds(0),
        (false, false) => YahtzeeBox::Unstated,
    };
    let short = ShortCard { filled, upper, spun_bonus: false, yahtzee, total: written_total.or(total) };
    short.card(rules).map_err(|error| error.within(quote(text)))
}

fn split(text: &str) -> Option<(&str, u32, bool, Option<u32>)> {
    let (places, rest) = text.split_once(';')?;
    let (needed, rest) = rest.split_at(rest.find(['+', '-'])?);
    let places = places.trim();
    let in_order =
        places.chars().zip(PLACES.chars()).all(|(typed, place)| typed == '_' || typed.eq_ignore_ascii_case(&place));
    let total = match rest[1..].trim_matches([' ', ',', ';', '\n', '\t']).to_lowercase().as_str() {
        "" => None,
        rest => Some(rest.strip_prefix("total")?.trim_start().strip_prefix(['=', ':'])?.trim().parse().ok()?),
    };
    (places.len() == PLACES.len() && in_order).then_some((
        places,
        needed.trim().parse().ok()?,
        rest.starts_with('+'),
        total,
    ))
}

/// Only a card that was read from this notation, or stated in short, is written in it.
pub(super) fn write(card: &Card) -> String {
    let rules = card.rules();
    let state = card.state();
    let symbol = |(place, id)| if state.row.filled.has(id) { '_' } else { place };
    let places: String = PLACES.chars().zip(boxes(rules).unwrap_or_default()).map(symbol).collect();
    let total = card.total().map_or(String::new(), |total| format!(" total={total}"));
    format!("{places};{}{}{total}", rules.threshold() - state.upper, if state.row.yahtzee { '+' } else { '-' })
}
