//! The native half of the Python package. It converts arguments and results, and holds no rule of the game.
//!
//! `solver.rs` binds the engine and its batches, and `games.rs` the seeded games. `threads.rs` runs their work without
//! the GIL. The classes in `packages/yahtzee_solver` are the public interface, and give this module only contiguous
//! `int64` arrays. `packages/_yahtzee_solver/native.pyi` has its Python types.

mod games;
mod solver;
mod threads;

use std::ffi::OsString;

use pyo3::prelude::*;
use yahtzee_solver::{Error, program};

pyo3::import_exception!(yahtzee_solver._error, SolverError);

/// The Python exception for a refusal.
fn raised(error: Error) -> PyErr {
    SolverError::new_err((error.to_string(), error.kind().word(), error.key_name()))
}

/// Runs the `yahtzee` program, and returns its exit status.
#[pyfunction]
fn run_program(py: Python, words: Vec<OsString>) -> u8 {
    py.detach(|| program::run(words))
}

#[pymodule]
fn native(module: &Bound<PyModule>) -> PyResult<()> {
    module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
    module.add_function(wrap_pyfunction!(run_program, module)?)?;
    module.add_class::<solver::Solver>()?;
    module.add_class::<games::Games>()?;
    module.add_class::<games::Rollout>()
}
