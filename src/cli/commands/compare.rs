//! `yahtzee compare`: compares rule sets, and writes the chart of `--svg`. A terminal gets the expected scores as soon
//! as they are solved.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;

use crate::analysis::compare::Comparison;
use crate::cli::args::Format;
use crate::cli::context::Context;
use crate::cli::files::load_card;
use crate::cli::output::show;
use crate::cli::output_file::{OutputKind, SvgFile};
use crate::engine::questions::compare::CompareRequest;
use crate::text::refuse;
use crate::wording::comparison::write_scores;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee compare                     official, free-joker, no-joker and plain
  yahtzee compare official,rolls=4    official, and that one change
  yahtzee compare --house-rules       what each common house rule is worth
  yahtzee compare --scores-only official plain yatzy yacht slots
  yahtzee compare official house.toml --card \"y=50 fours=12\" --svg both.svg";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: CompareRequest,
    /// Draw the distributions of two rule sets, or the differences of more as bars
    #[arg(long, value_name = "FILE", help_heading = None)]
    svg: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let svg = SvgFile::checked(OutputKind::CHART, args.svg.as_deref())?;
    if context.shared.table.is_some() {
        refuse!(Usage, "--table holds one rule set, and 'compare' needs several; name them as arguments instead");
    }
    let mut request = CompareRequest { rules: context.rules(), chart: args.svg.is_some(), ..args.request };
    load_card(&mut request.card)?;
    let mut engine = context.bare_engine();
    engine.is_one_shot = request.is_for_scores_only();
    let is_text = context.shared.format.is_none_or(|format| format == Format::Text);
    let is_in_steps = is_text && io::stdout().is_terminal() && !request.is_for_scores_only();
    // If the scores cannot be shown, neither can the rest, which reports it.
    let show_scores = |scores: &Comparison| drop(show(|doc| write_scores(doc, scores)));
    let mut reply = request.answer_in_steps(&engine, is_in_steps.then_some(&show_scores))?;
    svg.write(reply.chart.take())?;
    if is_in_steps {
        Ok(show(|doc| reply.write_after_scores(doc))?)
    } else {
        context.print_reply(&reply, Some("rulesets"))
    }
}
