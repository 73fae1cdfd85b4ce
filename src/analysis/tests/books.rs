//! Books, and what is read from them, against brute force; and the same whatever is cached.

use proptest::prelude::*;

use super::brute::BestPlay;
use super::exactness::{endgames, small_rules};
use super::*;
use crate::analysis::forecast::quantized::QuantizedDistributions;
use crate::analysis::goals::method::Method;
use crate::game::Opponents;
use crate::probes::seeded;
use crate::solver::BoxMeans;
use crate::store::{CacheKind, MemoryStorage, Storage};

fn assert_book_agrees(analyzer: &Analyzer, plain: &mut BestPlay, state: State) {
    let book = analyzer.book(BookKind::distributions_for(state), state, 0).unwrap();
    assert_agrees(analyzer, plain, state, &Distribution::new(book.at(state)), &analyzer.box_means(state).unwrap());
}

fn assert_agrees(analyzer: &Analyzer, plain: &mut BestPlay, state: State, scores: &Distribution, means: &BoxMeans) {
    for score in (0..scores.end()).filter(|&score| scores.at(score) > 0.0) {
        let both = [false, true].map(|bonus| plain.future(state).scores.get(&(score, bonus)).copied().unwrap_or(0.0));
        assert_close(scores.at(score), both[0] + both[1], 1e-12);
    }
    assert_close(scores.iter().map(|(_, chance)| chance).sum(), 1.0, 1e-12);
    let mean = plain.mean(StateAndTotal { state, total: 0 }, &f64::from);
    let variance = plain.mean(StateAndTotal { state, total: 0 }, &|points| (f64::from(points) - mean).powi(2));
    assert_close(means.variance(), variance, 1e-9 * (1.0 + variance));

    let future = plain.future(state);
    assert_close(means.upper_bonus(), future.upper_bonus, 1e-9);
    assert_close(means.yahtzee_bonus(), future.yahtzee_bonus, 1e-9);
    let with_bonus = future.scores.iter().filter(|((_, has_bonus), _)| *has_bonus).map(|(_, chance)| chance).sum();
    assert_close(means.another_yahtzee_bonus_chance(), with_bonus, 1e-12);
    for id in analyzer.rules().open(state.row).iter() {
        let in_box = || future.boxes.iter().filter(|((its, _), _)| *its == id);
        let mean_of = |of: &dyn Fn(f64) -> f64| in_box().map(|(&(_, points), it)| it * of(points.into())).sum::<f64>();
        let share = means.of(id);
        let mean = mean_of(&|points| points);
        assert_close(share.mean, mean, 1e-9);
        assert_close(share.zero, mean_of(&|points| f64::from(points == 0.0)), 1e-12);
        assert_close(share.sd().powi(2), mean_of(&|points| (points - mean).powi(2)), 1e-6);
    }
}

proptest! {
    #![proptest_config(seeded(16))]

    #[test]
    fn books_forecasts_and_lookahead_agree_with_brute_force_under_random_rules(text in small_rules(), share in 0.05..0.95) {
        let rules = Rules::from_toml(&text).unwrap();
        let analyzer = analyzer_of(rules.clone());
        let mut plain = BestPlay::new(&rules);
        let start = Card::new(&rules);
        let target = analyzer.final_scores(&start).unwrap().quantile(share);
        let wanted = plain.lookahead(StateAndTotal::of(&start), &|total| f64::from(total >= target));
        assert_close(chance(&analyzer, &start, &Goal::target(target).unwrap().quick_if(true)), wanted, 1e-12);
        assert_book_agrees(&analyzer, &mut plain, start.state());
        plain.states().into_iter().for_each(|state| assert_book_agrees(&analyzer, &mut plain, state));
        for state in plain.states().into_iter().step_by(7).chain([start.state()]) {
            let forecast = analyzer.forecast(state, Accuracy::Full).unwrap();
            assert_agrees(&analyzer, &mut plain, state, &forecast.final_scores(0), &forecast.means);
        }
    }
}

/// The share of first place that a total wins, against scores with these chances.
fn share_of_win(total: u32, opponents: &[Vec<(u32, f64)>], tied: f64) -> f64 {
    let Some((first, rest)) = opponents.split_first() else { return 1.0 / (1.0 + tied) };
    let chance_of =
        |is: fn(&u32, &u32) -> bool| first.iter().filter(|it| is(&it.0, &total)).map(|it| it.1).sum::<f64>();
    chance_of(u32::lt) * share_of_win(total, rest, tied) + chance_of(u32::eq) * share_of_win(total, rest, tied + 1.0)
}

fn finals(plain: &mut BestPlay, card: &Card) -> Vec<(u32, f64)> {
    plain.future(card.state()).scores.iter().map(|(&(points, _), &it)| (card.checked_total() + points, it)).collect()
}

#[test]
fn lookahead_for_the_win_and_the_standings_agree_with_brute_force() {
    for (analyzer, own, other) in endgames() {
        let mut plain = BestPlay::new(analyzer.rules());
        let cards = [own, other, other].map(|text| card(&analyzer, text));
        let all = cards.each_ref().map(|card| finals(&mut plain, card));

        let goal =
            Goal::against(Opponents { cards: cards[1..].to_vec(), scores: vec![68], ..Opponents::default() }).unwrap();
        let opponents = [all[1].clone(), all[2].clone(), vec![(68, 1.0)]];
        let quick = goal.clone().quick_if(true);
        let wanted = plain.lookahead(StateAndTotal::of(&cards[0]), &|total| share_of_win(total, &opponents, 0.0));
        assert_eq!(analyzer.solve_goal(&cards[0], &quick).unwrap().method, Method::Lookahead);
        assert_close(chance(&analyzer, &cards[0], &quick), wanted, 1e-12);
        assert!(wanted > 0.01 && wanted < chance(&analyzer, &cards[0], &goal));

        let standings = analyzer.standings(&cards, Accuracy::Full).unwrap();
        for (seat, standing) in standings.iter().enumerate() {
            let others = [&all[..seat], &all[seat + 1..]].concat();
            assert_close(
                standing.chance,
                plain.mean(StateAndTotal::of(&cards[seat]), &|it| share_of_win(it, &others, 0.0)),
                1e-12,
            );
        }
        assert_close(standings.iter().map(|it| it.chance).sum(), 1.0, 1e-12);
    }
}

const CARDS: [&str; 6] = ["", "y=50", "twos=2 4k=0", "sixes=30 y=0", "twos=4 sixes=6 ls=40", "twos=0 4k=0 ls=0 y=50"];

/// Every number that comes of a book.
fn answers(analyzer: &Analyzer, text: &str) -> Vec<f64> {
    let card = card(analyzer, text);
    let analyzer = Analyzer { recent: Default::default(), ..analyzer.clone() };
    let means = analyzer.box_means(card.state()).unwrap();
    let quick = Goal::target(120).unwrap().quick_if(true);
    let mut all = vec![chance(&analyzer, &card, &quick), means.variance(), means.upper_bonus()];
    all.extend(card.open().iter().map(|id| means.of(id).mean));
    all.extend(analyzer.final_scores_by_book(&card).unwrap().iter().map(|(_, chance)| chance));
    all
}

#[test]
fn answers_have_the_same_bits_with_the_opening_book_and_without() {
    for spec in [SMALL, SMALL_SLOTS] {
        let fresh = analyzer(spec);
        let mut cached = Analyzer { cache: MemoryStorage::cache().1, ..fresh.clone() };
        answers(&cached, "");
        // With no memory to sweep in, an answer can only come from the cache.
        cached.work.max_memory = 0;
        CARDS[..5].iter().for_each(|text| assert_eq!(answers(&cached, text), answers(&fresh, text), "{text}"));
    }
}

#[test]
fn only_an_early_card_has_a_book_built_and_a_damaged_one_is_rebuilt() {
    let (storage, cache) = MemoryStorage::cache();
    let analyzer = Analyzer { cache, ..analyzer(SMALL) };
    let has_book = || analyzer.cache.items().iter().any(|item| item.kind == CacheKind::Book);
    let late = answers(&analyzer, CARDS[4]);
    assert!(!has_book());
    answers(&analyzer, CARDS[2]);
    let mut whole = storage.list();
    let is_book = |(name, _): &(String, u64)| name.ends_with(".book");
    whole.sort();
    assert!(has_book());

    whole
        .iter()
        .filter(|it| is_book(it))
        .for_each(|(name, _)| storage.store(name, &|out| out.write_all(b"YZ")).unwrap());
    assert_eq!(answers(&analyzer, CARDS[4]), late);
    assert!(whole.iter().all(|item| storage.list().contains(item)));
}

#[test]
fn a_quantized_distribution_is_within_its_rounding_of_the_exact_one() {
    for analyzer in [analyzer(SMALL), analyzer(SMALL_SLOTS)] {
        let start = Card::new(analyzer.rules());
        let quantized = QuantizedDistributions::new(&analyzer, &start).unwrap();
        assert!(quantized.measured_bytes() < Need::Quantized(&start).bytes());
        for card in CARDS.map(|text| card(&analyzer, text)) {
            let rounded = quantized.final_scores(StateAndTotal::of(&card));
            let scores = analyzer.final_scores(&card).unwrap();
            (0..=scores.end())
                .for_each(|score| assert_close(rounded.below(score), scores.below(score), 0.51 / 65_535.0));
        }
    }
}

#[test]
fn the_cards_of_a_game_are_not_solved_again() {
    let mut analyzer = analyzer(SMALL);
    let cards = CARDS.map(|text| card(&analyzer, text));
    let chances = |analyzer: &Analyzer| {
        analyzer.standings(&cards, Accuracy::Full).unwrap().iter().map(|it| it.chance).collect::<Vec<_>>()
    };
    let first = chances(&analyzer);
    analyzer.recent.books.trim(0);
    analyzer.work.max_memory = 0;
    assert_eq!(chances(&analyzer), first);
    assert_eq!(
        crate::analysis::memory::first_turn_for_forecast(&cards[0], Accuracy::Full, &analyzer.work),
        analyzer.rules().boxes().len()
    );
}
