//! The engine as another program links it.

use std::thread;

use elbowroom_engine::{Analysis, Engine, Go, Level, Player, Stop, classic_players};
use elbowroom_features::Model;
use elbowroom_rules::{Game, read_fen};
use shakmaty::{Chess, Position};

fn search(game: &Game, ask: impl FnOnce(&mut Go)) -> Analysis {
    let mut go = Go::default();
    ask(&mut go);
    Engine::new(&Model::hand()).unwrap().search(game, &go, &Stop::default(), |_| {}).unwrap()
}

#[test]
fn several_lines_come_best_first_and_again_the_same() {
    let game = Game::new(Chess::default());
    let three = || search(&game, |go| (go.lines, go.depth) = (3, Some(5)));
    let analysis = three();
    assert_eq!(analysis, three());
    assert_eq!(analysis.lines.iter().map(|line| line.depth).collect::<Vec<_>>(), [5; 3]);
    assert!(analysis.lines.is_sorted_by_key(|line| -line.centipawns));

    let third = analysis.lines[2].moves[0];
    let only = search(&game, |go| (go.moves, go.nodes) = (vec![third], Some(1000)));
    assert_eq!(only.lines[0].moves[0], third);
    assert!((1000..1010).contains(&only.nodes));
}

#[test]
fn a_stop_ends_an_endless_search_that_was_called_from_a_small_stack() {
    let endless = || {
        let stop = Stop::default();
        let mut last = Analysis::default();
        let report = |analysis: &Analysis| {
            last = analysis.clone();
            if analysis.lines[0].depth >= 6 {
                stop.stop();
            }
        };
        let mut engine = Engine::new(&Model::hand()).unwrap();
        let found = engine.search(&Game::new(Chess::default()), &Go::default(), &stop, report);
        assert_eq!(found.unwrap(), last);
        last.lines[0].depth
    };
    let thread = thread::Builder::new().stack_size(512 << 10).spawn(endless).unwrap();
    assert!(thread.join().unwrap() >= 6);
}

#[test]
fn every_player_moves_unless_the_game_is_over() {
    let start = Game::new(Chess::default());
    let mated = Game::new(read_fen("R6k/8/6K1/8/8/8/8/8 b - - 0 1").unwrap());
    let named = classic_players().chain(["Search"]).map(|name| name.parse().unwrap());
    for player in named.chain(Level::new(Level::MIN_ELO).map(Player::Level)) {
        let ask = |go: &mut Go| (go.player, go.depth) = (player, Some(2));
        let analysis = search(&start, ask);
        assert_eq!(analysis.lines.len(), 1);
        assert!(start.position().is_legal(analysis.lines[0].moves[0]));
        assert!(search(&mated, ask).lines.is_empty());
    }
    assert!(Level::new(Level::MIN_ELO - 1).or(Level::new(Level::MAX_ELO + 1)).is_none());
}
