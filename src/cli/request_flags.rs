//! The flags that state a card, a roll and a goal, and the parts of a request that they fill.

use std::path::PathBuf;

use clap::Args;

use super::files::read_card_file;
use crate::engine::request::{
    CardRequest, GameFile, GoalRequest, RecordsRequest, RollRequest, RulesRequest, SpinRequest,
};
use crate::text::{Result, quote, refuse};

#[derive(Args)]
#[command(next_help_heading = "Your card (default: a new game)", about = None)]
pub(super) struct CardFlags {
    /// The filled boxes, as in "ones=3 fives=15 fh=25 y=0", or Verhoeff's notation
    #[arg(long, short)]
    card: Option<String>,
    /// The same from a text file or a score sheet (CSV, .xlsx, .ods); - is standard input
    #[arg(long, value_name = "FILE")]
    card_file: Option<PathBuf>,
    /// Which card of the sheet, as in Ada or "Game 2"
    #[arg(long, value_name = "WORDS", requires = "card_file")]
    card_of: Option<String>,
    /// In short: the open boxes, as in ls,y,ch
    #[arg(long, value_name = "BOXES")]
    open: Option<Vec<String>>,
    /// In short: the filled boxes, as in ones,fh
    #[arg(long, value_name = "BOXES")]
    filled: Vec<String>,
    /// In short: the points in the upper boxes
    #[arg(long, value_name = "N")]
    upper: Option<u32>,
    /// In short: what the filled Yahtzee box holds
    #[arg(long, value_name = "50|0")]
    yahtzee: Option<u32>,
    /// In short: the total so far, with bonuses
    #[arg(long, value_name = "N")]
    total: Option<u32>,
    /// In short, in Slots: the upper bonus was won on the reels
    #[arg(long)]
    upper_bonus: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Your roll", about = None)]
pub(super) struct RollFlags {
    /// The five dice, in any order: 12344, 4 1 3 2 4 or 1,2,3,4,4
    #[arg(help_heading = "Arguments")]
    dice: Vec<String>,
    /// Which roll this is [default: 1, the first]
    #[arg(long, short, value_name = "N")]
    roll: Option<u32>,
    /// Or how many rolls are left
    #[arg(long, value_name = "N")]
    rolls_left: Option<u32>,
    /// In Slots: an extra spin was won this turn
    #[arg(long)]
    extra_spin: bool,
}

#[derive(Args)]
#[command(next_help_heading = "Your roll", about = None)]
pub(super) struct SpinFlags {
    /// In Slots, instead of dice: ask which icon to pick, or which box to zero
    #[arg(long, value_name = "wild|lose-turn")]
    spin: Option<String>,
    /// With --spin: the dice that are held [default: none]
    #[arg(long, value_name = "DICE")]
    held: Option<String>,
}

#[derive(Args)]
#[command(next_help_heading = "Your goal (default: the highest expected score)", about = None)]
pub(super) struct GoalFlags {
    /// Play for a final total of at least N
    #[arg(long, value_name = "N")]
    target: Option<u32>,
    /// Play to beat an opponent with this card; once for each opponent
    #[arg(long, value_name = "CARD")]
    against: Vec<String>,
    /// Play to beat an opponent who finished with N; once for each
    #[arg(long, value_name = "N")]
    against_score: Vec<u32>,
    /// Play to top N unseen opponents, as in an app's tournament
    #[arg(long, value_name = "N")]
    field: Option<u32>,
    /// Answer a goal at once: play this turn for it, and the later ones for score
    #[arg(long)]
    quick: bool,
    /// Play for the most points in this turn alone
    #[arg(long)]
    this_turn: bool,
}

/// A card for each of several players, from texts or else from files.
pub(super) fn several_cards(
    texts: Vec<String>,
    paths: &[PathBuf],
    card_of: Option<String>,
) -> Result<Vec<CardRequest>> {
    let of_file = |path: &PathBuf| read_card_file(path, card_of.clone()).map(CardRequest::of_file);
    texts.into_iter().map(|text| Ok(CardRequest::of_text(text))).chain(paths.iter().map(of_file)).collect()
}

impl CardFlags {
    pub fn request(self) -> Result<CardRequest> {
        let Self { card, card_file, card_of, open, filled, upper, yahtzee, total, upper_bonus } = self;
        let file = card_file.map(|path| read_card_file(&path, card_of)).transpose()?;
        Ok(CardRequest { card, file, state: None, open, filled, upper, yahtzee, total, upper_bonus })
    }
}

impl RollFlags {
    /// Refuses a word that has strayed from its flag, which would else be blamed on the card or the dice.
    pub fn request(self) -> Result<RollRequest> {
        let Self { dice, roll, rolls_left, extra_spin } = self;
        if let Some(word) = dice.iter().find(|word| word.starts_with(char::is_alphabetic) && dice.len() > 1) {
            refuse!(
                Dice,
                "{} is no die; a flag begins with -- and takes one word, as in --roll 2, --open ls,y,ch or \
                 --card \"ones=3 twos=6\"",
                quote(word)
            );
        }
        Ok(RollRequest { dice: Some(dice).filter(|dice| !dice.is_empty()), roll, rolls_left, extra_spin })
    }
}

impl SpinFlags {
    pub fn request(self) -> SpinRequest {
        SpinRequest { spin: self.spin, held: self.held.into_iter().collect() }
    }
}

impl GoalFlags {
    pub fn request(self) -> GoalRequest {
        let Self { target, against, against_score, field, quick, this_turn } = self;
        GoalRequest { target, against, against_score, field, quick, this_turn }
    }
}

/// Which games to grade, and by what.
#[derive(Args)]
#[command(about = None)]
pub(super) struct GradingFlags {
    /// Only this player's moves
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Grade by the chance of a final total of at least N
    #[arg(long, value_name = "N")]
    target: Option<u32>,
    /// Grade by expected score throughout, even late in a game of several players
    #[arg(long, conflicts_with = "target")]
    points: bool,
    /// Work out chances at once, as 'advise --quick' does
    #[arg(long)]
    quick: bool,
}

impl GradingFlags {
    pub fn request(self, rules: RulesRequest, files: Vec<(String, GameFile)>) -> RecordsRequest {
        let Self { player, target, points, quick } = self;
        RecordsRequest { rules, files, player, target, points, quick, ..RecordsRequest::default() }
    }
}
