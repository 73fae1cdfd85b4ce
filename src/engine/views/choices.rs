//! The `choices` view: the buttons of the dialog for one box, extra row or player. Each button stands for an input
//! line. The view tries each candidate line on the game, and lists only those that the game accepts.

use serde::Serialize;

use super::{Button, View};
use crate::engine::Engine;
use crate::engine::request::{RulesRequest, request};
use crate::engine::session::Session;
use crate::game::{Card, CardKey, ExtraRow, Game};
use crate::notation::{AS_WRITTEN, Input, RollsQuestion, read_extra_row};
use crate::rules::BoxId;
use crate::text::{Key, Result};
use crate::wording::capital;
use crate::wording::coach::box_and_score;

request! {
    struct ChoicesRequest {
        record: Option<String>,
        seat: Option<usize>,
        /// A box or an extra row. Without one, it is about the player.
        r#box: Option<String>,
    }
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ChoicesView {
    pays: Option<String>,
    /// The scores of the box, grouped by the bonuses that go with them.
    scores: Vec<ScoreGroup>,
    /// The boxes that this one's turn can go to: the open ones, and then those whose turns it can swap with.
    moves: Vec<Button>,
    /// The other players whose score it can become.
    transfers: Vec<Button>,
    others: Vec<Button>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ScoreGroup {
    title: Option<String>,
    buttons: Vec<Button>,
}

impl View for ChoicesView {}

impl ChoicesRequest {
    pub(crate) fn answer(self, engine: &Engine) -> Result<ChoicesView> {
        let record = RulesRequest::default().read_record(engine, &self.record.unwrap_or_default(), None)?;
        let session = Session::for_web_app(engine, record, None)?;
        let game = session.scorekeeper.game();
        let seat = session.check_seat(self.seat)?;
        let choices = SeatChoices { session: &session, seat };
        match self.r#box {
            Some(name) if let Some(row) = read_extra_row(game.rules(), &name) => Ok(choices.for_row(row)),
            Some(name) => Ok(choices.for_box(game.rules().find_box(&name).map_err(|error| error.at(Key("box")))?)),
            None => Ok(choices.for_player()),
        }
    }
}

/// Lists the choices for one player of a game.
struct SeatChoices<'a> {
    session: &'a Session<'a>,
    seat: usize,
}

impl SeatChoices<'_> {
    /// The game after a line, unless the line would be refused.
    fn game_after(&self, line: &str) -> Option<Game> {
        match self.session.read_about(Some(self.seat), line).ok()? {
            Input::Steps(steps) => self.session.scorekeeper.game().after(&steps).ok(),
            Input::Edit(proposal) => Some(proposal.game),
            Input::RollsQuestion(question) => self.game_after(&RollsQuestion::answered(line, question.usual)),
            Input::Instruction(_) => None,
        }
    }

    fn card_after(&self, line: &str) -> Option<Card> {
        self.game_after(line).map(|game| game.cards()[self.seat].clone())
    }

    fn card(&self) -> &Card {
        &self.session.scorekeeper.game().cards()[self.seat]
    }

    fn button(&self, label: &str, input: String) -> Option<Button> {
        self.card_after(&input).map(|_| Button { label: label.to_owned(), input })
    }

    fn for_player(&self) -> ChoicesView {
        let all = [
            ("Take the next turn", ""),
            ("Skip this turn", "skip"),
            ("Leave the game", "leave"),
            ("Come back to the game", "join"),
        ];
        let others = all.into_iter().filter_map(|(label, input)| self.button(label, input.to_owned())).collect();
        ChoicesView { others, ..ChoicesView::default() }
    }

    fn for_row(&self, row: ExtraRow) -> ChoicesView {
        let rules = self.card().rules();
        let each = row.pays(rules);
        let button = |bonuses: u32| self.button(&(bonuses * each).to_string(), format!("fix {row} {}", bonuses * each));
        let buttons = (0..=row.most(self.card()) + 1).filter_map(button).collect();
        let yahtzee = rules.yahtzee_name();
        let pays = match row {
            ExtraRow::Yahtzee if !self.card().state().row.yahtzee => {
                format!("{each} for each extra {yahtzee}. Enter the score in the {yahtzee} box first.")
            }
            ExtraRow::Yahtzee => format!("{each} for each extra {yahtzee}."),
            ExtraRow::SpareRolls => "Those in hand now. A keep after the last regular roll spends one.".to_owned(),
            ExtraRow::Upper => format!("{each} for {} in the upper boxes, or for a Bonus icon.", rules.threshold()),
        };
        ChoicesView { pays: Some(pays), scores: vec![ScoreGroup { title: None, buttons }], ..ChoicesView::default() }
    }

    fn for_box(&self, id: BoxId) -> ChoicesView {
        let card = self.card();
        let rules = card.rules();
        let definition = rules.box_definition(id);
        let fix = |right: &str| (!card.open().has(id)).then(|| format!("fix {} {right}", definition.id));
        let moved = |other| {
            let input = fix(&format!("to {}", rules.box_definition(other).id))?;
            let after = self.card_after(&input)?;
            let label = if card.open().has(other) {
                box_and_score(&after, other)
            } else {
                format!("Swap: {}, {}", box_and_score(&after, id), box_and_score(&after, other))
            };
            Some(Button { label, input })
        };
        let transfer = |(name, other): (&str, &Card)| {
            let label = other.score_in(id).map_or(name.to_owned(), |score| format!("Swap with {name}'s {score}"));
            self.button(&label, fix(&format!("to person:{name}"))?)
        };
        let scorekeeper = &self.session.scorekeeper;
        let players = scorekeeper.game().cards().iter().enumerate().map(|(seat, card)| (scorekeeper.name(seat), card));
        let others = card.open().iter().chain(rules.boxes().without(card.open()).iter()).filter(|&other| other != id);
        let earns_more = rules.yahtzee_box() == Some(id) && card.state().row.yahtzee && rules.yahtzee_bonus() > 0;
        let more =
            if earns_more { ". Write another in the box that it fills, and the bonus comes with it" } else { "" };
        ChoicesView {
            pays: Some(format!("{}{more}.", capital(&definition.describe(rules.dice())))),
            scores: self.scores(id),
            moves: others.filter_map(moved).collect(),
            transfers: players.filter_map(transfer).collect(),
            others: fix("open").and_then(|input| self.button("Empty this box", input)).into_iter().collect(),
        }
    }

    /// Each score with each set of bonuses that gives a card of its own.
    fn scores(&self, id: BoxId) -> Vec<ScoreGroup> {
        let rules = self.card().rules();
        let each = rules.yahtzee_bonus();
        let yahtzee = rules.yahtzee_name();
        let icon = rules.has_bonus_icon().then(|| format!(" upper-bonus={}", rules.upper_bonus()));
        let mut seen = Vec::new();
        let mut groups = Vec::new();
        for bonus in (0..=rules.most_yahtzee_bonuses_a_turn()).map(|ticks| ticks * each) {
            let stated = format!(" yahtzee-bonus={bonus}");
            let plain = self.buttons(id, &stated, &mut seen);
            let is_without_icon = seen.contains(&self.card().key());
            let spun = icon.as_ref().map(|icon| self.buttons(id, &format!("{stated}{icon}"), &mut seen));
            // A turn that has the icon keeps it in the first group.
            let has_icon = !is_without_icon && seen.contains(&self.card().key());
            let and_bonus = if bonus > 0 { format!(" and a {yahtzee} bonus of {bonus}") } else { String::new() };
            let title = match bonus {
                0 => has_icon.then(|| "Without the Bonus icon".to_owned()),
                _ => Some(format!("With a {yahtzee} bonus of {bonus}")),
            };
            let mut pair =
                [(title, plain), (Some(format!("With the Bonus icon{and_bonus}")), spun.unwrap_or_default())];
            if has_icon {
                pair.reverse();
            }
            groups.extend(pair);
        }
        let copied = self.buttons(id, &format!(" {AS_WRITTEN}"), &mut seen);
        groups.push((Some(format!("Scored before the {yahtzee}, so with no bonus")), copied));
        groups
            .into_iter()
            .filter(|(_, buttons)| !buttons.is_empty())
            .map(|(title, buttons)| ScoreGroup { title, buttons })
            .collect()
    }

    /// The scores of a box that the game accepts with these words after them, and that make a card not yet `seen`.
    fn buttons(&self, id: BoxId, bonuses: &str, seen: &mut Vec<CardKey>) -> Vec<Button> {
        let rules = self.card().rules();
        let verb = if self.card().open().has(id) { "" } else { "fix " };
        let button = |points: &u16| {
            let input = format!("{verb}{}={points}{bonuses}", rules.box_definition(id).id);
            let after = Some(self.card_after(&input)?.key()).filter(|after| !seen.contains(after))?;
            seen.push(after);
            Some(Button { label: points.to_string(), input })
        };
        rules.scores(id).iter().filter_map(button).collect()
    }
}
