//! The solved game, as the library hands it out.

use std::fmt;
use std::path::Path;
use std::sync::Arc;

use super::Advice;
use crate::game::{Card, Position};
use crate::rules::Rules;
use crate::solver::{Block, Pool, Turn, Values, Work};
use crate::store::{self, Durability};
use crate::text::{Error, Result, refuse};

/// The exact value of every state of one rule set, under best play for expected score.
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
    pub(crate) values: Values,
    turns: Pool<'static, Turn>,
}

impl Table {
    /// Solves the whole game, on all the threads of rayon's current pool.
    ///
    /// # Errors
    /// If the table would not fit in 2 GiB, which no rule set of this release comes near.
    pub fn solve(rules: &Rules) -> Result<Self, Error> {
        Values::solve(rules, &Work::default()).map(Self::new)
    }

    /// Opens a file that [`Table::save`] or `yahtzee solve --out` wrote, in this release or an earlier one.
    ///
    /// # Errors
    /// If the file cannot be read, is no table, or has any byte damaged.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Error> {
        store::load(path.as_ref(), &store::rules_of(path.as_ref())?, None).map(Self::new)
    }

    /// Writes the table with its rules.
    ///
    /// # Errors
    /// If the file cannot be written. An existing file is then left as it was.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        store::save(&self.values, path.as_ref(), Durability::Flushed)
    }

    /// The rules that it was solved for.
    pub fn rules(&self) -> &Rules {
        self.values.rules()
    }

    /// The expected points still to come on a card, between turns.
    ///
    /// # Errors
    /// If the card is under other rules.
    pub fn expect(&self, card: &Card) -> Result<f64, Error> {
        self.check(card)?;
        Ok(self.values.at(card.state()))
    }

    /// Every legal move, best first.
    ///
    /// # Errors
    /// If the position is under other rules.
    pub fn advise(&self, position: &Position) -> Result<Advice, Error> {
        self.check(&position.card)?;
        Ok(self.with_turn(&position.card, |turn| Advice::new(position, turn, None)))
    }

    pub(crate) fn new(values: Values) -> Self {
        let sheet = Arc::clone(&values.sheet);
        Self { values, turns: Pool::new(move || Turn::new(&sheet)) }
    }

    /// Lends the card's turn, solved for expected score in its first lane.
    pub(crate) fn with_turn<R>(&self, card: &Card, ask: impl FnOnce(&Turn) -> R) -> R {
        self.with_spare_turn(|turn| {
            self.values.solve_turn(turn, &Block::of(card.state()));
            ask(turn)
        })
    }

    pub(crate) fn with_spare_turn<R>(&self, job: impl FnOnce(&mut Turn) -> R) -> R {
        self.turns.with(job)
    }

    fn check(&self, card: &Card) -> Result<()> {
        if !card.rules().plays_like(self.rules()) {
            let (own, other) = (self.rules().name(), card.rules().name());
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
