use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};

use super::simulate::Kind;
use crate::analysis::analyst::Analyst;
use crate::analysis::policy::Policy;
use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::output::{csv_cell, csv_text};
use crate::cli::render::{Page, position, reply};
use crate::dice::lattice::KEEPS;
use crate::dice::{Dice, Keep};
use crate::game::{Card, CardRequest, Position, RollRequest, SpinRequest};
use crate::rules::{Action, Boxes, Icon, Row, Rules, State};
use crate::store::{Durability, replace};
use crate::text::{quote, refuse};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee export table --out values.csv
  yahtzee export chart --roll 2 --card \"ones=3 fh=25\" --format text
  yahtzee export positions --rows 100000 --seed 1 --format jsonl";

#[derive(clap::Args)]
#[command(subcommand_required = true, arg_required_else_help = false)]
pub(crate) struct Args {
    #[command(subcommand)]
    what: What,
    /// Write to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum What {
    /// The expected points still to come from every state between turns
    #[command(before_help = EXAMPLES)]
    Table,
    /// The best move for all 252 hands; --format text fits a page
    #[command(before_help = EXAMPLES, mut_arg("dice", |dice| dice.hide(true)))]
    Chart {
        #[command(flatten)]
        roll: RollRequest,
        #[command(flatten)]
        card: Box<CardRequest>,
    },
    /// Positions from seeded games, with the value of every move
    #[command(before_help = EXAMPLES)]
    Positions {
        /// How many positions to write
        #[arg(long, value_name = "N", default_value_t = 1000)]
        rows: usize,
        /// The seed of the dice
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// Who plays the games: optimal, greedy or random
        #[arg(long, value_name = "P", default_value = "optimal")]
        player: String,
    },
}

/// What is to be written, once the flags are checked.
enum Job {
    Table,
    Chart(Vec<Position>),
    Positions(Policy, u64, usize),
}

/// Rows of one shape, as they come. In CSV a list takes a column for each of its items.
struct Rows<'a> {
    out: &'a mut dyn Write,
    format: Format,
    /// The names of a list's items, until the header is written.
    items: Option<Vec<String>>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let ending = args.out.as_ref().and_then(|path| path.extension()).and_then(|ending| ending.to_str());
    let by_ending = if ending == Some("jsonl") { Format::Jsonl } else { Format::Csv };
    let format = context.shared.format.unwrap_or(by_ending);
    let (rules, job) = match args.what {
        What::Chart { roll, card } => {
            let card = context.card(&card)?;
            (card.rules().clone(), Job::Chart(every_hand(&card, roll)?))
        }
        _ if format == Format::Text => refuse!(Usage, "only 'export chart' has --format text; use csv or jsonl"),
        What::Table => (context.rules()?, Job::Table),
        What::Positions { rows, seed, player } => match Kind::read(&player)? {
            Kind::Ready(policy) => (context.rules()?, Job::Positions(policy, seed, rows)),
            _ => refuse!(
                Usage,
                "'export positions' cannot be played by {}; use optimal, greedy or random",
                quote(&player)
            ),
        },
    };
    let analyst = context.analyst(&rules)?;
    if rules.assumes_reels() && format != Format::Text {
        context.work.note("these values rest on assumed reels; enter your own with 'yahtzee reels'");
    }
    let write = |out: &mut dyn Write| {
        let mut rows =
            Rows { out, format, items: Some(every_action(&rules).map(|action| rules.action_text(action)).collect()) };
        match &job {
            Job::Table => table(&analyst, &mut rows),
            Job::Chart(positions) if format == Format::Text => {
                Ok(rows.out.write_all(chart_text(&analyst, positions).as_bytes())?)
            }
            Job::Chart(positions) => chart(&analyst, positions, &mut rows),
            Job::Positions(policy, seed, count) => positions(&analyst, policy, *seed, *count, &mut rows),
        }
    };
    match args.out {
        // A failed write is told as one of that file.
        Some(path) => replace(&path, Durability::Flushed, |out| match write(out) {
            Ok(()) => Ok(Ok(())),
            Err(failure) => failure.downcast::<io::Error>().map_or_else(|other| Ok(Err(other)), Err),
        }),
        None => {
            let mut out = BufWriter::with_capacity(1 << 16, io::stdout().lock());
            write(&mut out)?;
            Ok(out.flush()?)
        }
    }
}

fn every_hand(card: &Card, roll: RollRequest) -> Result<Vec<Position>> {
    if !roll.dice.is_empty() {
        refuse!(
            Usage,
            "a chart has all 252 hands, so it takes no dice; for {} use 'yahtzee advise'",
            quote(&roll.dice.join(" "))
        );
    }
    let at =
        |dice: Dice| RollRequest { dice: vec![dice.to_string()], ..roll.clone() }.check(card, &SpinRequest::default());
    Ok(Dice::all().filter_map(|dice| at(dice).transpose()).collect::<Result<_, _>>()?)
}

/// The fixed order of actions: the 462 keeps, the four icons, then the boxes in card order.
fn every_action(rules: &Rules) -> impl Iterator<Item = Action> {
    Keep::all()
        .map(Action::Keep)
        .chain(Icon::ALL.iter().copied().map(Action::Pick))
        .chain(rules.boxes().iter().map(Action::Score))
}

fn action_index(action: Action) -> usize {
    match action {
        Action::Keep(keep) => keep.index(),
        Action::Pick(icon) => KEEPS + icon as usize,
        Action::Score(id) => KEEPS + Icon::ALL.len() + id.index(),
    }
}

impl Rows<'_> {
    fn write(&mut self, row: &Value) -> Result<()> {
        if self.format == Format::Jsonl {
            return Ok(self.out.write_all((serde_json::to_string(row)? + "\n").as_bytes())?);
        }
        let (mut line, fields) = (
            csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new()),
            row.as_object().into_iter().flatten(),
        );
        if let Some(items) = self.items.take() {
            let names = fields
                .clone()
                .flat_map(|(name, value)| if value.is_array() { &items[..] } else { std::slice::from_ref(name) });
            line.write_record(names.map(|name| csv_text(name)))?;
        }
        line.write_record(
            fields
                .flat_map(|(_, value)| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice))
                .map(csv_cell),
        )?;
        Ok(self.out.write_all(&line.into_inner()?)?)
    }
}

/// Every state that a game can reach, each subtotal by itself.
fn table(analyst: &Analyst, rows: &mut Rows) -> Result<()> {
    let (rules, threshold) = (analyst.rules(), analyst.rules().threshold());
    let task = analyst.work.begin("exporting", 1 << rules.boxes().len(), 0)?;
    for filled in (0..=rules.boxes().0).map(Boxes) {
        let sums = rules.upper_sums(filled);
        let is_reachable = |&upper: &u8| match upper == threshold {
            _ if rules.upper_bonus() == 0 => upper == 0,
            true => sums >> upper > 0 || rules.machine().is_some(),
            false => sums >> upper & 1 == 1,
        };
        let has_flag = rules.minds_yahtzee_box() && rules.yahtzee_box().is_some_and(|id| filled.has(id));
        for yahtzee in [false, true].into_iter().filter(|&yahtzee| has_flag || !yahtzee) {
            for upper in (0..=threshold).filter(is_reachable) {
                let remaining = analyst.values().at(State { row: Row { filled, yahtzee }, upper });
                rows.write(&json!({
                    "filled": filled.0,
                    "upper": upper,
                    "yahtzee_scored": u8::from(yahtzee),
                    "expected_remaining": remaining,
                }))?;
            }
        }
        task.advance(1)?;
    }
    Ok(())
}

fn chart(analyst: &Analyst, positions: &[Position], rows: &mut Rows) -> Result<()> {
    positions.iter().try_for_each(|position| {
        let advice = analyst.advise(position, None);
        let (best, next) = (advice.best(), advice.choices().get(1));
        rows.write(&json!({
            "dice": position.dice().map(|dice| dice.to_string()),
            "action": best.to_string(),
            "action_index": action_index(best.action),
            "expected_remaining": best.expected_remaining(),
            "expected_final": best.expected_final(),
            "runner_up": next.map(ToString::to_string),
            "runner_up_loss": next.map(|choice| choice.loss()),
        }))
    })
}

/// Five columns of 51 lines, which with the heading fit a printed page.
fn chart_text(analyst: &Analyst, positions: &[Position]) -> String {
    let (mut page, rules, first) = (Page::default(), analyst.rules(), &positions[0]);
    page.line(format_args!("The best move for each hand, on roll {} of {}", first.roll, first.rolls()));
    position::card(&mut page, &first.card);
    position::rules(&mut page, rules);
    page.paragraph("Digits are the dice to keep, and - is none. A name after > is the box to score.");
    page.gap();
    let cell = |position: &Position| {
        let said = match analyst.advise(position, None).best().action {
            Action::Keep(Keep::NONE) => "-".to_owned(),
            Action::Keep(keep) => keep.to_string(),
            Action::Score(id) => format!(
                ">{:.7}",
                crate::text::plain(rules.category(id).aliases.first().unwrap_or(&rules.category(id).id))
            ),
            Action::Pick(icon) => icon.to_string(),
        };
        format!("{} {said:<8}", position.dice().map(|dice| dice.to_string()).unwrap_or_default())
    };
    let (cells, height): (Vec<String>, _) = (positions.iter().map(cell).collect(), positions.len().div_ceil(5));
    (0..height).for_each(|line| {
        page.line(cells.iter().skip(line).step_by(height).cloned().collect::<Vec<_>>().join("  ").trim_end())
    });
    page.text().to_owned()
}

fn positions(analyst: &Analyst, policy: &Policy, seed: u64, count: usize, rows: &mut Rows) -> Result<()> {
    let task = analyst.work.begin("exporting", count, 0)?;
    let actions = every_action(analyst.rules()).count();
    for sampled in analyst.positions(policy, seed).take(count) {
        let sampled = sampled?;
        let (position, state) = (&sampled.position, sampled.position.card.state());
        let (advice, asked) = (analyst.advise(position, None), reply::request(position));
        let mut values = vec![None; actions];
        advice
            .choices()
            .iter()
            .for_each(|choice| values[action_index(choice.action)] = Some(choice.expected_remaining()));
        rows.write(&json!({
            "game": sampled.game + 1,
            "card": asked["card"],
            "filled": state.row.filled.0,
            "upper": state.upper,
            "yahtzee_scored": u8::from(state.row.yahtzee),
            "total": position.card.total(),
            "dice": asked["dice"],
            "roll": asked["roll"],
            "rolls_left": asked["rolls_left"],
            "extra_spin": position.round.extra_spin,
            "spin": asked["spin"],
            "held": asked["held"],
            "best": advice.best().to_string(),
            "best_index": action_index(advice.best().action),
            "values": values,
        }))?;
        task.advance(1)?;
    }
    Ok(())
}
