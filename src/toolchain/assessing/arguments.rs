//! The arguments that `fit`, `score` and `compare` share.

use anyhow::Context;
use elbowroom_features::FeatureSet;
use elbowroom_fit::dataset::{Dataset, FilterCounts, Labeller, Selection};
use elbowroom_fit::regression::capacity;
use elbowroom_games::Reader;
use indicatif::HumanCount;

use crate::inputs::{SampleArgs, counted, print_summary};
use crate::models;
use crate::terminal::{note, printable};

pub(crate) const MAX_CP: u16 = 1000;

#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub(crate) struct DataArgs {
    /// Leave out positions scored beyond this many centipawns
    #[arg(long, value_name = "CP", default_value_t = MAX_CP)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=32_000))]
    pub(crate) max_cp: u16,
    /// The memory to use, such as 800M or 16G. Past it, whole games are sampled; --gates reads from disk
    #[arg(long, value_name = "SIZE", default_value = "4G", value_parser = size)]
    pub(crate) memory: u64,
    #[command(flatten)]
    pub(crate) samples: SampleArgs,
}

impl DataArgs {
    /// As many positions as a fit of `features` can hold.
    pub(crate) fn selection(&self, features: FeatureSet) -> anyhow::Result<Selection> {
        let capacity = capacity(features, self.memory).context("--memory is too small")?;
        Ok(Selection::new(self.max_cp, capacity))
    }
}

/// Reads the usable positions, and says what was found and left out.
pub(crate) fn read(reader: &Reader, selection: &Selection) -> anyhow::Result<Dataset> {
    let mut dataset = Dataset::select(reader, selection)?;
    print_summary(dataset.summary());
    print_filter(dataset.filter());
    dataset.calibrate(models::player)?;
    print_labellers(&dataset.labellers());
    Ok(dataset)
}

pub(crate) fn print_labellers(labellers: &[Labeller]) {
    if labellers.len() < 2 {
        return;
    }
    note!(
        "The scores are from {} labellers. Each one's are divided by its scale:",
        labellers.len()
    );
    for Labeller { name, positions, scale, .. } in labellers {
        let name = name.as_deref().unwrap_or("one with no name");
        let scale = scale.map_or("unknown".to_owned(), |scale| format!("{scale:.2}"));
        note!("{scale:>11}  {}, {}", printable(name), counted(*positions, "position"));
    }
}

/// Says how many games were not measured.
pub(crate) fn print_seen(games: u64) {
    if games > 0 {
        note!("Left out {} that a model was fitted to.", counted(games, "game"));
    }
}

pub(crate) fn print_filter(filter: &FilterCounts) {
    let kept = HumanCount(filter.kept());
    let read = counted(filter.total(), "position");
    note!(
        "Kept {kept} of {read}{}",
        if filter.kept() < filter.total() { ". Left out:" } else { "." }
    );
    for (reason, count) in filter.iter() {
        note!("{:>11}  {}", HumanCount(count).to_string(), reason.description());
    }
}

/// Bytes, from a number with a decimal prefix. A bare number would be ambiguous.
fn size(text: &str) -> Result<u64, String> {
    let upper = text.trim().to_ascii_uppercase();
    let bare = upper.strip_suffix('B').unwrap_or(&upper);
    [('M', 1e6), ('G', 1e9), ('T', 1e12)]
        .into_iter()
        .find_map(|(prefix, bytes)| {
            Some(bare.strip_suffix(prefix)?.trim().parse::<f64>().ok()? * bytes)
        })
        .filter(|bytes| bytes.is_finite() && *bytes > 0.0)
        .map(|bytes| bytes as u64)
        .ok_or_else(|| "give a size such as 800M or 16G".to_owned())
}
