//! A game of chess, seen from the player's side of the board.

use crate::hud::{Hud, OpenedBy, Panel, Window};
use crate::widgets::{LabelButton, list_height};
use arwic_client::{ChessCommand, ChessGame, ChessMove, ChessSide, ChessSquare, ChessStage, Command, Event};
use arwic_protocol::PropertyInt;
use arwic_ui::theme;
use egui::{Align2, Color32, FontId, Id, Painter, Rect, Sense, Ui, Vec2, vec2};

pub(super) const TITLE: &str = "Chess";
/// The side of the board in points, on a screen that has room for it.
const BOARD: f32 = 304.0;
const LIGHT: Color32 = Color32::from_rgb(206, 184, 142);
const DARK: Color32 = Color32::from_rgb(146, 108, 70);
const LAST_MOVE: Color32 = Color32::from_rgb(200, 190, 80);
const CHOSEN: Color32 = Color32::from_rgb(84, 150, 84);
const PIECES: [(char, &str, char, char); 6] = [
    ('k', "king", '♚', '♔'),
    ('q', "queen", '♛', '♕'),
    ('r', "rook", '♜', '♖'),
    ('b', "bishop", '♝', '♗'),
    ('n', "knight", '♞', '♘'),
    ('p', "pawn", '♟', '♙'),
];

#[derive(Default)]
pub(super) struct ChessPanel {
    /// The piece that the next click moves.
    chosen: Option<ChessSquare>,
}

impl Panel for ChessPanel {
    fn window(&self) -> Option<Window> {
        let opened_by = OpenedBy::Event(|event| matches!(event, Event::Chess(_)));
        Some(Window { title: TITLE, position: [1.0, 0.5], opened_by })
    }

    fn show(&mut self, ui: &mut Ui, hud: &mut Hud<'_>) {
        let Some(game) = hud.session().chess() else { return };
        ui.horizontal_top(|ui| {
            self.board(ui, hud, game);
            ui.vertical(|ui| {
                ui.set_width(130.0);
                controls(ui, hud, game);
                record(ui, hud);
            });
        });
    }
}

impl ChessPanel {
    fn board(&mut self, ui: &mut Ui, hud: &mut Hud<'_>, game: &ChessGame) {
        let can_move = game.is_own_turn() && game.sent_move.is_none();
        self.chosen = self.chosen.filter(|_| can_move);
        let side = (list_height(ui, BOARD, 160.0) / 8.0).floor();
        let (board, _) = ui.allocate_exact_size(Vec2::splat(8.0 * side), Sense::hover());
        for (column, row) in (0..8).flat_map(|column| (0..8).map(move |row| (column, row))) {
            let place = if game.side == ChessSide::White { [column, 7 - row] } else { [7 - column, row] };
            let Some(square) = ChessSquare::new(place) else { continue };
            let rect =
                Rect::from_min_size(board.min + vec2(column as f32, row as f32) * side, Vec2::splat(side));
            let colour = if (column + row) % 2 == 0 { LIGHT } else { DARK };
            let name = self.paint_square(ui.painter(), rect, colour, game, square);
            paint_labels(ui.painter(), rect, square, [row == 7, column == 0]);
            let response = ui.interact(rect, Id::unique(("chess", square)), Sense::CLICK).label_button(name);
            if !(response.clicked() && can_move) {
                continue;
            }
            if game.piece_at(square).is_some_and(|(owner, _)| owner == game.side) {
                self.chosen = Some(square).filter(|_| self.chosen != Some(square));
            } else if let Some(from) = self.chosen.take() {
                hud.send(Command::Chess(ChessCommand::Move(ChessMove { from, to: square })));
            }
        }
    }

    /// Returns what the square shows, in words.
    fn paint_square(
        &self,
        painter: &Painter,
        rect: Rect,
        colour: Color32,
        game: &ChessGame,
        square: ChessSquare,
    ) -> String {
        let is_in = |played: Option<ChessMove>| played.is_some_and(|it| [it.from, it.to].contains(&square));
        let colour = if self.chosen == Some(square) || is_in(game.sent_move) {
            CHOSEN
        } else if is_in(game.last_move) {
            colour.lerp_to_gamma(LAST_MOVE, 0.7)
        } else {
            colour
        };
        painter.rect_filled(rect, 0.0, colour);
        let mut words = format!("Square {square}");
        if let Some((side, letter)) = game.piece_at(square)
            && let Some((_, name, solid, outline)) = PIECES.into_iter().find(|piece| piece.0 == letter)
        {
            let draw = |glyph: char, colour| {
                painter.text(
                    rect.center(),
                    Align2::CENTER_CENTER,
                    glyph,
                    FontId::proportional(rect.height() - 2.0),
                    colour,
                )
            };
            if side == ChessSide::White {
                draw(solid, Color32::WHITE);
            }
            draw(if side == ChessSide::White { outline } else { solid }, Color32::BLACK);
            words += &format!(", {side} {name}");
        }
        if self.chosen.is_some_and(|from| game.moves.contains(&ChessMove { from, to: square })) {
            painter.circle(rect.center(), 4.5, CHOSEN, (1.0, theme::WELL));
            words += ", a legal move";
        }
        words
    }
}

/// Writes the square's file in it if it is in the bottom row, and its rank if it is in the left column.
fn paint_labels(painter: &Painter, rect: Rect, square: ChessSquare, shown: [bool; 2]) {
    let corners = [Align2::RIGHT_BOTTOM, Align2::LEFT_TOP];
    for ((label, corner), is_shown) in square.to_string().chars().zip(corners).zip(shown) {
        if is_shown {
            painter.text(
                corner.pos_in_rect(&rect.shrink(1.0)),
                corner,
                label,
                FontId::proportional(8.0),
                theme::WELL,
            );
        }
    }
}

fn controls(ui: &mut Ui, hud: &mut Hud<'_>, game: &ChessGame) {
    ui.colored_label(theme::GOLD, format!("You play {}", game.side));
    ui.label(if game.sent_move.is_some() { "Your piece is on its way." } else { game.summary() });
    let mut button = |ui: &mut Ui, label, command| hud.button(ui, label, Command::Chess(command));
    if game.stage == ChessStage::Waiting {
        return button(ui, "Leave the board", ChessCommand::Resign);
    } else if game.is_over() {
        return button(ui, "Play again", ChessCommand::Join { board: game.board });
    }
    if game.opponent_offers_stalemate {
        ui.colored_label(theme::GOLD, "Your opponent offers a stalemate.");
        ui.horizontal(|ui| {
            button(ui, "Accept", ChessCommand::Stalemate { agreed: true });
            button(ui, "Decline", ChessCommand::Stalemate { agreed: false });
        });
    } else if game.offers_stalemate {
        button(ui, "Take offer back", ChessCommand::Stalemate { agreed: false });
    } else {
        button(ui, "Offer stalemate", ChessCommand::Stalemate { agreed: true });
    }
    if game.is_own_turn() {
        button(ui, "Pass", ChessCommand::Pass);
    }
    ui.menu_button("Resign…", |ui| button(ui, "Yes, resign", ChessCommand::Resign));
}

/// A server gives a rank once a game has been won or lost.
fn record(ui: &mut Ui, hud: &Hud<'_>) {
    let player = hud.session().player();
    let Some(rank) = player.int(PropertyInt::CHESS_RANK) else { return };
    let [won, lost] =
        [PropertyInt::CHESS_GAMES_WON, PropertyInt::CHESS_GAMES_LOST].map(|key| player.int(key).unwrap_or(0));
    ui.weak(format!("Rank {rank}\nWon {won}, lost {lost}"));
}
