mod coach;
mod saver;
mod session;
mod typed;

use std::path::PathBuf;

use anyhow::Result;

use crate::cli::console::fresh_seed;
use crate::cli::context::Context;
use crate::game::{Card, CardRequest, Coach, Player, Record};
use crate::rules::PRESETS;
use crate::text::{count, quote, refuse};
use saver::Saver;
use session::Session;

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee play                        you type your real dice
  yahtzee play --seed --coach warn    it rolls, and speaks only after a slip
  yahtzee play Ann Ben bot            keep score for a table, with the bot
  yahtzee play --resume               go on with the last unfinished game
  yahtzee play Ann Ben --card \"ones=3 fh=25\" --card \"sixes=18 ls=40\"";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The players in order of play; bot or bot:NAME is the optimal bot [default: you alone]
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Let the program roll the dice, from this seed or a fresh one
    #[arg(long, value_name = "S", value_parser = parse_seed)]
    seed: Option<Option<u64>>,
    /// advise before each move, warn after a move that loses, or keep quiet [default: advise]
    #[arg(long, value_name = "advise|warn|quiet")]
    coach: Option<Coach>,
    /// With --coach warn: the points that a move may lose unremarked [default: 1]
    #[arg(long, value_name = "POINTS", value_parser = parse_points)]
    threshold: Option<f64>,
    /// Start from a part-filled card; once for each player, in order
    #[arg(long, short)]
    card: Vec<String>,
    /// The same from files; once for each player, in order
    #[arg(long, value_name = "FILE", conflicts_with = "card")]
    card_file: Vec<PathBuf>,
    /// Save the game in this new file [default: a new file among your saved games]
    #[arg(long, short, value_name = "FILE")]
    out: Option<PathBuf>,
    /// Go on with a saved game [default: the last unfinished one]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["players", "seed", "card", "card_file", "out"])]
    resume: Option<Option<PathBuf>>,
}

fn parse_seed(typed: &str) -> Result<u64, &'static str> {
    typed.parse().map_err(|_| "a seed is a whole number; for a fresh one, put --seed after the players")
}

fn parse_points(typed: &str) -> Result<f64, &'static str> {
    typed
        .parse()
        .ok()
        .filter(|points: &f64| points.is_finite() && *points >= 0.0)
        .ok_or("use a number of points from 0 up")
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    let rules = context.rules()?;
    let (mut record, resumed) = match &args.resume {
        Some(path) => saver::resume(path.as_deref(), &rules).map(|(record, saver)| (record, Some(saver)))?,
        None => (new_record(&args, context)?, None),
    };
    if context.shared.rules.is_some() && !record.rules().plays_like(&rules) {
        refuse!(
            Usage,
            "this game is under the rules '{}', not '{}'; leave out --rules",
            record.rules().name(),
            rules.name()
        );
    }
    record.coach = args.coach.or(args.threshold.and(Some(Coach::Warn))).or(record.coach);
    record.threshold = args.threshold.or(record.threshold);
    if record.seed.is_none() && record.players.iter().any(|player| player.is_bot) {
        (record.seed, record.has_real_dice) = (Some(fresh_seed()), true);
    }
    let analyst = context.analyst(record.rules())?;
    let saver = resumed.map_or_else(|| Saver::create(args.out.as_deref(), &record), Ok)?;
    Session::new(&analyst, record, saver)?.run()
}

/// Refuses what is more likely a slip than the name of one of so many players.
fn check_name(name: &str, players: usize) -> Result<()> {
    let advice = match name {
        "resume" => "to go on with a game, use --resume".to_owned(),
        _ if PRESETS.iter().any(|(preset, _)| *preset == name) => format!("for those rules, use --rules {name}"),
        _ if name.contains(',') || (players == 1 && name.parse::<u8>().is_ok()) => {
            "give each player as an argument of their own, as in 'yahtzee play Ann Ben'".to_owned()
        }
        _ => return Ok(()),
    };
    refuse!(Usage, "{} does not look like a player's name; {advice}", quote(name))
}

fn new_record(args: &Args, context: &Context) -> Result<Record> {
    let alone = [Player::ALONE.to_owned()];
    let names: Vec<&str> =
        if args.players.is_empty() { &alone } else { &args.players[..] }.iter().map(|name| name.trim()).collect();
    let texts = args.card.iter().map(|text| CardRequest { card: Some(text.clone()), ..CardRequest::default() });
    let files =
        args.card_file.iter().map(|path| CardRequest { card_file: Some(path.clone()), ..CardRequest::default() });
    let mut cards = texts.chain(files).map(|request| context.card(&request)).collect::<Result<Vec<Card>>>()?;
    if cards.is_empty() {
        cards = vec![Card::new(&context.rules()?); names.len()];
    }
    if cards.len() != names.len() {
        refuse!(
            Usage,
            "{} cannot share {}; give each a card, and --card \"\" for a new one",
            count(names.len(), "player"),
            count(cards.len(), "card")
        );
    }
    let is_bot = |name: &str| name.eq_ignore_ascii_case("bot") || name.eq_ignore_ascii_case("optimal");
    let player =
        |(seat, (name, card)): (usize, (&&str, Card))| match name.split_once(':').filter(|(kind, _)| is_bot(kind)) {
            Some((_, name)) => Player::new(name, true, card),
            None if !is_bot(name) => Player::new(name, false, card),
            None if names.iter().filter(|name| is_bot(name)).count() > 1 => {
                Player::new(&format!("Bot {}", seat + 1), true, card)
            }
            None => Player::new("Bot", true, card),
        };
    names.iter().try_for_each(|name| check_name(name, names.len()))?;
    let mut record = Record::new(names.iter().zip(cards).enumerate().map(player).collect())?;
    record.seed = args.seed.map(|seed| seed.unwrap_or_else(fresh_seed));
    Ok(record)
}
