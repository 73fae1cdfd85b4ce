//! Positions that are worth practising.

use rustc_hash::FxHashSet;

use super::analyst::Analyst;
use super::grade::Grade;
use super::policy::{Policy, PolicyPlayer};
use super::review::Judged;
use crate::game::{Draws, Phase, Turn};
use crate::text::Result;

/// How many decisions are searched for each one wanted. Some rule sets have no trap to find.
const PATIENCE: usize = 400;

/// The distinct decisions that lost most, worst first.
pub(crate) fn worst(mut decisions: Vec<Judged>, wanted: usize) -> Vec<Judged> {
    let mut seen = FxHashSet::default();
    decisions.retain(|judged| judged.grade() > Grade::Good);
    decisions.sort_by(|a, b| b.severity().total_cmp(&a.severity()));
    decisions.into_iter().filter(|judged| seen.insert(judged.position.key())).take(wanted).collect()
}

impl Analyst {
    /// Decisions from seeded best play, one a game at most, at which the natural move is a mistake. The natural move is
    /// the one for the most points this turn, and it is the one given as played.
    pub(crate) fn traps(&self, seed: u64, wanted: usize) -> Result<Vec<Judged>> {
        let mut greedy = PolicyPlayer::new(self.values(), &Policy::Greedy);
        let (mut found, mut last_game) = (Vec::new(), None);
        for sampled in self.positions(&Policy::Optimal, seed).take(wanted * PATIENCE) {
            let sampled = sampled?;
            let (position, state) = (&sampled.position, sampled.position.card.state());
            // Each game is searched from another turn on, so that the questions cover the whole card.
            let first_turn = (sampled.game * 5 % self.rules().boxes().len() as u64) as usize;
            if last_game == Some(sampled.game) || state.row.filled.len() < first_turn {
                continue;
            }
            greedy.solve(&[(state, 0)], |_| Vec::new());
            let turn = Turn {
                round: position.round,
                phase: Phase::Decide(position.prompt),
                ..Turn::start(self.rules(), state.row)
            };
            let natural = greedy.choose(0, &turn, position.prompt, &Draws::new(seed, 0, 0, state.row));
            let judged = self.judge(position, natural, None);
            if judged.grade() >= Grade::Mistake {
                last_game = Some(sampled.game);
                found.push(judged);
                if found.len() == wanted {
                    break;
                }
            }
        }
        Ok(found)
    }
}
