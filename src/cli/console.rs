//! Asking a person for a line: with editing on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, IsTerminal, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::output::show;
use crate::text::{Error, ErrorKind, Limit, plain, read_line};

pub(super) struct Console(Option<DefaultEditor>);

/// The next line of standard input, or nothing at its end. A line that is too long is refused at once, since it may
/// never end, and the next call skips the rest of it.
pub(super) fn next_line() -> Result<Option<Result<String, Error>>, Error> {
    static IS_MID_LINE: AtomicBool = AtomicBool::new(false);
    let mut input = io::stdin().lock();
    let skipped = IS_MID_LINE.load(Relaxed).then(|| input.skip_until(b'\n')).transpose();
    let line = skipped.and_then(|_| read_line(&mut input));
    IS_MID_LINE.store(matches!(&line, Ok(Some(Err(error))) if error.kind() == ErrorKind::Limit), Relaxed);
    line.map_err(|cause| Error::reading(Path::new("standard input"), &cause))
}

impl Console {
    pub fn new() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        // Pasted lines are taken one by one, as if typed.
        let config = rustyline::Config::builder().auto_add_history(true).bracketed_paste(false).build();
        Self(is_terminal.then(|| DefaultEditor::with_config(config).ok()).flatten())
    }

    /// The answer without its outer spaces, or nothing at Ctrl-C, Ctrl-D or the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            let line = match &mut self.0 {
                Some(editor) => match editor.readline(prompt) {
                    Ok(line) => Some(Limit::LINE.check(line.len()).map(|()| line)),
                    Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => continue,
                    Err(_) => None,
                },
                None => Self::ask_pipe(prompt)?,
            };
            match line.transpose() {
                Ok(line) => return Ok(line.map(|line| line.trim().to_owned())),
                Err(error) => show(|page| page.hint(error))?,
            }
        }
    }

    /// A pipe echoes nothing, so the answer is written after the prompt, and the output reads as a dialogue.
    fn ask_pipe(prompt: &str) -> Result<Option<Result<String, Error>>> {
        let mut out = io::stdout().lock();
        write!(out, "{prompt}").and_then(|()| out.flush())?;
        let line = next_line()?;
        writeln!(out, "{}", line.iter().flatten().next().map_or(String::new(), |line| plain(line)))?;
        Ok(line)
    }
}

pub(super) fn is_yes(answer: &str) -> Option<bool> {
    match answer.to_lowercase().as_str() {
        "y" | "yes" => Some(true),
        "n" | "no" => Some(false),
        _ => None,
    }
}

/// A seed for a run that was given none.
pub(super) fn fresh_seed() -> u64 {
    use std::hash::BuildHasher;
    std::hash::RandomState::new().hash_one(std::process::id()) % 1_000_000_000
}
