//! Advice as text: the move first, then the position, then the alternatives.

use super::position::{self, full_move, short_move};
use super::{Page, capital, percent};
use crate::analysis::goals::Method;
use crate::analysis::odds::BoxOdds;
use crate::analysis::{Advice, Choice};
use crate::dice::Dice;
use crate::game::{Card, Goal, Position};
use crate::rules::{Action, Spin};
use crate::solver::TIE;
use crate::text::count;

const SHOWN: usize = 5;
/// A loss below these is called a near tie.
const NEAR_POINTS: f64 = 0.1;
const NEAR_CHANCE: f64 = 0.0005;

pub(crate) struct Answer<'a> {
    pub position: &'a Position,
    pub advice: &'a Advice,
    pub goal: Option<(&'a Goal, Method)>,
}

impl Answer<'_> {
    pub fn write(&self, page: &mut Page, is_roll_stated: bool, all: bool, has_reasons: bool) {
        let (position, best) = (self.position, self.advice.best());
        page.headline(format_args!("Best: {}.", full_move(position, best.action)));
        self.remarks(page);
        page.gap();
        position::roll(page, position, is_roll_stated);
        position::card(page, &position.card);
        position::rules(page, position.rules());
        self.goal.inspect(|&(goal, method)| position::goal(page, goal, method));
        page.gap();
        self.options(page, if all { usize::MAX } else { SHOWN });
        if let Some(hidden) = self.advice.choices().len().checked_sub(SHOWN).filter(|&hidden| hidden > 0 && !all) {
            page.line(format_args!(
                "  --all lists {hidden} more{}.",
                if has_reasons { "" } else { "; --why gives the reasons" }
            ));
        }
        if let Action::Score(id) = best.action {
            page.gap();
            next_card(page, &position.after_scoring(id).0);
        }
    }

    /// What would otherwise look like a bug: a forced box, a risk taken, or points given up for the goal.
    pub fn remarks(&self, page: &mut Page) {
        let (position, rules, best) = (self.position, self.position.rules(), self.advice.best());
        if let Some(reason) = position.dice().and_then(|dice| rules.why_forced(position.card.state().row, dice)) {
            page.paragraph(format_args!("{}.", capital(&reason)));
        }
        // A made hand is one that fits a box which not every roll fits.
        let is_made = |id| {
            position.dice().is_some_and(|dice| rules.makes(id, dice)) && !Dice::all().all(|any| rules.makes(id, any))
        };
        let stopping =
            self.advice.choices().iter().find(|choice| matches!(choice.action, Action::Score(id) if is_made(id)));
        if let Some(stopping) = stopping.filter(|_| best.keep().is_some() && rules.machine().is_some()) {
            page.paragraph(format_args!(
                "The next spin loses the turn {} of the time. Even so, to stop and {} is {} worse.",
                percent(rules.spin_chance(Spin::LoseTurn), 1),
                short_move(position, stopping.action),
                self.loss_in_words(stopping),
            ));
        }
        if let Some(((goal, _), chance)) = self.goal.zip(best.chance) {
            self.goal_remark(page, goal, chance);
        }
    }

    /// Whether there is a goal, and it is not certain or hopeless whatever the move.
    fn is_goal_in_play(&self) -> bool {
        let does_move_matter = self.advice.choices().iter().any(|choice| choice.loss() > TIE);
        self.advice.best().chance.is_some_and(|chance| does_move_matter || (TIE..1.0 - TIE).contains(&chance))
    }

    /// The points that a move loses, and the chance where that is what counts.
    fn loss(&self, choice: &Choice) -> (f64, Option<f64>) {
        let points = self.advice.best().expected_remaining() - choice.expected_remaining();
        (points.max(0.0), self.is_goal_in_play().then(|| choice.loss()))
    }

    fn goal_remark(&self, page: &mut Page, goal: &Goal, chance: f64) {
        let (best, choices) = (self.advice.best(), self.advice.choices());
        if !self.is_goal_in_play() {
            return page.paragraph(format_args!("{} The advice is for expected score.", settled(goal, chance)));
        }
        page.paragraph(format_args!("That gives a {} chance of {}.", percent(chance, 2), goal.describe()));
        let most = choices.iter().map(Choice::expected_remaining).fold(f64::NEG_INFINITY, f64::max);
        if let Some(usual) =
            choices.iter().find(|choice| choice.expected_remaining() >= most - TIE && choice.action != best.action)
            && most - best.expected_remaining() > TIE
        {
            page.paragraph(format_args!(
                "For expected score you would {}. Playing for the goal gains {} and costs {:.2} points.",
                short_move(self.position, usual.action),
                self.loss_in_words(usual),
                most - best.expected_remaining(),
            ));
        }
    }

    fn loss_in_words(&self, choice: &Choice) -> String {
        let (points, chance) = self.loss(choice);
        loss_in_words(points, chance)
    }

    pub fn options(&self, page: &mut Page, most: usize) {
        let has_total = self.position.card.total().is_some();
        let mut headings = vec!["<move", if has_total { ">expected final" } else { ">still to come" }, ">loses", "<"];
        headings.splice(1..1, self.goal.map(|_| ">chance"));
        let row = |(place, choice): (usize, &Choice)| {
            let (loss, near, scale, unit) = match self.loss(choice) {
                (_, Some(chance)) => (chance, NEAR_CHANCE, 100.0, "%"),
                (points, None) => (points, NEAR_POINTS, 1.0, ""),
            };
            let mark = match loss {
                _ if place == 0 => "",
                loss if loss <= TIE => "tie",
                loss if loss < near => "near tie",
                _ => "",
            };
            let bonus = choice
                .gain
                .filter(|gain| gain.bonuses() > 0)
                .map_or(String::new(), |gain| format!(" (+{})", gain.bonuses()));
            let mut cells = vec![short_move(self.position, choice.action) + &bonus];
            cells.extend(choice.chance.map(|chance| percent(chance, 2)));
            cells.push(format!("{:.2}", choice.expected_final().unwrap_or(choice.expected_remaining())));
            cells.push(if place == 0 { String::new() } else { format!("{:.2}{unit}", scale * loss) });
            cells.push(mark.to_owned());
            cells
        };
        page.grid(&headings, self.advice.choices().iter().take(most).enumerate().map(row));
    }
}

/// A loss in chance, where there is one, or else in points.
pub(crate) fn loss_in_words(points: f64, chance: Option<f64>) -> String {
    match chance {
        Some(chance) => format!("{:.2} percentage points", 100.0 * chance),
        None => format!("{points:.2} points"),
    }
}

/// Says that a goal whose chance is within a tie of 0 or 1 is no longer in play.
pub(crate) fn settled(goal: &Goal, chance: f64) -> String {
    let verdict = match chance {
        ..=0.0 => "hopeless",
        ..0.5 => "all but hopeless",
        ..0.999_999_999_999_99 => "all but certain",
        _ => "certain",
    };
    format!("The goal of {} is {verdict}.", goal.describe())
}

fn next_card(page: &mut Page, card: &Card) {
    match (card.is_finished(), card.total()) {
        (true, Some(total)) => page.line(format_args!("That finishes the card, with {total}.")),
        (true, None) => page.line("That finishes the card."),
        (false, _) => page.line(format_args!("Next turn: {}", card.flags())),
    }
}

/// The odds of the open boxes.
pub(crate) fn odds(page: &mut Page, card: &Card, all: &[BoxOdds], left: u8) {
    let (rules, has_dice) = (card.rules(), all.iter().any(|odds| odds.action.is_some()));
    let basis = if has_dice { position::rolls_left(left) } else { format!("{} from scratch", count(left, "roll")) };
    page.headline(format_args!("The chance of making each box, playing for it alone, with {basis}:"));
    let row = |odds: &BoxOdds| {
        let category = rules.category(odds.id);
        let advice = match odds.action {
            Some(Action::Keep(keep)) => format!("keep {keep}"),
            Some(_) if odds.chance > 0.0 => "made".to_owned(),
            _ => String::new(),
        };
        vec![
            format!("{}{}", category.name, category.face().map_or("", |_| " (three or more)")),
            percent(odds.chance, 1),
            advice,
        ]
    };
    page.grid(&["<", ">", "<"], all.iter().filter(|odds| card.open().has(odds.id)).map(row));
    if (1..=6).any(|face| rules.joker_face(card.state().row, Dice::alike(face)).is_some()) {
        page.paragraph("This leaves out the joker rule, which says where five alike may go now.");
    }
    if rules.machine().is_some() {
        page.paragraph("This counts the dice alone: no spin helps or ends the turn.");
    }
}
