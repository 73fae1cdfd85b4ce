//! A user's bot as a child process: a position a line in, a move a line out.

use std::io::{BufReader, Write};
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::render::position::command;
use super::render::reply;
use super::watcher::{Busy, is_interrupted};
use crate::game::Position;
use crate::rules::Action;
use crate::text::{Error, ErrorKind, Result, quote, read_line, refuse};

/// How long a bot has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct Bot {
    command: String,
    timeout: Duration,
    child: Box<dyn ChildWrapper>,
    /// A thread does the writing too, since a bot that stops reading would block it.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<String>>,
    _busy: Busy,
}

impl Bot {
    pub fn start(command: &str, timeout: Duration) -> Result<Self> {
        let words = shell_words::split(command).unwrap_or_default();
        let Some((program, arguments)) = words.split_first() else {
            refuse!(
                Usage,
                "{} is no command; write it as in \"exec:python3 bot.py\", with its quotes closed",
                quote(command)
            );
        };
        let mut wrapped = CommandWrap::with_new(program, |command| {
            command.args(arguments).stdin(Stdio::piped()).stdout(Stdio::piped());
        });
        // The bot gets a group of its own, so that whatever it starts ends with it.
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        let busy = Busy::begin();
        let cannot_start =
            |cause| Error::new(ErrorKind::Usage, format!("cannot start the bot {}: {cause}", quote(program)));
        let mut child = wrapped.spawn().map_err(cannot_start)?;

        let ((questions, inbox), (outbox, answers)) = (mpsc::channel::<String>(), mpsc::channel());
        let pipes = child.stdin().take().zip(child.stdout().take().map(BufReader::new));
        std::thread::spawn(move || {
            let (mut input, mut output) = pipes?;
            for question in inbox {
                // A bot that has gone may still have left its last words.
                input.write_all(question.as_bytes()).ok();
                outbox.send(read_line(&mut output).ok()??).ok()?;
            }
            Some(())
        });
        Ok(Self { command: command.to_owned(), timeout, child, questions: Some(questions), answers, _busy: busy })
    }

    /// `game` counts from 0 here, and from 1 for the bot.
    pub fn ask(&mut self, game: u64, position: &Position) -> Result<Action> {
        self.questions
            .iter()
            .for_each(|questions| drop(questions.send(format!("{}\n", reply::for_bot(game + 1, position)))));
        let asked = Instant::now();
        let fault = loop {
            match self.answers.recv_timeout(self.timeout.min(Duration::from_millis(50))) {
                _ if is_interrupted() => refuse!(Cancelled, "stopped"),
                Ok(Ok(said)) => match position.read_move(&said) {
                    Ok(action) => return Ok(action),
                    Err(reason) => break format!("said {}, which is not legal: {reason}", quote(&said)),
                },
                Ok(Err(reason)) => break format!("said something unreadable: {reason}"),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < self.timeout => {}
                Err(RecvTimeoutError::Timeout) => {
                    break format!(
                        "said nothing for {:?}; flush after each line, or raise --bot-timeout",
                        self.timeout
                    );
                }
                Err(RecvTimeoutError::Disconnected) => match self.wait() {
                    Some(status) => break format!("exited without a move ({status})"),
                    None => break "closed its output without a move".to_owned(),
                },
            }
        };
        refuse!(
            Bot,
            "in game {}, the bot {} {fault}. The position: {}",
            game + 1,
            quote(&self.command),
            command(position)
        )
    }

    fn wait(&mut self) -> Option<std::process::ExitStatus> {
        let started = Instant::now();
        loop {
            match self.child.try_wait() {
                Ok(None) if started.elapsed() < GRACE => std::thread::sleep(Duration::from_millis(2)),
                ended => return ended.ok().flatten(),
            }
        }
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.questions = None;
        self.wait();
        // These fail only if the whole group has ended already.
        self.child.start_kill().ok();
        self.child.wait().ok();
    }
}
