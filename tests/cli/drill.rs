//! What the drill asks, and how it marks.

use super::*;

/// The dice of each position, for a pupil who skips so many.
fn asked(sandbox: &Sandbox, args: &[&str], skips: usize) -> Vec<String> {
    let text = sandbox.feed(&[&["drill"], args].concat(), "skip\n".repeat(skips - 1)).text();
    text.lines().filter_map(|line| Some(line.strip_prefix("Dice   ")?[..9].replace(' ', ""))).collect()
}

#[test]
fn it_hides_the_answer_and_repeats_what_was_missed() {
    let sandbox = Sandbox::new();
    sandbox.write("g.txt", format!("rules: {SMALL}\n66666 score twos\n22266 score full-house"));
    let text = sandbox.feed(&["drill", "g.txt", "--top", "1"], "nonsense\nchance\nyahtzee\n").text();
    assert!(!text.split_once("Your move").unwrap().0.contains("score"));
    for line in [
        "missed in g.txt",
        "Blunder: taking 30 in Chance",
        "Position 1 of 1, again",
        "Right: take 50 in Yahtzee.",
        "\nWhy ",
        "first try: 0 of 1",
    ] {
        assert!(text.contains(line), "'{line}' is not in: {text}");
    }
    let seeded =
        || sandbox.feed(&["drill", "--rules", SMALL_SLOTS, "--seed", "2", "--top", "3"], "skip\nskip\nskip\n").text();
    assert!(seeded().contains("Position 3 of 3") && seeded() == seeded());
}

#[test]
fn saved_mistakes_come_first_the_recent_and_costly_before_the_rest() {
    let sandbox = Sandbox::new();
    std::fs::create_dir_all(sandbox.path("data/games")).unwrap();
    let save = |game: usize, rules: &str, turn: &str| {
        sandbox.write(&format!("data/games/game-{game}.txt"), format!("rules: {rules}\n{turn}"))
    };
    save(1, SMALL, "66666 score twos");
    save(2, SMALL, "12666 score chance");
    let saved = |skips| asked(&sandbox, &["--rules", SMALL, "--top", "3"], skips);
    assert_eq!(saved(3).len(), 3);
    assert_eq!(saved(2), ["66666", "12666"]);
    (3..20).for_each(|game| save(game, SMALL, "55555 score yahtzee"));
    save(20, SMALL, "13666 score chance");
    save(21, &format!("{SMALL},rolls=2"), "44444 score twos");
    assert_eq!(saved(3), ["13666", "66666", "12666"]);
    assert!(!sandbox.run(&["drill", "--rules", SMALL, "--seed", "1"]).text().contains("missed in"));
}

#[test]
fn a_theme_narrows_saved_mistakes_and_common_traps() {
    let sandbox = Sandbox::new();
    sandbox.write("g.txt", format!("rules: {SMALL}\n66666 score twos\n12666 score chance"));
    assert_eq!(asked(&sandbox, &["g.txt", "--theme", "chance"], 1), ["12666"]);
    assert!(sandbox.run(&["drill", "g.txt", "--theme", "straights"]).prose().contains("nothing to drill"));
    sandbox.run(&["drill", "--theme", "straits"]).fails(2, "straights");
    let text = sandbox.feed(&["drill", "--seed", "4", "--theme", "zeros"], "skip\n".repeat(10)).text();
    let headings = Vec::from_iter(text.lines().filter(|line| line.starts_with("Why ")));
    assert!(headings.len() == 10 && headings.iter().all(|line| line.contains("score 0 in")), "{headings:?}");
}
