//! All that people type or save: cards, score sheets, moves, records and a prompt's input.

mod card;
mod cells;
mod input;
mod moves;
mod paper;
mod players;
mod record;
mod settings;
mod spreadsheet;
#[cfg(test)]
mod tests;
mod turn_result;
mod verhoeff;

pub(crate) use card::{Foreign, read_boxes, read_card};
pub(crate) use input::{Input, Instruction, Reader};
#[cfg(any(test, fuzzing))]
pub(crate) use moves::read_action;
pub(crate) use moves::read_spin;
pub(crate) use players::{Entrant, read_players};
pub(crate) use record::RuleSource;
pub(crate) use spreadsheet::read_sheet;
