//! The web app's view of `step`: it takes the same step, and then returns all that the play screen shows. It solves
//! nothing unless a bot is to move.

use serde::Serialize;

use super::card::CardView;
use super::turn::TurnView;
use super::{Button, RequestKeys, View, rules_key};
use crate::analysis::goals::late_win;
use crate::engine::Engine;
use crate::engine::questions::step::StepRequest;
use crate::engine::reply::RulesFields;
use crate::engine::request::request;
use crate::engine::session::Session;
use crate::game::{CoachMode, Goal, Line, Player, Scorekeeper};
use crate::notation::{Input, RollsQuestion};
use crate::text::{Key, Result};
use crate::wording::{self, Document};

request! {
    /// A `step` request, with the keys that only the web app has.
    struct StepViewRequest {
        #[request(flatten)]
        step: StepRequest,
        /// The player whom the input is about, in place of a name in front of it.
        seat: Option<usize>,
        /// The goal from the first turn on, for a game that has had none.
        target: Option<u32>,
        /// Whether to stop at a bot's turn. The same request without this key and without `input` plays it.
        defer_bots: bool,
    }
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct StepView {
    #[serde(flatten)]
    rules: RulesFields,
    /// The keys that state these rules in a request.
    stated_rules: RequestKeys,
    rules_key: String,
    record: String,
    /// Null unless the record has one that can be read.
    date: Option<String>,
    /// The final score that is played for now.
    goal: Option<u32>,
    coach: CoachMode,
    /// Whether dice that are scored at once are final dice. Null until the players have said.
    final_dice: Option<bool>,
    /// Whether the dice in hand are those that the players may be asked about.
    may_be_final: bool,
    /// Whether the engine rolls for the people too.
    rolls_dice: bool,
    /// Whether the game holds anything worth keeping.
    is_begun: bool,
    can_undo: bool,
    can_redo: bool,
    /// The name of the bot whose turn is deferred.
    waits_for: Option<String>,
    players: Vec<PlayerView>,
    /// The player whose turn it is or, during a bot's turn, the person who played last.
    seat: usize,
    /// The number of the current turn, and of a card's last turn.
    turns: [usize; 2],
    /// Null once the game is over.
    turn: Option<TurnView>,
    /// Whether the coach goes by the chance of winning, which takes longer.
    is_for_win: bool,
    /// Whether the advice may need a long solve at any turn.
    is_large: bool,
    /// The `standings` request for the players who are present, while there are several and the game is not over.
    chances: Option<RequestKeys>,
    /// What the step has done.
    said: Document,
    outcome: Option<String>,
    /// If the input cannot be taken until it is known how many rolls its turn took: the input with each answer.
    roll_counts: Vec<Button>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct PlayerView {
    name: String,
    /// The kind of a bot.
    bot: Option<String>,
    is_present: bool,
    /// By total, from 1. Those who are level share a place.
    place: usize,
    card: CardView,
}

impl View for StepView {}

impl StepViewRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<StepView> {
        let mut record = self.step.record(engine)?;
        // The record says that it was coached by lookahead, so that a review grades it in the same way.
        record.is_quick |= self.step.game.quick;
        if let Some(target) = self.target.filter(|_| !record.has_goal()) {
            Goal::target(target)?;
            record.insert_line(0, Line::goal(Some(target)));
            // The versions in a history have no such line.
            record.history = Default::default();
        }
        let mut session = Session::for_web_app(engine, record, self.step.game.bot_seed)?;
        session.defers_bots = self.defer_bots;
        if let Some(line) =
            self.step.input.as_deref().map(str::trim).filter(|_| session.scorekeeper.game().rules().counts_rolls())
            && let Ok(Input::RollsQuestion(question)) = session.read_about(self.seat, line)
        {
            let button = |&rolls: &u8| Button { label: rolls.to_string(), input: RollsQuestion::answered(line, rolls) };
            let roll_counts = question.counts.iter().map(button).collect();
            return Ok(StepView { roll_counts, ..StepView::new(&session, Document::default())? });
        }
        let said = self.step.apply(&mut session, self.seat)?;
        StepView::new(&session, said)
    }
}

impl StepView {
    fn new(session: &Session, said: Document) -> Result<Self> {
        let scorekeeper = &session.scorekeeper;
        let record = scorekeeper.record();
        let game = scorekeeper.game();
        let rules = game.rules();
        let (seat, turn_number) = shown_turn(scorekeeper);
        let total = |seat: usize| game.cards()[seat].checked_total();
        let of_player = |(seat, player): (usize, &Player)| PlayerView {
            name: player.name.clone(),
            bot: player.bot.map(|kind| kind.to_string()),
            is_present: game.is_present(seat),
            place: 1 + game.present_seats().filter(|&other| total(other) > total(seat)).count(),
            card: CardView::new(&game.shown_card(seat)),
        };
        let is_race = game.present_seats().count() > 1 && !game.is_over();
        let cards = Key("cards").each(game.present_seats().map(|seat| &game.cards()[seat]));
        Ok(Self {
            rules: RulesFields(rules.clone()),
            stated_rules: [rules.setting()].into_iter().collect(),
            rules_key: rules_key(rules),
            record: record.to_string(),
            date: record.played_on().map(|date| date.to_string()),
            goal: game.target(),
            coach: scorekeeper.coach(),
            final_dice: record.final_dice,
            may_be_final: record.final_dice.is_none() && record.may_show_final_dice(game),
            is_begun: record.is_begun()?,
            can_undo: record.can_undo()?,
            can_redo: !record.history.undos.is_empty(),
            waits_for: scorekeeper.waits_for_bot().then(|| scorekeeper.name(game.seat()).to_owned()),
            rolls_dice: record.seed.is_some() && !record.has_real_dice,
            players: record.players.iter().enumerate().map(of_player).collect(),
            seat,
            turns: [turn_number, rules.boxes().len()],
            turn: TurnView::of_session(session),
            is_large: game.rules().is_large(),
            is_for_win: is_race && game.target().is_none() && late_win(record, game, true)?.is_some(),
            chances: (is_race && !scorekeeper.waits_for_bot()).then(|| [rules.setting(), cards].into_iter().collect()),
            outcome: game.is_over().then(|| wording::play::outcome(scorekeeper)),
            said,
            roll_counts: Vec::new(),
        })
    }
}

/// The seat whose card is shown, and the number of its turn.
fn shown_turn(scorekeeper: &Scorekeeper) -> (usize, usize) {
    let game = scorekeeper.game();
    let is_persons_turn =
        |line: &&Line| !line.steps.is_empty() && scorekeeper.record().players[line.seat].bot.is_none();
    match scorekeeper.record().lines.iter().rfind(is_persons_turn).filter(|_| scorekeeper.waits_for_bot()) {
        Some(line) => (line.seat, game.cards()[line.seat].state().row.filled.len()),
        None => (game.seat(), game.turn_number()),
    }
}
