//! Which columns of a table hold totals.

use super::is_total;
use crate::game::claims::Section;
use crate::notation::paper::Label;
use crate::notation::sheet::names::{Names, has_term, is_error_value, is_generic};
use crate::notation::sheet::roles::{Meaning, Role, is_summary};
use crate::notation::sheet::strips::{Line, Strip};
use crate::rules::{Term, is_also_person};
use crate::text::{Result, quote, refuse};

/// What the headings of the columns of totals say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Layout {
    /// Only that they are scores, as in "Date,Player,Total".
    Scores,
    /// As in "Date,Ada,Max".
    Players,
    /// As in "Player,Game 1,Game 2".
    Games,
}

pub(super) struct TotalColumns<'a> {
    pub layout: Layout,
    /// There is at least one.
    pub totals: Vec<Line<'a>>,
    /// The columns that hold the names of the players.
    players: Vec<Line<'a>>,
}

impl<'a> TotalColumns<'a> {
    pub fn find(names: &Names<'a>, table: &Strip<'a>) -> Result<Option<Self>> {
        let has_totals = |line: &Line<'a>| table.values(line).any(|cell| is_total(names, cell) || is_error_value(cell));
        let mut players = Vec::new();
        let mut candidates = Vec::new();
        for line in table.lines.iter().filter(|line| !line.name.is_empty()) {
            match names.role_of(line.name) {
                // "Player 1" over numbers is a name.
                Some(Role::Player) if is_generic(line.name) || !has_totals(line) => players.push(*line),
                Some(Role::Date | Role::Game) => {}
                Some(Role::Ignored) if !is_also_person(line.name) => {}
                _ => candidates.extend(has_totals(line).then_some(*line)),
            }
        }
        let layout_of = |line: &Line| {
            let meaning = Meaning::of(line.name);
            match meaning.name {
                _ if score_rank(line).is_some() => Some(Layout::Scores),
                _ if is_summary(line.name, Role::Unheaded) => None,
                Some(_) if players.is_empty() => Some(Layout::Players),
                _ => meaning.names_game().then_some(Layout::Games),
            }
        };
        // The first column decides. So "Total" is the score before a column of names, and their sum after it.
        let Some(layout) = candidates.iter().filter(|line| line.box_id().is_none()).find_map(layout_of) else {
            return Ok(None);
        };
        candidates.retain(|line| layout_of(line) == Some(layout));
        let mut columns = Self { layout, totals: candidates, players };
        match layout {
            Layout::Scores => columns.keep_one_score_each(table)?,
            Layout::Players => columns.drop_figures_about_players(),
            Layout::Games => {}
        }
        Ok(Some(columns))
    }

    /// Whether each row is a game, with the totals of several players.
    pub fn has_game_in_each_row(&self) -> bool {
        self.totals.len() > 1 && self.layout != Layout::Games
    }

    /// The nearest column of players before a column of scores, as in "Player 1,Score,Player 2,Score".
    pub fn player_before(&self, scores: &Line) -> Option<&Line<'a>> {
        self.players[..self.players.partition_point(|player| player.row.number < scores.row.number)].last()
    }

    fn keep_one_score_each(&mut self, table: &Strip) -> Result<()> {
        // Beside a bonus or the sum of a section, "Total" is the whole and "Score" is a part.
        let has_parts = table.lines.iter().any(|line| has_term(line.name, &[Term::Bonus, Term::Upper, Term::Lower]));
        let rank = |line: &Line| {
            score_rank(line).map(|rank| if has_parts && rank == ScoreRank::Score { ScoreRank::Points } else { rank })
        };
        let player = |line: &Line| self.player_before(line).map(|player| player.row.number);
        let mut kept = Vec::new();
        for of_player in self.totals.chunk_by(|first, second| player(first) == player(second)) {
            let best = of_player.iter().map(rank).min().flatten();
            let mut columns = of_player.iter().filter(|line| rank(line) == best);
            // Of "Subtotal" and "Total", the last counts.
            match (columns.next_back(), columns.next_back()) {
                (Some(last), Some(other)) if best != Some(ScoreRank::Total) || last.name == other.name => refuse!(
                    Card,
                    "both {} and {} hold scores, and it is not clear whose; head each with its player's name, or put \
                     a column headed Player before each",
                    quote(other.name),
                    quote(last.name)
                ),
                (last, _) => kept.extend(last),
            }
        }
        self.totals = kept;
        Ok(())
    }

    /// Beside "Ada" and "Max", a column such as "Winning score" or "Ada avg" is nobody's.
    fn drop_figures_about_players(&mut self) {
        use Term::{Points, Remark, Score, Summary, Total};
        let is_figure =
            |line: &Line| line.name.contains(' ') && has_term(line.name, &[Score, Points, Total, Summary, Remark]);
        if !self.totals.iter().all(is_figure) {
            self.totals.retain(|line| !is_figure(line));
        }
    }
}

/// The headings of a column of scores. Where a player has several, the earliest here is the final score.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum ScoreRank {
    GrandTotal,
    Score,
    Total,
    Points,
}

fn score_rank(line: &Line) -> Option<ScoreRank> {
    let words = line.name.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let is_part = has_term(&words, &[Term::Upper, Term::Lower, Term::Bonus, Term::Remark, Term::Summary]);
    if !is_generic(&words) || is_part || is_also_person(line.name) {
        None
    } else if has_term(&words, &[Term::Grand]) {
        Some(ScoreRank::GrandTotal)
    } else if has_term(&words, &[Term::Score]) {
        Some(ScoreRank::Score)
    } else if has_term(&words, &[Term::Total]) {
        (line.label == Some(Label::Total(Section::Any))).then_some(ScoreRank::Total)
    } else {
        has_term(&words, &[Term::Points]).then_some(ScoreRank::Points)
    }
}
