//! One stride of a body, no longer than its radius: along the ground, or through the air.
//!
//! A stride is taken whole or not at all. So a body stops up to a stride short of a wall, as it does in ACE.

use super::body::{Contact, FLOOR_Z, LANDING_Z};
use super::probe::{Probe, Touch};
use super::support::Support;
use crate::collision::{EPSILON, Face};
use glam::{Vec3, Vec3Swizzles};

/// How far up or down a body looks for ground while it slides, in metres.
const SLIDING_STEP: f32 = 0.04;
/// A slide shorter than this, in metres, is not made.
const SHORTEST_SLIDE: f32 = 0.014_142;
/// A stride is blocked once it has been turned aside this often. An edge counts as up to three times.
const MAX_TURNS: usize = 9;

/// How a stride has ended.
pub(super) enum Outcome {
    Moved {
        feet: Vec3,
        contact: Option<Contact>,
    },
    Blocked,
    /// The feet have hit something in the air, and found nothing to land on.
    Bumped {
        normal: Vec3,
    },
}

impl From<Support<'_>> for Outcome {
    fn from(Support { feet, contact, .. }: Support<'_>) -> Self {
        Self::Moved { feet, contact }
    }
}

/// What comes of trying one end for a stride.
enum Attempt {
    Ends(Outcome),
    /// The stride is to be turned along something that faces this way.
    Wall(Vec3),
    /// There is no ground to stand on, and the stride is to be tried again with this end.
    Edge(Vec3),
}

pub(super) struct Stride<'a> {
    pub(super) probe: Probe<'a>,
    pub(super) from: Vec3,
    /// The normal of the last thing that the body ran into.
    pub(super) hit: Option<Vec3>,
}

impl<'a> Stride<'a> {
    /// Goes through the air.
    pub(super) fn fly(&mut self, goal: Vec3) -> Outcome {
        let mut support = Support::none(goal);
        if let Some(land) = support.rise_onto_land(&self.probe) {
            self.hit = Some(land.normal);
        }
        let Some(touch) = self.probe.touches(self.from, support.feet).next() else { return support.into() };
        if touch.is_at_head {
            self.hit = Some(touch.normal);
            return Outcome::Blocked;
        }
        if support.retreat(&self.probe, self.from - support.feet, 1.0, LANDING_Z).is_err() {
            Outcome::Blocked
        } else if support.contact.is_some() && self.probe.fits(support.feet) {
            support.into()
        } else {
            Outcome::Bumped { normal: touch.normal }
        }
    }

    /// Goes along the ground. A body that `can_stand` there takes stairs, and one that cannot is sliding.
    pub(super) fn walk(&mut self, mut goal: Vec3, ground: Contact, can_stand: bool) -> Outcome {
        let mut turns = 0;
        while turns < MAX_TURNS {
            let mut support = Support::none(goal);
            let is_land_too_steep = support.rise_onto_land(&self.probe).is_some() && !support.is_on(FLOOR_Z);
            if can_stand && is_land_too_steep {
                if support.feet != goal {
                    return Outcome::Blocked;
                }
                support.contact = None;
            }
            let attempt = match self.first_touch(support.feet) {
                Some(touch) => self.climb(support.feet, touch, can_stand),
                None if support.contact.is_some() => Attempt::Ends(support.into()),
                None => self.descend(support.feet, ground, can_stand),
            };
            match attempt {
                Attempt::Ends(outcome) => return outcome,
                Attempt::Wall(normal) => {
                    let Some(aside) = self.slide(support.feet, normal, ground) else { break };
                    goal = aside;
                    turns += 1;
                }
                Attempt::Edge(end) => {
                    goal = end;
                    turns = (turns + 1).next_multiple_of(3);
                }
            }
        }
        Outcome::Blocked
    }

    /// What is met from the front counts first. The backs of polygons stop only a figure that has two spheres.
    fn first_touch(&self, feet: Vec3) -> Option<Touch> {
        let mut behind = None;
        for touch in self.probe.touches(self.from, feet) {
            if !touch.is_from_behind {
                return Some(touch);
            }
            behind = Some(Touch { normal: -touch.normal, ..touch });
        }
        behind.filter(|_| self.probe.spheres.head(feet).is_some())
    }

    /// Steps up onto what the feet have run into, if the body fits there.
    fn climb(&self, feet: Vec3, touch: Touch, can_stand: bool) -> Attempt {
        let step = self.probe.figure.step;
        let (height, min_z) = if can_stand { (step, FLOOR_Z) } else { (SLIDING_STEP, LANDING_Z) };
        let mut support = Support::none(feet);
        let is_low = !touch.is_at_head && touch.height.is_none_or(|height| height <= step);
        if is_low
            && support.rise(&self.probe, height, min_z).is_ok()
            && support.is_on(min_z)
            && self.probe.fits(support.feet)
        {
            Attempt::Ends(support.into())
        } else {
            Attempt::Wall(touch.normal)
        }
    }

    /// Steps down to the ground. If there is none, the body falls, or else stays on the edge.
    fn descend(&mut self, feet: Vec3, ground: Contact, can_stand: bool) -> Attempt {
        let (height, min_z) =
            if can_stand { (self.probe.figure.step_down, FLOOR_Z) } else { (SLIDING_STEP, LANDING_Z) };
        let keeps_to_edges = can_stand && self.probe.figure.edge_slide;
        let NoGround { found, overhang } = match step_down(&self.probe, feet, height, min_z, keeps_to_edges) {
            Ok(support) => return Attempt::Ends(support.into()),
            Err(no_ground) => no_ground,
        };
        let end = overhang.unwrap_or(feet);
        // At an edge that it can still touch, the body is not turned aside. It stays, and its next stride is turned.
        let again = match (found.contact, found.floor) {
            _ if !keeps_to_edges => return Attempt::Ends(Support::none(end).into()),
            (Some(slope), _) if slope.normal.z < FLOOR_Z => {
                let across = slope.normal.cross(ground.normal).xy().perp().extend(0.0).try_normalize();
                self.hit = across.map(|normal| self.opposing(normal, found.feet)).or(self.hit);
                Some(end)
            }
            (_, Some(floor)) => self.slide_along_edge(floor, found.feet, ground).and(Some(end)),
            (Some(_), None) => return Attempt::Ends(Support::none(end).into()),
            (None, None) => self.turn_at_edge(feet, ground),
        };
        again.map_or(Attempt::Ends(Outcome::Blocked), Attempt::Edge)
    }

    /// The stride has cleared the floor altogether, so the edge is that of the floor that it started on.
    fn turn_at_edge(&mut self, feet: Vec3, ground: Contact) -> Option<Vec3> {
        let (depth, _) = search_depth(&self.probe, self.probe.figure.step_down);
        let mut start = Support::none(self.from - Vec3::Z * depth);
        start.rise(&self.probe, depth, FLOOR_Z).ok()?;
        let end = if start.overhangs(&self.probe) { start.feet } else { feet };
        self.slide_along_edge(start.floor?, end, ground)
    }

    fn slide_along_edge(&mut self, floor: &Face, feet: Vec3, ground: Contact) -> Option<Vec3> {
        let normal = floor.way_back(self.probe.spheres.foot(feet).origin)?;
        self.slide(feet, self.opposing(normal, feet), ground)
    }

    /// A normal or its reverse: whichever faces a body that goes to `feet`.
    fn opposing(&self, normal: Vec3, feet: Vec3) -> Vec3 {
        if normal.dot(feet - self.from) > 0.0 { -normal } else { normal }
    }

    /// The end of the stride once it is turned along the line where a wall meets the ground.
    fn slide(&mut self, goal: Vec3, normal: Vec3, ground: Contact) -> Option<Vec3> {
        let motion = goal - self.from;
        let along = normal.cross(ground.normal);
        self.hit = Some(normal);
        if along.length_squared() >= EPSILON {
            let slide = motion.project_onto(along);
            (slide.length() >= SHORTEST_SLIDE).then_some(self.from + slide)
        } else if normal.dot(ground.normal) > 0.0 {
            Some(self.from + motion.reject_from_normalized(normal))
        } else {
            self.hit = motion.try_normalize().map(|forward| -forward);
            None
        }
    }
}

/// How far a figure is lowered at a time to look for ground within `height`, and how many times. Lowered by more
/// than its own width at once, it could pass through a floor.
fn search_depth(probe: &Probe<'_>, height: f32) -> (f32, usize) {
    let radius = probe.figure.radius;
    match probe.spheres.head(Vec3::ZERO) {
        _ if height <= 2.0 * radius => (height, 1),
        Some(_) => (height / 2.0, 2),
        None => (radius / 2.0, 1),
    }
}

/// What a figure has found in place of ground to stand on.
pub(super) struct NoGround<'a> {
    found: Support<'a>,
    /// Where it last rested on a floor while too far over its edge.
    overhang: Option<Vec3>,
}

/// Lowers a figure by up to `height` onto ground where it fits.
pub(super) fn step_down<'a>(
    probe: &Probe<'a>,
    feet: Vec3,
    height: f32,
    min_z: f32,
    keeps_to_edges: bool,
) -> Result<Support<'a>, NoGround<'a>> {
    let (depth, times) = search_depth(probe, height);
    let mut found = Support::none(feet);
    let mut overhang = None;
    for _ in 0..times {
        found.feet.z -= depth;
        if found.rise(probe, depth, min_z).is_err() || !found.is_on(min_z) {
            continue;
        }
        let overhangs = keeps_to_edges && found.overhangs(probe);
        if overhangs {
            overhang = Some(found.feet);
        }
        if (!overhangs || found.has_ground_below(probe, depth)) && probe.fits(found.feet) {
            return Ok(found);
        }
    }
    Err(NoGround { found, overhang })
}
