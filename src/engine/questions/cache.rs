//! The `cache` command: lists the entries of the engine's storage, and removes them on request. It has no JSON request.

use serde::Serialize;

use crate::engine::{Engine, Reply};
use crate::store::{CacheKind, CachedItem, MOST_BYTES};
use crate::text::{Result, count, size};
use crate::wording::Document;

pub(crate) struct CacheRequest {
    pub(crate) clear: bool,
    /// Where the storage is, for the reader.
    pub(crate) folder: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct CacheReply {
    folder: Option<String>,
    bytes: u64,
    limit: u64,
    cleared: bool,
    entries: Vec<ItemFields>,
}

#[derive(Serialize)]
struct ItemFields {
    kind: CacheKind,
    bytes: u64,
    r#for: String,
}

impl CacheRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<CacheReply> {
        let items = engine.cache.items();
        let fields = |item: &CachedItem| {
            let label = engine.cache.label(item).unwrap_or_else(|| "(unreadable)".to_owned());
            ItemFields { kind: item.kind, bytes: item.bytes, r#for: label }
        };
        let entries = items.iter().map(fields).collect();
        let bytes = items.iter().map(|item| item.bytes).sum();
        if self.clear {
            for item in &items {
                engine.cache.remove(item)?;
            }
        }
        Ok(CacheReply { folder: self.folder, bytes, limit: MOST_BYTES, cleared: self.clear, entries })
    }
}

impl Reply for CacheReply {
    fn write_text(&self, doc: &mut Document) {
        let files = count(self.entries.len(), "file");
        let bytes = size(self.bytes);
        let limit = size(self.limit);
        doc.headline(if self.cleared {
            format!("Removed {files}, {bytes}.")
        } else {
            format!("The cache holds {files}, {bytes} of at most {limit}.")
        });
        doc.line(format_args!("Folder: {}", self.folder.as_deref().unwrap_or("none")));
        if !self.cleared && !self.entries.is_empty() {
            let row = |item: &ItemFields| vec![item.kind.word().to_owned(), size(item.bytes), item.r#for.clone()];
            doc.gap();
            doc.grid(&["<kind", ">size", "<for"], self.entries.iter().map(row));
        }
    }
}
