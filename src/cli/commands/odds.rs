use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::request_flags::{CardFlags, RollFlags};
use crate::engine::Question;
use crate::engine::odds::OddsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee odds                    from scratch
  yahtzee odds 23446 --roll 2     from these dice, with what to keep
  yahtzee odds 23446 --open ss,ls,y";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    roll: RollFlags,
    #[command(flatten)]
    card: CardFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let request = OddsRequest { rules: context.rules(), roll: args.roll.request()?, card: args.card.request()? };
    context.answer(&request.answer(&context.engine()?)?, Some("boxes"))
}
