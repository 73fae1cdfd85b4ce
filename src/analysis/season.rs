//! Games of which only the scores are known, set against play for expected score and against each other.

use rustc_hash::FxHashMap;

use super::analyst::Analyst;
use super::earner::Earner;
use super::stats::Stats;
use crate::game::Card;
use crate::solver::bytes_of;
use crate::text::Result;

/// One card of a score sheet.
pub(crate) struct SheetGame {
    /// Nothing for a sheet that came as text.
    pub(crate) file: Option<String>,
    pub(crate) label: String,
    pub(crate) player: String,
    /// Equal for cards that were played against each other.
    pub(crate) table: (usize, usize),
    pub(crate) card: Card,
}

pub(crate) struct RatedGame {
    pub(crate) game: SheetGame,
    /// The final score, or the one to expect.
    pub(crate) end: f64,
    /// The share of best-played games that it beat, if it is finished.
    pub(crate) beaten: Option<f64>,
    /// Its share of the win, if several players finished the game.
    pub(crate) won: Option<f64>,
}

pub(crate) struct Season {
    /// The earliest first.
    pub(crate) games: Vec<RatedGame>,
    /// Of a new game.
    pub(crate) par: Stats,
}

/// One player's finished games. There is at least one.
pub(crate) struct PlayerSeason<'a>(pub(crate) Vec<&'a RatedGame>);

/// How the cards of one game compare.
#[derive(Default)]
struct TableResult {
    players: usize,
    is_unfinished: bool,
    top: u32,
    /// How many have the top score.
    winners: u32,
}

impl TableResult {
    fn add(&mut self, card: &Card) {
        let total = card.checked_total();
        self.players += 1;
        self.is_unfinished |= !card.is_finished();
        self.winners = if total > self.top { 1 } else { self.winners + u32::from(total == self.top) };
        self.top = self.top.max(total);
    }

    fn share_of(&self, total: u32) -> Option<f64> {
        (self.players > 1 && !self.is_unfinished).then(|| f64::from(total == self.top) / f64::from(self.winners))
    }
}

impl SheetGame {
    /// Only a date that begins with its year can be told from one with the month first.
    fn date(&self) -> Option<&str> {
        let is_date = |word: &&str| {
            word.bytes().map(|it| if it.is_ascii_digit() { b'0' } else { it }).take(10).eq(*b"0000-00-00")
        };
        self.label.split(' ').find(is_date)
    }
}

impl Analyst {
    /// The games of the wanted players. The others' count for who has won.
    pub(crate) fn season(
        &self,
        mut games: Vec<SheetGame>,
        is_wanted: &(dyn Fn(&str) -> bool + Sync),
    ) -> Result<Season> {
        let par = self.stats(Card::new(self.rules()))?;
        if games.iter().all(|game| game.date().is_some()) {
            games.sort_by(|a, b| a.date().cmp(&b.date()));
        }
        let mut tables = FxHashMap::<_, TableResult>::default();
        games.iter().for_each(|game| tables.entry(game.table).or_default().add(&game.card));
        let rate = |game: SheetGame| {
            let total = game.card.checked_total();
            RatedGame {
                end: self.expected_final(&game.card),
                beaten: game.card.is_finished().then(|| par.scores.below(total)),
                won: tables[&game.table].share_of(total),
                game,
            }
        };
        Ok(Season { games: games.into_iter().filter(|game| is_wanted(&game.player)).map(rate).collect(), par })
    }
}

impl Season {
    /// About the memory that so many games hold, with their names.
    pub(crate) fn bytes(games: usize) -> u64 {
        bytes_of::<(SheetGame, RatedGame, [u8; 128])>(games as u64)
    }

    /// The highest average first.
    pub(crate) fn players(&self) -> Vec<PlayerSeason<'_>> {
        let (mut places, mut players) = (FxHashMap::default(), Vec::new());
        for game in self.games.iter().filter(|it| it.game.card.is_finished()) {
            let place = *places.entry(game.game.player.to_lowercase()).or_insert(players.len());
            if place == players.len() {
                players.push(PlayerSeason(Vec::new()));
            }
            players[place].0.push(game);
        }
        // A mean of totals is never negative, so its bits are in its order.
        players.sort_by_cached_key(|player| std::cmp::Reverse(player.average().to_bits()));
        players
    }
}

impl PlayerSeason<'_> {
    pub(crate) fn name(&self) -> &str {
        &self.0[0].game.player
    }

    fn mean(&self, figure: impl Fn(&RatedGame) -> f64) -> f64 {
        self.0.iter().map(|game| figure(game)).sum::<f64>() / self.0.len() as f64
    }

    pub(crate) fn average(&self) -> f64 {
        self.mean(|game| game.end)
    }

    pub(crate) fn best(&self) -> u32 {
        self.0.iter().map(|it| it.game.card.checked_total()).max().unwrap_or(0)
    }

    pub(crate) fn average_in(&self, earner: Earner) -> f64 {
        self.mean(|it| earner.points_on(&it.game.card).into())
    }

    /// The wins, with ties shared, and the games that had opponents.
    pub(crate) fn wins(&self) -> (f64, usize) {
        self.0.iter().filter_map(|game| game.won).fold((0.0, 0), |(wins, games), won| (wins + won, games + 1))
    }

    /// The average of the later half of the games, less that of the earlier.
    pub(crate) fn trend(&self) -> Option<f64> {
        let (earlier, later) = self.0.split_at(self.0.len() / 2);
        (!earlier.is_empty()).then(|| Self(later.to_vec()).average() - Self(earlier.to_vec()).average())
    }
}
