//! `yahtzee standings`: prints each card's chance of winning.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::read_cards;
use crate::engine::questions::standings::StandingsRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee standings --card \"ones=3 fh=25\" --card \"sixes=18 ls=40\"
  yahtzee standings --card y=50 --card \"\"     against a new card
  yahtzee standings --card-file pad.csv       a column for each player";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: StandingsRequest,
    /// The same from files, or every card of a score sheet
    #[arg(long, value_name = "FILE", conflicts_with = "cards")]
    card_file: Vec<PathBuf>,
    /// Of a sheet, only the cards whose labels have these words, as in "Game 2"
    #[arg(long, value_name = "WORDS", requires = "card_file")]
    card_of: Option<String>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let mut request = StandingsRequest { rules: context.rules(), ..args.request };
    request.cards.extend(read_cards(&args.card_file, args.card_of)?);
    context.print_reply(&request.answer(&context.one_shot_engine()?)?, Some("standings"))
}
