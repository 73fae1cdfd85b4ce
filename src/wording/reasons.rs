//! Prints the reasons for a move, as `advise --why` shows them.
//!
//! [`write()`] prints the sentences that `explanation/` chooses. [`write_figures`] prints what lies behind them, for
//! the best move and the last in `AdvisedPosition::reasons`: a table of the boxes that each move's turn ends in, a
//! table of the points that each expects from each score source, and the two standard deviations.

use super::explanation::explain;
use super::position::short_move;
use super::{Document, percent, signed, source_name};
use crate::analysis::AdvisedPosition;
use crate::analysis::advice::reasons::Reasons;
use crate::analysis::sort_descending;
use crate::game::Position;
use crate::rules::{Action, BoxId};

/// The most boxes or score sources that a table lists.
const MOST_ROWS: usize = 5;
/// Fewer points than this would print as 0.00.
const LEAST_SHOWN: f64 = 0.005;

/// A row of the table of points to come, with the points that each move expects.
struct PointsRow {
    label: String,
    best: f64,
    alternative: f64,
}

impl PointsRow {
    fn gain(&self) -> f64 {
        self.best - self.alternative
    }
}

/// Writes the explanation under a headline. It writes nothing if the advice was computed without reasons.
pub(crate) fn write(doc: &mut Document, advised: &AdvisedPosition) {
    let Some(explanation) = explain(advised) else { return };
    let best = short_move(&advised.position, advised.advice.best().action());
    doc.gap();
    let worse = advised.alternative.and_then(|action| advised.advice.find(action)).filter(|it| !advised.is_close(it));
    doc.headline(match worse {
        Some(worse) => format!("Why {best}, and not {}", short_move(&advised.position, worse.action())),
        None => format!("Why {best}"),
    });
    doc.paragraph(explanation);
}

pub(crate) fn write_figures(doc: &mut Document, advised: &AdvisedPosition) {
    let [best, .., alternative] = &advised.reasons[..] else { return };
    let position = &advised.position;
    write_outcomes(doc, position, best, alternative);
    write_points_to_come(doc, position, best, alternative);
    let best_sd = best.box_means.summary().sd();
    let alternative_sd = alternative.box_means.summary().sd();
    let is_for_score = advised.goal.is_none() && advised.advice.best().this_turn.is_none();
    let caveat = if is_for_score { "" } else { " The points to come assume play for expected score after this move." };
    doc.wrapped("  ", format_args!("The spread is {best_sd:.1}, against {alternative_sd:.1}.{caveat}"));
}

/// The heading of a move's column, which is set to the right.
fn column_heading(position: &Position, reasons: &Reasons) -> String {
    match reasons.action {
        Action::Score(id) => format!(">{}", position.rules().box_name(id)),
        other => format!(">{}", short_move(position, other)),
    }
}

/// Tabulates the likeliest outcomes of the turn. A move that scores a box ends the turn itself, so it has no column.
fn write_outcomes(doc: &mut Document, position: &Position, best: &Reasons, alternative: &Reasons) {
    let moves: Vec<&Reasons> =
        [best, alternative].into_iter().filter(|reasons| !matches!(reasons.action, Action::Score(_))).collect();
    if moves.is_empty() {
        return;
    }
    let mut outcomes: Vec<_> = moves.iter().flat_map(|reasons| &reasons.outcomes_as_advised).collect();
    sort_descending(&mut outcomes, |outcome| outcome.chance);
    // A row is a box and whether it pays, so a zero has a row of its own.
    let mut row_keys: Vec<(BoxId, bool)> = Vec::new();
    for outcome in outcomes {
        let key = (outcome.id, outcome.mean > 0.0);
        if !row_keys.contains(&key) {
            row_keys.push(key);
        }
    }
    let mut rows = Vec::new();
    for &(id, pays) in row_keys.iter().take(MOST_ROWS) {
        let name = position.rules().box_name(id);
        let mut cells = vec![if pays { name.to_owned() } else { format!("a zero in {name}") }];
        for reasons in &moves {
            let outcome =
                reasons.outcomes_as_advised.iter().find(|outcome| outcome.id == id && (outcome.mean > 0.0) == pays);
            cells.push(match outcome {
                Some(outcome) if pays => format!("{} for {:>4.1}", percent(outcome.chance, 0), outcome.mean),
                Some(outcome) => format!("{}{:9}", percent(outcome.chance, 0), ""),
                None => String::new(),
            });
        }
        rows.push(cells);
    }
    let mut headings = vec!["<the turn most often ends in".to_owned()];
    headings.extend(moves.iter().map(|reasons| column_heading(position, reasons)));
    doc.gap();
    doc.grid(&headings, rows);
}

/// Tabulates the score sources in which the two moves differ most, then the sum of the others, then the total.
fn write_points_to_come(doc: &mut Document, position: &Position, best: &Reasons, alternative: &Reasons) {
    let card = &position.card;
    let mut rows = Vec::new();
    for ((source, best), (_, alternative)) in best.to_come(card).into_iter().zip(alternative.to_come(card)) {
        rows.push(PointsRow { label: source_name(position.rules(), source), best, alternative });
    }
    sort_descending(&mut rows, |row| row.gain().abs());
    rows.retain(|row| row.gain().abs() >= LEAST_SHOWN);
    rows.truncate(MOST_ROWS);

    let total = PointsRow { label: "total".to_owned(), best: best.remaining, alternative: alternative.remaining };
    let mut rest = PointsRow { label: "all the rest".to_owned(), ..total };
    for row in &rows {
        rest.best -= row.best;
        rest.alternative -= row.alternative;
    }
    if !rows.is_empty() && rest.best.max(rest.alternative) > LEAST_SHOWN {
        rows.push(rest);
    }
    rows.push(total);

    let show = |points: f64| format!("{:.2}", points.max(0.0));
    let cells = |row: &PointsRow| vec![row.label.clone(), show(row.best), show(row.alternative), signed(row.gain(), 2)];
    let headings: [&str; 4] =
        ["<points to come", &column_heading(position, best), &column_heading(position, alternative), ">gain"];
    doc.gap();
    doc.grid(&headings, rows.iter().map(cells));
}
