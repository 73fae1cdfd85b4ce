//! Saved games and input files outlast whatever else is going on.

use std::io::Read;

use super::*;

const TINY: &str = "plain,card=[sixes,chance]";

/// Reads up to the next prompt.
fn await_prompt(child: &mut Child) {
    let output = child.stdout.as_mut().unwrap();
    let mut byte = [0];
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
        assert!(record.starts_with("format: 3\ndate: "));
        assert!(record.trim_end().ends_with(&format!("rules: {TINY}\nplayer: You\n\nscore sixes=12")));
    }
}

#[test]
fn a_resume_leaves_a_typed_record_alone_until_the_game_goes_on_and_then_keeps_its_comments() {
    let sandbox = Sandbox::new();
    let typed = format!("rules: {TINY}\n# at last\nSixes 30 # five!\n# supper\n");
    sandbox.write("g.txt", &typed);
    sandbox.feed(&["play", "--resume", "g.txt"], "card\nquit\n").text();
    assert_eq!(sandbox.read("g.txt"), typed);
    sandbox.feed(&["play", "--resume", "g.txt"], "chance 9\n").text();
    assert!(sandbox.read("g.txt").ends_with("# at last\nscore sixes=30 # five!\n# supper\nscore chance=9\n"));
}

#[test]
fn undone_turns_outlast_a_kill() {
    let sandbox = Sandbox::new();
    let mut child = at_prompt(&sandbox, &["play", "Ada", "Bo", "--rules", TINY]);
    for line in ["sixes 12\n", "sixes 18\n", "undo 2 turns\n"] {
        child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
        await_prompt(&mut child);
    }
    child.kill().and_then(|()| child.wait()).unwrap();
    let prose = sandbox.feed(&["play", "--resume"], "redo\n").prose();
    assert!(prose.contains("Brought back 12 in Sixes (Ada) and 18 in Sixes (Bo)."), "{prose}");
}

#[cfg(unix)]
#[test]
fn a_game_that_is_saved_elsewhere_leaves_no_stale_copy() {
    let sandbox = Sandbox::new();
    sandbox.feed(&["play", "Ada", "Bo", "--rules", TINY], "sixes 12\nsave a.txt\nsixes 18\n").text();
    sandbox.feed(&["play", "--resume"], "save b.txt\nchance 9\n").text();
    assert!(sandbox.feed(&["play", "--resume"], "chance 20\n").prose().contains("The winner is Bo, with 38."));
    for args in [&["review"][..], &["review", "."]] {
        assert_eq!(sandbox.json(args)["games"].as_array().unwrap().len(), 2, "{args:?}");
    }
}

/// The second writer is a program that steps the saved record through the engine, and writes it back.
#[test]
fn with_two_writers_and_kills_every_confirmed_entry_is_in_a_saved_game() {
    const FILE: &str = "data/games/game-0001.txt";
    let boxes = ["ones", "twos", "threes", "fours", "fives", "sixes"];
    for seed in 0..8u64 {
        let sandbox = Sandbox::new();
        let mut child = at_prompt(&sandbox, &["play", "--rules", "yacht", "--coach", "quiet"]);
        for (face, name) in (1..).zip(boxes) {
            let entry = format!("{name}={}", 2 * face);
            match (seed * 7 + face * face * (seed + 1) / 2) % 3 {
                0 => {
                    let request = serde_json::json!({ "ask": "step", "record": sandbox.read(FILE), "input": entry });
                    sandbox
                        .write(FILE, sandbox.feed(&["engine"], request.to_string()).json()["record"].as_str().unwrap());
                }
                kind => {
                    for line in [format!("{name} {face}\n"), format!("fix {entry}\n"), "undo\n".into(), "redo\n".into()]
                    {
                        child.stdin.as_ref().unwrap().write_all(line.as_bytes()).unwrap();
                        await_prompt(&mut child);
                    }
                    if kind == 2 {
                        child.kill().and_then(|()| child.wait()).unwrap();
                        child = at_prompt(&sandbox, &["play", "--resume"]);
                    }
                }
            }
        }
        child.kill().and_then(|()| child.wait()).unwrap();
        let files = names_in(&sandbox.path("data/games")).into_iter().filter(|name| name.ends_with(".txt"));
        let saved: String = files.map(|name| sandbox.read_game(&format!("data/games/{name}"))).collect();
        assert!((1..).zip(boxes).all(|(face, name)| saved.contains(&format!("{name}={}", 2 * face))), "{saved}");
    }
}

/// Each command that writes a file, up to the file's name. Those in one group write the same kind of output.
const WRITERS: [&[&str]; 6] = [
    &["solve --out"],
    &["stats --svg", "review game.txt --svg", "compare plain,card=[chance] --svg"],
    &["guide --svg"],
    &["export table --out", "export table --format jsonl --out"],
    &["export chart --out", "export chart --format jsonl --out", "export chart --format text --out"],
    &["export positions --rows 3 --out", "export positions --rows 3 --format jsonl --out"],
];

fn write_with(sandbox: &Sandbox, writer: &str, file: &str) -> Ran {
    let rules = if writer.starts_with("guide") { "yacht" } else { TINY };
    sandbox.run(&writer.split(' ').chain([file, "--rules", rules]).collect::<Vec<_>>())
}

#[test]
fn an_output_replaces_only_its_own_kind_or_an_empty_file() {
    let sandbox = Sandbox::new();
    let users_files = [
        ("game.txt", "12456 keep 6, 12466 score sixes"),
        ("season.csv", "Game,Player,Sixes\n1,Ada,12"),
        ("house.toml", "extends = 'plain'"),
        ("logo.svg", "<svg width=\"880\" height=\"480\">\n<circle r=\"4\"/></svg>"),
        ("annotated.csv", "filled,upper,yahtzee_scored,expected_remaining,notes\n0,0,0,1.5,mine"),
        ("photo", "\0\u{1}"),
    ];
    users_files.iter().for_each(|(name, text)| sandbox.write(name, text));
    for (kind, writers) in WRITERS.iter().enumerate() {
        sandbox.write(&kind.to_string(), "");
        for writer in writers.iter().chain(&writers[..1]) {
            write_with(&sandbox, writer, &kind.to_string()).text();
        }
    }
    for (kind, writers) in WRITERS.iter().enumerate() {
        let outputs = (0..WRITERS.len()).filter(|&other| other != kind).map(|other| other.to_string());
        for file in outputs.chain(users_files.map(|(name, _)| name.to_owned())) {
            let before = std::fs::read(sandbox.path(&file)).unwrap();
            writers.iter().for_each(|writer| write_with(&sandbox, writer, &file).fails(2, "is not replaced"));
            assert_eq!(std::fs::read(sandbox.path(&file)).unwrap(), before, "{file}");
        }
    }
    let reels = |file| sandbox.feed(&["reels", "--out", file], "1\n".repeat(18) + "y\n").prose();
    assert!(reels("toy.toml").contains("Wrote") && reels("toy.toml").contains("Replace it? [y/N] y Wrote"));
    assert!(reels("house.toml").contains("is not replaced") && sandbox.read("house.toml") == "extends = 'plain'");
}

#[test]
fn an_ending_that_names_another_format_is_refused() {
    let sandbox = Sandbox::new();
    let writers = WRITERS.into_iter().flatten().chain(&["play --out"]);
    for (writer, file) in writers.flat_map(|writer| ["x.npy", "x.PNG", "x.xlsx"].map(|file| (writer, file))) {
        write_with(&sandbox, writer, file).fails(2, "is not the format");
    }
    write_with(&sandbox, "export table --format jsonl --out", "x.csv").fails(2, "name it 'x.jsonl'");
    assert!(names_in(&sandbox.path("")).is_empty());
    write_with(&sandbox, "solve --out", "x.bin").text();
}
