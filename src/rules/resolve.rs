//! From a merged patch to a rule set that means something.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::category::{BoxDefinition, Pay};
use super::patch::{BoxPatch, RuleFile, Slots};
use super::pattern::Pattern;
use super::slot_machine::{OnZero, ReelSource, SlotMachine};
use super::values::Bounded;
use super::{BoxId, Boxes, Definition, Joker, MOST_BOXES, Order};
use crate::dice::Dice;
use crate::text::{Result, fold, hint, plain, quote, refuse};

/// A key that is missing takes its default here. A key that is added later must default to the behaviour without
/// it, since tables and records hold rules as text.
pub(super) fn resolve(patch: &RuleFile, spec: Option<String>, needs_file: bool) -> Result<Definition> {
    let categories = categories(patch)?;
    let find = |id: &str| categories.iter().position(|category| category.id == id).map(BoxId::at);
    let mut by_face = [None; 6];
    for (place, face) in categories.iter().enumerate().filter_map(|(place, it)| Some((place, it.face()?))) {
        if by_face[usize::from(face - 1)].replace(BoxId::at(place)).is_some() {
            refuse!(Rules, "two boxes count the face {face}; the upper section has one box for a face at most");
        }
    }
    let machine = patch.slots.as_ref().map(machine).transpose()?;
    let extra = &patch.extra_yahtzee;
    let order = patch.order.unwrap_or(Order::Any);
    if order != Order::Any && machine.is_some() {
        refuse!(
            Rules,
            "an order does not go with [slots], whose Yahtzee icon fills its box in any turn; leave one out"
        );
    }
    let stated_joker = extra.joker.unwrap_or(Joker::None);
    let joker = match stated_joker {
        joker if joker == Joker::None || order == Order::Any => joker,
        // It is the order that says where the roll goes.
        _ => Joker::Anywhere,
    };
    let mut definition = Definition {
        name: plain(patch.name.as_deref().unwrap_or_default()),
        title: None,
        description: patch.description.as_deref().map(plain),
        spec,
        needs_file,
        rolls: patch.rolls.map_or(3, |rolls| rolls.0 as u8),
        order,
        threshold: patch.upper_bonus.threshold.map_or(63, |threshold| threshold.0 as u8),
        upper_bonus: patch.upper_bonus.points.map_or(0, |points| points.0 as u16),
        yahtzee_bonus: extra.bonus.map_or(0, |points| points.0 as u16),
        joker,
        stated_joker,
        joker_after_zero: extra.joker_after_zero.unwrap_or(true),
        joker_values: extra.joker_values.unwrap_or(true),
        spin_chances: machine.as_ref().map_or([0.0; 6], |machine| machine.source.chances()),
        machine,
        yahtzee: find("yahtzee"),
        kinds: ["three-of-a-kind", "four-of-a-kind"].into_iter().filter_map(find).collect(),
        straights: ["small-straight", "large-straight"].into_iter().filter_map(find).collect(),
        any_roll: Boxes::default(),
        upper: by_face.into_iter().flatten().collect::<Boxes>(),
        by_face,
        points: categories.iter().map(|it| Dice::all().map(|dice| it.points(dice)).collect()).collect(),
        joker_points: categories.iter().map(|it| [1, 2, 3, 4, 5, 6].map(|face| it.joker_points(face))).collect(),
        scores: Vec::new(),
        spellings: spellings(&categories)?,
        categories,
        key: OnceLock::new(),
    };
    check_yahtzee_box(&definition)?;
    let takes_any = |&place: &usize| definition.points[place].iter().all(|&points| points > 0);
    definition.any_roll = (0..definition.categories.len()).filter(takes_any).map(BoxId::at).collect();
    definition.scores = (0..definition.categories.len()).map(|place| scores(&definition, place)).collect();
    Ok(definition)
}

fn scores(rules: &Definition, place: usize) -> Vec<u16> {
    let jokers = rules.joker_points[place].into_iter().filter(|_| rules.joker != Joker::None && rules.joker_values);
    let lost_turn = rules.machine.as_ref().map(|_| 0);
    let scores: BTreeSet<u16> = rules.points[place].iter().copied().chain(jokers).chain(lost_turn).collect();
    scores.into_iter().collect()
}

fn categories(patch: &RuleFile) -> Result<Vec<BoxDefinition>> {
    let ids = patch.card.as_deref().unwrap_or_default();
    if ids.len() > MOST_BOXES {
        refuse!(Limit, "the card has {} boxes; the limit is {MOST_BOXES}", ids.len());
    }
    if ids.is_empty() {
        refuse!(Rules, "the card has no boxes; list from 1 to {MOST_BOXES}");
    }
    let category = |(place, id): (usize, &String)| {
        if ids[..place].contains(id) {
            refuse!(Rules, "the card lists {} twice; a second such box needs an id of its own", quote(id));
        }
        let Some(defined) = patch.boxes.get(id) else {
            let known: Vec<&str> = patch.boxes.keys().map(String::as_str).collect();
            refuse!(
                Rules,
                "the card lists an unknown box, {}; {}, or define it under [boxes]",
                quote(id),
                hint(id, &known)
            );
        };
        category(id, defined)
    };
    ids.iter().enumerate().map(category).collect()
}

fn category(id: &str, defined: &BoxPatch) -> Result<BoxDefinition> {
    if !id.starts_with(char::is_alphanumeric) || !id.chars().all(|c| c.is_alphanumeric() || c == '-') {
        refuse!(Rules, "{} cannot be a box's id; use letters, digits and hyphens, and give it any 'name'", quote(id));
    }
    if ["bonus", "upperbonus", "yahtzeebonus", "total"].contains(&fold(id).as_str()) {
        refuse!(Rules, "{} cannot be a box's id, since a card has a row of that name; choose another", quote(id));
    }
    let (Some(patterns), Some(pay)) = (defined.pattern.clone(), defined.points) else {
        refuse!(Rules, "box '{id}' needs a pattern and points, as in pattern = {{ alike = [2, 2] }} and points = 20");
    };
    let category = BoxDefinition {
        id: id.to_owned(),
        name: plain(defined.name.as_deref().unwrap_or(id)),
        aliases: defined.aliases.clone().unwrap_or_default(),
        patterns,
        pay,
        plus: defined.plus.map_or(0, |points| points.0 as u16),
        five_alike: defined.five_alike.unwrap_or(false),
    };
    category.check()?;
    Ok(category)
}

/// An id or a display name outranks an alias; within a rank a spelling must mean one box.
fn spellings(categories: &[BoxDefinition]) -> Result<FxHashMap<String, BoxId>> {
    let mut ranked = FxHashMap::default();
    for rank in 0..2 {
        for (place, category) in categories.iter().enumerate() {
            let names = if rank == 0 { vec![&category.id, &category.name] } else { category.aliases.iter().collect() };
            for name in names {
                let (first_rank, first) = *ranked.entry(fold(name)).or_insert((rank, place));
                if first_rank == rank && first != place && !fold(name).is_empty() {
                    let other = &categories[first].id;
                    refuse!(Rules, "{} names both '{other}' and '{}'; rename one", quote(name), category.id);
                }
            }
        }
    }
    ranked.remove("");
    Ok(ranked.into_iter().map(|(spelling, (_, place))| (spelling, BoxId::at(place))).collect())
}

fn machine(slots: &Slots) -> Result<SlotMachine> {
    let source = match (&slots.reels, &slots.tally) {
        (Some(reels), _) => ReelSource::Reels(reels.clone()),
        (_, Some(tally)) => ReelSource::Tally(tally.clone()),
        (None, None) => ReelSource::Assumed,
    };
    source.check()?;
    Ok(SlotMachine {
        source,
        spin_with_all_held: slots.spin_with_all_held.unwrap_or(true),
        bonus_icon_needs_open_box: slots.bonus_icon_needs_open_box.unwrap_or(false),
        yahtzee_icon_on_zero: slots.yahtzee_icon_on_zero.unwrap_or(OnZero::Ignored),
    })
}

fn check_yahtzee_box(rules: &Definition) -> Result<()> {
    let has_extras = rules.yahtzee_bonus > 0 || rules.joker != Joker::None;
    let remedy = "set extra_yahtzee.joker to \"none\" and extra_yahtzee.bonus to 0";
    let Some(category) = rules.yahtzee.map(|id| &rules.categories[id.index()]) else {
        if has_extras {
            refuse!(Rules, "a joker or a Yahtzee bonus means nothing without a 'yahtzee' box; add it, or {remedy}");
        }
        return Ok(());
    };
    let five = vec![Bounded(5)];
    let is_usual = category
        .patterns
        .0
        .iter()
        .all(|it| matches!(it, Pattern::Alike(size) | Pattern::Exactly(size) if *size == five))
        && category.points(Dice::alike(1)) > 0;
    if rules.machine.is_some() && !(is_usual && matches!(category.pay, Pay::Fixed(_))) {
        refuse!(
            Rules,
            "with [slots], the 'yahtzee' box must pay fixed points above 0 for five alike, since its icon fills it \
             without dice; restore it, or leave out [slots]"
        );
    }
    if has_extras && !is_usual {
        refuse!(
            Rules,
            "with a joker or a Yahtzee bonus, the 'yahtzee' box must pay more than 0 for five alike, and for nothing \
             else; restore it, or {remedy}"
        );
    }
    Ok(())
}

/// The rule file that spells out every key of `rules`. Without `names` it has only what affects play.
pub(super) fn spell_out(rules: &Definition, names: bool) -> RuleFile {
    let mut patch = RuleFile {
        name: names.then(|| rules.name.clone()),
        rolls: Some(Bounded(rules.rolls.into())),
        card: Some(rules.categories.iter().map(|category| category.id.clone()).collect()),
        order: Some(rules.order),
        ..RuleFile::default()
    };
    patch.upper_bonus.threshold = Some(Bounded(rules.threshold.into()));
    patch.upper_bonus.points = Some(Bounded(rules.upper_bonus.into()));
    patch.extra_yahtzee.bonus = Some(Bounded(rules.yahtzee_bonus.into()));
    patch.extra_yahtzee.joker = Some(if names { rules.stated_joker } else { rules.joker });
    patch.extra_yahtzee.joker_after_zero = Some(rules.joker_after_zero);
    patch.extra_yahtzee.joker_values = Some(rules.joker_values);
    for category in &rules.categories {
        let defined = BoxPatch {
            name: names.then(|| category.name.clone()),
            aliases: names.then(|| category.aliases.clone()),
            pattern: Some(category.patterns.clone()),
            points: Some(category.pay),
            plus: Some(Bounded(category.plus.into())),
            five_alike: Some(category.five_alike),
        };
        patch.boxes.insert(category.id.clone(), defined);
    }
    patch.slots = rules.machine.as_ref().map(|machine| Slots {
        reels: if let ReelSource::Reels(reels) = &machine.source { Some(reels.clone()) } else { None },
        tally: if let ReelSource::Tally(tally) = &machine.source { Some(tally.clone()) } else { None },
        spin_with_all_held: Some(machine.spin_with_all_held),
        bonus_icon_needs_open_box: Some(machine.bonus_icon_needs_open_box),
        yahtzee_icon_on_zero: Some(machine.yahtzee_icon_on_zero),
    });
    patch
}
