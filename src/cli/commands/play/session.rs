//! The loop at the table. The record is the whole truth: the game is what its steps replay to.

use anyhow::Result;

use super::coach::Counsel;
use super::saver::Saver;
use super::typed::{self, HELP, Request};
use crate::analysis::analyst::Analyst;
use crate::analysis::odds::odds;
use crate::analysis::review::Standard;
use crate::cli::console::{Console, is_yes};
use crate::cli::output::show;
use crate::cli::render::position::{self, earnings, short_move, spaced};
use crate::cli::render::review::{caveats, equation, verdict};
use crate::cli::render::{Page, advice, capital, score_card};
use crate::dice::Keep;
use crate::game::{Card, Coach, Draws, Game, Phase, Record, Step};
use crate::rules::{Action, Prompt, Spin};
use crate::text::{count, list, plain, shell_word};

const DEFAULT_THRESHOLD: f64 = 1.0;

pub(super) struct Session<'a> {
    analyst: &'a Analyst,
    record: Record,
    game: Game,
    /// The steps that each undo took off, since the last step was taken.
    undone: Vec<Vec<Step>>,
    saver: Saver,
    console: Console,
}

/// How a prompt was left.
enum Answered {
    Line(String),
    /// The game has changed under it.
    Again,
    Quit,
}

impl<'a> Session<'a> {
    pub fn new(analyst: &'a Analyst, record: Record, saver: Saver) -> Result<Self> {
        Ok(Self { analyst, game: record.replay()?, record, undone: Vec::new(), saver, console: Console::new() })
    }

    pub fn run(mut self) -> Result<()> {
        show(|page| {
            position::rules(page, self.game.rules());
            page.line(format_args!("Saved  {}", self.file()));
            page.paragraph("At any prompt: hint, why, odds, card, undo, help, quit.");
            (!self.game.is_between_turns()).then(|| self.cards(page));
        })?;
        loop {
            let goes_on = match self.automatic_step(&self.game) {
                _ if self.game.is_over() => self.finish()?,
                Some(step) => self.take(step, true).map(|()| true)?,
                None => self.ask_player()?,
            };
            if !goes_on {
                break;
            }
        }
        let (file, is_over) = (shell_word(&self.file()), self.game.is_over());
        Ok(show(|page| {
            page.line(if is_over {
                format!("Go over it with: yahtzee review {file}")
            } else {
                format!("Go on with: yahtzee play --resume {file}")
            })
        })?)
    }

    fn file(&self) -> String {
        plain(&self.saver.path.display().to_string())
    }

    fn name(&self) -> &str {
        &self.record.players[self.game.seat()].name
    }

    fn coach(&self) -> Coach {
        self.record.coach.unwrap_or(Coach::Advise)
    }

    fn cards(&self, page: &mut Page) {
        let players = self.record.players.iter().enumerate();
        score_card::write(
            page,
            &players.map(|(seat, player)| (player.name.as_str(), self.game.card_now(seat))).collect::<Vec<_>>(),
        );
        page.gap();
    }

    /// The step that nobody has to type, if the game waits for one.
    fn automatic_step(&self, game: &Game) -> Option<Step> {
        let (turn, is_bot) = (game.turn(), self.record.players[game.seat()].is_bot);
        let seed = self.record.seed.filter(|_| is_bot || !self.record.has_real_dice);
        match (game.position(), turn.held.whole()) {
            (Some(position), _) => is_bot.then(|| Step::Move(self.analyst.advise(&position, None).best().action)),
            (None, Some(dice)) if turn.phase == Phase::Drop => Some(Step::Roll(dice)),
            (None, _) => Draws::of(game, seed?, 0).next(game.rules(), turn).ok(),
        }
    }

    /// Takes a legal step, saves it, and tells what the player has not typed.
    fn take(&mut self, step: Step, is_automatic: bool) -> Result<()> {
        let (name, position) = (self.name().to_owned(), self.game.position());
        let is_bot = self.record.players[self.game.seat()].is_bot;
        if self.game.is_between_turns() && is_automatic && !is_bot {
            show(|page| self.cards(page))?;
        }
        let (spun, scored) = (self.game.turn().round.spun, self.game.apply(step)?);
        self.record.steps.push(step);
        self.undone.clear();
        self.save()?;
        Ok(show(|page| {
            match (step, position.as_ref().and_then(|position| position.dice())) {
                (Step::Spin(spin), _) if is_automatic && (spin != Spin::NoMatch || !is_bot) => {
                    page.line(format_args!("{name}: the spin gives {}", spin.name()))
                }
                (Step::Move(action), dice) if is_bot => {
                    let rolled = dice.map_or(String::new(), |dice| format!("{}, ", spaced(dice)));
                    position.iter().for_each(|position| {
                        page.line(format_args!("{name}: {rolled}{}", short_move(position, action)))
                    });
                }
                _ => {}
            }
            let (rules, now) = (self.game.rules(), self.game.turn().round.spun);
            if let Some(scored) = scored {
                let total = self.game.cards()[scored.seat].total().unwrap_or(0);
                page.headline(format_args!(
                    "{name}: {}. Total {total}.",
                    earnings(scored.gain, &rules.category(scored.entry.id).name)
                ));
            } else if now.yahtzee_bonus && !spun.yahtzee_bonus {
                page.line(format_args!("That pays a bonus of {}, and leaves one last drop.", rules.yahtzee_bonus()));
            }
        })?)
    }

    /// A game that cannot be saved is still worth finishing.
    fn save(&mut self) -> Result<()> {
        let before = self.saver.path.clone();
        match self.saver.save(&self.record) {
            Ok(()) if self.saver.path == before => {}
            Ok(()) => show(|page| {
                page.hint(format_args!(
                    "Something else has changed the record, so this game is now saved as {}",
                    self.file()
                ))
            })?,
            Err(error) => show(|page| page.hint(format_args!("The game is not saved: {error}")))?,
        }
        Ok(())
    }

    fn prompt(&self, counsel: Option<&Counsel>) -> String {
        let (turn, rules) = (self.game.turn(), self.game.rules());
        let held = if turn.held == Keep::NONE { String::new() } else { format!(", holding {}", turn.held) };
        let wanted = match turn.phase {
            Phase::Spin => format!("{held}: spin [no match]"),
            Phase::Drop => format!("{held}: dice"),
            Phase::Decide(Prompt::Rolled(dice)) => format!(": {}, move", spaced(dice)),
            Phase::Decide(Prompt::Wilds(_)) => format!("{held}: icon"),
            Phase::Decide(Prompt::LostTurn) => ": box for the zero".to_owned(),
        };
        let default =
            self.default_move(counsel).map_or(String::new(), |action| format!(" [{}]", rules.action_text(action)));
        format!(
            "{}, turn {}, roll {} of {}{wanted}{default}> ",
            self.name(),
            self.game.turn_number(),
            turn.roll,
            turn.rolls()
        )
    }

    /// What Enter takes: the advice where it is shown, or the only move there is.
    fn default_move(&self, counsel: Option<&Counsel>) -> Option<Action> {
        counsel
            .filter(|it| self.coach() == Coach::Advise || it.advice.choices().len() == 1)
            .map(|it| it.advice.best().action)
    }

    /// Gets a player's next steps and takes them. Returns whether to go on.
    fn ask_player(&mut self) -> Result<bool> {
        let counsel = Counsel::of(self.analyst, &self.game)?;
        show(|page| {
            self.game.is_between_turns().then(|| self.cards(page));
            if let Some(counsel) = counsel.as_ref().filter(|_| self.coach() == Coach::Advise) {
                counsel.brief(page);
            }
        })?;
        loop {
            let line = match self.ask(&self.prompt(counsel.as_ref()), counsel.as_ref(), None)? {
                Answered::Line(line) => line,
                answered => return Ok(matches!(answered, Answered::Again)),
            };
            let steps = match self.default_move(counsel.as_ref()) {
                Some(action) if line.is_empty() => Ok(vec![Step::Move(action)]),
                _ => typed::steps(&self.game, &line),
            };
            match (steps.as_deref(), &counsel) {
                (Err(error), _) => show(|page| page.hint(capital(&error.to_string())))?,
                (Ok(&[Step::Move(action)]), Some(counsel)) => match self.confirm(counsel, action)? {
                    Ok(true) => return self.take(Step::Move(action), false).map(|()| true),
                    Ok(false) => {}
                    Err(answered) => return Ok(matches!(answered, Answered::Again)),
                },
                (Ok(steps), _) => return steps.iter().try_for_each(|&step| self.take(step, false)).map(|()| true),
            }
        }
    }

    /// Whether a move stands. The offer to take it back comes before the next dice are seen.
    fn confirm(&mut self, counsel: &Counsel, action: Action) -> Result<Result<bool, Answered>> {
        let judged = counsel.judge(action);
        if self.coach() != Coach::Warn || judged.severity() <= self.record.threshold.unwrap_or(DEFAULT_THRESHOLD) {
            return Ok(Ok(true));
        }
        show(|page| page.hint(format_args!("{}.", capital(&verdict(&judged)))))?;
        loop {
            match self.ask("Take it back? [Y/n]> ", Some(counsel), Some(action))? {
                Answered::Line(line) => match is_yes(&line).or(line.is_empty().then_some(true)) {
                    Some(takes_back) => return Ok(Ok(!takes_back)),
                    None => show(|page| page.hint("Type y to take the move back, or n to let it stand."))?,
                },
                answered => return Ok(Err(answered)),
            }
        }
    }

    /// Asks until the line is none of the words that work at any prompt. `pending` is a move that is not taken yet.
    fn ask(&mut self, prompt: &str, counsel: Option<&Counsel>, pending: Option<Action>) -> Result<Answered> {
        loop {
            let Some(line) = self.console.ask(prompt)? else { return Ok(Answered::Quit) };
            match typed::request(&line) {
                Ok(None) => return Ok(Answered::Line(line)),
                Ok(Some(Request::Quit)) => return Ok(Answered::Quit),
                Ok(Some(Request::Undo(steps))) => {
                    if self.undo(steps.saturating_sub(pending.is_some().into()))? || pending.is_some() {
                        return Ok(Answered::Again);
                    }
                    show(|page| page.hint("There is nothing to undo."))?;
                }
                Ok(Some(Request::Redo)) => match self.undone.pop() {
                    Some(steps) => {
                        self.record.steps.extend(steps);
                        self.game = self.record.replay()?;
                        return self.save().map(|()| Answered::Again);
                    }
                    None => show(|page| page.hint("There is no undo to take back."))?,
                },
                Ok(Some(Request::Coach(coach))) => {
                    self.record.coach = Some(coach);
                    return self.save().map(|()| Answered::Again);
                }
                Ok(Some(Request::Why)) => self.why(counsel, pending)?,
                Ok(Some(Request::Odds)) if self.game.is_over() => show(|page| page.hint("No box is left to make."))?,
                Ok(Some(Request::Odds)) => self.odds()?,
                Ok(Some(Request::Card)) => show(|page| self.cards(page))?,
                Ok(Some(Request::Help)) => show(|page| page.line(HELP))?,
                Ok(Some(Request::Hint)) => show(|page| match counsel {
                    Some(counsel) => counsel.options(page),
                    None => page.hint("There is no move to make yet."),
                })?,
                Err(error) => show(|page| page.hint(capital(&error.to_string())))?,
            }
        }
    }

    /// Each step that a person typed, with its place and the game before it.
    fn typed_steps(&self) -> Result<Vec<(usize, Game)>> {
        let (mut game, mut all) = (self.record.start(), Vec::new());
        for (place, &step) in self.record.steps.iter().enumerate() {
            all.extend(self.automatic_step(&game).is_none().then(|| (place, game.clone())));
            game.apply(step)?;
        }
        Ok(all)
    }

    /// Returns whether anything was undone.
    fn undo(&mut self, steps: usize) -> Result<bool> {
        let mut typed = self.typed_steps()?;
        let steps = steps.min(typed.len());
        let Some((place, game)) = typed.drain(typed.len() - steps..).next() else { return Ok(false) };
        self.undone.push(self.record.steps.split_off(place));
        self.game = game;
        self.save()?;
        show(|page| page.line(format_args!("Undid {}; redo takes that back.", count(steps, "step"))))?;
        Ok(true)
    }

    /// The last move that a person made, with the game before it.
    fn last_move(&self) -> Result<Option<(Action, Game)>> {
        let as_move =
            |(place, game)| if let Step::Move(action) = self.record.steps[place] { Some((action, game)) } else { None };
        Ok(self.typed_steps()?.into_iter().rev().find_map(as_move))
    }

    fn why(&self, counsel: Option<&Counsel>, pending: Option<Action>) -> Result<()> {
        if let Some(counsel) = counsel {
            return counsel.explain(pending);
        }
        let Some((action, game)) = self.last_move()? else {
            return Ok(show(|page| page.hint("There is no keep or choice of box to explain yet."))?);
        };
        Counsel::of(self.analyst, &game)?.map_or(Ok(()), |counsel| {
            show(|page| page.line(format_args!("The last move was to {}.", short_move(&counsel.position, action))))?;
            counsel.explain(Some(action))
        })
    }

    fn odds(&self) -> Result<()> {
        // Between two rolls, the odds are those of the dice that were last seen.
        let earlier = self.last_move()?.filter(|_| self.game.turn().roll > 1).and_then(|(_, game)| game.position());
        let seen = self.game.position().into_iter().chain(earlier).find(|position| position.dice().is_some());
        let (rules, card) = (self.game.rules(), self.game.card());
        let (dice, left) = seen.map_or((None, rules.rolls()), |position| (position.dice(), position.round.left));
        Ok(show(|page| advice::odds(page, card, &odds(rules, dice, left), left))?)
    }

    /// Shows the result. Returns whether the game goes on, since its last step can be undone too.
    fn finish(&mut self) -> Result<bool> {
        let reviews = self.analyst.review(&self.record, Standard::Points)?;
        let top = self.game.cards().iter().filter_map(Card::total).max().unwrap_or(0);
        let players = || self.record.players.iter().zip(&reviews);
        let winners: Vec<&str> =
            players().filter(|(_, it)| it.card.total() == Some(top)).map(|(it, _)| it.name.as_str()).collect();
        show(|page| {
            self.cards(page);
            page.headline(match winners[..] {
                _ if reviews.len() == 1 => format!("Final score: {top}."),
                [winner] => format!("The winner is {winner}, with {top}."),
                _ => format!("{} share the win, with {top}.", list(&winners, "and")),
            });
            for (player, review) in players() {
                page.wrapped("  ", format_args!("{}: {}. {}", player.name, equation(review), caveats(review)));
            }
        })?;
        loop {
            match self.ask("Enter ends the game; undo corrects it> ", None, None)? {
                Answered::Line(line) if !line.is_empty() => {
                    show(|page| page.hint("The game is over: press Enter, or type undo."))?
                }
                answered => return Ok(matches!(answered, Answered::Again)),
            }
        }
    }
}
