use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::context::Context;
use crate::store::MOST_BYTES;
use crate::text::{count, plain, size};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee cache                           list what is stored
  yahtzee cache clear                     remove it; it is rebuilt when needed
  YAHTZEE_CACHE_DIR=cache yahtzee solve   store it elsewhere";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// What to do
    #[arg(default_value = "list")]
    action: Action,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Action {
    List,
    Clear,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let (entries, is_cleared) = (context.cache.entries(), args.action == Action::Clear);
    let labels: Vec<String> =
        entries.iter().map(|entry| entry.label().unwrap_or_else(|| "(unreadable)".to_owned())).collect();
    is_cleared.then(|| context.cache.clear()).transpose()?;

    let folder = context.cache.folder.as_ref().map(|folder| plain(&folder.display().to_string()));
    let bytes: u64 = entries.iter().map(|entry| entry.bytes).sum();
    let rows = || entries.iter().zip(&labels);
    let listed: Value =
        rows().map(|(entry, label)| json!({ "kind": entry.kind.word(), "bytes": entry.bytes, "for": label })).collect();
    let reply =
        json!({ "folder": folder, "bytes": bytes, "limit": MOST_BYTES, "cleared": is_cleared, "entries": listed });
    context.answer(&reply, Some("entries"), |page| {
        let (files, bytes, limit) = (count(entries.len(), "file"), size(bytes), size(MOST_BYTES));
        page.headline(if is_cleared {
            format!("Removed {files}, {bytes}.")
        } else {
            format!("The cache holds {files}, {bytes} of at most {limit}.")
        });
        page.line(format_args!("Folder: {}", folder.as_deref().unwrap_or("none; set YAHTZEE_CACHE_DIR")));
        if !is_cleared && !entries.is_empty() {
            page.gap();
            page.grid(
                &["<kind", ">size", "<for"],
                rows().map(|(entry, label)| vec![entry.kind.word().to_owned(), size(entry.bytes), label.clone()]),
            );
        }
    })
}
