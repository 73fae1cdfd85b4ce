//! The text of `review` for game records, and the verdict on one move.
//!
//! [`write()`] gives each player's score as par plus luck minus loss, then their habits, worst moves, turns and boxes.
//! The coach, the drill and `simulate` share [`verdict`]. `season.rs` has the text for score sheets, which have no
//! moves.

use super::advice::loss_in_words;
use super::mistakes;
use super::position::{self, describe_gain, move_as_gerund, move_as_verb, situation};
use super::spare_rolls::if_spent;
use super::{Document, capital, percent, points_a_game, rounded, shortened, signed, source_name};
use crate::analysis::forecast::ScoreSource;
use crate::analysis::review::totals::{AgainstPar, PlayerGames, ReviewedGame, by_player};
use crate::analysis::review::{GradedMove, Review, TurnReview};
use crate::game::{Player, Position};
use crate::rules::Action;
use crate::text::{Key, Message, Setting, count, message};

/// How many habits, and how many moves, are listed unless all are wanted.
const SHOWN: usize = 5;
/// Fewer points spent on a goal would print as 0.0.
const LEAST_SPENT_SHOWN: f64 = 0.05;

/// `231 = par 254.6 + luck -12.1 - loss 11.5`, or `231, against par 254.6` for a game without moves.
pub(super) fn equation(review: &Review) -> String {
    let end =
        if review.card.is_finished() { format!("{:.0}", review.end) } else { format!("{:.1} expected", review.end) };
    if review.has_moves() {
        format!("{end} = {}", equation_terms(|figure| figure(review)))
    } else {
        format!("{end}, against par {:.1}", review.par)
    }
}

/// The right side of [`equation`]. `value` gives a figure of one game, or its mean over several.
fn equation_terms(value: impl Fn(fn(&Review) -> f64) -> f64) -> String {
    let spent = value(Review::spent_on_goal);
    format!(
        "par {:.1} + luck {} - loss {:.1}{}",
        value(|review| review.par),
        rounded(value(Review::luck), 1),
        value(Review::skill_loss),
        if spent >= LEAST_SPENT_SHOWN { format!(" - {spent:.1} for the goal") } else { String::new() }
    )
}

/// The request that shows why the best move is better than the one played.
fn why_question(graded: &GradedMove) -> Message {
    let mut settings = graded.position.question();
    settings.extend(graded.goal.iter().flat_map(|(goal, _)| goal.settings()));
    settings.push(Key("versus").text(graded.position.rules().action_text(graded.played)));
    settings.into()
}

/// A shorter such request, which names the move by its number in a record. `settings` are those of the review.
fn replay_question((game, graded): (&ReviewedGame, &GradedMove), settings: &[Setting]) -> Message {
    let Some(file) = &game.file else { return why_question(graded) };
    [&[Key("ask").text("review"), Key("file").text(file), Key("move").number(graded.number)], settings].concat().into()
}

/// `keeping 55 costs you 2.10 points; keep 5 instead`.
pub(crate) fn verdict(graded: &GradedMove) -> String {
    let position = &graded.position;
    let lost = loss_in_words((graded.loss, graded.chance_loss()));
    let played = match &graded.goal {
        Some((goal, _)) => format!("takes {lost} off your chance of {}", goal.describe()),
        None => format!("costs you {lost}"),
    };
    let made = move_as_gerund(position, graded.played) + &if_spent(position, graded.played);
    let best = move_as_verb(position, graded.best) + &if_spent(position, graded.best);
    format!("{made} {played}; {best} instead")
}

/// Says which move of a record is shown. `player` is `None` in a game of one player.
pub(crate) fn replayed(number: u32, player: Option<&String>, position: &Position, played: Action) -> String {
    format!("Move {number}: {} chose to {}.", player.map_or("you", String::as_str), move_as_verb(position, played))
}

/// `settings` are those of the review.
pub(crate) fn write(doc: &mut Document, games: &[ReviewedGame], settings: &[Setting], lists_all: bool) {
    let most = if lists_all { usize::MAX } else { SHOWN };
    for (place, games) in by_player(games).iter().enumerate() {
        if place > 0 {
            doc.gap();
        }
        match games.0[..] {
            [game] => write_one_game(doc, game),
            _ => write_many_games(doc, games),
        }
        write_grades(doc, games);
        position::rules(doc, games.first().review.card.rules());
        write_habits(doc, games, settings, most);
        write_worst_moves(doc, games, settings, most);
        if let [game] = games.0[..] {
            write_turns(doc, &game.review);
        }
        write_boxes(doc, games);
    }
}

fn write_grades(doc: &mut Document, games: &PlayerGames) {
    let grades: Vec<_> = games.grades().map(|(grade, moves)| format!("{} {moves}", grade.word())).collect();
    let by_goal = games.decisions().filter(|(_, graded)| graded.goal.is_some()).count();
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

fn write_habits(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let habits = games.habits();
    let rules = games.first().review.card.rules();
    if !habits.is_empty() {
        doc.gap();
        doc.headline("Habits to break");
    }
    for (number, habit) in (1..).zip(habits.iter().take(most)) {
        let mistake = mistakes::describe(rules, habit.kind);
        let cost = points_a_game(habit.cost);
        let times = habit.times;
        let (_, worst) = habit.example;
        doc.numbered(number, format_args!("{mistake}: {cost} ({times} times)."));
        doc.wrapped("     ", format_args!("{}, {}.", capital(&situation(&worst.position)), verdict(worst)));
        doc.line(message!("     ", replay_question(habit.example, settings)));
    }
}

fn write_worst_moves(doc: &mut Document, games: &PlayerGames, settings: &[Setting], most: usize) {
    let worst = games.worst();
    if !worst.is_empty() {
        doc.gap();
        doc.headline("The worst moves");
    }
    for (number, &made @ (_, graded)) in (1..).zip(worst.iter().take(most)) {
        let grade = capital(graded.grade().word());
        let situation = situation(&graded.position);
        doc.numbered(number, format_args!("{grade}: {situation}, {}.", verdict(graded)));
        doc.line(message!("     ", replay_question(made, settings)));
    }
}

/// Tabulates each box against par, with the upper section on the left and the lower on the right.
fn write_boxes(doc: &mut Document, games: &PlayerGames) {
    let rules = games.first().review.card.rules();
    let all = games.boxes();
    let (upper, lower): (Vec<_>, Vec<_>) = all.iter().partition(|row| match row.source {
        ScoreSource::Box(id) => rules.upper_boxes().has(id),
        other => other == ScoreSource::UpperBonus,
    });
    let (own, decimals) = if games.finished().len() > 1 { (">average", 1) } else { (">score", 0) };
    let cells = |row: Option<&&AgainstPar>| {
        row.map_or_else(Default::default, |row| {
            [
                shortened(&source_name(rules, row.source), 16),
                format!("{:.decimals$}", row.mean),
                signed(row.mean - row.par, 1),
            ]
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

/// Compares the earlier with the later of the finished games that have moves, if there are several.
pub(crate) fn trend(games: &PlayerGames) -> Option<String> {
    let [earlier, later] = games.with_moves()?.trend(Review::skill_loss)?;
    Some(format!(
        "The moves lost {earlier:.1} a game in the earlier half of the finished games, and {later:.1} in the later."
    ))
}

fn write_one_game(doc: &mut Document, game: &ReviewedGame) {
    // A game of one unnamed player goes by the name of its file.
    let who = match &game.file {
        Some(file) if !game.has_opponents && game.player == Player::ALONE => file,
        _ => &game.player,
    };
    doc.headline(format_args!("{who}: {}", equation(&game.review)));
    match game.beaten {
        Some(share) => doc.paragraph(beats(share)),
        None if game.review.card.is_finished() => {}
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

fn write_many_games(doc: &mut Document, games: &PlayerGames) {
    let name = &games.first().player;
    let all = games.0.len();
    let end = |games: &PlayerGames| games.mean(|review| review.end);
    let mean_equation =
        |games: &PlayerGames| format!("{:.1} = {}", end(games), equation_terms(|figure| games.mean(figure)));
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
        let beats = match game.beaten {
            Some(share) => percent(share, 0),
            None if review.card.is_finished() => "-".to_owned(),
            None if review.has_left => "left".to_owned(),
            None => "unfinished".to_owned(),
        };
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

fn write_turns(doc: &mut Document, review: &Review) {
    let row = |turn: &TurnReview| {
        let scored = turn.scored.map(|(entry, gain)| describe_gain(review.card.rules(), entry.id, gain));
        let is_played = turn.number > review.start.state().row.filled.len();
        let loss = review.skill_loss_in(turn);
        let mut cells = vec![turn.number.to_string(), signed(turn.luck, 1)];
        if review.has_moves() {
            cells.push(if loss > 0.0 { format!("{loss:.2}") } else { String::new() });
        }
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
    if review.skipped_turns > 0 {
        let turn = review.start.state().row.filled.len() + 1;
        sentences.push(format!("This review and its par start at turn {turn}. Sooner would take too much memory."));
    }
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
    if spent >= LEAST_SPENT_SHOWN {
        sentences.push(format!("Good moves for the goal gave up {spent:.1} points, which is not lost skill."));
    }
    sentences.join(" ")
}

/// The caveats for several games, after their trend.
pub(crate) fn series_caveats(games: &PlayerGames) -> String {
    let without_moves = games.0.iter().filter(|game| !game.review.has_moves()).count();
    let basis = match without_moves {
        0 => None,
        all if all == games.0.len() => Some(NO_MOVES.to_owned()),
        some => Some(format!("Skill leaves out {} without moves.", count(some, "game"))),
    };
    trend(games).into_iter().chain(basis).collect::<Vec<_>>().join(" ")
}
