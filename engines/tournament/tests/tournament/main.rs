//! Movements, Swiss pairing, boards, matches, victory points and rankings.

mod boards;
mod movements;
mod ranking;
mod swiss;
mod unfinished;
mod victory_points;

use gps_bridge::Points;

fn figures(points: [Points; 2]) -> [f64; 2] {
    points.map(Points::to_f64)
}
