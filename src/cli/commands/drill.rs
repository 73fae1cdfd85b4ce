use std::path::PathBuf;

use anyhow::Result;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::analysis::review::themes::Theme;
use crate::cli::console::{Console, fresh_seed, show_error};
use crate::cli::context::Context;
use crate::cli::files::{read_games, read_games_if_any};
use crate::cli::output::{show, show_document};
use crate::cli::request_flags::GradingFlags;
use crate::engine::drill::{DrillAnswer, DrillConsole, DrillRequest};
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
    #[arg(value_name = "FILE")]
    files: Vec<PathBuf>,
    /// How many positions to ask
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
    top: u16,
    /// Ask only common traps, from play with this seed
    #[arg(long, value_name = "S", conflicts_with = "files")]
    seed: Option<u64>,
    /// Ask about one thing only
    #[arg(long, value_name = "THEME", value_parser = PossibleValuesParser::new(Theme::ALL.iter().map(|it| it.word())).try_map(|word| word.parse::<Theme>()))]
    theme: Option<Theme>,
    #[command(flatten)]
    grading: GradingFlags,
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let engine = context.engine()?;
    let rules = context.rules();
    let files = match args.seed {
        Some(_) => Vec::new(),
        None if args.files.is_empty() => read_games_if_any(&engine, &rules, &[], &SheetOptions::default())?,
        None => read_games(&engine, &rules, &args.files, &SheetOptions::default())?,
    };
    let request = DrillRequest {
        records: args.grading.request(rules, files),
        are_saved: args.files.is_empty(),
        seed: args.seed.unwrap_or_else(fresh_seed),
        theme: args.theme,
        wanted: args.top.into(),
    };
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
