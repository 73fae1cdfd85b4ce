//! `yahtzee drill`: reads the games to drill, and takes the answers at a prompt.

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::console::{Console, fresh_seed, show_error};
use crate::cli::context::Context;
use crate::cli::files::{read_games, read_games_if_any};
use crate::cli::output::{show, show_document};
use crate::engine::questions::drill::{DrillAnswer, DrillConsole, DrillRequest};
use crate::engine::request::SheetOptions;
use crate::game::Position;
use crate::wording::Document;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee drill                           your saved mistakes, then common traps
  yahtzee drill --theme straights
  yahtzee drill friday.txt saturday.txt   the worst moves of these games
  yahtzee drill --rules slots --top 5 --seed 1";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Game records, or folders of them [default: your latest saved games]
    #[arg(value_name = "FILE", conflicts_with = "seed")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    request: DrillRequest,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let engine = context.engine()?;
    let mut request = args.request;
    request.records.rules = context.rules();
    request.are_saved = args.files.is_empty();
    if request.seed.is_none() {
        let read = if request.are_saved { read_games_if_any } else { read_games };
        request.records.files = read(&engine, &context.rules(), &args.files, &SheetOptions::default())?;
        request.seed = Some(fresh_seed());
    }
    request.run(&engine, &mut Console::new())
}

impl DrillConsole<anyhow::Error> for Console {
    fn show(&mut self, doc: Document) -> Result<()> {
        Ok(show_document(&doc)?)
    }

    fn answer(&mut self, position: &Position) -> Result<DrillAnswer> {
        let icon = if position.rules().has_spins() { ", or after three Wilds an icon" } else { "" };
        let help = format!("Type the dice to keep (66, none) or a box (fh){icon}. skip shows the answer, and why.");
        loop {
            let Some(typed) = self.ask("Your move (or skip, quit)> ")? else { return Ok(DrillAnswer::Quit) };
            match typed.to_lowercase().as_str() {
                "quit" | "q" | "exit" => return Ok(DrillAnswer::Quit),
                "skip" => return Ok(DrillAnswer::Skip),
                "" | "help" | "?" | "hint" | "why" => show(|doc| doc.warning(help.as_str()))?,
                _ => match position.read_move(&typed) {
                    Ok(action) => return Ok(DrillAnswer::Move(action)),
                    Err(error) => show_error(&error)?,
                },
            }
        }
    }
}
