//! What it costs to keep one rule set's habits under another, and where the two disagree.

use super::analyst::Analyst;
use super::witness;
use crate::game::Card;
use crate::rules::{Action, Prompt, Round, Rules, State};
use crate::solver::{BATCH_BYTES, Block, Decision, Ending, Flow, LANES, Space, Strategy, TIE, Walker, walk};
use crate::text::Result;

/// A decision at which the habit is illegal or loses.
#[derive(Clone, Copy)]
pub(super) struct Clash {
    pub state: State,
    pub roll: u8,
    pub extra_spin: bool,
    pub prompt: Prompt,
    /// How often a game it comes up.
    pub chance: f64,
    /// What the habit loses or, where it is illegal, what the forced move would lose under the habit's own rules.
    pub cost: f64,
}

#[derive(Default)]
pub(super) struct Habits {
    pub loss: f64,
    pub changed_moves: f64,
    /// Those that matter most, first.
    pub clashes: Vec<Clash>,
}

pub(super) fn have_same_boxes(a: &Rules, b: &Rules) -> bool {
    a.box_ids().eq(b.box_ids()) && (1..=6).all(|face| a.upper_box(face) == b.upper_box(face))
}

/// Whether every position of one rule set is a position of the other, so that habits carry over.
pub(super) fn are_alike(a: &Rules, b: &Rules) -> bool {
    let shape = |rules: &Rules| (rules.rolls(), rules.threshold(), rules.machine().is_some());
    have_same_boxes(a, b) && shape(a) == shape(b)
}

impl Clash {
    pub fn weight(&self) -> f64 {
        self.chance * self.cost
    }
}

impl Habits {
    fn keep_heaviest(&mut self, count: usize) {
        self.clashes.sort_by(|a, b| b.weight().total_cmp(&a.weight()));
        self.clashes.truncate(count);
    }
}

/// Plays the habits under the other rules where the two are alike. Otherwise it plays them under their own, and only
/// looks for clashes at the positions that both have.
struct Habitual<'a> {
    habit: &'a Analyst,
    other: &'a Analyst,
    start: &'a Card,
    are_alike: bool,
    most_clashes: usize,
}

impl Habitual<'_> {
    /// The roll at which a round's decision comes, and that round under the other rules.
    fn translate(&self, at: Decision) -> Option<(u8, Round)> {
        let is_rolled = matches!(at.prompt, Prompt::Rolled(_));
        let roll = self.habit.rules().rolls() + u8::from(at.round.extra_spin) + u8::from(!is_rolled) - at.round.left;
        if self.are_alike {
            return Some((roll, at.round));
        }
        let is_plain = is_rolled && at.round == Round { left: at.round.left, ..Round::default() };
        Some((roll, Round { left: self.other.rules().rolls().checked_sub(roll).filter(|_| is_plain)?, ..at.round }))
    }
}

fn loss(strategy: &Strategy, at: Decision, action: Action) -> Option<f64> {
    let turn = &strategy.turn;
    let is_legal = turn.rules().actions(turn.row(), at.round, at.prompt).any(|legal| legal == action);
    is_legal.then(|| (turn.best_value(at.lane, at.round, at.prompt) - turn.value(at.lane, at.round, at.prompt, action)).max(0.0))
}

impl<'a> Walker for Habitual<'a> {
    type Cargo = f64;
    type Scratch = (Strategy<'a>, Strategy<'a>, Flow);
    type Tally = Habits;

    fn scratch(&self) -> Self::Scratch {
        (Strategy::new(self.habit.values()), Strategy::new(self.other.values()), Flow::new())
    }

    fn play(
        &self,
        (habit, other, flow): &mut Self::Scratch,
        block: &Block,
        chances: [&f64; LANES],
        tally: &mut Habits,
        report: impl FnMut(usize, Ending),
    ) {
        let subtotal = |lane| witness::subtotal(self.start, block.state(lane)).min(self.other.rules().threshold().into()) as u8;
        habit.solve(block);
        other.solve(&if self.are_alike { *block } else { Block { uppers: std::array::from_fn(subtotal), ..*block } });
        let played = if self.are_alike { &other.turn } else { &habit.turn };
        let mut lightest = 0.0;
        flow.play(played, 0..block.used, |at| {
            let usual = habit.best(at.lane, at.round, at.prompt);
            let Some((roll, round)) = self.translate(at) else { return usual };
            let best = other.best(at.lane, round, at.prompt);
            if usual == best {
                return usual;
            }
            let (lost, chance) = (loss(other, Decision { round, ..at }, usual), chances[at.lane] * at.chance);
            tally.loss += chance * lost.unwrap_or(0.0);
            if lost.is_none_or(|lost| lost > TIE) {
                tally.changed_moves += chance;
                let state = self.habit.rules().collect(block.state(at.lane), at.round.spun).0;
                let cost = lost.or_else(|| loss(habit, at, best)).unwrap_or(0.0);
                let clash = Clash { state, roll, extra_spin: at.round.extra_spin, prompt: at.prompt, chance, cost };
                tally.clashes.extend(Some(clash).filter(|clash| clash.weight() >= lightest));
                if tally.clashes.len() > 4 * self.most_clashes {
                    tally.keep_heaviest(self.most_clashes);
                    lightest = tally.clashes.last().map_or(f64::INFINITY, Clash::weight);
                }
            }
            if lost.is_none() && self.are_alike { best } else { usual }
        });
        flow.drain(played, block, report);
    }
}

/// The two rule sets have the same boxes. `start` is the card under `habit`.
pub(super) fn habits(habit: &Analyst, other: &Analyst, start: &Card, most_clashes: usize) -> Result<Habits> {
    let are_alike = are_alike(habit.rules(), other.rules());
    let space = Space::shared(habit.rules(), if are_alike { other.rules() } else { habit.rules() }, start.state());
    let mut chances = vec![0.0; space.numbers(0).len()];
    chances[space.place(start.state())] = 1.0;
    let task = format!("comparing with {}", other.rules().name());
    let task = habit.work.begin(&task, space.len(), space.len() * size_of::<f64>() + BATCH_BYTES.min(space.len() << 11))?;
    let mut all = Habits::default();
    walk(&Habitual { habit, other, start, are_alike, most_clashes }, &space, (0, chances), &task, |row| {
        all.loss += row.loss;
        all.changed_moves += row.changed_moves;
        all.clashes.extend(row.clashes);
        if all.clashes.len() > 4 * most_clashes {
            all.keep_heaviest(most_clashes);
        }
    })?;
    all.keep_heaviest(most_clashes);
    Ok(all)
}
