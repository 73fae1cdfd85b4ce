//! The text of `simulate`.
//!
//! [`write()`] tabulates each player's results, and then lists their costliest kinds of mistake.

use super::position::situation;
use super::review::verdict;
use super::{Document, capital, mistakes, percent, points_a_game, position, shortened};
use crate::analysis::simulate::{SimulatedSeat, Simulation};
use crate::rules::Rules;
use crate::text::count;

pub(crate) fn write(doc: &mut Document, Simulation { rules, games, seed, par, seats }: &Simulation) {
    doc.headline(format_args!("{} with seed {seed}. Best play averages {par:.2}.", count(games, "game")));
    position::rules(doc, rules);
    let mut headings = vec![
        "<\nplayer",
        ">\nmean",
        ">\n+/-",
        ">\nspread",
        ">\nmedian",
        ">upper\nbonus",
        ">\nYahtzee",
        ">loss a\ngame",
    ];
    let has_wins = seats.len() > 1;
    if has_wins {
        headings.push(">\nwins");
    }
    let row = |SimulatedSeat { name, summary, .. }: &SimulatedSeat| {
        let mut cells = vec![
            shortened(name, 15),
            format!("{:.2}", summary.mean()),
            format!("{:.2}", summary.standard_error()),
            format!("{:.1}", summary.sd()),
            summary.median().to_string(),
            percent(summary.upper_bonus_rate(), 1),
            percent(summary.yahtzee_rate(), 1),
            format!("{:.2}", summary.loss()),
        ];
        if has_wins {
            cells.push(percent(summary.wins(), 1));
        }
        cells
    };
    doc.gap();
    doc.grid(&headings, seats.iter().map(row));
    doc.gap();
    doc.paragraph("+/- is the mean's standard error. The loss is against best play, and has the luck taken out.");
    if has_wins && let Some(error) = seats.iter().map(|seat| seat.summary.wins_error()).reduce(f64::max) {
        doc.paragraph(format_args!(
            "The standard error of the wins is at most {:.2} percentage points.",
            100.0 * error
        ));
    }
    for seat in seats {
        write_seat_details(doc, rules, seat);
    }
}

fn write_seat_details(doc: &mut Document, rules: &Rules, SimulatedSeat { name, summary, target }: &SimulatedSeat) {
    if let Some(target) = *target {
        doc.paragraph(format_args!("{name} reached its target in {} of games.", percent(summary.at_least(target), 2)));
    }
    let kinds = summary.mistakes();
    if !kinds.is_empty() {
        let loss = summary.loss();
        let error = summary.loss_error();
        doc.gap();
        doc.headline(format_args!(
            "{name} loses {loss:.2} +/- {error:.2} a game. Its costliest mistakes, with the worst of each:"
        ));
    }
    for (number, tally) in (1..).zip(kinds.iter().take(5)) {
        let kind = mistakes::describe(rules, tally.kind);
        doc.numbered(number, format_args!("{kind}: {} ({}).", points_a_game(tally.cost), count(tally.times, "time")));
        doc.wrapped(
            "     ",
            format_args!("{}, {}.", capital(&situation(&tally.example.position)), verdict(&tally.example)),
        );
    }
}
