//! Seeded games and matches. The players from outside, and the place for the records, are handed in.

use serde::Serialize;

use super::reply::{BotPosition, RulesFields};
use super::request::{CardRequest, RulesRequest};
use super::{Engine, Question, Reply};
use crate::analysis::policy::Policy;
use crate::analysis::simulate::{MistakeKind, Mistakes, Outsider, Plan, Recorder, Seat, SimulatedSeat, Simulation};
use crate::game::{Goal, Position, check_player_count};
use crate::rules::Action;
use crate::text::{Result, Spelling, hint, plain, quote, refuse};
use crate::wording::review::why_question;
use crate::wording::{self, Document};

/// A bot at work: it is told a position, and gives a move that is legal there.
pub(crate) type RunningBot = Box<dyn FnMut(&BotPosition, &Position) -> Result<Action>>;

pub(crate) struct SimulateRequest<'a> {
    pub(crate) rules: RulesRequest,
    pub(crate) card: CardRequest,
    pub(crate) games: u64,
    pub(crate) seed: u64,
    pub(crate) players: Vec<String>,
    /// Starts the bot of an `exec:` player, from its command.
    pub(crate) start_bot: &'a dyn Fn(&str) -> Result<RunningBot>,
    pub(crate) recorder: Option<Recorder<'a>>,
    /// For the question that shows the worst of each kind of mistake.
    pub(crate) spelling: &'a dyn Spelling,
}

/// A player as it was typed, before anything is solved or started for it.
pub(super) enum PlayerSpec<'a> {
    Ready(Policy),
    Target(u32),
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
    target_rate: Option<f64>,
    mistakes: Vec<MistakeFields>,
}

#[derive(Serialize)]
struct MistakeFields {
    kind: String,
    count: u64,
    loss: f64,
    worst: String,
}

impl<'a> PlayerSpec<'a> {
    pub(super) fn read(typed: &'a str) -> Result<Self> {
        let (word, rest) = typed.split_once(':').unwrap_or((typed, ""));
        Ok(match (word.trim().to_lowercase().as_str(), rest, rest.trim().parse()) {
            ("optimal", "", _) => Self::Ready(Policy::Optimal),
            ("greedy", "", _) => Self::Ready(Policy::Greedy),
            ("random", "", _) => Self::Ready(Policy::Random),
            ("target", _, Ok(target)) => Goal::target(target).map(|_| Self::Target(target))?,
            ("exec", command, _) => Self::Exec(command),
            _ => {
                let hint = hint(typed, &["optimal", "greedy", "random", "target:N", "exec:COMMAND"]);
                refuse!(Usage, "{} is not a player; {hint}", quote(typed))
            }
        })
    }
}

impl Question for SimulateRequest<'_> {
    type Reply = SimulateReply;

    fn answer(self, engine: &Engine) -> Result<SimulateReply> {
        check_player_count(self.players.len())?;
        let specs = self.players.iter().map(|typed| PlayerSpec::read(typed)).collect::<Result<Vec<_>>>()?;
        let start = self.card.check(engine, &self.rules)?;
        start.known_total("'simulate'")?;
        if self.recorder.is_some() || specs.iter().any(|spec| matches!(spec, PlayerSpec::Exec(_))) {
            start.check_writable("a record or a bot")?;
        }

        let (mut analyst, mut seats, mut targets) = (engine.analyst(start.rules())?, Vec::new(), Vec::new());
        for (seat, (spec, typed)) in (1..).zip(specs.into_iter().zip(&self.players)) {
            let (policy, outsider, target): (_, Option<Outsider>, _) = match spec {
                PlayerSpec::Ready(policy) => (policy, None, None),
                PlayerSpec::Target(target) => {
                    let solved = analyst.solve_target_throughout(&start, target)?;
                    analyst.work.max_memory = analyst.work.max_memory.saturating_sub(solved.bytes());
                    (Policy::Target(Box::new(solved)), None, Some(target))
                }
                PlayerSpec::Exec(command) => {
                    let mut bot = (self.start_bot)(command)?;
                    let outsider: Outsider = Box::new(move |number, game, position| {
                        bot(&BotPosition::new(Some(number + 1), game, position), position)
                    });
                    (Policy::Optimal, Some(outsider), None)
                }
            };
            let is_repeated = self.players.iter().filter(|other| other.eq_ignore_ascii_case(typed)).count() > 1;
            let name = if is_repeated { format!("{} {seat}", plain(typed)) } else { plain(typed) };
            seats.push(Seat { name, policy, outsider });
            targets.push(target);
        }
        let (games, seed) = (self.games, self.seed);
        let summaries = analyst.simulate(Plan { start: &start, games, seed }, &mut seats, self.recorder)?;
        let played = seats.into_iter().zip(summaries).zip(targets);
        let seats =
            played.map(|((seat, summary), target)| SimulatedSeat { name: seat.name, summary, target }).collect();

        let simulation =
            Simulation { rules: start.rules().clone(), games, seed, par: analyst.expected_final(&start), seats };
        let players = simulation.seats.iter().map(|seat| SeatFields::new(&simulation, seat, self.spelling)).collect();
        Ok(SimulateReply { rules: RulesFields(start.rules().clone()), games, seed, players, simulation })
    }
}

impl SeatFields {
    fn new(
        simulation: &Simulation,
        SimulatedSeat { name, summary, target }: &SimulatedSeat,
        spelling: &dyn Spelling,
    ) -> Self {
        let of_kind = |(kind, mistakes): (MistakeKind, &Mistakes)| MistakeFields {
            kind: wording::simulation::mistake(&simulation.rules, kind),
            count: mistakes.count,
            loss: summary.per_game(mistakes.loss),
            worst: why_question(&mistakes.worst).spelled(spelling),
        };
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
            target_rate: target.map(|target| summary.at_least(target)),
            mistakes: summary.mistakes().into_iter().map(of_kind).collect(),
        }
    }
}

impl Reply for SimulateReply {
    fn words(&self, doc: &mut Document) {
        wording::simulation::write(doc, &self.simulation);
    }
}
