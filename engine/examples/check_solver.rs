//! Holds the solver to Syzygy tables, and looks for the paradox of the random opponent.
//!
//! `cargo run --release --example check_solver FOLDER`, with the 3- and 4-man tables in `FOLDER`.

use std::error::Error;
use std::path::{Path, PathBuf};

use elbowroom_engine::solve::{Distance, Opponent, Solver, Value};
use shakmaty::fen::Fen;
use shakmaty::{
    Board, CastlingMode, Chess, Color, EnPassantMode, FromSetup, Piece, Position, Role, Setup,
    Square,
};
use shakmaty_syzygy::{AmbiguousWdl, Tablebase};

type Outcome<T> = Result<T, Box<dyn Error>>;

const MEN: [Role; 5] = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight, Role::Pawn];
/// A fresh clock, and one that leaves too little time for many of the wins.
const CLOCKS: [u32; 2] = [0, 85];
const FOUR_MAN_GAMES: usize = 2000;

fn main() -> Outcome<()> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("name a folder of Syzygy tables")?);
    let mut tables = Tablebase::new();
    tables.add_directory(&folder)?;
    println!("man      positions  decided  paradoxes");
    for role in MEN {
        check_three_men(role, &tables)?;
    }
    play_out_four_men(&folder)
}

fn place(men: &[(Square, Piece)], turn: Color, halfmoves: u32) -> Option<Chess> {
    let board: Board = men.iter().copied().collect();
    let apart = board.occupied().count() == men.len();
    let setup = Setup { board, turn, halfmoves, ..Setup::empty() };
    Chess::from_setup(setup, CastlingMode::Standard).ok().filter(|_| apart)
}

/// Every legal position of two kings and one man of either colour.
fn positions(role: Role, halfmoves: u32) -> impl Iterator<Item = Chess> {
    (0..1 << 20).filter_map(move |code: u32| {
        let square = |shift: u32| Square::new(code >> shift & 63);
        let color = |shift: u32| Color::from_white(code >> shift & 1 == 0);
        let men = [
            (square(0), Color::White.king()),
            (square(6), Color::Black.king()),
            (square(12), role.of(color(18))),
        ];
        place(&men, color(19), halfmoves)
    })
}

fn sign(value: Value) -> i32 {
    (value.win - value.loss) as i32
}

fn require(holds: bool, what: &str, position: &Chess) -> Outcome<()> {
    if holds {
        return Ok(());
    }
    Err(format!("wrong {what}: {}", Fen::from_position(position, EnPassantMode::Legal)).into())
}

fn check_three_men(role: Role, tables: &Tablebase<Chess>) -> Outcome<()> {
    let mut against_best = Solver::new(Opponent::Best, 50)?;
    let mut against_random = Solver::new(Opponent::Random, 50)?;
    let mut total = 0;
    let mut decided = 0;
    let mut paradoxes = 0;
    for position in CLOCKS.into_iter().flat_map(|clock| positions(role, clock)) {
        let solution = against_best.solve(&position)?;
        let result = sign(solution.value);
        let dtz = tables.probe_dtz(&position)?;
        let agrees = match AmbiguousWdl::from_dtz_and_halfmoves(dtz, position.halfmoves()) {
            AmbiguousWdl::Win => result == 1,
            AmbiguousWdl::MaybeWin => result >= 0,
            AmbiguousWdl::MaybeLoss => result <= 0,
            AmbiguousWdl::Loss => result == -1,
            _ => result == 0,
        };
        require(agrees, "result", &position)?;

        // With no pawn to move, the tables' distance is to mate. They count a mated side as 1.
        if let Some(Distance::Mate(plies)) = solution.value.distance
            && role != Role::Pawn
        {
            let excess = (plies as i32).max(1) - dtz.ignore_rounding().0.abs();
            require(excess == 0 || excess == 1 && dtz.precise().is_none(), "distance", &position)?;
        }

        // The paradox: in a drawn position, a best move against random that loses to the best.
        if result == 0 {
            let gambles = against_random.solve(&position)?;
            let best = gambles.moves.iter().filter(|(_, value)| *value == gambles.value);
            let loses = |mv| solution.moves.iter().any(|&(m, v)| m == mv && sign(v) < 0);
            paradoxes += best.filter(|&&(mv, _)| loses(mv)).count();
        }
        if position.halfmoves() == 0 {
            total += 1;
            decided += result.abs();
        }
    }
    println!("{:<8} {total:>9} {decided:>8} {paradoxes:>10}", format!("{role:?}"));
    Ok(())
}

/// Plays the solver's moves from random positions and clocks. No verdict may change on the way,
/// through the tables and on into the endings of three men.
fn play_out_four_men(folder: &Path) -> Outcome<()> {
    let mut solver = Solver::new(Opponent::Best, 50)?;
    solver.add_tables(folder)?;
    let mut random = fastrand::Rng::with_seed(1);
    let mut games = 0;
    let mut mates = 0;
    while games < FOUR_MAN_GAMES {
        let mut man = || MEN[random.usize(..MEN.len())].of(Color::from_white(random.bool()));
        let men = [Color::White.king(), Color::Black.king(), man(), man()];
        let men = men.map(|piece| (Square::new(random.u32(..64)), piece));
        let Some(mut position) = place(&men, Color::White, random.u32(..100)) else { continue };
        let for_white = sign(solver.solve(&position)?.value);
        while !position.is_game_over() && position.halfmoves() < 100 {
            let solution = solver.solve(&position)?;
            let now = sign(solution.value) * position.turn().fold_wb(1, -1);
            require(now == for_white, "verdict in play", &position)?;
            position.play_unchecked(solution.moves[0].0);
        }
        let ending = i32::from(position.is_checkmate()) * position.turn().fold_wb(-1, 1);
        require(ending == for_white, "ending", &position)?;
        games += 1;
        mates += ending.abs();
    }
    println!("{games} four-man games ended as foretold, {mates} of them in mate");
    Ok(())
}
