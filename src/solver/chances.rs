//! The best chance of a goal from every state and standing: the sweep whose lanes are standings.

use std::borrow::Cow;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bans::Bans;
use super::contest::{ChancesByStanding, GoalProblem, Ply, StandingSpan};
use super::lanes::{LANES, Lanes};
use super::reach::Bounds;
use super::scoring::Scoring;
use super::solved_turn::{BonusStages, SolvedTurn};
use super::space::StateSpace;
use super::work::{Pool, Work, bytes_of, pieces};
use crate::rules::{Row, Rules, State};
use crate::text::Result;

/// A solved contest, as far as its plies were kept.
pub(crate) struct GoalTable {
    scoring: Arc<Scoring>,
    contest: GoalProblem,
    spaces: [StateSpace; 2],
    plies: Vec<(Ply, Vec<f64>)>,
}

/// The values of a [`GoalTable`], as the cache holds them.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGoalTable<'a> {
    lowest_standing: i32,
    plies: Vec<Cow<'a, [f64]>>,
}

/// How many plies a solve keeps, and the most memory that it takes.
fn kept_and_peak(plies: &[Ply], kept_bytes: u64) -> (usize, u64) {
    let bytes: Vec<u64> = plies.iter().map(|ply| bytes_of::<f64>(ply.length)).collect();
    let kept = (3..=plies.len()).take_while(|&count| bytes[..count].iter().sum::<u64>() <= kept_bytes).count() + 2;
    let held = |ply: usize| bytes[ply..kept.max(ply + 2).min(bytes.len())].iter().sum::<u64>();
    let spans: u64 = plies.iter().map(|ply| size_of_val(&ply.spans[..]) as u64).sum();
    (kept, (0..plies.len()).map(held).max().unwrap_or(0) + spans)
}

impl GoalTable {
    /// The memory that [`Self::solve`] asks for.
    pub(crate) fn peak_bytes(rules: &Rules, contest: &GoalProblem, kept_bytes: u64) -> u64 {
        kept_and_peak(&contest.plies(rules, &contest.spaces(rules)).collect::<Vec<_>>(), kept_bytes).1
    }

    /// Keeps the first two plies, which answer for the root's turn, and further ones while they fit `kept_bytes`.
    pub(crate) fn solve(
        scoring: &Arc<Scoring>,
        contest: GoalProblem,
        kept_bytes: u64,
        task: &str,
        work: &Work,
    ) -> Result<Self> {
        let spaces = contest.spaces(&scoring.rules);
        let plies: Vec<Ply> = contest.plies(&scoring.rules, &spaces).collect();
        let (kept, peak) = kept_and_peak(&plies, kept_bytes);
        let task = work.begin(task, plies.iter().rev().skip(1).map(|ply| ply.length).sum(), peak)?;

        let turns = Pool::new(|| SolvedTurn::new(scoring));
        let mut solved: Vec<(Ply, Vec<f64>)> = Vec::new();
        for (number, ply) in plies.into_iter().enumerate().rev() {
            let mut values = vec![0.0; ply.length as usize];
            if let Some((next, next_values)) = solved.last() {
                let solver = PlySolver { scoring, spaces: &spaces, ply: &ply, next, next_values };
                let jobs = solver.jobs();
                let outs =
                    pieces(&mut values, jobs.iter().map(|job| job.spans.iter().map(|span| span.length as usize).sum()));
                jobs.par_iter().zip(outs).try_for_each(|(job, out)| {
                    turns.with(|turn| solver.solve_row(turn, job, out));
                    task.advance(out.len())
                })?;
            } else {
                for span in &ply.spans {
                    let chances = values[span.places()].iter_mut();
                    chances.zip(span.first..).for_each(|(value, standing)| *value = contest.payoff.at(standing));
                }
            }
            if number + 1 >= kept {
                solved.clear();
            }
            solved.push((ply, values));
        }
        drop(turns);
        solved.reverse();
        Ok(Self { scoring: Arc::clone(scoring), contest, spaces, plies: solved })
    }

    /// The part of it that is cached.
    pub(crate) fn stored(&self) -> StoredGoalTable<'_> {
        let plies = self.plies.iter().map(|(_, values)| Cow::from(values)).collect();
        StoredGoalTable { lowest_standing: *self.contest.standings.start(), plies }
    }

    /// Takes what was stored for this problem, or for one that differs only in its lowest standing.
    pub(crate) fn restore(scoring: &Arc<Scoring>, mut contest: GoalProblem, stored: StoredGoalTable) -> Option<Self> {
        contest.standings = stored.lowest_standing..=*contest.standings.end();
        let spaces = contest.spaces(&scoring.rules);
        let values = stored.plies.into_iter().map(Cow::into_owned);
        let plies: Vec<(Ply, Vec<f64>)> = contest.plies(&scoring.rules, &spaces).zip(values).collect();
        let is_whole = plies.iter().all(|(ply, values)| ply.length == values.len() as u64);
        is_whole.then(|| Self { scoring: Arc::clone(scoring), contest, spaces, plies })
    }

    /// Whether the turn from here can be solved. The state is the root or, without a rival, one that the root reaches.
    pub(crate) fn covers(&self, state: State, standing: i32) -> bool {
        let space = &self.spaces[0];
        let (first, _) = space.locate(state.row);
        let reach = Bounds::new(&self.scoring.rules, space).of_row(state.row).nth(space.number(state) - first);
        let (lowest, highest) = self.contest.standings.clone().into_inner();
        (space.layer_of(state.row) + 1).min(space.turns()) < self.plies.len()
            && reach.is_some_and(|reach| (lowest + reach.least..=highest + reach.most).contains(&standing))
    }

    /// The chance between turns, with any rival still at the root.
    pub(crate) fn at(&self, state: State, standing: i32) -> f64 {
        let (ply, values) = &self.plies[self.spaces[0].layer_of(state.row)];
        ply.chances(values, [self.spaces[0].place(state), 0]).at(standing)
    }
}

/// The solving of one ply from the next.
struct PlySolver<'a> {
    scoring: &'a Scoring,
    spaces: &'a [StateSpace; 2],
    ply: &'a Ply,
    next: &'a Ply,
    next_values: &'a [f64],
}

/// A row of the side to move, beside one state of the other side.
struct RowJob<'a> {
    row: Row,
    waiting: usize,
    spans: &'a [StandingSpan],
}

impl<'a> PlySolver<'a> {
    fn jobs(&self) -> Vec<RowJob<'a>> {
        let mover = self.ply.mover;
        let mut spans = &self.ply.spans[..];
        let space = &self.spaces[mover];
        let rows = self.spaces[mover].rows(self.ply.layers[mover]);
        let waiting = 0..self.spaces[1 - mover].numbers(self.ply.layers[1 - mover]).len();
        let pairs = waiting.flat_map(|waiting| rows.iter().map(move |&row| (waiting, row)));
        let job = |(waiting, row)| {
            let (own, later) = spans.split_at(space.uppers(row).len());
            spans = later;
            RowJob { row, waiting, spans: own }
        };
        pairs.map(job).collect()
    }

    /// For each set of icons and each entry, the chances that it leads to, shifted by what the turn adds.
    fn sequels(&self, job: &RowJob, state: State) -> [Vec<ChancesByStanding<'a>>; 4] {
        let rules = &self.scoring.rules;
        let mover = self.ply.mover;
        let mut all: [Vec<ChancesByStanding>; 4] = Default::default();
        for icons in rules.icon_sets(job.row) {
            let sequels = &mut all[icons.index()];
            sequels.resize(self.scoring.entries.len(), ChancesByStanding::default());
            for number in rules.writable(job.row).iter().flat_map(|id| self.scoring.numbers(job.row, id)) {
                let (next, gain) = rules.advance(state, icons, self.scoring.entries[number]);
                let mut places = [job.waiting; 2];
                places[mover] = self.spaces[mover].place(next);
                sequels[number] = self.next.chances(self.next_values, places);
                sequels[number].first += [-1, 1][mover] * i32::from(gain.total());
            }
        }
        all
    }

    fn solve_row(&self, turn: &mut SolvedTurn, job: &RowJob, out: &mut [f64]) {
        let rules = &self.scoring.rules;
        let uppers = self.spaces[self.ply.mover].uppers(job.row);
        let states = uppers.iter().map(|&upper| State { row: job.row, upper }).zip(job.spans);
        let states: Vec<_> =
            states.filter(|(_, span)| span.length > 0).map(|(it, span)| (it, span, self.sequels(job, it))).collect();
        let offsets =
            |state: usize| (0..states[state].1.length as usize).step_by(LANES).map(move |offset| (state, offset));
        let mut blocks: Vec<(usize, usize)> = (0..states.len()).flat_map(offsets).collect();
        let standing = |&(state, offset): &(usize, usize)| states[state].1.first + offset as i32;
        if rules.has_bonus_icon() {
            blocks.sort_by_key(standing);
        }
        // The rival minimises, which is to maximise the negation. Taking it from 0 keeps -0 out.
        let is_rival = self.ply.mover == 1;
        let signed = |values: [f64; LANES]| if is_rival { values.map(|value| 0.0 - value) } else { values };
        let mut bonus_solved_at = None;
        for block in &blocks {
            let (state, span, sequels) = &states[block.0];
            let standing = standing(block);
            let bonus = match state.upper < rules.threshold() {
                false => BonusStages::Skip,
                true if bonus_solved_at.replace(standing) == Some(standing) => BonusStages::Reuse,
                true => BonusStages::Solve,
            };
            let values = turn.solve_opening(job.row, LANES, bonus, &Bans::default(), |icons, numbers, out| {
                for (sequel, out) in sequels[icons.index()][numbers].iter().zip(out) {
                    *out = Lanes(signed(sequel.lanes(standing)));
                }
            });
            out[(span.start - job.spans[0].start) as usize + block.1..][..LANES].copy_from_slice(&signed(values.0));
        }
    }
}
