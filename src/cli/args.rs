//! The flags that every command takes, and the checks of arguments that several commands share. The flags of a question
//! are declared with its request, in `engine/`.

use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};

use crate::engine::request::RollRequest;
use crate::text::{Result, quote, refuse};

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

/// A unit is binary, as in `2GiB` or `2G`, unless it is spelled as in `2GB`.
fn parse_size(typed: &str) -> Result<u64, &'static str> {
    let config = parse_size::Config::new();
    let config = if typed.trim_end().ends_with(['b', 'B']) { config.with_decimal() } else { config.with_binary() };
    config.parse_size(typed).ok().filter(|&bytes| bytes > 0).ok_or("use a size such as 512MiB, 2GiB or 2G")
}

/// Refuses a word among the dice that has strayed from its flag. It would otherwise be blamed on the card or the dice.
pub(super) fn check_dice(roll: &RollRequest) -> Result<()> {
    let words = roll.dice.as_deref().unwrap_or_default();
    if words.len() > 1
        && let Some(word) = words.iter().find(|word| word.starts_with(char::is_alphabetic))
    {
        refuse!(
            Dice,
            "{} is no die; a flag begins with -- and takes one word, as in --roll 2, --open ls,y,ch or \
             --card \"ones=3 twos=6\"",
            quote(word)
        );
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sizes_take_binary_and_decimal_units() {
        assert_eq!(
            ["512MiB", "2G", "1.5 gib", "3MB", "7"].map(|size| parse_size(size).unwrap()),
            [1 << 29, 1 << 31, 3 << 29, 3_000_000, 7]
        );
        assert!(["", "0", "-1G", "lots", "2X", "NaN"].iter().all(|size| parse_size(size).is_err()));
    }
}
