//! Sums up reviewed games for each player. [`by_player`] groups the games, and [`PlayerGames`] gives the means, the
//! worst moves, the repeated kinds of mistake and the trend.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{GradedMove, Review};
use crate::analysis::forecast::ScoreSource;
use crate::analysis::mistakes::grade::Grade;
use crate::analysis::mistakes::{Tallies, Tally};
use crate::analysis::sort_descending;
use crate::rules::Action;
use crate::text::Date;

/// A smaller loss would print as 0.00.
const VISIBLE: f64 = 0.01;

/// One player's game in one record.
pub(crate) struct ReviewedGame {
    /// `None` for a record that came as text.
    pub(crate) file: Option<String>,
    pub(crate) player: String,
    pub(crate) date: Option<Date>,
    /// Whether the games come in the order in which they were played, as far as anything shows.
    pub(crate) is_order_known: bool,
    pub(crate) has_opponents: bool,
    /// Whether the player is the bot in a game with people.
    pub(crate) is_bot_opponent: bool,
    pub(crate) review: Review,
    /// The share of best-played games from its start that it beat, if it is finished and that was asked for.
    pub(crate) beaten: Option<f64>,
    /// The mean of each box and bonus in those games. It takes less memory to find, so it may be known alone.
    pub(crate) pars: Option<Arc<[(ScoreSource, f64)]>>,
}

/// A kind of mistake that a player made more than once, with its cost a game and its worst move.
pub(crate) type Habit<'a> = Tally<(&'a ReviewedGame, &'a GradedMove)>;

/// A player's mean in a box or bonus, beside that of best play.
pub(crate) struct AgainstPar {
    pub(crate) source: ScoreSource,
    pub(crate) mean: f64,
    pub(crate) par: f64,
}

/// One player's games under one rule set. There is at least one.
pub(crate) struct PlayerGames<'a>(pub(crate) Vec<&'a ReviewedGame>);

/// The mean loss of one kind of decision, and how many there were.
#[derive(Clone, Copy)]
pub(crate) struct MeanLoss {
    pub(crate) loss: f64,
    pub(crate) decisions: usize,
}

/// Groups games by player and rule set. A player's games are sorted by date if they all have one, and otherwise stay in
/// the order given. A game that was never begun is left out, unless no game was begun.
pub(crate) fn by_player(games: &[ReviewedGame]) -> Vec<PlayerGames<'_>> {
    let is_begun = |game: &ReviewedGame| !game.review.turns.is_empty();
    let is_any_begun = games.iter().any(is_begun);
    let mut indices = FxHashMap::default();
    let mut players = Vec::new();
    for game in games.iter().filter(|game| is_begun(game) || !is_any_begun) {
        let index = *indices.entry((&game.player, game.review.card.rules().key())).or_insert(players.len());
        if index == players.len() {
            players.push(PlayerGames(Vec::new()));
        }
        players[index].0.push(game);
    }
    for PlayerGames(games) in players.iter_mut().filter(|games| games.0.iter().all(|game| game.date.is_some())) {
        games.sort_by_key(|game| game.date);
    }
    players
}

impl<'a> PlayerGames<'a> {
    pub(crate) fn first(&self) -> &'a ReviewedGame {
        self.0[0]
    }

    pub(crate) fn mean(&self, figure: fn(&Review) -> f64) -> f64 {
        self.0.iter().map(|game| figure(&game.review)).sum::<f64>() / self.0.len() as f64
    }

    /// The chance of the goal that is lost in a game, if any move is graded by that.
    pub(crate) fn chance_loss(&self) -> Option<f64> {
        let sum = self.0.iter().filter_map(|game| game.review.chance_loss()).reduce(|sum, loss| sum + loss);
        sum.map(|sum| sum / self.0.len() as f64)
    }

    pub(crate) fn decisions(&self) -> impl Iterator<Item = (&'a ReviewedGame, &'a GradedMove)> {
        self.0.iter().flat_map(|&game| game.review.decisions.iter().map(move |graded| (game, graded)))
    }

    /// How many moves have each grade that any has.
    pub(crate) fn grades(&self) -> impl Iterator<Item = (Grade, usize)> {
        let moves = |grade| self.decisions().filter(|(_, graded)| graded.grade() == grade).count();
        Grade::ALL.into_iter().map(move |grade| (grade, moves(grade))).filter(|&(_, moves)| moves > 0)
    }

    /// The moves that lose anything, the worst first.
    pub(crate) fn worst(&self) -> Vec<(&'a ReviewedGame, &'a GradedMove)> {
        let mut worst: Vec<_> = self.decisions().filter(|(_, graded)| graded.severity() >= VISIBLE).collect();
        sort_descending(&mut worst, |(_, graded)| graded.severity());
        worst
    }

    /// The costliest first. A move that is right for its goal is no mistake, and nor is one that loses no points.
    pub(crate) fn habits(&self) -> Vec<Habit<'a>> {
        let mut tallies = Tallies::default();
        for (game, graded) in self.decisions().filter(|(_, graded)| graded.severity().min(graded.loss) >= VISIBLE) {
            tallies.add(graded.mistake_kind(), 1.0, graded.loss / self.0.len() as f64, (game, graded));
        }
        tallies.summarised().into_iter().filter(|habit| habit.times > 1.0).collect()
    }

    /// Each box and bonus against its par, over the finished games.
    pub(crate) fn boxes(&self) -> Vec<AgainstPar> {
        let against_par = |source: ScoreSource| {
            let mut games = 0.0;
            let mut points = 0.0;
            let mut par = 0.0;
            for game in &self.0 {
                let pars = game.pars.as_deref().unwrap_or_default();
                if let Some((_, mean)) = pars.iter().find(|(other, _)| *other == source) {
                    games += 1.0;
                    points += f64::from(source.points_on(&game.review.card));
                    par += mean;
                }
            }
            (games > 0.0).then(|| AgainstPar { source, mean: points / games, par: par / games })
        };
        ScoreSource::all(self.first().review.card.rules()).filter_map(against_par).collect()
    }

    pub(crate) fn finished(&self) -> Vec<&'a ReviewedGame> {
        self.0.iter().copied().filter(|game| game.review.card.is_finished()).collect()
    }

    /// Those that say anything about skill, if there are any.
    pub(crate) fn with_moves(&self) -> Option<Self> {
        let games: Vec<_> = self.0.iter().copied().filter(|game| game.review.has_moves()).collect();
        (!games.is_empty()).then_some(Self(games))
    }

    /// The mean loss of the keeps and picks, and then of the choices of a box.
    pub(crate) fn mean_losses(&self, loss: fn(&GradedMove) -> f64) -> [MeanLoss; 2] {
        let mut sums = [MeanLoss { loss: 0.0, decisions: 0 }; 2];
        for (_, graded) in self.decisions() {
            let sum = &mut sums[usize::from(matches!(graded.played, Action::Score(_)))];
            sum.loss += loss(graded);
            sum.decisions += 1;
        }
        sums.map(|MeanLoss { loss, decisions }| MeanLoss { loss: loss / decisions.max(1) as f64, decisions })
    }

    /// The loss a game in the earlier half of the finished games, and in the later.
    pub(crate) fn trend(&self, loss: fn(&Review) -> f64) -> Option<[f64; 2]> {
        let games = self.finished();
        let half = games.len() / 2;
        (half > 0 && self.first().is_order_known)
            .then(|| [&games[..half], &games[half..]].map(|half| Self(half.to_vec()).mean(loss)))
    }
}
