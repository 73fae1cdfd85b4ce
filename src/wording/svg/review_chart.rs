//! Draws the chart of a review: luck and skill through a game, and the trend over several games.
//!
//! [`chart`] chooses the panels and their data, and `line_chart.rs` draws them.

use super::line_chart::{self, Baseline, Line, Panel};
use super::{COLOURS, cannot_draw};
use crate::analysis::review::season::Season;
use crate::analysis::review::totals::{PlayerGames, ReviewedGame, by_player};
use crate::analysis::review::{Review, TurnReview};
use crate::rules::Rules;
use crate::text::{Key, Result, refuse};
use crate::wording::{shortened, signed};

/// The most points on a line. With more games than this, each point is the mean of several.
const MOST_POINTS: usize = 60;

/// Returns the chart as SVG. It shows the players with the most games, as many as there are colours.
pub(crate) fn chart(recorded: &[ReviewedGame], season: Option<&Season>) -> Result<String> {
    let mut players = by_player(recorded);
    players.retain(|games| !games.first().review.turns.is_empty());
    players.sort_by_key(|games| std::cmp::Reverse(games.0.len()));
    players.truncate(COLOURS.len());
    let mut panels: Vec<_> = players.iter().map(turn_by_turn_panel).collect();
    let mut repeat_players: Vec<_> =
        players.iter().map(PlayerGames::finished).filter(|games| games.len() > 1).collect();
    while let Some(Review { card, par, .. }) = repeat_players.first().map(|games| &games[0].review) {
        let same_rules: Vec<_> =
            repeat_players.extract_if(.., |games| games[0].review.card.rules().plays_like(card.rules())).collect();
        let each = |figure: fn(&Review) -> Option<f64>| {
            let series = same_rules
                .iter()
                .map(|games| (&*games[0].player, games.iter().filter_map(|game| figure(&game.review)).collect()));
            series.filter(|(_, figures): &(_, Vec<_>)| figures.len() > 1).collect::<Vec<_>>()
        };
        let losses = each(|review| review.has_moves().then(|| review.skill_loss()));
        if !losses.is_empty() {
            panels.push(trend_panel(
                "Points lost",
                card.rules(),
                Baseline { name: "best play".to_owned(), y: 0.0 },
                losses,
            ));
        }
        panels.push(final_scores_panel(card.rules(), *par, each(|review| Some(review.end))));
    }
    let players = season.map(Season::players).unwrap_or_default();
    if let Some(season) = season
        && !players.is_empty()
    {
        let each = players.iter().map(|player| (player.name(), player.games.iter().map(|game| game.end).collect()));
        panels.push(final_scores_panel(season.par.card.rules(), season.par.expected_final, each.collect()));
    }
    if panels.is_empty() {
        refuse!(Usage at Key("chart"), "there is nothing to draw yet: a chart takes a turn of a record, or a finished card");
    }
    line_chart::draw(&panels).map_err(cannot_draw)
}

/// A player's luck and skill through their latest game.
fn turn_by_turn_panel(games: &PlayerGames) -> Panel {
    let review = &games.0[games.0.len() - 1].review;
    let line = |name: &str, figure: &dyn Fn(&TurnReview) -> f64| {
        let mut points = vec![(review.turns[0].number as f64 - 1.0, 0.0)];
        let mut sum = 0.0;
        for turn in &review.turns {
            sum += figure(turn);
            points.push((turn.number as f64, sum));
        }
        Line { name: format!("{name} {}", signed(sum, 1)), points, mean: None }
    };
    let which = if games.0.len() > 1 { "the latest game" } else { "the game" };
    let (subject, lines) = if review.has_moves() {
        ("luck and skill", vec![line("luck", &|turn| turn.luck), line("skill", &|turn| -review.skill_loss_in(turn))])
    } else {
        ("the score", vec![line("to par", &|turn| turn.luck)])
    };
    Panel {
        title: format!("{}: {subject} through {which}", shortened(&games.first().player, 20)),
        x_label: "After turn".to_owned(),
        y_label: "Points against par",
        lines,
        baseline: Baseline { name: format!("par {:.1}", review.par), y: 0.0 },
    }
}

fn final_scores_panel(rules: &Rules, par: f64, players: Vec<(&str, Vec<f64>)>) -> Panel {
    trend_panel("Final scores", rules, Baseline { name: format!("par {par:.1}"), y: par }, players)
}

fn trend_panel(title: &str, rules: &Rules, baseline: Baseline, mut players: Vec<(&str, Vec<f64>)>) -> Panel {
    players.sort_by_key(|(_, games)| std::cmp::Reverse(games.len()));
    players.truncate(COLOURS.len());
    let width = players[0].1.len().div_ceil(MOST_POINTS);
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let line = |(name, games): &(&str, Vec<f64>)| Line {
        name: format!("{}: mean {:.1}", shortened(name, 13), mean(games)),
        points: games
            .chunks(width)
            .enumerate()
            .map(|(place, chunk)| ((place * width + chunk.len()) as f64, mean(chunk)))
            .collect(),
        mean: Some(mean(games)),
    };
    Panel {
        title: format!("{title}, game by game ({})", shortened(rules.name(), 20)),
        x_label: if width == 1 { "Game".to_owned() } else { format!("Game (each point is the mean of up to {width})") },
        y_label: "Points",
        lines: players.iter().map(line).collect(),
        baseline,
    }
}
