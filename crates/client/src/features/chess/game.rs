//! A game of chess, as panels and bots read it.

use super::position::{ChessMove, ChessSide, ChessSquare, ChessStatus, Position};
use arwic_wire::ObjectId;
use serde::Serialize;

/// How far a game has come.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChessStage {
    /// The board has only one player.
    Waiting,
    /// It is under way.
    Playing,
    /// The player won.
    Won,
    /// The player lost.
    Lost,
    /// Both agreed to a stalemate.
    Drawn,
    /// It ended with no result.
    Abandoned,
}

/// The game that the player is in, or was in last.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct ChessGame {
    /// The board.
    pub board: ObjectId,
    /// The player's side.
    pub side: ChessSide,
    /// How far it has come.
    pub stage: ChessStage,
    /// The side that is to move.
    pub turn: ChessSide,
    /// What the rules say of that side.
    pub status: ChessStatus,
    /// The position in Forsyth-Edwards notation, unless it is irregular. Its count of idle moves is always 0.
    pub fen: Option<String>,
    /// The moves that the player can make now.
    pub moves: Vec<ChessMove>,
    /// The latest move of either side.
    pub last_move: Option<ChessMove>,
    /// The player's move that the server has yet to confirm.
    pub sent_move: Option<ChessMove>,
    /// Whether the player's offer of a stalemate stands.
    pub offers_stalemate: bool,
    /// Whether the opponent's does.
    pub opponent_offers_stalemate: bool,
    #[serde(skip)]
    pub(super) position: Position,
}

impl ChessGame {
    pub(super) fn new(board: ObjectId, side: ChessSide) -> Self {
        Self {
            board,
            side,
            stage: ChessStage::Waiting,
            turn: ChessSide::White,
            status: ChessStatus::Normal,
            fen: None,
            moves: Vec::new(),
            last_move: None,
            sent_move: None,
            offers_stalemate: false,
            opponent_offers_stalemate: false,
            position: Position::default(),
        }
    }

    /// The side of the piece on a square, and its letter: one of `pnbrqk`.
    pub fn piece_at(&self, square: ChessSquare) -> Option<(ChessSide, char)> {
        self.position.piece_at(square)
    }

    /// Whether it has ended.
    pub fn is_over(&self) -> bool {
        !matches!(self.stage, ChessStage::Waiting | ChessStage::Playing)
    }

    /// Whether the player is to move.
    pub fn is_own_turn(&self) -> bool {
        self.stage == ChessStage::Playing && self.turn == self.side
    }

    /// Where the game stands, in a sentence.
    pub fn summary(&self) -> &'static str {
        let is_mate = self.status == ChessStatus::Checkmate;
        match (self.stage, self.status, self.turn == self.side) {
            (ChessStage::Waiting, ..) => "Waiting for an opponent.",
            (ChessStage::Won, ..) if is_mate => "You have won by checkmate.",
            (ChessStage::Won, ..) => "You have won.",
            (ChessStage::Lost, ..) if is_mate => "You have lost by checkmate.",
            (ChessStage::Lost, ..) => "You have lost.",
            (ChessStage::Drawn, ..) => "The game is a stalemate.",
            (ChessStage::Abandoned, ..) => "The game has ended with no result.",
            (_, ChessStatus::Checkmate, _) => "Checkmate!",
            (_, ChessStatus::Stalemate, _) => "Stalemate: there is no legal move.",
            (_, ChessStatus::Check, true) => "You are in check. It is your move.",
            (_, ChessStatus::Check, false) => "Your opponent is in check.",
            (_, ChessStatus::Irregular, true) => "Your opponent has broken the rules. It is your move.",
            (_, _, true) => "It is your move.",
            (_, _, false) => "It is your opponent's move.",
        }
    }

    /// Works out again all that follows from the position and the stage.
    pub(super) fn review(&mut self) {
        let (status, moves) = self.position.judge();
        self.turn = self.position.turn();
        self.status = status;
        self.fen = self.position.fen();
        self.moves = if self.is_own_turn() { moves } else { Vec::new() };
    }
}
