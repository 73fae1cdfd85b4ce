#!/usr/bin/env bash
# Fuzzes each parser through src/probes.rs. Usage: scripts/fuzz.sh [SECONDS FOR EACH] [PARSER...]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-120}
parsers=("${@:2}")
[ ${#parsers[@]} -gt 0 ] || parsers=(dice card sheet workbook rules record request table)
# The crate has no unsafe code, so panics and failed assertions are all there is to find: coverage needs no sanitiser.
# With a target named, build scripts and macros go without these flags.
host=$(rustc --print host-tuple)
coverage=$(printf ' -Cllvm-args=-sanitizer-coverage-%s' level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module$coverage" \
    cargo build --release --manifest-path fuzz/Cargo.toml --example parsers --target "$host" --target-dir fuzz/target
mkdir -p fuzz/artifacts

for parser in "${parsers[@]}"; do
    corpus=fuzz/corpus/$parser
    mkdir -p "$corpus"
    case $parser in
        dice) echo 'keep [1, 2, 3, 4, 4]' >"$corpus/seed" ;;
        sheet) cp data/cards/* tests/sheets/* "$corpus" ;;
        workbook) cp tests/sheets/cells.xml "$corpus" ;;
        card) echo '_2__5_TF__LYC;15- total=103' >"$corpus/short" && echo 'y=50 fh: 25, yahtzee-bonus=1' >"$corpus/paper" ;;
        rules) cp tests/formats/1/resolved.toml "$corpus" && echo 'rolls=4,card=[ones,yahtzee],slots.tally={none=9}' >"$corpus/changes" ;;
        record) cp data/games/* tests/formats/*/*.txt "$corpus" ;;
        request) split -l 1 fuzz/requests.jsonl "$corpus/seed-" ;;
        table) cp tests/formats/1/*.table "$corpus" ;;
    esac
    PARSER=$parser "fuzz/target/$host/release/examples/parsers" "$corpus" \
        -artifact_prefix=fuzz/artifacts/ -max_total_time="$seconds" -timeout=5
done
