//! Key bindings, and corrections that keep input working when frames are slow.

mod bindings;
mod chord;
mod click_timing;
mod keys;
mod pointer_grab;
mod retail;
mod type_ahead;

pub(crate) use bindings::{Bindings, Preset};
pub(crate) use chord::Chord;
pub(crate) use click_timing::is_double_clicked;
pub(crate) use keys::Action;
pub(crate) use pointer_grab::PointerGrab;

use click_timing::ClickTiming;
use egui::Context;
use type_ahead::TypeAhead;

/// Sets up egui's input handling for the game.
pub(crate) fn install(context: &Context, bindings: &Bindings) {
    context.options_mut(|options| options.zoom_with_keyboard = false);
    context.add_plugin(ClickTiming::default());
    context.add_plugin(TypeAhead::default());
    update_bindings(context, bindings);
}

/// Call it after the bindings may have changed.
pub(crate) fn update_bindings(context: &Context, bindings: &Bindings) {
    let chat_keys = Vec::from_iter(bindings.keys(Action::Chat).iter().filter_map(|chord| chord.key()));
    context.with_plugin(|type_ahead: &mut TypeAhead| type_ahead.set_chat_keys(&chat_keys));
}
