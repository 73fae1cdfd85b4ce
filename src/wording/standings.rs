//! Says who is ahead, and each player's chance to win.
//!
//! [`write()`] is the text of `standings`. [`during_play`] and [`chances`] show the same during `play`, where the
//! chances may be computed after the totals are shown.

use super::{Document, capital, percent, position, shortened};
use crate::analysis::forecast::standings::{Scoreboard, ScoreboardRow, ShownChances, WinChance};
use crate::analysis::sort_descending;
use crate::game::Card;
use crate::solver::TIE;
use crate::text::list;

/// Takes the name, the card and the prospect of each player. There is at least one.
pub(crate) fn write(doc: &mut Document, players: &[(String, &Card, WinChance)]) {
    let best = players.iter().map(|(.., win_chance)| win_chance.chance).fold(0.0, f64::max);
    let leaders: Vec<&String> =
        players.iter().filter(|(.., win_chance)| win_chance.chance >= best - TIE).map(|(name, ..)| name).collect();
    let names = capital(&list(&leaders, "and"));
    let chance = percent(best, 1);
    doc.headline(match (leaders.len(), players.iter().all(|(_, card, _)| card.is_finished())) {
        (1, true) => format!("{names} has won."),
        (_, true) => format!("{names} share the win."),
        (1, false) => format!("{names} is the likeliest to win, at {chance}."),
        (_, false) => format!("{names} are level, at {chance} each."),
    });
    let row = |(name, card, win_chance): &(String, &Card, WinChance)| {
        let open = card.open().len().to_string();
        let end = format!("{:.1}", win_chance.expected_final);
        vec![name.clone(), win_chance.total.to_string(), open, end, percent(win_chance.chance, 1)]
    };
    doc.gap();
    doc.grid(&["<", ">total", ">open", ">expected final", ">wins"], players.iter().map(row));
    doc.gap();
    position::rules(doc, players[0].1.rules());
    doc.field("Play", "for expected score, by everyone; those who tie share the win");
}

/// The standings of a game in progress, the leader first. `shown` is `None` if the chances are not known yet.
pub(crate) fn during_play(
    doc: &mut Document,
    Scoreboard { rounds, players }: &Scoreboard,
    shown: Option<&ShownChances>,
) {
    let chances = if let Some(ShownChances::Now(all)) = shown { Some(all) } else { None };
    let mut places: Vec<usize> = (0..players.len()).collect();
    let expected: Option<Vec<f64>> = players.iter().map(|player| player.expected_final).collect();
    let total = |place: usize| players[place].card.checked_total();
    sort_descending(&mut places, |&place| expected.as_ref().map_or(total(place).into(), |all| all[place]));
    let row = |&place: &usize| {
        let ScoreboardRow { name, card, .. } = &players[place];
        let mut cells = vec![shortened(name, 30), total(place).to_string(), card.open().len().to_string()];
        cells.extend(expected.as_ref().map(|all| format!("{:.0}", all[place])));
        cells.extend(chances.map(|all| percent(all[place].chance, 0)));
        cells
    };
    let title = format!("<{}", capital(&describe_round(*rounds)));
    let mut headings = vec![&title, ">total", ">open"];
    headings.extend(expected.as_ref().map(|_| ">expected final"));
    headings.extend(chances.map(|_| ">chance to win"));
    doc.gap();
    doc.grid(&headings, places.iter().map(row));
    if let Some(&ShownChances::ByTurn(turn)) = shown {
        postponed(doc, players, turn);
    }
}

/// Says by which turn the chances will fit in memory.
pub(crate) fn later(turn: usize) -> String {
    super::coach::later("The chances of winning", turn)
}

/// The same at a prompt, where asking for the chances allows more memory.
fn postponed(doc: &mut Document, players: &[ScoreboardRow], turn: usize) {
    // Early in a large game, even that is too little.
    let is_large = players.iter().any(|player| player.card.rules().is_large());
    let remedy = if is_large { "" } else { " Type 'standings' to ask for them anyway." };
    doc.paragraph(format_args!("{}{remedy}", later(turn)));
}

/// The chances of standings that were shown without them.
pub(crate) fn chances(doc: &mut Document, Scoreboard { rounds, players }: &Scoreboard, shown: &ShownChances) {
    let chances = match shown {
        ShownChances::Now(all) => all.iter().map(|win_chance| win_chance.chance),
        &ShownChances::ByTurn(turn) => return postponed(doc, players, turn),
    };
    let mut all: Vec<_> = players.iter().zip(chances).collect();
    sort_descending(&mut all, |&(_, chance)| chance);
    let all: Vec<_> = all.iter().map(|&(player, chance)| format!("{} {}", player.name, percent(chance, 0))).collect();
    doc.paragraph(format_args!("Chance to win, {}: {}.", describe_round(*rounds), all.join(", ")));
}

fn describe_round(rounds: Option<u32>) -> String {
    rounds.map_or("as it stands".to_owned(), |rounds| format!("after round {rounds}"))
}
