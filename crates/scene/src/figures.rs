//! The server's objects: their models, animations, what they hold, and where they are in the picture.

use crate::animator::{Animator, Doing, idle_pose};
use crate::library::{Library, Model};
use crate::marks::Spot;
use crate::painter::{Painter, placed};
use crate::sight::Target;
use crate::surface::Surface;
use crate::tasks::{Priority, Task, Workers};
use arwic_client::{Kind, Object, Pose, Session};
use arwic_dat::{MotionTable, Setup};
use arwic_protocol::{MovementKind, PhysicsState};
use arwic_render::{Bounds, Look, Role};
use arwic_wire::{CellId, DataId, Frame, Motion, ObjDesc, ObjectId};
use arwic_world::Placement;
use glam::{Affine3A, DVec3, Vec3};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// Beyond this many metres a figure has no shadow.
const SHADOW_RANGE: f32 = 45.0;
/// Within this many, its shadow follows the ground, and its poses are interpolated.
const FINE_RANGE: f32 = 24.0;
/// The scale of a placeholder in a hand.
const HELD_PLACEHOLDER: f32 = 0.3;
const FRIEND: [u8; 3] = [255, 214, 110];
const FOE: [u8; 3] = [255, 92, 72];

type Loaded = (Arc<Model>, Option<Arc<MotionTable>>);

/// What is kept of one object from frame to frame.
#[derive(Default)]
struct Figure {
    /// Sets its particles apart from others'.
    seed: u32,
    /// The Setup, the motion table and the looks that were last asked for.
    wanted: Option<(DataId, DataId, ObjDesc)>,
    /// The old model stays until this is done, so a change of clothes does not blink.
    loading: Option<Task<Loaded>>,
    model: Option<Arc<Model>>,
    animator: Option<Animator>,
    /// Where its parts were last drawn, in object space.
    pose: Vec<Frame>,
    placement: Option<u32>,
    /// Its transform, distance and look, if it was drawn in this frame.
    drawn: Option<(Affine3A, f32, Look)>,
    frame: u64,
}

/// What drawing the figures needs to know of their surroundings.
pub(crate) struct Stage<'a> {
    pub(crate) session: &'a Session,
    pub(crate) library: &'a Arc<Library>,
    pub(crate) surface: Surface<'a>,
    /// Whether a cell is near enough for its objects to be loaded.
    pub(crate) is_near: &'a dyn Fn(CellId) -> bool,
    pub(crate) hover: Option<ObjectId>,
    /// Seconds since the last frame.
    pub(crate) elapsed: f32,
}

#[derive(Default)]
pub(crate) struct Figures {
    figures: FxHashMap<ObjectId, Figure>,
    frame: u64,
}

fn doing(object: &Object, pose: &Pose) -> Doing {
    // A pose knows only of getting about. Dying, opening, sitting and swinging a sword are forward motions too.
    let stated = object.movement().and_then(|movement| match &movement.kind {
        MovementKind::State(state) => {
            Some((Motion(state.forward?.into()), state.forward_speed.unwrap_or(1.0)))
        }
        _ => None,
    });
    let gaits = [Motion::WALK_FORWARD, Motion::WALK_BACKWARDS, Motion::RUN_FORWARD].map(Motion::number);
    let stated =
        stated.filter(|(motion, _)| pose.forward.0 == Motion::READY && !gaits.contains(&motion.number()));
    Doing {
        stance: pose.stance,
        motions: [stated.unwrap_or(pose.forward), pose.sidestep, pose.turn],
        airborne: pose.airborne,
        movements: object.movements,
        action: object.action.map(|action| (Motion(action.motion.into()), action.speed)),
        actions: object.actions,
    }
}

fn scale(object: &Object) -> f32 {
    object.physics.scale.filter(|scale| scale.is_normal() && *scale > 0.0).unwrap_or(1.0)
}

impl Figure {
    /// Keeps the model in step with the object, and gives it once there is one.
    fn dress(
        &mut self,
        object: &Object,
        library: &Arc<Library>,
        workers: &mut Workers,
    ) -> Option<Arc<Model>> {
        let (setup, table) =
            (object.physics.setup.unwrap_or_default(), object.physics.motion_table.unwrap_or_default());
        if self
            .wanted
            .as_ref()
            .is_none_or(|wanted| (wanted.0, wanted.1, &wanted.2) != (setup, table, &*object.looks))
        {
            if self.wanted.as_ref().is_some_and(|wanted| (wanted.0, wanted.1) != (setup, table)) {
                self.animator = None;
            }
            self.wanted = Some((setup, table, (*object.looks).clone()));
            let (library, looks) = (library.clone(), (*object.looks).clone());
            self.loading = Some(workers.spawn(Priority::Urgent, move || {
                let model = library.model(setup, looks);
                let table = if table.0 == 0 { model.setup.motion_table } else { table };
                (model.clone(), (!model.is_placeholder).then(|| library.motion_table(table)).flatten())
            }));
        }
        if let Some((model, table)) = self.loading.as_ref().and_then(|task| workers.result(task)).cloned() {
            self.animator = self.animator.take().or(table.map(Animator::new));
            (self.loading, self.model, self.placement) = (None, Some(model), None);
        }
        let model = self.model.clone()?;
        let placement = object.physics.placement.map_or(Setup::RESTING, |placement| placement.0);
        if self.placement.replace(placement) != Some(placement) {
            self.pose = model.setup.pose(placement).map(|pose| pose.parts.clone()).unwrap_or_default();
            self.pose.resize(model.parts.len(), Frame::default());
        }
        Some(model)
    }

    /// Draws its parts in their present pose.
    fn draw(
        &mut self,
        model: &Model,
        painter: &mut Painter<'_>,
        transform: Affine3A,
        distance: f32,
        look: Look,
    ) {
        match (&self.animator, &model.idle) {
            (Some(animator), _) => animator.pose(&mut self.pose, distance <= FINE_RANGE),
            (None, Some(idle)) => idle_pose(idle, painter.seconds, &mut self.pose),
            (None, None) => {}
        }
        self.drawn = Some((transform, distance, look));

        for (number, (part, frame)) in model.parts.iter().zip(&self.pose).enumerate() {
            painter.part(part, &(transform * model.setup.part_transform(number, frame)), distance, look);
        }
        for emitter in &model.emitters {
            let own =
                emitter.part.and_then(|part| Some(model.setup.part_transform(part, self.pose.get(part)?)));
            emitter.draw(painter, &own.map_or(transform, |own| transform * own), self.seed, distance, look);
        }
    }

    /// Where it holds something, with the distance and look that it was drawn with.
    fn grip(&self, location: u32) -> Option<(Affine3A, f32, Look)> {
        let (transform, distance, look) = self.drawn?;
        let location = self.model.as_ref()?.setup.holding_locations.get(location)?;
        let rigid = |frame: &Frame| Affine3A::from_rotation_translation(frame.unit_rotation(), frame.origin);
        let part = usize::try_from(location.part).ok().and_then(|part| self.pose.get(part));
        // What is held keeps its own size, whatever its holder's.
        let (_, rotation, origin) =
            (transform * part.map_or(Affine3A::IDENTITY, rigid)).to_scale_rotation_translation();
        Some((Affine3A::from_rotation_translation(rotation, origin) * rigid(&location.frame), distance, look))
    }
}

impl Figures {
    /// Draws the session's objects, adds those in view to `targets`, and gives the number that stand nearby.
    pub(crate) fn draw(
        &mut self,
        stage: &Stage<'_>,
        workers: &mut Workers,
        painter: &mut Painter<'_>,
        targets: &mut Vec<Target>,
    ) -> usize {
        self.frame += 1;
        let (mut standing, mut held) = (0, Vec::new());
        for object in stage.session.objects().iter() {
            let unseen = PhysicsState::NO_DRAW | PhysicsState::HIDDEN | PhysicsState::CLOAKED;
            if object.physics.state.intersects(unseen) && object.id != stage.session.player().id {
                continue;
            }
            if let Some(parent) = object.physics.parent {
                held.push((object, parent));
            } else if let Some(pose) =
                stage.session.pose(object.id).filter(|pose| (stage.is_near)(pose.position.cell))
            {
                standing += 1;
                targets.extend(self.stand(object, &pose, stage, workers, painter));
            }
        }
        for (object, parent) in held {
            let Some(holder) = self.figures.get(&parent.id).filter(|holder| holder.frame == self.frame)
            else {
                continue;
            };
            let grip = holder.grip(parent.location.0);
            let figure = self.figure(object.id);
            if let Some(model) = figure.dress(object, stage.library, workers)
                && let Some((grip, distance, look)) = grip
            {
                let size = if model.is_placeholder { HELD_PLACEHOLDER } else { scale(object) };
                figure.draw(&model, painter, grip * Affine3A::from_scale(Vec3::splat(size)), distance, look);
            }
        }
        self.figures.retain(|_, figure| figure.frame == self.frame);
        standing
    }

    fn figure(&mut self, id: ObjectId) -> &mut Figure {
        let figure = self.figures.entry(id).or_default();
        (figure.frame, figure.drawn, figure.seed) = (self.frame, None, id.0);
        figure
    }

    fn stand(
        &mut self,
        object: &Object,
        pose: &Pose,
        stage: &Stage<'_>,
        workers: &mut Workers,
        painter: &mut Painter<'_>,
    ) -> Option<Target> {
        let figure = self.figure(object.id);
        let model = figure.dress(object, stage.library, workers)?;
        if let Some(animator) = &mut figure.animator {
            animator.advance(stage.elapsed, &figure.pose);
            animator.update(stage.library, doing(object, pose), &figure.pose);
        }
        let (cell, scale) = (pose.position.cell, scale(object));
        if matches!(stage.surface, Surface::Land(landscape) if !landscape.shows(cell)) {
            return None;
        }
        let flies = pose.airborne || object.physics.state.contains(PhysicsState::MISSILE);
        let feet = stage.surface.feet(&pose.position, flies);
        let mut transform = placed(
            &Placement { position: pose.position, scale, ..Default::default() },
            painter.list.origin(),
        );
        transform.translation = painter.list.relative(feet).into();
        let role = if cell.is_indoors() { Role::Indoors } else { Role::Outdoors };
        painter.lamps_of(&model, &transform, role);

        // An animation reaches beyond the box at rest.
        let radius = model.radius * scale * 1.5;
        let centre = transform.transform_point3(model.bounds.centre());
        let distance = painter.distance_if_seen(centre, radius)?;
        let opacity = 1.0 - object.physics.translucency.unwrap_or(0.0).clamp(0.0, 1.0);
        let look = Look { role, opacity, highlight: stage.hover == Some(object.id) };
        figure.draw(&model, painter, transform, distance, look);
        if distance < SHADOW_RANGE {
            let spread = (model.bounds.max - model.bounds.min).truncate().element_sum() * 0.25 * scale;
            let height = if role == Role::Outdoors { model.bounds.max.z * scale } else { 0.0 };
            mark_ground(object, stage, painter, (feet, flies), (spread.clamp(0.15, 3.0), height), distance);
        }
        Some(Target { id: object.id, centre, radius, is_player: object.id == stage.session.player().id })
    }

    /// The transform of an object that was drawn, and the box around its parts as they were posed, in object space.
    pub(crate) fn posed(&self, id: ObjectId) -> Option<(Affine3A, Bounds)> {
        let figure = self.figures.get(&id)?;
        let (model, (transform, ..)) = (figure.model.as_ref()?, figure.drawn?);
        let parts = model.parts.iter().zip(&figure.pose).enumerate();
        let boxes = parts.map(|(number, (part, frame))| {
            part.bounds.transformed(&model.setup.part_transform(number, frame))
        });
        let bounds = boxes.fold(Bounds::EMPTY, Bounds::union);
        Some((transform, if bounds.is_empty() { model.bounds } else { bounds }))
    }

    /// How far along a line of the list it meets the drawn triangles of an object.
    pub(crate) fn hit(&self, id: ObjectId, origin: Vec3, direction: Vec3) -> Option<f32> {
        let figure = self.figures.get(&id)?;
        let (model, (transform, distance, _)) = (figure.model.as_ref()?, figure.drawn?);
        let hits = model.parts.iter().zip(&figure.pose).enumerate().filter_map(|(number, (part, frame))| {
            let at = transform * model.setup.part_transform(number, frame);
            crate::painter::Solid::new(part.level(distance).mesh.as_ref()?, &at).hit(origin, direction)
        });
        hits.min_by(f32::total_cmp)
    }
}

/// Draws a figure's shadow, and a ring if it is selected.
fn mark_ground(
    object: &Object,
    stage: &Stage<'_>,
    painter: &mut Painter<'_>,
    (feet, flies): (DVec3, bool),
    (radius, height): (f32, f32),
    distance: f32,
) {
    let below =
        if flies { stage.surface.height(feet).filter(|&ground| ground <= feet.z) } else { Some(feet.z) };
    let Some(below) = below else { return };
    let (centre, is_selected) =
        (feet.with_z(below), stage.session.selection().is_some_and(|selected| selected.id == object.id));
    let is_fine = distance <= FINE_RANGE;
    let spot = if is_fine || is_selected {
        Spot::under(centre, stage.surface)
    } else {
        Spot { centre, terrain: None }
    };
    if !matches!(object.kind(), Kind::Door | Kind::Portal) {
        let cast = is_fine.then(|| (painter.list.atmosphere.shadow() * height * 0.7).clamp_length_max(2.5));
        spot.shadow(painter.list, radius * 1.35, cast, 1.0 / (1.0 + (feet.z - below) as f32));
    }
    if is_selected {
        spot.ring(painter.list, radius + 0.35, if object.kind() == Kind::Creature { FOE } else { FRIEND });
    }
}
