//! The `export` command: values and best moves in bulk. [`ExportRequest::check`] does all that can be refused before a
//! file is opened, and [`Export::write`] then produces a row at a time. It has no JSON request.

use serde::Serialize;

use super::simulate::PlayerSpec;
use crate::analysis::analyzer::Analyzer;
use crate::analysis::simulate::bots::{Bot, SampledPosition};
use crate::analysis::{Advice, Choice, RankBy};
use crate::dice::lattice::KEEPS;
use crate::dice::{Dice, Keep};
use crate::engine::Engine;
use crate::engine::reply::PositionFields;
use crate::engine::request::{CardRequest, RollRequest, RulesRequest, StateFields};
use crate::game::Position;
use crate::rules::{Action, Decision, Icon, Spin};
use crate::text::{Error, Key, Result, quote, refuse};
use crate::wording::{self, Document};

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
}

enum RowSource {
    States,
    Hands(Vec<(Dice, Position)>),
    Games { rows: u64, seed: u64, policy: Bot },
}

#[derive(Serialize)]
#[serde(untagged)]
pub(crate) enum ExportRow {
    State {
        #[serde(flatten)]
        state: StateFields,
        expected_remaining: f64,
    },
    Hand {
        dice: String,
        action: String,
        action_index: usize,
        expected_remaining: f64,
        expected_final: Option<f64>,
        runner_up: Option<String>,
        runner_up_loss: Option<f64>,
    },
    Position {
        game: u64,
        card: String,
        #[serde(flatten)]
        state: StateFields,
        dice: Option<String>,
        roll: u8,
        rolls_left: u8,
        extra_spin: bool,
        spin: Option<Spin>,
        held: Option<String>,
        best: String,
        best_index: usize,
        /// In the order of [`Export::actions`].
        values: Vec<Option<f64>>,
    },
}

impl ExportRequest {
    pub(crate) fn check(self, engine: &Engine) -> Result<Export> {
        let source = match self.what {
            Exported::Table => RowSource::States,
            Exported::Chart(card, roll) => {
                if let Some(dice) = &roll.dice {
                    let dice = quote(&dice.join(" "));
                    let remedy = Key("ask").text("advise");
                    refuse!(Usage; "a chart has all 252 hands, so it takes no dice; for {dice} use ", remedy);
                }
                let card = card.check(engine, &self.rules)?;
                let at = |dice| Ok((dice, roll.position(&card, Decision::Rolled(dice))?));
                RowSource::Hands(Dice::all().map(at).collect::<Result<_>>()?)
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
        Ok(Export { analyzer: engine.analyzer(&self.rules.check(engine)?)?, source })
    }
}

impl Export {
    /// The fixed order of actions: the 462 keeps, the four icons, then the boxes in card order.
    pub(crate) fn actions(&self) -> Vec<String> {
        let rules = self.analyzer.rules();
        let picks = Icon::ALL.iter().copied().map(Action::Pick);
        let all = Keep::all().map(Action::Keep).chain(picks).chain(rules.boxes().iter().map(Action::Score));
        all.map(|action| rules.action_text(action)).collect()
    }

    /// The export as text. Only a chart has that form.
    pub(crate) fn text(&self) -> Option<Document> {
        let RowSource::Hands(hands) = &self.source else { return None };
        let best: Vec<_> =
            hands.iter().map(|(dice, position)| (*dice, self.advice(position).best().action())).collect();
        Some(Document::of(|doc| wording::move_chart::write(doc, &hands[0].1, &best)))
    }

    pub(crate) fn write<E: From<Error>>(&self, write: &mut dyn FnMut(ExportRow) -> Result<(), E>) -> Result<(), E> {
        let Analyzer { rules, work, .. } = &self.analyzer;
        if rules.assumes_reels() {
            work.note(wording::rules::assumed_reels_note());
        }
        match &self.source {
            RowSource::States => {
                let task = work.begin("exporting", rules.filled_sets().count() as u64, 0)?;
                for filled in rules.filled_sets() {
                    for state in rules.states(filled) {
                        let expected_remaining = self.analyzer.values().at(state);
                        write(ExportRow::State { state: StateFields::new(state, None), expected_remaining })?;
                    }
                    task.advance(1)?;
                }
            }
            RowSource::Hands(hands) => {
                for (dice, position) in hands {
                    write(self.hand(*dice, position))?;
                }
            }
            RowSource::Games { rows, seed, policy } => {
                let task = work.begin("exporting", *rows, 0)?;
                for (_, sampled) in (0..*rows).zip(self.analyzer.positions(policy, *seed)) {
                    write(self.position(&sampled?))?;
                    task.advance(1)?;
                }
            }
        }
        Ok(())
    }

    fn advice(&self, position: &Position) -> Advice {
        self.analyzer.table.rank_moves(position, RankBy::Score, usize::MAX)
    }

    fn hand(&self, dice: Dice, position: &Position) -> ExportRow {
        let advice = self.advice(position);
        let best = advice.best();
        let next = advice.choices().get(1);
        ExportRow::Hand {
            dice: dice.to_string(),
            action: best.to_string(),
            action_index: action_index(best),
            expected_remaining: best.expected_remaining(),
            expected_final: best.expected_final(),
            runner_up: next.map(ToString::to_string),
            runner_up_loss: next.map(Choice::loss),
        }
    }

    fn position(&self, SampledPosition { game, position }: &SampledPosition) -> ExportRow {
        let advice = self.advice(position);
        let fields = PositionFields::new(position);
        let mut values = vec![None; KEEPS + Icon::ALL.len() + position.rules().boxes().len()];
        for choice in advice.choices() {
            values[action_index(choice)] = Some(choice.expected_remaining());
        }
        ExportRow::Position {
            game: game + 1,
            card: fields.card,
            state: StateFields::new(position.card.state(), position.card.total()),
            dice: fields.dice,
            roll: fields.roll,
            rolls_left: fields.rolls_left,
            extra_spin: position.stage.extra_spin,
            spin: fields.spin,
            held: fields.held,
            best: advice.best().to_string(),
            best_index: action_index(advice.best()),
            values,
        }
    }
}

fn action_index(choice: &Choice) -> usize {
    match choice.action() {
        Action::Keep(keep) => keep.index(),
        Action::Pick(icon) => KEEPS + icon as usize,
        Action::Score(id) => KEEPS + Icon::ALL.len() + id.index(),
    }
}
