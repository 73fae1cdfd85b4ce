//! The command line. Nothing outside this folder prints.

mod args;
mod bot;
mod commands;
mod console;
mod context;
pub(crate) mod fields;
mod output;
mod records;
mod render;
mod watcher;

use std::ffi::OsString;
use std::io::{self, Write};
use std::process::ExitCode;

use clap::error::ContextKind;
use clap::{CommandFactory, Parser};

use crate::dice::pips;
use crate::text::{Error, ErrorKind, plain};
use args::Cli;
use context::Context;

/// What shells report for a program that Ctrl-C ended.
const INTERRUPTED: u8 = 130;

/// Runs the `yahtzee` program on this process's arguments. It is public only so that `main` can call it.
pub fn run() -> ExitCode {
    let Err(failure) = parse_and_run() else { return ExitCode::SUCCESS };
    let (status, message) = if let Some(cause) = failure.downcast_ref::<io::Error>() {
        if cause.kind() == io::ErrorKind::BrokenPipe {
            return ExitCode::SUCCESS;
        }
        (1, format!("error: cannot write the answer: {cause}"))
    } else if let Some(usage) = failure.downcast_ref::<clap::Error>() {
        (2, usage.to_string().lines().map(plain).collect::<Vec<_>>().join("\n"))
    } else {
        match failure.downcast_ref::<Error>().map(Error::kind) {
            Some(ErrorKind::Cancelled) => (INTERRUPTED, "stopped".to_owned()),
            Some(ErrorKind::Write | ErrorKind::Bot) | None => (1, format!("error: {failure}")),
            Some(_) => (2, format!("error: {failure}")),
        }
    };
    // With standard error gone too, the status is all that can be said.
    writeln!(io::stderr(), "{message}").ok();
    ExitCode::from(status)
}

fn parse_and_run() -> anyhow::Result<()> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    // Dice in place of a command are a question for `advise`.
    let parsed = Cli::try_parse_from(&words).or_else(|usage| match usage.get(ContextKind::InvalidSubcommand) {
        Some(word) if word.to_string().trim_start_matches(['[', '(']).starts_with(|c| pips(c).is_some()) => {
            words.insert(1, "advise".into());
            Cli::try_parse_from(words)
        }
        _ => Err(usage),
    });
    match parsed {
        Ok(Cli { command: Some(command), shared }) => command.run(&Context::new(shared)?),
        Ok(_) => Ok(Cli::command().print_help()?),
        Err(help) if !help.use_stderr() => Ok(help.print()?),
        Err(usage) => Err(usage.into()),
    }
}
