//! How fast a character runs and how high it jumps. Clients predict with these, and servers check with them.

use std::time::Duration;

/// The length of one step of physics in a DAT world: a thirtieth of a second, as in ACE.
pub const PHYSICS_STEP: Duration = Duration::from_nanos(33_333_333);
/// Metres a second of walking forward. Like the next two, it is nominal: a motion table may say otherwise.
pub const WALK_SPEED: f32 = 3.12;
/// Metres a second of running at a run rate of 1.
pub const RUN_SPEED: f32 = 4.0;
/// Metres a second of stepping sideways at a motion speed of 1.
pub const SIDESTEP_SPEED: f32 = 1.25;
/// Degrees a second of turning at a motion speed of 1: one and a half radians.
pub const TURN_SPEED: f32 = 1.5_f32.to_degrees();
/// The pull of gravity, in metres a second squared.
pub const GRAVITY: f32 = 9.8;

/// The burden that a character carries without slowing down. Each augmentation of carrying capacity, up to
/// five, adds a fifth.
pub fn burden_capacity(strength: u32, augmentations: u32) -> u32 {
    strength.saturating_mul(150 + 30 * augmentations.min(5))
}

/// The burden past which a character with this [`burden_capacity`] can pick up nothing more.
pub fn burden_limit(capacity: u32) -> u32 {
    capacity.saturating_mul(3)
}

/// The fraction of its Run and Jump skills that a character keeps under a burden: 1 up to its
/// [`burden_capacity`], and 0 from twice that.
pub fn burden_modifier(burden: u32, capacity: u32) -> f32 {
    if capacity == 0 {
        return 0.0;
    }
    (2.0 - burden as f32 / capacity as f32).clamp(0.0, 1.0)
}

/// The [`burden_modifier`] of a character with no augmentations.
pub fn load(burden: u32, strength: u32) -> f32 {
    burden_modifier(burden, burden_capacity(strength, 0))
}

/// The factor for [`RUN_SPEED`], from the Run skill and the [`load`].
pub fn run_rate(skill: u32, load: f32) -> f32 {
    if skill >= 800 {
        return 4.5;
    }
    let skill = skill as f32;
    (load * (skill / (skill + 200.0) * 11.0) + 4.0) / 4.0
}

/// The most metres a second that any mix of keys covers.
pub fn top_speed(run_rate: f32) -> f32 {
    RUN_SPEED * run_rate
}

/// The upward speed of a jump, from the Jump skill, the [`load`] and how far it was charged, from 0 to 1.
pub fn jump_speed(skill: u32, load: f32, extent: f32) -> f32 {
    let skill = skill as f32;
    let height = load * (skill / (skill + 1300.0) * 22.2 + 0.05) * extent.clamp(0.0, 1.0);
    (2.0 * GRAVITY * height.max(0.35)).sqrt()
}
