//! What a feature is handed: the parts of a session that every feature needs.

use crate::chat_log::{ChatKind, ChatLog};
use crate::event::Event;
use crate::movement::Movement;
use crate::objects::Objects;
use crate::options::Options;
use crate::outbox::Outbox;
use crate::player::Player;
use crate::requests::{LONGEST_WALK, PendingRequests, Signal};
use crate::state::State;
use crate::status::Status;
use crate::tables::Tables;
use crate::view::View;
use crate::world_data::WorldData;
use arwic_protocol::WeenieError;
use arwic_wire::ObjectId;
use std::time::Duration;

/// A slow walk, in metres a second.
const APPROACH_SPEED: f32 = 2.0;

/// Borrowed for one message, command or tick. A feature's own state is not in it.
pub(crate) struct Context<'a> {
    pub(crate) options: &'a Options,
    pub(crate) status: &'a mut Status,
    pub(crate) tables: &'a Tables,
    pub(crate) world: &'a mut WorldData,
    pub(crate) objects: &'a mut Objects,
    pub(crate) player: &'a mut Player,
    pub(crate) movement: &'a mut Movement,
    pub(crate) pending: &'a mut PendingRequests,
    pub(crate) chat: &'a mut ChatLog,
    pub(crate) out: &'a mut Outbox,
}

impl Context<'_> {
    pub(crate) fn now(&self) -> Duration {
        self.out.now()
    }

    pub(crate) fn view(&self) -> View<'_> {
        View {
            now: self.now(),
            objects: self.objects,
            player: self.player,
            tables: self.tables,
            world: self.world,
        }
    }

    pub(crate) fn state(&self) -> State {
        self.status.state()
    }

    pub(crate) fn set_state(&mut self, state: State) {
        self.status.set(state, self.out);
    }

    /// Tells the pending requests of an effect.
    pub(crate) fn signal(&mut self, signal: Signal) {
        self.pending.signal(signal, self.out);
    }

    /// Adds a line with no speaker to the chat.
    pub(crate) fn note(&mut self, kind: ChatKind, text: &str) {
        self.chat.note(kind, text, self.out);
    }

    /// Shows the error inside a closing message, and returns its sentence. A cancellation is the player's own
    /// doing, and a request that will be sent again has not failed yet, so neither is shown.
    pub(crate) fn show_error(&mut self, error: WeenieError) -> Option<String> {
        let sentence = (error != WeenieError::NONE).then(|| error.to_string())?;
        if error != WeenieError::ACTION_CANCELLED && !self.pending.will_retry_after(error) {
            self.note(ChatKind::Refusal, &sentence);
        }
        Some(sentence)
    }

    pub(crate) fn distance_to(&self, id: ObjectId) -> Option<f32> {
        self.movement.distance_to(self.view(), id)
    }

    /// The object, and the time to allow for the server to walk the player to it. None if it is not out in the world.
    pub(crate) fn walk_to(&self, id: ObjectId) -> Option<(ObjectId, Duration)> {
        let seconds = (self.distance_to(id)? / APPROACH_SPEED).min(LONGEST_WALK.as_secs_f32());
        Some((id, Duration::from_secs_f32(seconds)))
    }

    /// Whether a world that the server offers has arrived: its models, and its map round the player.
    pub(crate) fn is_world_ready(&self) -> bool {
        self.options.replay || self.world.has(self.movement.area_of_interest(self.view()).0, None)
    }

    /// Tells the user that an item has changed place or size.
    pub(crate) fn report_item(&mut self, id: ObjectId) {
        if self.objects.get(id).is_some() {
            self.out
                .emit(Event::ItemChanged { item: self.objects.item(id), carried: self.view().carries(id) });
        }
    }

    /// Takes an object, and all that it holds, out of the table.
    pub(crate) fn remove_object(&mut self, id: ObjectId) {
        if id == self.player.id {
            return;
        }
        for id in self.objects.descendants(id).into_iter().rev().chain([id]) {
            if self.objects.remove(id) {
                self.out.emit(Event::Removed { id });
            }
            self.signal(Signal::ItemChanged(id));
        }
    }
}
