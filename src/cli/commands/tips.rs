//! `yahtzee tips`: prints what the usual advice costs.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::engine::questions::tips::TipsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee tips
  yahtzee tips --rules yatzy
  yahtzee tips --card \"ones=3 fh=25 y=0\"      over the rest of one game";

pub(crate) type Args = TipsRequest;

pub(crate) fn run(mut request: Args, context: &Context) -> Result<()> {
    request.rules = context.rules();
    load_card(&mut request.card)?;
    context.print_reply(&request.answer(&context.engine()?)?, Some("tips"))
}
