//! Table files and the cache, under faults.

use super::*;

const QUESTION: [&str; 6] = ["advise", "22666", "--rules", SMALL, "--format", "json"];

fn cached_files(sandbox: &Sandbox) -> Vec<PathBuf> {
    std::fs::read_dir(&sandbox.cache).unwrap().map(|file| file.unwrap().path()).collect()
}

#[test]
fn a_table_carries_its_rules_and_is_refused_when_damaged_or_foreign() {
    let sandbox = Sandbox::new();
    sandbox.run(&["solve", "--rules", SMALL, "--out", "t"]).text();
    let mut command = sandbox.command(&["advise", "22666", "--table", "t", "--format", "json"]);
    assert_eq!(
        Ran::of(command.env("YAHTZEE_RULES", "yatzy").spawn().unwrap(), b"").json(),
        sandbox.run(&QUESTION).json()
    );
    sandbox.run(&["expect", "--table", "t", "--rules", "plain"]).fails(2, "was made for the rules");

    let whole = std::fs::read(sandbox.path("t")).unwrap();
    for place in (0..whole.len()).step_by(whole.len() / 12).chain([8, 12, whole.len() - 1]) {
        let mut damaged = whole.clone();
        damaged[place] ^= 0x10;
        for bytes in [&damaged[..], &whole[..place]] {
            sandbox.write("bad", bytes);
            sandbox.run(&["advise", "22666", "--table", "bad"]).fails(2, "'bad' is not a usable table");
        }
    }
}

#[test]
fn a_damaged_or_foreign_cache_entry_is_rebuilt() {
    let sandbox = Sandbox::with_own_cache();
    let right = sandbox.run(&QUESTION).json();
    let [entry] = &cached_files(&sandbox)[..] else { panic!("one entry is expected") };
    let whole = std::fs::read(entry).unwrap();
    sandbox.run(&["solve", "--rules", &format!("{SMALL},rolls=2"), "--out", "foreign"]).text();
    for bytes in [&whole[..whole.len() / 2], &[], &std::fs::read(sandbox.path("foreign")).unwrap()] {
        std::fs::write(entry, bytes).unwrap();
        assert_eq!(sandbox.run(&QUESTION).json(), right);
        assert_eq!(std::fs::read(entry).unwrap(), whole);
    }
}

#[test]
fn eight_first_runs_at_once_agree_and_leave_one_entry() {
    let sandbox = Sandbox::with_own_cache();
    let children: Vec<Child> = (0..8).map(|_| sandbox.command(&QUESTION).spawn().unwrap()).collect();
    let right = Sandbox::new().run(&QUESTION).json();
    children.into_iter().for_each(|child| assert_eq!(Ran::of(child, b"").json(), right));
    assert_eq!(cached_files(&sandbox).len(), 1);
}

#[test]
fn what_a_killed_write_left_is_ignored_and_cleared() {
    let sandbox = Sandbox::with_own_cache();
    std::fs::create_dir(&sandbox.cache).unwrap();
    sandbox.write("cache/.yahtzee-unfinished-abc", "YZTABLE\n");
    sandbox.write("cache/.yahtzee-unfinished-live", "YZTABLE\n");
    let writer = std::fs::File::open(sandbox.path("cache/.yahtzee-unfinished-live")).unwrap();
    writer.lock().unwrap();
    sandbox.write("cache/notes.txt", "mine");
    assert_eq!(sandbox.run(&QUESTION).json(), Sandbox::new().run(&QUESTION).json());
    sandbox.run(&["expect", "--rules", SMALL, "--target", "90"]).text();
    let listed = sandbox.json(&["cache", "clear"]);
    let mut kinds: Vec<&str> =
        listed["entries"].as_array().unwrap().iter().map(|entry| entry["kind"].as_str().unwrap()).collect();
    kinds.sort_unstable();
    assert_eq!(
        (kinds, cached_files(&sandbox)),
        (vec!["goal", "table", "unfinished"], vec![sandbox.path("cache/notes.txt")])
    );
}

#[test]
fn a_cache_that_cannot_be_written_only_costs_a_note() {
    let sandbox = Sandbox::with_own_cache();
    sandbox.write("cache", "a file, where the folder should be");
    let ran = sandbox.run(&QUESTION);
    assert!(ran.err.starts_with("note: not cached"));
    assert_eq!(ran.json(), Sandbox::new().run(&QUESTION).json());
}

/// It begins as a table does, so `solve` may replace it.
const OLD_TABLE: &str = "YZTABLE\nold";

#[test]
fn a_failed_solve_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("t", OLD_TABLE);
    sandbox.run(&["solve", "--out", "t", "--max-memory", "1KiB"]).fails(2, "--max-memory");
    let mut permissions = std::fs::metadata(sandbox.path("t")).unwrap().permissions();
    permissions.set_readonly(true);
    std::fs::set_permissions(sandbox.path("t"), permissions).unwrap();
    sandbox.run(&["solve", "--rules", SMALL, "--out", "t"]).fails(1, "cannot write 't'");
    assert_eq!(sandbox.read("t"), OLD_TABLE);
}

/// The shell's limit on file size stops the program in the middle of its write.
#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_a_write_leaves_the_old_file() {
    let sandbox = Sandbox::new();
    sandbox.write("t", OLD_TABLE);
    let script = format!("ulimit -c 0; ulimit -f 1; exec \"$0\" solve --out t --rules '{SMALL}'");
    let ended =
        Command::new("sh").args(["-c", &script, env!("CARGO_BIN_EXE_yahtzee")]).current_dir(&sandbox.folder).output();
    assert!(!ended.unwrap().status.success());
    assert_eq!((sandbox.read("t").as_str(), std::fs::read_dir(&sandbox.folder).unwrap().count()), (OLD_TABLE, 2));
}
