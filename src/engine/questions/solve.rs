//! The `solve` command: solves a table, even if the cache has it, and lets the caller store it. It has no JSON request.

use std::sync::Arc;

use serde::Serialize;

use super::expect::ExpectReply;
use crate::analysis::Table;
use crate::engine::request::RulesRequest;
use crate::engine::{Engine, Reply};
use crate::game::Card;
use crate::store::CacheKey;
use crate::text::Result;
use crate::wording::{Document, position};

pub(crate) struct SolveRequest<'a> {
    pub(crate) rules: RulesRequest,
    /// Whether the table goes in the cache. The engine's own table, if it was given one, is neither solved nor stored.
    pub(crate) caches: bool,
    /// Gets the table and its name in the cache, and says where it is now kept, if anywhere.
    pub(crate) store: &'a dyn Fn(&Table, &str) -> Result<Option<String>>,
}

#[derive(Serialize)]
pub(crate) struct SolveReply {
    #[serde(flatten)]
    expected: ExpectReply,
    states: usize,
    signature: String,
    file: Option<String>,
}

impl SolveRequest<'_> {
    pub(crate) fn answer(self, engine: &Engine) -> Result<SolveReply> {
        let rules = self.rules.check(engine)?;
        let table = match (&engine.given_table, self.caches) {
            (None, false) => Arc::new(Table::unsolved(&rules)),
            _ => engine.table(&rules)?,
        };
        let values = if engine.given_table.is_some() { table.opening() } else { table.solve_opening(&engine.work) }?;
        let card = Card::new(&rules);
        Ok(SolveReply {
            file: (self.store)(&table, &CacheKey::table(&rules, card.state()).name())?,
            expected: ExpectReply::new(card.clone(), values.at(card.state())),
            states: values.space.len(),
            signature: format!("{:016x}", values.signature()),
        })
    }
}

impl Reply for SolveReply {
    fn write_text(&self, doc: &mut Document) {
        let Self { expected, states, signature, file } = self;
        if let Some(mean) = expected.expected_final {
            doc.headline(format_args!("Best play scores {mean:.7} on average."));
        }
        doc.gap();
        position::rules(doc, expected.card.rules());
        doc.field("States", format_args!("{states} distinct, with the signature {signature}"));
        doc.line(format_args!("Table  {}", file.as_deref().unwrap_or("not stored")));
    }
}
