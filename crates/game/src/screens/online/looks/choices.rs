//! The rows in which a face and clothes are chosen.

use crate::widgets::LabelButton;
use arwic_dat::Palette;
use arwic_looks::{Feature, Garment, Shade, Wardrobe};
use arwic_protocol::Appearance;
use arwic_ui::theme;
use arwic_wire::SubPalette;
use egui::{Align, Button, Color32, Label, Layout, Sense, Slider, Stroke, StrokeKind, Ui, Vec2, vec2};
use std::collections::HashMap;

const NAME_WIDTH: f32 = 100.0;
const ROW_HEIGHT: f32 = 22.0;
/// The width of a slider, and of a choice's name with its two buttons.
const CONTROL_WIDTH: f32 = 214.0;

/// One thing to choose.
#[derive(Clone, Copy)]
pub(super) enum Row {
    Feature(Feature),
    Shade(Shade),
}

impl Row {
    pub(super) fn face() -> Vec<Self> {
        let mut rows = Vec::from(Feature::FACE.map(Self::Feature));
        rows.insert(2, Self::Shade(Shade::Hair));
        rows.insert(0, Self::Shade(Shade::Skin));
        rows
    }

    pub(super) fn clothes() -> Vec<Self> {
        let rows = |it| {
            [
                Self::Feature(Feature::Style(it)),
                Self::Feature(Feature::Colour(it)),
                Self::Shade(Shade::Of(it)),
            ]
        };
        Garment::ALL.into_iter().flat_map(rows).collect()
    }
}

/// A row with a name at its left.
pub(super) fn named_row<R>(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let size = vec2(NAME_WIDTH, ROW_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
            ui.set_min_size(size);
            ui.label(name);
        });
        let layout = Layout::left_to_right(Align::Center).with_main_wrap(true);
        ui.allocate_ui_with_layout(vec2(ui.available_width(), ROW_HEIGHT), layout, contents).inner
    });
    row.inner
}

pub(super) fn capitalised(name: impl ToString) -> String {
    let mut name = name.to_string();
    if let Some(first) = name.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    name
}

#[derive(Default)]
pub(super) struct Choices {
    /// The mean colour of each range that has been shown.
    swatches: HashMap<SubPalette, Option<Color32>>,
}

impl Choices {
    /// Shows those of `rows` that offer a choice.
    pub(super) fn show(&mut self, ui: &mut Ui, wardrobe: &Wardrobe, rows: &[Row], looks: &mut Appearance) {
        let mut is_empty = true;
        for &row in rows {
            match row {
                Row::Feature(feature) => {
                    let values = wardrobe.choices(feature, looks);
                    // A garment's only style is named all the same, as the heading of its colours.
                    let is_heading = matches!(feature, Feature::Style(_)) && values == [0];
                    if values.len() < 2 && !is_heading {
                        continue;
                    }
                    let name = if let Feature::Colour(_) = feature {
                        "    Colour".into()
                    } else {
                        capitalised(feature)
                    };
                    if let Some(value) =
                        named_row(ui, &name, |ui| self.feature(ui, wardrobe, feature, &values, looks))
                    {
                        *looks = wardrobe.with(*looks, feature, value);
                    }
                }
                Row::Shade(shade) if wardrobe.shade_count(shade, looks) < 2 => continue,
                Row::Shade(shade) => {
                    let name = if let Shade::Of(_) = shade { "    Shade".into() } else { capitalised(shade) };
                    named_row(ui, &name, |ui| {
                        ui.spacing_mut().slider_width = CONTROL_WIDTH;
                        let slider = ui.add(Slider::new(shade.field(looks), 0.0..=1.0).show_value(false));
                        slider.accessible_name(format!("{} slider", capitalised(shade)));
                    });
                }
            }
            is_empty = false;
        }
        if is_empty {
            ui.weak("There is only one of each for this heritage.");
        }
    }

    /// Gives each of `rows` a value by chance.
    pub(super) fn shuffle(ui: &Ui, wardrobe: &Wardrobe, rows: &[Row], looks: &mut Appearance) {
        let random = wardrobe.random(ui.input(|input| input.time).to_bits());
        for &row in rows {
            match row {
                Row::Feature(feature) => *looks = wardrobe.with(*looks, feature, feature.get(&random)),
                Row::Shade(shade) => *shade.field(looks) = shade.get(&random),
            }
        }
    }

    /// Swatches if every value is a colour, or else buttons that step through them. Returns a newly chosen value.
    fn feature(
        &mut self,
        ui: &mut Ui,
        wardrobe: &Wardrobe,
        feature: Feature,
        values: &[u32],
        looks: &Appearance,
    ) -> Option<u32> {
        let index = values.iter().position(|value| *value == feature.get(looks)).unwrap_or(0);
        let colour = |&value: &u32| {
            self.colour(wardrobe, wardrobe.tint(feature, &wardrobe.with(*looks, feature, value))?)
        };
        let chosen = match values.iter().map(colour).collect::<Option<Vec<_>>>() {
            Some(colours) => swatches(ui, feature, &colours, index),
            None => {
                let number = || format!("{} of {}", index + 1, values.len());
                let name = wardrobe.name(feature, values[index]).map_or_else(number, str::to_owned);
                stepper(ui, feature, &name, values.len() > 1)
                    .map(|step| (index as isize + step).rem_euclid(values.len() as isize) as usize)
            }
        };
        chosen.map(|index| values[index])
    }

    fn colour(&mut self, wardrobe: &Wardrobe, range: SubPalette) -> Option<Color32> {
        *self.swatches.entry(range).or_insert_with(|| {
            let palette: Palette = wardrobe.dats().load(range.palette)?;
            let colours = palette.colours.get(range.colours())?;
            let mean = |channel: usize| {
                let sum: usize = colours.iter().map(|colour| usize::from(colour.rgba()[channel])).sum();
                (sum / colours.len().max(1)) as u8
            };
            Some(Color32::from_rgb(mean(0), mean(1), mean(2)))
        })
    }
}

/// Returns the index of the one that was clicked.
fn swatches(ui: &mut Ui, feature: Feature, colours: &[Color32], chosen: usize) -> Option<usize> {
    ui.spacing_mut().item_spacing = Vec2::splat(2.0);
    let mut clicked = None;
    for (index, &colour) in colours.iter().enumerate() {
        let swatch = ui.allocate_response(Vec2::splat(ROW_HEIGHT), Sense::click());
        ui.painter().rect(
            swatch.rect.shrink(3.0),
            2,
            colour,
            Stroke::new(1.0, theme::BRASS),
            StrokeKind::Inside,
        );
        if index == chosen || swatch.hovered() || swatch.has_focus() {
            let edge =
                if index == chosen { Stroke::new(2.0, theme::GOLD) } else { Stroke::new(1.0, theme::TEXT) };
            ui.painter().rect_stroke(swatch.rect, 3, edge, StrokeKind::Inside);
        }
        if swatch.label_button(format!("{} {}", capitalised(feature), index + 1)).clicked() {
            clicked = Some(index);
        }
    }
    clicked
}

/// Returns -1 or 1 if a button was clicked.
fn stepper(ui: &mut Ui, feature: Feature, value: &str, has_others: bool) -> Option<isize> {
    let size = vec2(26.0, ROW_HEIGHT);
    let button = |ui: &mut Ui, text: &str, name: &str| {
        ui.add_enabled(has_others, Button::new(text).min_size(size))
            .accessible_name(format!("{name} {feature}"))
            .clicked()
    };
    let back = button(ui, "‹", "Previous");
    let room = CONTROL_WIDTH - 2.0 * (size.x + ui.spacing().item_spacing.x);
    ui.add_sized([room, ROW_HEIGHT], Label::new(value).truncate());
    let on = button(ui, "›", "Next");
    back.then_some(-1).or(on.then_some(1))
}
