//! A bot that knows the rules of the game and the words of a guide, and nothing of how those were made.

use super::super::definition::Guide;
use crate::dice::{Dice, Keep};
use crate::rules::{Action, BoxId, Rules, State};
use crate::wording::document::Part;
use crate::wording::{self, Document};

pub struct Reader<'a> {
    rules: &'a Rules,
    /// In lower case, as all the words are here.
    keep_rules: Vec<String>,
    /// The rows of the tables, each of which begins with a box.
    ratings: Vec<Vec<String>>,
    pub prose: String,
}

/// The numbers of a text, in words or in digits.
fn numbers(text: &str) -> Vec<usize> {
    let number = |word: &str| {
        let spelled = ["two", "three", "four", "five"].iter().position(|&it| it == word);
        spelled.map(|it| it + 2).or(word.trim_end_matches('s').parse().ok())
    };
    text.split([' ', ',']).filter_map(number).collect()
}

impl<'a> Reader<'a> {
    pub fn of(rules: &'a Rules, guide: &Guide) -> Self {
        let mut reader = Self { rules, keep_rules: Vec::new(), ratings: Vec::new(), prose: String::new() };
        for part in Document::of(|doc| wording::guide::write(doc, rules, guide, [0.0; 2])).0 {
            match part {
                Part::Paragraph { lead, text } if lead.contains('.') || text.to_string().starts_with("Otherwise") => {
                    reader.keep_rules.push(
                        text.to_string().to_lowercase().replace("otherwise, if no rule fits, ", "").replace('.', ""),
                    );
                }
                Part::Paragraph { text, .. } | Part::Headline { text } => {
                    reader.prose += &text.to_string().to_lowercase()
                }
                Part::Grid { rows, .. } => reader.ratings.extend(rows),
                _ => {}
            }
        }
        reader
    }

    pub fn choose(&self, state: State, left: u8, dice: Dice) -> Action {
        let keep =
            (left > 0).then(|| self.keep_rules.iter().find_map(|rule| self.keep(rule, state, left, dice)).unwrap());
        match keep {
            Some(keep) if keep.size() < 5 => Action::Keep(keep),
            _ => Action::Score(self.write(state, left, dice)),
        }
    }

    fn name(&self, id: BoxId) -> String {
        self.rules.box_definition(id).name.to_lowercase()
    }

    fn keep(&self, rule: &str, state: State, left: u8, dice: Dice) -> Option<Keep> {
        let (rule, ties) = rule.split_once("; in a tie, prefer ").unwrap_or((rule, ""));
        let (instruction, conditions) = rule.split_once(" if ").unwrap_or((rule, ""));
        let is_up = |face| self.rules.upper_box(face).is_some_and(|id| self.rules.available_boxes(state.row).has(id));
        let fitting = dice
            .partial_keeps()
            .chain([dice.kept()])
            .filter(|&keep| fits(instruction.trim_end_matches(','), keep, &is_up));
        assert!(self.prose.contains("keep more dice, and then the higher ones. to keep all five is to stop"));
        let keep = fitting.max_by_key(|keep| {
            let first = match ties {
                "" => 0,
                "one whose upper box is open" => usize::from(keep.faces().all(is_up)),
                "the longer run" => keep.longest_run(),
                _ => panic!("{ties}"),
            };
            (keep.size(), first, keep.faces().sum::<u8>())
        })?;
        // A comma between two names of boxes is inside a condition.
        let mut parts: Vec<String> = Vec::new();
        for group in conditions.split(" and ") {
            let start = parts.len();
            for part in group.split(", ").filter(|it| !it.is_empty()) {
                let names = || self.rules.boxes().iter().map(|id| self.name(id));
                let is_unfinished = |last: &&mut String| {
                    names().any(|name| part.starts_with(&name)) && names().any(|name| last.ends_with(&name))
                };
                match parts[start..].last_mut().filter(is_unfinished) {
                    Some(last) => *last += &format!(" or {part}"),
                    None => parts.push(part.to_owned()),
                }
            }
        }
        parts
            .iter()
            .all(|it| self.holds(it, (state, left, dice), keep.size(), numbers(instruction).len()))
            .then_some(keep)
    }

    fn holds(&self, condition: &str, (state, left, dice): (State, u8, Dice), kept: usize, faces: usize) -> bool {
        let open = self.rules.available_boxes(state.row);
        let empty = self.rules.open(state.row).len();
        let counted = if self.rules.has_order() { "boxes are still to fill" } else { "boxes are open" };
        let named = |names: &str| -> Vec<BoxId> {
            let is_named = |id: &BoxId, name: &str| match name {
                "an upper box" | "upper box" => self.rules.upper_boxes().has(*id),
                "a straight" | "straight" => self.rules.box_definition(*id).id.contains("straight"),
                _ => self.name(*id) == name,
            };
            let ids = |name| {
                Some(Vec::from_iter(self.rules.boxes().iter().filter(|id| is_named(id, name))))
                    .filter(|it| !it.is_empty())
            };
            names.split(" or ").flat_map(|it| it.split(" nor ")).flat_map(|name| ids(name).expect(name)).collect()
        };
        let any_open = |names| named(names).iter().any(|&id| open.has(id));
        let around = |head, tail| condition.strip_prefix(head)?.strip_suffix(tail);
        match condition {
            "you have any" => kept > 0,
            "you have them all" => kept == faces,
            "one roll is left" => left == 1,
            "more than one roll is left" => left > 1,
            _ if around("that is", "dice or more").is_some() => kept >= numbers(condition)[0],
            _ if around("at most", counted).is_some() => empty <= numbers(condition)[0],
            _ if around("more than", counted).is_some() => empty > numbers(condition)[0],
            _ if let Some(name) = around("", " holds more than 0") => {
                named(name)[0] == self.rules.yahtzee_box().unwrap() && state.row.yahtzee
            }
            _ if let Some(names) = around("the dice make an open ", "") => {
                named(names).iter().any(|&id| open.has(id) && self.rules.points(id, dice) > 0)
            }
            _ if let Some(name) = around("", " is filled") => state.row.filled.has(named(name)[0]),
            _ if let Some(names) =
                around("no ", " is open").or(around("neither ", " is open")).or(around("", " is not open")) =>
            {
                !any_open(names)
            }
            _ => any_open(around("", " is open").expect(condition)),
        }
    }

    fn write(&self, state: State, left: u8, dice: Dice) -> BoxId {
        let rules = self.rules;
        let says = |words| self.prose.contains(words);
        let allowed = rules.allowed(state.row, dice);
        if says("the rules leave no choice") {
            assert_eq!(allowed.len(), 1);
            return allowed.iter().next().unwrap();
        }
        let stake =
            self.prose.split_once("can still win the bonus, it rates").map_or(0, |(_, rest)| numbers(rest)[0] as i32);
        let is_first_roll = left + 1 == rules.rolls();
        let rating = |id: BoxId| {
            let points = i32::from(rules.entry_on_roll(state.row, dice, id, is_first_roll).points);
            let row = self.ratings.iter().find(|row| row[0] == rules.box_name(id)).unwrap();
            let number = |cell: &str| cell.parse::<i32>().expect(cell);
            if let Some(face) = rules.box_definition(id).face().map(i32::from) {
                let needed = i32::from(rules.threshold() - state.upper);
                let is_last = rules.open(state.row).intersection(rules.upper_boxes()).len() == 1;
                let is_at_stake = is_last && rules.upper_bonus() > 0 && (1..=5 * face).contains(&needed);
                let change = i32::from(is_at_stake) * if points >= needed { stake } else { -stake };
                return number(&row[1 + (points / face) as usize]) + change;
            }
            match (points, row[2].strip_prefix("its points"), row[2].split_once(", or ")) {
                (0, ..) => number(&row[1]),
                (_, Some(""), _) => points,
                (_, Some(more), _) => points + number(more.strip_prefix(" + ").unwrap()),
                (_, _, Some((_, first))) if is_first_roll => number(first.strip_suffix(" on the first roll").unwrap()),
                (_, _, Some((later, _))) => number(later),
                _ => number(&row[2]),
            }
        };
        assert!(says("with the highest rating") && says("in a tie, write in the first on the card"));
        allowed.iter().min_by_key(|&id| -rating(id)).unwrap()
    }
}

/// Whether an instruction could mean these dice. `is_up` says whether the upper box of a face is open.
fn fits(instruction: &str, keep: Keep, is_up: &dyn Fn(u8) -> bool) -> bool {
    let faces = Vec::from_iter(keep.faces().map(usize::from));
    let size = keep.size();
    let given = numbers(instruction);
    let most = usize::from(*keep.counts().iter().max().unwrap());
    let is_one_face =
        most == size && size > 0 && (!instruction.contains("whose upper box is open") || is_up(faces[0] as u8));
    let lowest = if instruction.contains(" up") && instruction.contains("from") { given[given.len() - 1] } else { 1 };
    match instruction {
        "stop" => size == 5,
        "stop with five alike" => most == 5,
        "stop with five in a row" => keep.longest_run() == 5,
        "roll all five again" => size == 0,
        "keep two pairs, or a pair and three alike" => size >= 4 && most < size && !keep.counts().contains(&1),
        _ if instruction.starts_with("roll again all but your") => faces.iter().all(|face| given.contains(face)),
        _ if instruction.starts_with("keep one each of your") => {
            most <= 1 && faces.iter().all(|face| given.contains(face))
        }
        _ if instruction.ends_with("that you have most of") => is_one_face && faces[0] >= lowest,
        _ if instruction.ends_with("gaps allowed") => {
            most == 1 && size >= given[0] && faces[size - 1] - faces[0] < given[1]
        }
        _ if instruction.ends_with("or more in a row") => size >= given[0] && keep.longest_run() == size,
        _ if instruction.contains("with any") => {
            most >= given[0]
                && faces.iter().all(|&face| usize::from(keep.counts()[face - 1]) == most || given[1..].contains(&face))
        }
        _ if instruction.contains("or more alike") => is_one_face && size >= given[0] && faces[0] >= lowest,
        _ => panic!("{instruction}"),
    }
}
