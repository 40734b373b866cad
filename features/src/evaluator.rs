//! Scores positions in integers, at a search's speed.

mod exchange;
mod gate_tables;
mod tables;

use shakmaty::{Board, ByColor, ByRole, Chess, Color, Position};

use crate::attack_maps::{AttackMaps, OPENING};
use crate::gates::counts::{Anchors, Counter, Counts, GateRow};
#[cfg(target_arch = "aarch64")]
use crate::kernel::Neon;
#[cfg(target_arch = "x86_64")]
use crate::kernel::{Avx2, Avx512};
use crate::kernel::{CodePath, Kernel, Portable};
use crate::model::Model;
use crate::placement::Placement;
use crate::sets::FeatureSet;
use gate_tables::GateTables;
pub use gate_tables::Trail;
use tables::Tables;

/// A [`Model`] made ready for fast scoring.
#[derive(Debug)]
pub struct Evaluator {
    model: Model,
    kernel: AnyKernel,
    /// None for a model that integers cannot hold, which is scored exactly and slowly.
    tables: Option<Tables>,
    gates: Option<GateTables>,
    exchange_values: ByRole<i32>,
}

#[derive(Debug, Clone, Copy)]
enum AnyKernel {
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon,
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
            #[cfg(target_arch = "aarch64")]
            CodePath::Neon => Some(Self::with::<Neon>(model, AnyKernel::Neon)),
            #[cfg(not(target_arch = "aarch64"))]
            CodePath::Neon => None,
        }
    }

    fn with<K: Kernel>(model: &Model, kernel: AnyKernel) -> Self {
        Self {
            model: model.clone(),
            kernel,
            tables: Tables::new::<K>(model),
            gates: model.gates().map(GateTables::new),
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
                Trail::single(scorer.evaluator.gates.as_ref(), |trail| {
                    scorer.kernel.enable(
                        #[inline(always)]
                        || scorer.score(self.0, &AttackMaps::new(self.0), trail, 0),
                    )
                })
            }
        }

        self.run(ScoreOne(&Placement::new(position.board(), position.turn())))
            .unwrap_or_else(|| self.model.predict(position).round() as i32)
    }

    /// Makes `row` the gates' inputs on `board`, and returns the score without gates. There is
    /// neither unless the model is of `reach`, and it and the position can be scored in integers.
    #[doc(hidden)]
    pub fn gate_row(&self, board: &Board, turn: Color, row: &mut GateRow) -> Option<f64> {
        struct CountOne<'a>(&'a Placement, &'a mut GateRow);

        impl Job for CountOne<'_> {
            type Output = Option<f64>;

            fn run<K: Kernel>(self, scorer: Scorer<'_, K>) -> Option<f64> {
                let (Self(placement, row), Scorer { evaluator, kernel }) = (self, scorer);
                let (tables, anchors) = (evaluator.tables.as_ref()?, Anchors::new());
                kernel.enable(
                    #[inline(always)]
                    || {
                        let (attacks, mut overlaps) = (AttackMaps::new(placement), Vec::new());
                        let mut counts = ByColor { white: Counts::NONE, black: Counts::NONE };
                        let counter = Counter::new(placement, &mut counts, &mut overlaps);
                        let score = tables.score_and_count(kernel, placement, &attacks, counter)?;
                        row.phase = attacks.phase as f32 / OPENING as f32;
                        row.fill(kernel, anchors, &counts, &overlaps);
                        Some(score)
                    },
                )
            }
        }

        let is_reach = self.model.features() == FeatureSet::Reach;
        is_reach.then(|| self.run(CountOne(&Placement::new(board, turn), row)))?
    }

    /// The centipawns that this model loses, on average, when a piece of each kind is taken off
    /// the board, gates apart. Exchanges are judged by these. The king's is 0.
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
            #[cfg(target_arch = "aarch64")]
            AnyKernel::Neon => job.run(Scorer { evaluator: self, kernel: Neon }),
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

    /// What a search needs for [`score`](Self::score).
    pub fn trail(self) -> Trail {
        Trail::new(self.evaluator.gates.as_ref())
    }

    /// As [`Evaluator::score`], or none where only that can tell: for Shannon's terms, and for
    /// models and positions that could overflow the integers. `ply` is the position's distance
    /// from the root of the search.
    #[inline(always)]
    pub fn score(
        self,
        placement: &Placement,
        attacks: &AttackMaps,
        trail: &mut Trail,
        ply: usize,
    ) -> Option<i32> {
        let (Self { evaluator, kernel }, tables) = (self, self.evaluator.tables.as_ref()?);
        let centipawns = match &evaluator.gates {
            None => kernel.enable(
                #[inline(always)]
                || tables.score(kernel, placement, attacks),
            ),
            Some(gates) => kernel.enable(
                #[inline(always)]
                || {
                    let counter = trail.counter(placement);
                    let linear = tables.score_and_count(kernel, placement, attacks, counter)?;
                    let [opening, ending] = gates.context(kernel, trail, placement, ply);
                    let phase = f64::from(attacks.phase) * (1.0 / f64::from(OPENING));
                    Some(linear + ending + phase * (opening - ending))
                },
            ),
        }?;
        Some((centipawns + 0.5_f64.copysign(centipawns)) as i32)
    }
}
