//! What hooks have changed about an object's looks: its parts, their translucency and light, its size and its spin.

use super::Owner;
use crate::assets::{Model, Part};
use arwic_dat::{Fade, Hook};
use arwic_render::Shading;
use arwic_wire::DataId;
use glam::{FloatExt, Quat, Vec2, Vec3};
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

const SCALES: RangeInclusive<f32> = 0.01..=100.0;

/// A fade, and when it began.
#[derive(Clone, Copy)]
struct Tween(Fade, f64);

impl Tween {
    /// `None` if the fade holds a number that is not finite.
    fn new(fade: Fade, seconds: f64) -> Option<Self> {
        (fade.start + fade.end + fade.seconds).is_finite().then_some(Self(fade, seconds))
    }

    fn at(self, seconds: f64) -> f32 {
        let Self(fade, began) = self;
        let elapsed = (seconds - began).max(0.0) as f32;
        if elapsed >= fade.seconds { fade.end } else { fade.start.lerp(fade.end, elapsed / fade.seconds) }
    }
}

#[derive(Clone, Default)]
struct PartChanges {
    translucency: Option<Tween>,
    luminosity: Option<Tween>,
    diffuse: Option<Tween>,
    /// The GfxObj that a hook has put in its place.
    swap: Option<DataId>,
    texture_velocity: Vec2,
    /// The part with that swap and that velocity.
    part: Option<Arc<Part>>,
}

/// How to draw one part.
pub(crate) struct ChangedPart<'a> {
    pub(crate) part: &'a Part,
    pub(crate) opacity: f32,
    pub(crate) shading: Shading,
}

#[derive(Default)]
pub(crate) struct Changes {
    /// Empty until a hook changes a part.
    parts: Vec<PartChanges>,
    /// The last fade of the whole object, which what it holds shares.
    translucency: Option<Tween>,
    scale: Option<Tween>,
    is_hidden: bool,
    /// Radians a second about an axis, the time at which that was set, and how far it had turned by then.
    spin: Option<(Vec3, f64, Quat)>,
}

impl Changes {
    pub(super) fn on_hook(&mut self, hook: &Hook, time: f64, owner: Owner<'_>) {
        let all = 0..usize::MAX;
        let one = |part: u32| part as usize..(part as usize).saturating_add(1);
        let model = owner.model;
        let tween = |fade| Tween::new(fade, time);
        match *hook {
            Hook::Transparent { fade, .. } => {
                self.translucency = tween(fade);
                self.change(all, model, |_, it| it.translucency = tween(fade));
            }
            Hook::TransparentPart { part, fade, .. } => {
                self.change(one(part), model, |_, it| it.translucency = tween(fade));
            }
            Hook::Luminous { fade, .. } => self.change(all, model, |_, it| it.luminosity = tween(fade)),
            Hook::LuminousPart { part, fade, .. } => {
                self.change(one(part), model, |_, it| it.luminosity = tween(fade));
            }
            Hook::Diffuse { fade, .. } => self.change(all, model, |_, it| it.diffuse = tween(fade)),
            Hook::DiffusePart { part, fade, .. } => {
                self.change(one(part), model, |_, it| it.diffuse = tween(fade))
            }
            Hook::ReplaceObject { swap, .. } => self.change(one(swap.part.into()), model, |index, it| {
                it.swap = Some(swap.model);
                it.reload(index, owner);
            }),
            Hook::TextureVelocity { velocity, .. } => self.scroll(all, velocity, owner),
            Hook::TextureVelocityPart { part, velocity, .. } => self.scroll(one(part), velocity, owner),
            Hook::Scale { end, seconds, .. } => {
                let start = self.scale(time).unwrap_or(owner.physics.valid_scale());
                self.scale = tween(Fade { start, end, seconds });
            }
            Hook::NoDraw { hidden, .. } => self.is_hidden = hidden,
            Hook::SetOmega { omega, .. } if omega.length().is_finite() => {
                self.spin = Some((omega, time, self.rotation(time).unwrap_or_default()));
            }
            _ => {}
        }
    }

    pub(super) fn make_opaque(&mut self) {
        self.translucency = None;
        for part in &mut self.parts {
            part.translucency = None;
        }
    }

    /// Changes those of these parts that the model has.
    fn change(&mut self, parts: Range<usize>, model: &Model, change: impl Fn(usize, &mut PartChanges)) {
        self.parts.resize(model.parts.len(), PartChanges::default());
        for (index, part) in self.parts.iter_mut().enumerate().filter(|(index, _)| parts.contains(index)) {
            change(index, part);
        }
    }

    fn scroll(&mut self, parts: Range<usize>, velocity: Vec2, owner: Owner<'_>) {
        self.change(parts, owner.model, |index, it| {
            it.texture_velocity = velocity;
            it.reload(index, owner);
        });
    }

    /// How to draw the part with this index, which is `own` unless a hook has replaced it.
    pub(crate) fn part<'a>(&'a self, index: usize, own: &'a Part, seconds: f64) -> ChangedPart<'a> {
        let Some(changes) = self.parts.get(index) else {
            return ChangedPart { part: own, opacity: 1.0, shading: Shading::PLAIN };
        };
        let value = |tween: Option<Tween>, unchanged| tween.map_or(unchanged, |tween| tween.at(seconds));
        ChangedPart {
            part: changes.part.as_deref().unwrap_or(own),
            opacity: 1.0 - value(changes.translucency, 0.0),
            shading: Shading::new(value(changes.luminosity, 0.0), value(changes.diffuse, 1.0)),
        }
    }

    /// The opacity of the object as a whole.
    pub(crate) fn opacity(&self, seconds: f64) -> f32 {
        self.translucency.map_or(1.0, |tween| 1.0 - tween.at(seconds))
    }

    /// The scale that takes the place of the server's.
    pub(crate) fn scale(&self, seconds: f64) -> Option<f32> {
        self.scale.map(|tween| tween.at(seconds).clamp(*SCALES.start(), *SCALES.end()))
    }

    /// How far it has spun about its origin, in world space.
    pub(crate) fn rotation(&self, seconds: f64) -> Option<Quat> {
        self.spin
            .map(|(omega, since, before)| Quat::from_scaled_axis(omega * (seconds - since) as f32) * before)
    }

    pub(crate) fn is_hidden(&self) -> bool {
        self.is_hidden
    }
}

impl PartChanges {
    /// A swap for a GfxObj that the files lack changes nothing.
    fn reload(&mut self, index: usize, owner: Owner<'_>) {
        let id = self.swap.unwrap_or_else(|| owner.model.part_id(index));
        let part = owner.assets.part(id, owner.model, index, self.texture_velocity);
        self.part = part.or(self.part.take());
    }
}
