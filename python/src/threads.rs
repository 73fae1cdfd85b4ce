//! Runs long work on a pool of threads, while the calling thread releases the GIL and watches for Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};
use yahtzee_solver::{Engine, Error};

use crate::raised;

/// How often a caller that waits lets Python handle its signals.
const SIGNAL_INTERVAL: Duration = Duration::from_millis(50);

/// The pool of this process.
///
/// A forked process inherits a pool without its threads, and would wait on it forever. So each process makes its own,
/// and rayon's global pool, which cannot be replaced, is never used. A fork needs the GIL, so it cannot happen while
/// the lock is held.
fn pool(_: Python) -> PyResult<&'static ThreadPool> {
    static POOL: Mutex<Option<(u32, &ThreadPool)>> = Mutex::new(None);
    let process = std::process::id();
    let mut known = POOL.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((owner, pool)) = *known
        && owner == process
    {
        return Ok(pool);
    }
    let built = ThreadPoolBuilder::new().build().map_err(|cause| PyRuntimeError::new_err(cause.to_string()))?;
    Ok(known.insert((process, Box::leak(Box::new(built)))).1)
}

/// Runs a job with an engine. A job that `is_quick` must need no thread but the caller's, and keeps the GIL.
///
/// If a signal handler raises an exception meanwhile, as that of Ctrl-C does, the job is stopped and the exception is
/// returned.
pub(crate) fn run<T: Send>(
    py: Python,
    engine: &Engine,
    is_quick: bool,
    job: impl FnOnce(&Engine) -> Result<T, Error> + Send,
) -> PyResult<T> {
    if is_quick {
        return job(engine).map_err(raised);
    }
    let pool = pool(py)?;
    let stop = Arc::new(AtomicBool::new(false));
    let engine = engine.stopping_on(Arc::clone(&stop));
    let (sender, receiver) = mpsc::channel();
    // The scope ends only once the job has.
    let result = py.detach(move || {
        pool.in_place_scope(|scope| {
            scope.spawn(move |_| drop(sender.send(job(&engine))));
            wait(&receiver).inspect_err(|_| stop.store(true, Ordering::Relaxed))
        })
    });
    result?.map_err(raised)
}

fn wait<T>(receiver: &mpsc::Receiver<T>) -> PyResult<T> {
    loop {
        match receiver.recv_timeout(SIGNAL_INTERVAL) {
            Ok(result) => return Ok(result),
            // An interpreter that is shutting down has no signals to handle.
            Err(RecvTimeoutError::Timeout) => Python::try_attach(|py| py.check_signals()).unwrap_or(Ok(()))?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the work ended with no result"));
            }
        }
    }
}
