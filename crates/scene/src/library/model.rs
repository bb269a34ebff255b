//! Models and their parts.

use super::script::Script;
use super::surface::Paint;
use super::{Library, placeholder};
use crate::particles::Emitter;
use arwic_dat::{Animation, DegradeInfo, DegradeLevel, GfxObj, Polygon, Setup, Surface};
use arwic_render::{Bounds, Mesh};
use arwic_wire::{DataId, ObjDesc};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

const GFX_OBJ: u8 = 0x01;
/// Stored distances count from this many metres away. Read from 0, a third of the game's levels would never show.
const DEGRADE_MARGIN: f32 = 50.0;

/// How a mesh is turned to the viewer. Its front is towards -Y.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Facing {
    Fixed,
    /// About Z alone, as a distant tree is.
    Upright,
    /// Wholly, as a particle is.
    Viewer,
}

/// A GfxObj at each of its levels of detail.
pub(crate) struct Part {
    /// Nearest first, and never empty.
    levels: Vec<Level>,
    pub(crate) bounds: Bounds,
}

pub(crate) struct Level {
    pub(crate) mesh: Option<Mesh>,
    pub(crate) facing: Facing,
    until: f32,
}

impl Part {
    fn of(levels: Vec<Level>) -> Self {
        let bounds = levels
            .iter()
            .flat_map(|level| &level.mesh)
            .fold(Bounds::EMPTY, |all, mesh| all.union(*mesh.bounds()));
        Self { levels, bounds }
    }

    fn plain(mesh: Option<Mesh>) -> Self {
        Self::of(vec![Level { mesh, facing: Facing::Fixed, until: f32::MAX }])
    }

    fn load(library: &Library, id: DataId, paint: &Paint) -> Option<Self> {
        let mesh = |mut record: GfxObj| {
            show_plain_polygons(library, &mut record);
            library.mesh(record.triangles(), &record.surfaces, paint)
        };
        let own: GfxObj = library.record(id)?;
        let degrade = own.degrade.and_then(|id| library.record::<DegradeInfo>(id));
        let Some(degrade) = degrade.filter(|degrade| !degrade.levels.is_empty()) else {
            return Some(Self::plain(mesh(own)));
        };
        let level = |level: &DegradeLevel| {
            // A level that ends at 0 m is a world builder's marker or an anchor for particles, and never shows.
            let end = [level.ideal_distance, level.max_distance].into_iter().find(|&end| end > 0.0);
            // The nearest level need not be the GfxObj itself: it can be a finer one.
            let record = || library.record(level.model).unwrap_or_else(|| own.clone());
            Level {
                mesh: end.filter(|_| level.model.0 != 0).and_then(|_| mesh(record())),
                facing: match level.mode {
                    2 => Facing::Viewer,
                    5 => Facing::Upright,
                    _ => Facing::Fixed,
                },
                until: end.map_or(0.0, |end| end + DEGRADE_MARGIN),
            }
        };
        Some(Self::of(degrade.levels.iter().map(level).collect()))
    }

    /// The level for a viewer so many metres away.
    #[inline]
    pub(crate) fn level(&self, distance: f32) -> &Level {
        self.levels.iter().find(|level| distance < level.until).unwrap_or(&self.levels[self.levels.len() - 1])
    }
}

/// A polygon of one colour needs no texture coordinates, so it is stored as the unseen ones are.
/// In a building such polygons close the doors and windows, and stay unseen.
fn show_plain_polygons(library: &Library, record: &mut GfxObj) {
    let Some(drawing) = &mut record.drawing else { return };
    let is_hidden = |polygon: &Polygon| polygon.stippling & Polygon::NO_FRONT != 0;
    if !drawing.polygons.values().any(is_hidden)
        || drawing.tree.nodes().iter().any(|node| !node.portals.is_empty())
    {
        return;
    }
    let is_plain = |&id: &DataId| library.record(id).is_some_and(|surface: Surface| !surface.is_textured());
    let plain: Vec<_> = record.surfaces.iter().map(is_plain).collect();
    let shown = |(key, polygon): (u16, &Polygon)| {
        let shows = plain.get(polygon.front_surface as usize) == Some(&true);
        (
            key,
            Polygon {
                stippling: polygon.stippling & if shows { !Polygon::NO_FRONT } else { !0 },
                ..polygon.clone()
            },
        )
    };
    drawing.polygons = drawing.polygons.iter().map(shown).collect();
}

/// A Setup with its parts loaded.
pub(crate) struct Model {
    pub(crate) setup: Setup,
    pub(crate) parts: Vec<Arc<Part>>,
    /// Each part's place at rest.
    pub(crate) rest: Vec<Affine3A>,
    /// The box around it at rest. For one with nothing to draw, around its selection sphere.
    pub(crate) bounds: Bounds,
    pub(crate) emitters: Vec<Emitter>,
    /// How far from the middle of `bounds` it or its particles reach.
    pub(crate) radius: f32,
    /// What it plays when nothing else moves it, as a windmill does.
    pub(crate) idle: Option<Arc<Animation>>,
    /// Whether its Setup could not be read. Then no animation fits it.
    pub(crate) is_placeholder: bool,
}

impl Model {
    pub(super) fn load(library: &Library, id: DataId, looks: &ObjDesc) -> Self {
        let lone = |part| Setup { parts: vec![part], ..Setup::default() };
        let setup = if id.kind() == GFX_OBJ { Some(lone(id)) } else { library.record(id) };
        let is_placeholder = setup.is_none();
        let setup = setup.unwrap_or_else(|| lone(DataId(0)));
        let script = Script::load(library, setup.default_script);
        let part = |(index, &own): (usize, &DataId)| {
            let paint = Paint::of(looks, index, script.flow(index));
            let load = |id| library.part(id, &paint);
            // The last swap wins, and one that names an unknown part is skipped.
            let swaps = looks.part_swaps.iter().rev().filter(|swap| usize::from(swap.part) == index);
            let found = swaps.map(|swap| swap.model).chain([own]).filter(|id| id.0 != 0).find_map(load);
            // In a model of several parts, id 0 is a slot left empty.
            let is_slot = own.0 == 0 && setup.parts.len() > 1;
            found.unwrap_or_else(|| if is_slot { Arc::new(Part::plain(None)) } else { library.placeholder() })
        };
        let parts: Vec<_> = setup.parts.iter().enumerate().map(part).collect();
        let rest: Vec<_> = setup.placed_parts(Setup::RESTING).map(|(_, transform)| transform).collect();
        let bounds = parts
            .iter()
            .zip(&rest)
            .fold(Bounds::EMPTY, |all, (part, at)| all.union(part.bounds.transformed(at)));
        let sphere = setup.selection_sphere;
        let bounds = if bounds.is_empty() {
            Bounds::around([sphere.origin]).grown(sphere.radius.abs().min(20.0))
        } else {
            bounds
        };
        let emitters = script.emitters(library);
        let reaches = emitters.iter().map(|emitter| {
            let source =
                emitter.part.and_then(|part| rest.get(part)).map_or(Vec3::ZERO, |at| at.translation.into());
            source.distance(bounds.centre()) + emitter.reach()
        });
        let radius = reaches.fold(bounds.radius(), f32::max);
        Self {
            idle: library.animation(setup.default_animation),
            setup,
            parts,
            rest,
            bounds,
            emitters,
            radius,
            is_placeholder,
        }
    }
}

impl Library {
    pub(super) fn part(&self, id: DataId, paint: &Paint) -> Option<Arc<Part>> {
        self.parts.get((id, paint.clone()), |_| Part::load(self, id, paint).map(Arc::new))
    }

    fn placeholder(&self) -> Arc<Part> {
        let make = || Arc::new(Part::plain(placeholder::mesh(&self.gpu)));
        self.parts.get((DataId(0), Paint::default()), |_| Some(make())).unwrap_or_else(make)
    }
}
