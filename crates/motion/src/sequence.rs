//! The clips of one entry of a motion table, played one after another.

use crate::pose::{self, Sampling};
use arwic_dat::{Animation, Clip, Hook, MotionData, Pose};
use arwic_wire::{DataId, Frame};
use std::sync::Arc;

/// The most frames of whole loops that one time step plays: over two minutes at 30 frames a second.
/// Further loops are skipped, so that an absurd speed or time step cannot hang the caller.
const MAX_LOOPED_FRAMES: usize = 4096;

/// The way in which an animation's frames go by. The values are those of a hook's direction.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Direction {
    Forward = 1,
    Backward = -1,
}

/// Fires those hooks of a frame that apply in this direction.
pub(crate) fn fire_hooks(frame: &Pose, direction: Direction, on_hook: &mut impl FnMut(&Hook)) {
    for hook in &frame.hooks {
        if hook.direction() == 0 || hook.direction() == direction as i32 {
            on_hook(hook);
        }
    }
}

/// Limits a number of loops, negative for backwards, of an animation with `frame_count` frames.
pub(crate) fn limit_loops(loops: i64, frame_count: usize) -> i64 {
    let most = (MAX_LOOPED_FRAMES / frame_count).max(1) as i64;
    loops.clamp(-most, most)
}

/// A clip with its animation loaded: ACE's `AnimSequenceNode`.
struct Segment {
    animation: Arc<Animation>,
    low_frame: usize,
    /// At least 1.
    frame_count: usize,
    /// Frames a second: negative for backwards, and 0 for a held frame.
    frame_rate: f32,
}

impl Segment {
    fn new(clip: &Clip, animation: Arc<Animation>) -> Option<Self> {
        let last = animation.frames.len().checked_sub(1)?;
        let low_frame = usize::try_from(clip.low_frame).map_or(last, |low| low.min(last));
        let high_frame = usize::try_from(clip.high_frame).map_or(last, |high| high.clamp(low_frame, last));
        let frame_rate = if clip.frame_rate.is_normal() { clip.frame_rate } else { 0.0 };
        Some(Self { animation, low_frame, frame_count: high_frame - low_frame + 1, frame_rate })
    }

    #[inline]
    fn seconds(&self) -> f32 {
        if self.frame_rate == 0.0 { 0.0 } else { self.frame_count as f32 / self.frame_rate.abs() }
    }

    /// How many frames go by while it plays. A held frame never does.
    fn played_frames(&self) -> usize {
        if self.frame_rate == 0.0 { 0 } else { self.frame_count }
    }

    /// The animation's index of the frame that plays `step` frames into the segment.
    #[inline]
    fn frame_index(&self, step: usize) -> usize {
        let step = step.min(self.frame_count - 1);
        self.low_frame + if self.frame_rate < 0.0 { self.frame_count - 1 - step } else { step }
    }

    #[inline]
    fn parts(&self, step: usize) -> &[Frame] {
        &self.animation.frames[self.frame_index(step)].parts
    }

    fn has_hooks(&self) -> bool {
        let frames = &self.animation.frames[self.low_frame..][..self.frame_count];
        frames.iter().any(|frame| !frame.hooks.is_empty())
    }

    /// Fires a frame's hooks and adds its root motion to `root`, if given. Played backwards, a frame undoes its root motion.
    fn pass_frame(
        &self,
        step: usize,
        rewinding: bool,
        root: Option<&mut Frame>,
        on_hook: &mut impl FnMut(&Hook),
    ) {
        let index = self.frame_index(step);
        let is_backward = (self.frame_rate < 0.0) != rewinding;
        let direction = if is_backward { Direction::Backward } else { Direction::Forward };
        fire_hooks(&self.animation.frames[index], direction, on_hook);

        let Some(root) = root else { return };
        let Some(delta) = self.animation.root_motion.get(index).filter(|delta| delta.origin.is_finite())
        else {
            return;
        };
        if is_backward {
            root.rotation *= delta.unit_rotation().conjugate();
            root.origin -= root.rotation * delta.origin;
        } else {
            root.origin += root.rotation * delta.origin;
            root.rotation *= delta.unit_rotation();
        }
    }
}

/// Segments that play one after another. Its times are seconds from its start, at a speed of 1.
#[derive(Default)]
pub(crate) struct Sequence {
    segments: Vec<Segment>,
    seconds: f32,
    /// The sum of the segments' played frames.
    frame_count: usize,
    /// Whether any frame has a hook. If none has, passing time costs nothing unless root motion is wanted.
    has_hooks: bool,
    has_root_motion: bool,
}

impl Sequence {
    /// Loads an entry's clips. A clip whose animation is missing or empty is left out.
    pub(crate) fn load(data: &MotionData, animations: &impl Fn(DataId) -> Option<Arc<Animation>>) -> Self {
        Self::new(
            data.clips.iter().filter_map(|clip| Segment::new(clip, animations(clip.animation)?)).collect(),
        )
    }

    fn new(segments: Vec<Segment>) -> Self {
        let frame_count = segments.iter().map(Segment::played_frames).sum();
        Self {
            seconds: segments.iter().map(Segment::seconds).sum(),
            has_hooks: segments.iter().any(Segment::has_hooks),
            has_root_motion: segments.iter().any(|segment| !segment.animation.root_motion.is_empty()),
            frame_count,
            segments,
        }
    }

    /// A sequence that shows this one's last frame for ever.
    pub(crate) fn hold_last_frame(mut self) -> Self {
        let Some(last) = self.segments.pop() else { return self };
        let low_frame =
            if last.frame_rate > 0.0 { last.frame_index(last.frame_count) } else { last.low_frame };
        Self::new(vec![Segment { low_frame, frame_count: 1, frame_rate: 0.0, ..last }])
    }

    #[inline]
    pub(crate) fn seconds(&self) -> f32 {
        self.seconds
    }

    /// Plays from one time to another, crossing the end `loops` times on the way: backwards if that is negative.
    /// Every frame that is left behind fires its hooks and adds its root motion to `root`, if given.
    #[inline]
    pub(crate) fn play(
        &self,
        from: f32,
        to: f32,
        loops: i64,
        mut root: Option<&mut Frame>,
        on_hook: &mut impl FnMut(&Hook),
    ) {
        let has_work = self.has_hooks || (self.has_root_motion && root.is_some());
        if !has_work || self.frame_count == 0 {
            return;
        }
        let first = self.frames_before(from);
        let last = self.frames_before(to) + limit_loops(loops, self.frame_count) * self.frame_count as i64;
        for frame in first..last {
            self.pass_frame(frame, false, root.as_deref_mut(), on_hook);
        }
        for frame in (last + 1..=first).rev() {
            self.pass_frame(frame, true, root.as_deref_mut(), on_hook);
        }
    }

    /// How many whole frames have played by a time.
    fn frames_before(&self, mut time: f32) -> i64 {
        if time >= self.seconds {
            return self.frame_count as i64;
        }
        let mut frames = 0;
        for segment in &self.segments {
            if time < segment.seconds() {
                frames += ((time * segment.frame_rate.abs()) as usize).min(segment.frame_count - 1);
                break;
            }
            time -= segment.seconds();
            frames += segment.played_frames();
        }
        frames as i64
    }

    /// `frame` counts from the start of the sequence, and wraps around at both ends.
    fn pass_frame(
        &self,
        frame: i64,
        rewinding: bool,
        root: Option<&mut Frame>,
        on_hook: &mut impl FnMut(&Hook),
    ) {
        let mut step = frame.rem_euclid(self.frame_count as i64) as usize;
        for segment in &self.segments {
            if step < segment.played_frames() {
                return segment.pass_frame(step, rewinding, root, on_hook);
            }
            step -= segment.played_frames();
        }
    }

    /// Writes the pose at a time. If the sequence loops, its last frame leads back to its first.
    #[inline]
    pub(crate) fn sample(&self, mut time: f32, loops: bool, sampling: Sampling, pose: &mut [Frame]) {
        for (index, segment) in self.segments.iter().enumerate() {
            let next = self.segments.get(index + 1);
            if next.is_some() && time >= segment.seconds() {
                time -= segment.seconds();
                continue;
            }
            let position = time * segment.frame_rate.abs();
            let step = (position as usize).min(segment.frame_count - 1);
            if sampling == Sampling::Stepped {
                for (part, frame) in pose.iter_mut().zip(segment.parts(step)) {
                    *part = *frame;
                }
                return;
            }
            let following = match next.or(self.segments.first().filter(|_| loops)) {
                Some(next) if step + 1 == segment.frame_count => next.parts(0),
                _ => segment.parts(step + 1),
            };
            return pose::interpolate(segment.parts(step), following, position.fract(), pose);
        }
    }
}
