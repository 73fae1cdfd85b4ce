use anyhow::Result;

use crate::cli::context::Context;
use crate::cli::render::advice::Answer;
use crate::cli::render::{reasons, reply};
use crate::game::{CardRequest, GoalRequest, RollRequest, SpinRequest};
use crate::text::{quote, refuse};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee advise 11666
  yahtzee advise 2 3 4 4 6 --roll 2 --card \"ones=3 fives=15 fh=25 y=0\" --why
  yahtzee advise 33356 --open ls,y,ch --total 180 --target 230
  yahtzee advise --rules slots --roll 2 --spin wild --held 66";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// List every legal move
    #[arg(long, short)]
    all: bool,
    /// Give the reasons for the best move, beside the runner-up
    #[arg(long, short)]
    why: bool,
    /// Give the reasons beside this move instead, as in "keep 66" or "score fh"
    #[arg(long, value_name = "ACTION")]
    versus: Option<String>,
    #[command(flatten)]
    roll: RollRequest,
    #[command(flatten)]
    spin: SpinRequest,
    #[command(flatten)]
    card: CardRequest,
    #[command(flatten)]
    goal: GoalRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    args.roll.check_words()?;
    let card = context.card(&args.card)?;
    let Some(position) = args.roll.check(&card, &args.spin)? else {
        refuse!(Usage, "which dice? Give all five, as in 'yahtzee advise 11666'; between turns, use 'yahtzee expect'");
    };
    let goal = args.goal.check(&card)?;
    let read_versus =
        |typed| position.read_move(typed).map_err(|error| error.within(format_args!("--versus {}", quote(typed))));
    let versus = args.versus.as_deref().map(read_versus).transpose()?;

    let explains = args.why || versus.is_some();
    let analyst = context.analyst_for(card.rules(), (goal.is_none() && !explains).then_some(card.state().row))?;
    let pursuit = goal.as_ref().map(|goal| analyst.pursue(&card, goal)).transpose()?;
    let advice = analyst.advise(&position, pursuit.as_ref());
    let reasons = if explains { analyst.reasons(&position, &advice.best_beside(versus))? } else { Vec::new() };

    context.answer(&reply::Advised::new(&position, &advice, pursuit.as_ref(), &reasons), Some("options"), |page| {
        let goal = goal.as_ref().zip(pursuit.as_ref().map(|pursuit| pursuit.method));
        Answer { position: &position, advice: &advice, goal }.write(page, args.roll.is_stated(), args.all, explains);
        explains.then(|| reasons::write(page, &position, &advice, &reasons));
    })
}
