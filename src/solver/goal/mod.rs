//! The backward sweep for a goal. [`GoalTable::solve`] finds the best chance of the goal from every state and margin.
//! [`problem`] defines margins and plies, and `analysis::goals` states a goal as a [`GoalProblem`].
//!
//! Here the lanes of a turn are eight consecutive margins of one state. The value of an entry is the chance from the
//! state that it leads to, at the margin moved by its points.

pub(super) mod problem;

use std::borrow::Cow;
use std::ops::Range;
use std::sync::Arc;

use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::bounds::BoundsTable;
use super::lattice::{LANES, Lanes};
use super::space::StateSpace;
use super::turn::SolvedTurn;
use super::turn::bans::Bans;
use super::turn::scoring::Scoring;
use super::turn::stages::BonusStages;
use super::work::{Pool, Work, bytes_of, pieces};
use crate::rules::{Extras, MOST_BOXES, Row, Rules, State};
use crate::text::Result;
use problem::{ChancesByMargin, GoalProblem, MarginSpan, Ply};

/// A solved goal. It holds only the first plies, as many as were kept.
pub(crate) struct GoalTable {
    scoring: Arc<Scoring>,
    problem: GoalProblem,
    /// The player's states and the rival's.
    spaces: [StateSpace; 2],
    plies: Vec<SolvedPly>,
}

/// The values of a [`GoalTable`], as the cache holds them.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredGoalTable<'a> {
    lowest_margin: i32,
    plies: Vec<Cow<'a, [f64]>>,
}

/// How many plies a solve keeps, and the most memory that it takes.
struct MemoryPlan {
    kept_plies: usize,
    peak_bytes: u64,
}

/// A ply with the chances of its spans.
struct SolvedPly {
    ply: Ply,
    values: Vec<f64>,
}

fn plan_memory(plies: &[Ply], kept_bytes: u64) -> MemoryPlan {
    let bytes: Vec<u64> = plies.iter().map(|ply| bytes_of::<f64>(ply.length)).collect();
    let kept = (3..=plies.len()).take_while(|&count| bytes[..count].iter().sum::<u64>() <= kept_bytes).count() + 2;
    let held = |ply: usize| bytes[ply..kept.max(ply + 2).min(bytes.len())].iter().sum::<u64>();
    let spans: u64 = plies.iter().map(|ply| size_of_val(&ply.spans[..]) as u64).sum();
    MemoryPlan { kept_plies: kept, peak_bytes: (0..plies.len()).map(held).max().unwrap_or(0) + spans }
}

impl GoalTable {
    /// The memory that [`Self::solve`] asks for.
    pub(crate) fn peak_bytes(rules: &Rules, problem: &GoalProblem, kept_bytes: u64) -> u64 {
        plan_memory(&problem.plies(rules, &problem.spaces(rules)).collect::<Vec<_>>(), kept_bytes).peak_bytes
    }

    /// Keeps the first two plies, which answer for the root's turn, and further ones while they fit `kept_bytes`.
    pub(crate) fn solve(
        scoring: &Arc<Scoring>,
        problem: GoalProblem,
        kept_bytes: u64,
        task: &str,
        work: &Work,
    ) -> Result<Self> {
        let spaces = problem.spaces(&scoring.rules);
        let plies: Vec<Ply> = problem.plies(&scoring.rules, &spaces).collect();
        let memory = plan_memory(&plies, kept_bytes);
        let task = work.begin(task, plies.iter().rev().skip(1).map(|ply| ply.length).sum(), memory.peak_bytes)?;

        let turns = Pool::new(|| SolvedTurn::new(scoring));
        let mut solved: Vec<SolvedPly> = Vec::new();
        for (number, ply) in plies.into_iter().enumerate().rev() {
            let mut values = vec![0.0; ply.length as usize];
            if let Some(next) = solved.last() {
                let solver = PlySolver { scoring, spaces: &spaces, ply: &ply, next };
                let jobs = solver.jobs();
                let outs =
                    pieces(&mut values, jobs.iter().map(|job| job.spans.iter().map(|span| span.length as usize).sum()));
                jobs.par_iter().zip(outs).try_for_each(|(job, out)| {
                    turns.with(|turn| solver.solve_rows(turn, job, out));
                    task.advance(out.len())
                })?;
            } else {
                for span in &ply.spans {
                    for (value, margin) in values[span.range()].iter_mut().zip(span.first..) {
                        *value = problem.payoff.at(margin);
                    }
                }
            }
            if number + 1 >= memory.kept_plies {
                solved.clear();
            }
            solved.push(SolvedPly { ply, values });
        }
        drop(turns);
        solved.reverse();
        Ok(Self { scoring: Arc::clone(scoring), problem, spaces, plies: solved })
    }

    /// The part that goes in the cache.
    pub(crate) fn stored(&self) -> StoredGoalTable<'_> {
        let plies = self.plies.iter().map(|solved| Cow::from(&solved.values)).collect();
        StoredGoalTable { lowest_margin: *self.problem.margins.start(), plies }
    }

    /// Takes what was stored for this problem, or for one that differs only in its lowest margin.
    pub(crate) fn restore(scoring: &Arc<Scoring>, mut problem: GoalProblem, stored: StoredGoalTable) -> Option<Self> {
        problem.margins = stored.lowest_margin..=*problem.margins.end();
        let spaces = problem.spaces(&scoring.rules);
        let values = stored.plies.into_iter().map(Cow::into_owned);
        let plies: Vec<SolvedPly> =
            problem.plies(&scoring.rules, &spaces).zip(values).map(|(ply, values)| SolvedPly { ply, values }).collect();
        let is_whole = plies.iter().all(|solved| solved.ply.length == solved.values.len() as u64);
        is_whole.then(|| Self { scoring: Arc::clone(scoring), problem, spaces, plies })
    }

    /// Whether the turn from here can be solved. The state is the root or, without a rival, one that the root reaches.
    pub(crate) fn covers(&self, state: State, margin: i32) -> bool {
        let space = &self.spaces[0];
        if usize::from(state.row.spare_rolls) >= space.rows_per_group(space.layer_of(state.row)) {
            return false;
        }
        let (first, _) = space.locate(state.row);
        let bounds = BoundsTable::new(&self.scoring.rules, space).of_row(state.row).nth(space.number(state) - first);
        let (lowest, highest) = self.problem.margins.clone().into_inner();
        (space.layer_of(state.row) + 1).min(space.turns()) < self.plies.len()
            && bounds.is_some_and(|bounds| (lowest + bounds.least..=highest + bounds.most).contains(&margin))
    }

    /// The chance between turns, with any rival still at the root.
    pub(crate) fn at(&self, state: State, margin: i32) -> f64 {
        let SolvedPly { ply, values } = &self.plies[self.spaces[0].layer_of(state.row)];
        let [own, rival] = &self.spaces;
        ply.chances(values, [own.offset_in_layer(state), rival.offset_in_layer(rival.root())]).at(margin)
    }
}

/// Solves one ply from the next.
struct PlySolver<'a> {
    scoring: &'a Scoring,
    spaces: &'a [StateSpace; 2],
    ply: &'a Ply,
    next: &'a SolvedPly,
}

/// Rows of the side to move that differ only in their spare rolls, with one state of the other side.
struct RowJob<'a> {
    rows: &'a [Row],
    /// The offset of the other side's state in its layer.
    waiting: usize,
    /// Each row has the same margins.
    spans: &'a [MarginSpan],
}

/// Eight consecutive margins of one state, one in each lane.
struct MarginBlock {
    /// An index into the states of the job that have any margin to solve.
    state: usize,
    /// The margin of the first lane.
    margin: i32,
    /// Where its chances go in the output of a row.
    start: usize,
}

impl<'a> PlySolver<'a> {
    fn jobs(&self) -> Vec<RowJob<'a>> {
        let mover = self.ply.mover;
        let space = &self.spaces[mover];
        let waiting_states = self.spaces[1 - mover].state_numbers(self.ply.layers[1 - mover]).len();
        let mut spans = &self.ply.spans[..];
        let mut jobs = Vec::new();
        for waiting in 0..waiting_states {
            let layer = self.ply.layers[mover];
            for rows in space.rows(layer).chunks(space.rows_per_group(layer)) {
                let (own, later) = spans.split_at(space.group_numbers(rows[0]).len());
                spans = later;
                jobs.push(RowJob { rows, waiting, spans: own });
            }
        }
        jobs
    }

    /// By the index of the extras, and then in the order of `numbers`: the chances from the state that an entry leads
    /// to, indexed by the margin before the turn.
    fn successors(&self, job: &RowJob, state: State, numbers: &[usize]) -> Vec<Vec<ChancesByMargin<'a>>> {
        let rules = &self.scoring.rules;
        let mover = self.ply.mover;
        let successor = |extras, number: usize| {
            let (next, gain) = rules.advance(state, extras, self.scoring.entries[number]);
            let mut offsets = [job.waiting; 2];
            offsets[mover] = self.spaces[mover].offset_in_layer(next);
            let mut chances = self.next.ply.chances(&self.next.values, offsets);
            chances.first += [-1, 1][mover] * i32::from(gain.total());
            chances
        };
        let mut all = Vec::<Vec<_>>::new();
        for extras in job.rows.iter().flat_map(|&row| rules.all_extras(row)) {
            all.resize_with(all.len().max(extras.index() + 1), Vec::new);
            if all[extras.index()].is_empty() {
                all[extras.index()] = numbers.iter().map(|&number| successor(extras, number)).collect();
            }
        }
        all
    }

    fn solve_rows(&self, turn: &mut SolvedTurn, job: &RowJob, out: &mut [f64]) {
        let rules = &self.scoring.rules;
        let row = job.rows[0];
        let subtotals = self.spaces[self.ply.mover].subtotals(row);
        let row_length = out.len() / job.rows.len();
        // The numbers of the entries that the turn can end in, and where each box's start among them.
        let mut numbers = Vec::new();
        let mut starts = [0; MOST_BOXES];
        for id in rules.available_boxes(row).iter() {
            starts[id.index()] = numbers.len();
            numbers.extend(self.scoring.entry_numbers(row, id));
        }
        let mut states = Vec::new();
        let mut blocks = Vec::new();
        for (&upper, span) in subtotals.iter().zip(job.spans).filter(|(_, span)| span.length > 0) {
            let state = State { row, upper };
            for offset in (0..span.length as usize).step_by(LANES) {
                let start = (span.start - job.spans[0].start) as usize + offset;
                blocks.push(MarginBlock { state: states.len(), margin: span.first + offset as i32, start });
            }
            states.push((state, self.successors(job, state, &numbers)));
        }
        // Blocks with the same margins share the stages after a Bonus icon, so they are solved one after another.
        if rules.has_bonus_icon() {
            blocks.sort_by_key(|block| block.margin);
        }
        // The rival minimises, which is to maximise the negation. Taking it from 0 keeps -0 out.
        let is_rival = self.ply.mover == 1;
        let signed = |values: [f64; LANES]| if is_rival { values.map(|value| 0.0 - value) } else { values };
        let mut bonus_solved_at = None;
        for block in &blocks {
            let (state, successors) = &states[block.state];
            let margin = block.margin;
            let bonus = if state.upper >= rules.threshold() {
                BonusStages::Skip
            } else if bonus_solved_at.replace(margin) == Some(margin) {
                BonusStages::Reuse
            } else {
                BonusStages::Solve
            };
            turn.solve_start_values(
                job.rows,
                LANES,
                bonus,
                &Bans::default(),
                |extras: Extras, numbers: Range<usize>, out: &mut [Lanes]| {
                    let start = starts[self.scoring.entries[numbers.start].id.index()];
                    for (successor, out) in successors[extras.index()][start..].iter().zip(out) {
                        *out = Lanes(signed(successor.lanes(margin)));
                    }
                },
                |row, values| out[row * row_length + block.start..][..LANES].copy_from_slice(&signed(values.0)),
            );
        }
    }
}
