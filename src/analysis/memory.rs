//! The memory that each kind of analysis needs, so that a question can be refused before it starts.
//!
//! Each step of an analysis passes its own size to [`Work::begin`](crate::solver::Work::begin). A question may have
//! several steps, and the first to be refused need not be the largest. So a question also lists its [`Need`]s, and if
//! it is refused, the message names [`enough_for`] all of them. The sizes come from the plans that the solver allocates
//! by. Only that of a forecast is an estimate.
//!
//! In a large game, the values that a step reads take memory too, and even its plan may be too large to make. So its
//! size is scaled up from that of a later card, and [`Work::require`] refuses it before anything is solved.

use super::compare::ComparedChances;
use super::goals::method::{GoalProblems, Method, OPENING_BYTES, settled_chance, target_throughout, widest_payoff};
use super::table::supply::SolvePlan;
use crate::game::{Card, Goal, GoalKind};
use crate::rules::{Rules, State};
use crate::solver::{
    Accuracy, Book, BookKind, Chances, Extent, Forecast, GoalProblem, GoalTable, RingBuffer, StateSpace, Values, Work,
    most_remaining,
};
use crate::text::Result;

/// The most memory that a user of the web app can allow.
pub(crate) const MOST_WEB_APP_BYTES: u64 = 512 << 20;
/// In a large game, a step is planned exactly only from a card with at most about so many states.
const MOST_PLANNED_STATES: u64 = 1 << 20;

/// One step of a question.
#[derive(Clone, Copy)]
pub(crate) enum Need<'a> {
    /// The expected values from a card.
    Table(&'a Card, Extent),
    /// A book for the states that are so many turns after a state.
    Book(&'a Rules, BookKind, State, usize),
    /// The box means of a card, and those after each of its moves.
    BoxMeans(&'a Card),
    /// A card's box means and distribution, by a forward pass.
    Forecast(&'a Rules, State, Accuracy),
    /// A pass that reads the values of so many rule sets.
    Comparison(&'a Card, usize),
    Tips(&'a Card),
    /// A goal for the turn that a card is at, with the distributions of any opponents.
    Goal(&'a Card, &'a Goal),
    /// A target for every turn of a game from a card.
    TargetThroughout(&'a Card, u32),
    /// The quantized distribution of every state that a card can reach.
    Quantized(&'a Card),
    GuideSearch(&'a Rules),
}

/// The memory that is enough for these steps, one after another.
pub(crate) fn enough_for<'a>(needs: impl IntoIterator<Item = Need<'a>>) -> u64 {
    needs.into_iter().map(Need::bytes).max().unwrap_or(0)
}

impl Work {
    /// Refuses a task in a large game at once, unless all its steps fit. The refusal says by which turn they will.
    pub(crate) fn require(&self, task: &str, needs: &[Need]) -> Result<()> {
        let Some(earliest) = needs.iter().filter(|need| need.rules().is_large()).min_by_key(|need| need.turn()) else {
            return Ok(());
        };
        let bytes_after = |turns| needs.iter().map(|need| need.bytes_after(turns)).max().unwrap_or(0);
        let turns_left = earliest.rules().open(earliest.root().row).len();
        let turns = || (1..turns_left).find(|&turns| self.allows(bytes_after(turns)));
        self.check_until(task, bytes_after(0), || Some(earliest.turn() + turns()?))
    }
}

/// Of the states that are so many turns after this one, that which can reach the most.
fn state_after(rules: &Rules, mut state: State, turns: usize) -> State {
    // Filling a lower box other than the Yahtzee box saves the least.
    let saving = |id: &_| (rules.upper_boxes().has(*id), rules.yahtzee_box() == Some(*id));
    for _ in 0..turns {
        let Some(id) = rules.available_boxes(state.row).iter().min_by_key(saving) else { break };
        state.row.filled.add(id);
        state.row.spare_rolls = rules.most_spare_rolls_after(state.row.spare_rolls, 1);
    }
    state
}

impl<'a> Need<'a> {
    pub(crate) fn forecast(card: &'a Card, accuracy: Accuracy) -> Self {
        Self::Forecast(card.rules(), card.state(), accuracy)
    }

    pub(crate) fn bytes(self) -> u64 {
        self.bytes_after(0)
    }

    fn rules(self) -> &'a Rules {
        match self {
            Self::Book(rules, ..) | Self::Forecast(rules, ..) | Self::GuideSearch(rules) => rules,
            Self::Table(card, _)
            | Self::BoxMeans(card)
            | Self::Comparison(card, _)
            | Self::Tips(card)
            | Self::Goal(card, _)
            | Self::TargetThroughout(card, _)
            | Self::Quantized(card) => card.rules(),
        }
    }

    /// The state that the step starts from.
    fn root(self) -> State {
        match self {
            Self::Book(_, _, state, _) | Self::Forecast(_, state, _) => state,
            Self::GuideSearch(rules) => rules.start_state(),
            Self::Table(card, _)
            | Self::BoxMeans(card)
            | Self::Comparison(card, _)
            | Self::Tips(card)
            | Self::Goal(card, _)
            | Self::TargetThroughout(card, _)
            | Self::Quantized(card) => card.state(),
        }
    }

    /// The number of the root's turn.
    fn turn(self) -> usize {
        self.root().row.filled.len() + 1
    }

    /// The bytes of the same step so many turns later, whichever boxes are filled meanwhile.
    fn bytes_after(self, turns: usize) -> u64 {
        let rules = self.rules();
        let root = state_after(rules, self.root(), turns);
        let others = if let Self::Goal(card, goal) = self { opponent_bytes(card, goal, turns) } else { 0 };
        if !rules.is_large() {
            return self.own_bytes(root).max(others);
        }
        let values = || SolvePlan::smallest(rules, root, Extent::Game).bytes();
        match self {
            // These are known from the numbering of the states alone.
            Self::Table(..) | Self::GuideSearch(_) => self.own_bytes(root),
            Self::Comparison(_, tables) => self.own_bytes(root) + tables as u64 * values(),
            Self::Tips(_) => self.own_bytes(root) + values(),
            _ => others.max(self.scaled_bytes(root)),
        }
    }

    /// The bytes of the step and of its values, scaled up from a card that is late enough to plan for.
    fn scaled_bytes(self, root: State) -> u64 {
        let rules = self.rules();
        let states = |state: State| rules.rough_state_count(state.row);
        let mut planned = root;
        while states(planned) > MOST_PLANNED_STATES {
            planned = state_after(rules, planned, 1);
        }
        // A state stores more values with more boxes open, though the widest layer has a smaller share of the states.
        let more_open = rules.open(root.row).len().max(1) as f64 / rules.open(planned.row).len().max(1) as f64;
        let growth = match self {
            Self::Book(..) | Self::BoxMeans(_) | Self::Forecast(..) => more_open.sqrt(),
            _ => more_open,
        };
        let values = SolvePlan::smallest(rules, planned, Extent::Game).bytes() as f64;
        ((self.own_bytes(planned) as f64 * growth + values) * states(root) as f64 / states(planned) as f64) as u64
    }

    /// What the step itself allocates, if it starts from this state.
    fn own_bytes(self, root: State) -> u64 {
        let rules = self.rules();
        match self {
            Self::Table(_, extent) => SolvePlan::smallest(rules, root, extent).bytes(),
            Self::Book(_, kind, _, turns) => book_bytes(rules, kind, root, turns),
            Self::BoxMeans(_) => book_bytes(rules, BookKind::BoxMeans, root, 1),
            Self::Forecast(_, _, accuracy) => Forecast::bytes(rules, root, accuracy),
            // With an upper bonus and a Yahtzee flag that matter, a space has the most states that it can.
            Self::Comparison(..) => ComparedChances::peak_bytes(&StateSpace::finest(rules, root)),
            Self::Tips(_) => {
                let space = StateSpace::new(rules, root);
                Chances::<1>::peak_bytes(&space).max(Values::peak_bytes(&space, space.turns() + 1))
            }
            Self::Goal(card, goal) => goal_bytes(card, goal, root),
            Self::TargetThroughout(card, target) => {
                GoalTable::peak_bytes(rules, &moved_to(rules, target_throughout(card, target), root), u64::MAX)
            }
            Self::Quantized(_) => {
                let book = Book::new(rules, BookKind::Distributions, root);
                // A score takes 16 bits in place of 64, and each state has a header of 24 bytes.
                let quantized = book.layer_bytes(book.space.turns() + 1) / 4 + 24 * book.space.len() as u64;
                RingBuffer::new(&book, 1).bytes() + quantized
            }
            Self::GuideSearch(_) => super::guide::search_bytes(rules, StateSpace::new(rules, root).len()),
        }
    }
}

/// The bytes of a book for the states that are so many turns after the root, or else for the full cards.
fn book_bytes(rules: &Rules, kind: BookKind, root: State, turns: usize) -> u64 {
    let book = Book::new(rules, kind, root);
    let layers = turns.min(book.space.turns()) + 1;
    RingBuffer::new(&book, layers).bytes() + book.layer_bytes(layers)
}

/// The bytes of a card's own solve for a goal, if it were at this state.
fn goal_bytes(card: &Card, goal: &Goal, root: State) -> u64 {
    if settled_chance(card, goal).is_some() {
        return 0;
    }
    let rules = card.rules();
    match GoalProblems::new(card, goal, |_| Ok(widest_payoff(rules, goal))) {
        Ok(problems) if Method::of(card, goal) != Method::Lookahead => match problems.opening_for(card) {
            Some(opening) if root == opening.root => GoalTable::peak_bytes(rules, opening, OPENING_BYTES),
            _ => GoalTable::peak_bytes(rules, &moved_to(rules, problems.own, root), 0),
        },
        _ => book_bytes(rules, BookKind::distributions_for(root), root, 1),
    }
}

/// A problem as it may stand at a later state. The margin there is unknown, so it takes one that leaves most undecided.
fn moved_to(rules: &Rules, problem: GoalProblem, root: State) -> GoalProblem {
    if root == problem.root {
        return problem;
    }
    let margin = problem.payoff.first + (problem.payoff.steps.len() as i32 - most_remaining(rules, root)) / 2;
    GoalProblem { root, margins: margin..=margin, ..problem }
}

/// The bytes for the distributions of a goal's opponents, so many turns later. An unseen field stays at its first turn.
fn opponent_bytes(card: &Card, goal: &Goal, turns: usize) -> u64 {
    let GoalKind::Win(opponents) = goal.kind() else { return 0 };
    if settled_chance(card, goal).is_some() {
        return 0;
    }
    let unseen = (opponents.field > 0).then(|| Card::new(card.rules()));
    let cards = opponents.cards.iter().map(|card| (card, turns)).chain(unseen.iter().map(|card| (card, 0)));
    let method = Method::of(card, goal);
    let bytes = |(card, turns): (&Card, usize)| match method {
        Method::Duel => 0,
        Method::Lookahead => {
            Need::Book(card.rules(), BookKind::distributions_for(card.state()), card.state(), 0).bytes_after(turns)
        }
        Method::Exact | Method::BestResponse => Need::forecast(card, Accuracy::Full).bytes_after(turns),
    };
    cards.map(bytes).max().unwrap_or(0)
}

/// The turn by which lookahead fits in memory.
pub(crate) fn first_turn_for_lookahead(card: &Card, work: &Work) -> usize {
    first_turn_that_fits(card, work, &|state| {
        Need::Book(card.rules(), BookKind::distributions_for(state), state, 1).bytes()
    })
}

/// The turn by which a forecast fits in memory.
pub(crate) fn first_turn_for_forecast(card: &Card, accuracy: Accuracy, work: &Work) -> usize {
    first_turn_that_fits(card, work, &|state| Need::Forecast(card.rules(), state, accuracy).bytes())
}

/// The turn by which the values for advice fit in memory.
pub(crate) fn first_turn_for_advice(card: &Card, work: &Work) -> usize {
    first_turn_that_fits(card, work, &|state| SolvePlan::smallest(card.rules(), state, Extent::Turn).bytes_in(work))
}

/// The turn by which the `bytes` for a card's state fit in memory, whichever boxes are filled meanwhile.
fn first_turn_that_fits(card: &Card, work: &Work, bytes: &dyn Fn(State) -> u64) -> usize {
    let rules = card.rules();
    let fits = |&turns: &usize| work.allows(bytes(state_after(rules, card.state(), turns)));
    let turns = (0..card.open().len()).find(fits).unwrap_or(card.open().len());
    (card.state().row.filled.len() + turns + 1).min(rules.boxes().len())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_size_that_is_scaled_up_is_near_the_planned_one() {
        for (spec, text) in [
            ("maxi-yatzy-finnish", "ch=20 ones=3 fh=20"),
            ("maxi-yatzy", "1p=8 2p=8 3k=3 4k=4 5k=5 ss=0 spare-rolls=4"),
        ] {
            let card = &Card::parse(&spec.parse().unwrap(), text).unwrap();
            let goal = Goal::target(400).unwrap();
            let values = Need::Table(card, Extent::Game).bytes();
            let forecast = Need::forecast(card, Accuracy::Full);
            let lookahead = Need::Book(card.rules(), BookKind::Distributions, card.state(), 1);
            let needs = [
                Need::BoxMeans(card),
                forecast,
                lookahead,
                Need::Comparison(card, 1),
                Need::Tips(card),
                Need::Goal(card, &goal),
            ];
            let ratios = needs.map(|need| need.bytes() as f64 / (need.own_bytes(card.state()) + values) as f64);
            assert!(ratios.iter().all(|ratio| (1.0..2.0).contains(ratio)), "{spec}: {ratios:?}");
        }
    }
}
