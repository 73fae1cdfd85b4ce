//! What is handed in: rule files and storage.

use std::io;

use super::*;
use crate::Storage;
use crate::store::MemoryStorage;

#[test]
fn a_rule_file_is_read_only_through_what_is_handed_in() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats/1/house.toml");
    assert!(std::fs::exists(path).unwrap());
    let house = || io::Cursor::new("extends = 'official'\nname = 'handed in'");
    let closed = Engine::new();
    let open = Engine::new().with_rule_files(move |_| Ok(house()));
    for request in [
        json!({ "ask": "rules", "rules": path }),
        json!({ "ask": "rules", "rules_toml": format!("extends = {path:?}") }),
        json!({ "ask": "compare", "sets": [SMALL, format!("{path},card=[yahtzee]")] }),
        json!({ "ask": "step", "record": format!("rules: {path},card=[yahtzee]") }),
    ] {
        let reply = ask(&closed, &request);
        assert!(reply["error"].as_str().is_some_and(|text| text.contains("opens no rule file")), "{reply}");
        answer(&open, &request);
    }
    assert_eq!(answer(&open, &json!({ "ask": "rules", "rules": path }))["rules"], "handed in");
}

#[test]
fn what_one_engine_stores_another_finds() {
    let storage = MemoryStorage::default();
    let request = json!({ "dice": "12356" });
    let wanted = answer(&engine(SMALL).with_storage(storage.clone()), &request);
    assert_eq!(storage.list().len(), 1);
    // With no memory to solve in, it can only have read the table.
    refusal(&engine(SMALL).with_max_memory(1), &request, "limit", None);
    assert_eq!(answer(&engine(SMALL).with_max_memory(1).with_storage(storage), &request), wanted);
}
