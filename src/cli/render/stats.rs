//! The final score's distribution and each box's share, as JSON and as text.

use serde_json::{Value, json};

use super::reply::{Named, joined};
use super::{Page, percent, position};
use crate::analysis::distribution::Distribution;
use crate::analysis::outlook::{BoxShare, Outlook};
use crate::game::Card;
use crate::rules::BoxId;

const PERCENTILES: [u8; 9] = [1, 5, 10, 25, 50, 75, 90, 95, 99];

pub(crate) struct Stats<'a> {
    pub card: &'a Card,
    pub expected_final: f64,
    pub outlook: &'a Outlook,
    /// Of the final score.
    pub scores: &'a Distribution,
    /// A score to place among them.
    pub asked: Option<u32>,
}

impl Stats<'_> {
    /// Nothing for a filled box whose score the card does not give.
    fn share(&self, id: BoxId) -> Option<BoxShare> {
        if self.card.open().has(id) {
            Some(self.outlook.shares.of(id))
        } else {
            self.card.score_in(id).map(BoxShare::certain)
        }
    }

    /// The mean and the chance of the upper bonus, and of the Yahtzee bonus.
    fn bonuses(&self) -> [(f64, Option<f64>); 2] {
        let (card, shares) = (self.card, &self.outlook.shares);
        [
            (f64::from(card.upper_bonus().unwrap_or(0)) + shares.upper_bonus, shares.upper_bonus_chance(card)),
            (
                f64::from(card.yahtzee_bonus().unwrap_or(0)) + shares.yahtzee_bonus,
                Some(self.outlook.yahtzee_bonus_chance(card)),
            ),
        ]
    }

    /// The points of the total that the card puts in no box or bonus.
    fn unitemised(&self) -> u32 {
        let card = self.card;
        let boxes: u32 = card.rules().boxes().iter().filter_map(|id| card.score_in(id)).map(u32::from).sum();
        let bonuses = u32::from(card.upper_bonus().unwrap_or(0)) + card.yahtzee_bonus().unwrap_or(0);
        card.total().unwrap_or(0).saturating_sub(boxes + bonuses)
    }

    pub fn json(&self) -> Value {
        let rules = self.card.rules();
        let of_box = |id| {
            let share = self.share(id);
            let (mean, sd, zero) = (share.map(|it| it.mean), share.map(|it| it.sd()), share.map(|it| it.zero));
            json!({ "box": rules.category(id).id, "mean": mean, "sd": sd, "zero": zero })
        };
        let [upper_bonus, yahtzee_bonus] =
            self.bonuses().map(|(mean, chance)| json!({ "mean": mean, "chance": chance }));
        let percentiles = PERCENTILES.iter().map(|&it| (it.to_string(), self.scores.quantile(f64::from(it) / 100.0)));
        let mut reply = json!({
            "total": self.card.total(),
            "expected_final": self.expected_final,
            "sd": self.outlook.shares.sd(),
            "median": self.scores.quantile(0.5),
            "percentiles": percentiles.collect::<Value>(),
            "boxes": rules.boxes().iter().map(of_box).collect::<Value>(),
            "upper_bonus": upper_bonus,
            "yahtzee_bonus": yahtzee_bonus,
            "unitemised": self.unitemised(),
        });
        self.asked.inspect(|&score| reply["at_least"] = json!(self.scores.at_least(score)));
        reply["distribution"] =
            self.scores.iter().map(|(score, chance)| json!({ "score": score, "probability": chance })).collect();
        joined(Named::new(rules), reply)
    }

    pub fn write(&self, page: &mut Page) {
        let (mean, sd, median) = (self.expected_final, self.outlook.shares.sd(), self.scores.quantile(0.5));
        if let Some(score) = self.asked {
            let (below, at_least) = (percent(self.scores.below(score), 1), percent(self.scores.at_least(score), 1));
            page.headline(format_args!("{score} beats {below} of best-played games; {at_least} reach it or more."));
        }
        page.headline(format_args!("Best play ends at {mean:.2} on average, with median {median} and sd {sd:.2}."));
        page.gap();
        position::card(page, self.card);
        position::rules(page, self.card.rules());
        page.gap();
        let headings: Vec<String> =
            ["<percentile".to_owned()].into_iter().chain(PERCENTILES.map(|it| format!(">{it}"))).collect();
        let scores = PERCENTILES.map(|it| self.scores.quantile(f64::from(it) / 100.0).to_string());
        page.grid(&headings, [["score".to_owned()].into_iter().chain(scores).collect()]);
        page.gap();
        self.histogram(page);
        page.gap();
        self.boxes(page);
    }

    fn histogram(&self, page: &mut Page) {
        let (low, high) = (self.scores.quantile(0.002), self.scores.quantile(0.995));
        let width = [1, 2, 5, 10, 20, 25, 50, 100, 200, 500, 1000]
            .into_iter()
            .find(|width| (high - low) / width < 18)
            .unwrap_or(5000);
        let bin = |bin: u32| {
            // The first and the last bin take in the tails.
            let from = Some(bin * width).filter(|&from| bin > low / width || self.scores.below(from) == 0.0);
            let to = Some((bin + 1) * width).filter(|&to| bin < high / width || self.scores.at_least(to) == 0.0);
            let label = match (from, to.map(|to| to - 1)) {
                (Some(from), Some(last)) if from == last => from.to_string(),
                (Some(from), Some(last)) => format!("{from}-{last}"),
                (None, Some(last)) => format!("up to {last}"),
                (from, None) => format!("{} up", from.unwrap_or(0)),
            };
            (label, self.scores.at_least(from.unwrap_or(0)) - to.map_or(0.0, |to| self.scores.at_least(to)))
        };
        let bins: Vec<(String, f64)> = (low / width..=high / width).map(bin).collect();
        let tallest = bins.iter().map(|bin| bin.1).fold(0.0, f64::max);
        let row = |(label, chance): (String, f64)| {
            vec![label, percent(chance, 1), "█".repeat((50.0 * chance / tallest).round() as usize)]
        };
        page.grid(&[">score", ">games", "<"], bins.into_iter().map(row));
    }

    fn boxes(&self, page: &mut Page) {
        let rules = self.card.rules();
        let of_box = |id| {
            let figures = match self.share(id) {
                Some(share) if self.card.open().has(id) => {
                    vec![format!("{:.2}", share.mean), format!("{:.2}", share.sd()), percent(share.zero, 1)]
                }
                Some(share) => vec![format!("{:.2}", share.mean), String::new(), String::new(), "filled".to_owned()],
                None => return None,
            };
            Some([vec![rules.category(id).name.clone()], figures].concat())
        };
        let mut rows: Vec<Vec<String>> = rules.boxes().iter().filter_map(of_box).collect();
        let named = [("Upper bonus", rules.upper_bonus()), ("Yahtzee bonus", rules.yahtzee_bonus())]
            .into_iter()
            .zip(self.bonuses());
        for ((name, _), (mean, chance)) in named.filter(|((_, points), _)| *points > 0) {
            let rate = chance.map_or(String::new(), |chance| format!("won in {} of games", percent(chance, 2)));
            rows.push(vec![name.to_owned(), format!("{mean:.2}"), String::new(), String::new(), rate]);
        }
        rows.extend(
            (self.unitemised() > 0).then(|| vec!["Scored so far".to_owned(), format!("{}.00", self.unitemised())]),
        );
        page.grid(&["<box", ">mean", ">sd", ">zero", "<"], rows);
    }
}
