//! One step of a game: a record and an input in; the new record, the cards and what is asked next out.

use serde::{Deserialize, Serialize};

use super::reply::{BotPosition, RulesFields};
use super::request::{GameRequest, Keyed, RulesRequest, lenient};
use super::session::{Session, split_at_move};
use super::{Engine, Question, Reply};
use crate::game::{Awaited, Player};
use crate::notation::Input;
use crate::text::{Error, ErrorKind, Key, Result};
use crate::wording::Document;

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct StepRequest {
    #[serde(flatten)]
    game: GameRequest,
    #[serde(deserialize_with = "lenient::flag")]
    quick: bool,
    /// Without one, a new game begins.
    #[serde(deserialize_with = "lenient::text")]
    record: Option<String>,
    /// A line as it is typed at the table.
    #[serde(deserialize_with = "lenient::text")]
    input: Option<String>,
    /// Whether the words are wanted. Without them the coach, who may take a solve, is not asked.
    #[serde(deserialize_with = "lenient::flag")]
    text: bool,
}

#[derive(Serialize)]
pub(crate) struct StepReply {
    #[serde(flatten)]
    rules: RulesFields,
    record: String,
    players: Vec<PlayerFields>,
    awaited: Awaited,
    /// The player who is waited for. The first is 0.
    seat: Option<usize>,
    /// The dice that stay for the spin or the roll that is waited for.
    held: Option<String>,
    position: Option<BotPosition>,
    /// How often the turn has gone round the table.
    rounds: u32,
    winners: Vec<String>,
    #[serde(skip)]
    said: Document,
}

#[derive(Serialize)]
struct PlayerFields {
    name: String,
    bot: bool,
    /// The kind of a bot.
    plays: Option<String>,
    /// False once the player has left.
    present: bool,
    card: String,
    total: u32,
}

impl Keyed for StepRequest {
    const KEYS: &[&[Key]] = &[&[Key("record"), Key("input"), Key("quick")], GameRequest::KEYS, RulesRequest::KEYS];
}

impl StepRequest {
    fn enter(&self, session: &mut Session, line: &str, said: &mut Document) -> Result<()> {
        match session.read(line)? {
            Input::Steps(steps) if self.text => {
                let (dice, rest) = split_at_move(&steps);
                session.take(dice, said)?;
                session.warn(rest, said)?;
                session.take(rest, said)
            }
            input => session.enter(input, said),
        }
    }
}

impl Question for StepRequest {
    type Reply = StepReply;

    fn answer(self, engine: &Engine) -> Result<StepReply> {
        let record = self.game.check_text(engine, self.record.as_deref())?;
        let mut session = Session::new(engine, record, self.quick, self.game.bot_seed)?;
        let mut said = Document::default();
        session.play_on(&mut said)?;
        if let Some(line) = &self.input {
            session.skip_screen();
            let blame = |error: Error| if error.kind() == ErrorKind::Limit { error } else { error.at(Key("input")) };
            self.enter(&mut session, line.trim(), &mut said).map_err(blame)?;
            session.keeper.set_missing_date(self.game.date()?);
            session.play_on(&mut said)?;
        }
        if self.text {
            // The chances may take seconds, so a step waits for them only where they are what it asks for.
            let asked = session.due_standings()?.filter(|lineup| lineup.rounds.is_none());
            let chances = asked.map(|lineup| engine.chances(&lineup, None)).transpose()?.flatten();
            said = Document(session.screen(said, chances.as_deref())?.into_iter().flat_map(|part| part.0).collect());
            said.line(session.prompt()?);
        }

        let keeper = &session.keeper;
        let game = session.keeper.game();
        let of_player = |(seat, player): (usize, &Player)| {
            let card = game.card_now(seat);
            PlayerFields {
                name: player.name.clone(),
                bot: player.bot.is_some(),
                plays: player.bot.map(|kind| kind.to_string()),
                present: game.is_present(seat),
                card: card.to_string(),
                total: card.checked_total(),
            }
        };
        let winners = keeper.leaders().1.into_iter().filter(|_| game.is_over());
        Ok(StepReply {
            rules: RulesFields(game.rules().clone()),
            record: keeper.record().to_string(),
            players: keeper.record().players.iter().enumerate().map(of_player).collect(),
            awaited: game.awaited(),
            seat: (!game.is_over()).then(|| game.seat()),
            held: matches!(game.awaited(), Awaited::Spin | Awaited::Dice).then(|| game.held().to_string()),
            position: game.position().map(|position| BotPosition::new(None, game, &position)),
            rounds: game.rounds(),
            winners: winners.map(str::to_owned).collect(),
            said,
        })
    }
}

impl Reply for StepReply {
    fn words(&self, doc: &mut Document) {
        doc.0.extend(self.said.0.iter().cloned());
    }
}
