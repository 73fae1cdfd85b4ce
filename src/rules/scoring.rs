//! The legal moves, what each box pays, and the state that follows.
//!
//! [`Rules::actions`] lists the moves of a decision. [`Rules::allowed`] and [`Rules::entry_at`] apply the joker rule,
//! and [`Rules::advance`] applies the bonuses and gives the next state. The game and the coach call these. The solver
//! has faster forms of them, and the tests in `solver/tests.rs` check that the two agree.

use super::{
    Action, BonusIcons, BoxId, Boxes, Decision, Entry, Extras, Gain, Icon, Joker, Row, Rules, RulesData, Stage, State,
};
use crate::dice::Dice;

/// The legal moves of a decision, without listing each.
pub(crate) struct LegalMoves {
    pub(crate) boxes: Boxes,
    /// The dice, if some of them may be kept for another roll.
    pub(crate) keeps_from: Option<Dice>,
    /// Whether such a keep may be all the dice.
    pub(crate) may_keep_all: bool,
    pub(crate) icons: &'static [Icon],
}

impl RulesData {
    #[inline]
    pub(super) fn has_extra_yahtzee_rule(&self) -> bool {
        self.yahtzee_bonus > 0 || self.joker != Joker::None
    }

    /// What an ordinary roll makes in a box.
    #[inline]
    pub(super) fn points(&self, id: BoxId, dice: Dice, is_first_roll: bool) -> u16 {
        let points = self.points[id.index()][dice.index()];
        if is_first_roll { points + self.box_definitions[id.index()].first_roll_plus_for(dice) } else { points }
    }

    /// What five alike of a face make in a box as a joker.
    #[inline]
    pub(super) fn joker_points(&self, id: BoxId, face: u8, is_first_roll: bool) -> u16 {
        let has_plus = is_first_roll && self.joker != Joker::Maximum;
        let plus = u16::from(has_plus) * self.box_definitions[id.index()].first_roll_plus;
        self.joker_points[id.index()][usize::from(face - 1)] + plus
    }
}

impl Rules {
    pub(crate) fn open(&self, row: Row) -> Boxes {
        self.boxes().without(row.filled)
    }

    /// The face, if the dice are five alike and the joker rule holds for them.
    #[inline]
    pub(crate) fn joker_face(&self, row: Row, dice: Dice) -> Option<u8> {
        let is_filled = self.0.yahtzee.is_some_and(|id| row.filled.has(id));
        let holds = is_filled && self.0.joker != Joker::None && (row.yahtzee || self.0.joker_after_zero);
        if holds { dice.five_alike() } else { None }
    }

    /// The boxes that these dice may go in.
    pub(crate) fn allowed(&self, row: Row, dice: Dice) -> Boxes {
        let available = self.available_boxes(row);
        let Some(face) = self.joker_face(row, dice) else { return available };
        let own: Boxes = self.upper_box(face).into_iter().collect();
        let lower = available.without(self.0.upper);
        // The dice have to go in the first of these groups that has an open box.
        let groups: &[Boxes] = match self.0.joker {
            Joker::Forced => &[own, lower],
            Joker::KindsFirst => &[own, self.0.kinds, lower],
            Joker::Free | Joker::Anywhere | Joker::Maximum | Joker::None => &[],
        };
        groups.iter().map(|&boxes| available.intersection(boxes)).find(|boxes| !boxes.is_empty()).unwrap_or(available)
    }

    /// The entry that these dice make in a box that they may go in, on a roll that is not the turn's first.
    #[inline]
    pub(crate) fn entry(&self, row: Row, dice: Dice, id: BoxId) -> Entry {
        self.entry_on_roll(row, dice, id, false)
    }

    /// As [`Self::entry`], on any roll.
    #[inline(always)]
    pub(crate) fn entry_on_roll(&self, row: Row, dice: Dice, id: BoxId, is_first_roll: bool) -> Entry {
        let own_is_open = |face| self.upper_box(face).is_some_and(|own| !row.filled.has(own));
        let pays = |&face: &u8| self.0.joker_values && !(self.0.joker == Joker::Free && own_is_open(face));
        let points = match self.joker_face(row, dice).filter(pays) {
            Some(face) => self.0.joker_points(id, face, is_first_roll),
            None => self.0.points(id, dice, is_first_roll),
        };
        Entry { id, points, yahtzee_bonus: row.yahtzee && self.0.yahtzee_bonus > 0 && dice.five_alike().is_some() }
    }

    /// The points that five alike can make in a box, as a joker or not and on any roll. Some may be listed twice.
    pub(crate) fn five_alike_points(&self, id: BoxId) -> impl Iterator<Item = u16> {
        let of_roll = move |face, is_first_roll| {
            [self.0.points(id, Dice::yahtzee(face), is_first_roll), self.0.joker_points(id, face, is_first_roll)]
        };
        [false, true]
            .into_iter()
            .flat_map(move |is_first_roll| (1..=6).flat_map(move |face| of_roll(face, is_first_roll)))
    }

    /// Whether an ordinary roll makes a box: more than 0 there or, in an upper box, three of its face.
    pub(crate) fn makes(&self, id: BoxId, dice: Dice) -> bool {
        self.points(id, dice) >= self.points_to_make(id)
    }

    /// The least points with which a box counts as [made](Self::makes).
    pub(crate) fn points_to_make(&self, id: BoxId) -> u16 {
        self.box_definition(id).face().map_or(1, |face| 3 * u16::from(face))
    }

    /// The chance that a roll of all the dice makes a box.
    pub(crate) fn chance_in_one_roll(&self, id: BoxId) -> f64 {
        self.dice().hands().filter(|&dice| self.makes(id, dice)).map(Dice::ways).sum::<f64>() / self.dice().ways()
    }

    /// Whether every roll scores in a box, as in Chance.
    pub(crate) fn takes_any_roll(&self, id: BoxId) -> bool {
        self.0.any_roll.has(id)
    }

    /// Whether a box pays more for the turn's first roll.
    pub(crate) fn adds_for_first_roll(&self, id: BoxId) -> bool {
        self.0.first_roll_boxes.has(id)
    }

    /// Whether a box is all or nothing, like a straight: once the dice make it, no further die improves it.
    pub(crate) fn is_all_or_nothing(&self, id: BoxId) -> bool {
        self.usual_pay(id).is_some() || self.box_definition(id).id == "full-house"
    }

    /// The entry for a box at any decision. After a spin there are no dice, so it is a zero.
    #[inline]
    pub(crate) fn entry_at(&self, row: Row, stage: Stage, decision: Decision, id: BoxId) -> Entry {
        match decision {
            Decision::Rolled(dice) => self.entry_on_roll(row, dice, id, stage.pays_first_roll()),
            Decision::Wilds(_) | Decision::LostTurn => Entry::plain(id, 0),
        }
    }

    /// Every legal move, in the order that breaks ties: boxes in card order, then keeps with fewer dice and lower faces
    /// first. Icons come in the order of [`Icon::ALL`].
    pub(crate) fn actions(
        &self,
        row: Row,
        stage: Stage,
        decision: Decision,
    ) -> impl Iterator<Item = Action> + Clone + use<> {
        let LegalMoves { boxes, keeps_from, may_keep_all, icons } = self.legal_moves(row, stage, decision);
        let whole = keeps_from.filter(|_| may_keep_all).map(Dice::kept);
        let keeps = keeps_from.into_iter().flat_map(Dice::partial_keeps).chain(whole);
        boxes.iter().map(Action::Score).chain(keeps.map(Action::Keep)).chain(icons.iter().copied().map(Action::Pick))
    }

    #[inline]
    pub(crate) fn legal_moves(&self, row: Row, stage: Stage, decision: Decision) -> LegalMoves {
        let boxes = match decision {
            Decision::Rolled(dice) => self.allowed(row, dice),
            Decision::Wilds(_) => Boxes::default(),
            Decision::LostTurn => self.available_boxes(row),
        };
        LegalMoves {
            boxes,
            keeps_from: if stage.rolls_left > 0 { decision.dice() } else { None },
            may_keep_all: self.may_keep_all(),
            icons: if let Decision::Wilds(_) = decision { Icon::ALL } else { &[] },
        }
    }

    /// Pays the bonus icons of a turn. Returns the new state and the points.
    #[inline]
    pub(crate) fn pay_icons(&self, mut state: State, icons: BonusIcons) -> (State, Gain) {
        let mut gain = Gain { yahtzee_bonus: u16::from(icons.yahtzee_bonus) * self.0.yahtzee_bonus, ..Gain::default() };
        if icons.upper_bonus && state.upper < self.0.threshold {
            state.upper = self.0.threshold;
            gain.upper_bonus = self.0.upper_bonus;
        }
        (state, gain)
    }

    /// The state after a turn, and what the turn adds to the total.
    #[inline]
    pub(crate) fn advance(&self, state: State, extras: Extras, entry: Entry) -> (State, Gain) {
        let (mut state, mut gain) = self.pay_icons(state, extras.icons);
        gain.points = entry.points;
        gain.yahtzee_bonus += u16::from(entry.yahtzee_bonus) * self.0.yahtzee_bonus;
        state.row = self.row_after(state.row, extras, entry);
        if self.0.upper.has(entry.id) {
            let (upper, bonus) = self.upper_after(state.upper, entry.points);
            state.upper = upper;
            gain.upper_bonus += bonus;
        }
        (state, gain)
    }

    #[inline]
    pub(crate) fn row_after(&self, row: Row, extras: Extras, entry: Entry) -> Row {
        let scores_yahtzee = Some(entry.id) == self.0.yahtzee && entry.points > 0;
        Row {
            filled: row.filled.with(entry.id),
            yahtzee: row.yahtzee || scores_yahtzee,
            spare_rolls: extras.spare_rolls,
        }
    }

    /// Whether the entries of a box lead to different states.
    #[inline]
    pub(crate) fn next_state_depends_on_score(&self, id: BoxId) -> bool {
        self.0.upper.has(id) || Some(id) == self.0.yahtzee
    }

    /// The subtotal after more points in the upper section, and the bonus that they win.
    #[inline]
    pub(crate) fn upper_after(&self, upper: u8, points: u16) -> (u8, u16) {
        let after = (upper + points as u8).min(self.0.threshold);
        (after, u16::from(after == self.0.threshold && upper < after) * self.0.upper_bonus)
    }

    /// Whether an extra Yahtzee is a joker, or wins a bonus.
    #[inline]
    pub(crate) fn has_extra_yahtzee_rule(&self) -> bool {
        self.0.has_extra_yahtzee_rule()
    }

    /// Whether five alike in this row are an extra Yahtzee, for which there is such a rule.
    #[inline]
    pub(crate) fn is_yahtzee_extra(&self, row: Row) -> bool {
        self.has_extra_yahtzee_rule() && self.0.yahtzee.is_some_and(|id| row.filled.has(id))
    }

    /// Whether the rest of the game depends on whether the Yahtzee box holds 0.
    pub(crate) fn depends_on_yahtzee_box(&self) -> bool {
        let affects_joker = self.0.joker != Joker::None && !self.0.joker_after_zero;
        self.0.yahtzee.is_some() && (self.0.yahtzee_bonus > 0 || affects_joker || self.has_spins())
    }

    /// The lowest score above 0 that the Yahtzee box can hold. In Slots it is the only one.
    pub(crate) fn yahtzee_points(&self) -> u16 {
        self.0.yahtzee.and_then(|id| self.scores(id).iter().copied().find(|&points| points > 0)).unwrap_or(0)
    }

    /// What an entry adds to the total, with its Yahtzee bonus. The upper bonus depends on the state too.
    #[inline]
    pub(crate) fn entry_points(&self, entry: Entry) -> u16 {
        entry.points + u16::from(entry.yahtzee_bonus) * self.0.yahtzee_bonus
    }

    /// Every state with these boxes filled that a game can reach. Each upper subtotal is a state of its own.
    pub(crate) fn states(&self, filled: Boxes) -> impl Iterator<Item = State> {
        let sums = self.upper_sums(filled);
        let threshold = self.threshold();
        let is_reachable =
            move |&upper: &u8| (upper == 0 || self.upper_bonus() > 0) && self.can_have_upper(sums, upper);
        let has_flag = self.depends_on_yahtzee_box() && self.0.yahtzee.is_some_and(|id| filled.has(id));
        let flags: &[bool] = if has_flag { &[false, true] } else { &[false] };
        let counts = 0..=self.most_spare_rolls(filled);
        let rows = flags
            .iter()
            .flat_map(move |&yahtzee| counts.clone().map(move |spare_rolls| Row { filled, yahtzee, spare_rolls }));
        rows.flat_map(move |row| (0..=threshold).filter(is_reachable).map(move |upper| State { row, upper }))
    }

    /// Whether a state can have this subtotal, which is capped at the threshold. `sums` are the [`Self::upper_sums`] of
    /// its filled boxes.
    #[inline]
    pub(crate) fn can_have_upper(&self, sums: u128, upper: u8) -> bool {
        if upper == self.threshold() { sums >> upper > 0 || self.has_bonus_icon() } else { sums >> upper & 1 == 1 }
    }

    /// The most that the upper boxes among these can hold together.
    pub(crate) fn most_upper(&self, boxes: Boxes) -> u16 {
        boxes
            .iter()
            .filter_map(|id| self.box_definition(id).face())
            .map(|face| self.dice() as u16 * u16::from(face))
            .sum()
    }

    /// The sums that the upper boxes among these can make, one bit for each.
    pub(crate) fn upper_sums(&self, boxes: Boxes) -> u128 {
        let add = |sums: u128, face: u8| (0..=self.dice() as u8).fold(0, |all, dice| all | sums << (dice * face));
        boxes.iter().filter_map(|id| self.box_definition(id).face()).fold(1, add)
    }
}
