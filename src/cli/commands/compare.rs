use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::cli::request_flags::CardFlags;
use crate::engine::Question;
use crate::engine::compare::CompareRequest;
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee compare                     official, free-joker, no-joker and plain
  yahtzee compare official,rolls=4    official, and that one change
  yahtzee compare official house.toml --card \"y=50 fours=12\" --svg both.svg";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule sets; the others are measured from the first
    #[arg(value_name = "RULES")]
    sets: Vec<String>,
    /// How many kinds of disagreement to list for each set [default: the few that matter]
    #[arg(long, value_name = "N")]
    top: Option<u32>,
    /// Draw the distributions
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    card: CardFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    if context.shared.table.is_some() {
        refuse!(Usage, "--table holds one rule set, and 'compare' needs several; name them as arguments instead");
    }
    let card = args.card.request()?;
    let chart = args.svg.is_some();
    let request = CompareRequest { rules: context.rules(), sets: args.sets, top: args.top, card, chart, brief: false };
    let mut reply = request.answer(&context.bare_engine())?;
    svg.write(reply.chart.take())?;
    context.answer(&reply, Some("rulesets"))
}
