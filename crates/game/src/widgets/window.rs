//! A window that can be moved, resized and closed, and the sizes of what is in it.
//!
//! Until the player moves it, it finds its own place. Its lists grow and shrink so that the whole fits the size that
//! the player has chosen, or else the screen.

use super::free_room::{self, covered, on_screen};
use super::places::Place;
use super::{LabelButton, MARGIN, handles};
use arwic_ui::theme;
use egui::style::ScrollStyle;
use egui::{
    Align, Align2, Area, Context, Frame, Id, Pos2, Rect, RichText, ScrollArea, Sense, Stroke, Ui, Vec2, vec2,
};

const TITLE_HEIGHT: f32 = 22.0;
const LEAST_SIZE: Vec2 = vec2(150.0, 130.0);
const LEAST_LIST_HEIGHT: f32 = 60.0;
/// egui measures in one frame and places in the next, and a list takes another to fit.
const SETTLING_FRAMES: u64 = 3;

/// What a window's contents can ask about their room.
#[derive(Clone, Copy, Default)]
struct Fit {
    /// The width inside the frame, if the player has chosen one.
    width: Option<f32>,
    /// The most height that the contents can have without scrolling.
    height: f32,
    /// The points that are added to the height of each list.
    stretch: f32,
    /// How many lists have asked for their height in this frame.
    lists: u8,
}

/// What a window keeps from one frame to the next.
#[derive(Clone, Copy, Default)]
struct State {
    corner: Pos2,
    stretch: f32,
    opened_in_frame: u64,
    shown_in_frame: Option<u64>,
    /// Its size, the screen's, and how much it covered of panels and of windows, when it last looked for a place.
    placed_for: (Vec2, Vec2, [u32; 2]),
    /// False while it is opening, and once the player has moved it. No other window gives way to it then.
    has_placed_itself: bool,
}

/// Shows a window. It opens as near to `place`, in fractions of the screen's width and height, as it can without
/// covering anything. Once the player has moved or resized it, it stays as it was left.
pub(crate) fn window(ui: &Ui, title: &str, open: &mut bool, place: [f32; 2], contents: impl FnOnce(&mut Ui)) {
    if !*open {
        return;
    }
    let context = ui.ctx();
    let id = Id::unique(title);
    let screen = context.content_rect().shrink(MARGIN);
    let chosen = Place::load(context, title);
    let chosen_size = chosen.and_then(Place::size).map(|size| size.min(screen.size()).max(LEAST_SIZE));
    let size = context.memory(|memory| memory.area_rect(id)).map_or(Vec2::ZERO, |rect| rect.size());

    let mut state: State = context.data(|data| data.get_temp(id)).unwrap_or_default();
    let frame = context.cumulative_frame_nr();
    if state.shown_in_frame.replace(frame).is_none_or(|last| last + 1 < frame) {
        state.opened_in_frame = frame;
    }
    match chosen {
        Some(chosen) => state = State { corner: chosen.corner(), has_placed_itself: false, ..state },
        None => state.place_itself(context, id, home(place, size, screen), screen),
    }
    let corner = on_screen(Rect::from_min_size(state.corner, size), screen).min;

    let area = Area::new(id).fixed_pos(corner).constrain(false).fade_in(false);
    let shown = area.sense(Sense::CLICK | Sense::DRAG).show(context, |ui| {
        let frame = Frame::window(ui.style());
        let edges = frame.total_margin().sum() + vec2(0.0, TITLE_HEIGHT + ui.spacing().item_spacing.y);
        let inside = chosen_size.unwrap_or(screen.size()) - edges;
        let fit =
            Fit { width: chosen_size.map(|_| inside.x), height: inside.y, stretch: state.stretch, lists: 0 };
        let framed = frame.show(ui, |ui| {
            let (_, bar) = ui.allocate_space(vec2(0.0, TITLE_HEIGHT));
            state.stretch = show_fitted(ui, fit, contents);
            *open &= !title_bar(ui, title, bar.with_max_x(ui.min_rect().right()));
        });
        handles::grip(ui, title, framed.response.rect, Align2::RIGHT_BOTTOM)
    });
    context.data_mut(|data| data.insert_temp(id, state));

    let rect = shown.response.rect;
    if let Some((rect, travel)) = handles::drag(&shown.inner, rect) {
        let size = (rect.size() + travel).min(screen.max - rect.min).max(LEAST_SIZE);
        Place::new(rect.min, Some(size)).store(context, title);
    } else if let Some((rect, travel)) = handles::drag(&shown.response, rect) {
        let size = chosen.and_then(Place::size);
        Place::new(on_screen(rect.translate(travel), screen).min, size).store(context, title);
    }
}

/// Where a window would be if nothing were in its way. One in the right-hand quarter lines up by its right edge.
fn home(place: [f32; 2], size: Vec2, screen: Rect) -> Rect {
    let pivot = [Align::Min, Align::Center, Align::Max][((place[0] * 2.0).round() as usize).min(2)];
    Align2([pivot, Align::Min]).anchor_size(screen.lerp_inside(place), size)
}

impl State {
    /// Looks for a place when it opens. Later it moves only to free room, when it has grown or a panel has come up
    /// under it, and never from under the pointer; or to make room for a window that could not keep clear of it.
    fn place_itself(&mut self, context: &Context, id: Id, home: Rect, screen: Rect) {
        let others = free_room::others(context, id);
        let with_state = |is_wanted: fn(Option<Self>) -> bool| {
            let found =
                others.iter().filter(|&&(other, _)| is_wanted(context.data(|data| data.get_temp(other))));
            Vec::from_iter(found.copied())
        };
        let panels = with_state(|state| state.is_none());
        let windows = with_state(|state| state.is_some());
        let neighbours = with_state(|state| state.is_some_and(|state| state.has_placed_itself));
        let here = on_screen(Rect::from_min_size(self.corner, home.size()), screen);
        let now = (home.size(), screen.size(), [covered(here, &panels), covered(here, &neighbours)]);
        let is_opening = context.cumulative_frame_nr() <= self.opened_in_frame + SETTLING_FRAMES;
        if is_opening || self.placed_for.1 != screen.size() {
            self.corner = free_room::nearest(home, screen, &others, &windows).min;
        } else if self.placed_for != now {
            let free = free_room::nearest(here, screen, &others, &windows);
            let is_pointed_at = context.pointer_latest_pos().is_some_and(|at| here.contains(at));
            let makes_room = covered(here, &neighbours) > 0 && covered(free, &windows) == 0;
            if makes_room || !is_pointed_at && covered(free, &others) == 0 {
                self.corner = free.min;
            }
        }
        self.placed_for = now;
        self.has_placed_itself = !is_opening;
    }
}

/// Shows the contents, which scroll if they cannot be made to fit. Returns the stretch for the next frame's lists.
fn show_fitted(ui: &mut Ui, fit: Fit, contents: impl FnOnce(&mut Ui)) -> f32 {
    let is_resized = fit.width.is_some();
    ui.data_mut(|data| data.insert_temp(fit_id(), fit));
    ui.spacing_mut().scroll = ScrollStyle { floating_allocated_width: 0.0, ..plain_scrollbars() };
    let area = ScrollArea::vertical().max_height(fit.height).min_scrolled_height(fit.height);
    let shown = area.auto_shrink([true, !is_resized]).show(ui, |ui| {
        ui.spacing_mut().scroll = plain_scrollbars();
        if let Some(width) = fit.width {
            ui.set_width(width);
        }
        contents(ui);
    });
    let fit = ui.data_mut(|data| data.remove_temp::<Fit>(fit_id())).unwrap_or(fit);
    let spare = (fit.height - shown.content_size.y).floor();
    let stretch = fit.stretch + (spare / f32::from(fit.lists.max(1))).floor();
    match (fit.lists, is_resized) {
        (0, _) => 0.0,
        (_, true) => stretch,
        (_, false) => stretch.min(0.0),
    }
}

/// Scrollbars that show whenever there is more, and not only under the pointer.
fn plain_scrollbars() -> ScrollStyle {
    ScrollStyle {
        floating_width: 6.0,
        bar_width: 8.0,
        foreground_color: true,
        dormant_handle_opacity: 0.45,
        floating_allocated_width: SCROLLBAR,
        ..ScrollStyle::thin()
    }
}

/// The width that a list in a window gives up to its scrollbar.
pub(crate) const SCROLLBAR: f32 = 10.0;

/// Returns whether its button was clicked.
fn title_bar(ui: &mut Ui, title: &str, bar: Rect) -> bool {
    let heading = RichText::new(title).font(theme::heading_font(14.0)).color(theme::GOLD);
    ui.place(
        bar.shrink2(vec2(TITLE_HEIGHT, 0.0)).translate(vec2(0.0, -2.0)),
        egui::Label::new(heading).truncate(),
    );
    ui.painter().hline(bar.x_range(), bar.bottom(), ui.visuals().widgets.noninteractive.bg_stroke);
    let button = Align2::RIGHT_TOP.align_size_within_rect(Vec2::splat(18.0), bar);
    let close = ui.interact(button, Id::unique((title, "close")), Sense::CLICK).label_button("Close window");
    let stroke = Stroke::new(1.5, if close.hovered() { theme::GOLD } else { theme::FAINT });
    let cross = button.shrink(4.5);
    ui.painter().line_segment([cross.left_top(), cross.right_bottom()], stroke);
    ui.painter().line_segment([cross.right_top(), cross.left_bottom()], stroke);
    close.clicked()
}

fn fit_id() -> Id {
    Id::unique("fit of the window that is being drawn")
}

/// Makes a window's contents `least` wide, or as much wider as the player has made the window.
pub(crate) fn set_width(ui: &mut Ui, least: f32) {
    let chosen = ui.data(|data| data.get_temp::<Fit>(fit_id())).and_then(|fit| fit.width);
    ui.set_width(chosen.map_or(least, |chosen| chosen.max(least)));
}

/// The height for a window's scrolling part. It starts at `most`, or less if that would not leave `spare` points of
/// the screen, and then takes up whatever the window has left.
pub(crate) fn list_height(ui: &Ui, most: f32, spare: f32) -> f32 {
    let natural = (ui.ctx().content_rect().height() - spare).max(80.0).min(most);
    ui.data_mut(|data| {
        let Some(mut fit) = data.get_temp::<Fit>(fit_id()) else { return natural };
        let height = (natural + fit.stretch).min(fit.height).max(LEAST_LIST_HEIGHT);
        fit.stretch = height - natural;
        fit.lists = fit.lists.saturating_add(1);
        data.insert_temp(fit_id(), fit);
        height
    })
}
