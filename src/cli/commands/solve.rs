use std::path::PathBuf;

use anyhow::Result;
use serde_json::json;

use crate::analysis::Table;
use crate::cli::context::Context;
use crate::cli::render::position;
use crate::cli::render::reply::{Expected, joined};
use crate::game::Card;
use crate::solver::Values;
use crate::text::plain;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee solve --rules yatzy                 into the cache
  yahtzee solve --out official.table          into a file of your own
  yahtzee advise 11666 --table official.table";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Write the table here instead of the cache; the file opens in every later release
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let rules = context.rules()?;
    let table = match (&args.out, &context.shared.table) {
        (_, Some(_)) => context.analyst(&rules)?.table,
        (Some(_), None) => Table::new(Values::solve(&rules, &context.work)?),
        (None, None) => Table::new(context.cache.solve(&rules, &context.work)?),
    };
    args.out.as_ref().map(|path| table.save(path)).transpose()?;
    let stored = args.out.or_else(|| context.shared.table.clone()).or_else(|| context.cache.table_path(&rules));
    let file = stored.map(|path| plain(&path.display().to_string()));

    let (card, states) = (Card::new(&rules), table.values.all().len());
    let expected = Expected::new(&card, table.expect(&card)?, None);
    let signature = format!("{:016x}", table.values.signature());
    context.answer(
        &joined(&expected, json!({ "states": states, "signature": signature, "file": file })),
        None,
        |page| {
            page.headline(format_args!(
                "Best play scores {:.7} on average.",
                expected.expected_final.unwrap_or_default()
            ));
            page.gap();
            position::rules(page, &rules);
            page.field("States", format_args!("{states} distinct, with the signature {signature}"));
            page.line(format_args!("Table  {}", file.as_deref().unwrap_or("not stored")));
        },
    )
}
