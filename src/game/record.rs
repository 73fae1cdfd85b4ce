//! A game record: who plays under which rules, and all that happened.

use std::sync::Arc;

use super::{Card, Game, Goal, Player, Scored, Step, check_player_count};
use crate::rules::{Rules, words};
use crate::text::{Key, Result, fold, quote, refuse};

words!(pub(crate) CoachMode, "a kind of coach" { Advise = "advise", Warn = "warn", Quiet = "quiet" });
words!(pub(crate) Change, "a change at the table" { Joins = "joins", Leaves = "leaves", Skips = "skips" });

/// Its lines are legal from its players' cards, and only the last can be a turn that has no end.
#[derive(Clone, Debug)]
pub(crate) struct Record {
    /// Latecomers come last, in the order in which they join.
    pub(crate) players: Vec<Player>,
    /// How many of them were there at the start.
    pub(crate) starters: usize,
    /// The seed of the dice that the program rolls.
    pub(crate) seed: Option<u64>,
    /// Whether people roll their own dice though there is a seed, which is then for the bots.
    pub(crate) has_real_dice: bool,
    pub(crate) date: Option<String>,
    /// They can be long, and each version that undo keeps has them.
    pub(crate) remarks: Arc<Vec<Remark>>,
    pub(crate) coach: Option<CoachMode>,
    pub(crate) threshold: Option<f64>,
    pub(crate) lines: Vec<Line>,
}

/// A player's turn, due or not, or else a change at the table.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Line {
    pub(crate) seat: usize,
    pub(crate) change: Option<Change>,
    pub(crate) steps: Vec<Step>,
}

/// The comments at one line, kept so that a typed record loses none when it is written again.
#[derive(Clone, Debug)]
pub(crate) struct Remark {
    pub(crate) at: Anchor,
    /// Whole lines.
    pub(crate) above: String,
    pub(crate) beside: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Anchor {
    Top,
    /// A header's key, and for those about a player, the seat.
    Header(&'static str, usize),
    Line(usize),
}

impl Line {
    pub(crate) fn turn(seat: usize, steps: Vec<Step>) -> Self {
        Self { seat, change: None, steps }
    }

    pub(crate) fn change(seat: usize, change: Change) -> Self {
        Self { seat, change: Some(change), steps: Vec::new() }
    }
}

impl Record {
    /// Far more than the longest game has, so that a huge file is refused before it is held.
    pub(crate) const MOST_LINES: usize = 4096;
    pub(crate) const USUAL_THRESHOLD: f64 = 1.0;

    pub(crate) fn new(players: Vec<Player>) -> Result<Self> {
        let record = Self {
            starters: players.len(),
            players,
            seed: None,
            has_real_dice: false,
            date: None,
            remarks: Arc::default(),
            coach: None,
            threshold: None,
            lines: Vec::new(),
        };
        record.check_players().map(|()| record)
    }

    pub(super) fn check_players(&self) -> Result<()> {
        check_player_count(self.players.len())?;
        for (seat, player) in self.players.iter().enumerate() {
            if !(1..=200).contains(&player.name.chars().count()) {
                refuse!(Usage, "{} cannot be a player's name; use from 1 to 200 characters", quote(&player.name));
            }
            if self.seat_of(&player.name) != Some(seat) {
                refuse!(Usage, "two players are named {}; give each a name of their own", quote(&player.name));
            }
            if player.bot == Some(super::BotKind::Guide) && player.start.rules().machine().is_some() {
                refuse!(Usage, "there is no guide for rules with reels; seat another kind of bot");
            }
            player.start.known_total("a game").map_err(|error| error.within(player.name.as_str()))?;
        }
        Ok(())
    }

    /// Gives the bots a seed to roll from, if there are any and the game has none.
    pub(crate) fn seed_bots(&mut self, seed: Option<u64>) -> Result<()> {
        if self.seed.is_none() && self.players.iter().any(|player| player.bot.is_some()) {
            if seed.is_none() {
                refuse!(Usage at Key::BotSeed; "a bot needs a seed to roll from; add ", Key::BotSeed.number('N'));
            }
            (self.seed, self.has_real_dice) = (seed, true);
        }
        Ok(())
    }

    /// The points that a move may lose before the warning coach speaks.
    pub(crate) fn warning_threshold(&self) -> f64 {
        self.threshold.unwrap_or(Self::USUAL_THRESHOLD)
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.players[0].start.rules()
    }

    pub(crate) fn seat_of(&self, name: &str) -> Option<usize> {
        self.players.iter().position(|player| player.is_named(name))
    }

    /// A name is known without its accents too, unless two then look alike.
    pub(crate) fn seat_like(&self, name: &str) -> Option<usize> {
        self.seat_of(name).or_else(|| {
            let folded = Some(fold(name)).filter(|it| !it.is_empty())?;
            let mut alike = (0..self.players.len()).filter(|&seat| fold(&self.players[seat].name) == folded);
            alike.next().filter(|_| alike.next().is_none())
        })
    }

    pub(crate) fn steps(&self) -> impl Iterator<Item = Step> {
        self.lines.iter().flat_map(|line| &line.steps).copied()
    }

    /// About the memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        let remarks: usize = self.remarks.iter().map(|it| size_of_val(it) + it.above.len() + it.beside.len()).sum();
        let steps: usize = self.lines.iter().map(|line| line.steps.capacity() * size_of::<Step>()).sum();
        let lists = size_of::<Self>() + size_of_val(&self.players[..]) + size_of_val(&self.lines[..]);
        (2 * lists + remarks + steps) as u64
    }

    /// The game before its first line.
    pub(crate) fn start(&self) -> Game {
        Game::from_cards(self.players[..self.starters].iter().map(|player| player.start.clone()).collect())
    }

    /// Takes what a line says before its steps, in a game that is between turns.
    pub(crate) fn begin(&self, game: &mut Game, line: &Line) -> Result<()> {
        let Player { name, start, .. } = &self.players[line.seat];
        let begun = match line.change {
            None => game.give_turn(line.seat),
            Some(Change::Joins) => game.join(line.seat, start),
            Some(Change::Leaves) => game.leave(line.seat),
            Some(Change::Skips) => {
                game.skip(line.seat);
                Ok(())
            }
        };
        begun.map_err(|error| error.within(name.as_str()))
    }

    /// Shows the game before each step, and gives it as it is after the last.
    pub(crate) fn walk(&self, mut visit: impl FnMut(&Game, Step) -> Result<()>) -> Result<Game> {
        let mut game = self.start();
        for line in &self.lines {
            self.begin(&mut game, line)?;
            line.steps.iter().try_for_each(|&step| visit(&game, step).and_then(|()| game.apply(step)).map(drop))?;
        }
        Ok(game)
    }

    pub(crate) fn replay(&self) -> Result<Game> {
        self.walk(|_, _| Ok(()))
    }

    /// Takes a step in the game that this replays to, or refuses it and changes nothing.
    pub(crate) fn take(&mut self, game: &mut Game, step: Step) -> Result<Option<Scored>> {
        let (seat, is_under_way) = (game.seat(), game.is_turn_begun());
        let scored = game.apply(step)?;
        match self.lines.last_mut().filter(|_| is_under_way) {
            Some(line) => line.steps.push(step),
            None => self.lines.push(Line::turn(seat, vec![step])),
        }
        Ok(scored)
    }

    /// The goal of winning `game` for the player to move, who has an opponent.
    pub(crate) fn win(&self, game: &Game) -> Result<Goal> {
        Goal::win_over(game.opposing_seats().map(|seat| (Some(self.players[seat].name.as_str()), &game.cards()[seat])))
    }

    /// A new game for those who are at the table in `game`, with other dice.
    pub(crate) fn rematch(&self, game: &Game) -> Result<Self> {
        let afresh = |seat: usize| Player { start: Card::new(self.rules()), ..self.players[seat].clone() };
        let (seed, &Self { has_real_dice, coach, threshold, .. }) = (self.seed.map(|seed| seed.wrapping_add(1)), self);
        Ok(Self { seed, has_real_dice, coach, threshold, ..Self::new(game.present().map(afresh).collect())? })
    }
}
