//! The built-in models, which both programs accept by name wherever they accept a file.

use std::path::Path;
use std::sync::LazyLock;

use elbowroom_engine::Catalogue;
use elbowroom_features::{Model, ModelError};

/// The model that the engine plays unless it is given another.
pub const DEFAULT: &str = "adaptive";

/// The model that scores and explains a position unless another is given.
pub const EXPLAINER: &str = "reach";

/// These models, as the UCI engine takes them.
pub const CATALOGUE: Catalogue = Catalogue { default: DEFAULT, load };

/// The built-in models.
pub const NAMES: &[&str] =
    &["full", "reach", "blind", "six", "hand", "proposal", "shannon", "adaptive", "material"];

const FILES: [&[u8]; NAMES.len()] = [
    include_bytes!("../models/full.json"),
    include_bytes!("../models/reach.json"),
    include_bytes!("../models/blind.json"),
    include_bytes!("../models/six.json"),
    include_bytes!("../models/hand.json"),
    include_bytes!("../models/proposal.json"),
    include_bytes!("../models/shannon.json"),
    include_bytes!("../models/adaptive.json"),
    include_bytes!("../models/material.json"),
];

/// The model [`DEFAULT`], which is read when it is first asked for.
///
/// # Panics
/// Only if the program was built with a damaged copy of it.
pub fn player() -> &'static Model {
    static PLAYER: LazyLock<Model> = LazyLock::new(|| load(DEFAULT).expect("it is built in"));
    &PLAYER
}

/// The entry of [`NAMES`] that `name` is, in any letter case.
pub fn builtin(name: &str) -> Option<&'static str> {
    index_of(name).map(|index| NAMES[index])
}

fn index_of(name: &str) -> Option<usize> {
    NAMES.iter().position(|known| known.eq_ignore_ascii_case(name))
}

/// The built-in model of this name, or else the model in this file.
///
/// # Errors
/// When it is neither, or the file holds no valid model.
pub fn load(name_or_path: &str) -> Result<Model, ModelError> {
    if let Some(index) = index_of(name_or_path) {
        return Model::from_json(FILES[index]);
    }
    Model::read(Path::new(name_or_path)).map_err(|error| match error {
        ModelError::Unreadable { .. } if !name_or_path.contains(['.', '/', '\\']) => {
            ModelError::Invalid(format!("{error}; the built-in models are {}", NAMES.join(", ")))
        }
        error => error,
    })
}
