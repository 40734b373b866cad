//! The pieces as paths in a box of 100 by 100, so that a diagram needs no chess font.

use std::fmt;

use shakmaty::{Piece, Role};

/// The side of the box that the paths are drawn in.
pub(super) const BOX: f64 = 100.0;

const INK: &str = "#1c1c1c";

/// A kind's filled outline, and the lines drawn over it in the opposite colour.
const fn paths(role: Role) -> (&'static str, &'static str) {
    match role {
        Role::Pawn => (
            "M50 23a11.5 11.5 0 0 0-7 20.6Q37 45 37 51h7Q44 67 33 74q-6 4-6 13h46q0-9-6-13\
             Q56 67 56 51h7q0-6-6-7.4A11.5 11.5 0 0 0 50 23z",
            "",
        ),
        Role::Knight => (
            "M28 87v-8h4Q32 68 42 60q7-6 7-13-5 5-13 6l-6 6q-3 2-6 0l-6-5q-2-3 0-6l14-21 4-4-1-11 \
             10 7 4-7 4 8Q76 26 76 58l-2 21h4v8z",
            "M37 34l3-2M34 79h38M57 29q12 10 11 36",
        ),
        Role::Bishop => (
            "M50 11a5 5 0 0 0-2.5 9.3Q31 33 32 47q1 8 8 12h-4v6h6Q41 73 30 77q-7 3-7 10h54\
             q0-7-7-10Q59 73 58 65h6v-6h-4q7-4 8-12 1-14-15.5-26.7A5 5 0 0 0 50 11z",
            "M57 32l-8 14M42 59h16M43 65h14",
        ),
        Role::Rook => (
            "M26 18h11v8h7.5v-8h11v8H63v-8h11v17l-8 6 2 28 7 6v4h3v8H22v-8h3v-4l7-6 2-28-8-6z",
            "M36 41h28M34 69h32M27 79h46",
        ),
        Role::Queen => (
            "M29 70 17 33 34 54 32 23 44 51 50 19 56 51 68 23 66 54 83 33 71 70l-2 4 6 6v7H25v-7\
             l6-6zM16 25a4 4 0 1 0 .01 0zM32 15a4 4 0 1 0 .01 0zM50 11a4 4 0 1 0 .01 0z\
             M68 15a4 4 0 1 0 .01 0zM84 25a4 4 0 1 0 .01 0z",
            "M32 69q18-6 36 0M29 79h42",
        ),
        Role::King => (
            "M47 9h6v7h7v6h-7v7h-6v-7h-7v-6h7zM50 29q-8 0-9 11Q34 33 25 36 14 41 18 53q4 9 13 16v5\
             l-6 6v7h50v-7l-6-6v-5q9-7 13-16 4-12-7-17-9-3-16 4-1-11-9-11z",
            "M42 42q6 8 8 23 2-15 8-23M33 69q17-7 34 0M29 79h42",
        ),
    }
}

/// One piece as a picture of its own.
pub fn piece_svg(piece: Piece) -> String {
    let mut paths = String::new();
    // Writing to a string cannot fail.
    let _ = draw(&mut paths, piece);
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"0 0 {BOX} {BOX}\" stroke-width=\"3\" \
         stroke-linejoin=\"round\" stroke-linecap=\"round\">{paths}</svg>"
    )
}

/// Draws `piece` in the box at the origin.
pub(super) fn draw(svg: &mut impl fmt::Write, piece: Piece) -> fmt::Result {
    let (outline, details) = paths(piece.role);
    let (body, lines) = piece.color.fold_wb(("#fff", INK), (INK, "#eee"));
    write!(svg, r#"<path d="{outline}" fill="{body}" stroke="{INK}"/>"#)?;
    if !details.is_empty() {
        write!(svg, r#"<path d="{details}" fill="none" stroke="{lines}"/>"#)?;
    }
    Ok(())
}
