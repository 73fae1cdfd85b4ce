//! Probability pushed forward through one turn: how likely each entry is to end it.

use std::hint::select_unpredictable;

use super::passes::{self, LANES, Lanes, Lattice};
use super::scoring::MOST_ENTRIES;
use super::solved_turn::SolvedTurn;
use super::space::Block;
use super::stages::StageLattices;
use crate::dice::lattice::KEEPS;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Effect, Entry, Gain, Icon, Prompt, Round, Spin, Spun, State};

/// A decision that a lane comes to.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) lane: usize,
    pub(crate) round: Round,
    pub(crate) prompt: Prompt,
    /// How likely it is, given the lane's state.
    pub(crate) chance: f64,
}

/// One way for a turn to end.
#[derive(Clone, Copy)]
pub(crate) struct Ending {
    pub(crate) chance: f64,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
    pub(crate) next: State,
}

/// A move for each hand and lane of a stage: the number of a keep, or `KEEPS` plus the place of a box. The numbers are
/// the bits of the lanes, which are selected and never computed with.
pub(crate) type Moves = [Lanes; 256];

#[inline(always)]
pub(crate) fn encode(action: Action) -> f64 {
    f64::from_bits(match action {
        Action::Keep(keep) => keep.index() as u64,
        Action::Score(id) => (KEEPS + id.index()) as u64,
        Action::Pick(_) => unreachable!("no hand has a pick for its move"),
    })
}

#[inline(always)]
pub(crate) fn decode(code: f64) -> Action {
    let code = code.to_bits() as usize;
    code.checked_sub(KEEPS).map_or(Action::Keep(Keep::numbered(code)), |place| Action::Score(BoxId::at(place)))
}

/// Who makes the moves.
pub(crate) trait Chooser {
    /// The move for every hand of a stage. `arrivals` has, in the hands, how likely each is.
    fn choose_for_hands(&mut self, round: Round, arrivals: &Lattice) -> &Moves;

    /// The move after three Wilds or a lost turn.
    fn choose(&mut self, at: Decision) -> Action;
}

/// Between runs, every chance in it is zero.
pub(crate) struct Flow {
    /// The chance of dropping into each stage with each keep.
    drops: StageLattices,
    /// For each set of icons: the chance of each keep in the stage at hand, and then of each entry. They share an array
    /// so that a move is counted without a branch.
    outcomes: [Vec<Lanes>; 4],
}

impl Flow {
    pub(crate) fn new() -> Self {
        Self {
            drops: StageLattices::new(),
            outcomes: std::array::from_fn(|_| vec![Lanes::default(); KEEPS + MOST_ENTRIES]),
        }
    }

    /// Plays the whole turn in each of these lanes.
    pub(crate) fn play(&mut self, turn: &SolvedTurn, lanes: impl Iterator<Item = usize>, mut chooser: impl Chooser) {
        for lane in lanes {
            let start = Decision { lane, round: turn.rules().opening(), prompt: Prompt::LostTurn, chance: 1.0 };
            self.hold(turn, start, Keep::NONE, &mut chooser);
        }
        self.finish(turn, chooser);
    }

    /// Plays the rest of the turn after a move.
    pub(crate) fn play_after(
        &mut self,
        turn: &SolvedTurn,
        decision: Decision,
        action: Action,
        mut chooser: impl Chooser,
    ) {
        self.act(turn, decision, action, &mut chooser);
        self.finish(turn, chooser);
    }

    fn finish(&mut self, turn: &SolvedTurn, mut chooser: impl Chooser) {
        for round in turn.rounds().rev() {
            let mut drops = self.drops.take(turn.stage(round));
            passes::spread(turn.scoring.level, &mut drops);
            let (moves, outcomes) =
                (chooser.choose_for_hands(round, &drops), &mut self.outcomes[turn.variant(round.spun)]);
            for dice in Dice::all() {
                let (_, numbers) = turn.scoring.options(&turn.layout, dice);
                let (chances, codes) = (&drops.hands[dice.index()], &moves[dice.index()]);
                let outcome = |lane: usize| {
                    let code = codes.0[lane].to_bits() as usize;
                    select_unpredictable(code < KEEPS, code, KEEPS + usize::from(numbers[code.saturating_sub(KEEPS)]))
                };
                // Most hands are played alike at neighbouring subtotals.
                if codes.has_bits_of(&Lanes([codes.0[0]; LANES])) {
                    outcomes[outcome(0)].add(chances);
                } else {
                    (0..LANES).for_each(|lane| outcomes[outcome(lane)].0[lane] += chances.0[lane]);
                }
            }
            *drops = Lattice::ZERO;
            self.drops.put(turn.stage(round), drops);
            if round.left > 0 {
                self.roll_on(turn, round, &mut chooser);
            }
        }
    }

    /// Moves the chance of each keep into the stages that follow.
    fn roll_on(&mut self, turn: &SolvedTurn, round: Round, chooser: &mut impl Chooser) {
        if turn.rules().machine().is_none() {
            let next = self.drops.get_mut(turn.stage(Round { left: round.left - 1, ..round }));
            for (keep, held) in self.outcomes[0][..KEEPS].iter_mut().enumerate() {
                next.at_mut(keep).add(&std::mem::take(held));
            }
            return;
        }
        for keep in Keep::all() {
            let chances = std::mem::take(&mut self.outcomes[turn.variant(round.spun)][keep.index()]).0;
            for (lane, chance) in chances.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0) {
                self.hold(turn, Decision { lane, round, prompt: Prompt::LostTurn, chance }, keep, chooser);
            }
        }
    }

    fn act(&mut self, turn: &SolvedTurn, at: Decision, action: Action, chooser: &mut impl Chooser) {
        match (action, at.prompt) {
            (Action::Score(id), prompt) => self.end(turn, at, turn.entry_number(prompt, id)),
            (Action::Keep(keep), _) => self.hold(turn, at, keep, chooser),
            (Action::Pick(icon), Prompt::Wilds(held)) => self.follow(turn, at, held, Some(icon), chooser),
            (Action::Pick(_), prompt) => unreachable!("an icon is picked at {prompt:?}"),
        }
    }

    fn hold(&mut self, turn: &SolvedTurn, at: Decision, keep: Keep, chooser: &mut impl Chooser) {
        if turn.rules().machine().is_none() {
            return self.follow(turn, at, keep, None, chooser);
        }
        for &spin in Spin::ALL.iter().filter(|&&spin| turn.rules().spin_chance(spin) > 0.0) {
            let at = Decision { chance: at.chance * turn.rules().spin_chance(spin), prompt: Prompt::Wilds(keep), ..at };
            if spin == Spin::Wild {
                let action = chooser.choose(at);
                self.act(turn, at, action, chooser);
            } else {
                self.follow(turn, at, keep, spin.icon(), chooser);
            }
        }
    }

    fn follow(&mut self, turn: &SolvedTurn, at: Decision, held: Keep, icon: Option<Icon>, chooser: &mut impl Chooser) {
        match turn.rules().effect(turn.row(), at.round, icon) {
            Effect::Drop(round) => self.drops.get_mut(turn.stage(round)).at_mut(held.index()).0[at.lane] += at.chance,
            Effect::Write(entry) => self.end(turn, at, turn.scoring.number(entry)),
            Effect::LoseTurn => {
                let at = Decision { prompt: Prompt::LostTurn, ..at };
                let action = chooser.choose(at);
                self.act(turn, at, action, chooser);
            }
        }
    }

    fn end(&mut self, turn: &SolvedTurn, at: Decision, number: usize) {
        self.outcomes[turn.variant(at.round.spun)][KEEPS + number].0[at.lane] += at.chance;
    }

    /// Hands over each lane's endings, box by box, and forgets them.
    #[inline]
    pub(crate) fn drain(&mut self, turn: &SolvedTurn, block: &Block, mut each: impl FnMut(usize, Ending)) {
        let (scoring, rules) = (&turn.scoring, turn.rules());
        let icons: Vec<Spun> = turn.icons().collect();
        for (id, &spun) in rules.open(block.row).iter().flat_map(|id| icons.iter().map(move |spun| (id, spun))) {
            for number in scoring.numbers(block.row, id) {
                let chances = std::mem::take(&mut self.outcomes[turn.variant(spun)][KEEPS + number]).0;
                for (lane, chance) in chances.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0) {
                    let entry = scoring.entries[number];
                    let (next, gain) = rules.advance(block.state(lane), spun, entry);
                    each(lane, Ending { chance, entry, gain, next });
                }
            }
        }
    }
}
