//! A game in progress, with its bots and its coach. The prompt of `play` and the `step` question both run a
//! [`Session`].
//!
//! A caller alternates two things. [`Session::play_on`] takes the automatic steps, such as the bots' turns. Then
//! [`Session::read`] parses a person's line, and [`Session::enter`] applies it. [`Session::screen`] writes what to show
//! in between.

mod coach;
mod undo;

use super::Engine;
use crate::analysis::forecast::standings::{Scoreboard, ScoreboardRow, ShownChances};
use crate::analysis::odds::Odds;
use crate::game::{BotKind, Card, CoachMode, Edit, ProposedEdit, Record, Scorekeeper, Step, Undo};
use crate::notation::{Input, InputReader, Instruction};
use crate::rules::Action;
use crate::solver::if_it_fits;
use crate::text::{Key, Result, quote, refuse};
use crate::wording::{self, Document};
use coach::Coach;

/// Each method adds what it has to say to the document that it is given.
pub(crate) struct Session<'a> {
    pub(crate) scorekeeper: Scorekeeper,
    coach: Coach<'a>,
    /// Whether [`Self::play_on`] stops at a bot's turn, so that a screen can first show what a person has done.
    pub(super) defers_bots: bool,
    /// Whether the text of a bot's turn lists its rolls and keeps, or only its score.
    tells_bot_dice: bool,
    /// For a bot that joins a game which has no seed.
    bot_seed: Option<u64>,
    /// Whether a person is there to say how many rolls a turn took.
    pub(crate) can_ask: bool,
    next_screen: NextScreen,
}

/// What the next screen shows, beside what has been said.
#[derive(Default)]
struct NextScreen {
    cards: bool,
    /// The player whose card has been edited.
    edited_seat: Option<usize>,
    round_ended: bool,
    standings_asked: bool,
}

/// What a player sees before the prompt.
pub(crate) struct Screen {
    /// The score cards, which a small terminal can do without.
    pub(crate) cards: Document,
    pub(crate) rest: Document,
}

/// Separates the spins and dice that a line begins with from its move, so that the coach can speak between them.
pub(crate) fn split_at_move(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().position(|step| matches!(step, Step::Move(_))).unwrap_or(0))
}

impl<'a> Session<'a> {
    /// With `is_quick`, the coach estimates any chance of winning by lookahead.
    pub(crate) fn new(engine: &'a Engine, record: Record, is_quick: bool, bot_seed: Option<u64>) -> Result<Self> {
        // A small game is solved, or refused, before the first prompt.
        let analyzer = engine.analyzer(record.rules())?;
        if !record.rules().is_large() {
            analyzer.turn_values(record.rules().start_state())?;
        }
        let coach = Coach { engine, is_quick, waits: true };
        let next_screen = NextScreen { cards: true, ..NextScreen::default() };
        Ok(Self {
            coach,
            tells_bot_dice: true,
            can_ask: false,
            next_screen,
            ..Self::for_web_app(engine, record, bot_seed)?
        })
    }

    /// A session for one request of the web app. Nothing is solved until a bot has to move.
    pub(super) fn for_web_app(engine: &'a Engine, record: Record, bot_seed: Option<u64>) -> Result<Self> {
        let scorekeeper = Scorekeeper::new(record)?;
        let coach = Coach { engine, is_quick: true, waits: true };
        Ok(Self {
            scorekeeper,
            coach,
            defers_bots: false,
            tells_bot_dice: false,
            bot_seed,
            can_ask: true,
            next_screen: NextScreen::default(),
        })
    }

    /// From now on, the coach says nothing unasked about a card that it has not solved yet. The caller has those solved
    /// with [`Engine::prepare_for`].
    pub(crate) fn stop_waiting_for_coach(&mut self) {
        self.coach.waits = false;
    }

    /// The cards of a large game that the coach or a bot will need solved, in the order of their turns.
    pub(crate) fn cards_to_prepare(&self) -> Vec<Card> {
        let game = self.scorekeeper.game();
        let is_coached = self.scorekeeper.coach() != CoachMode::Quiet;
        let is_needed = |&seat: &usize| match self.scorekeeper.record().players[seat].bot {
            Some(kind) => !matches!(kind, BotKind::Greedy | BotKind::Random),
            None => is_coached,
        };
        let mut seats: Vec<usize> = game.present_seats().filter(is_needed).collect();
        seats.sort_by_key(|&seat| seat < game.seat());
        let cards = seats.into_iter().map(|seat| &game.cards()[seat]);
        cards.filter(|card| card.rules().is_large() && !card.is_finished()).cloned().collect()
    }

    /// Takes every step that nobody has to type.
    pub(crate) fn play_on(&mut self, doc: &mut Document) -> Result<()> {
        let coach = self.coach;
        let mut bot_turn = Vec::new();
        while !(self.defers_bots && self.scorekeeper.waits_for_bot())
            && let Some(taken) =
                self.scorekeeper.take_automatic(|record, game, position| coach.bot_move(record, game, position, doc))?
        {
            self.note_turn(taken.before.rounds(), taken.scored.is_some());
            let is_bot = self.scorekeeper.record().players[taken.before.seat()].bot.is_some();
            if !is_bot || (!self.tells_bot_dice && taken.scored.is_some()) {
                wording::play::step(doc, &self.scorekeeper, &taken);
                continue;
            }
            let is_last = taken.scored.is_some();
            bot_turn.push(taken);
            if is_last {
                wording::play::bot_turn(doc, &self.scorekeeper, &std::mem::take(&mut bot_turn));
            }
        }
        Ok(())
    }

    fn note_turn(&mut self, rounds_before: u32, has_ended: bool) {
        self.next_screen.cards |= has_ended;
        self.next_screen.round_ended |= self.scorekeeper.game().rounds() > rounds_before;
    }

    /// Marks the current screen as seen, so that the next one shows only what changes.
    pub(super) fn skip_screen(&mut self) {
        self.next_screen = NextScreen::default();
    }

    /// Whether a card has changed since the last screen.
    pub(crate) fn has_new_cards(&self) -> bool {
        self.next_screen.cards
    }

    /// The standings that the next screen shows, if it shows any.
    pub(crate) fn due_standings(&self) -> Result<Option<Scoreboard>> {
        let game = self.scorekeeper.game();
        let NextScreen { round_ended, standings_asked, .. } = &self.next_screen;
        let is_race = game.present_seats().count() > 1 && !game.is_over();
        if *standings_asked {
            Ok(Some(self.scoreboard()?))
        } else if *round_ended && is_race {
            Ok(Some(Scoreboard { rounds: Some(game.rounds()), ..self.scoreboard()? }))
        } else {
            Ok(None)
        }
    }

    pub(crate) fn scoreboard(&self) -> Result<Scoreboard> {
        let game = self.scorekeeper.game();
        let analyzer = self.coach.engine.analyzer(self.scorekeeper.game().rules())?.without_waiting();
        let standing = |seat: usize| {
            let name = self.scorekeeper.name(seat).to_owned();
            let card = game.cards()[seat].clone();
            Ok(ScoreboardRow { name, expected_final: if_it_fits(analyzer.expected_final(&card))?, card })
        };
        Ok(Scoreboard { rounds: None, players: game.present_seats().map(standing).collect::<Result<_>>()? })
    }

    /// The next screen. What has been `said` comes after the standings, so that it is the last to scroll away.
    /// `chances` are those of the standings that are due, if they are known yet.
    pub(crate) fn screen(&mut self, said: Document, chances: Option<&ShownChances>) -> Result<Screen> {
        let standings = self.due_standings()?;
        let NextScreen { cards, edited_seat, .. } = std::mem::take(&mut self.next_screen);
        let scorekeeper = &self.scorekeeper;
        let game = self.scorekeeper.game();
        let mut doc = Document::default();
        if let Some(scoreboard) = &standings {
            wording::standings::during_play(&mut doc, scoreboard, chances);
        }
        if cards || standings.is_some() {
            doc.gap();
        }
        doc.0.extend(said.0);
        if game.is_over() {
            wording::play::result(&mut doc, scorekeeper, self.coach.reviews(scorekeeper.record())?.as_deref());
        }
        self.coach.advise(scorekeeper, &mut doc)?;
        let beside = edited_seat.or((!game.is_over()).then(|| game.seat()));
        let cards = cards.then(|| Document::of(|doc| wording::play::cards(doc, scorekeeper, beside)));
        Ok(Screen { cards: cards.unwrap_or_default(), rest: doc })
    }

    pub(crate) fn prompt(&self) -> Result<String> {
        Ok(wording::play::prompt(&self.scorekeeper, self.coach.default_move(&self.scorekeeper)?))
    }

    /// Parses a line. It changes nothing.
    pub(crate) fn read(&self, line: &str) -> Result<Input> {
        self.read_about(None, line)
    }

    /// The same, as if the name of the player at `seat` stood in front.
    pub(super) fn read_about(&self, seat: Option<usize>, line: &str) -> Result<Input> {
        let default = || self.coach.default_move(&self.scorekeeper);
        let reader = InputReader {
            scorekeeper: &self.scorekeeper,
            default: &default,
            bot_seed: self.bot_seed,
            can_ask: self.can_ask,
        };
        if seat.is_some() { reader.read_for_seat(self.check_seat(seat)?, line) } else { reader.read(line) }
    }

    /// Without a seat it is the player whose turn it is.
    pub(super) fn check_seat(&self, seat: Option<usize>) -> Result<usize> {
        let seat = seat.unwrap_or(self.scorekeeper.game().seat());
        let seats = self.scorekeeper.game().cards().len();
        if seat >= seats {
            refuse!(Usage at Key("seat"), "there is no seat {seat}; use 0 to {}", seats - 1);
        }
        Ok(seat)
    }

    /// Applies a line that has been parsed as `input`, without any follow-up question.
    pub(super) fn enter(&mut self, line: &str, input: Input, doc: &mut Document) -> Result<()> {
        match input {
            Input::Instruction(instruction) => self.run_instruction(instruction, None, doc).map(drop),
            Input::Edit(proposal) => self.apply_edit(*proposal, doc),
            Input::Steps(steps) => self.take(&steps, doc),
            Input::RollsQuestion(question) => Err(question.refusal(line)),
        }
    }

    /// Whether a move scores a turn's first dice, though a keep is far better, in a game whose players have not said
    /// if they enter only final dice.
    pub(crate) fn should_ask_final_dice(&self, action: Action) -> Result<bool> {
        self.coach.engine.should_ask_final_dice(self.scorekeeper.record(), self.scorekeeper.game(), action)
    }

    /// Writes the coach's warning, if these steps begin with a move that loses too much. Returns that move.
    pub(crate) fn warn(&self, steps: &[Step], doc: &mut Document) -> Result<Option<Action>> {
        let &[Step::Move(action), ..] = steps else { return Ok(None) };
        Ok(self.coach.warn(&self.scorekeeper, action, doc)?.then_some(action))
    }

    pub(crate) fn take(&mut self, steps: &[Step], doc: &mut Document) -> Result<()> {
        for (place, &step) in steps.iter().enumerate() {
            // The dice after a score are the next person's.
            if place > 0 && self.scorekeeper.game().is_between_turns() {
                self.play_on(doc)?;
            }
            let taken = self.scorekeeper.take(step)?;
            self.note_turn(taken.before.rounds(), taken.scored.is_some());
            wording::play::step(doc, &self.scorekeeper, &taken);
        }
        Ok(())
    }

    pub(crate) fn apply_edit(&mut self, proposal: ProposedEdit, doc: &mut Document) -> Result<()> {
        let rounds = self.scorekeeper.game().rounds();
        let said = Document::of(|doc| wording::play::edit::write(doc, &self.scorekeeper, &proposal));
        let description = wording::play::history::edit(&self.scorekeeper, &proposal);
        let game = self.scorekeeper.game();
        let is_within_turn = matches!(proposal.edit, Edit::ReplaceTurn(_))
            && proposal.game.cards()[game.seat()].open() == game.card().open();
        let seat = proposal.seat();
        self.commit_edit(proposal.record, description)?;
        doc.0.extend(said.0);
        self.next_screen.edited_seat = Some(seat);
        self.note_turn(rounds, !is_within_turn);
        Ok(())
    }

    /// `pending` is a move that was warned of and is not taken yet. Returns whether a new screen has to be shown.
    pub(crate) fn run_instruction(
        &mut self,
        instruction: Instruction,
        pending: Option<Action>,
        doc: &mut Document,
    ) -> Result<bool> {
        let scorekeeper = &self.scorekeeper;
        let game = self.scorekeeper.game();
        let brings_screen = matches!(
            instruction,
            Instruction::Undo(_)
                | Instruction::Redo
                | Instruction::Rematch
                | Instruction::Coach(_)
                | Instruction::FinalDice(_)
                | Instruction::Standings
        );
        match instruction {
            Instruction::Undo(Undo::Steps(steps)) if pending.is_some() => {
                // The pending move counts as the first step that is undone.
                self.undo(Undo::Steps(steps - 1), doc)?;
            }
            Instruction::Undo(back) => {
                if !self.undo(back, doc)? && pending.is_none() {
                    refuse!(Usage, "there is nothing to undo");
                }
            }
            Instruction::Redo => self.redo(doc)?,
            Instruction::Rematch if !game.is_over() => {
                refuse!(Usage, "a rematch follows a game, and this one is not over")
            }
            Instruction::Rematch => {
                self.scorekeeper = Scorekeeper::new(scorekeeper.record().rematch(game)?)?;
                self.next_screen.cards = true;
                doc.headline("A new game begins.");
            }
            Instruction::Coach(coach) => self.scorekeeper.set_coach(coach),
            Instruction::FinalDice(are_final) => {
                self.scorekeeper.set_final_dice(are_final);
                wording::play::final_dice(doc, are_final);
            }
            Instruction::Standings => self.next_screen.standings_asked = true,
            Instruction::Save(name) => {
                refuse!(Usage, "the engine writes no file; save the record of its last reply as {}", quote(&name))
            }
            Instruction::Quit => {}
            Instruction::Why => self.coach.why(scorekeeper, pending, doc)?,
            Instruction::Hint => self.coach.hint(scorekeeper, doc)?,
            Instruction::Odds if game.is_over() => refuse!(Usage, "no box is left to make"),
            Instruction::Odds => {
                wording::odds::write(doc, game.card(), &Odds::new(game.card(), scorekeeper.last_roll()?.as_ref()))
            }
            Instruction::Card => wording::play::cards(doc, scorekeeper, None),
            Instruction::Help => wording::play::help(doc, game.rules()),
        }
        Ok(brings_screen)
    }
}
