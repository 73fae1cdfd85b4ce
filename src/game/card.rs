//! One player's score card.
//!
//! A [`Card`] is always one that can exist under its rules. It holds the solver's [`State`], and beside it the scores
//! and totals that only people need. [`Card::write`] ends a turn on it.

use crate::dice::Dice;
use crate::rules::{BonusIcons, BoxId, Boxes, Entry, Extras, Gain, MOST_BOXES, Rules, RulesKey, Stage, State};
use crate::text::{Error, Key, Message, Result, message, refuse};

/// One player's score card, under one rule set.
///
/// ```
/// use yahtzee_solver::{Card, Rules};
///
/// let rules: Rules = "official".parse()?;
/// let card = Card::parse(&rules, "ones=3 fh=25")?.score("55562".parse()?, "fives")?;
/// assert_eq!(card.total(), Some(43));
/// assert_eq!(card.to_string(), "ones=3 fives=15 full-house=25");
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone)]
pub struct Card {
    pub(super) rules: Rules,
    pub(super) state: State,
    /// A card from a short notation does not know its scores, and may not know the three sums below either.
    pub(super) scores: [Option<u16>; MOST_BOXES],
    pub(super) subtotal: Option<u16>,
    pub(super) yahtzee_bonus: Option<u32>,
    pub(super) total: Option<u32>,
}

/// A cache key. Two cards with the same contents have equal keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct CardKey {
    rules: RulesKey,
    state: State,
    scores: [Option<u16>; MOST_BOXES],
    subtotal: Option<u16>,
    total: Option<u32>,
}

impl Card {
    /// The card of a new game.
    pub fn new(rules: &Rules) -> Self {
        // With a threshold of 0 the bonus is won before the first roll.
        let total = if rules.threshold() == 0 { rules.upper_bonus().into() } else { 0 };
        Self {
            rules: rules.clone(),
            state: rules.start_state(),
            scores: [None; MOST_BOXES],
            subtotal: Some(0),
            yahtzee_bonus: Some(0),
            total: Some(total),
        }
    }

    /// The card after writing these dice in a box, with the joker rule and any bonuses applied. The turn counts as one
    /// that took all its regular rolls and no spare roll. For any other turn, use a [`Game`](crate::Game).
    ///
    /// # Errors
    /// If there is no such box, it is filled, or the order or the joker rule sends the dice elsewhere.
    pub fn score(&self, dice: Dice, box_name: &str) -> Result<Self, Error> {
        let id = self.rules.find_box(box_name)?;
        self.check_allowed(id, Some(dice))?;
        let row = self.state.row;
        let stage = self.rules.stage_with(row, self.rules.spendable(row.spare_rolls));
        Ok(self.after(stage.extras, self.rules.entry_on_roll(row, dice, id, stage.pays_first_roll())).0)
    }

    /// The points so far, with bonuses. Verhoeff's notation may leave them unknown.
    pub fn total(&self) -> Option<u32> {
        self.total
    }

    /// The spare rolls in hand as the turn begins. It is 0 under rules without any.
    pub fn spare_rolls(&self) -> u8 {
        self.state.row.spare_rolls
    }

    /// The spare rolls that a written form of this card must include. A new game leaves them out.
    pub(crate) fn written_spare_rolls(&self) -> Option<u8> {
        (self.rules.has_spare_rolls() && !self.is_new()).then(|| self.spare_rolls())
    }

    /// The spare rolls that are not spent yet, at a stage of this card's turn.
    pub(super) fn spare_rolls_at(&self, stage: Stage) -> u8 {
        self.spare_rolls().min(stage.extras.spare_rolls)
    }

    /// The ids of the open boxes, in card order.
    pub fn open_boxes(&self) -> impl Iterator<Item = &str> {
        self.open().iter().map(|id| self.rules.box_definition(id).id.as_str())
    }

    /// Whether every box is filled.
    pub fn is_finished(&self) -> bool {
        self.open().is_empty()
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn state(&self) -> State {
        self.state
    }

    pub(crate) fn open(&self) -> Boxes {
        self.rules.open(self.state.row)
    }

    /// The open boxes that the order of the boxes allows in this turn.
    pub(crate) fn available_boxes(&self) -> Boxes {
        self.rules.available_boxes(self.state.row)
    }

    pub(crate) fn is_new(&self) -> bool {
        self.state == self.rules.start_state()
    }

    pub(crate) fn score_in(&self, id: BoxId) -> Option<u16> {
        self.scores[id.index()]
    }

    pub(crate) fn subtotal(&self) -> Option<u16> {
        self.subtotal
    }

    /// The points of the upper bonus, unless the card does not say whether it is won.
    pub(crate) fn upper_bonus(&self) -> Option<u16> {
        let is_won = self.state.upper == self.rules.threshold();
        let is_known = is_won || self.subtotal.is_some() || self.rules.upper_bonus() == 0;
        is_known.then(|| u16::from(is_won) * self.rules.upper_bonus())
    }

    /// The points that are still needed for the upper bonus. It is `None` if the bonus is won or out of reach.
    pub(crate) fn still_needed(&self) -> Option<u16> {
        let needed = u16::from(self.rules.threshold() - self.state.upper);
        (1..=self.rules.most_upper(self.open())).contains(&needed).then_some(needed)
    }

    /// How far the upper section is ahead of the pace for the bonus, which is the same number of dice in every box,
    /// such as three. It is `None` if the bonus is won or out of reach, or no whole number of dice just wins it.
    pub(crate) fn upper_pace(&self) -> Option<i32> {
        let faces =
            |boxes: Boxes| boxes.iter().filter_map(|id| self.rules.box_definition(id).face()).map(i32::from).sum();
        let needed = i32::from(self.still_needed().filter(|_| self.rules.upper_bonus() > 0)?);
        let threshold = i32::from(self.rules.threshold());
        let all_faces: i32 = faces(self.rules.boxes());
        (threshold % all_faces == 0).then(|| threshold / all_faces * faces(self.open()) - needed)
    }

    /// The points of the upper bonus, once it is won or lost.
    pub(crate) fn settled_upper_bonus(&self) -> Option<u16> {
        let can_be_spun = self.rules.bonus_icon_pays(self.state.row) && !self.is_finished();
        if self.state.upper == self.rules.threshold() {
            Some(self.rules.upper_bonus())
        } else {
            (self.still_needed().is_none() && !can_be_spun).then_some(0)
        }
    }

    pub(crate) fn yahtzee_bonus(&self) -> Option<u32> {
        self.yahtzee_bonus
    }

    /// Returns the total, or an error that says that `question` needs it.
    pub(crate) fn known_total(&self, question: &str) -> Result<u32> {
        self.total_for(question, || message!(Key("total").number('N'), ", or "))
    }

    /// As [`Self::known_total`], for one card of several. The `total` key cannot give such a card its total, so the
    /// error does not suggest that key.
    pub(crate) fn require_stated_total(&self, question: &str) -> Result<u32> {
        self.total_for(question, Message::default)
    }

    fn total_for(&self, question: &str, other_remedy: fn() -> Message) -> Result<u32> {
        let Some(total) = self.total else {
            refuse!(
                Card at Key("total");
                "{question} needs the card's total; add ", other_remedy(), "total=N after Verhoeff's notation"
            );
        };
        Ok(total)
    }

    /// The total of a card that is known to have one, as every card of a game or a goal does.
    pub(crate) fn checked_total(&self) -> u32 {
        self.total.unwrap_or_else(|| unreachable!("a card without its total is in a game or a goal"))
    }

    /// Refuses a box that is filled, that the order does not allow yet, or that the joker rule forbids for these dice.
    pub(crate) fn check_allowed(&self, id: BoxId, dice: Option<Dice>) -> Result<()> {
        if self.state.row.filled.has(id) {
            let name = self.rules.box_name(id);
            refuse!(Position, "{name} is already filled; open: {}", self.rules.box_names(self.open(), "and"));
        }
        if !self.available_boxes().has(id)
            && let Some(reason) = self.rules.why_ordered(self.state.row)
        {
            refuse!(Position, "{} cannot be scored yet: {reason}", self.rules.box_name(id));
        }
        if let Some(dice) = dice
            && !self.rules.allowed(self.state.row, dice).has(id)
            && let Some(reason) = self.rules.why_forced(self.state.row, dice)
        {
            refuse!(Position, "{reason}");
        }
        Ok(())
    }

    /// The card once the icons of the turn under way have paid.
    pub(crate) fn with_icons(&self, icons: BonusIcons) -> Self {
        let mut card = self.clone();
        let (state, gain) = self.rules.pay_icons(self.state, self.icons_that_pay(icons));
        card.credit(state, gain);
        card
    }

    /// The card after a turn, and what the turn added.
    pub(crate) fn after(&self, extras: Extras, entry: Entry) -> (Self, Gain) {
        let mut card = self.clone();
        let gain = card.write(extras, entry);
        (card, gain)
    }

    /// Ends a turn with this entry, and returns what the turn added.
    pub(crate) fn write(&mut self, extras: Extras, entry: Entry) -> Gain {
        let (state, gain) =
            self.rules.advance(self.state, Extras { icons: self.icons_that_pay(extras.icons), ..extras }, entry);
        self.credit(state, gain);
        self.scores[entry.id.index()] = Some(entry.points);
        if self.rules.upper_boxes().has(entry.id) {
            self.subtotal = self.subtotal.map(|subtotal| subtotal + entry.points);
        }
        gain
    }

    /// Fills a box as on a card that is copied: with no bonus for its dice, and no change to the spare rolls.
    pub(crate) fn fill(&mut self, id: BoxId, points: u16) {
        self.write(Extras::none(self.state.row), Entry::plain(id, points));
    }

    /// The card with its Yahtzee bonuses taken off.
    pub(crate) fn without_yahtzee_bonus(&self) -> Self {
        let total = self.total.zip(self.yahtzee_bonus).map(|(total, bonus)| total - bonus);
        Self { yahtzee_bonus: self.yahtzee_bonus.and(Some(0)), total, ..self.clone() }
    }

    /// Drops the Bonus icon under rules without an upper bonus, so that it does not change the state.
    fn icons_that_pay(&self, icons: BonusIcons) -> BonusIcons {
        BonusIcons { upper_bonus: icons.upper_bonus && self.rules.upper_bonus() > 0, ..icons }
    }

    fn credit(&mut self, state: State, gain: Gain) {
        self.state = state;
        self.yahtzee_bonus = self.yahtzee_bonus.map(|points| points + u32::from(gain.yahtzee_bonus));
        self.total = self.total.map(|total| total + u32::from(gain.total()));
    }

    /// Whether the card gives the score of every filled box, and its Yahtzee bonuses.
    pub(crate) fn has_every_score(&self) -> bool {
        self.state.row.filled.iter().all(|id| self.score_in(id).is_some()) && self.yahtzee_bonus.is_some()
    }

    /// Whether the upper bonus may have been won by a Bonus icon, and not by reaching the threshold.
    pub(crate) fn has_spun_bonus(&self) -> bool {
        let threshold = self.rules.threshold();
        let may_be_short = self.subtotal.is_none_or(|subtotal| subtotal < threshold.into());
        self.rules.has_bonus_icon() && self.rules.upper_bonus() > 0 && self.state.upper == threshold && may_be_short
    }

    pub(crate) fn key(&self) -> CardKey {
        let &Self { state, scores, subtotal, total, .. } = self;
        CardKey { rules: self.rules.key(), state, scores, subtotal, total }
    }
}
