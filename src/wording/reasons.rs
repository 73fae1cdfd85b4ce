//! The reasons for a move: a few sentences, and then the figures that they rest on.

use super::explanation::Explanation;
use super::position::short_move;
use super::{Document, percent, signed, source_name};
use crate::analysis::AdvisedPosition;
use crate::analysis::advice::reasons::{BoxOutcome, Reasons};
use crate::game::Position;
use crate::rules::Action;

const MOST_ROWS: usize = 5;

/// Advice without reasons gets no words.
pub(crate) fn write(doc: &mut Document, advised: &AdvisedPosition) {
    brief(doc, advised);
    let [best, .., rival] = &advised.reasons[..] else { return };
    let position = &advised.position;
    let is_for_score = advised.goal.is_none() && advised.advice.best().this_turn.is_none();
    endings(doc, position, [best, rival]);
    points_to_come(doc, position, [best, rival]);
    let [first, second] = [best, rival].map(|it| it.shares.spread().sd());
    let caveat = if is_for_score { "" } else { " The points to come assume play for expected score after this move." };
    doc.wrapped("  ", format_args!("The spread is {first:.1}, against {second:.1}.{caveat}"));
}

/// The sentences alone, which leave room on a screen for what they are about.
pub(crate) fn brief(doc: &mut Document, advised: &AdvisedPosition) {
    let (Some(lesson), position) = (Explanation::new(advised), &advised.position) else { return };
    let rival = advised.reasons[1..]
        .last()
        .map_or(String::new(), |it| format!(", and not {}", short_move(position, it.action)));
    doc.gap();
    doc.headline(format_args!("Why {}{rival}", short_move(position, advised.reasons[0].action)));
    doc.paragraph(lesson.lead);
    if !lesson.other_side.is_empty() {
        doc.paragraph(lesson.other_side);
    }
}

fn heading(position: &Position, reasons: &Reasons) -> String {
    match reasons.action {
        Action::Score(id) => format!(">{}", position.rules().category(id).name),
        other => format!(">{}", short_move(position, other)),
    }
}

/// For the moves that do not end the turn themselves.
fn endings(doc: &mut Document, position: &Position, both: [&Reasons; 2]) {
    let moves: Vec<_> = both.into_iter().filter(|it| !matches!(it.action, Action::Score(_))).collect();
    let kind = |it: &BoxOutcome| (it.id, it.mean > 0.0);
    let mut likely: Vec<_> = moves.iter().flat_map(|it| &it.results).collect();
    likely.sort_by(|a, b| b.chance.total_cmp(&a.chance));
    let mut kinds = Vec::new();
    for it in likely.into_iter().map(kind) {
        if !kinds.contains(&it) {
            kinds.push(it);
        }
    }
    let row = |&(id, pays): &(_, bool)| {
        let cell = |it: &&Reasons| match it.results.iter().find(|it| kind(it) == (id, pays)) {
            Some(it) if pays => format!("{} for {:>4.1}", percent(it.chance, 0), it.mean),
            Some(it) => format!("{}{:9}", percent(it.chance, 0), ""),
            None => String::new(),
        };
        let name = format!("{}{}", if pays { "" } else { "a zero in " }, position.rules().category(id).name);
        [name].into_iter().chain(moves.iter().map(cell)).collect()
    };
    if !moves.is_empty() {
        let headings = moves.iter().map(|it| heading(position, it));
        doc.gap();
        doc.grid(
            &["<the turn most often ends in".to_owned()].into_iter().chain(headings).collect::<Vec<_>>(),
            kinds.iter().take(MOST_ROWS).map(row),
        );
    }
}

fn points_to_come(doc: &mut Document, position: &Position, [best, rival]: [&Reasons; 2]) {
    let pairs = best.to_come(&position.card).into_iter().zip(rival.to_come(&position.card));
    let mut rows: Vec<_> = pairs.map(|((source, a), (_, b))| (source_name(position.rules(), source), a, b)).collect();
    rows.sort_by(|a, b| (b.1 - b.2).abs().total_cmp(&(a.1 - a.2).abs()));
    rows.retain(|(_, a, b)| (a - b).abs() >= 0.005);
    rows.truncate(MOST_ROWS);
    let rest = rows
        .iter()
        .fold(("all the rest", best.remaining, rival.remaining), |rest, it| (rest.0, rest.1 - it.1, rest.2 - it.2));
    rows.extend(Some(rest).filter(|rest| !rows.is_empty() && rest.1.max(rest.2) > 0.005));
    rows.push(("total", best.remaining, rival.remaining));
    let row = |(name, a, b): (&str, f64, f64)| {
        vec![name.to_owned(), format!("{:.2}", a.max(0.0)), format!("{:.2}", b.max(0.0)), signed(a - b, 2)]
    };
    doc.gap();
    doc.grid(
        &["<points to come", &heading(position, best), &heading(position, rival), ">gain"],
        rows.into_iter().map(row),
    );
}
