//! What it costs to keep one rule set's habits under another, and where the two disagree.

use super::analyst::Analyst;
use super::witness;
use crate::dice::Dice;
use crate::game::Card;
use crate::rules::{Action, Prompt, Round, Rules, State};
use crate::solver::{
    Block, Chooser, Decision, Ending, Flow, LANES, Lattice, Moves, SolvedTurn, Space, Strategy, TIE, Walker,
    batch_bytes, bytes_of, decode, encode, walk,
};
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
    /// No lighter clash can be among them.
    lightest: f64,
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
    /// Keeps a clash if it may be among the `count` heaviest.
    fn consider(&mut self, clash: Clash, count: usize) {
        if clash.weight() >= self.lightest {
            self.clashes.push(clash);
        }
        if self.clashes.len() > 2 * count {
            self.keep_heaviest(count);
            self.lightest = self.clashes.last().map_or(f64::INFINITY, Clash::weight);
        }
    }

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

/// The habits at work in one block.
struct Habit<'a> {
    walker: &'a Habitual<'a>,
    usual: &'a Strategy<'a>,
    other: &'a Strategy<'a>,
    block: &'a Block,
    chances: [&'a f64; LANES],
    tally: &'a mut Habits,
    moves: &'a mut Moves,
}

/// What a move loses, if it is legal.
fn loss(turn: &SolvedTurn, at: Decision, action: Action) -> Option<f64> {
    let is_legal = match (action, at.prompt) {
        (Action::Score(id), Prompt::Rolled(dice)) => turn.rules().allowed(turn.row(), dice).has(id),
        (Action::Keep(keep), _) => at.round.left > 0 && (keep.whole().is_none() || turn.rules().lists_keeping_all()),
        _ => true,
    };
    is_legal.then(|| {
        (turn.best_value(at.lane, at.round, at.prompt) - turn.value(at.lane, at.round, at.prompt, action)).max(0.0)
    })
}

impl Habit<'_> {
    /// The same round under the other rules, if they have it.
    fn translate(&self, round: Round) -> Option<Round> {
        if self.walker.are_alike {
            return Some(round);
        }
        let roll = self.walker.habit.rules().roll_number(round, true);
        let left = self.walker.other.rules().rolls().checked_sub(roll)?;
        (round == Round { left: round.left, ..Round::default() }).then_some(Round { left, ..round })
    }

    /// Counts a decision whose best moves differ, and gives the move that is played.
    fn settle(&mut self, at: Decision, round: Round, usual: Action, best: Action) -> Action {
        let (lost, chance) =
            (loss(&self.other.turn, Decision { round, ..at }, usual), self.chances[at.lane] * at.chance);
        self.tally.loss += chance * lost.unwrap_or(0.0);
        if lost.is_none_or(|lost| lost > TIE) {
            let rules = self.walker.habit.rules();
            let clash = Clash {
                state: rules.collect(self.block.state(at.lane), at.round.spun).0,
                roll: rules.roll_number(at.round, matches!(at.prompt, Prompt::Rolled(_))),
                extra_spin: at.round.extra_spin,
                prompt: at.prompt,
                chance,
                cost: lost.or_else(|| loss(&self.usual.turn, at, best)).unwrap_or(0.0),
            };
            self.tally.changed_moves += chance;
            self.tally.consider(clash, self.walker.most_clashes);
        }
        if lost.is_none() && self.walker.are_alike { best } else { usual }
    }
}

impl Chooser for Habit<'_> {
    fn choose_for_hands(&mut self, round: Round, arrivals: &Lattice) -> &Moves {
        let Some(translated) = self.translate(round) else { return self.usual.moves(round) };
        let (usual, best) = (self.usual.moves(round), self.other.moves(translated));
        // The moves are played under the other rules where those are alike, so even unreached ones have to be legal there.
        *self.moves = if self.walker.are_alike { *best } else { *usual };
        for dice in Dice::all() {
            if usual[dice.index()].has_bits_of(&best[dice.index()]) {
                continue;
            }
            let (usual, best, chances) = (usual[dice.index()].0, best[dice.index()].0, arrivals.hands[dice.index()].0);
            for lane in (0..LANES).filter(|&lane| chances[lane] > 0.0 && decode(usual[lane]) != decode(best[lane])) {
                let at = Decision { lane, round, prompt: Prompt::Rolled(dice), chance: chances[lane] };
                self.moves[dice.index()].0[lane] =
                    encode(self.settle(at, translated, decode(usual[lane]), decode(best[lane])));
            }
        }
        self.moves
    }

    fn choose(&mut self, at: Decision) -> Action {
        let usual = self.usual.turn.best(at.lane, at.round, at.prompt);
        match self.walker.are_alike.then(|| self.other.turn.best(at.lane, at.round, at.prompt)) {
            Some(best) if best != usual => self.settle(at, at.round, usual, best),
            _ => usual,
        }
    }
}

impl<'a> Walker for Habitual<'a> {
    type Cargo = f64;
    type Scratch = (Strategy<'a>, Strategy<'a>, Flow, Box<Lattice>);
    type RowCount = Habits;

    fn scratch(&self) -> Self::Scratch {
        (Strategy::new(self.habit.values()), Strategy::new(self.other.values()), Flow::new(), Lattice::zeroed())
    }

    fn play(
        &self,
        (usual, other, flow, moves): &mut Self::Scratch,
        block: &Block,
        chances: [&f64; LANES],
        tally: &mut Habits,
        report: impl FnMut(usize, Ending),
    ) {
        let threshold = self.other.rules().threshold().into();
        let subtotal = |lane| witness::subtotal(self.start, block.state(lane)).min(threshold) as u8;
        usual.solve(block);
        other.solve(&if self.are_alike { *block } else { Block { uppers: std::array::from_fn(subtotal), ..*block } });
        let played = if self.are_alike { &other.turn } else { &usual.turn };
        flow.play(
            played,
            0..block.used,
            Habit { walker: self, usual, other, block, chances, tally, moves: &mut moves.hands },
        );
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
    let states = space.len() as u64;
    let task = habit.work.begin(&task, states, bytes_of::<f64>(states) + batch_bytes(&space))?;
    let mut all = Habits::default();
    walk(&Habitual { habit, other, start, are_alike, most_clashes }, &space, (0, chances), &task, |row| {
        all.loss += row.loss;
        all.changed_moves += row.changed_moves;
        row.clashes.into_iter().for_each(|clash| all.consider(clash, most_clashes));
    })?;
    all.keep_heaviest(most_clashes);
    Ok(all)
}
