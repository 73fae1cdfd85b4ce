//! The `review` question: grades recorded games, tells luck from skill, and summarises the games of score sheets. This
//! file has the request and the JSON fields for records. `grading.rs` runs the analysis, `season.rs` has the fields for
//! score sheets, and `replay.rs` explains a single move.

mod grading;
mod replay;
pub(crate) mod season;

use serde::{Serialize, Serializer};

use crate::analysis::review::season::Season;
use crate::analysis::review::totals::{AgainstPar, Habit, PlayerGames, ReviewedGame, by_player};
use crate::analysis::review::{GradedMove, Review};
use crate::engine::reply::{MistakeFields, PlaceInRecord, RulesFields, source_id};
use crate::engine::request::{RecordsRequest, request};
use crate::engine::{Engine, Reply};
use crate::notation::CustomHeadings;
use crate::solver::Accuracy;
use crate::text::{Key, Result, Setting, refuse};
use crate::wording::{self, Document};
use replay::ReplayReply;
use season::{ReadingFields, SeasonFields, SheetGameFields, SourceFields};

request! {
    #[command()]
    struct ReviewRequest {
        /// The text of a record, or of a score sheet.
        #[arg(skip)]
        record: Option<String>,
        /// The heading of a sheet's column of players, if it is not Player or Name
        #[arg(long, value_name = "HEADING")]
        player_column: Option<String>,
        /// The heading of a sheet's column of games, if it is not Date, Time, Game or Round
        #[arg(long, value_name = "HEADING")]
        game_column: Option<String>,
        /// List every habit, every move that loses, and every card of a sheet
        #[arg(long, short)]
        all: bool,
        /// Replay one move of a record, with the reasons; a review gives the numbers
        #[arg(long, value_name = "N")]
        r#move: Option<u32>,
        /// Whether the reply has a chart of luck and skill, as SVG.
        #[arg(skip)]
        chart: bool,
        #[request(flatten)]
        records: RecordsRequest,
    }
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ReviewReply {
    Games(Box<GamesReply>),
    Move(Box<ReplayReply>),
}

#[derive(Serialize)]
pub(crate) struct GamesReply {
    games: Games,
    totals: Vec<RecordOrSheet<TotalFields, SeasonFields>>,
    /// Where there are score sheets.
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<ReadingFields>,
    /// As SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chart: Option<String>,
    #[serde(skip)]
    all: bool,
    /// What a suggested command to replay a move has to repeat.
    #[serde(skip)]
    settings: Vec<Setting>,
}

/// The games are converted to fields one at a time as they are serialised, since there may be thousands.
struct Games {
    recorded: Vec<ReviewedGame>,
    season: Option<Season>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum RecordOrSheet<R, S> {
    Record(R),
    Sheet(S),
}

#[derive(Serialize)]
struct GameFields<'a> {
    #[serde(flatten)]
    rules: RulesFields,
    file: Option<&'a str>,
    player: &'a str,
    finished: bool,
    r#final: f64,
    par: f64,
    luck: f64,
    loss: f64,
    chance_loss: Option<f64>,
    percentile: Option<f64>,
    loss_per_keep: f64,
    loss_per_box: f64,
    turns: Vec<TurnFields>,
    decisions: Vec<NumberedDecision>,
}

#[derive(Serialize)]
struct TurnFields {
    turn: usize,
    luck: f64,
    loss: f64,
}

#[derive(Serialize)]
pub(crate) struct DecisionFields {
    turn: usize,
    roll: u8,
    dice: Option<String>,
    played: String,
    best: String,
    loss: f64,
    chance_loss: Option<f64>,
    grade: &'static str,
}

/// A decision with its move number, which JSON has and CSV does not.
#[derive(Serialize)]
struct NumberedDecision {
    #[serde(flatten)]
    decision: DecisionFields,
    r#move: usize,
}

#[derive(Serialize)]
struct TotalFields {
    player: String,
    rules: String,
    games: usize,
    r#final: f64,
    luck: f64,
    loss: f64,
    chance_loss: Option<f64>,
    loss_per_keep: f64,
    loss_per_box: f64,
    trend: Option<f64>,
    habits: Vec<MistakeFields>,
    boxes: Vec<SourceFields>,
}

impl ReviewRequest {
    pub(crate) fn headings(&self) -> CustomHeadings {
        CustomHeadings { player: self.player_column.clone(), game: self.game_column.clone() }
    }

    pub(crate) fn answer(self, engine: &Engine) -> Result<ReviewReply> {
        if self.chart && self.r#move.is_some() {
            refuse!(Usage at Key("move"); "a chart is of whole games, and ", Key("move"), " asks about one move; ask for one or the other");
        }
        let headings = self.headings();
        let mut records = self.records.check(engine, self.record.as_deref(), headings)?;
        if let Some(number) = self.r#move {
            return Ok(ReviewReply::Move(records.replay(engine, number, self.all)?.into()));
        }
        let season = records.season(engine)?;
        let recorded = records.review(engine, Some(Accuracy::Full))?;
        let mut totals: Vec<_> = by_player(&recorded).iter().map(TotalFields::new).map(RecordOrSheet::Record).collect();
        totals.extend(season.iter().flat_map(SeasonFields::all).map(RecordOrSheet::Sheet));
        let chart = self.chart.then(|| wording::svg::review_chart::chart(&recorded, season.as_ref())).transpose()?;
        let reading = season.as_ref().map(ReadingFields::new);
        let games = Games { recorded, season };
        let settings = records.settings();
        Ok(ReviewReply::Games(GamesReply { games, totals, reading, chart, all: self.all, settings }.into()))
    }
}

impl Reply for ReviewReply {
    fn write_text(&self, doc: &mut Document) {
        let GamesReply { games, all, settings, .. } = match self {
            Self::Games(reply) => &**reply,
            Self::Move(reply) => return reply.write_text(doc),
        };
        wording::review::write(doc, &games.recorded, settings, *all);
        if let Some(season) = &games.season {
            if !games.recorded.is_empty() {
                doc.gap();
            }
            wording::season::write(doc, season, *all);
        }
    }
}

impl Serialize for Games {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let of_sheets = self.season.iter().flat_map(SheetGameFields::all).map(RecordOrSheet::Sheet);
        out.collect_seq(self.recorded.iter().map(GameFields::new).map(RecordOrSheet::Record).chain(of_sheets))
    }
}

impl<'a> GameFields<'a> {
    fn new(game: &'a ReviewedGame) -> Self {
        let review = &game.review;
        let [keeps, boxes] = PlayerGames(vec![game]).mean_losses(|graded| graded.loss);
        Self {
            rules: RulesFields(review.card.rules().clone()),
            file: game.file.as_deref(),
            player: &game.player,
            finished: review.card.is_finished(),
            r#final: review.end,
            par: review.par,
            luck: review.luck(),
            loss: review.loss(),
            chance_loss: review.chance_loss(),
            percentile: game.beaten.map(|share| 100.0 * share),
            loss_per_keep: keeps.loss,
            loss_per_box: boxes.loss,
            turns: review.turns.iter().map(|it| TurnFields { turn: it.number, luck: it.luck, loss: it.loss }).collect(),
            decisions: review
                .decisions
                .iter()
                .map(|it| NumberedDecision { decision: DecisionFields::new(it), r#move: it.number })
                .collect(),
        }
    }
}

impl DecisionFields {
    pub(crate) fn new(graded: &GradedMove) -> Self {
        let position = &graded.position;
        let rules = graded.position.rules();
        Self {
            turn: graded.turn_number(),
            roll: position.roll,
            dice: position.dice().map(|dice| dice.to_string()),
            played: rules.action_text(graded.played),
            best: rules.action_text(graded.best),
            loss: graded.loss,
            chance_loss: graded.chance_loss(),
            grade: graded.grade().word(),
        }
    }
}

impl TotalFields {
    fn new(games: &PlayerGames) -> Self {
        let rules = games.first().review.card.rules();
        let [keeps, boxes] = games.mean_losses(|graded| graded.loss);
        let of_habit = |habit: Habit| {
            let (game, worst) = habit.example;
            MistakeFields::new(&habit, worst, Some(PlaceInRecord { file: game.file.clone(), r#move: worst.number }))
        };
        let of_box =
            |AgainstPar { source, mean, par }| SourceFields { r#box: source_id(rules, source).to_owned(), mean, par };
        Self {
            player: games.first().player.clone(),
            rules: rules.name().to_owned(),
            games: games.0.len(),
            r#final: games.mean(|review| review.end),
            luck: games.mean(Review::luck),
            loss: games.mean(Review::loss),
            chance_loss: games.chance_loss(),
            loss_per_keep: keeps.loss,
            loss_per_box: boxes.loss,
            trend: games.trend(Review::loss).map(|[earlier, later]| later - earlier),
            habits: games.habits().into_iter().map(of_habit).collect(),
            boxes: games.boxes().into_iter().map(of_box).collect(),
        }
    }
}
