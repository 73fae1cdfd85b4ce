//! `yahtzee guide`: prints the guide, and writes the printable one of `--svg`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::questions::guide::GuideRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee guide
  yahtzee guide --length 20 --svg guide.svg   a stronger guide, to print
  yahtzee guide --rules official,rolls=4      searches for a minute or two, once";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: GuideRequest,
    /// Write the guide as an image, to print
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::GUIDE, args.svg.as_deref())?;
    let request = GuideRequest { rules: context.rules(), chart: args.svg.is_some(), ..args.request };
    let mut reply = request.answer(&context.engine()?)?;
    svg.write(reply.chart.take())?;
    context.print_reply(&reply, None)
}
