//! Puts a season's games in order: by date, then by number, and else as written.
//!
//! The trend of the scores depends on this order, so [`sort`] returns a doubt instead of guessing.

use rustc_hash::FxHashSet;

use super::players::TabsAndFiles;
use super::{Order, PendingCard};
use crate::notation::dates::{DateReadings, OrderDoubt};
use crate::notation::sheet::{Identity, LabelOrigin};
use crate::rules::Term;

/// Sorts the games, each of which is the indices of its cards. If the order would be a guess, it leaves them as
/// written.
pub(super) fn sort(
    games: &mut [Vec<usize>],
    cards: &[PendingCard],
    tabs_and_files: &TabsAndFiles,
    calendar: &DateReadings,
) -> Result<Order, OrderDoubt> {
    if let Some(text) = cards.iter().find_map(|card| card.identity.not_a_date.as_ref()) {
        return Err(OrderDoubt::NotADate(text.clone()));
    }
    if let Some(text) = without_year(cards, tabs_and_files) {
        return Err(OrderDoubt::NoYear(text));
    }
    let date_of = |game: &Vec<usize>| cards[game[0]].identity.date.as_ref().filter(|date| date.has_day());
    let are_dated = calendar.sort(games, date_of)?;

    let moment = |game: &Vec<usize>| date_of(game).map(|date| (calendar.day_of(date), date.time));
    let has_monthly_tabs = tabs_and_files.has_monthly_tabs();
    let mut are_numbered = true;
    for same_date in games.chunk_by_mut(|first, second| moment(first) == moment(second)) {
        // The numbers may start again in each tab.
        if has_monthly_tabs || !sort_by_number(same_date, cards) {
            for same_tab in same_date.chunk_by_mut(|first, second| cards[first[0]].tab == cards[second[0]].tab) {
                are_numbered &= sort_by_number(same_tab, cards);
            }
        }
    }
    Ok(if are_dated {
        Order::ByDate(calendar.chosen())
    } else if are_numbered {
        Order::ByNumber
    } else {
        Order::AsWritten
    })
}

/// Returns a month, a week or a day that cannot be put in order without its year.
fn without_year(cards: &[PendingCard], tabs_and_files: &TabsAndFiles) -> Option<String> {
    let identities = || cards.iter().map(|card| &card.identity);
    // Files come in alphabetical order, which is not the order of the months.
    let month = tabs_and_files.first_monthly_file().filter(|_| identities().all(|identity| identity.date.is_none()));

    // "Jan 9" in the tab "2026" cannot be compared with a date in another tab.
    let is_numbered_tab = |identity: &&Identity| {
        !identity.numbers.is_empty()
            && identity.game_origins.iter().any(|origin| matches!(origin, LabelOrigin::Tab | LabelOrigin::File))
    };
    let later_tabs = cards.iter().filter(|card| card.tab != cards[0].tab).map(|card| &card.identity);
    let mut days = later_tabs.filter(is_numbered_tab).filter_map(|identity| identity.date.as_ref());
    let day = days.find(|date| date.has_day() && !date.has_year()).map(|date| date.text.as_str());

    // Weeks 51, 52, 1 and 2 run past New Year.
    let is_week = |identity: &Identity| match &identity.game_origins[..] {
        [LabelOrigin::Headed(heading)] => Term::of(heading) == Some(Term::Period),
        _ => false,
    };
    let wraps = |pair: &&[PendingCard]| {
        let earlier = &pair[0].identity;
        let later = &pair[1].identity;
        is_week(earlier)
            && is_week(later)
            && matches!((&earlier.numbers[..], &later.numbers[..]), ([40..=53], [..=13]) | ([..=13], [40..=53]))
    };
    let week = cards.windows(2).find(wraps).map(|pair| format!("week {}", pair[1].identity.numbers[0]));
    month.or(day).map(str::to_owned).or(week)
}

/// Sorts games if they are numbered in one series, and returns whether they are. A number that comes back later shows
/// that there are several series.
fn sort_by_number(games: &mut [Vec<usize>], cards: &[PendingCard]) -> bool {
    let identity = |game: &Vec<usize>| &cards[game[0]].identity;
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
