//! `yahtzee completions`: prints a shell's completion script, which clap generates from the flags.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output::print;

pub(crate) const EXAMPLES: &str = "\
Examples:
  source <(yahtzee completions bash)
  yahtzee completions fish > ~/.config/fish/completions/yahtzee.fish";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut (context.grammar)(), "yahtzee", &mut script);
    Ok(print(&script)?)
}
