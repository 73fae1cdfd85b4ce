use std::path::PathBuf;

use anyhow::Result;

use crate::analysis::compare::compare;
use crate::cli::context::Context;
use crate::cli::output::save;
use crate::cli::render::chart::{self, Curve};
use crate::cli::render::comparison;
use crate::game::{Card, CardRequest};
use crate::rules::Rules;
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee compare                     official, free-joker, no-joker and plain
  yahtzee compare official,rolls=4    official, and that one change
  yahtzee compare official house.toml --card \"y=50 fours=12\" --svg both.svg";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule sets; the others are measured from the first
    #[arg(value_name = "RULES")]
    sets: Vec<String>,
    /// How many disagreements to list
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(..=1000))]
    top: u16,
    /// Draw the distributions
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    card: CardRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    if context.shared.table.is_some() {
        refuse!(Usage, "--table holds one rule set, and 'compare' needs several; name them as arguments instead");
    }
    let mut specs: Vec<&str> = context.shared.rules.iter().chain(&args.sets).map(String::as_str).collect();
    match specs.len() {
        0 => specs = vec!["official", "free-joker", "no-joker", "plain"],
        1 => specs.insert(0, "official"),
        _ => {}
    }
    let (file, mut cards) = (args.card.read_file()?, Vec::<Card>::new());
    for spec in specs {
        let rules: Rules = spec.parse()?;
        let card = args.card.check_with(&rules, file.as_deref()).map(|(card, _)| card).or_else(|refusal| {
            // Under rules without the Yahtzee bonus, the same game would have the same boxes and no bonus.
            let first = cards.first().filter(|first| rules.yahtzee_bonus() == 0 && first.yahtzee_bonus() > Some(0));
            first.and_then(|first| Card::parse(&rules, &first.without_yahtzee_bonus().to_string()).ok()).ok_or(refusal)
        });
        cards.push(card.map_err(|error| error.within(format_args!("under {}", rules.name())))?);
    }
    let sets = cards.into_iter().map(|card| Ok((context.analyst(card.rules())?, card))).collect::<Result<Vec<_>>>()?;
    let comparison = compare(&sets, args.top.into(), args.svg.is_some())?;

    if let Some(path) = &args.svg {
        let totals = comparison.sets.iter().map(|set| (set, set.card.total().unwrap_or(0)));
        let scores: Vec<_> =
            totals.map(|(set, total)| (set, set.outlook.distribution.clone().shifted(total), total)).collect();
        let curves: Vec<_> = scores
            .iter()
            .map(|(set, scores, total)| Curve::new(&set.card, scores, f64::from(*total) + set.remaining))
            .collect();
        save(path, &chart::distributions(&comparison.sets[0].card, &curves, None)?)?;
    }
    context.answer(&comparison::json(&comparison), Some("rulesets"), |page| comparison::write(page, &comparison))
}
