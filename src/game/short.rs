//! A card stated in short: which boxes are filled, and only the sums that the rest of the game depends on.

use super::Card;
use super::paper::{check_score, most_yahtzee_bonuses};
use crate::rules::{Boxes, Row, Rules};
use crate::text::{Result, list, refuse};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Upper {
    Unstated,
    Points(u32),
    /// The bonus is won, with a subtotal that is not stated.
    Won,
}

pub(super) struct Short {
    pub filled: Boxes,
    pub upper: Upper,
    pub spun_bonus: bool,
    pub yahtzee: Option<u32>,
    pub total: Option<u32>,
}

impl Short {
    pub fn card(&self, rules: &Rules) -> Result<Card> {
        let mut card = Card::new(rules);
        card.state.row.filled = self.filled;
        self.set_yahtzee(&mut card)?;
        let subtotals = self.subtotals(rules)?;
        let is_won = self.spun_bonus || self.upper == Upper::Won;
        card.subtotal = subtotals.first().copied().filter(|_| subtotals.len() == 1);
        card.state.upper =
            if is_won { u16::MAX } else { card.subtotal.unwrap_or(0) }.min(rules.threshold().into()) as u8;
        card.yahtzee_bonus = (most_yahtzee_bonuses(&card) == 0).then_some(0);

        let totals = possible_totals(&card, &subtotals);
        card.total = self.total.or(totals.first().copied().filter(|_| self.filled.is_empty()));
        if let Some(total) = self.total.filter(|total| !totals.contains(total)) {
            refuse!(Card, "the filled boxes and bonuses cannot make a total of {total}; {}", nearby(&totals, total));
        }
        Ok(card)
    }

    fn set_yahtzee(&self, card: &mut Card) -> Result<()> {
        let rules = card.rules.clone();
        match (rules.yahtzee_box().filter(|&id| self.filled.has(id)), self.yahtzee) {
            (Some(id), Some(points)) => {
                card.scores[id.index()] = Some(check_score(&rules, id, points)?);
                card.state.row.yahtzee = points > 0;
            }
            (Some(_), None) if rules.minds_yahtzee_box() => {
                let points = rules.yahtzee_points();
                refuse!(
                    Card,
                    "the Yahtzee box is filled, and it matters with what; add --yahtzee {points} or --yahtzee 0"
                )
            }
            (None, Some(points)) => {
                refuse!(Card, "the Yahtzee box is said to hold {points}, but it is not among the filled boxes")
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// The upper subtotals that the card may have.
    fn subtotals(&self, rules: &Rules) -> Result<Vec<u16>> {
        let (sums, threshold) = (rules.upper_sums(self.filled), u16::from(rules.threshold()));
        let possible: Vec<u16> = (0..128).filter(|sum| sums >> sum & 1 == 1).collect();
        let names = || list(self.filled.among(rules.upper_boxes()).iter().map(|id| &rules.category(id).id), "and");
        if self.spun_bonus && rules.machine().is_none() {
            refuse!(
                Usage,
                "--upper-bonus marks a bonus won on the reels, and the rules '{}' have none; use --upper",
                rules.name()
            );
        }
        match self.upper {
            Upper::Points(points) => match possible.iter().find(|&&sum| u32::from(sum) == points) {
                Some(&sum) => Ok(vec![sum]),
                None => {
                    let hint = nearby(&possible.iter().map(|&sum| sum.into()).collect::<Vec<_>>(), points);
                    refuse!(Card, "the filled upper boxes ({}) cannot make a subtotal of {points}; {hint}", names())
                }
            },
            Upper::Won if rules.machine().is_some() => Ok(possible),
            Upper::Won if possible.last() >= Some(&threshold) => {
                Ok(possible.into_iter().filter(|&sum| sum >= threshold).collect())
            }
            Upper::Won => {
                refuse!(Card, "the filled upper boxes ({}) cannot make the {threshold} of the upper bonus", names())
            }
            Upper::Unstated => {
                let is_open = !rules.upper_boxes().without(self.filled).is_empty();
                let can_spin = rules.bonus_icon_pays(Row { filled: self.filled, yahtzee: false });
                if (is_open || can_spin) && possible.len() > 1 && rules.upper_bonus() > 0 && !self.spun_bonus {
                    refuse!(Card, "the upper bonus depends on the points in {}; add --upper N with their sum", names());
                }
                Ok(possible)
            }
        }
    }
}

/// In ascending order.
fn possible_totals(card: &Card, subtotals: &[u16]) -> Vec<u32> {
    let rules = card.rules();
    let with_bonus = |&subtotal: &u16| {
        let is_won = card.state.upper == rules.threshold() || subtotal >= rules.threshold().into();
        u32::from(subtotal + u16::from(is_won) * rules.upper_bonus())
    };
    let lower = card.state.row.filled.without(rules.upper_boxes()).iter();
    let mut parts: Vec<Vec<u32>> = vec![subtotals.iter().map(with_bonus).collect()];
    parts.extend(lower.map(|id| {
        card.score_in(id)
            .map_or_else(|| rules.scores(id).to_vec(), |known| vec![known])
            .into_iter()
            .map(u32::from)
            .collect()
    }));
    parts.push((0..=most_yahtzee_bonuses(card)).map(|ticks| ticks * u32::from(rules.yahtzee_bonus())).collect());
    parts.into_iter().fold(vec![0], |totals, part| {
        let mut sums: Vec<u32> =
            totals.iter().flat_map(|total| part.iter().map(move |points| total + points)).collect();
        sums.sort_unstable();
        sums.dedup();
        sums
    })
}

fn nearby(possible: &[u32], typed: u32) -> String {
    let place = possible.partition_point(|&sum| sum < typed);
    let neighbours = &possible[place.saturating_sub(1)..possible.len().min(place + 1)];
    format!("the nearest that they can is {}", list(neighbours, "or"))
}
