//! Probability pushed forward through one turn: how likely each entry is to end it.

use super::passes::{self, Lanes, Lattice};
use super::sheet::{Sheet, Worths};
use super::space::Block;
use super::turn::{Shelf, Turn};
use crate::dice::{Dice, Keep};
use crate::rules::{Action, Effect, Entry, Gain, Icon, Prompt, Round, Spin, Spun, State};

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

pub(crate) trait Choose: FnMut(Decision) -> Action {}
impl<F: FnMut(Decision) -> Action> Choose for F {}

/// Between runs, every chance in it is zero.
pub(crate) struct Flow {
    /// The chance of dropping into each stage with each keep.
    drops: Shelf,
    /// The chance of each keep in the stage at hand.
    held: Box<Lattice>,
    entries: Vec<Box<Worths>>,
}

impl Flow {
    pub(crate) fn new() -> Self {
        Self { drops: Shelf::new(), held: Lattice::zeroed(), entries: (0..4).map(|_| Sheet::worths()).collect() }
    }

    /// Plays the whole turn in each of these lanes.
    pub(crate) fn play(&mut self, turn: &Turn, lanes: impl Iterator<Item = usize>, mut choose: impl Choose) {
        for lane in lanes {
            let start = Decision { lane, round: turn.rules().opening(), prompt: Prompt::LostTurn, chance: 1.0 };
            self.hold(turn, start, Keep::NONE, &mut choose);
        }
        self.finish(turn, choose);
    }

    /// Plays the rest of the turn after a move.
    pub(crate) fn play_after(&mut self, turn: &Turn, decision: Decision, action: Action, mut choose: impl Choose) {
        self.act(turn, decision, action, &mut choose);
        self.finish(turn, choose);
    }

    fn finish(&mut self, turn: &Turn, mut choose: impl Choose) {
        let has_reels = turn.rules().machine().is_some();
        for round in turn.rounds().rev() {
            let mut drops = self.drops.take(turn.stage(round));
            passes::spread(turn.sheet.level, &mut drops);
            // Without reels a keep goes straight into the next stage.
            let next = (!has_reels && round.left > 0).then(|| turn.stage(Round { left: round.left - 1, ..round }));
            next.inspect(|&next| std::mem::swap(self.drops.get_mut(next), &mut self.held));
            let entries = &mut self.entries[turn.variant(round.spun)];
            for dice in Dice::all() {
                let prompt = Prompt::Rolled(dice);
                for (lane, &chance) in
                    drops.hands[dice.index()].0.iter().enumerate().filter(|(_, chance)| **chance > 0.0)
                {
                    match choose(Decision { lane, round, prompt, chance }) {
                        Action::Keep(keep) => self.held.at_mut(keep.index()).0[lane] += chance,
                        Action::Score(id) => entries[turn.entry_number(prompt, id)].0[lane] += chance,
                        Action::Pick(_) => {}
                    }
                }
            }
            next.inspect(|&next| std::mem::swap(self.drops.get_mut(next), &mut self.held));
            for keep in Keep::all().filter(|_| has_reels && round.left > 0) {
                let chances = std::mem::take(self.held.at_mut(keep.index())).0;
                for (lane, chance) in chances.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0) {
                    self.hold(turn, Decision { lane, round, prompt: Prompt::LostTurn, chance }, keep, &mut choose);
                }
            }
            drops.parts.fill(Lanes::default());
            drops.hands.fill(Lanes::default());
            self.drops.put(turn.stage(round), drops);
        }
    }

    fn act(&mut self, turn: &Turn, at: Decision, action: Action, choose: &mut impl Choose) {
        match (action, at.prompt) {
            (Action::Score(id), prompt) => self.end(turn, at, turn.entry_number(prompt, id)),
            (Action::Keep(keep), _) => self.hold(turn, at, keep, choose),
            (Action::Pick(icon), Prompt::Wilds(held)) => self.follow(turn, at, held, Some(icon), choose),
            (Action::Pick(_), _) => {}
        }
    }

    fn hold(&mut self, turn: &Turn, at: Decision, keep: Keep, choose: &mut impl Choose) {
        if turn.rules().machine().is_none() {
            return self.follow(turn, at, keep, None, choose);
        }
        for &spin in Spin::ALL.iter().filter(|&&spin| turn.rules().spin_chance(spin) > 0.0) {
            let at = Decision { chance: at.chance * turn.rules().spin_chance(spin), prompt: Prompt::Wilds(keep), ..at };
            if spin == Spin::Wild {
                let action = choose(at);
                self.act(turn, at, action, choose);
            } else {
                self.follow(turn, at, keep, spin.icon(), choose);
            }
        }
    }

    fn follow(&mut self, turn: &Turn, at: Decision, held: Keep, icon: Option<Icon>, choose: &mut impl Choose) {
        match turn.rules().effect(turn.row(), at.round, icon) {
            Effect::Drop(round) => self.drops.get_mut(turn.stage(round)).at_mut(held.index()).0[at.lane] += at.chance,
            Effect::Write(entry) => self.end(turn, at, turn.sheet.number(entry)),
            Effect::LoseTurn => {
                let at = Decision { prompt: Prompt::LostTurn, ..at };
                let action = choose(at);
                self.act(turn, at, action, choose);
            }
        }
    }

    fn end(&mut self, turn: &Turn, at: Decision, number: usize) {
        self.entries[turn.variant(at.round.spun)][number].0[at.lane] += at.chance;
    }

    /// Hands over each lane's endings, box by box, and forgets them.
    #[inline]
    pub(crate) fn drain(&mut self, turn: &Turn, block: &Block, mut each: impl FnMut(usize, Ending)) {
        let (sheet, rules) = (&turn.sheet, turn.rules());
        let icons: Vec<Spun> = turn.icons().collect();
        for (id, &spun) in rules.open(block.row).iter().flat_map(|id| icons.iter().map(move |spun| (id, spun))) {
            for number in sheet.numbers(block.row, id) {
                let chances = std::mem::take(&mut self.entries[turn.variant(spun)][number]).0;
                for (lane, chance) in chances.into_iter().enumerate().filter(|(_, chance)| *chance > 0.0) {
                    let entry = sheet.entries[number];
                    let (next, gain) = rules.advance(block.state(lane), spun, entry);
                    each(lane, Ending { chance, entry, gain, next });
                }
            }
        }
    }
}
