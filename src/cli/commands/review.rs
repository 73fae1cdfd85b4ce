use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::files::find_records;
use crate::cli::output::RowWriter;
use crate::cli::request_flags::GradingFlags;
use crate::engine::Question;
use crate::engine::review::{DecisionFields, ReviewRequest};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee review                              every game that 'play' has saved
  yahtzee review friday.txt --player Ann
  yahtzee review games/ --format csv          a row for each decision

A record has one turn on each line:
  12456 keep 5, 12455 keep 55, 25555 score fives";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records, or folders of them [default: your saved games]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// List every move that loses, not only the worst five
    #[arg(long, short)]
    all: bool,
    #[command(flatten)]
    grading: GradingFlags,
}

#[derive(Serialize)]
struct DecisionRow<'a> {
    file: Option<&'a str>,
    player: &'a str,
    #[serde(flatten)]
    decision: DecisionFields,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let (engine, is_csv) = (context.engine()?, context.shared.format == Some(Format::Csv));
    let records = args.grading.request(&engine, context.rules(), &find_records(&args.files)?)?;
    let reply = ReviewRequest { records, all: args.all, is_for_decisions: is_csv }.answer(&engine)?;
    if !is_csv {
        return context.answer(&reply, None);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rows = RowWriter::new(&mut out, Format::Csv, Vec::new());
    for game in &reply.games {
        for decision in game.review.decisions.iter().map(DecisionFields::new) {
            rows.write(DecisionRow { file: game.file.as_deref(), player: &game.player, decision })?;
        }
    }
    Ok(out.flush()?)
}
