//! Recorded games, graded, with luck told from skill.

use serde::{Deserialize, Serialize, Serializer};

use super::reply::RulesFields;
use super::request::{Keyed, RecordsRequest, RulesRequest, lenient};
use super::{Engine, Question, Reply};
use crate::analysis::review::{Judged, Review};
use crate::analysis::review_totals::{PlayerGames, ReviewedGame, by_player};
use crate::text::{Key, Result};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct ReviewRequest {
    #[serde(flatten)]
    pub(crate) records: RecordsRequest,
    /// Whether the words list every move that loses.
    #[serde(deserialize_with = "lenient::flag")]
    pub(crate) all: bool,
}

#[derive(Serialize)]
pub(crate) struct ReviewReply {
    /// They become fields one at a time, since thousands of them would be a large tree.
    #[serde(serialize_with = "one_by_one")]
    games: Vec<ReviewedGame>,
    totals: Vec<TotalFields>,
    #[serde(skip)]
    all: bool,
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
        let games = self.records.check(engine)?.collect(engine)?;
        Ok(ReviewReply { totals: by_player(&games).iter().map(TotalFields::new).collect(), games, all: self.all })
    }
}

impl Reply for ReviewReply {
    fn words(&self, doc: &mut Document) {
        wording::review::write(doc, &self.games, if self.all { usize::MAX } else { 5 });
    }
}

fn one_by_one<S: Serializer>(games: &[ReviewedGame], out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq(games.iter().map(GameFields::new))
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
