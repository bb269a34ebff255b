//! The sounds that the server asks for. The client only reports them: playing is left to whoever has a speaker.

use crate::context::Context;
use crate::event::Event;
use crate::heard_sound::{HeardSound, SoundOrigin};
use crate::objects::Object;
use arwic_protocol::Sound;
use arwic_wire::ObjectId;

/// An item in a side pack of a creature is the deepest that anything lies.
const MAX_HOLDERS: usize = 3;

pub(crate) fn on_sound(cx: &mut Context<'_>, id: ObjectId, sound: Sound, volume: f32) {
    let origin = origin(cx, id).unwrap_or(SoundOrigin::Unknown);
    cx.out.emit(Event::Sound(HeardSound { id, sound: sound.0, volume, origin }));
}

/// Where an object sounds from: its own place, or that of whoever holds it.
fn origin(cx: &Context<'_>, id: ObjectId) -> Option<SoundOrigin> {
    let object = cx.objects.get(id)?;
    let holder = |held: &&Object| cx.objects.get(held.container().or(held.wielder())?);
    let mut outwards = std::iter::successors(Some(object), holder).take(MAX_HOLDERS);
    let position = outwards.find_map(|object| cx.movement.pose(cx.view(), object.id))?.position;
    Some(SoundOrigin::Object { position, table: object.physics.sound_table, setup: object.setup() })
}

/// The sound for the whole world that an AdminEnvirons message asks for. Its lower numbers are fog.
pub(crate) fn environ_sound(change: u32) -> Option<Sound> {
    match change {
        101..=114 => Some(Sound(Sound::UI_ROAR.0 + change - 101)),
        117..=123 => Some(Sound(Sound::UI_SQUEAL.0 + change - 117)),
        _ => None,
    }
}

pub(crate) fn on_environ_sound(cx: &mut Context<'_>, sound: Sound) {
    let heard = HeardSound { id: cx.player.id, sound: sound.0, volume: 1.0, origin: SoundOrigin::Interface };
    cx.out.emit(Event::Sound(heard));
}
