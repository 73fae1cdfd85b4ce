//! What is given up to save memory: the tails of a forward pass, and the last digits of a packed book.

use super::*;
use crate::solver::{Book, RingBuffer};
use crate::store::{CacheKind, MemoryStorage};

/// The largest difference between the chances of any score or more.
fn distance(one: &Distribution, other: &Distribution) -> f64 {
    (0..=one.end()).map(|score| (one.at_least(score) - other.at_least(score)).abs()).fold(0.0, f64::max)
}

/// From a book that drops and rounds nothing.
fn exact(analyzer: &Analyzer, state: State) -> Distribution {
    Distribution::new(analyzer.book(BookKind::Distributions, state, 0).unwrap().at(state))
}

#[test]
fn each_method_is_within_its_stated_error() {
    let analyzer = analyzer("official");
    for text in ["y=50 sixes=24", "twos=6 ch=22"] {
        let state = card(&analyzer, text).state();
        let exact = exact(&analyzer, state);
        let [packed, full] = distributions(&analyzer, state);
        let rough = analyzer.forecast(state, Accuracy::WholePercent).unwrap().final_scores(0);
        assert!(distance(&exact, &full) < 1e-14);
        assert!(
            exact.iter().filter(|&(score, _)| full.at(score) == 0.0).map(|(_, chance)| chance).sum::<f64>() < 1e-16
        );
        assert!((1e-9..5e-4).contains(&distance(&exact, &rough)), "{}", distance(&exact, &rough));
        assert!((1e-14..5e-11).contains(&distance(&exact, &packed)), "{}", distance(&exact, &packed));
        // What is possible or certain stays so.
        assert!(exact.iter().map(|(score, _)| score).eq(packed.iter().map(|(score, _)| score)));
        assert_close(packed.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-14);
    }
}

#[test]
fn packing_halves_the_memory_of_an_early_sweep_and_is_not_used_later() {
    let rules: Rules = "official".parse().unwrap();
    let bytes = |kind| RingBuffer::new(&Book::new(&rules, kind, State::default()), 1).bytes();
    assert!(bytes(BookKind::PackedDistributions) < bytes(BookKind::Distributions) * 52 / 100);
    let later = Card::parse(&rules, "ones=3 twos=6 fh=25 ss=30").unwrap();
    assert_eq!(BookKind::distributions_for(later.state()), BookKind::Distributions);
}

/// The pass stops if it holds more than the limit, so an answer shows that the estimate is enough.
#[test]
fn a_pass_fits_in_its_estimate() {
    for (spec, text) in
        [("official", "fh=25"), ("official", "y=50"), ("yatzy", "ones=3 ch=20"), ("slots", "y=50 sixes=18")]
    {
        let mut analyzer = analyzer(spec);
        let card = card(&analyzer, text);
        for accuracy in [Accuracy::Full, Accuracy::WholePercent] {
            analyzer.work.max_memory = Need::forecast(&card, accuracy).bytes();
            assert!(analyzer.forecast(card.state(), accuracy).is_ok(), "{spec}: {text}");
        }
    }
}

#[test]
fn a_pass_that_reaches_the_limit_stops_and_names_what_is_enough() {
    let mut analyzer = analyzer("official");
    let card = card(&analyzer, "y=50 fh=25");
    let enough = Need::forecast(&card, Accuracy::Full).bytes();
    // It starts in half of the estimate, and this card takes more.
    analyzer.work.max_memory = enough / 2;
    let refusal = analyzer.final_scores(&card).err().unwrap();
    assert_eq!(refusal.memory_needed(), Some(enough));
}

#[test]
fn the_small_presets_fit_their_budgets() {
    for preset in crate::rules::PRESETS.iter().filter(|preset| !preset.id.parse::<Rules>().unwrap().is_large()) {
        let card = Card::new(&preset.id.parse().unwrap());
        // A bonus roll doubles the states.
        let budget = if card.rules().has_spins() { 384 } else { 160 * (1 + u64::from(card.spare_rolls())) };
        assert!(Need::forecast(&card, Accuracy::Full).bytes() <= budget << 20, "{}", preset.id);
    }
    // This is the limit of the work that the web app starts by itself, and these presets are the largest without reels.
    for spec in ["official", "yatzy"] {
        let mut analyzer = analyzer(spec);
        analyzer.work.max_memory = 96 << 20;
        assert!(analyzer.forecast(State::default(), Accuracy::WholePercent).is_ok(), "{spec}");
    }
}

#[test]
fn an_early_forecast_is_cached_and_a_late_one_is_not() {
    let solved = Analyzer { cache: MemoryStorage::cache().1, ..analyzer(SMALL) };
    let scores = |analyzer: &Analyzer, text| Some(analyzer.final_scores(&card(analyzer, text)).ok()?.chances);
    let late = "twos=4 sixes=6 4k=0 ls=40 y=0";
    let early = scores(&solved, "y=50");
    assert!(early.is_some() && scores(&solved, late).is_some());
    let mut later = Analyzer { recent: Default::default(), ..solved };
    later.work.max_memory = 0;
    assert_eq!((scores(&later, "y=50"), scores(&later, late)), (early, None));
}

#[test]
fn the_standings_of_many_early_cards_come_from_one_book() {
    let analyzer = Analyzer { cache: MemoryStorage::cache().1, ..analyzer(SMALL) };
    let cards = ["", "twos=2", "twos=4", "sixes=18", "y=0", "ls=40"].map(|text| card(&analyzer, text));
    let kinds = || analyzer.cache.items().iter().map(|item| item.kind).collect::<Vec<_>>();
    let by_book = analyzer.standings(&cards, Accuracy::Full).unwrap();
    assert!(!kinds().is_empty() && kinds().iter().all(|&kind| kind == CacheKind::Book));

    // With the forecasts in memory and no room for a book, the same cards are answered by their forward passes.
    let mut by_passes = Analyzer { cache: Cache::default(), recent: Default::default(), ..analyzer.clone() };
    cards.iter().for_each(|card| drop(by_passes.final_scores(card).unwrap()));
    by_passes.work.max_memory = 0;
    for (one, other) in by_book.iter().zip(by_passes.standings(&cards, Accuracy::Full).unwrap()) {
        assert_close(one.chance, other.chance, 1e-12);
    }
}

#[test]
fn many_early_cards_without_room_for_the_book_cache_their_forecasts() {
    let mut analyzer = Analyzer { cache: MemoryStorage::cache().1, ..analyzer("plain") };
    // It is enough for a sweep from any of these cards, but not for one from the empty card.
    let sweep = |state| Need::Book(analyzer.rules(), BookKind::PackedDistributions, state, 0).bytes();
    let cards = ["ones=3", "twos=6", "fh=25", "ss=30", "ls=40", "sixes=24"].map(|text| card(&analyzer, text));
    let limit = cards.iter().map(|card| sweep(card.state())).max().unwrap();
    analyzer.work.max_memory = limit;
    analyzer.standings(&cards, Accuracy::Full).unwrap();
    assert!(analyzer.cache.items().iter().map(|item| item.kind).eq([CacheKind::Distribution; 6]));
}
