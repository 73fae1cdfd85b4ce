//! `yahtzee advise`: prints the ranked moves of a position.

use anyhow::Result;

use crate::cli::args::check_dice;
use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::engine::questions::advise::AdviseRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee advise 11666
  yahtzee advise 2 3 4 4 6 --roll 2 --card \"ones=3 fives=15 fh=25 y=0\" --why
  yahtzee advise 33356 --open ls,y,ch --total 180 --target 230
  yahtzee advise 11666 --target 300 --quick
  yahtzee advise 22266 --rolls-left 1 --this-turn
  yahtzee advise --rules slots --roll 2 --spin wild --held 66";

pub(crate) type Args = AdviseRequest;

pub(crate) fn run(mut request: Args, context: &Context) -> Result<()> {
    request.rules = context.rules();
    check_dice(&request.roll)?;
    load_card(&mut request.card)?;
    context.print_reply(&request.answer(&context.one_shot_engine()?)?, Some("options"))
}
