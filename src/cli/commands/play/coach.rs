//! What the coach knows and says about a decision.

use anyhow::Result;

use crate::analysis::Advice;
use crate::analysis::analyst::Analyst;
use crate::analysis::goals::{Pursuit, quick_win};
use crate::analysis::review::Judged;
use crate::cli::output::show;
use crate::cli::render::advice::Answer;
use crate::cli::render::position::{full_move, short_move};
use crate::cli::render::{Page, reasons};
use crate::game::{Game, Goal, Position};
use crate::rules::Action;
use crate::text::{ErrorKind, list};

pub(super) struct Counsel<'a> {
    analyst: &'a Analyst,
    pub position: Position,
    pub advice: Advice,
    goal: Option<(Goal, Pursuit)>,
    has_opponents: bool,
}

impl<'a> Counsel<'a> {
    /// For the decision that a game waits for, if it waits for one.
    pub fn of(analyst: &'a Analyst, game: &Game) -> Result<Option<Self>> {
        let Some(position) = game.position() else { return Ok(None) };
        let pursue = |goal: Goal| analyst.pursue(&position.card, &goal).map(|pursuit| (goal, pursuit));
        let goal = match quick_win(game.cards(), game.seat()).map(pursue).transpose() {
            // Under a tight memory limit the game goes on, with advice for score.
            Err(error) if error.kind() == ErrorKind::Limit => None,
            goal => goal?,
        };
        let advice = analyst.advise(&position, goal.as_ref().map(|(_, pursuit)| pursuit));
        Ok(Some(Self { analyst, position, advice, goal, has_opponents: game.cards().len() > 1 }))
    }

    fn answer(&self) -> Answer<'_> {
        let goal = self.goal.as_ref().map(|(goal, pursuit)| (goal, pursuit.method));
        Answer { position: &self.position, advice: &self.advice, goal }
    }

    /// The advice in a line or two.
    pub fn brief(&self, page: &mut Page) {
        let (best, others) = (self.advice.best(), &self.advice.choices()[1..]);
        let aim = match (&self.goal, self.has_opponents) {
            (Some(_), _) => " for the win",
            (None, true) => " for score",
            (None, false) => "",
        };
        page.headline(format_args!("Best{aim}: {}.", full_move(&self.position, best.action)));
        self.answer().remarks(page);
        if self.goal.is_none() && !others.is_empty() {
            let next = others
                .iter()
                .take(2)
                .map(|it| format!("{} (-{:.1})", short_move(&self.position, it.action), it.loss()));
            page.paragraph(format_args!(
                "Expect {:.0}. Next best: {}.",
                best.expected_final().unwrap_or_default(),
                list(next, "and")
            ));
        }
    }

    pub fn options(&self, page: &mut Page) {
        self.answer().options(page, 6);
    }

    pub fn judge(&self, action: Action) -> Judged {
        self.analyst.judge(&self.position, action, self.goal.as_ref().map(|(goal, pursuit)| (goal, pursuit)))
    }

    /// Shows the reasons for the best move, beside `other` or the runner-up.
    pub fn explain(&self, other: Option<Action>) -> Result<()> {
        let explained = self.analyst.reasons(&self.position, &self.advice.best_beside(other))?;
        Ok(show(|page| {
            self.options(page);
            reasons::write(page, &self.position, &self.advice, &explained);
        })?)
    }
}
