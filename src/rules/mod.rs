//! Rule sets: their file format, and what they allow and pay.
//!
//! Every other layer asks a [`Rules`] value, and holds no rule of its own. It is built in two steps: `load.rs` merges a
//! preset or a file with any changes into one `RuleFile`, and `resolve.rs` checks that and fills in the defaults.
//!
//! What the rules say:
//!
//! - `state.rs`: the values of play, such as [`BoxId`], [`State`], [`Decision`] and [`Action`].
//! - `turn.rs`: the [`Stage`]s of a turn. `slot_machine.rs`: the reels of Slots. `spare_rolls.rs`: the rolls that a
//!   player carries from turn to turn.
//! - `scoring.rs`: the legal moves, what they pay, and the next state. `order.rs`: the order of the boxes.
//! - `box_definition.rs` and `pattern.rs`: one box, and the dice that it asks for.
//! - `support.rs`: which analyses work under which rules.
//!
//! How rules are read and shown:
//!
//! - `rule_file.rs` and `file_values.rs`: the keys of a rule file, and their types.
//! - `presets.rs`: the built-in rule sets and boxes. `languages.rs`: the names of boxes in several languages.
//! - `describe.rs`: rules in words. `form.rs`: rules as a form for the web app.
//!
//! "Where a change goes" in `docs/architecture.md` lists the steps for each kind of new rule.

mod box_definition;
mod changes;
mod describe;
mod file_values;
mod form;
mod languages;
mod load;
mod order;
mod pattern;
mod presets;
mod resolve;
mod rule_file;
mod scoring;
pub(crate) mod slot_machine;
mod spare_rolls;
mod state;
mod support;
#[cfg(test)]
mod tests;
mod turn;

use std::fmt;
use std::path::Path;
use std::str::FromStr;
use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashMap;

use crate::dice::{Dice, DiceCount};
use crate::text::{Error, Key, Result, fold, list, nearest, quote, refuse};
pub(crate) use box_definition::BoxDefinition;
pub(crate) use file_values::words;
pub(crate) use form::Field;
pub(crate) use languages::{StockName, Term, is_also_person, month_named};
pub(crate) use load::{Opener, embedded_rules, no_files, read_rule_file};
use order::Order;
pub(crate) use presets::{PRESETS, Preset};
use slot_machine::SlotMachine;
pub use slot_machine::Spin;
pub(crate) use slot_machine::{Icon, ReelSource, Stop};
pub(crate) use spare_rolls::MOST_AT_START;
use spare_rolls::SpareRolls;
pub(crate) use state::{Action, BoxId, Boxes, Decision, Entry, Gain, MOST_BOXES, Row, State};
pub(crate) use support::Analysis;
pub(crate) use turn::{AfterKeep, AfterSpin, BonusIcons, Extras, Stage};

words! {
    /// Where an extra Yahtzee may go.
    pub(crate) Joker, "a joker rule" {
        Forced = "forced", Free = "free", Anywhere = "anywhere", KindsFirst = "kinds-first", Maximum = "maximum",
        None = "none",
    }
}

impl Joker {
    /// The rule that this one amounts to. Where the boxes have an order, that order says where a joker goes.
    fn under(self, order: Order) -> Self {
        match self {
            Self::Forced | Self::Free | Self::KindsFirst if order != Order::Any => Self::Anywhere,
            Self::Forced | Self::Free | Self::KindsFirst | Self::Anywhere | Self::Maximum | Self::None => self,
        }
    }
}

/// A rule set. It is cheap to clone.
///
/// It parses from a preset or the path of a rule file, and then any changes.
///
/// ```
/// use yahtzee_solver::Rules;
///
/// let rules: Rules = "official,extra_yahtzee.joker=none,rolls=4".parse()?;
/// assert_eq!(rules.rolls(), 4);
/// assert_eq!(rules.box_ids().last(), Some("chance"));
/// # Ok::<(), yahtzee_solver::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules(Arc<RulesData>);

/// A hash of all that affects play. Names are left out, so rule sets that play alike share their caches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize)]
pub(crate) struct RulesKey(pub(crate) u128);

/// The contents of [`Rules`]. It is aligned so that the `Arc`'s reference count, which threads write, does not share a
/// cache line with the fields that they all read.
#[repr(align(128))]
struct RulesData {
    name: String,
    /// Shown in place of the name, in the web app.
    title: Option<String>,
    description: Option<String>,
    /// The text that parses as these rules, if any does.
    spec: Option<String>,
    /// Whether any part was read from a file or a text, so that `spec` alone does not define the rules.
    needs_file: bool,
    dice: DiceCount,
    rolls: u8,
    spare_rolls: SpareRolls,
    order: Order,
    /// The upper subtotal that wins the upper bonus.
    threshold: u8,
    upper_bonus: u16,
    yahtzee_bonus: u16,
    joker: Joker,
    /// The joker rule as the file states it. Where the boxes have an order, `joker` may differ.
    stated_joker: Joker,
    /// Whether the joker rule also applies when the Yahtzee box holds 0.
    joker_after_zero: bool,
    /// Whether a joker makes any box. If not, it pays as an ordinary roll.
    joker_values: bool,
    box_definitions: Vec<BoxDefinition>,
    machine: Option<SlotMachine>,
    // The fields below are derived from those above, so that hot loops need not compute them.
    spin_chances: [f64; 6],
    yahtzee: Option<BoxId>,
    kinds: Boxes,
    straights: Boxes,
    /// The boxes that every roll makes, such as Chance.
    any_roll: Boxes,
    upper: Boxes,
    /// The boxes that pay more for the first roll.
    first_roll_boxes: Boxes,
    /// The upper box of each face.
    by_face: [Option<BoxId>; 6],
    /// What each hand makes in each box as an ordinary roll.
    points: Vec<Vec<u16>>,
    /// What five alike of each face makes in each box as a joker.
    joker_points: Vec<[u16; 6]>,
    /// Every score that each box can hold, in ascending order.
    scores: Vec<Vec<u16>>,
    /// The boxes, by the folded ids, names and aliases that the rules give them.
    boxes_by_name: FxHashMap<String, BoxId>,
    key: OnceLock<RulesKey>,
}

impl Rules {
    /// Reads the text of a rule file. A path in its `extends` is taken from the current folder.
    ///
    /// # Errors
    /// If the text is not a rule file, or its rules contradict each other or exceed a limit.
    pub fn from_toml(text: &str) -> Result<Self, Error> {
        Self::load_text(text, &load::from_disk)
    }

    /// The rule set's name, with any changes.
    pub fn name(&self) -> &str {
        self.0.title.as_ref().unwrap_or(&self.0.name)
    }

    /// The regular rolls in a turn, without spare rolls and without the extra spin of Slots.
    pub fn rolls(&self) -> u8 {
        self.0.rolls
    }

    /// How many dice are rolled: five or six.
    pub fn dice_count(&self) -> usize {
        self.0.dice.get()
    }

    /// The ids of the boxes, in card order.
    pub fn box_ids(&self) -> impl Iterator<Item = &str> {
        self.0.box_definitions.iter().map(|definition| definition.id.as_str())
    }

    fn new(rule_set: RulesData) -> Self {
        Self(Arc::new(rule_set))
    }

    /// The rules that `spec` names, with a path taken from `folder`.
    pub(crate) fn load(spec: &str, folder: &Path, open: &Opener) -> Result<Self> {
        let (file, needs_file) = load::load(spec, folder, open)?;
        let typed = if needs_file { folder.join(spec.trim()).display().to_string() } else { spec.trim().to_owned() };
        resolve::resolve(&file, Some(typed), needs_file).map(Self::new).map_err(|error| error.within(quote(spec)))
    }

    pub(crate) fn load_text(text: &str, open: &Opener) -> Result<Self> {
        resolve::resolve(&load::load_text(text, open)?, None, true).map(Self::new)
    }

    /// Reads what [`Self::to_toml`] wrote, without using presets, stock boxes or other files. `record` is the path of
    /// the game record that holds the text, if one does.
    pub(crate) fn from_stored(text: &str, record: Option<&Path>) -> Result<Self> {
        // A name without a dot could be a preset's.
        let spec = record
            .map(|path| Path::new(if path.extension().is_some() { "" } else { "." }).join(path).display().to_string());
        resolve::resolve(&rule_file::RuleFile::parse(text)?, spec, true).map(Self::new)
    }

    /// A rule file that spells out every key of the rules that are in use.
    pub(crate) fn to_toml(&self) -> String {
        resolve::to_rule_file(&self.0, true).to_toml()
    }

    pub(crate) fn key(&self) -> RulesKey {
        let text = || resolve::to_rule_file(&self.0, false).to_toml();
        *self.0.key.get_or_init(|| RulesKey(xxhash_rust::xxh3::xxh3_128(text().as_bytes())))
    }

    /// Whether two rule sets differ in names at most.
    pub(crate) fn plays_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.key() == other.key()
    }

    pub(crate) fn description(&self) -> Option<&str> {
        self.0.description.as_deref()
    }

    pub(crate) fn spec(&self) -> Option<&str> {
        self.0.spec.as_deref()
    }

    /// The spec, if it can stand for these rules in a record: it needs no file, and fits on one line without a `#`.
    pub(crate) fn portable_spec(&self) -> Option<&str> {
        self.spec().filter(|spec| !self.0.needs_file && !spec.contains(|c: char| c == '#' || c.is_control()))
    }

    #[inline]
    pub(crate) fn dice(&self) -> DiceCount {
        self.0.dice
    }

    /// Reads a hand of these rules' dice.
    pub(crate) fn read_dice(&self, typed: &str) -> Result<Dice> {
        self.dice().read(typed)
    }

    /// Refuses a hand that has another number of dice.
    pub(crate) fn check_dice(&self, dice: Dice) -> Result<()> {
        if dice.count() != self.dice() {
            let own = self.dice().word();
            refuse!(Dice, "{dice} has {} dice, and the rules '{}' have {own}", dice.count().word(), self.name());
        }
        Ok(())
    }

    pub(crate) fn threshold(&self) -> u8 {
        self.0.threshold
    }

    pub(crate) fn upper_bonus(&self) -> u16 {
        self.0.upper_bonus
    }

    pub(crate) fn yahtzee_bonus(&self) -> u16 {
        self.0.yahtzee_bonus
    }

    #[inline]
    fn machine(&self) -> Option<&SlotMachine> {
        self.0.machine.as_ref()
    }

    /// Where the chances of the spins come from, if there are reels.
    pub(crate) fn reel_source(&self) -> Option<&ReelSource> {
        self.machine().map(|machine| &machine.source)
    }

    pub(crate) fn assumes_reels(&self) -> bool {
        matches!(self.reel_source(), Some(ReelSource::Assumed))
    }

    pub(crate) fn spin_chance(&self, spin: Spin) -> f64 {
        self.0.spin_chances[spin as usize]
    }

    pub(crate) fn boxes(&self) -> Boxes {
        Boxes((1 << self.0.box_definitions.len()) - 1)
    }

    /// Whether two rule sets have the same boxes in the same order, whatever they pay.
    pub(crate) fn has_boxes_of(&self, other: &Self) -> bool {
        self.box_ids().eq(other.box_ids()) && self.0.by_face == other.0.by_face
    }

    pub(crate) fn upper_boxes(&self) -> Boxes {
        self.0.upper
    }

    pub(crate) fn upper_box(&self, face: u8) -> Option<BoxId> {
        self.0.by_face[usize::from(face - 1)]
    }

    pub(crate) fn yahtzee_box(&self) -> Option<BoxId> {
        self.0.yahtzee
    }

    /// What the card calls five alike, as in "Kniffel bonus".
    pub(crate) fn yahtzee_name(&self) -> &str {
        self.0.yahtzee.map_or("Yahtzee", |id| self.box_name(id))
    }

    /// Three of a Kind and Four of a Kind, if the card has them.
    pub(crate) fn of_a_kind_boxes(&self) -> Boxes {
        self.0.kinds
    }

    /// Small Straight and Large Straight, if the card has them.
    pub(crate) fn straights(&self) -> Boxes {
        self.0.straights
    }

    pub(crate) fn box_definition(&self, id: BoxId) -> &BoxDefinition {
        &self.0.box_definitions[id.index()]
    }

    pub(crate) fn box_name(&self, id: BoxId) -> &str {
        &self.box_definition(id).name
    }

    /// The names of some boxes, as in `Ones, Twos and Chance`. `joiner` is the word before the last.
    pub(crate) fn box_names(&self, boxes: Boxes, joiner: &str) -> String {
        list(boxes.iter().map(|id| &self.box_definition(id).name), joiner)
    }

    /// What an ordinary roll makes in a box, without any more for the first roll.
    pub(crate) fn points(&self, id: BoxId, dice: Dice) -> u16 {
        self.0.points[id.index()][dice.index()]
    }

    /// Every score that a box can hold, in ascending order.
    pub(crate) fn scores(&self, id: BoxId) -> &[u16] {
        &self.0.scores[id.index()]
    }

    /// What a box pays, if that is the same whenever it is made.
    pub(crate) fn fixed_pay(&self, id: BoxId) -> Option<u16> {
        if let &[0, points] = self.scores(id) { Some(points) } else { None }
    }

    /// As [`Self::fixed_pay`], but apart from what the first roll adds. It is what a printed card shows beside the box.
    pub(crate) fn usual_pay(&self, id: BoxId) -> Option<u16> {
        match *self.scores(id) {
            [0, later, _] if self.adds_for_first_roll(id) => Some(later),
            _ => self.fixed_pay(id),
        }
    }

    pub(crate) fn box_with_id(&self, id: &str) -> Option<BoxId> {
        self.box_ids().position(|known| known == id).map(BoxId::at)
    }

    /// Finds a box by any of its names. A name that the rules give has priority over a stock name.
    pub(crate) fn known_box(&self, typed: &str) -> Option<BoxId> {
        let folded = fold(typed);
        self.0.boxes_by_name.get(&folded).copied().or_else(|| self.stock_box(StockName::find(&folded)?))
    }

    fn stock_box(&self, name: StockName) -> Option<BoxId> {
        name.maxi_id.and_then(|id| self.box_with_id(id)).or_else(|| self.box_with_id(name.id))
    }

    /// What else may be typed for a box, beside its id and its name. The short form is first.
    pub(crate) fn aliases(&self, id: BoxId) -> impl Iterator<Item = &str> {
        let definition = self.box_definition(id);
        let is_free = move |name: &&str| {
            let folded = fold(name);
            let means_it = || StockName::find(&folded).and_then(|name| self.stock_box(name)) == Some(id);
            !self.0.boxes_by_name.contains_key(&folded) && means_it()
        };
        let stock = StockName::all_for(&definition.id).filter(is_free);
        definition.aliases.iter().map(String::as_str).chain(stock.map(|name| name as &str))
    }

    /// The quickest name to type in a list of boxes, or as a move.
    pub(crate) fn short_name(&self, id: BoxId) -> &str {
        let is_word = |name: &&str| {
            name.chars().all(|letter| letter.is_ascii_alphanumeric()) && name.ends_with(char::is_alphabetic)
        };
        self.aliases(id).next().filter(is_word).unwrap_or(&self.box_definition(id).id)
    }

    pub(crate) fn nearest_box(&self, typed: &str) -> Option<BoxId> {
        let names = |id| {
            let definition = self.box_definition(id);
            [definition.id.as_str(), &definition.name].into_iter().chain(self.aliases(id)).map(move |name| (name, id))
        };
        nearest(typed, self.boxes().iter().flat_map(names))
    }

    /// Finds a box by any of its names. A misspelt name is refused with a suggestion, and never guessed.
    pub(crate) fn find_box(&self, typed: &str) -> Result<BoxId> {
        if let Some(id) = self.known_box(typed) {
            return Ok(id);
        }
        let quoted = quote(typed);
        let name = self.name();
        let ending = format!("-{}", fold(typed));
        let alike: Vec<_> = self.box_ids().filter(|id| id.ends_with(&ending)).map(quote).collect();
        match self.nearest_box(typed) {
            _ if alike.len() > 1 => refuse!(Card, "{quoted} is not a box; did you mean {}?", list(alike, "or")),
            _ if let Some(preset) = Preset::with_box(typed) => {
                let remedy = Key("rules").text(preset.id);
                refuse!(Card; "{quoted} is not a box under the rules '{name}'; choose rules that have it, as in ", remedy)
            }
            Some(near) => refuse!(Card, "{quoted} is not a box; did you mean '{}'?", self.box_definition(near).id),
            None => refuse!(
                Card,
                "{quoted} is not a box under the rules '{name}', which have {}",
                list(self.box_ids(), "and")
            ),
        }
    }

    /// `keep 666`, `score full-house` or `pick bonus`.
    pub(crate) fn action_text(&self, action: Action) -> String {
        match action {
            Action::Score(id) => format!("score {}", self.box_definition(id).id),
            Action::Keep(keep) => format!("keep {keep}"),
            Action::Pick(icon) => format!("pick {icon}"),
        }
    }
}

impl FromStr for Rules {
    type Err = Error;

    fn from_str(spec: &str) -> Result<Self> {
        Self::load(spec, Path::new(""), &load::from_disk)
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_tuple("Rules").field(&self.name()).finish()
    }
}
