//! Handles Ctrl-C and SIGTERM. A signal ends an idle program at once. While a [`Busy`] guard lives, the first signal
//! only sets [`exit_status`], which the work polls so that it can clean up and stop.

use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

/// Whether no work is running that has to clean up before the program ends.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EXIT_STATUS: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static BUSY_COUNT: Mutex<usize> = Mutex::new(0);

/// Once a signal has come, the status that shells report for a program that it ended.
pub(super) fn exit_status() -> Option<u8> {
    IS_INTERRUPTED.load(SeqCst).then(|| EXIT_STATUS.load(SeqCst) as u8)
}

/// At a prompt the terminal sends Ctrl-C as a key, and no signal comes.
pub(super) fn note_ctrl_c() {
    EXIT_STATUS.store(128 + SIGINT as usize, SeqCst);
    IS_INTERRUPTED.store(true, SeqCst);
}

/// While one lives, a first signal asks the work to stop, where it would otherwise end the program at once.
pub(super) struct Busy(());

fn change_busy_count(change: isize) {
    let mut busy_count = BUSY_COUNT.lock().unwrap_or_else(PoisonError::into_inner);
    *busy_count = busy_count.strict_add_signed(change);
    IS_IDLE.store(*busy_count == 0, SeqCst);
}

impl Busy {
    pub fn begin() -> Self {
        static HANDLERS: Once = Once::new();
        // A hang-up is left alone, so that `nohup` works.
        let handle = |signal| {
            let status = 128 + signal;
            flag::register_conditional_shutdown(signal, status, Arc::clone(&IS_IDLE))?;
            flag::register_conditional_shutdown(signal, status, Arc::clone(&IS_INTERRUPTED))?;
            flag::register_usize(signal, Arc::clone(&EXIT_STATUS), status as usize)?;
            flag::register(signal, Arc::clone(&IS_INTERRUPTED)).map(drop)
        };
        // Without the handlers a signal still ends the program, only less tidily.
        HANDLERS.call_once(|| drop([SIGINT, SIGTERM].into_iter().try_for_each(handle)));
        change_busy_count(1);
        Self(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        change_busy_count(-1);
    }
}
