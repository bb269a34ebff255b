//! Blending poses. A pose is one frame (a point and a rotation) for each part of a model, in object space.

use arwic_wire::Frame;

/// How long one pose takes to fade into another, in seconds.
const CROSSFADE_SECONDS: f32 = 0.14;

/// How a pose is read between two frames of an animation.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// The earlier frame is copied, which is cheap and will do for a distant object.
    Stepped,
    /// The two frames are interpolated.
    Interpolated,
}

#[inline]
pub(crate) fn lerp(from: &Frame, to: &Frame, fraction: f32) -> Frame {
    Frame {
        origin: from.origin.lerp(to.origin, fraction),
        rotation: from.rotation.lerp(to.rotation, fraction),
    }
}

/// Writes the pose that lies `fraction` of the way between two others.
#[inline]
pub(crate) fn interpolate(from: &[Frame], to: &[Frame], fraction: f32, pose: &mut [Frame]) {
    for ((part, from), to) in pose.iter_mut().zip(from).zip(to) {
        *part = lerp(from, to, fraction);
    }
}

/// Hides the jump from one animation to the next by fading out the last pose of the old one.
#[derive(Default)]
pub(crate) struct Crossfade {
    from: Vec<Frame>,
    seconds_left: f32,
}

impl Crossfade {
    pub(crate) fn start(&mut self, from: &[Frame]) {
        from.clone_into(&mut self.from);
        self.seconds_left = CROSSFADE_SECONDS;
    }

    #[inline]
    pub(crate) fn advance(&mut self, seconds: f32) {
        self.seconds_left -= seconds;
    }

    /// Mixes what is left of the old pose into `pose`.
    #[inline]
    pub(crate) fn apply(&self, pose: &mut [Frame]) {
        if self.seconds_left > 0.0 {
            for (part, from) in pose.iter_mut().zip(&self.from) {
                *part = lerp(part, from, self.seconds_left / CROSSFADE_SECONDS);
            }
        }
    }
}
