//! The program dies by the signal that stops it, whatever it is doing. `bots.rs` and `terminal.rs` check the same with
//! a bot and at a prompt.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::ExitStatusExt;
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use super::*;

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// An export that has begun, and that cannot end while its output is not read.
fn endless_export(sandbox: &Sandbox) -> Child {
    let mut child = sandbox.command(&["export", "positions", "--rules", SMALL, "--rows", "999999999"]).spawn().unwrap();
    child.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    child
}

#[test]
fn an_idle_program_dies_at_once() {
    for signal in [Signal::INT, Signal::TERM] {
        // The solve installs the handlers.
        let sandbox = Sandbox::with_own_cache();
        let mut engine = sandbox.command(&["engine", "--rules", SMALL]).spawn().unwrap();
        let mut input = engine.stdin.take().unwrap();
        input.write_all(b"{}\n").unwrap();
        BufReader::new(engine.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        send(&engine, signal);
        assert_eq!(engine.wait().unwrap().signal(), Some(signal.as_raw()));
    }
}

#[test]
fn a_busy_program_stops_its_work_first() {
    for signal in [Signal::INT, Signal::TERM] {
        let sandbox = Sandbox::new();
        let export = endless_export(&sandbox);
        send(&export, signal);
        let ran = export.wait_with_output().unwrap();
        assert_eq!(ran.status.signal(), Some(signal.as_raw()));
        assert!(ran.stderr.ends_with(b"stopped\n") && ran.stdout.ends_with(b"\n"));
    }
}

#[test]
fn a_second_signal_ends_work_that_cannot_stop() {
    let sandbox = Sandbox::new();
    let mut export = endless_export(&sandbox);
    // Two signals that are pending together count as one, so this sends as many as it takes.
    while export.try_wait().unwrap().is_none() {
        send(&export, Signal::INT);
        std::thread::sleep(Duration::from_millis(10));
    }
    assert_eq!(export.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}

/// Ctrl-C ends the whole of a pipeline.
#[test]
fn a_closed_pipe_does_not_hide_the_signal() {
    let sandbox = Sandbox::new();
    let mut export = endless_export(&sandbox);
    send(&export, Signal::INT);
    drop(export.stdout.take());
    assert_eq!(export.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
}
