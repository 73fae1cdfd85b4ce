//! `yahtzee play`: keeps score for a game at a prompt. This file starts or resumes the game, and `dialogue.rs` runs the
//! prompt. `saved_game.rs` keeps the record on disk, and `chances.rs` works out the standings in the background.

mod chances;
mod dialogue;
mod lock;
mod preparation;
mod saved_game;

use std::path::PathBuf;
use std::time::{SystemTime, UNIX_EPOCH};

use anyhow::Result;

use crate::cli::console::{Console, fresh_seed, show_error};
use crate::cli::context::Context;
use crate::cli::files::read_cards;
use crate::cli::output::show;
use crate::cli::shell::Shell;
use crate::engine::request::GameRequest;
use crate::engine::session::Session;
use crate::game::BotKind;
use crate::rules::PRESETS;
use crate::text::{quote, refuse};
use saved_game::SavedGame;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee play                        you type your real dice
  yahtzee play --seed --coach warn    it rolls, and warns after a mistake
  yahtzee play Ann Ben bot            keep score for two people and the bot
  yahtzee play Ann --bot greedy       against a bot that a child can beat
  yahtzee play --resume               go on with the last unfinished game
  yahtzee play Ann Ben --card \"ones=3 fh=25\" --card \"sixes=18 ls=40\"";

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    request: GameRequest,
    /// The same from a file for each player, or from one score sheet with their names
    #[arg(long, value_name = "FILE", conflicts_with = "cards")]
    card_file: Vec<PathBuf>,
    /// Which game of the sheet, as in "Game 2"
    #[arg(long, value_name = "WORDS", requires = "card_file")]
    card_of: Option<String>,
    /// Let the program roll the dice, from this seed or a fresh one
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    seed: Option<Option<u64>>,
    /// Save the game in this new file [default: a new file among your saved games]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with a saved game [default: the last unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["players", "bots", "seed", "cards", "card_file", "out"])]
    resume: Option<Option<PathBuf>>,
}

fn now() -> String {
    humantime::format_rfc3339_seconds(SystemTime::now().max(UNIX_EPOCH)).to_string()
}

fn parse_seed(typed: &str) -> Result<u64, &'static str> {
    typed.parse().map_err(|_| "a seed is a whole number; for a fresh one, put --seed after the players")
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    for name in &args.request.players {
        check_name(name.trim(), args.request.players.len())?;
    }
    let mut request = GameRequest {
        rules: context.rules(),
        seed: args.seed.map(|seed| seed.unwrap_or_else(fresh_seed)),
        bot_seed: Some(fresh_seed()),
        // A resumed game without a date was played on an unknown day.
        date: args.resume.is_none().then(now),
        ..args.request
    };
    request.cards.extend(read_cards(&args.card_file, args.card_of)?);
    let engine = context.engine()?;
    let resumed = args.resume.map(|path| SavedGame::resume(path.as_deref(), &engine, &request.rules)).transpose()?;
    let record = request.check(&engine, resumed.as_ref().map(|saved_game| saved_game.latest.clone()))?;
    if resumed.is_none() {
        for person in record.players.iter().filter(|player| player.bot.is_none() && suggests_bot(&player.name)) {
            let name = quote(&person.name);
            let remedy = "for a bot, write bot, or add a kind, as in --bot greedy";
            engine.work.note(format!("{name} is seated as a person; {remedy}"));
        }
    }
    let session = Session::new(&engine, record, request.quick, request.bot_seed)?;
    let mut saved_game =
        resumed.map_or_else(|| SavedGame::create(args.out.as_deref(), session.scorekeeper.record()), Ok)?;
    let mut console = Console::new();
    let played = dialogue::run(&engine, session, &mut saved_game, &mut console);
    rescue(&mut saved_game, &mut console)?;
    played?;

    let file = Shell::HERE.path(&saved_game.path) + if request.quick { " --quick" } else { "" };
    let next = if saved_game.latest.replay()?.is_over() {
        "Go over it with: yahtzee review"
    } else {
        "Go on with: yahtzee play --resume"
    };
    Ok(show(|doc| doc.line(format_args!("{next} {file}")))?)
}

/// Finds another place for a game that could not be saved, or else prints it, and fails.
fn rescue(saved_game: &mut SavedGame, console: &mut Console) -> Result<()> {
    let record = saved_game.latest.clone();
    saved_game.save(&record);
    let Err(failure) = saved_game.check() else { return Ok(()) };
    show(|doc| doc.warning(format_args!("The game is not saved: {failure}.")))?;
    while console.is_terminal()
        && let Some(name) =
            console.ask("Another file to save it in, or Enter to print it> ")?.filter(|it| !it.is_empty())
    {
        match saved_game.move_to(&name, &record) {
            Ok(()) => return Ok(()),
            Err(error) => show_error(&error)?,
        }
    }
    show(|doc| {
        doc.paragraph("This is its record. Copy it into a file, and --resume goes on from there:");
        doc.line(format_args!("\n{record}"));
    })?;
    Err(failure.within("the game is not saved").into())
}

fn suggests_bot(name: &str) -> bool {
    ["bot", "computer", "cpu", "ai", "robot"].contains(&name.to_lowercase().as_str())
        || matches!(BotKind::named(name), Ok(Some(_)))
}

/// Refuses a name that was more likely meant as something else. `players` is the number of names.
fn check_name(name: &str, players: usize) -> Result<()> {
    let advice = match name {
        "resume" => "to go on with a game, use --resume".to_owned(),
        _ if PRESETS.iter().any(|preset| preset.id == name) => format!("for those rules, use --rules {name}"),
        _ if name.contains(',') || (players == 1 && name.parse::<u8>().is_ok()) => {
            "give each player as an argument of their own, as in 'yahtzee play Ann Ben'".to_owned()
        }
        _ => return Ok(()),
    };
    refuse!(Usage, "{} does not look like a player's name; {advice}", quote(name))
}
