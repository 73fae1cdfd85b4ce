//! Changing one box of a card after the fact. The player's later turns are played again on the new card, and one whose
//! dice no longer make its score keeps the score alone.

use super::claims::with_yahtzee_bonus;
use super::played_turn::{PlayedTurn, carried, without_bonus_icon};
use super::{BonusRow, Card, Change, Game, Line, Record, Step, TurnResult};
use crate::rules::{BonusIcons, BoxId, Entry};
use crate::text::{Result, refuse};

#[derive(Clone, Copy)]
pub(crate) struct Correction {
    pub(crate) seat: usize,
    /// A filled box.
    pub(crate) wrong: BoxId,
    pub(crate) right: CorrectedValue,
}

/// What is to stand in place of a box's entry. Where the new box is filled too, the two turns trade boxes.
#[derive(Clone, Copy)]
pub(crate) enum CorrectedValue {
    /// The turn never was.
    Open,
    /// The same dice, or else the same score, in this box.
    Box(BoxId),
    Result(TurnResult),
}

/// What a correction had to drop, or cannot know.
#[derive(Default)]
pub(crate) struct Dropped {
    /// The boxes whose turns keep only their score.
    pub(crate) boxes: Vec<BoxId>,
    /// Whether the turn under way has gone back to its last step that is still legal.
    pub(crate) under_way: bool,
    /// Whether a turn without dice now follows a Yahtzee, so that only its player knows if it earns a bonus.
    pub(crate) may_lack_bonus: bool,
}

impl Dropped {
    pub(super) fn and(mut self, more: Self) -> Self {
        self.boxes.extend(more.boxes);
        self.boxes.dedup();
        self.under_way |= more.under_way;
        self.may_lack_bonus |= more.may_lack_bonus;
        self
    }
}

/// A card owes nothing to the other players' turns, so it can be played alone.
fn alone(record: &Record, seat: usize) -> Game {
    Game::from_cards(vec![record.players[seat].start.clone()])
}

impl Correction {
    /// The record with this made, unless it leaves the corrected box with a score that cannot be.
    pub(crate) fn apply(&self, record: &Record) -> Result<(Record, Dropped)> {
        let mut corrected = record.clone();
        let mut dropped = Dropped::default();
        corrected.players[self.seat].start = self.start_card(&record.players[self.seat].start)?;
        let mut old = alone(record, self.seat);
        let mut new = alone(&corrected, self.seat);
        let mut removed = Vec::new();
        for (place, line) in record.lines.iter().enumerate().filter(|(_, line)| line.seat == self.seat) {
            let is_last_to_play =
                || record.lines[place..].iter().all(|it| it.seat == self.seat || !it.is_in_order_of_play());
            let rewritten = match line.change {
                Some(Change::Bonus(row, points)) => {
                    set_bonus_again(&mut old, &mut new, row, points)?.map(|change| Line::change(self.seat, change))
                }
                Some(_) => continue,
                None => match self.play_again(&mut old, &mut new, &line.steps, &mut dropped)? {
                    Some(steps) => Some(Line::turn(self.seat, steps)),
                    // The others' turns stay in their order, so where any came after, the player has missed one.
                    None => (!is_last_to_play()).then(|| Line::change(self.seat, Change::Skips)),
                },
            };
            match rewritten {
                Some(line) => corrected.lines[place] = line,
                None => removed.push(place),
            }
        }
        removed.into_iter().rev().for_each(|place| corrected.remove_line(place));
        Ok((corrected, dropped))
    }

    /// Plays a turn on the card as it was and as it is to be. Gives its new steps, or nothing if it is taken off the card.
    fn play_again(
        &self,
        old: &mut Game,
        new: &mut Game,
        steps: &[Step],
        dropped: &mut Dropped,
    ) -> Result<Option<Vec<Step>>> {
        let is_same_state = old.card().state() == new.card().state();
        let follows_yahtzee = new.turn().row.yahtzee && !old.turn().row.yahtzee && old.rules().yahtzee_bonus() > 0;
        let Some(played) = PlayedTurn::of(old, steps)? else {
            let legal: Vec<Step> =
                steps.iter().copied().take_while(|&step| matches!(new.apply(step), Ok(None))).collect();
            dropped.under_way |= legal.len() < steps.len();
            return Ok(Some(legal));
        };
        let again = match self.amends(played.entry.id) {
            Some(CorrectedValue::Open) => return Ok(None),
            None if is_same_state => steps.to_vec(),
            amends => played.again(new, amends)?,
        };
        let now = PlayedTurn::of(new, &again)?;
        let rolls = |steps: &[Step]| steps.iter().filter(|step| matches!(step, Step::Roll(_))).count();
        dropped.boxes.extend(now.filter(|_| rolls(&again) < rolls(steps)).map(|turn| turn.entry.id));
        dropped.may_lack_bonus |=
            follows_yahtzee && matches!(again.last(), Some(Step::Write(entry, _)) if !entry.yahtzee_bonus);
        Ok(Some(again))
    }

    /// What becomes of the entry in a box, if anything.
    fn amends(&self, id: BoxId) -> Option<CorrectedValue> {
        match self.right {
            right if id == self.wrong => Some(right),
            CorrectedValue::Box(other) | CorrectedValue::Result(TurnResult { id: other, .. }) if other == id => {
                Some(CorrectedValue::Box(self.wrong))
            }
            _ => None,
        }
    }

    /// The card that the player began with, which may hold the box.
    fn start_card(&self, start: &Card) -> Result<Card> {
        let filled = start.state().row.filled;
        if filled.iter().all(|id| self.amends(id).is_none()) {
            return Ok(start.clone());
        }
        let mut entries = Vec::new();
        for Entry { id, points, .. } in paper_entries(start)? {
            entries.push(match self.amends(id) {
                None => Entry::plain(id, points),
                Some(CorrectedValue::Open) => continue,
                Some(CorrectedValue::Box(other)) => Entry::plain(other, carried(start.rules(), points, other)?),
                Some(CorrectedValue::Result(told)) if told.yahtzee_bonuses.unwrap_or(0) == 0 && !told.upper_bonus => {
                    Entry::plain(told.id, told.points)
                }
                Some(CorrectedValue::Result(_)) => {
                    refuse!(
                        Card,
                        "that box was filled before this game began, so set the bonus row in place of its bonus"
                    )
                }
            });
        }
        rewritten(start, &entries, start.has_spun_bonus())
    }
}

/// The boxes of a card that a game began with.
fn paper_entries(start: &Card) -> Result<Vec<Entry>> {
    if !start.is_paper() {
        refuse!(Card, "this card began without the score of each box, so those boxes cannot be corrected");
    }
    Ok(start.state().row.filled.iter().filter_map(|id| Some(Entry::plain(id, start.score_in(id)?))).collect())
}

/// A card with these entries, and the Yahtzee bonus of `start` if they have a Yahtzee.
fn rewritten(start: &Card, entries: &[Entry], has_bonus_icon: bool) -> Result<Card> {
    let mut card = Card::new(start.rules());
    for &entry in entries {
        card.write(BonusIcons::default(), entry);
    }
    start.rules().check_filled(card.state().row.filled)?;
    let bonuses = start.yahtzee_bonus().filter(|_| card.state().row.yahtzee).unwrap_or(0);
    with_yahtzee_bonus(card.with_icons(BonusIcons { upper_bonus: has_bonus_icon, yahtzee_bonus: false }), bonuses)
}

/// A line that set the Yahtzee bonus adds or takes away as much on the corrected card, as far as that card can hold it,
/// and goes if it then changes nothing. A line that set the upper bonus stays as it is.
fn set_bonus_again(old: &mut Game, new: &mut Game, row: BonusRow, points: u32) -> Result<Option<Change>> {
    let held = new.card().bonus_in(row);
    let most = row.most(new.card()) * row.pays(new.rules());
    let again = match row {
        BonusRow::Yahtzee => (held + points).saturating_sub(old.card().bonus_in(row)).min(most),
        BonusRow::Upper => points,
    };
    old.set_bonus(0, row, points)?;
    new.set_bonus(0, row, again)?;
    Ok((again != held || row == BonusRow::Upper).then_some(Change::Bonus(row, again)))
}

/// Takes every Bonus icon of one player out of a game of Slots. Those spins become no match, and the dice stay.
pub(super) fn remove_bonus_icons(record: &mut Record, seat: usize) -> Result<()> {
    let start = &mut record.players[seat].start;
    if start.has_spun_bonus() {
        *start = rewritten(start, &paper_entries(start)?, false)?;
    }
    for place in (0..record.lines.len()).rev() {
        let line = &mut record.lines[place];
        match line.change {
            _ if line.seat != seat => {}
            Some(Change::Bonus(BonusRow::Upper, _)) => record.remove_line(place),
            _ => line.steps = without_bonus_icon(&line.steps),
        }
    }
    Ok(())
}

/// The turn in which one player filled a box, as the next turn of `game`, which is another player's card alone.
pub(super) fn turn_for(record: &Record, id: BoxId, from: usize, game: &Game, is_score_only: bool) -> Result<Vec<Step>> {
    let mut own = alone(record, from);
    let mut found = None;
    for line in record.lines.iter().filter(|line| line.seat == from) {
        found = found.or(PlayedTurn::of(&mut own, &line.steps)?.filter(|turn| turn.entry.id == id));
    }
    let played = match found {
        Some(played) if is_score_only => played.without_dice(),
        Some(played) => played,
        None => PlayedTurn::written(Entry::plain(id, record.players[from].start.score_in(id).unwrap_or(0))),
    };
    game.card().check_allowed(id, None)?;
    played.again(game, None)
}
