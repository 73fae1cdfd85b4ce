use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::Question;
use crate::engine::guide::GuideRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee guide
  yahtzee guide --length 20 --svg guide.svg   a stronger page, to print
  yahtzee guide --rules official,rolls=4      searches for a minute or two, once";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The most keep rules; 8 and 20 are ready for each preset but slots, which has no guide [default: 8]
    #[arg(long, value_name = "N")]
    length: Option<u32>,
    /// Write the page, to print
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::GUIDE, args.svg.as_deref())?;
    let request = GuideRequest { rules: context.rules(), length: args.length, chart: args.svg.is_some() };
    let mut reply = request.answer(&context.engine()?)?;
    svg.write(reply.chart.take())?;
    context.answer(&reply, None)
}
