//! What movement takes from an object's motion table: how fast it goes, and the pose in which it blocks the way.

use crate::objects::Object;
use arwic_dat::{Dats, MotionTable, Setup};
use arwic_motion::{Animator, MotionInput, Sampling};
use arwic_wire::{DataId, Frame, Motion};
use arwic_world::Place;
use arwic_world::pace::{RUN_SPEED, SIDESTEP_SPEED, TURN_SPEED, WALK_SPEED};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, PoisonError};

/// The most entries of each cache. When it is reached, the cache is emptied.
const CAPACITY: usize = 1024;
/// A table that moves a body faster than this, in metres a second, is not believed.
const MAX_SPEED: f32 = 50.0;

/// Metres a second of each way of moving, and degrees a second of turning, at a motion speed of 1.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Speeds {
    pub(super) walk: f32,
    pub(super) run: f32,
    pub(super) sidestep: f32,
    pub(super) turn: f32,
}

impl Speeds {
    /// What the game assumes of everybody, and uses for jumps.
    pub(super) const NOMINAL: Self =
        Self { walk: WALK_SPEED, run: RUN_SPEED, sidestep: SIDESTEP_SPEED, turn: TURN_SPEED };

    /// The root motion of a table's cycles. A motion that has none keeps its nominal speed.
    fn of(dats: &Dats, table: Arc<MotionTable>, stance: Motion) -> Self {
        let velocity = |motion: Motion| {
            let mut input = MotionInput::new(stance);
            match motion {
                Motion::SIDE_STEP_RIGHT => input.sidestep = (motion, 1.0),
                Motion::TURN_RIGHT => input.turn = (motion, 1.0),
                _ => input.forward = (motion, 1.0),
            }
            animator(dats, table.clone(), input).mean_velocity()
        };
        let or = |speed: f32, nominal: f32| if (0.01..MAX_SPEED).contains(&speed) { speed } else { nominal };
        Self {
            walk: or(velocity(Motion::WALK_FORWARD).0.y, WALK_SPEED),
            run: or(velocity(Motion::RUN_FORWARD).0.y, RUN_SPEED),
            sidestep: or(velocity(Motion::SIDE_STEP_RIGHT).0.x, SIDESTEP_SPEED),
            turn: or(-velocity(Motion::TURN_RIGHT).1.z, TURN_SPEED.to_radians()).to_degrees(),
        }
    }

    fn scaled(self, scale: f32) -> Self {
        Self {
            walk: self.walk * scale,
            run: self.run * scale,
            sidestep: self.sidestep * scale,
            turn: self.turn,
        }
    }
}

/// The records that say how an object moves.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
struct Rig {
    setup: DataId,
    /// None leaves it to the Setup.
    table: Option<DataId>,
}

impl Rig {
    fn of(object: &Object) -> Option<Self> {
        Some(Self { setup: object.setup()?, table: object.physics.motion_table.filter(|id| id.0 != 0) })
    }

    fn load(self, dats: &Dats) -> Option<(Setup, Arc<MotionTable>)> {
        let setup: Setup = dats.get(self.setup).ok()?;
        let table = dats.get(self.table.unwrap_or(setup.motion_table)).ok()?;
        Some((setup, Arc::new(table)))
    }
}

type Cache<K, V> = Mutex<FxHashMap<K, Option<V>>>;

/// It is for DAT worlds. On an authored map, the server checks and moves everybody by the nominal speeds.
#[derive(Debug, Default)]
pub(super) struct MotionTables {
    /// By stance.
    speeds: Cache<(Rig, Motion), Speeds>,
    /// By stance and lasting motion.
    poses: Cache<(Rig, Motion, Motion), Arc<[Frame]>>,
}

impl MotionTables {
    /// How fast an object goes in a stance. None if it has no motion table.
    pub(super) fn speeds(&self, place: Option<&Place>, object: &Object, stance: Motion) -> Option<Speeds> {
        let dats = place.filter(|place| place.authored().is_none())?.dats();
        let rig = Rig::of(object)?;
        let speeds =
            cached(&self.speeds, (rig, stance), || Some(Speeds::of(dats, rig.load(dats)?.1, stance)))?;
        Some(speeds.scaled(object.physics.valid_scale()))
    }

    /// The pose that an object holds, such as a door's when it is shut. None if it has no motion table.
    pub(super) fn pose(&self, place: &Place, object: &Object, input: MotionInput) -> Option<Arc<[Frame]>> {
        let dats = place.dats();
        let rig = Rig::of(object).filter(|_| place.authored().is_none())?;
        cached(&self.poses, (rig, input.stance, input.forward.0), || {
            let (setup, table) = rig.load(dats)?;
            let mut pose = setup.pose(Setup::RESTING).map(|pose| pose.parts.clone()).unwrap_or_default();
            pose.resize(setup.parts.len(), Frame::default());
            animator(dats, table, input).pose(Sampling::Stepped, &mut pose);
            Some(pose.into())
        })
    }
}

fn animator(dats: &Dats, table: Arc<MotionTable>, input: MotionInput) -> Animator {
    let mut animator = Animator::new(table);
    animator.set_input(input, &[], |id| dats.load(id).map(Arc::new));
    animator
}

fn cached<K: Eq + std::hash::Hash, V: Clone>(
    cache: &Cache<K, V>,
    key: K,
    load: impl FnOnce() -> Option<V>,
) -> Option<V> {
    let mut cache = cache.lock().unwrap_or_else(PoisonError::into_inner);
    if cache.len() == CAPACITY {
        cache.clear();
    }
    cache.entry(key).or_insert_with(load).clone()
}
