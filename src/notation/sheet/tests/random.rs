//! Random cards in random layouts read back as the same cards, or are refused. They never read as others.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};

use super::*;
use crate::probes::seeded;
use crate::rules::BoxId;

type Rows = Vec<Vec<String>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Layout {
    Down,
    SideBySide,
    Across,
    RowForEachScore,
    Stacked,
}

#[derive(Clone, Debug)]
struct LabelledCard {
    game: String,
    player: &'static str,
    card: Card,
}

/// Some cards, and the choices that lay them out as a sheet.
#[derive(Clone, Debug)]
struct RandomSheet {
    rules: Rules,
    layout: Layout,
    cards: Vec<LabelledCard>,
    spellings: Vec<Index>,
    /// The heading of a printed column, which says what it holds.
    printed: Option<&'static str>,
    title: Option<&'static str>,
    zero: &'static str,
    delimiter: u8,
    lists_open_boxes: bool,
    has_total: bool,
    has_gaps: bool,
}

prop_compose! {
    fn random_sheet()(
        rules in select(["official", "yatzy", "yacht", "maxi-yatzy-finnish"].map(rules).to_vec()),
        layout in select(vec![Layout::Down, Layout::SideBySide, Layout::Across, Layout::RowForEachScore, Layout::Stacked]),
        players in subsequence(vec!["Max", "Ada", "Zoë Lee", "Howard", "Summer", "O'Neil, Jo", "Lilly"], 1..=3).prop_shuffle(),
        (games, fullness) in (1..=3usize, select(vec![0.15, 0.5, 1.0])),
        picks in prop::collection::vec((0.0..1.0, any::<Index>()), 9 * 20),
        spellings in prop::collection::vec(any::<Index>(), 20),
        printed in select(vec![None, None, Some("How to score"), Some("Points"), Some("Maximum"), Some("No")]),
        title in select(vec![None, Some("Yahtzee score card"), Some("Family night 2026")]),
        (zero, delimiter) in (select(vec!["0", "x", "-", "zero"]), select(b",;\t".to_vec())),
        [lists_open_boxes, has_total, has_gaps] in any::<[bool; 3]>(),
    ) -> RandomSheet {
        let mut picks = picks.chunks(16);
        let mut card = || {
            let filled = rules.boxes().iter().zip(picks.next().unwrap()).filter(|(_, (chance, _))| *chance < fullness);
            let entries: Vec<_> = filled.map(|(id, (_, score))| format!("{}={}", rules.box_definition(id).id, score.get(rules.scores(id)))).collect();
            Card::parse(&rules, &entries.join(" ")).unwrap()
        };
        let game = |number| if games > 1 { format!("Game {number}") } else { String::new() };
        let cards = (1..=games).flat_map(|number| players.iter().map(move |&player| (number, player))).map(|(number, player)| LabelledCard { game: game(number), player, card: card() }).collect();
        RandomSheet { rules, layout, cards, spellings, printed, title, zero, delimiter, lists_open_boxes, has_total, has_gaps }
    }
}

impl RandomSheet {
    fn name(&self, id: BoxId) -> String {
        let vocabulary: Vec<&str> =
            self.rules.aliases(id).chain([self.rules.box_definition(id).name.as_str()]).collect();
        self.spellings[id.index()].get(&vocabulary).to_string()
    }

    fn score(&self, card: &Card, id: BoxId) -> String {
        card.score_in(id)
            .map_or(String::new(), |points| if points == 0 { self.zero.to_owned() } else { points.to_string() })
    }

    fn lists(&self, cards: &[LabelledCard], id: BoxId) -> bool {
        self.lists_open_boxes || cards.iter().any(|labelled| !labelled.card.open().has(id))
    }

    /// Whether a card has exactly the fixed pays, or the maximum in each row of a section. The reader sets such a
    /// column aside.
    fn has_card_like_preprinted_column(&self) -> bool {
        let rules = &self.rules;
        let upper = self.rules.upper_boxes();
        let lower = rules.boxes().without(upper);
        let has_most = |card: &Card, section: crate::rules::Boxes| {
            let mut listed = section.iter().filter(|&id| self.lists(&self.cards, id)).peekable();
            listed.peek().is_some() && listed.all(|id| card.score_in(id) == rules.scores(id).last().copied())
        };
        self.cards.iter().any(|LabelledCard { card, .. }| {
            lower.iter().all(|id| card.score_in(id) == rules.fixed_pay(id))
                || has_most(card, upper)
                || has_most(card, lower)
        })
    }

    /// A column for each of some cards, with the rows of some boxes.
    fn block(&self, cards: &[LabelledCard], boxes: crate::rules::Boxes, has_total: bool) -> Rows {
        let row = |name: &str, printed: String, cell: &dyn Fn(&LabelledCard) -> String| {
            [name.to_owned()]
                .into_iter()
                .chain(self.printed.map(|_| printed))
                .chain(cards.iter().map(cell))
                .collect::<Vec<_>>()
        };
        let mut rows = vec![
            row("", String::new(), &|labelled| labelled.game.clone()),
            row("Player", self.printed.unwrap_or("").to_owned(), &|labelled| labelled.player.to_owned()),
        ];
        let listed = boxes.iter().filter(|&id| self.lists(cards, id));
        for (number, id) in (1..).zip(listed) {
            let printed = match self.printed {
                Some("Points") => self.rules.fixed_pay(id).map_or(String::new(), |pay| pay.to_string()),
                Some("Maximum") => self.rules.scores(id).last().unwrap().to_string(),
                Some("No") => number.to_string(),
                _ => self.rules.box_definition(id).describe(self.rules.dice()),
            };
            rows.push(row(&self.name(id), printed, &|labelled| self.score(&labelled.card, id)));
        }
        rows.extend(
            has_total.then(|| row("Grand total", String::new(), &|labelled| labelled.card.checked_total().to_string())),
        );
        rows
    }

    fn rows(&self) -> Rows {
        let all = self.rules.boxes();
        let upper = self.rules.upper_boxes();
        let gap = self.has_gaps.then(Vec::new);
        let whole = self.block(&self.cards, all, self.has_total);
        let body: Rows = match self.layout {
            Layout::Down => whole,
            Layout::Across => {
                (0..whole[0].len()).map(|column| whole.iter().map(|row| row[column].clone()).collect()).collect()
            }
            Layout::SideBySide => {
                let sides = [
                    self.block(&self.cards, upper, false),
                    self.block(&self.cards, all.without(upper), self.has_total),
                ];
                let half =
                    |side: &Rows, row: usize| side.get(row).cloned().unwrap_or(vec![String::new(); side[0].len()]);
                let between = vec![String::new(); self.has_gaps.into()];
                (0..sides[0].len().max(sides[1].len()))
                    .map(|row| [half(&sides[0], row), between.clone(), half(&sides[1], row)].concat())
                    .collect()
            }
            Layout::Stacked => {
                let block = |card: &LabelledCard| {
                    let title = vec![format!("{} {}", card.game, card.player).trim().to_owned()];
                    let mut rows =
                        Self { printed: None, ..self.clone() }.block(std::slice::from_ref(card), all, self.has_total);
                    rows.splice(..2, [title]);
                    rows.into_iter().chain(gap.clone())
                };
                self.cards.iter().flat_map(block).collect()
            }
            Layout::RowForEachScore => {
                let row = |LabelledCard { game, player, card }: &LabelledCard, id| {
                    let row = vec![
                        game.trim_start_matches("Game ").to_owned(),
                        player.to_string(),
                        self.name(id),
                        self.score(card, id),
                    ];
                    (self.lists_open_boxes || !card.open().has(id)).then_some(row)
                };
                let mut rows: Vec<_> = self
                    .cards
                    .iter()
                    .flat_map(|card| all.iter().filter_map(move |id| Some((id, row(card, id)?))))
                    .collect();
                rows.sort_by_key(|(id, _)| self.has_gaps.then_some(*id));
                [["Game", "Player", "Category", "Score"].map(String::from).to_vec()]
                    .into_iter()
                    .chain(rows.into_iter().map(|(_, row)| row))
                    .collect()
            }
        };
        self.title.map(|title| vec![title.to_owned()]).into_iter().chain(gap).chain(body).collect()
    }

    fn text(&self) -> Vec<u8> {
        let rows = self.rows();
        let mut text = Vec::new();
        let width = rows.iter().map(Vec::len).max().unwrap_or(0);
        let mut writer = csv::WriterBuilder::new().delimiter(self.delimiter).from_writer(&mut text);
        rows.into_iter()
            .for_each(|row| writer.write_record(row.iter().map(String::as_str).chain([""; 99]).take(width)).unwrap());
        drop(writer);
        text
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_random_sheet_gives_its_own_cards_or_a_refusal(sample in random_sheet()) {
        prop_assume!(!sample.has_card_like_preprinted_column());
        let text = sample.text();
        let scored: Vec<_> = sample.cards.iter().filter(|labelled| !labelled.card.is_new()).collect();
        let shown = String::from_utf8_lossy(&text);
        let read = |wanted: Option<&str>| {
            let sheet = sheet(&sample.rules, &text)?;
            let chosen = if wanted.is_some() { sheet.one(wanted) } else { sheet.all(None) };
            Ok::<_, Error>(chosen?.cards.into_iter().filter(|card| card.scores.score_count() > 0).map(|card| card.scores.card().unwrap().to_string()).collect::<Vec<_>>())
        };
        let sorted = |mut cards: Vec<String>| { cards.sort(); cards };
        match read(None) {
            Ok(cards) => prop_assert_eq!(sorted(cards), sorted(scored.iter().map(|labelled| labelled.card.to_string()).collect()), "\n{}", shown),
            // A sheet that lists every box leaves no doubt.
            Err(error) => prop_assert!(!sample.lists_open_boxes, "{error}\n{shown}"),
        }
        for LabelledCard { game, player, card } in scored {
            match read(Some(&format!("{player} {game}"))) {
                Ok(cards) => prop_assert_eq!(cards, [card.to_string()], "{} {}\n{}", player, game, shown),
                Err(error) => prop_assert!(!sample.lists_open_boxes, "{error}\n{shown}"),
            }
        }
    }
}
