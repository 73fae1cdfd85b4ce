//! Grades records one after another, within the memory limit. [`Records::review`] returns all the games, for `review`
//! and its view in the web app. [`Records::stream`] hands them over one at a time, for the drill and for CSV.

use std::collections::hash_map;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::analysis::analyzer::Analyzer;
use crate::analysis::goals::SolvedGoal;
use crate::analysis::memory::{Need, enough_for};
use crate::analysis::review::GradedBy;
use crate::analysis::review::season::Season;
use crate::analysis::review::totals::ReviewedGame;
use crate::engine::Engine;
use crate::engine::request::{BYTES_A_SHEET_CARD, Records};
use crate::game::{Card, CardKey, Record};
use crate::rules::Rules;
use crate::solver::work::Notice;
use crate::solver::{Accuracy, Extent, Work, if_it_fits};
use crate::text::{Error, Key, Result, count, message};

/// About the memory that a review keeps for each line of a record: three graded moves, and their turn.
const BYTES_A_LINE: u64 = 1024;
/// The same for each opponent's card in the goal of such a line.
const BYTES_AN_OPPONENT: u64 = 128;

impl Records {
    /// Hands over the game of each wanted player of each record, and holds none.
    pub(crate) fn stream<E: From<Error>>(
        &self,
        engine: &Engine,
        each: impl FnMut(ReviewedGame) -> Result<(), E>,
    ) -> Result<(), E> {
        let work = self.work(engine);
        work.in_phases(&self.task(), || self.grading_bytes(), || self.grade(engine, &work, each))?
    }

    /// The reviewed game of each wanted player of each record. With an `accuracy`, a finished game also gets its
    /// percentile and the par of each box. What does not fit in memory is left out with a note.
    pub(crate) fn review(&self, engine: &Engine, accuracy: Option<Accuracy>) -> Result<Vec<ReviewedGame>> {
        let work = self.work(engine);
        let held = self.reviewed_bytes();
        let job = || {
            let beside_games = work.holding(held);
            beside_games.check(&self.task(), 0)?;
            // The pars go first, since they take much memory while they are found and little afterwards.
            let mut pars = FxHashMap::default();
            if let Some(accuracy) = accuracy {
                for (key, start) in self.starts_of_finished_games()? {
                    let analyzer = analyzer(engine, start.rules(), &work)?;
                    match engine.run_queued(start.open().len(), || analyzer.par(start.clone(), accuracy)) {
                        Ok(par) => _ = pars.insert(key, (par.source_means().map(Arc::from), par)),
                        // The web app has already shown the rest, and answers a refusal by offering more memory.
                        Err(refusal)
                            if refusal.memory_needed().is_some() && (!work.is_web_app || start.rules().is_large()) =>
                        {
                            work.note(
                                refusal.within("the percentile and the pars of the boxes are left out").message(),
                            );
                        }
                        Err(error) => return Err(error),
                    }
                }
            }
            let mut games = Vec::new();
            self.grade(engine, &beside_games, |mut game| {
                let card = &game.review.card;
                if let Some((means, par)) = pars.get(&game.review.start.key()).filter(|_| card.is_finished()) {
                    game.beaten = par.beaten_by(card.checked_total());
                    game.pars = means.clone();
                }
                games.push(game);
                Ok::<_, Error>(())
            })??;
            Ok(games)
        };
        work.in_phases(&self.task(), || held + self.grading_bytes(), job)
    }

    /// About the memory that all the reviewed games take.
    fn reviewed_bytes(&self) -> u64 {
        let line_bytes = |record: &Record| BYTES_A_LINE + BYTES_AN_OPPONENT * (record.players.len() as u64 - 1);
        self.all.iter().map(|(_, record)| record.lines.len() as u64 * line_bytes(record)).sum()
    }

    /// Reviews the games of the score sheets, and removes them from `self`.
    pub(crate) fn season(&mut self, engine: &Engine) -> Result<Option<Season>> {
        let Some((games, reading)) = self.sheets.take() else { return Ok(None) };
        let start = Card::new(&self.rules);
        if self.target.is_some() {
            engine.work.note(message!("a score sheet has no moves for ", Key("target"), " to grade"));
        }
        let task = format!("reviewing {}", count(games.len(), "card"));
        let work = self.work(engine).holding(games.len() as u64 * BYTES_A_SHEET_CARD);
        let enough = || {
            let box_means = (!self.rules.is_large()).then_some(Need::BoxMeans(&start));
            enough_for(box_means.into_iter().chain([Need::Table(&start, Extent::Turn)]))
        };
        let job = || {
            let analyzer = work.check(&task, 0).and_then(|()| analyzer(engine, start.rules(), &work))?;
            engine.run_queued(start.open().len(), || analyzer.season(games, reading, &|player| self.is_wanted(player)))
        };
        Ok(Some(work.in_phases(&task, enough, job)?).filter(|season| !season.games.is_empty()))
    }

    fn starts_of_finished_games(&self) -> Result<FxHashMap<CardKey, &Card>> {
        let mut starts = FxHashMap::default();
        for (_, record) in &self.all {
            let game = record.replay()?;
            let finished = record.players.iter().zip(game.cards()).filter(|(_, card)| card.is_finished());
            starts
                .extend(finished.filter(|(it, _)| self.is_wanted(&it.name)).map(|(it, _)| (it.start.key(), &it.start)));
        }
        Ok(starts)
    }

    /// The engine's work, with the memory of the records counted as held.
    fn work(&self, engine: &Engine) -> Work {
        engine.work.holding(self.all.iter().map(|(_, record)| record.bytes()).sum())
    }

    fn task(&self) -> String {
        format!("reviewing {}", count(self.all.len(), "game"))
    }

    /// The target that is solved once for each rule set, if there is one. A large game solves it for each turn.
    fn whole_game_target(&self) -> Option<u32> {
        let are_small = || self.all.iter().all(|(_, record)| !record.rules().is_large());
        self.target.as_ref().filter(|_| !self.quick && are_small()).map(|&(target, _)| target)
    }

    pub(crate) fn graded_by<'a>(&'a self, record: &Record, solved: Option<&'a SolvedGoal>) -> GradedBy<'a> {
        match &self.target {
            Some((_, goal)) => GradedBy::Target(goal, solved),
            None if self.points || (record.players.len() == 1 && !record.has_goal()) => GradedBy::Points,
            None => GradedBy::Coach { is_quick: self.quick || record.is_quick },
        }
    }

    /// The memory that is enough for [`Self::grade`].
    fn grading_bytes(&self) -> u64 {
        let sets: FxHashMap<_, _> = self.all.iter().map(|(_, record)| (record.rules().key(), record.rules())).collect();
        let held = |target| sets.values().map(|rules| Need::TargetThroughout(&Card::new(rules), target).bytes()).sum();
        // A target that is solved throughout covers every turn of a game from the empty card.
        let is_covered =
            |record: &Record| self.whole_game_target().is_some() && record.players.iter().all(|it| it.start.is_new());
        let records = self.all.iter().map(|(_, record)| record).filter(|record| !is_covered(record));
        let turns = records.flat_map(|record| self.graded_by(record, None).goals(record).unwrap_or_default());
        let goals = turns.map(|(card, goal)| Need::Goal(&card, &goal).bytes());
        let tables = sets.values().map(|rules| Need::Table(&Card::new(rules), Extent::Turn).bytes());
        self.whole_game_target().map_or(0, held) + goals.chain(tables).max().unwrap_or(0)
    }

    /// Grades each record, and passes on each wanted player's game. The inner result is a failure of `each`.
    fn grade<E>(
        &self,
        engine: &Engine,
        work: &Work,
        mut each: impl FnMut(ReviewedGame) -> Result<(), E>,
    ) -> Result<Result<(), E>> {
        work.check(&self.task(), 0)?;
        let mut work = work.clone();
        let mut solved = FxHashMap::default();
        for (rules, target) in
            self.all.iter().filter_map(|(_, record)| Some((record.rules(), self.whole_game_target()?)))
        {
            if let hash_map::Entry::Vacant(place) = solved.entry(rules.key()) {
                let start = Card::new(rules);
                let offer = work.offering(Key("quick"));
                let analyzer = analyzer(engine, rules, &work)?;
                let solve = || analyzer.solve_target_throughout(&start, target, &offer);
                place.insert(engine.run_queued(start.open().len(), solve)?);
                work = work.holding(Need::TargetThroughout(&start, target).bytes());
            }
        }
        let is_by_win = |record| matches!(self.graded_by(record, None), GradedBy::Coach { is_quick: false });
        let has_shortcut = self.all.iter().any(|(_, record)| is_by_win(record));
        let notice = if has_shortcut { Notice::Shortcut(Key("quick")) } else { Notice::Nothing };
        // No bar is begun before the tables are there, since their time says nothing of the pace.
        if let Some(player) = self.all.first().and_then(|(_, record)| record.players.first()) {
            if_it_fits(analyzer(engine, player.start.rules(), &work)?.turn_values(player.start.state()))?;
        }
        let task = Work { notice, ..work.clone() }.begin(&self.task(), self.all.len() as u64, 0)?;
        for (file, record) in &self.all {
            let analyzer = analyzer(engine, record.rules(), &work)?;
            let rules = record.rules();
            let graded_by = self.graded_by(record, solved.get(&rules.key()));
            let open_boxes = if matches!(graded_by, GradedBy::Points) { 0 } else { rules.boxes().len() };
            let reviews = engine.run_queued(open_boxes, || analyzer.review(record, graded_by))?;
            let has_people = record.players.iter().any(|player| player.bot.is_none());
            for (player, review) in record.players.iter().zip(reviews).filter(|(it, _)| self.is_wanted(&it.name)) {
                let game = ReviewedGame {
                    file: file.clone(),
                    player: player.name.clone(),
                    date: record.played_on(),
                    is_order_known: self.is_order_known,
                    has_opponents: record.players.len() > 1,
                    is_bot_opponent: player.bot.is_some() && has_people && self.players.is_none(),
                    review,
                    beaten: None,
                    pars: None,
                };
                if let Err(failure) = each(game) {
                    return Ok(Err(failure));
                }
            }
            task.advance(1)?;
        }
        Ok(Ok(()))
    }
}

fn analyzer(engine: &Engine, rules: &Rules, work: &Work) -> Result<Analyzer> {
    Ok(Analyzer { caches_each_card: false, work: work.clone(), ..engine.analyzer(rules)? })
}
