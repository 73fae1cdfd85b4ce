//! A score card that can exist under its rules.

use std::fmt;

use crate::dice::Dice;
use crate::rules::{BoxId, Boxes, Entry, Gain, MOST_BOXES, Rules, Spun, State};
use crate::text::{Error, Result, list, refuse, shell_word};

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
    /// The short notations leave the scores of the boxes unknown, and may leave the rest so.
    pub(super) scores: [Option<u16>; MOST_BOXES],
    pub(super) subtotal: Option<u16>,
    pub(super) yahtzee_bonus: Option<u32>,
    pub(super) total: Option<u32>,
}

impl Card {
    /// The card of a new game.
    pub fn new(rules: &Rules) -> Self {
        // With a threshold of 0 the bonus is won before the first roll.
        let total = if rules.threshold() == 0 { rules.upper_bonus().into() } else { 0 };
        Self {
            rules: rules.clone(),
            state: State::default(),
            scores: [None; MOST_BOXES],
            subtotal: Some(0),
            yahtzee_bonus: Some(0),
            total: Some(total),
        }
    }

    /// Reads what `--card` takes: the paper card (`ones=3 fh=25 y=0`), or Verhoeff's notation.
    ///
    /// # Errors
    /// If the text cannot be read, or no game leads to such a card.
    pub fn parse(rules: &Rules, text: &str) -> Result<Self, Error> {
        super::notation::read_text(rules, text, None).map(|(card, _)| card)
    }

    /// The card after writing these dice in a box, with the joker rule and any bonuses applied.
    ///
    /// # Errors
    /// If there is no such box, it is filled, or the joker rule sends the dice elsewhere.
    pub fn score(&self, dice: Dice, box_name: &str) -> Result<Self, Error> {
        let id = self.rules.find_box(box_name)?;
        self.check_allowed(id, Some(dice))?;
        Ok(self.after(Spun::default(), self.rules.entry(self.state.row, dice, id)).0)
    }

    /// The points so far, with bonuses. Verhoeff's notation may leave them unknown.
    pub fn total(&self) -> Option<u32> {
        self.total
    }

    /// The ids of the open boxes, in card order.
    pub fn open_boxes(&self) -> impl Iterator<Item = &str> {
        self.open().iter().map(|id| self.rules.category(id).id.as_str())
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

    pub(crate) fn is_new(&self) -> bool {
        self.state == State::default()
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

    pub(crate) fn yahtzee_bonus(&self) -> Option<u32> {
        self.yahtzee_bonus
    }

    /// The total, for a question that cannot be answered without it.
    pub(crate) fn known_total(&self, question: &str) -> Result<u32> {
        let Some(total) = self.total else {
            refuse!(Card, "{question} needs the card's total; add --total N, or total=N after Verhoeff's notation");
        };
        Ok(total)
    }

    /// Refuses a box that is filled, or that the joker rule closes to these dice.
    pub(crate) fn check_allowed(&self, id: BoxId, dice: Option<Dice>) -> Result<()> {
        if self.state.row.filled.has(id) {
            let name = &self.rules.category(id).name;
            refuse!(Position, "{name} is already filled; open: {}", list(self.open_boxes(), "and"));
        }
        let barred = dice.filter(|&dice| !self.rules.allowed(self.state.row, dice).has(id));
        match barred.and_then(|dice| self.rules.why_forced(self.state.row, dice)) {
            Some(reason) => refuse!(Position, "{reason}"),
            None => Ok(()),
        }
    }

    /// The card once the icons of the turn under way have paid.
    pub(crate) fn with_icons(&self, spun: Spun) -> Self {
        self.credited(self.rules.collect(self.state, self.paying(spun)))
    }

    /// The card after a turn, and what the turn added.
    pub(crate) fn after(&self, spun: Spun, entry: Entry) -> (Self, Gain) {
        let (state, gain) = self.rules.advance(self.state, self.paying(spun), entry);
        let mut card = self.credited((state, gain));
        card.scores[entry.id.index()] = Some(entry.points);
        if self.rules.upper_boxes().has(entry.id) {
            card.subtotal = card.subtotal.map(|subtotal| subtotal + entry.points);
        }
        (card, gain)
    }

    /// The card as it would be had its Yahtzee bonuses paid nothing.
    pub(crate) fn without_yahtzee_bonus(&self) -> Self {
        let total = self.total.zip(self.yahtzee_bonus).map(|(total, bonus)| total - bonus);
        Self { yahtzee_bonus: self.yahtzee_bonus.and(Some(0)), total, ..self.clone() }
    }

    /// A Bonus icon leaves no mark on a card that has no upper bonus.
    fn paying(&self, spun: Spun) -> Spun {
        Spun { upper_bonus: spun.upper_bonus && self.rules.upper_bonus() > 0, ..spun }
    }

    fn credited(&self, (state, gain): (State, Gain)) -> Self {
        let yahtzee_bonus = self.yahtzee_bonus.map(|points| points + u32::from(gain.yahtzee_bonus));
        Self { state, yahtzee_bonus, total: self.total.map(|total| total + u32::from(gain.total())), ..self.clone() }
    }

    fn is_paper(&self) -> bool {
        self.state.row.filled.iter().all(|id| self.score_in(id).is_some()) && self.yahtzee_bonus.is_some()
    }

    /// Refuses a card that its text does not read back as, for a use that has to write it down.
    pub(crate) fn check_writable(&self, purpose: &str) -> Result<()> {
        let reads_back = Self::parse(&self.rules, &self.to_string())
            .is_ok_and(|read| (read.state, read.total) == (self.state, self.total));
        if !reads_back {
            refuse!(Card, "{purpose} needs the score of each filled box; give them with --card");
        }
        Ok(())
    }

    /// The flags that state this card. A new game needs none.
    pub(crate) fn flags(&self) -> String {
        if self.is_new() {
            return String::new();
        }
        let is_upper_open = !self.open().among(self.rules.upper_boxes()).is_empty();
        if self.is_paper() || (self.subtotal.is_none() && is_upper_open && self.rules.upper_bonus() > 0) {
            return format!("--card {}", shell_word(&self.to_string()));
        }
        let mut flags = vec![format!("--open {}", shell_word(&self.open_boxes().collect::<Vec<_>>().join(",")))];
        flags.extend(self.subtotal.map(|subtotal| format!("--upper {subtotal}")));
        flags.extend(self.has_spun_bonus().then(|| "--upper-bonus".to_owned()));
        if self.rules.yahtzee_box().is_some_and(|id| !self.open().has(id)) && self.rules.minds_yahtzee_box() {
            flags.push(format!("--yahtzee {}", u16::from(self.state.row.yahtzee) * self.rules.yahtzee_points()));
        }
        flags.extend(self.total.map(|total| format!("--total {total}")));
        flags.join(" ")
    }

    /// Whether the upper bonus is won though the subtotal may not have reached the threshold.
    fn has_spun_bonus(&self) -> bool {
        let threshold = self.rules.threshold();
        let may_be_short = self.subtotal.is_none_or(|subtotal| subtotal < threshold.into());
        self.rules.machine().is_some() && self.rules.upper_bonus() > 0 && self.state.upper == threshold && may_be_short
    }
}

/// The text that [`Card::parse`] reads back.
impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if !self.is_paper() {
            return out.pad(&super::verhoeff::write(self));
        }
        let entry = |id| Some(format!("{}={}", self.rules.category(id).id, self.score_in(id)?));
        let mut entries: Vec<String> = self.state.row.filled.iter().filter_map(entry).collect();
        entries.extend(self.has_spun_bonus().then(|| format!("upper-bonus={}", self.rules.upper_bonus())));
        entries.extend(self.yahtzee_bonus.filter(|&points| points > 0).map(|points| format!("yahtzee-bonus={points}")));
        out.pad(&entries.join(" "))
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Card").field("rules", &self.rules).field("flags", &self.flags()).finish()
    }
}
