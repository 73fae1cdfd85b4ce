//! Binds an engine with its default rules: JSON requests, and the values of batches.

use std::ops::Range;

use numpy::{IntoPyArray, PyArray1, PyReadonlyArrayDyn, PyReadwriteArrayDyn};
use pyo3::prelude::*;
use yahtzee_solver::batch::{Encoding, MOST_SERIAL_ROWS, PositionRow, Positions, StateRow};
use yahtzee_solver::{Card, Engine, Error, Rules, program};

use crate::{SolverError, raised, threads};

pub(crate) type Integers<'py> = PyReadonlyArrayDyn<'py, i64>;

#[pyclass(frozen, module = "_yahtzee_solver.native")]
pub(crate) struct Solver {
    pub(crate) engine: Engine,
    pub(crate) encoding: Encoding,
    rules: Rules,
}

/// Some rows of a batch, as a dict of arrays. Some columns may be left out.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
struct Arrays<'py> {
    filled: Integers<'py>,
    upper: Integers<'py>,
    yahtzee_scored: Integers<'py>,
    #[pyo3(default)]
    spare_rolls: Option<Integers<'py>>,
    #[pyo3(default)]
    dice: Option<Integers<'py>>,
    #[pyo3(default)]
    roll: Option<Integers<'py>>,
    #[pyo3(default)]
    extra_spin: Option<Integers<'py>>,
    #[pyo3(default)]
    spin: Option<Integers<'py>>,
}

/// The [`Arrays`] as Rust slices, which other threads can read. A column that was left out is empty.
struct Columns<'a> {
    /// The numbers of the rows within the whole batch.
    rows: Range<usize>,
    filled: &'a [i64],
    upper: &'a [i64],
    yahtzee_scored: &'a [i64],
    spare_rolls: &'a [i64],
    dice: &'a [i64],
    roll: &'a [i64],
    extra_spin: &'a [i64],
    spin: &'a [i64],
}

#[pymethods]
impl Solver {
    #[new]
    fn new(py: Python, rules: &str, is_toml: bool, max_memory: &str, caches: bool) -> PyResult<Self> {
        let max_memory = parse_size::parse_size(max_memory).map_err(|_| {
            let message = format!("max_memory is {max_memory:?}; give a number of bytes, or a size such as \"6GiB\"");
            SolverError::new_err((message, "usage", "max_memory"))
        })?;
        let rules = py.detach(|| if is_toml { Rules::from_toml(rules) } else { rules.parse() }).map_err(raised)?;
        let engine = program::user_engine(caches).with_rules(rules.clone()).with_max_memory(max_memory);
        Ok(Self { engine, encoding: Encoding::new(&rules), rules })
    }

    fn name(&self) -> &str {
        self.rules.name()
    }

    fn dice_count(&self) -> usize {
        self.rules.dice_count()
    }

    fn box_ids(&self) -> Vec<&str> {
        self.rules.box_ids().collect()
    }

    fn action_names(&self) -> Vec<String> {
        self.encoding.action_names()
    }

    fn observation_columns(&self) -> Vec<(String, i16)> {
        self.encoding.observation_columns()
    }

    /// A request that `needs_only_table` is for the expected score, under the default rules.
    fn ask(&self, py: Python, request: &str, needs_only_table: bool) -> PyResult<String> {
        threads::run(py, &self.engine, needs_only_table && self.is_quick(1), |engine| Ok(engine.ask(request)))
    }

    fn solve_from(&self, py: Python, card: &str) -> PyResult<()> {
        let card = self.card(card)?;
        threads::run(py, &self.engine, false, |engine| engine.solve_from(&card))
    }

    /// `first` is the number of the first row within the whole batch.
    fn state_values(
        &self,
        py: Python,
        first: usize,
        arrays: Arrays,
        mut out: PyReadwriteArrayDyn<f64>,
    ) -> PyResult<()> {
        let columns = arrays.columns(first)?;
        let out = out.as_slice_mut()?;
        threads::run(py, &self.engine, self.is_quick(columns.rows.len()), |engine| {
            engine.state_values(&self.encoding.states(columns.rows.clone(), &|row| columns.state(row))?, out)
        })
    }

    fn action_values(
        &self,
        py: Python,
        first: usize,
        arrays: Arrays,
        mut out: PyReadwriteArrayDyn<f64>,
    ) -> PyResult<()> {
        let columns = arrays.columns(first)?;
        let out = out.as_slice_mut()?;
        threads::run(py, &self.engine, self.is_quick(columns.rows.len()), |engine| {
            engine.action_values(&self.positions(&columns)?, out)
        })
    }

    fn best_actions<'py>(&self, py: Python<'py>, first: usize, arrays: Arrays) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let columns = arrays.columns(first)?;
        let actions = threads::run(py, &self.engine, self.is_quick(columns.rows.len()), |engine| {
            engine.best_actions(&self.positions(&columns)?)
        });
        Ok(actions?.into_pyarray(py))
    }
}

impl Solver {
    pub(crate) fn card(&self, text: &str) -> PyResult<Card> {
        Card::parse(&self.rules, text).map_err(raised)
    }

    /// Whether a batch of so many rows needs no solve of a table, and no thread but the caller's.
    pub(crate) fn is_quick(&self, rows: usize) -> bool {
        rows <= MOST_SERIAL_ROWS && self.engine.is_solved(&self.rules)
    }

    fn positions(&self, columns: &Columns) -> Result<Positions, Error> {
        self.encoding.positions(columns.rows.clone(), &|row| columns.position(row, self.rules.dice_count()))
    }
}

impl Arrays<'_> {
    fn columns(&self, first: usize) -> PyResult<Columns<'_>> {
        fn optional<'a>(array: &'a Option<Integers>) -> PyResult<&'a [i64]> {
            Ok(array.as_ref().map_or(Ok(&[][..]), |array| array.as_slice())?)
        }
        let filled = self.filled.as_slice()?;
        Ok(Columns {
            rows: first..first + filled.len(),
            filled,
            upper: self.upper.as_slice()?,
            yahtzee_scored: self.yahtzee_scored.as_slice()?,
            spare_rolls: optional(&self.spare_rolls)?,
            dice: optional(&self.dice)?,
            roll: optional(&self.roll)?,
            extra_spin: optional(&self.extra_spin)?,
            spin: optional(&self.spin)?,
        })
    }
}

impl Columns<'_> {
    fn state(&self, row: usize) -> StateRow {
        let index = row - self.rows.start;
        StateRow {
            filled: or_zero(self.filled, index),
            upper: or_zero(self.upper, index),
            yahtzee_scored: or_zero(self.yahtzee_scored, index),
            spare_rolls: self.spare_rolls.get(index).copied(),
        }
    }

    fn position(&self, row: usize, dice_count: usize) -> PositionRow {
        let index = row - self.rows.start;
        PositionRow {
            state: self.state(row),
            dice: std::array::from_fn(|die| or_zero(self.dice, index * dice_count + die)),
            roll: or_zero(self.roll, index),
            extra_spin: or_zero(self.extra_spin, index),
            spin: or_zero(self.spin, index),
        }
    }
}

fn or_zero(column: &[i64], index: usize) -> i64 {
    column.get(index).copied().unwrap_or(0)
}
