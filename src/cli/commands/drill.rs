use std::collections::VecDeque;
use std::path::PathBuf;

use anyhow::Result;

use crate::analysis::analyst::Analyst;
use crate::analysis::drill::worst;
use crate::analysis::grade::Grade;
use crate::analysis::review::Judged;
use crate::cli::console::{Console, fresh_seed};
use crate::cli::context::Context;
use crate::cli::output::show;
use crate::cli::records::{Grading, review_all};
use crate::cli::render::position::{self, short_move};
use crate::cli::render::review::verdict;
use crate::cli::render::{capital, reasons};
use crate::game::Position;
use crate::rules::Action;
use crate::text::count;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee drill                           positions where the natural move is wrong
  yahtzee drill friday.txt saturday.txt   your own worst moves
  yahtzee drill --rules slots --top 5 --seed 1";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records, or folders of them [default: positions from seeded play]
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many positions to ask
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,
    /// Without files: the seed of the positions [default: a fresh one]
    #[arg(long, value_name = "S", conflicts_with = "files")]
    seed: Option<u64>,
    #[command(flatten)]
    grading: Grading,
}

enum Reply {
    Move(Action),
    Skip,
    Quit,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let (questions, analysts): (Vec<(Judged, usize)>, _) = if args.files.is_empty() {
        args.grading.check_unused()?;
        let rules = context.rules()?;
        let analyst = context.analyst(&rules)?;
        let traps = analyst.traps(args.seed.unwrap_or_else(fresh_seed), args.top.into())?;
        (traps.into_iter().map(|trap| (trap, 0)).collect(), vec![analyst])
    } else {
        let (games, analysts) = review_all(&args.files, &args.grading, context)?;
        let games = games
            .into_iter()
            .filter(|game| !game.is_house_bot)
            .flat_map(|game| game.review.decisions.into_iter().map(move |judged| (judged, game.rules)));
        (worst(games.collect(), args.top.into()), analysts)
    };
    if questions.is_empty() {
        return Ok(show(|page| {
            page.paragraph("There is nothing to drill: no move was found that is worse than good.")
        })?);
    }

    let (mut console, mut asked, mut right) = (Console::new(), 0, 0);
    let mut queue: VecDeque<_> = questions.iter().zip(1..).map(|(question, number)| (question, number, true)).collect();
    while let Some((question @ (original, rules), number, is_first_try)) = queue.pop_front() {
        let title = format!("Position {number} of {}{}", questions.len(), if is_first_try { "" } else { ", again" });
        let is_right = match ask(&mut console, &analysts[*rules], original, &title)? {
            Some(is_right) => is_right,
            None => break,
        };
        (asked, right) = (asked + usize::from(is_first_try), right + usize::from(is_first_try && is_right));
        queue.extend((!is_right).then_some((question, number, false)));
    }
    Ok(show(|page| {
        page.gap();
        page.headline(format_args!("Right at the first try: {right} of {}.", count(asked, "position")));
    })?)
}

/// Asks, grades and explains. Returns whether the answer was good enough, or nothing to quit.
fn ask(console: &mut Console, analyst: &Analyst, original: &Judged, title: &str) -> Result<Option<bool>> {
    let (position, goal) = (&original.position, original.goal.as_ref().map(|(goal, _)| goal));
    let pursuit = goal.map(|goal| analyst.pursue(&position.card, goal)).transpose()?;
    show(|page| {
        page.gap();
        page.headline(title);
        position::rules(page, position.rules());
        position::card(page, &position.card);
        goal.iter().zip(&pursuit).for_each(|(goal, pursuit)| position::goal(page, goal, pursuit.method));
        position::roll(page, position, true);
    })?;
    let judged = match read_reply(console, position)? {
        Reply::Move(action) => Some(analyst.judge(position, action, goal.zip(pursuit.as_ref()))),
        Reply::Skip => None,
        Reply::Quit => return Ok(None),
    };
    show(|page| match judged.as_ref().map(|judged| (judged, judged.grade())) {
        Some((judged, Grade::Best)) => page.headline(format_args!("Right: {}.", short_move(position, judged.played))),
        Some((judged, grade)) => page.headline(format_args!("{}: {}.", capital(grade.word()), verdict(judged))),
        None => page.headline(format_args!("The best is to {}.", short_move(position, original.best))),
    })?;
    // The contrast is with this answer if it lost anything, and else with the move that made this a question.
    let wrong = judged.as_ref().filter(|judged| judged.grade() > Grade::Best).unwrap_or(original);
    let explained = analyst.reasons(position, &[original.best, wrong.played])?;
    show(|page| reasons::write(page, position, &analyst.advise(position, pursuit.as_ref()), &explained))?;
    Ok(Some(judged.is_some_and(|judged| judged.grade() <= Grade::Good)))
}

fn read_reply(console: &mut Console, position: &Position) -> Result<Reply> {
    loop {
        let Some(typed) = console.ask("Your move (or skip, quit)> ")? else { return Ok(Reply::Quit) };
        match typed.to_lowercase().as_str() {
            "quit" | "q" | "exit" => return Ok(Reply::Quit),
            "skip" => return Ok(Reply::Skip),
            "" | "help" | "?" | "hint" | "why" => show(|page| {
                page.hint("Type the dice to keep (66, none), a box (fh), or after three Wilds an icon. skip shows the answer, and why.")
            })?,
            _ => match position.read_move(&typed) {
                Ok(action) => return Ok(Reply::Move(action)),
                Err(error) => show(|page| page.hint(error))?,
            },
        }
    }
}
