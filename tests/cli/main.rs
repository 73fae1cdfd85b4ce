//! The program, run as a user runs it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers report by panicking")]

mod answers;
mod asks;
mod books;
#[cfg(unix)]
mod bots;
mod bulk;
mod cases;
mod docs;
mod drill;
mod formats;
mod hardening;
mod house;
mod nothing_lost;
#[cfg(unix)]
mod pasting;
mod play;
mod published;
mod released;
mod sheets;
#[cfg(unix)]
mod signals;
mod storage;
#[cfg(unix)]
mod terminal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;
use std::time::UNIX_EPOCH;

use serde::de::DeserializeOwned;
use serde_json::Value;

/// Rules that solve at once.
const SMALL: &str = "official,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";
const SMALL_SLOTS: &str = "slots,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";

/// One cache for each build of the program, so that no table of an older one is trusted. Only those of other builds
/// are removed, since under `cargo nextest` each test is a process that gets here while the others run.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let built = std::fs::metadata(env!("CARGO_BIN_EXE_yahtzee")).unwrap().modified().unwrap();
    let caches = Path::new(env!("CARGO_TARGET_TMPDIR")).join("caches");
    let own = caches.join(built.duration_since(UNIX_EPOCH).unwrap().as_nanos().to_string());
    for other in std::fs::read_dir(caches).into_iter().flatten().flatten().filter(|cache| cache.path() != own) {
        std::fs::remove_dir_all(other.path()).ok();
    }
    own
});

/// An empty folder to run the program in.
struct Sandbox {
    folder: tempfile::TempDir,
    cache: PathBuf,
}

struct Ran {
    status: Option<i32>,
    out: String,
    err: String,
}

fn in_repository(path: &str) -> String {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path).display().to_string()
}

#[track_caller]
fn assert_close(found: &Value, wanted: f64, within: f64) {
    assert!((found.as_f64().unwrap() - wanted).abs() <= within, "{found} is not within {within} of {wanted}");
}

/// As `zip`, but lists that are empty or differ in length fail the test, which would else pass on nothing.
#[track_caller]
fn paired<A, B>(first: impl IntoIterator<Item = A>, second: impl IntoIterator<Item = B>) -> Vec<(A, B)> {
    let first = Vec::from_iter(first);
    let second = Vec::from_iter(second);
    assert!(!first.is_empty() && first.len() == second.len(), "{} items against {}", first.len(), second.len());
    first.into_iter().zip(second).collect()
}

/// The cases of a JSON Lines file in tests/cases.
fn read_cases<T: DeserializeOwned>(name: &str) -> Vec<T> {
    let text = std::fs::read_to_string(in_repository(&format!("tests/cases/{name}.jsonl"))).unwrap();
    let cases: Vec<T> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(!cases.is_empty());
    cases
}

fn words(list: &[String]) -> Vec<&str> {
    list.iter().map(String::as_str).collect()
}

impl Sandbox {
    fn new() -> Self {
        Self { folder: tempfile::tempdir().unwrap(), cache: CACHE.clone() }
    }

    fn with_own_cache() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { cache: folder.path().join("cache"), folder }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), bytes).unwrap();
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    /// A record without its date, and without the history that follows its game.
    fn read_game(&self, name: &str) -> String {
        let text = self.read(name);
        let game = text.split("\n~").next().unwrap();
        game.split_inclusive('\n').filter(|line| !line.starts_with("date: ")).collect()
    }

    fn command(&self, args: &[&str]) -> Command {
        self.command_of(env!("CARGO_BIN_EXE_yahtzee"), args)
    }

    fn command_of(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(&self.folder).env_remove("YAHTZEE_RULES").env_remove("CLICOLOR_FORCE");
        command.env("YAHTZEE_CACHE_DIR", &self.cache).env("YAHTZEE_DATA_DIR", self.path("data"));
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    fn feed(&self, args: &[&str], input: impl AsRef<[u8]>) -> Ran {
        Ran::of(self.command(args).spawn().unwrap(), input.as_ref())
    }

    fn run(&self, args: &[&str]) -> Ran {
        self.feed(args, "")
    }

    #[track_caller]
    fn json(&self, args: &[&str]) -> Value {
        self.run(&[args, &["--format", "json"]].concat()).json()
    }
}

impl Ran {
    fn of(mut child: Child, input: &[u8]) -> Self {
        let mut stdin = child.stdin.take().unwrap();
        let input = input.to_vec();
        // The program may end before it has read everything.
        std::thread::spawn(move || stdin.write_all(&input).ok());
        let output = child.wait_with_output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self { status: output.status.code(), out, err }
    }

    #[track_caller]
    fn text(self) -> String {
        assert_eq!(self.status, Some(0), "{}", self.err);
        self.out
    }

    /// The text without its line breaks, for finding a sentence in it.
    #[track_caller]
    fn prose(self) -> String {
        self.text().split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[track_caller]
    fn json(self) -> Value {
        serde_json::from_str(&self.text()).unwrap()
    }

    #[track_caller]
    fn lines(self) -> Vec<Value> {
        self.text().lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }

    #[track_caller]
    fn fails(self, status: i32, cause: &str) {
        assert_eq!((self.status, self.out.as_str()), (Some(status), ""), "{}", self.err);
        assert!(self.err.to_lowercase().contains(&cause.to_lowercase()), "'{cause}' is not in: {}", self.err);
    }
}
