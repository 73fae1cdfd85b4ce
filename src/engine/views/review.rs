//! The web app's view of `review`: the reviewed games, summarised for each player. If the percentile does not fit in
//! memory, the view has the rest.

use serde::Serialize;

use super::View;
use super::practice::Puzzle;
use crate::analysis::memory::Need;
use crate::analysis::review::totals::{AgainstPar, Habit, PlayerGames, by_player};
use crate::analysis::review::{Review, TurnReview};
use crate::engine::Engine;
use crate::engine::request::{RecordsRequest, request};
use crate::solver::Accuracy;
use crate::text::Result;
use crate::wording::{self, points_a_game, source_name};

/// How many of the worst moves, and of the habits, are shown.
const SHOWN: usize = 5;

request! {
    /// A `review` request as the web app makes it: of several records, and never of a score sheet.
    struct ReviewViewRequest {
        #[request(flatten)]
        grading: RecordsRequest,
        /// The texts of the records, the earliest first.
        records: Vec<String>,
        /// Whether to leave out what needs a forward pass: `beats` and `boxes`.
        brief: bool,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ReviewView {
    /// One for each player under each rule set.
    players: Vec<PlayerReviewView>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerReviewView {
    name: String,
    rules: String,
    /// Whether the player is a bot in a game with people.
    is_bot: bool,
    mean: ScoreBreakdown,
    /// Of one finished game, how it stands among best-played ones.
    beats: Option<String>,
    /// The memory that `beats` needs, where only the limit on memory has left it out.
    beats_bytes: Option<u64>,
    /// What a reader might not expect of one game, or the trend over several.
    remark: String,
    /// The games that are finished.
    games: Vec<ScoreBreakdown>,
    /// Of the latest game.
    turns: Vec<TurnBreakdown>,
    grades: Vec<(&'static str, usize)>,
    worst: Vec<Puzzle>,
    habits: Vec<HabitView>,
    boxes: Vec<BoxAgainstPar>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ScoreBreakdown {
    r#final: f64,
    par: f64,
    luck: f64,
    loss: f64,
    /// The loss without what was spent on a goal, over the games that have moves. Null if none has.
    skill_loss: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct TurnBreakdown {
    turn: usize,
    luck: f64,
    loss: f64,
    skill_loss: Option<f64>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct HabitView {
    text: String,
    cost: String,
    example: Puzzle,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct BoxAgainstPar {
    name: String,
    mean: f64,
    to_par: f64,
}

impl View for ReviewView {}

impl ReviewViewRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<ReviewView> {
        let records = self.grading.with_texts(engine, &self.records)?.check_records(engine)?;
        let games = records.review(engine, (!self.brief).then_some(Accuracy::WholePercent))?;
        Ok(ReviewView {
            players: by_player(&games).iter().map(|games| PlayerReviewView::new(games, self.brief)).collect(),
        })
    }
}

impl ScoreBreakdown {
    fn mean(games: &PlayerGames) -> Self {
        let end = games.mean(|review| review.end);
        let par = games.mean(|review| review.par);
        let skill_loss = games.with_moves().map(|graded| graded.mean(Review::skill_loss));
        Self { r#final: end, par, luck: games.mean(Review::luck), loss: games.mean(Review::loss), skill_loss }
    }
}

impl PlayerReviewView {
    fn new(games: &PlayerGames, is_brief: bool) -> Self {
        let latest = games.0[games.0.len() - 1];
        let is_single = games.0.len() == 1;
        let rules = latest.review.card.rules();
        let of_habit = |habit: Habit| HabitView {
            text: wording::mistakes::describe(rules, habit.kind),
            cost: format!("{} ({} times)", points_a_game(habit.cost), habit.times),
            example: Puzzle::new(habit.example.1),
        };
        let of_box = |AgainstPar { source, mean, par }| BoxAgainstPar {
            name: source_name(rules, source).to_owned(),
            mean,
            to_par: mean - par,
        };
        let of_turn = |turn: &TurnReview| TurnBreakdown {
            turn: turn.number,
            luck: turn.luck,
            loss: turn.loss,
            skill_loss: latest.review.has_moves().then(|| latest.review.skill_loss_in(turn)),
        };
        Self {
            name: latest.player.clone(),
            rules: rules.name().to_owned(),
            is_bot: latest.is_bot_opponent,
            mean: ScoreBreakdown::mean(games),
            beats: latest.beaten.filter(|_| is_single).map(wording::review::beats),
            beats_bytes: (is_single
                && !is_brief
                && !rules.is_large()
                && latest.review.card.is_finished()
                && latest.beaten.is_none())
            .then(|| Need::forecast(&latest.review.start, Accuracy::WholePercent).bytes()),
            remark: if is_single {
                wording::review::caveats(&latest.review)
            } else {
                wording::review::series_caveats(games)
            },
            games: games.finished().into_iter().map(|game| ScoreBreakdown::mean(&PlayerGames(vec![game]))).collect(),
            turns: latest.review.turns.iter().map(of_turn).collect(),
            grades: games.grades().map(|(grade, moves)| (grade.word(), moves)).collect(),
            worst: games.worst().into_iter().take(SHOWN).map(|(_, graded)| Puzzle::new(graded)).collect(),
            habits: games.habits().into_iter().take(SHOWN).map(of_habit).collect(),
            boxes: games.boxes().into_iter().map(of_box).collect(),
        }
    }
}
