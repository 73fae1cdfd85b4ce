#!/usr/bin/env bash
# Builds the web app into web/dist, and perhaps serves it.
set -euo pipefail
cd "$(dirname "$0")/../web"
target=wasm32-unknown-unknown
fail() { echo "page.sh: $*" >&2 && exit 2; }
has_target() { [ -d "$(rustc --print target-libdir --target $target)" ]; }

[[ ${1-} == build || ${1-} == serve ]] || fail "say 'build', or 'serve' to build and serve; 'serve --host' lets a phone on your network in"
command -v cargo >/dev/null || fail "Rust is needed; install it from https://rustup.rs"
command -v npm >/dev/null || fail "Node.js 20.19 or later is needed, with npm; install it from https://nodejs.org"

if ! has_target && ! rustup target add $target 2>/dev/null; then
    own=$PWD/engine/target/rust
    command -v micromamba >/dev/null || [ -d "$own" ] || fail "Rust's $target target is needed; add it with: rustup target add $target"
    [ -x "$own/bin/rustc" ] || micromamba create -qy -p "$own" -c conda-forge rust=1.96.0 rust-std-$target
    PATH=$own/bin:$PATH
fi

[ node_modules -nt package-lock.json ] || npm ci --no-audit --no-fund
(
    cd engine
    RUSTFLAGS='-C target-feature=+simd128' cargo build --locked --release --target $target --target-dir target
    rm -rf ../src/engine/generated
    cargo run --locked --target-dir target --example bind target/$target/release/yahtzee_page.wasm ../src/engine/generated
)
npm run build
[ "$1" = build ] || npx vite preview "${@:2}"
