//! The presets, and one rule set explained.

use super::{Document, position};
use crate::rules::Rules;
use crate::text::{Key, message, plain};

pub(crate) fn presets(doc: &mut Document, presets: &[Rules]) {
    doc.headline(message!("The presets, for ", Key("rules")));
    for rules in presets {
        doc.wrapped(&format!("  {:<14}", rules.name()), rules.description().unwrap_or_default());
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
    for (id, category) in rules.boxes().iter().map(|id| (id, rules.category(id))) {
        let short = rules.aliases(id).next().map_or(String::new(), |alias| format!(" ({})", plain(alias)));
        doc.wrapped(&format!("  {:<23} ", format!("{}{short}", category.name)), category.describe());
    }
    doc.gap();
    rules.rule_summaries().into_iter().for_each(|(heading, text)| doc.wrapped(&format!("  {heading:<23} "), text));
    if rules.assumes_reels() {
        doc.gap();
        position::rules(doc, rules);
    }
}
