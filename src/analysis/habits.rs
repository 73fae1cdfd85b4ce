//! What it costs to keep one rule set's habits under another, and where the two disagree.

use super::analyst::Analyst;
use super::witness;
use crate::dice::{Dice, Keep};
use crate::game::Card;
use crate::rules::{Action, Prompt, Round, Rules, Spin, State};
use crate::solver::{
    Block, BonusStages, Chooser, Ending, Flow, LANES, Lanes, Lattice, Moves, SolvedTurn, Space, Strategy, TIE, Walker,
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

/// A decision that a lane comes to.
#[derive(Clone, Copy)]
struct Decision {
    lane: usize,
    round: Round,
    prompt: Prompt,
    /// How likely it is, given the lane's state.
    chance: f64,
}

/// The habits at work in one block.
struct Habit<'a> {
    walker: &'a Habitual<'a>,
    usual: &'a Strategy<'a>,
    other: &'a Strategy<'a>,
    block: &'a Block,
    chances: [&'a f64; LANES],
    tally: &'a mut Habits,
    /// The moves that are played in the stage at hand.
    played: &'a mut Lattice,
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

    /// The moves that are played in each lane, of the habit's and the best. `rounds` are those of the two rule sets.
    #[inline]
    fn settle_lanes(
        &mut self,
        rounds: [Round; 2],
        prompt: Prompt,
        chances: &Lanes,
        [usual, best]: [&Lanes; 2],
    ) -> Lanes {
        // The moves are played under the other rules where those are alike, so even unreached ones have to be legal there.
        let mut played = if self.walker.are_alike { *best } else { *usual };
        if !usual.has_bits_of(best) {
            for lane in (0..LANES).filter(|&it| chances.0[it] > 0.0 && usual.0[it].to_bits() != best.0[it].to_bits()) {
                let at = Decision { lane, round: rounds[0], prompt, chance: chances.0[lane] };
                played.0[lane] = encode(self.settle(at, rounds[1], decode(usual.0[lane]), decode(best.0[lane])));
            }
        }
        played
    }
}

impl Chooser for Habit<'_> {
    fn choose_for_hands(&mut self, round: Round, arrivals: &Lattice) -> &Moves {
        let Some(translated) = self.translate(round) else { return self.usual.moves(round) };
        let moves = [self.usual.moves(round), self.other.moves(translated)];
        for dice in Dice::all() {
            let (chances, moves) = (&arrivals.hands[dice.index()], moves.map(|moves| &moves[dice.index()]));
            self.played.hands[dice.index()] =
                self.settle_lanes([round, translated], Prompt::Rolled(dice), chances, moves);
        }
        &self.played.hands
    }

    fn choose_icons(&mut self, round: Round, held: &[Lanes]) -> &Lattice {
        if !self.walker.are_alike {
            return self.usual.picks(round);
        }
        let (picks, wild) =
            ([self.usual, self.other].map(|it| it.picks(round)), self.other.turn.rules().spin_chance(Spin::Wild));
        for keep in Keep::all() {
            let (chances, picks) =
                (Lanes::from_fn(|lane| held[keep.index()].0[lane] * wild), picks.map(|it| it.at(keep.index())));
            *self.played.at_mut(keep.index()) = self.settle_lanes([round; 2], Prompt::Wilds(keep), &chances, picks);
        }
        self.played
    }

    fn choose_zero(&mut self, round: Round, chances: Lanes) -> Lanes {
        let usual = self.usual.zeros(round);
        match self.walker.are_alike {
            true => self.settle_lanes([round; 2], Prompt::LostTurn, &chances, [&usual, &self.other.zeros(round)]),
            false => usual,
        }
    }
}

impl<'a> Walker for Habitual<'a> {
    type Cargo = f64;
    type Scratch = (Strategy<'a>, Strategy<'a>, Flow, Box<Lattice>);
    type RowCount = Habits;

    fn rules(&self) -> &Rules {
        self.habit.rules()
    }

    fn scratch(&self) -> Self::Scratch {
        (Strategy::new(self.habit.values()), Strategy::new(self.other.values()), Flow::new(), Lattice::zeroed())
    }

    fn play(
        &self,
        (usual, other, flow, played): &mut Self::Scratch,
        (block, bonus): (&Block, BonusStages),
        chances: [&f64; LANES],
        tally: &mut Habits,
        report: impl FnMut(usize, Ending),
    ) {
        let threshold = self.other.rules().threshold().into();
        let subtotal = |lane| witness::subtotal(self.start, block.state(lane)).min(threshold) as u8;
        usual.solve(block, bonus);
        match self.are_alike {
            true => other.solve(block, bonus),
            false => other.solve(&Block { uppers: std::array::from_fn(subtotal), ..*block }, BonusStages::Solve),
        }
        let turn = if self.are_alike { &other.turn } else { &usual.turn };
        flow.play(turn, block.used, Habit { walker: self, usual, other, block, chances, tally, played });
        flow.drain(turn, block, report);
    }
}

fn space(start: &Card, other: &Rules) -> Space {
    Space::shared(start.rules(), if are_alike(start.rules(), other) { other } else { start.rules() }, start.state())
}

/// The memory that [`habits`] takes.
pub(super) fn habits_bytes(start: &Card, other: &Rules) -> u64 {
    let space = space(start, other);
    bytes_of::<f64>(space.len() as u64) + batch_bytes(&space)
}

/// The two rule sets have the same boxes. `start` is the card under `habit`.
pub(super) fn habits(habit: &Analyst, other: &Analyst, start: &Card, most_clashes: usize) -> Result<Habits> {
    let are_alike = are_alike(habit.rules(), other.rules());
    let space = space(start, other.rules());
    let mut chances = vec![0.0; space.numbers(0).len()];
    chances[space.place(start.state())] = 1.0;
    let task = format!("comparing with {}", other.rules().name());
    let task = habit.work.begin(&task, space.len() as u64, habits_bytes(start, other.rules()))?;
    let mut all = Habits::default();
    walk(&Habitual { habit, other, start, are_alike, most_clashes }, &space, chances, &task, |row| {
        all.loss += row.loss;
        all.changed_moves += row.changed_moves;
        row.clashes.into_iter().for_each(|clash| all.consider(clash, most_clashes));
    })?;
    all.keep_heaviest(most_clashes);
    Ok(all)
}
