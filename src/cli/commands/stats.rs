//! `yahtzee stats`: prints the distribution of the final score, and writes the chart of `--svg`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::questions::stats::StatsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee stats
  yahtzee stats --score 231                   is 231 good?
  yahtzee stats --card \"sixes=24 y=50\" --svg scores.svg
  yahtzee stats --format csv --by-box";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: StatsRequest,
    /// Draw the distribution
    #[arg(long, value_name = "FILE", help_heading = None)]
    svg: Option<PathBuf>,
    /// In CSV, the table of the boxes instead of the distribution
    #[arg(long, help_heading = None)]
    by_box: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    let mut request = StatsRequest { rules: context.rules(), chart: args.svg.is_some(), ..args.request };
    load_card(&mut request.card)?;
    let mut reply = request.answer(&context.one_shot_engine()?)?;
    svg.write(reply.chart.take())?;
    context.print_reply(&reply, Some(if args.by_box { "boxes" } else { "distribution" }))
}
