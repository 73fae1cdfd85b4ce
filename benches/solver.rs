//! Times the sweep and one query, for three rule sets. scripts/benchmark.py times whole processes.
//!
//! It has no harness, since every `cargo test` would have to build one.

#![allow(missing_docs, clippy::unwrap_used, reason = "a benchmark has no callers")]

use std::hint::black_box;
use std::time::{Duration, Instant};

use yahtzee_solver::{Card, Position, Rules, Table};

/// The median time of one call, over eleven samples of so many calls.
fn time<R>(calls: u32, mut job: impl FnMut() -> R) -> Duration {
    let mut samples = [(); 11].map(|()| {
        let started = Instant::now();
        for _ in 0..calls {
            black_box(job());
        }
        started.elapsed() / calls
    });
    samples.sort();
    samples[samples.len() / 2]
}

fn main() {
    let mut official = None;
    for name in ["official", "yatzy", "slots"] {
        let rules: Rules = name.parse().unwrap();
        let sweep = time(1, || Table::solve(&rules).unwrap());
        let table = Table::solve(&rules).unwrap();
        let ratio = sweep.div_duration_f64(*official.get_or_insert(sweep));
        println!("sweep, {name:<9} {sweep:>9.2?}  {ratio:.2} official ones");
        let position = Position::new(&Card::new(&rules), "12344".parse().unwrap(), 1).unwrap();
        println!("query, {name:<9} {:>9.2?}", time(1000, || table.advise(black_box(&position)).unwrap()));
    }
}
