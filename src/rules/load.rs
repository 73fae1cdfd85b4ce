//! Loads what the user names into one merged [`RuleFile`].
//!
//! A spec is a preset or the path of a file, followed by any changes, as in `official,rolls=4`. [`load`] follows the
//! chain of `extends`, and merges each file and then each change over what came before. `Rules::load` is the caller.

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::presets::{PRESETS, STOCK_BOXES};
use super::rule_file::RuleFile;
use crate::text::{Error, ErrorKind, Limit, Result, hint, nearest, quote, read_stream, refuse, word};

/// The longest chain of `extends`.
const MOST_LEVELS: usize = 8;
/// The most commas in a path.
const MOST_COMMAS: usize = 64;

/// Returns the text of a rule file. Loading reads files only through this, so a front end can forbid them.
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

/// Returns the merged rule file that `spec` names, and whether any file was read. Paths are relative to `folder`.
pub(super) fn load(spec: &str, folder: &Path, open: &Opener) -> Result<(RuleFile, bool)> {
    Limit::LINE.check(spec.len())?;
    let spec = spec.trim();
    let usual_end = base_end(spec);
    let error = match load_parts(&spec[..usual_end], &spec[usual_end..], folder, open) {
        Err(error) => error,
        loaded => return loaded,
    };
    // A path may hold commas too, so try the longest start of the spec that names a file.
    let ends = spec.match_indices(',').map(|(comma, _)| comma).take(MOST_COMMAS).chain([spec.len()]);
    let file_ends = ends.filter(|&end| end > usual_end && open(&folder.join(spec[..end].trim())).is_ok());
    let (base, changes) = spec.split_at(file_ends.last().ok_or(error)?);
    load_parts(base, changes, folder, open)
}

fn load_parts(base: &str, changes: &str, folder: &Path, open: &Opener) -> Result<(RuleFile, bool)> {
    let base = base.trim();
    let changes = split_changes(changes);
    let mut files = Vec::new();
    let mut merged = load_base(base, folder, open, &mut files)?;
    let mut name = merged.name.clone().unwrap_or_default();
    let mut changed = Vec::new();
    for change in changes {
        let file = parse_change(change, &merged).map_err(|error| error.within(quote(change)))?;
        name = file.name.clone().unwrap_or_else(|| format!("{name},{change}"));
        changed.extend(file.boxes.keys().cloned());
        merged.merge(file);
    }
    check_boxes_are_on_card(&changed, &merged)?;
    merged.name = Some(name);
    Ok((merged, !files.is_empty()))
}

/// Parses one change. A change cannot add a single box to the card, so an attempt is refused with the whole list to
/// write.
fn parse_change(change: &str, merged: &RuleFile) -> Result<RuleFile> {
    RuleFile::parse_change(change).or_else(|error| {
        let (key, value) = change.split_once('=').unwrap_or_default();
        let is_list = key.trim() == "card" && value.trim().starts_with('[');
        if is_list || key.trim_end_matches(['+', '-', ' ']) != "card" {
            return Err(error);
        }
        let id = word(value.trim_matches(['[', ']', '"', ' ']));
        refuse!(Rules, "'card' lists every box, as in {}", card_setting_with(merged, &id))
    })
}

/// The text `card=[...]` with one more box, if that box is defined. It is valid both as a change and in a file.
fn card_setting_with(merged: &RuleFile, id: &String) -> String {
    let card = merged.card.as_deref().unwrap_or_default();
    let added = Some(id).filter(|id| merged.boxes.contains_key(*id) && !card.contains(id));
    format!("card=[{}]", card.iter().chain(added).map(|id| format!("\"{id}\"")).collect::<Vec<_>>().join(","))
}

/// Loads the text of a rule file. It has no file name, so its default name is "house rules".
pub(super) fn load_text(text: &str, open: &Opener) -> Result<RuleFile> {
    Limit::RULES.check(text.len())?;
    merge_onto_base(RuleFile::parse(text)?, "house rules", Path::new(""), open, &mut Vec::new())
}

/// The rule file inside a game record: its lines that begin with `|`.
pub(crate) fn embedded_rules(record: &str) -> String {
    record.lines().filter_map(|line| line.trim_start().strip_prefix('|')).flat_map(|rule| [rule, "\n"]).collect()
}

/// Where the preset or the path of a spec ends. This is wrong for a path that has commas and does not end in `.toml`,
/// which [`load`] tries next.
fn base_end(spec: &str) -> usize {
    let lower = spec.to_ascii_lowercase();
    if let Some(extension) = lower.find(".toml,") {
        return extension + ".toml".len();
    }
    if lower.ends_with(".toml") && !lower.contains('=') {
        return spec.len();
    }
    spec.find(',').unwrap_or(spec.len())
}

/// Splits at the commas that are outside brackets, braces and quotes.
fn split_changes(changes: &str) -> Vec<&str> {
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
        return merge_onto_base(RuleFile::parse(preset.toml)?, preset.id, folder, open, files);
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
    let is_game_record = text.lines().any(|line| line.starts_with("format:"));
    let text = if is_game_record { embedded_rules(&text) } else { text };
    let extended = RuleFile::parse(&text).and_then(|file| {
        if file.extends.is_some() && files.len() > MOST_LEVELS {
            refuse!(Limit, "the limit is {MOST_LEVELS} levels of 'extends'; does a file extend itself?");
        }
        merge_onto_base(file, &name, path.parent().unwrap_or(folder), open, files)
    });
    extended.map_err(|error| error.within(path.display().to_string()))
}

/// Merges a file over the one that it extends, or else over the stock boxes.
fn merge_onto_base(
    mut file: RuleFile,
    default_name: &str,
    folder: &Path,
    open: &Opener,
    files: &mut Vec<PathBuf>,
) -> Result<RuleFile> {
    let mut merged = match file.extends.take() {
        Some(base) => load_base(&base, folder, open, files)?,
        None if file.card.is_some() => RuleFile::parse(STOCK_BOXES)?,
        None => refuse!(Rules, "these rules have no boxes; begin with extends = \"official\", or list a card = [...]"),
    };
    let changed: Vec<String> = file.boxes.keys().cloned().collect();
    file.name.get_or_insert_with(|| default_name.to_owned());
    merged.merge(file);
    check_boxes_are_on_card(&changed, &merged)?;
    Ok(merged)
}

/// Refuses a change to a box that is not on the card, since it would do nothing.
fn check_boxes_are_on_card(changed: &[String], merged: &RuleFile) -> Result<()> {
    let card: Vec<&str> = merged.card.iter().flatten().map(String::as_str).collect();
    let Some(id) = changed.iter().find(|id| !card.contains(&id.as_str())) else { return Ok(()) };
    let near = nearest(id, card.iter().map(|&known| (known, known)));
    let lead = near.map_or("to".to_owned(), |near| format!("did you mean '{near}'? To"));
    refuse!(Rules, "box {} is not on the card; {lead} add it, write {}", quote(id), card_setting_with(merged, id))
}
