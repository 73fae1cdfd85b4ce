use std::io::Write;

use anyhow::Result;
use clap::CommandFactory;

use crate::cli::args::Cli;
use crate::cli::context::Context;

pub(crate) const EXAMPLES: &str = "\
Examples:
  source <(yahtzee completions bash)
  yahtzee completions fish > ~/.config/fish/completions/yahtzee.fish";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The shell to complete for
    shell: clap_complete::Shell,
}

pub(crate) fn run(args: Args, _: &Context) -> Result<()> {
    // The generator panics on a failed write, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "yahtzee", &mut script);
    let mut out = std::io::stdout().lock();
    Ok(out.write_all(&script).and_then(|()| out.flush())?)
}
