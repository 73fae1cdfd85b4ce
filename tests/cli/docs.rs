//! Each `console` block of the README and the docs is run, and has to print what it shows.
//! `TRYCMD=overwrite cargo test docs` writes the new output in.

use super::*;

#[test]
fn the_commands_in_the_docs_print_what_the_docs_show() {
    let cases = trycmd::TestCases::new();
    cases.register_bin("yahtzee", PathBuf::from(env!("CARGO_BIN_EXE_yahtzee")));
    cases.env("YAHTZEE_CACHE_DIR", CACHE.display().to_string()).env("YAHTZEE_RULES", "").case("README.md");
    for page in std::fs::read_dir("docs").unwrap().map(|page| page.unwrap().path()) {
        if page.extension().unwrap() == "md" && std::fs::read_to_string(&page).unwrap().contains("```console") {
            cases.case(page);
        }
    }
}

#[test]
fn every_help_leads_with_examples() {
    let sandbox = Sandbox::new();
    let top = sandbox.run(&[]).text();
    let listed = top.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands: Vec<&str> =
        listed.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help").collect();
    assert_eq!(commands.len(), 19);
    for help in commands.iter().map(|command| sandbox.run(&[command, "--help"]).text()).chain([top.clone()]) {
        assert!(help.starts_with("Examples:\n"), "{help}");
    }
    assert!(sandbox.run(&["completions", "bash"]).text().contains("--rolls-left"));
}
