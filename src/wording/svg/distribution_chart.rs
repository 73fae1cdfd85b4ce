//! Draws distributions of the final score as an SVG chart, for `stats` and `compare`.
//!
//! Make a [`Curve`] for each rule set, and pass them to [`distributions`].

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{COLOURS, DrawError, cannot_draw};
use crate::analysis::forecast::distribution::Distribution;
use crate::game::Card;
use crate::text::{Error, count};
use crate::wording::{percent, shortened};

pub(crate) struct Curve<'a> {
    name: String,
    scores: &'a Distribution,
    mean: f64,
}

impl<'a> Curve<'a> {
    pub fn new(card: &Card, scores: &'a Distribution, mean: f64) -> Self {
        let caveat = if card.rules().assumes_reels() { " (assumed reels)" } else { "" };
        Self { name: shortened(card.rules().name(), 44) + caveat, scores, mean }
    }
}

/// Returns the chart as SVG. `mark` is a score at which to draw a vertical line.
pub(crate) fn distributions(card: &Card, curves: &[Curve], mark: Option<u32>) -> Result<String, Error> {
    draw(card, curves, mark).map_err(cannot_draw)
}

fn draw(card: &Card, curves: &[Curve], mark: Option<u32>) -> Result<String, DrawError> {
    let axis = if card.total().is_some() { "Final score" } else { "Points still to come" };
    let start = if card.is_new() {
        "a new game".to_owned()
    } else {
        format!("a card with {} open", count(card.open().len(), "box"))
    };
    let low = curves.iter().map(|curve| curve.scores.quantile(0.0005)).min().unwrap_or(0);
    let high = curves.iter().map(|curve| curve.scores.quantile(0.998)).max().unwrap_or(0);
    // Single scores are too ragged to tell several curves apart.
    let width = [1, 2, 5, 10, 20, 50, 100].into_iter().find(|width| (high - low) / width <= 120).unwrap_or(500);
    let bins = (low / width).saturating_sub(1)..=high / width + 1;
    let steps = |curve: &Curve| -> Vec<(f64, f64)> {
        let step = |bin: u32| {
            let height = 100.0 * (bin * width..(bin + 1) * width).map(|score| curve.scores.at(score)).sum::<f64>();
            [bin, bin + 1].map(|edge| (f64::from(edge * width) - 0.5, height))
        };
        bins.clone().flat_map(step).collect()
    };
    let top = 1.2 * curves.iter().flat_map(steps).map(|point| point.1).fold(0.0, f64::max);
    let range = f64::from(bins.start() * width) - 0.5..f64::from((bins.end() + 1) * width) - 0.5;

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (880, 480)).into_drawing_area();
    area.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&area)
        .caption(format!("{axis} under best play, from {start}"), ("sans-serif", 24))
        .margin(18)
        .x_label_area_size(52)
        .y_label_area_size(64)
        .build_cartesian_2d(range.clone(), 0.0..top)?;
    chart
        .configure_mesh()
        .max_light_lines(0)
        .bold_line_style(RGBColor(228, 228, 228))
        .x_desc(axis)
        .y_desc(if width == 1 { "Games (%)".to_owned() } else { format!("Games in each {width} points (%)") })
        .x_label_formatter(&|score| if score.fract() == 0.0 { format!("{score:.0}") } else { String::new() })
        .label_style(("sans-serif", 17))
        .axis_desc_style(("sans-serif", 19))
        .draw()?;
    let swatch = |colour: RGBColor| move |(x, y)| PathElement::new([(x, y), (x + 20, y)], colour.stroke_width(3));
    for ((curve, &colour), above) in curves.iter().zip(COLOURS.iter().cycle()).zip((0..curves.len() as u32).rev()) {
        // Each curve is wider than those drawn over it, so that curves that coincide all show.
        let fill = colour.mix(if curves.len() == 1 { 0.2 } else { 0.0 });
        let series = AreaSeries::new(steps(curve), 0.0, fill).border_style(colour.stroke_width(2 + 2 * above.min(3)));
        chart.draw_series(series)?.label(format!("{}: mean {:.2}", curve.name, curve.mean)).legend(swatch(colour));
        let ends = [(curve.mean, 0.0), (curve.mean, 0.9 * top)];
        chart.draw_series(DashedLineSeries::new(ends, 6, 5, colour.stroke_width(2)))?;
    }
    // The means of several curves mostly lie too close together for a label each.
    let mean = curves.first().map(|first| match curves.len() {
        1 => (format!("mean {:.1}", first.mean), first.mean, COLOURS[0]),
        _ => ("means".to_owned(), first.mean, COLOURS[5]),
    });
    chart.draw_series(mean.map(|(text, score, colour)| {
        let style = ("sans-serif", 17).into_font().color(&colour).pos(Pos::new(HPos::Center, VPos::Bottom));
        Text::new(text, (score, 0.91 * top), style)
    }))?;
    if let Some(score) = mark
        && range.contains(&f64::from(score))
        && let Some(curve) = curves.first()
    {
        let line =
            LineSeries::new([(f64::from(score), 0.0), (f64::from(score), 0.86 * top)], COLOURS[1].stroke_width(2));
        let label = format!("{score}: beats {} of games", percent(curve.scores.below(score), 1));
        chart.draw_series(line)?.label(label).legend(swatch(COLOURS[1]));
    }
    chart
        .configure_series_labels()
        .position(SeriesLabelPosition::UpperRight)
        .label_font(("sans-serif", 17))
        .background_style(WHITE.mix(0.9))
        .border_style(RGBColor(170, 170, 170))
        .draw()?;
    area.present()?;
    drop((chart, area));
    Ok(svg)
}
