//! Reviews as JSON and as text.

use serde_json::{Value, json};

use super::advice::loss_in_words;
use super::position::{self, earnings, short_move};
use super::reply::{Named, joined};
use super::{Page, percent, signed};
use crate::analysis::grade::Grade;
use crate::analysis::review::{Judged, Review, TurnReview};
use crate::cli::records::Reviewed;
use crate::rules::{Action, Prompt};
use crate::text::{count, shell_word};

/// A smaller loss would print as 0.00.
const VISIBLE: f64 = 0.01;

/// A reviewed game, and the share of best-played games from its start that it beat, if it is finished.
pub(crate) type Placed = (Reviewed, Option<f64>);

/// `231 = par 254.6 + luck -12.1 - loss 11.5`.
pub(crate) fn equation(review: &Review) -> String {
    let end =
        if review.card.is_finished() { format!("{:.0}", review.end) } else { format!("{:.1} expected", review.end) };
    format!("{end} = par {:.1} + luck {:.1} - loss {:.1}", review.par, review.luck(), review.loss())
}

/// A command that shows why the best move is better.
pub(crate) fn why_command(judged: &Judged) -> String {
    let position = &judged.position;
    let goal = judged.goal.as_ref().map_or(String::new(), |(goal, _)| format!(" {}", goal.flags()));
    format!(
        "{}{goal} --versus {}",
        position::command(position),
        shell_word(&position.rules().action_text(judged.played))
    )
}

/// What was played, what it lost, and what was better.
pub(crate) fn verdict(judged: &Judged) -> String {
    let (position, lost) = (&judged.position, loss_in_words(judged.loss, judged.chance_loss()));
    let goal = judged.goal.as_ref().map_or(String::new(), |(goal, _)| format!(" in the chance of {}", goal.describe()));
    format!(
        "to {} loses {lost}{goal}; better is to {}",
        short_move(position, judged.played),
        short_move(position, judged.best)
    )
}

pub(crate) fn decision_json(judged: &Judged) -> Value {
    let (position, rules) = (&judged.position, judged.position.rules());
    json!({
        "turn": judged.turn_number(),
        "roll": position.roll,
        "dice": position.dice().map(|dice| dice.to_string()),
        "played": rules.action_text(judged.played),
        "best": rules.action_text(judged.best),
        "loss": judged.loss,
        "chance_loss": judged.chance_loss(),
        "grade": judged.grade().word(),
    })
}

/// The mean loss of the keeps, and of the other decisions, with how many there were.
fn loss_a_decision<'a>(games: impl Iterator<Item = &'a Placed>) -> [(f64, usize); 2] {
    let mut sums = [(0.0, 0); 2];
    for judged in games.flat_map(|(game, _)| &game.review.decisions) {
        let sum = &mut sums[usize::from(matches!(judged.played, Action::Score(_)))];
        *sum = (sum.0 + judged.loss, sum.1 + 1);
    }
    sums.map(|(loss, decisions)| (loss / decisions.max(1) as f64, decisions))
}

fn mean(games: &[&Placed], figure: fn(&Review) -> f64) -> f64 {
    games.iter().map(|(game, _)| figure(&game.review)).sum::<f64>() / games.len() as f64
}

/// The loss a game in the earlier half of the finished games, and in the later.
fn trend(games: &[&Placed]) -> Option<[f64; 2]> {
    let games: Vec<_> = games.iter().copied().filter(|(game, _)| game.review.card.is_finished()).collect();
    let half = games.len() / 2;
    (half > 0).then(|| [&games[..half], &games[half..]].map(|half| mean(half, Review::loss)))
}

/// Each player's games under each rule set, in the order given. One that was never begun counts only if all are so.
fn by_player(games: &[Placed]) -> Vec<Vec<&Placed>> {
    let mut players: Vec<Vec<&Placed>> = Vec::new();
    let is_begun = |(game, _): &Placed| !game.review.turns.is_empty();
    let is_any_begun = games.iter().any(is_begun);
    for game in games.iter().filter(|game| is_begun(game) || !is_any_begun) {
        match players.iter_mut().find(|theirs| theirs[0].0.player == game.0.player && theirs[0].0.rules == game.0.rules)
        {
            Some(theirs) => theirs.push(game),
            None => players.push(vec![game]),
        }
    }
    players
}

pub(crate) fn game_json(placed @ (game, percentile): &Placed) -> Value {
    let (review, [keeps, boxes]) = (&game.review, loss_a_decision([placed].into_iter()));
    let turn = |turn: &TurnReview| json!({ "turn": turn.number, "luck": turn.luck, "loss": turn.loss });
    let figures = json!({
        "file": game.file,
        "player": game.player,
        "finished": review.card.is_finished(),
        "final": review.end,
        "par": review.par,
        "luck": review.luck(),
        "loss": review.loss(),
        "percentile": percentile.map(|share| 100.0 * share),
        "loss_per_keep": keeps.0,
        "loss_per_box": boxes.0,
        "turns": review.turns.iter().map(turn).collect::<Value>(),
        "decisions": review.decisions.iter().map(decision_json).collect::<Value>(),
    });
    joined(Named::new(review.card.rules()), figures)
}

pub(crate) fn totals_json(games: &[Placed]) -> Value {
    let of_player = |games: Vec<&Placed>| {
        let [keeps, boxes] = loss_a_decision(games.iter().copied());
        json!({
            "player": games[0].0.player,
            "rules": games[0].0.review.card.rules().name(),
            "games": games.len(),
            "final": mean(&games, |review| review.end),
            "luck": mean(&games, Review::luck),
            "loss": mean(&games, Review::loss),
            "loss_per_keep": keeps.0,
            "loss_per_box": boxes.0,
            "trend": trend(&games).map(|[earlier, later]| later - earlier),
        })
    };
    by_player(games).into_iter().map(of_player).collect()
}

/// `most_moves` is how many of each player's worst moves to show.
pub(crate) fn write(page: &mut Page, games: &[Placed], most_moves: usize) {
    for (place, games) in by_player(games).iter().enumerate() {
        (place > 0).then(|| page.gap());
        match games[..] {
            [game] => one_game(page, game),
            _ => many_games(page, games),
        }
        let [keeps, boxes] = loss_a_decision(games.iter().copied());
        let decisions =
            || games.iter().flat_map(|(game, _)| game.review.decisions.iter().map(move |judged| (game, judged)));
        let graded = |grade| Some(decisions().filter(|(_, it)| it.grade() == grade).count()).filter(|&moves| moves > 0);
        let grades = Grade::ALL.into_iter().filter_map(|grade| Some(format!("{} {}", grade.word(), graded(grade)?)));
        let by_goal = decisions().filter(|(_, judged)| judged.goal.is_some()).count();
        let basis = if by_goal > 0 { format!(" ({by_goal} graded by the chance of the goal)") } else { String::new() };
        if decisions().next().is_some() {
            page.field("Moves", grades.collect::<Vec<_>>().join(", ") + &basis);
            page.field(
                "Loss",
                format_args!("{:.2} a keep over {}, and {:.2} a box over {}", keeps.0, keeps.1, boxes.0, boxes.1),
            );
        }
        position::rules(page, games[0].0.review.card.rules());

        let mut worst: Vec<_> = decisions().filter(|(_, judged)| judged.severity() >= VISIBLE).collect();
        worst.sort_by(|a, b| b.1.severity().total_cmp(&a.1.severity()));
        for (number, (game, judged)) in (1..).zip(worst.iter().take(most_moves)) {
            (number == 1).then(|| page.gap());
            (number == 1).then(|| page.headline("The worst moves"));
            let file = if games.len() > 1 { format!("{}, ", game.file) } else { String::new() };
            let faced = match judged.position.prompt {
                Prompt::Rolled(dice) => format!("roll {}, {dice}", judged.position.roll),
                Prompt::Wilds(_) => "three Wilds".to_owned(),
                Prompt::LostTurn => "a lost turn".to_owned(),
            };
            let (grade, turn) = (judged.grade().word(), judged.turn_number());
            page.wrapped(
                &format!("{number:>3}. "),
                format_args!("{grade} ({file}turn {turn}, {faced}): {}.", verdict(judged)),
            );
            page.line(format_args!("     {}", why_command(judged)));
        }
        if let [(game, _)] = games[..] {
            turns(page, &game.review);
        }
    }
}

fn one_game(page: &mut Page, (game, percentile): &Placed) {
    let who = if game.has_opponents { &game.player } else { &game.file };
    page.headline(format_args!("{who}: {}", equation(&game.review)));
    match percentile {
        Some(share) => page.paragraph(format_args!("That score beats {} of best-played games.", percent(*share, 0))),
        None => page.paragraph(format_args!(
            "The game is unfinished, with {} open.",
            count(game.review.card.open().len(), "box")
        )),
    }
    Some(caveats(&game.review)).filter(|text| !text.is_empty()).inspect(|text| page.paragraph(text));
    page.gap();
}

fn many_games(page: &mut Page, games: &[&Placed]) {
    let (end, par) = (mean(games, |review| review.end), mean(games, |review| review.par));
    let (name, luck, loss) = (&games[0].0.player, mean(games, Review::luck), mean(games, Review::loss));
    page.headline(format_args!(
        "{name}, over {} games: {end:.1} = par {par:.1} + luck {luck:.1} - loss {loss:.1}",
        games.len()
    ));
    if let Some([earlier, later]) = trend(games) {
        page.paragraph(format_args!(
            "The loss a finished game was {earlier:.1} in the earlier half, and {later:.1} in the later."
        ));
    }
    page.gap();
    let row = |(game, percentile): &&Placed| {
        let (review, beats) = (&game.review, percentile.map_or("unfinished".to_owned(), |share| percent(share, 0)));
        let name = std::path::Path::new(&game.file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        vec![name, format!("{:.0}", review.end), signed(review.luck(), 1), format!("{:.1}", review.loss()), beats]
    };
    let shown = &games[games.len().saturating_sub(12)..];
    page.grid(
        &[if shown.len() < games.len() { "<latest games" } else { "<game" }, ">final", ">luck", ">loss", ">beats"],
        shown.iter().map(row),
    );
    page.gap();
}

fn turns(page: &mut Page, review: &Review) {
    let row = |turn: &TurnReview| {
        let scored = turn.scored.map(|(entry, gain)| earnings(gain, &review.card.rules().category(entry.id).name));
        let loss = if turn.loss > 0.0 { format!("{:.2}", turn.loss) } else { String::new() };
        vec![turn.number.to_string(), signed(turn.luck, 1), loss, scored.unwrap_or_else(|| "under way".to_owned())]
    };
    page.gap();
    page.grid(&[">turn", ">luck", ">loss", "<scored"], review.turns.iter().map(row));
}

/// What the luck and the loss of a game include that a reader might not expect.
pub(crate) fn caveats(review: &Review) -> String {
    let is_gamble = |judged: &&Judged| judged.goal.is_some() && judged.grade() <= Grade::Good;
    let spent = review.decisions.iter().filter(is_gamble).fold(0.0, |sum, judged| sum + judged.loss);
    let unseen = format!("Of {} only the score is known, which counts as luck. ", count(review.unseen_turns, "turn"));
    let gambles = format!("Of the loss, {spent:.1} was rightly spent on the goal.");
    [(review.unseen_turns > 0, unseen), (spent >= 0.05, gambles)]
        .into_iter()
        .filter_map(|(holds, text)| holds.then_some(text))
        .collect()
}
