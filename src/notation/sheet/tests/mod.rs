//! Helpers for the tests of the sheet reader.

mod layouts;
mod random;
mod workbooks;

use super::*;

fn rules(spec: &str) -> Rules {
    spec.parse().unwrap()
}

fn sheet(rules: &Rules, bytes: &[u8]) -> Result<Sheet> {
    Sheet::of_cards(rules, &FileContent::of(bytes)?)?
        .ok_or_else(|| Error::new(crate::ErrorKind::Card, "no row names a box"))
}

/// Returns the selected card, and any notes.
fn one(text: &str, wanted: Option<&str>) -> Result<(String, String)> {
    let selected = sheet(&rules("official"), text.as_bytes())?.one(wanted)?;
    Ok((selected.cards[0].scores.card().unwrap().to_string(), selected.notes().join("; ")))
}

/// Returns every card, as `label: card`.
fn all(bytes: impl AsRef<[u8]>) -> Result<String> {
    let cards = sheet(&rules("official"), bytes.as_ref())?.all(None)?.cards;
    Ok(cards
        .iter()
        .map(|card| format!("{}: {}", card.label.text, card.scores.card().unwrap()))
        .collect::<Vec<_>>()
        .join("; "))
}

#[track_caller]
fn assert_refused<T: std::fmt::Debug>(outcome: Result<T>, cause: &str) {
    let message = outcome.expect_err(cause).to_string();
    assert!(message.contains(cause), "'{cause}' is not in: {message}");
}
