//! `yahtzee simulate`: plays seeded games. It starts the `exec:` bots and writes the records for the engine.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use crate::cli::bot::BotProcess;
use crate::cli::context::Context;
use crate::cli::files::{files_in, load_card};
use crate::engine::questions::simulate::{RunningBot, SimulateRequest};
use crate::game::{BotKind, Record};
use crate::text::{Error, refuse};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee simulate --games 1000000
  yahtzee simulate --player optimal --player greedy --seed 7
  yahtzee simulate --player win --player optimal
  yahtzee simulate --games 200 --player \"exec:python3 bot.py\" --record games";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: SimulateRequest,
    /// Write each game to this folder, as a record that 'review' reads
    #[arg(long, value_name = "DIR", help_heading = None)]
    record: Option<PathBuf>,
    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds, help_heading = None)]
    bot_timeout: Duration,
}

fn parse_seconds(typed: &str) -> Result<Duration, &'static str> {
    let (number, scale) = typed.strip_suffix("ms").map_or((typed.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
    let seconds = number.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds * scale).ok())
        .ok_or("use a number of seconds above 0, such as 2.5")
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    if let Some(folder) = &args.record {
        check_has_no_games(folder)?;
    }
    let digits = args.request.games.to_string().len();
    let mut write_record = args.record.as_deref().map(|folder| {
        move |game: u64, record: &Record| {
            if game == 0 {
                fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
            }
            let path = folder.join(format!("game-{:0digits$}.txt", game + 1));
            fs::write(&path, record.to_string()).map_err(|cause| Error::writing(&path, &cause))
        }
    });
    let start_bot = |command: &str| {
        let mut bot = BotProcess::start(command, args.bot_timeout)?;
        Ok(Box::new(move |bot_position: &_, position: &_| bot.ask(bot_position, position)) as RunningBot)
    };
    let advice =
        if has_split_command(&args.request.players) { ". Quote a whole command: \"exec:python3 bot.py\"" } else { "" };
    let mut request = SimulateRequest { rules: context.rules(), ..args.request };
    load_card(&mut request.card)?;
    let recorder = write_record.as_mut().map(|write| write as _);
    let reply = request.answer(&context.engine()?, &start_bot, recorder).map_err(|error| error.and(advice.into()))?;
    context.print_reply(&reply, Some("players"))
}

/// Whether a word that is no player follows an `exec:`, as when the shell has split its command.
fn has_split_command(players: &[String]) -> bool {
    let is_exec = |typed: &String| typed.to_lowercase().starts_with("exec:");
    players
        .windows(2)
        .any(|pair| is_exec(&pair[0]) && !is_exec(&pair[1]) && matches!(BotKind::named(&pair[1]), Ok(None)))
}

/// Games are the user's data, so a folder that has some is not written to.
fn check_has_no_games(folder: &Path) -> Result<()> {
    let is_game = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("game-"));
    if folder.is_dir() && files_in(folder, &["txt"])?.iter().any(is_game) {
        refuse!(Usage, "'{}' already holds games, which --record would overwrite; name a new folder", folder.display());
    }
    Ok(())
}
