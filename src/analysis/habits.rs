//! What it costs to keep one rule set's habits under another, and where the two disagree.

use super::analyst::Analyst;
use super::clashes::{Clash, Clashes};
use super::witness;
use crate::dice::{Dice, Keep};
use crate::game::Card;
use crate::rules::{Action, Boxes, Prompt, Round, Row, Rules, Spin};
use crate::solver::{
    Block, BonusStages, Chooser, Ending, Flow, LANES, Lanes, Lattice, Moves, SolvedTurn, Space, Strategy, TIE, Walker,
    batch_bytes, bytes_of, decode, encode, walk,
};
use crate::text::{Result, list};

pub(super) fn have_same_boxes(a: &Rules, b: &Rules) -> bool {
    a.box_ids().eq(b.box_ids()) && (1..=6).all(|face| a.upper_box(face) == b.upper_box(face))
}

/// Whether every position of one rule set is a position of the other, so that habits carry over.
pub(super) fn are_alike(a: &Rules, b: &Rules) -> bool {
    let shape = |rules: &Rules| (rules.rolls(), rules.threshold(), rules.machine().is_some());
    have_same_boxes(a, b) && shape(a) == shape(b)
}

/// Whether the habits lead to the same states under the other rules as under their own, so that they need no play there.
fn lead_alike(habit: &Rules, other: &Rules) -> bool {
    let rows =
        (0..=habit.boxes().0).flat_map(|filled| [false, true].map(|yahtzee| Row { filled: Boxes(filled), yahtzee }));
    let is_legal = |row, dice| habit.allowed(row, dice).without(other.allowed(row, dice)).is_empty();
    let fills_yahtzee = |rules: &Rules, dice| rules.yahtzee_box().map(|id| (id, rules.points(id, dice) > 0));
    are_alike(habit, other)
        && habit.machine().is_none()
        && Dice::all().all(|dice| fills_yahtzee(habit, dice) == fills_yahtzee(other, dice))
        && rows.into_iter().all(|row| (1..=6).all(|face| is_legal(row, Dice::alike(face))))
}

/// Under which rules the habits are played.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Setting {
    /// Their own, which stand for any number of others.
    Shared,
    /// The one other set, whose best move is played where the habit is illegal.
    Other,
    /// Their own, since the one other set is not alike. It is only asked about the positions that both have.
    Unlike,
}

impl Setting {
    fn of(habit: &Rules, other: &Rules) -> Self {
        match are_alike(habit, other) {
            true if lead_alike(habit, other) => Self::Shared,
            true => Self::Other,
            false => Self::Unlike,
        }
    }
}

struct Habitual<'a> {
    habit: &'a Analyst,
    others: &'a [&'a Analyst],
    setting: Setting,
    start: &'a Card,
    most_clashes: usize,
}

/// A decision that a lane comes to.
#[derive(Clone, Copy)]
struct Decision {
    lane: usize,
    round: Round,
    prompt: Prompt,
}

/// The habits at work in one block.
struct Habit<'a> {
    walker: &'a Habitual<'a>,
    usual: &'a Strategy<'a>,
    others: &'a [Strategy<'a>],
    block: &'a Block,
    chances: [&'a f64; LANES],
    tallies: &'a mut [Clashes],
    /// The moves of the stage at hand under other rules, where they differ from the usual.
    played: &'a mut Lattice,
}

/// What a move loses, if it is legal.
#[inline(always)]
fn loss(turn: &SolvedTurn, Decision { lane, round, prompt }: Decision, action: Action) -> Option<f64> {
    let is_legal = match (action, prompt) {
        (Action::Score(id), Prompt::Rolled(dice)) => turn.rules().allowed(turn.row(), dice).has(id),
        (Action::Keep(keep), _) => round.left > 0 && (keep.whole().is_none() || turn.rules().lists_keeping_all()),
        _ => true,
    };
    is_legal.then(|| (turn.best_value(lane, round, prompt) - turn.value(lane, round, prompt, action)).max(0.0))
}

impl Habit<'_> {
    /// The same round under the other rules, if they have it.
    fn translate(&self, round: Round) -> Option<Round> {
        if self.walker.setting != Setting::Unlike {
            return Some(round);
        }
        let roll = self.walker.habit.rules().roll_number(round, true);
        let left = self.walker.others[0].rules().rolls().checked_sub(roll)?;
        (round == Round { left: round.left, ..Round::default() }).then_some(Round { left, ..round })
    }

    /// Counts the lanes whose usual move and best move differ under one other set, where the round is `translated`.
    /// Gives the moves that are played there: the usual ones, if they are legal.
    #[inline(always)]
    fn settle(
        &mut self,
        (other, translated): (usize, Round),
        (round, prompt, chances): (Round, Prompt, &Lanes),
        [usual, best]: [&Lanes; 2],
    ) -> Lanes {
        // Even a move that is not reached has to be legal.
        let (mut played, rules, tally) = (*best, self.walker.habit.rules(), &mut self.tallies[other]);
        for lane in (0..LANES).filter(|&lane| usual.0[lane] != best.0[lane] && chances.0[lane] > 0.0) {
            let (at, chance) = (Decision { lane, round, prompt }, self.chances[lane] * chances.0[lane]);
            let lost = loss(&self.others[other].turn, Decision { round: translated, ..at }, decode(usual.0[lane]));
            tally.loss += chance * lost.unwrap_or(0.0);
            played.0[lane] = if lost.is_some() { usual.0[lane] } else { best.0[lane] };
            if lost.is_some_and(|lost| lost <= TIE) {
                continue;
            }
            tally.changed_moves += chance;
            let cost = lost.or_else(|| loss(&self.usual.turn, at, decode(best.0[lane]))).unwrap_or(0.0);
            if tally.may_hold(chance * cost) {
                let (state, _) = rules.collect(self.block.state(lane), round.spun);
                let roll = rules.roll_number(round, matches!(prompt, Prompt::Rolled(_)));
                let clash = Clash { state, roll, extra_spin: round.extra_spin, prompt, chance, cost };
                tally.consider(clash, self.walker.most_clashes);
            }
        }
        played
    }
}

impl Chooser for Habit<'_> {
    fn choose_for_hands(&mut self, round: Round, arrivals: &Lattice) -> &Moves {
        let (usual, is_adapted) = (self.usual.moves(round), self.walker.setting == Setting::Other);
        let Some(translated) = self.translate(round) else { return usual };
        if is_adapted {
            self.played.hands = *usual;
        }
        for (other, best) in self.others.iter().map(|other| other.moves(translated)).enumerate() {
            for (dice, hand) in Dice::all().zip(0..).filter(|&(_, hand)| !usual[hand].has_bits_of(&best[hand])) {
                let at = (round, Prompt::Rolled(dice), &arrivals.hands[hand]);
                self.played.hands[hand] = self.settle((other, translated), at, [&usual[hand], &best[hand]]);
            }
        }
        if is_adapted { &self.played.hands } else { usual }
    }

    fn choose_icons(&mut self, round: Round, held: &[Lanes]) -> &Lattice {
        let usual = self.usual.picks(round);
        if self.walker.setting != Setting::Other {
            return usual;
        }
        let (best, wild) = (self.others[0].picks(round), self.others[0].turn.rules().spin_chance(Spin::Wild));
        for (keep, held) in Keep::all().zip(held) {
            let at = (round, Prompt::Wilds(keep), &Lanes::from_fn(|lane| held.0[lane] * wild));
            *self.played.at_mut(keep.index()) =
                self.settle((0, round), at, [usual, best].map(|it| it.at(keep.index())));
        }
        self.played
    }

    fn choose_zero(&mut self, round: Round, chances: Lanes) -> Lanes {
        let (usual, at) = (self.usual.zeros(round), (round, Prompt::LostTurn, &chances));
        match self.walker.setting {
            Setting::Other => self.settle((0, round), at, [&usual, &self.others[0].zeros(round)]),
            Setting::Shared | Setting::Unlike => usual,
        }
    }
}

impl<'a> Walker for Habitual<'a> {
    type Cargo = f64;
    type Scratch = (Strategy<'a>, Vec<Strategy<'a>>, Flow, Box<Lattice>);
    type RowCount = Vec<Clashes>;

    fn rules(&self) -> &Rules {
        self.habit.rules()
    }

    fn scratch(&self) -> Self::Scratch {
        let others = self.others.iter().map(|other| Strategy::new(other.values())).collect();
        (Strategy::new(self.habit.values()), others, Flow::new(), Lattice::zeroed())
    }

    fn play(
        &self,
        (usual, others, flow, played): &mut Self::Scratch,
        (block, bonus): (&Block, BonusStages),
        chances: [&f64; LANES],
        tallies: &mut Vec<Clashes>,
        report: impl FnMut(usize, Ending),
    ) {
        usual.solve(block, bonus);
        if self.setting == Setting::Unlike {
            let threshold = self.others[0].rules().threshold().into();
            let subtotal = |lane| witness::subtotal(self.start, block.state(lane)).min(threshold) as u8;
            others[0].solve(&Block { uppers: std::array::from_fn(subtotal), ..*block }, BonusStages::Solve);
        } else {
            others.iter_mut().for_each(|other| other.solve(block, bonus));
        }
        tallies.resize(others.len(), Clashes::default());
        let turn = if self.setting == Setting::Other { &others[0].turn } else { &usual.turn };
        flow.play(turn, block.used, Habit { walker: self, usual, others, block, chances, tallies, played });
        flow.drain(turn, block, report);
    }
}

/// The states of a walk, in which those of the rule sets that are alike are told apart.
fn space<'a>(start: &'a Card, others: impl Iterator<Item = &'a Rules>) -> Space {
    let alike = others.filter(|other| are_alike(start.rules(), other));
    Space::shared(&[start.rules()].into_iter().chain(alike).collect::<Vec<_>>(), start.state())
}

fn walk_bytes(space: &Space) -> u64 {
    bytes_of::<f64>(space.len() as u64) + batch_bytes(space)
}

/// The memory that is enough for [`habits`].
pub(super) fn habits_bytes<'a>(start: &'a Card, others: impl Iterator<Item = &'a Rules>) -> u64 {
    walk_bytes(&space(start, others))
}

impl Habitual<'_> {
    fn walk(&self) -> Result<Vec<Clashes>> {
        let (space, names) = (
            space(self.start, self.others.iter().map(|it| it.rules())),
            self.others.iter().map(|it| it.rules().name()),
        );
        let task = format!("comparing with {}", list(names, "and"));
        let task = self.habit.work.begin(&task, space.len() as u64, walk_bytes(&space))?;
        let (mut chances, mut all) = (vec![0.0; space.numbers(0).len()], vec![Clashes::default(); self.others.len()]);
        chances[space.place(self.start.state())] = 1.0;
        walk(self, &space, chances, &task, |row| {
            all.iter_mut().zip(row).for_each(|(all, row)| all.add(row, self.most_clashes))
        })?;
        all.iter_mut().for_each(|all| all.keep_heaviest(self.most_clashes));
        Ok(all)
    }
}

/// What the habits come to under each of the others, from the card `start`. Sets without the same boxes, and those that
/// play as the habit's do, have no clash.
pub(super) fn habits(habit: &Analyst, others: &[&Analyst], start: &Card, most_clashes: usize) -> Result<Vec<Clashes>> {
    let (rules, mut all) = (habit.rules(), vec![Clashes::default(); others.len()]);
    let differs =
        |&place: &usize| have_same_boxes(rules, others[place].rules()) && !rules.plays_like(others[place].rules());
    let mut walks: Vec<(Setting, Vec<usize>)> = Vec::new();
    for place in (0..others.len()).filter(differs) {
        let setting = Setting::of(rules, others[place].rules());
        match walks.iter_mut().find(|(known, _)| [*known, setting] == [Setting::Shared; 2]) {
            Some((_, places)) => places.push(place),
            None => walks.push((setting, vec![place])),
        }
    }
    for (setting, places) in walks {
        let others: Vec<_> = places.iter().map(|&place| others[place]).collect();
        let found = Habitual { habit, others: &others, setting, start, most_clashes }.walk()?;
        places.into_iter().zip(found).for_each(|(place, clashes)| all[place] = clashes);
    }
    Ok(all)
}
