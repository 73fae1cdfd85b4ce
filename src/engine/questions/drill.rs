//! The `drill` command: asks positions until each is answered well. The positions are the player's own worst mistakes,
//! or common traps from seeded play. [`DrillRequest::run`] holds the dialogue through a [`DrillConsole`], and the web
//! app takes only [`DrillRequest::questions`].

use std::collections::{BTreeMap, VecDeque};

use crate::analysis::AdvisedPosition;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::review::GradedMove;
use crate::analysis::review::drill::Theme;
use crate::analysis::review::drill::{DrillQuestion, keep_heaviest};
use crate::engine::Engine;
use crate::engine::request::{GameFile, RecordsRequest, request};
use crate::game::Position;
use crate::rules::Action;
use crate::text::{Error, Key, Result, count, fold, message, quote, refuse};
use crate::wording::{self, Document};

/// Of the saved games, only this many of the latest are drilled.
const LATEST: usize = 20;
/// A mistake weighs half as much after this many more games.
const HALF_LIFE: f64 = 5.0;
/// How many moves are listed after an answer that gets no reasons.
const MOVES_WITHOUT_REASONS: usize = 4;

request! {
    #[command()]
    struct DrillRequest {
        /// How many positions to ask
        #[arg(long, value_name = "N", default_value_t = 10, value_parser = clap::value_parser!(u16).range(1..=1000))]
        top: u16,
        /// Ask only common traps, from play with this seed
        #[arg(long, value_name = "S")]
        seed: Option<u64>,
        /// Ask about one thing only
        #[arg(long, value_name = "THEME", value_parser = theme_parser())]
        theme: Option<Theme>,
        /// Whether the records are the saved games, the latest last. There may be none, and common traps fill up the
        /// drill.
        #[json(skip)]
        #[arg(skip)]
        are_saved: bool,
        #[request(flatten)]
        records: RecordsRequest,
    }
}

/// Parses `--theme`, and lists the themes in its help.
#[cfg(feature = "cli")]
fn theme_parser() -> impl clap::builder::TypedValueParser<Value = Theme> {
    use clap::builder::{PossibleValuesParser, TypedValueParser};
    PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.word())).try_map(|word| word.parse())
}

pub(crate) enum DrillAnswer {
    Move(Action),
    Skip,
    Quit,
}

/// Shows the positions to the player, and reads the answers.
pub(crate) trait DrillConsole<E> {
    fn show(&mut self, doc: Document) -> Result<(), E>;
    /// Any move that it returns is legal in the position.
    fn answer(&mut self, position: &Position) -> Result<DrillAnswer, E>;
}

impl DrillRequest {
    /// The positions to ask: the player's own mistakes, and then any common traps.
    pub(crate) fn questions(mut self, engine: &Engine) -> Result<Vec<DrillQuestion>> {
        let wanted = usize::from(self.top);
        let records = &mut self.records;
        let mut questions = Vec::new();
        let rules = records.rules.check(engine)?;
        if self.are_saved {
            let is_stated = records.rules.is_stated();
            records.files.retain(|(_, file)| match file {
                GameFile::Record(record) => !is_stated || record.rules().plays_like(&rules),
                GameFile::Sheet(_) => false,
            });
            keep_one_player(engine, records);
            records.files.drain(..records.files.len().saturating_sub(LATEST));
            // Nobody has asked for these games to be graded, so the drill does not wait for that.
            records.quick = true;
        }
        if !records.files.is_empty() {
            questions = self.own_mistakes(engine)?;
        } else if records.player.is_some() || records.target.is_some() || records.points {
            refuse!(Usage; Key("player"), ", ", Key("target"), " and ", Key("points"), " are about game records; name one, or leave them out");
        }
        if self.are_saved && questions.len() < wanted {
            let mut common_mistakes =
                engine.analyzer(&rules)?.common_mistakes(self.seed.unwrap_or(0), self.theme, wanted)?;
            common_mistakes
                .retain(|trap| questions.iter().all(|it| it.graded.position.key() != trap.graded.position.key()));
            common_mistakes.truncate(wanted - questions.len());
            questions.extend(common_mistakes);
        }
        Ok(questions)
    }

    fn own_mistakes(&mut self, engine: &Engine) -> Result<Vec<DrillQuestion>> {
        if !self.records.files.iter().any(|(_, played)| matches!(played, GameFile::Record(_))) {
            refuse!(Usage, "a score sheet has no moves to drill; name a game record, or none for a fresh drill");
        }
        let records = std::mem::take(&mut self.records).check_records(engine)?;
        let mut questions = Vec::new();
        let is_wanted =
            |graded: &GradedMove| graded.grade() > Grade::Good && self.theme.is_none_or(|it| it.covers(graded));
        records.stream(engine, |game| {
            let later_games = records.all.iter().rev().take_while(|(file, _)| *file != game.file);
            let age = if self.are_saved { later_games.count() } else { 0 };
            let recency = 0.5f64.powf(age as f64 / HALF_LIFE);
            for graded in game.review.decisions {
                if !game.is_bot_opponent && is_wanted(&graded) {
                    let weight = graded.severity() * recency;
                    questions.push(DrillQuestion { weight, file: game.file.clone(), graded });
                }
            }
            keep_heaviest(&mut questions, self.top.into());
            Ok::<_, Error>(())
        })?;
        Ok(questions)
    }

    pub(crate) fn run<E: From<Error>>(self, engine: &Engine, console: &mut dyn DrillConsole<E>) -> Result<(), E> {
        let theme = self.theme.map_or(String::new(), |theme| match theme {
            Theme::Spins => " The theme 'spins' is for games of Slots.".to_owned(),
            _ => format!(" Try a theme other than '{theme}', or none."),
        });
        let questions = self.questions(engine)?;
        if questions.is_empty() {
            return console.show(Document::of(|doc| {
                doc.paragraph(format_args!(
                    "There is nothing to drill: no move was found that is worse than good.{theme}"
                ));
            }));
        }
        let mut asked = 0;
        let mut right = 0;
        // The queue holds indices of questions, each with whether it is the first try.
        let mut queue: VecDeque<_> = (0..questions.len()).map(|index| (index, true)).collect();
        while let Some((index, is_first_try)) = queue.pop_front() {
            let DrillQuestion { graded: question, file, .. } = &questions[index];
            let goal = question.goal.as_ref().map(|(goal, _)| goal.clone());
            let advised = engine.advise_position(question.position.clone(), goal, usize::MAX)?;
            let title =
                format!("Position {} of {}{}", index + 1, questions.len(), if is_first_try { "" } else { ", again" });
            console.show(Document::of(|doc| wording::coach::question(doc, title, file.as_deref(), &advised)))?;
            let answer = match console.answer(&question.position)? {
                DrillAnswer::Move(action) => Some(engine.grade_move(&advised, action)?),
                DrillAnswer::Skip => None,
                DrillAnswer::Quit => break,
            };
            console.show(Document::of(|doc| wording::coach::mark(doc, question, answer.as_ref())))?;
            console.show(reasons(engine, advised, question, answer.as_ref())?)?;
            let is_right = answer.is_some_and(|graded| graded.grade() <= Grade::Good);
            asked += usize::from(is_first_try);
            right += usize::from(is_first_try && is_right);
            if !is_right {
                queue.push_back((index, false));
            }
        }
        console.show(Document::of(|doc| {
            doc.gap();
            doc.headline(format_args!("Right at the first try: {right} of {}.", count(asked, "position")));
        }))
    }
}

/// Keeps the saved games of one player: the one who is named, or else the person with the most games.
fn keep_one_player(engine: &Engine, records: &mut RecordsRequest) {
    let players =
        |played: &GameFile| if let GameFile::Record(record) = played { record.players.clone() } else { Vec::new() };
    let mut games = BTreeMap::<String, usize>::new();
    for person in records.files.iter().flat_map(|(_, played)| players(played)).filter(|player| player.bot.is_none()) {
        *games.entry(person.name).or_default() += 1;
    }
    if records.player.is_none()
        && games.len() > 1
        && let Some((name, _)) = games.into_iter().rev().max_by_key(|&(_, games)| games)
    {
        engine.work.note(message!(
            "these are the mistakes of ",
            quote(&name),
            "; choose another player with ",
            Key("player")
        ));
        records.player = Some(name);
    }
    let Some(wanted) = records.player.as_deref().map(fold) else { return };
    let has_player =
        |(_, played): &(String, GameFile)| players(played).iter().any(|player| fold(&player.name) == wanted);
    // A name that no game has is refused later, with the names that there are.
    if records.files.iter().any(has_player) {
        records.files.retain(has_player);
    }
}

/// The reasons for the best move. It is compared with the answer if that lost anything, and else with the original
/// mistake. Early in a large game the reasons would take long, so the best few moves stand in for them.
fn reasons(
    engine: &Engine,
    mut advised: AdvisedPosition,
    question: &GradedMove,
    answer: Option<&GradedMove>,
) -> Result<Document> {
    if !advised.position.rules().has_quick_reasons(advised.position.card.state().row) {
        return Ok(Document::of(|doc| wording::advice::options(doc, &advised, MOVES_WITHOUT_REASONS)));
    }
    let wrong = answer.filter(|graded| graded.grade() > Grade::Best).unwrap_or(question);
    engine.explain(&mut advised, Some(wrong.played))?;
    Ok(Document::of(|doc| wording::reasons::write(doc, &advised)))
}
