//! Models and their parts.

use super::surface::Paint;
use super::{Library, placeholder};
use arwic_dat::{Animation, DegradeInfo, GfxObj, Setup};
use arwic_render::{Bounds, Mesh};
use arwic_wire::{DataId, ObjDesc};
use glam::{Affine3A, Vec3};
use std::sync::Arc;

const GFX_OBJ: u8 = 0x01;
/// The degrade modes in which a mesh turns to the viewer: freely, and about Z.
const TURNING_MODES: [u32; 2] = [2, 5];

/// A GfxObj at each of its levels of detail.
pub(crate) struct Part {
    /// Nearest first, and never empty.
    levels: Vec<Level>,
    pub(crate) bounds: Bounds,
}

pub(crate) struct Level {
    pub(crate) mesh: Option<Mesh>,
    /// Whether it is turned about Z to face the viewer.
    pub(crate) turns: bool,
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
        Self::of(vec![Level { mesh, turns: false, until: f32::MAX }])
    }

    fn load(library: &Library, id: DataId, paint: &Paint) -> Option<Self> {
        let mesh = |record: &GfxObj| library.mesh(record.triangles(), &record.surfaces, paint);
        let own: GfxObj = library.record(id)?;
        let degrade = own.degrade.and_then(|id| library.record::<DegradeInfo>(id));
        let Some(degrade) = degrade.filter(|degrade| !degrade.levels.is_empty()) else {
            return Some(Self::plain(mesh(&own)));
        };
        // The nearest level need not be the GfxObj itself: it can be a finer one.
        let level = |level: &arwic_dat::DegradeLevel| Level {
            mesh: (level.model.0 != 0)
                .then(|| mesh(library.record(level.model).as_ref().unwrap_or(&own)))
                .flatten(),
            turns: TURNING_MODES.contains(&level.mode),
            until: level.max_distance.max(level.ideal_distance),
        };
        Some(Self::of(degrade.levels.iter().map(level).collect()))
    }

    /// The level for a viewer so many metres away.
    pub(crate) fn level(&self, distance: f32) -> &Level {
        self.levels.iter().find(|level| distance < level.until).unwrap_or(&self.levels[self.levels.len() - 1])
    }
}

/// A Setup with its parts loaded.
pub(crate) struct Model {
    pub(crate) setup: Setup,
    pub(crate) parts: Vec<Arc<Part>>,
    /// Each part's place at rest.
    pub(crate) rest: Vec<Affine3A>,
    /// The box around it at rest.
    pub(crate) bounds: Bounds,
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
        let part = |(index, &own): (usize, &DataId)| {
            let paint = Paint::of(looks, index);
            let load = |id| {
                library.parts.get((id, paint.clone()), |_| Part::load(library, id, &paint).map(Arc::new))
            };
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
        let bounds = if bounds.is_empty() { Bounds::around([Vec3::ZERO]) } else { bounds };
        Self { idle: library.animation(setup.default_animation), setup, parts, rest, bounds, is_placeholder }
    }
}

impl Library {
    fn placeholder(&self) -> Arc<Part> {
        let make = || Arc::new(Part::plain(placeholder::mesh(&self.gpu)));
        self.parts.get((DataId(0), Paint::default()), |_| Some(make())).unwrap_or_else(make)
    }
}
