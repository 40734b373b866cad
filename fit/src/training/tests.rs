use std::fmt::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use elbowroom_features::training_support::Network;
use elbowroom_features::{CodePath, FeatureSet};
use elbowroom_games::{Options, Reader, Source};
use elbowroom_rules::fen;

use super::*;
use crate::dataset::random_records;

/// Ten centipawns for each man.
fn base() -> Model {
    let names = FeatureSet::Reach.weight_names();
    let weights = names.iter().map(|name| f64::from(u8::from(name.starts_with("own.")))).collect();
    Model::new(FeatureSet::Reach, 10.0, weights, Map::new()).unwrap()
}

/// Three units, each of which weighs the 64 inputs of a group alike but for a little noise. Their
/// sums mostly lie where the activation bends.
fn planted() -> Model {
    const UNITS: usize = 3;
    let mut random = fastrand::Rng::with_seed(2);
    let mut inputs = Vec::new();
    for _ in 0..Network::INPUTS / 64 {
        let shared = [(); UNITS].map(|()| random.i16(-4..=7));
        for _ in 0..64 {
            inputs.extend(shared.map(|weight| weight + random.i16(-1..=1)));
        }
    }
    let outputs = [2400, -2000, 1600, -2000, 2400, -1200].repeat(Network::BUCKETS);
    base().with_network(Network::new(UNITS, inputs, outputs).unwrap()).unwrap()
}

fn reader(positions: usize) -> Reader {
    let truth = Evaluator::new(&planted());
    let mut table = "fen,cp,game\n".to_owned();
    for (index, position) in
        random_records(4 * positions).iter().step_by(4).map(Record::position).enumerate()
    {
        writeln!(table, "{},{},{}", fen(&position), truth.score(&position), index / 50).unwrap();
    }
    let source = Source::Bytes { name: "planted.csv".into(), bytes: table.into_bytes().into() };
    Reader::new(vec![source], Options::default())
}

fn trained(reader: &Reader, settings: &Settings, checkpoint: Option<&Path>) -> Trained {
    let corpus = Corpus::read(reader, settings, &std::env::temp_dir()).unwrap();
    assert_eq!(corpus.is_streamed(), settings.memory < 2 * settings.working_bytes());
    train(&corpus, settings, checkpoint, &mut |_| ()).unwrap()
}

#[test]
fn a_planted_network_is_recovered_as_a_function() {
    let settings = Settings::new(base(), 32);
    let Trained { model, metrics, .. } = trained(&reader(160_000), &settings, None);
    let [network, linear] = [0, 1].map(|model| metrics[model].overall.r2_centipawns.unwrap());
    println!("held-out R² {network}, and {linear} without the network");
    assert!(network >= 0.97 && linear < 0.7, "{network} {linear}");
    assert_eq!(model.weights(), base().weights());
}

#[test]
fn every_code_path_trains_the_same_network() {
    let mut settings = Settings::new(base(), 40);
    settings.epochs = 1;
    let corpus = Corpus::read(&reader(3000), &settings, &std::env::temp_dir()).unwrap();
    let on_path = |path| {
        train::run(&corpus, &settings, Simd::on_path(path).unwrap(), None, &mut |_| ()).unwrap()
    };
    let portable = on_path(CodePath::Portable);
    assert!(CodePath::available().into_iter().all(|path| on_path(path) == portable));
}

#[test]
fn training_goes_on_from_the_network_of_its_base() {
    let reader = reader(3000);
    let r2 = |base| {
        let mut settings = Settings::new(base, 5);
        settings.epochs = 1;
        trained(&reader, &settings, None).metrics[0].overall.r2_centipawns.unwrap()
    };
    let [from_truth, from_nothing] = [planted(), base()].map(r2);
    assert!(from_truth > 0.95 && from_nothing < 0.9, "{from_truth} {from_nothing}");
}

#[test]
fn the_model_is_the_same_streamed_resumed_or_on_one_thread() {
    let reader = reader(3000);
    let folder = tempfile::tempdir().unwrap();
    let mut settings = Settings::new(base(), 3);
    settings.epochs = 3;
    let whole = trained(&reader, &settings, None).model;

    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert!(pool.install(|| trained(&reader, &settings, None)).model == whole);
    settings.memory = settings.working_bytes() + 10_000;
    assert!(trained(&reader, &settings, None).model == whole);

    let path = folder.path().join("state");
    let corpus = Corpus::read(&reader, &settings, folder.path()).unwrap();
    let killed = || train(&corpus, &settings, Some(&path), &mut |_| resume_unwind(Box::new(())));
    assert!(catch_unwind(AssertUnwindSafe(killed)).is_err());
    let mut epochs = Vec::new();
    let resumed = train(&corpus, &settings, Some(&path), &mut |at| epochs.push(at.epoch)).unwrap();
    assert!(resumed.model == whole && epochs == [2, 3]);

    settings.seed = 1;
    let refusal = train(&corpus, &settings, Some(&path), &mut |_| ()).unwrap_err().to_string();
    assert!(refusal.contains("other positions or settings"), "{refusal}");
    assert!(trained(&reader, &settings, None).model.to_json() != whole.to_json());
}
