//! A new character's attributes and skills.

use super::choices::named_row;
use arwic_client::{ATTRIBUTE_NAMES, ATTRIBUTE_RANGE, CharacterSheet, NewCharacter, SkillOffer};
use arwic_protocol::{Skill, Training};
use arwic_ui::theme;
use egui::{Button, Grid, Slider, Ui, vec2};

/// A slider stops where the points run out.
pub(super) fn attributes(ui: &mut Ui, sheet: &CharacterSheet, character: &mut NewCharacter) {
    let mut values = sheet.attributes();
    let left = u32::try_from(sheet.attribute_points).unwrap_or(0);
    for (name, value) in ATTRIBUTE_NAMES.into_iter().zip(&mut values) {
        let most = value.saturating_add(left);
        named_row(ui, name, |ui| {
            ui.spacing_mut().slider_width = 168.0;
            ui.add(Slider::new(value, ATTRIBUTE_RANGE)).accessible_name(format!("{name} slider"));
        });
        *value = most.min(*value);
    }
    if values != sheet.attributes() {
        character.attributes = Some(values);
    }
    if let Some([health, stamina, mana]) = sheet.vitals {
        ui.weak(format!("These give {health} health, {stamina} stamina and {mana} mana."));
    }
}

/// `credits` is all that the heritage has. A level that costs more than that is not on offer.
pub(super) fn skills(ui: &mut Ui, sheet: &CharacterSheet, credits: u32, character: &mut NewCharacter) {
    let mut training = sheet.choices.skills.clone();
    Grid::new("skills").striped(true).show(ui, |ui| {
        for offer in &sheet.skills {
            let Some(level) = training.get_mut(offer.skill.0 as usize) else { continue };
            let colour = match *level {
                Training::SPECIALIZED => theme::GOLD,
                Training::TRAINED => theme::TEXT,
                _ => theme::FAINT,
            };
            ui.colored_label(colour, &offer.name).on_hover_text(&offer.description);
            for choice in [Training::TRAINED, Training::SPECIALIZED] {
                if offer.cost(choice) <= credits.into() {
                    level_button(ui, offer, choice, level, sheet.skill_credits);
                }
            }
            ui.end_row();
        }
    });
    if training != sheet.choices.skills {
        let levels = (0..).map(Skill).zip(training);
        let chosen = levels.filter(|(_, level)| matches!(*level, Training::TRAINED | Training::SPECIALIZED));
        character.skills = Some(chosen.collect());
    }
}

/// A second click gives the level up. One that the credits `left` do not cover is greyed out.
fn level_button(ui: &mut Ui, offer: &SkillOffer, choice: Training, level: &mut Training, left: i64) {
    let name = if choice == Training::TRAINED { "Trained" } else { "Specialised" };
    let text = match offer.cost(choice) {
        0 => format!("{name}: free"),
        cost => format!("{name}: {cost}"),
    };
    let extra = offer.cost(choice) - offer.cost(*level);
    let button = Button::new(text).min_size(vec2(112.0, 0.0)).selected(*level == choice);
    let button =
        ui.add_enabled(extra <= left.max(0), button).accessible_name(format!("{name} {}", offer.name));
    if button.on_disabled_hover_text(format!("It takes {extra} credits, and you have {left}.")).clicked() {
        *level = if *level == choice { Training::UNTRAINED } else { choice };
    }
}
