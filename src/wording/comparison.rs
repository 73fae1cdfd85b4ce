//! Rule sets side by side.

use super::position::{self, short_move};
use super::{Document, clipped, percent, signed};
use crate::analysis::compare::{Compared, Comparison};
use crate::rules::Action;
use crate::text::{Key, list, message};

pub(crate) fn write(doc: &mut Document, comparison: &Comparison) {
    let (first, others) = (&comparison.sets[0], &comparison.sets[1..]);
    let base = first.card.rules().name();
    let worth = |set: &Compared| {
        let difference = comparison.difference(set);
        let decimals = if (1e-9..0.005).contains(&difference.abs()) { 4 } else { 2 };
        format!("{} {}", set.card.rules().name(), signed(difference, decimals))
    };
    doc.headline(format_args!("Points a game, beside {base}: {}.", list(others.iter().map(worth), "and")));
    if !first.card.is_new() {
        doc.gap();
        position::card(doc, &first.card);
    }
    doc.gap();
    figures(doc, comparison);
    doc.gap();
    doc.paragraph(format_args!(
        "The last two columns are for a player who keeps the habits of {base}: the moves a game that are then wrong or \
         illegal, and the points that this costs.{}",
        if others.iter().any(|set| set.habit_loss.is_none()) {
            " A dash means that the habits do not carry over."
        } else {
            ""
        }
    ));
    for set in others {
        doc.gap();
        doc.headline(format_args!("How {} differs from {base}", set.card.rules().name()));
        let differences = set.card.rules().differences(first.card.rules());
        differences.iter().for_each(|difference| doc.wrapped("  - ", difference.as_str()));
        differences.is_empty().then(|| doc.line("  In no rule."));
    }
    for set in comparison.sets.iter().filter(|set| set.card.rules().assumes_reels()) {
        doc.gap();
        position::rules(doc, set.card.rules());
    }
    disagreements(doc, comparison);
}

fn figures(doc: &mut Document, comparison: &Comparison) {
    let first = &comparison.sets[0];
    let dash = |figure: Option<String>| figure.unwrap_or_else(|| "-".to_owned());
    let short = |set: &Compared| clipped(set.card.rules().name(), 24);
    let row = |set: &Compared| {
        let rules = set.card.rules();
        let is_clear = comparison.sets.iter().filter(|other| short(other) == short(set)).count() == 1;
        vec![
            if is_clear { short(set) } else { rules.name().to_owned() },
            format!("{:.2}", set.expected()),
            format!("{:.2}", set.spread.sd()),
            dash(set.spread.upper_bonus_chance(&set.card).filter(|_| rules.upper_bonus() > 0).map(|it| percent(it, 1))),
            dash((rules.yahtzee_bonus() > 0).then(|| percent(set.spread.yahtzee_bonus_chance(&set.card), 1))),
            dash(set.changed_moves.map(|moves| format!("{moves:.3}"))),
            dash(set.habit_loss.map(|loss| format!("{loss:.3}"))),
        ]
    };
    let mean = if first.card.total().is_some() { ">expected\nfinal" } else { ">still\nto come" };
    let headings = ["<\nrules", mean, ">\nsd", ">upper\nbonus", ">Yahtzee\nbonus", ">habit:\nmoves", ">habit:\npoints"];
    doc.grid(&headings, comparison.sets.iter().map(row));
}

fn disagreements(doc: &mut Document, comparison: &Comparison) {
    if !comparison.disagreements.is_empty() {
        doc.gap();
        doc.headline(message!("The disagreements that matter most (add ", Key::Rules, " to ask under another set)"));
    }
    for (number, it) in (1..).zip(&comparison.disagreements) {
        let mut camps: Vec<(Action, Vec<&str>)> = Vec::new();
        for (action, set) in it.actions.iter().zip(&comparison.sets).filter_map(|(action, set)| Some(((*action)?, set)))
        {
            match camps.iter_mut().find(|(known, _)| *known == action) {
                Some((_, names)) => names.push(set.card.rules().name()),
                None => camps.push((action, vec![set.card.rules().name()])),
            }
        }
        // The points of a box may differ from one set to the next, so it is only named.
        let said = |action| match action {
            Action::Score(id) => format!("score {}", it.position.rules().category(id).name),
            other => short_move(&it.position, other),
        };
        let camps: Vec<String> =
            camps.into_iter().map(|(action, names)| format!("{}: {}", names.join(", "), said(action))).collect();
        let stakes = format!("1 game in {:.0}, {:.2} points", (1.0 / it.chance).max(1.0), it.cost);
        doc.wrapped(&format!("{number:>3}. "), format_args!("{} ({stakes})", camps.join("; ")));
        doc.line(message!("     ", it.position.question()));
    }
}
