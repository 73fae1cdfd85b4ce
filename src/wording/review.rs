//! Reviews, and the verdict on one move.

use super::advice::loss_in_words;
use super::position::{self, earnings, short_move};
use super::{Document, percent, rounded, signed};
use crate::analysis::grade::Grade;
use crate::analysis::review::{Judged, Review, TurnReview};
use crate::analysis::review_totals::{PlayerGames, ReviewedGame, by_player};
use crate::rules::Prompt;
use crate::text::{Key, Message, count, message};

/// A smaller loss would print as 0.00.
const VISIBLE: f64 = 0.01;

/// `231 = par 254.6 + luck -12.1 - loss 11.5`.
pub(crate) fn equation(review: &Review) -> String {
    let end =
        if review.card.is_finished() { format!("{:.0}", review.end) } else { format!("{:.1} expected", review.end) };
    format!("{end} = {}", parts(review.par, review.luck(), review.loss()))
}

fn parts(par: f64, luck: f64, loss: f64) -> String {
    format!("par {par:.1} + luck {} - loss {loss:.1}", rounded(luck, 1))
}

/// The question that shows why the best move is better.
pub(crate) fn why_question(judged: &Judged) -> Message {
    let mut settings = judged.position.question();
    settings.extend(judged.goal.iter().flat_map(|(goal, _)| goal.settings()));
    settings.push(Key::Versus.text(judged.position.rules().action_text(judged.played)));
    settings.into()
}

/// What was played, what it lost, and what was better.
pub(crate) fn verdict(judged: &Judged) -> String {
    let (position, lost) = (&judged.position, loss_in_words((judged.loss, judged.chance_loss())));
    let goal = judged.goal.as_ref().map_or(String::new(), |(goal, _)| format!(" in the chance of {}", goal.describe()));
    format!(
        "to {} loses {lost}{goal}; better is to {}",
        short_move(position, judged.played),
        short_move(position, judged.best)
    )
}

/// `most_moves` is how many of each player's worst moves to show.
pub(crate) fn write(doc: &mut Document, games: &[ReviewedGame], most_moves: usize) {
    for (place, games) in by_player(games).iter().enumerate() {
        (place > 0).then(|| doc.gap());
        match games.0[..] {
            [game] => one_game(doc, game),
            _ => many_games(doc, games),
        }
        grades(doc, games);
        position::rules(doc, games.first().review.card.rules());
        worst_moves(doc, games, most_moves);
        if let [game] = games.0[..] {
            turns(doc, &game.review);
        }
    }
}

fn grades(doc: &mut Document, games: &PlayerGames) {
    let graded =
        |grade| Some(games.decisions().filter(|(_, it)| it.grade() == grade).count()).filter(|&moves| moves > 0);
    let grades: Vec<String> =
        Grade::ALL.into_iter().filter_map(|grade| Some(format!("{} {}", grade.word(), graded(grade)?))).collect();
    let by_goal = games.decisions().filter(|(_, judged)| judged.goal.is_some()).count();
    let basis = if by_goal > 0 { format!(" ({by_goal} graded by the chance of the goal)") } else { String::new() };
    if !grades.is_empty() {
        let [keeps, boxes] = games.mean_losses();
        doc.field("Moves", grades.join(", ") + &basis);
        let (keeps, boxes) = (
            format!("{:.2} a keep over {}", keeps.loss, keeps.decisions),
            format!("{:.2} a box over {}", boxes.loss, boxes.decisions),
        );
        doc.field("Loss", format_args!("{keeps}, and {boxes}"));
    }
    if let Some(loss) = games.chance_loss() {
        let each = if games.0.len() > 1 { " a game" } else { "" };
        doc.field("Chance", format_args!("{} lost{each}", loss_in_words((0.0, Some(loss)))));
    }
}

fn worst_moves(doc: &mut Document, games: &PlayerGames, most_moves: usize) {
    let mut worst: Vec<_> = games.decisions().filter(|(_, judged)| judged.severity() >= VISIBLE).collect();
    worst.sort_by(|a, b| b.1.severity().total_cmp(&a.1.severity()));
    if !worst.is_empty() {
        doc.gap();
        doc.headline("The worst moves");
    }
    for (number, (game, judged)) in (1..).zip(worst.iter().take(most_moves)) {
        let file = game.file.as_ref().filter(|_| games.0.len() > 1).map_or(String::new(), |file| format!("{file}, "));
        let faced = match judged.position.prompt {
            Prompt::Rolled(dice) => format!("roll {}, {dice}", judged.position.roll),
            Prompt::Wilds(_) => "three Wilds".to_owned(),
            Prompt::LostTurn => "a lost turn".to_owned(),
        };
        let (grade, turn) = (judged.grade().word(), judged.turn_number());
        doc.wrapped(
            &format!("{number:>3}. "),
            format_args!("{grade} ({file}turn {turn}, {faced}): {}.", verdict(judged)),
        );
        doc.line(message!("     ", why_question(judged)));
    }
}

fn one_game(doc: &mut Document, game: &ReviewedGame) {
    let who = game.file.as_ref().filter(|_| !game.has_opponents).unwrap_or(&game.player);
    doc.headline(format_args!("{who}: {}", equation(&game.review)));
    match game.beaten {
        Some(share) => doc.paragraph(format_args!("That score beats {} of best-played games.", percent(share, 0))),
        None => doc.paragraph(format_args!(
            "The game is unfinished, with {} open.",
            count(game.review.card.open().len(), "box")
        )),
    }
    if let Some(text) = Some(caveats(&game.review)).filter(|text| !text.is_empty()) {
        doc.paragraph(text);
    }
    doc.gap();
}

fn many_games(doc: &mut Document, games: &PlayerGames) {
    let (end, par) = (games.mean(|review| review.end), games.mean(|review| review.par));
    let (name, luck, loss, all) =
        (&games.first().player, games.mean(Review::luck), games.mean(Review::loss), games.0.len());
    doc.headline(format_args!("{name}, over {all} games: {end:.1} = {}", parts(par, luck, loss)));
    if let Some([earlier, later]) = games.trend() {
        doc.paragraph(format_args!(
            "The loss a finished game was {earlier:.1} in the earlier half, and {later:.1} in the later."
        ));
    }
    doc.gap();
    let row = |game: &&ReviewedGame| {
        let (review, beats) = (&game.review, game.beaten.map_or("unfinished".to_owned(), |share| percent(share, 0)));
        let name = game.file.as_ref().and_then(|file| std::path::Path::new(file).file_name()).unwrap_or_default();
        vec![
            name.display().to_string(),
            format!("{:.0}", review.end),
            signed(review.luck(), 1),
            format!("{:.1}", review.loss()),
            beats,
        ]
    };
    let shown = &games.0[all.saturating_sub(12)..];
    doc.grid(
        &[if shown.len() < all { "<latest games" } else { "<game" }, ">final", ">luck", ">loss", ">beats"],
        shown.iter().map(row),
    );
    doc.gap();
}

fn turns(doc: &mut Document, review: &Review) {
    let row = |turn: &TurnReview| {
        let scored = turn.scored.map(|(entry, gain)| earnings(gain, &review.card.rules().category(entry.id).name));
        let loss = if turn.loss > 0.0 { format!("{:.2}", turn.loss) } else { String::new() };
        vec![turn.number.to_string(), signed(turn.luck, 1), loss, scored.unwrap_or_else(|| "under way".to_owned())]
    };
    doc.gap();
    doc.grid(&[">turn", ">luck", ">loss", "<scored"], review.turns.iter().map(row));
}

/// What the luck and the loss of a game include that a reader might not expect.
pub(crate) fn caveats(review: &Review) -> String {
    let spent = review.spent_on_goal();
    let unseen = format!("Of {} only the score is known, which counts as luck. ", count(review.unseen_turns, "turn"));
    let gambles = format!("Of the loss, {spent:.1} was rightly spent on the goal.");
    [(review.unseen_turns > 0, unseen), (spent >= 0.05, gambles)]
        .into_iter()
        .filter_map(|(holds, text)| holds.then_some(text))
        .collect()
}
