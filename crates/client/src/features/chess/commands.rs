//! What a chess player can ask for. ACE answers nothing to most mistakes, so each request is checked first.

use super::Chess;
use super::game::{ChessGame, ChessStage};
use super::position::{ChessMove, ChessStatus};
use crate::context::Context;
use crate::failure::{Failure, require};
use crate::features::ping::Pings;
use crate::requests::{Plan, Refusals, Signal, Step};
use arwic_protocol::{GameAction, ItemType};
use arwic_wire::ObjectId;
use std::time::Duration;

/// Something to do at a chess board.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum ChessCommand {
    /// Takes the free side of a board.
    Join { board: ObjectId },
    /// Makes a move. It ends when the piece has walked.
    Move(ChessMove),
    /// Asks to skip the turn.
    Pass,
    /// Offers a stalemate or accepts one. Without `agreed`, takes an offer back or declines one.
    Stalemate { agreed: bool },
    /// Resigns, or leaves a board that has no opponent yet.
    Resign,
}

/// The team to ask for, to be given whichever is free.
const ANY_TEAM: i32 = -1;
/// The time for a piece to cross the board and win its fight. ACE acts on nothing else meanwhile.
const WALK_TIME: Duration = Duration::from_secs(50);
/// The time for the player to turn to the board.
const JOIN_TIME: Duration = Duration::from_secs(5);

pub(super) const BOARD_FULL: &str = "That board has two players already.";
pub(super) const MOVE_REFUSED: &str = "The server does not allow that move.";
const NO_CHESS: &str = "There is no chess in this world.";
const NO_PASSING: &str = "The server does not let a turn be passed.";
const PASS_REFUSALS: Refusals = Refusals { lines: &[NO_PASSING, MOVE_REFUSED, NO_CHESS], ..Refusals::NONE };
const JOIN_REFUSALS: Refusals = Refusals { lines: &[BOARD_FULL, NO_CHESS], ..Refusals::NONE };
const MOVE_REFUSALS: Refusals = Refusals { lines: &[MOVE_REFUSED, NO_CHESS], ..Refusals::NONE };
const END_REFUSALS: Refusals = Refusals { lines: &[NO_CHESS], ..Refusals::NONE };

impl Chess {
    pub(crate) fn plan(&mut self, cx: &Context<'_>, pings: &mut Pings, command: ChessCommand) -> Plan {
        let step = match command {
            ChessCommand::Join { board } => self.join(cx, board)?,
            ChessCommand::Move(wanted) => {
                let game = self.own_turn(cx)?;
                check_move(game, wanted)?;
                game.sent_move = Some(wanted);
                let (from, to) = (wanted.from.coordinates(), wanted.to.coordinates());
                Step::send(GameAction::ChessMove { from, to })
                    .expect(Signal::ChessTurnEnded)
                    .refused_by(&MOVE_REFUSALS)
                    .allow(WALK_TIME)
            }
            ChessCommand::Pass => {
                self.own_turn(cx)?;
                // ACE does nothing with a pass.
                let ping = pings.follow_up(NO_PASSING).expect(Signal::ChessTurnEnded);
                return Ok(vec![Step::send(GameAction::ChessPass), ping.refused_by(&PASS_REFUSALS)]);
            }
            ChessCommand::Stalemate { agreed } => {
                let game = self.under_way()?;
                let has_offer = game.offers_stalemate || game.opponent_offers_stalemate;
                require(agreed || has_offer, || "No stalemate has been offered.".into())?;
                game.offers_stalemate = agreed;
                game.opponent_offers_stalemate &= agreed;
                let action = GameAction::ChessStalemate { offered: agreed };
                // Only the opponent hears of an offer.
                if agreed && game.opponent_offers_stalemate { end_game(action) } else { Step::send(action) }
            }
            ChessCommand::Resign => self.joined().map(|_| end_game(GameAction::ChessQuit))?,
        };
        Ok(vec![step])
    }

    /// ACE would give one player both sides of a board.
    fn join(&mut self, cx: &Context<'_>, board: ObjectId) -> Result<Step, Failure> {
        let object = cx.view().known(board)?;
        let is_board = object.weenie.item_type.contains(ItemType::GAMEBOARD);
        require(is_board, || format!("{} is no chess board.", object.name_after("The")))?;
        let is_free = self.joined().is_err() && !cx.pending.expects(Signal::ChessJoined);
        require(is_free, || "You are in a game of chess already.".into())?;
        Ok(Step::send(GameAction::ChessJoin { board, team: ANY_TEAM })
            .expect(Signal::ChessJoined)
            .refused_by(&JOIN_REFUSALS)
            .or_fail_in_silence(JOIN_TIME, "You did not get a place at the board.")
            .after_walk(cx.walk_to(board)))
    }

    fn joined(&mut self) -> Result<&mut ChessGame, Failure> {
        let game = self.game.as_mut().filter(|game| !game.is_over());
        game.ok_or_else(|| Failure::invalid("You are not in a game of chess."))
    }

    fn under_way(&mut self) -> Result<&mut ChessGame, Failure> {
        let game = self.joined()?;
        require(game.stage == ChessStage::Playing, || "The game has not begun.".into())?;
        Ok(game)
    }

    fn own_turn(&mut self, cx: &Context<'_>) -> Result<&mut ChessGame, Failure> {
        let game = self.under_way()?;
        require(game.is_own_turn(), || "It is not your turn.".into())?;
        let is_moving = game.sent_move.is_some() || cx.pending.expects(Signal::ChessTurnEnded);
        require(!is_moving, || "Your last move is still being made.".into())?;
        Ok(game)
    }
}

fn check_move(game: &ChessGame, wanted: ChessMove) -> Result<(), Failure> {
    let ChessMove { from, to } = wanted;
    let is_own = game.piece_at(from).is_some_and(|(side, _)| side == game.side);
    require(is_own, || format!("You have no piece on {from}."))?;
    // ACE's rules cannot go on with a king missing.
    require(game.piece_at(to).is_none_or(|(_, piece)| piece != 'k'), || "A king cannot be taken.".into())?;
    require(game.status == ChessStatus::Irregular || game.moves.contains(&wanted), || {
        let check = if game.status == ChessStatus::Check { " You are in check." } else { "" };
        format!("The piece on {from} cannot move to {to}.{check}")
    })
}

fn end_game(action: GameAction) -> Step {
    Step::send(action).expect(Signal::ChessOver).refused_by(&END_REFUSALS).allow(WALK_TIME)
}
