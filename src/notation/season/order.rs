//! The order of a season's games: by date, then by number, and else as written.

use rustc_hash::FxHashSet;

use super::players::Sources;
use super::{Entry, Order};
use crate::notation::dates::{Calendar, OrderDoubt};
use crate::notation::sheet::{Identity, Origin};
use crate::rules::Term;

/// Sorts the games, each of which is the places of its cards. If the order would be a guess, it leaves them as written.
pub(super) fn sort(
    games: &mut [Vec<usize>],
    entries: &[Entry],
    sources: &Sources,
    calendar: &Calendar,
) -> Result<Order, OrderDoubt> {
    if let Some(text) = entries.iter().find_map(|entry| entry.identity.not_a_date.as_ref()) {
        return Err(OrderDoubt::NotADate(text.clone()));
    }
    if let Some(text) = without_year(entries, sources) {
        return Err(OrderDoubt::NoYear(text));
    }
    let date_of = |game: &Vec<usize>| entries[game[0]].identity.date.as_ref().filter(|date| date.has_day());
    let are_dated = calendar.sort(games, date_of)?;

    let moment = |game: &Vec<usize>| date_of(game).map(|date| (calendar.day_of(date), date.time));
    let has_monthly_tabs = sources.has_monthly_tabs();
    let mut are_numbered = true;
    for same_date in games.chunk_by_mut(|first, second| moment(first) == moment(second)) {
        // The numbers may start again in each tab.
        if has_monthly_tabs || !sort_by_number(same_date, entries) {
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

/// A month, a week or a day that would need its year to be put in order.
fn without_year(entries: &[Entry], sources: &Sources) -> Option<String> {
    let identities = || entries.iter().map(|entry| &entry.identity);
    // The names of files are in alphabetical order.
    let month = sources.first_monthly_file().filter(|_| identities().all(|identity| identity.date.is_none()));

    // "Jan 9" in the tab "2026" cannot be compared with a date in another tab.
    let is_numbered_tab = |identity: &&Identity| {
        !identity.numbers.is_empty() && identity.game_origins.iter().any(|it| matches!(it, Origin::Tab | Origin::File))
    };
    let later_tabs = entries.iter().filter(|entry| entry.tab != entries[0].tab).map(|entry| &entry.identity);
    let mut days = later_tabs.filter(is_numbered_tab).filter_map(|identity| identity.date.as_ref());
    let day = days.find(|date| date.has_day() && !date.has_year()).map(|date| date.text.as_str());

    // Weeks 51, 52, 1 and 2 run past New Year.
    let is_week = |identity: &Identity| match &identity.game_origins[..] {
        [Origin::Headed(heading)] => Term::of(heading) == Some(Term::Period),
        _ => false,
    };
    let wraps = |pair: &&[Entry]| {
        let earlier = &pair[0].identity;
        let later = &pair[1].identity;
        is_week(earlier)
            && is_week(later)
            && matches!((&earlier.numbers[..], &later.numbers[..]), ([40..=53], [..=13]) | ([..=13], [40..=53]))
    };
    let week = entries.windows(2).find(wraps).map(|pair| format!("week {}", pair[1].identity.numbers[0]));
    month.or(day).map(str::to_owned).or(week)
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
