//! What a label says about its card: the player, the date or the game.
//!
//! A label with a heading gets its [`Role`] from the heading, through [`CustomHeadings::role_of`]. One without is read
//! by itself, with [`LabelMeaning::of`]. A role never comes from the pattern of the values in a column.

use std::ops::Range;

use crate::notation::dates::{WrittenDate, tokens};
use crate::notation::sheet::cell_text::{clipped, first_term, is_generic};
use crate::rules::{Term, is_also_person};
use crate::text::fold;

const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// The role that a heading gives to the cells of its row or column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Player,
    /// A date, a time, or a part of one.
    Date,
    /// The number or the name of a game.
    Game,
    /// There is no heading, so each cell is read by itself: see [`LabelMeaning`].
    Unheaded,
    Ignored,
}

impl Role {
    pub fn is_date_or_game(self) -> bool {
        matches!(self, Self::Date | Self::Game)
    }
}

/// A cell that says something about a card.
#[derive(Clone, Copy)]
pub(crate) struct LabelCell<'a> {
    pub text: &'a str,
    /// The heading of the cell's row or column. It is empty if there is none.
    pub heading: &'a str,
    pub role: Role,
    pub scope: Scope,
    /// The line of the file, for an error.
    pub line: usize,
}

/// How directly a label belongs to a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// The label is in the card's own row or column.
    Own,
    /// The label is that of an earlier card, and carries over the empty cells after it.
    Carried,
    /// The label is over the whole block.
    Title,
}

impl<'a> LabelCell<'a> {
    pub fn new(text: &'a str, heading: &'a str, role: Role, scope: Scope, line: usize) -> Self {
        Self { text: clipped(text), heading: clipped(heading), role, scope, line }
    }

    /// Makes a title that has no heading.
    pub fn title(text: &'a str, line: usize) -> Self {
        Self::new(text, "", Role::Unheaded, Scope::Title, line)
    }
}

/// The headings that the user has named, for a sheet with words of its own.
#[derive(Clone, Default)]
pub(crate) struct CustomHeadings {
    /// The heading of the players. It replaces the stock headings for them.
    pub(crate) player: Option<String>,
    /// The heading of the games. The stock headings for them still apply.
    pub(crate) game: Option<String>,
}

/// Whether two headings differ only in case, accents and punctuation.
pub(crate) fn is_same_heading(first: &str, second: &str) -> bool {
    let folded = fold(first);
    if folded.is_empty() { first.trim() == second.trim() } else { folded == fold(second) }
}

impl CustomHeadings {
    pub(crate) fn role_of(&self, heading: &str) -> Option<Role> {
        let is_named = |own: &Option<String>| own.as_ref().is_some_and(|own| is_same_heading(own, heading));
        if is_named(&self.player) {
            return Some(Role::Player);
        }
        if is_named(&self.game) {
            return Some(Role::Game);
        }
        match stock_role(heading)? {
            Role::Player if self.player.is_some() => Some(Role::Ignored),
            role => Some(role),
        }
    }
}

/// A heading has a role if all its words are stock words, as in "Player name", "Game no." and "Date (d/m/y)".
fn stock_role(heading: &str) -> Option<Role> {
    if heading == "#" || first_term(heading) == Some(Term::Remark) {
        return Some(Role::Ignored);
    }
    let words = heading.split('(').next().unwrap_or_default();
    let terms: Vec<Term> = Term::all_in(words).into_iter().collect::<Option<_>>()?;
    let has = |term: Term| terms.contains(&term);
    let is_role_word = |term: &Term| {
        use Term::{Date, Filler, Game, Number, Period, Player, Round};
        matches!(term, Player | Date | Period | Game | Round | Number | Filler)
    };
    // "Player 1" may head a name, but "Game 1" is itself a label.
    let has_digit = words.contains(|symbol: char| symbol.is_ascii_digit());
    if !terms.iter().all(is_role_word) || (has_digit && !has(Term::Player)) {
        None
    } else if has(Term::Date) {
        Some(Role::Date)
    } else if has(Term::Period) || has(Term::Game) || has(Term::Round) {
        Some(Role::Game)
    } else if has(Term::Number) {
        Some(Role::Ignored)
    } else {
        has(Term::Player).then_some(Role::Player)
    }
}

/// What a label without a heading says.
#[derive(Default)]
pub(crate) struct LabelMeaning {
    pub(crate) is_date: bool,
    /// The numbers of a game, from "Game 2", "Week 3, game 1" or a bare number.
    pub(crate) numbers: Vec<u64>,
    /// The rest of the label, unless that is only stock words. A label with a date has no name.
    pub(crate) name: Option<String>,
}

impl LabelMeaning {
    pub(crate) fn names_game(&self) -> bool {
        self.is_date || !self.numbers.is_empty()
    }

    pub(crate) fn of(label: &str) -> Self {
        let label = clipped(label);
        if WrittenDate::find(label).is_some() {
            return Self { is_date: true, ..Self::default() };
        }
        let mut rest = label.to_owned();
        let mut numbers = Vec::new();
        while let Some((span, number)) = numbered_game(&rest) {
            rest.replace_range(span, " ");
            numbers.push(number);
        }
        let is_edge = |symbol: char| symbol.is_whitespace() || "-–—,:;/#().".contains(symbol);
        let rest = if numbers.is_empty() { label } else { rest.trim_matches(is_edge) };
        if let Some(number) = bare_number(rest.trim_end_matches(".0").trim_matches(is_edge)) {
            numbers.push(number);
            return Self { numbers, ..Self::default() };
        }
        Self { is_date: false, numbers, name: is_name(rest).then(|| rest.to_owned()) }
    }
}

/// Reads the number in "2", "2nd" or "G2".
fn bare_number(label: &str) -> Option<u64> {
    let ordinal = ORDINAL_ENDINGS.iter().find_map(|ending| label.strip_suffix(ending));
    ordinal.or(label.strip_prefix('G')).unwrap_or(label).parse().ok()
}

fn is_about_games(term: Option<Term>) -> bool {
    matches!(term, Some(Term::Period | Term::Game | Term::Round))
}

/// Finds the first phrase such as "Game 2", "Game no. 2", "2. Spiel" or "2nd game". Returns its bytes and its number.
fn numbered_game(label: &str) -> Option<(Range<usize>, u64)> {
    let mut words = tokens(label);
    let is_linking = |word: &str| Term::of(word) == Some(Term::Number) || ORDINAL_ENDINGS.contains(&word);
    words.retain(|word| !is_linking(&label[word.clone()]));
    let index = words.iter().position(|word| is_about_games(Term::of(&label[word.clone()])))?;
    let game_word = &words[index];
    let mut neighbours = words.get(index + 1).into_iter().chain(words[..index].last());
    let (span, number) = neighbours.find_map(|word| Some((word, label[word.clone()].parse().ok()?)))?;
    Some((span.start.min(game_word.start)..span.end.max(game_word.end), number))
}

/// Whether a text may name a player. "P1", "Player 1" and "Major" may. "Score", "Sheet1" and "Friday game" may not.
fn is_name(text: &str) -> bool {
    let terms = Term::all_in(text);
    let words = text.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let is_numbered_player = terms == [Some(Term::Player)] && words != text;
    is_numbered_player || is_also_person(words.trim()) || !(is_generic(&words) || terms.into_iter().any(is_about_games))
}

/// Whether a label marks a row that sums up the games, as "Best", "Season average" and "Total" do.
pub(crate) fn is_summary(label: &str, role: Role) -> bool {
    let terms = Term::all_in(label);
    let has = |term: Term| terms.contains(&Some(term));
    if role.is_date_or_game() {
        return has(Term::Summary) || has(Term::Total) || has(Term::Max);
    }
    let is_all_stock = terms.iter().all(Option::is_some) && !is_also_person(label);
    terms.first() == Some(&Some(Term::Summary)) || (is_all_stock && (has(Term::Summary) || has(Term::Total)))
}
