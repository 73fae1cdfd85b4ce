//! Reviews, and the verdict on one move.

use super::advice::loss_in_words;
use super::mistakes;
use super::position::{self, doing, earnings, faced, told_move};
use super::{Document, capital, clipped, percent, points_a_game, rounded, signed, source_name};
use crate::analysis::forecast::score_source::ScoreSource;
use crate::analysis::review::totals::{AgainstPar, PlayerGames, ReviewedGame, by_player};
use crate::analysis::review::{GradedMove, Review, TurnReview};
use crate::game::{Player, Position};
use crate::rules::Action;
use crate::text::{Key, Message, Setting, count, message};

/// How many habits, and how many moves, are listed unless all are wanted.
const SHOWN: usize = 5;
/// Fewer points spent on a goal would print as 0.0.
const SHOWN_SPENT: f64 = 0.05;

/// `231 = par 254.6 + luck -12.1 - loss 11.5`, or `231, against par 254.6` for a game without moves.
pub(super) fn equation(review: &Review) -> String {
    let end =
        if review.card.is_finished() { format!("{:.0}", review.end) } else { format!("{:.1} expected", review.end) };
    if review.has_moves() {
        format!("{end} = {}", parts(|figure| figure(review)))
    } else {
        format!("{end}, against par {:.1}", review.par)
    }
}

/// `value` gives a figure of one game, or its mean over several.
fn parts(value: impl Fn(fn(&Review) -> f64) -> f64) -> String {
    let spent = value(Review::spent_on_goal);
    format!(
        "par {:.1} + luck {} - loss {:.1}{}",
        value(|review| review.par),
        rounded(value(Review::luck), 1),
        value(Review::skill_loss),
        if spent >= SHOWN_SPENT { format!(" - {spent:.1} for the goal") } else { String::new() }
    )
}

/// The question that shows why the best move is better.
fn why_question(judged: &GradedMove) -> Message {
    let mut settings = judged.position.question();
    settings.extend(judged.goal.iter().flat_map(|(goal, _)| goal.settings()));
    settings.push(Key("versus").text(judged.position.rules().action_text(judged.played)));
    settings.into()
}

/// The same in short, for a move of a record. `settings` are those of its review.
fn replay_question((game, judged): (&ReviewedGame, &GradedMove), settings: &[Setting]) -> Message {
    let Some(file) = &game.file else { return why_question(judged) };
    [&[Key("ask").text("review"), Key("file").text(file), Key("move").number(judged.number)], settings].concat().into()
}

/// `keeping 55 costs you 2.10 points; keep 5 instead`.
pub(crate) fn verdict(judged: &GradedMove) -> String {
    let position = &judged.position;
    let lost = loss_in_words((judged.loss, judged.chance_loss()));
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
        let [keeps, boxes] = games.mean_losses(GradedMove::skill_loss);
        doc.field("Moves", grades.join(", ") + &basis);
        let keeps = format!("{:.2} a keep over {}", keeps.loss, keeps.decisions);
        let boxes = format!("{:.2} a box over {}", boxes.loss, boxes.decisions);
        doc.field("Loss", format_args!("{keeps}, and {boxes}"));
    }
    if let Some(loss) = games.chance_loss() {
        let each = if games.0.len() > 1 { " a game" } else { "" };
        doc.field("Chance", format_args!("{} lost{each}", loss_in_words((0.0, Some(loss)))));
    }
}

fn habits(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let habits = games.habits();
    let rules = games.first().review.card.rules();
    if !habits.is_empty() {
        doc.gap();
        doc.headline("Habits to break");
    }
    for (number, habit) in (1..).zip(habits.iter().take(most)) {
        let slip = mistakes::describe(rules, habit.kind);
        let cost = points_a_game(habit.cost);
        let times = habit.times;
        let (_, worst) = habit.example;
        doc.numbered(number, format_args!("{slip}: {cost} ({times} times)."));
        doc.wrapped("     ", format_args!("{}, {}.", capital(&faced(&worst.position)), verdict(worst)));
        doc.line(message!("     ", replay_question(habit.example, settings)));
    }
}

fn worst_moves(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let worst = games.worst();
    if !worst.is_empty() {
        doc.gap();
        doc.headline("The worst moves");
    }
    for (number, &made @ (_, judged)) in (1..).zip(worst.iter().take(most)) {
        let grade = capital(judged.grade().word());
        let faced = faced(&judged.position);
        doc.numbered(number, format_args!("{grade}: {faced}, {}.", verdict(judged)));
        doc.line(message!("     ", replay_question(made, settings)));
    }
}

/// The upper section on the left, and the lower on the right.
fn boxes(doc: &mut Document, games: &PlayerGames) {
    let rules = games.first().review.card.rules();
    let all = games.boxes();
    let (upper, lower): (Vec<_>, Vec<_>) = all.iter().partition(|it| match it.source {
        ScoreSource::Box(id) => rules.upper_boxes().has(id),
        other => other == ScoreSource::UpperBonus,
    });
    let (own, decimals) = if games.finished().len() > 1 { (">average", 1) } else { (">score", 0) };
    let cells = |it: Option<&&AgainstPar>| {
        it.map_or_else(Default::default, |it| {
            [clipped(source_name(rules, it.source), 16), format!("{:.decimals$}", it.mean), signed(it.mean - it.par, 1)]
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

/// Over the finished games that have moves, if there are several.
pub(crate) fn trend(games: &PlayerGames) -> Option<String> {
    let [earlier, later] = games.with_moves()?.trend(Review::skill_loss)?;
    Some(format!(
        "The moves lost {earlier:.1} a game in the earlier half of the finished games, and {later:.1} in the later."
    ))
}

fn one_game(doc: &mut Document, game: &ReviewedGame) {
    let who =
        game.file.as_ref().filter(|_| !game.has_opponents && game.player == Player::ALONE).unwrap_or(&game.player);
    doc.headline(format_args!("{who}: {}", equation(&game.review)));
    match game.beaten {
        Some(share) => doc.paragraph(beats(share)),
        None => {
            let open = count(game.review.card.open().len(), "box");
            let state =
                if game.review.has_left { format!("{who} left the game") } else { "The game is unfinished".to_owned() };
            doc.paragraph(format_args!("{state}, with {open} open."));
        }
    }
    let caveats = caveats(&game.review);
    if !caveats.is_empty() {
        doc.paragraph(caveats);
    }
    doc.gap();
}

fn many_games(doc: &mut Document, games: &PlayerGames) {
    let name = &games.first().player;
    let all = games.0.len();
    let end = |games: &PlayerGames| games.mean(|review| review.end);
    let mean_equation = |games: &PlayerGames| format!("{:.1} = {}", end(games), parts(|figure| games.mean(figure)));
    match games.with_moves() {
        Some(graded) if graded.0.len() == all => {
            doc.headline(format_args!("{name}, over {all} games: {}", mean_equation(games)));
        }
        graded => {
            let par = games.mean(|review| review.par);
            doc.headline(format_args!("{name}, over {all} games: {:.1}, against par {par:.1}", end(games)));
            doc.paragraph(graded.map_or(NO_MOVES.to_owned(), |graded| {
                format!("Over the {} with moves: {}.", count(graded.0.len(), "game"), mean_equation(&graded))
            }));
        }
    }
    if games.finished().len() < all {
        doc.paragraph("An unfinished game counts as its expected final score.");
    }
    if let Some(trend) = trend(games) {
        doc.paragraph(trend);
    }
    doc.gap();
    let row = |game: &&ReviewedGame| {
        let review = &game.review;
        let unfinished = if review.has_left { "left" } else { "unfinished" };
        let beats = game.beaten.map_or(unfinished.to_owned(), |share| percent(share, 0));
        let if_graded = |figure: String| if review.has_moves() { figure } else { "-".to_owned() };
        let name = game.file.as_ref().and_then(|file| std::path::Path::new(file).file_name()).unwrap_or_default();
        vec![
            name.display().to_string(),
            format!("{:.0}", review.end),
            if_graded(signed(review.luck(), 1)),
            if_graded(format!("{:.1}", review.skill_loss())),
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
        let is_played = turn.number > review.start.state().row.filled.len();
        let loss = review.skill_loss_in(turn);
        let mut cells = vec![turn.number.to_string(), signed(turn.luck, 1)];
        cells.extend(review.has_moves().then(|| if loss > 0.0 { format!("{loss:.2}") } else { String::new() }));
        cells.push(scored.unwrap_or_else(|| if is_played { "under way" } else { "a bonus" }.to_owned()));
        cells
    };
    let headings: &[&str] =
        if review.has_moves() { &[">turn", ">luck", ">loss", "<scored"] } else { &[">turn", ">to par", "<scored"] };
    doc.gap();
    doc.grid(headings, review.turns.iter().map(row));
}

const NO_MOVES: &str = "No moves were entered, so luck cannot be told from skill.";

/// What the luck and the loss of a game include that a reader might not expect.
pub(crate) fn caveats(review: &Review) -> String {
    let mut sentences = Vec::new();
    if !review.has_moves() {
        sentences.push(NO_MOVES.to_owned());
    } else if review.unseen_turns > 0 {
        sentences
            .push(format!("Of {} only the score is known, which counts as luck.", count(review.unseen_turns, "turn")));
    }
    if review.moves_without_goal > 0 {
        let moves = count(review.moves_without_goal, "move");
        sentences.push(format!("For {moves} the goal did not fit in memory, so the grade is by points."));
    }
    let spent = review.spent_on_goal();
    if spent >= SHOWN_SPENT {
        sentences.push(format!("Good moves for the goal gave up {spent:.1} points, which is not lost skill."));
    }
    sentences.join(" ")
}

/// The same of several games, and their trend.
pub(crate) fn series_caveats(games: &PlayerGames) -> String {
    let without_moves = games.0.iter().filter(|game| !game.review.has_moves()).count();
    let basis = match without_moves {
        0 => None,
        all if all == games.0.len() => Some(NO_MOVES.to_owned()),
        some => Some(format!("Skill leaves out {} without moves.", count(some, "game"))),
    };
    trend(games).into_iter().chain(basis).collect::<Vec<_>>().join(" ")
}
