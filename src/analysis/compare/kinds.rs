//! Clashes by their kind, so that one case is told once.

use crate::analysis::clashes::Clash;
use crate::analysis::mistakes::MistakeKind;
use crate::analysis::mistakes::shape::MoveShape;
use crate::rules::{Action, Decision, Row, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The usual move is illegal.
    Barred,
    /// The usual move is a joker, and here it is a zero.
    FalseJoker,
    /// The best move is a joker, and the usual one is not.
    MissedJoker,
    /// Any other decision about five alike, once the Yahtzee box is filled.
    AnotherYahtzee,
    MistakeKind(MistakeKind),
}

#[derive(Clone, Copy)]
pub(crate) struct KindTally {
    pub kind: Kind,
    /// Both in a game.
    pub chance: f64,
    pub cost: f64,
    pub heaviest: Clash,
}

#[derive(Clone, Default)]
pub(crate) struct Kinds(pub Vec<KindTally>);

impl Kind {
    /// Of a legal habit. Each move comes with the rules under which it is best.
    pub(crate) fn of(row: Row, decision: Decision, moves: [(&Rules, Action); 2]) -> Self {
        let [made, better] = moves.map(|(rules, action)| MoveShape::of(rules, row, decision, action));
        let is_filled = moves[0].0.yahtzee_box().is_some_and(|id| row.filled.has(id));
        match (made, better) {
            (MoveShape::Joker, _) if MoveShape::of(moves[1].0, row, decision, moves[0].1) == MoveShape::Zero => {
                Self::FalseJoker
            }
            (_, MoveShape::Joker) if made != MoveShape::Joker => Self::MissedJoker,
            _ if is_filled && decision.dice().is_some_and(|dice| dice.five_alike().is_some()) => Self::AnotherYahtzee,
            _ => Self::MistakeKind(MistakeKind::Swap(made, better)),
        }
    }

    fn all(rules: &Rules) -> impl Iterator<Item = Self> {
        let slips = MoveShape::all(rules)
            .flat_map(|made| MoveShape::all(rules).map(move |better| MistakeKind::Swap(made, better)));
        [Self::Barred, Self::FalseJoker, Self::MissedJoker, Self::AnotherYahtzee]
            .into_iter()
            .chain(slips.map(Self::MistakeKind))
    }
}

impl Kinds {
    /// The place of a kind, which is made for its first clash.
    pub fn place(&mut self, kind: Kind, clash: Clash) -> usize {
        self.0.iter().position(|it| it.kind == kind).unwrap_or_else(|| {
            self.0.push(KindTally { kind, chance: 0.0, cost: 0.0, heaviest: clash });
            self.0.len() - 1
        })
    }

    pub fn add(&mut self, other: Self) {
        for KindTally { kind, chance, cost, heaviest } in other.0 {
            let place = self.place(kind, heaviest);
            self.0[place].count(chance, cost, heaviest);
        }
    }

    /// With the swaps gathered into wider slips. The costliest first.
    pub fn gathered(mut self) -> Vec<KindTally> {
        let swap = |it: &KindTally| if let Kind::MistakeKind(swap) = it.kind { Some((swap, it.cost)) } else { None };
        let told = MistakeKind::gather(self.0.iter().filter_map(swap).collect());
        let mut all = Self::default();
        self.0.iter_mut().for_each(|it| it.kind = swap(it).map_or(it.kind, |(swap, _)| Kind::MistakeKind(told(swap))));
        all.add(self);
        all.0.sort_by(|a, b| b.cost.total_cmp(&a.cost));
        all.0
    }

    /// The number of kinds, and then each.
    pub fn to_numbers(&self, rules: &Rules) -> Vec<f64> {
        let of_kind = |it: &KindTally| {
            let number = Kind::all(rules).take_while(|&kind| kind != it.kind).count();
            [number as f64, it.chance, it.cost].into_iter().chain(it.heaviest.to_numbers())
        };
        [self.0.len() as f64].into_iter().chain(self.0.iter().flat_map(of_kind)).collect()
    }

    /// Takes what [`Self::to_numbers`] gave from the start of some numbers.
    pub fn restore(rules: &Rules, numbers: &mut &[f64]) -> Option<Self> {
        let count = *numbers.split_off_first()? as usize;
        let of_kind = |&[number, chance, cost, ref clash @ ..]: &[f64; 11]| {
            let kind = Kind::all(rules).nth(number as usize)?;
            let heaviest = Clash::restore(rules, *clash)?;
            Some(KindTally { kind, chance, cost, heaviest })
        };
        numbers.split_off(..11 * count)?.as_chunks().0.iter().map(of_kind).collect::<Option<_>>().map(Self)
    }
}

impl KindTally {
    pub fn count(&mut self, chance: f64, cost: f64, clash: Clash) {
        self.chance += chance;
        self.cost += cost;
        if clash.weight() > self.heaviest.weight() {
            self.heaviest = clash;
        }
    }
}
