//! The board in the terminal and as SVG.

use super::*;

#[test]
fn the_terminal_board_marks_a_pieces_squares() {
    let text = succeed(&["explain", "--model", "hand", RUY_LOPEZ, "--piece", "b5"]);
    let board: Vec<&str> =
        text.lines().take(8).map(|line| line.get(..26).unwrap_or(line)).collect();
    assert_eq!(board[0], "8  r  .  b  q :k: b  .  r ");
    assert_eq!(board[1], "7  p  p  p :p: .  p  p  p ");
    assert_eq!(board[2], "6  +  . <n> .  .  n  .  . ");
    assert_eq!(board[3], "5  . [B] .  .  p  .  .  . ");
    assert!(!text.contains('\u{1b}'), "no colour in a pipe");
}

#[test]
fn the_svg_counts_a_piece_or_a_side() {
    let folder = tempfile::tempdir().unwrap();
    let path = path_in(folder.path(), "board.svg");
    let draw = |fen: &str, focus: &[&str]| {
        succeed(&[&["explain", "--model", "hand", fen, "--svg", &path], focus].concat());
        std::fs::read_to_string(&path).unwrap()
    };
    let rook = draw(LONE_ROOK, &["--piece", "a1"]);
    assert!(rook.starts_with("<svg xmlns="));
    assert!(rook.contains("White's rook on a1: 190 centipawns"));
    assert!(rook.contains("Empty squares: 10, worth 150"));

    let white = draw(RUY_LOPEZ, &[]);
    let black = draw(RUY_LOPEZ, &["--side", "black"]);
    for (svg, counts) in [(white, [38, 19, 2, 44]), (black, [36, 25, 1, 43])] {
        for (words, count) in ["Empty squares", "defended", "attacked", "piece"].iter().zip(counts)
        {
            assert!(svg.contains(&format!("{words}: {count},")), "{words} {count}");
        }
    }
}
