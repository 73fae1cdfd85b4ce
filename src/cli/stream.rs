//! Answering lines on every core, in their order.
//!
//! Each worker reads the lines that are waiting, answers them, and writes them if it is their turn. So a lone line is
//! answered by the thread that read it, with no hand-over. The workers are not rayon's, which would take up a second
//! request in the middle of a first one's solve.

use std::collections::BTreeMap;
use std::io::{Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, mpsc};
use std::time::{Duration, Instant};

use anyhow::Result;

use super::console::{LineReader, unreadable_input};
use crate::text::Error;

/// A batch grows while it takes less than this, so quick lines share a write and slow ones are spread over the workers.
const BATCH_TIME: Duration = Duration::from_millis(2);
const MOST_LINES: usize = 128;
/// The batches of each worker that may wait for a slow one before them. With `MOST_LINES`, this bounds the memory.
const MOST_AHEAD: usize = 4;

struct LineServer<R, W, F> {
    /// And the number of the next batch.
    input: Mutex<(LineReader<R>, u64)>,
    output: Mutex<Outbox<W>>,
    written: Condvar,
    most_waiting: usize,
    answer: F,
}

struct Outbox<W> {
    out: W,
    next: u64,
    waiting: BTreeMap<u64, String>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Writes a line for each line that is not blank, until the input ends or something fails.
pub(super) fn serve<R, W, F>(input: R, out: W, workers: usize, answer: F) -> Result<()>
where
    R: Read + Send + 'static,
    W: Write + Send + 'static,
    F: Fn(Result<&str, Error>) -> Result<String> + Send + Sync + 'static,
{
    let server = Arc::new(LineServer {
        input: Mutex::new((LineReader::new(input), 0)),
        output: Mutex::new(Outbox { out, next: 0, waiting: BTreeMap::new() }),
        written: Condvar::new(),
        most_waiting: workers * MOST_AHEAD,
        answer,
    });
    // They are not joined, since after one fails another may wait for input for good.
    let (ended, outcomes) = mpsc::channel();
    for _ in 0..workers {
        let (server, ended) = (Arc::clone(&server), ended.clone());
        std::thread::Builder::new().spawn(move || ended.send(catch_unwind(AssertUnwindSafe(|| server.work()))).ok())?;
    }
    outcomes.iter().take(workers).try_for_each(|outcome| outcome.unwrap_or_else(|broken| resume_unwind(broken)))
}

impl<R: Read, W: Write, F: Fn(Result<&str, Error>) -> Result<String>> LineServer<R, W, F> {
    fn work(&self) -> Result<()> {
        let (mut lines, mut most_lines) = (Vec::new(), 1);
        while let Some(number) = self.read(&mut lines, most_lines)? {
            let (started, taken, mut replies) = (Instant::now(), lines.len(), String::new());
            for line in lines.drain(..).filter(|line| !line.as_ref().is_ok_and(|line| line.trim().is_empty())) {
                replies.extend([&(self.answer)(line.as_deref().map_err(Error::clone))?, "\n"]);
            }
            most_lines = if started.elapsed() < BATCH_TIME { (2 * taken).min(MOST_LINES) } else { taken.div_ceil(4) };
            self.write(number, replies)?;
        }
        Ok(())
    }

    /// Waits for one line, and takes more only if they have come. Returns the number of the batch.
    fn read(&self, lines: &mut Vec<Result<String, Error>>, most_lines: usize) -> Result<Option<u64>, Error> {
        let (reader, batches) = &mut *lock(&self.input);
        while (lines.is_empty() || (lines.len() < most_lines && reader.has_line()))
            && let Some(line) = reader.next().map_err(unreadable_input)?
        {
            lines.push(line);
        }
        Ok((!lines.is_empty()).then(|| std::mem::replace(batches, *batches + 1)))
    }

    fn write(&self, number: u64, replies: String) -> Result<()> {
        let is_full = |outbox: &mut Outbox<W>| number != outbox.next && outbox.waiting.len() >= self.most_waiting;
        let outbox = &mut *self.written.wait_while(lock(&self.output), is_full).unwrap_or_else(PoisonError::into_inner);
        outbox.waiting.insert(number, replies);
        while let Some(replies) = outbox.waiting.remove(&outbox.next) {
            outbox.out.write_all(replies.as_bytes()).and_then(|()| outbox.out.flush())?;
            outbox.next += 1;
        }
        self.written.notify_all();
        Ok(())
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
        let reader = std::thread::spawn(|| BufReader::new(replies).lines().map(|line| line.unwrap() + "\n").collect());
        serve(io::Cursor::new(numbered(lines)), out, 3, echo).unwrap();
        reader.join().unwrap()
    }

    /// The first three lines can only be answered side by side.
    #[test]
    fn waiting_lines_are_answered_at_once_and_written_in_order() {
        let all_three = Barrier::new(3);
        let answer = move |number| match number {
            0..3 => drop(all_three.wait()),
            _ => std::thread::sleep(Duration::from_micros(u64::from(number % 97 == 0) * 500)),
        };
        assert_eq!(replies(5000, answer), numbered(5000));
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
                std::thread::sleep(Duration::from_millis(300));
                assert!(answered.load(SeqCst) <= 3 * (MOST_AHEAD + 1) * MOST_LINES);
            }
        };
        assert_eq!(replies(20_000, answer), numbered(20_000));
    }
}
