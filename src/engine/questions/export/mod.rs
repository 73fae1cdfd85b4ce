//! The `export` command: values and best moves in bulk. [`ExportRequest::check`] does all that can be refused before a
//! file is opened. [`Export::write`] then makes the rows in [`parts`], on every core, and writes them in order. It has
//! no JSON request.

mod parts;

use std::sync::Arc;

use serde_json::Value;

use super::simulate::PlayerSpec;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::simulate::bots::{Bot, BotPlayer};
use crate::analysis::{Advice, Choice, RankBy};
use crate::dice::lattice::MOST_KEEPS;
use crate::dice::{Dice, DiceCount};
use crate::engine::Engine;
use crate::engine::reply::PositionFields;
use crate::engine::request::{CardRequest, RollRequest, RulesRequest};
use crate::game::{Card, Game, Position};
use crate::rules::{Action, Boxes, Decision, Icon, MOST_BOXES, Spin, State};
use crate::solver::{Pool, SolvedTurn, Values};
use crate::text::{Error, Key, Result, quote, refuse};
use crate::wording::{self, Document};
use parts::Part;

/// The most [`Export::actions`] that any rules have.
pub(crate) const MOST_ACTIONS: usize = MOST_KEEPS + Icon::ALL.len() + MOST_BOXES;

/// A part takes about half a millisecond to make, which is long beside handing it to the thread that writes.
const GAMES_PER_PART: u64 = 4;
const FILLED_SETS_PER_PART: usize = 32;

pub(crate) struct ExportRequest {
    pub(crate) rules: RulesRequest,
    pub(crate) what: Exported,
}

pub(crate) enum Exported {
    Table,
    Chart(Box<CardRequest>, RollRequest),
    Positions { rows: u64, seed: u64, player: String },
}

/// An export that is checked, and ready to be written.
pub(crate) struct Export {
    analyzer: Analyzer,
    source: RowSource,
    actions: Vec<String>,
}

enum RowSource {
    States,
    Hands(Vec<(Dice, Position)>),
    Games { rows: u64, seed: u64, policy: Bot },
}

/// One row. All the rows of an export have the same fields.
pub(crate) struct ExportRow<'a> {
    /// Whether it is the first of the export, so that a header may have to come before it.
    pub(crate) is_first: bool,
    pub(crate) fields: &'a [(&'a str, Value)],
    /// For a position, the value of each legal move, in the order of [`Export::actions`].
    pub(crate) move_values: Option<&'a [MoveValue]>,
}

pub(crate) struct MoveValue {
    /// The move's place in [`Export::actions`].
    pub(crate) index: usize,
    pub(crate) value: f64,
}

impl ExportRequest {
    pub(crate) fn check(self, engine: &Engine) -> Result<Export> {
        let source = match self.what {
            Exported::Table => RowSource::States,
            Exported::Chart(card, roll) => {
                if let Some(dice) = &roll.dice {
                    let dice = quote(&dice.join(" "));
                    let remedy = Key("ask").text("advise");
                    refuse!(Usage; "a chart has every hand, so it takes no dice; for {dice} use ", remedy);
                }
                let card = card.check(engine, &self.rules)?;
                let at = |dice| Ok((dice, roll.position(&card, Decision::Rolled(dice))?));
                RowSource::Hands(card.rules().dice().hands().map(at).collect::<Result<_>>()?)
            }
            Exported::Positions { rows, seed, player } => {
                let policy = match PlayerSpec::read(&player)? {
                    PlayerSpec::Bot(kind)
                        if let Some(bot) = engine.bot_without_goal(kind, &self.rules.check(engine)?)? =>
                    {
                        bot
                    }
                    _ => refuse!(
                        Usage,
                        "positions cannot be played by {}; use optimal, greedy, random or guide",
                        quote(&player)
                    ),
                };
                RowSource::Games { rows, seed, policy }
            }
        };
        let rules = self.rules.check(engine)?;
        let picks = Icon::ALL.iter().copied().map(Action::Pick);
        let actions =
            rules.dice().keeps().map(Action::Keep).chain(picks).chain(rules.boxes().iter().map(Action::Score));
        let actions = actions.map(|action| rules.action_text(action)).collect();
        let analyzer = engine.analyzer(&rules)?;
        // The values are solved, or refused, before any output is begun.
        match &source {
            RowSource::Hands(hands) => analyzer.turn_values(hands[0].1.card.state())?,
            RowSource::States | RowSource::Games { .. } => analyzer.game_values(rules.start_state())?,
        };
        Ok(Export { analyzer, source, actions })
    }
}

impl Export {
    /// The fixed order of actions: the keeps, the four icons, then the boxes in card order.
    pub(crate) fn actions(&self) -> &[String] {
        &self.actions
    }

    /// The export as text. Only a chart has that form.
    pub(crate) fn text(&self) -> Result<Option<Document>> {
        let RowSource::Hands(hands) = &self.source else { return Ok(None) };
        let with_best = |(dice, position): &(Dice, Position)| Ok((*dice, self.advice(position)?.best().action()));
        let best: Vec<_> = hands.iter().map(with_best).collect::<Result<_>>()?;
        Ok(Some(Document::of(|doc| wording::move_chart::write(doc, &hands[0].1, &best))))
    }

    /// `encode` appends the text of a row to a buffer, on any thread. `write` gets those texts in order.
    pub(crate) fn write<E: From<Error>>(
        &self,
        encode: &parts::Encode<'_>,
        write: &mut dyn FnMut(&[u8]) -> Result<(), E>,
    ) -> Result<(), E> {
        let Analyzer { rules, work, .. } = &self.analyzer;
        if rules.assumes_reels() {
            work.note(wording::rules::assumed_reels_note());
        }
        let mut run = |rows: u64, fill: &parts::Fill| {
            let task = work.begin("exporting", rows, 0)?;
            parts::write_rows(rows, fill, encode, &mut |text, rows| {
                write(text)?;
                Ok(task.advance(rows)?)
            })
        };
        match &self.source {
            RowSource::States => {
                let values = self.all_values()?;
                let sets: Vec<_> = rules.filled_sets().collect();
                let rows = sets.iter().map(|&filled| rules.states(filled).count() as u64).sum();
                run(rows, &|part| {
                    let sets = sets.chunks(FILLED_SETS_PER_PART).nth(part.number as usize);
                    sets.into_iter().flatten().for_each(|&filled| self.add_states(&values, filled, part));
                    Ok(())
                })
            }
            RowSource::Hands(hands) => run(hands.len() as u64, &|part| {
                hands.iter().try_for_each(|(dice, position)| self.add_hand(*dice, position, part))
            }),
            RowSource::Games { rows, seed, policy } => {
                let values = self.all_values()?;
                let players = Pool::new(|| Box::new(BotPlayer::new(&values, policy)));
                run(*rows, &|part| players.with(|player| self.add_games(player, *seed, part)))
            }
        }
    }

    fn all_values(&self) -> Result<Arc<Values>> {
        self.analyzer.game_values(self.analyzer.rules().start_state())
    }

    fn advice(&self, position: &Position) -> Result<Advice> {
        self.analyzer.rank_moves(position, RankBy::Score, 2)
    }

    fn add_states(&self, values: &Values, filled: Boxes, part: &mut Part) {
        for state in self.analyzer.rules().states(filled) {
            let fields = [
                ("filled", filled.0.into()),
                ("upper", state.upper.into()),
                ("yahtzee_scored", u8::from(state.row.yahtzee).into()),
                ("expected_remaining", values.at(state).into()),
            ];
            self.add_row(&fields, state, None, part);
        }
    }

    fn add_hand(&self, dice: Dice, position: &Position, part: &mut Part) -> Result<()> {
        let advice = self.advice(position)?;
        let best = advice.best();
        let next = advice.choices().get(1);
        let fields = [
            ("dice", dice.to_string().into()),
            ("action", best.to_string().into()),
            ("action_index", action_index(self.analyzer.rules().dice(), best.action()).into()),
            ("expected_remaining", best.expected_remaining().into()),
            ("expected_final", best.expected_final().into()),
            ("runner_up", next.map(ToString::to_string).into()),
            ("runner_up_loss", next.map(Choice::loss).into()),
        ];
        part.add(&fields, None);
        Ok(())
    }

    fn add_games(&self, player: &mut BotPlayer, seed: u64, part: &mut Part) -> Result<()> {
        let first = part.number * GAMES_PER_PART;
        for number in first..first + GAMES_PER_PART {
            let mut game = Game::from_cards(vec![Card::new(self.analyzer.rules())]);
            while part.has_room()
                && let Some(position) = player.play_decision(&mut game, seed, number)?
            {
                let mut add = |turn: &SolvedTurn| self.add_position(number, &position, turn, part);
                match player.expected_turn_of(position.card.state()) {
                    Some(turn) => add(turn),
                    // An icon has changed the card since its turn began.
                    None => self.analyzer.with_turn(&position.card, add)?,
                }
            }
        }
        Ok(())
    }

    /// `turn` is that of the position's card, solved in its first lane.
    fn add_position(&self, game: u64, position: &Position, turn: &SolvedTurn, part: &mut Part) {
        let &Position { stage, decision, .. } = position;
        let dice = position.rules().dice();
        let mut values = Vec::with_capacity(48);
        position.actions().for_each(|action| {
            values.push(MoveValue { index: action_index(dice, action), value: turn.value(0, stage, decision, action) });
        });
        // The boxes are listed first, and have the last places.
        let boxes = values.iter().take_while(|value| value.index >= first_box_index(dice)).count();
        values.rotate_left(boxes);

        let best = action_index(dice, turn.best(0, stage, decision));
        let state = position.card.state();
        let shown = PositionFields::new(position);
        let fields = [
            ("game", (game + 1).into()),
            ("card", shown.card.into()),
            ("filled", state.row.filled.0.into()),
            ("upper", state.upper.into()),
            ("yahtzee_scored", u8::from(state.row.yahtzee).into()),
            ("total", position.card.total().into()),
            ("dice", shown.dice.into()),
            ("roll", shown.roll.into()),
            ("rolls_left", shown.rolls_left.into()),
            ("extra_spin", stage.extra_spin.into()),
            ("spin", shown.spin.map(Spin::word).into()),
            ("held", shown.held.into()),
            ("best", self.actions[best].as_str().into()),
            ("best_index", best.into()),
        ];
        self.add_row(&fields, state, Some(&values), part);
    }

    /// Adds a row about a state. Under rules with spare rolls, their column follows the rest of the state.
    fn add_row(&self, fields: &[(&str, Value)], state: State, values: Option<&[MoveValue]>, part: &mut Part) {
        if !self.analyzer.rules().has_spare_rolls() {
            return part.add(fields, values);
        }
        let (before, after) =
            fields.split_at(1 + fields.iter().take_while(|(name, _)| *name != "yahtzee_scored").count());
        part.add(&[before, &[("spare_rolls", state.row.spare_rolls.into())], after].concat(), values);
    }
}

fn first_box_index(dice: DiceCount) -> usize {
    dice.keep_count() + Icon::ALL.len()
}

fn action_index(dice: DiceCount, action: Action) -> usize {
    match action {
        Action::Keep(keep) => keep.index(),
        Action::Pick(icon) => dice.keep_count() + icon as usize,
        Action::Score(id) => first_box_index(dice) + id.index(),
    }
}
