//! The form for a new character. Its choices come from the DATs' tables, and the session validates them.

use super::abilities;
use super::choices::{Choices, Row, named_row};
use super::preview::{Preview, Sitter};
use crate::canvas::Canvas;
use crate::screens::card::sized_card;
use crate::widgets;
use arwic_client::{CharacterSheet, Command, NewCharacter, Session};
use arwic_dat::{CharGen, Heritage};
use arwic_ui::theme;
use egui::{Align, Button, ComboBox, Id, Key, Layout, RichText, ScrollArea, TextEdit, Ui, Vec2, vec2};

/// The size of the form, where the screen has room for it.
const SIZE: Vec2 = vec2(700.0, 470.0);
/// The height of the row of buttons at the bottom, with the line above it.
const FOOTER: f32 = 38.0;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Origins,
    Skills,
    Face,
    Clothes,
}

const TABS: [(Tab, &str); 4] =
    [(Tab::Origins, "Origins"), (Tab::Skills, "Skills"), (Tab::Face, "Face"), (Tab::Clothes, "Clothes")];

#[derive(Default)]
pub(crate) struct CharacterCreation {
    character: NewCharacter,
    tab: Tab,
    preview: Preview,
    choices: Choices,
}

impl CharacterCreation {
    /// Returns whether the player chose to go back to the character list.
    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        canvas: &mut Canvas,
        is_busy: bool,
        commands: &mut Vec<Command>,
    ) -> bool {
        let size = if session.creation_tables().is_some() { SIZE } else { vec2(560.0, 110.0) };
        sized_card(ui, size, |ui| {
            let is_entered = ui.horizontal(|ui| self.header(ui)).inner;
            ui.separator();
            let sheet = session.character_sheet(&self.character);
            let body = vec2(ui.available_width(), (ui.available_height() - FOOTER).max(0.0));
            ui.allocate_ui_with_layout(body, Layout::left_to_right(Align::Min), |ui| {
                ui.set_min_size(body);
                match (&sheet, session.creation_tables()) {
                    (Ok(sheet), Some((table, _))) => self.body(ui, session, canvas, sheet, table),
                    (Ok(_), None) => {
                        ui.weak(
                            "Without DAT files, a character gets even attributes and only the free skills.",
                        );
                    }
                    (Err(failure), _) => _ = ui.colored_label(theme::BAD, failure.to_string()),
                }
            });
            ui.separator();
            let footer = ui.horizontal(|ui| {
                let create =
                    ui.add_enabled(!is_busy, Button::new(RichText::new("Create").color(theme::GOLD)));
                if create.clicked() || is_entered && !is_busy {
                    commands.push(Command::CreateCharacter(Box::new(self.character.clone())));
                }
                let is_leaving = ui.button("Back").clicked();
                if let Some((sheet, _)) = sheet.ok().zip(session.creation_tables()) {
                    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                        balance(ui, sheet.skill_credits, "skill credit");
                        ui.separator();
                        balance(ui, sheet.attribute_points, "attribute point");
                    });
                }
                is_leaving
            });
            footer.inner
        })
    }

    /// The title and the name, which has the keyboard whenever nothing else does. Returns whether Enter was pressed in it.
    fn header(&mut self, ui: &mut Ui) -> bool {
        ui.label(RichText::new("A new character").font(theme::heading_font(20.0)).color(theme::GOLD));
        let id = Id::unique("new character's name");
        if ui.memory(|memory| memory.focused().is_none()) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let field = TextEdit::singleline(&mut self.character.name).id(id).char_limit(32).return_key(None);
        let row = ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let field = ui.add(field.desired_width(240.0)).accessible_name("Name field");
            ui.label("Name");
            field.has_focus()
        });
        row.inner && ui.input(|input| input.key_pressed(Key::Enter))
    }

    fn body(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        canvas: &mut Canvas,
        sheet: &CharacterSheet,
        table: &CharGen,
    ) {
        let chosen = &sheet.choices;
        let Some(heritage) = table.heritages.get(chosen.heritage) else { return };
        let wardrobe = session.wardrobe(chosen.heritage, chosen.gender);
        let mut looks = chosen.appearance;
        if let Some(wardrobe) = wardrobe {
            let shows_face = self.tab == Tab::Face;
            let headgear_style = if shows_face { arwic_looks::NO_HEADGEAR } else { looks.headgear_style };
            let figure = wardrobe.figure(&arwic_protocol::Appearance { headgear_style, ..looks });
            let size = vec2(0.37 * ui.available_width(), ui.available_height());
            self.preview.show(ui, size, canvas, &Sitter { session, wardrobe, figure, shows_face });
            ui.add_space(8.0);
        }
        ui.vertical(|ui| {
            let rows = if self.tab == Tab::Face { Row::face() } else { Row::clothes() };
            let wardrobe = wardrobe.filter(|_| matches!(self.tab, Tab::Face | Tab::Clothes));
            let tab = self.tab;
            ui.horizontal(|ui| {
                widgets::tabs(ui, &mut self.tab, TABS);
                ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                    if let Some(wardrobe) = wardrobe
                        && ui.button("Random").clicked()
                    {
                        Choices::shuffle(ui, wardrobe, &rows, &mut looks);
                    }
                });
            });
            ui.add_space(2.0);
            ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
            ScrollArea::vertical().id_salt(tab as u8).auto_shrink(false).show(ui, |ui| match wardrobe {
                Some(wardrobe) => self.choices.show(ui, wardrobe, &rows, &mut looks),
                None if tab == Tab::Skills => {
                    abilities::skills(ui, sheet, heritage.skill_credits, &mut self.character)
                }
                None => {
                    self.origins(ui, session, sheet, table, heritage);
                    ui.separator();
                    abilities::attributes(ui, sheet, &mut self.character);
                }
            });
        });
        if looks != chosen.appearance {
            self.character.appearance = Some(looks);
        }
    }

    fn origins(
        &mut self,
        ui: &mut Ui,
        session: &Session,
        sheet: &CharacterSheet,
        table: &CharGen,
        heritage: &Heritage,
    ) {
        let (chosen, character) = (&sheet.choices, &mut self.character);
        let heritages = table.heritages.iter().map(|(key, heritage)| (key, &heritage.name));
        if let Some(key) = combo_row(ui, "Heritage", chosen.heritage, heritages) {
            *character = session.character_as(character, key, chosen.gender);
        }
        let genders = heritage.genders.iter().map(|(key, gender)| (key, &gender.name));
        if let Some(key) = combo_row(ui, "Body", chosen.gender, genders) {
            *character = session.character_as(character, chosen.heritage, key);
        }
        let professions = (0..).zip(heritage.templates.iter().map(|template| &template.name));
        if let Some(index) = combo_row(ui, "Profession", chosen.template as u32, professions) {
            character.profession = Some(index as usize);
            character.attributes = None;
            character.skills = None;
        }
        let towns = sheet.towns.iter().map(|(index, name)| (*index, name));
        character.start_area = combo_row(ui, "Town", chosen.start_area, towns).or(character.start_area);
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
    named_row(ui, name, |ui| {
        let list = ComboBox::from_id_salt(name).width(214.0).selected_text(shown).show_ui(ui, |ui| {
            for (key, text) in &choices {
                ui.selectable_value(&mut picked, *key, *text);
            }
        });
        list.response.accessible_name(format!("{name} list"));
    });
    (picked != chosen).then_some(picked)
}

fn balance(ui: &mut Ui, left: i64, unit: &str) {
    let amount = widgets::counted(left.unsigned_abs(), unit);
    match left {
        1.. => ui.colored_label(theme::GOOD, format!("{amount} left")),
        0 => ui.weak(format!("{amount} left")),
        _ => ui.colored_label(theme::BAD, format!("{amount} too many")),
    };
}
