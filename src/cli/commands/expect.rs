//! `yahtzee expect`: prints a card's expected final score.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::engine::questions::expect::ExpectRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee expect
  yahtzee expect --card \"ones=3 fives=15 fh=25 y=0\"
  yahtzee expect --rules official,extra_yahtzee.joker=none
  yahtzee expect --open ls,y,ch --total 180 --against-score 215";

pub(crate) type Args = ExpectRequest;

pub(crate) fn run(mut request: Args, context: &Context) -> Result<()> {
    request.rules = context.rules();
    load_card(&mut request.card)?;
    context.print_reply(&request.answer(&context.one_shot_engine()?)?, None)
}
