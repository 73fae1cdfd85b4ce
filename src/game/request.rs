//! A question as it was typed. Flags and JSON both fill these, and each is checked once.

use std::path::{Path, PathBuf};

use super::goal::check_opponents;
use super::notation::{self, Foreign};
use super::position::need_reels;
use super::short::{Short, Upper};
use super::{Card, Goal, Opponents, Position, spreadsheet};
use crate::dice::Keep;
use crate::rules::{Boxes, Prompt, Rules, Spin};
use crate::text::{Limit, Result, count, quote, read_file, read_stream, refuse};

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Your card (default: a new game)", about = None))]
pub(crate) struct CardRequest {
    /// The filled boxes, as in "ones=3 fives=15 fh=25 y=0", or Verhoeff's notation
    #[cfg_attr(feature = "cli", arg(long, short))]
    pub(crate) card: Option<String>,
    /// The same from a text file or a spreadsheet's CSV; - is standard input
    #[cfg_attr(feature = "cli", arg(long, value_name = "FILE"))]
    pub(crate) card_file: Option<PathBuf>,
    /// In short: the open boxes, as in ls,y,ch
    #[cfg_attr(feature = "cli", arg(long, value_name = "BOXES"))]
    pub(crate) open: Vec<String>,
    /// In short: the filled boxes, as in ones,fh
    #[cfg_attr(feature = "cli", arg(long, value_name = "BOXES"))]
    pub(crate) filled: Vec<String>,
    /// In short: the points in the upper boxes
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) upper: Option<u32>,
    /// In short: what the filled Yahtzee box holds
    #[cfg_attr(feature = "cli", arg(long, value_name = "50|0"))]
    pub(crate) yahtzee: Option<u32>,
    /// In short: the total so far, with bonuses
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) total: Option<u32>,
    /// In short, in Slots: the upper bonus was won on the reels
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) upper_bonus: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Your roll", about = None))]
pub(crate) struct RollRequest {
    /// The five dice, in any order: 12344, 4 1 3 2 4 or 1,2,3,4,4
    #[cfg_attr(feature = "cli", arg(help_heading = "Arguments"))]
    pub(crate) dice: Vec<String>,
    /// Which roll this is [default: 1, the first]
    #[cfg_attr(feature = "cli", arg(long, short, value_name = "N"))]
    pub(crate) roll: Option<u32>,
    /// Or how many rolls are left
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) rolls_left: Option<u32>,
    /// In Slots: an extra spin was won this turn
    #[cfg_attr(feature = "cli", arg(long))]
    pub(crate) extra_spin: bool,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Your roll", about = None))]
pub(crate) struct SpinRequest {
    /// In Slots, instead of dice: ask which icon to pick, or which box to zero
    #[cfg_attr(feature = "cli", arg(long, value_name = "wild|lose-turn"))]
    pub(crate) spin: Option<String>,
    /// With --spin: the dice that are held [default: none]
    #[cfg_attr(feature = "cli", arg(long, value_name = "DICE"))]
    pub(crate) held: Option<String>,
}

#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "cli", derive(clap::Args), command(next_help_heading = "Your goal (default: the highest expected score)", about = None))]
pub(crate) struct GoalRequest {
    /// Play for a final total of at least N
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) target: Option<u32>,
    /// Play to beat an opponent with this card; once for each opponent
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARD"))]
    pub(crate) against: Vec<String>,
    /// Play to beat an opponent who finished with N; once for each
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) against_score: Vec<u32>,
    /// Play to top N unseen opponents, as in an app's tournament
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub(crate) field: Option<u32>,
}

impl CardRequest {
    /// Puts the text of `--card-file` aside, so that the card can be read under several rule sets.
    pub(crate) fn read_file(&self) -> Result<Option<String>> {
        let read = |path: &Path| match path.to_str() {
            Some("-") => read_stream(std::io::stdin().lock(), Path::new("standard input"), Limit::CARD),
            _ => read_file(path, Limit::CARD),
        };
        self.card_file.as_deref().map(read).transpose()
    }

    pub(crate) fn check(&self, rules: &Rules) -> Result<(Card, Foreign)> {
        self.check_with(rules, self.read_file()?.as_deref())
    }

    /// `file` is what [`Self::read_file`] gave.
    pub(crate) fn check_with(&self, rules: &Rules, file: Option<&str>) -> Result<(Card, Foreign)> {
        let short_flags = [
            ("--open", !self.open.is_empty()),
            ("--filled", !self.filled.is_empty()),
            ("--upper", self.upper.is_some()),
            ("--yahtzee", self.yahtzee.is_some()),
            ("--upper-bonus", self.upper_bonus),
        ];
        let short_flag = short_flags.into_iter().find_map(|(flag, is_given)| is_given.then_some(flag));
        match (&self.card, self.card_file.as_deref().zip(file), short_flag) {
            (None, None, _) => Ok((self.short(rules)?.card(rules)?, None)),
            (Some(_), Some(_), _) => refuse!(Usage, "--card and --card-file both state the card; give one"),
            (_, _, Some(flag)) => {
                refuse!(Usage, "{flag} does not mix with a whole card; put it on the card, or leave it out")
            }
            (Some(text), None, None) => notation::read_text(rules, text, self.total),
            (None, Some((path, text)), None) => {
                let name = if path == Path::new("-") { Path::new("standard input") } else { path };
                spreadsheet::read(rules, text, self.total).map_err(|error| error.within(name.display()))
            }
        }
    }

    fn short(&self, rules: &Rules) -> Result<Short> {
        let filled = match (&self.open[..], &self.filled[..]) {
            ([], filled) => read_boxes(rules, filled)?,
            (open, []) => rules.boxes().without(read_boxes(rules, open)?),
            _ => refuse!(Usage, "--open and --filled both state the boxes; give one"),
        };
        let upper = self.upper.map_or(Upper::Unstated, Upper::Points);
        Ok(Short { filled, upper, spun_bonus: self.upper_bonus, yahtzee: self.yahtzee, total: self.total })
    }
}

fn read_boxes(rules: &Rules, lists: &[String]) -> Result<Boxes> {
    let mut boxes = Boxes::default();
    for item in lists.iter().flat_map(|list| list.split([',', ';', '\n'])).map(str::trim) {
        // Spaces part names only where the whole is no name and each word is one.
        let is_list =
            rules.known_box(item).is_none() && item.split_whitespace().all(|it| rules.known_box(it).is_some());
        for name in if is_list { item.split_whitespace().collect() } else { vec![item] } {
            let id = rules.find_box(name)?;
            if boxes.has(id) {
                refuse!(Card, "{} lists {} twice; keep one", quote(&lists.join(",")), rules.category(id).name);
            }
            boxes = boxes.with(id);
        }
    }
    Ok(boxes)
}

impl RollRequest {
    pub(crate) fn is_stated(&self) -> bool {
        self.roll.is_some() || self.rolls_left.is_some()
    }

    /// Refuses a word that has strayed from its flag, which would else be blamed on the card or the dice.
    pub(crate) fn check_words(&self) -> Result<()> {
        let stray = self.dice.iter().find(|word| word.starts_with(char::is_alphabetic));
        if let Some(word) = stray.filter(|_| self.dice.len() > 1) {
            refuse!(
                Dice,
                "{} is no die; a flag begins with -- and takes one word, as in --roll 2, --open ls,y,ch or \
                 --card \"ones=3 twos=6\"",
                quote(word)
            );
        }
        Ok(())
    }

    /// The position, or nothing if neither dice nor a spin are given.
    pub(crate) fn check(&self, card: &Card, spin: &SpinRequest) -> Result<Option<Position>> {
        let Some(prompt) = self.prompt(card.rules(), spin)? else {
            if self.is_stated() || self.extra_spin {
                refuse!(Usage, "a roll is given without its dice; add them, as in 12344");
            }
            return Ok(None);
        };
        // Before a drop, the rolls left count that drop.
        let last = u32::from(card.rules().rolls()) + u32::from(self.extra_spin);
        let lowest = u32::from(spin.spin.is_some());
        let roll = match (self.roll, self.rolls_left) {
            (roll, None) => roll.unwrap_or(1),
            (_, Some(left)) if !(lowest..last + lowest).contains(&left) => {
                refuse!(
                    Position,
                    "--rolls-left {left} cannot be in a turn of {}; use {lowest} to {}",
                    count(last, "roll"),
                    last + lowest - 1
                )
            }
            (Some(roll), Some(left)) if roll != last + lowest - left => {
                refuse!(
                    Usage,
                    "--roll {roll} and --rolls-left {left} disagree in a turn of {}; give one",
                    count(last, "roll")
                )
            }
            (_, Some(left)) => last + lowest - left,
        };
        Position::at(card, prompt, roll, self.extra_spin).map(Some)
    }

    fn prompt(&self, rules: &Rules, SpinRequest { spin, held }: &SpinRequest) -> Result<Option<Prompt>> {
        let Some(typed) = spin else {
            if let Some(held) = held {
                need_reels(rules, "--held")?;
                refuse!(Usage, "--held {held} goes with --spin wild; after a drop, give all five dice instead");
            }
            return (!self.dice.is_empty()).then(|| self.dice.join(" ").parse().map(Prompt::Rolled)).transpose();
        };
        need_reels(rules, "--spin")?;
        let held: Keep = held.as_deref().unwrap_or("none").parse()?;
        let next = match super::read_spin(typed)? {
            Spin::Wild | Spin::LoseTurn if !self.dice.is_empty() => {
                refuse!(Usage, "--spin comes before the drop, so it takes no dice; give the held ones with --held")
            }
            Spin::LoseTurn if held != Keep::NONE && self.roll.unwrap_or(1) == 1 && self.rolls_left.is_none() => {
                refuse!(Position, "no dice can be held before the first drop; leave out --held {held}, or give --roll")
            }
            Spin::Wild => return Ok(Some(Prompt::Wilds(held))),
            Spin::LoseTurn => return Ok(Some(Prompt::LostTurn)),
            Spin::NoMatch => "drop the dice, then ask with them and no --spin".to_owned(),
            Spin::ExtraSpin => "drop the dice, then ask with them and --extra-spin for the rest of the turn".to_owned(),
            Spin::Bonus => {
                format!("add upper-bonus={} to the card, drop the dice, then ask with them", rules.upper_bonus())
            }
            Spin::Yahtzee => format!(
                "if the Yahtzee box is open, write {points} there, and the turn is over; if it holds {points}, add {} to \
                 yahtzee-bonus on the card, drop once more, and ask with the dice and --rolls-left 0; if it holds 0, \
                 drop the dice and ask with them",
                rules.yahtzee_bonus(),
                points = rules.yahtzee_points()
            ),
        };
        refuse!(Position, "the spin {} leaves no choice: {next}", quote(typed))
    }
}

impl GoalRequest {
    pub(crate) fn check(&self, card: &Card) -> Result<Option<Goal>> {
        let has_opponents = !self.against.is_empty() || !self.against_score.is_empty() || self.field.is_some();
        let goal = match (self.target, has_opponents) {
            (None, false) => return Ok(None),
            (Some(target), true) => {
                refuse!(Usage, "--target {target} does not mix with opponents; play for one or the other")
            }
            (Some(target), false) => Goal::target(target)?,
            (None, true) if self.field == Some(0) => refuse!(Usage, "--field 0 has nobody to beat; use 1 to 1,000,000"),
            (None, true) => {
                if let Some(score) = self.against.iter().find(|text| text.parse::<u32>().is_ok()) {
                    refuse!(Usage, "--against takes a card; for a finished game, use --against-score {score}");
                }
                check_opponents(self.against.len() + self.against_score.len())?;
                let read = |(number, text): (u32, &String)| {
                    Card::parse(card.rules(), text).map_err(|error| error.within(format_args!("opponent {number}")))
                };
                let cards = (1..).zip(&self.against).map(read).collect::<Result<_>>()?;
                Goal::win(Opponents { cards, scores: self.against_score.clone(), field: self.field.unwrap_or(0) })?
            }
        };
        card.known_total("a goal")?;
        Ok(Some(goal))
    }
}
