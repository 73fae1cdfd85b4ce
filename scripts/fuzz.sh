#!/usr/bin/env bash
# Fuzzes each parser through src/probes.rs. Usage: scripts/fuzz.sh [SECONDS FOR EACH] [PARSER...]
set -euo pipefail
cd "$(dirname "$0")/.."
seconds=${1:-120}
parsers=("${@:2}")
[ ${#parsers[@]} -gt 0 ] || parsers=(dice card rules record request table)
# cargo-fuzz passes flags that a stable compiler takes only with this.
export RUSTC_BOOTSTRAP=1
cargo fuzz --version >/dev/null 2>&1 || cargo install cargo-fuzz --locked

for parser in "${parsers[@]}"; do
    corpus=fuzz/corpus/$parser
    mkdir -p "$corpus"
    case $parser in
        dice) echo 'keep [1, 2, 3, 4, 4]' >"$corpus/seed" ;;
        card) cp data/cards/* "$corpus" && echo '_2__5_TF__LYC;15- total=103' >"$corpus/short" && echo 'y=50 fh: 25, yahtzee-bonus=1' >"$corpus/paper" ;;
        rules) cp tests/formats/1/resolved.toml "$corpus" && echo 'rolls=4,card=[ones,yahtzee],slots.tally={none=9}' >"$corpus/changes" ;;
        record) cp data/games/* tests/formats/1/*.txt "$corpus" ;;
        request) echo '{"dice":"12344","rolls_left":1,"open":["ls","6s"],"upper":45,"yahtzee":0,"total":150,"against":["y=50"],"spin":null}' >"$corpus/seed" ;;
        table) cp tests/formats/1/*.table "$corpus" ;;
    esac
    # The crate has no unsafe code, so panics and failed assertions are all there is to find, and no sanitiser is needed.
    PARSER=$parser cargo fuzz run --sanitizer none --debug-assertions parsers "$corpus" -- -max_total_time="$seconds" -timeout=5
done
