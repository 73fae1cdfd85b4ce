//! What a label says about its card. A heading or a place gives the role, never the pattern of a column's values.

use std::ops::Range;

use super::names::{clipped, first_term, is_generic};
use crate::notation::dates::{WrittenDate, tokens};
use crate::rules::{Term, is_also_person};
use crate::text::fold;

const ORDINAL_ENDINGS: [&str; 4] = ["st", "nd", "rd", "th"];

/// The role that a heading gives to the cells of its row or column.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Role {
    Player,
    /// A date, a time, or a part of one.
    Date,
    /// The number or the name of a game.
    Game,
    /// There is no heading, so each cell is taken for what it is: see [`Meaning`].
    Unheaded,
    Ignored,
}

/// The headings that the user has named, for a sheet with words of its own.
#[derive(Clone, Default)]
pub(crate) struct OwnHeadings {
    /// It replaces the stock headings of the player.
    pub(crate) player: Option<String>,
    /// It adds to the stock headings of the game.
    pub(crate) game: Option<String>,
}

/// Whether two headings differ only in case, accents and punctuation.
pub(crate) fn is_same_heading(first: &str, second: &str) -> bool {
    let folded = fold(first);
    if folded.is_empty() { first.trim() == second.trim() } else { folded == fold(second) }
}

impl OwnHeadings {
    pub(super) fn role_of(&self, heading: &str) -> Option<Role> {
        let is_named = |own: &Option<String>| own.as_ref().is_some_and(|own| is_same_heading(own, heading));
        if is_named(&self.player) {
            return Some(Role::Player);
        }
        if is_named(&self.game) {
            return Some(Role::Game);
        }
        stock_role(heading).map(|role| if role == Role::Player && self.player.is_some() { Role::Ignored } else { role })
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
    let is_of_role = |term: &Term| {
        use Term::{Date, Filler, Game, Number, Period, Player, Stage};
        matches!(term, Player | Date | Period | Game | Stage | Number | Filler)
    };
    // "Player 1" may head a name, but "Game 1" is itself a label.
    let has_digit = words.contains(|symbol: char| symbol.is_ascii_digit());
    if !terms.iter().all(is_of_role) || (has_digit && !has(Term::Player)) {
        None
    } else if has(Term::Date) {
        Some(Role::Date)
    } else if has(Term::Period) || has(Term::Game) || has(Term::Stage) {
        Some(Role::Game)
    } else if has(Term::Number) {
        Some(Role::Ignored)
    } else {
        has(Term::Player).then_some(Role::Player)
    }
}

/// What a label without a heading says.
#[derive(Default)]
pub(crate) struct Meaning {
    pub(crate) is_date: bool,
    /// The numbers of a game, from "Game 2", "Week 3, game 1" or a bare number.
    pub(crate) numbers: Vec<u64>,
    /// What remains, taken whole, unless that is only stock words. A label with a date has no name.
    pub(crate) name: Option<String>,
}

impl Meaning {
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

/// The number in "2", "2nd" or "G2".
fn bare_number(label: &str) -> Option<u64> {
    let ordinal = ORDINAL_ENDINGS.iter().find_map(|ending| label.strip_suffix(ending));
    ordinal.or(label.strip_prefix('G')).unwrap_or(label).parse().ok()
}

fn is_about_games(term: Option<Term>) -> bool {
    matches!(term, Some(Term::Period | Term::Game | Term::Stage))
}

/// The first phrase such as "Game 2", "Game no. 2", "2. Spiel" or "2nd game", and its number.
fn numbered_game(label: &str) -> Option<(Range<usize>, u64)> {
    let mut words = tokens(label);
    let is_linking = |word: &str| Term::of(word) == Some(Term::Number) || ORDINAL_ENDINGS.contains(&word);
    words.retain(|word| !is_linking(&label[word.clone()]));
    let place = words.iter().position(|word| is_about_games(Term::of(&label[word.clone()])))?;
    let beside = words.get(place + 1).into_iter().chain(words[..place].last());
    let (span, number) = beside.filter_map(|word| Some((word, label[word.clone()].parse().ok()?))).next()?;
    Some((span.start.min(words[place].start)..span.end.max(words[place].end), number))
}

/// "P1", "Player 1" and "Major" are names. "Score", "Sheet1" and "Friday game" are not.
fn is_name(text: &str) -> bool {
    let terms = Term::all_in(text);
    let words = text.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let is_numbered_player = terms == [Some(Term::Player)] && words != text;
    is_numbered_player || is_also_person(words.trim()) || !(is_generic(&words) || terms.into_iter().any(is_about_games))
}

/// Whether a label marks a row that sums up the games, as "Best", "Season average" and "Total" do.
pub(super) fn is_summary(label: &str, role: Role) -> bool {
    let terms = Term::all_in(label);
    let has = |term: Term| terms.contains(&Some(term));
    if matches!(role, Role::Date | Role::Game) {
        return has(Term::Summary) || has(Term::Total) || has(Term::Max);
    }
    let is_all_stock = terms.iter().all(Option::is_some) && !is_also_person(label);
    terms.first() == Some(&Some(Term::Summary)) || (is_all_stock && (has(Term::Summary) || has(Term::Total)))
}
