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
use crate::wording::svg::distribution_chart::{self, Curve};
use crate::wording::{self, Document};

request! {
    #[command()]
    struct CompareRequest {
        // If `rules` is given, it is the first set. An item that contains a newline is read as a rule file's text.
        /// The rule sets; the others are measured from the first
        #[arg(value_name = "RULES")]
        sets: Vec<String>,
        /// How many kinds of mistake to list for each set [default: the few that matter]
        #[arg(long, value_name = "N")]
        top: Option<u32>,
        /// Only the expected scores, which take one solve for each set
        #[arg(long)]
        scores_only: bool,
        /// Whether the reply has a chart of the distributions, as SVG.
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

impl CompareRequest {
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
            [] => ["official", "free-joker", "no-joker", "plain"].into_iter().map(named).collect(),
            [other] => Ok(vec![RulesRequest::default().check(engine)?, other.clone()]),
            _ => Ok(sets),
        }
    }

    /// The card as each rule set reads it.
    fn cards(&self, engine: &Engine, sets: &[Rules]) -> Result<Vec<Card>> {
        let mut cards = Vec::<Card>::new();
        for rules in sets {
            let note = |note| {
                if cards.is_empty() {
                    engine.work.note(note)
                }
            };
            // Under rules without spare rolls, the same game would have the same boxes.
            let ignores_spare_rolls = !rules.has_spare_rolls() && sets.iter().any(Rules::has_spare_rolls);
            let finish =
                |(card, notes)| if ignores_spare_rolls { Ok(card) } else { self.card.with_spare_rolls(card, notes) };
            let card = self.card.read(rules, &note).and_then(finish).or_else(|refusal| {
                // Under rules without the Yahtzee bonus, the same game would have the same boxes and no bonus.
                let first = cards.first().filter(|first| rules.yahtzee_bonus() == 0 && first.yahtzee_bonus() > Some(0));
                let read_again = |first: &Card| read_card(rules, &first.without_yahtzee_bonus().to_string(), None);
                first.and_then(|first| read_again(first).and_then(finish).ok()).ok_or(refusal)
            });
            cards.push(card.map_err(|error| error.within(format!("under {}", rules.name())))?);
        }
        Ok(cards)
    }

    pub(crate) fn answer(self, engine: &Engine) -> Result<CompareReply> {
        self.answer_in_steps(engine, None)
    }

    /// `show_scores` is given the expected scores as soon as they are solved, before the rest is computed.
    pub(crate) fn answer_in_steps(self, engine: &Engine, show_scores: Option<ShowScores>) -> Result<CompareReply> {
        let reply = self.reply(self.comparison(engine, show_scores)?);
        let sets = &reply.comparison.sets;
        let curves: Vec<_> = sets
            .iter()
            .filter_map(|set| Some(Curve::new(&set.card, set.distribution.as_ref()?, set.expected())))
            .collect();
        let chart = self.chart.then(|| distribution_chart::distributions(&sets[0].card, &curves, None)).transpose()?;
        Ok(CompareReply { chart, ..reply })
    }

    /// Computes the distributions if `chart` is set, but draws no SVG. The web app draws its own.
    pub(crate) fn answer_before_drawing(self, engine: &Engine) -> Result<CompareReply> {
        Ok(self.reply(self.comparison(engine, None)?))
    }

    fn comparison(&self, engine: &Engine, show_scores: Option<ShowScores>) -> Result<Comparison> {
        for (key, is_given) in [(Key("top"), self.top.is_some()), (Key("chart"), self.chart)] {
            if self.scores_only && is_given {
                refuse!(Usage at key; key, " needs the whole comparison, so it does not go with ", Key("scores_only"), "; leave one out");
            }
        }
        let cards = self.cards(engine, &self.rule_sets(engine)?)?;
        let scores = || {
            let score = |card: &Card| Ok(ComparedSet::score_only(card.clone(), engine.expected_remaining(card)?.0));
            Ok(Comparison { sets: cards.iter().map(score).collect::<Result<_>>()? })
        };
        let tables = cards.iter().map(|card| Need::Table(card, Extent::Turn));
        // Each large game keeps its values until the comparison ends.
        let large_games = cards.iter().filter(|card| card.rules().is_large()).count();
        let mut needs: Vec<_> = cards.iter().map(|card| Need::Comparison(card, large_games)).collect();
        needs.extend(cards.iter().filter(|_| self.chart).map(|card| Need::forecast(card, Accuracy::Full)));
        let refusal = if self.scores_only { None } else { engine.work.require("the rest", &needs).err() };
        if self.scores_only || refusal.is_some() {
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
            engine.run_queued(open_boxes, || compare(&sets, self.chart))
        };
        engine.work.in_phases("comparing", || enough_for(tables.chain(needs.iter().copied())), job)
    }

    fn reply(&self, comparison: Comparison) -> CompareReply {
        let first = &comparison.sets[0].card;
        let of_set = |set: &ComparedSet| SetFields {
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
        };
        let kinds = comparison.sets.iter().flat_map(|set| {
            comparison.listed(set, self.top).iter().map(|kind| KindFields::new(first.rules(), set.card.rules(), kind))
        });
        CompareReply {
            rulesets: comparison.sets.iter().map(of_set).collect(),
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
