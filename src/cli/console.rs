//! Lines of input, and asking a person for one: with editing on a terminal, and plainly from a pipe.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Stdin, Write};
use std::path::Path;

use anyhow::Result;
use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use super::output::show;
use super::spelling::AsFlags;
use crate::text::read::decode;
use crate::text::{Error, Limit, plain};
use crate::wording::capital;

pub(super) struct Console {
    editor: Option<DefaultEditor>,
    pipe: LineReader<Stdin>,
}

/// Lines of bounded length.
pub(super) struct LineReader<R> {
    stream: BufReader<R>,
    is_mid_line: bool,
    /// A terminal tells of its end only once, however many threads come to read.
    has_ended: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(stream: R) -> Self {
        Self { stream: BufReader::with_capacity(1 << 16, stream), is_mid_line: false, has_ended: false }
    }

    /// The next line, or nothing at the end. One that is too long is refused at once, since it may never end, and the
    /// next call skips the rest of it.
    pub fn next(&mut self) -> io::Result<Option<Result<String, Error>>> {
        if self.has_ended {
            return Ok(None);
        }
        if self.is_mid_line {
            self.stream.skip_until(b'\n')?;
        }
        let mut bytes = Vec::new();
        self.stream.by_ref().take(Limit::LINE.bytes as u64 + 1).read_until(b'\n', &mut bytes)?;
        let line = bytes.strip_suffix(b"\n").unwrap_or(&bytes);
        let fits = Limit::LINE.check(line.len());
        (self.is_mid_line, self.has_ended) = (fits.is_err(), bytes.is_empty());
        Ok((!bytes.is_empty()).then(|| fits.and_then(|()| decode(line.trim_ascii_end()))))
    }

    /// Whether a whole line has come already, so that [`Self::next`] will not wait.
    pub fn has_line(&self) -> bool {
        !self.is_mid_line && self.stream.buffer().contains(&b'\n')
    }
}

pub(super) fn unreadable_input(cause: io::Error) -> Error {
    Error::reading(Path::new("standard input"), &cause)
}

/// Tells of a slip at a prompt.
pub(super) fn show_slip(error: &Error) -> io::Result<()> {
    show(|doc| doc.warning(capital(&error.message().spelled(&AsFlags))))
}

impl Console {
    pub fn new() -> Self {
        let is_terminal = io::stdin().is_terminal() && io::stdout().is_terminal();
        // Pasted lines are taken one by one, as if typed.
        let config = rustyline::Config::builder().auto_add_history(true).bracketed_paste(false).build();
        Self {
            editor: is_terminal.then(|| DefaultEditor::with_config(config).ok()).flatten(),
            pipe: LineReader::new(io::stdin()),
        }
    }

    /// The answer without its outer spaces, or nothing at Ctrl-C, Ctrl-D or the end of the input.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        loop {
            let line = match &mut self.editor {
                Some(editor) => match editor.readline(prompt) {
                    Ok(line) => Some(Limit::LINE.check(line.len()).map(|()| line)),
                    Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => continue,
                    Err(_) => None,
                },
                None => self.ask_pipe(prompt)?,
            };
            match line.transpose() {
                Ok(line) => return Ok(line.map(|line| line.trim().to_owned())),
                Err(error) => show_slip(&error)?,
            }
        }
    }

    /// A pipe echoes nothing, so the answer is written after the prompt, and the output reads as a dialogue.
    fn ask_pipe(&mut self, prompt: &str) -> Result<Option<Result<String, Error>>> {
        let mut out = io::stdout().lock();
        write!(out, "{prompt}").and_then(|()| out.flush())?;
        let line = self.pipe.next().map_err(unreadable_input)?;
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
