//! `yahtzee rules`: lists the presets, explains a rule set, or prints it as a rule file.

use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::output::print;
use crate::engine::questions::rules::{DescribeReply, DescribeRequest};
use crate::engine::request::RulesRequest;
use crate::text::refuse;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee rules                               list the presets
  yahtzee rules slots                         explain one
  yahtzee rules official,rolls=4,name=house --toml > house.toml";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The rule set to explain
    #[arg(value_name = "RULES")]
    set: Option<String>,
    #[command(flatten)]
    request: DescribeRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let has_table = context.shared.table.is_some();
    let (rules, engine) = match args.set {
        Some(spec) if has_table || context.shared.rules.is_some() => {
            refuse!(Usage, "the rules are named twice, as '{spec}' and by a flag; give one")
        }
        None if has_table || args.request.toml => (context.rules(), context.engine()?),
        set => (RulesRequest { rules: set.or(context.rules().rules), rules_toml: None }, context.bare_engine()),
    };
    match (DescribeRequest { rules, toml: args.request.toml || has_table }).answer(&engine)? {
        DescribeReply::RuleSet { toml, .. } if args.request.toml => Ok(print(toml.as_bytes())?),
        reply @ DescribeReply::RuleSet { .. } => context.print_reply(&reply, Some("boxes")),
        reply @ DescribeReply::Presets { .. } => context.print_reply(&reply, Some("presets")),
    }
}
