//! Rates games of which only the scores are known, such as those of a score sheet. [`Analyzer::season`] sets each total
//! against the distribution of best play and against the other cards of its game. [`Season::players`] sums up each
//! player.

use rustc_hash::FxHashMap;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::forecast::ScoreSource;
use crate::analysis::forecast::stats::Par;
use crate::analysis::sort_descending;
use crate::game::Card;
use crate::notation::Scores;
use crate::notation::season::{ReadingReport, SeasonCard};
use crate::solver::Accuracy;
use crate::text::Result;

pub(crate) struct RatedGame {
    pub(crate) game: SeasonCard,
    /// The final score, or the one to expect.
    pub(crate) end: f64,
    /// The share of best-played games that it beat, if it is finished and the distribution fits in memory.
    pub(crate) beaten: Option<f64>,
    /// Its share of the win, if several players finished the game.
    pub(crate) won: Option<f64>,
}

pub(crate) struct Season {
    /// The earliest first.
    pub(crate) games: Vec<RatedGame>,
    /// Of a new game.
    pub(crate) par: Par,
    pub(crate) reading: ReadingReport,
}

/// One player's finished games.
pub(crate) struct PlayerSeason<'a> {
    /// There is at least one.
    pub(crate) games: Vec<&'a RatedGame>,
    is_order_known: bool,
}

/// How the cards of one game compare.
#[derive(Default)]
struct GameResult {
    players: usize,
    is_unfinished: bool,
    top: u32,
    /// How many have the top score.
    winners: u32,
}

impl GameResult {
    fn add(&mut self, scores: &Scores) {
        let total = scores.total();
        self.players += 1;
        self.is_unfinished |= !scores.is_finished();
        self.winners = if total > self.top { 1 } else { self.winners + u32::from(total == self.top) };
        self.top = self.top.max(total);
    }

    fn share_of(&self, total: u32) -> Option<f64> {
        (self.players > 1 && !self.is_unfinished).then(|| f64::from(total == self.top) / f64::from(self.winners))
    }
}

impl Analyzer {
    /// Rates the games of the wanted players. The other players' cards count only in deciding who has won.
    pub(crate) fn season(
        &self,
        cards: Vec<SeasonCard>,
        reading: ReadingReport,
        is_wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Season> {
        let par = self.par(Card::new(self.rules()), Accuracy::Full)?;
        let mut results = FxHashMap::<usize, GameResult>::default();
        cards.iter().for_each(|card| results.entry(card.game).or_default().add(&card.scores));
        let rate = |game: SeasonCard| {
            let total = game.scores.total();
            Ok(RatedGame {
                end: game.scores.card().map_or(Ok(total.into()), |card| self.expected_final(card))?,
                beaten: par.beaten_by(total).filter(|_| game.scores.is_finished()),
                won: results[&game.game].share_of(total),
                game,
            })
        };
        let games = cards.into_iter().filter(|card| is_wanted(&card.player)).map(rate).collect::<Result<_>>()?;
        Ok(Season { games, par, reading })
    }
}

impl Season {
    /// How many cards are left out of the averages because they have an open box.
    pub(crate) fn unfinished(&self) -> usize {
        self.games.iter().filter(|rated| !rated.game.scores.is_finished()).count()
    }

    /// The highest average first.
    pub(crate) fn players(&self) -> Vec<PlayerSeason<'_>> {
        let mut indices = FxHashMap::default();
        let mut players = Vec::new();
        for rated in self.games.iter().filter(|rated| rated.game.scores.is_finished()) {
            let index = *indices.entry(&rated.game.player).or_insert(players.len());
            if index == players.len() {
                players.push(PlayerSeason { games: Vec::new(), is_order_known: self.reading.order.is_ok() });
            }
            players[index].games.push(rated);
        }
        sort_descending(&mut players, PlayerSeason::average);
        players
    }
}

fn average(games: &[&RatedGame]) -> f64 {
    games.iter().map(|game| game.end).sum::<f64>() / games.len() as f64
}

impl PlayerSeason<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.games[0].game.player
    }

    pub(crate) fn average(&self) -> f64 {
        average(&self.games)
    }

    pub(crate) fn best(&self) -> u32 {
        self.games.iter().map(|rated| rated.game.scores.total()).max().unwrap_or(0)
    }

    /// Whether any of the games has the scores of its boxes, and not only a total.
    pub(crate) fn has_boxes(&self) -> bool {
        self.cards().next().is_some()
    }

    fn cards(&self) -> impl Iterator<Item = &Card> {
        self.games.iter().filter_map(|rated| rated.game.scores.card())
    }

    /// Over the games that have the scores of their boxes.
    pub(crate) fn average_in(&self, source: ScoreSource) -> f64 {
        self.cards().map(|card| f64::from(source.points_on(card))).sum::<f64>() / self.cards().count() as f64
    }

    /// The wins, with ties shared, and the games that had opponents.
    pub(crate) fn wins(&self) -> (f64, usize) {
        let mut wins = 0.0;
        let mut games = 0;
        for share in self.games.iter().filter_map(|game| game.won) {
            wins += share;
            games += 1;
        }
        (wins, games)
    }

    /// The average of the later half of the games, less that of the earlier. It takes two games in a known order.
    pub(crate) fn trend(&self) -> Option<f64> {
        let (earlier, later) = self.games.split_at(self.games.len() / 2);
        (self.is_order_known && !earlier.is_empty()).then(|| average(later) - average(earlier))
    }
}
