//! Lays out the score cards of a game as a table.
//!
//! [`write()`] gives each player a [`Column`]. It puts the upper and the lower section side by side, so that the cards
//! leave half of a terminal's screen free.

use textwrap::core::display_width;

use crate::game::Card;
use crate::wording::{Document, shortened};

pub(super) const PLAYERS_ACROSS: usize = 4;
const WIDTH: usize = 79;
/// The spaces before each column.
const GAP: usize = 2;

/// A label, and a cell for each player.
type Row = (String, Vec<String>);

/// The mark under the card of a player who has left.
const LEFT: &str = "left";

pub(super) struct Column<'a> {
    pub name: &'a str,
    pub card: Card,
    pub has_left: bool,
}

/// Takes up to [`PLAYERS_ACROSS`] players.
pub(super) fn write(doc: &mut Document, players: &[Column]) {
    let rules = players[0].card.rules();
    let row = |label: &str, cell: &dyn Fn(&Card) -> String| -> Row {
        (label.to_owned(), players.iter().map(|player| cell(&player.card)).collect())
    };
    let or_unknown = |points: Option<u32>| points.map_or("?".to_owned(), |points| points.to_string());
    let of_box = |id, width| {
        let cell = |card: &Card| {
            if card.open().has(id) { ".".to_owned() } else { or_unknown(card.score_in(id).map(u32::from)) }
        };
        row(&shortened(rules.box_name(id), width), &cell)
    };
    let mut upper: Vec<Row> = rules.upper_boxes().iter().map(|id| of_box(id, 8)).collect();
    if rules.upper_bonus() > 0 && !upper.is_empty() {
        upper.push(row(&format!(" of {}", rules.threshold()), &|card| or_unknown(card.subtotal().map(u32::from))));
        upper.push(row(" needs", &|card| card.still_needed().map_or("-".to_owned(), |points| points.to_string())));
        upper.push(row(" bonus", &|card| {
            card.settled_upper_bonus().map_or(".".to_owned(), |points| points.to_string())
        }));
    }
    let mut lower: Vec<Row> = rules.boxes().without(rules.upper_boxes()).iter().map(|id| of_box(id, 15)).collect();
    if rules.yahtzee_bonus() > 0 {
        lower.push(row(" Yahtzee bonus", &|card| or_unknown(card.yahtzee_bonus())));
    }
    let blank = || row("", &|_| String::new());
    lower.resize_with(upper.len().max(lower.len() + 1) - 1, blank);
    lower.push(row("TOTAL", &|card| or_unknown(card.total())));
    if players.iter().any(|player| player.has_left) {
        lower.push((
            String::new(),
            players.iter().map(|player| if player.has_left { LEFT } else { "" }.to_owned()).collect(),
        ));
    }
    let height = lower.len();
    if !upper.is_empty() {
        upper.resize_with(height, blank);
        lower.iter_mut().for_each(|(label, _)| label.insert(0, ' '));
    }

    let halves: Vec<Vec<Row>> = [upper, lower].into_iter().filter(|half| !half.is_empty()).collect();
    let widest = |half: &Vec<Row>| half.iter().map(|(label, _)| display_width(label)).max();
    let labels: usize = halves.iter().filter_map(widest).map(|width| width + GAP).sum();
    // Short names leave their room to the long ones. A column of scores takes three characters.
    let least = |player: &Column| if player.has_left { LEFT.len() } else { 3 };
    let needed = |most: usize| {
        players.iter().map(|player| display_width(player.name).clamp(least(player), most) + GAP).sum::<usize>()
    };
    let width = (4..=20).rev().find(|&most| labels + halves.len() * needed(most) <= WIDTH).unwrap_or(3);
    let names = players.iter().map(|player| format!(">{}", shortened(player.name, width)));
    let headings: Vec<String> = halves.iter().flat_map(|_| ["<".to_owned()].into_iter().chain(names.clone())).collect();
    let cells = |(label, cells): &Row| [std::slice::from_ref(label), cells].concat();
    doc.gap();
    doc.grid(&headings, (0..height).map(|line| halves.iter().flat_map(|half| cells(&half[line])).collect()));
}
