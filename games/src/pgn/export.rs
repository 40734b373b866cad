//! Rewrites a game that was put together from a table's row, or typed, in PGN's export format.

use shakmaty::Position;

use super::read::parse_game;
use super::tree::GameTree;
use super::write::PgnWriter;
use crate::record::game::Game;
use crate::record::sample::GameResult;

/// The writer states these from the start position itself.
const OF_THE_START: [&str; 3] = ["FEN", "SetUp", "Variant"];

/// Gives none if any of the game would be lost, such as a line with an illegal move.
pub(super) fn in_export_format(game: &Game) -> Option<Game> {
    let (tree, cuts) = GameTree::read(game);
    let mut pgn = PgnWriter::new(&game.start);
    for (name, value) in game.tags.iter().filter(|(name, _)| !OF_THE_START.contains(&name.as_str()))
    {
        pgn.tag(name, value);
    }
    pgn.play_tree(&tree);
    let on_board = game.end().outcome().known().map(GameResult::from);
    let exported = parse_game(&pgn.finish(game.result.or(on_board))).ok()?;
    (cuts.is_empty() && exported.moves == game.moves).then_some(exported)
}
