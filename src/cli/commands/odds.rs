//! `yahtzee odds`: prints the chance of making each box this turn.

use anyhow::Result;

use crate::cli::args::check_dice;
use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::engine::questions::odds::OddsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee odds                    from scratch
  yahtzee odds 23446 --roll 2     from these dice, with what to keep
  yahtzee odds 23446 --open ss,ls,y";

pub(crate) type Args = OddsRequest;

pub(crate) fn run(mut request: Args, context: &Context) -> Result<()> {
    request.rules = context.rules();
    check_dice(&request.roll)?;
    load_card(&mut request.card)?;
    context.print_reply(&request.answer(&context.engine()?)?, Some("boxes"))
}
