//! An even sample of each labeller's positions, drawn as they stream by.

use super::settings::Settings;
use crate::calibration::{SAMPLE, fit_scales, model_scores};
use crate::dataset::{Labellers, Record, unsettled};
use crate::solver::error::FitError;

#[derive(Default)]
pub(super) struct LabellerSamples([Sample; Record::LABELLERS]);

#[derive(Default)]
struct Sample {
    /// The records whose keys end in so many zeros, with those keys.
    zeros: u32,
    records: Vec<(u64, Record)>,
    offered: u64,
}

impl LabellerSamples {
    pub(super) fn offer(&mut self, key: u64, record: Record) {
        let Sample { zeros, records, offered } = &mut self.0[record.labeller()];
        *offered += u64::from(record.centipawns().is_some());
        if key.trailing_zeros() >= *zeros {
            records.push((key, record));
            if records.len() > 2 * SAMPLE {
                *zeros += 1;
                records.retain(|(key, _)| key.trailing_zeros() >= *zeros);
            }
        }
    }

    /// Gives `labellers` their scales, if there are several.
    pub(super) fn calibrate(
        &self,
        labellers: &mut Labellers,
        settings: &Settings,
    ) -> Result<(), FitError> {
        let mut counted = labellers.clone();
        for (labeller, sample) in counted.0.iter_mut().zip(&self.0) {
            labeller.positions = sample.offered;
        }
        if counted.present().len() < 2 {
            return Ok(());
        }
        let quiet = |sample: &Sample| -> Vec<Record> {
            let records = sample.records.iter().map(|&(_, record)| record);
            records.filter(|record| unsettled(&record.position()).is_none()).collect()
        };
        let samples: Vec<_> = self.0[..counted.0.len()].iter().map(quiet).collect();
        let yardstick = settings.yardstick.as_ref().unwrap_or(&settings.base);
        fit_scales(&mut counted, &model_scores(yardstick, &samples), settings.max_cp)?;
        for (labeller, counted) in labellers.0.iter_mut().zip(counted.0) {
            labeller.scale = counted.scale;
        }
        Ok(())
    }
}
