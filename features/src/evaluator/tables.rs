//! A model's weights as integers, with each map summed for every place of its king.

use arrayvec::ArrayVec;
use shakmaty::{Bitboard, ByColor, Color, Square};

use crate::attack_maps::{AttackMaps, OPENING};
use crate::kernel::{Kernel, MapWeights};
use crate::layout::Map;
use crate::model::Model;
use crate::placement::Placement;
use crate::sets::FeatureSet;
use crate::sink::{Sink, Source};

/// Integer scoring allows for this many pieces a side, the king included and pawns not.
const MAX_PIECES: usize = 10;
/// Room for any feature set. Fixed sizes let the compiler drop the bounds checks.
const MAX_SLOTS: usize = 1024;
const MAX_MAPS: usize = 40;
/// Room for the maps that one side can earn, with [`MAX_PIECES`] pieces.
const MAX_EARNED: usize = 96;

/// A tally is kept in this many parts of a centipawn.
const TALLY_SCALE: f64 = 1024.0;
/// With a thousand counts of at most this much, a total stays within 32 bits.
const MAX_TALLY_CENTIPAWNS: f64 = 2000.0;
/// A map is kept in as many parts of a centipawn as cannot overflow, within this range.
const MAP_SCALES: (f64, f64) = (8.0, 256.0);

#[derive(Debug)]
pub(super) struct Tables {
    features: FeatureSet,
    /// The opening weight times 2^32, plus the ending weight.
    slots: Box<[i64; MAX_SLOTS]>,
    /// By side, then by the square of the map's king, then by map.
    maps: Vec<[MapWeights; MAX_MAPS]>,
    centipawns_per_map_unit: f64,
}

impl Tables {
    pub(super) fn new<K: Kernel>(_: K, model: &Model) -> Option<Self> {
        let features = model.features();
        let layout = model.features().layout();
        let mut slots = Box::new([0; MAX_SLOTS]);
        for (index, term) in layout.slots.iter().enumerate() {
            let worth = term.map_or([0.0; 2], |term| model.centipawns(term));
            if worth.iter().any(|worth| worth.abs() > MAX_TALLY_CENTIPAWNS) {
                return None;
            }
            let [opening, ending] = worth.map(|worth| (worth * TALLY_SCALE).round() as i64);
            slots[index] = (opening << 32) + ending;
        }
        let scale = map_scale(model);
        if features.needs_rules() || scale < MAP_SCALES.0 {
            return None;
        }

        let blank = K::arrange(&[[0; 2]; 64]);
        let mut maps = vec![[blank; MAX_MAPS]; if layout.maps.is_empty() { 1 } else { 128 }];
        for (index, &map) in layout.maps.iter().enumerate() {
            // Black's view is White's turned over, and a king on files a-d is one on e-h mirrored.
            for king in Bitboard::EAST {
                let weights = Square::ALL.map(|target| {
                    worth(model, map, king, target).map(|worth| (worth * scale).round() as i16)
                });
                for (side, flip) in [(1, 0), (1, 7), (0, 56), (0, 63)] {
                    let flipped = std::array::from_fn(|target| weights[target ^ flip]);
                    let place = side * 64 + (king as usize ^ flip);
                    maps[place][index] = K::arrange(&flipped);
                }
            }
        }
        Some(Self { features, slots, maps, centipawns_per_map_unit: 1.0 / scale })
    }

    /// The unrounded score, unless a side has too many pieces.
    #[inline(always)]
    pub(super) fn score<K: Kernel>(
        &self,
        kernel: K,
        placement: &Placement,
        attacks: &AttackMaps,
    ) -> Option<f64> {
        let pieces = !placement.by_role.pawn;
        if (placement.by_color.white & pieces)
            .count()
            .max((placement.by_color.black & pieces).count())
            > MAX_PIECES
        {
            return None;
        }
        let near = |side: Color, king: Color| {
            &self.maps[(side as usize * 64 + placement.king(king) as usize) & (self.maps.len() - 1)]
        };
        let mut earned = ArrayVec::new();
        let mut adder = Adder {
            kernel,
            tables: self,
            near_enemy_king: ByColor::new_with(|side| near(side, !side)),
            near_own_king: ByColor::new_with(|side| near(side, side)),
            shares: [attacks.phase as i16, (OPENING - attacks.phase) as i16],
            tallies: 0,
            white_maps: 0,
            sum: kernel.zero(),
            earned: &mut earned,
        };
        self.features.walk(placement, attacks, &mut adder);
        let opening = (adder.tallies + (1 << 31)) >> 32;
        let ending = i64::from(adder.tallies as i32);
        let [opening_share, ending_share] = adder.shares.map(i64::from);
        let tallies = (opening * opening_share + ending * ending_share) as f64 / TALLY_SCALE;
        let maps = f64::from(adder.white_maps - adder.sum_maps()) * self.centipawns_per_map_unit;
        Some((tallies + maps) * (1.0 / f64::from(OPENING)))
    }
}

/// What White earns from `map` on `target`, in the opening and in the ending.
fn worth(model: &Model, map: Map, king: Square, target: Square) -> [f64; 2] {
    let mut sums = [0.0; 2];
    map.for_each_term(Color::White, king, target, |term, count| {
        for (sum, centipawns) in sums.iter_mut().zip(model.centipawns(term)) {
            *sum += f64::from(count) * centipawns;
        }
    });
    sums
}

/// The finest scale at which one side's total on one square always fits an `i16`.
fn map_scale(model: &Model) -> f64 {
    let layout = model.features().layout();
    let by_kind = layout.maps.iter().any(|map| layout.terms[map.plain].role.is_some());
    let mut largest_total = 0.0_f64;
    for target in Bitboard::EAST {
        // A piece earns one map on a square. A map of pawns, or of the whole side, counts once;
        // where pawns share the pieces' maps, they can reach a square three ways.
        let mut once = 0.0;
        let mut per_piece = 0.0_f64;
        for &map in &layout.maps {
            // The two kings may mirror the board differently.
            let targets = [target, target.flip_horizontal()];
            let places = Bitboard::EAST.into_iter().flat_map(|king| targets.map(|at| (king, at)));
            let worths = places.flat_map(|(king, target)| worth(model, map, king, target));
            let largest = worths.fold(0.0_f64, |largest, worth| largest.max(worth.abs()));
            let role = layout.terms[map.plain].role;
            if by_kind && role.is_none_or(|r| r == shakmaty::Role::Pawn) {
                once += largest;
            } else {
                per_piece = per_piece.max(largest);
            }
        }
        let reachers = MAX_PIECES + if by_kind { 0 } else { 4 };
        largest_total = largest_total.max(once + per_piece * reachers as f64);
    }
    // The slack is for rounding.
    (32_700.0 / largest_total).floor().min(MAP_SCALES.1)
}

struct Adder<'a, 'b, K: Kernel> {
    kernel: K,
    tables: &'a Tables,
    near_enemy_king: ByColor<&'a [MapWeights; MAX_MAPS]>,
    near_own_king: ByColor<&'a [MapWeights; MAX_MAPS]>,
    /// The opening's and the ending's part in the score, out of [`OPENING`].
    shares: [i16; 2],
    tallies: i64,
    white_maps: i32,
    /// The maps of the side being walked: summed, or listed with their squares to be summed.
    sum: K::Sum,
    earned: &'b mut ArrayVec<(&'a MapWeights, u64), MAX_EARNED>,
}

impl<'a, K: Kernel> Adder<'a, '_, K> {
    #[inline(always)]
    fn earn(&mut self, weights: &'a MapWeights, squares: Bitboard) {
        if K::SUMS_AFTERWARDS {
            // Taking an empty map back costs less than a branch that cannot be predicted.
            let kept = self.earned.len() + usize::from(squares.any());
            self.earned.push((weights, squares.0));
            self.earned.truncate(kept);
        } else {
            self.kernel.add(&mut self.sum, weights, squares.0);
        }
    }

    /// Ends one side's walk.
    #[inline(always)]
    fn sum_maps(&mut self) -> i32 {
        let mut sum = std::mem::replace(&mut self.sum, self.kernel.zero());
        for &(weights, squares) in self.earned.iter() {
            self.kernel.add(&mut sum, weights, squares);
        }
        self.earned.clear();
        self.kernel.blend(sum, self.shares[0], self.shares[1])
    }
}

impl<K: Kernel> Sink for Adder<'_, '_, K> {
    #[inline(always)]
    fn map(&mut self, side: Color, map: usize, _: Source, squares: Bitboard) {
        self.earn(&self.near_enemy_king.get(side)[map], squares);
    }

    #[inline(always)]
    fn home_map(&mut self, side: Color, map: usize, _: Source, squares: Bitboard) {
        self.earn(&self.near_own_king.get(side)[map], squares);
    }

    #[inline(always)]
    fn count(&mut self, side: Color, slot: usize, _: Source, squares: Bitboard) {
        self.times(side, slot, squares, squares.count() as i32);
    }

    #[inline(always)]
    fn times(&mut self, side: Color, slot: usize, _: Bitboard, times: i32) {
        let worth = self.tables.slots[slot] * i64::from(times);
        self.tallies += side.fold_wb(worth, -worth);
    }

    #[inline(always)]
    fn kernel(&self) -> impl Kernel {
        self.kernel
    }

    #[inline(always)]
    fn change_sides(&mut self) {
        self.white_maps = self.sum_maps();
    }
}
