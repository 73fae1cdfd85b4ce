//! The passes, the sweeps and a query. scripts/benchmark.py times whole processes.

#![allow(missing_docs, clippy::unwrap_used, reason = "a benchmark has no callers")]

use std::hint::black_box;

use criterion::{Criterion, criterion_group, criterion_main};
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

fn passes(criterion: &mut Criterion) {
    for (name, level) in [("baseline", Level::baseline()), ("best", Level::new())] {
        let (mut group, mut lattice) = (criterion.benchmark_group(format!("passes/{name}")), passes::Lattice::zeroed());
        group.bench_function("average", |bench| bench.iter(|| passes::average(level, black_box(&mut lattice))));
        group.bench_function("maximise", |bench| bench.iter(|| passes::maximise(level, black_box(&mut lattice))));
        group.bench_function("first_roll", |bench| bench.iter(|| passes::first_roll(level, black_box(&mut lattice))));
        group.bench_function("spread", |bench| bench.iter(|| passes::spread(level, black_box(&mut lattice))));
    }
}

fn sweeps(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("sweep");
    for name in ["official", "yatzy", "slots"] {
        let rules: Rules = name.parse().unwrap();
        group.sample_size(10).bench_function(name, |bench| bench.iter(|| Table::solve(&rules).unwrap()));
    }
}

fn queries(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("query");
    for name in ["official", "slots"] {
        let table = Table::solve(&name.parse().unwrap()).unwrap();
        let position = Position::new(&Card::new(table.rules()), "12344".parse().unwrap(), 1).unwrap();
        group.bench_function(name, |bench| bench.iter(|| table.advise(black_box(&position)).unwrap()));
    }
}

criterion_group!(benches, passes, sweeps, queries);
criterion_main!(benches);
