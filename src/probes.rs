//! Checks that must hold for any input to each parser.
//!
//! The property test below and the fuzzer in `fuzz/` both call [`probe`]. Each check returns the error if the parser
//! refuses its input, and panics if a property fails.

#![allow(clippy::unwrap_used, clippy::panic, reason = "a probe reports by panicking")]

use std::path::Path;
use std::sync::LazyLock;

use crate::game::Record;
use crate::notation::{CustomHeadings, FileContent, RuleSource, Scores, Sheet, read_action, season};
use crate::text::{Error, Limit, read_stream};
use crate::{Card, Dice, Engine, Keep, Rules, Table};

static RULES: LazyLock<[Rules; 5]> = LazyLock::new(|| {
    ["official", "slots", "yatzy", "generala,spare_rolls.save=true", "maxi-yatzy"].map(|name| name.parse().unwrap())
});

/// Engines with a very small card and memory limit, so that any request is answered or refused quickly.
static ENGINES: LazyLock<[Engine; 2]> = LazyLock::new(|| {
    ["official", "slots"].map(|name| {
        let rules = format!("{name},card=[sixes,large-straight,yahtzee],upper_bonus.threshold=24").parse().unwrap();
        Engine::new().with_rules(rules).with_max_memory(256 << 10)
    })
});

/// Feeds bytes to the parser with this name. Whatever it accepts must read back the same when written, and whatever it
/// refuses must have a message that is safe to print on a terminal.
pub fn probe(parser: &str, bytes: &[u8]) {
    let results = match (parser, read_stream(bytes, Path::new("input"), Limit::LINE)) {
        ("table", _) => vec![check_table(bytes)],
        ("sheet", _) => RULES[1..].iter().map(|rules| check_sheet(rules, bytes)).collect(),
        ("workbook", _) => [false, true].map(|is_ods| check_sheet(&RULES[0], &workbook_around(bytes, is_ods))).into(),
        (_, Err(error)) => vec![Err(error)],
        ("dice", Ok(text)) => check_dice(&text),
        ("card", Ok(text)) => RULES.iter().map(|rules| Card::parse(rules, &text).map(assert_reads_back)).collect(),
        ("rules", Ok(text)) => {
            [format!("slots,{text}").parse(), Rules::from_stored(&text, None)].map(check_rules).into()
        }
        ("record", Ok(text)) => RULES.iter().map(|rules| check_record(rules, &text)).collect(),
        ("request", Ok(text)) => return ENGINES.iter().for_each(|engine| check_request(engine, &text)),
        _ => panic!("no parser is named {parser}"),
    };
    for error in results.into_iter().filter_map(Result::err) {
        assert!(!error.to_string().contains(char::is_control), "{error:?}");
    }
}

fn check_dice(text: &str) -> Vec<Result<(), Error>> {
    vec![
        text.parse::<Dice>().map(|dice| assert_eq!(dice.to_string().parse::<Dice>().unwrap(), dice)),
        text.parse::<Keep>().map(|keep| assert_eq!(keep.to_string().parse::<Keep>().unwrap(), keep)),
        read_action(&RULES[1], text)
            .map(|action| assert_eq!(read_action(&RULES[1], &RULES[1].action_text(action)).unwrap(), action)),
    ]
}

fn assert_reads_back(card: Card) {
    let again = Card::parse(card.rules(), &card.to_string()).unwrap();
    assert_eq!((again.state(), again.total()), (card.state(), card.total()));
}

/// Checks that each card's label selects that card, and that a season accounts for every card.
fn check_sheet(rules: &Rules, bytes: &[u8]) -> Result<(), Error> {
    let content = FileContent::of(bytes)?;
    let read = || Sheet::of_season(rules, &content, &CustomHeadings::default());
    let Some(sheet) = read()? else { return Ok(()) };
    let all = sheet.all(None)?;
    for card in all.cards.iter().take(3).filter(|_| all.cards.len() > 1) {
        assert!(!card.label.text.contains(char::is_control));
        let chosen = read()?.unwrap().one(Some(&card.label.text))?.cards;
        let text = |scores: &Scores| (scores.total(), scores.card().map(Card::to_string));
        assert_eq!(text(&chosen[0].scores), text(&card.scores), "{}", card.label.text);
    }
    all.cards.iter().filter_map(|card| card.scores.card().cloned()).for_each(assert_reads_back);
    let cards = all.cards.len() + all.summaries.len();
    let (_, reading) = season::read(vec![(None, all)])?;
    assert_eq!(reading.cards + reading.copies + reading.summaries, cards);
    Ok(())
}

/// Builds a valid archive around the XML of some cells, so that damaged XML gets past the checksums to the parser.
pub(crate) fn workbook_around(cells: &[u8], is_ods: bool) -> Vec<u8> {
    let relation = |kind, target| {
        let kind = format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(r#"<Relationships><Relationship Id="r1" Type="{kind}" Target="{target}"/></Relationships>"#)
    };
    let to_book = relation("officeDocument", "xl/workbook.xml");
    let to_sheet = relation("worksheet", "worksheets/s.xml");
    let files: &[(&str, &[u8])] = if is_ods {
        &[
            ("mimetype", b"application/vnd.oasis.opendocument.spreadsheet"),
            ("META-INF/manifest.xml", b""),
            ("content.xml", cells),
        ]
    } else {
        &[
            ("_rels/.rels", to_book.as_bytes()),
            ("xl/workbook.xml", br#"<workbook><sheets><sheet name="S" r:id="r1"/></sheets></workbook>"#),
            ("xl/_rels/workbook.xml.rels", to_sheet.as_bytes()),
            ("xl/worksheets/s.xml", cells),
        ]
    };
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    for (name, bytes) in files {
        archive.start_file(name, zip::write::SimpleFileOptions::default().compression_level(Some(1))).unwrap();
        std::io::Write::write_all(&mut archive, bytes).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

fn check_rules(parsed: Result<Rules, Error>) -> Result<(), Error> {
    let stored = parsed?.to_toml();
    assert_eq!(Rules::from_stored(&stored, None).unwrap().to_toml(), stored);
    Ok(())
}

fn check_record(default: &Rules, text: &str) -> Result<(), Error> {
    // A probe opens no file that its input names.
    let load = |source: RuleSource| match source {
        RuleSource::Stored(text) => Rules::from_stored(text, None),
        RuleSource::Named(_) | RuleSource::Unstated => Ok(default.clone()),
    };
    let record = Record::parse(text, load)?;
    let again = Record::parse(&record.to_string(), load).unwrap();
    let cards = |record: &Record| record.replay().unwrap().cards().iter().map(Card::to_string).collect::<Vec<_>>();
    let names = |record: &Record| record.players.iter().map(|player| player.name.clone()).collect::<Vec<_>>();
    assert_eq!(cards(&again), cards(&record));
    assert_eq!(names(&again), names(&record));
    assert_eq!(again.lines.len(), record.lines.len());
    assert_eq!(again.to_string(), record.to_string());
    // A history that is damaged may be refused when it is used.
    record.after_deltas(record.history.undos.iter().rev().map(|undone| &undone.before))?;
    Ok(())
}

fn check_request(engine: &Engine, text: &str) {
    let reply: serde_json::Value = serde_json::from_str(&engine.ask(text)).unwrap();
    if let Some(error) = reply["error"].as_str() {
        assert!(!error.contains(char::is_control) && reply["kind"].is_string(), "{reply}");
        assert!(!error.contains("--") || text.contains(['-', '\\']), "{reply}");
    }
}

/// Corrects the checksum of a table file first, so that damage gets past it to the parser.
fn check_table(bytes: &[u8]) -> Result<(), Error> {
    let body = &bytes[..bytes.len().saturating_sub(8)];
    let table = Table::read_from(&[body, &xxhash_rust::xxh3::xxh3_64(body).to_le_bytes()].concat()[..])?;
    let position = crate::Position::new(&Card::new(table.rules()), Dice::yahtzee(6), 1)?;
    assert!(!table.advise(&position)?.choices().is_empty());
    Ok(())
}

/// Returns the configuration for a property test that runs the same cases every time.
#[cfg(test)]
pub(crate) fn seeded(cases: u32) -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { cases, rng_seed, failure_persistence: None, ..Default::default() }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::sample::{Index, select};

    use super::*;

    const SAMPLES: &[(&str, &[u8])] = &[
        ("dice", b"keep [1, 2, 3, 4, 4]"),
        ("dice", b"1-2-3-4-4"),
        ("card", b"ones=3, Full House: 25; y=50 yahtzee-bonus=1 total=178"),
        ("card", b"_2__5_TF__LYC;15- total=103"),
        ("card", b"aces 3, 3 of a kind 22, fh ls yahtzee bonus 0"),
        ("sheet", include_bytes!("../data/cards/friday.csv")),
        ("sheet", b"Friday\nBox,Max,Ada,,Box,Max,Ada\nAces = 1,3,x,,Chance,20,\nTotal,3,0,,Total,23,0"),
        ("sheet", b"Game;Player;Box;Score\n1;Ada;Enere;3\n;Ivo;Chans;20\n2;Ada;Aces;1"),
        ("sheet", b"Date,Ada,Max,Winner\n1/30/2026 7:30 pm,250,-,Ada\n\n2 Feb 26,180,201,Max\nBest,250,201"),
        ("sheet", b"| Game | Name | One | Two |\n|---|---|\n| 2 | **P1** | 3 | / |\n| 1 | P2 | 1 | 4 |"),
        ("sheet", b"9 May\n       Ada  Max\nOnes     1\nChance  20   18\n"),
        ("workbook", include_bytes!("../tests/sheets/cells.xml")),
        ("rules", b"rolls=4,card=[ones,yahtzee],slots.tally={none=9,wild=1},boxes.ones.name=\"a,b\""),
        ("rules", include_bytes!("../tests/formats/1/resolved.toml")),
        ("record", include_bytes!("../data/games/table.txt")),
        ("record", include_bytes!("../data/games/slots.txt")),
        ("record", include_bytes!("../tests/formats/2/latecomer.txt")),
        ("record", include_bytes!("../tests/formats/3/history.txt")),
        ("request", br#"{"ask":"step","record":"A: y=50\nB: sixes 12\nA: 66666 score sixes\nB: 12345","input":"fix A y to ls 40","text":true}"#),
        ("request", br#"{"ask":"step","record":"A: y=50\nB: 12345","input":"A: 18 sixes +100","bots":[],"bot_seed":1,"text":true}"#),
        ("request", br#"{"dice":[1,2,3,4,4],"rolls_left":1,"open":["ls"],"upper":18,"yahtzee":0,"total":18,"against":["y=50"]}"#),
        ("request", br#"{"ask":"advise","dice":"66666","state":{"filled":5,"upper":24,"yahtzee_scored":1,"total":109},"why":true,"top":1,"text":true}"#),
        ("request", br#"{"ask":"step","record":"player: A\nbot: B\nA: 12345 keep 1","input":"6666","bot_seed":1,"text":true}"#),
        ("request", br#"{"ask":"review","record":"66666 score y\n16666 keep 6666, 66666 score sixes","target":100,"text":true}"#),
        ("request", br#"{"spin":"wild","held":"66","roll":2,"extra_spin":true,"card":"upper-bonus=35","target":300}"#),
        ("table", include_bytes!("../tests/formats/1/small.table")),
        ("table", include_bytes!("../tests/formats/2/spare-rolls.table")),
        ("record", include_bytes!("../tests/formats/3/spare-rolls.txt")),
        ("rules", b"generala,spare_rolls={start=2,save=true,per_turn=1},extra_yahtzee.joker=maximum"),
        ("request", br#"{"rules":"generala,card=[sixes,full-house],spare_rolls.start=2","dice":"66655","roll":4,"card":"sixes=6 spare-rolls=2","why":true,"text":true}"#),
        ("request", br#"{"ask":"step","record":"rules: generala,card=[sixes,full-house],spare_rolls.save=true\nsixes=6 rolls=1","input":"fh 30 in 4 rolls","text":true}"#),
    ];
    const PIECES: &[&str] = &[
        "",
        " ",
        ",",
        ";",
        ":",
        "=",
        "\"",
        "\n",
        "\t",
        "#",
        "|",
        "+",
        "-",
        "_",
        "[",
        "{",
        "0",
        "1",
        "6",
        "50",
        "4294967295",
        "é",
        "⚅",
        "\x1b",
        "keep",
        "score",
        "spin",
        "wild",
        "total",
        "bonus",
        "y",
        "null",
    ];

    proptest! {
        #![proptest_config(seeded(3000))]

        #[test]
        fn every_parser_survives_damaged_samples(
            (parser, sample) in select(SAMPLES),
            edits in prop::collection::vec((any::<Index>(), 0..4usize, select(PIECES)), 0..4),
        ) {
            let mut bytes = sample.to_vec();
            for (position, removed, piece) in edits {
                let start = position.index(bytes.len() + 1);
                bytes.splice(start..(start + removed).min(bytes.len()), piece.bytes());
            }
            probe(parser, &bytes);
        }
    }
}
