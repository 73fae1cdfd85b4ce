//! From what the user names (a preset or a file, and changes) to one merged patch.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::patch::RuleFile;
use super::stock::STOCK_BOXES;
use crate::text::{Error, ErrorKind, Limit, Result, hint, nearest, quote, read_stream, refuse, word};

pub(crate) struct Preset {
    pub(crate) id: &'static str,
    /// What the web app calls it.
    pub(super) title: &'static str,
    toml: &'static str,
}

macro_rules! presets {
    ($($id:literal: $title:literal,)+) => {
        &[$(Preset { id: $id, title: $title, toml: include_str!(concat!("../../data/rules/", $id, ".toml")) }),+]
    };
}

pub(crate) const PRESETS: &[Preset] = presets! {
    "official": "Standard Yahtzee",
    "free-joker": "Free-joker Yahtzee",
    "no-joker": "No-joker Yahtzee",
    "plain": "Plain Yahtzee",
    "slots": "Yahtzee Slots",
    "yatzy": "Scandinavian Yatzy",
    "yatzy-forced": "Forced Yatzy",
    "yacht": "Classic Yacht",
    "yacht-dice": "Yacht Dice",
};
const MOST_LEVELS: usize = 8;
/// In a path.
const MOST_COMMAS: usize = 64;

/// Gives the text of a rule file. Rules reach no file but through this.
pub(crate) type Opener = dyn Fn(&Path) -> Result<String> + Send + Sync;

/// The opener of `Rules::from_str` and `Rules::from_toml`, which take paths.
pub(super) fn from_disk(path: &Path) -> Result<String> {
    read_rule_file(std::fs::File::open(path), path)
}

pub(crate) fn no_files(path: &Path) -> Result<String> {
    Err(Error::reading(path, &io::Error::other("this engine opens no rule file; give the file's text instead")))
}

pub(crate) fn read_rule_file(opened: io::Result<impl Read>, path: &Path) -> Result<String> {
    read_stream(opened.map_err(|cause| Error::reading(path, &cause))?, path, Limit::RULES)
}

/// The merged patch that `spec` names, with paths taken from `folder`, and whether any file went into it.
pub(super) fn load(spec: &str, folder: &Path, open: &Opener) -> Result<(RuleFile, bool)> {
    Limit::LINE.check(spec.len())?;
    let spec = spec.trim();
    load_parts(spec.split_at(base_end(spec)), folder, open).or_else(|error| {
        // A path may hold commas too.
        let ends = spec.match_indices(',').map(|(comma, _)| comma).take(MOST_COMMAS).chain([spec.len()]);
        let others = ends.filter(|&end| end > base_end(spec) && open(&folder.join(spec[..end].trim())).is_ok());
        load_parts(spec.split_at(others.last().ok_or(error)?), folder, open)
    })
}

fn load_parts((base, changes): (&str, &str), folder: &Path, open: &Opener) -> Result<(RuleFile, bool)> {
    let base = base.trim();
    let changes = split(changes);
    let mut files = Vec::new();
    let mut merged = load_base(base, folder, open, &mut files)?;
    let mut name = merged.name.clone().unwrap_or_default();
    let mut changed = Vec::new();
    for change in changes {
        let patch = parse_change(change, &merged).map_err(|error| error.within(quote(change)))?;
        name = patch.name.clone().unwrap_or_else(|| format!("{name},{change}"));
        changed.extend(patch.boxes.keys().cloned());
        merged.merge(patch);
    }
    check_on_card(&changed, &merged)?;
    merged.name = Some(name);
    Ok((merged, !files.is_empty()))
}

/// A box cannot be added by itself, so one who tries is shown the whole card to write.
fn parse_change(change: &str, merged: &RuleFile) -> Result<RuleFile> {
    RuleFile::parse_change(change).or_else(|error| {
        let (key, value) = change.split_once('=').unwrap_or_default();
        let is_list = key.trim() == "card" && value.trim().starts_with('[');
        if is_list || key.trim_end_matches(['+', '-', ' ']) != "card" {
            return Err(error);
        }
        let id = word(value.trim_matches(['[', ']', '"', ' ']));
        refuse!(Rules, "'card' lists every box, as in {}", card_with(merged, &id))
    })
}

/// The card with a box on it, if that is defined, as a change and a file both take it.
fn card_with(merged: &RuleFile, id: &String) -> String {
    let card = merged.card.as_deref().unwrap_or_default();
    let added = Some(id).filter(|id| merged.boxes.contains_key(*id) && !card.contains(id));
    format!("card=[{}]", card.iter().chain(added).map(|id| format!("\"{id}\"")).collect::<Vec<_>>().join(","))
}

/// The merged patch of a rule file's text, which has no file to take a name from.
pub(super) fn load_text(text: &str, open: &Opener) -> Result<RuleFile> {
    Limit::RULES.check(text.len())?;
    extend(RuleFile::parse(text)?, "house rules", Path::new(""), open, &mut Vec::new())
}

/// The rule file inside a game record: its lines that begin with `|`.
pub(crate) fn carried_rules(record: &str) -> String {
    record.lines().filter_map(|line| line.trim_start().strip_prefix('|')).flat_map(|rule| [rule, "\n"]).collect()
}

/// Where the preset or the path ends, unless it is a path with commas that is no `.toml` file's.
fn base_end(spec: &str) -> usize {
    let lower = spec.to_ascii_lowercase();
    let path_end =
        lower.find(".toml,").or(lower.strip_suffix(".toml").filter(|path| !path.contains('=')).map(str::len));
    path_end.map(|end| end + ".toml".len()).or(spec.find(',')).unwrap_or(spec.len())
}

/// Splits at the commas that are outside brackets, braces and quotes.
fn split(changes: &str) -> Vec<&str> {
    let mut depth = 0i32;
    let mut quoted = false;
    let changes = changes.split(|symbol| {
        quoted ^= symbol == '"';
        if !quoted {
            depth += i32::from(matches!(symbol, '[' | '{')) - i32::from(matches!(symbol, ']' | '}'));
        }
        symbol == ',' && depth == 0 && !quoted
    });
    changes.map(str::trim).filter(|change| !change.is_empty()).collect()
}

/// `files` holds the files that are being read, each of which extends the next.
fn load_base(base: &str, folder: &Path, open: &Opener, files: &mut Vec<PathBuf>) -> Result<RuleFile> {
    if let Some(preset) = PRESETS.iter().find(|preset| preset.id == word(base)) {
        return extend(RuleFile::parse(preset.toml)?, preset.id, folder, open, files);
    }
    let path = folder.join(base);
    if files.contains(&path) {
        refuse!(Rules, "{} extends itself; a chain of 'extends' must end, as at \"official\"", quote(base));
    }
    let text = match open(&path) {
        Err(error) if error.kind() == ErrorKind::Read && base.contains('=') => {
            refuse!(Rules, "{} is a change; name the rules to change first, as in official,{base}", quote(base))
        }
        Err(error) if error.kind() == ErrorKind::Read && !base.contains(['.', '/', '\\']) => {
            if open(&path.with_extension("toml")).is_ok() {
                refuse!(Rules, "{} is not a preset; for the file, write {base}.toml", quote(base));
            }
            let names: Vec<&str> = PRESETS.iter().map(|preset| preset.id).collect();
            refuse!(Rules, "{} is not a preset; {}, or the path of a .toml file", quote(base), hint(base, &names))
        }
        text => text?,
    };
    files.push(path.clone());
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let carried = Some(carried_rules(&text)).filter(|_| text.lines().any(|line| line.starts_with("format:")));
    let extended = RuleFile::parse(carried.as_ref().unwrap_or(&text)).and_then(|patch| {
        if patch.extends.is_some() && files.len() > MOST_LEVELS {
            refuse!(Limit, "the limit is {MOST_LEVELS} levels of 'extends'; does a file extend itself?");
        }
        extend(patch, &name, path.parent().unwrap_or(folder), open, files)
    });
    extended.map_err(|error| error.within(path.display().to_string()))
}

fn extend(
    mut patch: RuleFile,
    default_name: &str,
    folder: &Path,
    open: &Opener,
    files: &mut Vec<PathBuf>,
) -> Result<RuleFile> {
    let mut merged = match patch.extends.take() {
        Some(base) => load_base(&base, folder, open, files)?,
        None if patch.card.is_some() => RuleFile::parse(STOCK_BOXES)?,
        None => refuse!(Rules, "these rules have no boxes; begin with extends = \"official\", or list a card = [...]"),
    };
    let changed: Vec<String> = patch.boxes.keys().cloned().collect();
    patch.name.get_or_insert_with(|| default_name.to_owned());
    merged.merge(patch);
    check_on_card(&changed, &merged)?;
    Ok(merged)
}

/// A change to a box that is not in play would do nothing, so it is a slip.
fn check_on_card(changed: &[String], merged: &RuleFile) -> Result<()> {
    let card: Vec<&str> = merged.card.iter().flatten().map(String::as_str).collect();
    let Some(id) = changed.iter().find(|id| !card.contains(&id.as_str())) else { return Ok(()) };
    let near = nearest(id, card.iter().map(|&it| (it, it)));
    let lead = near.map_or("to".to_owned(), |near| format!("did you mean '{near}'? To"));
    refuse!(Rules, "box {} is not on the card; {lead} add it, write {}", quote(id), card_with(merged, id))
}
