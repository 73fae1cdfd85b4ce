//! Says how the score sheets of a season were read.
//!
//! The sheet reader has to infer the players, the games and their order. [`summary`] states what it inferred, so that
//! the user can check it. [`withheld`] explains the figures that are left out because they would rest on a guess.

use crate::game::Player;
use crate::notation::season::{NoWins, Order, ReadingReport};
use crate::notation::{DateOrder, LabelOrigin, OrderDoubt};
use crate::text::{Key, Message, count, escape_controls, list, list_first, message, quote};

/// The most origins or ignored columns to name in a sentence.
const MOST_LISTED: usize = 8;

/// A figure that is left out, because it would rest on a guess.
pub(crate) struct Withheld {
    /// Its name in the JSON.
    pub(crate) figure: &'static str,
    pub(crate) reason: Message,
}

pub(crate) fn origin(origin: &LabelOrigin) -> String {
    match origin {
        LabelOrigin::Headed(heading) => quote(heading),
        LabelOrigin::Label => "the headings of the cards".to_owned(),
        LabelOrigin::Title => "the titles".to_owned(),
        LabelOrigin::Tab => "the names of the tabs".to_owned(),
        LabelOrigin::File => "the names of the files".to_owned(),
    }
}

/// What was used to tell the games apart.
pub(crate) fn game_origins(reading: &ReadingReport) -> Vec<String> {
    if reading.games_from.is_empty() {
        return vec!["the blocks of the sheet".to_owned()];
    }
    reading.games_from.iter().map(origin).collect()
}

pub(crate) fn order(order: Order) -> &'static str {
    match order {
        Order::ByDate(None) => "by date",
        Order::ByDate(Some(DateOrder::Day)) => "by date, with the day first",
        Order::ByDate(Some(DateOrder::Month)) => "by date, with the month first",
        Order::ByDate(Some(DateOrder::Year)) => "by date, with the year first",
        Order::ByNumber => "by number",
        Order::AsWritten => "as written",
    }
}

/// What is not counted as a game, and how many there are of each.
pub(crate) fn left_out(reading: &ReadingReport) -> impl Iterator<Item = (usize, &'static str)> {
    let cards = [(reading.copies, "repeated card"), (reading.summaries, "summary row")];
    cards.into_iter().filter(|&(number, _)| number > 0).chain(reading.hidden.counts())
}

fn list_some(items: &[String]) -> String {
    escape_controls(&list_first(items.iter().cloned(), MOST_LISTED))
}

/// A few sentences on what was read, what was ignored and what was left out.
pub(crate) fn summary(reading: &ReadingReport) -> Message {
    let mut text = format!("Read {}", count(reading.cards, "card"));
    if reading.cards > 1
        && let Some(games) = reading.games
    {
        text += &format!(" of {}", count(games, "game"));
    }
    let mut sources = Vec::new();
    if !reading.players_from.is_empty() {
        sources
            .push(format!("players from {}", list_some(&reading.players_from.iter().map(origin).collect::<Vec<_>>())));
    }
    if reading.cards > 1 && (reading.games != Some(reading.cards) || !reading.games_from.is_empty()) {
        sources.push(format!("games from {}", list_some(&game_origins(reading))));
    }
    if reading.games.unwrap_or(reading.cards) > 1
        && let Ok(known) = &reading.order
    {
        sources.push(format!("order {}", order(*known)));
    }
    text += &if sources.is_empty() { ".".to_owned() } else { format!(": {}.", sources.join("; ")) };
    if !reading.ignored.is_empty() {
        text += &format!(" Ignored {}.", list_some(&reading.ignored));
    }
    let left_out: Vec<String> = left_out(reading).map(|(number, what)| count(number, what)).collect();
    if !left_out.is_empty() {
        text += &format!(" Left out {}.", list(left_out, "and"));
    }
    if reading.unnamed == 0 || reading.cards == 1 {
        return text.into();
    }
    text += &format!(" {} without a player went to '{}'", count(reading.unnamed, "card"), Player::ALONE);
    let hint = message!("; if a column names the players, give its heading as ", Key("player_column"));
    Message::from(text).and_if(!reading.ignored.is_empty(), hint).and(".")
}

pub(crate) fn withheld(reading: &ReadingReport) -> Vec<Withheld> {
    let mut all = Vec::new();
    if let Some(cause) = &reading.no_wins {
        all.push(Withheld { figure: "wins", reason: no_wins(cause) });
    }
    if let Err(doubt) = &reading.order {
        all.push(Withheld { figure: "score_trend", reason: no_trend(doubt) });
    }
    all
}

fn no_wins(cause: &NoWins) -> Message {
    let unclear = "No wins are counted, because it is not clear who played whom";
    match cause {
        NoWins::Repeated(label) => message!(
            format!("{unclear}: {} is its player's second card in one game. ", quote(label)),
            "Separate the games with empty rows, number them in a column headed Game, or name such a column with ",
            Key("game_column"),
            "."
        ),
        NoWins::Unlabelled(label) => {
            format!("{unclear}: {} has no date or game, although the cards beside it have. Give it one.", quote(label))
                .into()
        }
        NoWins::NoOpponents => {
            "No wins are counted, because no two players share a game. Give the cards of a game one date or number."
                .into()
        }
    }
}

pub(crate) fn no_trend(doubt: &OrderDoubt) -> Message {
    let cause = escape_controls(&match doubt {
        OrderDoubt::TwoReadings(date) => format!("dates such as {} can be read in two ways", quote(date)),
        OrderDoubt::NoReading(date) => format!("{} does not have the day first, as other dates do", quote(date)),
        OrderDoubt::NoYear(date) => format!("{} has no year", quote(date)),
        OrderDoubt::SomeUndated(date) => format!("some have a date, such as {}, and others have none", quote(date)),
        OrderDoubt::NotADate(text) => format!("{} is not a date", quote(text)),
    });
    message!(
        "No trend is given, because the order of the games is not clear: {cause}. Write each date as in 2026-01-30."
    )
}
