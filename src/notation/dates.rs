//! Dates as people write them in a cell, a title or the name of a file, and the order that they give.
//!
//! [`WrittenDate::find`] picks out the fields of a date, and `jiff` reads them. `5/1/2026` has two readings, so a
//! [`DateReadings`] chooses among the readings once, for all the dates of a season.

use std::ops::Range;

use jiff::civil::{Date, Time};
use rustc_hash::FxHashSet;

use crate::rules::month_named;

/// The order of the fields in a date of digits alone.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum DateOrder {
    Day,
    Month,
    /// Only for a year of two digits, as in `26-01-09`.
    Year,
}

/// The ways to write a date. Each has a shape, and a format for each [`DateOrder`]. In a shape, `Y` is four digits,
/// `n` is one or two, `8` is eight, and `b` is the name of a month, which the format gets as a number. The shapes with
/// three fields are tried first.
const SPELLINGS: [(&str, [&str; 3]); 14] = [
    ("Ynn", ["%Y %m %d"; 3]),
    ("nnY", ["%d %m %Y", "%m %d %Y", ""]),
    ("nnn", ["%d %m %y", "%m %d %y", "%y %m %d"]),
    ("nbY", ["%d %m %Y"; 3]),
    ("bnY", ["%m %d %Y"; 3]),
    ("Ybn", ["%Y %m %d"; 3]),
    ("Ynb", ["%Y %d %m"; 3]),
    ("nbn", ["%d %m %y"; 3]),
    ("bnn", ["%m %d %y"; 3]),
    ("bY", ["%m %Y"; 3]),
    ("nb", ["%d %m"; 3]),
    ("bn", ["%m %d"; 3]),
    ("nn", ["%d %m", "%m %d", ""]),
    ("8", ["%Y%m%d"; 3]),
];

/// The words that may stand between the fields, as in "9th of May" and "9 de mayo".
const LINKING_WORDS: [&str; 7] = ["st", "nd", "rd", "th", "er", "of", "de"];

/// The year that stands in for a missing one. It is a leap year, so that 29 February is valid.
const NO_YEAR: i16 = 4;

/// A date, a time of day, or both.
#[derive(Clone)]
pub(crate) struct WrittenDate {
    /// The whole text that it was found in.
    pub(crate) text: String,
    /// The day under each [`DateOrder`], where that reading fits.
    days: [Option<Date>; 3],
    pub(crate) time: Option<Time>,
    /// The other numbers in the text, such as the 2 of `2026-01-09 (2)`.
    pub(crate) other_numbers: Vec<u64>,
}

/// Returns the runs of digits and the runs of letters in a text.
pub(super) fn tokens(text: &str) -> Vec<Range<usize>> {
    let mut tokens: Vec<Range<usize>> = Vec::new();
    let mut was_digit = false;
    for (start, symbol) in text.char_indices().filter(|(_, symbol)| symbol.is_alphanumeric()) {
        let end = start + symbol.len_utf8();
        match tokens.last_mut() {
            Some(last) if last.end == start && was_digit == symbol.is_ascii_digit() => last.end = end,
            _ => tokens.push(start..end),
        }
        was_digit = symbol.is_ascii_digit();
    }
    tokens
}

/// Returns the whole numbers in a text, in order.
pub(super) fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|symbol: char| !symbol.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

impl WrittenDate {
    /// Finds the first date and the first time in a text. Returns `None` if it has neither.
    pub(crate) fn find(text: &str) -> Option<Self> {
        if !text.contains(|symbol: char| symbol.is_ascii_digit()) {
            return None;
        }
        let mut rest = text.to_owned();
        let time = take_time(&mut rest);
        let days = take_day(&mut rest);
        (time.is_some() || days.is_some()).then(|| Self {
            text: text.to_owned(),
            days: days.unwrap_or_default(),
            time,
            other_numbers: numbers_in(&rest),
        })
    }

    pub(crate) fn has_day(&self) -> bool {
        self.days.iter().any(Option::is_some)
    }

    pub(crate) fn has_year(&self) -> bool {
        self.days.iter().flatten().any(|day| day.year() != NO_YEAR)
    }

    /// Whether the day-first and the month-first readings differ.
    fn depends_on_reading(&self) -> bool {
        self.day(DateOrder::Day) != self.day(DateOrder::Month)
    }

    fn day(&self, first: DateOrder) -> Option<Date> {
        self.days[first as usize]
    }
}

/// Reads `19:30`, `19:30:05` or `7:30 pm`, and removes it from the text.
fn take_time(text: &mut String) -> Option<Time> {
    let colon = text.match_indices(':').map(|(colon, _)| colon).find(|&colon| {
        text[..colon].ends_with(|symbol: char| symbol.is_ascii_digit())
            && text[colon + 1..].starts_with(|symbol: char| symbol.is_ascii_digit())
    })?;
    let start = text[..colon].trim_end_matches(|symbol: char| symbol.is_ascii_digit()).len();
    let (time, length) = ["%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"].into_iter().find_map(|format| {
        let (fields, length) = jiff::fmt::strtime::BrokenDownTime::parse_prefix(format, &text[start..]).ok()?;
        Some((fields.to_time().ok()?, length))
    })?;
    text.replace_range(start..start + length, " ");
    Some(time)
}

/// Reads the leftmost date, and removes it from the text.
fn take_day(text: &mut String) -> Option<[Option<Date>; 3]> {
    let mut fields = tokens(text);
    fields.retain(|field| !LINKING_WORDS.iter().any(|word| text[field.clone()].eq_ignore_ascii_case(word)));
    let shape: String = fields.iter().map(|field| shape_of(&text[field.clone()])).collect();
    let (long, short) = SPELLINGS.split_at(SPELLINGS.partition_point(|(shape, _)| shape.len() == 3));
    for spellings in [long, short] {
        for start in 0..fields.len() {
            for (wanted, formats) in spellings.iter().filter(|(wanted, _)| shape[start..].starts_with(wanted)) {
                let found = &fields[start..start + wanted.len()];
                let days = read_fields(text, found, wanted, formats);
                if days.iter().any(Option::is_some) {
                    text.replace_range(found[0].start..found[found.len() - 1].end, " ");
                    return Some(days);
                }
            }
        }
    }
    None
}

/// Returns the letter for a field in the shapes of [`SPELLINGS`].
fn shape_of(field: &str) -> char {
    let is_number = field.starts_with(|symbol: char| symbol.is_ascii_digit());
    match field.len() {
        1 | 2 if is_number => 'n',
        4 if field.starts_with("19") || field.starts_with("20") => 'Y',
        8 if field.starts_with("19") || field.starts_with("20") => '8',
        _ if !is_number && month_named(field).is_some() => 'b',
        _ => '?',
    }
}

/// Returns the day under each [`DateOrder`], where that reading is valid.
fn read_fields(text: &str, fields: &[Range<usize>], shape: &str, formats: &[&str; 3]) -> [Option<Date>; 3] {
    let written = &text[fields[0].start..fields[fields.len() - 1].end];
    // Short numbers alone are a date only with one mark between them, and two of them only as the whole text.
    let has_marks = fields.windows(2).all(|pair| matches!(&text[pair[0].end..pair[1].start], "/" | "." | "-" | "_"));
    let is_whole_text = written == text.trim().trim_end_matches('.');
    if (shape == "nnn" && !has_marks) || (shape == "nn" && !(has_marks && is_whole_text)) {
        return [None; 3];
    }
    let number = |field: &Range<usize>| {
        let field = &text[field.clone()];
        month_named(field).map_or(field.to_owned(), |month| month.to_string())
    };
    let numbers = fields.iter().map(number).collect::<Vec<_>>().join(" ");
    let mut days = formats.map(|format| {
        let fields = jiff::fmt::strtime::parse(format, &numbers).ok()?;
        Date::new(fields.year().unwrap_or(NO_YEAR), fields.month()?, fields.day().unwrap_or(1)).ok()
    });
    // A two-digit year is read as the first field only in the form `26-01-09`.
    if shape == "nnn" && !(written.len() == 8 && written.contains('-')) {
        days[DateOrder::Year as usize] = None;
    }
    days
}

/// Why the order of some games is not known. Each variant has the text of a date that shows it.
#[derive(Clone, Debug)]
pub(crate) enum OrderDoubt {
    /// Two readings fit every date, and give different orders.
    TwoReadings(String),
    /// No reading fits every date.
    NoReading(String),
    NoYear(String),
    /// Some games have no date, and the others are not in order.
    SomeUndated(String),
    NotADate(String),
}

/// The readings, such as day first or month first, that fit every date of a season.
pub(crate) struct DateReadings {
    readings: Vec<DateOrder>,
    /// Whether the readings differ on any date.
    has_choice: bool,
}

impl DateReadings {
    pub(crate) fn new<'a>(dates: impl Iterator<Item = &'a WrittenDate> + Clone) -> Self {
        let dates = dates.filter(|date| date.has_day());
        let mut readings = vec![DateOrder::Day, DateOrder::Month, DateOrder::Year];
        readings.retain(|&first| dates.clone().all(|date| date.day(first).is_some()));
        // Where one file has 2026-01-09 and another has 1/9/2026, the right reading is the one that makes them equal.
        let days = |first: DateOrder| dates.clone().map(|date| date.day(first)).collect::<FxHashSet<_>>().len();
        let fewest = readings.iter().map(|&first| days(first)).min();
        readings.retain(|&first| Some(days(first)) == fewest);
        let has_choice = dates.clone().any(WrittenDate::depends_on_reading);
        Self { readings, has_choice }
    }

    /// Returns the reading, if the dates could be read in several ways and only one fits them all.
    pub(crate) fn chosen(&self) -> Option<DateOrder> {
        self.readings.first().copied().filter(|_| self.has_choice && self.readings.len() == 1)
    }

    pub(crate) fn day_of(&self, date: &WrittenDate) -> Option<Date> {
        self.readings.first().map_or(date.days.iter().find_map(|day| *day), |&first| date.day(first))
    }

    /// Sorts items by date and time, if all have a date, and returns whether they have. Equal items keep their order.
    /// If the result would be a guess, it leaves the items as they are, and returns the reason.
    pub(crate) fn sort<'a, T>(
        &self,
        items: &mut [T],
        date_of: impl Fn(&T) -> Option<&'a WrittenDate>,
    ) -> Result<bool, OrderDoubt> {
        let dates: Vec<&WrittenDate> = items.iter().filter_map(&date_of).filter(|date| date.has_day()).collect();
        let Some(reading) = self.reading_to_sort_by(&dates, items.len())? else { return Ok(false) };
        items.sort_by_key(|item| date_of(item).map(|date| (date.day(reading), date.time)));
        Ok(true)
    }

    /// Returns the reading that orders some items, given the dates of those that have one. It returns `None` if some
    /// have no date and the others are in order already.
    fn reading_to_sort_by(&self, dates: &[&WrittenDate], item_count: usize) -> Result<Option<DateOrder>, OrderDoubt> {
        let Some(first) = dates.first() else { return Ok(None) };
        let example = |shows_doubt: &dyn Fn(&WrittenDate) -> bool| {
            dates.iter().find(|date| shows_doubt(date)).unwrap_or(first).text.clone()
        };
        let Some((&reading, others)) = self.readings.split_first() else {
            return Err(OrderDoubt::NoReading(example(&|date| date.day(DateOrder::Day).is_none())));
        };
        let mut sorted = dates.to_vec();
        sorted.sort_by_key(|date| date.day(reading));
        if others.iter().any(|&other| !sorted.is_sorted_by_key(|date| date.day(other))) {
            return Err(OrderDoubt::TwoReadings(example(&WrittenDate::depends_on_reading)));
        }
        let mut days: Vec<Option<Date>> = dates.iter().map(|date| date.day(reading)).collect();
        days.dedup();
        // A season may run past New Year, which shows as a break in the order.
        let is_one_year = days.is_sorted() || (days.len() > 2 && days.iter().rev().is_sorted());
        let without_year = dates.iter().filter(|date| !date.has_year()).count();
        if without_year > 0 && !(is_one_year && without_year == dates.len()) {
            return Err(OrderDoubt::NoYear(example(&|date| !date.has_year())));
        }
        if dates.len() < item_count {
            return if days.is_sorted() { Ok(None) } else { Err(OrderDoubt::SomeUndated(first.text.clone())) };
        }
        Ok(Some(reading))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sorted(texts: &[&str]) -> Result<Vec<String>, OrderDoubt> {
        let dates: Vec<Option<WrittenDate>> = texts.iter().map(|text| WrittenDate::find(text)).collect();
        let mut indices: Vec<usize> = (0..dates.len()).collect();
        DateReadings::new(dates.iter().flatten()).sort(&mut indices, |&index| dates[index].as_ref())?;
        Ok(indices.into_iter().map(|index| texts[index].to_owned()).collect())
    }

    #[test]
    fn the_usual_spellings_give_the_same_day() {
        let spellings = "2026-01-30|2026/1/30|20260130|1/30/2026|30.1.2026|30. 1. 2026|30/01/26|30-Jan-26|30 Jan 2026|\
            Friday, January 30th, 2026|30. Januar 2026|30 de enero de 2026|30 janv. 2026|30. tammikuuta 2026|\
            2026-01-30T19:30:00Z|1/30/2026 7:30 PM|Game 2, 30.1.26|2026-01-30-grandmas|scores_2026_01_30|Sat Jan 30 2026";
        for text in spellings.split('|') {
            let date = WrittenDate::find(text).expect(text);
            let day = DateReadings::new([&date].into_iter()).day_of(&date);
            assert_eq!(day, Some(jiff::civil::date(2026, 1, 30)), "{text}");
        }
        for text in ["7:30 pm", "7:30PM", "19:30", "2026-01-30T19:30:00"] {
            assert_eq!(WrittenDate::find(text).unwrap().time, Some(jiff::civil::time(19, 30, 0, 0)), "{text}");
        }
    }

    #[test]
    fn names_and_numbers_are_not_dates() {
        for text in ["May", "Tom 2", "P1", "R2D2", "Game 2", "12", "2026", "3.0", "Page 1/2", "31/31/2026", "1 2 3"] {
            assert!(WrittenDate::find(text).is_none(), "{text}");
        }
    }

    #[test]
    fn one_date_settles_day_or_month_for_all() {
        assert_eq!(sorted(&["2/1/2026", "1/30/2026", "1/2/2026"]).unwrap(), ["1/2/2026", "1/30/2026", "2/1/2026"]);
        assert_eq!(sorted(&["30/1/2026", "1/2/2026", "2/1/2026"]).unwrap(), ["2/1/2026", "30/1/2026", "1/2/2026"]);
        assert_eq!(sorted(&["3/3/2026", "1/2/2026"]).unwrap(), ["1/2/2026", "3/3/2026"]);
        assert_eq!(sorted(&["9 May", "2 Feb", "5 Jan"]).unwrap(), ["5 Jan", "2 Feb", "9 May"]);
    }

    #[test]
    fn an_order_that_would_be_a_guess_is_not_given() {
        assert!(matches!(sorted(&["2/1/2026", "1/2/2026"]), Err(OrderDoubt::TwoReadings(_))));
        assert!(matches!(sorted(&["26-01-23", "26-02-06"]), Err(OrderDoubt::TwoReadings(_))));
        assert!(matches!(sorted(&["30/1/2026", "1/30/2026"]), Err(OrderDoubt::NoReading(_))));
        assert!(matches!(sorted(&["20 Nov", "18 Dec", "8 Jan"]), Err(OrderDoubt::NoYear(_))));
        assert!(matches!(sorted(&["2026-02-01", "", "2026-01-01"]), Err(OrderDoubt::SomeUndated(_))));
    }
}
