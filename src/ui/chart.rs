//! Charts, drawn as SVG.
//!
//! Horizontal positions are in percent and vertical positions are in pixels, with no `viewBox`. A chart
//! therefore fills any width, while its text stays the same size as the page's text.

use maud::{Markup, html};

/// The number of characters that fit along the bottom of a chart on a phone. Labels are skipped until the rest
/// fit.
const LETTERS_ACROSS: usize = 16;

pub struct Chart {
    pub title: String,
    /// A sentence that says what the axes and marks mean.
    pub legend: String,
    /// The height in pixels.
    pub height: f64,
    /// `across` holds the values at the left and right edges, and `up` holds the values at the bottom and the
    /// top.
    pub across: (f64, f64),
    pub up: (f64, f64),
    pub columns: Vec<(f64, String)>,
    pub rows: Vec<i32>,
    pub series: Vec<Series>,
}

#[derive(Default)]
pub struct Series {
    /// The CSS classes, from the style sheets, that set the series' color and weight.
    pub class: String,
    pub points: Vec<Point>,
    /// Whether the series is drawn as a line instead of as dots.
    pub is_joined: bool,
    /// A label that is written after the last point.
    pub label: Option<String>,
}

pub struct Point {
    pub across: f64,
    pub up: f64,
    /// The text that is shown when the pointer hovers over the dot.
    pub tip: String,
}

impl Chart {
    /// Builds a chart of pins. Its vertical axis is marked in round numbers that span every point.
    pub fn of_pins(title: &str, legend: &str, across: (f64, f64), series: Vec<Series>) -> Self {
        let pins = || series.iter().flat_map(|series| &series.points).map(|point| point.up as i32);
        let least = pins().min().unwrap_or(0);
        let most = pins().max().unwrap_or(0);
        let step = [5, 10, 20, 25].into_iter().find(|step| (most - least) / step < 5).unwrap_or(50);
        let bottom = least / step * step;
        let top = (most / step + 1) * step;
        Self {
            title: title.into(),
            legend: legend.into(),
            height: 200.0,
            across,
            up: (bottom.into(), top.into()),
            columns: Vec::new(),
            rows: (bottom..=top).step_by(step as usize).collect(),
            series,
        }
    }

    /// Draws the chart. `figures` is a table of the same numbers, or `None` if the page already shows them.
    pub fn figure(&self, figures: Option<Markup>) -> Markup {
        let widest = self.columns.iter().map(|(_, label)| label.chars().count()).max().unwrap_or(0).max(2);
        let every = (self.columns.len() * widest).div_ceil(LETTERS_ACROSS).max(1);
        let is_named =
            self.series.iter().filter_map(|series| series.label.as_ref()).any(|label| label.len() > 3);
        html! {
            figure.card.chart.named[is_named] {
                figcaption { h2 { (self.title) } p.hint { (self.legend) } }
                div.plot {
                    svg width="100%" height=(self.height) role="img" aria-label={ (self.title) ". " (self.legend) } {
                        @for &row in &self.rows {
                            @let y = self.y(row.into());
                            line.rule x1="0" x2="100%" y1=(y) y2=(y) {}
                            text.row x="-10" y=(y) { (row) }
                        }
                        @for (across, label) in self.columns.iter().rev().step_by(every) {
                            text.column x=(self.x(*across)) y=(self.height + 22.0) { (label) }
                        }
                        @for series in &self.series { (self.draw(series)) }
                    }
                }
                @if let Some(figures) = figures { details.no-print { summary { "The figures" } (figures) } }
            }
        }
    }

    fn draw(&self, series: &Series) -> Markup {
        let dotted = if series.is_joined { series.points.len().saturating_sub(1) } else { 0 };
        html! {
            g class={ "series " (series.class) } {
                @if series.is_joined {
                    @for (from, to) in series.points.iter().zip(series.points.iter().skip(1)) {
                        line x1=(self.x(from.across)) y1=(self.y(from.up)) x2=(self.x(to.across)) y2=(self.y(to.up)) {}
                    }
                }
                @for point in series.points.iter().skip(dotted) {
                    circle cx=(self.x(point.across)) cy=(self.y(point.up)) r="3.5" { title { (point.tip) } }
                }
                @if let Some((label, last)) = series.label.as_ref().zip(series.points.last()) {
                    text x="100%" dx="10" y=(self.y(last.up)) { (label) }
                }
            }
        }
    }

    fn x(&self, across: f64) -> String {
        format!("{:.1}%", 100.0 * share(across, self.across))
    }

    fn y(&self, up: f64) -> f64 {
        (self.height * (1.0 - share(up, self.up))).round()
    }
}

/// Returns how far along a range the value lies, from 0 to 1. If both ends of the range are equal, it returns
/// the middle.
fn share(value: f64, (from, to): (f64, f64)) -> f64 {
    if from == to { 0.5 } else { (value - from) / (to - from) }
}
