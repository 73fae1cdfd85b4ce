//! The commands, and the flags that they share.

use std::path::PathBuf;

use clap::{Args, ColorChoice, Parser, Subcommand, ValueEnum};

use super::commands::{
    advise, cache, compare, completions, drill, engine, expect, export, odds, play, reels, review, rules, simulate,
    solve, stats,
};
use super::context::Context;

const EXAMPLES: &str = "\
Examples:
  yahtzee advise 11666                        what to keep after the first roll
  yahtzee advise 23446 --roll 2 --card \"ones=3 fives=15 fh=25\"
  yahtzee play                                keep score, with a coach
  yahtzee stats --score 231                   is 231 good?
  yahtzee compare                             what the joker rule is worth
  yahtzee advise --help                       more examples, for any command";

#[derive(Parser)]
#[command(name = "yahtzee", bin_name = "yahtzee", version, before_help = EXAMPLES)]
#[command(about = "The exact best move for any position in Yahtzee and Yahtzee Slots")]
pub(super) struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    #[command(flatten)]
    pub shared: Shared,
}

#[derive(Args)]
#[command(next_help_heading = "For every command")]
pub(super) struct Shared {
    /// A preset or a .toml file, then any changes: official,rolls=4 [default: $YAHTZEE_RULES, or official]
    #[arg(long, global = true)]
    pub rules: Option<String>,
    /// csv is for answers that are tables, and jsonl for export [default: text]
    #[arg(long, global = true, ignore_case = true)]
    pub format: Option<Format>,
    /// Use a file from `solve --out`, and the rules that it carries
    #[arg(long, global = true, value_name = "FILE")]
    pub table: Option<PathBuf>,
    /// How many threads to use [default: one for each core]
    #[arg(long, global = true, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// Refuse work that needs more memory than this
    #[arg(long, global = true, value_name = "SIZE", default_value = "2GiB", value_parser = parse_size)]
    pub max_memory: u64,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto")]
    pub color: ColorChoice,
    /// No progress bars and no notes
    #[arg(long, short, global = true)]
    pub quiet: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub(super) enum Format {
    Text,
    Json,
    Csv,
    Jsonl,
}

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
    /// What a rule is worth, and where it changes the best move
    Compare(compare) in Text | Json | Csv,
    /// Keep score for a game, with a coach
    Play(play) in Text,
    /// Grade recorded games, and tell luck from skill
    Review(review) in Text | Json | Csv,
    /// Practise the positions that lose the most
    Drill(drill) in Text,
    /// List the presets, or explain a rule set
    Rules(rules) in Text | Json | Csv,
    /// Enter the reels of a Yahtzee Slots toy, and get its rule file
    Reels(reels) in Text,
    /// Build a table and store it
    Solve(solve) in Text | Json | Csv,
    /// Play seeded games and matches, and mark a bot
    Simulate(simulate) in Text | Json | Csv,
    /// Answer questions as JSON Lines, for programs
    Engine(engine) in Json | Jsonl,
    /// Write values and best moves in bulk
    Export(export) in Csv | Jsonl | Text,
    /// List or clear the stored tables
    Cache(cache) in Text | Json | Csv,
    /// Print a completion script for a shell
    Completions(completions) in Text,
}

fn parse_size(typed: &str) -> Result<u64, &'static str> {
    let (number, unit) = typed.split_at(typed.find(char::is_alphabetic).unwrap_or(typed.len()));
    let unit = unit.trim().to_lowercase();
    let power = |prefix| ["", "k", "m", "g", "t"].iter().position(|&known| known == prefix).map(|power| power as u32);
    let bytes = match unit.strip_suffix("ib") {
        Some(prefix) => power(prefix).map(|power| 1024u64.pow(power)),
        None => match unit.strip_suffix('b') {
            Some(prefix) => power(prefix).map(|power| 1000u64.pow(power)),
            None => power(&unit).map(|power| 1024u64.pow(power)),
        },
    };
    let number = number.trim().parse::<f64>().ok().filter(|&number| number > 0.0);
    number
        .zip(bytes)
        .map(|(number, bytes)| (number * bytes as f64).ceil() as u64)
        .ok_or("use a size such as 512MiB, 2GiB or 2G")
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    use super::*;

    #[test]
    fn the_flags_do_not_clash() {
        Cli::command().debug_assert();
    }

    #[test]
    fn sizes_take_binary_and_decimal_units() {
        assert_eq!(
            ["512MiB", "2G", "1.5 gib", "3MB", "7"].map(|size| parse_size(size).unwrap()),
            [1 << 29, 1 << 31, 3 << 29, 3_000_000, 7]
        );
        assert!(["", "0", "-1G", "lots", "2X", "NaN"].iter().all(|size| parse_size(size).is_err()));
    }
}
