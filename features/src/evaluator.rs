//! Scores positions in integers, at a search's speed.

mod exchange;
mod tables;

use shakmaty::{ByRole, Chess, Position};

use crate::attack_maps::AttackMaps;
#[cfg(target_arch = "x86_64")]
use crate::kernel::{Avx2, Avx512};
use crate::kernel::{CodePath, Kernel, Portable};
use crate::model::Model;
use crate::placement::Placement;
use tables::Tables;

/// A [`Model`] made ready for fast scoring.
#[derive(Debug)]
pub struct Evaluator {
    model: Model,
    kernel: AnyKernel,
    /// None for a model that integers cannot hold, which is scored exactly and slowly.
    tables: Option<Tables>,
    exchange_values: ByRole<i32>,
}

#[derive(Debug, Clone, Copy)]
enum AnyKernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Work that is compiled once for each instruction set.
pub trait Job {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Self::Output;
}

impl Evaluator {
    /// Uses the fastest code path that the processor has.
    pub fn new(model: &Model) -> Self {
        let fastest = CodePath::available().pop().and_then(|path| Self::on_path(model, path));
        fastest.unwrap_or_else(|| Self::with::<Portable>(model, AnyKernel::Portable))
    }

    /// Uses one code path, if the processor has it.
    pub fn on_path(model: &Model, path: CodePath) -> Option<Self> {
        match path {
            CodePath::Portable => Some(Self::with::<Portable>(model, AnyKernel::Portable)),
            #[cfg(target_arch = "x86_64")]
            CodePath::Avx2 => Some(Self::with::<Avx2>(model, AnyKernel::Avx2(Avx2::detect()?))),
            #[cfg(target_arch = "x86_64")]
            CodePath::Avx512 => {
                Some(Self::with::<Avx512>(model, AnyKernel::Avx512(Avx512::detect()?)))
            }
            #[cfg(not(target_arch = "x86_64"))]
            CodePath::Avx2 | CodePath::Avx512 => None,
        }
    }

    fn with<K: Kernel>(model: &Model, kernel: AnyKernel) -> Self {
        Self {
            model: model.clone(),
            kernel,
            tables: Tables::new::<K>(model),
            exchange_values: exchange::values(model),
        }
    }

    /// The model that this scores with.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The score in centipawns from White's side: [`Model::predict`], within rounding.
    pub fn score(&self, position: &Chess) -> i32 {
        struct ScoreOne<'a>(&'a Placement);

        impl Job for ScoreOne<'_> {
            type Output = Option<i32>;

            fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Option<i32> {
                scorer.kernel.enable(
                    #[inline(always)]
                    || scorer.score(self.0, &AttackMaps::new(self.0)),
                )
            }
        }

        self.run(ScoreOne(&Placement::new(position.board(), position.turn())))
            .unwrap_or_else(|| self.model.predict(position).round() as i32)
    }

    /// The centipawns that this model loses, on average, when a piece of each kind is taken off
    /// the board. Exchanges are judged by these. The king's is 0.
    pub fn exchange_values(&self) -> ByRole<i32> {
        self.exchange_values
    }

    /// Runs `job` on this evaluator's code path.
    #[doc(hidden)]
    pub fn run<J: Job>(&self, job: J) -> J::Output {
        match self.kernel {
            AnyKernel::Portable => job.run(Scorer { evaluator: self, kernel: Portable }),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx2(kernel) => job.run(Scorer { evaluator: self, kernel }),
            #[cfg(target_arch = "x86_64")]
            AnyKernel::Avx512(kernel) => job.run(Scorer { evaluator: self, kernel }),
        }
    }
}

/// An [`Evaluator`] with its instruction set known at compile time.
#[derive(Debug, Clone, Copy)]
pub struct Scorer<'a, K> {
    evaluator: &'a Evaluator,
    kernel: K,
}

impl<K: Kernel> Scorer<'_, K> {
    /// The instruction set.
    #[inline(always)]
    pub fn kernel(self) -> K {
        self.kernel
    }

    /// As [`Evaluator::score`], or none where only that can tell: for Shannon's terms, and for
    /// models and positions that could overflow the integers.
    #[inline(always)]
    pub fn score(self, placement: &Placement, attacks: &AttackMaps) -> Option<i32> {
        self.evaluator.tables.as_ref()?.score(self.kernel, placement, attacks)
    }
}
