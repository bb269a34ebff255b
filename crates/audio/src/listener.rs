//! How loud a sound is in each ear. These are the retail client's rules.

use glam::{DVec3, Vec2, Vec3};

/// Within this many metres a sound is at its full volume, and in the middle.
const NEAR: f32 = 5.0;
/// A sound that is fainter than this many decibels is not played.
const FAINTEST: f32 = -50.0;
/// The decibels between the ears are this times the sine of a sound's bearing, rounded down.
const PAN_SCALE: f32 = 15.0;
/// Retail's sine never quite reaches 1, so a sound straight to one side is a decibel short of the scale.
const WIDEST_PAN: f32 = 14.0;

/// The ears, which are at the camera.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Listener {
    position: DVec3,
    /// Level, and of unit length.
    right: Vec2,
}

impl Listener {
    /// At a point of the world, looking along `forward`. Looking up or down changes nothing.
    pub fn new(position: DVec3, forward: Vec3) -> Self {
        Self { position, right: -forward.truncate().normalize_or(Vec2::Y).perp() }
    }

    /// How a sound at a point is heard, if at all. Beyond [`NEAR`] it falls with the square of the distance.
    pub(crate) fn hear(&self, source: DVec3, volume: f32) -> Option<Level> {
        let offset = (source - self.position).as_vec3();
        let distance = offset.length();
        if distance < NEAR {
            return Level::centred(volume);
        }
        let level = Level::centred(volume * (NEAR / distance).powi(2))?;
        let pan = PAN_SCALE * offset.truncate().normalize_or_zero().dot(self.right);
        Some(Level { pan: pan.trunc().clamp(-WIDEST_PAN, WIDEST_PAN), ..level })
    }
}

/// How loud a sound is played. It is set when the sound starts, and does not follow its source.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Level {
    /// In the nearer ear.
    pub(crate) decibels: f32,
    /// How many decibels louder it is on the right than on the left.
    pub(crate) pan: f32,
}

impl Level {
    /// A volume in both ears, rounded up to whole decibels. `None` if it is too faint, or no number.
    pub(crate) fn centred(volume: f32) -> Option<Self> {
        let decibels = (20.0 * volume.log10()).ceil();
        (decibels >= FAINTEST).then(|| Self { decibels: decibels.min(0.0), pan: 0.0 })
    }
}
