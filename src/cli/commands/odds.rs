use anyhow::Result;
use serde_json::{Value, json};

use crate::analysis::odds::{BoxOdds, odds};
use crate::cli::context::Context;
use crate::cli::render::reply::{Named, joined};
use crate::cli::render::{advice, position};
use crate::game::{CardRequest, RollRequest, SpinRequest};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee odds                    from scratch
  yahtzee odds 23446 --roll 2     from these dice, with what to keep
  yahtzee odds 23446 --open ss,ls,y";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    roll: RollRequest,
    #[command(flatten)]
    card: CardRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    args.roll.check_words()?;
    let card = context.card(&args.card)?;
    let (rules, position) = (card.rules(), args.roll.check(&card, &SpinRequest::default())?);
    let left = position.as_ref().map_or(rules.rolls(), |position| position.round.left);
    let all = odds(rules, position.as_ref().and_then(|position| position.dice()), left);

    let of_box = |odds: &BoxOdds| {
        let mut row =
            json!({ "box": rules.category(odds.id).id, "chance": odds.chance, "open": card.open().has(odds.id) });
        odds.action.inspect(|&action| row["action"] = json!(rules.action_text(action)));
        row
    };
    let reply =
        joined(Named::new(rules), json!({ "dice_alone": true, "boxes": all.iter().map(of_box).collect::<Value>() }));
    context.answer(&reply, Some("boxes"), |page| {
        advice::odds(page, &card, &all, left);
        page.gap();
        position.inspect(|position| position::roll(page, position, args.roll.is_stated()));
        position::card(page, &card);
        page.field("Rules", rules.name());
    })
}
