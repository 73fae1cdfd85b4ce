//! What the shared flags and the environment decide: the rules, the table, the folders and the limits.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Result;
use clap::{ColorChoice, ValueEnum};
use etcetera::BaseStrategy;

use super::args::{Format, Shared};
use super::watcher::Terminal;
use crate::analysis::Table;
use crate::analysis::analyst::Analyst;
use crate::game::{Card, CardRequest};
use crate::rules::{Row, Rules};
use crate::solver::Work;
use crate::store::{self, Cache};
use crate::text::{list, refuse};

pub(super) struct Context {
    pub shared: Shared,
    pub cache: Cache,
    pub work: Work,
}

/// The folder that a variable names, or else ours in one of the platform's folders.
fn folder(variable: &str, standard: fn(&dyn BaseStrategy) -> PathBuf) -> Option<PathBuf> {
    let named = std::env::var_os(variable).filter(|value| !value.is_empty()).map(PathBuf::from);
    named.or_else(|| Some(standard(&etcetera::choose_base_strategy().ok()?).join("yahtzee")))
}

/// Where `play` saves its games. They are the user's data, and never in the cache.
pub(super) fn games_folder() -> Option<PathBuf> {
    folder("YAHTZEE_DATA_DIR", |base| base.data_dir()).map(|data| data.join("games"))
}

pub(super) fn default_spec() -> Option<String> {
    std::env::var_os("YAHTZEE_RULES")
        .map(|spec| spec.to_string_lossy().into_owned())
        .filter(|spec| !spec.trim().is_empty())
}

impl Context {
    pub fn new(shared: Shared) -> Result<Self> {
        if let Some(threads) = shared.threads {
            rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
        }
        match shared.color {
            ColorChoice::Always => anstream::ColorChoice::Always.write_global(),
            ColorChoice::Never => anstream::ColorChoice::Never.write_global(),
            ColorChoice::Auto => {}
        }
        let cache = Cache { folder: folder("YAHTZEE_CACHE_DIR", |base| base.cache_dir()) };
        let work = Work { max_memory: shared.max_memory, watcher: Some(Arc::new(Terminal::new(shared.quiet))) };
        Ok(Self { shared, cache, work })
    }

    pub fn check_format(&self, command: &str, known: &[Format]) -> Result<()> {
        let word = |format: &Format| format.to_possible_value().map(|value| value.get_name().to_owned());
        match self.shared.format.filter(|format| !known.contains(format)).as_ref().and_then(word) {
            Some(format) => refuse!(
                Usage,
                "'{command}' has no --format {format}; use {}",
                list(known.iter().filter_map(word), "or")
            ),
            None => Ok(()),
        }
    }

    /// `--rules`; else those of `--table`; else `YAHTZEE_RULES`; else the official ones.
    pub fn rules(&self) -> Result<Rules> {
        Ok(match (&self.shared.rules, &self.shared.table, default_spec()) {
            (Some(spec), _, _) => spec.parse()?,
            (None, Some(path), _) => store::rules_of(path)?,
            (None, None, Some(spec)) => {
                Rules::load(&spec, Path::new("")).map_err(|error| error.within("YAHTZEE_RULES"))?
            }
            (None, None, None) => "official".parse()?,
        })
    }

    /// Opens `--table`, which has to be for these rules, or else finds or builds their table.
    pub fn analyst(&self, rules: &Rules) -> Result<Analyst> {
        self.analyst_for(rules, None)
    }

    /// With a row, the analyst is quicker to open, and knows the expected scores of that turn alone.
    pub fn analyst_for(&self, rules: &Rules, only: Option<Row>) -> Result<Analyst> {
        let values = match &self.shared.table {
            Some(path) => store::load(path, rules, only)?,
            None => self.cache.values(rules, only, &self.work)?,
        };
        Ok(Analyst { table: Table::new(values), cache: self.cache.clone(), work: self.work.clone() })
    }

    /// The card, under the rules in force.
    pub fn card(&self, request: &CardRequest) -> Result<Card> {
        let (card, foreign) = request.check(&self.rules()?)?;
        if request.card_file.is_some() && card.is_new() {
            self.work.note("the card file has no score in it, so this is a new game");
        }
        let are_default = self.shared.rules.is_none() && self.shared.table.is_none() && default_spec().is_none();
        if let Some(game) = foreign.filter(|_| are_default) {
            self.work.note(&format!(
                "these are the names of a {game} card, but the rules used are 'official' Yahtzee; choose others with --rules"
            ));
        }
        Ok(card)
    }
}
