use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::request_flags::CardFlags;
use crate::engine::Question;
use crate::engine::tips::TipsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee tips
  yahtzee tips --rules yatzy
  yahtzee tips --card \"ones=3 fh=25 y=0\"      over the rest of one game";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    card: CardFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let request = TipsRequest { rules: context.rules(), card: args.card.request()? };
    context.answer(&request.answer(&context.engine()?)?, Some("tips"))
}
