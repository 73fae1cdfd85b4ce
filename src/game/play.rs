//! A game of one or more players, which takes only legal steps.

use super::paper::{Label, check_score, read_score};
use super::position::need_reels;
use super::turn::{Phase, Progress, Step};
use super::{Card, Position, notation};
use crate::dice::{Dice, Keep};
use crate::rules::{Entry, Gain, Round, Rules, Spun};
use crate::text::{Result, quote, refuse};

#[derive(Clone, Debug)]
pub(crate) struct Game {
    /// As they stood when the turn began.
    cards: Vec<Card>,
    seat: usize,
    turn: Progress,
}

/// A turn that has just ended.
#[derive(Clone, Copy)]
pub(crate) struct Scored {
    pub(crate) seat: usize,
    pub(crate) entry: Entry,
    pub(crate) gain: Gain,
}

impl Game {
    /// There is at least one card. The first of those with the most open boxes begins, as in a game taken up mid-round.
    pub(crate) fn new(cards: Vec<Card>) -> Self {
        let seat = (0..cards.len()).rev().max_by_key(|&seat| cards[seat].open().len()).unwrap_or(0);
        Self { turn: Progress::start(cards[seat].rules(), cards[seat].state().row), cards, seat }
    }

    pub(crate) fn rules(&self) -> &Rules {
        self.cards[0].rules()
    }

    pub(crate) fn cards(&self) -> &[Card] {
        &self.cards
    }

    pub(crate) fn seat(&self) -> usize {
        self.seat
    }

    /// The card of the player to move, as it stood when the turn began.
    pub(crate) fn card(&self) -> &Card {
        &self.cards[self.seat]
    }

    /// A player's card, with what the icons of the turn under way have paid.
    pub(crate) fn card_now(&self, seat: usize) -> Card {
        self.cards[seat].with_icons(if seat == self.seat { self.turn.round.spun } else { Spun::default() })
    }

    pub(crate) fn turn(&self) -> &Progress {
        &self.turn
    }

    /// The number of the turn under way for the player to move. The first is 1.
    pub(crate) fn turn_number(&self) -> usize {
        self.turn.row.filled.len() + 1
    }

    pub(crate) fn is_over(&self) -> bool {
        self.card().is_finished()
    }

    pub(crate) fn is_between_turns(&self) -> bool {
        self.turn == Progress::start(self.rules(), self.turn.row)
    }

    /// The decision to make, if the game waits for one.
    pub(crate) fn position(&self) -> Option<Position> {
        let Phase::Decide(prompt) = self.turn.phase else { return None };
        let round = Round { spun: Spun::default(), ..self.turn.round };
        Some(Position { card: self.card_now(self.seat), prompt, round, roll: self.turn.roll })
    }

    /// Takes a step, or refuses it and changes nothing.
    pub(crate) fn apply(&mut self, step: Step) -> Result<Option<Scored>> {
        self.check(step)?;
        let Some(entry) = self.turn.apply(self.cards[0].rules(), step) else { return Ok(None) };
        let (seat, seats) = (self.seat, self.cards.len());
        let (card, gain) = self.card().after(self.turn.round.spun, entry);
        self.cards[seat] = card;
        let mut following = (1..=seats).map(|later| (seat + later) % seats);
        self.seat = following.find(|&next| !self.cards[next].is_finished()).unwrap_or(seat);
        self.turn = Progress::start(self.rules(), self.card().state().row);
        Ok(Some(Scored { seat, entry, gain }))
    }

    pub(crate) fn check(&self, step: Step) -> Result<()> {
        if self.is_over() {
            refuse!(Position, "the game is over: every box is filled");
        }
        if let Step::Spin(_) = step {
            need_reels(self.rules(), "a spin")?;
        }
        match (step, self.turn.phase, self.position()) {
            (Step::Move(action), _, Some(position)) => position.check(action),
            (Step::Roll(dice), Phase::Drop, _) if !dice.holds(self.turn.held) => {
                refuse!(
                    Position,
                    "the dice {dice} do not include the kept {}; correct them or the keep",
                    self.turn.held
                )
            }
            (Step::Roll(_), Phase::Drop, _) | (Step::Spin(_), Phase::Spin, _) | (Step::Write(..), _, None) => Ok(()),
            (_, Phase::Spin, _) => refuse!(Position, "a spin comes next"),
            (_, Phase::Drop, _) => refuse!(Position, "the dice come next"),
            (_, Phase::Decide(_), _) => refuse!(Position, "a move comes next: a keep, a box or an icon"),
        }
    }

    /// Reads the result of a turn: `fives 15` or `fives=15`, and then any bonus, as `+100` or `yahtzee-bonus=100`.
    pub(crate) fn read_result(&self, typed: &str) -> Result<Step> {
        let (rules, row) = (self.rules(), self.turn.row);
        let mut rows = Vec::new();
        if typed
            .split(['+', '=', ':'])
            .next()
            .is_some_and(|it| it.split(' ').rev().take(2).filter_map(read_score).count() == 2)
        {
            refuse!(Card, "{} has two scores; write a bonus with a plus, as in sixes 30 +100", quote(typed));
        }
        notation::read_entries(rules, &as_entries(rules, typed), None, &mut rows)?;
        let (mut written, mut spun, mut ticks) = (None, Spun::default(), 0);
        for it in &rows {
            match (it.label, read_score(&it.score), u32::from(rules.yahtzee_bonus())) {
                (Label::Box(id), Some(points), _) if written.is_none() => {
                    written = Some((id, check_score(rules, id, points)?))
                }
                (Label::UpperBonus, Some(points), _) if points == u32::from(rules.upper_bonus()) => {
                    spun.upper_bonus = true
                }
                (Label::YahtzeeBonus, Some(points), each @ 1..) if points % each == 0 => {
                    ticks += u64::from(points / each)
                }
                _ => refuse!(
                    Card,
                    "{} is not the result of a turn; write a box and its score, as in fives 15",
                    quote(typed)
                ),
            }
        }
        let Some((id, points)) = written else {
            refuse!(Card, "{} names no box; write it as in fives 15", quote(typed))
        };
        self.card().check_allowed(id, None)?;

        // Before the last roll, kept dice can still be picked up again.
        let fixed = if self.turn.round.left == 0 { self.turn.held } else { Keep::NONE };
        let is_possible = |yahtzee_bonus: bool| {
            let entry = Entry { id, points, yahtzee_bonus };
            let is_lost_turn = rules.machine().is_some() && entry == Entry::plain(id, 0);
            let makes = |dice: Dice| {
                dice.holds(fixed) && rules.allowed(row, dice).has(id) && rules.entry(row, dice, id) == entry
            };
            is_lost_turn || Dice::all().any(makes)
        };
        // A score that only five alike can make earns its bonus unasked.
        let is_rolled =
            !is_possible(false) || (ticks > 0 && is_possible(true) && !self.turn.round.spun.yahtzee_bonus) || ticks > 1;
        let unrolled = ticks.saturating_sub(is_rolled.into());
        let is_barred = |&dice: &Dice| rules.entry(row, dice, id).points == points && !rules.allowed(row, dice).has(id);
        let forced = || (1..=6).map(Dice::alike).filter(is_barred).find_map(|dice| rules.why_forced(row, dice));
        let can_be_rolled = is_possible(is_rolled);
        if !can_be_rolled && let Some(reason) = forced() {
            refuse!(Card, "{} takes five alike, and {reason}", quote(typed));
        }
        if !can_be_rolled || unrolled > u64::from(row.yahtzee && rules.machine().is_some()) {
            refuse!(
                Card,
                "no dice can make {} in this turn, on this card; check the score and any bonus",
                quote(typed)
            );
        }
        if is_rolled && ticks == 0 && rows.iter().any(|it| it.label == Label::YahtzeeBonus) {
            refuse!(Card, "{} takes five alike, which earns a bonus; write +{}", quote(typed), rules.yahtzee_bonus());
        }
        let entry = Entry { id, points, yahtzee_bonus: is_rolled };
        let is_reached = rules.advance(self.card().state(), Spun::default(), entry).1.upper_bonus > 0;
        if spun.upper_bonus && !is_reached && !rules.bonus_icon_pays(row) {
            refuse!(
                Card,
                "{} does not win the upper bonus, which comes at {}; leave it out",
                quote(typed),
                rules.threshold()
            );
        }
        Ok(Step::Write(entry, Spun { upper_bonus: spun.upper_bonus && !is_reached, yahtzee_bonus: unrolled > 0 }))
    }
}

/// Rewrites `fives 15 +100` as `fives=15 yahtzee-bonus=100`.
fn as_entries(rules: &Rules, typed: &str) -> String {
    let mut pieces = typed.split('+').map(str::trim);
    let first = pieces.next().unwrap_or_default();
    let mut entries = match first.rsplit_once(' ') {
        Some((name, score)) if !first.contains(['=', ':']) => format!("{name}={score}"),
        _ => first.to_owned(),
    };
    for points in pieces {
        let is_upper = read_score(points) == Some(rules.upper_bonus().into());
        entries += &format!(" {}-bonus={points}", if is_upper { "upper" } else { "yahtzee" });
    }
    entries
}
