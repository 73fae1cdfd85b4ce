//! Draws what each rule set of a comparison is worth, as horizontal bars from the first set's expected score.

use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{COLOURS, DrawError, cannot_draw};
use crate::analysis::compare::Comparison;
use crate::text::Error;
use crate::wording::comparison::{labels, show_difference, wrapped_label};
use crate::wording::shortened;

const WIDTH: i32 = 880;
const MARGIN: i32 = 18;
const TITLE_HEIGHT: i32 = 84;
const LABEL_WIDTH: i32 = 310;
/// How many letters fit in a line of a label.
const LABEL_LETTERS: usize = 32;
/// The room beside the end of a bar, for its figure.
const FIGURE_WIDTH: i32 = 80;
const LINE_HEIGHT: i32 = 20;
const BAR_HEIGHT: i32 = 20;
const GAP: i32 = 12;

struct Bar {
    /// The lines of its label.
    label: Vec<String>,
    difference: f64,
}

impl Bar {
    fn height(&self) -> i32 {
        self.label.len() as i32 * LINE_HEIGHT + GAP
    }
}

/// Returns the chart as SVG.
pub(crate) fn differences(comparison: &Comparison) -> Result<String, Error> {
    let bar = |(label, set): (String, _)| Bar {
        label: wrapped_label(&label, LABEL_LETTERS),
        difference: comparison.score_gap(set),
    };
    let mut bars: Vec<_> = labels(comparison).into_iter().zip(&comparison.sets).skip(1).map(bar).collect();
    bars.sort_by(|a, b| b.difference.total_cmp(&a.difference));
    let first = &comparison.sets[0];
    let what = if first.card.is_new() { "a game" } else { "from this card" };
    let title = format!("Points {what}, compared with {}", shortened(first.card.rules().name(), 36));
    let caveat =
        if comparison.sets.iter().any(|set| set.card.rules().assumes_reels()) { ", on assumed reels" } else { "" };
    let subtitle = format!("Best play under each rule set{caveat}. The line stands for {:.2}.", first.expected());
    draw(&title, &subtitle, &bars).map_err(cannot_draw)
}

fn draw(title: &str, subtitle: &str, bars: &[Bar]) -> Result<String, DrawError> {
    let bottom = TITLE_HEIGHT + bars.iter().map(Bar::height).sum::<i32>();
    let lowest = bars.iter().map(|bar| bar.difference).fold(0.0, f64::min);
    let highest = bars.iter().map(|bar| bar.difference).fold(0.0, f64::max);
    let left = MARGIN + LABEL_WIDTH + FIGURE_WIDTH;
    let scale = f64::from(WIDTH - MARGIN - FIGURE_WIDTH - left) / (highest - lowest).max(0.01);
    let x = |difference: f64| left + ((difference - lowest) * scale).round() as i32;
    let font = |size, side| ("sans-serif", size).into_font().color(&BLACK).pos(Pos::new(side, VPos::Center));

    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH as u32, (bottom + MARGIN) as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    area.draw_text(title, &font(24, HPos::Center), (WIDTH / 2, 30))?;
    area.draw_text(subtitle, &font(17, HPos::Center), (WIDTH / 2, 58))?;
    let mut top = TITLE_HEIGHT;
    for bar in bars {
        area.draw(&PathElement::new([(MARGIN, top), (WIDTH - MARGIN, top)], RGBColor(228, 228, 228)))?;
        for (line, y) in bar.label.iter().zip((top + (GAP + LINE_HEIGHT) / 2..).step_by(LINE_HEIGHT as usize)) {
            area.draw_text(line, &font(19, HPos::Left), (MARGIN, y))?;
        }
        let middle = top + bar.height() / 2;
        let end = x(bar.difference);
        let (colour, side, offset) =
            if bar.difference < 0.0 { (COLOURS[1], HPos::Right, -6) } else { (COLOURS[0], HPos::Left, 6) };
        let corners = [(x(0.0), middle - BAR_HEIGHT / 2), (end, middle + BAR_HEIGHT / 2)];
        area.draw(&Rectangle::new(corners, colour.filled()))?;
        area.draw_text(&show_difference(bar.difference), &font(19, side), (end + offset, middle))?;
        top += bar.height();
    }
    area.draw(&PathElement::new([(x(0.0), TITLE_HEIGHT), (x(0.0), bottom)], COLOURS[5]))?;
    area.present()?;
    drop(area);
    Ok(svg)
}
