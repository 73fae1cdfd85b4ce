//! The program, run as a user runs it.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a test's helpers report by panicking")]

mod answers;
#[cfg(unix)]
mod bots;
mod bulk;
mod cases;
mod docs;
mod formats;
mod hardening;
mod play;
mod published;
mod storage;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::LazyLock;

use serde_json::Value;

/// Rules that solve at once.
const SMALL: &str = "official,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";
const SMALL_SLOTS: &str = "slots,card=[twos,sixes,full-house,yahtzee,chance],upper_bonus.threshold=24";

/// One cache for the whole run, emptied first, so that no table of an older build is trusted.
static CACHE: LazyLock<PathBuf> = LazyLock::new(|| {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("cache");
    std::fs::remove_dir_all(&folder).ok();
    folder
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

    fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_yahtzee"));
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
        let (mut stdin, input) = (child.stdin.take().unwrap(), input.to_vec());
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
