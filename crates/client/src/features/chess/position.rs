//! A chess position, and the moves that the rules allow in it.
//!
//! A server states no position, only moves. ACE lets a king be left in check, so a move that it reports is made
//! whether or not it is legal, and a position may be one that the rules cannot judge.

use cozy_chess::{Board, BoardBuilder, Color, File, Piece, Rank, Square};
use serde::{Serialize, Serializer};
use std::fmt;

/// A side.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ChessSide {
    White,
    Black,
}

impl ChessSide {
    /// The side that the protocol calls that team.
    pub(super) fn of_team(team: i32) -> Option<Self> {
        [Self::White, Self::Black].get(usize::try_from(team).ok()?).copied()
    }
}

impl From<Color> for ChessSide {
    fn from(colour: Color) -> Self {
        if colour == Color::White { Self::White } else { Self::Black }
    }
}

/// A square, which prints as `e4`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct ChessSquare(Square);

impl ChessSquare {
    /// The square at a file and a rank, which count from 0 at a1.
    pub fn new([file, rank]: [i32; 2]) -> Option<Self> {
        let (file, rank) = (File::try_index(file.try_into().ok()?)?, Rank::try_index(rank.try_into().ok()?)?);
        Some(Self(Square::new(file, rank)))
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        name.to_ascii_lowercase().parse().ok().map(Self)
    }

    pub(super) fn coordinates(self) -> [i32; 2] {
        [self.0.file() as i32, self.0.rank() as i32]
    }
}

impl fmt::Display for ChessSquare {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A move, which prints as `e2e4`. Castling is the king's move of two squares, and a pawn always becomes a queen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ChessMove {
    /// Where the piece stands.
    pub from: ChessSquare,
    /// Where it goes.
    pub to: ChessSquare,
}

impl fmt::Display for ChessMove {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.from, self.to)
    }
}

impl Serialize for ChessMove {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the rules say of the side that is to move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChessStatus {
    /// Nothing of note.
    Normal,
    /// It is in check.
    Check,
    /// It is in check, and has no move.
    Checkmate,
    /// It is not in check, and has no move.
    Stalemate,
    /// No game of chess can reach the position. The server alone judges the next move.
    Irregular,
}

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Position(BoardBuilder);

impl Position {
    pub(super) fn turn(&self) -> ChessSide {
        self.0.side_to_move.into()
    }

    pub(super) fn set_turn(&mut self, side: ChessSide) {
        self.0.side_to_move = if side == ChessSide::White { Color::White } else { Color::Black };
    }

    /// The side and the lower-case letter of the piece on a square.
    pub(super) fn piece_at(&self, square: ChessSquare) -> Option<(ChessSide, char)> {
        self.0.square(square.0).map(|(piece, colour)| (colour.into(), piece.into()))
    }

    /// In Forsyth-Edwards notation, if the position is a legal one.
    pub(super) fn fen(&self) -> Option<String> {
        self.0.build().ok().map(|board| board.to_string())
    }

    pub(super) fn judge(&self) -> (ChessStatus, Vec<ChessMove>) {
        let Ok(board) = self.0.build() else { return (ChessStatus::Irregular, Vec::new()) };
        let moves = legal_moves(&board);
        let status = match (board.checkers().is_empty(), moves.is_empty()) {
            (true, false) => ChessStatus::Normal,
            (false, false) => ChessStatus::Check,
            (false, true) => ChessStatus::Checkmate,
            (true, true) => ChessStatus::Stalemate,
        };
        (status, moves)
    }

    /// Ends a turn with a move, or with none.
    pub(super) fn play(&mut self, played: Option<ChessMove>) {
        let en_passant = self.0.en_passant.take();
        if let Some(ChessMove { from, to }) = played {
            self.move_piece(from.0, to.0, en_passant);
        }
        if self.0.side_to_move == Color::Black {
            self.0.fullmove_number = self.0.fullmove_number.saturating_add(1);
        }
        self.0.side_to_move = !self.0.side_to_move;
    }

    fn move_piece(&mut self, from: Square, to: Square, en_passant: Option<Square>) {
        let board = &mut self.0;
        let Some((mut piece, colour)) = board.square_mut(from).take() else { return };
        let beside = |file| Square::new(file, from.rank());
        if piece == Piece::Pawn && en_passant == Some(to) {
            *board.square_mut(beside(to.file())) = None;
        } else if piece == Piece::Pawn && to.rank() == Rank::Eighth.relative_to(colour) {
            piece = Piece::Queen;
        } else if piece == Piece::Pawn && (from.rank() as u8).abs_diff(to.rank() as u8) == 2 {
            board.en_passant = Some(Square::new(from.file(), Rank::Third.relative_to(colour)));
        } else if piece == Piece::King && from.file() == File::E && matches!(to.file(), File::C | File::G) {
            let (corner, inside) = if to.file() == File::G { (File::H, File::F) } else { (File::A, File::D) };
            *board.square_mut(beside(inside)) = board.square_mut(beside(corner)).take();
        }
        *board.square_mut(to) = Some((piece, colour));
        for colour in Color::ALL {
            let is_touched = |file| [from, to].contains(&Square::new(file, Rank::First.relative_to(colour)));
            let rights = board.castle_rights_mut(colour);
            rights.short.take_if(|rook| is_touched(*rook) || is_touched(File::E));
            rights.long.take_if(|rook| is_touched(*rook) || is_touched(File::E));
        }
    }
}

fn legal_moves(board: &Board) -> Vec<ChessMove> {
    let mut moves = Vec::new();
    board.generate_moves(|of_piece| {
        let from = of_piece.from;
        for mut to in of_piece.to {
            // The library writes castling as the king's taking its own rook.
            if board.color_on(to) == Some(board.side_to_move()) {
                to = Square::new(if to.file() > from.file() { File::G } else { File::C }, to.rank());
            }
            moves.push(ChessMove { from: ChessSquare(from), to: ChessSquare(to) });
        }
        false
    });
    moves
}

#[cfg(test)]
mod tests {
    use super::*;

    fn count_games(position: &Position, depth: u32) -> usize {
        let after = |played| {
            let mut next = position.clone();
            next.play(Some(played));
            count_games(&next, depth - 1)
        };
        let (_, moves) = position.judge();
        if depth == 1 { moves.len() } else { moves.into_iter().map(after).sum() }
    }

    /// The position known as Kiwipete is full of castling and en passant. No pawn is promoted within three moves.
    #[test]
    fn moves_are_made_as_the_library_makes_them() {
        fn by_library(board: &Board, depth: u32) -> usize {
            let mut games = 0;
            board.generate_moves(|moves| {
                for played in moves {
                    let mut next = board.clone();
                    next.play(played);
                    games += if depth == 1 { 1 } else { by_library(&next, depth - 1) };
                }
                false
            });
            games
        }
        let board: Board =
            "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1".parse().unwrap();
        assert_eq!(count_games(&Position(BoardBuilder::from_board(&board)), 3), by_library(&board, 3));
    }
}
