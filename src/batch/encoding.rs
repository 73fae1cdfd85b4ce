//! The numbers that stand for actions and positions. [`Encoding`] defines them, and `rows.rs` reads them.

use std::sync::Arc;

use super::{Positions, chunk_length, for_each_chunk};
use crate::dice::Keep;
use crate::dice::lattice::MOST_DICE;
use crate::rules::{Action, BoxId, Boxes, Decision, Icon, MOST_BOXES, Row, Rules, Stage, State};
use crate::text::{Result, refuse};

/// The most actions that any rules have.
pub(super) const MOST_ACTIONS: usize = (1 << MOST_DICE) + MOST_BOXES + Icon::ALL.len();

/// The values of the `spin` column.
pub(super) const NO_SPIN: i64 = 0;
pub(super) const THREE_WILDS: i64 = 1;
pub(super) const LOST_TURN: i64 = 2;

/// The actions and the observations of one rule set. It is cheap to clone.
///
/// An *action* is a number. With `n` dice:
///
/// | numbers | actions |
/// | --- | --- |
/// | below `2^n` | The keeps. Bit `i` keeps die `i`. Keeping all the dice is legal only in Slots. |
/// | then one for each box | Scoring in that box, in card order. |
/// | then four, in Slots | Picking an icon: Yahtzee, Bonus, Lose Your Turn or Extra Spin. |
///
/// An *observation* has all that best play depends on. It is the dice, then 1 for each filled box and 0 for each open
/// one, then `upper`, `yahtzee_scored` and `roll`. Rules with spare rolls add `spare_rolls`, and Slots adds
/// `extra_spin` and `spin`. [`PositionRow`](super::PositionRow) defines these.
#[derive(Clone, Debug)]
pub struct Encoding {
    pub(super) rules: Rules,
    /// The subtotals that the filled upper boxes can make, one bit for each. Bit `n` of the index is the box of face
    /// `n + 1`.
    upper_sums: Arc<[u128; 64]>,
}

/// The observations of some positions and their legal actions, each as rows that follow one another.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Observations {
    /// A row has a number for each of [`Encoding::observation_columns`].
    pub numbers: Vec<i16>,
    /// A row has 1 for each legal action, and 0 for each other.
    pub masks: Vec<i8>,
}

/// A legal position without its card's scores. Unlike a `Position`, it knows the order of its dice.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PackedPosition {
    pub state: State,
    /// Its icons are empty, because what they have won in this turn is already in `state`.
    pub stage: Stage,
    /// `None` once the game is over.
    pub decision: Option<Decision>,
    /// A die that shows nothing is 0.
    pub faces: [u8; MOST_DICE],
}

impl Encoding {
    /// The encoding for these rules.
    pub fn new(rules: &Rules) -> Self {
        let boxes_of = |faces: usize| {
            (1..=6).filter(|face| faces >> (face - 1) & 1 == 1).filter_map(|face| rules.upper_box(face)).collect()
        };
        let upper_sums = Arc::new(std::array::from_fn(|faces| rules.upper_sums(boxes_of(faces))));
        Self { rules: rules.clone(), upper_sums }
    }

    /// How many actions there are.
    pub fn action_count(&self) -> usize {
        self.first_icon() + self.icons().len()
    }

    /// The name of each action, such as `keep none`, `keep dice 0 3`, `score full-house` or `pick bonus`.
    pub fn action_names(&self) -> Vec<String> {
        let keep_name = |bits: usize| {
            let places: String =
                (0..MOST_DICE).filter(|die| bits >> die & 1 == 1).map(|die| format!(" {die}")).collect();
            match bits.count_ones() {
                0 => "keep none".to_owned(),
                1 => format!("keep die{places}"),
                _ => format!("keep dice{places}"),
            }
        };
        let boxes = self.rules.boxes().iter().map(Action::Score);
        let others = boxes.chain(self.icons().iter().copied().map(Action::Pick));
        (0..self.first_box()).map(keep_name).chain(others.map(|action| self.rules.action_text(action))).collect()
    }

    /// The name of each number in an observation, and a bound on it. No number is negative.
    pub fn observation_columns(&self) -> Vec<(String, i16)> {
        let rules = &self.rules;
        let spare_rolls = rules.most_spare_rolls(rules.boxes());
        let rolls =
            rules.turn_start(Row { spare_rolls, ..Row::default() }).rolls_left + u8::from(rules.has_extra_spin());
        let mut columns: Vec<_> = (0..rules.dice_count()).map(|die| (format!("die {die}"), 6)).collect();
        columns.extend(rules.box_ids().map(|id| (format!("filled {id}"), 1)));
        let mut add = |name: &str, bound: u8| columns.push((name.to_owned(), bound.max(1).into()));
        add("upper", rules.threshold());
        add("yahtzee_scored", 1);
        add("roll", rolls);
        if rules.has_spare_rolls() {
            add("spare_rolls", spare_rolls);
        }
        if rules.has_spins() {
            add("extra_spin", 1);
            add("spin", LOST_TURN as u8);
        }
        columns
    }

    /// How many numbers an observation has.
    pub fn observation_length(&self) -> usize {
        let rules = &self.rules;
        let optional = usize::from(rules.has_spare_rolls()) + 2 * usize::from(rules.has_spins());
        rules.dice_count() + rules.boxes().len() + 3 + optional
    }

    #[inline]
    pub(super) fn first_box(&self) -> usize {
        1 << self.rules.dice_count()
    }

    #[inline]
    pub(super) fn first_icon(&self) -> usize {
        self.first_box() + self.rules.boxes().len()
    }

    fn icons(&self) -> &'static [Icon] {
        if self.rules.has_spins() { Icon::ALL } else { &[] }
    }

    /// As `Rules::upper_sums`, from a table.
    #[inline]
    pub(super) fn upper_sums(&self, filled: Boxes) -> u128 {
        let is_filled = |face| self.rules.upper_box(face).is_some_and(|id| filled.has(id));
        self.upper_sums[(1..=6).map(|face| usize::from(is_filled(face)) << (face - 1)).sum::<usize>()]
    }

    /// Refuses a number that is no action at all.
    pub(super) fn check_action(&self, number: i64) -> Result<usize> {
        let count = self.action_count();
        match usize::try_from(number) {
            Ok(number) if number < count => Ok(number),
            _ => refuse!(Usage, "there is no action {number}; use 0 to {}", count - 1),
        }
    }

    /// The legal actions, one bit for each number.
    #[inline]
    pub(super) fn legal_actions(&self, position: &PackedPosition) -> u128 {
        let Some(decision) = position.decision else { return 0 };
        let legal = self.rules.legal_moves(position.state.row, position.stage, decision);
        let keeps = if legal.keeps_from.is_some() { self.first_box() - usize::from(!legal.may_keep_all) } else { 0 };
        let lowest = |bits: usize| (1u128 << bits) - 1;
        lowest(keeps) | u128::from(legal.boxes.0) << self.first_box() | lowest(legal.icons.len()) << self.first_icon()
    }

    /// The move that a number stands for, if it is legal. The number is below [`Self::action_count`].
    #[inline]
    pub(super) fn legal_action(&self, position: &PackedPosition, number: usize) -> Option<Action> {
        (self.legal_actions(position) >> number & 1 == 1).then(|| {
            if number < self.first_box() {
                let kept = (0..MOST_DICE).filter(|die| number >> die & 1 == 1);
                Action::Keep(kept.fold(Keep::NONE, |keep, die| keep.with_die(position.faces[die])))
            } else if number < self.first_icon() {
                Action::Score(BoxId::at(number - self.first_box()))
            } else {
                Action::Pick(Icon::ALL[number - self.first_icon()])
            }
        })
    }

    /// Writes the numbers of [`Self::observation_columns`].
    #[inline]
    fn observe(&self, position: &PackedPosition, observation: &mut [i16]) {
        let rules = &self.rules;
        let &PackedPosition { state: State { row, upper }, stage, decision, faces } = position;
        let (dice, rest) = observation.split_at_mut(rules.dice_count());
        let (boxes, rest) = rest.split_at_mut(rules.boxes().len());
        dice.iter_mut().zip(faces).for_each(|(number, face)| *number = face.into());
        boxes.iter_mut().zip(0..).for_each(|(number, place)| *number = (row.filled.0 >> place & 1) as i16);
        let roll = decision.map_or(0, |decision| rules.roll_number(row, stage, decision.dice().is_some()));
        rest[..3].copy_from_slice(&[upper.into(), row.yahtzee.into(), roll.into()]);
        if rules.has_spare_rolls() {
            rest[3] = row.spare_rolls.into();
        }
        if rules.has_spins()
            && let [.., extra_spin, spin] = rest
        {
            *extra_spin = stage.extra_spin.into();
            *spin = match decision {
                Some(Decision::Rolled(_)) | None => NO_SPIN,
                Some(Decision::Wilds(_)) => THREE_WILDS,
                Some(Decision::LostTurn) => LOST_TURN,
            } as i16;
        }
    }
}

impl Positions {
    /// What a policy is shown of each position.
    pub fn observe(&self) -> Observations {
        let encoding = &self.encoding;
        let width = encoding.observation_length();
        let actions = encoding.action_count();
        let length = chunk_length(self.rows.len());
        let mut numbers = vec![0; self.rows.len() * width];
        let mut masks = vec![0; self.rows.len() * actions];
        let outs = numbers.chunks_mut(length * width).zip(masks.chunks_mut(length * actions));
        let written = for_each_chunk(self.rows.chunks(length).zip(outs), |(positions, (numbers, masks))| {
            let rows = numbers.chunks_exact_mut(width).zip(masks.chunks_exact_mut(actions));
            for (position, (observation, mask)) in positions.iter().zip(rows) {
                encoding.observe(position, observation);
                write_bits(encoding.legal_actions(position), mask);
            }
            Ok(())
        });
        written.unwrap_or_else(|error| unreachable!("writing cannot fail: {error}"));
        Observations { numbers, masks }
    }
}

/// Writes the lowest bits as 0 or 1 each. It goes by halves, because a shift of 64 bits can be vectorised.
#[inline]
fn write_bits(bits: u128, out: &mut [i8]) {
    for (half, out) in [bits as u64, (bits >> 64) as u64].into_iter().zip(out.chunks_mut(64)) {
        out.iter_mut().zip(0..).for_each(|(flag, place)| *flag = (half >> place & 1) as i8);
    }
}
