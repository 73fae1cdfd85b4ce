//! The flags that every command takes.

use std::path::PathBuf;

use clap::{Args, ColorChoice, ValueEnum};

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
