//! `yahtzee engine`: answers JSON requests from standard input, a line each, until the input ends.

use std::io;

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::{signals, stream};
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = r#"Examples:
  echo '{"id": 1, "dice": "11666"}' | yahtzee engine
  echo '{"dice": [2,3,4,4,6], "roll": 2, "card": "fh=25"}' | yahtzee engine
  echo '{"ask": "odds", "dice": "23446"}' | yahtzee engine
  echo '{"ask": "step", "seed": 7, "input": "keep none"}' | yahtzee engine

Each line in is one request, and gets one line out: the JSON of a command, or an
error. "ask" is advise, expect, odds, stats, standings, compare, review, tips,
guide or rules, with that command's flags as keys; or step, which plays a game.
Without it, a request with dice is for advise, and one without for expect."#;

#[derive(clap::Args)]
pub(crate) struct Args {}

pub(crate) fn run(_: Args, context: &Context) -> Result<()> {
    let mut engine = context.engine()?;
    if context.rules().is_stated() {
        let rules = context.rules().check(&engine)?;
        engine = engine.with_rules(rules);
    }
    stream::serve(io::stdin(), io::stdout(), rayon::current_num_threads(), move |line| {
        let reply = engine.reply_to(line);
        // A signal ends the stream, and not only the request that it stopped.
        if signals::is_interrupted() {
            refuse!(Cancelled, "stopped");
        }
        Ok(reply)
    })
}
