//! The interface's sounds, found by watching what changes from frame to frame. No panel has to ask for one.

use arwic_client::Session;
use arwic_protocol::Sound;
use arwic_wire::ObjectId;
use egui::output::OutputEvent;
use egui::{Context, DragAndDrop};

/// What is watched of a player in the world.
#[derive(Clone, Copy)]
struct Player {
    in_portal_space: bool,
    selection: Option<ObjectId>,
    coins: u32,
}

/// How things stood in the last frame.
#[derive(Default)]
pub(super) struct Interface {
    is_dragging: bool,
    player: Option<Player>,
}

impl Interface {
    /// The sounds of what has changed since the last call.
    pub(super) fn follow(&mut self, context: &Context, session: Option<&Session>) -> Vec<Sound> {
        let mut sounds = Vec::new();
        let is_click = |event: &OutputEvent| matches!(event, OutputEvent::Clicked(_));
        let is_clicked = context.output(|output| output.events.iter().any(is_click));
        if is_clicked {
            sounds.push(Sound::UI_BUTTON_PRESS);
        }
        let is_dragging = DragAndDrop::has_any_payload(context);
        if is_dragging != std::mem::replace(&mut self.is_dragging, is_dragging) {
            sounds.push(if is_dragging { Sound::UI_ICON_PICK_UP } else { Sound::UI_ICON_SUCCESSFUL_DROP });
        }

        let player = session.map(|session| Player {
            in_portal_space: session.in_portal_space(),
            selection: session.selection().map(|object| object.id),
            coins: session.player().coins(),
        });
        let Some((before, now)) = std::mem::replace(&mut self.player, player).zip(player) else {
            return sounds;
        };
        if now.in_portal_space != before.in_portal_space {
            sounds.push(if now.in_portal_space { Sound::UI_ENTER_PORTAL } else { Sound::UI_EXIT_PORTAL });
        }
        // A click on an item both presses it and selects it, and one sound is enough for that.
        if now.selection != before.selection && now.selection.is_some() && !is_clicked {
            sounds.push(Sound::UI_NEW_TARGET_SELECTED);
        }
        if now.coins != before.coins && !before.in_portal_space {
            sounds.push(Sound::RECEIVE_ITEM);
        }
        sounds
    }
}
