//! Line charts, one under another in an SVG. Each line has its name at its end.

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::chart::{COLOURS, Failure};

const WIDTH: u32 = 880;
const HEIGHT: u32 = 380;
const NAME_WIDTH: u32 = 230;
const NAME_HEIGHT: i32 = 20;
const GREY: RGBColor = RGBColor(110, 110, 110);

pub(super) struct Panel {
    pub title: String,
    pub across: String,
    pub up: &'static str,
    /// No more than there are colours.
    pub lines: Vec<Line>,
    /// What the lines are set against: its name and its height.
    pub level: (String, f64),
}

pub(super) struct Line {
    pub name: String,
    /// There is at least one, and they go from left to right.
    pub points: Vec<(f64, f64)>,
    /// It is drawn dashed.
    pub mean: Option<f64>,
}

pub(super) fn draw(panels: &[Panel]) -> Result<String, Failure> {
    let mut svg = String::new();
    let area = SVGBackend::with_string(&mut svg, (WIDTH, HEIGHT * panels.len() as u32)).into_drawing_area();
    area.fill(&WHITE)?;
    panels.iter().zip(area.split_evenly((panels.len(), 1))).try_for_each(|(panel, part)| panel.draw(&area, &part))?;
    area.present()?;
    drop(area);
    Ok(svg)
}

fn span(numbers: impl Iterator<Item = f64>) -> (f64, f64) {
    numbers.fold((f64::INFINITY, f64::NEG_INFINITY), |(low, high), it| (low.min(it), high.max(it)))
}

impl Panel {
    fn draw(
        &self,
        whole: &DrawingArea<SVGBackend, Shift>,
        part: &DrawingArea<SVGBackend, Shift>,
    ) -> Result<(), Failure> {
        let points = || self.lines.iter().flat_map(|line| &line.points);
        let (left, right) = span(points().map(|it| it.0));
        let (low, high) = span(points().map(|it| it.1).chain([self.level.1]));
        let right = right.max(left + 1.0);
        let room = (0.08 * (high - low)).max(1.0);
        let mut chart = ChartBuilder::on(part)
            .caption(&self.title, ("sans-serif", 22))
            .margin(18)
            .margin_right(NAME_WIDTH)
            .x_label_area_size(52)
            .y_label_area_size(64)
            .build_cartesian_2d(left..right, low - room..high + room)?;
        let if_whole =
            |number: &f64| if number.fract() == 0.0 { format!("{:.0}", number + 0.0) } else { String::new() };
        chart
            .configure_mesh()
            .max_light_lines(0)
            .bold_line_style(RGBColor(228, 228, 228))
            .x_labels(15)
            .y_labels(8)
            .x_desc(&self.across)
            .y_desc(self.up)
            .x_label_formatter(&if_whole)
            .y_label_formatter(&if_whole)
            .label_style(("sans-serif", 17))
            .axis_desc_style(("sans-serif", 19))
            .draw()?;
        chart.draw_series(LineSeries::new([(left, self.level.1), (right, self.level.1)], GREY.stroke_width(1)))?;
        let mut names = vec![(chart.backend_coord(&(right, self.level.1)), &self.level.0, GREY)];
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
        names.sort_by_key(|((_, y), ..)| *y);
        let mut free = 0;
        for ((x, y), name, colour) in names {
            let style = ("sans-serif", 17).into_font().color(&colour).pos(Pos::new(HPos::Left, VPos::Center));
            whole.draw_text(name, &style, (x + 10, y.max(free)))?;
            free = y.max(free) + NAME_HEIGHT;
        }
        Ok(())
    }
}
