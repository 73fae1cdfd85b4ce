//! The `compare` question: what a change of rules is worth, and where it changes the best move. It loads the rule sets,
//! reads the card under each, and passes them to `analysis::compare`. The expected scores need only the tables, so they
//! can be asked for alone, or be shown before the rest.

use std::path::Path;

use serde::Serialize;

use crate::analysis::compare::{ComparedSet, Comparison, ComparisonInput, HabitExample, HabitMistake, compare};
use crate::analysis::memory::{Need, enough_for};
use crate::engine::reply::{PositionFields, RulesFields};
use crate::engine::request::{CardRequest, RulesRequest, request};
use crate::engine::{Engine, Reply};
use crate::game::Card;
use crate::notation::read_card;
use crate::rules::Rules;
use crate::solver::{Accuracy, Extent};
use crate::text::{Key, Result, refuse};
use crate::wording::svg::bar_chart;
use crate::wording::svg::distribution_chart::{self, Curve};
use crate::wording::{self, Document};

request! {
    #[command()]
    struct CompareRequest {
        // If `rules` is given, it is the first set. An item that contains a newline is read as a rule file's text.
        /// The rule sets; the others are measured from the first
        #[arg(value_name = "RULES")]
        sets: Vec<String>,
        /// Add the common house rules, each as one change to the first set; only the scores, unless --top is given
        #[arg(long)]
        house_rules: bool,
        /// How many kinds of mistake to list for each set [default: the few that matter]
        #[arg(long, value_name = "N")]
        top: Option<u32>,
        /// Only the expected scores, which take one solve for each set
        #[arg(long)]
        scores_only: bool,
        /// Whether the reply has a chart, as SVG.
        #[arg(skip)]
        chart: bool,
        /// Whether the text leaves out the kinds, for a caller that lays them out from their fields.
        #[arg(skip)]
        brief: bool,
        #[request(flatten)]
        rules: RulesRequest,
        #[request(flatten)]
        card: CardRequest,
    }
}

type ShowScores<'a> = &'a dyn Fn(&Comparison);

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub(crate) struct CompareReply {
    rulesets: Vec<SetFields>,
    kinds: Vec<KindFields>,
    /// As SVG.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) chart: Option<String>,
    #[serde(skip)]
    comparison: Comparison,
    #[serde(skip)]
    top: Option<u32>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct SetFields {
    #[serde(flatten)]
    rules: RulesFields,
    expected_final: Option<f64>,
    expected_remaining: f64,
    difference: f64,
    sd: Option<f64>,
    upper_bonus_chance: Option<f64>,
    yahtzee_bonus_chance: Option<f64>,
    habit_loss: Option<f64>,
    changed_moves: Option<f64>,
    differences: Vec<String>,
    comes_up: Option<f64>,
    label: String,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct KindFields {
    rules: String,
    text: String,
    effect: String,
    /// How many times it happens in a game, which may be more than 1.
    chance: f64,
    cost: f64,
    example: Option<ExampleFields>,
}

#[derive(Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
struct ExampleFields {
    #[serde(flatten)]
    position: PositionFields,
    habit: String,
    action: String,
}

impl KindFields {
    fn new(base: &Rules, rules: &Rules, mistake: &HabitMistake) -> Self {
        let example = mistake.example.as_ref().map(|HabitExample { habit, position, best, .. }| ExampleFields {
            position: PositionFields::new(position),
            habit: rules.action_text(*habit),
            action: rules.action_text(*best),
        });
        let name = rules.name().to_owned();
        let text = wording::mistakes::describe(rules, mistake.kind);
        let effect = wording::comparison::effect(base.name(), mistake);
        Self { rules: name, text, effect, chance: mistake.times, cost: mistake.cost, example }
    }
}

/// The distributions, if they were computed, and otherwise the differences as bars.
fn chart(comparison: &Comparison) -> Result<String> {
    let curves =
        comparison.sets.iter().map(|set| Some(Curve::new(&set.card, set.distribution.as_ref()?, set.expected())));
    match curves.collect::<Option<Vec<_>>>() {
        Some(curves) => distribution_chart::distributions(&comparison.sets[0].card, &curves, None),
        None => bar_chart::differences(comparison),
    }
}

impl CompareRequest {
    pub(crate) fn is_for_scores_only(&self) -> bool {
        self.scores_only || self.house_rules && self.top.is_none()
    }

    /// With no set given, these are the four presets that differ in their joker. A single set is compared with the
    /// engine's default rules.
    fn rule_sets(&self, engine: &Engine) -> Result<Vec<Rules>> {
        let named = |set: &str| {
            let rules = if set.trim().contains('\n') {
                RulesRequest { rules: None, rules_toml: Some(set.to_owned()) }.check(engine)
            } else {
                engine.named_rules(set, Path::new(""))
            };
            rules.map_err(|error| error.at(Key("sets")))
        };
        let mut sets = Vec::new();
        if self.rules.is_stated() {
            sets.push(self.rules.check(engine)?);
        }
        for set in &self.sets {
            sets.push(named(set)?);
        }
        match &sets[..] {
            [] if self.house_rules => Ok(vec![RulesRequest::default().check(engine)?]),
            _ if self.house_rules => Ok(sets),
            [] => ["official", "free-joker", "no-joker", "plain"].into_iter().map(named).collect(),
            [other] => Ok(vec![RulesRequest::default().check(engine)?, other.clone()]),
            _ => Ok(sets),
        }
    }

    /// The card under each rule set, and then under each house rule that is wanted and that the card fits.
    fn cards(&self, engine: &Engine, sets: &[Rules]) -> Result<Vec<Card>> {
        let has_spare_rolls = sets.iter().any(Rules::has_spare_rolls);
        let mut cards = Vec::new();
        for rules in sets {
            let card = self.card_under(engine, rules, cards.first(), has_spare_rolls);
            cards.push(card.map_err(|error| error.within(format!("under {}", rules.name())))?);
        }
        let mut left_out = Vec::new();
        for rules in self.house_rules.then(|| sets[0].with_common_house_rules()).into_iter().flatten() {
            match self.card_under(engine, &rules, cards.first(), has_spare_rolls) {
                Ok(card) => cards.push(card),
                Err(_) => left_out.extend(rules.changes(&sets[0])),
            }
        }
        if !left_out.is_empty() {
            engine.work.note(format!("left out, since this card does not fit them: {}", left_out.join("; ")));
        }
        Ok(cards)
    }

    /// `first` is the card of the first set, once it is read. `has_spare_rolls` says whether any named set has them.
    fn card_under(&self, engine: &Engine, rules: &Rules, first: Option<&Card>, has_spare_rolls: bool) -> Result<Card> {
        let note = |note| {
            if first.is_none() {
                engine.work.note(note)
            }
        };
        // Under rules without spare rolls, the same game would have the same boxes.
        let ignores_spare_rolls = has_spare_rolls && !rules.has_spare_rolls();
        let finish =
            |(card, notes)| if ignores_spare_rolls { Ok(card) } else { self.card.with_spare_rolls(card, notes) };
        self.card.read(rules, &note).and_then(finish).or_else(|refusal| {
            // Under rules without the Yahtzee bonus, the same game would have the same boxes and no bonus.
            let first = first.filter(|first| rules.yahtzee_bonus() == 0 && first.yahtzee_bonus() > Some(0));
            let read_again = |first: &Card| read_card(rules, &first.without_yahtzee_bonus().to_string(), None);
            first.and_then(|first| read_again(first).and_then(finish).ok()).ok_or(refusal)
        })
    }

    pub(crate) fn answer(self, engine: &Engine) -> Result<CompareReply> {
        self.answer_in_steps(engine, None)
    }

    /// `show_scores` is given the expected scores as soon as they are solved, before the rest is computed.
    pub(crate) fn answer_in_steps(self, engine: &Engine, show_scores: Option<ShowScores>) -> Result<CompareReply> {
        let reply = self.reply(self.comparison(engine, show_scores)?);
        let chart = self.chart.then(|| chart(&reply.comparison)).transpose()?;
        Ok(CompareReply { chart, ..reply })
    }

    /// Draws no chart, so that the web app needs no code for it.
    pub(crate) fn answer_before_drawing(self, engine: &Engine) -> Result<CompareReply> {
        Ok(self.reply(self.comparison(engine, None)?))
    }

    fn comparison(&self, engine: &Engine, show_scores: Option<ShowScores>) -> Result<Comparison> {
        if self.scores_only && self.top.is_some() {
            let key = Key("top");
            refuse!(Usage at key; key, " needs the whole comparison, so it does not go with ", Key("scores_only"), "; leave one out");
        }
        let cards = self.cards(engine, &self.rule_sets(engine)?)?;
        // More than two distributions would be a tangle.
        let with_distributions = self.chart && cards.len() == 2;
        let scores = || {
            let score = |card: &Card| Ok(ComparedSet::score_only(card.clone(), engine.expected_remaining(card)?.0));
            Ok(Comparison { sets: cards.iter().map(score).collect::<Result<_>>()? })
        };
        let tables = cards.iter().map(|card| Need::Table(card, Extent::Turn));
        // Each large game keeps its values until the comparison ends.
        let large_games = cards.iter().filter(|card| card.rules().is_large()).count();
        let mut needs: Vec<_> = cards.iter().map(|card| Need::Comparison(card, large_games)).collect();
        needs.extend(cards.iter().filter(|_| with_distributions).map(|card| Need::forecast(card, Accuracy::Full)));
        let refusal = if self.is_for_scores_only() { None } else { engine.work.require("the rest", &needs).err() };
        if self.is_for_scores_only() || refusal.is_some() {
            if let Some(refusal) = refusal {
                engine.work.note(refusal.within("only the expected scores are compared").message());
            }
            let scores = || scores().inspect(|scores| show_scores.into_iter().for_each(|show| show(scores)));
            return engine.work.in_phases("comparing", || enough_for(tables), scores);
        }
        let open_boxes = cards.iter().map(|card| card.open().len()).max().unwrap_or(0);
        let job = || {
            if let Some(show_scores) = show_scores {
                show_scores(&scores()?);
            }
            let rule_set =
                |card: &Card| Ok(ComparisonInput { analyzer: engine.analyzer(card.rules())?, card: card.clone() });
            let sets = cards.iter().map(rule_set).collect::<Result<Vec<_>>>()?;
            engine.run_queued(open_boxes, || compare(&sets, with_distributions))
        };
        engine.work.in_phases("comparing", || enough_for(tables.chain(needs.iter().copied())), job)
    }

    fn reply(&self, comparison: Comparison) -> CompareReply {
        let first = &comparison.sets[0].card;
        let of_set = |(set, label): (&ComparedSet, String)| SetFields {
            rules: RulesFields(set.card.rules().clone()),
            expected_final: set.card.total().map(|_| set.expected()),
            expected_remaining: set.remaining,
            difference: comparison.score_gap(set),
            sd: set.summary.map(|summary| summary.sd()),
            upper_bonus_chance: set.summary.and_then(|summary| summary.upper_bonus_chance(&set.card)),
            yahtzee_bonus_chance: set.summary.map(|summary| summary.yahtzee_bonus_chance(&set.card)),
            habit_loss: set.habit_loss,
            changed_moves: set.changed_moves,
            differences: set.card.rules().differences(first.rules()),
            comes_up: set.comes_up,
            label,
        };
        let kinds = comparison.sets.iter().flat_map(|set| {
            comparison.listed(set, self.top).iter().map(|kind| KindFields::new(first.rules(), set.card.rules(), kind))
        });
        CompareReply {
            rulesets: comparison.sets.iter().zip(wording::comparison::labels(&comparison)).map(of_set).collect(),
            kinds: kinds.collect(),
            top: if self.brief { Some(0) } else { self.top },
            chart: None,
            comparison,
        }
    }
}

impl CompareReply {
    /// The text that follows the scores, for a caller of [`CompareRequest::answer_in_steps`] that has shown them.
    pub(crate) fn write_after_scores(&self, doc: &mut Document) {
        wording::comparison::write_after_scores(doc, &self.comparison, self.top);
    }
}

impl Reply for CompareReply {
    fn write_text(&self, doc: &mut Document) {
        wording::comparison::write(doc, &self.comparison, self.top);
    }
}
