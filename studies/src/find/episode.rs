//! Joining the findings of successive positions into episodes.
//!
//! A hit is an **episode**: one side's finding, for as long as it lasts. It follows its pieces when
//! they move, and a finding that is back within four plies continues it. A piece that waits to be
//! recaptured is not weak. The hit shows the first position with the episode's greatest degree.
//! What both sides share, such as opposite castling, is given once, to the side that moves first.

use crate::motif::Scene;
use crate::weak::Costs;
use elbowroom_games::Game;
use shakmaty::{Bitboard, Board, ByColor, Color, Move, Position, Square};

use super::clause::Scratch;
use super::finding::{Detail, Finding, Probe};
use super::query::Query;

/// A finding that is back within this many plies is the same episode. Weaknesses flicker: a piece
/// steps aside for a move, or a check comes in between.
const RETURN_PLIES: usize = 4;

/// One finding of one side's, for as long as it lasts. Plies count from the game's start.
#[derive(Clone, Debug)]
pub(super) struct Episode {
    pub(super) side: Color,
    /// The finding at its greatest degree, the first ply with that degree, and the board there.
    pub(super) finding: Finding,
    pub(super) peak: usize,
    pub(super) board: Board,
    /// The other things that the query asks for there, and whose they are.
    pub(super) context: Vec<(Color, Finding)>,
    pub(super) first: usize,
    pub(super) last: usize,
    /// In how many positions it holds, and in how many of those it does not rest on a check.
    pub(super) plies: usize,
    pub(super) quiet_plies: usize,
    /// The first position from which the side that it favours exploits it.
    pub(super) exploited: Option<usize>,
    /// Where that side must move to do so, as of the last position.
    aims: Bitboard,
    /// Whether it goes with its pieces when they move.
    follows: bool,
}

/// The game's episodes that answer the query, in the order in which they begin.
pub(super) fn episodes(
    query: &Query,
    game: &Game,
    sides: &[Color],
    costs: Costs,
    min_degree: f64,
) -> Vec<Episode> {
    let scene = Scene::new(game.start.clone());
    let mut probe = Probe { scene, next: None, costs, valuer: query.valuer() };
    let mut tracker = Tracker::new();
    let mut scratch = Scratch::default();
    let mut findings = Vec::new();
    let is_weakness = query.is_weakness();

    for ply in 0..=game.moves.len() {
        probe.next = game.moves.get(ply).copied();
        for &side in sides {
            query.find(&probe, side, &mut scratch, &mut findings);
            if findings.len() > 1 && !findings[0].is_papers() {
                findings.sort_by_key(|found| {
                    (
                        seen_by(side, found.instance.square.into()),
                        seen_by(side, found.instance.members),
                    )
                });
            }
            for finding in findings.iter().filter(|found| found.instance.degree >= min_degree) {
                let episode = tracker.add(finding, side, ply, probe.board());
                if episode.peak == ply {
                    episode.context = query.context(&probe, side, &mut scratch);
                }
            }
        }
        let Some(mv) = probe.next else { break };
        let mover = probe.scene.position().turn();
        if let Some(episode) = tracker.aimed_at(mover ^ is_weakness, mv.to())
            && episode.exploited.is_none()
            && query.is_exploited_by(mv)
            && episode.is_exploited_at(ply, &game.moves)
        {
            episode.exploited = Some(ply);
        }
        tracker.follow(mover, mv);
        probe.scene.play(mv);
    }
    let mut episodes = tracker.episodes;
    episodes.retain(|episode| {
        episode.plies >= query.min_plies
            && query.exploited.is_none_or(|wanted| episode.exploited.is_some() == wanted)
    });
    episodes
}

/// The episodes so far. For each side and square it knows the index of the latest episode that is
/// on the square, and of the latest that is aimed at it.
struct Tracker {
    episodes: Vec<Episode>,
    on: ByColor<[Option<u32>; 64]>,
    aimed: ByColor<[Option<u32>; 64]>,
}

impl Tracker {
    fn new() -> Self {
        let none = ByColor::new_with(|_| [None; 64]);
        Self { episodes: Vec::new(), on: none, aimed: none }
    }

    fn add(&mut self, finding: &Finding, side: Color, ply: usize, board: &Board) -> &mut Episode {
        let members = finding.instance.members;
        let in_order =
            seen_by(side, members).into_iter().map(|at| side.fold_wb(at, at.flip_vertical()));
        let mut known = in_order.filter_map(|square| self.on[side][square as usize]);
        let running = known.find(|&index| {
            let gap = ply - self.episodes[index as usize].last;
            // One piece can be pinned twice in a position, while two batteries are two episodes.
            gap <= RETURN_PLIES && (gap > 0 || !members.more_than_one())
        });
        let index = running.unwrap_or(self.episodes.len() as u32);
        match self.episodes.get_mut(index as usize) {
            Some(episode) => episode.extend(finding, ply, board),
            None => self.episodes.push(Episode::begin(finding, side, ply, board)),
        }
        members.for_each(|square| self.on[side][square as usize] = Some(index));
        finding.instance.aims.for_each(|square| self.aimed[side][square as usize] = Some(index));
        &mut self.episodes[index as usize]
    }

    fn aimed_at(&mut self, side: Color, square: Square) -> Option<&mut Episode> {
        let episode = &mut self.episodes[self.aimed[side][square as usize]? as usize];
        episode.aims.contains(square).then_some(episode)
    }

    /// A passed pawn is the same one when it has advanced.
    fn follow(&mut self, side: Color, mv: Move) {
        let mut carry = |from: Square, to: Square| {
            let on = &mut self.on[side];
            if let Some(index) =
                on[from as usize].take_if(|&mut i| self.episodes[i as usize].follows)
            {
                on[to as usize] = Some(index);
            }
        };
        match (mv.from(), mv.castling_side()) {
            (Some(king), Some(wing)) => {
                carry(king, wing.king_to(side));
                carry(mv.to(), wing.rook_to(side));
            }
            (Some(from), None) => carry(from, mv.to()),
            (None, _) => {}
        }
    }
}

impl Episode {
    fn begin(finding: &Finding, side: Color, ply: usize, board: &Board) -> Self {
        Self {
            side,
            finding: *finding,
            peak: ply,
            board: board.clone(),
            context: Vec::new(),
            first: ply,
            last: ply,
            plies: 1,
            quiet_plies: usize::from(!is_check(finding, board)),
            exploited: None,
            aims: finding.instance.aims,
            follows: !finding.is_papers()
                && finding.instance.members.is_subset(board.by_color(side)),
        }
    }

    fn extend(&mut self, finding: &Finding, ply: usize, board: &Board) {
        if ply > self.last {
            self.plies += 1;
            self.quiet_plies += usize::from(!is_check(finding, board));
        }
        self.last = ply;
        self.aims = finding.instance.aims;
        if finding.instance.degree > self.finding.instance.degree {
            self.finding = *finding;
            self.peak = ply;
            self.board = board.clone();
        }
    }

    /// Whether the finding at the peak rests on a check.
    pub(super) fn is_check(&self) -> bool {
        is_check(&self.finding, &self.board)
    }

    /// Whether the move from this ply, which goes to one of the episode's aims, exploits it.
    fn is_exploited_at(&self, ply: usize, moves: &[Move]) -> bool {
        let mv = moves[ply];
        if self.finding.is_papers() {
            return self.last == ply;
        }
        // One of a fork's targets steps away first, which ends the fork.
        if self.finding.is_tactic() {
            return ply - self.last <= 1 && mv.is_capture();
        }
        // A trade exploits nothing: the mover must begin the captures there, and end them.
        let is_recapture =
            moves[..ply].last().is_some_and(|last| last.is_capture() && last.to() == mv.to());
        let run = moves[ply..].iter().take_while(|later| later.to() == mv.to()).count();
        self.last == ply && !is_recapture && (run % 2 == 1 || mv.is_promotion())
    }
}

/// The squares as `side` sees them, which orders them alike when the colours are swapped.
fn seen_by(side: Color, squares: Bitboard) -> Bitboard {
    side.fold_wb(squares, squares.flip_vertical())
}

fn is_check(finding: &Finding, board: &Board) -> bool {
    matches!(&finding.detail, Detail::Square(found) if found.gives_check(board))
}
