//! The passes, the sweeps and a query. scripts/benchmark.py times whole processes.
//!
//! It has no harness, since every `cargo test` would have to build one.

#![allow(missing_docs, clippy::unwrap_used, reason = "a benchmark has no callers")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use fearless_simd::Level;
use yahtzee_solver::{Card, Position, Rules, Table};

// The passes are private, so their source is compiled in here.
#[path = "../src/dice"]
#[expect(dead_code, reason = "the passes need only some of it")]
mod dice {
    pub mod lattice;
}
#[path = "../src/solver"]
#[expect(dead_code, reason = "only the passes are measured")]
mod solver {
    mod columns;
    mod faces;
    pub mod lanes;
    pub mod passes;
}
use solver::lanes::{LANES, Lattice};
use solver::passes;

/// The median time of one call, over eleven samples of so many calls.
fn time<R>(calls: u32, mut job: impl FnMut() -> R) -> Duration {
    let mut samples = [(); 11].map(|()| {
        let started = Instant::now();
        (0..calls).for_each(|_| drop(black_box(job())));
        started.elapsed() / calls
    });
    samples.sort();
    samples[samples.len() / 2]
}

fn pass<R>(name: &str, run: fn(Level, usize, &mut Lattice) -> R) {
    let mut lattice = Lattice::zeroed();
    let [baseline, best] =
        [Level::baseline(), Level::new()].map(|level| time(10_000, || run(level, LANES, black_box(&mut lattice))));
    println!(
        "{name:<16} {best:>9.2?}  {:.2} times as fast as with the baseline's vectors",
        baseline.div_duration_f64(best)
    );
}

fn main() {
    pass("average", passes::average);
    pass("maximise", passes::maximise);
    pass("first_roll", passes::first_roll);
    pass("spread", |level, _, lattice| passes::spread(level, lattice));
    let mut official = None;
    for name in ["official", "yatzy", "slots"] {
        let rules: Rules = name.parse().unwrap();
        let (sweep, table) = (time(1, || Table::solve(&rules).unwrap()), Table::solve(&rules).unwrap());
        println!(
            "sweep, {name:<9} {sweep:>9.2?}  {:.2} official ones",
            sweep.div_duration_f64(*official.get_or_insert(sweep))
        );
        let position = Position::new(&Card::new(&rules), "12344".parse().unwrap(), 1).unwrap();
        println!("query, {name:<9} {:>9.2?}", time(1000, || table.advise(black_box(&position)).unwrap()));
    }
}
