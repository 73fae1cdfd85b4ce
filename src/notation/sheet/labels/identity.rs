//! Works out the player and the game of one card from its labels.
//!
//! [`Identity::read`] takes the labels that have a heading first, and fills in the rest from those that have none. It
//! looks at one card alone; `notation::season` then compares the cards.

use super::roles::{LabelCell, LabelMeaning, Role, Scope, is_summary};
use crate::notation::dates::{WrittenDate, numbers_in};
use crate::notation::sheet::cell_text::{check_has_value, has_term, is_generic, is_year};
use crate::rules::Term;
use crate::text::{Error, ErrorKind, Key, Result, escape_controls, fold, message, quote};

/// Where a player or a game was read from.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum LabelOrigin {
    /// A row or a column with this heading.
    Headed(String),
    /// The card's own label, which has no heading.
    Label,
    Title,
    Tab,
    File,
}

#[derive(Clone)]
pub(crate) struct PlayerName {
    pub(crate) name: String,
    pub(crate) origin: LabelOrigin,
}

/// The player and the game of a card.
#[derive(Clone, Default)]
pub(crate) struct Identity {
    pub(crate) player: Option<PlayerName>,
    pub(crate) date: Option<WrittenDate>,
    /// Whether the day is the card's own, and not that of its title, tab or file.
    pub(crate) has_own_day: bool,
    /// A cell under a heading such as "Date" that does not read as one.
    pub(crate) not_a_date: Option<String>,
    /// The numbers of the game, the outermost first.
    pub(crate) numbers: Vec<u64>,
    /// The other words that name the game, folded.
    pub(crate) words: String,
    /// Where the date, the numbers and the words are from.
    pub(crate) game_origins: Vec<LabelOrigin>,
    /// The titles that name neither the player nor the game.
    pub(crate) titles: Vec<String>,
    /// Whether the player's name is that of the whole block, tab or file. Such a block does not mark a separate game.
    pub(crate) is_in_own_block: bool,
}

impl LabelOrigin {
    fn of(cell: &LabelCell) -> Self {
        match (cell.role, cell.scope) {
            (Role::Unheaded, Scope::Title) => Self::Title,
            (Role::Unheaded, _) => Self::Label,
            _ => Self::Headed(escape_controls(cell.heading.trim_end_matches(':'))),
        }
    }

    /// Whether it labels the card itself, and not only the block, tab or file that the card is in.
    pub(crate) fn is_own(&self) -> bool {
        matches!(self, Self::Headed(_) | Self::Label)
    }
}

/// Returns a name as it is shown: with single spaces, safe to print, and not too long.
pub(crate) fn display_name(name: &str) -> String {
    escape_controls(&name.split_whitespace().take(24).collect::<Vec<_>>().join(" ")).chars().take(200).collect()
}

/// Whether these are the labels of a summary: one is a word such as "Best", and the card has no date or game of its
/// own.
pub(crate) fn is_summary_row(cells: &[LabelCell]) -> bool {
    let is_marked = |cell: &LabelCell| is_summary(cell.text, cell.role);
    let own = || cells.iter().filter(|cell| cell.scope == Scope::Own);
    let names_game = |cell: &LabelCell| match cell.role {
        Role::Date | Role::Game => !is_marked(cell),
        Role::Unheaded => LabelMeaning::of(cell.text).names_game(),
        Role::Player | Role::Ignored => false,
    };
    // The total of an evening has a date, and "Total" in place of the game.
    if own().any(|cell| cell.role == Role::Game && is_marked(cell) && is_generic(cell.text)) {
        return true;
    }
    // A remark such as "best ever" counts only in a row with no other label, and a title such as "Records" only where
    // no date or game carries down either.
    let has_label = own().any(|cell| cell.role != Role::Ignored);
    let counts = |cell: &LabelCell| match (cell.scope, cell.role) {
        (Scope::Title, _) => !cells.iter().any(names_game),
        (_, Role::Ignored) => !has_label,
        _ => true,
    };
    cells.iter().any(|cell| is_marked(cell) && counts(cell)) && !own().any(names_game)
}

/// Whether a text is empty, or is a number or a year and month, such as `46031`, `2026` or `2026-02`.
fn is_sortable_number(text: &str) -> bool {
    let (first, rest) = text.split_once(['-', '/', ' ']).unwrap_or((text, ""));
    let are_digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
    are_digits(first) && are_digits(rest) && (rest.is_empty() || is_year(first))
}

impl Identity {
    /// Reads the labels of one card, which are given outermost first. `is_on_every_card` says whether the whole tab
    /// shares a title; such a title is more likely to name the sheet than a player.
    pub(crate) fn read(cells: &[LabelCell], is_on_every_card: &dyn Fn(&str) -> bool) -> Result<Self> {
        for cell in cells.iter().filter(|cell| cell.role != Role::Ignored) {
            check_has_value(cell.text).map_err(|error| error.on_line(cell.line))?;
        }
        let mut identity = Self::default();
        identity.take_headed_player(cells)?;
        identity.take_headed_game(cells);
        identity.take_unheaded(cells, is_on_every_card);
        Ok(identity)
    }

    /// Fills in the player and the game from the labels without a heading, the innermost first.
    fn take_unheaded(&mut self, cells: &[LabelCell], is_on_every_card: &dyn Fn(&str) -> bool) {
        let has_headed_player = self.player.is_some();
        let has_headed_game = cells.iter().any(|cell| cell.role.is_date_or_game() && cell.scope != Scope::Title);

        for cell in cells.iter().rev().filter(|cell| cell.role == Role::Unheaded) {
            let meaning = LabelMeaning::of(cell.text);
            let is_title = cell.scope == Scope::Title;
            // If the game has a heading, a bare number is only a row number.
            if !has_headed_game || cell.text.contains(char::is_alphabetic) || meaning.is_date {
                self.add_outer_label(cell.text, &meaning, LabelOrigin::of(cell));
            }
            match meaning.name {
                Some(name) if self.player.is_none() && !(is_title && is_on_every_card(cell.text)) => {
                    self.player = Some(PlayerName { name: display_name(&name), origin: LabelOrigin::of(cell) });
                    self.is_in_own_block = is_title;
                }
                // "Friday" over "Ada" and "Ivo" names their game.
                Some(name) if !is_title && !has_headed_player => self.add_words(&name, LabelOrigin::Label),
                _ if is_title && !meaning.names_game() => self.titles.push(display_name(cell.text)),
                _ => {}
            }
        }
    }

    fn take_headed_player(&mut self, cells: &[LabelCell]) -> Result<()> {
        let is_heading = |cell: &LabelCell| is_generic(cell.text) && has_term(cell.text, &[Term::Score, Term::Points]);
        let mut headed: Vec<&LabelCell> =
            cells.iter().filter(|cell| cell.role == Role::Player && !is_heading(cell)).collect();
        // The card's own label is preferred to a title, and then a name to a number.
        let number = |cell: &LabelCell| cell.text.parse::<u32>().ok();
        let rank = |cell: &LabelCell| (cell.scope == Scope::Title, number(cell).is_some());
        headed.reverse();
        headed.sort_by_key(|cell| rank(cell));
        let Some(&cell) = headed.first() else { return Ok(()) };
        if let Some(other) = headed.get(1).filter(|other| rank(other) == rank(cell) && other.heading != cell.heading) {
            let both =
                format!("both {} and {} name a player; choose one, as in ", quote(other.heading), quote(cell.heading));
            return Err(Error::new(ErrorKind::Card, message!(both, Key("player_column").text(other.heading))));
        }
        let name = number(cell).map_or_else(|| display_name(cell.text), |number| format!("Player {number}"));
        self.player = Some(PlayerName { name, origin: LabelOrigin::of(cell) });
        self.is_in_own_block = cell.scope == Scope::Title;
        Ok(())
    }

    fn take_headed_game(&mut self, cells: &[LabelCell]) {
        let is_full_date = |cell: &LabelCell| WrittenDate::find(cell.text).is_some_and(|date| date.has_year());
        let headed = cells.iter().filter(|cell| cell.role.is_date_or_game());
        self.game_origins.extend(headed.clone().map(LabelOrigin::of));
        let (mut dates, mut games): (Vec<&LabelCell>, Vec<&LabelCell>) =
            headed.partition(|cell| cell.role == Role::Date || is_full_date(cell));

        // A date may be spread over several cells, such as a day and a time.
        if dates.len() > 1 {
            dates.sort_by_cached_key(|cell| (!is_full_date(cell), cell.scope == Scope::Title));
        }
        let text = dates.iter().map(|cell| cell.text).collect::<Vec<_>>().join(" ");
        self.date = WrittenDate::find(&text);
        self.has_own_day = self.date.as_ref().is_some_and(WrittenDate::has_day);
        match &self.date {
            Some(date) => self.numbers.clone_from(&date.other_numbers),
            // A number, or a year and a month, orders the games as well as a date does.
            None if is_sortable_number(&text) => self.numbers = numbers_in(&text),
            None => {
                self.words = fold(&text);
                self.not_a_date = Some(display_name(&text));
            }
        }

        games.sort_by_cached_key(|cell| !has_term(cell.heading, &[Term::Period]));
        for cell in games {
            self.numbers.extend(numbers_in(cell.text.trim_end_matches(".0")));
            let words = cell.text.replace(|symbol: char| symbol.is_ascii_digit(), "");
            if !has_term(&words, &[Term::Game, Term::Round]) || !is_generic(&words) {
                self.words += &fold(&words);
            }
        }
    }

    /// Adds the date or the game from a label that is further out than those read so far, such as a tab's name.
    pub(crate) fn add_outer_label(&mut self, label: &str, meaning: &LabelMeaning, origin: LabelOrigin) {
        let has_day = self.date.as_ref().is_some_and(WrittenDate::has_day);
        if meaning.is_date && !has_day {
            let time = self.date.as_ref().and_then(|date| date.time);
            let Some(mut date) = WrittenDate::find(label) else { return };
            date.time = time.or(date.time);
            self.numbers.splice(..0, date.other_numbers.clone());
            self.has_own_day = origin.is_own() && date.has_day();
            self.date = Some(date);
        } else if !meaning.numbers.is_empty() {
            self.numbers.splice(..0, meaning.numbers.clone());
        } else {
            return;
        }
        self.game_origins.push(origin);
    }

    fn add_words(&mut self, words: &str, origin: LabelOrigin) {
        self.words += &fold(words);
        self.game_origins.push(origin);
    }
}
