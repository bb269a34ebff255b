//! One kind of weather at one time of day: its light, its fog and where its objects are.

use arwic_dat::{Colour, SkyDay, SkyObject, SkyReplacement, SkyTime};
use arwic_render::{Atmosphere, Shading};
use arwic_wire::DataId;
use glam::{FloatExt, Quat, Vec3};

/// A time between two of a day's keys.
pub(super) struct Moment<'a> {
    day: &'a SkyDay,
    /// The fraction of the day.
    time: f32,
    before: &'a SkyTime,
    after: &'a SkyTime,
    /// How far it is from the one key to the other.
    share: f32,
}

/// A sky object as it is at a moment.
pub(super) struct PlacedObject<'a> {
    pub(super) record: &'a SkyObject,
    pub(super) model: DataId,
    /// About the viewer.
    pub(super) rotation: Quat,
    pub(super) opacity: f32,
    pub(super) shading: Shading,
}

impl<'a> Moment<'a> {
    /// `None` for a day with no keys. The last key blends into the first, at midnight.
    pub(super) fn new(day: &'a SkyDay, time: f32) -> Option<Self> {
        let first = day.times.first()?;
        let index = day.times[1..].iter().take_while(|key| key.begin <= time).count();
        let before = &day.times[index];
        let (after, end) = day.times.get(index + 1).map_or((first, 1.0), |key| (key, key.begin));
        let share = (time - before.begin) / (end - before.begin);
        Some(Self { day, time, before, after, share: if share > 0.0 { share.min(1.0) } else { 0.0 } })
    }

    fn number(&self, of: impl Fn(&SkyTime) -> f32) -> f32 {
        of(self.before).lerp(of(self.after), self.share)
    }

    fn colour(&self, of: impl Fn(&SkyTime) -> Colour) -> Vec3 {
        let [before, after] = [self.before, self.after].map(|key| {
            let [red, green, blue, _] = of(key).rgba().map(f32::from);
            Vec3::new(red, green, blue) / 255.0
        });
        before.lerp(after, self.share)
    }

    pub(super) fn atmosphere(&self, visibility: f32, shows_fog: bool) -> Atmosphere {
        let (east, north) = self.number(|key| key.sun_heading).to_radians().sin_cos();
        let (up, level) = self.number(|key| key.sun_pitch).to_radians().sin_cos();
        let sunlight = self.colour(|key| key.sun_colour) * self.number(|key| key.sun_brightness);
        let ambient = self.colour(|key| key.ambient_colour) * self.number(|key| key.ambient_brightness);
        let (start, end) = if shows_fog && self.before.fog != 0 && self.after.fog != 0 {
            (self.number(|key| key.fog_start), self.number(|key| key.fog_end))
        } else {
            (visibility, 2.0 * visibility)
        };
        Atmosphere::lit_by(Vec3::new(east * level, north * level, up), sunlight, ambient, visibility)
            .with_fog(self.colour(|key| key.fog_colour), start, end)
    }

    /// The objects that are up, in the order in which they are drawn.
    pub(super) fn objects(&self) -> impl Iterator<Item = PlacedObject<'a>> {
        (0..).zip(&self.day.objects).filter_map(|(index, record)| self.place(index, record))
    }

    fn place(&self, index: u32, record: &'a SkyObject) -> Option<PlacedObject<'a>> {
        let SkyObject { begin_time, end_time, begin_angle, end_angle, .. } = *record;
        let (own_model, angle) = if begin_time == end_time {
            (record.model, begin_angle)
        } else if begin_time < self.time && self.time < end_time {
            (record.model, self.time.remap(begin_time, end_time, begin_angle, end_angle))
        } else {
            (DataId(0), begin_angle)
        };
        let [before, after] =
            [self.before, self.after].map(|key| key.replacements.iter().find(|it| it.object == index));
        // A percentage counts only if both keys give it.
        let blend = |of: fn(&SkyReplacement) -> f32, is_given: fn(f32) -> bool| {
            let (before, after) = (of(before?), of(after?));
            (is_given(before) && is_given(after)).then(|| before.lerp(after, self.share) / 100.0)
        };
        let transparency = blend(|it| it.transparency, |value| value >= 0.0);
        let luminosity = blend(|it| it.luminosity, |value| value > 0.0);
        let diffuse = blend(|it| it.max_brightness, |value| value > 0.0);
        let heading = before.map_or(0.0, |it| it.rotation);
        let rotation =
            Quat::from_rotation_y(-angle.to_radians()) * Quat::from_rotation_z(-heading.to_radians());
        let model = before.map(|it| it.model).filter(|id| id.0 != 0).unwrap_or(own_model);
        (model.0 != 0 && rotation.is_finite()).then(|| PlacedObject {
            record,
            model,
            rotation,
            opacity: 1.0 - transparency.unwrap_or(0.0),
            shading: Shading::new(luminosity.unwrap_or(0.0), diffuse.unwrap_or(1.0)),
        })
    }
}
