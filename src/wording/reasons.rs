//! The reasons for a move, in sentences that follow from its numbers.

use super::position::short_move;
use super::{Document, capital, percent, signed};
use crate::analysis::Advised;
use crate::analysis::why::{BoxEnding, Reasons};
use crate::game::Position;
use crate::rules::Action;
use crate::solver::TIE;
use crate::text::list;

/// Advice without reasons gets no words.
pub(crate) fn write(doc: &mut Document, advised: &Advised) {
    tell(doc, advised, true);
}

/// The sentences alone, which leave room on a screen for what they are about.
pub(crate) fn brief(doc: &mut Document, advised: &Advised) {
    tell(doc, advised, false);
}

fn tell(doc: &mut Document, Advised { position, advice, reasons: all, .. }: &Advised, with_figures: bool) {
    if all.is_empty() {
        return;
    }
    let names: Vec<String> = all.iter().map(|reasons| short_move(position, reasons.action)).collect();
    doc.gap();
    doc.headline(format_args!(
        "Why {}{}",
        names[0],
        names.get(1).map_or(String::new(), |other| format!(", and not {other}"))
    ));
    if let Some([first, second]) =
        all.iter().map(|it| advice.find(it.action)?.chance()).collect::<Option<Vec<_>>>().as_deref()
    {
        let verdict = if first - second > TIE {
            "That decides it; what follows is the effect on the score"
        } else {
            "So the score decides"
        };
        doc.paragraph(format_args!(
            "Its chance of the goal is {}, against {}. {verdict}.",
            percent(*first, 2),
            percent(*second, 2)
        ));
    }
    if let Some([first, second]) =
        all.iter().map(|it| advice.find(it.action)?.this_turn).collect::<Option<Vec<_>>>().as_deref()
    {
        doc.paragraph(format_args!(
            "It averages {first:.2} points this turn, against {second:.2}. What follows is the effect on the final score, \
             with play for that after this move."
        ));
    }
    for (reasons, name) in all.iter().zip(&names).filter(|(reasons, _)| !matches!(reasons.action, Action::Score(_))) {
        doc.paragraph(aim(position, reasons, name));
    }
    let [first, second] = &all[..] else { return doc.paragraph("It is the only legal move.") };

    let pairs = first.to_come(&position.card).into_iter().zip(second.to_come(&position.card));
    let mut gaps: Vec<_> = pairs.map(|(a, b)| (a.name.to_owned(), a.points, b.points)).collect();
    gaps.sort_by(|a, b| (b.1 - b.2).abs().total_cmp(&(a.1 - a.2).abs()));
    gaps.retain(|(_, a, b)| (a - b).abs() >= 0.005);
    gaps.truncate(5);
    doc.paragraph(difference(first.remaining - second.remaining, &names[0], &gaps));
    let chances =
        [first, second].map(|reasons| reasons.shares.spread().upper_bonus_chance(&position.card).unwrap_or(0.0));
    if (chances[0] - chances[1]).abs() >= 0.0005 {
        let [with_first, with_second] = chances.map(|chance| percent(chance, 1));
        doc.paragraph(format_args!("The upper bonus comes in {with_first} of games after it, against {with_second}."));
    }
    if !with_figures {
        return;
    }
    if !gaps.is_empty() {
        doc.gap();
        let rest = |all: f64, part: fn(&(String, f64, f64)) -> f64| all - gaps.iter().map(part).sum::<f64>();
        let others =
            ("all the rest".to_owned(), rest(first.remaining, |gap| gap.1), rest(second.remaining, |gap| gap.2));
        let rows = gaps.iter().cloned().chain(Some(others).filter(|others| others.1.max(others.2) > 0.005));
        let rows = rows.chain([("total".to_owned(), first.remaining, second.remaining)]);
        let headings = [
            "<points to come".to_owned(),
            format!(">{}", heading(position, first)),
            format!(">{}", heading(position, second)),
            ">gain".to_owned(),
        ];
        doc.grid(
            &headings,
            rows.map(|(name, a, b)| {
                vec![name, format!("{:.2}", a.max(0.0)), format!("{:.2}", b.max(0.0)), signed(a - b, 2)]
            }),
        );
    }
    let (first_sd, second_sd) = (first.shares.spread().sd(), second.shares.spread().sd());
    doc.paragraph(format_args!(
        "The spread (sd) is {first_sd:.1}, against {second_sd:.1}. All this assumes play for expected score afterwards."
    ));
}

fn heading(position: &Position, reasons: &Reasons) -> String {
    match reasons.action {
        Action::Score(id) => position.rules().category(id).name.clone(),
        other => short_move(position, other),
    }
}

/// What a move is going for, which is any box with over a quarter of this turn's points, and where the turn ends.
fn aim(position: &Position, reasons: &Reasons, name: &str) -> String {
    let box_name = |ending: &BoxEnding| &position.rules().category(ending.id).name;
    let points = |ending: &BoxEnding| ending.chance * ending.mean;
    let all: f64 = reasons.endings.iter().map(points).sum();
    let rich =
        reasons.endings.iter().filter(|ending| points(ending) > all / 4.0 && matches!(reasons.action, Action::Keep(_)));
    let going_for = match rich.map(box_name).collect::<Vec<_>>() {
        none if none.is_empty() => String::new(),
        boxes => format!(" is going for {}. It", list(boxes, "or")),
    };
    let likely =
        reasons.endings.iter().take(4).enumerate().filter(|(place, ending)| *place == 0 || ending.chance >= 0.05);
    let ends = likely.map(|(place, ending)| {
        let (chance, mean) = (percent(ending.chance, 0), ending.mean);
        let figures = if place == 0 {
            format!("{chance} of the time, for {mean:.1} on average")
        } else {
            format!("{chance}, {mean:.1}")
        };
        format!("{} ({figures})", box_name(ending))
    });
    format!("{}{going_for} ends the turn in {}.", capital(name), list(ends, "or"))
}

fn difference(lead: f64, name: &str, gaps: &[(String, f64, f64)]) -> String {
    let largest = gaps.first().map_or(0.0, |(_, a, b)| (a - b).abs());
    let side = |sign: f64| {
        let large = gaps.iter().filter(|(_, a, b)| sign * (a - b) >= largest / 10.0).take(2);
        large.map(|(name, a, b)| format!("{name} ({})", signed(a - b, 2))).collect::<Vec<_>>()
    };
    let verdict = match lead {
        _ if lead.abs() <= TIE => "is worth just the same".to_owned(),
        _ => format!("is worth {:.2} points {}", lead.abs(), if lead > 0.0 { "more" } else { "less" }),
    };
    let sides = [("gains most in", side(1.0)), ("gives up most in", side(-1.0))];
    let parts: Vec<String> = sides
        .into_iter()
        .filter(|(_, it)| !it.is_empty())
        .map(|(verb, it)| format!("{verb} {}", list(it, "and")))
        .collect();
    let detail = if parts.is_empty() { String::new() } else { format!(": it {}", parts.join(", and ")) };
    format!("Over the rest of the game, to {name} {verdict}{detail}.")
}
