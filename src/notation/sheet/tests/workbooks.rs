//! Workbooks, and the limits on what they unpack to.

use super::*;
use crate::ErrorKind;
use crate::probes::workbook_around;

fn xlsx(cells: &[(&str, &str)]) -> Vec<u8> {
    let cell = |(address, text): &(&str, &str)| format!(r#"<c r="{address}" t="inlineStr"><is><t>{text}</t></is></c>"#);
    let cells: String = cells.iter().map(cell).collect();
    workbook_around(format!("<worksheet><sheetData><row>{cells}</row></sheetData></worksheet>").as_bytes(), false)
}

/// Each row has its repeats, and each cell its own.
fn ods(rows: &[(u32, &[(u32, &str)])]) -> Vec<u8> {
    let cell = |(repeats, text): &(u32, &str)| {
        let value = if text.is_empty() { "" } else { r#"office:value-type="string""# };
        format!(r#"<table:table-cell table:number-columns-repeated="{repeats}" {value}>{text}</table:table-cell>"#)
    };
    let row = |(repeats, cells): &(u32, &[(u32, &str)])| {
        let cells: String = cells.iter().map(cell).collect();
        format!(r#"<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>"#)
    };
    workbook_around(
        format!(r#"<table:table table:name="S">{}</table:table>"#, rows.iter().map(row).collect::<String>()).as_bytes(),
        true,
    )
}

#[test]
fn the_sample_season_reads_alike_in_each_format() {
    let text = all(include_bytes!("../../../../data/cards/season.csv")).unwrap();
    assert!(text.starts_with("2026-01-09 Ada: ones="), "{text}");
    assert_eq!(all(include_bytes!("../../../../tests/sheets/season.xlsx")).unwrap(), text);
    assert_eq!(all(include_bytes!("../../../../tests/sheets/season.ods")).unwrap(), text);
}

#[test]
fn empty_cells_cost_nothing_however_far_they_reach() {
    assert_eq!(all(xlsx(&[("A1", "Aces"), ("B1", "3"), ("XFD1048576", "stray")])).unwrap(), ": ones=3");
    assert_eq!(
        all(ods(&[(1, &[(1, "Aces"), (2, "3"), (16000, "")]), (1_048_575, &[(16384, "")])])).unwrap(),
        "card 1: ones=3; card 2: ones=3"
    );
}

#[test]
fn a_small_file_that_unpacks_past_a_limit_is_refused() {
    let diagonal: Vec<String> = (0..1100u32)
        .map(|n| {
            format!("A{}{}{}", char::from(b'A' + (n / 26 % 26) as u8), char::from(b'A' + (n % 26) as u8), 2 * n + 1)
        })
        .collect();
    let diagonal: Vec<_> = diagonal.iter().map(|address| (address.as_str(), "1")).chain([("A3001", "1")]).collect();
    let tall: Vec<String> = (1..500).map(|row| format!("A{}", 2 * row)).collect();
    let files = [
        xlsx(&[diagonal, tall.iter().map(|address| (address.as_str(), "1")).collect()].concat()),
        workbook_around(&vec![b' '; 17 << 20], false),
        ods(&[(1, &[(1, "Aces")]), (50_000, &[]), (1, &[(1000, ""), (1, "3")])]),
        ods(&[(u32::MAX, &[(u32::MAX, "3")])]),
        ods(&[(900, &[(900, r#"a<text:s text:c="30000"/>"#)])]),
        "1,".repeat(1_000_001).into_bytes(),
    ];
    for (index, file) in files.iter().enumerate() {
        assert_eq!(all(file).map_err(|error| error.kind()), Err(ErrorKind::Limit), "{index}");
    }
}

#[test]
fn what_is_no_workbook_says_how_to_save_one() {
    assert_refused(all(&xlsx(&[("A1", "Aces")])[..200]), "save it again as .xlsx");
    assert_refused(all(b"\xd0\xcf\x11\xe0\xa1\xb1"), "old .xls");
}

#[test]
fn a_formula_with_no_saved_result_is_refused_unless_it_is_a_sum() {
    let file = |name: &str| {
        let text = |address: &str, text: &str| format!(r#"<c r="{address}" t="inlineStr"><is><t>{text}</t></is></c>"#);
        let cells =
            [text("A1", "Aces"), text("B1", "3"), text("A2", name), r#"<c r="B2"><f>B1</f><v/></c>"#.to_owned()];
        workbook_around(
            format!("<worksheet><sheetData><row>{}</row></sheetData></worksheet>", cells.concat()).as_bytes(),
            false,
        )
    };
    assert_refused(all(file("Threes")), "line 2, 'Threes': this is a formula with no saved result");
    assert_eq!(all(file("Total")).unwrap(), ": ones=3");
    let ods = r#"<table:table table:name="S"><table:table-row>
        <table:table-cell office:value-type="string">Aces</table:table-cell><table:table-cell table:formula="of:=1+2"/>
        </table:table-row></table:table>"#;
    assert_refused(all(workbook_around(ods.as_bytes(), true)), "a formula with no saved result");
}
