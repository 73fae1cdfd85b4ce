//! Turns a merged [`RuleFile`] into a checked [`RulesData`], and back.
//!
//! [`resolve`] fills in the defaults, refuses rules that contradict each other, and tabulates what each box pays.
//! [`to_rule_file`] is its inverse. Tables and records store its text, and cache keys hash it.

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::box_definition::{BoxDefinition, Pay};
use super::file_values::Bounded;
use super::pattern::Pattern;
use super::rule_file::{BoxSection, RuleFile, Slots, SpareRollsSection};
use super::slot_machine::{OnZero, ReelSource, SlotMachine};
use super::spare_rolls::NO_LIMIT;
use super::{BoxId, Boxes, Joker, MOST_BOXES, Order, RulesData, SpareRolls};
use crate::dice::DiceCount;
use crate::text::{Result, escape_controls, fold, hint, quote, refuse};

/// A missing key takes its default here. A new key must default to the behaviour without it, because saved tables and
/// records hold their rules as text.
pub(super) fn resolve(file: &RuleFile, spec: Option<String>, needs_file: bool) -> Result<RulesData> {
    let dice = if file.dice.is_some_and(|dice| dice.0 == 6) { DiceCount::Six } else { DiceCount::Five };
    let box_definitions = resolve_boxes(file, dice)?;
    let find = |id: &str| box_definitions.iter().position(|definition| definition.id == id).map(BoxId::at);
    let mut by_face = [None; 6];
    for (place, definition) in box_definitions.iter().enumerate() {
        let Some(face) = definition.face() else { continue };
        if by_face[usize::from(face - 1)].replace(BoxId::at(place)).is_some() {
            refuse!(Rules, "two boxes count the face {face}; the upper section has one box for a face at most");
        }
    }
    let machine = file.slots.as_ref().map(resolve_machine).transpose()?;
    let extra = &file.extra_yahtzee;
    let order = file.order.unwrap_or(Order::Any);
    let stated_joker = extra.joker.unwrap_or(Joker::None);
    let joker = stated_joker.under(order);
    let pays_first_roll = |&place: &usize| box_definitions[place].first_roll_plus > 0;
    let mut rules = RulesData {
        name: escape_controls(file.name.as_deref().unwrap_or_default()),
        title: None,
        description: file.description.as_deref().map(escape_controls),
        spec,
        needs_file,
        dice,
        rolls: file.rolls.map_or(3, |rolls| rolls.0 as u8),
        spare_rolls: resolve_spare_rolls(&file.spare_rolls.clone().unwrap_or_default()),
        order,
        threshold: file.upper_bonus.threshold.map_or(63, |threshold| threshold.0 as u8),
        upper_bonus: file.upper_bonus.points.map_or(0, |points| points.0 as u16),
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
        first_roll_boxes: (0..box_definitions.len()).filter(pays_first_roll).map(BoxId::at).collect(),
        by_face,
        points: box_definitions
            .iter()
            .map(|definition| dice.hands().map(|dice| definition.points(dice)).collect())
            .collect(),
        joker_points: box_definitions
            .iter()
            .map(|definition| [1, 2, 3, 4, 5, 6].map(|face| definition.joker_points(dice.alike(face), face)))
            .collect(),
        scores: Vec::new(),
        boxes_by_name: boxes_by_name(&box_definitions)?,
        box_definitions,
        key: OnceLock::new(),
    };
    check_combinations(&rules)?;
    check_yahtzee_box(&rules)?;
    if joker == Joker::Maximum {
        for (joker_points, points) in rules.joker_points.iter_mut().zip(&rules.points) {
            joker_points.fill(points.iter().copied().max().unwrap_or(0));
        }
    }
    let takes_any = |&place: &usize| rules.points[place].iter().all(|&points| points > 0);
    rules.any_roll = (0..rules.box_definitions.len()).filter(takes_any).map(BoxId::at).collect();
    rules.scores = (0..rules.box_definitions.len()).map(|place| possible_scores(&rules, place)).collect();
    Ok(rules)
}

fn possible_scores(rules: &RulesData, place: usize) -> Vec<u16> {
    let id = BoxId::at(place);
    let mut scores: BTreeSet<u16> = rules.machine.iter().map(|_| 0).collect();
    let rolls: &[bool] = if rules.first_roll_boxes.has(id) { &[false, true] } else { &[false] };
    for &is_first_roll in rolls {
        scores.extend(rules.dice.hands().map(|dice| rules.points(id, dice, is_first_roll)));
        if rules.joker != Joker::None && rules.joker_values {
            scores.extend((1..=6).map(|face| rules.joker_points(id, face, is_first_roll)));
        }
    }
    scores.into_iter().collect()
}

fn resolve_spare_rolls(section: &SpareRollsSection) -> SpareRolls {
    SpareRolls {
        start: section.start.map_or(0, |rolls| rolls.0 as u8),
        save: section.save.unwrap_or(false),
        per_turn: section.per_turn.map_or(NO_LIMIT, |rolls| rolls.0) as u8,
    }
}

/// Refuses rules that cannot be combined.
fn check_combinations(rules: &RulesData) -> Result<()> {
    if rules.joker == Joker::Maximum && !rules.joker_values {
        refuse!(
            Rules,
            "the maximum joker pays the most that a box can, so it does not go with joker_values = false; for an \
             extra Yahtzee that pays as an ordinary roll, choose another joker"
        );
    }
    // A state's number has 32 bits.
    let boxes = (0..rules.box_definitions.len()).map(BoxId::at).collect();
    if rules.rough_state_count(boxes, rules.spare_rolls.start) > 1 << 31 {
        refuse!(Limit, "these rules have over two billion states; use fewer boxes, rolls or spare rolls");
    }
    let most_upper = rules.dice.most_upper_subtotal();
    if rules.threshold > most_upper {
        refuse!(
            Rules,
            "upper_bonus.threshold is {}, and {} dice make {most_upper} at most; use 0 to {most_upper}",
            rules.threshold,
            rules.dice.word()
        );
    }
    if rules.dice == DiceCount::Six {
        if rules.machine.is_some() {
            refuse!(Rules, "six dice do not go with [slots], whose machine holds five; leave one out");
        }
        if rules.has_extra_yahtzee_rule() {
            refuse!(
                Rules,
                "six dice do not go with a joker or a Yahtzee bonus, which are rules for five alike out of five; set \
                 extra_yahtzee.joker to \"none\" and extra_yahtzee.bonus to 0, or start from 'plain'"
            );
        }
    }
    if rules.machine.is_none() {
        return Ok(());
    }
    if rules.order != Order::Any {
        refuse!(
            Rules,
            "an order does not go with [slots], whose Yahtzee icon fills its box in any turn; leave one out"
        );
    }
    if rules.spare_rolls.are_used() {
        refuse!(Rules, "spare rolls do not go with [slots], whose icons add rolls and take them away; leave one out");
    }
    if !rules.first_roll_boxes.is_empty() {
        refuse!(
            Rules,
            "first_roll_plus does not go with [slots], in which a spin comes before the dice; leave one out"
        );
    }
    Ok(())
}

fn resolve_boxes(file: &RuleFile, dice: DiceCount) -> Result<Vec<BoxDefinition>> {
    let ids = file.card.as_deref().unwrap_or_default();
    if ids.len() > MOST_BOXES {
        refuse!(Limit, "the card has {} boxes; the limit is {MOST_BOXES}", ids.len());
    }
    if ids.is_empty() {
        refuse!(Rules, "the card has no boxes; list from 1 to {MOST_BOXES}");
    }
    let mut boxes = Vec::new();
    for (place, id) in ids.iter().enumerate() {
        if ids[..place].contains(id) {
            refuse!(Rules, "the card lists {} twice; a second such box needs an id of its own", quote(id));
        }
        let Some(section) = file.boxes.get(id) else {
            let known: Vec<&str> = file.boxes.keys().map(String::as_str).collect();
            refuse!(
                Rules,
                "the card lists an unknown box, {}; {}, or define it under [boxes]",
                quote(id),
                hint(id, &known)
            );
        };
        boxes.push(resolve_box(id, section, dice)?);
    }
    Ok(boxes)
}

fn resolve_box(id: &str, section: &BoxSection, dice: DiceCount) -> Result<BoxDefinition> {
    if !id.starts_with(char::is_alphanumeric) || !id.chars().all(|c| c.is_alphanumeric() || c == '-') {
        refuse!(Rules, "{} cannot be a box's id; use letters, digits and hyphens, and give it any 'name'", quote(id));
    }
    if ["bonus", "upperbonus", "yahtzeebonus", "total"].contains(&fold(id).as_str()) {
        refuse!(Rules, "{} cannot be a box's id, since a card has a row of that name; choose another", quote(id));
    }
    let (Some(patterns), Some(pay)) = (section.pattern.clone(), section.points) else {
        refuse!(Rules, "box '{id}' needs a pattern and points, as in pattern = {{ alike = [2, 2] }} and points = 20");
    };
    let definition = BoxDefinition {
        id: id.to_owned(),
        name: escape_controls(section.name.as_deref().unwrap_or(id)),
        aliases: section.aliases.clone().unwrap_or_default(),
        patterns,
        pay,
        plus: section.plus.map_or(0, |points| points.0 as u16),
        first_roll_plus: section.first_roll_plus.map_or(0, |points| points.0 as u16),
        accepts_five_alike: section.five_alike.unwrap_or(false),
    };
    definition.check(dice)?;
    Ok(definition)
}

/// Maps each folded name to its box. An id or a display name has priority over an alias. Two boxes may not share a name
/// of the same priority.
fn boxes_by_name(box_definitions: &[BoxDefinition]) -> Result<FxHashMap<String, BoxId>> {
    let mut ranked = FxHashMap::default();
    for rank in 0..2 {
        for (place, definition) in box_definitions.iter().enumerate() {
            let names =
                if rank == 0 { vec![&definition.id, &definition.name] } else { definition.aliases.iter().collect() };
            for name in names {
                let (first_rank, first) = *ranked.entry(fold(name)).or_insert((rank, place));
                if first_rank == rank && first != place && !fold(name).is_empty() {
                    let other = &box_definitions[first].id;
                    refuse!(Rules, "{} names both '{other}' and '{}'; rename one", quote(name), definition.id);
                }
            }
        }
    }
    ranked.remove("");
    Ok(ranked.into_iter().map(|(spelling, (_, place))| (spelling, BoxId::at(place))).collect())
}

fn resolve_machine(slots: &Slots) -> Result<SlotMachine> {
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

fn check_yahtzee_box(rules: &RulesData) -> Result<()> {
    let has_extras = rules.has_extra_yahtzee_rule();
    let remedy = "set extra_yahtzee.joker to \"none\" and extra_yahtzee.bonus to 0";
    let Some(definition) = rules.yahtzee.map(|id| &rules.box_definitions[id.index()]) else {
        if has_extras {
            refuse!(Rules, "a joker or a Yahtzee bonus means nothing without a 'yahtzee' box; add it, or {remedy}");
        }
        return Ok(());
    };
    let five = vec![Bounded(5)];
    let is_five_alike =
        |pattern: &Pattern| matches!(pattern, Pattern::Alike(size) | Pattern::Exactly(size) if *size == five);
    let is_usual = definition.patterns.0.iter().all(is_five_alike) && definition.points(rules.dice.alike(1)) > 0;
    if rules.machine.is_some() && !(is_usual && matches!(definition.pay, Pay::Fixed(_))) {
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

/// The rule file that spells out every key of `rules`. Without `with_names` it has only what affects play. It leaves
/// out five dice, and the reels, the spare rolls and `first_roll_plus` where they are not used.
pub(super) fn to_rule_file(rules: &RulesData, with_names: bool) -> RuleFile {
    let mut file = RuleFile {
        name: with_names.then(|| rules.name.clone()),
        dice: (rules.dice != DiceCount::Five).then_some(Bounded(rules.dice as u32)),
        rolls: Some(Bounded(rules.rolls.into())),
        card: Some(rules.box_definitions.iter().map(|definition| definition.id.clone()).collect()),
        order: Some(rules.order),
        ..RuleFile::default()
    };
    file.upper_bonus.threshold = Some(Bounded(rules.threshold.into()));
    file.upper_bonus.points = Some(Bounded(rules.upper_bonus.into()));
    file.extra_yahtzee.bonus = Some(Bounded(rules.yahtzee_bonus.into()));
    file.extra_yahtzee.joker = Some(if with_names { rules.stated_joker } else { rules.joker });
    file.extra_yahtzee.joker_after_zero = Some(rules.joker_after_zero);
    file.extra_yahtzee.joker_values = Some(rules.joker_values);
    let SpareRolls { start, save, per_turn } = rules.spare_rolls;
    file.spare_rolls = rules.spare_rolls.are_used().then(|| SpareRollsSection {
        start: Some(Bounded(start.into())),
        save: Some(save),
        per_turn: Some(Bounded(per_turn.into())).filter(|limit| limit.0 != NO_LIMIT),
    });
    for definition in &rules.box_definitions {
        let section = BoxSection {
            name: with_names.then(|| definition.name.clone()),
            aliases: with_names.then(|| definition.aliases.clone()),
            pattern: Some(definition.patterns.clone()),
            points: Some(definition.pay),
            plus: Some(Bounded(definition.plus.into())),
            first_roll_plus: Some(Bounded(definition.first_roll_plus.into())).filter(|points| points.0 > 0),
            five_alike: Some(definition.accepts_five_alike),
        };
        file.boxes.insert(definition.id.clone(), section);
    }
    file.slots = rules.machine.as_ref().map(|machine| Slots {
        reels: if let ReelSource::Reels(reels) = &machine.source { Some(reels.clone()) } else { None },
        tally: if let ReelSource::Tally(tally) = &machine.source { Some(tally.clone()) } else { None },
        spin_with_all_held: Some(machine.spin_with_all_held),
        bonus_icon_needs_open_box: Some(machine.bonus_icon_needs_open_box),
        yahtzee_icon_on_zero: Some(machine.yahtzee_icon_on_zero),
    });
    file
}
