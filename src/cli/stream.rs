//! Answers lines on every core, and writes the replies in order. `yahtzee engine` runs on [`serve`].
//!
//! Each worker reads a line, answers it, and writes all the replies whose turn has come. So a lone line is answered by
//! the thread that read it, with no hand-over. The workers are not rayon's, which would take up a second request in the
//! middle of a first one's solve.

use std::io::{BufWriter, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use rustc_hash::FxHashMap;

use super::console::{LineReader, unreadable_input};
use crate::text::Error;

/// While more lines are waiting, replies share a write, and each is held back about this long at most.
const HELD_BACK: Duration = Duration::from_millis(2);
/// The replies that may wait for a slow one before them. This bounds the memory.
const MOST_AHEAD: usize = 1024;

struct LineServer<R, W: Write, F> {
    /// The reader, and the number of the next line.
    input: Mutex<(LineReader<R>, u64)>,
    output: Mutex<Outbox<W>>,
    has_room: Condvar,
    answer: F,
}

struct Outbox<W: Write> {
    out: BufWriter<W>,
    next: u64,
    ahead: FxHashMap<u64, Numbered<String>>,
    is_flush_due: bool,
}

/// A line, or its reply.
struct Numbered<T> {
    number: u64,
    /// Whether no other line had come when it was read, so that its sender may be waiting.
    is_last: bool,
    text: T,
}

/// A message from a worker to the main thread.
enum Report {
    HeldBack,
    Ended(thread::Result<Result<()>>),
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a line for each line that is not blank, until the input ends or something fails.
pub(super) fn serve<R, W, F>(input: R, out: W, mut workers: usize, answer: F) -> Result<()>
where
    R: Read + Send + 'static,
    W: Write + Send + 'static,
    F: Fn(Result<&str, Error>) -> Result<String> + Send + Sync + 'static,
{
    let out = BufWriter::with_capacity(1 << 16, out);
    let server = Arc::new(LineServer {
        input: Mutex::new((LineReader::new(input), 0)),
        output: Mutex::new(Outbox { out, next: 0, ahead: FxHashMap::default(), is_flush_due: false }),
        has_room: Condvar::new(),
        answer,
    });
    // They are not joined, since after one fails another may wait for input for good.
    let (reporter, reports) = mpsc::channel();
    for _ in 0..workers {
        let server = Arc::clone(&server);
        let reporter = reporter.clone();
        let work = move || reporter.send(Report::Ended(catch_unwind(AssertUnwindSafe(|| server.work(&reporter)))));
        thread::Builder::new().spawn(work)?;
    }
    while workers > 0 {
        let report = reports.recv()?;
        if matches!(report, Report::HeldBack) {
            thread::sleep(HELD_BACK);
        }
        let outbox = &mut *lock(&server.output);
        outbox.is_flush_due = false;
        outbox.out.flush()?;
        if let Report::Ended(outcome) = report {
            outcome.unwrap_or_else(|broken| resume_unwind(broken))?;
            workers -= 1;
        }
    }
    Ok(())
}

impl<R: Read, W: Write, F: Fn(Result<&str, Error>) -> Result<String>> LineServer<R, W, F> {
    fn work(&self, reporter: &Sender<Report>) -> Result<()> {
        while let Some(Numbered { number, is_last, text }) = self.read()? {
            let text = (self.answer)(text.as_deref().map_err(Error::clone))?;
            if self.write(Numbered { number, is_last, text })? {
                // This fails only once the stream has stopped.
                reporter.send(Report::HeldBack).ok();
            }
        }
        Ok(())
    }

    fn read(&self) -> Result<Option<Numbered<Result<String, Error>>>, Error> {
        let (reader, lines) = &mut *lock(&self.input);
        while let Some(text) = reader.next().map_err(unreadable_input)? {
            if !text.as_ref().is_ok_and(|line| line.trim().is_empty()) {
                let number = std::mem::replace(lines, *lines + 1);
                return Ok(Some(Numbered { number, is_last: !reader.has_line(), text }));
            }
        }
        Ok(None)
    }

    /// Returns whether the main thread has to be asked for a flush.
    fn write(&self, reply: Numbered<String>) -> Result<bool> {
        let is_full = |outbox: &mut Outbox<W>| reply.number != outbox.next && outbox.ahead.len() >= MOST_AHEAD;
        let outbox =
            &mut *self.has_room.wait_while(lock(&self.output), is_full).unwrap_or_else(PoisonError::into_inner);
        // Workers wait only when the outbox is full, and notifying nobody would still cost a system call.
        if reply.number == outbox.next && outbox.ahead.len() >= MOST_AHEAD {
            self.has_room.notify_all();
        }
        outbox.ahead.insert(reply.number, reply);
        while let Some(reply) = outbox.ahead.remove(&outbox.next) {
            outbox.out.write_all((reply.text + "\n").as_bytes())?;
            outbox.next += 1;
            if reply.is_last {
                outbox.out.flush()?;
            }
        }
        Ok(!outbox.out.buffer().is_empty() && !std::mem::replace(&mut outbox.is_flush_due, true))
    }
}

#[cfg(test)]
mod tests {
    use std::io::{self, BufRead, BufReader};
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    fn numbered(lines: usize) -> String {
        (0..lines).map(|number| format!("{number}\n")).collect()
    }

    fn replies(lines: usize, answer: impl Fn(usize) + Send + Sync + 'static) -> String {
        let (replies, out) = io::pipe().unwrap();
        let echo = move |line: Result<&str, Error>| Ok(line.inspect(|line| answer(line.parse().unwrap()))?.to_owned());
        let reader = thread::spawn(|| BufReader::new(replies).lines().map(|line| line.unwrap() + "\n").collect());
        serve(io::Cursor::new(numbered(lines)), out, 3, echo).unwrap();
        reader.join().unwrap()
    }

    /// The first three lines can only be answered side by side.
    #[test]
    fn waiting_lines_are_answered_at_once_and_written_in_order() {
        let all_three = Barrier::new(3);
        let answer = move |number| match number {
            0..3 => drop(all_three.wait()),
            _ => thread::sleep(Duration::from_micros(u64::from(number % 97 == 0) * 500)),
        };
        assert_eq!(replies(5000, answer), numbered(5000));
    }

    /// The last two can only be answered side by side, and only once the replies before them have been read.
    #[test]
    fn slow_lines_after_quick_ones_are_spread_and_hold_back_no_earlier_reply() {
        let (replies, out) = io::pipe().unwrap();
        let meeting = Arc::new(Barrier::new(3));
        let reader = Arc::clone(&meeting);
        let reader = thread::spawn(move || {
            let mut lines = BufReader::new(replies).lines();
            assert_eq!(lines.nth(999).unwrap().unwrap(), "999");
            reader.wait();
            lines.count()
        });
        let answer = move |line: Result<&str, Error>| {
            let line = line?;
            (line.len() == 4).then(|| meeting.wait());
            Ok(line.to_owned())
        };
        serve(io::Cursor::new(numbered(1002)), out, 2, answer).unwrap();
        assert_eq!(reader.join().unwrap(), 2);
    }

    /// As a terminal does after Ctrl-D, this goes on to give more.
    struct Typed(std::vec::IntoIter<&'static str>);

    impl Read for Typed {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.next().unwrap_or_default().as_bytes().read(buffer)
        }
    }

    #[test]
    fn one_end_of_the_input_stops_every_worker() {
        let (replies, out) = io::pipe().unwrap();
        serve(Typed(vec!["before\n", "", "after\n"].into_iter()), out, 3, |line| Ok(line?.to_owned())).unwrap();
        assert_eq!(io::read_to_string(replies).unwrap(), "before\n");
    }

    #[test]
    fn only_a_bounded_number_of_lines_run_ahead_of_a_slow_one() {
        let answered = AtomicUsize::new(0);
        let answer = move |number| {
            answered.fetch_add(1, SeqCst);
            if number == 0 {
                thread::sleep(Duration::from_millis(300));
                assert!(answered.load(SeqCst) <= MOST_AHEAD + 3);
            }
        };
        assert_eq!(replies(20_000, answer), numbered(20_000));
    }
}
