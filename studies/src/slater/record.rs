//! What one game contributes.

use elbowroom_features::shannon::mobility;
use elbowroom_games::{Game, GameResult};
use shakmaty::{Bitboard, Board, ByColor, Chess, Color, Position};

use super::settings::Settings;
use crate::material::material;

pub(super) enum GameMobility {
    Unfinished,
    Finished {
        /// The measured position, if the game reaches it.
        snapshot: Option<Snapshot>,
        /// The players' mobility move by move, if the game was won soon enough.
        course: Option<Vec<Mobilities>>,
    },
}

/// A position after Black's move, and how its game ended. Leads are White's.
#[derive(Clone, Copy)]
pub(super) struct Snapshot {
    pub(super) result: i8,
    pub(super) material: i32,
    pub(super) space_lead: i32,
    mobility: ByColor<i32>,
}

pub(super) struct Mobilities {
    pub(super) number: u32,
    pub(super) winner: f64,
    pub(super) loser: f64,
}

impl GameMobility {
    pub(super) fn of(game: &Game, settings: &Settings) -> Self {
        let (result, winner) = match game.result {
            None => return Self::Unfinished,
            Some(GameResult::WhiteWins) => (1, Some(Color::White)),
            Some(GameResult::Draw) => (0, None),
            Some(GameResult::BlackWins) => (-1, Some(Color::Black)),
        };
        let first_ply = 2 * u64::from(game.start.fullmoves().get() - 1)
            + u64::from(game.start.turn().is_black());
        let decided = first_ply + game.moves.len() as u64 <= 2 * u64::from(settings.decided_by);
        // A forfeit is no decision on the board.
        let winner = winner.filter(|_| decided && !game.moves.is_empty());

        let mut snapshot = None;
        let mut course = Vec::new();
        for position in game.positions().filter(|position| position.turn().is_white()) {
            let number = position.fullmoves().get() - 1;
            if number == settings.at_move {
                snapshot = Some(Snapshot::of(&position, result));
            }
            match winner {
                Some(winner) if number > 0 => course.push(Mobilities {
                    number,
                    winner: f64::from(mobility(&position, winner)),
                    loser: f64::from(mobility(&position, !winner)),
                }),
                None if number >= settings.at_move => break,
                _ => {}
            }
        }
        Self::Finished { snapshot, course: winner.map(|_| course) }
    }
}

impl Snapshot {
    fn of(position: &Chess, result: i8) -> Self {
        let board = position.board();
        Self {
            result,
            material: material(board, Color::White) - material(board, Color::Black),
            space_lead: space(board, Color::White) - space(board, Color::Black),
            mobility: ByColor::new_with(|side| mobility(position, side) as i32),
        }
    }

    pub(super) fn value(&self) -> f64 {
        f64::from(self.result)
    }

    pub(super) fn mobility_lead(&self) -> i32 {
        self.mobility.white - self.mobility.black
    }

    pub(super) fn m(&self) -> f64 {
        let total = self.mobility.white + self.mobility.black;
        f64::from(self.mobility_lead()) / f64::from(total.max(1))
    }
}

/// The squares of the opponent's half that `side` attacks.
fn space(board: &Board, side: Color) -> i32 {
    let pieces = board.by_color(side).into_iter();
    let attacked = pieces.fold(Bitboard::EMPTY, |all, from| all | board.attacks_from(from));
    (attacked & side.fold_wb(Bitboard::NORTH, Bitboard::SOUTH)).count() as i32
}
