//! Reads text of a limited size, in the encodings that editors and spreadsheets save.
//!
//! Callers pass [`read_stream`] the [`Limit`] for their kind of input, and get UTF-8 text with `\n` line ends.

use std::io::Read;
use std::path::Path;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};

use super::{Error, Result, refuse};

/// The most bytes that one kind of input may have.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    pub(crate) bytes: usize,
    what: &'static str,
}

impl Limit {
    pub(crate) const RULES: Self = Self { bytes: 64 << 10, what: "a rule file" };
    pub(crate) const CARD: Self = Self { bytes: 64 << 10, what: "a card" };
    pub(crate) const LINE: Self = Self { bytes: 64 << 10, what: "one line of input" };
    pub(crate) const SHEET: Self = Self { bytes: 16 << 20, what: "a score sheet, unpacked," };
    pub(crate) const GAMES: Self = Self { what: "a game record or a score sheet", ..Self::RECORD };
    pub(crate) const RECORD: Self = Self { bytes: 16 << 20, what: "a game record" };

    pub(crate) fn check(self, length: usize) -> Result<()> {
        if length > self.bytes {
            refuse!(Limit, "too long: the limit for {} is {}", self.what, size(self.bytes as u64));
        }
        Ok(())
    }
}

/// A size such as `64 KiB` or `1.5 GiB`. It is rounded up, so that an amount that is reported as needed is enough.
pub(crate) fn size(bytes: u64) -> String {
    let units = [(30, "GiB"), (20, "MiB"), (10, "KiB")];
    match units.into_iter().find(|(bits, _)| bytes >> bits > 0) {
        Some((bits, unit)) => format!("{} {unit}", (bytes as f64 / (1u64 << bits) as f64 * 10.0).ceil() / 10.0),
        None => format!("{bytes} bytes"),
    }
}

/// Reads one byte past the limit at most, so an endless stream is refused at once.
pub(crate) fn read_bytes(stream: impl Read, name: &Path, limit: Limit) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(limit.bytes as u64 + 1).read_to_end(&mut bytes).map_err(|cause| Error::reading(name, &cause))?;
    limit.check(bytes.len()).map_err(|error| error.within(name.display().to_string()))?;
    Ok(bytes)
}

pub(crate) fn read_stream(stream: impl Read, name: &Path, limit: Limit) -> Result<String> {
    decode(&read_bytes(stream, name, limit)?).map_err(|error| error.within(name.display().to_string()))
}

/// Decodes text, and makes every line end `\n`. A byte-order mark gives the encoding, or else it is detected.
pub(crate) fn decode(bytes: &[u8]) -> Result<String> {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // A Western top-level domain favours Windows-1252. Without one, a short file with "Loïc" is taken for Baltic.
    let (text, encoding, is_damaged) = detector.guess(Some(b"fr"), Utf8Detection::Allow).decode(bytes);
    if is_damaged {
        refuse!(Read, "this is damaged {} text; save it again as UTF-8", encoding.name());
    }
    if text.contains('\0') {
        refuse!(Read, "this is not text, or is UTF-16 without a byte-order mark; save it as UTF-8 text or CSV");
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

#[cfg(test)]
mod tests {
    use std::io;

    use super::*;
    use crate::text::ErrorKind;

    #[test]
    fn every_encoding_gives_the_same_text() {
        let utf16 = |order: fn(u16) -> [u8; 2]| "\u{feff}é\r\nb".encode_utf16().flat_map(order).collect::<Vec<_>>();
        let files: [&[u8]; 5] = [
            "é\nb".as_bytes(),
            "\u{feff}é\rb".as_bytes(),
            b"\xe9\r\nb",
            &utf16(u16::to_le_bytes),
            &utf16(u16::to_be_bytes),
        ];
        for bytes in files {
            assert_eq!(decode(bytes).unwrap(), "é\nb");
        }
        for damaged in [&b"\xef\xbb\xbf\xe9"[..], b"\xff\xfea\0b", b"\xfe\xff\xd8\0"] {
            assert!(decode(damaged).unwrap_err().to_string().contains("damaged"));
        }
    }

    #[test]
    fn a_short_file_in_windows_1252_keeps_its_accents() {
        let words = "Zoë Søren Åsa Björn José Muñoz François Chloé Zoé Jörg Jürgen Päivi Väinö Anaïs Loïc Noël João Inês \
                     Mamá Ægir Þóra Bjørn Märta Gaël Renée André Maël Íñigo Özlem Léa Niccolò O’Neil Hélène Fünfer Große Straße \
                     Tvåor Kåk Carré Trío Póker Tweeën Drieën Ykköset Täyskäsi Yhteensä Poäng Øvre 5€";
        let mut misread = Vec::new();
        for word in words.split(' ') {
            for text in [format!("Box,{word}\nAces,3\n"), format!("{word};25\n"), format!("name = \"{word}\"\n")] {
                let read = decode(&encoding_rs::WINDOWS_1252.encode(&text).0).unwrap();
                misread.extend((read != text).then_some(read));
            }
        }
        assert_eq!(misread, [""; 0]);
    }

    #[test]
    fn an_endless_stream_is_refused_and_the_limit_itself_is_allowed() {
        let read = |stream: &mut dyn Read| read_stream(stream, Path::new("x"), Limit::CARD);
        let error = read(&mut io::repeat(b' ')).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::Limit);
        assert!(error.to_string().contains("64 KiB"));
        assert!(read(&mut io::repeat(b' ').take(64 << 10)).is_ok());
    }
}
