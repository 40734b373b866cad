use elbowroom_features::search_support::{AttackMaps, Job, Kernel, Placement, Scorer};
use elbowroom_features::training_support::{GateRow, Gates};
use elbowroom_features::{CodePath, Evaluator, FeatureSet, Model, read_fen};
use shakmaty::{Chess, Color, Position};

use crate::{colour_mirror, random_model, random_positions};

const FORMAT_2: &str = include_str!("format-2.json");

/// Gates in which every weight matters, with a context of some hundreds.
fn gated_model(units: usize, largest: i16) -> Model {
    let mut random = fastrand::Rng::with_seed(3);
    let mut weights = Vec::new();
    for name in Gates::input_names() {
        let mut half = || -> Vec<i16> {
            (0..units).map(|_| name.map_or(0, |_| random.i16(-largest..=largest))).collect()
        };
        let (own, other) = (half(), half());
        let other = if name == Some("tempo") { own.iter().map(|w| -w).collect() } else { other };
        weights.extend([own, other].concat());
    }
    let mut output = || (random.f64() - 0.5) * 4.0 / f64::from(largest);
    let outputs = (0..units).map(|_| [output(), output()]).collect();
    random_model(FeatureSet::Reach).with_gates(Gates::new(outputs, weights).unwrap()).unwrap()
}

/// The positions of random games, and of some that start with nine queens or knights a side.
fn positions() -> Vec<Chess> {
    let (mut positions, mut random) = (random_positions(6), fastrand::Rng::with_seed(5));
    for fen in [
        "kqqqq3/qqqqq3/pp6/8/8/6PP/3QQQQQ/3QQQQK w - -",
        "knnnn3/nnnnn3/8/8/8/8/3NNNNN/3NNNNK w - -",
        "kqqqqr2/qqqqqr2/pp6/8/8/6PP/2BQQQQQ/2BQQQQK w - -",
    ] {
        let mut position = read_fen(fen).unwrap();
        for _ in 0..60 {
            positions.push(position.clone());
            let Some(step) = random.choice(position.legal_moves()) else { break };
            position.play_unchecked(step);
        }
    }
    positions
}

/// Scores positions in turn with one trail, at plies that say nothing true of them.
struct InTurn<'a>(&'a [Chess]);

impl Job for InTurn<'_> {
    type Output = Vec<Option<i32>>;

    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Self::Output {
        let (mut trail, mut random) = (scorer.trail(), fastrand::Rng::with_seed(1));
        let score = |position: &Chess| {
            let placement = Placement::new(position.board(), position.turn());
            scorer.score(&placement, &AttackMaps::new(&placement), &mut trail, random.usize(..40))
        };
        self.0.iter().map(score).collect()
    }
}

#[test]
fn every_path_gives_the_exact_score_whatever_was_scored_before() {
    let positions = positions();
    for (units, largest) in [(5, 100), (32, 6000), (40, 6000)] {
        let model = gated_model(units, largest);
        let portable = Evaluator::on_path(&model, CodePath::Portable).unwrap();
        let scores: Vec<i32> = positions.iter().map(|position| portable.score(position)).collect();
        for (position, &score) in positions.iter().zip(&scores) {
            assert!((model.predict(position) - f64::from(score)).abs() <= 2.0, "{position:?}");
        }
        for path in CodePath::available() {
            let in_turn = Evaluator::on_path(&model, path).unwrap().run(InTurn(&positions));
            for ((found, score), position) in in_turn.into_iter().zip(&scores).zip(&positions) {
                assert_eq!(found, Gates::can_count(position.board()).then_some(*score), "{path:?}");
            }
        }
    }
}

#[test]
fn the_context_sits_on_squares_and_favours_neither_colour() {
    let model = gated_model(8, 1000);
    for position in positions().iter().step_by(7) {
        let (context, (squares, tempo)) =
            (model.context(position), model.context_squares(position));
        let sum: f64 = squares.iter().map(|square| square.centipawns).sum();
        assert!((sum + tempo - context).abs() < 1e-6, "{position:?}");
        assert!((model.context(&colour_mirror(position)) + context).abs() < 1e-6);
        assert!((model.breakdown(position).context - context).abs() < 1e-9);
    }
}

#[test]
fn a_trainer_sees_the_counts_of_reach() {
    let (evaluator, mut row) =
        (Evaluator::new(&random_model(FeatureSet::Reach)), GateRow::default());
    let (names, terms): (Vec<_>, _) = (Gates::input_names().collect(), FeatureSet::Reach.terms());
    let mut whole = elbowroom_features::Row::default();
    for position in positions().iter().filter(|p| Gates::can_count(p.board())).step_by(5) {
        evaluator.gate_row(position.board(), position.turn(), &mut row).unwrap();
        let mut leads = std::collections::BTreeMap::<&str, i32>::new();
        for side in Color::ALL {
            for (&input, &count) in row.inputs[side].iter().zip(&row.counts[side]) {
                let Some(name) = names[usize::from(input)] else { continue };
                *leads.entry(name).or_default() += side.fold_wb(1, -1) * i32::from(count);
            }
        }
        FeatureSet::Reach.row(position, &mut whole);
        for &(term, count) in &whole.entries {
            let name = terms[usize::from(term)].name.as_str();
            if names.contains(&Some(name)) {
                assert_eq!(leads.remove(name).unwrap_or(0), i32::from(count), "{name}");
            }
        }
        assert!(leads.values().all(|&lead| lead == 0), "{leads:?}");
    }
}

#[test]
fn a_file_of_format_2_keeps_its_scores_and_reads_back_the_same() {
    let model = Model::from_json(FORMAT_2.as_bytes()).unwrap();
    // With so few men the phase is 0. White's units sum to 60 - 20 + 8 and 1 + 5, Black's to
    // 30 - 40 - 8 and 2.
    let position = read_fen("4k3/8/8/8/8/8/8/1K5R w - -").unwrap();
    let context = 0.25 * 48.0 - 2.0 * 6.0 + 2.0 * 2.0;
    assert!((model.predict(&position) - (15.0 + 10.0 + context)).abs() < 0.2);
    for model in [model, gated_model(33, 500)] {
        assert_eq!(Model::from_json(model.to_json().as_bytes()).unwrap(), model);
    }
}

#[test]
fn bad_gates_are_refused_by_name() {
    for (good, bad, named) in [
        ("\"format\": 2", "\"format\": 1", "needs a \"format\" of 2"),
        ("rook.empty.h2", "rook.h2", "no input is called \"rook.h2\""),
        ("rook.empty.h2", "tempo", "\"tempo\" is given twice"),
        ("[-8, 0]", "[8, 0]", "would be a bias"),
        ("[0, 5]", "[0, 5, 1]", "3 weights"),
        ("[0, 5]", "[0, 20000]", "20000"),
        ("[0, 5]", "[0, 0.5]", "line 11"),
        ("0.25", "1e9", "unit 0"),
        ("\"outputs\"", "\"biases\": [1, 1], \"outputs\"", "biases"),
    ] {
        let error = Model::from_json(FORMAT_2.replace(good, bad).as_bytes()).unwrap_err();
        assert!(error.to_string().contains(named), "{bad}: {error}");
    }
}

#[test]
fn gates_that_could_overflow_are_refused() {
    let all = |weight: i16| {
        let used = Gates::input_names().map(|name| name.is_some_and(|name| name != "tempo"));
        Gates::new(vec![[1.0; 2]], used.flat_map(|used| [i16::from(used) * weight; 2]).collect())
    };
    assert!(all(Gates::MAX_WEIGHT).unwrap_err().to_string().contains("unit 0 could overflow"));
    let largest = (0..Gates::MAX_WEIGHT).step_by(500).take_while(|&w| all(w).is_ok()).last();
    let model = random_model(FeatureSet::Reach).with_gates(all(largest.unwrap()).unwrap()).unwrap();
    let evaluator = Evaluator::new(&model);
    for position in positions() {
        assert!((model.predict(&position) - f64::from(evaluator.score(&position))).abs() <= 2.0);
    }
}

/// The premise of the bound on a unit's sum.
#[test]
fn no_count_passes_what_the_bound_allows_for() {
    let (evaluator, mut row) =
        (Evaluator::new(&random_model(FeatureSet::Reach)), GateRow::default());
    let inputs = 0..Gates::input_names().len();
    let allowed = |only| Gates::bound(|input| [f64::from(u8::from(input == only)), 0.0]);
    let allowed: Vec<f64> = inputs.map(allowed).collect();
    for position in positions().iter().filter(|position| Gates::can_count(position.board())) {
        evaluator.gate_row(position.board(), position.turn(), &mut row).unwrap();
        for side in Color::ALL {
            let mut left = allowed.clone();
            for (&input, &count) in row.inputs[side].iter().zip(&row.counts[side]) {
                left[usize::from(input)] -= f64::from(count.abs());
            }
            assert!(left.iter().all(|&left| left >= 0.0), "{position:?}");
        }
    }
}
