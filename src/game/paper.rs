//! The paper card: scores by box, and rows for bonuses and totals. It is checked once, as a whole.

use super::Card;
use crate::rules::{BoxId, Entry, Rules, Spun};
use crate::text::{Error, ErrorKind, Result, count, fold, list, nearest, quote, refuse};

/// What a row of the card is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Label {
    Box(BoxId),
    UpperBonus,
    YahtzeeBonus,
    Total(Section),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Section {
    Upper,
    Lower,
    Grand,
    /// A bare "Total", which printed cards use for each of the three.
    Any,
}

/// A row as it was written.
pub(super) struct Written {
    pub label: Label,
    pub name: String,
    pub score: String,
    pub line: Option<usize>,
}

impl Label {
    pub fn read(rules: &Rules, name: &str) -> Option<Self> {
        // A name may have another of the same box after it, as in "Aces (1s)".
        let doubled =
            || name.split_once('(').and_then(|(a, b)| rules.known_box(a).filter(|&id| rules.known_box(b) == Some(id)));
        if let Some(id) = rules.known_box(name).or_else(doubled) {
            return Some(Self::Box(id));
        }
        let folded = fold(name);
        let has = |words: &[&str]| words.iter().any(|word| folded.contains(word));
        if has(&["total", "summ", "gesamt"]) || folded.starts_with("sum") || folded.ends_with("sum") {
            Some(Self::Total(match () {
                () if has(&["grand", "final", "endsumme", "overall"]) => Section::Grand,
                () if has(&["lower", "unter", "unten", "nedre"]) => Section::Lower,
                () if has(&["upper", "ober", "oben", "ovre"]) => Section::Upper,
                () => Section::Any,
            }))
        } else if has(&["yahtzee", "kniffel", "yatzy"]) && has(&["bonus", "extra"])
            || ["yb", "ybonus"].contains(&&*folded)
        {
            Some(Self::YahtzeeBonus)
        } else {
            (folded.starts_with("bonus") || has(&["upperbonus", "sectionbonus"]) || folded == "ub")
                .then_some(Self::UpperBonus)
        }
    }

    pub fn find(rules: &Rules, name: &str) -> Result<Self> {
        match Self::read(rules, name) {
            Some(label) => Ok(label),
            None if nearest(name, [("yahtzee-bonus", ())]).is_some() && fold(name).len() > 9 => {
                refuse!(Card, "{} is not a row of the card; did you mean 'yahtzee-bonus'?", quote(name))
            }
            None => rules.find_box(name).map(Self::Box),
        }
    }
}

/// A whole number, also as a spreadsheet writes it (`3.0`, `3,00`, `3E+00`), or a cross for 0.
pub(super) fn read_score(typed: &str) -> Option<u32> {
    if matches!(typed, "x" | "X" | "-" | "–" | "—" | "×") {
        return Some(0);
    }
    if typed.contains(['e', 'E']) {
        let number = typed.replace(',', ".").parse::<f64>().ok()?;
        return (number.fract() == 0.0 && (0.0..1e9).contains(&number)).then_some(number as u32);
    }
    let (whole, fraction) = typed.split_once(['.', ',']).unwrap_or((typed, ""));
    // Three digits after the mark would be thousands.
    let is_whole = fraction.len() != 3 && fraction.bytes().all(|digit| digit == b'0');
    whole.parse().ok().filter(|_| is_whole)
}

impl Written {
    fn refusal(&self, reason: impl std::fmt::Display) -> Error {
        let error =
            Error::new(ErrorKind::Card, format!("{}: {reason}", quote(&format!("{}={}", self.name, self.score))));
        self.line.into_iter().fold(error, Error::on_line)
    }

    /// The points or the number of Yahtzee bonuses. On paper a cross may mark one, or say that there is none.
    fn bonuses(&self, card: &Card) -> Result<u32> {
        if self.score.chars().all(|mark| matches!(mark, '✓' | '✔')) {
            return Ok(self.score.chars().count() as u32);
        }
        if card.state.row.yahtzee && self.score.starts_with(['x', 'X', '×']) {
            return Err(self.refusal("a cross could mean a bonus or none; write how many, or their points"));
        }
        self.points()
    }

    fn points(&self) -> Result<u32> {
        let advice = "a score is a whole number, or x for a crossed-out box";
        read_score(&self.score).ok_or_else(|| self.refusal(advice))
    }
}

/// Refuses a score that a box cannot hold, and says which it can.
pub(super) fn check_score(rules: &Rules, id: BoxId, points: u32) -> Result<u16> {
    let scores = rules.scores(id);
    if let Some(&score) = scores.iter().find(|&&score| u32::from(score) == points) {
        return Ok(score);
    }
    let runs = scores.chunk_by(|a, b| a + 1 == *b).flat_map(|run| match run {
        [first, _, .., last] => vec![format!("{first} to {last}")],
        few => few.iter().map(u16::to_string).collect(),
    });
    refuse!(Card, "{} cannot hold {points}; it holds {}", rules.category(id).name, list(runs, "or"))
}

/// The card that these rows make. Rows without a score are left out by the caller.
pub(super) fn assemble(rules: &Rules, rows: &[Written]) -> Result<Card> {
    let mut card = Card::new(rules);
    for (place, row) in rows.iter().enumerate().filter(|(_, row)| !matches!(row.label, Label::Total(_))) {
        if let Some(earlier) = rows[..place].iter().find(|earlier| earlier.label == row.label) {
            return Err(
                row.refusal(format!("this is given twice, first as '{}={}'; keep one", earlier.name, earlier.score))
            );
        }
        if let Label::Box(id) = row.label {
            let points = check_score(rules, id, row.points()?).map_err(|reason| row.refusal(reason))?;
            card = card.after(Spun::default(), Entry::plain(id, points)).0;
        }
    }
    for row in rows {
        match row.label {
            Label::UpperBonus => card = with_upper_bonus(card, row.points()?).map_err(|reason| row.refusal(reason))?,
            Label::YahtzeeBonus => {
                card = with_yahtzee_bonus(card.clone(), row.bonuses(&card)?).map_err(|reason| row.refusal(reason))?
            }
            Label::Box(_) | Label::Total(_) => {}
        }
    }
    for row in rows {
        if let Label::Total(section) = row.label {
            check_total(&card, section, row.points()?).map_err(|reason| row.refusal(reason))?;
        }
    }
    Ok(card)
}

fn with_upper_bonus(card: Card, points: u32) -> Result<Card> {
    let (rules, earned) = (card.rules(), card.upper_bonus().unwrap_or(0));
    if points == u32::from(earned) {
        return Ok(card);
    }
    if points == u32::from(rules.upper_bonus()) && rules.machine().is_some() {
        return Ok(card.with_icons(Spun { upper_bonus: true, yahtzee_bonus: false }));
    }
    let (subtotal, bonus, threshold) = (card.subtotal.unwrap_or(0), rules.upper_bonus(), rules.threshold());
    refuse!(
        Card,
        "the upper bonus is {bonus} at {threshold} or more, so with {subtotal} in the upper boxes it stands at {earned}; \
         correct a box, or leave the bonus out"
    )
}

/// The most Yahtzee bonuses that a card with these boxes filled can show.
pub(super) fn most_yahtzee_bonuses(card: &Card) -> u32 {
    let rules = card.rules();
    if !card.state.row.yahtzee || rules.yahtzee_bonus() == 0 {
        return 0;
    }
    let under_way = rules.machine().is_some() && !card.is_finished();
    (card.state.row.filled.len() as u32 - 1) * u32::from(rules.yahtzee_bonuses_a_turn()) + u32::from(under_way)
}

fn with_yahtzee_bonus(mut card: Card, typed: u32) -> Result<Card> {
    let (each, most) = (u32::from(card.rules.yahtzee_bonus()), most_yahtzee_bonuses(&card));
    if typed == 0 {
        return Ok(card);
    }
    if each == 0 {
        refuse!(Card, "the rules '{}' have no Yahtzee bonus; leave it out", card.rules.name());
    }
    if !card.state.row.yahtzee {
        refuse!(Card, "a Yahtzee bonus needs {} in the Yahtzee box", card.rules.yahtzee_points());
    }
    let ticks = if typed.is_multiple_of(each) { typed / each } else { typed };
    if ticks > most {
        let (given, turns) = (count(ticks, "Yahtzee bonus"), count(card.state.row.filled.len(), "turn"));
        refuse!(
            Card,
            "that is {given}, but {turns} can earn {most} at most; give the points ({each} each) or the ticks"
        );
    }
    card.yahtzee_bonus = Some(ticks * each);
    card.total = card.total.map(|total| total + ticks * each);
    Ok(card)
}

fn check_total(card: &Card, section: Section, typed: u32) -> Result<()> {
    let (grand, subtotal) = (card.total.unwrap_or(0), u32::from(card.subtotal.unwrap_or(0)));
    let upper = subtotal + u32::from(card.upper_bonus().unwrap_or(0));
    let (lower, lower_boxes) = (grand - upper, grand - upper - card.yahtzee_bonus.unwrap_or(0));
    let (sums, what): (&[u32], _) = match section {
        Section::Upper => (&[subtotal, upper], "upper boxes"),
        Section::Lower => (&[lower, lower_boxes], "lower boxes"),
        Section::Grand => (&[grand], "boxes and bonuses"),
        Section::Any => (&[grand, subtotal, upper, lower, lower_boxes], "boxes and bonuses"),
    };
    if !sums.contains(&typed) {
        refuse!(Card, "the total says {typed}, but the {what} make {}; correct one, or leave the total out", sums[0]);
    }
    Ok(())
}
