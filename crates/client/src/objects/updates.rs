//! The server's changes to an object. Those with a sequence number are dropped if a later one has come.

use super::object::{Object, advance};
use super::whereabouts::Whereabouts;
use arwic_protocol::{
    Attachment, EquipMask, GameEvent, ObjectFlags, PhysicsState, Placement, PropertyBool, PropertyDataId,
    PropertyInstanceId, PropertyInt, PropertyString, RadarColor, Restrictions, ServerMessage,
};
use arwic_wire::{DataId, ObjDesc};
use glam::Vec3;
use std::time::Duration;

impl Object {
    /// Returns whether it took the update.
    pub(crate) fn update_vector(
        &mut self,
        sequence: u16,
        velocity: Vec3,
        omega: Vec3,
        now: Duration,
    ) -> bool {
        let is_taken = velocity.is_finite() && advance(&mut self.physics.sequences.vector, sequence);
        if is_taken {
            // A missile goes on from where it has got to. ACE stops one that has hit, and sends no position.
            if let Some(position) = self.flight_position(now) {
                self.whereabouts.place(position);
                self.show_whereabouts();
                self.position_at = now;
            }
            self.physics.velocity = Some(velocity);
            self.physics.omega = Some(omega);
            self.velocity_at = now;
        }
        is_taken
    }

    pub(crate) fn update_state(&mut self, sequence: u16, state: PhysicsState) {
        if advance(&mut self.physics.sequences.state, sequence) {
            self.physics.state = state;
        }
    }

    pub(crate) fn update_looks(&mut self, sequence: u16, looks: &ObjDesc) {
        if advance(&mut self.physics.sequences.looks, sequence) {
            self.looks = looks.clone().into();
        }
    }

    /// The object has left the ground or a hand. Returns whether it took the update.
    pub(crate) fn pick_up(&mut self, sequence: u16) -> bool {
        let is_taken = advance(&mut self.physics.sequences.position, sequence);
        if is_taken {
            self.whereabouts = Whereabouts::default();
            self.show_whereabouts();
        }
        is_taken
    }

    pub(crate) fn update_parent(&mut self, sequence: u16, parent: Attachment, placement: Placement) {
        if advance(&mut self.physics.sequences.position, sequence) {
            self.whereabouts.attach(parent);
            self.show_whereabouts();
            self.physics.placement = Some(placement);
        }
    }

    /// Takes a message that sets one property, and returns whether the client keeps that property.
    pub(crate) fn set_property(&mut self, message: &ServerMessage) -> bool {
        use ServerMessage as M;
        match *message {
            M::SetStackSize { stack_size, value, .. } => self.set_stack_size(stack_size, value),
            M::PublicUpdateInt { key, value, .. } => return self.set_int(key, value),
            M::PublicUpdateBool { key: PropertyBool::LOCKED, value, .. } => self.set_locked(value),
            M::PublicUpdateBool { key: PropertyBool::UI_HIDDEN, value, .. } => {
                self.weenie_mut().flags.set(ObjectFlags::UI_HIDDEN, value);
            }
            M::PublicUpdateString { key: PropertyString::NAME, ref value, .. } => self.set_name(value),
            M::PublicUpdateDataId { key: PropertyDataId::ICON, value, .. } => self.set_icon(value),
            M::PublicUpdateInstanceId { key: PropertyInstanceId::HOUSE_OWNER, value, .. } => {
                self.weenie_mut().house_owner = Some(value);
            }
            M::PublicUpdateInstanceId { key: PropertyInstanceId::MONARCH, value, .. } => {
                self.weenie_mut().monarch = Some(value).filter(|monarch| monarch.0 != 0);
            }
            M::Event { event: GameEvent::HouseRestrictions { ref restrictions, .. }, .. } => {
                self.set_restrictions(restrictions);
            }
            M::Event { event: GameEvent::UpdateHealth { fraction, .. }, .. } => self.set_health(fraction),
            _ => return false,
        }
        true
    }

    /// The server does not send the new burden, so it is scaled with the stack.
    pub(crate) fn set_stack_size(&mut self, size: u32, value: u32) {
        let before = self.count().max(1);
        let size = short(size);
        let weenie = self.weenie_mut();
        weenie.burden = weenie.burden.map(|all| short(u32::from(all) * u32::from(size) / before));
        weenie.stack_size = Some(size);
        weenie.value = Some(value.cast_signed());
    }

    /// Returns whether the description has a field for the property.
    fn set_int(&mut self, key: PropertyInt, value: i32) -> bool {
        let bits = value.cast_unsigned();
        match key {
            PropertyInt::VALUE => self.weenie_mut().value = Some(value),
            PropertyInt::STRUCTURE => self.weenie_mut().structure = Some(short(bits)),
            PropertyInt::ENCUMBRANCE_VAL => self.weenie_mut().burden = Some(short(bits)),
            PropertyInt::UI_EFFECTS => self.weenie_mut().ui_effects = Some(bits),
            PropertyInt::VALID_LOCATIONS => self.weenie_mut().valid_locations = Some(EquipMask(bits)),
            PropertyInt::RADAR_BLIP_COLOR => self.weenie_mut().radar_color = Some(RadarColor(bits as u8)),
            PropertyInt::PLAYER_KILLER_STATUS => {
                self.weenie_mut().flags.set(ObjectFlags::PLAYER_KILLER, value == 0x04);
                self.weenie_mut().flags.set(ObjectFlags::PK_LITE_STATUS, value == 0x40);
            }
            _ => return false,
        }
        true
    }

    fn set_locked(&mut self, is_locked: bool) {
        self.weenie_mut().flags.set(ObjectFlags::OPENABLE, !is_locked);
    }

    pub(crate) fn set_health(&mut self, fraction: f32) {
        self.health = Some(fraction.clamp(0.0, 1.0)).filter(|fraction| fraction.is_finite());
    }

    pub(crate) fn set_restrictions(&mut self, restrictions: &Restrictions) {
        self.weenie_mut().house_restrictions = Some(restrictions.clone());
    }

    fn set_name(&mut self, name: &str) {
        self.weenie_mut().name = name.to_owned();
    }

    fn set_icon(&mut self, icon: DataId) {
        self.weenie_mut().icon = icon;
    }
}

fn short(number: u32) -> u16 {
    number.try_into().unwrap_or(u16::MAX)
}
