//! One theme for every window: dark leather, brass edges and parchment text.

use egui::style::WidgetVisuals;
use egui::{
    Color32, Context, CornerRadius, FontData, FontDefinitions, FontFamily, FontId, Frame, Margin, Shadow,
    Stroke, Style, TextStyle, Theme, vec2,
};

/// The background of text fields, bars and item slots.
pub const WELL: Color32 = Color32::from_rgb(16, 13, 11);
/// The background of a panel.
pub const PANEL: Color32 = Color32::from_rgb(33, 27, 23);
/// The background of a button.
pub const RAISED: Color32 = Color32::from_rgb(58, 47, 37);
/// Borders.
pub const BRASS: Color32 = Color32::from_rgb(128, 102, 58);
/// Headings, and whatever is selected.
pub const GOLD: Color32 = Color32::from_rgb(236, 197, 112);
/// Ordinary text.
pub const TEXT: Color32 = Color32::from_rgb(232, 221, 198);
/// Secondary text.
pub const FAINT: Color32 = Color32::from_rgb(164, 150, 126);
/// Errors and refusals.
pub const BAD: Color32 = Color32::from_rgb(246, 122, 104);
/// Success.
pub const GOOD: Color32 = Color32::from_rgb(146, 212, 126);

const HEADINGS: &str = "headings";

/// Gives the context our fonts and colours, whatever the desktop's own theme.
pub fn apply(context: &Context) {
    context.set_fonts(fonts());
    context.set_theme(Theme::Dark);
    context.all_styles_mut(style);
}

/// The serif face of titles.
pub fn heading_font(size: f32) -> FontId {
    FontId::new(size, FontFamily::Name(HEADINGS.into()))
}

/// The frame of a panel that floats over the world and lets a little of it through.
pub fn floating_frame() -> Frame {
    Frame::new()
        .fill(PANEL.gamma_multiply(0.86))
        .stroke(Stroke::new(1.0, BRASS))
        .corner_radius(4)
        .inner_margin(7)
}

fn fonts() -> FontDefinitions {
    let mut fonts = FontDefinitions::default();
    let fallback = fonts.families.get(&FontFamily::Proportional).cloned().unwrap_or_default();
    let faces = [
        ("text", dejavu::sans_condensed::regular(), FontFamily::Proportional),
        (HEADINGS, dejavu::serif::bold(), FontFamily::Name(HEADINGS.into())),
    ];
    for (name, bytes, family) in faces {
        fonts.font_data.insert(name.to_owned(), FontData::from_static(bytes).into());
        fonts.families.insert(family, [vec![name.to_owned()], fallback.clone()].concat());
    }
    fonts
}

fn style(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Heading, heading_font(16.0)),
        (TextStyle::Body, FontId::proportional(14.0)),
        (TextStyle::Button, FontId::proportional(14.0)),
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.spacing.item_spacing = vec2(6.0, 5.0);
    style.spacing.button_padding = vec2(8.0, 3.0);
    style.spacing.window_margin = Margin::same(8);
    style.interaction.selectable_labels = false;
    style.interaction.tooltip_delay = 0.25;

    let widget = |fill, edge, text| WidgetVisuals {
        bg_fill: fill,
        weak_bg_fill: fill,
        bg_stroke: Stroke::new(1.0, edge),
        corner_radius: CornerRadius::same(3),
        fg_stroke: Stroke::new(1.0, text),
        expansion: 0.0,
    };
    let dull_brass = Color32::from_rgb(84, 68, 44);
    let visuals = &mut style.visuals;
    visuals.widgets.noninteractive = widget(PANEL, dull_brass, TEXT);
    visuals.widgets.inactive = widget(RAISED, dull_brass, TEXT);
    visuals.widgets.hovered = widget(Color32::from_rgb(80, 63, 44), GOLD, Color32::WHITE);
    visuals.widgets.active = widget(Color32::from_rgb(104, 80, 46), GOLD, GOLD);
    visuals.widgets.open = widget(Color32::from_rgb(47, 38, 31), BRASS, GOLD);
    visuals.selection.bg_fill = Color32::from_rgb(112, 82, 36);
    visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 236, 186));
    visuals.text_cursor.stroke = Stroke::new(1.5, GOLD);
    visuals.weak_text_color = Some(FAINT);
    visuals.hyperlink_color = GOLD;
    visuals.warn_fg_color = GOLD;
    visuals.error_fg_color = BAD;
    visuals.faint_bg_color = Color32::from_rgb(42, 34, 29);
    visuals.extreme_bg_color = WELL;
    visuals.panel_fill = PANEL;
    visuals.window_fill = PANEL;
    visuals.window_stroke = Stroke::new(1.0, BRASS);
    visuals.window_corner_radius = CornerRadius::same(4);
    visuals.menu_corner_radius = CornerRadius::same(4);
    visuals.window_shadow =
        Shadow { offset: [0, 3], blur: 8, spread: 0, color: Color32::from_black_alpha(110) };
    visuals.popup_shadow = visuals.window_shadow;
    visuals.slider_trailing_fill = true;
}
