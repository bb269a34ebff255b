//! The options' page of volumes.

use crate::settings::{SoundSettings, VOLUMES};
use crate::sound::Sounds;
use arwic_ui::theme;
use egui::{Grid, Slider, Ui};

pub(super) fn show(ui: &mut Ui, settings: &mut SoundSettings, sounds: &mut Sounds) {
    if let Some(reason) = sounds.failure() {
        ui.colored_label(theme::BAD, format!("There is no sound: {reason}."));
        if ui.button("Try again").clicked() {
            sounds.restart();
        }
    }
    Grid::new("volumes").show(ui, |ui| {
        for (name, volume) in [
            ("All sound", &mut settings.master),
            ("Steps, blows and spells", &mut settings.effects),
            ("Wind, water and wildlife", &mut settings.ambient),
            ("Interface", &mut settings.interface),
        ] {
            let label = ui.label(name);
            let slider = Slider::new(volume, VOLUMES)
                .step_by(0.01)
                .custom_formatter(|volume, _| format!("{:.0}%", volume * 100.0))
                .custom_parser(|text| {
                    Some(
                        text.trim().trim_end_matches('%').parse::<f64>().ok().filter(|it| it.is_finite())?
                            / 100.0,
                    )
                });
            ui.add(slider).labelled_by(label.id);
            ui.end_row();
        }
    });
    ui.checkbox(&mut settings.in_background, "Play while another window is in front");
}
