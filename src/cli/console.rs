//! Reads lines of input. A [`Console`] prompts for a line, with editing on a terminal and plainly from a pipe, for
//! `play`, `drill` and `reels`. A [`LineReader`] reads lines of bounded length from any stream.

use std::io::{self, BufRead, BufReader, IsTerminal, Read, Stdin, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Result;
use rustyline::error::ReadlineError;
use rustyline::{DefaultEditor, ExternalPrinter};

use super::layout::lay_out;
use super::output::{show, show_document};
use super::signals;
use super::spelling::AsFlags;
use crate::text::read::decode;
use crate::text::{Error, Limit, escape_controls};
use crate::wording::{Document, capital};

pub(super) struct Console {
    editor: Option<DefaultEditor>,
    pipe: LineReader<Stdin>,
}

/// Lines of bounded length.
pub(super) struct LineReader<R> {
    stream: BufReader<R>,
    is_mid_line: bool,
    /// A terminal reports the end of its input only once, however many threads read it.
    has_ended: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(stream: R) -> Self {
        Self { stream: BufReader::with_capacity(1 << 16, stream), is_mid_line: false, has_ended: false }
    }

    /// The next line, or `None` at the end. A line that is too long is refused at once, since it may never end, and the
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
        self.is_mid_line = fits.is_err();
        self.has_ended = bytes.is_empty();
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

/// Adds an error to a document, as a warning.
pub(super) fn add_error(doc: &mut Document, error: &Error) {
    doc.warning(capital(&error.message().spelled(&AsFlags)));
}

/// Shows an error in what was typed at a prompt.
pub(super) fn show_error(error: &Error) -> io::Result<()> {
    show(|doc| add_error(doc, error))
}

/// Prints from another thread. On a terminal the text goes above the prompt and what has been typed at it.
#[derive(Clone)]
pub(super) struct BackgroundPrinter(Option<Arc<Mutex<dyn ExternalPrinter + Send>>>);

impl BackgroundPrinter {
    /// If the text cannot be shown, neither can the next prompt, which reports it.
    pub fn show(&self, doc: &Document) {
        match &self.0 {
            Some(printer) => drop(printer.lock().unwrap_or_else(PoisonError::into_inner).print(lay_out(doc))),
            None => drop(show_document(doc)),
        }
    }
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

    pub fn is_terminal(&self) -> bool {
        self.editor.is_some()
    }

    /// The height of the screen, which is taken to be 24 at least.
    pub fn rows(&mut self) -> usize {
        self.editor.as_mut().and_then(DefaultEditor::dimensions).map_or(0, |(_, rows)| usize::from(rows)).max(24)
    }

    /// Whether the next line of piped input has arrived already.
    pub fn has_script_ahead(&self) -> bool {
        self.pipe.has_line()
    }

    pub fn background_printer(&mut self) -> BackgroundPrinter {
        let printer = self.editor.as_mut().and_then(|editor| editor.create_external_printer().ok());
        BackgroundPrinter(printer.map(|printer| Arc::new(Mutex::new(printer)) as _))
    }

    /// The answer without its outer spaces. `None` at Ctrl-D or the end of the input, and always after Ctrl-C.
    pub fn ask(&mut self, prompt: &str) -> Result<Option<String>> {
        while !signals::is_interrupted() {
            let line = match &mut self.editor {
                Some(editor) => match editor.readline(prompt) {
                    Ok(line) => Some(Limit::LINE.check(line.len()).map(|()| line)),
                    Err(ReadlineError::Io(cause)) if cause.kind() == io::ErrorKind::InvalidData => continue,
                    Err(ReadlineError::Interrupted | ReadlineError::Signal(_)) => {
                        signals::note_ctrl_c();
                        None
                    }
                    Err(_) => None,
                },
                None => self.ask_pipe(prompt)?,
            };
            match line.transpose() {
                Ok(line) => return Ok(line.map(|line| line.trim().to_owned())),
                Err(error) => show_error(&error)?,
            }
        }
        Ok(None)
    }

    /// A pipe echoes nothing, so the answer is written after the prompt, and the output reads as a dialogue.
    fn ask_pipe(&mut self, prompt: &str) -> Result<Option<Result<String, Error>>> {
        let mut out = io::stdout().lock();
        write!(out, "{prompt}").and_then(|()| out.flush())?;
        let line = self.pipe.next().map_err(unreadable_input)?;
        writeln!(out, "{}", line.iter().flatten().next().map_or(String::new(), |line| escape_controls(line)))?;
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
