use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use serde_json::{Value, json};

use crate::analysis::policy::Policy;
use crate::analysis::simulate::{Mistake, Outsider, Plan, Seat, Summary};
use crate::cli::bot::Bot;
use crate::cli::context::Context;
use crate::cli::render::reply::{Named, joined};
use crate::cli::render::review::why_command;
use crate::cli::render::{Page, clipped, percent, position};
use crate::game::{CardRequest, Goal, MOST_PLAYERS, Record};
use crate::text::{Error, count, hint, plain, quote, refuse};

pub(crate) const EXAMPLES: &str = "\
Examples:
  yahtzee simulate --games 1000000
  yahtzee simulate --player optimal --player greedy --seed 7
  yahtzee simulate --games 200 --player \"exec:python3 bot.py\" --record games";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
    games: u64,
    /// The seed of the dice
    #[arg(long, value_name = "S", default_value_t = 0)]
    seed: u64,
    /// A seat: optimal, greedy, random, target:N or exec:COMMAND; several make a match
    #[arg(long, value_name = "P", default_value = "optimal", num_args = 1..)]
    player: Vec<String>,
    /// Write each game to this folder, as a record that 'review' reads
    #[arg(long, value_name = "DIR")]
    record: Option<PathBuf>,
    /// How long an exec: bot may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = parse_seconds)]
    bot_timeout: Duration,
    #[command(flatten)]
    card: CardRequest,
}

/// A `--player`, before any table is solved or any process started for it.
pub(super) enum Kind<'a> {
    Ready(Policy),
    Target(u32),
    Exec(&'a str),
}

fn parse_seconds(typed: &str) -> Result<Duration, &'static str> {
    let (number, scale) = typed.strip_suffix("ms").map_or((typed.trim_end_matches('s'), 1.0), |number| (number, 1e-3));
    let seconds = number.parse::<f64>().ok().filter(|&seconds| seconds > 0.0);
    seconds
        .and_then(|seconds| Duration::try_from_secs_f64(seconds * scale).ok())
        .ok_or("use a number of seconds above 0, such as 2.5")
}

impl<'a> Kind<'a> {
    pub(super) fn read(typed: &'a str) -> Result<Self> {
        let (word, rest) = typed.split_once(':').unwrap_or((typed, ""));
        Ok(match (word.trim().to_lowercase().as_str(), rest, rest.trim().parse()) {
            ("optimal", "", _) => Self::Ready(Policy::Optimal),
            ("greedy", "", _) => Self::Ready(Policy::Greedy),
            ("random", "", _) => Self::Ready(Policy::Random),
            ("target", _, Ok(target)) => Goal::target(target).map(|_| Self::Target(target))?,
            ("exec", command, _) => Self::Exec(command),
            _ => refuse!(
                Usage,
                "{} is not a player; {}",
                quote(typed),
                hint(typed, &["optimal", "greedy", "random", "target:N", "exec:COMMAND"])
            ),
        })
    }
}

pub(crate) fn run(args: Args, context: &Context) -> Result<()> {
    if args.player.len() > MOST_PLAYERS {
        refuse!(Limit, "{} players are past the limit of {MOST_PLAYERS}", args.player.len());
    }
    let kinds = args.player.iter().map(|typed| Kind::read(typed)).collect::<Result<Vec<_>>>()?;
    let targets: Vec<Option<u32>> =
        kinds.iter().map(|kind| if let Kind::Target(target) = kind { Some(*target) } else { None }).collect();
    let start = context.card(&args.card)?;
    start.known_total("'simulate'")?;
    if args.record.is_some() || kinds.iter().any(|kind| matches!(kind, Kind::Exec(_))) {
        start.check_writable("a record or a bot")?;
    }
    args.record.as_deref().map(prepare_folder).transpose()?;

    let mut analyst = context.analyst(start.rules())?;
    let mut seats = Vec::new();
    for (seat, (kind, typed)) in kinds.into_iter().zip(&args.player).enumerate() {
        let (policy, outsider): (_, Option<Outsider>) = match kind {
            Kind::Ready(policy) => (policy, None),
            Kind::Target(target) => {
                let pursuit = analyst.pursue_throughout(&start, target)?;
                analyst.work.max_memory = analyst.work.max_memory.saturating_sub(pursuit.bytes() as u64);
                (Policy::Target(Box::new(pursuit)), None)
            }
            Kind::Exec(command) => {
                let mut bot = Bot::start(command, args.bot_timeout)?;
                (Policy::Optimal, Some(Box::new(move |game, position| bot.ask(game, position))))
            }
        };
        let is_repeated = args.player.iter().filter(|other| other.eq_ignore_ascii_case(typed)).count() > 1;
        seats.push(Seat {
            name: plain(typed) + &if is_repeated { format!(" {}", seat + 1) } else { String::new() },
            policy,
            outsider,
        });
    }
    let digits = args.games.to_string().len();
    let mut keep = args.record.as_deref().map(|folder| {
        move |game: u64, record: &Record| {
            let path = folder.join(format!("game-{:0digits$}.txt", game + 1));
            std::fs::write(&path, record.to_string()).map_err(|cause| Error::writing(&path, &cause))
        }
    });
    let plan = Plan { start: &start, games: args.games, seed: args.seed };
    let summaries = analyst.simulate(plan, &mut seats, keep.as_mut().map(|keep| keep as _))?;

    let players: Vec<_> = seats
        .into_iter()
        .zip(summaries)
        .zip(targets)
        .map(|((seat, summary), target)| (seat.name, summary, target))
        .collect();
    let listed: Value =
        players.iter().map(|(name, summary, target)| player_json(name, summary, *target, players.len() > 1)).collect();
    let reply = joined(Named::new(start.rules()), json!({ "games": args.games, "seed": args.seed, "players": listed }));
    let par = f64::from(start.total().unwrap_or(0)) + analyst.table.expect(&start)?;
    context.answer(&reply, Some("players"), |page| {
        page.headline(format_args!(
            "{} with seed {}. Best play averages {par:.2}.",
            count(args.games, "game"),
            args.seed
        ));
        position::rules(page, start.rules());
        write_players(page, &players);
    })
}

/// Games are the user's data, so a folder that has some is not written to.
fn prepare_folder(folder: &Path) -> Result<()> {
    std::fs::create_dir_all(folder).map_err(|cause| Error::writing(folder, &cause))?;
    let is_game = |path: &PathBuf| path.file_name().is_some_and(|name| name.to_string_lossy().starts_with("game-"));
    if crate::cli::records::records_in(folder)?.iter().any(is_game) {
        refuse!(Usage, "'{}' already holds games, which --record would overwrite; name a new folder", folder.display());
    }
    Ok(())
}

fn player_json(name: &str, summary: &Summary, target: Option<u32>, is_match: bool) -> Value {
    let mut player = json!({
        "name": name,
        "mean": summary.mean(),
        "sd": summary.sd(),
        "standard_error": summary.standard_error(),
        "median": summary.median(),
        "upper_bonus_rate": summary.upper_bonus_rate(),
        "yahtzee_rate": summary.yahtzee_rate(),
        "loss": summary.loss(),
        "loss_standard_error": summary.loss_error(),
    });
    is_match.then(|| player["wins"] = json!(summary.wins()));
    target.inspect(|&target| player["target_rate"] = json!(summary.at_least(target)));
    let of_kind = |(kind, it): (&str, &Mistake)| {
        let (loss, worst) = (summary.per_game(it.loss), why_command(&it.worst));
        json!({ "kind": kind, "count": it.count, "loss": loss, "worst": worst })
    };
    player["mistakes"] = summary.mistakes().into_iter().map(of_kind).collect();
    player
}

fn write_players(page: &mut Page, players: &[(String, Summary, Option<u32>)]) {
    let mut headings =
        vec!["<\nplayer", ">\nmean", ">\n+/-", ">\nsd", ">\nmedian", ">upper\nbonus", ">\nYahtzee", ">loss a\ngame"];
    headings.extend((players.len() > 1).then_some(">\nwins"));
    let row = |(name, it, _): &(String, Summary, _)| {
        let name = clipped(name, 15);
        let mut cells =
            vec![name, format!("{:.2}", it.mean()), format!("{:.2}", it.standard_error()), format!("{:.1}", it.sd())];
        cells.extend([
            it.median().to_string(),
            percent(it.upper_bonus_rate(), 1),
            percent(it.yahtzee_rate(), 1),
            format!("{:.2}", it.loss()),
        ]);
        cells.extend((players.len() > 1).then(|| percent(it.wins(), 1)));
        cells
    };
    page.gap();
    page.grid(&headings, players.iter().map(row));
    page.gap();
    page.paragraph("+/- is the mean's standard error. The loss is against best play, and has the luck taken out.");
    for (name, summary, target) in players {
        target.inspect(|&target| {
            page.paragraph(format_args!(
                "{name} reached its target in {} of games.",
                percent(summary.at_least(target), 2)
            ))
        });
        for (number, (kind, mistake)) in (1..).zip(summary.mistakes().into_iter().take(5)) {
            if number == 1 {
                page.gap();
                page.headline(format_args!(
                    "{name} loses {:.2} +/- {:.2} a game. Its costliest mistakes, with the worst of each:",
                    summary.loss(),
                    summary.loss_error()
                ));
            }
            let (lost, times) = (summary.per_game(mistake.loss), count(mistake.count, "time"));
            page.wrapped(&format!("{number:>3}. "), format_args!("{kind}: {lost:.2} a game, {times} in all"));
            page.line(format_args!("     {}", why_command(&mistake.worst)));
        }
    }
}
