//! The answers that are drawn as SVG. Each has a white background, so that it looks the same in a light and a dark
//! viewer.
//!
//! - `distribution_chart.rs`: distributions of the final score, for `stats` and for `compare` with two rule sets.
//! - `bar_chart.rs`: the differences between the rule sets of `compare`.
//! - `review_chart.rs`: the chart of `review`, which `line_chart.rs` draws.
//! - `printed.rs`: a document on a sheet of A4, for `guide`.

pub(crate) mod bar_chart;
pub(crate) mod distribution_chart;
mod line_chart;
pub(crate) mod printed;
pub(crate) mod review_chart;

use plotters::prelude::{DrawingAreaErrorKind, RGBColor};

use crate::text::{Error, ErrorKind};

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 6] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(60, 60, 60),
];

type DrawError = DrawingAreaErrorKind<std::io::Error>;

fn cannot_draw(cause: DrawError) -> Error {
    Error::new(ErrorKind::Write, format!("cannot draw the chart: {cause}"))
}
