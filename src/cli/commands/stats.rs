use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::cli::request_flags::CardFlags;
use crate::engine::Question;
use crate::engine::stats::StatsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee stats
  yahtzee stats --score 231                   is 231 good?
  yahtzee stats --card \"sixes=24 y=50\" --svg scores.svg
  yahtzee stats --format csv --by-box";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Place this final score among best-played games
    #[arg(long, value_name = "N")]
    score: Option<u32>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// In CSV, the table of the boxes instead of the distribution
    #[arg(long)]
    by_box: bool,
    #[command(flatten)]
    card: CardFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    let request = StatsRequest {
        rules: context.rules(),
        card: args.card.request()?,
        score: args.score,
        chart: args.svg.is_some(),
    };
    let mut reply = request.answer(&context.one_shot_engine()?)?;
    svg.write(reply.chart.take())?;
    context.answer(&reply, Some(if args.by_box { "boxes" } else { "distribution" }))
}
