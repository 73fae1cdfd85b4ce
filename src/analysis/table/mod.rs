//! [`Table`] is the solved game as the library exports it. It wraps the solver's `Values` with saving, loading and
//! advice, and keeps a pool of spare turns so that a query allocates no lattice. [`supply`] finds or solves the values,
//! and [`self_check`] tests them in the web app.

mod self_check;
pub(crate) mod supply;

use std::fmt;
use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, OnceLock};

use fearless_simd::Level;

use crate::analysis::{Advice, RankBy};
use crate::game::{Card, Position};
use crate::rules::{Rules, State};
use crate::solver::{Block, Extent, MixedTurn, Pool, Scoring, SolvedTurn, StateAndTotal, Values, Work};
use crate::store::atomic::replace;
use crate::store::{Cache, MemoryCache, table_file};
use crate::text::{Error, ErrorKind, Result, refuse};

/// An endgame counts as so many bytes at least, so that the list of those in memory stays short.
const LEAST_WEIGHT: u64 = 1 << 20;

/// The exact value of every state of one rule set, under best play for expected score.
///
/// The table of a large game, such as Maxi Yatzy, holds only the first turns. A question about a later card solves the
/// rest of the game from that card, in about a fiftieth of the time, and the cards that follow it are then answered at
/// once.
///
/// Threads may share one.
///
/// ```
/// use yahtzee_solver::{Card, Table};
///
/// let table = Table::solve(&"yacht".parse()?)?;
/// let path = std::env::temp_dir().join(format!("yacht-{}.table", std::process::id()));
/// table.save(&path)?;
///
/// let loaded = Table::load(&path)?;
/// assert_eq!(format!("{:.4}", loaded.expect(&Card::new(loaded.rules()))?), "166.9551");
/// # std::fs::remove_file(path).ok();
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
pub struct Table {
    pub(crate) scoring: Arc<Scoring>,
    /// Whether the opening is the whole game.
    is_small: bool,
    opening: OnceLock<Arc<Values>>,
    /// The other values of a large game, by their root and their number.
    others: MemoryCache<(State, usize), Arc<Values>>,
    /// About how many states have been solved for batches, one endgame at a time.
    solved_for_batches: AtomicU64,
    /// Held during a long solve. The tables of one engine share it.
    solving: Arc<Mutex<()>>,
    cache: Cache,
    /// The limit of its engine, within which it keeps values for later.
    max_memory: u64,
    /// Boxed, so that taking one from the pool moves only a pointer.
    turns: Pool<'static, Box<SolvedTurn>>,
    mixed_turns: Pool<'static, Box<MixedTurn>>,
}

impl Table {
    /// Solves the whole game, on all the threads of rayon's current pool.
    ///
    /// # Errors
    /// If the solve would not fit in 2 GiB, which takes a long card with very many spare rolls.
    pub fn solve(rules: &Rules) -> Result<Self, Error> {
        let table = Self::unsolved(rules);
        table.solve_opening(&Work::default())?;
        Ok(table)
    }

    /// Opens a file that [`Table::save`] or the `solve` command wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the file cannot be read, is no table, or has any byte damaged.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let mut file = File::open(path).map_err(|cause| Error::reading(path, &cause))?;
        table_file::read(&mut file, &format!("'{}'", path.display())).map(Self::from_opening)
    }

    /// As [`Table::load`], from a stream that holds one table and then ends.
    ///
    /// # Errors
    /// If the stream fails, is no table, or has any byte damaged.
    pub fn read_from(mut stream: impl Read) -> Result<Self, Error> {
        table_file::read(&mut stream, "the stream").map(Self::from_opening)
    }

    /// Writes the bytes of [`Table::save`] to a stream.
    ///
    /// # Errors
    /// If the stream fails.
    pub fn write_to(&self, mut stream: impl Write) -> Result<(), Error> {
        let opening = self.opening()?;
        let written = table_file::write(&opening, &mut stream).and_then(|()| stream.flush());
        written.map_err(|cause| Error::new(ErrorKind::Write, format!("cannot write the table: {cause}")))
    }

    /// Writes the table with its rules.
    ///
    /// # Errors
    /// If the file cannot be written. An existing file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let opening = self.opening()?;
        replace(path.as_ref(), |out| table_file::write(&opening, out).map(Ok))
    }

    /// The rules that it was solved for.
    pub fn rules(&self) -> &Rules {
        &self.scoring.rules
    }

    /// The expected points still to come on a card, between turns.
    ///
    /// # Errors
    /// If the card is under other rules or, in a large game, its solve would not fit in 2 GiB.
    pub fn expect(&self, card: &Card) -> Result<f64, Error> {
        self.check(card)?;
        self.value(card.state(), &Work::default())
    }

    /// Every legal move, best first.
    ///
    /// # Errors
    /// As [`Table::expect`].
    pub fn advise(&self, position: &Position) -> Result<Advice, Error> {
        self.check(&position.card)?;
        self.rank_moves(position, RankBy::Score, usize::MAX, &Work::default())
    }

    /// A table that solves what it is asked for.
    pub(crate) fn unsolved(rules: &Rules) -> Self {
        Self::with_scoring(Arc::new(Scoring::new(rules, Level::new())))
    }

    fn from_opening(values: Values) -> Self {
        let table = Self::with_scoring(Arc::clone(&values.scoring));
        Self { opening: Arc::new(values).into(), ..table }
    }

    fn with_scoring(scoring: Arc<Scoring>) -> Self {
        let for_mixed_turns = Arc::clone(&scoring);
        Self {
            scoring: Arc::clone(&scoring),
            is_small: !scoring.rules.is_large(),
            opening: OnceLock::new(),
            others: MemoryCache::weighted(u64::MAX, |values| values.bytes().max(LEAST_WEIGHT)),
            solved_for_batches: AtomicU64::new(0),
            solving: Arc::default(),
            cache: Cache::default(),
            max_memory: Work::default().max_memory,
            turns: Pool::new(move || Box::new(SolvedTurn::new(&scoring))),
            mixed_turns: Pool::new(move || Box::new(MixedTurn::new(&for_mixed_turns))),
        }
    }

    /// A new table that shares this one's rules and opening, but none of its other values.
    pub(crate) fn with_same_opening(&self) -> Self {
        Self { opening: self.opening.clone(), ..Self::with_scoring(Arc::clone(&self.scoring)) }
    }

    /// The same table, with the cache, the limit and the lock of an engine.
    pub(crate) fn in_engine(self, cache: Cache, max_memory: u64, solving: Arc<Mutex<()>>) -> Self {
        Self { cache, max_memory, solving, ..self }
    }

    /// What a table file holds.
    pub(crate) fn opening(&self) -> Result<Arc<Values>> {
        self.values(self.rules().start_state(), Extent::Turn, &Work::default())
    }

    pub(crate) fn value(&self, state: State, work: &Work) -> Result<f64> {
        Ok(self.values(state, Extent::Turn, work)?.at(state))
    }

    /// The `wanted` best moves.
    pub(crate) fn rank_moves(&self, position: &Position, by: RankBy, wanted: usize, work: &Work) -> Result<Advice> {
        let values = self.values(position.card.state(), Extent::Turn, work)?;
        Ok(self.with_spare_turn(|expected| {
            values.solve_moves(expected, &Block::of(position.card.state()), position.stage);
            Advice::new(position, expected, by, wanted)
                .with_spare_roll_worth(position, |state| values.spare_roll_worth(state))
        }))
    }

    /// Calls `ask` with the card's turn, solved for the points of that turn alone in its first lane.
    pub(crate) fn with_greedy_turn<R>(&self, card: &Card, ask: impl FnOnce(&SolvedTurn) -> R) -> R {
        self.with_spare_turn(|turn| {
            turn.solve_for_points(&[StateAndTotal { state: card.state(), total: 0 }]);
            ask(turn)
        })
    }

    pub(crate) fn with_spare_turn<R>(&self, job: impl FnOnce(&mut SolvedTurn) -> R) -> R {
        self.turns.with(|turn| job(turn))
    }

    pub(crate) fn with_mixed_turn<R>(&self, job: impl FnOnce(&mut MixedTurn) -> R) -> R {
        self.mixed_turns.with(|turn| job(turn))
    }

    fn check(&self, card: &Card) -> Result<()> {
        if !card.rules().plays_like(self.rules()) {
            let own = self.rules().name();
            let other = card.rules().name();
            refuse!(
                Table,
                "the table is for the rules '{own}', and the card for '{other}'; make it with the table's rules()"
            );
        }
        Ok(())
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Table").field(self.rules()).finish()
    }
}
