//! One module for each question that the engine answers, named after its command.
//!
//! A module declares a request with `request!`. The request's `answer` method checks it, runs the analysis and returns
//! a reply. The reply serialises as the command's JSON, and writes the command's text through `wording/`. The callers
//! are `cli/commands/`, `protocol.rs` and the web app's `views/`.

pub(crate) mod advise;
pub(crate) mod cache;
pub(crate) mod compare;
pub(crate) mod drill;
pub(crate) mod expect;
mod explanation;
pub(crate) mod export;
pub(crate) mod guide;
pub(crate) mod odds;
pub(crate) mod review;
pub(crate) mod rules;
pub(crate) mod simulate;
pub(crate) mod solve;
pub(crate) mod standings;
pub(crate) mod stats;
pub(crate) mod step;
pub(crate) mod tips;
