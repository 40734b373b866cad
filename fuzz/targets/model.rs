//! Model files. One that loads must score, and must survive being written.

#![no_main]

use elbowroom_features::{Evaluator, Model, read_fen};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(model) = Model::from_json(json) else { return };
    let position = read_fen("3r2k1/5ppp/8/3p4/3P4/1Q6/5PPP/3R2K1 w - - 0 1").unwrap();
    assert!(model.predict(&position).is_finite());
    Evaluator::new(&model).score(&position);
    Model::from_json(model.to_json().as_bytes()).unwrap();
});
