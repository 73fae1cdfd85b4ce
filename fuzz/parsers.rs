//! Fuzzes the parser that the variable `PARSER` names. scripts/fuzz.sh runs it.

#![no_main]

use std::sync::LazyLock;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| yahtzee_solver::probes::probe(&PARSER, bytes));
