//! The prompts, and what else only a terminal shows, through a pseudo-terminal.

use std::fs::File;
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use rustix::process::Signal;
use rustix::pty::{OpenptFlags, grantpt, openpt, ptsname, unlockpt};
use rustix::termios::{Winsize, tcsetwinsize};

use super::*;

/// Only a program that hangs comes near it.
const PATIENCE: Duration = Duration::from_secs(60);

struct Terminal {
    child: Child,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    unread: Vec<u8>,
}

impl Terminal {
    fn open(sandbox: &Sandbox, args: &[&str]) -> Self {
        Self::run(sandbox.command(args))
    }

    fn run(mut command: Command) -> Self {
        let master = openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        grantpt(&master).and_then(|()| unlockpt(&master)).unwrap();
        let slave =
            File::options().read(true).write(true).open(ptsname(&master, []).unwrap().to_str().unwrap()).unwrap();
        tcsetwinsize(&slave, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let [input, out, err] = [(); 3].map(|()| slave.try_clone().unwrap());
        let child = command.env("TERM", "xterm").stdin(input).stdout(out).stderr(err).spawn().unwrap();
        let keyboard = File::from(master);
        let (sender, output) = channel();
        let mut screen = keyboard.try_clone().unwrap();
        let mut bytes = [0; 4096];
        std::thread::spawn(move || {
            while let Ok(length @ 1..) = screen.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        Self { child, keyboard, output, unread: Vec::new() }
    }

    /// Types some keys, and reads on until a text has been shown. Gives all that came before it.
    #[track_caller]
    fn exchange(&mut self, keys: &str, wanted: &str) -> String {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        loop {
            if let Some(place) = self.unread.windows(wanted.len()).position(|part| part == wanted.as_bytes()) {
                return String::from_utf8(self.unread.drain(..place + wanted.len()).collect()).unwrap();
            }
            match self.output.recv_timeout(PATIENCE) {
                Ok(bytes) => self.unread.extend(bytes),
                Err(_) => panic!("'{wanted}' is not in: {}", String::from_utf8_lossy(&self.unread)),
            }
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.child.kill().and_then(|()| self.child.wait()).ok();
    }
}

#[test]
fn typos_are_corrected_at_the_prompt_and_whole_turns_are_not_lost_unasked() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &["play", "Ada", "Bo", "--rules", SMALL, "--out", "g.txt"]);
    terminal.exchange("", "Ada, turn 1, roll 1 of 3: dice> ");
    terminal.exchange("12567\x7f6\r", "[keep 66]> ");
    terminal.exchange("+136\r", "[keep 666]> ");
    terminal.exchange("sixes\rfh\r12 sixes\r", "type: fix Ada 12 sixes");
    terminal.exchange("chance 20\r", "Bo, turn 2");
    terminal.exchange("undo 3 turns\r", "Ada, turn 1");
    terminal.exchange("sixes 24\r", "loses 2 later turns for good");
    terminal.exchange("\r", "Ada, turn 1");
    terminal.exchange("y\r", "Go on? [y/N]> ");
    terminal.exchange("redo\rfix sixes 24\r", "Sixes is 24, not 18");
    terminal.exchange("undo 2 turns\ry\r", "Go on? [y/N]> ");
    terminal.exchange("y\r", "Ada, turn 2");
    terminal.exchange("\x03", "Go on with: yahtzee play --resume g.txt");
    assert_eq!(terminal.child.wait().unwrap().signal(), Some(Signal::INT.as_raw()));
    assert!(sandbox.read_game("g.txt").ends_with("\nAda: 12566 keep 66, 13666 score sixes\nBo: score yahtzee=50\n"));
}

#[test]
fn the_prompt_comes_before_chances_that_are_not_ready() {
    let sandbox = Sandbox::with_own_cache();
    let mut terminal = Terminal::open(&sandbox, &["play", "Ada", "Bo", "--threads", "1"]);
    terminal.exchange("", "dice> ");
    // On one thread the opening book takes seconds, and the two lines are typed ahead.
    let screen = terminal.exchange("y\rfh\r", "Ada, turn 2, roll 1 of 3: dice> ");
    assert!(screen.contains("After round 1") && !screen.contains('%'), "{screen}");
    terminal.exchange("123", "Chance to win, after round 1: Ada 76%, Bo 24%.");
    terminal.exchange("45\r", "[score large-straight]> ");
    terminal.exchange("\x04", "Go on with");
    assert_eq!(terminal.child.wait().unwrap().code(), Some(0));
}

#[test]
fn the_number_of_rolls_is_asked_for_until_it_is_given() {
    let sandbox = Sandbox::new();
    let rules = format!("{SMALL},spare_rolls.start=1");
    let mut terminal = Terminal::open(&sandbox, &["play", "--rules", &rules, "--out", "game.txt"]);
    terminal.exchange("", "dice> ");
    terminal.exchange("twos 6\r", "from 1 to 4? [3]> ");
    terminal.exchange("undo\r", "That turn was not entered.");
    terminal.exchange("sixes 18\r", "from 1 to 4? [3]> ");
    for wrong in ["y\r", "5\r"] {
        terminal.exchange(wrong, "Type the number of rolls");
    }
    terminal.exchange("in 4 rolls\r", "No bonus rolls in hand.");
    assert!(sandbox.read_game("game.txt").ends_with("\n\nscore sixes=18 rolls=4\n"));
}

#[test]
fn quitting_a_game_that_is_not_saved_offers_another_place() {
    let sandbox = Sandbox::new();
    let mut terminal = Terminal::open(&sandbox, &["play", "--rules", SMALL]);
    terminal.exchange("", "dice> ");
    std::fs::remove_dir_all(sandbox.path("data")).unwrap();
    terminal.exchange("fh\rquit\r", "Another file to save it in");
    terminal.exchange("nowhere/g.txt\r", "Cannot write 'nowhere/g.txt'");
    terminal.exchange("g.txt\r", "Go on with: yahtzee play --resume g.txt");
    assert!(sandbox.read("g.txt").ends_with("score full-house=25\n"));
}

#[test]
fn a_silent_coach_asks_once_whether_dice_were_final() {
    const QUESTION: &str = "final dice, after rolling again? [Y/n]> ";
    for (answer, is_lossless) in [("\r", true), ("n\r", false)] {
        let sandbox = Sandbox::new();
        let mut terminal = Terminal::open(&sandbox, &["play", "--coach", "quiet", "--out", "g.txt"]);
        terminal.exchange("", "dice> ");
        // To stop at a Large Straight is right, so it raises no question.
        assert!(terminal.exchange("12345\rls\r33345\rthrees\r", QUESTION).contains("40 in Large Straight"));
        terminal.exchange(&format!("{answer}quit\r"), "Go on with");
        terminal.child.wait().unwrap();
        let mut terminal = Terminal::open(&sandbox, &["play", "--resume", "g.txt"]);
        terminal.exchange("", "dice> ");
        assert!(!terminal.exchange("66612\rsixes\r", "turn 4").contains(QUESTION));
        assert_eq!(sandbox.json(&["review", "g.txt"])["games"][0]["loss"] == 0.0, is_lossless);
    }
}

/// `setsid` makes the terminal the shell's own, so that Ctrl-C sends a signal wherever no prompt reads it as a key.
#[test]
#[cfg(target_os = "linux")]
fn ctrl_c_ends_a_script_that_runs_the_program() {
    let cases = [
        ("play", "dice> ", "Go on with"),
        ("drill --seed 1", "quit)> ", "\n"),
        ("simulate --games 1000000000", "playing games", "stopped"),
    ];
    for (command, running, last_words) in cases {
        let sandbox = Sandbox::new();
        let script = format!(r#"for i in 1 2; do "$0" {command} --rules "$1"; exit 7; done"#);
        let shell = ["--ctty", "bash", "-c", &script, env!("CARGO_BIN_EXE_yahtzee"), SMALL];
        let mut terminal = Terminal::run(sandbox.command_of("setsid", &shell));
        terminal.exchange("", running);
        terminal.exchange("\x03", last_words);
        assert_eq!(terminal.child.wait().unwrap().signal(), Some(Signal::INT.as_raw()), "{command}");
    }
}

#[test]
fn a_comparison_shows_its_scores_first_and_then_only_the_rest() {
    let sandbox = Sandbox::new();
    let base = format!("{SMALL},name=base");
    let shorter = format!("{SMALL},rolls=2,name=shorter");
    let command = ["compare", &base, &shorter, "--color", "never", "--quiet"];
    let whole = sandbox.run(&command).text();
    let scores = sandbox.run(&[&command[..], &["--scores-only"]].concat()).text();
    let scores = &scores[..scores.find("\nHow shorter differs").unwrap()];
    let differences = &whole[whole.find("\nHow shorter differs").unwrap()..];

    let shown = Terminal::open(&sandbox, &command).exchange("", &differences.replace('\n', "\r\n")).replace('\r', "");
    let figures = shown.strip_prefix(scores).unwrap().strip_suffix(differences).unwrap();
    // The one table of a pipe, without its two columns of scores.
    let table = whole.lines().filter(|line| ["  rules", "  base", "  shorter"].iter().any(|it| line.starts_with(it)));
    for (row, whole_row) in paired(figures.lines().skip(2), table) {
        let mut wanted: Vec<_> = whole_row.split_whitespace().collect();
        let end = wanted.len() - 3;
        wanted.drain(end - 2..end);
        assert_eq!(row.split_whitespace().collect::<Vec<_>>(), wanted);
    }

    // The tables are cached, and the rest is refused for its memory only after the scores are shown.
    let refused = [&command[..], &["--card", "twos=6", "--max-memory", "1KiB"]].concat();
    assert!(Terminal::open(&sandbox, &refused).exchange("", "error: comparing needs").contains("difference"));
}
