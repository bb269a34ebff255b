//! One frame from start to end: stream, fill the draw list, draw.

use crate::authored::{self, MapView, Source};
use crate::figures::{Figures, Stage};
use crate::landscape::Landscape;
use crate::library::Library;
use crate::marks::{self, Spot};
use crate::painter::{Painter, placed};
use crate::sea::Sea;
use crate::shadows::Coverage;
use crate::sight::Sight;
use crate::surface::Surface;
use crate::tasks::{Priority, Task, Workers};
use crate::{Label, Mark, Pick, Settings, Shot, Stats, Subject};
use arwic_client::Session;
use arwic_dat::{Dats, EnvCell};
use arwic_render::{Atmosphere, DrawList, Gpu, GpuError, Look, Renderer, RgbaImage, Role};
use arwic_terrain::Point;
use arwic_wire::{CellId, LANDBLOCK_SIZE, LandblockId, Position};
use arwic_world::Place;
use glam::{UVec2, Vec2};
use std::sync::Arc;
use std::time::Instant;

/// A camera farther than this from the player, in metres, is not following him.
const FOLLOW_RANGE: f64 = 100.0;
/// Frames between two sweeps of unused models and textures.
const SWEEP_FRAMES: u32 = 2000;
const DESTINATION: [u8; 3] = [170, 226, 255];

/// Draws places and sessions. Keep it from frame to frame: it holds all that is loaded.
pub struct Scene {
    /// Takes effect with the next picture.
    pub settings: Settings,
    renderer: Renderer,
    workers: Workers,
    sea: Sea,
    /// Stands in for the place of a session that has none.
    nowhere: Place,
    world: World,
    list: DrawList,
    casters: DrawList,
    sight: Option<Sight>,
    stats: Stats,
    seconds: Option<f64>,
}

/// All that was loaded from one set of DATs.
struct World {
    library: Arc<Library>,
    landscape: Landscape,
    map: MapView,
    figures: Figures,
    shadows: Option<Coverage>,
    /// Frames since the last sweep, and that sweep.
    sweep: (u32, Option<Task<()>>),
    /// The last cell that was reported missing.
    missing: Option<CellId>,
}

impl World {
    fn new(gpu: &Gpu, dats: &Arc<Dats>) -> Self {
        Self {
            library: Arc::new(Library::new(gpu, dats.clone())),
            landscape: Landscape::default(),
            map: MapView::default(),
            figures: Figures::default(),
            shadows: None,
            sweep: (0, None),
            missing: None,
        }
    }
}

impl<'a> Subject<'a> {
    fn session(self) -> Option<&'a Session> {
        if let Self::Session(session) = self { Some(session) } else { None }
    }

    fn place(self) -> Option<&'a Place> {
        if let Self::Place(place) = self { Some(place) } else { self.session()?.place() }
    }

    fn map(self) -> Option<Source<'a>> {
        if let Self::Map { map, pack, .. } = self {
            return Some(Source { map, kinds: pack.kinds(), served: false });
        }
        let authored = self.place()?.authored()?;
        Some(Source { map: authored.map(), kinds: authored.kinds(), served: self.session().is_some() })
    }

    fn surface(self, landscape: &'a Landscape) -> Surface<'a> {
        self.map().map_or(Surface::Land(landscape), |source| Surface::Map(source.map))
    }

    /// Where the player is, if the camera is with him.
    fn player(self, shot: &Shot) -> Option<Position> {
        let session = self.session()?;
        let position = session.pose(session.player().id)?.position;
        (position.global().distance(shot.camera.eye()) < FOLLOW_RANGE).then_some(position)
    }
}

impl Scene {
    /// A scene with nothing loaded.
    pub fn new(gpu: &Gpu) -> Self {
        let nowhere = Place::from_dats(Arc::default());
        Self {
            settings: Settings::new(gpu),
            renderer: Renderer::new(gpu),
            workers: Workers::new(),
            sea: Sea::new(gpu),
            world: World::new(gpu, nowhere.dats()),
            nowhere,
            list: DrawList::default(),
            casters: DrawList::default(),
            sight: None,
            stats: Stats::default(),
            seconds: None,
        }
    }

    /// Draws a picture, in `Rgba8Unorm` with gamma-encoded colours. It is the same texture until the size changes.
    ///
    /// What has not been loaded yet is left out and counted in [`Stats::loading`], unless [`Settings::wait`] is set.
    pub fn draw(&mut self, subject: Subject<'_>, shot: &Shot) -> wgpu::TextureView {
        let start = Instant::now();
        let shot = &Shot { size: shot.size.max(UVec2::ONE), ..*shot };
        (self.stats, self.workers.wait, self.workers.late) = (Stats::default(), self.settings.wait, 0);
        let player = subject.player(shot);
        let middle = shot.landblock.or(player.map(|player| player.cell.landblock()));
        let middle = middle.unwrap_or(LandblockId::containing(shot.camera.eye()));
        self.stream(subject, shot, middle);
        self.stats.streaming = start.elapsed();

        let visibility = match subject.map() {
            Some(source) => authored::visibility(source.map, &shot.camera),
            None => (f32::from(self.settings.radii().1) * LANDBLOCK_SIZE).max(4.5 * LANDBLOCK_SIZE),
        };
        self.list.begin(shot.camera, shot.size);
        (self.list.grid, self.list.seconds) = (shot.grid, shot.seconds);
        self.list.atmosphere = Atmosphere::at(self.settings.hour, visibility);
        self.fill(subject, shot, (middle, player), visibility);
        self.stats.loading = self.workers.late;
        self.stats.preparing = start.elapsed();
        self.cast_shadows(subject, shot, visibility);

        let start = Instant::now();
        let submit = self.renderer.plan(&self.list, self.settings.antialias);
        self.stats.preparing += start.elapsed();
        let drawn = submit();
        (self.stats.draw_calls, self.stats.triangles, self.stats.instances) =
            (drawn.calls, drawn.triangles, drawn.instances);
        self.renderer.picture().clone()
    }

    /// Waits for the last picture and copies it from the device.
    pub fn image(&self) -> Result<RgbaImage, GpuError> {
        self.renderer.image()
    }

    /// What the last picture showed at a pixel.
    pub fn pick(&self, subject: Subject<'_>, pixel: Vec2) -> Pick {
        let pick =
            |sight: &Sight| sight.pick(pixel, subject.surface(&self.world.landscape), &self.world.figures);
        self.sight.as_ref().map(pick).unwrap_or_default()
    }

    /// Where names belong in the last picture, farthest first. Objects behind hills and walls have none.
    pub fn labels(&self) -> &[Label] {
        self.sight.as_ref().map_or(&[], |sight| &sight.labels)
    }

    /// What the last picture held and cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    fn stream(&mut self, subject: Subject<'_>, shot: &Shot, middle: LandblockId) {
        let place = subject.place().unwrap_or(&self.nowhere);
        let dats = if let Subject::Map { pack, .. } = subject { pack.dats() } else { place.dats() };
        if !Arc::ptr_eq(dats, &self.world.library.dats) {
            self.world = World::new(&self.world.library.gpu, dats);
        }
        let World { library, landscape, map, sweep, .. } = &mut self.world;
        if let Some(source) = subject.map() {
            map.update(source, (&shot.camera, shot.size), library, &mut self.workers, &mut self.stats);
        } else {
            if landscape.stream(place, library, &self.workers, middle, self.settings.radii()) {
                sweep.0 = SWEEP_FRAMES;
            }
            landscape.count(&mut self.workers, &mut self.stats);
        }
        sweep.0 += 1;
        if sweep.0 > SWEEP_FRAMES {
            let library = library.clone();
            *sweep = (0, Some(self.workers.spawn(Priority::Bulk, move || library.sweep())));
        }
    }

    fn fill(
        &mut self,
        subject: Subject<'_>,
        shot: &Shot,
        (middle, player): (LandblockId, Option<Position>),
        visibility: f32,
    ) {
        let World { library, landscape, map, figures, missing, .. } = &mut self.world;
        let mut painter = Painter::new(&mut self.list, shot.camera, shot.size, shot.seconds, visibility);
        painter.particles_left = crate::particles::BUDGET;
        painter.player =
            player.map(|player| player.global()).or(shot.unhidden).map(|feet| painter.list.relative(feet));
        if let Some(source) = subject.map() {
            map.draw_ground(&mut painter);
            if shot.objects {
                map.draw_things(&mut painter);
            }
            // An author needs to see where the map ends.
            if !matches!(subject, Subject::Map { .. }) {
                self.sea.draw(source.map, &mut painter);
            }
        } else {
            self.stats.rooms_seen = landscape.draw(&mut painter, player.as_ref());
            if let Some(player) = player.filter(|player| landscape.lacks(player.cell)) {
                marks::stand_in_floor(&mut painter, player.global());
                if player.cell.is_indoors() && missing.replace(player.cell) != Some(player.cell) {
                    library.record::<EnvCell>(EnvCell::id(player.cell));
                }
            }
        }
        if let Subject::Map { map: edited, pack, marks } = subject {
            for mark in marks {
                mark.draw(edited, painter.list);
                let Mark::Ghost { kind, at, heading } = mark else { continue };
                let kind = pack.kinds().get(kind);
                let Some(model) = map.model(kind, library, &mut self.workers) else { continue };
                let transform = placed(
                    &authored::standing(edited, kind, Point::new(at.x, at.y), *heading),
                    painter.list.origin(),
                );
                for (part, rest) in model.parts.iter().zip(&model.rest) {
                    painter.part(
                        part,
                        &(transform * *rest),
                        0.0,
                        Look { role: Role::Outdoors, opacity: 0.6, highlight: true },
                    );
                }
            }
        }
        let surface = subject.surface(landscape);
        if let Some(destination) = shot.destination {
            Spot::under(destination, surface).ring(
                painter.list,
                0.4 + 0.05 * (shot.seconds * 6.0).sin() as f32,
                DESTINATION,
            );
        }
        let elapsed =
            self.seconds.replace(shot.seconds).map_or(0.0, |last| (shot.seconds - last).max(0.0) as f32);
        let mut targets = Vec::new();
        if let Some(session) = subject.session() {
            let radius = self.settings.radii().0.clamp(1, 2);
            let is_near = &|cell: CellId| crate::landscape::ring(cell.landblock(), middle) <= radius;
            let stage = Stage { session, library, surface, is_near, hover: shot.hover, elapsed };
            self.stats.objects = figures.draw(&stage, &mut self.workers, &mut painter, &mut targets);
        }
        self.sight = Some(Sight::new(painter, targets, surface, figures));
    }

    fn cast_shadows(&mut self, subject: Subject<'_>, shot: &Shot, visibility: f32) {
        let World { landscape, map, shadows, .. } = &mut self.world;
        let surface = subject.surface(landscape);
        let revision = match surface {
            Surface::Map(_) => shot.objects.then_some(map.revision),
            Surface::Land(_) => landscape.shows_outdoors().then(|| landscape.revision()),
        };
        let Some(revision) = revision.filter(|_| self.settings.shadows) else {
            *shadows = None;
            return self.renderer.cast_shadows(None);
        };
        let wanted = Coverage::of(&shot.camera, shot.size, surface, self.settings.hour, revision);
        if shadows.is_some_and(|drawn| drawn.serves(&wanted)) {
            return;
        }
        let start = Instant::now();
        self.casters.begin_shadows(self.list.atmosphere, wanted.centre, wanted.reach);
        let mut painter = Painter::new(&mut self.casters, shot.camera, shot.size, shot.seconds, visibility);
        match surface {
            Surface::Map(_) => map.draw_things(&mut painter),
            Surface::Land(_) => landscape.draw_things(&mut painter),
        }
        self.stats.preparing += start.elapsed();
        self.renderer.cast_shadows(Some(&self.casters));
        *shadows = Some(wanted);
    }
}
