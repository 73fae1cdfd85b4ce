//! Recorded games, graded, with luck told from skill; and the games of score sheets.

use serde::{Deserialize, Serialize, Serializer};

use super::reply::RulesFields;
use super::request::{Keyed, RecordsRequest, RulesRequest, lenient};
use super::season::{SeasonFields, SheetGameFields};
use super::{Engine, Question, Reply};
use crate::analysis::review::{Judged, Review};
use crate::analysis::review_totals::{PlayerGames, ReviewedGame, by_player};
use crate::analysis::season::Season;
use crate::text::{Key, Result};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ReviewRequest {
    #[serde(flatten)]
    pub(crate) records: RecordsRequest,
    /// Whether the words list every move that loses, and every card of a sheet.
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) all: bool,
}

#[derive(Serialize)]
pub(crate) struct ReviewReply {
    games: Games,
    totals: Vec<Either<TotalFields, SeasonFields>>,
    #[serde(skip)]
    all: bool,
}

/// They become fields one at a time, since thousands of them would be a large tree.
struct Games {
    recorded: Vec<ReviewedGame>,
    season: Option<Season>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Either<R, S> {
    Recorded(R),
    OfSheet(S),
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
    decisions: Vec<DecisionFields>,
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
}

impl Keyed for ReviewRequest {
    const KEYS: &[&[Key]] = &[RecordsRequest::KEYS, RulesRequest::KEYS, &[Key::All]];
}

impl Question for ReviewRequest {
    type Reply = ReviewReply;

    fn answer(self, engine: &Engine) -> Result<ReviewReply> {
        let mut records = self.records.check(engine)?;
        let (season, recorded) = (records.season(engine)?, records.collect(engine)?);
        let mut totals: Vec<_> = by_player(&recorded).iter().map(TotalFields::new).map(Either::Recorded).collect();
        totals.extend(season.iter().flat_map(SeasonFields::all).map(Either::OfSheet));
        Ok(ReviewReply { totals, games: Games { recorded, season }, all: self.all })
    }
}

impl Reply for ReviewReply {
    fn words(&self, doc: &mut Document) {
        wording::review::write(doc, &self.games.recorded, if self.all { usize::MAX } else { 5 });
        if let Some(season) = &self.games.season {
            (!self.games.recorded.is_empty()).then(|| doc.gap());
            wording::season::write(doc, season, self.all);
        }
    }
}

impl Serialize for Games {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        let of_sheets = self.season.iter().flat_map(SheetGameFields::all).map(Either::OfSheet);
        out.collect_seq(self.recorded.iter().map(GameFields::new).map(Either::Recorded).chain(of_sheets))
    }
}

impl<'a> GameFields<'a> {
    fn new(game: &'a ReviewedGame) -> Self {
        let (review, [keeps, boxes]) = (&game.review, PlayerGames(vec![game]).mean_losses());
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
            decisions: review.decisions.iter().map(DecisionFields::new).collect(),
        }
    }
}

impl DecisionFields {
    pub(crate) fn new(judged: &Judged) -> Self {
        let (position, rules) = (&judged.position, judged.position.rules());
        Self {
            turn: judged.turn_number(),
            roll: position.roll,
            dice: position.dice().map(|dice| dice.to_string()),
            played: rules.action_text(judged.played),
            best: rules.action_text(judged.best),
            loss: judged.loss,
            chance_loss: judged.chance_loss(),
            grade: judged.grade().word(),
        }
    }
}

impl TotalFields {
    fn new(games: &PlayerGames) -> Self {
        let [keeps, boxes] = games.mean_losses();
        Self {
            player: games.first().player.clone(),
            rules: games.first().review.card.rules().name().to_owned(),
            games: games.0.len(),
            r#final: games.mean(|review| review.end),
            luck: games.mean(Review::luck),
            loss: games.mean(Review::loss),
            chance_loss: games.chance_loss(),
            loss_per_keep: keeps.loss,
            loss_per_box: boxes.loss,
            trend: games.trend().map(|[earlier, later]| later - earlier),
        }
    }
}
