//! From an object's stance and motions to where its parts are.

use crate::library::Library;
use arwic_dat::{Animation, MotionData, MotionTable};
use arwic_wire::{Frame, Motion};
use std::collections::VecDeque;
use std::sync::Arc;

/// The frames a second of an animation that no motion table gives a rate.
const IDLE_RATE: f64 = 30.0;
/// How long one pose takes to give way to another, in seconds.
const CROSSFADE: f32 = 0.14;
/// The most one-off motions that wait their turn. More would fall ever further behind the server.
const MAX_QUEUED: usize = 4;
/// How much faster a walk is played in place of a run that a table lacks.
const HURRY: f32 = 2.0;

/// What an object is doing, by the server's word.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Doing {
    pub(crate) stance: Motion,
    /// Its forward motion, side step and turn, each with a speed.
    pub(crate) motions: [(Motion, f32); 3],
    pub(crate) airborne: bool,
    /// How many movements it has been sent: an attack comes as a forward motion, and can come again.
    pub(crate) movements: u32,
    /// Its latest action, and how many it has made.
    pub(crate) action: Option<(Motion, f32)>,
    pub(crate) actions: u32,
}

/// A run of an animation's frames.
struct Span {
    animation: Arc<Animation>,
    first: usize,
    count: usize,
    /// Frames a second: negative backwards, 0 for a held frame.
    rate: f32,
}

impl Span {
    fn seconds(&self) -> f32 {
        if self.rate == 0.0 { 0.0 } else { self.count as f32 / self.rate.abs() }
    }

    fn frame(&self, step: usize) -> &[Frame] {
        let step = step.min(self.count - 1);
        &self.animation.frames[self.first + if self.rate < 0.0 { self.count - 1 - step } else { step }].parts
    }
}

/// Spans that play one after another.
#[derive(Default)]
struct Sequence {
    spans: Vec<Span>,
    speed: f32,
    is_action: bool,
}

impl Sequence {
    fn of(library: &Library, data: &MotionData, speed: f32, is_action: bool) -> Self {
        let span = |clip: &arwic_dat::Clip| {
            let animation = library.animation(clip.animation)?;
            let last = animation.frames.len() - 1;
            let first = usize::try_from(clip.low_frame).map_or(last, |low| low.min(last));
            let high = usize::try_from(clip.high_frame).map_or(last, |high| high.clamp(first, last));
            let rate = if clip.frame_rate.is_normal() { clip.frame_rate } else { 0.0 };
            Some(Span { animation, first, count: high - first + 1, rate })
        };
        Self { spans: data.clips.iter().filter_map(span).collect(), speed, is_action }
    }

    fn seconds(&self) -> f32 {
        self.spans.iter().map(Span::seconds).sum()
    }

    /// Writes the pose so many seconds in. A loop's last frame leads back to its first.
    fn sample(&self, mut time: f32, looped: bool, smooth: bool, pose: &mut [Frame]) {
        for (number, span) in self.spans.iter().enumerate() {
            let next = self.spans.get(number + 1);
            if next.is_some() && time >= span.seconds() {
                time -= span.seconds();
                continue;
            }
            let position = time * span.rate.abs();
            let step = position as usize;
            if !smooth {
                return pose.iter_mut().zip(span.frame(step)).for_each(|(part, frame)| *part = *frame);
            }
            let following = next.or(self.spans.first().filter(|_| looped)).filter(|_| step + 1 >= span.count);
            let to = following.map_or(span.frame(step + 1), |next| next.frame(0));
            return blend(span.frame(step), to, position.fract(), pose);
        }
    }
}

#[inline]
fn between(from: &Frame, to: &Frame, share: f32) -> Frame {
    Frame { origin: from.origin.lerp(to.origin, share), rotation: from.rotation.lerp(to.rotation, share) }
}

fn blend(from: &[Frame], to: &[Frame], share: f32, pose: &mut [Frame]) {
    for ((part, from), to) in pose.iter_mut().zip(from).zip(to) {
        *part = between(from, to, share);
    }
}

/// Writes the pose of an animation that loops for ever.
pub(crate) fn idle_pose(animation: &Animation, seconds: f64, pose: &mut [Frame]) {
    let position = (seconds * IDLE_RATE).rem_euclid(animation.frames.len() as f64);
    let frame = |step: usize| &animation.frames[(position as usize + step) % animation.frames.len()].parts;
    blend(frame(0), frame(1), position.fract() as f32, pose);
}

fn is_same(a: Motion, b: Motion) -> bool {
    a.number() == b.number()
}

/// Plays one object's motion table.
pub(crate) struct Animator {
    table: Arc<MotionTable>,
    doing: Option<Doing>,
    stance: Motion,
    motion: Motion,
    /// What plays once before the cycle goes on.
    queue: VecDeque<Sequence>,
    cycle: Sequence,
    /// Seconds into the first of the queue, or else into the cycle.
    time: f32,
    /// The pose that is being left, and for how much longer.
    fading: (Vec<Frame>, f32),
}

impl Animator {
    pub(crate) fn new(table: Arc<MotionTable>) -> Self {
        let (stance, motion) = (table.default_stance, Motion(0));
        Self {
            table,
            doing: None,
            stance,
            motion,
            queue: VecDeque::new(),
            cycle: Sequence::default(),
            time: 0.0,
            fading: (Vec::new(), 0.0),
        }
    }

    fn rest(&self, stance: Motion) -> Motion {
        self.table.default_motion(stance).unwrap_or(Motion::READY)
    }

    /// The one motion that loops: tables hold one of each opposite pair, and the other is it played backwards.
    fn lasting(&self, stance: Motion, doing: &Doing) -> (Motion, f32) {
        let falling = (if doing.airborne { Motion::FALLING } else { Motion(0) }, 1.0);
        let candidates = |(motion, speed): (Motion, f32)| {
            let stand_ins = [
                (Motion::RUN_FORWARD, Motion::WALK_FORWARD, HURRY),
                (Motion::WALK_BACKWARDS, Motion::WALK_FORWARD, -1.0),
                (Motion::SIDE_STEP_LEFT, Motion::SIDE_STEP_RIGHT, -1.0),
                (Motion::TURN_LEFT, Motion::TURN_RIGHT, -1.0),
            ];
            let stand_in = stand_ins.into_iter().find(|(asked, ..)| is_same(*asked, motion));
            [(motion, speed)].into_iter().chain(stand_in.map(|(_, other, factor)| (other, speed * factor)))
        };
        let is_state =
            |motion| [Motion::DEAD, Motion::ON, Motion::OFF].iter().any(|&state| is_same(state, motion));
        let plays = |motion| is_state(motion) || self.table.cycle(stance, motion).is_some();
        let moving = [falling]
            .into_iter()
            .chain(doing.motions)
            .filter(|(motion, _)| motion.0 != 0 && !is_same(*motion, Motion::READY));
        let (motion, speed) = moving
            .flat_map(candidates)
            .find(|(motion, _)| plays(*motion))
            .unwrap_or((self.rest(stance), 1.0));
        (motion, if speed.is_normal() { speed } else { 1.0 })
    }

    /// Takes note of what the object does now. `pose` is where its parts are, to fade from.
    pub(crate) fn update(&mut self, library: &Library, doing: Doing, pose: &[Frame]) {
        let before = self.doing.replace(doing);
        if before == Some(doing) {
            return;
        }
        let table = self.table.clone();
        let stance =
            if table.default_motion(doing.stance).is_some() { doing.stance } else { table.default_stance };
        let (motion, speed) = self.lasting(stance, &doing);
        let was_idle = self.queue.is_empty();
        let changed = !is_same(motion, self.motion) || !is_same(stance, self.stance);
        if changed {
            let links = self.links(&table, stance, motion);
            let at_rest = is_same(motion, self.rest(stance));
            let front_stays = at_rest && self.queue.front().is_some_and(|playing| playing.is_action);
            self.queue.retain(|queued| queued.is_action && at_rest);
            self.cycle = match (table.cycle(stance, motion), links.last()) {
                (Some(data), _) => Sequence::of(library, data, speed, false),
                (None, Some(link)) => Sequence::of(library, link, 1.0, false).held(),
                (None, None) => Sequence::default(),
            };
            // What is first seen open or dead is so already, and a step backwards does not start forwards.
            if before.is_some() && speed > 0.0 {
                self.queue
                    .extend(links.iter().map(|link| Sequence::of(library, link, speed.max(1.0), false)));
            }
            (self.stance, self.motion) = (stance, motion);
            if !front_stays {
                self.restart(pose, before.is_some());
            }
        }
        self.cycle.speed = speed;
        let Some(before) = before else { return };
        let forward = doing.motions[0];
        let repeated = before.movements != doing.movements || before.motions[0].0 != forward.0;
        let as_forward = Some(forward)
            .filter(|_| repeated && table.cycle(stance, forward.0).is_none() && !is_same(forward.0, motion));
        for (action, speed) in
            as_forward.into_iter().chain(doing.action.filter(|_| before.actions != doing.actions))
        {
            let link =
                [motion, self.rest(stance)].into_iter().find_map(|from| table.link(stance, from, action));
            let link =
                link.or_else(|| table.link(table.default_stance, self.rest(table.default_stance), action));
            if let Some(link) =
                link.filter(|_| self.queue.len() < MAX_QUEUED && !is_same(action, Motion::READY))
            {
                self.queue.push_back(Sequence::of(
                    library,
                    link,
                    if speed.is_normal() { speed.abs() } else { 1.0 },
                    true,
                ));
            }
        }
        if was_idle && !changed && !self.queue.is_empty() {
            self.restart(pose, true);
        }
    }

    /// The way from the present motion to another: straight, or else through each stance's rest.
    fn links<'t>(&self, table: &'t MotionTable, stance: Motion, motion: Motion) -> Vec<&'t MotionData> {
        let link = |stance, from, to| if is_same(from, to) { None } else { table.link(stance, from, to) };
        if is_same(stance, self.stance)
            && let Some(direct) = link(stance, self.motion, motion)
        {
            return vec![direct];
        }
        let (old_rest, new_rest) = (self.rest(self.stance), self.rest(stance));
        let change = if is_same(stance, self.stance) { None } else { link(self.stance, old_rest, stance) };
        [link(self.stance, self.motion, old_rest), change, link(stance, new_rest, motion)]
            .into_iter()
            .flatten()
            .collect()
    }

    fn restart(&mut self, pose: &[Frame], fade: bool) {
        self.time = 0.0;
        self.fading = (pose.to_vec(), if fade { CROSSFADE } else { 0.0 });
    }

    /// Lets time pass. It is cheap, for objects out of sight.
    pub(crate) fn advance(&mut self, mut seconds: f32, pose: &[Frame]) {
        self.fading.1 -= seconds;
        while let Some(playing) = self.queue.front() {
            let left = (playing.seconds() - self.time) / playing.speed;
            if seconds < left {
                self.time += seconds * playing.speed;
                return;
            }
            seconds -= left;
            self.queue.pop_front();
            self.restart(pose, true);
            self.fading.1 -= seconds;
        }
        let length = self.cycle.seconds();
        self.time =
            if length > 0.0 { (self.time + seconds * self.cycle.speed).rem_euclid(length) } else { 0.0 };
    }

    /// Writes where the parts are now. Those that the animation lacks stay as they were.
    /// Unless `smooth` is set, the pose is that of the last whole frame.
    pub(crate) fn pose(&self, pose: &mut [Frame], smooth: bool) {
        self.queue.front().unwrap_or(&self.cycle).sample(self.time, self.queue.is_empty(), smooth, pose);
        let (from, left) = &self.fading;
        if *left > 0.0 {
            pose.iter_mut().zip(from).for_each(|(part, from)| *part = between(part, from, left / CROSSFADE));
        }
    }
}

impl Sequence {
    /// Its last frame, for ever.
    fn held(mut self) -> Self {
        self.spans = Vec::from_iter(self.spans.pop().map(|span| {
            let first = if span.rate > 0.0 { span.first + span.count - 1 } else { span.first };
            Span { first, count: 1, rate: 0.0, ..span }
        }));
        self
    }
}
