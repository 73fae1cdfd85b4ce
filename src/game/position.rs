//! A decision that can come up: a card, a place in the turn, and what is asked.

use super::Card;
use super::paper::read_score;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Gain, Prompt, Round, Rules, Spin, Spun};
use crate::text::{Error, Result, count, refuse};

/// A decision in a turn. It is checked when it is made, so it cannot be illegal.
///
/// ```
/// use yahtzee_solver::{Card, Position, Rules};
///
/// let card = Card::new(&"official".parse::<Rules>()?);
/// assert!(Position::new(&card, "12344".parse()?, 2).is_ok());
/// assert!(Position::new(&card, "12344".parse()?, 4).is_err());
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Position {
    pub(crate) card: Card,
    pub(crate) prompt: Prompt,
    /// The bonus icons of this turn are already on the card.
    pub(crate) round: Round,
    /// The roll that the dice show, or that the spin comes before. The first is 1.
    pub(crate) roll: u8,
}

impl Position {
    /// The dice after a roll, where 1 is the first.
    ///
    /// # Errors
    /// If the card is finished, or the turn has no such roll.
    pub fn new(card: &Card, dice: Dice, roll: u8) -> Result<Self, Error> {
        Self::at(card, Prompt::Rolled(dice), roll.into(), false)
    }

    /// In Slots: the dice after a drop, in a turn that has won its extra spin.
    ///
    /// # Errors
    /// As [`Position::new`], and if the rules have no reels.
    pub fn after_extra_spin(card: &Card, dice: Dice, roll: u8) -> Result<Self, Error> {
        Self::at(card, Prompt::Rolled(dice), roll.into(), true)
    }

    /// In Slots: which icon to pick for three Wilds, before the drop of `roll`. `extra_spin` says that an earlier spin
    /// of the turn won one.
    ///
    /// # Errors
    /// As [`Position::after_extra_spin`], and if dice are held before the first drop.
    pub fn three_wilds(card: &Card, held: Keep, roll: u8, extra_spin: bool) -> Result<Self, Error> {
        Self::at(card, Prompt::Wilds(held), roll.into(), extra_spin)
    }

    /// In Slots: which box to zero after Lose Your Turn.
    ///
    /// # Errors
    /// If the card is finished, or the rules have no reels.
    pub fn lost_turn(card: &Card) -> Result<Self, Error> {
        Self::at(card, Prompt::LostTurn, 1, false)
    }

    pub(crate) fn at(card: &Card, prompt: Prompt, roll: u32, extra_spin: bool) -> Result<Self> {
        let (rules, is_rolled) = (card.rules(), matches!(prompt, Prompt::Rolled(_)));
        if extra_spin || !is_rolled {
            need_reels(rules, if is_rolled { "an extra spin" } else { "a spin" })?;
        }
        if card.is_finished() {
            refuse!(Position, "the card is finished, so there is no move to make; 'expect' shows its total");
        }
        let rolls = u32::from(rules.rolls()) + u32::from(extra_spin);
        if !(1..=rolls).contains(&roll) {
            let could_extend = rules.machine().is_some() && roll == rolls + 1 && !extra_spin;
            let hint = if could_extend { ", or add --extra-spin if one was won this turn" } else { "" };
            refuse!(
                Position,
                "there is no roll {roll}: this turn has {}; use 1 to {rolls}{hint}",
                count(rolls, "roll")
            );
        }
        if extra_spin && !is_rolled && roll == 1 {
            refuse!(
                Position,
                "no extra spin can have been won before the first spin; leave out --extra-spin, or give --roll"
            );
        }
        match prompt {
            Prompt::Wilds(held) if held != Keep::NONE && roll == 1 => {
                refuse!(Position, "no dice can be held before the first drop; leave out --held {held}, or give --roll")
            }
            Prompt::Wilds(held) => check_may_hold(rules, held)?,
            Prompt::Rolled(_) | Prompt::LostTurn => {}
        }
        let left = (rolls - roll) as u8 + u8::from(!is_rolled);
        Ok(Self { card: card.clone(), prompt, round: Round { left, extra_spin, ..Round::default() }, roll: roll as u8 })
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.card.rules()
    }

    pub(crate) fn dice(&self) -> Option<Dice> {
        if let Prompt::Rolled(dice) = self.prompt { Some(dice) } else { None }
    }

    /// The rolls that this turn has in all, as far as is known.
    pub(crate) fn rolls(&self) -> u8 {
        self.roll + self.round.left - u8::from(self.dice().is_none())
    }

    /// Whether a Yahtzee icon has cut the turn short, so that the roll's number does not give the rolls left.
    pub(crate) fn is_cut_short(&self) -> bool {
        self.rolls() < self.rules().rolls() + u8::from(self.round.extra_spin)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = Action> + Clone + use<> {
        self.rules().actions(self.card.state().row, self.round, self.prompt)
    }

    /// The card after scoring in a box that is allowed, and what that adds.
    pub(crate) fn after_scoring(&self, id: BoxId) -> (Card, Gain) {
        self.card.after(Spun::default(), self.rules().entry_at(self.card.state().row, self.prompt, id))
    }

    /// Refuses a move that is not legal, with the reason. Keeping all five dice is legal wherever it only wastes a roll.
    pub(crate) fn check(&self, action: Action) -> Result<()> {
        match (action, self.prompt) {
            (Action::Pick(_), Prompt::Wilds(_)) => Ok(()),
            (_, Prompt::Wilds(_)) => {
                refuse!(Position, "three Wilds ask for an icon; pick yahtzee, bonus, lose-turn or extra-spin")
            }
            (Action::Pick(_), _) => refuse!(Position, "an icon is picked only after three Wilds"),
            (Action::Score(id), _) => self.card.check_allowed(id, self.dice()),
            (Action::Keep(_), Prompt::LostTurn) => refuse!(Position, "the turn is lost; name a box for the zero"),
            (Action::Keep(_), _) if self.round.left == 0 => {
                refuse!(Position, "no roll is left, so the dice must be scored in a box")
            }
            (Action::Keep(keep), Prompt::Rolled(dice)) if !dice.holds(keep) => {
                refuse!(Position, "cannot keep {keep}, since the dice are {dice}")
            }
            (Action::Keep(keep), _) => check_may_hold(self.rules(), keep),
        }
    }

    /// Reads a move, and refuses it unless it is legal here.
    pub(crate) fn read_move(&self, typed: &str) -> Result<Action> {
        let last_word = typed.trim().rsplit(' ').next().unwrap_or_default();
        let action = match (self.prompt, self.rules().parse_action(typed)) {
            (Prompt::Wilds(_), read) => match super::read_spin(typed).ok().and_then(Spin::icon) {
                Some(icon) => Action::Pick(icon),
                None => read.unwrap_or(Action::Keep(Keep::NONE)),
            },
            (_, Ok(action)) => action,
            (Prompt::Rolled(dice), Err(_)) if last_word.eq_ignore_ascii_case("all") => Action::Keep(dice.kept()),
            (_, Err(error)) => self.read_box_and_score(typed).unwrap_or(Err(error))?,
        };
        self.check(action).map(|()| action)
    }

    /// A box with its score after it, and any bonuses, all of which the dice have to make. Nothing if the text is not of
    /// that form.
    fn read_box_and_score(&self, typed: &str) -> Option<Result<Action>> {
        let mut pieces = typed.split('+').map(str::trim);
        let (rules, (name, score)) = (self.rules(), pieces.next()?.rsplit_once([' ', '=', ':'])?);
        let bonuses: Vec<u32> = pieces.map(read_score).collect::<Option<_>>()?;
        let (Action::Score(id), said) = (rules.parse_action(name).ok()?, read_score(score)?) else { return None };
        Some(self.check(Action::Score(id)).and_then(|()| {
            let gain = self.after_scoring(id).1;
            let is_earned = |bonus: &u32| [gain.upper_bonus, gain.yahtzee_bonus].map(u32::from).contains(bonus);
            if let Some(bonus) = bonuses.iter().find(|bonus| !is_earned(bonus)) {
                refuse!(Position, "these dice earn no bonus of {bonus} there; check them, or name the box alone");
            }
            if said != u32::from(gain.points) {
                refuse!(
                    Position,
                    "these dice make {} in {}, not {score}; check them, or name the box alone",
                    gain.points,
                    rules.category(id).name
                );
            }
            Ok(Action::Score(id))
        }))
    }

    /// The arguments of `advise` that state this position, but for the rules.
    pub(crate) fn arguments(&self) -> String {
        let mut words = vec![match self.prompt {
            Prompt::Rolled(dice) => dice.to_string(),
            Prompt::Wilds(held) => format!("--spin wild --held {held}"),
            Prompt::LostTurn => "--spin lose-turn".to_owned(),
        }];
        words.push(if self.is_cut_short() { "--rolls-left 0".to_owned() } else { format!("--roll {}", self.roll) });
        words.extend(self.round.extra_spin.then(|| "--extra-spin".to_owned()));
        words.extend(Some(self.card.flags()).filter(|flags| !flags.is_empty()));
        words.join(" ")
    }
}

pub(super) fn need_reels(rules: &Rules, what: &str) -> Result<()> {
    if rules.machine().is_none() {
        refuse!(
            Position,
            "{what} belongs to Yahtzee Slots, and the rules '{}' have no reels; use --rules slots",
            rules.name()
        );
    }
    Ok(())
}

fn check_may_hold(rules: &Rules, keep: Keep) -> Result<()> {
    if keep.whole().is_some() && rules.machine().is_some() && !rules.lists_keeping_all() {
        refuse!(
            Position,
            "these rules allow no spin with all five dice held (slots.spin_with_all_held); score, or hold fewer"
        );
    }
    Ok(())
}
