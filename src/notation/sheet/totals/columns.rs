//! Finds the columns of a table that hold final totals.
//!
//! [`TotalColumns::find`] goes by the headings, and leaves out subtotals, averages and other statistics.

use super::is_total;
use crate::game::card_checks::Section;
use crate::notation::paper::RowKind;
use crate::notation::sheet::cell_text::{has_term, is_error_value, is_generic};
use crate::notation::sheet::labels::{LabelMeaning, Role, is_summary};
use crate::notation::sheet::layout::{Region, RegionRow};
use crate::notation::sheet::vocabulary::Vocabulary;
use crate::rules::{Term, is_also_person};
use crate::text::{Result, quote, refuse};

/// What the headings of the columns of totals say.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum ColumnMeaning {
    /// The headings say only that they are scores, as in "Date,Player,Total".
    Scores,
    /// Each heading is a player, as in "Date,Ada,Max".
    Players,
    /// Each heading is a game, as in "Player,Game 1,Game 2".
    Games,
}

pub(super) struct TotalColumns<'a> {
    pub meaning: ColumnMeaning,
    /// The columns of totals. There is at least one.
    pub totals: Vec<RegionRow<'a>>,
    /// The columns that hold the names of the players.
    players: Vec<RegionRow<'a>>,
}

impl<'a> TotalColumns<'a> {
    pub fn find(vocabulary: &Vocabulary<'a>, table: &Region<'a>) -> Result<Option<Self>> {
        let has_totals = |column: &RegionRow<'a>| {
            table.values(column).any(|cell| is_total(vocabulary, cell) || is_error_value(cell))
        };
        let mut players = Vec::new();
        let mut candidates = Vec::new();
        for column in table.rows.iter().filter(|column| !column.name.is_empty()) {
            match vocabulary.role_of(column.name) {
                // "Player 1" over numbers is a name.
                Some(Role::Player) if is_generic(column.name) || !has_totals(column) => players.push(*column),
                Some(Role::Date | Role::Game) => {}
                Some(Role::Ignored) if !is_also_person(column.name) => {}
                _ if has_totals(column) => candidates.push(*column),
                _ => {}
            }
        }
        let meaning_of = |column: &RegionRow| {
            let label = LabelMeaning::of(column.name);
            match label.name {
                _ if score_rank(column).is_some() => Some(ColumnMeaning::Scores),
                _ if is_summary(column.name, Role::Unheaded) => None,
                Some(_) if players.is_empty() => Some(ColumnMeaning::Players),
                _ => label.names_game().then_some(ColumnMeaning::Games),
            }
        };
        // The first column decides. So "Total" is the score before a column of names, and their sum after it.
        let Some(meaning) = candidates.iter().filter(|column| column.box_id().is_none()).find_map(meaning_of) else {
            return Ok(None);
        };
        candidates.retain(|column| meaning_of(column) == Some(meaning));
        let mut columns = Self { meaning, totals: candidates, players };
        match meaning {
            ColumnMeaning::Scores => columns.keep_one_score_each(table)?,
            ColumnMeaning::Players => columns.drop_statistics(),
            ColumnMeaning::Games => {}
        }
        Ok(Some(columns))
    }

    /// Whether each row is a game, with the totals of several players.
    pub fn has_game_in_each_row(&self) -> bool {
        self.totals.len() > 1 && self.meaning != ColumnMeaning::Games
    }

    /// Returns the nearest column of players before a column of scores, as in "Player 1,Score,Player 2,Score".
    pub fn player_before(&self, scores: &RegionRow) -> Option<&RegionRow<'a>> {
        self.players[..self.players.partition_point(|player| player.number() < scores.number())].last()
    }

    /// Keeps only the column with the final score, for each column of players.
    fn keep_one_score_each(&mut self, table: &Region) -> Result<()> {
        // Beside a bonus or the sum of a section, "Total" is the whole and "Score" is a part.
        let has_parts = table.rows.iter().any(|column| has_term(column.name, &[Term::Bonus, Term::Upper, Term::Lower]));
        let rank = |column: &RegionRow| {
            score_rank(column).map(|rank| if has_parts && rank == ScoreRank::Score { ScoreRank::Points } else { rank })
        };
        let player = |column: &RegionRow| self.player_before(column).map(|player| player.number());
        let mut kept = Vec::new();
        for of_player in self.totals.chunk_by(|first, second| player(first) == player(second)) {
            let best = of_player.iter().map(rank).min().flatten();
            let mut columns = of_player.iter().filter(|column| rank(column) == best);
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

    /// Drops a column such as "Winning score" or "Ada avg", which is beside the players and is not one of them.
    fn drop_statistics(&mut self) {
        use Term::{Points, Remark, Score, Summary, Total};
        let is_statistic = |column: &RegionRow| {
            column.name.contains(' ') && has_term(column.name, &[Score, Points, Total, Summary, Remark])
        };
        if !self.totals.iter().all(is_statistic) {
            self.totals.retain(|column| !is_statistic(column));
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

fn score_rank(column: &RegionRow) -> Option<ScoreRank> {
    let words = column.name.replace(|symbol: char| symbol.is_ascii_digit(), "");
    let is_part = has_term(&words, &[Term::Upper, Term::Lower, Term::Bonus, Term::Remark, Term::Summary]);
    if !is_generic(&words) || is_part || is_also_person(column.name) {
        None
    } else if has_term(&words, &[Term::Grand]) {
        Some(ScoreRank::GrandTotal)
    } else if has_term(&words, &[Term::Score]) {
        Some(ScoreRank::Score)
    } else if has_term(&words, &[Term::Total]) {
        (column.kind == Some(RowKind::Total(Section::Any))).then_some(ScoreRank::Total)
    } else {
        has_term(&words, &[Term::Points]).then_some(ScoreRank::Points)
    }
}
