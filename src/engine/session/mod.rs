//! A game in progress, with its bots and its coach. The terminal's prompt and the `step` question both run on it.

mod coach;
mod undo;

use super::Engine;
use crate::analysis::forecast::standings::{Lineup, Standing};
use crate::analysis::odds::Odds;
use crate::game::{Edit, ProposedEdit, Record, Scorekeeper, Step, Undo};
use crate::notation::{Input, Instruction, Reader};
use crate::rules::Action;
use crate::text::{Key, Result, quote, refuse};
use crate::wording::{self, Document};
use coach::Coach;

/// Each method adds what it has to say to the document that it is given.
pub(crate) struct Session<'a> {
    pub(crate) keeper: Scorekeeper,
    coach: Coach<'a>,
    /// Whether [`Self::play_on`] stops at a bot's turn, so that a screen can first show what a person has done.
    pub(super) defers_bots: bool,
    tells_bot_dice: bool,
    /// For a bot that joins a game which has no seed.
    bot_seed: Option<u64>,
    due: Due,
}

/// What the next screen shows, beside what has been said.
#[derive(Default)]
struct Due {
    cards: bool,
    /// The player whose card has been amended.
    amended: Option<usize>,
    round_ended: bool,
    standings_asked: bool,
}

/// Parts the spins and dice that a line begins with from its move, so that the coach can speak between them.
pub(crate) fn split_at_move(steps: &[Step]) -> (&[Step], &[Step]) {
    steps.split_at(steps.iter().position(|step| matches!(step, Step::Move(_))).unwrap_or(0))
}

impl<'a> Session<'a> {
    /// `is_quick` has the coach go by lookahead, where it goes by the chance of winning.
    pub(crate) fn new(engine: &'a Engine, record: Record, is_quick: bool, bot_seed: Option<u64>) -> Result<Self> {
        // The table is solved, or refused, before the first prompt.
        engine.table(record.rules())?;
        let coach = Coach { engine, is_quick };
        let due = Due { cards: true, ..Due::default() };
        Ok(Self { coach, tells_bot_dice: true, due, ..Self::of_view(engine, record, bot_seed)? })
    }

    /// For one input and a small screen. Nothing is solved until a bot has to move.
    pub(super) fn of_view(engine: &'a Engine, record: Record, bot_seed: Option<u64>) -> Result<Self> {
        let keeper = Scorekeeper::new(record)?;
        let coach = Coach { engine, is_quick: true };
        Ok(Self { keeper, coach, defers_bots: false, tells_bot_dice: false, bot_seed, due: Due::default() })
    }

    /// Takes every step that nobody has to type.
    pub(crate) fn play_on(&mut self, doc: &mut Document) -> Result<()> {
        let coach = self.coach;
        let mut bot_turn = Vec::new();
        while !(self.defers_bots && self.keeper.waits_for_bot())
            && let Some(taken) =
                self.keeper.take_automatic(|record, game, position| coach.bot_move(record, game, position, doc))?
        {
            self.note_turn(taken.before.rounds(), taken.scored.is_some());
            let is_bot = self.keeper.record().players[taken.before.seat()].bot.is_some();
            if !is_bot || (!self.tells_bot_dice && taken.scored.is_some()) {
                wording::play::step(doc, &self.keeper, &taken);
                continue;
            }
            let is_last = taken.scored.is_some();
            bot_turn.push(taken);
            if is_last {
                wording::play::bot_turn(doc, &self.keeper, &std::mem::take(&mut bot_turn));
            }
        }
        Ok(())
    }

    fn note_turn(&mut self, rounds_before: u32, has_ended: bool) {
        self.due.cards |= has_ended;
        self.due.round_ended |= self.keeper.game().rounds() > rounds_before;
    }

    /// For one who has seen the screen of the game as it stands.
    pub(super) fn skip_screen(&mut self) {
        self.due = Due::default();
    }

    /// Whether a card has changed since the last screen.
    pub(crate) fn has_new_cards(&self) -> bool {
        self.due.cards
    }

    /// The standings that the next screen shows, if it shows any.
    pub(crate) fn due_standings(&self) -> Result<Option<Lineup>> {
        let game = self.keeper.game();
        let Due { round_ended, standings_asked, .. } = &self.due;
        let is_race = game.present().count() > 1 && !game.is_over();
        let rounds = (!standings_asked).then(|| game.rounds());
        (*standings_asked || (*round_ended && is_race)).then(|| Ok(Lineup { rounds, ..self.lineup()? })).transpose()
    }

    pub(crate) fn lineup(&self) -> Result<Lineup> {
        let game = self.keeper.game();
        let analyzer = self.coach.engine.analyzer(self.keeper.game().rules())?;
        let standing = |seat: usize| {
            let name = self.keeper.name(seat).to_owned();
            let card = game.cards()[seat].clone();
            Standing { name, expected_final: analyzer.expected_final(&card), card }
        };
        Ok(Lineup { rounds: None, players: game.present().map(standing).collect() })
    }

    /// What a player sees before the prompt: the cards, which a small screen can do without, and the rest. What has
    /// been `said` follows the standings, so that it is the last to leave the screen. `chances` are those of the
    /// standings that are due, if they are known yet.
    pub(crate) fn screen(&mut self, said: Document, chances: Option<&[f64]>) -> Result<[Document; 2]> {
        let standings = self.due_standings()?;
        let Due { cards, amended, .. } = std::mem::take(&mut self.due);
        let keeper = &self.keeper;
        let game = self.keeper.game();
        let mut doc = Document::default();
        if let Some(lineup) = &standings {
            wording::standings::at_table(&mut doc, lineup, chances);
        }
        if cards || standings.is_some() {
            doc.gap();
        }
        doc.0.extend(said.0);
        if game.is_over() {
            wording::play::result(&mut doc, keeper, &self.coach.reviews(keeper.record())?);
        }
        self.coach.advise(keeper, &mut doc)?;
        let beside = amended.or((!game.is_over()).then(|| game.seat()));
        let cards = cards.then(|| Document::of(|doc| wording::play::cards(doc, keeper, beside)));
        Ok([cards.unwrap_or_default(), doc])
    }

    pub(crate) fn prompt(&self) -> Result<String> {
        Ok(wording::play::prompt(&self.keeper, self.coach.default_move(&self.keeper)?))
    }

    /// What a line stands for. It changes nothing.
    pub(crate) fn read(&self, line: &str) -> Result<Input> {
        self.read_about(None, line)
    }

    /// The same, as if the name of the player at `seat` stood in front.
    pub(super) fn read_about(&self, seat: Option<usize>, line: &str) -> Result<Input> {
        let default = || self.coach.default_move(&self.keeper);
        let reader = Reader { keeper: &self.keeper, default: &default, bot_seed: self.bot_seed };
        if seat.is_some() { reader.about(self.check_seat(seat)?, line) } else { reader.read(line) }
    }

    /// Without a seat it is the player who is due.
    pub(super) fn check_seat(&self, seat: Option<usize>) -> Result<usize> {
        let seat = seat.unwrap_or(self.keeper.game().seat());
        let seats = self.keeper.game().cards().len();
        if seat >= seats {
            refuse!(Usage at Key("seat"), "there is no seat {seat}; use 0 to {}", seats - 1);
        }
        Ok(seat)
    }

    /// Does what a line stands for, and asks nothing.
    pub(super) fn enter(&mut self, input: Input, doc: &mut Document) -> Result<()> {
        match input {
            Input::Instruction(instruction) => self.obey(instruction, None, doc).map(drop),
            Input::Edit(proposal) => self.amend(*proposal, doc),
            Input::Steps(steps) => self.take(&steps, doc),
        }
    }

    /// Whether a move scores a turn's first dice, though a keep is far better, in a game whose players have not said
    /// if they enter only final dice.
    pub(crate) fn doubts_first_roll(&self, action: Action) -> Result<bool> {
        self.coach.engine.doubts_first_roll(self.keeper.record(), self.keeper.game(), action)
    }

    /// Has the warning coach speak, if these steps begin with a move that loses too much. Returns that move.
    pub(crate) fn warn(&self, steps: &[Step], doc: &mut Document) -> Result<Option<Action>> {
        let &[Step::Move(action), ..] = steps else { return Ok(None) };
        Ok(self.coach.warn(&self.keeper, action, doc)?.then_some(action))
    }

    pub(crate) fn take(&mut self, steps: &[Step], doc: &mut Document) -> Result<()> {
        for (place, &step) in steps.iter().enumerate() {
            // The dice after a score are the next person's.
            if place > 0 && self.keeper.game().is_between_turns() {
                self.play_on(doc)?;
            }
            let taken = self.keeper.take(step)?;
            self.note_turn(taken.before.rounds(), taken.scored.is_some());
            wording::play::step(doc, &self.keeper, &taken);
        }
        Ok(())
    }

    pub(crate) fn amend(&mut self, proposal: ProposedEdit, doc: &mut Document) -> Result<()> {
        let rounds = self.keeper.game().rounds();
        let said = Document::of(|doc| wording::edit::write(doc, &self.keeper, &proposal));
        let description = wording::history::edit(&self.keeper, &proposal);
        let is_within_turn = matches!(proposal.edit, Edit::Retype(_));
        let seat = proposal.seat();
        self.edit(proposal.record, description)?;
        doc.0.extend(said.0);
        self.due.amended = Some(seat);
        self.note_turn(rounds, !is_within_turn);
        Ok(())
    }

    /// `pending` is a move that was warned of and is not taken yet. Returns whether the prompt at hand is done with.
    pub(crate) fn obey(
        &mut self,
        instruction: Instruction,
        pending: Option<Action>,
        doc: &mut Document,
    ) -> Result<bool> {
        let keeper = &self.keeper;
        let game = self.keeper.game();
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
                self.undo(Undo::Steps(steps - 1), doc).map(drop)?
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
                self.keeper = Scorekeeper::new(keeper.record().rematch(game)?)?;
                self.due.cards = true;
                doc.headline("A new game begins.");
            }
            Instruction::Coach(coach) => self.keeper.set_coach(coach),
            Instruction::FinalDice(are_final) => {
                self.keeper.set_final_dice(are_final);
                wording::play::final_dice(doc, are_final);
            }
            Instruction::Standings => self.due.standings_asked = true,
            Instruction::Save(name) => {
                refuse!(Usage, "the engine writes no file; save the record of its last reply as {}", quote(&name))
            }
            Instruction::Quit => {}
            Instruction::Why => self.coach.why(keeper, pending, doc)?,
            Instruction::Hint => self.coach.hint(keeper, doc)?,
            Instruction::Odds if game.is_over() => refuse!(Usage, "no box is left to make"),
            Instruction::Odds => {
                wording::odds::write(doc, game.card(), &Odds::new(game.rules(), keeper.last_roll()?.as_ref()))
            }
            Instruction::Card => wording::play::cards(doc, keeper, None),
            Instruction::Help => wording::play::help(doc, game.rules()),
        }
        Ok(brings_screen)
    }
}
