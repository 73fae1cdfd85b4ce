use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::render::advice::settled;
use crate::cli::render::reply::Expected;
use crate::cli::render::{percent, position};
use crate::game::{CardRequest, GoalRequest};
use crate::solver::TIE;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee expect
  yahtzee expect --card \"ones=3 fives=15 fh=25 y=0\"
  yahtzee expect --rules official,extra_yahtzee.joker=none
  yahtzee expect --open ls,y,ch --total 180 --against-score 215";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    card: CardRequest,
    #[command(flatten)]
    goal: GoalRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let card = context.card(&args.card)?;
    let goal = args.goal.check(&card)?;
    let analyst = context.analyst_for(card.rules(), goal.is_none().then_some(card.state().row))?;
    let pursuit = goal.as_ref().map(|goal| analyst.pursue(&card, goal)).transpose()?;
    let reply = Expected::new(&card, analyst.table.expect(&card)?, pursuit.as_ref());

    context.answer(&reply, None, |page| {
        let remaining = reply.expected_remaining;
        let score = match (reply.total, reply.expected_final) {
            (Some(total), _) if card.is_finished() => format!("The card is finished, with {total}."),
            (Some(1..), Some(end)) => format!("Expected final score: {end:.2}, with {remaining:.2} still to come."),
            (_, Some(end)) => format!("Expected final score: {end:.2}."),
            (_, None) => format!("Expected points still to come: {remaining:.2}. Add --total N for the final score."),
        };
        match goal.as_ref().zip(reply.chance) {
            Some((goal, chance)) => {
                let is_open = (TIE..1.0 - TIE).contains(&chance);
                page.headline(if is_open {
                    format!("Chance of {}: {}.", goal.describe(), percent(chance, 2))
                } else {
                    settled(goal, chance)
                });
                page.paragraph(format_args!(
                    "{score}{}",
                    if is_open && !card.is_finished() { " That is with play for score instead." } else { "" }
                ));
            }
            None => page.headline(score),
        }
        page.gap();
        position::card(page, &card);
        position::rules(page, card.rules());
        goal.iter().zip(&pursuit).for_each(|(goal, pursuit)| position::goal(page, goal, pursuit.method));
    })
}
