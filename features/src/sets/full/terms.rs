//! The terms of `full`. A name's meaning never changes once it is released.
//!
//! A square is *dominated* for a piece when the enemy has more attackers on it, counting up to
//! three, or attacks it with a kind of smaller reach. The last label of a count means "or more".

use crate::layout::{ROLE_NAMES, families};

const PIECES: &[&str] = &["knight", "bishop", "rook", "queen"];
const PIECES_AND_KING: &[&str] = &["knight", "bishop", "rook", "queen", "king"];
const SLIDERS: &[&str] = &["bishop", "rook", "queen"];
const MINORS: &[&str] = &["knight", "bishop"];
const TARGETS: &[&str] = &["pawn", "knight", "bishop", "rook", "queen"];
const TURN: &[&str] = &["waiting", "moving"];
const FILE: &[&str] = &["closed", "open"];
const QUEEN: &[&str] = &["queenless", "queen"];
/// The squares left on a passed pawn's road.
const ROAD: &[&str] = &["1", "2", "3", "4", "5", "6"];
const DISTANCE: &[&str] = &["0", "1", "2", "3", "4", "5", ""];

families! { TALLIES:
    OWN = "own", Own;
    TEMPO = "tempo", None;

    /// Each attack on an enemy piece.
    OPPONENT = "{}.opponent", Opponent, [&ROLE_NAMES];
    /// Empty squares that are not dominated, but that the enemy attacks and no teammate does.
    EXPOSED = "{}.empty.exposed", Empty, [PIECES];
    /// A piece with few empty squares that are neither dominated nor exposed. Its worth lies in
    /// the squares that later moves will open, so it counts as an x-ray.
    CRAMPED = "{}.cramped.{}", Xray, [PIECES, &["0", "1", "2", "3", "4", "5", "6", ""]];
    /// Squares that a pawn supports and no enemy pawn can ever attack.
    OUTPOST = "{}.empty.outpost", Empty, [MINORS];
    /// The squares on a rook's file that no pawn shuts off.
    ROOK_FILE = "rook.file.{}", Xray, [&["", "1", "2", "3", "4", "5", "6", "7"]];
    /// The lesser of the bishops' empty-board reach on light squares and on dark ones.
    BOTH_COLOURS = "bishop.both-colours", Xray;
    /// The squares that pawns attack on a colour that a bishop reaches too.
    SAME_COLOUR = "pawn.empty.bishop-colour", Empty;
    /// The squares next to the side's own king that a kind attacks.
    GUARD = "{}.guard", Teammate, [PIECES];
    /// The lead in the pieces' empty-board reach, up to 13 and past it, by the files on which the
    /// leader has a pawn's road. A lead with no pawns is often no win.
    LEAD = "lead.{}.roads{}", Xray, [&["small", "large"], &["0", "1", "2", ""]];

    /// A pawn's second attack on an occupied square.
    PAWN_TWICE = "pawn.teammate.twice", Teammate;
    /// A pawn defends a piece where no enemy pawn can ever attack it.
    PAWN_OUTPOST = "pawn.teammate.outpost.{}", Teammate, [MINORS];
    /// A pawn's next square, when no pawn on a neighbouring file exists to attack it.
    ISOLATED = "pawn.road.isolated.{}", Xray, [FILE];
    /// A pawn's next square, when an enemy pawn holds or attacks it and no teammate pawn can.
    BACKWARD = "pawn.road.backward.{}", Xray, [FILE];
    /// A teammate pawn on a pawn's road.
    DOUBLED = "pawn.road.doubled", Xray;
    /// A push that is not dominated, after which the pawn would attack a piece.
    PUSH_THREAT = "pawn.push.threat.{}", Empty, [TURN];
    /// Each pawn attack, in the endings where pawns count for more or less than usual.
    PAWN_ENDING = "pawn.ending.{}", Empty,
        [&["", "no-pieces", "opposite-bishops", "opposite-bishops-and-more", "rooks"]];
    /// A road that no enemy pawn holds or attacks, by its length and what stands in its way.
    PASSED = "pawn.passed.road{}.{}", Xray,
        [ROAD, &["blocked", "dominated", "open", "held", "clear"]];
    /// A passed pawn that a pawn defends or stands beside.
    PASSED_SUPPORT = "pawn.passed.supported.road{}", Xray, [ROAD];
    /// The distance of each king from a passed pawn's next square.
    PASSED_OWN_KING = "pawn.passed.own-king.road{}.{}", Xray, [ROAD, DISTANCE];
    PASSED_ENEMY_KING = "pawn.passed.enemy-king.road{}.{}", Xray, [ROAD, DISTANCE];
    /// A road whose end the enemy king cannot reach in time, by whether any piece could help it.
    PASSED_RUNAWAY = "pawn.passed.runaway.{}.road{}", Xray, [&["alone", "chased"], ROAD];

    /// Enemy pieces by the kind that attacks them. Those that a pawn defends count only for a
    /// kind of smaller reach.
    THREAT = "{}.threat.{}.{}", Opponent, [&ROLE_NAMES, TARGETS, TURN];
    /// Enemy pieces that are attacked more often than defended, and not defended by a pawn.
    LOOSE = "loose.{}.{}", Opponent, [TARGETS, TURN];
    /// Two or more enemy pieces, pawns apart, that are loose or attacked by a lesser kind.
    FORK = "fork.{}.{}", Opponent, [TURN, &["", "", "2"]];
    /// Safe squares from which a kind would attack the enemy queen.
    QUEEN_HUNT = "{}.hunt", Empty, [&["knight", "bishop", "rook"]];
    /// An x-ray on the enemy king through one piece: an enemy's, or the side's own.
    PIN = "{}.pin.{}", Xray, [SLIDERS, &["pawn", "piece", "own-pawn", "own-piece"]];

    /// The pieces that reach the enemy king's zone, by the squares next to it that only it defends.
    SIEGE = "siege.{}.pieces{}.weak{}", Empty,
        [QUEEN, &["", "1", "2", "3", "4"], &["0", "1", "2", "3"]];
    /// The pieces' attacks on the squares next to the enemy king.
    PRESSURE = "pressure.{}.{}", Empty,
        [QUEEN, &["", "1", "2", "3", "4", "5", "6", "7", "8", "9"]];
    /// Up to two squares from which a kind can check safely, by the pieces in the king's zone.
    SAFE_CHECK = "{}.check.{}.pieces{}", Empty, [PIECES, TURN, &["0", "1", "2", "3"]];
    /// The other squares from which a kind can check.
    RISKY_CHECK = "{}.check.risky", Dominated, [PIECES];
    /// An enemy king with few free squares, by the kinds that can check it safely.
    NET = "net.flights{}.checks{}", Empty, [&["0", "1", "2", ""], &["0", "1", "2"]];
}

families! { MAPS:
    EMPTY = "{}.empty", Empty, [PIECES_AND_KING];
    DOMINATED = "{}.dominated", Dominated, [PIECES_AND_KING];
    TEAMMATE = "{}.teammate", Teammate, [PIECES_AND_KING];
    /// X-rays with no pawn in the way, which can open in a move or two.
    XRAY_OPEN = "{}.xray.open", Xray, [SLIDERS];
    /// X-rays behind a pawn.
    XRAY_SHUT = "{}.xray.shut", Xray, [SLIDERS];
    /// Each attacked enemy piece, once.
    TARGET = "opponent", Opponent;
    /// Each square where the side has more attackers, once.
    CONTROL = "control", Empty;

    PAWN_EMPTY = "pawn.empty", Empty;
    /// An empty square that two pawns attack.
    PAWN_EMPTY_TWICE = "pawn.empty.twice", Empty;
    PAWN_DOMINATED = "pawn.dominated", Dominated;
    PAWN_TEAMMATE = "pawn.teammate.{}", Teammate, [&["pawn", "piece"]];
    PAWN_PUSH = "pawn.push", Empty;
    /// The squares on the way to promotion, other than pushes that are not dominated.
    PAWN_ROAD = "pawn.road", Xray;
    /// A pawn's next square: when an enemy pawn stands on it, when a teammate pawn attacks it,
    /// when no enemy pawn is ahead on the file, and when the pawn is passed.
    PAWN_NEXT = "pawn.next.{}", Xray, [&["rammed", "supported", "open", "passed"]];
    /// A pawn's next square, when that is beside or ahead of its own king, up to two files away.
    PAWN_SHELTER = "pawn.shelter", Xray, near OwnKing;
}
