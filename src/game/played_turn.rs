//! A finished turn, and how to play it again on another card: one that a correction has changed, or another player's.

use super::claims::check_score;
use super::{CorrectedValue, Game, Step, TurnResult};
use crate::rules::{Action, BonusIcons, BoxId, Entry, Icon, Rules, Spin};
use crate::text::Result;

pub(super) struct PlayedTurn {
    steps: Vec<Step>,
    pub entry: Entry,
    icons: BonusIcons,
    /// Whether its last dice are known to be five alike.
    is_five_alike: bool,
    /// Whether the Yahtzee box held a score when it began.
    follows_yahtzee: bool,
}

/// The points of an entry in another box, where its dice are not known.
pub(super) fn carried(rules: &Rules, points: u16, id: BoxId) -> Result<u16> {
    let points = rules.fixed_pay(id).filter(|_| points > 0).unwrap_or(points);
    let advice = format!("; give the score too, as in 'to {} N'", rules.category(id).id);
    check_score(rules, id, points.into()).map_err(|error| error.and(advice.into()))
}

/// The steps of a turn, with no match in place of each Bonus icon.
pub(super) fn without_bonus_icon(steps: &[Step]) -> Vec<Step> {
    let mut all = Vec::new();
    for &step in steps {
        let plain = match step {
            Step::Spin(Spin::Bonus) => Step::Spin(Spin::NoMatch),
            // It takes the place of the three Wilds too.
            Step::Move(Action::Pick(Icon::Bonus)) => all.pop().map_or(step, |_| Step::Spin(Spin::NoMatch)),
            Step::Write(entry, icons) => Step::Write(entry, BonusIcons { upper_bonus: false, ..icons }),
            _ => step,
        };
        all.push(plain);
    }
    all
}

impl PlayedTurn {
    /// Takes the steps. Gives nothing unless the last of them ends a turn.
    pub fn of(game: &mut Game, steps: &[Step]) -> Result<Option<Self>> {
        for (place, &step) in (1..).zip(steps) {
            let mut turn = *game.turn();
            let dice = game.position().and_then(|position| position.dice());
            if game.apply(step)?.is_some() {
                let entry = turn.apply(game.rules(), step).filter(|_| place == steps.len());
                return Ok(entry.map(|entry| Self {
                    steps: steps.to_vec(),
                    entry,
                    icons: turn.stage.icons,
                    is_five_alike: dice.is_some_and(|dice| dice.five_alike().is_some()),
                    follows_yahtzee: turn.row.yahtzee,
                }));
            }
        }
        Ok(None)
    }

    /// A turn of which only the entry is known.
    pub fn written(entry: Entry) -> Self {
        let icons = BonusIcons::default();
        Self { steps: vec![Step::Write(entry, icons)], entry, icons, is_five_alike: false, follows_yahtzee: false }
    }

    pub fn without_dice(self) -> Self {
        Self { steps: vec![Step::Write(self.entry, self.icons)], ..self }
    }

    /// The steps of this turn in `game`, with as many of its dice as still fit.
    pub fn again(&self, game: &Game, amends: Option<CorrectedValue>) -> Result<Vec<Step>> {
        let (id, points, told) = match amends {
            Some(CorrectedValue::Box(id)) => (id, None, None),
            Some(CorrectedValue::Result(told)) => (told.id, Some(told.points), Some(told)),
            _ => (self.entry.id, Some(self.entry.points), None),
        };
        let stated = told.filter(TurnResult::states_bonuses);
        let mut before = match stated {
            Some(stated) if !stated.upper_bonus => without_bonus_icon(&self.steps),
            _ => self.steps.clone(),
        };
        let last = before.pop().unwrap_or_else(|| unreachable!("a turn has no step"));
        let is_written = matches!(last, Step::Write(..));
        if !is_written {
            let ending = if let Step::Move(Action::Score(_)) = last { Step::Move(Action::Score(id)) } else { last };
            let with_dice = [&before[..], &[ending]].concat();
            let fits = |played: &Self| {
                let has_score = played.entry.id == id && points.is_none_or(|points| played.entry.points == points);
                has_score && stated.is_none_or(|stated| played.has_bonuses_of(&stated))
            };
            match Self::of(&mut game.clone(), &with_dice) {
                Ok(Some(played)) if fits(&played) => return Ok(with_dice),
                Err(forced) if points.is_none() && id != self.entry.id && self.is_five_alike => return Err(forced),
                _ => {}
            }
        }

        let rules = game.rules();
        let points = points.map_or_else(|| carried(rules, self.entry.points, id), Ok)?;
        let (entry, icons) = self.with_bonuses_kept(game, Entry::plain(id, points), told.is_some());
        let mut result = stated.unwrap_or(TurnResult::of(entry, icons));
        // A score that went without its Yahtzee bonus does not gain one because another box was corrected.
        if amends.is_none() && self.follows_yahtzee {
            result.yahtzee_bonuses.get_or_insert(0);
        }
        let said = format!("{points} in {}", rules.category(id).name);
        let mut part = game.clone();
        let is_part_legal = is_written
            && before.iter().all(|&step| matches!(part.apply(step), Ok(None)))
            && part.position().is_none()
            && (stated.is_none() || !part.turn().stage.icons.yahtzee_bonus);
        if is_part_legal && let Ok(step) = result.step(&part, &said) {
            return Ok([before, vec![step]].concat());
        }
        match result.step(game, &said) {
            Err(_) if amends.is_none() => Ok(vec![Step::Write(entry, icons)]),
            step => Ok(vec![step?]),
        }
    }

    /// An entry with those of this turn's bonuses that it can earn in `game`. A score that is told anew owes nothing to
    /// the dice, and the icons have paid all the same.
    fn with_bonuses_kept(&self, game: &Game, entry: Entry, is_told: bool) -> (Entry, BonusIcons) {
        let row = game.turn().row;
        let earns = row.yahtzee && game.rules().yahtzee_bonus() > 0;
        let is_rolled = earns && !is_told && (self.entry.yahtzee_bonus || self.is_five_alike);
        let icons = BonusIcons {
            upper_bonus: self.icons.upper_bonus && game.rules().bonus_icon_pays(row),
            yahtzee_bonus: self.icons.yahtzee_bonus && earns,
        };
        (Entry { yahtzee_bonus: is_rolled, ..entry }, icons)
    }

    fn has_bonuses_of(&self, stated: &TurnResult) -> bool {
        let own = TurnResult::of(self.entry, self.icons);
        own.upper_bonus == stated.upper_bonus && own.yahtzee_bonuses.unwrap_or(0) == stated.yahtzee_bonuses.unwrap_or(0)
    }
}
