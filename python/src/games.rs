//! Binds the seeded games: `Games` for the environments, and `Rollout` for marking and sampling.

use numpy::ndarray::Array2;
use numpy::{Element, IntoPyArray, PyArray1, PyArray2};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use yahtzee_solver::batch::{self, Encoding, MOST_SERIAL_ROWS, Observations};
use yahtzee_solver::{Engine, Error, program};

use crate::solver::{Integers, Solver};
use crate::{raised, threads};

type Column<'py, T> = Bound<'py, PyArray1<T>>;
type Rows<'py, T> = Bound<'py, PyArray2<T>>;

/// What a policy is shown: an observation and a mask for each game.
#[derive(IntoPyObject)]
struct ObservationArrays<'py>(Rows<'py, i16>, Rows<'py, i8>);

/// The arrays that a step gives, with a row for each game. It becomes a dict.
#[derive(IntoPyObject)]
struct Step<'py> {
    observation: Rows<'py, i16>,
    action_mask: Rows<'py, i8>,
    reward: Column<'py, f64>,
    terminated: Column<'py, bool>,
    illegal: Column<'py, bool>,
    score: Column<'py, i64>,
    loss: Option<Column<'py, f64>>,
}

#[pyclass(module = "_yahtzee_solver.native")]
pub(crate) struct Games {
    solver: Py<Solver>,
    games: batch::Games,
    count: usize,
}

#[pyclass(module = "_yahtzee_solver.native")]
pub(crate) struct Rollout {
    solver: Py<Solver>,
    rollout: batch::Rollout,
}

#[pymethods]
impl Games {
    /// New games or, with the text from `save`, those games.
    #[new]
    fn new(py: Python, solver: Py<Solver>, card: &str, count: usize, saved: Option<&str>) -> PyResult<Self> {
        let start = solver.get().card(card)?;
        let games = py.detach(|| match saved {
            Some(saved) => batch::Games::restore(&start, saved),
            None => batch::Games::new(&start, 0, count),
        });
        let games = games.map_err(raised)?;
        Ok(Self { solver, count: games.totals().count(), games })
    }

    fn save(&self) -> String {
        self.games.save()
    }

    fn texts(&self) -> Vec<String> {
        program::game_texts(&self.games)
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<ObservationArrays<'py>> {
        let solver = self.solver.get();
        let is_quick = self.count <= MOST_SERIAL_ROWS;
        let observations = threads::run(py, &solver.engine, is_quick, |_| Ok(self.games.observe()))?;
        ObservationArrays::new(py, &solver.encoding, observations)
    }

    fn scores<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        PyArray1::from_iter(py, self.games.totals().map(i64::from))
    }

    fn reset(&mut self, py: Python, seed: Option<u64>) {
        py.detach(|| self.games.reset(seed));
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: Integers,
        restarts: bool,
        with_loss: bool,
    ) -> PyResult<Step<'py>> {
        let actions = actions.as_slice()?;
        let solver = self.solver.get();
        let is_quick = if with_loss { solver.is_quick(self.count) } else { self.count <= MOST_SERIAL_ROWS };
        let games = &mut self.games;
        let (losses, results, observations) = threads::run(py, &solver.engine, is_quick, |engine| {
            let losses = with_loss.then(|| games.losses(engine, actions)).transpose()?;
            Ok((losses, games.step(actions, restarts)?, games.observe()))
        })?;
        let ObservationArrays(observation, action_mask) = ObservationArrays::new(py, &solver.encoding, observations)?;
        Ok(Step {
            observation,
            action_mask,
            reward: PyArray1::from_iter(py, results.iter().map(|result| result.reward.into())),
            terminated: PyArray1::from_iter(py, results.iter().map(|result| result.has_ended)),
            illegal: PyArray1::from_iter(py, results.iter().map(|result| result.is_illegal)),
            score: self.scores(py),
            loss: losses.map(|losses| losses.into_pyarray(py)),
        })
    }
}

#[pymethods]
impl Rollout {
    /// Plays the games numbered from `first` up to `end`.
    #[new]
    fn new(py: Python, solver: Py<Solver>, card: &str, seed: u64, first: u64, end: u64) -> PyResult<Self> {
        let start = solver.get().card(card)?;
        let begin = |engine: &Engine| batch::Rollout::new(engine, &start, seed, first..end);
        Ok(Self { rollout: threads::run(py, &solver.get().engine, false, begin)?, solver })
    }

    fn is_over(&self) -> bool {
        self.rollout.is_over()
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<ObservationArrays<'py>> {
        let solver = self.solver.get();
        let observations = threads::run(py, &solver.engine, false, |_| Ok(self.rollout.positions().observe()))?;
        ObservationArrays::new(py, &solver.encoding, observations)
    }

    fn numbers<'py>(&self, py: Python<'py>) -> Column<'py, i64> {
        PyArray1::from_iter(py, self.rollout.numbers().map(u64::cast_signed))
    }

    fn play(&mut self, py: Python, actions: Integers, marks: bool) -> PyResult<()> {
        let actions = actions.as_slice()?;
        let rollout = &mut self.rollout;
        threads::run(py, &self.solver.get().engine, false, |engine| -> Result<(), Error> {
            if marks { rollout.play_and_mark(engine, actions) } else { rollout.play(actions) }
        })
    }

    /// The report as JSON, and as text.
    fn report(&self) -> PyResult<(String, String)> {
        let report = self.rollout.report().map_err(raised)?;
        Ok((report.to_json(), program::report_text(&report)))
    }
}

impl<'py> ObservationArrays<'py> {
    fn new(py: Python<'py>, encoding: &Encoding, observations: Observations) -> PyResult<Self> {
        let numbers = rows(py, observations.numbers, encoding.observation_length())?;
        Ok(Self(numbers, rows(py, observations.masks, encoding.action_count())?))
    }
}

fn rows<T: Element>(py: Python<'_>, numbers: Vec<T>, width: usize) -> PyResult<Rows<'_, T>> {
    let array = Array2::from_shape_vec((numbers.len() / width, width), numbers);
    Ok(array.map_err(|cause| PyValueError::new_err(cause.to_string()))?.into_pyarray(py))
}
