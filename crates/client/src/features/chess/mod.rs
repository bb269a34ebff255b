//! Chess: following a game from the server's messages.

pub(crate) mod commands;
pub(crate) mod game;
pub(crate) mod position;

use crate::chat_log::ChatKind;
use crate::context::Context;
use crate::event::Event;
use crate::features::chat::notices;
use crate::requests::Signal;
use arwic_protocol::{ChessTurn, GameAction};
use arwic_wire::ObjectId;
use game::{ChessGame, ChessStage};
use position::{ChessMove, ChessSide, ChessSquare, ChessStatus};

/// The [`ChessTurn::kind`] of a pass.
const PASSED: i32 = 1;
/// The winner of a stalemate.
const NOBODY: i32 = -1;

#[derive(Debug, Default)]
pub(crate) struct Chess {
    game: Option<ChessGame>,
}

impl Chess {
    pub(crate) fn game(&self) -> Option<&ChessGame> {
        self.game.as_ref()
    }

    fn game_at(&mut self, board: ObjectId) -> Option<&mut ChessGame> {
        self.game.as_mut().filter(|game| game.board == board && !game.is_over())
    }

    pub(crate) fn on_joined(&mut self, cx: &mut Context<'_>, board: ObjectId, team: i32) {
        let Some(side) = ChessSide::of_team(team) else {
            return notices::on_transient(cx, commands::BOARD_FULL);
        };
        report(cx, self.game.insert(ChessGame::new(board, side)), Some(format!("You play {side}.")));
        cx.signal(Signal::ChessJoined);
    }

    pub(crate) fn on_start(&mut self, cx: &mut Context<'_>, board: ObjectId, first: i32) {
        let Some(game) = self.game_at(board) else { return };
        game.stage = ChessStage::Playing;
        game.position.set_turn(ChessSide::of_team(first).unwrap_or(ChessSide::White));
        report(cx, game, Some("The game of chess begins.".into()));
    }

    /// A result above 0 confirms the move or the pass that was sent.
    pub(crate) fn on_response(&mut self, cx: &mut Context<'_>, board: ObjectId, result: i32) {
        let Some(game) = self.game_at(board).filter(|game| game.is_own_turn()) else { return };
        let played = game.sent_move.take();
        if result > 0 {
            end_turn(cx, game, played);
            cx.signal(Signal::ChessTurnEnded);
        } else {
            notices::on_transient(cx, commands::MOVE_REFUSED);
        }
    }

    pub(crate) fn on_opponent_turn(&mut self, cx: &mut Context<'_>, board: ObjectId, turn: &ChessTurn) {
        let Some(game) = self.game_at(board) else { return };
        let squares = turn.from.and_then(ChessSquare::new).zip(turn.to.and_then(ChessSquare::new));
        if squares.is_some() || turn.kind == PASSED {
            end_turn(cx, game, squares.map(|(from, to)| ChessMove { from, to }));
        }
    }

    pub(crate) fn on_opponent_stalemate(&mut self, cx: &mut Context<'_>, board: ObjectId, offered: bool) {
        let Some(game) = self.game_at(board) else { return };
        let news = match (offered, game.offers_stalemate && !game.opponent_offers_stalemate) {
            (true, _) => "Your opponent offers a stalemate. /chess stalemate on accepts.",
            (false, false) => "Your opponent takes back the offer of a stalemate.",
            (false, true) => "Your opponent declines a stalemate.",
        };
        game.opponent_offers_stalemate = offered;
        report(cx, game, Some(news.into()));
    }

    pub(crate) fn on_game_over(&mut self, cx: &mut Context<'_>, board: ObjectId, winner: i32) {
        let Some(game) = self.game_at(board) else { return };
        game.stage = match ChessSide::of_team(winner) {
            Some(side) if side == game.side => ChessStage::Won,
            Some(_) => ChessStage::Lost,
            None if winner == NOBODY => ChessStage::Drawn,
            None => ChessStage::Abandoned,
        };
        game.sent_move = None;
        report(cx, game, None);
        cx.signal(Signal::ChessOver);
        cx.pending.cancel_expecting(Signal::ChessTurnEnded, cx.out);
    }
}

/// ACE ends no game between two players by itself. So a player who is mated resigns, and a stalemate is offered
/// where there is one.
fn end_turn(cx: &mut Context<'_>, game: &mut ChessGame, played: Option<ChessMove>) {
    let mover = game.turn;
    game.position.play(played);
    game.last_move = played;
    game.review();
    if game.status == ChessStatus::Checkmate && game.is_own_turn() {
        cx.out.send(GameAction::ChessQuit);
    } else if game.status == ChessStatus::Stalemate {
        game.offers_stalemate = true;
        cx.out.send(GameAction::ChessStalemate { offered: true });
    }
    let news = match played {
        Some(ChessMove { from, to }) => format!("{mover} moves {from} to {to}."),
        None => format!("{mover} passes."),
    };
    report(cx, game, Some(news));
}

fn report(cx: &mut Context<'_>, game: &mut ChessGame, news: Option<String>) {
    game.review();
    let summary = game.summary();
    cx.note(ChatKind::System, &news.map_or(summary.into(), |news| format!("{news} {summary}")));
    cx.out.emit(Event::Chess(game.clone().into()));
}
