//! The `simulate` command: plays seeded games and matches, and summarises each player. The caller starts any external
//! bots and writes any records, since the engine has no processes or files. It has no JSON request.

use std::sync::Arc;

use serde::Serialize;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::quantized::QuantizedDistributions;
use crate::analysis::guide::USUAL_LENGTH;
use crate::analysis::memory::Need;
use crate::analysis::simulate::bots::Bot;
use crate::analysis::simulate::{BATCH_BYTES, ExternalBot, Recorder, Seat, SimulatedSeat, Simulation, SimulationPlan};
use crate::engine::reply::{BotPosition, MistakeFields, RulesFields};
use crate::engine::request::{CardRequest, RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::{BotKind, Card, Position, check_player_count};
use crate::rules::{Action, Rules};
use crate::solver::Extent;
use crate::text::{Key, Result, escape_controls, hint, quote, refuse};
use crate::wording::{self, Document};

/// A user's bot that has been started. It takes a position, and returns a move that is legal there.
pub(crate) type RunningBot = Box<dyn FnMut(&BotPosition, &Position) -> Result<Action>>;

request! {
    #[command()]
    struct SimulateRequest {
        /// How many games to play
        #[arg(long, value_name = "N", default_value_t = 10_000,
            value_parser = clap::value_parser!(u64).range(1..=1_000_000_000_000))]
        games: u64,
        /// The seed of the dice
        #[arg(long, value_name = "S", default_value_t = 0)]
        seed: u64,
        /// A player: optimal, greedy, random, guide, win, target:N or exec:COMMAND; several make a match
        #[arg(long = "player", value_name = "P", default_value = "optimal", num_args = 1..)]
        players: Vec<String>,
        #[request(flatten)]
        rules: RulesRequest,
        #[request(flatten)]
        card: CardRequest,
    }
}

/// A player as it was typed, before anything is solved or started for it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PlayerSpec<'a> {
    Bot(BotKind),
    Exec(&'a str),
}

#[derive(Serialize)]
pub(crate) struct SimulateReply {
    #[serde(flatten)]
    rules: RulesFields,
    games: u64,
    seed: u64,
    players: Vec<SeatFields>,
    #[serde(skip)]
    simulation: Simulation,
}

#[derive(Serialize)]
struct SeatFields {
    name: String,
    mean: f64,
    sd: f64,
    standard_error: f64,
    median: usize,
    upper_bonus_rate: f64,
    yahtzee_rate: f64,
    loss: f64,
    loss_standard_error: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins_standard_error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    target_rate: Option<f64>,
    mistakes: Vec<MistakeFields>,
}

impl<'a> PlayerSpec<'a> {
    pub(crate) fn read(typed: &'a str) -> Result<Self> {
        let (word, command) = typed.split_once(':').unwrap_or((typed, ""));
        Ok(match BotKind::named(typed)? {
            Some(kind) => Self::Bot(kind),
            None if word.trim().eq_ignore_ascii_case("exec") => Self::Exec(command),
            None => {
                let hint = hint(typed, &[&BotKind::WORDS[..], &["exec:COMMAND"]].concat());
                refuse!(Usage, "{} is not a player; {hint}", quote(typed))
            }
        })
    }

    fn target(self) -> Option<u32> {
        if let Self::Bot(BotKind::Target(target)) = self { Some(target) } else { None }
    }
}

impl SimulateRequest {
    /// `start_bot` starts the bot of an `exec:` player, from its command. `recorder` receives the record of each game.
    pub(crate) fn answer(
        self,
        engine: &Engine,
        start_bot: &dyn Fn(&str) -> Result<RunningBot>,
        recorder: Option<Recorder>,
    ) -> Result<SimulateReply> {
        check_player_count(self.players.len())?;
        let specs = self.players.iter().map(|typed| PlayerSpec::read(typed)).collect::<Result<Vec<_>>>()?;
        let start = self.card.check(engine, &self.rules)?;
        start.known_total("'simulate'")?;
        if recorder.is_some() || specs.iter().any(|spec| matches!(spec, PlayerSpec::Exec(_))) {
            start.check_writable("a record or a bot")?;
        }

        if specs == [PlayerSpec::Bot(BotKind::Win)] {
            let example = Key("player").each(["win", "optimal"]);
            refuse!(Usage at Key("player"); "'win' needs somebody to beat; give it an opponent, as in ", example);
        }
        if specs.contains(&PlayerSpec::Bot(BotKind::Guide)) {
            start.rules().require_guide()?;
        }
        engine.work.require("playing games", &[Need::Table(&start, Extent::Game)])?;
        let enough = || playing_bytes(&start, &specs);
        let games = self.games;
        let seed = self.seed;
        let (par, played) = engine.work.in_phases("playing games", enough, || {
            let mut analyzer = engine.analyzer(start.rules())?;
            let mut seats = seats(engine, &mut analyzer, &start, &specs, &self.players, start_bot)?;
            let summaries = analyzer.simulate(SimulationPlan { start: &start, games, seed }, &mut seats, recorder)?;
            Ok((analyzer.expected_final(&start)?, seats.into_iter().zip(summaries)))
        })?;
        let of_seat = |((seat, summary), spec): ((Seat, _), PlayerSpec)| SimulatedSeat {
            name: seat.name,
            summary,
            target: spec.target(),
        };
        let seats = played.zip(specs).map(of_seat).collect();

        Ok(SimulateReply::new(Simulation { rules: start.rules().clone(), games, seed, par, seats }))
    }
}

impl SimulateReply {
    pub(crate) fn new(simulation: Simulation) -> Self {
        Self {
            rules: RulesFields(simulation.rules.clone()),
            games: simulation.games,
            seed: simulation.seed,
            players: simulation.seats.iter().map(|seat| SeatFields::new(&simulation, seat)).collect(),
            simulation,
        }
    }
}

/// The memory that is enough. What each player solves stays while the next is solved, and while they all play.
fn playing_bytes(start: &Card, specs: &[PlayerSpec]) -> u64 {
    let rules = start.rules();
    let targets = specs.iter().filter_map(|spec| spec.target()).map(|target| Need::TargetThroughout(start, target));
    let quantized = specs.contains(&PlayerSpec::Bot(BotKind::Win)).then_some(Need::Quantized(start));
    let has_guide = specs.contains(&PlayerSpec::Bot(BotKind::Guide));
    let solving = if has_guide { Need::GuideSearch(rules) } else { Need::Table(start, Extent::Game) };
    targets.chain(quantized).map(Need::bytes).sum::<u64>() + BATCH_BYTES.max(solving.bytes())
}

impl Engine {
    /// The bot of a kind that needs only the rules. `None` for one that plays for a goal, which the caller solves for
    /// the turns that it needs.
    pub(crate) fn bot_without_goal(&self, kind: BotKind, rules: &Rules) -> Result<Option<Bot>> {
        Ok(match kind {
            BotKind::Optimal => Some(Bot::Optimal),
            BotKind::Greedy => Some(Bot::Greedy),
            BotKind::Random => Some(Bot::Random),
            BotKind::Guide => Some(Bot::Guide(self.guide(rules, USUAL_LENGTH)?)),
            BotKind::Target(_) | BotKind::Win => None,
        })
    }
}

/// Solves or starts what each player needs. The analyzer's work counts the memory that they hold.
fn seats(
    engine: &Engine,
    analyzer: &mut Analyzer,
    start: &Card,
    specs: &[PlayerSpec],
    players: &[String],
    start_bot: &dyn Fn(&str) -> Result<RunningBot>,
) -> Result<Vec<Seat>> {
    let mut seats = Vec::new();
    let mut distributions = None;
    for (seat, (&spec, typed)) in (1..).zip(specs.iter().zip(players)) {
        let mut external_bot: Option<ExternalBot> = None;
        let policy = match spec {
            PlayerSpec::Bot(kind) if let Some(bot) = engine.bot_without_goal(kind, start.rules())? => bot,
            PlayerSpec::Bot(BotKind::Target(target)) => {
                let solved = analyzer.solve_target_throughout(start, target, &analyzer.work)?;
                analyzer.work = analyzer.work.holding(Need::TargetThroughout(start, target).bytes());
                Bot::Goal(Arc::new(solved))
            }
            // The bots that play for the win share their distributions.
            PlayerSpec::Bot(_) if let Some(shared) = &distributions => Bot::Win(Arc::clone(shared)),
            PlayerSpec::Bot(_) => {
                let shared = distributions.insert(Arc::new(QuantizedDistributions::new(analyzer, start)?));
                analyzer.work = analyzer.work.holding(Need::Quantized(start).bytes());
                Bot::Win(Arc::clone(shared))
            }
            PlayerSpec::Exec(command) => {
                let mut bot = start_bot(command)?;
                external_bot = Some(Box::new(move |number, game, position| {
                    bot(&BotPosition::new(Some(number + 1), game, position), position)
                }));
                Bot::Optimal
            }
        };
        let is_repeated = players.iter().filter(|other| other.eq_ignore_ascii_case(typed)).count() > 1;
        let name = if is_repeated { format!("{} {seat}", escape_controls(typed)) } else { escape_controls(typed) };
        seats.push(Seat { name, policy, external_bot });
    }
    Ok(seats)
}

impl SeatFields {
    fn new(simulation: &Simulation, SimulatedSeat { name, summary, target }: &SimulatedSeat) -> Self {
        Self {
            name: name.clone(),
            mean: summary.mean(),
            sd: summary.sd(),
            standard_error: summary.standard_error(),
            median: summary.median(),
            upper_bonus_rate: summary.upper_bonus_rate(),
            yahtzee_rate: summary.yahtzee_rate(),
            loss: summary.loss(),
            loss_standard_error: summary.loss_error(),
            wins: (simulation.seats.len() > 1).then(|| summary.wins()),
            wins_standard_error: (simulation.seats.len() > 1).then(|| summary.wins_error()),
            target_rate: target.map(|target| summary.at_least(target)),
            mistakes: summary.mistakes().iter().map(|tally| MistakeFields::new(tally, &tally.example, None)).collect(),
        }
    }
}

impl Reply for SimulateReply {
    fn write_text(&self, doc: &mut Document) {
        wording::simulation::write(doc, &self.simulation);
    }
}
