//! The `yahtzee` program. [`run`] parses the arguments, runs a command from `commands/`, and turns any failure into a
//! message and an exit status. A command gets its engine from `context.rs`, and prints the reply through `output.rs`.
//! Nothing outside this folder prints.

mod args;
mod bot;
mod cache_folder;
mod commands;
mod console;
mod context;
mod files;
mod layout;
mod output;
mod output_file;
pub mod program;
mod rows;
mod shell;
mod signals;
mod spelling;
mod stream;
mod watcher;

use std::ffi::OsString;
use std::io::{self, Write};
use std::num::{IntErrorKind, ParseIntError};

use clap::error::{ContextKind, ContextValue};
use clap::{CommandFactory, Parser};

use crate::dice::pips;
use crate::text::{Error, ErrorKind, abridged, escape_controls};
use args::Shared;
use commands::Command;
use context::Context;
use spelling::AsFlags;

const EXAMPLES: &str = "\
Examples:
  yahtzee advise 11666                        what to keep after the first roll
  yahtzee advise 23446 --roll 2 --card \"ones=3 fives=15 fh=25\"
  yahtzee play                                keep score, with a coach
  yahtzee guide                               a short guide of simple rules to play by
  yahtzee stats --score 231                   is 231 good?
  yahtzee compare                             what the joker rule is worth
  yahtzee advise --help                       more examples, for any command";

#[derive(Parser)]
#[command(name = "yahtzee", bin_name = "yahtzee", version, before_help = EXAMPLES)]
#[command(about = "The exact best move for any position in Yahtzee and its family")]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    shared: Shared,
}

/// Runs the `yahtzee` program, and returns its exit status. The first word is the program's name.
pub fn run(words: Vec<OsString>) -> u8 {
    let status = match parse_and_run(words) {
        Ok(()) => 0,
        Err(failure) => report(&failure),
    };
    // Under Python there is no Rust runtime to do this at exit.
    io::stdout().flush().ok();
    signals::end_if_interrupted();
    status
}

/// Prints the message of a failure, and returns its exit status.
fn report(failure: &anyhow::Error) -> u8 {
    let (status, message) = if let Some(cause) = failure.downcast_ref::<io::Error>() {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            return 0;
        }
        (1, format!("error: cannot write the answer: {cause}"))
    } else if let Some(usage) = failure.downcast_ref::<clap::Error>() {
        (2, usage.to_string().lines().map(|line| escape_controls(&abridged(line))).collect::<Vec<_>>().join("\n"))
    } else if let Some(error) = failure.downcast_ref::<Error>() {
        let message = format!("error: {}", error.message().spelled(&AsFlags));
        match error.kind() {
            ErrorKind::Cancelled => (1, "stopped".to_owned()),
            ErrorKind::Write | ErrorKind::Bot => (1, message),
            _ => (2, message),
        }
    } else {
        (1, format!("error: {failure}"))
    };
    // With standard error gone too, the status is all that can be said.
    writeln!(io::stderr(), "{message}").ok();
    status
}

fn parse_and_run(mut words: Vec<OsString>) -> anyhow::Result<()> {
    // Dice in place of a command stand for `advise` with those dice.
    let parsed = Cli::try_parse_from(&words).or_else(|usage| match usage.get(ContextKind::InvalidSubcommand) {
        Some(word) if word.to_string().trim_start_matches(['[', '(']).starts_with(|c| pips(c).is_some()) => {
            words.insert(1, "advise".into());
            Cli::try_parse_from(&words)
        }
        _ => Err(usage),
    });
    match parsed {
        Ok(Cli { command: Some(command), shared }) => command.run(&Context::new(shared, Cli::command)?),
        Ok(_) => Ok(Cli::command().print_help()?),
        Err(help) if !help.use_stderr() => Ok(help.print()?),
        Err(usage) => Err(with_own_hint(usage, &words).into()),
    }
}

/// Adds a hint for the flags and values that people guess, where clap has the wrong advice or none.
fn with_own_hint(mut usage: clap::Error, words: &[OsString]) -> clap::Error {
    let flag = usage.get(ContextKind::InvalidArg).map(ToString::to_string).unwrap_or_default();
    let cause = std::error::Error::source(&usage).and_then(|cause| cause.downcast_ref::<ParseIntError>());
    if let (Some(IntErrorKind::InvalidDigit), Some(value)) =
        (cause.map(ParseIntError::kind), usage.get(ContextKind::InvalidValue))
    {
        let last = if flag.starts_with("--roll ") { "; the last roll is also --rolls-left 0" } else { "" };
        let message = format!("invalid value '{value}' for '{flag}': use a whole number, in digits alone{last}");
        return clap::Error::raw(usage.kind(), message);
    }
    let hint = match flag.split('=').next() {
        Some("--left" | "--remaining" | "--rerolls" | "--rerolls-left") => {
            "for the rolls that are left use --rolls-left 1, and for the boxes --open ls,y,ch"
        }
        Some("--used") => {
            "for the boxes that are used write --filled ones,fh, or with their scores --card \"ones=3 fh=25\""
        }
        Some("--keep" | "--hold") => "to weigh a move against the best, give 'advise' --versus \"keep 33\"",
        Some(word) if word.parse::<u32>().is_ok() && words.iter().any(|it| it == "stats") => {
            "to place a final score, write --score 231"
        }
        _ => return usage,
    };
    usage.remove(ContextKind::SuggestedArg);
    usage.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![hint.into()]));
    usage
}

#[test]
fn the_flags_do_not_clash() {
    Cli::command().debug_assert();
}
