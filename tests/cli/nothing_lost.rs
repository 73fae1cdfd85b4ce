//! Saved games and input files outlast whatever else is going on.

use std::io::Read;

use super::*;

const TINY: &str = "plain,card=[sixes,chance]";

/// Reads up to the next prompt.
fn await_prompt(child: &mut Child) {
    let (output, mut byte) = (child.stdout.as_mut().unwrap(), [0]);
    while byte != *b">" {
        output.read_exact(&mut byte).unwrap();
    }
}

fn at_prompt(sandbox: &Sandbox, args: &[&str]) -> Child {
    let mut child = sandbox.command(args).spawn().unwrap();
    await_prompt(&mut child);
    child
}

fn names_in(folder: &Path) -> Vec<String> {
    let files = std::fs::read_dir(folder).unwrap().map(|file| file.unwrap().file_name().into_string().unwrap());
    files.collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

#[test]
fn other_files_among_the_games_are_passed_over_with_a_note_unless_they_are_named() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["play", "--rules", TINY], "sixes 12\n").text();
    // A resume looks at the latest files first.
    let game = std::fs::File::options().append(true).open(sandbox.path("data/games/game-0001.txt")).unwrap();
    game.set_modified(UNIX_EPOCH).unwrap();
    let others: [(&str, &[u8]); 3] =
        [("empty", b""), ("shopping", b"Eggs, milk\nPlayer: bring snacks"), ("photo", b"\0\xff")];
    others.iter().for_each(|(name, bytes)| sandbox.write(&format!("data/games/{name}.txt"), bytes));
    for command in [&["review"][..], &["review", "data/games"], &["drill", "data/games"], &["play", "--resume"]] {
        let ran = sandbox.run(command);
        assert!(others.iter().all(|(name, _)| ran.err.contains(&format!("{name}.txt"))), "{}", ran.err);
        ran.text();
    }
    sandbox.run(&["review", "data/games/empty.txt"]).fails(2, "empty");
    sandbox.run(&["play", "--resume", "data/games/empty.txt"]).fails(2, "empty");
    sandbox.run(&["review", "--rules", "oficial"]).fails(2, "did you mean");
}

#[test]
fn a_game_is_locked_while_it_is_played_and_a_kill_leaves_nothing_for_good() {
    let sandbox = Sandbox::new();
    let mut first = at_prompt(&sandbox, &["play", "--rules", TINY]);
    first.stdin.as_ref().unwrap().write_all(b"sixes 12\n").unwrap();
    await_prompt(&mut first);
    sandbox.feed(&["play", "--resume"], "chance 9\n").fails(2, "is being played in another terminal");
    sandbox.run(&["review"]).text();
    first.kill().unwrap();
    first.wait().unwrap();
    sandbox.write("data/games/.yahtzee-unfinished-abc", "format: 1");
    assert!(sandbox.feed(&["play", "--resume"], "chance 20\n").text().contains("Final score: 32."));
    assert_eq!(names_in(&sandbox.path("data/games")), ["game-0001.txt"]);

    sandbox.write(".yahtzee-unfinished-abc", "<svg");
    sandbox.run(&["stats", "--rules", TINY, "--svg", "a.svg"]).text();
    assert_eq!(names_in(&sandbox.path("")), ["a.svg", "data"]);
}

#[cfg(unix)]
#[test]
fn a_game_that_cannot_be_saved_says_so_and_is_saved_elsewhere_or_printed() {
    for (keys, is_rescued) in [("sixes 12\nquit\n", false), ("sixes 12\nsave taken.txt\nsave b.txt\nquit\n", true)] {
        let sandbox = Sandbox::new();
        sandbox.write("taken.txt", "mine");
        let child = at_prompt(&sandbox, &["play", "--rules", TINY]);
        std::fs::remove_dir_all(sandbox.path("data")).unwrap();
        let ran = Ran::of(child, keys.as_bytes());
        assert!(
            ran.out.contains("The game is not saved") && ran.out.contains("Go on with") == is_rescued,
            "{}",
            ran.out
        );
        assert_eq!((ran.status, sandbox.read("taken.txt").as_str()), (Some(i32::from(!is_rescued)), "mine"));
        let record =
            if is_rescued { sandbox.read("b.txt") } else { ran.out[ran.out.find("format:").unwrap()..].to_owned() };
        assert_eq!(record.trim_end(), format!("format: 1\nrules: {TINY}\nplayer: You\n\nscore sixes=12"));
    }
}

#[test]
fn a_resume_leaves_a_typed_record_alone_until_the_game_goes_on_and_then_keeps_its_comments() {
    let (sandbox, typed) = (Sandbox::new(), format!("rules: {TINY}\n# at last\nSixes 30 # five!\n# supper\n"));
    sandbox.write("g.txt", &typed);
    sandbox.feed(&["play", "--resume", "g.txt"], "card\nquit\n").text();
    assert_eq!(sandbox.read("g.txt"), typed);
    sandbox.feed(&["play", "--resume", "g.txt"], "chance 9\n").text();
    assert!(sandbox.read("g.txt").ends_with("# at last\nscore sixes=30 # five!\n# supper\nscore chance=9\n"));
}

#[test]
fn no_output_replaces_an_input_or_a_game() {
    let sandbox = Sandbox::new();
    sandbox.write("card.csv", "Sixes,12");
    sandbox.write("base.toml", "extends = 'plain'\ncard = ['sixes', 'chance']");
    sandbox.write("house.toml", "extends = 'base.toml'");
    sandbox.write("typed", "# Friday\n12456 keep 5, 12455 keep 55, 25555 score fives\na slip");
    sandbox.run(&["play", "--rules", "house.toml", "--out", "saved.txt"]).text();
    sandbox.run(&["solve", "--rules", TINY, "--out", "t.table"]).text();
    let writers: [&[&str]; 3] = [
        &["stats", "--card-file", "card.csv", "--svg"],
        &["export", "chart", "--card-file", "card.csv", "--out"],
        &["solve", "--out"],
    ];
    for writer in writers {
        let run = |file: &str, rules: [&str; 2]| sandbox.run(&[writer, &[file], &rules].concat());
        let inputs =
            ["base.toml", "./house.toml"].into_iter().chain(writer.contains(&"card.csv").then_some("card.csv"));
        inputs.for_each(|file| run(file, ["--rules", "house.toml"]).fails(2, "is read by this command"));
        run("t.table", ["--table", "t.table"]).fails(2, "is read by this command");
        ["typed", "saved.txt"].iter().for_each(|file| run(file, ["--rules", TINY]).fails(2, "is a game record"));
    }
    assert!(sandbox.feed(&["reels", "--out", "typed"], "1\n".repeat(18) + "\n").prose().contains("is a game record"));
    assert!(sandbox.read("typed").ends_with("a slip") && sandbox.read("card.csv") == "Sixes,12");
    // What a command has written is no game, and may be written again.
    let exports = [
        "chart --format csv",
        "chart --format text",
        "chart --format jsonl",
        "table",
        "positions --rows 3 --format jsonl",
    ];
    for command in exports
        .map(|what| format!("export {what} --out"))
        .into_iter()
        .chain(["stats --svg", "solve --out", "solve --out"].map(String::from))
    {
        sandbox.run(&[&command.split(' ').collect::<Vec<_>>()[..], &["again", "--rules", TINY]].concat()).text();
    }
}
