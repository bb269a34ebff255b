//! The window that is open while a barber waits for a choice.

use super::choices::{Choices, Row, capitalised};
use super::preview::{Preview, Sitter};
use crate::canvas::Canvas;
use crate::hud::Hud;
use crate::widgets;
use arwic_client::{BarberOffer, Command};
use arwic_protocol::Appearance;
use arwic_ui::theme;
use egui::{Button, Key, Modifiers, RichText, ScrollArea, Ui, vec2};

#[derive(Default)]
pub(crate) struct BarberWindow {
    /// What has been chosen so far, if that is anything.
    looks: Option<Appearance>,
    switch: Option<bool>,
    preview: Preview,
    choices: Choices,
}

impl BarberWindow {
    pub(crate) fn show(&mut self, ui: &mut Ui, canvas: &mut Canvas, is_typing: bool, hud: &mut Hud<'_>) {
        let Some(offer) = hud.session().barber() else {
            *self = Self::default();
            return;
        };
        let mut is_open = is_typing || !ui.input_mut(|input| input.consume_key(Modifiers::NONE, Key::Escape));
        widgets::window(ui, "Barber", &mut is_open, [0.5, 0.12], |ui| match offer {
            Ok(offer) => self.contents(ui, canvas, offer, hud),
            Err(failure) => _ = ui.colored_label(theme::BAD, failure.to_string()),
        });
        if !is_open {
            hud.send(Command::LeaveBarber);
        }
    }

    fn contents(&mut self, ui: &mut Ui, canvas: &mut Canvas, offer: BarberOffer<'_>, hud: &mut Hud<'_>) {
        let (session, wardrobe) = (hud.session(), offer.wardrobe);
        let Some(player) = session.objects().get(session.player().id) else { return };
        let (looks, rows) = (self.looks.get_or_insert(offer.looks), Row::face());
        let request = wardrobe.request(&offer.face, looks, self.switch);
        let mut figure = wardrobe.restyled(&player.looks, looks);
        figure.setup = request.as_ref().map_or(figure.setup, |request| request.setup);
        let height = widgets::list_height(ui, 250.0, 150.0);
        ui.horizontal_top(|ui| {
            self.preview.show(
                ui,
                vec2(200.0, height),
                canvas,
                &Sitter { session, wardrobe, figure, shows_face: true },
            );
            ui.vertical(|ui| {
                ui.set_width(340.0);
                let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
                list.auto_shrink(false).show(ui, |ui| {
                    self.choices.show(ui, wardrobe, &rows, looks);
                    if let Some((name, is_on)) = wardrobe.switch(&offer.face) {
                        ui.checkbox(self.switch.get_or_insert(is_on), capitalised(name));
                    }
                });
            });
        });
        ui.horizontal(|ui| {
            if ui
                .add_enabled(request.is_ok(), Button::new(RichText::new("Apply").color(theme::GOLD)))
                .clicked()
            {
                hud.send(Command::FinishBarber { looks: Box::new(*looks), switch: self.switch });
            }
            if ui.button("Random").clicked() {
                Choices::shuffle(ui, wardrobe, &rows, looks);
            }
            if ui.button("As I was").clicked() {
                *looks = offer.looks;
                self.switch = None;
            }
            hud.button(ui, "Leave", Command::LeaveBarber);
            if let Err(refusal) = &request {
                ui.colored_label(theme::BAD, refusal.to_string());
            }
        });
    }
}
