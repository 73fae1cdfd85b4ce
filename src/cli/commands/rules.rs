use std::io::Write;

use anyhow::Result;
use serde_json::{Value, json};

use crate::cli::context::Context;
use crate::cli::render::reply::{Named, joined};
use crate::cli::render::{Page, percent, position};
use crate::rules::{PRESETS, Rules, Spin};
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee rules                               list the presets
  yahtzee rules slots                         explain one
  yahtzee rules official,rolls=4 --toml > house.toml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule set to explain
    #[arg(value_name = "RULES")]
    set: Option<String>,
    /// Print it as a rule file that spells out every key
    #[arg(long)]
    toml: bool,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let is_named = context.shared.rules.is_some() || context.shared.table.is_some();
    let rules: Rules = match args.set {
        Some(spec) if is_named => refuse!(Usage, "the rules are named twice, as '{spec}' and by a flag; give one"),
        Some(spec) => spec.parse()?,
        None if is_named || args.toml => context.rules()?,
        None => return list_presets(context),
    };
    if args.toml {
        return Ok(std::io::stdout().write_all(rules.to_toml().as_bytes())?);
    }
    let of_box = |id| {
        let category = rules.category(id);
        json!({ "box": category.id, "name": category.name, "pays": category.describe(), "aliases": category.aliases })
    };
    let chances = Spin::ALL.iter().map(|&spin| (spin.word(), rules.spin_chance(spin)));
    let reply = json!({
        "rolls": rules.rolls(),
        "boxes": rules.boxes().iter().map(of_box).collect::<Value>(),
        "spins": rules.machine().map(|_| chances.collect::<Value>()),
        "toml": rules.to_toml(),
    });
    context.answer(&joined(Named::new(&rules), reply), Some("boxes"), |page| explain(page, &rules))
}

fn list_presets(context: &Context) -> Result<()> {
    let presets = PRESETS.iter().map(|(name, _)| name.parse()).collect::<Result<Vec<Rules>, _>>()?;
    let rows = presets.iter().map(|rules| json!({ "rules": rules.name(), "description": rules.description() }));
    context.answer(&json!({ "presets": rows.collect::<Value>() }), Some("presets"), |page| {
        page.headline("The presets, for --rules");
        presets.iter().for_each(|rules| {
            page.wrapped(&format!("  {:<12}", rules.name()), rules.description().unwrap_or_default())
        });
        page.gap();
        page.paragraph(
            "'yahtzee rules NAME' explains one. Change any key after its name, as in --rules official,rolls=4, \
             or give the path of a .toml file.",
        );
    })
}

fn explain(page: &mut Page, rules: &Rules) {
    page.headline(format_args!(
        "{}{}",
        rules.name(),
        rules.description().map_or(String::new(), |text| format!(": {text}"))
    ));
    page.gap();
    for category in rules.boxes().iter().map(|id| rules.category(id)) {
        let short = category.aliases.first().map_or(String::new(), |alias| format!(" ({})", crate::text::plain(alias)));
        page.wrapped(&format!("  {:<23} ", format!("{}{short}", category.name)), category.describe());
    }
    page.gap();
    rules.provisions().into_iter().for_each(|(heading, text)| page.wrapped(&format!("  {heading:<23} "), text));
    if rules.assumes_reels() {
        page.gap();
        position::rules(page, rules);
    }
}

/// The chance of each spin, as a table.
pub(super) fn spins(page: &mut Page, rules: &Rules) {
    page.grid(
        &["<a spin gives", ">chance"],
        Spin::ALL.iter().map(|&spin| vec![spin.name().to_owned(), percent(rules.spin_chance(spin), 2)]),
    );
}
