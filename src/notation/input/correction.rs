//! A correction, as it is typed after `fix`.

use super::{LONGEST_NAME, Reader, first_word};
use crate::game::{BonusRow, CorrectedValue, Correction, Edit, TurnResult};
use crate::notation::paper::read_score;
use crate::notation::turn_result::{AS_WRITTEN, read_result, spelled_out};
use crate::rules::{BoxId, Rules};
use crate::text::{Error, Result, fold, list, refuse};

/// What a correction asks for, before it is known whose card it is about.
enum Fix {
    Box(BoxId, CorrectedValue),
    /// A box's score belongs to the player in this seat.
    Transfer(BoxId, usize),
    Bonus(BonusRow, u32),
}

/// The bonus row with this name, unless a box has it.
pub(crate) fn read_bonus_row(rules: &Rules, name: &str) -> Option<BonusRow> {
    match fold(name).as_str() {
        _ if rules.known_box(name).is_some() => None,
        "yahtzeebonus" | "yb" => Some(BonusRow::Yahtzee),
        "upperbonus" | "ub" => Some(BonusRow::Upper),
        _ => None,
    }
}

/// `yahtzee bonus 100`, or the number of bonuses in place of their points.
pub(super) fn read_bonus(rules: &Rules, typed: &str) -> Option<(BonusRow, u32)> {
    let (name, number) = typed.rsplit_once([' ', '=', ':'])?;
    let row = read_bonus_row(rules, name.trim_end().trim_end_matches(" to"))?;
    let number = read_score(number)?;
    let is_count = row == BonusRow::Yahtzee && number < row.pays(rules) && number <= 2 * rules.boxes().len() as u32;
    Some((row, if is_count { number * row.pays(rules) } else { number }))
}

impl Reader<'_> {
    /// A score for a box that is filled may be meant as its correction, or as another Yahtzee.
    pub(super) fn with_way_to_fix(&self, seat: usize, typed: &str, error: Error) -> Error {
        let game = self.keeper.game();
        let name = self.keeper.name(seat);
        let card = &game.cards()[seat];
        let rules = game.rules();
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
        // A card that is copied is not entered in the order of play, so the joker rule may not have held.
        let is_copyable = |result: TurnResult| {
            let as_written = TurnResult { is_as_written: true, ..result };
            result.yahtzee_bonuses.unwrap_or(0) == 0 && as_written.step(&game.for_seat(seat), "").is_ok()
        };
        if (seat != game.seat() || game.is_between_turns()) && self.result(typed).is_ok_and(is_copyable) {
            advice += &format!(". If it came before the Yahtzee, add '{AS_WRITTEN}'");
        }
        if game.is_over() { error } else { error.and(advice.into()) }
    }

    fn result(&self, typed: &str) -> Result<TurnResult> {
        let rules = self.keeper.game().rules();
        read_result(rules, spelled_out(rules, typed)?.as_deref().unwrap_or(typed))
    }

    /// `seat` is that of a name before the word.
    pub(super) fn correction(&self, seat: Option<usize>, text: &str) -> Result<Edit> {
        // A player may have a box's name.
        let (seat, fix) = match (seat.is_none().then(|| self.leading_name(text)).flatten(), self.fix(text)) {
            (Some((seat, rest)), Err(_)) => (Some(seat), self.fix(rest)?),
            (None, Err(_)) if let Some(name) = self.stray_name(text).filter(|_| seat.is_none()) => {
                return self.unknown(name);
            }
            (_, fix) => (seat, fix?),
        };
        Ok(match fix {
            Fix::Box(wrong, right) => {
                Edit::Correct(Correction { seat: self.owner(seat, wrong, None, text)?, wrong, right })
            }
            Fix::Transfer(id, to) => Edit::Transfer { id, from: self.owner(seat, id, Some(to), text)?, to },
            Fix::Bonus(row, points) => {
                Edit::SetBonus { seat: seat.map_or_else(|| self.owner_of_bonus(row, text), Ok)?, row, points }
            }
        })
    }

    /// The player who is named, or else the only one who has filled a box, apart from the one who is to get its score.
    fn owner(&self, named: Option<usize>, id: BoxId, receiver: Option<usize>, text: &str) -> Result<usize> {
        let game = self.keeper.game();
        let name = &game.rules().category(id).name;
        if let Some(seat) = named.filter(|_| named == receiver) {
            refuse!(Usage, "that score is {}'s already", self.keeper.name(seat));
        }
        let may_own = |&seat: &usize| named.is_none_or(|it| it == seat) && receiver != Some(seat);
        let has_filled = |&seat: &usize| !game.cards()[seat].open().has(id);
        let owners: Vec<_> = (0..game.cards().len()).filter(may_own).filter(has_filled).collect();
        match owners[..] {
            [seat] => Ok(seat),
            [] => {
                let who = named.map_or("nobody has".to_owned(), |seat| format!("{} has not", self.keeper.name(seat)));
                refuse!(Usage, "{who} filled {name}; name the wrong box first, as in fix fours to fives")
            }
            [first, ..] => {
                let all = list(owners.iter().map(|&it| self.keeper.name(it)), "and");
                let first = self.keeper.name(first);
                refuse!(Usage, "{all} have filled {name}; say whose is wrong, as in fix {first} {text}")
            }
        }
    }

    /// The only player whose card can hold that bonus.
    fn owner_of_bonus(&self, row: BonusRow, text: &str) -> Result<usize> {
        let cards = self.keeper.game().cards();
        let owners: Vec<_> = (0..cards.len()).filter(|&seat| cards.len() == 1 || row.most(&cards[seat]) > 0).collect();
        let &[seat] = &owners[..] else {
            let first = self.keeper.name(owners.first().copied().unwrap_or(0));
            refuse!(Usage, "say whose {} it is, as in fix {first} {text}", row.name());
        };
        Ok(seat)
    }

    /// A first word that may be a name, and has a whole correction after it.
    fn stray_name<'t>(&self, text: &'t str) -> Option<&'t str> {
        let (word, rest) = text.split_once(' ')?;
        let word = word.trim_end_matches("'s");
        (word.starts_with(char::is_alphabetic) && self.may_be_name(word) && self.fix(rest.trim()).is_ok())
            .then_some(word)
    }

    /// `fives 15`, `fours to fives`, `fours to fives 15`, `fives to Bo`, `fives open` or `yahtzee-bonus 100`.
    fn fix(&self, text: &str) -> Result<Fix> {
        let rules = self.keeper.game().rules();
        let text = text.to_lowercase();
        if let Some((row, points)) = read_bonus(rules, &text) {
            return Ok(Fix::Bonus(row, points));
        }
        let mut moves = text
            .match_indices(" to ")
            .take_while(|&(to, _)| to <= LONGEST_NAME)
            .map(|(to, word)| (&text[..to], text[to + word.len()..].trim()));
        if let Some((wrong, right)) = moves.find_map(|(wrong, right)| Some((rules.known_box(wrong)?, right))) {
            return self.moved(wrong, right);
        }
        match (text.strip_suffix(" open"), text.split_once(" to ")) {
            (Some(name), _) => Ok(Fix::Box(rules.find_box(name)?, CorrectedValue::Open)),
            (_, Some((name, _))) if let Err(unknown) = rules.find_box(name) => Err(unknown),
            _ if text.contains([' ', '=']) || spelled_out(rules, &text)?.is_some() => {
                self.result(&text).map(|result| Fix::Box(result.id, CorrectedValue::Result(result)))
            }
            _ => refuse!(Usage, "say what is right, as in fix fives 15, fix fours to fives, or fix fives open"),
        }
    }

    /// `right` is what follows `to`. A player with the name of a box is written `person:NAME`.
    fn moved(&self, wrong: BoxId, right: &str) -> Result<Fix> {
        let rules = self.keeper.game().rules();
        let is_word = right.contains(char::is_alphabetic) && !right.contains([' ', '=']) && right != "x";
        let amends = match rules.known_box(right) {
            Some(id) => CorrectedValue::Box(id),
            None if right == "open" => CorrectedValue::Open,
            None if let Some(seat) = self.seat_named(right.strip_prefix("person:").unwrap_or(right)) => {
                return Ok(Fix::Transfer(wrong, seat));
            }
            None if is_word && self.keeper.record().players.len() > 1 && self.may_be_name(right) => {
                return self.unknown(right);
            }
            None if is_word => CorrectedValue::Box(rules.find_box(right)?),
            None if right.contains(|c: char| c.is_alphabetic() && c != 'x') => {
                CorrectedValue::Result(self.result(right)?)
            }
            None => CorrectedValue::Result(self.result(&format!("{} {right}", rules.category(wrong).id))?),
        };
        Ok(Fix::Box(wrong, amends))
    }
}
