//! Runs a user's bot as a child process, for `simulate`. [`BotProcess::ask`] writes a position as one line, and reads
//! the move from one line, within a time limit.

use std::io::Write;
use std::path::Path;
use std::process::Stdio;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::console::LineReader;
use super::shell::Shell;
use super::signals::{self, Busy};
use crate::engine::reply::BotPosition;
use crate::game::Position;
use crate::rules::Action;
use crate::text::{Error, ErrorKind, Result, message, quote, refuse};

/// How long a bot has to end by itself once its input is closed.
const GRACE: Duration = Duration::from_millis(500);

pub(super) struct BotProcess {
    command: String,
    timeout: Duration,
    child: Box<dyn ChildWrapper>,
    /// A thread does the writing too, since a bot that stops reading would block it.
    questions: Option<Sender<String>>,
    answers: Receiver<Result<String>>,
    _busy: Busy,
}

impl BotProcess {
    pub fn start(command: &str, timeout: Duration) -> Result<Self> {
        let words = Shell::HERE.split(command).unwrap_or_default();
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
        let cannot_start = |cause| {
            let advice = if Path::new(program).is_file() {
                "; name what runs that file, as in \"exec:python3 bot.py\", or make it \
                         executable and give its path, as in exec:./bot.py"
            } else {
                ""
            };
            Error::new(ErrorKind::Usage, format!("cannot start the bot {}: {cause}{advice}", quote(program)))
        };
        let mut child = wrapped.spawn().map_err(cannot_start)?;

        let (questions, inbox) = mpsc::channel::<String>();
        let (outbox, answers) = mpsc::channel();
        let pipes = child.stdin().take().zip(child.stdout().take().map(LineReader::new));
        std::thread::spawn(move || {
            let (mut input, mut output) = pipes?;
            for question in inbox {
                // A bot that has exited may still have output to read, so a failed write is ignored.
                input.write_all(question.as_bytes()).ok();
                outbox.send(output.next().ok()??).ok()?;
            }
            Some(())
        });
        Ok(Self { command: command.to_owned(), timeout, child, questions: Some(questions), answers, _busy: busy })
    }

    pub fn ask(&mut self, bot_position: &BotPosition, position: &Position) -> Result<Action> {
        let line =
            serde_json::to_string(bot_position).map_err(|cause| Error::new(ErrorKind::Bot, cause.to_string()))? + "\n";
        // If the send fails, the bot has stopped, and the loop below reports that.
        if let Some(questions) = &self.questions {
            questions.send(line).ok();
        }
        let asked = Instant::now();
        let fault = loop {
            match self.answers.recv_timeout(self.timeout.min(Duration::from_millis(50))) {
                _ if signals::is_interrupted() => refuse!(Cancelled, "stopped"),
                Ok(Ok(said)) => match position.read_move(&said) {
                    Ok(action) => return Ok(action),
                    Err(reason) => break message!("said ", quote(&said), ", which is not legal: ", reason.message()),
                },
                Ok(Err(reason)) => break message!("said something unreadable: {reason}"),
                Err(RecvTimeoutError::Timeout) if asked.elapsed() < self.timeout => {}
                Err(RecvTimeoutError::Timeout) => {
                    let timeout = self.timeout;
                    break message!("said nothing for {timeout:?}; flush after each line, or raise --bot-timeout");
                }
                Err(RecvTimeoutError::Disconnected) => match self.wait() {
                    Some(status) => break message!("exited without a move ({status})"),
                    None => break message!("closed its output without a move"),
                },
            }
        };
        let game = bot_position.game.map_or(String::new(), |game| format!("in game {game}, "));
        let bot = quote(&self.command);
        refuse!(Bot; "{game}the bot {bot} ", fault, ". The position: ", position.question())
    }

    /// Waits up to [`GRACE`] for the bot to exit.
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

impl Drop for BotProcess {
    fn drop(&mut self) {
        self.questions = None;
        self.wait();
        // This fails only if the whole group has ended already.
        self.child.start_kill().ok();
        // The child's own `wait` would never return on Windows: it blocks for a message from the job, and each
        // `try_wait` has taken one.
        self.wait();
    }
}
