//! One module for each command: its flags, its examples, and `run`.

pub(super) mod advise;
pub(super) mod cache;
pub(super) mod compare;
pub(super) mod completions;
pub(super) mod drill;
pub(super) mod engine;
pub(super) mod expect;
pub(super) mod export;
pub(super) mod odds;
pub(super) mod play;
pub(super) mod reels;
pub(super) mod review;
pub(super) mod rules;
pub(super) mod simulate;
pub(super) mod solve;
pub(super) mod stats;
