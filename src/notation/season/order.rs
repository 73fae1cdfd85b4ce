//! The order of a season's games: by date, then by number, and else as written.

use rustc_hash::FxHashSet;

use super::{Entry, Order};
use crate::notation::dates::{Calendar, OrderDoubt};
use crate::notation::sheet::Origin;

/// Sorts the games, each of which is the places of its cards. If the order would be a guess, it leaves them as written.
pub(super) fn sort(games: &mut [Vec<usize>], entries: &[Entry], calendar: &Calendar) -> Result<Order, OrderDoubt> {
    if let Some(text) = entries.iter().find_map(|entry| entry.identity.not_a_date.as_ref()) {
        return Err(OrderDoubt::NotADate(text.clone()));
    }
    let date_of = |game: &Vec<usize>| entries[game[0]].identity.date.as_ref().filter(|date| date.has_day());
    // Dates without a year cannot be compared between the tabs "2025" and "2026".
    let is_in_numbered_tab = |entry: &&Entry| {
        !entry.identity.numbers.is_empty()
            && entry.identity.game_origins.iter().any(|origin| matches!(origin, Origin::Tab | Origin::File))
    };
    let in_numbered_tabs = entries.iter().filter(is_in_numbered_tab).filter(|entry| entry.tab != entries[0].tab);
    let mut dates = in_numbered_tabs.filter_map(|entry| entry.identity.date.as_ref());
    if let Some(date) = dates.find(|date| date.has_day() && !date.has_year()) {
        return Err(OrderDoubt::NoYear(date.text.clone()));
    }
    let are_dated = calendar.sort(games, date_of)?;

    let moment = |game: &Vec<usize>| date_of(game).map(|date| (calendar.day_of(date), date.time));
    let mut are_numbered = true;
    for same_date in games.chunk_by_mut(|first, second| moment(first) == moment(second)) {
        // The numbers may start again in each tab.
        if !sort_by_number(same_date, entries) {
            for same_tab in same_date.chunk_by_mut(|first, second| entries[first[0]].tab == entries[second[0]].tab) {
                are_numbered &= sort_by_number(same_tab, entries);
            }
        }
    }
    Ok(match (are_dated, are_numbered) {
        (true, _) => Order::ByDate(calendar.chosen()),
        (false, true) => Order::ByNumber,
        (false, false) => Order::AsWritten,
    })
}

/// Sorts games that are numbered in one run, and returns whether they are. A number that comes back later starts another.
fn sort_by_number(games: &mut [Vec<usize>], entries: &[Entry]) -> bool {
    let identity = |game: &Vec<usize>| &entries[game[0]].identity;
    let words = &identity(&games[0]).words;
    let mut seen = FxHashSet::default();
    let is_one_run = games.iter().map(identity).all(|game| !game.numbers.is_empty() && game.words == *words)
        && games
            .chunk_by(|first, second| identity(first).numbers == identity(second).numbers)
            .all(|same| seen.insert(&identity(&same[0]).numbers));
    if is_one_run {
        games.sort_by_key(|game| &identity(game).numbers);
    }
    is_one_run
}
