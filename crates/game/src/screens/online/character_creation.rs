//! The form for a new character. Its choices come from the DATs' tables, and the session validates them.

use crate::screens::card::{card, title};
use arwic_client::{CharacterSheet, Command, NewCharacter, Session};
use arwic_dat::{CharGen, Gender, SkillTable};
use arwic_protocol::{Appearance, Skill, Training};
use arwic_ui::theme;
use egui::{Button, ComboBox, Grid, RichText, ScrollArea, Slider, TextEdit, Ui};

#[derive(Default)]
pub(super) struct CharacterCreation(NewCharacter);

impl CharacterCreation {
    /// Returns whether the player chose to go back to the character list.
    pub(super) fn show(
        &mut self,
        ui: &Ui,
        session: &Session,
        is_busy: bool,
        commands: &mut Vec<Command>,
    ) -> bool {
        card(ui, "creation", 720.0, |ui| {
            title(ui, "A new character", 22.0);
            ui.horizontal(|ui| {
                ui.label("Name");
                ui.add(TextEdit::singleline(&mut self.0.name).char_limit(32)).accessible_name("Name field");
            });
            ui.separator();
            match (session.character_sheet(&self.0), session.creation_tables()) {
                (Ok(sheet), Some((table, skills))) => ui.columns_const(|[left, right]| {
                    self.origins(left, &sheet, table);
                    self.attributes(left, &sheet);
                    self.skills(right, &sheet, skills);
                }),
                (Ok(_), None) => {
                    _ = ui
                        .weak("Without DAT files, a character gets even attributes and only the free skills.")
                }
                (Err(failure), _) => _ = ui.colored_label(theme::BAD, failure.to_string()),
            }
            ui.separator();
            ui.horizontal(|ui| {
                if ui.add_enabled(!is_busy, Button::new(RichText::new("Create").color(theme::GOLD))).clicked()
                {
                    commands.push(Command::CreateCharacter(Box::new(self.0.clone())));
                }
                ui.button("Back").clicked()
            })
            .inner
        })
    }

    fn origins(&mut self, ui: &mut Ui, sheet: &CharacterSheet, table: &CharGen) {
        let choices = &sheet.choices;
        let Some(heritage) = table.heritages.get(choices.heritage) else { return };
        let character = &mut self.0;
        Grid::new("origins").show(ui, |ui| {
            let heritages = table.heritages.iter().map(|(key, heritage)| (key, &heritage.name));
            if let Some(key) = combo_row(ui, "Heritage", choices.heritage, heritages) {
                *character = NewCharacter { heritage: Some(key), ..NewCharacter::named(&character.name) };
            }
            if let Some(key) = combo_row(
                ui,
                "Body",
                choices.gender,
                heritage.genders.iter().map(|(key, gender)| (key, &gender.name)),
            ) {
                character.gender = Some(key);
                character.appearance = None;
            }
            let professions = (0..).zip(heritage.templates.iter().map(|template| &template.name));
            if let Some(index) = combo_row(ui, "Profession", choices.template as u32, professions) {
                character.profession = Some(index as usize);
                character.attributes = None;
                character.skills = None;
            }
            let areas = heritage.primary_start_areas.iter().chain(&heritage.secondary_start_areas);
            let towns =
                areas.filter_map(|&index| Some((index, &table.start_areas.get(index as usize)?.name)));
            character.start_area = combo_row(ui, "Town", choices.start_area, towns).or(character.start_area);
        });
        let mut looks = choices.appearance;
        if let Some(gender) = heritage.genders.get(choices.gender) {
            appearance(ui, &mut looks, gender);
        }
        if looks != choices.appearance {
            character.appearance = Some(looks);
        }
    }

    fn attributes(&mut self, ui: &mut Ui, sheet: &CharacterSheet) {
        let choices = &sheet.choices;
        let mut values = [
            choices.strength,
            choices.endurance,
            choices.coordination,
            choices.quickness,
            choices.focus,
            choices.self_,
        ];
        points_left(ui, "Attributes", sheet.attribute_points, "points");
        let mut changed = false;
        Grid::new("attributes").show(ui, |ui| {
            for (name, value) in ["Strength", "Endurance", "Coordination", "Quickness", "Focus", "Self"]
                .into_iter()
                .zip(&mut values)
            {
                ui.label(name);
                ui.spacing_mut().slider_width = 170.0;
                changed |= ui.add(Slider::new(value, 10..=100)).changed();
                ui.end_row();
            }
        });
        if changed {
            self.0.attributes = Some(values);
        }
    }

    fn skills(&mut self, ui: &mut Ui, sheet: &CharacterSheet, table: &SkillTable) {
        points_left(ui, "Skills", sheet.skill_credits, "credits");
        let mut training = sheet.choices.skills.clone();
        let mut offered: Vec<_> =
            table.skills.iter().filter(|(_, skill)| skill.offered_at_creation).collect();
        offered.sort_by_key(|(_, skill)| &skill.name);
        ScrollArea::vertical().min_scrolled_height(290.0).max_height(290.0).auto_shrink([false, true]).show(
            ui,
            |ui| {
                Grid::new("skills").striped(true).show(ui, |ui| {
                    for (id, skill) in offered {
                        let Some(level) = training.get_mut(id as usize) else { continue };
                        ui.label(&skill.name).on_hover_text(&skill.description);
                        for (choice, name) in
                            [(Training::TRAINED, "Trained"), (Training::SPECIALIZED, "Specialised")]
                        {
                            if ui.add(Button::new(name).small().selected(*level == choice)).clicked() {
                                *level = if *level == choice { Training::UNTRAINED } else { choice };
                            }
                        }
                        ui.end_row();
                    }
                });
            },
        );
        if training != sheet.choices.skills {
            let chosen = (0..)
                .map(Skill)
                .zip(training)
                .filter(|(_, level)| matches!(*level, Training::TRAINED | Training::SPECIALIZED));
            self.0.skills = Some(chosen.collect());
        }
    }
}

/// A row with a drop-down list. Returns the key of the choice if the player has just changed it.
fn combo_row<'a>(
    ui: &mut Ui,
    name: &str,
    chosen: u32,
    choices: impl Iterator<Item = (u32, &'a String)>,
) -> Option<u32> {
    let mut choices: Vec<_> = choices.collect();
    choices.sort_unstable();
    let shown = choices.iter().find(|(key, _)| *key == chosen).map(|(_, text)| text.as_str())?;
    let mut picked = chosen;
    ui.label(name);
    ComboBox::from_id_salt(name).width(200.0).selected_text(shown).show_ui(ui, |ui| {
        for (key, text) in &choices {
            ui.selectable_value(&mut picked, *key, *text);
        }
    });
    ui.end_row();
    (picked != chosen).then_some(picked)
}

/// A button that steps through the choices of each feature that has more than one.
fn appearance(ui: &mut Ui, looks: &mut Appearance, gender: &Gender) {
    let features = [
        ("Hair", &mut looks.hair_style, gender.hair_styles.len()),
        ("Hair colour", &mut looks.hair_color, gender.hair_colours.len()),
        ("Eyes", &mut looks.eyes, gender.eyes.len()),
        ("Eye colour", &mut looks.eye_color, gender.eye_colours.len()),
        ("Nose", &mut looks.nose, gender.noses.len()),
        ("Mouth", &mut looks.mouth, gender.mouths.len()),
        ("Shirt", &mut looks.shirt_style, gender.shirts.len()),
        ("Trousers", &mut looks.pants_style, gender.trousers.len()),
        ("Footwear", &mut looks.footwear_style, gender.footwear.len()),
    ];
    ui.horizontal_wrapped(|ui| {
        for (name, index, count) in features.into_iter().filter(|(.., count)| *count > 1) {
            if ui.small_button(format!("{name} {}/{count}", *index + 1)).clicked() {
                *index = (*index + 1) % count as u32;
            }
        }
    });
    if gender.skin_colours.0 != 0 {
        ui.add(Slider::new(&mut looks.skin_shade, 0.0..=1.0).show_value(false).text("Skin"));
    }
}

fn points_left(ui: &mut Ui, heading: &str, left: i64, unit: &str) {
    ui.horizontal(|ui| {
        ui.colored_label(theme::GOLD, heading);
        match left {
            0.. => ui.weak(format!("{left} {unit} left")),
            _ => ui.colored_label(theme::BAD, format!("{} {unit} too many", -left)),
        }
    });
}
