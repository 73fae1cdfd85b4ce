//! Builds what a command needs from the shared flags and the environment. Each command receives a [`Context`], and asks
//! it for an engine and for the stated rules.

use std::fs::File;
use std::sync::Arc;

use anyhow::Result;
use clap::{ColorChoice, ValueEnum};

use super::args::{Format, Shared};
use super::cache_folder::CacheFolder;
use super::files::cache_folder;
use super::spelling::{TABLE, default_spec};
use super::watcher::Terminal;
use crate::analysis::Table;
use crate::engine::Engine;
use crate::engine::request::RulesRequest;
use crate::text::{list, refuse};

pub(super) struct Context {
    pub shared: Shared,
    /// Every command and flag, for a shell to complete.
    pub grammar: fn() -> clap::Command,
}

/// An engine that opens the user's rule files and, if it `caches`, uses the cache folder.
pub fn user_engine(caches: bool) -> Engine {
    let engine = Engine::new().with_rule_files(|path| File::open(path));
    match cache_folder().filter(|_| caches) {
        Some(folder) => engine.with_storage(CacheFolder(folder)),
        None => engine,
    }
}

impl Context {
    pub fn new(shared: Shared, grammar: fn() -> clap::Command) -> Result<Self> {
        if let Some(threads) = shared.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        if let Some(path) = &shared.table {
            TABLE.get_or_init(|| path.clone());
        }
        match shared.color {
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
            ColorChoice::Auto => {}
        }
        Ok(Self { shared, grammar })
    }

    pub fn check_format(&self, command: &str, known: &[Format]) -> Result<()> {
        let word = |format: &Format| format.to_possible_value().map(|value| value.get_name().to_owned());
        match self.shared.format.filter(|format| !known.contains(format)).as_ref().and_then(word) {
            Some(format) => {
                refuse!(
                    Usage,
                    "'{command}' has no --format {format}; use {}",
                    list(known.iter().filter_map(word), "or")
                )
            }
            None => Ok(()),
        }
    }

    pub fn rules(&self) -> RulesRequest {
        RulesRequest { rules: self.shared.rules.clone(), rules_toml: None }
    }

    /// An engine on the cache folder and the user's rule files, for a command that has no use for default rules.
    pub fn bare_engine(&self) -> Engine {
        let mut engine = user_engine(true).with_max_memory(self.shared.max_memory);
        engine.work.watcher = Some(Arc::new(Terminal::new(self.shared.quiet)));
        engine
    }

    /// Where `--rules` is not given, its rules are those of `--table`; else `YAHTZEE_RULES`; else the official ones.
    pub fn engine(&self) -> Result<Engine> {
        let engine = self.bare_engine();
        Ok(match (&self.shared.table, default_spec().filter(|_| self.shared.rules.is_none())) {
            (Some(path), _) => engine.with_table(Table::load(path)?),
            (None, Some(spec)) => {
                let rules = RulesRequest { rules: Some(spec), rules_toml: None }.check(&engine);
                engine.with_rules(rules.map_err(|error| error.within("YAHTZEE_RULES"))?)
            }
            (None, None) => engine,
        })
    }

    /// An engine for a single question.
    pub fn one_shot_engine(&self) -> Result<Engine> {
        let mut engine = self.engine()?;
        engine.is_one_shot = true;
        Ok(engine)
    }
}
