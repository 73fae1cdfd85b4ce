//! The memory that a refusal names is enough.

use super::*;

fn named_bytes(refusal: &str) -> u64 {
    let words: Vec<&str> = refusal.split_once(" needs ").unwrap().1.split(' ').collect();
    let unit = ["bytes", "KiB", "MiB", "GiB"].iter().position(|&unit| unit == words[1]).unwrap();
    (words[0].parse::<f64>().unwrap() * (1u64 << (10 * unit)) as f64).ceil() as u64
}

#[test]
fn the_amount_that_a_refusal_names_is_enough_for_every_step() {
    for rules in [SMALL, SMALL_SLOTS] {
        // The opponents who need most come last.
        let opponents: Vec<_> =
            ["fives=15 sixes=18 y=0"; 60].into_iter().chain(["y=0 fh=25", "y=0", "y=50", ""]).collect();
        let record = "player: A\nplayer: B\nA: fives=15\nB: 12345 score sixes\nA: 12666 keep 666, 66666 score y\nB: fh=0\n\
                      A: sixes=18\nB: fives=5\nA: fh=25\nB: y=0";
        let record = if rules == SMALL { format!("{record}\nA: threes=9\nB: threes=3") } else { record.to_owned() };
        let mut requests = vec![
            json!({ "ask": "stats" }),
            json!({ "ask": "tips" }),
            json!({ "ask": "compare", "sets": [rules, format!("{rules},rolls=2"), format!("{rules},upper_bonus.points=0")], "chart": true }),
            json!({ "ask": "standings", "cards": opponents }),
        ];
        requests.extend((rules == SMALL).then(|| json!({ "ask": "guide", "length": 0 })));
        for quick in [false, true].map(|quick| json!({ "quick": quick })) {
            let more = [
                json!({ "against": opponents }),
                json!({ "card": "fh=25 y=0", "against": opponents, "dice": "12566", "why": true }),
                json!({ "card": "sixes=6 fh=25 y=0", "field": 5 }),
                json!({ "target": 90, "dice": "12566", "why": true }),
                json!({ "ask": "review", "record": record }),
                json!({ "ask": "review", "record": record, "target": 100 }),
                json!({ "ask": "review", "record": record, "move": 3 }),
            ];
            requests.extend(more.iter().map(|request| with(request, quick.clone())));
        }
        for request in requests {
            let enough = named_bytes(&refusal(&engine(rules).with_max_memory(1), &request, "limit", None));
            answer(&engine(rules).with_max_memory(enough), &request);
        }
    }
}

#[test]
fn a_refusal_offers_quick_only_where_that_fits() {
    let mut offers = Vec::new();
    let request = json!({ "against": ["fives=15"], "card": "y=50" });
    for limit in (14..26).map(|bits| 1 << bits) {
        let engine = engine(SMALL).with_max_memory(limit);
        if let Some(refusal) = ask(&engine, &request)["error"].as_str() {
            let is_answered = ask(&engine, &with(&request, json!({ "quick": true }))).get("error").is_none();
            assert_eq!(refusal.contains("or use 'quick'"), is_answered, "{refusal}");
            offers.push(is_answered);
        }
    }
    assert!(offers.contains(&true) && offers.contains(&false));
}

#[test]
fn a_goal_that_does_not_fit_is_never_dropped_in_silence() {
    const SAID: &str = "does not fit in memory yet";
    let table_only = || engine(SMALL).with_max_memory(32 << 10);
    let said = |engine: &Engine, request: &Value| {
        answer(engine, &with(request, json!({ "ask": "step", "text": true })))["text"].to_string()
    };
    for request in [
        json!({ "record": "goal: 90\n", "input": "12566" }),
        json!({ "record": "goal: 90\n12566", "coach": "quiet", "input": "hint" }),
        json!({ "record": "goal: 90\n12666", "coach": "warn", "input": "keep 1" }),
        json!({ "bots": "target:90", "bot_seed": 1, "coach": "quiet", "input": "fh" }),
    ] {
        assert!(!said(&engine(SMALL), &request).contains(SAID), "{request}");
        assert!(said(&table_only(), &request).contains(SAID), "{request}");
    }
    // A goal from the first turn of so large a game is past what a coach or a review may take, whatever the limit.
    let record = "rules: official,extra_yahtzee.bonus=1000\ngoal: 400\n12566 keep 66";
    let review = json!({ "ask": "review", "record": record, "text": true });
    assert!(answer(&Engine::new(), &review)["text"].to_string().contains("did not fit in memory"));
}
