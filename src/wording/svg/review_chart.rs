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

/// One figure for each of a player's games.
struct Series<'a> {
    name: &'a str,
    values: Vec<f64>,
}

/// Returns the chart as SVG. It shows the players with the most games, as many as there are colours.
pub(crate) fn chart(recorded: &[ReviewedGame], season: Option<&Season>) -> Result<String> {
    let mut players = by_player(recorded);
    players.retain(|games| !games.first().review.turns.is_empty());
    players.sort_by_key(|games| std::cmp::Reverse(games.0.len()));
    players.truncate(COLOURS.len());
    let mut panels: Vec<_> = players.iter().map(turn_by_turn_panel).collect();
    // Trends take two finished games. Players who play under the same rules share their panels.
    let mut with_trend: Vec<_> = players.iter().map(PlayerGames::finished).filter(|games| games.len() > 1).collect();
    while let Some(Review { card, par, .. }) = with_trend.first().map(|games| &games[0].review) {
        let rules = card.rules();
        let mut losses = Vec::new();
        let mut scores = Vec::new();
        for games in with_trend.extract_if(.., |games| games[0].review.card.rules().plays_like(rules)) {
            let name = &*games[0].player;
            let reviews = || games.iter().map(|game| &game.review);
            let values: Vec<f64> = reviews().filter(|review| review.has_moves()).map(Review::skill_loss).collect();
            if values.len() > 1 {
                losses.push(Series { name, values });
            }
            scores.push(Series { name, values: reviews().map(|review| review.end).collect() });
        }
        if !losses.is_empty() {
            let baseline = Baseline { name: "best play".to_owned(), y: 0.0 };
            panels.push(trend_panel("Points lost", rules, baseline, losses));
        }
        panels.push(final_scores_panel(rules, *par, scores));
    }
    let players = season.map(Season::players).unwrap_or_default();
    if let Some(season) = season
        && !players.is_empty()
    {
        let scores = players
            .iter()
            .map(|player| Series { name: player.name(), values: player.games.iter().map(|game| game.end).collect() });
        panels.push(final_scores_panel(season.par.card.rules(), season.par.expected_final, scores.collect()));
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

fn final_scores_panel(rules: &Rules, par: f64, players: Vec<Series>) -> Panel {
    trend_panel("Final scores", rules, Baseline { name: format!("par {par:.1}"), y: par }, players)
}

fn trend_panel(title: &str, rules: &Rules, baseline: Baseline, mut players: Vec<Series>) -> Panel {
    players.sort_by_key(|series| std::cmp::Reverse(series.values.len()));
    players.truncate(COLOURS.len());
    let games_per_point = players[0].values.len().div_ceil(MOST_POINTS);
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let line = |Series { name, values }: &Series| Line {
        name: format!("{}: mean {:.1}", shortened(name, 13), mean(values)),
        points: values
            .chunks(games_per_point)
            .enumerate()
            .map(|(place, chunk)| ((place * games_per_point + chunk.len()) as f64, mean(chunk)))
            .collect(),
        mean: Some(mean(values)),
    };
    Panel {
        title: format!("{title}, game by game ({})", shortened(rules.name(), 20)),
        x_label: if games_per_point == 1 {
            "Game".to_owned()
        } else {
            format!("Game (each point is the mean of up to {games_per_point})")
        },
        y_label: "Points",
        lines: players.iter().map(line).collect(),
        baseline,
    }
}
