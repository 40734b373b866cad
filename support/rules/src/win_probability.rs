//! The curve from a score to an expected result.

/// The expected result, from 0 to 1, of a score in centipawns. The curve is Lichess's.
pub fn win_probability(centipawns: f64) -> f64 {
    1.0 / (1.0 + (-0.003_682_08 * centipawns).exp())
}
