//! Chess.

use crate::prelude::*;

/// An opponent's turn.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Wire)]
pub struct ChessTurn {
    /// 1 passes, 2 resigns, 3 offers a stalemate, 4 names a square, 5 moves and 6 selects a piece.
    pub kind: i32,
    pub player: ObjectId,
    #[wire(when = *kind == 5)]
    pub from: Option<[i32; 2]>,
    #[wire(when = matches!(kind, 4 | 5))]
    pub to: Option<[i32; 2]>,
    #[wire(when = *kind == 6)]
    pub piece: Option<ObjectId>,
}
