//! Works out the players of a record, and their seats.
//!
//! `Record::parse` calls [`read`] before it replays any turn. A typed record need not declare its players, because the
//! names in its first round do.

use super::lines::TextLine;
use super::syntax::unquote;
use super::turn_labels::turn_number;
use crate::game::{BotKind, Card, Change, MOST_PLAYERS, Player};
use crate::rules::Rules;
use crate::text::{Error, ErrorKind, Result, refuse};

/// Returns the players in the order of their seats, and how many of them begin the game.
pub(super) fn read(rules: &Rules, lines: &[TextLine]) -> Result<(Vec<Player>, usize)> {
    seat_latecomers_last(listed_players(rules, lines)?, lines)
}

/// Returns the players that the headers declare or, if there are none, that the turns name.
fn listed_players(rules: &Rules, lines: &[TextLine]) -> Result<Vec<Player>> {
    let names = if lines.iter().any(TextLine::declares_player) { Vec::new() } else { names_in_first_round(lines) };
    let mut players: Vec<_> = names.iter().map(|name| Player::new(name, None, Card::new(rules))).collect();
    for line in lines {
        match (line.key, players.last_mut()) {
            _ if line.declares_player() => players.push(declared_player(line, rules)),
            (Some("card"), Some(player)) if player.start.is_new() && names.len() <= 1 => {
                player.start = Card::parse(rules, line.text).map_err(|error| error.on_line(line.number))?;
            }
            (Some("card"), _) => {
                return Err(
                    Error::new(ErrorKind::Record, "each 'card:' follows its own 'player:' line").on_line(line.number)
                );
            }
            _ => {}
        }
    }
    Ok(players)
}

/// Returns the names up to the first that repeats, so that a later misspelling is not a new player. There is at least
/// one.
fn names_in_first_round<'a>(lines: &'a [TextLine]) -> Vec<&'a str> {
    let mut names: Vec<&str> = Vec::new();
    for name in lines.iter().filter_map(|line| line.name.as_deref()).filter(|name| turn_number(name).is_none()) {
        if names.len() > MOST_PLAYERS || names.iter().any(|known| known.to_lowercase() == name.to_lowercase()) {
            break;
        }
        names.push(name);
    }
    if names.is_empty() { vec![Player::ALONE] } else { names }
}

pub(super) fn declared_player(line: &TextLine, rules: &Rules) -> Player {
    let name = unquote(line.text).map_or_else(|| line.text.to_owned(), |(name, _)| name);
    Player::new(&name, (line.key == Some("bot")).then_some(BotKind::Optimal), Card::new(rules))
}

/// Moves or adds the latecomers after the other players, and returns all of them with the number of the others. A
/// latecomer is a player whose first line is `joins`.
fn seat_latecomers_last(mut starters: Vec<Player>, lines: &[TextLine]) -> Result<(Vec<Player>, usize)> {
    let rules = starters[0].start.rules().clone();
    let mut latecomers = Vec::new();
    let mut seen = Vec::new();
    for line in lines.iter().filter(|line| line.bot_kind().is_none()) {
        let Some(name) = line.name.as_deref().filter(|name| !seen.contains(&name.to_lowercase())) else { continue };
        seen.push(name.to_lowercase());
        if line.change() == Some(Change::Joins) {
            latecomers.push(match starters.iter().position(|player| player.is_named(name)) {
                Some(seat) => starters.remove(seat),
                None => Player::new(name, None, Card::new(&rules)),
            });
        }
    }
    if starters.is_empty() {
        refuse!(Record, "every player joins late; leave out 'joins' for those who begin the game");
    }
    let starter_count = starters.len();
    Ok(([starters, latecomers].concat(), starter_count))
}
