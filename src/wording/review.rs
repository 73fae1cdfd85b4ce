//! Reviews, and the verdict on one move.

use super::advice::loss_in_words;
use super::position::{self, doing, earnings, faced, told_move};
use super::slips::slip;
use super::{Document, capital, clipped, earner_name, percent, points_a_game, rounded, signed};
use crate::analysis::earner::Earner;
use crate::analysis::review::{Judged, Review, TurnReview};
use crate::analysis::review_totals::{AgainstPar, PlayerGames, ReviewedGame, by_player};
use crate::game::{Player, Position};
use crate::rules::Action;
use crate::text::{Key, Message, Setting, count, message};

/// How many habits, and how many moves, are listed unless all are wanted.
const SHOWN: usize = 5;

/// `231 = par 254.6 + luck -12.1 - loss 11.5`.
pub(super) fn equation(review: &Review) -> String {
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

/// The same in short, for a move of a record. `settings` are those of its review.
fn replay_question((game, judged): (&ReviewedGame, &Judged), settings: &[Setting]) -> Message {
    let Some(file) = &game.file else { return why_question(judged) };
    [&[Key::Ask.text("review"), Key::File.text(file), Key::Move.number(judged.number)], settings].concat().into()
}

/// `keeping 55 costs you 2.10 points; keep 5 instead`.
pub(crate) fn verdict(judged: &Judged) -> String {
    let (position, lost) = (&judged.position, loss_in_words((judged.loss, judged.chance_loss())));
    let played = match &judged.goal {
        Some((goal, _)) => format!("takes {lost} off your chance of {}", goal.describe()),
        None => format!("costs you {lost}"),
    };
    format!("{} {played}; {} instead", doing(position, judged.played), told_move(position, judged.best))
}

/// `player` is nothing for one who plays alone.
pub(crate) fn replayed(number: u32, player: Option<&String>, position: &Position, played: Action) -> String {
    format!("Move {number}: {} chose to {}.", player.map_or("you", String::as_str), told_move(position, played))
}

/// `settings` are those of the review.
pub(crate) fn write(doc: &mut Document, games: &[ReviewedGame], settings: &[Setting], lists_all: bool) {
    let most = if lists_all { usize::MAX } else { SHOWN };
    for (place, games) in by_player(games).iter().enumerate() {
        if place > 0 {
            doc.gap();
        }
        match games.0[..] {
            [game] => one_game(doc, game),
            _ => many_games(doc, games),
        }
        grades(doc, games);
        position::rules(doc, games.first().review.card.rules());
        habits(doc, games, settings, most);
        worst_moves(doc, games, settings, most);
        if let [game] = games.0[..] {
            turns(doc, &game.review);
        }
        boxes(doc, games);
    }
}

fn grades(doc: &mut Document, games: &PlayerGames) {
    let grades: Vec<_> = games.grades().map(|(grade, moves)| format!("{} {moves}", grade.word())).collect();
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

fn habits(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let (habits, rules) = (games.habits(), games.first().review.card.rules());
    if !habits.is_empty() {
        doc.gap();
        doc.headline("Habits to break");
    }
    for (number, habit) in (1..).zip(habits.iter().take(most)) {
        let (slip, cost, times) = (slip(rules, habit.slip), points_a_game(habit.cost), habit.times);
        let (_, worst) = habit.worst;
        doc.numbered(number, format_args!("{slip}: {cost} ({times} times)."));
        doc.wrapped("     ", format_args!("{}, {}.", capital(&faced(&worst.position)), verdict(worst)));
        doc.line(message!("     ", replay_question(habit.worst, settings)));
    }
}

fn worst_moves(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let worst = games.worst();
    if !worst.is_empty() {
        doc.gap();
        doc.headline("The worst moves");
    }
    for (number, &made @ (_, judged)) in (1..).zip(worst.iter().take(most)) {
        let (grade, faced) = (capital(judged.grade().word()), faced(&judged.position));
        doc.numbered(number, format_args!("{grade}: {faced}, {}.", verdict(judged)));
        doc.line(message!("     ", replay_question(made, settings)));
    }
}

/// The upper section on the left, and the lower on the right.
fn boxes(doc: &mut Document, games: &PlayerGames) {
    let (rules, all) = (games.first().review.card.rules(), games.boxes());
    let (upper, lower): (Vec<_>, Vec<_>) = all.iter().partition(|it| match it.earner {
        Earner::Box(id) => rules.upper_boxes().has(id),
        other => other == Earner::UpperBonus,
    });
    let (own, decimals) = if games.finished().len() > 1 { (">average", 1) } else { (">score", 0) };
    let cells = |it: Option<&&AgainstPar>| {
        it.map_or_else(Default::default, |it| {
            [clipped(earner_name(rules, it.earner), 16), format!("{:.decimals$}", it.mean), signed(it.mean - it.par, 1)]
        })
    };
    if !all.is_empty() {
        let rows = (0..upper.len().max(lower.len())).map(|row| [cells(upper.get(row)), cells(lower.get(row))].concat());
        doc.gap();
        doc.grid(&["<box", own, ">to par", "<box", own, ">to par"], rows);
    }
}

pub(crate) fn beats(share: f64) -> String {
    format!("That score beats {} of best-played games.", percent(share, 0))
}

pub(crate) fn trend([earlier, later]: [f64; 2]) -> String {
    format!(
        "The moves lost {earlier:.1} a game in the earlier half of the finished games, and {later:.1} in the later."
    )
}

fn one_game(doc: &mut Document, game: &ReviewedGame) {
    let who =
        game.file.as_ref().filter(|_| !game.has_opponents && game.player == Player::ALONE).unwrap_or(&game.player);
    doc.headline(format_args!("{who}: {}", equation(&game.review)));
    match game.beaten {
        Some(share) => doc.paragraph(beats(share)),
        None => doc.paragraph(format_args!(
            "The game is unfinished, with {} open.",
            count(game.review.card.open().len(), "box")
        )),
    }
    let caveats = caveats(&game.review);
    if !caveats.is_empty() {
        doc.paragraph(caveats);
    }
    doc.gap();
}

fn many_games(doc: &mut Document, games: &PlayerGames) {
    let (end, par) = (games.mean(|review| review.end), games.mean(|review| review.par));
    let (name, luck, loss, all) =
        (&games.first().player, games.mean(Review::luck), games.mean(Review::loss), games.0.len());
    doc.headline(format_args!("{name}, over {all} games: {end:.1} = {}", parts(par, luck, loss)));
    if games.finished().len() < all {
        doc.paragraph("An unfinished game counts as its expected final score.");
    }
    if let Some(halves) = games.trend() {
        doc.paragraph(trend(halves));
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
    let (mut text, spent) = (String::new(), review.spent_on_goal());
    if review.unseen_turns > 0 {
        text += &format!("Of {} only the score is known, which counts as luck. ", count(review.unseen_turns, "turn"));
    }
    if spent >= 0.05 {
        text += &format!("Of the loss, {spent:.1} was rightly spent on the goal.");
    }
    text
}
