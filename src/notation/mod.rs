//! All that people type or save: cards, score sheets, moves, records and a prompt's input.

mod card;
mod dates;
mod entries;
mod input;
mod moves;
mod paper;
mod players;
mod record;
pub(crate) mod season;
mod settings;
mod sheet;
#[cfg(test)]
mod tests;
mod turn_result;
mod verhoeff;

pub(crate) use card::{Foreign, check_no_total, read_boxes, read_card};
pub(crate) use dates::{Calendar, FirstField, OrderDoubt, WrittenDate};
pub(crate) use input::{Input, Instruction, Reader, read_bonus_row};
#[cfg(any(test, fuzzing))]
pub(crate) use moves::read_action;
pub(crate) use moves::read_spin;
pub(crate) use players::{Entrant, near_misses, read_players};
pub(crate) use record::RuleSource;
pub(crate) use sheet::{Chosen, Content, Origin, OwnHeadings, Scores, Sheet, is_same_heading, is_workbook};
pub(crate) use turn_result::AS_WRITTEN;
pub(crate) use verhoeff::is_meant as is_verhoeff;
