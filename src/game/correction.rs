//! Changing one box of a card after the fact. The player's later turns are played again on the new card, and one whose
//! dice no longer make its score keeps the score alone.

use super::claims::{check_score, with_yahtzee_bonus};
use super::{Card, Change, Game, Line, Record, Step, TurnResult};
use crate::rules::{Action, BoxId, Entry, Rules, Spun};
use crate::text::{Result, refuse};

#[derive(Clone, Copy)]
pub(crate) struct Correction {
    pub(crate) seat: usize,
    /// A filled box.
    pub(crate) wrong: BoxId,
    pub(crate) right: Amends,
}

/// What is to stand in place of a box's entry. Where the new box is filled too, the two turns trade boxes.
#[derive(Clone, Copy)]
pub(crate) enum Amends {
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

/// A turn as it was played.
struct Played<'a> {
    steps: &'a [Step],
    entry: Entry,
    spun: Spun,
    /// Whether its last dice are known to be five alike.
    is_five_alike: bool,
}

impl Correction {
    /// The record with this made, unless it leaves the corrected box with a score that cannot be.
    pub(crate) fn apply(&self, record: &Record) -> Result<(Record, Dropped)> {
        let (mut corrected, mut dropped, start) =
            (record.clone(), Dropped::default(), &record.players[self.seat].start);
        corrected.players[self.seat].start = self.start_card(start)?;
        // A card owes nothing to the other players' turns, so it is played alone, as it was and as it is to be.
        let alone = |record: &Record| Game::from_cards(vec![record.players[self.seat].start.clone()]);
        let (mut old, mut new, mut unplayed) = (alone(record), alone(&corrected), None);
        for (place, line) in record.lines.iter().enumerate().filter(|(_, it)| it.seat == self.seat) {
            let is_same_state = old.card().state() == new.card().state();
            let follows_yahtzee =
                new.turn().row.yahtzee && !old.turn().row.yahtzee && record.rules().yahtzee_bonus() > 0;
            let steps = match Played::of(&mut old, &line.steps)?.map(|it| (self.amends(it.entry.id), it)) {
                None => {
                    let legal = line.steps.iter().take_while(|&&step| matches!(new.apply(step), Ok(None)));
                    let legal: Vec<Step> = legal.copied().collect();
                    dropped.under_way |= legal.len() < line.steps.len();
                    legal
                }
                Some((Some(Amends::Open), _)) => {
                    unplayed = Some(place);
                    continue;
                }
                Some((amends, played)) => {
                    let is_untouched = is_same_state && amends.is_none();
                    let steps = if is_untouched { line.steps.clone() } else { played.again(&new, amends)? };
                    let now = Played::of(&mut new, &steps)?.filter(|_| steps.len() < line.steps.len());
                    dropped.boxes.extend(now.map(|it| it.entry.id));
                    steps
                }
            };
            dropped.may_lack_bonus |=
                follows_yahtzee && matches!(steps.last(), Some(Step::Write(entry, _)) if !entry.yahtzee_bonus);
            corrected.lines[place].steps = steps;
        }
        // The others' turns stay in their order, so where any came after, the player has missed one.
        match unplayed {
            Some(place) if record.lines[place..].iter().all(|line| line.seat == self.seat) => {
                corrected.lines.remove(place);
            }
            Some(place) => corrected.lines[place] = Line::change(self.seat, Change::Skips),
            None => {}
        }
        Ok((corrected, dropped))
    }

    /// What becomes of the entry in a box, if anything.
    fn amends(&self, id: BoxId) -> Option<Amends> {
        match self.right {
            right if id == self.wrong => Some(right),
            Amends::Box(other) | Amends::Result(TurnResult { id: other, .. }) if other == id => {
                Some(Amends::Box(self.wrong))
            }
            _ => None,
        }
    }

    /// The card that the player began with, which may hold the box.
    fn start_card(&self, start: &Card) -> Result<Card> {
        let (rules, filled) = (start.rules(), start.state().row.filled);
        if filled.iter().all(|id| self.amends(id).is_none()) {
            return Ok(start.clone());
        }
        let mut card = Card::new(rules);
        for id in filled.iter() {
            let Some(points) = start.score_in(id).filter(|_| start.is_paper()) else {
                refuse!(Card, "this card began without the score of each box, so those boxes cannot be corrected")
            };
            let entry = match self.amends(id) {
                None => Entry::plain(id, points),
                Some(Amends::Open) => continue,
                Some(Amends::Box(other)) => Entry::plain(other, carried(rules, points, other)?),
                Some(Amends::Result(told)) if !told.has_bonuses() => Entry::plain(told.id, told.points),
                Some(Amends::Result(_)) => {
                    refuse!(Card, "that box was filled before this game began, so a bonus cannot go with it")
                }
            };
            card.write(Spun::default(), entry);
        }
        rules.check_filled(card.state().row.filled)?;
        let bonuses = start.yahtzee_bonus().filter(|_| card.state().row.yahtzee).unwrap_or(0);
        with_yahtzee_bonus(card.with_icons(Spun { upper_bonus: start.has_spun_bonus(), yahtzee_bonus: false }), bonuses)
    }
}

/// The points of an entry in another box, where its dice are not known.
fn carried(rules: &Rules, points: u16, id: BoxId) -> Result<u16> {
    let points = rules.fixed_pay(id).filter(|_| points > 0).unwrap_or(points);
    let advice = format!("; give the score too, as in 'to {} N'", rules.category(id).id);
    check_score(rules, id, points.into()).map_err(|error| error.and(advice.into()))
}

impl<'a> Played<'a> {
    /// Takes the steps. Gives nothing unless the last of them ends a turn.
    fn of(game: &mut Game, steps: &'a [Step]) -> Result<Option<Self>> {
        for (place, &step) in (1..).zip(steps) {
            let (mut turn, dice) = (*game.turn(), game.position().and_then(|position| position.dice()));
            if game.apply(step)?.is_some() {
                let is_five_alike = dice.is_some_and(|dice| dice.five_alike().is_some());
                let entry = turn.apply(game.rules(), step).filter(|_| place == steps.len());
                return Ok(entry.map(|entry| Self { steps, entry, spun: turn.round.spun, is_five_alike }));
            }
        }
        Ok(None)
    }

    /// The steps of this turn in `game`, with as many of its dice as still fit.
    fn again(&self, game: &Game, amends: Option<Amends>) -> Result<Vec<Step>> {
        let (id, points, told) = match amends {
            Some(Amends::Box(id)) => (id, None, None),
            Some(Amends::Result(told)) => (told.id, Some(told.points), Some(told)),
            _ => (self.entry.id, Some(self.entry.points), None),
        };
        let (&last, before) = self.steps.split_last().unwrap_or_else(|| unreachable!("a turn has no step"));
        let ending = if let Step::Move(Action::Score(_)) = last { Step::Move(Action::Score(id)) } else { last };
        let with_dice = [before, &[ending]].concat();
        let fits = |played: &Played| played.entry.id == id && points.is_none_or(|points| played.entry.points == points);
        let (is_written, told_with_bonuses) = (matches!(last, Step::Write(..)), told.filter(TurnResult::has_bonuses));
        if !is_written && told_with_bonuses.is_none() {
            match Played::of(&mut game.clone(), &with_dice) {
                Ok(Some(played)) if fits(&played) => return Ok(with_dice),
                Err(forced) if points.is_none() && id != self.entry.id && self.is_five_alike => return Err(forced),
                _ => {}
            }
        }

        let (rules, row) = (game.rules(), game.turn().row);
        let points = points.map_or_else(|| carried(rules, self.entry.points, id), Ok)?;
        let earns = row.yahtzee && rules.yahtzee_bonus() > 0;
        // A score that is told anew owes nothing to the dice, and the icons have paid all the same.
        let is_rolled = earns && told.is_none() && (self.entry.yahtzee_bonus || self.is_five_alike);
        let spun = Spun {
            upper_bonus: self.spun.upper_bonus && rules.bonus_icon_pays(row),
            yahtzee_bonus: self.spun.yahtzee_bonus && earns,
        };
        let entry = Entry { id, points, yahtzee_bonus: is_rolled };
        let result = told_with_bonuses.unwrap_or(TurnResult::of(entry, spun));
        let said = format!("{points} in {}", rules.category(id).name);
        let mut part = game.clone();
        let is_part_legal = is_written
            && told_with_bonuses.is_none()
            && before.iter().all(|&step| matches!(part.apply(step), Ok(None)))
            && part.position().is_none();
        if is_part_legal && let Ok(step) = result.step(&part, &said) {
            return Ok([before, &[step]].concat());
        }
        match result.step(game, &said) {
            Err(_) if amends.is_none() => Ok(vec![Step::Write(entry, spun)]),
            step => Ok(vec![step?]),
        }
    }
}
