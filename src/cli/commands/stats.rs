use std::path::PathBuf;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output::save;
use crate::cli::render::chart::{self, Curve};
use crate::cli::render::stats::Stats;
use crate::game::CardRequest;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee stats
  yahtzee stats --score 231                   is 231 good?
  yahtzee stats --card \"sixes=24 y=50\" --svg scores.svg
  yahtzee stats --format csv --by-box";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Place this final score among best-played games
    #[arg(long, value_name = "N")]
    score: Option<u32>,
    /// Draw the distribution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// In CSV, the table of the boxes instead of the distribution
    #[arg(long)]
    by_box: bool,
    #[command(flatten)]
    card: CardRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let card = context.card(&args.card)?;
    let total = card.known_total("'stats'")?;
    let analyst = context.analyst(card.rules())?;
    let outlook = analyst.outlook(card.state(), true)?;
    let scores = outlook.distribution.clone().shifted(total);
    let expected_final = f64::from(total) + analyst.table.expect(&card)?;

    if let Some(path) = &args.svg {
        let curve = Curve::new(&card, &scores, expected_final);
        save(path, &chart::distributions(&card, &[curve], args.score)?)?;
    }
    let stats = Stats { card: &card, expected_final, outlook: &outlook, scores: &scores, asked: args.score };
    context.answer(&stats.json(), Some(if args.by_box { "boxes" } else { "distribution" }), |page| stats.write(page))
}
