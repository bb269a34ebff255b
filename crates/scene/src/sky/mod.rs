//! Day, night and weather, from the server's clock and the Region's sky.

mod moment;
mod server_fog;

use crate::assets::{Assets, Part};
use crate::draw::Painter;
use crate::workers::{Priority, Task, Workers};
use arwic_client::{PlayerOption, Session};
use arwic_dat::{Calendar, Dats, Region, Sky, SkyObject};
use arwic_render::{Atmosphere, Flow, SkyLayer};
use arwic_wire::{DataId, ObjDesc};
use glam::{Affine3A, Vec2};
use moment::Moment;
use rustc_hash::FxHashMap;
use server_fog::ServerFog;
use std::sync::Arc;

/// The height in the world of a sky object that does not rise and fall with the viewer, in metres.
const FIXED_HEIGHT: f64 = -120.0;
const NOON: f32 = 0.5;

type Parts = Vec<(Arc<Part>, Affine3A)>;

/// When a picture is taken.
#[derive(Clone, Copy)]
struct Date {
    /// The day of the calendar. With no clock there is none, and the weather is the Region's first.
    day: Option<u32>,
    /// The fraction of it that has passed.
    time: f32,
}

pub(crate) struct SkyView {
    calendar: Calendar,
    sky: Sky,
    date: Date,
    /// The character's options.
    shows_weather: bool,
    shows_fog: bool,
    server_fog: ServerFog,
    /// By model, and by the velocity of its textures.
    models: FxHashMap<(DataId, Flow), Task<Parts>>,
}

impl SkyView {
    /// Files with no Region, or with no sky in it, get the renderer's own sky.
    pub(crate) fn new(dats: &Dats) -> Self {
        let region = dats.get::<Region>(Region::ID).unwrap_or_default();
        Self {
            calendar: region.calendar,
            sky: region.sky.unwrap_or_default(),
            date: Date { day: None, time: NOON },
            shows_weather: true,
            shows_fog: true,
            server_fog: ServerFog::default(),
            models: FxHashMap::default(),
        }
    }

    /// Takes the time from the server's clock, or else from `hour`. `seconds` is the time of the picture.
    pub(crate) fn update(&mut self, session: Option<&Session>, hour: f32, seconds: f64) {
        self.date = match session.and_then(Session::server_time).and_then(|time| self.calendar.date(time)) {
            Some((day, time)) => Date { day: Some(day), time },
            None => Date { day: None, time: (hour / 24.0).rem_euclid(1.0) },
        };
        let has = |option| session.is_some_and(|session| session.player().option(option));
        if has(PlayerOption::AlwaysDaylight) {
            self.date.time = NOON;
        }
        self.shows_weather = !has(PlayerOption::NoWeather);
        self.shows_fog = !has(PlayerOption::NoFog);
        self.server_fog.update(session.and_then(Session::fog), seconds);
    }

    /// The light and the fog, which hides all beyond `visibility` metres.
    pub(crate) fn atmosphere(&self, visibility: f32) -> Atmosphere {
        let natural = match moment(&self.sky, self.date) {
            Some(moment) => moment.atmosphere(visibility, self.shows_fog),
            None => Atmosphere::at(24.0 * self.date.time, visibility),
        };
        self.server_fog.laid_over(natural)
    }

    /// Draws the sun, the clouds, the rain and the like, if the picture shows the sky.
    pub(crate) fn draw(&mut self, assets: &Arc<Assets>, workers: &mut Workers, painter: &mut Painter<'_>) {
        let Some(moment) = moment(&self.sky, self.date).filter(|_| painter.list.sky) else { return };
        for placed in moment.objects() {
            let SkyObject { properties, texture_velocity, .. } = *placed.record;
            let layer =
                if properties & SkyObject::OVER_LAND == 0 { SkyLayer::Backdrop } else { SkyLayer::Weather };
            let clearness = if layer == SkyLayer::Backdrop { self.server_fog.clearness() } else { 1.0 };
            let opacity = placed.opacity * clearness;
            if opacity <= 0.0 || (properties & SkyObject::WEATHER != 0 && !self.shows_weather) {
                continue;
            }
            let task = self.models.entry((placed.model, texture_velocity.into())).or_insert_with(|| {
                let (assets, model) = (assets.clone(), placed.model);
                workers.spawn(Priority::Urgent, move || load_parts(&assets, model, texture_velocity))
            });
            let mut centre = painter.camera().eye();
            if properties & SkyObject::FIXED_HEIGHT != 0 {
                centre.z = FIXED_HEIGHT;
            }
            let transform =
                Affine3A::from_rotation_translation(placed.rotation, painter.list.relative(centre));
            for (part, rest) in workers.result(task).into_iter().flatten() {
                if let Some(mesh) = &part.lod(0.0).mesh {
                    painter.list.sky_mesh(mesh, &(transform * *rest), layer, opacity, placed.shading);
                }
            }
        }
    }
}

fn moment(sky: &Sky, date: Date) -> Option<Moment<'_>> {
    Moment::new(date.day.map_or(sky.days.first(), |day| sky.weather(day))?, date.time)
}

/// A part that cannot be read is left out: a placeholder would fill the picture.
fn load_parts(assets: &Assets, id: DataId, texture_velocity: Vec2) -> Parts {
    let model = assets.model(id, ObjDesc::default());
    let load = |(index, rest): (usize, &Affine3A)| {
        Some((assets.part(model.part_id(index), &model, index, texture_velocity)?, *rest))
    };
    model.rest_pose.iter().enumerate().filter_map(load).collect()
}
