//! From a draw list to draw calls in the order that they must run. No device is touched here.

use crate::list::{Batch, Instance};
use crate::pipelines::Program;
use crate::{Blend, DrawList, Material, Role};
use std::ops::Range;

/// When a call runs, earliest first.
///
/// Terrain comes after meshes, which spares it their pixels. But when a room is seen it comes first, and its depth
/// is then erased under the room's walls or doorways.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stage {
    EarlyTerrain,
    EarlyLayers,
    EarlySky,
    Erase,
    Solid,
    Clipped,
    Terrain,
    Layers,
    Sky,
    Overlay,
    Blended,
}

/// Where a call's vertices are, as places in the list.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Source {
    Mesh { batch: usize, section: usize },
    Land(usize),
    Ground(usize),
    Sky,
    Overlay,
}

pub(crate) struct Call {
    stage: Stage,
    /// The order within the stage.
    rank: f32,
    pub(crate) program: Program,
    pub(crate) source: Source,
    pub(crate) instances: Range<u32>,
}

#[derive(Default)]
pub(crate) struct Calls {
    pub(crate) calls: Vec<Call>,
    /// The runs that fill the device's buffer of instances, in order. Most are never copied on the way there.
    runs: Vec<Run>,
    /// The instances that the list does not hold as they are drawn: terrain's, and those sorted by depth.
    own: Vec<Instance>,
    pub(crate) instance_count: usize,
}

enum Run {
    Batch(usize),
    Own(Range<usize>),
}

fn blend_of(batch: &Batch, material: &Material) -> Blend {
    if batch.faded { material.blend.max(Blend::Alpha) } else { material.blend }
}

impl Calls {
    fn add(&mut self, stage: Stage, rank: f32, program: Program, source: Source, instances: &Range<u32>) {
        self.calls.push(Call { stage, rank, program, source, instances: instances.clone() });
    }

    fn clear(&mut self) {
        self.calls.clear();
        self.runs.clear();
        self.own.clear();
        self.instance_count = 0;
    }

    fn run(&mut self, run: Run, count: usize) -> Range<u32> {
        self.runs.push(run);
        self.instance_count += count;
        (self.instance_count - count) as u32..self.instance_count as u32
    }

    fn append(&mut self, instances: &[Instance]) -> Range<u32> {
        self.own.extend_from_slice(instances);
        self.run(Run::Own(self.own.len() - instances.len()..self.own.len()), instances.len())
    }

    /// The instances that the calls count on, run by run.
    pub(crate) fn instances<'a>(&'a self, list: &'a DrawList) -> impl Iterator<Item = &'a [Instance]> {
        self.runs.iter().map(|run| match run {
            Run::Batch(number) => &list.batches[*number].instances[..],
            Run::Own(range) => &self.own[range.clone()],
        })
    }

    /// Plans the shadows of a list's meshes.
    pub(crate) fn plan_shadows(&mut self, list: &DrawList) {
        self.clear();
        for (number, batch) in
            list.batches.iter().enumerate().filter(|(_, batch)| !batch.instances.is_empty())
        {
            let instances = self.run(Run::Batch(number), batch.instances.len());
            for (section, (material, _)) in batch.mesh.0.sections.iter().enumerate() {
                if material.blend <= Blend::Clip {
                    let program = Program::Shadow { clipped: material.blend == Blend::Clip };
                    self.add(Stage::Solid, 0.0, program, Source::Mesh { batch: number, section }, &instances);
                }
            }
        }
    }

    /// Plans a picture.
    pub(crate) fn plan(&mut self, list: &DrawList) {
        self.clear();
        let forward = list.camera.forward();
        for (number, batch) in
            list.batches.iter().enumerate().filter(|(_, batch)| !batch.instances.is_empty())
        {
            self.plan_batch(list, number, batch);
        }
        let [terrain, layers, sky] = if self.calls.iter().any(|call| call.stage == Stage::Erase) {
            [Stage::EarlyTerrain, Stage::EarlyLayers, Stage::EarlySky]
        } else {
            [Stage::Terrain, Stage::Layers, Stage::Sky]
        };
        for (number, (patch, offset)) in list.land.iter().enumerate() {
            let instances = self.append(&[Instance::at(*offset)]);
            let depth = (patch.bounds().centre() + *offset).dot(forward);
            self.add(terrain, depth, Program::Land { masked: false }, Source::Land(number), &instances);
            if patch.0.total > patch.0.base {
                self.add(layers, depth, Program::Land { masked: true }, Source::Land(number), &instances);
            }
        }
        for (number, (patch, _, offset)) in list.ground.iter().enumerate() {
            let instances = self.append(&[Instance::at(*offset)]);
            let depth = (patch.bounds().centre() + *offset).dot(forward);
            let program = Program::Ground { wet: patch.wet, grid: list.grid };
            self.add(terrain, depth, program, Source::Ground(number), &instances);
        }
        if list.sky {
            self.add(sky, 0.0, Program::Sky, Source::Sky, &(0..1));
        }
        if !list.overlay.is_empty() {
            self.add(Stage::Overlay, 0.0, Program::Overlay, Source::Overlay, &(0..1));
        }
        self.calls.sort_by(|a, b| a.stage.cmp(&b.stage).then(a.rank.total_cmp(&b.rank)));
    }

    fn plan_batch(&mut self, list: &DrawList, number: usize, batch: &Batch) {
        let forward = list.camera.forward();
        let depth = |instance: &Instance| instance.columns[3].dot(forward);
        let sections = &batch.mesh.0.sections;
        let (count, nearest) = (batch.instances.len(), batch.nearest);
        let instances = if sections.iter().any(|(material, _)| blend_of(batch, material) == Blend::Alpha) {
            let (start, instances) = (self.own.len(), self.append(&batch.instances));
            self.own[start..].sort_unstable_by(|a, b| depth(b).total_cmp(&depth(a)));
            instances
        } else {
            self.run(Run::Batch(number), count)
        };
        for (section, (material, _)) in sections.iter().enumerate() {
            let source = Source::Mesh { batch: number, section };
            if batch.role == Role::Doorway {
                self.add(Stage::Erase, 0.0, Program::Erase, source, &instances);
                continue;
            }
            let blend = blend_of(batch, material);
            if batch.role == Role::Room && list.indoors && blend == Blend::Opaque {
                self.add(Stage::Erase, 0.0, Program::Erase, source, &instances);
            }
            let (stage, rank) = match blend {
                // The parts of a house have one origin. Its roof and walls go first, which spares the pixels of its rooms.
                Blend::Opaque => (Stage::Solid, nearest - batch.mesh.bounds().max.z),
                Blend::Clip => (Stage::Clipped, nearest),
                _ => (Stage::Blended, -nearest),
            };
            let (textured, clipped) = (material.texture.is_some(), material.blend == Blend::Clip);
            self.add(stage, rank, Program::Mesh { blend, textured, clipped }, source, &instances);
        }
    }
}
