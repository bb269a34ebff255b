//! Motion tables, animation hooks and fixed steps. It needs no GPU, clock, thread or file, so a window and a bot
//! use it alike.
//!
//! An [`Animator`] plays one object's motion table. As time passes it reports root motion and fires the hooks of
//! each frame, and [`CueKind::from_hook`] says which sound or effect a hook asks for. A [`FixedStep`] cuts time into
//! equal steps for moving a body.

mod animator;
mod cue;
mod default_animation;
mod fixed_step;
mod input;
mod pose;
mod selection;
mod sequence;

pub use animator::Animator;
pub use cue::{Cue, CueKind};
pub use default_animation::DefaultAnimation;
pub use fixed_step::{FixedStep, Step};
pub use input::MotionInput;
pub use pose::Sampling;
