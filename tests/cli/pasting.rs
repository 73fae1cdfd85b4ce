//! Every command that is printed works when it is pasted into a shell.

use super::*;

const HOUSE: &str = "extends = 'plain'\ncard = ['sixes', 'chance']\nboxes.chance.name = 'Luck'";

impl Sandbox {
    /// Runs each command in a text, of which there is at least one, and gives what the last one printed.
    #[track_caller]
    fn paste(&self, text: &str, keys: &str) -> String {
        let program = Path::new(env!("CARGO_BIN_EXE_yahtzee")).parent().unwrap();
        let run = |line: &str| {
            let mut shell = Command::new("/bin/sh");
            shell.args(["-c", line]).env("PATH", program).current_dir(&self.folder).env_remove("YAHTZEE_RULES");
            shell.env("YAHTZEE_CACHE_DIR", &self.cache).env("YAHTZEE_DATA_DIR", self.path("data"));
            let ran = Ran::of(
                shell.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap(),
                keys.as_bytes(),
            );
            assert_eq!(ran.status, Some(0), "{line}\n{}", ran.err);
            ran.out
        };
        let commands = text.lines().filter_map(|line| Some(&line[line.find("yahtzee ")?..]));
        commands.map(run).collect::<Vec<_>>().pop().unwrap_or_else(|| panic!("no command is in {text}"))
    }
}

#[test]
fn a_game_leads_to_its_resume_its_review_and_its_advice_whatever_its_file_is_called() {
    let sandbox = Sandbox::new();
    ["a,b", "a", "plain,x=1", "it's $HOME!", "x.toml,y"]
        .iter()
        .for_each(|name| std::fs::create_dir(sandbox.path(name)).unwrap());
    sandbox.write("house.toml", HOUSE);
    sandbox.run(&["solve", "--rules", "house.toml", "--out=-my house.table"]).text();
    let files =
        ["a,b/g.txt", "plain,x=1/g.txt", "it's $HOME!/g \"1\".txt", "x.toml,y/g.txt", "-g.txt", "official", "~", "g,h"];
    for (file, rules) in files.iter().zip(["--rules=house.toml", "--table=-my house.table"].iter().cycle()) {
        let begun = sandbox.feed(&["play", "Ada", "Bo", rules, &format!("--out={file}")], "66666\nchance\n").text();
        let ended = sandbox.paste(&begun, "chance 20\nsixes 6\nsixes 6\n");
        let advice = sandbox.paste(&sandbox.paste(&ended, ""), "");
        assert!(advice.contains("Rules  house") && advice.contains("score 30 in Luck"), "{file}: {advice}");
    }
}

#[test]
fn advice_is_asked_under_the_table_or_the_rule_file_that_was_used() {
    let sandbox = Sandbox::new();
    std::fs::create_dir(sandbox.path("-a=b,c")).unwrap();
    sandbox.write("-a=b,c/house.toml", HOUSE);
    sandbox.run(&["solve", "--rules=-a=b,c/house.toml", "--out=-t"]).text();
    sandbox.write("typed.txt", "66666 score chance");
    sandbox.write("-a=b,c/named.txt", "rules: house.toml,rolls=2\n66666 score chance");
    for args in [
        &["review", "typed.txt", "--table=-t"][..],
        &["review", "typed.txt", "--rules=-a=b,c/house.toml"],
        &["review", "--", "-a=b,c"],
    ] {
        let advice = sandbox.paste(&sandbox.run(args).text(), "");
        assert!(advice.contains("Rules  house"), "{args:?}: {advice}");
    }
}

#[test]
fn what_tips_and_compare_print_asks_about_their_examples() {
    let sandbox = Sandbox::new();
    let other = format!("{SMALL},extra_yahtzee.joker=none");
    for args in [&["tips", "--rules", SMALL][..], &["compare", SMALL, &other], &["compare", &other, SMALL]] {
        assert!(sandbox.paste(&sandbox.run(args).text(), "").starts_with("Best: "));
    }
}
