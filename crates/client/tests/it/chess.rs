//! Chess, against ACE's answers.

use crate::stage::*;
use arwic_client::{ChessGame, ChessSquare, ChessStage, ChessStatus, Event, Failure};
use arwic_protocol::{ChessTurn, GameAction, GameEvent, ItemType, ObjectFlags};
use arwic_wire::ObjectId;

const BOARD: ObjectId = ObjectId(0x7A9B_4040);

fn by_the_board() -> Stage {
    let mut stage = Stage::by_the_chest();
    let mut board = standing(BOARD, "Chess Board", ObjectFlags::STUCK, at(10.0, 14.0));
    board.weenie.item_type = ItemType::GAMEBOARD;
    stage.create(board);
    stage
}

fn game(stage: &Stage) -> &ChessGame {
    stage.session.chess().unwrap()
}

/// A game in which the player has that team, after those moves of both sides.
fn playing(team: i32, moves: &str) -> Stage {
    let mut stage = by_the_board();
    stage.event(GameEvent::ChessJoined { board: BOARD, team });
    stage.event(GameEvent::ChessStart { board: BOARD, team: 0 });
    for played in moves.split_whitespace() {
        let square =
            |at: usize| [played.as_bytes()[at] - b'a', played.as_bytes()[at + 1] - b'1'].map(i32::from);
        let (from, to) = (square(0), square(2));
        if game(&stage).is_own_turn() {
            let id = stage.give(&format!("chess move {played}"));
            assert_eq!((stage.sent(), stage.outcome(id)), (vec![GameAction::ChessMove { from, to }], None));
            stage.wait(20.0);
            stage.event(GameEvent::ChessMoveResponse { board: BOARD, result: 1 });
            assert_eq!(stage.outcome(id), Some(Ok(())));
        } else {
            let turn = ChessTurn { kind: 5, from: Some(from), to: Some(to), ..ChessTurn::default() };
            stage.event(GameEvent::ChessOpponentTurn { board: BOARD, team: 1 - team, turn });
        }
    }
    stage
}

#[test]
fn using_a_board_joins_it_unless_it_is_full_or_the_player_is_in_a_game() {
    let mut stage = by_the_board();
    stage.refuses("chess join Chest", "no chess board");
    stage.refuses("chess resign", "not in a game");
    let id = stage.give("use Chess Board");
    assert_eq!(stage.sent(), [GameAction::ChessJoin { board: BOARD, team: -1 }]);
    stage.event(GameEvent::ChessJoined { board: BOARD, team: -1 });
    assert!(stage.reason(id).contains("two players"));
    let id = stage.give("chess join Chess Board");
    stage.wait(30.0);
    assert!(stage.reason(id).contains("did not get a place"));
    let id = stage.give("chess join Chess Board");
    stage.event(GameEvent::ChessJoined { board: BOARD, team: 1 });
    assert_eq!((stage.outcome(id), stage.sent().len()), (Some(Ok(())), 2));
    stage.refuses("chess join Chess Board", "already");
    stage.refuses("chess move e7 e5", "not begun");
}

#[test]
fn a_move_that_ace_would_ignore_or_wrongly_allow_is_never_sent() {
    playing(1, "").refuses("chess move e7 e5", "not your turn");
    let mut stage = playing(0, "");
    stage.refuses("chess move e2 e5", "cannot move to e5");
    stage.refuses("chess move e7 e5", "no piece on e7");
    for wrong in ["e2", "e2 e9", "é2e4", "e2e4e5", "eé4"] {
        assert!(stage.session.parse(&format!("chess move {wrong}")).is_err(), "{wrong}");
    }
    playing(0, "d2d4 e7e6 h2h3 f8b4").refuses("chess move a2 a3", "You are in check.");
    // The bishop covers f1.
    playing(0, "e2e4 b7b6 g2g3 c8a6 f1g2 h7h6 g1f3 h6h5").refuses("chess move e1 g1", "cannot move to g1");
}

#[test]
fn castling_en_passant_and_promotion_are_followed_for_both_sides() {
    let moves = "e2e4 b8c6 e4e5 d7d5 e5d6 c8e6 g1f3 d8d7 f1e2 e8c8 d6e7 a7a6 e1g1 a6a5 e7f8";
    for team in [0, 1] {
        let fen = game(&playing(team, moves)).fen.clone();
        assert_eq!(fen.unwrap(), "2kr1Qnr/1ppq1ppp/2n1b3/p7/8/5N2/PPPPBPPP/RNBQ1RK1 b - - 0 8");
    }
}

#[test]
fn a_player_who_is_mated_resigns_and_the_winner_waits_for_that() {
    for (team, sent, result) in
        [(0, vec![GameAction::ChessQuit], ChessStage::Lost), (1, vec![], ChessStage::Won)]
    {
        let mut stage = playing(team, "f2f3 e7e5 g2g4 d8h4");
        assert_eq!((game(&stage).status, stage.sent()), (ChessStatus::Checkmate, sent));
        stage.event(GameEvent::ChessGameOver { board: BOARD, winner: 1 });
        assert!(matches!(stage.events.last(), Some(Event::Chess(game)) if game.stage == result));
    }
}

#[test]
fn a_stalemate_on_the_board_is_offered_at_once() {
    let moves =
        "e2e3 a7a5 d1h5 a8a6 h5a5 h7h5 h2h4 a6h6 a5c7 f7f6 c7d7 e8f7 d7b7 d8d3 b7b8 d3h7 b8c8 f7g6 c8e6";
    assert_eq!(playing(1, moves).sent(), [GameAction::ChessStalemate { offered: true }]);
}

#[test]
fn play_goes_on_after_an_opponent_leaves_its_king_in_check() {
    let mut stage = playing(0, "e2e4 f7f6 d1h5 a7a6");
    assert_eq!(game(&stage).status, ChessStatus::Irregular);
    stage.refuses("chess move h5 e8", "king cannot be taken");
    let id = stage.give("chess move h5 a6");
    stage.event(GameEvent::ChessMoveResponse { board: BOARD, result: -1 });
    assert!(stage.reason(id).contains("does not allow"));
    assert!(game(&stage).piece_at(ChessSquare::new([7, 4]).unwrap()).is_some());
    assert_eq!(game(&playing(0, "e2e4 f7f6 d1h5 a7a6 h5h4")).status, ChessStatus::Normal);
}

#[test]
fn a_pass_ends_with_a_reason_and_an_accepted_stalemate_with_the_game() {
    let mut stage = playing(0, "");
    stage.refuses("chess stalemate off", "No stalemate");
    let pass = stage.give("chess pass");
    assert_eq!(stage.sent(), [GameAction::ChessPass, GameAction::PingRequest]);
    stage.event(GameEvent::PingResponse);
    assert!(stage.reason(pass).contains("does not let a turn be passed"));
    let offer = GameEvent::ChessOpponentStalemate { board: BOARD, team: 1, offered: true };
    stage.event(offer.clone());
    stage.give("chess stalemate off");
    assert!(!game(&stage).opponent_offers_stalemate);
    stage.event(offer);
    let (moving, accepting) = (stage.give("chess move e2-e4"), stage.give("chess stalemate on"));
    assert_eq!(stage.outcome(accepting), None);
    stage.event(GameEvent::ChessGameOver { board: BOARD, winner: -1 });
    assert_eq!(
        (stage.outcome(moving), stage.outcome(accepting)),
        (Some(Err(Failure::Cancelled)), Some(Ok(())))
    );
    assert_eq!(game(&stage).stage, ChessStage::Drawn);
}
