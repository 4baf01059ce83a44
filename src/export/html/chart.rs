//! The geometry of a chart with two logarithmic axes. `chart.html` draws it.

use askama::Template;

const LEFT: f64 = 70.0;
const RIGHT: f64 = 520.0;
const TOP: f64 = 16.0;
const PLOT_HEIGHT: f64 = 230.0;
const LINE_HEIGHT: f64 = 19.0;

/// A logarithmic axis from one power of its base to another.
pub(super) struct Axis {
    title: String,
    base: f64,
    powers: (i32, i32),
    label: fn(f64) -> String,
}

/// A named point, or a line through several.
pub(super) struct Series {
    pub(super) label: String,
    pub(super) values: Vec<(f64, f64)>,
    /// It ends in a failure.
    pub(super) is_out: bool,
    /// It lies on the lowest line beside others, and so gets a lane of its own below that.
    pub(super) needs_a_lane: bool,
}

struct Drawn {
    label: String,
    points: Vec<(f64, f64)>,
    end: (f64, f64),
    label_y: f64,
    is_out: bool,
}

#[derive(Template)]
#[template(path = "chart.html")]
pub(super) struct Chart {
    titles: [String; 2],
    /// Each is a position and its label.
    x_ticks: Vec<(f64, String)>,
    y_ticks: Vec<(f64, String)>,
    series: Vec<Drawn>,
    /// The lanes lie between the plot and this.
    bottom: f64,
    height: f64,
}

impl Axis {
    pub(super) fn over(
        values: impl Iterator<Item = f64> + Clone,
        base: f64,
        title: &str,
        label: fn(f64) -> String,
    ) -> Self {
        let low = values.clone().fold(f64::MAX, f64::min).max(1.0).log(base).floor() as i32;
        let high = values.fold(1.0, f64::max).log(base).ceil() as i32;
        Self {
            title: title.to_owned(),
            base,
            powers: (low.min(high), high.max(low.min(high) + 1)),
            label,
        }
    }

    /// From 0 to 1.
    fn share(&self, value: f64) -> f64 {
        (value.max(1.0).log(self.base) - f64::from(self.powers.0))
            / f64::from(self.powers.1 - self.powers.0)
    }

    fn ticks(&self, place: impl Fn(f64) -> f64) -> Vec<(f64, String)> {
        let powers = (self.powers.0..=self.powers.1)
            .step_by((self.powers.1 - self.powers.0) as usize / 8 + 1);
        powers
            .map(|power| self.base.powi(power))
            .map(|value| (place(value), (self.label)(value)))
            .collect()
    }
}

impl Chart {
    pub(super) fn new(across: Axis, up: Axis, all: Vec<Series>) -> Self {
        let x = |value: f64| (LEFT + (RIGHT - LEFT) * across.share(value)).round();
        let y = |value: f64| (TOP + PLOT_HEIGHT * (1.0 - up.share(value))).round();
        let mut series = Vec::new();
        let mut bottom = TOP + PLOT_HEIGHT;
        for Series { label, values, is_out, needs_a_lane } in all {
            bottom += if needs_a_lane { LINE_HEIGHT } else { 0.0 };
            let points: Vec<(f64, f64)> = values
                .iter()
                .map(|value| (x(value.0), if needs_a_lane { bottom } else { y(value.1) }))
                .collect();
            let Some(&end) = points.last() else { continue };
            series.push(Drawn { label, points, end, label_y: end.1, is_out });
        }
        let lowest_label = spread_labels(&mut series);
        bottom += if bottom > TOP + PLOT_HEIGHT { LINE_HEIGHT / 2.0 } else { 0.0 };
        let x_ticks = across.ticks(x);
        let y_ticks = up.ticks(y);
        let height = (bottom + 46.0).max(lowest_label + LINE_HEIGHT);
        Self { titles: [across.title, up.title], x_ticks, y_ticks, series, bottom, height }
    }
}

/// The labels stand in one column beside the plot, each as near to its point as the others allow.
/// Returns the lowest.
fn spread_labels(series: &mut [Drawn]) -> f64 {
    let mut order: Vec<&mut Drawn> = series.iter_mut().collect();
    order.sort_by(|a, b| a.label_y.total_cmp(&b.label_y));
    let mut limit = f64::MAX;
    for one in order.iter_mut().rev() {
        one.label_y = one.label_y.min(limit);
        limit = one.label_y - LINE_HEIGHT;
    }
    limit = TOP - LINE_HEIGHT;
    for one in order {
        one.label_y = one.label_y.max(limit + LINE_HEIGHT);
        limit = one.label_y;
    }
    limit
}
