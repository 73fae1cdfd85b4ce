//! Reads and writes a game record, the text file of one game. docs/records.md describes the format.
//!
//! `Record::parse` reads every format, and `Display` writes the latest. Reading replays the game, so a record that has
//! been read is legal.
//!
//! ```text
//! read         the entry point, which takes the steps below in order
//! lines        splits the text into lines, each with its key or name, its text and its comments
//! turn_labels  tells the number or the box before a turn from a player's name
//! players      works out who plays, and in which seats
//! turn_line    reads and writes the line of a turn
//! change_line  reads and writes a line such as `Cy: joins`
//! history      reads and writes the lines for undo and redo
//! write        writes the whole record
//! syntax       the keywords and the quoting that reading and writing share
//! ```

mod change_line;
mod history;
mod lines;
mod players;
mod read;
mod syntax;
mod turn_labels;
mod turn_line;
mod write;

pub(super) use change_line::read_goal;
pub(crate) use read::RuleSource;
pub(super) use syntax::YesOrNo;
