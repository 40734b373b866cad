//! Migrates the checkpoint of a run that trained gates, to a model of format 2.
//!
//! The file is a line that names it, a hash of the run's data and settings, the pages and the steps
//! done, and then the weights and their two moments, all little-endian. The weights are on
//! standardised counts, whose means and spreads were those of the first training positions.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use elbowroom_features::training_support::Gates;
use elbowroom_features::{FeatureSet, Model, ModelError, Row};
use flate2::read::GzDecoder;
use sha2::Digest;
use shakmaty::Color;

use super::{Corpus, Settings, TrainingError};
use crate::dataset::Record;
use crate::rounding::significant;

const TITLE: &[u8] = b"elbowroom gates checkpoint 1\n";
/// The `shrink` of a run that was given none.
const SHRINK: f64 = 0.002;
/// The positions that gave the means and spreads.
const SAMPLE: usize = 1 << 16;
/// Those in which a side has more pieces than this, pawns aside, were left out.
const MAX_PIECES: usize = 10;
/// For each block of so many units, the file has two lines for each input and two of outputs.
const BLOCK: usize = 32;
/// The centipawns of an output of 1.
const OUTPUT_CENTIPAWNS: f64 = 100.0;

/// Whether the file at `path` is a checkpoint of gates.
pub fn holds_gates(path: &Path) -> bool {
    let mut title = [0; TITLE.len()];
    File::open(path).and_then(|mut file| file.read_exact(&mut title)).is_ok() && title == TITLE
}

/// The linear model that gates were trained on top of, unless their run named another.
///
/// # Errors
/// Only if the copy in this crate is damaged.
pub fn base_of_gates() -> Result<Model, ModelError> {
    let mut json = Vec::new();
    let packed = &include_bytes!("base-of-gates.json.gz")[..];
    GzDecoder::new(packed)
        .read_to_end(&mut json)
        .map_err(|it| ModelError::Invalid(it.to_string()))?;
    Model::from_json(&json)
}

/// The model that the checkpoint at `path` had come to.
///
/// # Errors
/// When the file is damaged, or its run had another corpus, other settings or another `shrink`.
pub fn recover_gates(
    path: &Path,
    corpus: &Corpus,
    settings: &Settings,
    shrink: Option<f64>,
) -> Result<Model, TrainingError> {
    let refusal = |cause: String| TrainingError::Checkpoint { path: path.to_owned(), cause };
    let bytes = fs::read(path).map_err(|cause| refusal(cause.to_string()))?;
    let Some(body) = bytes.strip_prefix(&header(corpus, settings, shrink)[..]) else {
        return Err(refusal("its gates were trained with other positions or settings".into()));
    };
    let inputs = Gates::input_names().len();
    let weights = settings.units.div_ceil(BLOCK) * (inputs + 1) * 2 * BLOCK;
    let numbers = body.get(2 * size_of::<u64>()..).unwrap_or_default();
    if numbers.len() != 3 * weights * size_of::<f32>() {
        return Err(refusal("it is damaged".into()));
    }
    let numbers = numbers.as_chunks().0;
    let standardiser = Standardiser::new(&corpus.load(&corpus.training()[0])?);

    let mut outputs = Vec::new();
    let mut integers = vec![0; 2 * settings.units * inputs];
    for unit in 0..settings.units {
        let pair = |line: usize| {
            let first = (unit / BLOCK * (inputs + 1) + line) * 2 * BLOCK + unit % BLOCK;
            [first, first + BLOCK].map(|place| f64::from(f32::from_le_bytes(numbers[place])))
        };
        let plain = standardiser.on_counts((0..inputs).map(pair));
        let largest = plain.as_flattened().iter().fold(1e-6_f64, |most, w| most.max(w.abs()));
        let scale = f64::from(Gates::MAX_WEIGHT) / largest;
        for (line, pair) in integers.chunks_exact_mut(2 * settings.units).zip(plain) {
            [line[unit], line[settings.units + unit]] = pair.map(|w| (w * scale).round() as i16);
        }
        outputs.push(pair(inputs).map(|worth| significant(worth * OUTPUT_CENTIPAWNS / scale, 7)));
    }
    Gates::new(outputs, integers)
        .and_then(|gates| settings.base.linear_part().with_gates(gates))
        .map_err(|error| refusal(error.to_string()))
}

fn header(corpus: &Corpus, settings: &Settings, shrink: Option<f64>) -> Vec<u8> {
    let mut described = settings.describe();
    if let Some(fields) = described.as_object_mut() {
        let before_epochs = fields.keys().take_while(|name| *name != "epochs").count();
        fields.shift_insert(before_epochs, "shrink".into(), shrink.unwrap_or(SHRINK).into());
    }
    let mut digest = corpus.digest().chain_update(described.to_string());
    for number in settings.base.weights().iter().chain([&settings.base.centipawns_per_unit()]) {
        digest.update(number.to_le_bytes());
    }
    [TITLE, &digest.finalize()].concat()
}

/// A standardised count is the count less its usual multiple of `own`, over its spread.
struct Standardiser {
    /// By input, that multiple and the inverse of that spread.
    terms: Vec<(f64, f64)>,
    own: usize,
    tempo: usize,
}

impl Standardiser {
    fn new(page: &[Record]) -> Self {
        let named = Gates::input_names().enumerate();
        let inputs: HashMap<_, _> =
            named.filter_map(|(input, name)| Some((name?, input))).collect();
        let [own, tempo] = ["own", "tempo"].map(|name| inputs[name]);
        let terms = FeatureSet::ReachBySquare.terms().iter();
        let of_term: Vec<_> = terms.map(|term| inputs.get(term.name.as_str()).copied()).collect();

        let mut squares = vec![0.0; Gates::input_names().len()];
        let mut products = squares.clone();
        let mut sides = 0.0_f64;
        let mut row = Row::default();
        for record in page.iter().take(SAMPLE) {
            let board = record.board();
            let pieces = |side| (board.by_color(side) & !board.pawns()).count();
            if Color::ALL.into_iter().any(|side| pieces(side) > MAX_PIECES) {
                continue;
            }
            for side in Color::ALL {
                FeatureSet::ReachBySquare.side_row(&record.position(), side, &mut row);
                for &(term, count) in &row.entries {
                    let Some(input) = of_term[usize::from(term)] else { continue };
                    squares[input] += f64::from(count).powi(2);
                    products[input] += f64::from(count) * board.by_color(side).count() as f64;
                }
                sides += 1.0;
            }
        }
        let term = |(input, name): (usize, Option<&str>)| {
            let is_centred = input != own && input != tempo;
            let multiple = if is_centred { products[input] / squares[own].max(1.0) } else { 0.0 };
            let variance = (squares[input] - multiple * products[input]) / sides.max(1.0);
            (multiple, name.map_or(0.0, |_| variance.max(1.0).sqrt().recip()))
        };
        Self { terms: Gates::input_names().enumerate().map(term).collect(), own, tempo }
    }

    /// Turns one unit's weights, on a side's own counts and on the other side's, into those on
    /// the counts themselves.
    fn on_counts(&self, standardised: impl Iterator<Item = [f64; 2]>) -> Vec<[f64; 2]> {
        let scaled = standardised.zip(&self.terms);
        let mut plain: Vec<_> = scaled.map(|(pair, term)| pair.map(|w| w * term.1)).collect();
        for half in 0..2 {
            let centring = plain.iter().zip(&self.terms).map(|(pair, term)| pair[half] * term.0);
            plain[self.own][half] -= centring.sum::<f64>();
        }
        plain[self.tempo][1] = -plain[self.tempo][0];
        plain
    }
}
