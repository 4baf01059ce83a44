//! Places the strategies on a chart of path length against work done.

use crate::record::EntrantResults;

const LEFT: f64 = 64.0;
const RIGHT: f64 = 560.0;
const TOP: f64 = 16.0;
const BOTTOM: f64 = 260.0;
const LABEL_HEIGHT: f64 = 17.0;
const LETTER_WIDTH: f64 = 7.2;

#[derive(Default)]
pub(super) struct Point {
    pub(super) label: String,
    pub(super) steps: u64,
    /// Its total length over the optimum's, on the mazes that it solved.
    pub(super) ratio: f64,
    pub(super) x: f64,
    pub(super) y: f64,
    pub(super) label_y: f64,
}

pub(super) struct Chart {
    pub(super) points: Vec<Point>,
    /// Each is a position and its label.
    pub(super) x_ticks: Vec<(f64, String)>,
    pub(super) y_ticks: Vec<(f64, String)>,
}

fn point(results: &EntrantResults<'_>) -> Option<Point> {
    let standing = results.standing.filter(|standing| standing.solved > 0)?;
    let solvable = results.attempts.iter().filter(|(maze, _)| maze.optimum.is_some());
    let steps =
        solvable.map(|(_, attempt)| attempt.steps).try_fold(0_u64, |sum, steps| Some(sum.saturating_add(steps?)))?;
    let mut label = standing.entrant.to_string();
    if standing.solved < standing.mazes {
        label += &format!(" ({}/{} solved)", standing.solved, standing.mazes);
    }
    let shortest = standing.total_length.beyond(standing.excess);
    let ratio = standing.total_length.value().max(1.0) / shortest.value().max(1.0);
    Some(Point { label, steps: steps.max(1), ratio, ..Point::default() })
}

/// Writes a power of ten as 1, 10, 100, 1k and so on.
fn power_label(power: u32) -> String {
    format!("{}{}", 10_u32.pow(power % 3), ["", "k", "M", "G", "T", "P", "E"][power as usize / 3 % 7])
}

impl Chart {
    /// Both axes are logarithmic. `None` with fewer than two strategies that count their steps.
    pub(super) fn of(entrants: &[&EntrantResults<'_>]) -> Option<Self> {
        let mut points: Vec<Point> = entrants.iter().filter_map(|results| point(results)).collect();
        if points.len() < 2 {
            return None;
        }
        let powers = points.iter().map(|point| point.steps.ilog10());
        let (low, high) = (powers.clone().min()?, powers.max()? + 1);
        let doublings = points.iter().map(|point| point.ratio.log2()).fold(1.0, f64::max).ceil();
        let x = |power: f64| (LEFT + (RIGHT - LEFT) * (power - f64::from(low)) / f64::from(high - low)).round();
        let y = |doubling: f64| (BOTTOM - (BOTTOM - TOP) * doubling / doublings).round();
        for point in &mut points {
            (point.x, point.y) = (x((point.steps as f64).log10()), y(point.ratio.log2()));
        }
        spread_labels(&mut points);
        let x_ticks = (low..=high).map(|power| (x(power.into()), power_label(power))).collect();
        let y_ticks = (0..=doublings as u32)
            .step_by(doublings as usize / 6 + 1)
            .map(|doubling| (y(doubling.into()), format!("{}×", 2_f64.powi(doubling as i32))))
            .collect();
        Some(Self { points, x_ticks, y_ticks })
    }
}

/// The exact strategies all lie on one line, so their labels are stacked above it, right to left.
fn spread_labels(points: &mut [Point]) {
    points.sort_by(|a, b| b.x.total_cmp(&a.x));
    for index in 0..points.len() {
        let (placed, rest) = points.split_at_mut(index);
        let point = &mut rest[0];
        let reach = point.x + 16.0 + LETTER_WIDTH * point.label.len() as f64;
        let is_clear = |y: &f64| {
            placed.iter().all(|other| {
                other.x > reach
                    || (other.label_y - y).abs() >= LABEL_HEIGHT && (other.y - y).abs() >= LABEL_HEIGHT / 2.0
            })
        };
        let upwards =
            (0..).map(|lift| point.y.min(BOTTOM - 14.0) - 4.0 * f64::from(lift)).take_while(|y| *y >= TOP - 6.0);
        point.label_y =
            upwards.chain((1..60).map(|drop| point.y + 4.0 * f64::from(drop))).find(is_clear).unwrap_or(point.y);
    }
    points.reverse();
}
