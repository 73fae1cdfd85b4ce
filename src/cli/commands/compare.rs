//! `yahtzee compare`: compares rule sets, and writes the chart of `--svg`.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::questions::compare::CompareRequest;
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee compare                     official, free-joker, no-joker and plain
  yahtzee compare official,rolls=4    official, and that one change
  yahtzee compare official house.toml --card \"y=50 fours=12\" --svg both.svg";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: CompareRequest,
    /// Draw the distributions
    #[arg(long, value_name = "FILE", help_heading = None)]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    if context.shared.table.is_some() {
        refuse!(Usage, "--table holds one rule set, and 'compare' needs several; name them as arguments instead");
    }
    let mut request = CompareRequest { rules: context.rules(), chart: args.svg.is_some(), ..args.request };
    load_card(&mut request.card)?;
    let mut reply = request.answer(&context.bare_engine())?;
    svg.write(reply.chart.take())?;
    context.print_reply(&reply, Some("rulesets"))
}
