use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::request_flags::{CardFlags, GoalFlags};
use crate::engine::Question;
use crate::engine::expect::ExpectRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee expect
  yahtzee expect --card \"ones=3 fives=15 fh=25 y=0\"
  yahtzee expect --rules official,extra_yahtzee.joker=none
  yahtzee expect --open ls,y,ch --total 180 --against-score 215";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    card: CardFlags,
    #[command(flatten)]
    goal: GoalFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let request = ExpectRequest { rules: context.rules(), card: args.card.request()?, goal: args.goal.request() };
    context.answer(&request.answer(&context.one_shot_engine()?)?, None)
}
