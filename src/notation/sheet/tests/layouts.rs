//! Sheets as people keep them, one by one.

use super::*;

#[test]
fn card_files_as_people_save_them_give_the_clean_card() {
    let files = [
        "Aces,3\nFull House,25",
        "sep=;\nBox;Score;;\nAces;3,00;;\nTwos;;;\nFull House;25,0;;\n;;;",
        "Yahtzee\n\nUPPER SECTION\nAces\t3\nTotal score\t3\nBonus\t0\nLOWER SECTION\nFull House\t25\nYahtzee\t\nGRAND TOTAL\t28",
        "Yahtzee,Ann\nDate,2026-12-25\nGame,3\n\"Aces\", \"3\"\n\"Full\nHouse\",\"25\"\nTotal,28",
        "Friday: at home\n# first game\nAces: 3\nFull House: 25\nChance:",
        ",box,score\n0,ones,3.0\n1,full_house,25.0",
        "Upper,Aces,3\nLower,Full House,25",
        "Aces 3\nFull House 25",
        "Box,Ada,,Totals,\nAces,3,,Upper total,3\nFull House,25,,Grand total,28",
        "Box,How to score,Ada,Box,How to score,Ada\nAces,Add them,3,Grand total,,28\nFull House,Three and two,25,,,",
        "Score,Box\n3E+00,Aces\n,Twos\n2.5E+01,Full House",
        "Box,Score,Seen\nAces,3,checked\nTwos,,checked\nFull House,25,",
        "Box,Points,Score\nAces (1s),5,3\nFull House,25,25\nLarge Straight,40,",
        "UPPER SECTION,HOW TO SCORE,GAME #1\nAces,Count and add only Aces,3\nFull House,Score 25,25\nChance,Any dice,",
        "Aces:,3\nFull House:,25",
        "aces 3, full house 25",
        "Aces,3,\nFull House,,25",
        "Box\t\t\tAda\nAces\t\t\t3\nFull House\t\t25",
        "Aces,Twos,Full House\n3,,25",
        "| Box | Ada |\n|---|---:|\n| Aces | 3 |\n| Full House | 25 points |",
        "#,Box,Ada\n#1,Aces,3\n#2,Full House,✓",
        "Game 1,Aces,3\n,Full House,25",
        "Aces = 1,3\nTwos = 2\nFull House (25),25\nLarge Straight 40,",
        "Box,Ada\nAces,3\nTwos = 2,\nFull House,25\nYahtzee 50,",
        "Yahtzee 2026,\nHouse rules,\nBox,Ada\nAces,3\nFull House,25\nYahtzee,",
        "Kniffel;1;2\n1er;3;\nGesamt;3;0\nBonus bei 63 oder mehr;0;0\nFull-House;25;\nEndsumme;28;0",
        "1,3\n2,\n3,\n4,\n5,\n6,\nFull,25",
        "Section,Box,Ada\nUpper,Aces,3\nTotal,,3\nLower,Full House,25",
        "Upper,Score,,Lower,Points\nAces,3,,Full House,25\nTotal,3,,Total,25",
        "Turn,Player,Dice,Category,Points\n1,Ada,11145,Aces,3\n2,Ada,22333,Full House,25",
        "Aces,3\nBONUS If total score is 63 or over,0\nFull House,25\nYahtzee Bonus Total,0",
    ];
    for text in files {
        assert_eq!(one(text, None).expect(text).0, "ones=3 full-house=25", "{text}");
    }
}

#[test]
fn a_column_of_ones_own_neither_splits_a_card_nor_joins_it() {
    let vocabulary = ["Aces", "Twos", "Threes", "Full House", "Large Straight", "Yahtzee"];
    let scores = ["3", "", "9", "", "", "0"];
    let columns = [
        ("Turn", ["2", "", "3", "", "", "1"]),
        ("Rolls", ["3", "", "3", "", "", "1"]),
        ("Running total", ["3", "3", "12", "12", "12", "12"]),
        ("Status", ["done", "open", "done", "open", "open", "done"]),
        ("How to score", ["Add", "Add", "Add", "Score 25", "Score 40", "Score 50"]),
        ("Max", ["5", "10", "15", "25", "40", "50"]),
        ("Points", ["", "", "", "25", "40", "50"]),
    ];
    for (first, second) in columns.iter().flat_map(|first| columns.iter().map(move |second| (first, second))) {
        for (index, order) in (0..3).flat_map(|index| [(index, [0, 1, 2, 3, 4, 5]), (index, [5, 4, 3, 2, 1, 0])]) {
            let line = |name, score, own, other| {
                let mut cells = vec![name, score];
                cells.insert(index, own);
                cells.extend((first != second).then_some(other));
                cells.join(",") + "\n"
            };
            let rows = order.map(|row| line(vocabulary[row], scores[row], first.1[row], second.1[row]));
            let text = line("Box", "Score", first.0, second.0) + &rows.concat();
            assert_eq!(one(&text, None).expect(&text).0, "ones=3 threes=9 yahtzee=0", "{text}");
        }
    }
}

#[test]
fn card_files_that_could_be_misread_are_refused() {
    let files = [
        ("Aces,3\nFuul House,25", "line 2: 'Fuul House' is not a box; did you mean 'full-house'"),
        ("Aces,3\nFuul House,25 points", "did you mean 'full-house'"),
        ("Uno,3\nFull House,25", "'Uno'"),
        ("Box,Ann,Ben\nAces,3,4", "2 cards: 'Ann' and 'Ben'"),
        ("3,Aces\n25,Full House", "before the name"),
        ("Aces,3\nTwos,4.5", "whole number"),
        ("Aces,3\nChance,22\nTotal,3", "the total says 3, but the boxes and bonuses make 25"),
        ("Yahtzee,50\nFives,25\nYahtzee Bonus,X", "a cross could mean"),
        ("Aces,3\nBonus,35", "stands at 0"),
        ("Shopping\nEggs", "no row names a box"),
        ("Aces,3\nYahtzee,fifty", "whole number"),
        ("Aces,3\nYahtzee fifty", "line 2"),
        ("Aces 3 4\nTwos 6 8", "line 1"),
        ("Fuul House 25\nAces 3", "did you mean 'full-house'"),
        ("Fuul House: 25", "line 1: 'Fuul House' is not a box; did you mean 'full-house'"),
        ("Box,Ada\nFuul House,25", "line 2: 'Fuul House' is not a box"),
        ("ones=3 fuul=25", "did you mean"),
        ("Aces,3\nAces,4", "given twice"),
        ("Aces,3\n,25\nChance,20", "line 2: '25' has no box's name"),
        ("Aces,3\nTotal,3\nExtra,25\nChance,20", "line 3"),
        ("Aces,3\nChance,20\nPosition,2", "line 3"),
        ("Aces,3\n25", "line 2: '25' has no box's name"),
        ("Aces 3\nPosition 2", "line 2"),
        ("Aces,3,,Grand total,4", "the total says 4"),
        ("Enere,3\nEtt par,10", "choose rules that have it"),
        ("ones=3,fives=15,so far", "line 1"),
        ("Box,Max,Ivo\nAces,3,\nTwos,,8", "'Max' and 'Ivo'"),
        ("Box,Ada,Ivo\nAces,,3\nFull House,25,", "'Ada' and 'Ivo'"),
        ("Box,Par,Score\nAces,3,\nTwos,6,", "'Score' is empty"),
        ("Box\t\tAda\tIvo\nAces\t\t3\t4\nFull House\t25\t0", "no heading"),
        ("Upper,Ada,Ivo,Lower,Ada\nAces,3,4,Chance,20", "2 columns and 1 column"),
        ("Aces,\"3\nTwos,4", "never closed"),
    ];
    files.into_iter().for_each(|(text, cause)| assert_refused(one(text, None), cause));
}

#[test]
fn each_layout_gives_each_card_with_its_label() {
    let files = [
        "Box,Ada,Ivo,Uma\nAces,3,,\nChance,,20,",
        "Friday\nUpper,Ada,Ivo,Lower,Ivo,Ada\nAces,3,,Chance,20,",
        "Ada,,,Ivo,\nAces,3,,Chance,20",
        "Player,Aces,Chance\nAda,3,\nIvo,,20",
        "Aces,Chance,Name\n3,,Ada\n,20,Ivo\n1.5,10,Average",
        "Date,Who,Box,Points\n2026-03-01,Ada,Aces,3\n,Ivo,Chance,20",
        "Team,Box,Score\nAda,Aces,3\nIvo,Chance,20",
        "Box,Score,Player\nAces,3,Ada\nChance,20,Ivo",
        "Friday\nAda\nAces,3\nIvo\nChance,20",
        "Ada\nAces: 3\nChance:\n\nIvo\nAces:\nChance: 20",
        "Box,Ada\nAces,3\nBox,Ivo\nChance,20",
    ];
    for text in files {
        assert_eq!(all(text).expect(text), "Ada: ones=3; Ivo: chance=20", "{text}");
    }
    let merged = ",Game 1,,Game 2,\n,Ada,Ivo,Ada,Ivo\nAces,1,2,3,4";
    assert_eq!(all(merged).unwrap(), "Game 1 Ada: ones=1; Game 1 Ivo: ones=2; Game 2 Ada: ones=3; Game 2 Ivo: ones=4");
    assert_eq!(all("Box,Ada,Ada\nAces,1,2").unwrap(), "Ada 1: ones=1; Ada 2: ones=2");
    let numbered = "Game no,Box,Score\n1,Aces,3\n1,Twos,4\n2,Chance,20";
    assert_eq!(all(numbered).unwrap(), "1: ones=3 twos=4; 2: chance=20");
    assert_eq!(all("Player,Aces\nAda,1\nIvo,2").unwrap(), "Ada: ones=1; Ivo: ones=2");
    assert_eq!(all("Aces,1,2").unwrap(), "card 1: ones=1; card 2: ones=2");
}

#[test]
fn what_is_passed_over_gets_a_note_and_can_be_chosen() {
    let printed = "No,Box,Max,Pays,Ada\n1,Aces,5,,3\n2,Full House,25,25,\n3,Chance,30,,\n,Total,,,3\n,Position,,,2";
    let (card, notes) = one(printed, None).unwrap();
    assert_eq!(card, "ones=3");
    assert!(["'No'", "'Max'", "'Pays'", "'Position'"].iter().all(|name| notes.contains(name)), "{notes}");
    let (card, notes) = one(printed, Some("max")).unwrap();
    assert!(card == "ones=5 full-house=25 chance=30" && !notes.contains("Max"), "{notes}");

    for text in ["25\nAces,3", "Aces,3\nTotal,3\n25", "Aces 3\nTotal 3\nPosition 25"] {
        assert!(one(text, None).unwrap().1.contains("25'"), "{text}");
    }
    assert!(one("Yahtzee fifty\nAces,3", None).unwrap().1.contains("'Yahtzee fifty' for a title"));
    assert_eq!(one("Yahtzee score card\nAces,3\nYahtzee,", None).unwrap().1, "");
    assert_eq!(
        one("Yahtzee zero\nAces,nil\nChance,20\nTwos,Scratched", None).unwrap().0,
        "ones=0 twos=0 yahtzee=0 chance=20"
    );
    let misspelt = "Player,Box,Score\nAda,Aces,3\nAdda,Twos,4\nAda,Chance,20";
    assert!(one(misspelt, Some("Ada")).unwrap().1.contains("'Adda' appears once"));
}

#[test]
fn the_example_in_the_module_documentation_reads_as_described() {
    let text = "Friday\nBox,Points,Ada,Ivo\nAces,,3,2\nFull House,25,25,0\nSaturday\nAces,,1,4\nFull House,25,0,25";
    let cards = [
        "Friday Ada: ones=3 full-house=25",
        "Friday Ivo: ones=2 full-house=0",
        "Saturday Ada: ones=1 full-house=0",
        "Saturday Ivo: ones=4 full-house=25",
    ];
    assert_eq!(all(text).unwrap(), cards.join("; "));
    assert!(one(text, Some("Friday Ada")).unwrap().1.contains("it holds what the boxes pay"));
}

#[test]
fn a_choice_takes_the_one_card_with_all_its_words() {
    let season = "Game,Player,Box,Score\n1,Ada,Aces,1\n1,Ada Lee,Aces,2\n11,Ada,Aces,3\n11,Zoë,Aces,9";
    for (wanted, card) in [("1 ada", "ones=1"), ("LEE", "ones=2"), ("Ada, game 11", "ones=3")] {
        assert_eq!(one(season, Some(wanted)).unwrap().0, card);
    }
    assert_refused(one(season, Some("Ada")), "'Ada' fits 3 cards: '1 Ada', '1 Ada Lee' and '11 Ada'");
    assert_refused(one(season, Some("Ivo")), "no card is labelled 'Ivo'; this sheet has '1 Ada'");
    assert_refused(one(season, Some("zoe")), "card '11 Zoë', line 5: 'Aces=9'");
    assert_eq!(one("Ada against Ivo\nBox,Ada,Ivo\nAces,3,", Some("Ivo")).unwrap().0, "");
    assert_eq!(one("Name,Ada\nAces,3", Some("Ada")).unwrap().0, "ones=3");
    assert_refused(one("Name,Ada\nAces,3", Some("Ivo")), "the only one is labelled 'Name Ada'");
}

#[test]
fn the_sum_rows_of_each_language_are_checked() {
    let rows = [
        ["Einsen", "Zwischensumme", "Bonuspunkte", "Chance", "Gesamt unterer Teil", "Endsumme"],
        ["1:or", "Delsumma", "Bonus", "Chans", "Summa nedre", "Slutsumma"],
        ["Enere", "Sum", "Bonus", "Sjanse", "Sum nederste del", "Totalsum"],
        ["1'ere", "Sum", "Bonus (63)", "Chancen", "Nederste sum", "I alt"],
        ["Enen", "Totaal zonder bonus", "Bonus", "Vrije keus", "Totaal onderste helft", "Totaal generaal"],
        ["Total des 1", "Sous-total", "Prime", "Chance", "Total inférieur", "Total général"],
        ["Unos", "Suma superior", "Bonificación", "Libre", "Total inferior", "Puntuación final"],
    ];
    for vocabulary in rows {
        let file = |scores: [u32; 6]| {
            vocabulary.iter().zip(scores).map(|(name, score)| format!("{name};{score}\n")).collect::<String>()
        };
        assert_eq!(one(&file([3, 3, 0, 20, 20, 23]), None).unwrap(), ("ones=3 chance=20".to_owned(), String::new()));
        for wrong in [[3, 4, 0, 20, 20, 23], [3, 3, 35, 20, 20, 23], [3, 3, 0, 20, 23, 23], [3, 3, 0, 20, 20, 24]] {
            assert!(one(&file(wrong), None).is_err(), "{}", file(wrong));
        }
    }
}

#[test]
fn hus_goes_by_its_hint_and_by_the_other_rows() {
    for (text, card) in [
        ("Ettor;3\nKåk (3+2);\nHus (3+3);24", "ones=3 villa=24"),
        ("Ettor;3\nHus (3+2);24", "ones=3 full-house=24"),
        ("Ettor;3\nHus;24\nVilla;", "ones=3 full-house=24"),
        ("Ettor;3\nVilla;27\nHus;28", "ones=3 full-house=28 villa=27"),
    ] {
        let selected = sheet(&rules("maxi-yatzy-finnish"), text.as_bytes()).unwrap().one(None).unwrap();
        assert_eq!(selected.cards[0].scores.card().unwrap().to_string(), card, "{text}");
    }
}
