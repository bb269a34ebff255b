//! The motion-table player: from what an object is doing to its pose, its root motion and its hooks.

use crate::input::MotionInput;
use crate::pose::{Crossfade, Sampling};
use crate::selection::{State, Velocity, valid_speed};
use crate::sequence::Sequence;
use arwic_dat::{Animation, Hook, MotionTable};
use arwic_wire::{DataId, Frame};
use glam::{Quat, Vec3};
use std::collections::VecDeque;
use std::sync::Arc;

/// No action joins a queue of this length, or the object would fall ever further behind the server.
const MAX_QUEUED: usize = 4;

/// A sequence that plays once before the cycle goes on.
struct OneShot {
    sequence: Sequence,
    /// Always positive.
    speed: f32,
    kind: OneShotKind,
}

#[derive(PartialEq)]
enum OneShotKind {
    /// A transition from one motion or stance to another.
    Link,
    /// An attack, a cast or an emote.
    Action,
}

/// Plays one object's motion table: first the queued links and actions, then the cycle of its lasting motion.
///
/// The methods that take `last_pose` fade from it when the animation changes. A caller that draws nothing passes
/// an empty slice.
pub struct Animator {
    table: Arc<MotionTable>,
    input: Option<MotionInput>,
    state: State,
    queue: VecDeque<OneShot>,
    cycle: Sequence,
    /// Negative for backwards.
    cycle_speed: f32,
    velocity: Velocity,
    /// Seconds into the first of the queue, or into the cycle if the queue is empty.
    time: f32,
    crossfade: Crossfade,
}

impl Animator {
    /// An animator that plays nothing until it is given an input.
    pub fn new(table: Arc<MotionTable>) -> Self {
        Self {
            state: State::initial(&table),
            table,
            input: None,
            queue: VecDeque::new(),
            cycle: Sequence::default(),
            cycle_speed: 1.0,
            velocity: Velocity::default(),
            time: 0.0,
            crossfade: Crossfade::default(),
        }
    }

    /// Says what the object is doing now. `animations` looks up an Animation record, and is called only for a change.
    ///
    /// The first input plays no link and no action: an object that is first seen open or dead is so at once.
    #[inline]
    pub fn set_input(
        &mut self,
        input: MotionInput,
        last_pose: &[Frame],
        animations: impl Fn(DataId) -> Option<Arc<Animation>>,
    ) {
        if self.input == Some(input) {
            return;
        }
        let was_cycling = self.queue.is_empty();
        let (state, speed) = State::choose(&self.table, &input);
        let changes_state = state != self.state;
        if changes_state {
            self.enter(state, speed, last_pose, &animations);
        }
        self.cycle_speed = speed;
        self.velocity = state.velocity(&self.table, speed, &input);
        if let Some(previous) = self.input.replace(input) {
            self.queue_actions(&previous, &input, &animations);
            if was_cycling && !changes_state && !self.queue.is_empty() {
                self.restart(last_pose);
            }
        }
    }

    /// Replaces the cycle, and queues the links that lead to it. Only coming to rest lets queued actions finish.
    fn enter(
        &mut self,
        state: State,
        speed: f32,
        last_pose: &[Frame],
        animations: &impl Fn(DataId) -> Option<Arc<Animation>>,
    ) {
        let links = self.state.links_to(&self.table, state);
        let is_at_rest = state.is_at_rest(&self.table);
        let survives = |queued: &OneShot| is_at_rest && queued.kind == OneShotKind::Action;
        let keeps_playing = self.queue.front().is_some_and(survives);
        self.queue.retain(survives);
        self.state = state;
        self.cycle = match (state.cycle(&self.table), links.last()) {
            (Some(cycle), _) => Sequence::load(cycle, animations),
            (None, Some(link)) => Sequence::load(link, animations).hold_last_frame(),
            (None, None) => Sequence::default(),
        };
        if self.input.is_none() {
            return;
        }
        // The links lead into the cycle as it plays forwards, so a step backwards skips them.
        if speed > 0.0 {
            for link in links {
                let sequence = Sequence::load(link, animations);
                self.queue.push_back(OneShot { sequence, speed: speed.max(1.0), kind: OneShotKind::Link });
            }
        }
        if !keeps_playing {
            self.restart(last_pose);
        }
    }

    /// Queues the actions that are new in `input`.
    /// ACE sends an attack as the forward motion, and an emote as an action.
    fn queue_actions(
        &mut self,
        previous: &MotionInput,
        input: &MotionInput,
        animations: &impl Fn(DataId) -> Option<Arc<Animation>>,
    ) {
        let forward_is_new =
            previous.movement_count != input.movement_count || previous.forward.0 != input.forward.0;
        let attack =
            (forward_is_new && self.state.plays_once(&self.table, input.forward.0)).then_some(input.forward);
        let emote = input.action.filter(|_| previous.action_count != input.action_count);
        for (action, speed) in attack.into_iter().chain(emote) {
            if self.queue.len() < MAX_QUEUED
                && let Some(data) = self.state.action(&self.table, action)
            {
                let sequence = Sequence::load(data, animations);
                self.queue.push_back(OneShot {
                    sequence,
                    speed: valid_speed(speed).abs(),
                    kind: OneShotKind::Action,
                });
            }
        }
    }

    fn restart(&mut self, last_pose: &[Frame]) {
        self.time = 0.0;
        self.crossfade.start(last_pose);
    }

    /// Lets time pass, and returns the root motion: how far the object moved and turned, in its own space as it was
    /// before, at a scale of 1.
    ///
    /// Each time that a frame is left behind, its hooks go to `on_hook`, in order, if they apply in the direction of
    /// play. A held frame fires none. One call plays at most 4,096 frames of a cycle's whole loops, and skips the rest.
    ///
    /// Root motion is the sum of the frames' own and of the motion table's velocity. The velocity is applied in a
    /// straight line, so to follow a curve, advance in short steps, such as those of a [`FixedStep`](crate::FixedStep).
    #[inline]
    pub fn advance(&mut self, seconds: f32, last_pose: &[Frame], mut on_hook: impl FnMut(&Hook)) -> Frame {
        let mut root = Frame::default();
        if !is_valid_step(seconds) {
            return root;
        }
        self.play(seconds, last_pose, Some(&mut root), &mut on_hook);
        if self.velocity != Velocity::default() {
            root.origin += self.velocity.linear * seconds;
            root.rotation *= Quat::from_scaled_axis(self.velocity.angular * seconds);
        }
        if root.origin.is_finite() && root.rotation.is_finite() { root } else { Frame::default() }
    }

    /// Lets time pass and fires hooks as [`advance`](Self::advance) does, but works out no root motion. It is for an
    /// object that something else moves.
    #[inline]
    pub fn advance_in_place(&mut self, seconds: f32, last_pose: &[Frame], mut on_hook: impl FnMut(&Hook)) {
        if is_valid_step(seconds) {
            self.play(seconds, last_pose, None, &mut on_hook);
        }
    }

    #[inline]
    fn play(
        &mut self,
        seconds: f32,
        last_pose: &[Frame],
        mut root: Option<&mut Frame>,
        on_hook: &mut impl FnMut(&Hook),
    ) {
        self.crossfade.advance(seconds);
        if let Some(seconds_left) = self.advance_queue(seconds, last_pose, root.as_deref_mut(), on_hook) {
            self.advance_cycle(seconds_left, root, on_hook);
        }
    }

    /// Plays the queue. If that empties it, returns the seconds that are left for the cycle.
    #[inline]
    fn advance_queue(
        &mut self,
        mut seconds: f32,
        last_pose: &[Frame],
        mut root: Option<&mut Frame>,
        on_hook: &mut impl FnMut(&Hook),
    ) -> Option<f32> {
        while let Some(OneShot { sequence, speed, .. }) = self.queue.front() {
            let start = self.time;
            let remaining = (sequence.seconds() - start) / speed;
            if seconds < remaining {
                self.time += seconds * speed;
                sequence.play(start, self.time, 0, root, on_hook);
                return None;
            }
            sequence.play(start, sequence.seconds(), 0, root.as_deref_mut(), on_hook);
            seconds -= remaining.max(0.0);
            self.queue.pop_front();
            self.restart(last_pose);
            self.crossfade.advance(seconds);
        }
        Some(seconds)
    }

    #[inline]
    fn advance_cycle(&mut self, seconds: f32, root: Option<&mut Frame>, on_hook: &mut impl FnMut(&Hook)) {
        let start = self.time;
        let length = self.cycle.seconds();
        let unwrapped = start + seconds * self.cycle_speed;
        if !(length.is_normal() && unwrapped.is_finite()) {
            self.time = 0.0;
            return;
        }
        self.time = unwrapped.rem_euclid(length);
        let loops = ((unwrapped - self.time) / length).round() as i64;
        self.cycle.play(start, self.time, loops, root, on_hook);
    }

    /// The root motion of its lasting motion, averaged over the cycle: metres a second, and radians a second about
    /// each axis. Both are in object space, at a scale of 1.
    pub fn mean_velocity(&self) -> (Vec3, Vec3) {
        let mut root = Frame::default();
        let seconds = self.cycle.seconds();
        self.cycle.play(0.0, seconds, 0, Some(&mut root), &mut |_| {});
        let cycles_a_second = if seconds.is_normal() { self.cycle_speed / seconds } else { 0.0 };
        let turn = root.unit_rotation().to_scaled_axis();
        (self.velocity.linear + root.origin * cycles_a_second, self.velocity.angular + turn * cycles_a_second)
    }

    /// Writes the present pose. Parts that the animation does not move stay as they were.
    #[inline]
    pub fn pose(&self, sampling: Sampling, pose: &mut [Frame]) {
        match self.queue.front() {
            Some(playing) => playing.sequence.sample(self.time, false, sampling, pose),
            None => self.cycle.sample(self.time, true, sampling, pose),
        }
        self.crossfade.apply(pose);
    }
}

#[inline]
fn is_valid_step(seconds: f32) -> bool {
    seconds.is_finite() && seconds >= 0.0
}
