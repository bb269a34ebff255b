//! The words of the `chess` verb, and the game as text.

use super::answers::note;
use super::arguments::{Arguments, ParseError};
use super::readers::{Parsed, object};
use crate::command::Command;
use crate::features::chess::commands::ChessCommand;
use crate::features::chess::position::{ChessMove, ChessSquare};

pub(super) fn command(a: &mut Arguments<'_>) -> Parsed {
    Ok(Command::Chess(match &*a.word("").unwrap_or_default().to_lowercase() {
        "join" => ChessCommand::Join { board: object(a)? },
        "move" => ChessCommand::Move(squares(&a.text("The move")?)?),
        "pass" => ChessCommand::Pass,
        "stalemate" => ChessCommand::Stalemate { agreed: a.switch()? },
        "resign" => ChessCommand::Resign,
        _ => {
            let forms = "Expected join BOARD, move FROM TO, pass, stalemate on|off or resign.";
            return Err(ParseError::Usage(forms.into()));
        }
    }))
}

/// `e2 e4`, `e2-e4` or `e2e4`.
fn squares(text: &str) -> Parsed<ChessMove> {
    let joined = text.replace([' ', '-'], "");
    let read = |(from, to)| Some(ChessMove { from: ChessSquare::named(from)?, to: ChessSquare::named(to)? });
    let wrong = || ParseError::Usage(format!("A move is two squares, such as e2 e4, and not \"{text}\"."));
    joined.split_at_checked(2).and_then(read).ok_or_else(wrong)
}

pub(super) fn game(a: &mut Arguments<'_>) -> Parsed {
    let Some(game) = a.session.chess() else { return note("You are not in a game of chess.".into()) };
    let moves = super::answers::list("Your moves", game.moves.iter().map(ToString::to_string));
    note(format!("You play {}. {} {moves}", game.side, game.summary()))
}
