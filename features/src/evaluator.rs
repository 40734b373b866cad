//! Scores positions in integers, at a search's speed.

mod exchange;
mod tables;

use shakmaty::{ByRole, Chess, Position};

use crate::attack_maps::AttackMaps;
use crate::kernel::{CodePath, Kernel, Simd, with_kernel};
use crate::model::Model;
use crate::network::{AccumulatorStack, Compiled, Network};
use crate::placement::Placement;
use tables::Tables;

/// A [`Model`] made ready for fast scoring.
#[derive(Debug)]
pub struct Evaluator {
    model: Model,
    simd: Simd,
    /// Only for a linear model that integers can hold.
    tables: Option<Tables>,
    exchange_values: ByRole<i32>,
}

/// Work that is compiled once for each instruction set.
pub trait KernelJob {
    /// What the work gives.
    type Output;

    /// Does the work.
    fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Self::Output;
}

impl Evaluator {
    /// Uses the fastest code path that the processor has.
    pub fn new(model: &Model) -> Self {
        Self::with(model, Simd::fastest())
    }

    /// Uses one code path, if the processor has it.
    pub fn on_path(model: &Model, path: CodePath) -> Option<Self> {
        Some(Self::with(model, Simd::on_path(path)?))
    }

    fn with(model: &Model, simd: Simd) -> Self {
        // Compiling takes some hundredths of a second, which the first search should not pay.
        model.network().map(Network::compiled);
        let is_linear = model.hidden_layer().is_none();
        Self {
            model: model.clone(),
            simd,
            tables: is_linear
                .then(|| with_kernel!(simd, |kernel| Tables::new(kernel, model)))
                .flatten(),
            exchange_values: exchange::values(model),
        }
    }

    /// The model that this scores with.
    pub fn model(&self) -> &Model {
        &self.model
    }

    /// The score in centipawns from White's side: [`Model::predict`], within rounding.
    pub fn score(&self, position: &Chess) -> i32 {
        self.integer_score(position).unwrap_or_else(|| self.model.predict(position).round() as i32)
    }

    /// The same by the vector kernels, unless the model or the position needs the slow, exact path.
    pub fn integer_score(&self, position: &Chess) -> Option<i32> {
        struct ScoreOne<'a>(&'a Placement);

        impl KernelJob for ScoreOne<'_> {
            type Output = Option<i32>;

            fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Option<i32> {
                let mut accumulators = AccumulatorStack::new(scorer.network, false);
                scorer.kernel.enable(
                    #[inline(always)]
                    || scorer.score(self.0, &AttackMaps::new(self.0), &mut accumulators, 0),
                )
            }
        }

        self.run(ScoreOne(&Placement::new(position.board(), position.turn())))
    }

    /// The centipawns that this model loses, on average, when a piece of each kind is taken off
    /// the board, by its linear weights. Exchanges are judged by these. The king's is 0.
    pub fn exchange_values(&self) -> ByRole<i32> {
        self.exchange_values
    }

    /// Runs `job` on this evaluator's code path.
    #[doc(hidden)]
    pub fn run<J: KernelJob>(&self, job: J) -> J::Output {
        let network = self.model.network().map(Network::compiled);
        with_kernel!(self.simd, |kernel| job.run(Scorer { evaluator: self, network, kernel }))
    }
}

/// An [`Evaluator`] with its instruction set known at compile time.
#[derive(Debug, Clone, Copy)]
pub struct Scorer<'a, K> {
    evaluator: &'a Evaluator,
    network: Option<&'a Compiled>,
    kernel: K,
}

impl<K: Kernel> Scorer<'_, K> {
    /// The instruction set.
    #[inline(always)]
    pub fn kernel(self) -> K {
        self.kernel
    }

    /// What a search needs for [`score`](Self::score).
    pub fn accumulators(self) -> AccumulatorStack {
        AccumulatorStack::new(self.network, true)
    }

    /// As [`Evaluator::score`], or none where only that can tell: for Shannon's terms, for gates,
    /// and for models and positions that could overflow the integers. `ply` is the position's
    /// distance from the root of the search.
    #[inline(always)]
    pub fn score(
        self,
        placement: &Placement,
        attacks: &AttackMaps,
        accumulators: &mut AccumulatorStack,
        ply: usize,
    ) -> Option<i32> {
        let kernel = self.kernel;
        if let Some(network) = self.network {
            return kernel.enable(
                #[inline(always)]
                || network.score(kernel, placement, accumulators, ply),
            );
        }
        let tables = self.evaluator.tables.as_ref()?;
        let centipawns = kernel.enable(
            #[inline(always)]
            || tables.score(kernel, placement, attacks),
        )?;
        Some((centipawns + 0.5_f64.copysign(centipawns)) as i32)
    }
}
