//! Reads moves and spins as people and bots type them.
//!
//! [`read_action`] reads the forms that need no position, such as `keep 66`. [`Position::read_move`] adds those that
//! depend on the dice, such as `reroll 16`, and checks that the move is legal.

use super::paper::read_score;
use crate::dice::{Dice, Keep};
use crate::game::{Move, Position, refuse_all_but_icons};
use crate::rules::{Action, BoxId, Decision, Rules, Spin};
use crate::text::{Error, Result, fold, quote, refuse};

const ROLL_VERBS: [&str; 4] = ["roll", "reroll", "re-roll", "throw"];
/// The verbs that are followed by the dice to roll again. `roll` is not one, because `roll 3` is the number of a roll.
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

/// Reads a move without checking that it is legal. The verb is optional: a box alone scores, and dice alone are kept.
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

/// Reads the dice that `reroll 16` or `reroll all` names. Returns `None` for any other text.
fn read_reroll(dice: Dice, typed: &str) -> Option<Keep> {
    let named = REROLL_VERBS.iter().find_map(|verb| typed.strip_prefix(verb))?.trim();
    if ends_in_all(named) { Some(dice.kept()) } else { named.parse().ok() }
}

fn ends_in_all(text: &str) -> bool {
    text.rsplit(' ').next() == Some("all")
}

/// Returns the dice that are kept if `rolled` are rolled again.
fn keep_all_but(dice: Dice, rolled: Keep) -> Result<Keep> {
    if !dice.holds(rolled) {
        refuse!(Position, "cannot roll {rolled} again, since the dice are {dice}");
    }
    Ok(Keep::of_counts(std::array::from_fn(|face| dice.counts()[face] - rolled.counts()[face])))
}

/// A move that states its points, such as `fives 25 +100`.
struct ClaimedScore<'a> {
    id: BoxId,
    points: u32,
    /// The points as they were typed.
    typed_points: &'a str,
    bonuses: Vec<u32>,
}

impl<'a> ClaimedScore<'a> {
    fn read(rules: &Rules, typed: &'a str) -> Option<Self> {
        let mut pieces = typed.split('+').map(str::trim);
        let (name, typed_points) = pieces.next()?.rsplit_once([' ', '=', ':'])?;
        let bonuses = pieces.map(read_score).collect::<Option<_>>()?;
        let Ok(Action::Score(id)) = read_action(rules, name) else { return None };
        Some(Self { id, points: read_score(typed_points)?, typed_points, bonuses })
    }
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
        let keeps_all = ends_in_all(&lower) && !lower.split(' ').any(|word| ROLL_VERBS.contains(&word));
        let action = match (self.decision, read_action(self.rules(), typed)) {
            (Decision::Wilds(_), read) => match read_spin(typed).ok().and_then(Spin::icon) {
                Some(icon) => Action::Pick(icon),
                None => read.or_else(|_| refuse_all_but_icons())?,
            },
            (_, Ok(action)) => action,
            (Decision::Rolled(dice), Err(_)) if let Some(rolled) = read_reroll(dice, &lower) => {
                Action::Keep(keep_all_but(dice, rolled)?)
            }
            (Decision::Rolled(dice), Err(_)) if keeps_all => Action::Keep(dice.kept()),
            (_, Err(error)) => {
                let claim = ClaimedScore::read(self.rules(), typed).ok_or(error)?;
                self.check_claim(&claim)?;
                Action::Score(claim.id)
            }
        };
        self.check_typed(action)?;
        Ok(action)
    }

    /// Refuses an illegal move. For a filled box under the joker rule, the message names only the boxes that the rule
    /// allows.
    fn check_typed(&self, action: Action) -> Result<()> {
        let rules = self.rules();
        let row = self.card.state().row;
        if let (Action::Score(id), Some(dice)) = (action, self.dice())
            && row.filled.has(id)
            && let Some(reason) = rules.why_forced(row, dice)
        {
            refuse!(Position, "{} is already filled; {reason}", rules.box_definition(id).name);
        }
        self.check(action)
    }

    /// Refuses a claim unless the dice make those points and bonuses in that box.
    fn check_claim(&self, claim: &ClaimedScore) -> Result<()> {
        self.check_typed(Action::Score(claim.id))?;
        let (_, gain) = self.after_scoring(claim.id);
        let earned = [gain.upper_bonus, gain.yahtzee_bonus].map(u32::from);
        if let Some(bonus) = claim.bonuses.iter().find(|bonus| !earned.contains(bonus)) {
            refuse!(Position, "these dice earn no bonus of {bonus} there; check them, or name the box alone");
        }
        if claim.points != u32::from(gain.points) {
            let name = &self.rules().box_definition(claim.id).name;
            let typed = claim.typed_points;
            refuse!(
                Position,
                "these dice make {} in {name}, not {typed}; check them, or name the box alone",
                gain.points
            );
        }
        Ok(())
    }
}
