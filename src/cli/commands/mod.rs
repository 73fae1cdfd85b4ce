//! One module for each command. A module has the `EXAMPLES` of its help, its `Args`, and `run`, which asks the engine
//! and prints the reply. The `Args` of a question are its request, with any flags that only a terminal has, such as
//! those for files.

mod advise;
mod cache;
mod compare;
mod completions;
mod drill;
mod engine;
mod expect;
mod export;
mod guide;
mod odds;
mod play;
mod reels;
mod review;
mod rules;
mod simulate;
mod solve;
mod standings;
mod stats;
mod tips;

use clap::Subcommand;

use super::args::Format;
use super::context::Context;

/// Declares each command beside the module that runs it, with the formats that it can answer in.
macro_rules! commands {
    ($($(#[$about:meta])* $name:ident($module:ident) in $($format:ident)|+,)+) => {
        #[derive(Subcommand)]
        pub(super) enum Command {
            $($(#[$about])* #[command(before_help = $module::EXAMPLES)] $name(Box<$module::Args>),)+
        }

        impl Command {
            pub fn run(self, context: &Context) -> anyhow::Result<()> {
                match self {
                    $(Self::$name(args) => {
                        context.check_format(stringify!($module), &[$(Format::$format),+])?;
                        $module::run(*args, context)
                    })+
                }
            }
        }
    };
}

commands! {
    /// What to keep or score, with every move ranked
    Advise(advise) in Text | Json | Csv,
    /// The expected final score of a card, between turns
    Expect(expect) in Text | Json | Csv,
    /// The chance of making each box this turn
    Odds(odds) in Text | Json | Csv,
    /// The distribution of the final score, and each box's share
    Stats(stats) in Text | Json | Csv,
    /// Each card's chance of winning
    Standings(standings) in Text | Json | Csv,
    /// What a rule is worth, and where it changes the best move
    Compare(compare) in Text | Json | Csv,
    /// Keep score for a game, with a coach
    Play(play) in Text,
    /// Grade recorded games, and tell luck from skill
    Review(review) in Text | Json | Csv,
    /// Practise the positions that lose the most
    Drill(drill) in Text,
    /// A short guide of simple rules to play by
    Guide(guide) in Text | Json,
    /// What the usual advice costs, and where it fails
    Tips(tips) in Text | Json | Csv,
    /// List the presets, or explain a rule set
    Rules(rules) in Text | Json | Csv,
    /// Enter the reels of a Yahtzee Slots toy, and get its rule file
    Reels(reels) in Text,
    /// Build a table and store it
    Solve(solve) in Text | Json | Csv,
    /// Play seeded games and matches, and grade a bot
    Simulate(simulate) in Text | Json | Csv,
    /// Answer questions as JSON Lines, for programs
    Engine(engine) in Json | Jsonl,
    /// Write values and best moves in bulk
    Export(export) in Csv | Jsonl | Text,
    /// List or clear the stored tables and books
    Cache(cache) in Text | Json | Csv,
    /// Print a completion script for a shell
    Completions(completions) in Text,
}
