//! Seasons as people keep them, one by one. `engine/tests/seasons.rs` has random ones.

use super::*;
use crate::notation::{CustomHeadings, FileContent, Sheet};
use crate::rules::Rules;

fn season_of(files: &[(&str, &[u8])], headings: &CustomHeadings) -> Result<(Vec<SeasonCard>, ReadingReport)> {
    let rules: Rules = "plain,card=[ones,sixes,chance]".parse().unwrap();
    let file = |&(name, bytes): &(&str, &[u8])| {
        let sheet = Sheet::of_season(&rules, &FileContent::of(bytes)?, headings)?;
        Ok((
            Some(name.to_owned()),
            sheet.ok_or_else(|| crate::Error::new(crate::ErrorKind::Card, "this is no sheet"))?.all(None)?,
        ))
    };
    read(files.iter().map(file).collect::<Result<_>>()?)
}

/// The games in order, each as its players and their totals: `Ada 20, Max 21 | Ada 22`.
fn games_of(cards: &[SeasonCard]) -> String {
    let card = |card: &SeasonCard| format!("{} {}", card.player, card.scores.total());
    let game = |cards: &[SeasonCard]| cards.iter().map(card).collect::<Vec<_>>().join(", ");
    cards.chunk_by(|first, second| first.game == second.game).map(game).collect::<Vec<_>>().join(" | ")
}

/// In the tests, `*` stands for the boxes across the top, and `<20>` for a row of them that comes to 20. `[20,21]`
/// is the boxes down the side, with two cards.
fn spelled_out(text: &str) -> String {
    let line = |line: &str| match line.strip_prefix('[').and_then(|line| line.strip_suffix(']')) {
        Some(totals) => {
            let zeros = ",0".repeat(totals.split(',').count());
            format!("Ones{zeros}\nSixes{zeros}\nChance,{totals}\n")
        }
        None => line.replace(",*", ",Ones,Sixes,Chance").replace('<', "0,0,").replace('>', "") + "\n",
    };
    text.lines().map(line).collect()
}

fn read_files(files: &[(&str, &str)]) -> Result<(Vec<SeasonCard>, ReadingReport)> {
    let texts: Vec<String> = files.iter().map(|(_, text)| spelled_out(text)).collect();
    let files: Vec<_> = files.iter().zip(&texts).map(|((name, _), text)| (*name, text.as_bytes())).collect();
    season_of(&files, &CustomHeadings::default())
}

fn read_one(text: &str) -> Result<(Vec<SeasonCard>, ReadingReport)> {
    read_files(&[("season.csv", text)])
}

#[track_caller]
fn assert_games(texts: &[&str], wanted: &str) {
    for text in texts {
        let (cards, reading) = read_one(text).unwrap_or_else(|error| panic!("{error}\n{text}"));
        assert_eq!(games_of(&cards), wanted, "\n{text}");
        assert!(reading.order.is_ok() && reading.no_wins.is_none(), "\n{text}");
    }
}

const TWO_GAMES: &str = "Ada 20, Max 21 | Ada 22, Max 23";

#[test]
fn a_heading_or_a_place_gives_each_label_its_role() {
    let files = [
        "Game no.,Player name,Won,*\n2,Ada,L,<22>\n,Max,W,<23>\n1,Ada,L,<20>\n,Max,W,<21>",
        "Seat,*,Name,Date (d/m/y),Mood,\n1,<22>,Ada,13/2/26,good,x\n2,<23>,Max,13/2/26,bad,y\n1,<20>,Ada,1/2/26\n2,<21>,Max,1/2/26",
        ",Date,Player,*\n0,2026-01-09,Ada,<20>\n1,2026-01-09,Max,<21>\n2,2026-01-10,Ada,<22>\n3,2026-01-10,Max,<23>",
        "Date,Time,Who,*\n9 May 2026,9:00 pm,Ada,<22>\n,,Max,<23>\n,11:00 am,Ada,<20>\n,,Max,<21>",
        "Game,Season,Player,*\n1,2026,Ada,<22>\n1,2026,Max,<23>\n2,2025,Ada,<20>\n2,2025,Max,<21>",
        "Year,Month,Day,Player,*\n2026,1,2,Ada,<22>\n,,,Max,<23>\n2025,12,30,Ada,<20>\n,,,Max,<21>",
        "Pelaaja,Päivämäärä,*\nAda,9. tammikuuta 2026,<20>\nMax,,<21>\nAda,1. helmikuuta 2026,<22>\nMax,,<23>",
        "Player,*\n2026-02-01\nAda,<22>\nMax,<23>\n2026-01-09\nAda,<20>\nMax,<21>",
        "Game 2,*\nAda,<22>\nMax,<23>\n\nGame 1,*\nAda,<20>\nMax,<21>",
        "Date,Player 1,*,Player 2,*\n2026-01-09,Ada,<20>,Max,<21>\n2026-01-09,Ada,<22>,Max,<23>",
        ",Game 2,,Game 1,\n,Ada,Max,Ada,Max\n[22,23,20,21]",
        ",Ada,,Max,\n,1,2,1,2\n[20,22,21,23]",
        "Game,1,1,2,2\n,Ada,Max,Ada,Max\nNotes,winner,average,how,\n[20,21,22,23]",
        ",Friday,,Saturday,\n,Ada,Max,Ada,Max\n[20,21,22,23]",
        "Box,Ada game 1,Ada game 2,Max (1st game),Max (2nd game)\n[20,22,21,23]",
        "Player,Ada,Max,Ada,Max\nMood,good,bad,bad,bad\n[22,23,20,21]\nDate,2 May 2026,,1 May 2026,",
        "Name: Ada\nBox,Game 1,Game 2\n[20,22]\n\nName,Max,Date,\nBox,Game 1,Game 2\n[21,23]",
        "Game 1 - Ada\n[20]\nGame 1 - Max\n[21]\nGame 2 - Ada\n[22]\nGame 2 - Max\n[23]",
        "Friday\nAda\n[20]\nMax\n[21]\nSaturday\nAda\n[22]\nMax\n[23]",
        "Friday,Ada,Max\n[20,21]\nWinner,,x\n\nSaturday,Ada,Max\n[22,23]",
    ];
    assert_games(&files, TWO_GAMES);
    assert_games(
        &[",P1,Tom 2,May,Major,Som,Player 1\n[5,6,7,8,9,10]"],
        "P1 5, Tom 2 6, May 7, Major 8, Som 9, Player 1 10",
    );
    let alone = ["Family night\n,Game 1,Game 2\n[20,21]", "Notes,*\ntired,<20>\nrainy,<21>", ",2,1\n[21,20]"];
    assert_games(&alone, "You 20 | You 21");
}

#[test]
fn blocks_part_the_games_but_a_stray_empty_row_does_not() {
    let files = [
        "Player,*\nAda,<20>\nMax,<21>\n\nAda,<22>\nMax,<23>",
        "Player,*,Notes\nAda,<20>,\"a\n\nb\"\nMax,<21>\n\nAda,<22>\n# late\nMax,<23>",
        "Date,Player,*\n2026-01-09,Ada,<20>\n,Max,<21>\n\n,Ada,<22>\n,Max,<23>",
        "Game,Player,*\n1,Ada,<20>\n\n1,Max,<21>\n2,Ada,<22>\n2,Max,<23>",
        "Game,Player,*\n1,Ada,<20>\n2,Ada,<22>\n\n1,Max,<21>\n2,Max,<23>",
    ];
    assert_games(&files, TWO_GAMES);
    let two_tables = "Date,Player,*\n2026-01-09,Ada,<20>\n,Max,<21>\n\n2026-01-09,Ivo,<22>\n,Uma,<23>";
    assert_games(&[two_tables], "Ada 20, Max 21 | Ivo 22, Uma 23");
    let restarted = "Game,Player,*\n1,Ada,<20>\n,Max,<21>\n2,Ada,<22>\n,Max,<23>\n\n1,Ada,<24>\n,Max,<25>";
    assert_games(&[restarted], &format!("{TWO_GAMES} | Ada 24, Max 25"));
}

#[test]
fn totals_alone_are_a_season() {
    let files = [
        "Ada,Max\n20,21\n22,23",
        "Our scores\n\n#,Ada,Max,Winner,Table,Total\n1,20,21,Max,1,41\n2,22,23,Max,2,45\nAverage,21,22,,,43",
        "Date,Ada,Ivo,Max\n2/13/26,22,-,23\n1/2/26,20,,21",
        ",Ada,Max\nGame 2,22,23\nGame 1,20,21",
        "Player,Game 1,Game 2,Best\nAda,20,22,22\nMax,21,23,23",
        ",1,2\nAda,20,22\nMax,21,23",
        "Game,Name,Upper total,Score,Rank\n1,Ada,6,20,2\n1,Max,6,21,1\n2,Ada,6,22,2\n2,Max,6,23,1",
        "Date,Player 1,Score,Player 2,Score\n1 May 26,Ada,20,Max,21\n1 May 26,Ada,22,Max,23",
        "Yahtzee\nGame,Player,Total,Yahtzee,Notes\n1,Ada,20,1,Chance\n1,Max,21\n2,Ada,22\n2,Max,23",
        "Season,2026\nDate,Player,Total,Notes\n2026-01-02,Ivo,,ill\n2026-01-02,Ada,20\n,Max,21\n\n,Ivo,-,ill\n2026-01-09,Ada,22\n,Max,23",
        "Ada  Max\n 20   21\n 22   23",
    ];
    assert_games(&files, TWO_GAMES);
    assert_games(&["Game,Ada,Max\n1,20,21\n\nGame,Ivo,Ada\n2,22,23"], "Ada 20, Max 21 | Ivo 22, Ada 23");
    assert_games(&["Ada,Grand Dad\n20,21"], "Ada 20, Grand Dad 21");
    assert_games(&["Date,Score\n2026-01-09,20\n2026-01-09,20", "Score\n20\n20"], "You 20 | You 20");
}

#[test]
fn what_stands_around_the_totals_is_not_a_game_or_a_player() {
    let log = "Date,Ada,Max\n2026-01-09,20,21\n2026-01-10,22,23";
    for below in
        [",42,44", "\n,21,22", "Overall,42,44", "Wins,0,2", "Games played,2,2", "\nPlayer,Total\nAda,42\nMax,44"]
    {
        assert_games(&[&format!("{log}\n{below}")], TWO_GAMES);
    }
    let files = [
        "Game,Player,Score,Total,Points\n1,Ada,20,20,5\n1,Max,21,21,10\n2,Ada,22,42,5\n2,Max,23,44,10",
        "Game,Player,Score,Bonus,Total\n1,Ada,15,5,20\n1,Max,21,0,21\n2,Ada,22,0,22\n2,Max,23,0,23",
        "Game,Player,Score,,Player,Average\n1,Ada,20,,Ada,21\n1,Max,21,,Max,22\n2,Ada,22\n2,Max,23",
        "Game,Player,*,,Player,Average\n1,Ada,<20>,,Ada,21\n1,Max,<21>,,Max,22\n2,Ada,<22>\n2,Max,<23>",
        "Game,Ada,,Max,Winning score,Ada avg,,Ada,Max\n1,20,,21,21,20,,42,44\n2,22,,23,23,21",
        "Date,Game,Ada,Ivo,Max\n2026-01-09,1,20,n/a,21*\n2026-01-09,2,22,away,23*\n2026-01-09,Total,42,,44",
        "Year,Month,Day,Ada,Max\n2026,1,12,22,23\n2025,12,30,20,21",
        "Month,Ada,Max\n2026-02,22,23\n2025-11,20,21",
        "Player,G2,1st\nAda,22,20\nMax,23,21",
    ];
    assert_games(&files, TWO_GAMES);
    let standings = "Player,Total\nAda,42\nMax,44";
    assert_eq!(games_of(&read_files(&[("log.csv", log), ("table.csv", standings)]).unwrap().0), TWO_GAMES);
}

#[test]
fn typed_tables_are_grids() {
    let files = [
        "# Friday\n\n| Box | **Ada** | _Max_ |\n|:--|--:|:-:|\n| One | / | 1 |\n| Six | 6 | x |\n| Chance | 14 | 20 |\n| **Total** | **20** | **21** |",
        "+---+---+\n| Player | Ones | Sixes | Chance |\n+---+---+\n| Ada | 0 | 0 | 20 |\n+---+---+\n| Max | 0 | 0 | 21 |\n+---+---+",
        "Friday at the cabin\n       Ada Max\n--------------\nOnes     0   1\nSixes    6   0\nChance  14  20\nTotal   20  21",
        "Date         Player  Ones  Sixes  Chance\nJan 9, 2026  Ada     0     0      20\n             Max     1     0      20",
    ];
    assert_games(&files, "Ada 20, Max 21");
    let (cards, _) = read_one("        Ada   Max\nOnes            1\nSixes     6\nChance   14    20").unwrap();
    let open = |card: &SeasonCard| card.scores.card().unwrap().open_boxes().collect::<String>();
    assert_eq!(cards.iter().map(open).collect::<Vec<_>>(), ["ones", "sixes"]);
}

#[test]
fn summaries_and_copies_are_not_games() {
    let games = "Date,Player,*\n2026-01-09,Ada,<20>\n,Max,<21>\n2026-01-10,Ada,<22>\n,Max,<23>";
    for last in
        ["Best,,<23>", "Max,,<23>", ",High score,<23>", "Average,Ada,<21.5>", ",Total,<#DIV/0!>", "2026-01-10,ada,<22>"]
    {
        let (cards, reading) = read_one(&format!("{games}\n{last}")).expect(last);
        assert_eq!((games_of(&cards).as_str(), reading.summaries + reading.copies), (TWO_GAMES, 1), "{last}");
    }
    assert_games(&[&format!("Records\n{games}")], TWO_GAMES);
    assert_games(&["Game,Player,*\n1,Best,<20>\n2,Best,<20>"], "Best 20 | Best 20");

    let us_dates = games.replace("2026-01-09", "1/9/2026").replace("2026-01-10", "1/10/2026");
    for copy in
        [&us_dates, "Date,Player,*\n2026-01-10,Max,<23>", "Player,*\nMax,<23>", "Date,Ada,Max\n2026-01-09,20,21"]
    {
        let (cards, _) = read_files(&[("a.csv", copy), ("b.csv", games)]).expect(copy);
        assert_eq!(games_of(&cards), TWO_GAMES, "{copy}");
    }
    let game = ",Ada,Max\n[20,21]";
    assert_eq!(read_files(&[("Game 4", game), ("Game 4 (2)", game)]).unwrap().1.copies, 2);
    let totals = "Game,Ada,Max\n1,20,21\n2,22,23";
    assert_eq!(games_of(&read_files(&[("a.csv", totals), ("a.txt", totals)]).unwrap().0), TWO_GAMES);
}

#[test]
fn the_name_of_a_file_gives_its_player_or_its_date() {
    let games = |files: &[(&str, &str)]| games_of(&read_files(files).unwrap().0);
    let first = "Results\nGame,*\n1,<20>\n2,<22>";
    let second = "Results\nGame,*\n2,<23>\n1,<21>";
    assert_eq!(games(&[("Ada.csv", first), ("Max.csv", second)]), TWO_GAMES);
    assert_eq!(games(&[("1-30-2026 pub.csv", ",Ada,Max\n[22,23]"), ("12-1-2025.csv", ",Ada,Max\n[20,21]")]), TWO_GAMES);
    assert_eq!(games(&[("Friday.csv", "Ada\n[20]"), ("Saturday.csv", "Max\n[21]")]), "Ada 20 | Max 21");
    for names in [["2026-01-09 pub", "2026-01-10 home"], ["game 1", "game 2"], ["January", "May"], ["Sheet1", "Sheet2"]]
    {
        assert_eq!(games(&[(names[0], "[20]"), (names[1], "[21]")]), "You 20 | You 21", "{names:?}");
    }
    // Each evening numbers its games from 1.
    let evenings = [
        ("a.csv", "Game,Player,*\n1,Ada,<20>\n1,Max,<21>\n2,Ada,<9>"),
        ("b.csv", "Game,Player,*\n1,Ivo,<22>\n1,Uma,<23>\n2,Ivo,<8>"),
    ];
    assert_eq!(games(&evenings), "Ada 20, Max 21 | Ada 9 | Ivo 22, Uma 23 | Ivo 8");
}

/// The workbook has a tab for each player, with `Opponent`, real dates and times, and a formula whose result is empty.
/// A backup tab, one row, and each tab's column of games are hidden.
#[test]
fn what_a_workbook_hides_is_left_out_and_counted() {
    for bytes in
        [&include_bytes!("../../../tests/sheets/tabs.xlsx")[..], include_bytes!("../../../tests/sheets/tabs.ods")]
    {
        let (cards, reading) = season_of(&[("tabs", bytes)], &CustomHeadings::default()).unwrap();
        assert_eq!(games_of(&cards), "Ada 21, Max & Co 23 | Ada 36, Max & Co 26 | Ada 28, Max & Co 40");
        let hidden: Vec<_> = reading.hidden.counts().collect();
        assert_eq!(hidden, [(1, "hidden tab"), (1, "hidden row"), (2, "hidden column")]);
        assert_eq!(reading.ignored, ["'Opponent'"]);
    }
}

#[test]
fn a_figure_that_would_be_a_guess_is_withheld() {
    for text in ["Player,*\nAda,<20>\nMax,<21>\nAda,<22>\nMax,<23>", ",Ada,Ada,Max,Max\n[20,22,21,23]"] {
        let (cards, reading) = read_one(text).unwrap();
        assert!(matches!(reading.no_wins, Some(NoWins::Repeated(_))) && !games_of(&cards).contains(','), "{text}");
    }
    let centred = read_one(",,Game 1,,,Game 2\n,Ada,Max,Ivo,Ada,Max,Ivo\n[20,21,22,23,24,25]").unwrap().1;
    assert!(matches!(centred.no_wins, Some(NoWins::Unlabelled(_))));
    for (names, text) in [(["2026", "2025"], "Date,*\nJan 9,<20>\nMay 1,<21>"), (["April", "March"], "[20]")] {
        let reading = read_files(&[(names[0], text), (names[1], &text.replace("20", "22"))]).unwrap().1;
        assert!(matches!(reading.order, Err(OrderDoubt::NoYear(_))), "{names:?}");
    }
    let weeks = read_one("Week,*\n51,<20>\n52,<21>\n1,<22>").unwrap().1;
    assert!(matches!(weeks.order, Err(OrderDoubt::NoYear(_))));
    let order = |first: &str, second: &str| read_one(&format!("Date,*\n{first},<20>\n{second},<21>")).unwrap().1.order;
    assert!(matches!(order("1/2/2026", "2/1/2026"), Err(OrderDoubt::TwoReadings(_))));
    assert!(matches!(order("2026-01-09", "Easter"), Err(OrderDoubt::NotADate(_))));
    assert!(matches!(order("1/2/2026", "1/13/2026"), Ok(Order::ByDate(Some(DateOrder::Month)))));
    assert!(matches!(order("46031", "46024"), Ok(Order::ByNumber)));
}

#[test]
fn more_totals_than_the_limit_are_refused() {
    let error = read_one(&("Ada,Max\n".to_owned() + &"20,21\n".repeat(125_001))).err().unwrap();
    assert!(error.kind() == crate::ErrorKind::Limit && error.to_string().contains("250,000"), "{error}");
}

#[test]
fn a_heading_of_ones_own_can_be_named() {
    let text = spelled_out("Evening,Name,Team,*\nA,x,Ada,<20>\nA,y,Max,<21>\nB,x,Ada,<22>\nB,y,Max,<23>");
    let headings = CustomHeadings { player: Some("team".to_owned()), game: Some("EVENING".to_owned()) };
    let (cards, reading) = season_of(&[("a.csv", text.as_bytes())], &headings).unwrap();
    assert_eq!((games_of(&cards).as_str(), &reading.ignored[..]), (TWO_GAMES, &["'Name'".to_owned()][..]));
}

#[test]
fn a_cell_that_matters_and_says_nothing_is_refused() {
    let files = [
        ("Date,Player,*\n2026-01-09,Ada,<20>\n#REF!,Max,<21>", "line 3: '#REF!' is an error value"),
        ("Player,*\nAda,<20>\n#N/A,<21>", "line 3: '#N/A'"),
        (",Ada,#BEZUG!\n[20,21]", "'#BEZUG!'"),
        (",Ada,Max\nOnes,1,#REF!\nSixes,6,#REF!\nChance,9,#REF!", "card 'Max', line 2, 'Ones': '#REF!'"),
        ("Game,Ada,Max\n1,20,#VALUE!\n2,22,23", "'#VALUE!'"),
        ("Game,Ada,Max\n1,20,21\n2,2200,23", "line 3: '2200' is not a final score"),
        ("Game,Ada,Max\n1,20,21\n2,ill,23", "'ill' is not a final score"),
        ("Date,Player,Total\n2026-01-09,Ada,NaN\n2026-01-09,Max,21", "line 2: 'NaN' is not a final score"),
        ("Date,Winner,Score,Loser,Score\n2026-01-09,Max,21,Ada,20", "both 'Score' and 'Score' hold scores"),
        ("Date,Ada,Max\n2026-01-09,20,21\nJanuary,20,21", "line 3: 'January' is not a date or a number"),
        ("Player,Name,*\nP1,Ada,<20>", "both 'Player' and 'Name'"),
        ("Player,*,Two Pairs\nAda,<20>,8", "choose rules that have it"),
        ("        Ada      Max\nOnes      1        1\nSixes          6", "line 3: '6' is in no one column"),
    ];
    for (text, cause) in files {
        let error = read_one(text).err().unwrap_or_else(|| panic!("{text}")).to_string();
        assert!(error.contains(cause), "{error}");
    }
    assert_games(&["Player,*,Win %\nAda,<20>,#DIV/0!\n# a comment, with a comma\nMax,<21>,#N/A"], "Ada 20, Max 21");
}
