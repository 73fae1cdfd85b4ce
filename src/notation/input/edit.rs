//! Comings and goings, and turns out of order, as they are typed. The player's name comes after the word, or before it.

use super::correction::read_bonus;
use super::steps::read_steps;
use super::{Input, LONGEST_NAME, Reader, first_word};
use crate::game::{Card, Change, Edit, Line};
use crate::notation::players::Entrant;
use crate::notation::record::read_goal;
use crate::notation::turn_result::{read_result_step, spelled_out};
use crate::text::{Result, hint, nearest, plain, quote, refuse, same_name};

pub(super) const AMENDING_WORDS: [&str; 6] = ["fix", "join", "leave", "skip", "rename", "goal"];

impl Reader<'_> {
    /// Nothing for a line that has none of the words, and no name in front.
    pub(super) fn addressed(&self, typed: &str) -> Result<Option<Input>> {
        // A name that differs by an accent may be a newcomer's, so it does not stand for one who has left.
        if let Some((name, word)) = typed.rsplit_once([' ', ':']).map(|(name, word)| (name.trim_end_matches(':'), word))
            && matches!(word.to_lowercase().as_str(), "join" | "joins")
            && self.seat_named(name).is_some()
        {
            return self.proposed(self.join_person(name)).map(Some);
        }
        let mut colons = typed.rmatch_indices(':').map(|(colon, _)| (&typed[..colon], typed[colon + 1..].trim()));
        // Without its colon a name has to look like nothing else.
        let is_clear = |&(seat, _): &(usize, &str)| {
            let name = self.keeper.name(seat).to_lowercase();
            let is_word =
                AMENDING_WORDS.contains(&name.as_str()) || self.keeper.game().rules().known_box(&name).is_some();
            name.contains(char::is_alphabetic) && !is_word
        };
        let named = colons.find_map(|(name, rest)| Some((self.seat_named(name)?, rest)));
        let named = named.or_else(|| self.leading_name(typed).filter(is_clear));
        match (named, typed.split_once(':')) {
            (Some((seat, text)), _) => self.about(seat, text).map(Some),
            _ if let Some(edit) = self.edit(None, typed)? => self.proposed(edit).map(Some),
            (_, Some((name, _))) if self.may_be_name(name) => self.unknown(name),
            _ => Ok(None),
        }
    }

    /// Whether a word that is no player's name is more likely a slip in one than in the name of a box.
    pub(super) fn may_be_name(&self, word: &str) -> bool {
        let rules = self.keeper.game().rules();
        let names = self.keeper.record().players.iter().map(|player| (player.name.as_str(), ()));
        rules.known_box(word).is_none() && (nearest(word, names).is_some() || rules.nearest_box(word).is_none())
    }

    /// What follows a player's name.
    pub(crate) fn about(&self, seat: usize, text: &str) -> Result<Input> {
        self.edit(Some(seat), text)?.map_or_else(|| self.turn_of(seat, text), |it| self.proposed(it))
    }

    /// Nothing for a text that begins with none of the words.
    fn edit(&self, seat: Option<usize>, text: &str) -> Result<Option<Edit>> {
        let (word, rest) = first_word(text);
        let subject = || seat.map_or_else(|| self.seat_or_due(rest), Ok);
        Ok(Some(match word.as_str() {
            "fix" | "correct" | "move" => self.correction(seat, rest)?,
            "goal" if self.keeper.game().is_over() => {
                refuse!(Usage, "the game is over, so no move is left to play for a goal")
            }
            "goal" => Edit::Insert(Line::goal(read_goal(rest)?)),
            _ if read_bonus(self.keeper.game().rules(), text).is_some() => self.correction(seat, text)?,
            "join" | "joins" => self.join(seat, rest)?,
            "leave" | "leaves" => Edit::Insert(Line::change(subject()?, Change::Leaves)),
            "skip" | "skips" => self.skip(subject()?)?,
            "rename" => self.rename(seat, rest)?,
            _ => return Ok(None),
        }))
    }

    pub(super) fn proposed(&self, edit: Edit) -> Result<Input> {
        Ok(Input::Edit(Box::new(self.keeper.propose(edit)?)))
    }

    pub(super) fn seat_named(&self, typed: &str) -> Option<usize> {
        self.keeper.record().seat_like(&plain(Some(typed).filter(|it| it.len() <= LONGEST_NAME)?.trim()))
    }

    fn seat_or_due(&self, typed: &str) -> Result<usize> {
        let seat = if typed.is_empty() { Some(self.keeper.game().seat()) } else { self.seat_named(typed) };
        seat.map_or_else(|| self.unknown(typed), Ok)
    }

    pub(super) fn unknown<T>(&self, name: &str) -> Result<T> {
        let names: Vec<&str> = self.keeper.record().players.iter().map(|player| player.name.as_str()).collect();
        refuse!(Usage, "nobody here is named {}; {}", quote(name.trim()), hint(name, &names))
    }

    /// The player whose name a text begins with, and the rest.
    pub(super) fn leading_name<'t>(&self, text: &'t str) -> Option<(usize, &'t str)> {
        text.rmatch_indices(' ').find_map(|(gap, _)| {
            let name = &text[..gap];
            let owner = || name.strip_suffix("'s").or(name.strip_suffix("’s")).and_then(|name| self.seat_named(name));
            Some((owner().or(self.seat_named(name))?, text[gap..].trim()))
        })
    }

    fn turn_of(&self, seat: usize, typed: &str) -> Result<Input> {
        let game = self.keeper.game();
        let name = self.keeper.name(seat);
        let explained = |error| self.with_way_to_fix(seat, typed, error);
        if seat == game.seat() && !game.is_over() {
            if typed.is_empty() {
                refuse!(Usage, "it is {name}'s turn already");
            }
            return self.steps(typed).map(Input::Steps).map_err(explained);
        }
        let own = game.for_seat(seat);
        let steps = match spelled_out(game.rules(), typed)? {
            _ if own.is_over() => {
                refuse!(Position, "{name}'s card is full; to correct a box, type fix {name} fives 15")
            }
            _ if typed.is_empty() => Ok(Vec::new()),
            Some(result) => read_result_step(&own, &result).map(|step| vec![step]),
            None => read_steps(&own, typed, &|| Ok(None)),
        };
        let steps = steps.map_err(explained)?;
        if self.keeper.record().rolls_for(seat) && !steps.is_empty() && own.try_out(&steps)?.is_none() {
            refuse!(Usage, "the program rolls for {name}; type '{name}:' alone to give them the next turn");
        }
        self.proposed(Edit::Insert(Line::turn(seat, steps)))
    }

    fn join(&self, seat: Option<usize>, text: &str) -> Result<Edit> {
        let (word, kind) = text.split_once(' ').map_or((text, ""), |(word, kind)| (word, kind.trim()));
        let named = seat.or(self.seat_of_exactly(text));
        let entrant = match named {
            // While a bot named Bot is at the table, `join bot` seats another.
            Some(seat) if !self.keeper.game().is_present(seat) || text != "bot" => {
                return Ok(Edit::Insert(Line::change(seat, Change::Joins)));
            }
            _ if text.is_empty() => refuse!(Usage, "say who joins, as in join Cy, join bot, or join bot greedy"),
            _ if word.eq_ignore_ascii_case("bot") && !kind.is_empty() => Entrant::bot(kind)?,
            _ => Entrant::person(text),
        };
        Ok(entrant.person_name().map_or_else(|| self.newcomer(&entrant), |name| self.join_person(name)))
    }

    /// One who left takes their card up again.
    fn join_person(&self, name: &str) -> Edit {
        match self.seat_of_exactly(name) {
            Some(seat) => Edit::Insert(Line::change(seat, Change::Joins)),
            None => self.newcomer(&Entrant::named(name)),
        }
    }

    fn newcomer(&self, entrant: &Entrant) -> Edit {
        let record = self.keeper.record();
        let is_taken = |name: &str| record.seat_of(name).is_some();
        Edit::Newcomer(entrant.seated(record.players.len(), Card::new(record.rules()), is_taken), self.bot_seed)
    }

    fn seat_of_exactly(&self, typed: &str) -> Option<usize> {
        let name = plain(typed.trim());
        self.keeper.record().players.iter().position(|player| same_name(&player.name, &name))
    }

    fn skip(&self, seat: usize) -> Result<Edit> {
        let game = self.keeper.game();
        if !game.opposing_seats().any(|other| game.is_playing(other)) {
            refuse!(Usage, "nobody else has a turn to take; to give this one up, put 0 in a box");
        }
        if seat != game.seat() {
            let due = self.keeper.name(game.seat());
            let other = self.keeper.name(seat);
            refuse!(Usage, "it is {due}'s turn; type skip when {other}'s comes");
        }
        Ok(Edit::Insert(Line::change(seat, Change::Skips)))
    }

    fn rename(&self, seat: Option<usize>, text: &str) -> Result<Edit> {
        let is_alone = self.keeper.record().players.len() == 1;
        let named = seat.map(|seat| (seat, text)).or(self.leading_name(text)).or(is_alone.then_some((0, text)));
        match named.map(|(seat, name)| (seat, name.strip_prefix("to ").unwrap_or(name).trim())) {
            _ if seat.is_some() && matches!(text, "" | "to") => refuse!(Usage, "the new name is missing"),
            Some((seat, name)) if !name.is_empty() => Ok(Edit::Rename(seat, plain(name))),
            _ => refuse!(Usage, "give the name and then the new one, as in rename {} Sam", self.keeper.name(0)),
        }
    }
}
