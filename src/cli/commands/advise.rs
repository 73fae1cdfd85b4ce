use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::request_flags::{CardFlags, GoalFlags, RollFlags, SpinFlags};
use crate::engine::Question;
use crate::engine::advise::AdviseRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee advise 11666
  yahtzee advise 2 3 4 4 6 --roll 2 --card \"ones=3 fives=15 fh=25 y=0\" --why
  yahtzee advise 33356 --open ls,y,ch --total 180 --target 230
  yahtzee advise 11666 --target 300 --quick
  yahtzee advise 22266 --rolls-left 1 --this-turn
  yahtzee advise --rules slots --roll 2 --spin wild --held 66";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// List every legal move
    #[arg(long, short)]
    all: bool,
    /// Give the reasons for the best move, beside the one that tempts, or else the runner-up
    #[arg(long, short)]
    why: bool,
    /// Give the reasons beside this move instead, as in "keep 66" or "score fh"
    #[arg(long, value_name = "ACTION")]
    versus: Option<String>,
    #[command(flatten)]
    roll: RollFlags,
    #[command(flatten)]
    spin: SpinFlags,
    #[command(flatten)]
    card: CardFlags,
    #[command(flatten)]
    goal: GoalFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let request = AdviseRequest {
        rules: context.rules(),
        roll: args.roll.request()?,
        card: args.card.request()?,
        spin: args.spin.request(),
        goal: args.goal.request(),
        why: args.why,
        versus: args.versus,
        all: args.all,
        ..AdviseRequest::default()
    };
    context.answer(&request.answer(&context.one_shot_engine()?)?, Some("options"))
}
