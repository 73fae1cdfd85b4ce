//! `yahtzee cache`: lists or clears the cache folder.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::files::cache_folder;
use crate::engine::questions::cache::CacheRequest;
use crate::text::escape_controls;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee cache                           list what is stored
  yahtzee cache clear                     remove it; it is rebuilt when needed
  YAHTZEE_CACHE_DIR=cache yahtzee solve   store it elsewhere";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to do
    #[arg(default_value = "list")]
    action: CacheAction,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum CacheAction {
    List,
    Clear,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let folder = cache_folder().map(|folder| escape_controls(&folder.display().to_string()));
    let request = CacheRequest { clear: args.action == CacheAction::Clear, folder };
    context.print_reply(&request.answer(&context.bare_engine())?, Some("entries"))
}
