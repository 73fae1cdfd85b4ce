//! The text of `rules`.
//!
//! [`presets`] lists the built-in rule sets, and [`explain`] describes one, box by box and rule by rule.

use super::{Document, position};
use crate::rules::Rules;
use crate::text::{Key, Message, escape_controls, message};

/// The note that goes with rows of CSV or JSON Lines, which have no place to say this.
pub(crate) fn assumed_reels_note() -> Message {
    message!("these values rest on assumed reels; enter your own with ", Key("slots.reels"))
}

pub(crate) fn presets(doc: &mut Document, presets: &[Rules]) {
    doc.headline(message!("The presets, for ", Key("rules")));
    let width = presets.iter().map(|rules| rules.name().len()).max().unwrap_or(0);
    for rules in presets {
        doc.wrapped(&format!("  {:<width$}  ", rules.name()), rules.description().unwrap_or_default());
    }
    doc.gap();
    doc.paragraph(message!(
        vec![Key("ask").text("rules"), Key("rules").text("NAME")],
        " explains one. Change any key after its name, as in ",
        Key("rules").text("official,rolls=4"),
        ", or give the path of a .toml file."
    ));
}

pub(crate) fn explain(doc: &mut Document, rules: &Rules) {
    doc.headline(format_args!(
        "{}{}",
        rules.name(),
        rules.description().map_or(String::new(), |text| format!(": {text}"))
    ));
    doc.gap();
    for id in rules.boxes().iter() {
        let definition = rules.box_definition(id);
        let short = rules.aliases(id).next().map_or(String::new(), |alias| format!(" ({})", escape_controls(alias)));
        doc.wrapped(&format!("  {:<23} ", format!("{}{short}", definition.name)), definition.describe(rules.dice()));
    }
    doc.gap();
    for (heading, text) in rules.rule_summaries() {
        doc.wrapped(&format!("  {heading:<23} "), text);
    }
    if rules.assumes_reels() {
        doc.gap();
        position::rules(doc, rules);
    }
}
