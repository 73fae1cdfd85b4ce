//! Plays one game after another, on whole cards. It is far slower than `bulk`, and is used when an external bot has to
//! see each position or each game is to be recorded.

use super::bots::BotPlayer;
use super::summary::{SeatScore, Summary, add_game};
use super::{Recorder, Seat, SimulationPlan};
use crate::analysis::analyzer::Analyzer;
use crate::game::{BotKind, Player, Record, SeededDraws, Step};
use crate::text::Result;

pub(super) fn play(
    analyzer: &Analyzer,
    plan: SimulationPlan,
    seats: &mut [Seat],
    mut recorder: Option<Recorder>,
) -> Result<Vec<Summary>> {
    let player = |seat: &Seat| Player::new(&seat.name, Some(BotKind::Optimal), plan.start.clone());
    let mut record = Record::new(seats.iter().map(player).collect())?;
    let mut summaries: Vec<Summary> = seats.iter().map(|_| Summary::default()).collect();
    let values = analyzer.game_values(plan.start.state())?;
    let mut players: Vec<_> =
        seats.iter_mut().map(|seat| (BotPlayer::new(&values, &seat.policy), &mut seat.external_bot)).collect();
    let task = analyzer.work.begin("playing games", plan.games, 0)?;
    for number in 0..plan.games {
        let mut game = record.start();
        let mut scores = vec![SeatScore::default(); players.len()];
        record.lines.clear();
        while !game.is_over() {
            let seat = game.seat();
            let draws = SeededDraws::of(&game, plan.seed, number);
            let (player, external_bot) = &mut players[seat];
            player.solve_for(&game);
            loop {
                let step = match draws.next(game.rules(), game.turn()) {
                    Ok(step) => step,
                    Err(decision) => {
                        let asked = external_bot.as_mut().zip(game.position());
                        let (action, asked_at) = match asked {
                            Some((ask, position)) => (ask(number, &game, &position)?, Some(position)),
                            None => (player.choose(0, game.turn(), decision, &draws), None),
                        };
                        let loss = player.loss(0, game.turn(), decision, action);
                        scores[seat].add_loss(loss);
                        if let Some(position) = asked_at.filter(|_| loss > 0.0) {
                            summaries[seat].add_mistake(analyzer.grade_move(&position, action, None)?);
                        }
                        Step::Move(action)
                    }
                };
                if record.take(&mut game, step)?.is_some() {
                    break;
                }
            }
        }
        for (score, card) in scores.iter_mut().zip(game.cards()) {
            score.state = card.state();
            score.total = card.checked_total();
        }
        add_game(analyzer.rules(), &mut summaries, scores.iter().copied());
        if let Some(recorder) = &mut recorder {
            recorder(number, &record)?;
        }
        task.advance(1)?;
    }
    Ok(summaries)
}
