//! The `network` of a model file. Its tensors are little-endian 16-bit integers in Base64.
//!
//! A model with a network has `format` 3, `reach` features, and the field `"network": {"units":
//! 256, "outputs": "…", "inputs": "…"}`. There may be up to 1,024 units.
//!
//! | Tensor | Order | Unit |
//! |---|---|---|
//! | `inputs` | By input, then by hidden unit | A sum of 512 is an activation of 1 |
//! | `outputs` | By bucket, then the mover's units and the other side's. The bucket is (men − 1) / 4, rounded down | 8 is a centipawn. The limit is ±4,095 |
//!
//! An input's number is 64 × its group + its square, from a1 = 0, as the side that sums it sees the
//! board. In the groups below, *side* is 0 for that side's pieces and 1 for the other's.
//!
//! | Input | Group |
//! |---|---|
//! | Own square | *side* |
//! | Reached square | 2 + 13 × (7 × *side* + *way*) + *occupant*. The ways are pawn, knight, bishop, rook, queen, king and push, from 0. An occupant is 2 × its kind + its *side*, or 12 for none |
//! | X-rayed square | 184 + 3 × *side*, plus 0 for a bishop, 1 for a rook or 2 for a queen |

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::error::ModelError;
use crate::network::Network;

#[derive(Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
struct NetworkFile {
    units: usize,
    outputs: String,
    inputs: String,
}

pub(super) fn read(field: Value) -> Result<Network, ModelError> {
    let invalid = |text: String| ModelError::Invalid(format!("in \"network\": {text}"));
    let file: NetworkFile =
        serde_json::from_value(field).map_err(|error| invalid(error.to_string()))?;
    let unpack = |name: &str, text: String| {
        let bytes = BASE64_STANDARD.decode(text);
        let bytes = bytes.map_err(|error| invalid(format!("\"{name}\" is not Base64: {error}")))?;
        match bytes.as_chunks() {
            (pairs, []) => Ok(pairs.iter().copied().map(i16::from_le_bytes).collect()),
            _ => Err(invalid(format!("\"{name}\" ends in half a weight"))),
        }
    };
    Network::new(file.units, unpack("inputs", file.inputs)?, unpack("outputs", file.outputs)?)
}

pub(super) fn write(network: &Network) -> Value {
    let pack = |weights: &[i16]| {
        let pairs: Vec<[u8; 2]> = weights.iter().map(|weight| weight.to_le_bytes()).collect();
        BASE64_STANDARD.encode(pairs.as_flattened())
    };
    json!(NetworkFile {
        units: network.units(),
        outputs: pack(network.output_weights()),
        inputs: pack(network.input_weights()),
    })
}
