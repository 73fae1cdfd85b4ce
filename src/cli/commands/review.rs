use std::io::{self, BufWriter, Write};
use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::files::read_records;
use crate::cli::output::RowWriter;
use crate::cli::request_flags::GradingFlags;
use crate::engine::Question;
use crate::engine::review::{DecisionFields, ReviewRequest};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee review                              every game that 'play' has saved
  yahtzee review friday.txt --player Ann
  yahtzee review games/ --quick               many games of several players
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
    let engine = context.engine()?;
    let records = args.grading.request(context.rules(), read_records(&engine, &context.rules(), &args.files)?);
    if context.shared.format != Some(Format::Csv) {
        return context.answer(&ReviewRequest { records, all: args.all }.answer(&engine)?, None);
    }
    let mut out = BufWriter::new(io::stdout().lock());
    let mut rows = RowWriter::new(&mut out, Format::Csv, Vec::new());
    records.check(&engine)?.stream(&engine, |game| {
        let row = |decision| DecisionRow { file: game.file.as_deref(), player: &game.player, decision };
        game.review.decisions.iter().try_for_each(|judged| rows.write(row(DecisionFields::new(judged))))
    })?;
    Ok(out.flush()?)
}
