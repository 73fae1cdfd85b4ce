//! Draws line charts, one under another in an SVG.
//!
//! [`draw`] takes a [`Panel`] for each chart, and knows nothing of the game. Each line is labelled at its right end.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{COLOURS, DrawError};

const WIDTH: u32 = 880;
const HEIGHT: u32 = 380;
const NAME_WIDTH: u32 = 230;
const NAME_HEIGHT: i32 = 20;
const GREY: RGBColor = RGBColor(110, 110, 110);

pub(super) struct Panel {
    pub title: String,
    pub x_label: String,
    pub y_label: &'static str,
    /// There are no more lines than [`COLOURS`].
    pub lines: Vec<Line>,
    pub baseline: Baseline,
}

/// A horizontal line that the others are compared with, such as par.
pub(super) struct Baseline {
    pub name: String,
    pub y: f64,
}

pub(super) struct Line {
    pub name: String,
    /// There is at least one, and they go from left to right.
    pub points: Vec<(f64, f64)>,
    /// The height of a dashed line for the mean, if one is wanted.
    pub mean: Option<f64>,
}

pub(super) fn draw(panels: &[Panel]) -> Result<String, DrawError> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT * panels.len() as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    for (panel, part) in panels.iter().zip(area.split_evenly((panels.len(), 1))) {
        panel.draw(&area, &part)?;
    }
    area.present()?;
    drop(area);
    Ok(svg)
}

fn min_and_max(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), number| (low.min(number), high.max(number)))
}

impl Panel {
    fn draw(
        &self,
        whole: &DrawingArea<SVGBackend, Shift>,
        part: &DrawingArea<SVGBackend, Shift>,
    ) -> Result<(), DrawError> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let (left, right) = min_and_max(points().map(|&(x, _)| x));
        let (low, high) = min_and_max(points().map(|&(_, y)| y).chain([self.baseline.y]));
        let right = right.max(left + 1.0);
        let padding = (0.08 * (high - low)).max(1.0);
        let mut chart = ChartBuilder::on(part)
            .caption(&self.title, ("sans-serif", 22))
            .margin(18)
            .margin_right(NAME_WIDTH)
            .x_label_area_size(52)
            .y_label_area_size(64)
            .build_cartesian_2d(left..right, low - padding..high + padding)?;
        let if_whole =
            |number: &f64| if number.fract() == 0.0 { format!("{:.0}", number + 0.0) } else { String::new() };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228))
            .x_labels(15)
            .y_labels(8)
            .x_desc(&self.x_label)
            .y_desc(self.y_label)
            .x_label_formatter(&if_whole)
            .y_label_formatter(&if_whole)
            .label_style(("sans-serif", 17))
            .axis_desc_style(("sans-serif", 19))
            .draw()?;
        chart
            .draw_series(LineSeries::new([(left, self.baseline.y), (right, self.baseline.y)], GREY.stroke_width(1)))?;
        let mut names = vec![(chart.backend_coord(&(right, self.baseline.y)), &self.baseline.name, GREY)];
        for (Line { name, points, mean }, colour) in self.lines.iter().zip(COLOURS) {
            chart
                .draw_series(LineSeries::new(points.iter().copied(), colour.filled().stroke_width(2)).point_size(3))?;
            if let &Some(mean) = mean {
                chart.draw_series(DashedLineSeries::new(
                    [(left, mean), (right, mean)],
                    6,
                    5,
                    colour.stroke_width(2),
                ))?;
            }
            names.push((chart.backend_coord(&(right, mean.unwrap_or(points[points.len() - 1].1))), name, colour));
        }
        // A name that would overlap the one above it moves down.
        names.sort_by_key(|((_, y), ..)| *y);
        let mut next_free_y = 0;
        for ((x, y), name, colour) in names {
            let style = ("sans-serif", 17).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
            whole.draw_text(name, &style, (x + 10, y.max(next_free_y)))?;
            next_free_y = y.max(next_free_y) + NAME_HEIGHT;
        }
        Ok(())
    }
}
