//! The small pieces that panels are made of.

mod docked;
mod free_room;
mod handles;
mod icon;
mod places;
mod sprites;
mod window;

pub(crate) use docked::docked;
pub(crate) use icon::Icon;
pub(crate) use places::WindowPlaces;
pub(crate) use sprites::Sprites;
pub(crate) use window::{SCROLLBAR, list_height, set_width, window};

use arwic_client::{BlowSide, Kind, Pool};
use arwic_ui::theme;
use egui::{
    Align, Align2, Area, Color32, FontId, Id, Order, Painter, Pos2, Rect, Sense, Stroke, StrokeKind, Ui,
    Vec2, vec2,
};

pub(crate) const HEALTH: Color32 = Color32::from_rgb(176, 44, 40);
pub(crate) const STAMINA: Color32 = Color32::from_rgb(178, 130, 34);
pub(crate) const MANA: Color32 = Color32::from_rgb(48, 92, 184);
/// The room between a panel and the window's edge.
pub(crate) const MARGIN: f32 = 8.0;

/// A panel held to a corner or an edge, `inset` further in from the top or the bottom. Returns the height that it
/// takes up.
pub(crate) fn anchored(
    ui: &Ui,
    name: &str,
    corner: Align2,
    inset: f32,
    contents: impl FnOnce(&mut Ui),
) -> f32 {
    floating(ui, Area::new(Id::unique(name)), corner, vec2(0.0, inset), contents)
}

/// A panel that keeps out of the way: it takes the first of `places` that is free, or else whatever room is left.
///
/// A place is a corner, and how far in from it. Windows that it cannot avoid go over it.
pub(crate) fn out_of_the_way(ui: &Ui, name: &str, places: &[(Align2, Vec2)], contents: impl FnOnce(&mut Ui)) {
    let id = Id::unique(name);
    let size = ui.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |rect| rect.size());
    let others = free_room::others(ui.ctx(), id);
    let screen = ui.max_rect().shrink(MARGIN);
    let rects = places.iter().map(|&(corner, inset)| {
        corner.align_size_within_rect(size, screen).translate(-corner.to_sign() * inset)
    });
    let Some(mut rect) = rects.min_by_key(|&rect| free_room::covered(rect, &others)) else { return };
    if free_room::covered(rect, &others) > 0 {
        rect = free_room::nearest(rect, screen, &others, &[]);
    }
    floating(ui, Area::new(id).order(Order::Background), Align2::LEFT_TOP, rect.min - screen.min, contents);
}

fn floating(ui: &Ui, area: Area, corner: Align2, inset: Vec2, contents: impl FnOnce(&mut Ui)) -> f32 {
    let offset = -corner.to_sign() * (inset + Vec2::splat(MARGIN));
    let area = area.anchor(corner, offset).fade_in(false);
    area.show(ui.ctx(), |ui| theme::floating_frame().show(ui, contents)).response.rect.height() + MARGIN / 2.0
}

/// A panel at the top edge, `left` points in.
pub(crate) fn along_top(ui: &Ui, name: &str, left: f32, contents: impl FnOnce(&mut Ui)) {
    floating(ui, Area::new(Id::unique(name)), Align2::LEFT_TOP, vec2(left, 0.0), contents);
}

pub(crate) fn tabs<T: PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    tabs: impl IntoIterator<Item = (T, &'static str)>,
) {
    ui.horizontal(|ui| {
        for (tab, name) in tabs {
            ui.selectable_value(chosen, tab, name);
        }
    });
}

/// A window's scrolling list, which leaves `spare` points of the screen's height for all else.
pub(crate) fn list(ui: &Ui, name: &str, spare: f32) -> egui::ScrollArea {
    let height = list_height(ui, 270.0, spare);
    egui::ScrollArea::vertical()
        .id_salt(name)
        .max_height(height)
        .min_scrolled_height(height)
        .auto_shrink([false, true])
}

/// The rest of a row: widgets from the right edge inwards, and a name that is cut to the room that they leave.
/// Returns whether the name was clicked.
pub(crate) fn name_and_tail(
    ui: &mut Ui,
    name: impl Into<egui::WidgetText>,
    tail: impl FnOnce(&mut Ui),
) -> bool {
    let name = egui::Label::new(name).truncate().selectable(false).sense(Sense::CLICK);
    let row = ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
        tail(ui);
        ui.with_layout(egui::Layout::left_to_right(Align::Center), |ui| ui.add(name).clicked()).inner
    });
    row.inner
}

/// How full a vital's bar is, from 0 to 1.
pub(crate) fn share_left(pool: Pool) -> f32 {
    (pool.current as f32 / pool.max.max(1) as f32).min(1.0)
}

/// A progress bar as wide as the panel, with its text inside.
pub(crate) fn bar(ui: &mut Ui, text: &str, fraction: f32, colour: Color32) {
    let response = ui.allocate_response(vec2(ui.available_width(), 17.0), Sense::hover());
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::ProgressIndicator, true, text));
    let painter = ui.painter();
    let rect = response.rect;
    let filled = rect.with_max_x(rect.left() + rect.width() * fraction.clamp(0.0, 1.0));
    painter.rect_filled(rect, 3, theme::WELL);
    painter.rect_filled(filled, 3, colour);
    painter.rect_filled(filled.with_max_y(rect.center().y - 1.0), 3, Color32::from_white_alpha(18));
    painter.rect_stroke(rect, 3, Stroke::new(1.0, Color32::from_black_alpha(160)), StrokeKind::Inside);
    outlined_text(painter, rect.center(), Align2::CENTER_CENTER, text, 12.0, theme::TEXT);
}

/// Text with a dark outline, which can be read on any background.
pub(crate) fn outlined_text(
    painter: &Painter,
    at: Pos2,
    anchor: Align2,
    text: &str,
    size: f32,
    colour: Color32,
) -> Rect {
    let galley = painter.layout_no_wrap(text.to_owned(), FontId::proportional(size), colour);
    let rect = anchor.anchor_size(at, galley.size());
    let shadow = Color32::from_black_alpha(colour.a() / 4 * 3);
    for offset in [vec2(-1.0, 0.0), vec2(1.0, 0.0), vec2(0.0, -1.0), vec2(0.0, 1.0)] {
        painter.galley_with_override_text_color(rect.min + offset, galley.clone(), shadow);
    }
    painter.galley(rect.min, galley, colour);
    rect
}

/// The colour of a name and of a blip on the radar.
pub(crate) fn kind_colour(kind: Kind) -> Color32 {
    match kind {
        Kind::Player => Color32::WHITE,
        Kind::Creature => Color32::from_rgb(255, 168, 84),
        Kind::Npc | Kind::Vendor => Color32::from_rgb(255, 236, 120),
        Kind::Portal => Color32::from_rgb(208, 140, 255),
        Kind::Lifestone => Color32::from_rgb(112, 176, 255),
        _ => Color32::from_rgb(200, 196, 186),
    }
}

/// The colour of a blow's figure and of its line of chat.
pub(crate) fn blow_colour(side: BlowSide) -> Color32 {
    if side == BlowSide::Taken { Color32::from_rgb(255, 104, 92) } else { Color32::from_rgb(255, 184, 88) }
}

/// A number with commas between its thousands.
pub(crate) fn with_commas(number: impl Into<u64>) -> String {
    match number.into() {
        small @ ..1000 => small.to_string(),
        large => format!("{},{:03}", with_commas(large / 1000), large % 1000),
    }
}

/// A length of time, such as "29:58" or "1:30:00".
pub(crate) fn clock(seconds: f64) -> String {
    match seconds.ceil() as u64 {
        whole @ ..3600 => format!("{}:{:02}", whole / 60, whole % 60),
        whole => format!("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60),
    }
}

/// A number of things, such as "1 coin" or "1,200 coins".
pub(crate) fn counted(number: impl Into<u64>, noun: &str) -> String {
    match number.into() {
        1 => format!("1 {noun}"),
        number => format!("{} {noun}s", with_commas(number)),
    }
}

/// Names a custom-painted widget as a button in the accessibility tree, for screen readers and tests.
pub(crate) trait LabelButton {
    fn label_button(self, name: impl ToString) -> Self;
}

impl LabelButton for egui::Response {
    fn label_button(self, name: impl ToString) -> Self {
        self.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name.to_string()));
        self
    }
}
