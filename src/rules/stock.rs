//! The stock boxes, which any rule file may put on its card without defining them.

/// Their definitions, as the text of a rule file.
pub(super) const STOCK_BOXES: &str = include_str!("../../data/boxes.toml");

/// The id and the name of each stock box, in the order of a card.
pub(super) fn stock_boxes() -> Vec<(String, String)> {
    let file: toml::Table = toml::from_str(STOCK_BOXES).unwrap_or_default();
    let boxes = file.get("boxes").and_then(toml::Value::as_table).into_iter().flatten();
    let name = |definition: &toml::Value| definition.get("name")?.as_str().map(str::to_owned);
    boxes.map(|(id, definition)| (id.clone(), name(definition).unwrap_or_default())).collect()
}
