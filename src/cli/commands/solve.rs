//! `yahtzee solve`: solves a table into the cache, or into the file of `--out`.

use std::path::PathBuf;

use anyhow::Result;

use crate::analysis::Table;
use crate::cli::context::Context;
use crate::cli::files::cache_folder;
use crate::cli::output_file::OutputKind;
use crate::engine::questions::solve::SolveRequest;
use crate::text::escape_controls;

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
    if let Some(path) = &args.out {
        OutputKind::TABLE.check(path)?;
    }
    let store = |table: &Table, cached_as: &str| {
        if let Some(path) = &args.out {
            table.save(path)?;
        }
        let cached = || cache_folder().map(|folder| folder.join(cached_as)).filter(|path| path.is_file());
        let stored = args.out.clone().or_else(|| context.shared.table.clone()).or_else(cached);
        Ok(stored.map(|path| escape_controls(&path.display().to_string())))
    };
    let request = SolveRequest { rules: context.rules(), caches: args.out.is_none(), store: &store };
    context.print_reply(&request.answer(&context.engine()?)?, None)
}
