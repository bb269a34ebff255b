//! Keeping the object table in step with the server's messages about objects.

use crate::jobs::Signal;
use crate::object::{advance, is_newer};
use crate::{Event, MAX_OBJECTS, Object, Session};
use arwic_protocol::{
    Attachment, CreateObject, EquipMask, ObjectFlags, PropertyBool, PropertyInt, ServerMessage,
};
use arwic_wire::ObjectId;
use std::time::Duration;

/// ACE forgets an object 25 s after it leaves a player's sight, and sends no word of that or of its later fate.
const FORGET_AFTER: Duration = Duration::from_secs(30);
/// A slow walk, in metres a second.
const APPROACH_SPEED: f32 = 2.0;
/// ACE gives up an approach after this many seconds.
const LONGEST_APPROACH: f32 = 15.0;

impl Session {
    /// The distance from the player to an object in the world, in metres between their feet.
    pub fn distance_to(&self, id: ObjectId) -> Option<f32> {
        let here = self.position()?;
        let there = if id == self.player.id { here } else { self.pose(id)?.position };
        Some(here.distance(&there))
    }

    /// The time to allow for the walk that the server orders before it acts.
    pub(crate) fn time_to_reach(&self, id: ObjectId) -> Duration {
        let seconds =
            self.distance_to(id).map_or(0.0, |metres| (metres / APPROACH_SPEED).min(LONGEST_APPROACH));
        Duration::from_secs_f32(seconds)
    }

    pub(crate) fn on_create(&mut self, description: CreateObject) {
        let mut object = Object::new(description, self.out.now);
        let (id, instance) = (object.id, object.physics.sequences.instance);
        object.physics.position =
            object.physics.position.filter(|position| position.frame.origin.is_finite());
        let known = self.objects.get(id);
        let is_new = known.is_none();
        match known {
            Some(known) if is_newer(known.physics.sequences.instance, instance) => return,
            Some(known) => {
                (object.health, object.movements, object.actions) =
                    (known.health, known.movements, known.actions)
            }
            None if self.objects.len() >= MAX_OBJECTS => return,
            None => {}
        }
        self.objects.insert(object);
        if let Some(object) = self.objects.get_mut(id) {
            self.options.descriptions.share(object);
        }
        if is_new && let Some(object) = self.objects.get(id) {
            self.out.emit(Event::Spawned(object.into()));
        }
        if is_new && let Some(container) = self.objects.holder(id) {
            self.signal(Signal::Gained(container));
        }
        if is_new && self.carries(id) && self.state == crate::State::InWorld {
            self.item_changed(id);
        }
        self.announce_root();
    }

    /// Removes an object and all that it holds.
    pub(crate) fn remove_object(&mut self, id: ObjectId) {
        if id == self.player.id {
            return;
        }
        self.on_container_closed(id);
        let mut doomed = self.objects.descendants(id);
        doomed.insert(0, id);
        for id in doomed.into_iter().rev() {
            if self.objects.remove(id) {
                self.out.emit(Event::Removed { id });
            }
            self.selection.take_if(|selected| *selected == id);
            self.targeting.take_if(|source| *source == id);
            self.vendor.take_if(|shop| shop.id == id);
            self.signal(Signal::Changed(id));
        }
    }

    /// The object, unless the message speaks of an earlier life of it.
    fn instance(&mut self, id: ObjectId, instance: u16) -> Option<&mut Object> {
        self.objects.get_mut(id).filter(|object| !is_newer(object.physics.sequences.instance, instance))
    }

    /// Applies a message about an object. Returns none if it is stale, or the object is unknown.
    pub(crate) fn track(&mut self, message: &ServerMessage) -> Option<()> {
        let now = self.out.now;
        match *message {
            ServerMessage::DeleteObject { id, instance_sequence } => {
                self.instance(id, instance_sequence)?;
                self.remove_object(id);
            }
            ServerMessage::InventoryRemoveObject { id } => self.remove_object(id),
            ServerMessage::UpdatePosition { id, ref update } => {
                self.instance(id, update.sequences.instance)?.update_position(update, now).then_some(())?;
            }
            ServerMessage::UpdateMotion { id, instance_sequence, ref update } => {
                self.instance(id, instance_sequence)?.update_movement(update, now).then_some(())?;
                if id == self.player.id {
                    self.stoop.follow(&update.movement.kind, now);
                }
            }
            ServerMessage::PositionAndMovement { id, ref position, ref motion } => {
                let object = self.instance(id, position.sequences.instance)?;
                (object.update_position(position, now) | object.update_movement(motion, now)).then_some(())?;
            }
            ServerMessage::VectorUpdate { id, velocity, omega, instance_sequence, vector_sequence } => {
                let object = self.instance(id, instance_sequence).filter(|_| velocity.is_finite())?;
                advance(&mut object.physics.sequences.vector, vector_sequence).then_some(())?;
                (object.physics.velocity, object.physics.omega, object.velocity_at) =
                    (Some(velocity), Some(omega), now);
            }
            ServerMessage::SetState { id, state, instance_sequence, state_sequence } => {
                let physics = &mut self.instance(id, instance_sequence)?.physics;
                advance(&mut physics.sequences.state, state_sequence).then(|| physics.state = state)?;
            }
            ServerMessage::ObjDescEvent { id, ref looks, instance_sequence, looks_sequence } => {
                let object = self.instance(id, instance_sequence)?;
                advance(&mut object.physics.sequences.looks, looks_sequence)
                    .then(|| object.looks = looks.clone().into())?;
            }
            ServerMessage::PickupEvent { id, instance_sequence, position_sequence } => {
                let physics = &mut self.instance(id, instance_sequence)?.physics;
                advance(&mut physics.sequences.position, position_sequence).then_some(())?;
                (physics.position, physics.parent) = (None, None);
                self.on_container_closed(id);
            }
            ServerMessage::ParentEvent {
                parent,
                child,
                location,
                placement,
                child_position_sequence,
                ..
            } => {
                let physics = &mut self.objects.get_mut(child)?.physics;
                advance(&mut physics.sequences.position, child_position_sequence).then_some(())?;
                (physics.parent, physics.placement) =
                    (Some(Attachment { id: parent, location }), Some(placement));
            }
            ServerMessage::SetStackSize { id, stack_size, value, .. } => {
                let weenie = self.objects.get_mut(id)?.weenie_mut();
                let (before, after) = (weenie.stack_size.unwrap_or(1).max(1), short(stack_size));
                weenie.burden =
                    weenie.burden.map(|all| short(u32::from(all) * u32::from(after) / u32::from(before)));
                (weenie.stack_size, weenie.value) = (Some(after), Some(value.cast_signed()));
                self.item_changed(id);
                self.signal(Signal::Changed(id));
            }
            _ => self.track_property(message)?,
        }
        Some(())
    }

    /// Container and wielder ids also come as properties, but only the events move an item.
    fn track_property(&mut self, message: &ServerMessage) -> Option<()> {
        match *message {
            ServerMessage::PublicUpdateInt { id, key, value, .. } => {
                let (weenie, bits) = (self.objects.get_mut(id)?.weenie_mut(), value.cast_unsigned());
                match key {
                    PropertyInt::VALUE => weenie.value = Some(value),
                    PropertyInt::STRUCTURE => weenie.structure = Some(short(bits)),
                    PropertyInt::ENCUMBRANCE_VAL => weenie.burden = Some(short(bits)),
                    PropertyInt::UI_EFFECTS => weenie.ui_effects = Some(bits),
                    PropertyInt::VALID_LOCATIONS => weenie.valid_locations = Some(EquipMask(bits)),
                    _ => {}
                }
            }
            ServerMessage::PublicUpdateBool { id, key: PropertyBool::LOCKED, value, .. } => {
                self.objects.get_mut(id)?.weenie_mut().flags.set(ObjectFlags::OPENABLE, !value);
            }
            ServerMessage::PublicUpdateString {
                id,
                key: arwic_protocol::PropertyString::NAME,
                ref value,
                ..
            } => {
                self.objects.get_mut(id)?.weenie_mut().name.clone_from(value);
            }
            ServerMessage::PublicUpdateDataId {
                id,
                key: arwic_protocol::PropertyDataId::ICON,
                value,
                ..
            } => {
                self.objects.get_mut(id)?.weenie_mut().icon = value;
            }
            _ => {}
        }
        Some(())
    }

    /// Drops what has long been beyond the neighbouring landblocks, or nowhere at all.
    pub(crate) fn forget_lost_objects(&mut self) {
        let Some(here) = self.position().map(|position| position.cell.landblock()) else { return };
        let (now, player) = (self.out.now, self.player.id);
        let mut forgotten = Vec::new();
        for object in self.objects.iter_mut().filter(|object| object.id != player) {
            let lost = match object.position().map(|position| position.cell.landblock()) {
                Some(there) => there.x().abs_diff(here.x()).max(there.y().abs_diff(here.y())) > 1,
                None => object.container().or(object.wielder()).is_none() && object.physics.parent.is_none(),
            };
            object.lost_since = lost.then(|| object.lost_since.unwrap_or(now));
            forgotten
                .extend(object.lost_since.filter(|since| now >= *since + FORGET_AFTER).map(|_| object.id));
        }
        forgotten.into_iter().for_each(|id| self.remove_object(id));
    }
}

fn short(number: u32) -> u16 {
    number.try_into().unwrap_or(u16::MAX)
}
