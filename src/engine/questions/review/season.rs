//! The JSON fields of a review for the games of score sheets. They include all the fields of a recorded game, with null
//! for each figure that needs the moves.

use serde::Serialize;

use crate::analysis::forecast::ScoreSource;
use crate::analysis::review::season::{PlayerSeason, RatedGame, Season};
use crate::engine::reply::{RulesFields, source_id};
use crate::text::Message;
use crate::wording::reading;

#[derive(Default, Serialize)]
struct WithoutMoves {
    luck: (),
    loss: (),
    chance_loss: (),
    loss_per_keep: (),
    loss_per_box: (),
}

#[derive(Serialize)]
pub(crate) struct SheetGameFields<'a> {
    #[serde(flatten)]
    rules: RulesFields,
    #[serde(flatten)]
    row: SheetGameRow<'a>,
    #[serde(flatten)]
    unknown: WithoutMoves,
    turns: [(); 0],
    decisions: [(); 0],
}

#[derive(Serialize)]
pub(crate) struct SheetGameRow<'a> {
    file: Option<&'a str>,
    label: &'a str,
    player: &'a str,
    finished: bool,
    r#final: f64,
    par: f64,
    percentile: Option<f64>,
    won: Option<f64>,
    card: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct SeasonFields {
    player: String,
    rules: String,
    games: usize,
    r#final: f64,
    par: f64,
    best: u32,
    wins: f64,
    contests: usize,
    score_trend: Option<f64>,
    boxes: Vec<SourceFields>,
    #[serde(flatten)]
    unknown: WithoutMoves,
    trend: (),
    habits: [(); 0],
}

#[derive(Serialize)]
pub(crate) struct SourceFields {
    pub r#box: String,
    pub mean: f64,
    pub par: f64,
}

/// How the sheets were read.
#[derive(Serialize)]
pub(crate) struct ReadingFields {
    text: Message,
    cards: usize,
    games: Option<usize>,
    players_from: Vec<String>,
    games_from: Vec<String>,
    order: Option<&'static str>,
    unnamed: usize,
    unfinished: usize,
    ignored: Vec<String>,
    left_out: Vec<LeftOutFields>,
    withheld: Vec<WithheldFields>,
}

#[derive(Serialize)]
struct LeftOutFields {
    what: &'static str,
    count: usize,
}

#[derive(Serialize)]
struct WithheldFields {
    figure: &'static str,
    reason: Message,
}

impl ReadingFields {
    pub(crate) fn new(season: &Season) -> Self {
        let read = &season.reading;
        let withheld = reading::withheld(read).into_iter();
        Self {
            text: reading::summary(read),
            cards: read.cards,
            games: read.games,
            players_from: read.players_from.iter().map(reading::origin).collect(),
            games_from: reading::game_origins(read),
            order: read.order.as_ref().ok().copied().map(reading::order),
            unnamed: read.unnamed,
            unfinished: season.unfinished(),
            ignored: read.ignored.clone(),
            left_out: reading::left_out(read).map(|(count, what)| LeftOutFields { what, count }).collect(),
            withheld: withheld.map(|it| WithheldFields { figure: it.figure, reason: it.reason }).collect(),
        }
    }
}

impl<'a> SheetGameRow<'a> {
    pub(crate) fn all(season: &'a Season) -> impl Iterator<Item = Self> {
        season.games.iter().map(|RatedGame { game, end, beaten, won }| Self {
            file: game.file.as_deref(),
            label: &game.label,
            player: &game.player,
            finished: game.scores.is_finished(),
            r#final: *end,
            par: season.par.expected_final,
            percentile: beaten.map(|share| 100.0 * share),
            won: *won,
            card: game.scores.card().map(ToString::to_string),
        })
    }
}

impl<'a> SheetGameFields<'a> {
    pub(crate) fn all(season: &'a Season) -> impl Iterator<Item = Self> {
        let rules = || RulesFields(season.par.card.rules().clone());
        SheetGameRow::all(season).map(move |row| Self {
            rules: rules(),
            row,
            unknown: WithoutMoves::default(),
            turns: [],
            decisions: [],
        })
    }
}

impl SeasonFields {
    pub(crate) fn all(season: &Season) -> Vec<Self> {
        let rules = season.par.card.rules();
        let source_means = season.par.source_means().unwrap_or_default();
        let fields = |player: &PlayerSeason| {
            let of_source = |&(source, par): &(ScoreSource, f64)| SourceFields {
                r#box: source_id(rules, source).to_owned(),
                mean: player.average_in(source),
                par,
            };
            let (wins, contests) = player.wins();
            Self {
                player: player.name().to_owned(),
                rules: rules.name().to_owned(),
                games: player.games.len(),
                r#final: player.average(),
                par: season.par.expected_final,
                best: player.best(),
                wins,
                contests,
                score_trend: player.trend(),
                boxes: source_means.iter().filter(|_| player.has_boxes()).map(of_source).collect(),
                unknown: WithoutMoves::default(),
                trend: (),
                habits: [],
            }
        };
        season.players().iter().map(fields).collect()
    }
}
