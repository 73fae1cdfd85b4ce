//! Random seasons in random layouts give the true players, averages, wins and trend, or withhold a figure.

use std::collections::BTreeMap;
use std::path::Path;

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::*;
use crate::engine::questions::review::ReviewRequest;
use crate::engine::request::{RecordsRequest, RulesRequest, SheetOptions};
use crate::probes::seeded;

const RULES: &str = "plain,card=[twos,sixes,full-house,chance]";
const BOXES: [&str; 4] = ["Twos", "Sixes", "Full House", "Chance"];
const PLAYERS: [&str; 9] = ["Ada", "Max", "P1", "P2", "Tom 2", "Major", "May", "Zoë Lee", "Som"];
const OTHER_COLUMNS: [&str; 9] = ["Won", "Winner", "Rank", "Notes", "Where", "Opponent", "ID", "Mood", "Seat"];
/// `%-d/%-m/%Y` and those after it may have two readings.
const DATE_SPELLINGS: [&str; 9] = [
    "%Y-%m-%d",
    "%-d %b %Y",
    "%B %-d, %Y",
    "%a %d-%b-%y",
    "%-d/%-m/%Y",
    "%-m/%-d/%Y",
    "%d.%m.%y",
    "%m-%d-%Y",
    "%y-%m-%d",
];

type Rows = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    RowForEachCard,
    RowForEachScore,
    RowForEachTotal,
    ColumnOfTotalsForEachPlayer,
    BlockForEachGame,
    FileForEachDay,
    FileForEachPlayer,
}

#[derive(Clone, Debug)]
struct Game {
    day: jiff::civil::Date,
    /// From 1, through the season.
    number: usize,
    cards: Vec<(&'static str, [u32; 4])>,
}

#[derive(Clone, Debug)]
struct Season {
    /// The earliest first.
    games: Vec<Game>,
    layout: Layout,
    /// The days, in the order in which they are written.
    written_order: Vec<usize>,
    spelling: usize,
    other_columns: Vec<&'static str>,
    /// Whether the other columns stand before the scores.
    others_first: bool,
    has_numbers: bool,
    has_empty_rows: bool,
    has_summary: bool,
    delimiter: u8,
}

prop_compose! {
    fn season()(
        players in subsequence(PLAYERS.to_vec(), 2..=4).prop_shuffle(),
        days in prop::collection::btree_set(0..500i64, 1..=5),
        games_a_day in prop::collection::vec(select(vec![1, 1, 1, 2]), 5),
        picks in prop::collection::vec((prop::bool::weighted(0.75), any::<[Index; 3]>()), 10 * 4),
        layout in select(vec![
            Layout::RowForEachCard, Layout::RowForEachScore, Layout::RowForEachTotal, Layout::ColumnOfTotalsForEachPlayer,
            Layout::BlockForEachGame, Layout::FileForEachDay, Layout::FileForEachPlayer,
        ]),
        written_order in prop_oneof![Just(vec![0, 1, 2, 3, 4]), Just(vec![4, 3, 2, 1, 0]), Just(vec![0, 1, 2, 3, 4]).prop_shuffle()],
        (spelling, delimiter) in (0..DATE_SPELLINGS.len(), select(b",;\t|".to_vec())),
        other_columns in subsequence(OTHER_COLUMNS.to_vec(), 0..=3).prop_shuffle(),
        [others_first, has_numbers, has_empty_rows, has_summary] in any::<[bool; 4]>(),
    ) -> Season {
        let mut games = Vec::new();
        let mut picks = picks.chunks(4);
        for (&day, &games_that_day) in days.iter().zip(&games_a_day) {
            for _ in 0..games_that_day {
                let number = games.len() + 1;
                let card = |(seat, (&player, (is_there, picks))): (usize, (&&'static str, &(bool, [Index; 3])))| {
                    // Chance differs from game to game, so that no card is a copy by accident.
                    let scores = [2 * picks[0].index(6), 6 * picks[1].index(6), 25 * picks[2].index(2), 10 + number];
                    // Two games of one day with no player in common, and no other mark, do read as one. Everyone
                    // is at the first game, so that each has a file.
                    let is_needed = number == 1 || seat == if games_that_day > 1 { 0 } else { number % players.len() };
                    let is_needed = is_needed || (games_that_day > 1 && seat == 1);
                    (*is_there || is_needed).then_some((player, scores.map(|score| score as u32)))
                };
                let cards = players.iter().zip(picks.next().unwrap()).enumerate().filter_map(card).collect();
                games.push(Game { day: jiff::civil::date(2025, 9, 1) + jiff::Span::new().days(day), number, cards });
            }
        }
        Season { games, layout, written_order, spelling, other_columns, others_first, has_numbers, has_empty_rows, has_summary, delimiter }
    }
}

fn total(scores: &[u32; 4]) -> u32 {
    scores.iter().sum()
}

fn texts<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).to_vec()
}

impl Game {
    fn other_cell(&self, heading: &str, seat: usize) -> String {
        let own = total(&self.cards[seat].1);
        let better = self.cards.iter().filter(|(_, scores)| total(scores) > own).count();
        let one_of = |words: [&str; 3]| words[(self.number + seat) % 3].to_owned();
        match heading {
            "Won" => (if better == 0 { "W" } else { "L" }).to_owned(),
            "Winner" => self.cards.iter().max_by_key(|(_, scores)| total(scores)).unwrap().0.to_owned(),
            "Rank" => (better + 1).to_string(),
            "Notes" => one_of(["best game ever", "", "Full House"]),
            "Where" => ["Home", "Cabin"][self.number % 2].to_owned(),
            "Opponent" => self.cards[(seat + 1) % self.cards.len()].0.to_owned(),
            "ID" => (100 + 4 * self.number + seat).to_string(),
            "Seat" => (seat + 1).to_string(),
            _ => one_of(["tired", "rainy", "fine"]),
        }
    }
}

impl Season {
    fn days(&self) -> Vec<&[Game]> {
        let days: Vec<&[Game]> = self.games.chunk_by(|first, second| first.day == second.day).collect();
        self.written_order.iter().filter_map(|&place| days.get(place).copied()).collect()
    }

    fn written_games(&self) -> impl Iterator<Item = &Game> {
        self.days().into_iter().flatten()
    }

    fn date(&self, game: &Game) -> String {
        game.day.strftime(DATE_SPELLINGS[self.spelling]).to_string()
    }

    /// A row of a table, or its header if there is no game. `own` are its cells for the player and the scores.
    fn row(&self, game: Option<(&Game, usize)>, own: Vec<String>) -> Vec<String> {
        let date = game.map_or("Date".to_owned(), |(game, _)| self.date(game));
        let number = self.has_numbers.then(|| game.map_or("Game".to_owned(), |(game, _)| game.number.to_string()));
        let other = |&heading: &&str| game.map_or(heading.to_owned(), |(game, seat)| game.other_cell(heading, seat));
        let others: Vec<String> = self.other_columns.iter().map(other).collect();
        let rest = if self.others_first { [others, own] } else { [own, others] };
        [date].into_iter().chain(number).chain(rest.concat()).collect()
    }

    /// A header, the rows of each game, and perhaps a summary row.
    fn table(&self, headings: Vec<String>, rows_of: impl Fn(&Game) -> Vec<(usize, Vec<String>)>) -> Rows {
        let mut rows = vec![self.row(None, headings)];
        for game in self.written_games() {
            let own_rows = rows_of(game);
            let has_gap = self.has_empty_rows && !own_rows.is_empty();
            rows.extend(own_rows.into_iter().map(|(seat, own)| self.row(Some((game, seat)), own)));
            rows.extend(has_gap.then(Vec::new));
        }
        if self.has_summary {
            let is_label = |heading: &String| ["Game", "Player"].iter().chain(&OTHER_COLUMNS).any(|it| it == heading);
            let kept =
                |(heading, cell): (&String, &String)| if is_label(heading) { String::new() } else { cell.clone() };
            let mut summary: Vec<String> = rows[0].iter().zip(&rows[1]).map(kept).collect();
            summary[0] = "Best".to_owned();
            rows.push(summary);
        }
        rows
    }

    fn block(&self, game: &Game) -> Rows {
        let row = |name: &str, cell: &dyn Fn(usize) -> String| {
            [name.to_owned()].into_iter().chain((0..game.cards.len()).map(cell)).collect::<Vec<_>>()
        };
        let mut rows = vec![row("", &|seat| game.cards[seat].0.to_owned())];
        rows.extend(self.other_columns.iter().map(|heading| row(heading, &|seat| game.other_cell(heading, seat))));
        // A row of numbers with an unknown name could be a misspelt box, and is refused.
        rows.retain(|row| row[0] != "Seat");
        rows.extend((0..4).map(|place| row(BOXES[place], &|seat| game.cards[seat].1[place].to_string())));
        rows.push(Vec::new());
        rows
    }

    fn files(&self) -> Vec<(String, Rows)> {
        let cells = |scores: &[u32; 4]| scores.map(|score| score.to_string()).to_vec();
        let each_card = |game: &Game, own: &dyn Fn(&str, &[u32; 4]) -> Rows| {
            let rows = game.cards.iter().enumerate().map(|(seat, (player, scores))| (seat, own(player, scores)));
            rows.flat_map(|(seat, rows)| rows.into_iter().map(move |row| (seat, row))).collect::<Vec<_>>()
        };
        let players: Vec<&str> = self.games[0].cards.iter().map(|card| card.0).collect();
        let rows = match self.layout {
            Layout::RowForEachCard => self.table([texts(["Player"]), texts(BOXES)].concat(), |game| {
                each_card(game, &|player, scores| vec![[texts([player]), cells(scores)].concat()])
            }),
            Layout::RowForEachScore => self.table(texts(["Player", "Box", "Score"]), |game| {
                let rows = |player: &str, scores: &[u32; 4]| {
                    BOXES.iter().zip(cells(scores)).map(|(name, score)| texts([player, name, &score])).collect()
                };
                each_card(game, &rows)
            }),
            Layout::RowForEachTotal => self.table(texts(["Player", "Total"]), |game| {
                each_card(game, &|player, scores| vec![texts([player, &total(scores).to_string()])])
            }),
            Layout::ColumnOfTotalsForEachPlayer => {
                self.table(players.iter().map(|&it| it.to_owned()).collect(), |game| {
                    let total_of = |player| game.cards.iter().find(|card| card.0 == player).map(|card| total(&card.1));
                    vec![(
                        0,
                        players.iter().map(|&it| total_of(it).map_or(String::new(), |it| it.to_string())).collect(),
                    )]
                })
            }
            Layout::BlockForEachGame => {
                self.written_games().flat_map(|game| [vec![vec![self.date(game)]], self.block(game)].concat()).collect()
            }
            Layout::FileForEachDay => {
                let file = |games: &[Game]| {
                    let name = format!("{} at home.csv", self.date(&games[0]).replace('/', "_"));
                    (name, games.iter().flat_map(|game| self.block(game)).collect())
                };
                return self.days().into_iter().map(file).collect();
            }
            Layout::FileForEachPlayer => {
                let own_rows = |game: &Game, own: &str| {
                    each_card(game, &|player, scores| (player == own).then(|| cells(scores)).into_iter().collect())
                };
                let file = |own: &&str| (format!("{own}.csv"), self.table(texts(BOXES), |game| own_rows(game, own)));
                return players.iter().map(file).collect();
            }
        };
        vec![("season.csv".to_owned(), rows)]
    }

    fn text(&self, rows: &Rows) -> Vec<u8> {
        let width = rows.iter().map(Vec::len).max().unwrap();
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(Vec::new());
        for row in rows {
            writer.write_record(row.iter().map(String::as_str).chain([""; 20]).take(width)).unwrap();
        }
        writer.into_inner().unwrap()
    }

    /// Each player's totals in order, and share of the win in each game with an opponent.
    fn truth(&self) -> BTreeMap<&str, (Vec<f64>, Vec<f64>)> {
        let mut truth = BTreeMap::<_, (Vec<f64>, Vec<f64>)>::new();
        for game in &self.games {
            let top = game.cards.iter().map(|card| total(&card.1)).max().unwrap();
            let winners = game.cards.iter().filter(|card| total(&card.1) == top).count();
            for (player, scores) in &game.cards {
                let (totals, wins) = truth.entry(*player).or_default();
                totals.push(total(scores).into());
                wins.extend((game.cards.len() > 1).then(|| f64::from(total(scores) == top) / winners as f64));
            }
        }
        truth
    }

    fn says_who_played_whom(&self) -> bool {
        use Layout::*;
        let has_one_game_a_day = self.days().len() == self.games.len();
        match self.layout {
            BlockForEachGame | FileForEachDay | ColumnOfTotalsForEachPlayer => true,
            FileForEachPlayer => has_one_game_a_day || self.has_numbers,
            RowForEachCard | RowForEachScore | RowForEachTotal => {
                has_one_game_a_day || self.has_numbers || self.has_empty_rows
            }
        }
    }
}

fn mean(figures: &[f64]) -> f64 {
    figures.iter().sum::<f64>() / figures.len() as f64
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_random_season_gives_its_true_figures_or_withholds_them(season in season()) {
        static ENGINE: std::sync::LazyLock<Engine> = std::sync::LazyLock::new(|| engine(RULES));
        let files: Vec<(String, Vec<u8>)> = season.files().into_iter().map(|(name, rows)| (name, season.text(&rows))).collect();
        let shown: String = files.iter().map(|(name, text)| format!("\n{name}\n{}", String::from_utf8_lossy(text))).collect();
        let read = |(name, text): &(String, Vec<u8>)| {
            let played = RulesRequest::default().read_game_file(&ENGINE, text, Some(Path::new(name)), &SheetOptions::default());
            played.map(|played| (name.clone(), played))
        };
        let reply = files.iter().map(read).collect::<Result<_, _>>().and_then(|files| {
            let records = RecordsRequest { files, ..RecordsRequest::default() };
            ReviewRequest { records, ..ReviewRequest::default() }.answer(&ENGINE)
        });
        let reply = serde_json::to_value(reply.unwrap_or_else(|error| panic!("{error}{shown}"))).unwrap();
        let is_withheld = |figure: &str| reply["reading"]["withheld"].as_array().unwrap().iter().any(|it| it["figure"] == figure);
        prop_assert!(!(is_withheld("wins") && season.says_who_played_whom()), "{}", shown);
        prop_assert!(!(is_withheld("score_trend") && season.spelling < 4), "{}", shown);

        let truth = season.truth();
        prop_assert_eq!(reply["totals"].as_array().unwrap().len(), truth.len(), "{}", shown);
        for row in reply["totals"].as_array().unwrap() {
            let (totals, wins) = truth.get(row["player"].as_str().unwrap()).unwrap_or_else(|| panic!("{row}{shown}"));
            let wins = if is_withheld("wins") { &[][..] } else { wins };
            let (earlier, later) = totals.split_at(totals.len() / 2);
            let trend = (!earlier.is_empty() && !is_withheld("score_trend")).then(|| mean(later) - mean(earlier));
            let wanted = [Some(totals.len() as f64), Some(mean(totals)), Some(wins.iter().sum()), Some(wins.len() as f64), trend];
            let found = ["games", "final", "wins", "contests", "score_trend"].map(|field| row[field].as_f64());
            prop_assert_eq!(found, wanted, "{}{}", row["player"], shown);
        }
    }
}
