//! What a keep plays for: the boxes that its dice bring nearer, and in which the turn then tends to end.

use crate::analysis::forecast::score_source::ScoreSource;
use crate::dice::lattice::LARGER;
use crate::dice::{Dice, Keep};
use crate::rules::{BoxId, Boxes, Row, Rules, State};
use crate::solver::Outcome;

/// A second aim brings at least this share of the points that the first does.
const NOTABLE: f64 = 0.25;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum KeepTarget {
    /// More than 0 in a lower box.
    Made(BoxId),
    /// At least so many dice in an upper box.
    Upper(BoxId, u8),
    /// As many as win the bonus, in the last upper box. That is more than are kept, so at least two.
    Bonus(BoxId, u8),
    /// The Yahtzee bonus.
    AnotherYahtzee,
}

#[derive(Default)]
pub(crate) struct KeepPlan {
    /// At most two, the richer first, each with the chance that the turn ends in it.
    pub(crate) prizes: Vec<(KeepTarget, f64)>,
    /// The best box that the kept dice make by themselves, other than one that any roll makes.
    pub(crate) in_hand: Option<BoxId>,
    /// What the turn is worth on average when it wins a prize, and when it does not, by what it was solved for.
    pub(crate) worths: [f64; 2],
}

impl KeepTarget {
    pub(crate) fn brings(self, source: ScoreSource) -> bool {
        match self {
            Self::AnotherYahtzee => source == ScoreSource::YahtzeeBonus,
            Self::Made(id) => source == ScoreSource::Box(id),
            Self::Upper(id, _) | Self::Bonus(id, _) => {
                source == ScoreSource::Box(id) || source == ScoreSource::UpperBonus
            }
        }
    }

    pub(crate) fn is_won_by(self, rules: &Rules, Outcome { entry, .. }: &Outcome) -> bool {
        match self {
            Self::AnotherYahtzee => entry.yahtzee_bonus,
            Self::Made(id) => entry.id == id && entry.points > 0 && !entry.yahtzee_bonus,
            Self::Upper(id, dice) | Self::Bonus(id, dice) => {
                let least = dice * rules.category(id).face().unwrap_or(0);
                entry.id == id && entry.points >= least.into() && !entry.yahtzee_bonus
            }
        }
    }
}

/// The chance that one roll beside these dice makes a box.
fn chance_to_make(rules: &Rules, id: BoxId, keep: Keep) -> f64 {
    let with_one_more = |&larger: &u16| chance_to_make(rules, id, Keep::numbered(larger.into()));
    let made = |dice: Dice| f64::from(rules.makes(id, dice));
    keep.whole().map_or_else(|| LARGER[keep.index()].iter().map(with_one_more).sum::<f64>() / 6.0, made)
}

/// The open boxes that a keep makes likelier than a fresh roll does, each with its chance in one roll.
fn served(rules: &Rules, row: Row, keep: Keep) -> impl Iterator<Item = (BoxId, f64)> {
    let chances = rules.writable(row).iter().map(move |id| (id, chance_to_make(rules, id, keep)));
    chances.filter(|&(id, chance)| chance > rules.chance_in_one_roll(id) + 1e-9)
}

pub(crate) fn served_boxes(rules: &Rules, row: Row, keep: Keep) -> Boxes {
    served(rules, row, keep).map(|(id, _)| id).collect()
}

impl KeepPlan {
    /// `endings` are those of the turn after the keep, each with its worth.
    pub(crate) fn new(rules: &Rules, state: State, keep: Keep, endings: &[(Outcome, f64)]) -> Self {
        let served: Vec<_> = served(rules, state.row, keep).collect();
        let is_one_face = keep.counts().contains(&(keep.size() as u8));
        let prize = |&(id, chance): &(BoxId, f64)| {
            // Beside so few dice, it is the reels that fill the Yahtzee box.
            let is_spun = rules.can_spin_box(id) && keep.size() < 3;
            let Some(face) = rules.category(id).face() else {
                return (chance < 1.0 - 1e-9 && !is_spun).then_some(KeepTarget::Made(id));
            };
            let kept = keep.counts()[usize::from(face - 1)];
            let to_win = (rules.threshold() - state.upper).div_ceil(face);
            let is_last = rules.open(state.row).among(rules.upper_boxes()).len() == 1 && rules.upper_bonus() > 0;
            Some(if is_last && (kept + 1..=5).contains(&to_win) {
                KeepTarget::Bonus(id, to_win)
            } else {
                KeepTarget::Upper(id, 3.max(kept + 1))
            })
        };
        let another = (is_one_face && keep.size() >= 2).then_some(KeepTarget::AnotherYahtzee);
        let sum = |is_counted: &dyn Fn(&Outcome) -> bool, of: fn(&(Outcome, f64)) -> f64| {
            endings.iter().filter(|(it, _)| is_counted(it)).fold(0.0, |sum, it| sum + it.0.chance * of(it))
        };
        let points = |is_counted: &dyn Fn(&Outcome) -> bool| sum(is_counted, |(it, _)| it.gain.total().into());
        let mut rich: Vec<_> = served
            .iter()
            .filter_map(prize)
            .chain(another)
            .map(|it| (points(&|end| it.is_won_by(rules, end)), it))
            .collect();
        // One die is kept for its own box, if that ever comes off.
        let is_own = |&(points, prize): &(f64, KeepTarget)| {
            keep.size() == 1 && points > 0.0 && prize.brings(ScoreSource::UpperBonus)
        };
        rich.sort_by(|a, b| is_own(b).cmp(&is_own(a)).then(b.0.total_cmp(&a.0)));
        // High dice that mostly end in Chance are kept for that, whatever else they may come to.
        let is_for_total = keep.faces().all(|face| face >= 4)
            && !is_one_face
            && sum(&|it| rules.takes_any_roll(it.entry.id), |_| 1.0) > 0.5;
        let notable = rich.iter().take(keep.size().min(2)).filter(|it| it.0 > NOTABLE * rich[0].0 && !is_for_total);
        let prizes: Vec<_> = notable.map(|&(_, it)| (it, sum(&|end| it.is_won_by(rules, end), |_| 1.0))).collect();

        let sure = served
            .iter()
            .filter(|(_, chance)| *chance >= 1.0 - 1e-9)
            .map(|&(id, _)| (id, points(&|it| it.entry.id == id)));
        let in_hand = sure.filter(|&(_, points)| points > 0.0).max_by(|a, b| a.1.total_cmp(&b.1)).map(|(id, _)| id);
        let worths = [true, false].map(|wins| {
            let is_counted = |end: &Outcome| prizes.iter().any(|(it, _)| it.is_won_by(rules, end)) == wins;
            sum(&is_counted, |&(_, worth)| worth) / sum(&is_counted, |_| 1.0).max(f64::MIN_POSITIVE)
        });
        Self { prizes, in_hand, worths }
    }

    /// The chance that it comes off.
    pub(crate) fn chance(&self) -> f64 {
        self.prizes.iter().fold(0.0, |sum, (_, chance)| sum + chance)
    }
}
