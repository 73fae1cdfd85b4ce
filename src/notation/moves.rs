//! Moves and spins, as people and bots type them.

use super::paper::read_score;
use crate::dice::{Dice, Keep};
use crate::game::{Move, Position, refuse_all_but_icons};
use crate::rules::{Action, Decision, Rules, Spin};
use crate::text::{Error, Result, fold, quote, refuse};

const ROLL_VERBS: [&str; 4] = ["roll", "reroll", "re-roll", "throw"];
/// They name the dice to roll again. `roll` does not, since `roll 3` is the number of a roll.
const REROLL_VERBS: [&str; 3] = ["reroll", "re-roll", "throw"];

/// Reads the name of a spin, as on the toy or in short.
pub(crate) fn read_spin(typed: &str) -> Result<Spin> {
    match fold(typed).as_str() {
        "y" => Ok(Spin::Yahtzee),
        "b" => Ok(Spin::Bonus),
        "l" | "lose" | "loseyourturn" => Ok(Spin::LoseTurn),
        "e" | "extra" => Ok(Spin::ExtraSpin),
        "w" | "wilds" | "threewilds" => Ok(Spin::Wild),
        "n" | "nomatch" | "nothing" => Ok(Spin::NoMatch),
        _ => typed.parse(),
    }
}

/// Reads a move, without asking whether it is legal. A box or dice alone are enough.
pub(crate) fn read_action(rules: &Rules, typed: &str) -> Result<Action> {
    let typed = typed.trim();
    let (verb, rest) = typed.split_at(typed.find(|c: char| !c.is_alphabetic()).unwrap_or(typed.len()));
    match (verb.to_lowercase().as_str(), rules.known_box(typed)) {
        (_, Some(id)) => Ok(Action::Score(id)),
        ("keep" | "hold" | "k", _) => rest.trim().parse().map(Action::Keep),
        ("score" | "zero" | "s" | "stop" | "stay" | "done", _) if rest.is_empty() => {
            refuse!(Position, "to end the turn, name the box to score, as in 'score chance'")
        }
        (verb, _) if ROLL_VERBS.contains(&verb) => {
            refuse!(
                Position,
                "to roll again, name the dice to keep, as in 'keep 66' or 'keep none', or the others, as in 'reroll 12'"
            )
        }
        ("score" | "zero" | "s", _) => rules.find_box(rest.trim()).map(Action::Score),
        ("pick" | "p", _) => rest.trim().parse().map(Action::Pick),
        _ => match (typed.parse::<Keep>(), rules.nearest_box(typed)) {
            (Ok(keep), _) => Ok(Action::Keep(keep)),
            (_, Some(_)) => rules.find_box(typed).map(Action::Score),
            _ => refuse!(
                Position,
                "{} is not a move; write it as 'keep 66', 'keep none' or 'score chance'",
                quote(typed)
            ),
        },
    }
}

/// The dice that `reroll 16` or `reroll all` leaves. Nothing for any other text.
fn read_reroll(dice: Dice, typed: &str) -> Option<Result<Keep>> {
    let named = REROLL_VERBS.iter().find_map(|verb| typed.strip_prefix(verb))?.trim();
    let rolled = if named.rsplit(' ').next() == Some("all") { dice.kept() } else { named.parse().ok()? };
    let left = || {
        if !dice.holds(rolled) {
            refuse!(Position, "cannot roll {rolled} again, since the dice are {dice}");
        }
        Ok(Keep::of_counts(std::array::from_fn(|face| dice.counts()[face] - rolled.counts()[face])))
    };
    Some(left())
}

impl Position {
    /// Reads a move, such as `keep 66`, `score fh` or `pick bonus`.
    ///
    /// # Errors
    /// If the text is no move, or the move is not legal here.
    pub fn parse_move(&self, text: &str) -> Result<Move, Error> {
        self.read_move(text).map(|action| Move::new(self.rules(), action))
    }

    /// Reads a move, and refuses it unless it is legal here.
    pub(crate) fn read_move(&self, typed: &str) -> Result<Action> {
        let lower = typed.trim().to_lowercase();
        let keeps_all = lower.rsplit(' ').next() == Some("all") && !lower.split(' ').any(|it| ROLL_VERBS.contains(&it));
        let action = match (self.decision, read_action(self.rules(), typed)) {
            (Decision::Wilds(_), read) => match read_spin(typed).ok().and_then(Spin::icon) {
                Some(icon) => Action::Pick(icon),
                None => read.or_else(|_| refuse_all_but_icons())?,
            },
            (_, Ok(action)) => action,
            (Decision::Rolled(dice), Err(_)) if let Some(keep) = read_reroll(dice, &lower) => Action::Keep(keep?),
            (Decision::Rolled(dice), Err(_)) if keeps_all => Action::Keep(dice.kept()),
            (_, Err(error)) => self.read_box_and_score(typed).unwrap_or(Err(error))?,
        };
        self.check_typed(action).map(|()| action)
    }

    /// For a filled box, it names those that the joker rule leaves, and not all that are open.
    fn check_typed(&self, action: Action) -> Result<()> {
        let rules = self.rules();
        let row = self.card.state().row;
        if let (Action::Score(id), Some(dice)) = (action, self.dice())
            && row.filled.has(id)
            && let Some(reason) = rules.why_forced(row, dice)
        {
            refuse!(Position, "{} is already filled; {reason}", rules.category(id).name);
        }
        self.check(action)
    }

    /// A box with its score after it, and any bonuses, all of which the dice have to make. Nothing if the text is not of
    /// that form.
    fn read_box_and_score(&self, typed: &str) -> Option<Result<Action>> {
        let mut pieces = typed.split('+').map(str::trim);
        let rules = self.rules();
        let (name, score) = pieces.next()?.rsplit_once([' ', '=', ':'])?;
        let bonuses: Vec<u32> = pieces.map(read_score).collect::<Option<_>>()?;
        let (Action::Score(id), said) = (read_action(rules, name).ok()?, read_score(score)?) else { return None };
        Some(self.check_typed(Action::Score(id)).and_then(|()| {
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
}
