//! Why the ground stops a walk.

use super::body::FLOOR_Z;
use crate::place::Place;
use arwic_terrain::{Direction, Refusal, StepRule};
use arwic_wire::Position;
use glam::{DVec3, Vec2};

/// Metres ahead of a body's middle at which the slope is measured: just past the sphere at its feet.
const REACH: f32 = 0.6;
/// Metres between the heights that give the slope.
const SPAN: f64 = 0.1;

impl Place {
    /// What is wrong with the ground next to a position, going `way` east and north. Objects and walls do not count.
    pub fn refusal_ahead(&self, position: &Position, way: Vec2) -> Option<Refusal> {
        if let Some(world) = self.authored() {
            let rule = StepRule::new(world.map(), world.step_limit(), |_| false);
            let direction = Direction::facing(Vec2::new(way.x, -way.y))?;
            return rule.step(world.space().tile(position), direction).err();
        }
        if position.cell.is_indoors() {
            return None;
        }
        let ahead = position.global() + (way.try_normalize()? * REACH).extend(0.0).as_dvec3();
        let height = self.ground(ahead)?;
        let rise = |axis: DVec3| Some(self.ground(ahead + axis * SPAN)? - height);
        let normal = DVec3::new(-rise(DVec3::X)?, -rise(DVec3::Y)?, SPAN).normalize();
        (normal.z < f64::from(FLOOR_Z)).then_some(Refusal::TooSteep)
    }
}
