//! What the chart of a review shows: luck and skill through a game, and the trend over games.

use super::chart::{COLOURS, cannot_draw};
use super::line_chart::{self, Line, Panel};
use super::{clipped, signed};
use crate::analysis::review::season::Season;
use crate::analysis::review::totals::{PlayerGames, ReviewedGame, by_player};
use crate::analysis::review::{Review, TurnReview};
use crate::rules::Rules;
use crate::text::{Key, Result, refuse};

/// Past this, neighbouring games share a point.
const MOST_POINTS: usize = 60;

/// It shows as many players as there are colours: those with the most games.
pub(crate) fn chart(recorded: &[ReviewedGame], season: Option<&Season>) -> Result<String> {
    let mut players = by_player(recorded);
    players.retain(|games| !games.first().review.turns.is_empty());
    players.sort_by_key(|games| std::cmp::Reverse(games.0.len()));
    players.truncate(COLOURS.len());
    let mut panels: Vec<_> = players.iter().map(turn_by_turn).collect();
    let mut regulars: Vec<_> = players.iter().map(PlayerGames::finished).filter(|games| games.len() > 1).collect();
    while let Some(Review { card, par, .. }) = regulars.first().map(|games| &games[0].review) {
        let alike: Vec<_> =
            regulars.extract_if(.., |games| games[0].review.card.rules().plays_like(card.rules())).collect();
        let each = |figure: fn(&Review) -> Option<f64>| {
            let series = alike
                .iter()
                .map(|games| (&*games[0].player, games.iter().filter_map(|it| figure(&it.review)).collect()));
            series.filter(|(_, figures): &(_, Vec<_>)| figures.len() > 1).collect::<Vec<_>>()
        };
        let losses = each(|review| review.has_moves().then(|| review.skill_loss()));
        if !losses.is_empty() {
            panels.push(trend("Points lost", card.rules(), ("best play".to_owned(), 0.0), losses));
        }
        panels.push(scores(card.rules(), *par, each(|review| Some(review.end))));
    }
    if let Some((season, players)) = season.map(|it| (it, it.players())).filter(|it| !it.1.is_empty()) {
        let each = players.iter().map(|player| (player.name(), player.games.iter().map(|game| game.end).collect()));
        panels.push(scores(season.par.card.rules(), season.par.expected_final, each.collect()));
    }
    if panels.is_empty() {
        refuse!(Usage at Key("chart"), "there is nothing to draw yet: a chart takes a turn of a record, or a finished card");
    }
    line_chart::draw(&panels).map_err(cannot_draw)
}

/// Of the latest game.
fn turn_by_turn(games: &PlayerGames) -> Panel {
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
        title: format!("{}: {subject} through {which}", clipped(&games.first().player, 20)),
        across: "After turn".to_owned(),
        up: "Points against par",
        lines,
        level: (format!("par {:.1}", review.par), 0.0),
    }
}

fn scores(rules: &Rules, par: f64, players: Vec<(&str, Vec<f64>)>) -> Panel {
    trend("Final scores", rules, (format!("par {par:.1}"), par), players)
}

fn trend(title: &str, rules: &Rules, level: (String, f64), mut players: Vec<(&str, Vec<f64>)>) -> Panel {
    players.sort_by_key(|(_, games)| std::cmp::Reverse(games.len()));
    players.truncate(COLOURS.len());
    let width = players[0].1.len().div_ceil(MOST_POINTS);
    let mean = |all: &[f64]| all.iter().sum::<f64>() / all.len() as f64;
    let line = |(name, games): &(&str, Vec<f64>)| Line {
        name: format!("{}: mean {:.1}", clipped(name, 13), mean(games)),
        points: games
            .chunks(width)
            .enumerate()
            .map(|(place, it)| ((place * width + it.len()) as f64, mean(it)))
            .collect(),
        mean: Some(mean(games)),
    };
    Panel {
        title: format!("{title}, game by game ({})", clipped(rules.name(), 20)),
        across: if width == 1 { "Game".to_owned() } else { format!("Game (each point is the mean of up to {width})") },
        up: "Points",
        lines: players.iter().map(line).collect(),
        level,
    }
}
