//! The text of `review` for score sheets, which hold scores but no moves.
//!
//! [`write()`] gives each player's average against par, then each box against par, and then the games.

use std::path::Path;

use super::{Document, even_chunks, percent, position, reading, shortened, signed, source_name};
use crate::analysis::forecast::ScoreSource;
use crate::analysis::review::season::{PlayerSeason, RatedGame, Season};
use crate::text::{Key, count, message};

/// The most players or games to list, unless all are wanted.
const MOST_ROWS: usize = 12;
const PLAYERS_ACROSS: usize = 5;

pub(crate) fn write(doc: &mut Document, season: &Season, lists_all: bool) {
    let players = season.players();
    let par = season.par.expected_final;
    let mut headline = match (&players[..], &season.games[..]) {
        ([only], [RatedGame { beaten: Some(share), end, .. }]) => {
            format!("{}: {end:.0}, which beats {} of best-played games.", only.name(), percent(*share, 0))
        }
        ([only], _) => {
            format!("{}: an average of {:.1} over {}.", only.name(), only.average(), count(only.games.len(), "game"))
        }
        ([first, second, ..], _) if first.average() > second.average() => {
            format!(
                "{} has the highest average, {:.1} over {}.",
                first.name(),
                first.average(),
                count(first.games.len(), "game")
            )
        }
        ([first, ..], _) => format!("The highest average is {:.1}, and is shared.", first.average()),
        ([], _) => "No game is finished yet.".to_owned(),
    };
    let unfinished = season.unfinished();
    if unfinished > 0 && !players.is_empty() {
        let verb = if unfinished == 1 { "is" } else { "are" };
        headline += &format!(" {unfinished} of {} {verb} left out as unfinished.", count(season.games.len(), "card"));
    }
    doc.headline(headline);
    let swing = season.par.sd().map_or(String::new(), |sd| format!(", whose games swing by about {sd:.0}"));
    doc.paragraph(format_args!(
        "Par is {par:.1}, the average of best play{swing}. A sheet has no moves, so it cannot tell luck from skill."
    ));
    doc.gap();
    doc.paragraph(reading::summary(&season.reading));
    if unfinished > 0 {
        doc.paragraph("An empty box is an open one. If it was crossed out, write 0 or x in it.");
    }
    for withheld in reading::withheld(&season.reading) {
        doc.paragraph(withheld.reason);
    }
    let most = if lists_all { usize::MAX } else { MOST_ROWS };
    let shown = &players[..players.len().min(most)];
    if season.games.len() > 1 && !shown.is_empty() {
        write_averages(doc, shown, par);
    }
    let with_boxes: Vec<&PlayerSeason> = shown.iter().filter(|player| player.has_boxes()).collect();
    for group in even_chunks(&with_boxes, PLAYERS_ACROSS) {
        write_boxes(doc, season, group);
    }
    if season.games.len() > 1 || shown.is_empty() {
        write_games(doc, season, most);
    }
    if players.len().max(season.games.len()) > most {
        doc.wrapped("  ", message!(Key("all").on(), format!(" lists all {}.", count(season.games.len(), "card"))));
    }
    doc.gap();
    position::rules(doc, season.par.card.rules());
}

fn write_averages(doc: &mut Document, players: &[PlayerSeason], par: f64) {
    let row = |player: &PlayerSeason| {
        let (wins, contests) = player.wins();
        let wins = format!("{wins:.1}").trim_end_matches(".0").to_owned();
        vec![
            shortened(player.name(), 18),
            player.games.len().to_string(),
            format!("{:.1}", player.average()),
            signed(player.average() - par, 1),
            player.best().to_string(),
            if contests > 0 { format!("{wins} of {contests}") } else { "-".to_owned() },
            player.trend().map_or("-".to_owned(), |trend| signed(trend, 1)),
        ]
    };
    doc.gap();
    doc.grid(&["<player", ">games", ">average", ">to par", ">best", ">wins", ">trend"], players.iter().map(row));
    if players.iter().any(|player| player.trend().is_some()) {
        doc.wrapped("  ", "The trend is the average of the later games, less that of the earlier.");
    }
}

fn write_boxes(doc: &mut Document, season: &Season, players: &[&PlayerSeason]) {
    let Some(means) = season.par.source_means() else { return };
    let row = |(source, par): (ScoreSource, f64)| {
        let name = source_name(season.par.card.rules(), source);
        let gaps = players.iter().map(|player| signed(player.average_in(source) - par, 1));
        [shortened(&name, 18), format!("{par:.1}")].into_iter().chain(gaps).collect()
    };
    let names = players.iter().map(|player| format!(">{}", shortened(player.name(), 8)));
    doc.gap();
    doc.grid(
        &["<against par".to_owned(), ">par".to_owned()].into_iter().chain(names).collect::<Vec<_>>(),
        means.into_iter().map(row),
    );
}

fn write_games(doc: &mut Document, season: &Season, most: usize) {
    let shown = &season.games[season.games.len().saturating_sub(most)..];
    let has_beats = shown.iter().any(|game| game.beaten.is_some());
    let has_files = season.games.iter().any(|rated| rated.game.file != shown[0].game.file);
    let row = |RatedGame { game, end, beaten, won }: &RatedGame| {
        let file = match &game.file {
            Some(path) if has_files || game.label.is_empty() => Path::new(path).file_name(),
            _ => None,
        };
        let name = format!("{} {}", file.unwrap_or_default().display(), game.label);
        let open = game.scores.card().map_or(0, |card| card.open().len());
        let remark = match won {
            _ if open > 0 => format!("{} open; expect {end:.0}", count(open, "box")),
            Some(1.0) => "won".to_owned(),
            Some(0.0) | None => String::new(),
            Some(_) => "shared the win".to_owned(),
        };
        let beats = beaten.map_or(String::new(), |share| percent(share, 0));
        vec![shortened(name.trim(), 34), game.scores.total().to_string(), beats, remark]
    };
    doc.gap();
    doc.grid(
        &[
            if shown.len() < season.games.len() { "<latest cards" } else { "<card" },
            ">score",
            if has_beats { ">beats" } else { ">" },
            "<",
        ],
        shown.iter().map(row),
    );
    if has_beats {
        doc.wrapped("  ", "A score beats that share of best-played games.");
    }
}
