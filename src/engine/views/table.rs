//! One step of a game, as `step` takes it, and then all that the table shows. It solves nothing unless a bot is to move.

use serde::{Deserialize, Serialize};

use super::card::CardView;
use super::turn::TurnView;
use super::{Keys, View};
use crate::analysis::goals::late_win;
use crate::engine::reply::RulesFields;
use crate::engine::request::{GameRequest, Keyed, RulesRequest, lenient};
use crate::engine::session::Session;
use crate::engine::{Engine, Question};
use crate::game::{CoachMode, Player, Scorekeeper, Undo};
use crate::notation::Input;
use crate::text::{Key, Result};
use crate::wording::{self, Document};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct TableRequest {
    #[serde(flatten)]
    game: GameRequest,
    #[serde(deserialize_with = "lenient::text")]
    record: Option<String>,
    #[serde(deserialize_with = "lenient::text")]
    input: Option<String>,
    /// The player whom the input is about, in place of a name in front of it.
    #[serde(deserialize_with = "lenient::number")]
    seat: Option<usize>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct TableView {
    #[serde(flatten)]
    rules: RulesFields,
    /// The keys that state these rules in a request.
    stated_rules: Keys,
    record: String,
    coach: CoachMode,
    /// Whether the engine rolls for the people too.
    rolls_dice: bool,
    /// Whether a person has done anything that `undo` can take back.
    is_begun: bool,
    players: Vec<PlayerView>,
    seat: usize,
    /// The number of the turn in hand, and of a card's last.
    turns: [usize; 2],
    /// Null once the game is over.
    turn: Option<TurnView>,
    /// Whether the coach goes by the chance of winning, which takes longer.
    is_for_win: bool,
    /// The request for the `chances` of those who are present, while there is a race.
    chances: Option<Keys>,
    /// What the step has done.
    said: Document,
    outcome: Option<String>,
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

impl View for TableView {}

impl Keyed for TableRequest {
    const KEYS: &[&[Key]] = &[&[Key::Record, Key::Input, Key::Seat], GameRequest::KEYS, RulesRequest::KEYS];
}

impl Question for TableRequest {
    type Reply = TableView;

    fn answer(self, engine: &Engine) -> Result<TableView> {
        let record = self.game.check_text(engine, self.record.as_deref())?;
        let mut session = Session::of_view(engine, record, self.game.bot_seed)?;
        let mut said = Document::default();
        session.play_on(&mut said)?;
        if let Some(line) = &self.input {
            match session.read_about(self.seat, line.trim()).map_err(|error| error.at(Key::Input))? {
                Input::Instruction(instruction) => session.obey(instruction, None, &mut said).map(drop)?,
                Input::Amendment(proposal) => session.amend(*proposal, &mut said),
                Input::Steps(steps) => session.take(&steps, &mut said)?,
            }
            session.play_on(&mut said)?;
        }
        TableView::new(session.keeper, said)
    }
}

impl TableView {
    fn new(mut keeper: Scorekeeper, said: Document) -> Result<Self> {
        let (record, game, rules) = (keeper.record(), keeper.game(), keeper.game().rules());
        let total = |seat: usize| game.cards()[seat].checked_total();
        let of_player = |(seat, player): (usize, &Player)| PlayerView {
            name: player.name.clone(),
            bot: player.bot.map(|kind| kind.to_string()),
            is_present: game.is_present(seat),
            place: 1 + game.present().filter(|&other| total(other) > total(seat)).count(),
            card: CardView::new(&game.card_now(seat)),
        };
        let is_race = game.present().count() > 1 && !game.is_over();
        let cards = Key::Cards.each(game.present().map(|seat| &game.cards()[seat]));
        Ok(Self {
            rules: RulesFields(rules.clone()),
            stated_rules: [rules.setting()].into_iter().collect(),
            record: record.to_string(),
            coach: keeper.coach(),
            rolls_dice: record.seed.is_some() && !record.has_real_dice,
            players: record.players.iter().enumerate().map(of_player).collect(),
            seat: game.seat(),
            turns: [game.turn_number(), rules.boxes().len()],
            turn: TurnView::of_game(game),
            is_for_win: is_race && late_win(record, game, true)?.is_some(),
            chances: is_race.then(|| [rules.setting(), cards].into_iter().collect()),
            outcome: game.is_over().then(|| wording::play::outcome(&keeper)),
            said,
            // It comes last, since it changes the game.
            is_begun: !keeper.undo(Undo::Steps(1))?.is_empty(),
        })
    }
}
