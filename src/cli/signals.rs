//! Handles Ctrl-C and SIGTERM. A signal ends an idle program at once. While a [`Busy`] guard lives, the first signal
//! only sets [`is_interrupted`], which the work polls so that it can clean up and stop. [`end_if_interrupted`] then
//! ends the program.
//!
//! Either way the program dies by the signal. A shell takes an exit, even with status 130, to mean that the program has
//! dealt with Ctrl-C, and goes on with its loop or script.

use std::ffi::c_int;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, LazyLock, Mutex, Once, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};

/// Whether no work is running that has to clean up before the program ends.
static IS_IDLE: LazyLock<Arc<AtomicBool>> = LazyLock::new(|| Arc::new(AtomicBool::new(true)));
static IS_INTERRUPTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
/// The signal that came, or 0 if Ctrl-C came as a key.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
static BUSY_COUNT: Mutex<usize> = Mutex::new(0);

pub(super) fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(SeqCst)
}

/// At a prompt the terminal sends Ctrl-C as a key, and no signal comes.
pub(super) fn note_ctrl_c() {
    IS_INTERRUPTED.store(true, SeqCst);
}

/// Ends the program by the signal that interrupted it, if one did. No destructor runs after this.
pub(super) fn end_if_interrupted() {
    if !is_interrupted() {
        return;
    }
    let mut signal = SIGNAL.load(SeqCst) as c_int;
    if signal == 0 {
        signal = SIGINT;
        #[cfg(unix)]
        interrupt_foreground_group();
    }
    if can_die_by_signal() {
        low_level::emulate_default_handler(signal).ok();
    }
    std::process::exit(shell_status(signal));
}

/// Sends the SIGINT that the terminal would have sent, had it not been at a prompt. A script stops only if its own
/// shell gets the signal too.
#[cfg(unix)]
fn interrupt_foreground_group() {
    use rustix::process::{Signal, getpgrp, kill_current_process_group};
    if rustix::termios::tcgetpgrp(std::io::stdin()).is_ok_and(|foreground| foreground == getpgrp()) {
        kill_current_process_group(Signal::INT).ok();
    }
}

/// Windows reports a death by a signal as status 3, and the first process of a container is immune to its own signals.
fn can_die_by_signal() -> bool {
    cfg!(unix) && std::process::id() != 1
}

/// The status that shells report for a program that a signal ended.
fn shell_status(signal: c_int) -> c_int {
    128 + signal
}

fn install_handlers(signal: c_int) -> std::io::Result<()> {
    for ends_at_once in [&IS_IDLE, &IS_INTERRUPTED] {
        if can_die_by_signal() {
            flag::register_conditional_default(signal, Arc::clone(ends_at_once))?;
        } else {
            flag::register_conditional_shutdown(signal, shell_status(signal), Arc::clone(ends_at_once))?;
        }
    }
    flag::register_usize(signal, Arc::clone(&SIGNAL), signal as usize)?;
    flag::register(signal, Arc::clone(&IS_INTERRUPTED))?;
    Ok(())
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
        // A hang-up is left alone, so that `nohup` works. Without the handlers a signal still ends the program, only
        // less tidily.
        HANDLERS.call_once(|| drop([SIGINT, SIGTERM].into_iter().try_for_each(install_handlers)));
        change_busy_count(1);
        Self(())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        change_busy_count(-1);
    }
}
