//! The cards of a sheet that are asked for by the words of their labels.

use rustc_hash::FxHashSet;

use super::labels::{CardLabel, words};
use super::{Hidden, Ignored, Scores, Sheet, SheetColumn, Status};
use crate::notation::card::Foreign;
use crate::notation::players::near_misses;
use crate::text::{Key, Result, count, list_first, quote, refuse};

/// The most labels or notes to list.
const MOST_LISTED: usize = 12;

pub(crate) struct SheetCard {
    pub(crate) label: CardLabel,
    pub(crate) scores: Scores,
    pub(crate) foreign: Foreign,
}

/// Some cards of a sheet, and what was passed over.
pub(crate) struct Chosen {
    pub(crate) cards: Vec<SheetCard>,
    /// Each is listed once.
    pub(crate) ignored: Vec<Ignored>,
    /// The names of the rows and columns that sum up the games.
    pub(crate) summaries: Vec<String>,
    pub(crate) hidden: Hidden,
    /// The name of each tab that has a card, chosen or not, by its place among all the tabs.
    pub(crate) tab_names: Vec<Option<String>>,
    /// Notes on players' names that may be misspelt.
    slips: Vec<String>,
}

impl Chosen {
    /// What to tell someone who wants the cards themselves. The answer about a season lists all this in its own way.
    pub(crate) fn notes(&self) -> Vec<String> {
        let ignored = self.ignored.iter().filter_map(|ignored| ignored.note.clone());
        let summaries = self.summaries.iter().map(|name| format!("passed over {}, which is a summary", quote(name)));
        let hidden = self.hidden.counts().map(|(number, what)| format!("passed over {}", count(number, what)));
        let mut notes: Vec<String> = ignored.chain(summaries).chain(hidden).chain(self.slips.clone()).collect();
        let mut seen = FxHashSet::default();
        notes.retain(|note| seen.insert(note.clone()));
        if notes.len() > MOST_LISTED {
            let more = notes.split_off(MOST_LISTED - 1).len();
            notes.push(format!("passed over {more} more rows or columns"));
        }
        notes
    }
}

impl SheetColumn {
    fn is_card(&self) -> bool {
        matches!(self.status, Status::Card)
    }
}

impl Sheet {
    /// The cards whose labels have all these words; without any, every card.
    pub(crate) fn all(self, wanted: Option<&str>) -> Result<Chosen> {
        let places = self.find(wanted)?;
        self.take(&places)
    }

    /// As [`Self::all`], where just one is wanted.
    pub(crate) fn one(self, wanted: Option<&str>) -> Result<Chosen> {
        let mut places = self.find(wanted)?;
        // "Ada" is Ada, although there is an Ada Lee.
        let is_exact = |&place: &usize| wanted.is_some_and(|it| words(it) == words(&self.columns[place].label.text));
        if let Some(exact) = places.iter().copied().find(is_exact) {
            places = vec![exact];
        }
        if let [first, _, ..] = places[..] {
            let fit = wanted.map_or("this sheet has".to_owned(), |wanted| format!("{} fits", quote(wanted)));
            let example = Key("card_of").text(&self.columns[first].label.text);
            refuse!(Card at Key("card_of"); format!("{fit} {} cards: {}; choose one, as in ", places.len(), self.labels(&places)), example);
        }
        // A slip in a name takes a score from this card.
        let filled = |it: &SheetColumn| it.scores.as_ref().map_or(0, |(scores, _)| scores.entries());
        let cards = self.columns.iter().filter(|it| it.is_card());
        let slips = near_misses(cards.filter_map(|it| Some((it.label.player()?, filled(it)))));
        Ok(Chosen { slips, ..self.take(&places)? })
    }

    fn find(&self, wanted: Option<&str>) -> Result<Vec<usize>> {
        let among = |is_wanted: &dyn Fn(&SheetColumn) -> bool| -> Vec<usize> {
            (0..self.columns.len()).filter(|&place| is_wanted(&self.columns[place])).collect()
        };
        let cards = among(&|it| it.is_card());
        let Some((typed, wanted)) = wanted.map(|typed| (typed, words(typed))) else { return Ok(cards) };
        let has_all = |text: &str| {
            let words = words(text);
            wanted.iter().all(|word| words.contains(word))
        };
        let tries: [&dyn Fn(&SheetColumn) -> bool; 4] = [
            &|it| it.is_card() && has_all(&it.label.text),
            &|it| has_all(&it.label.text),
            &|it| it.is_card() && has_all(&it.label.in_full),
            &|it| has_all(&it.label.in_full),
        ];
        match tries.into_iter().map(among).find(|places| !places.is_empty()) {
            Some(places) => Ok(places),
            None if cards.len() > 1 => {
                refuse!(Card at Key("card_of"), "no card is labelled {}; this sheet has {}", quote(typed), self.labels(&cards))
            }
            None => {
                let label = cards.first().map_or("", |&only| &self.columns[only].label.in_full);
                let label =
                    if label.is_empty() { "has no label".to_owned() } else { format!("is labelled {}", quote(label)) };
                refuse!(Card at Key("card_of"); format!("no card is labelled {}; the only one {label}, so leave out ", quote(typed)), Key("card_of"))
            }
        }
    }

    fn labels(&self, places: &[usize]) -> String {
        list_first(places.iter().map(|&place| quote(&self.columns[place].label.text)), MOST_LISTED)
    }

    /// `places` ascend.
    fn take(self, places: &[usize]) -> Result<Chosen> {
        let Self { columns, mut ignored, hidden, tab_names } = self;
        let mut cards = Vec::new();
        let mut summaries = Vec::new();
        for (place, SheetColumn { label, status, scores }) in columns.into_iter().enumerate() {
            match (places.binary_search(&place), status) {
                (Ok(_), _) => {
                    let (scores, foreign) = scores.map_err(|error| label.blamed(error))?;
                    cards.push(SheetCard { label, scores, foreign });
                }
                (Err(_), Status::SetAside(column)) => ignored.push(column),
                (Err(_), Status::Summary) => summaries.push(label.text),
                (Err(_), Status::Card | Status::Empty) => {}
            }
        }
        let mut seen = FxHashSet::default();
        ignored.retain(|ignored| seen.insert((ignored.name.clone(), ignored.note.clone())));
        Ok(Chosen { cards, ignored, summaries, hidden, tab_names, slips: Vec::new() })
    }
}
