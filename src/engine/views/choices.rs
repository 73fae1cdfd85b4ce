//! What can be done with one box, or about one player. A line is offered only if the table would take it.

use serde::{Deserialize, Serialize};

use super::{Offer, View};
use crate::engine::request::{Keyed, RulesRequest, lenient};
use crate::engine::session::Session;
use crate::engine::{Engine, Question};
use crate::game::Card;
use crate::notation::Input;
use crate::rules::BoxId;
use crate::text::{Key, Result};
use crate::wording::{self, capital};

#[derive(Default, Deserialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(default)]
pub(crate) struct ChoicesRequest {
    #[serde(deserialize_with = "lenient::text")]
    record: Option<String>,
    #[serde(deserialize_with = "lenient::number")]
    seat: Option<usize>,
    /// Without one, it is about the player.
    #[serde(deserialize_with = "lenient::text")]
    r#box: Option<String>,
}

#[derive(Default, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct ChoicesView {
    pays: Option<String>,
    /// The first group is without a bonus.
    scores: Vec<ScoreGroup>,
    /// The boxes that this one's turn can go to: the open ones, and then those whose turns it can swap with.
    moves: Vec<Offer>,
    others: Vec<Offer>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ScoreGroup {
    title: Option<String>,
    offers: Vec<Offer>,
}

impl View for ChoicesView {}

impl Keyed for ChoicesRequest {
    const KEYS: &[&[Key]] = &[&[Key::Record, Key::Seat, Key::Box]];
}

impl Question for ChoicesRequest {
    type Reply = ChoicesView;

    fn answer(self, engine: &Engine) -> Result<ChoicesView> {
        let record = RulesRequest::default().read_record(engine, &self.record.unwrap_or_default(), None)?;
        let session = Session::of_view(engine, record, None)?;
        let (game, seat) = (session.keeper.game(), session.check_seat(self.seat)?);
        let seated = Seated { session: &session, seat };
        match self.r#box {
            Some(name) => Ok(seated.for_box(game.rules().find_box(&name).map_err(|error| error.at(Key::Box))?)),
            None => Ok(seated.for_player()),
        }
    }
}

struct Seated<'a> {
    session: &'a Session<'a>,
    seat: usize,
}

impl Seated<'_> {
    /// The player's card after a line, unless the table would refuse it.
    fn card_after(&self, line: &str) -> Option<Card> {
        let mut game = self.session.keeper.game().clone();
        match self.session.read_about(Some(self.seat), line).ok()? {
            Input::Steps(steps) => steps.iter().try_for_each(|&step| game.apply(step).map(drop)).ok()?,
            Input::Amendment(proposal) => game = proposal.game,
            Input::Instruction(_) => return None,
        }
        Some(game.cards()[self.seat].clone())
    }

    fn offer(&self, label: &str, input: String) -> Option<Offer> {
        self.card_after(&input).map(|_| Offer { label: label.to_owned(), input })
    }

    fn for_player(&self) -> ChoicesView {
        let all = [
            ("Take the next turn", ""),
            ("Skip this turn", "skip"),
            ("Leave the game", "leave"),
            ("Come back to the game", "join"),
        ];
        let others = all.into_iter().filter_map(|(label, input)| self.offer(label, input.to_owned())).collect();
        ChoicesView { others, ..ChoicesView::default() }
    }

    fn for_box(&self, id: BoxId) -> ChoicesView {
        let card = &self.session.keeper.game().cards()[self.seat];
        let (rules, category) = (card.rules(), card.rules().category(id));
        let fix = |right: &str| (!card.open().has(id)).then(|| format!("fix {} {right}", category.id));
        let moved = |other| {
            let input = fix(&format!("to {}", rules.category(other).id))?;
            let after = self.card_after(&input)?;
            let label = match card.open().has(other) {
                true => rules.category(other).name.clone(),
                false => wording::coach::swap(&after, [id, other]),
            };
            Some(Offer { label, input })
        };
        let others = card.open().iter().chain(rules.boxes().without(card.open()).iter()).filter(|&other| other != id);
        let earns_more = rules.yahtzee_box() == Some(id) && card.state().row.yahtzee && rules.yahtzee_bonus() > 0;
        let more =
            if earns_more { ". Write another in the box that it fills, and the bonus comes with it" } else { "" };
        ChoicesView {
            pays: Some(format!("{}{more}.", capital(&category.describe()))),
            scores: self.scores(card, id),
            moves: others.filter_map(moved).collect(),
            others: fix("open").and_then(|input| self.offer("Empty this box", input)).into_iter().collect(),
        }
    }

    /// Each score with each set of bonuses that gives a card of its own.
    fn scores(&self, card: &Card, id: BoxId) -> Vec<ScoreGroup> {
        let (rules, verb, mut seen) = (card.rules(), if card.open().has(id) { "" } else { "fix " }, Vec::new());
        let mut groups = Vec::new();
        let ticks = if rules.yahtzee_bonus() > 0 { rules.yahtzee_bonuses_a_turn() } else { 0 };
        for is_spun in [false].into_iter().chain(rules.machine().map(|_| true)) {
            for bonus in (0..=ticks).map(|ticks| ticks * rules.yahtzee_bonus()) {
                let mut told = if bonus > 0 { format!(" yahtzee-bonus={bonus}") } else { String::new() };
                told.extend(is_spun.then(|| format!(" upper-bonus={}", rules.upper_bonus())));
                let offer = |points: &u16| {
                    let input = format!("{verb}{}={points}{told}", rules.category(id).id);
                    let after = self.card_after(&input)?;
                    // A score that earns a bonus unasked belongs under that bonus.
                    let most = card.yahtzee_bonus().map(|held| held + u32::from(bonus));
                    let is_new = after.yahtzee_bonus() <= most && !seen.contains(&after.key());
                    is_new.then(|| seen.push(after.key()))?;
                    Some(Offer { label: points.to_string(), input })
                };
                let offers: Vec<_> = rules.scores(id).iter().filter_map(offer).collect();
                let title = match (bonus, is_spun) {
                    (0, false) => None,
                    (0, true) => Some("With the Bonus icon".to_owned()),
                    (_, false) => Some(format!("With a Yahtzee bonus of {bonus}")),
                    (_, true) => Some(format!("With the Bonus icon and a Yahtzee bonus of {bonus}")),
                };
                groups.extend((!offers.is_empty()).then_some(ScoreGroup { title, offers }));
            }
        }
        groups
    }
}
