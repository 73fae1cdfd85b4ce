//! `yahtzee export`: streams rows as CSV or JSON Lines, to standard output or to a file.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;

use crate::cli::args::{Format, check_dice};
use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::cli::layout::lay_out;
use crate::cli::output_file::OutputKind;
use crate::cli::rows::{encode_csv, encode_json};
use crate::engine::questions::export::{ExportRequest, Exported};
use crate::engine::request::{CardRequest, RollRequest};
use crate::store::atomic::replace;
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee export table --out values.csv
  yahtzee export chart --roll 2 --card \"ones=3 fh=25\" --format text
  yahtzee export positions --rows 100000 --seed 1 --format jsonl";

#[derive(clap::Args)]
#[command(subcommand_required = true, arg_required_else_help = false)]
pub(crate) struct Args {
    #[command(subcommand)]
    what: ExportCommand,
    /// Write to this file instead of standard output
    #[arg(long, short, global = true, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
enum ExportCommand {
    /// The expected points still to come from every state between turns
    #[command(before_help = EXAMPLES)]
    Table,
    /// The best move for every hand; --format text fits one printed sheet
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
        rows: u64,
        /// The seed of the dice
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// Who plays the games: optimal, greedy, random or guide
        #[arg(long, value_name = "P", default_value = "optimal")]
        player: String,
    },
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let extension = args.out.as_ref().and_then(|path| path.extension()).and_then(|extension| extension.to_str());
    let is_jsonl = extension.is_some_and(|it| it.eq_ignore_ascii_case("jsonl") || it.eq_ignore_ascii_case("ndjson"));
    let format = context.shared.format.unwrap_or(if is_jsonl { Format::Jsonl } else { Format::Csv });
    let what = match args.what {
        ExportCommand::Chart { roll, mut card } => {
            load_card(&mut card)?;
            check_dice(&roll)?;
            Exported::Chart(card, roll)
        }
        _ if format == Format::Text => refuse!(Usage, "only 'export chart' has --format text; use csv or jsonl"),
        ExportCommand::Table => Exported::Table,
        ExportCommand::Positions { rows, seed, player } => Exported::Positions { rows, seed, player },
    };
    if let Some(path) = &args.out {
        output_kind(&what, format).check(path)?;
    }
    let export = ExportRequest { rules: context.rules(), what }.check(&context.engine()?)?;
    let text = if format == Format::Text { export.text()? } else { None };
    let write = |out: &mut dyn Write| match &text {
        Some(doc) => Ok(out.write_all(lay_out(doc).as_bytes())?),
        None => {
            let encode = if format == Format::Jsonl { encode_json } else { encode_csv };
            export.write(&|row, text| encode(row, export.actions(), text), &mut |text| anyhow::Ok(out.write_all(text)?))
        }
    };
    match args.out {
        // An I/O error goes to `replace`, which names the file. Any other failure is passed through it.
        Some(path) => replace(&path, |out| match write(out) {
            Ok(()) => Ok(Ok(())),
            Err(failure) => failure.downcast::<io::Error>().map_or_else(|other| Ok(Err(other)), Err),
        }),
        None => {
            let mut out = io::stdout().lock();
            write(&mut out)?;
            Ok(out.flush()?)
        }
    }
}

fn output_kind(what: &Exported, format: Format) -> OutputKind {
    let kind = match what {
        Exported::Table => OutputKind::EXPORTED_TABLE,
        Exported::Chart(..) => OutputKind::EXPORTED_CHART,
        Exported::Positions { .. } => OutputKind::EXPORTED_POSITIONS,
    };
    match format {
        Format::Csv => kind,
        Format::Json | Format::Jsonl => kind.with_extensions(&["jsonl", "ndjson", "json", "txt"]),
        Format::Text => kind.with_extensions(&["txt"]),
    }
}
