//! The passes, the sweeps and a query. scripts/benchmark.py times whole processes.

#![allow(missing_docs, clippy::unwrap_used, reason = "a benchmark has no callers")]

use std::hint::black_box;

use divan::Bencher;
use fearless_simd::Level;
use yahtzee_solver::{Card, Position, Rules, Table};

// The passes are private, so their source is compiled in here.
#[path = "../src/dice"]
#[expect(dead_code, reason = "the passes need only some of it")]
mod dice {
    pub mod lattice;
}
#[path = "../src/solver/passes.rs"]
#[expect(dead_code, reason = "only the passes are measured")]
mod passes;

const LEVELS: [&str; 2] = ["baseline", "best"];

fn pass<R>(bencher: Bencher, level: &str, run: fn(Level, &mut passes::Lattice) -> R) {
    let (level, mut lattice) =
        (if level == "best" { Level::new() } else { Level::baseline() }, passes::Lattice::zeroed());
    bencher.bench_local(|| run(level, black_box(&mut lattice)));
}

#[divan::bench(args = LEVELS)]
fn pass_average(bencher: Bencher, level: &str) {
    pass(bencher, level, passes::average);
}

#[divan::bench(args = LEVELS)]
fn pass_maximise(bencher: Bencher, level: &str) {
    pass(bencher, level, passes::maximise);
}

#[divan::bench(args = LEVELS)]
fn pass_first_roll(bencher: Bencher, level: &str) {
    pass(bencher, level, passes::first_roll);
}

#[divan::bench(args = LEVELS)]
fn pass_spread(bencher: Bencher, level: &str) {
    pass(bencher, level, passes::spread);
}

#[divan::bench(args = ["official", "yatzy", "slots"], sample_count = 10)]
fn sweep(bencher: Bencher, name: &str) {
    let rules: Rules = name.parse().unwrap();
    bencher.bench_local(|| Table::solve(&rules).unwrap());
}

#[divan::bench(args = ["official", "slots"])]
fn query(bencher: Bencher, name: &str) {
    let table = Table::solve(&name.parse().unwrap()).unwrap();
    let position = Position::new(&Card::new(table.rules()), "12344".parse().unwrap(), 1).unwrap();
    bencher.bench_local(|| table.advise(black_box(&position)).unwrap());
}

fn main() {
    divan::Divan::default().min_time(std::time::Duration::from_secs(1)).config_with_args().main();
}
