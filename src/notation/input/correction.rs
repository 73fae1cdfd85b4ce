//! A correction, as it is typed after `fix`.

use super::{LONGEST_NAME, Reader, first_word};
use crate::game::{Amends, Correction, TurnResult};
use crate::notation::turn_result::{read_result, spelled_out};
use crate::rules::BoxId;
use crate::text::{Error, Result, list, refuse};

impl Reader<'_> {
    /// A score for a box that is filled may be meant as its correction, or as another Yahtzee.
    pub(super) fn with_way_to_fix(&self, seat: usize, typed: &str, error: Error) -> Error {
        let (game, name) = (self.keeper.game(), self.keeper.name(seat));
        let (card, rules) = (&game.cards()[seat], game.rules());
        let is_yahtzee = rules
            .yahtzee_box()
            .is_some_and(|id| !card.open().has(id) && rules.known_box(&first_word(typed).0) == Some(id));
        let mut advice = String::new();
        if is_yahtzee && (seat != game.seat() || game.position().is_none()) {
            advice += ". For another Yahtzee, type its dice, as in 66666";
        }
        if self.result(typed).is_ok_and(|it| card.score_in(it.id).is_some_and(|points| points != it.points)) {
            advice += &format!(". To correct the box, type: fix {name} {typed}");
        }
        if game.is_over() { error } else { error.and(advice.into()) }
    }

    fn result(&self, typed: &str) -> Result<TurnResult> {
        let rules = self.keeper.game().rules();
        read_result(rules, spelled_out(rules, typed)?.as_deref().unwrap_or(typed))
    }

    /// `seat` is that of a name before the word.
    pub(super) fn correction(&self, seat: Option<usize>, text: &str) -> Result<Correction> {
        // A player may have a box's name.
        let (seat, (wrong, right)) =
            match (seat.is_none().then(|| self.leading_name(text)).flatten(), self.amends(text)) {
                (Some((seat, rest)), Err(_)) => (Some(seat), self.amends(rest)?),
                (None, Err(_)) if let Some(name) = self.stray_name(text).filter(|_| seat.is_none()) => {
                    return self.unknown(name);
                }
                (_, amends) => (seat, amends?),
            };
        let (game, name) = (self.keeper.game(), &self.keeper.game().rules().category(wrong).name);
        let has_filled = |&owner: &usize| seat.is_none_or(|it| it == owner) && !game.cards()[owner].open().has(wrong);
        match (&(0..game.cards().len()).filter(has_filled).collect::<Vec<_>>()[..], seat) {
            (&[seat], _) => Ok(Correction { seat, wrong, right }),
            ([], _) => {
                let who = seat.map_or("nobody has".to_owned(), |seat| format!("{} has not", self.keeper.name(seat)));
                refuse!(Usage, "{who} filled {name}; name the wrong box first, as in fix fours to fives")
            }
            (owners, _) => {
                let (all, first) =
                    (list(owners.iter().map(|&it| self.keeper.name(it)), "and"), self.keeper.name(owners[0]));
                refuse!(Usage, "{all} have filled {name}; say whose is wrong, as in fix {first} {text}")
            }
        }
    }

    /// A first word that is like no box, and has a whole correction after it.
    fn stray_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (word, rest) = text.split_once(' ')?;
        let is_name = word.starts_with(char::is_alphabetic) && self.keeper.game().rules().nearest_box(word).is_none();
        (is_name && self.amends(rest.trim()).is_ok()).then_some(word)
    }

    /// `fives 15`, `fours to fives`, `fours to fives 15` or `fives open`.
    fn amends(&self, text: &str) -> Result<(BoxId, Amends)> {
        let (rules, text) = (self.keeper.game().rules(), text.to_lowercase());
        let mut moves = text
            .match_indices(" to ")
            .take_while(|&(to, _)| to <= LONGEST_NAME)
            .map(|(to, word)| (&text[..to], text[to + word.len()..].trim()));
        if let Some((wrong, right)) = moves.find_map(|(wrong, right)| Some((rules.known_box(wrong)?, right))) {
            return Ok(match rules.known_box(right) {
                Some(id) => (wrong, Amends::Box(id)),
                None if right == "open" => (wrong, Amends::Open),
                None if let Some(other) = self.seat_named(right) => {
                    let (id, other) = (&rules.category(wrong).id, self.keeper.name(other));
                    refuse!(
                        Usage,
                        "that takes two lines: fix it to open, and then type the score as in {other}: {id} N"
                    )
                }
                None if right.contains(char::is_alphabetic) && !right.contains([' ', '=']) && right != "x" => {
                    (wrong, Amends::Box(rules.find_box(right)?))
                }
                None => {
                    let in_same_box = || self.result(&format!("{} {right}", rules.category(wrong).id));
                    let is_score = !right.contains(|c: char| c.is_alphabetic() && c != 'x');
                    (wrong, Amends::Result(if is_score { in_same_box() } else { self.result(right) }?))
                }
            });
        }
        match (text.strip_suffix(" open"), text.split_once(" to ")) {
            (Some(name), _) => Ok((rules.find_box(name)?, Amends::Open)),
            (_, Some((name, _))) if let Err(unknown) = rules.find_box(name) => Err(unknown),
            _ if text.contains([' ', '=']) || spelled_out(rules, &text)?.is_some() => {
                self.result(&text).map(|result| (result.id, Amends::Result(result)))
            }
            _ => refuse!(Usage, "say what is right, as in fix fives 15, fix fours to fives, or fix fives open"),
        }
    }
}
