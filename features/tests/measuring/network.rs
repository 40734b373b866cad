use elbowroom_features::search_support::{AttackMaps, Kernel, KernelJob, Placement, Scorer};
use elbowroom_features::training_support::Network;
use elbowroom_features::{CodePath, Evaluator, FeatureSet, Model, read_fen};
use shakmaty::{Chess, Position};

use crate::{assert_context_sits_on_squares, crowded_and_plain_positions, random_model};

const FORMAT_3: &str = include_str!("format-3.json");

/// A network in which every weight matters, with scores of some hundreds.
fn network_model(units: usize, largest: i16) -> Model {
    let mut random = fastrand::Rng::with_seed(3);
    let mut draw = |count, most: i16| (0..count).map(|_| random.i16(-most..=most)).collect();
    let inputs = draw(Network::INPUTS * units, largest);
    let outputs = draw(Network::BUCKETS * 2 * units, 800);
    let network = Network::new(units, inputs, outputs).unwrap();
    random_model(FeatureSet::Reach).with_network(network).unwrap()
}

/// Scores positions in turn with one stack, at plies that say nothing true of them.
struct InTurn<'a>(&'a [Chess]);

impl KernelJob for InTurn<'_> {
    type Output = Vec<Option<i32>>;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Self::Output {
        let mut stack = scorer.accumulators();
        let mut random = fastrand::Rng::with_seed(1);
        let score = |position: &Chess| {
            let placement = Placement::new(position.board(), position.turn());
            let plies = if random.bool() { 4 } else { 200 };
            scorer.score(
                &placement,
                &AttackMaps::new(&placement),
                &mut stack,
                random.usize(..plies),
            )
        };
        self.0.iter().map(score).collect()
    }
}

#[test]
fn every_path_gives_the_exact_score_whatever_was_scored_before() {
    let positions = crowded_and_plain_positions();
    for units in [5, 32, 128, 200] {
        let model = network_model(units, 40);
        let portable = Evaluator::on_path(&model, CodePath::Portable).unwrap();
        let scores: Vec<_> = positions.iter().map(|at| Some(portable.score(at))).collect();
        for (position, score) in positions.iter().zip(&scores) {
            let error = model.predict(position) - f64::from(score.unwrap());
            assert!(error.abs() <= 1.0, "{position:?}: {error}");
        }
        assert!(scores.iter().any(|score| score.unwrap().abs() > 100));
        for path in CodePath::available() {
            let in_turn = Evaluator::on_path(&model, path).unwrap().run(InTurn(&positions));
            assert!(in_turn == scores, "{units} units on {path:?}");
        }
    }
}

#[test]
fn sums_that_could_leave_16_bits_are_made_exactly() {
    let model = network_model(8, i16::MAX);
    let evaluator = Evaluator::new(&model);
    for position in crowded_and_plain_positions().iter().step_by(3) {
        assert_eq!(evaluator.score(position), model.predict(position).round() as i32);
    }
}

#[test]
fn the_context_sits_on_squares_and_favours_neither_colour() {
    assert_context_sits_on_squares(&network_model(8, 40));
}

#[test]
fn a_position_and_its_mirror_image_score_alike() {
    let model = network_model(8, 40);
    let [east, west] =
        ["6k1/5ppp/8/3b4/8/1N6/P4P2/3R2K1 w - -", "1k6/ppp5/8/4b3/8/6N1/2P4P/1K2R3 w - -"]
            .map(|fen| model.predict(&read_fen(fen).unwrap()));
    assert!((east - west).abs() < 1e-9 && east.abs() > 1.0, "{east} {west}");
}

/// The file's one unit has a weight of 32 on each square that the side's own men stand on, 8 on each
/// empty one that its rooks reach, and 16 on each that they x-ray. The first bucket's outputs are
/// 4,000 for the mover and -1,600 for the other side.
#[test]
fn a_file_of_format_3_keeps_its_scores_and_reads_back_the_same() {
    let model = Model::from_json(FORMAT_3.as_bytes()).unwrap();
    let [white, black] = [2 * 32 + 12 * 8 + 16, 32].map(|sum| (f64::from(sum) / 512.0).powi(2));
    for (turn, score) in
        [("w", 500.0 * white - 200.0 * black), ("b", 200.0 * white - 500.0 * black)]
    {
        let position = read_fen(&format!("4k3/8/8/8/8/8/8/1K5R {turn} - -")).unwrap();
        assert!((model.predict(&position) - score).abs() < 1e-9, "{turn}");
    }
    for model in [model, network_model(33, 500)] {
        assert_eq!(Model::from_json(model.to_json().as_bytes()).unwrap(), model);
    }
}

#[test]
fn a_bad_network_is_refused_by_name() {
    for (good, bad, named) in [
        ("\"format\": 3", "\"format\": 1", "needs a \"format\" of 3"),
        ("\"reach\"", "\"full\"", "needs the features `reach`"),
        ("\"units\": 1", "\"units\": 2", "\"inputs\" has 12160 weights, and 2 units need 24320"),
        ("\"units\": 1", "\"units\": 0", "0 units"),
        ("\"units\": 1", "\"units\": 99999999999999999", "1 to 1024"),
        ("\"units\": 1", "\"units\": 1, \"biases\": [1]", "biases"),
        ("\"inputs\": \"", "\"inputs\": \"?", "\"inputs\" is not Base64"),
        ("\"inputs\": \"", "\"inputs\": \"AAAA", "half a weight"),
        ("\"outputs\": \"oA", "\"outputs\": \"oH", "beyond ±4095"),
    ] {
        let error = Model::from_json(FORMAT_3.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(named), "{bad}: {error}");
    }
}
