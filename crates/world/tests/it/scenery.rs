//! Trees and rocks, which are derived from the Region's scenes.

use crate::support::place_of;
use arwic_dat::{
    ArchiveWriter, Cylinder, LandBlock, Region, Role, Scene, SceneObject, SceneType, Setup, TerrainType,
};
use arwic_wire::{DataId, Frame, LandblockId};
use arwic_world::Placement;
use glam::{Quat, Vec3};

/// The scenery of a level landblock on which every vertex has one tree, 1 m from it each way.
fn grove(radius: f32, rotation: Quat) -> Vec<Placement> {
    let mut portal = ArchiveWriter::new(Role::Portal);
    let mut cells = ArchiveWriter::new(Role::Cell);
    let (model, scene) = (DataId(0x0200_0001), DataId(0x1200_0001));
    let cylinders = vec![Cylinder { origin: Vec3::ZERO, radius, height: 5.0 }];
    portal.insert(model, &Setup { cylinders, ..Setup::default() });
    let tree = SceneObject {
        model,
        base: Frame { origin: Vec3::new(1.0, 1.0, 0.0), rotation },
        frequency: 1.0,
        min_scale: 1.0,
        max_scale: 1.0,
        max_rotation: 360.0,
        max_slope: 1.0,
        ..SceneObject::default()
    };
    portal.insert(scene, &Scene { objects: vec![tree] });
    let scene_types = vec![SceneType { scenes: vec![scene], ..SceneType::default() }];
    let terrain_types = vec![TerrainType { scene_types: vec![0], ..TerrainType::default() }];
    portal.insert(Region::ID, &Region { scene_types, terrain_types, ..Region::default() });
    let block = LandblockId(0x2020);
    cells.insert(LandBlock::id(block), &LandBlock::default());
    place_of([portal, cells]).landblock(block).unwrap().scenery.clone()
}

#[test]
fn a_tree_that_would_cross_the_edge_of_its_landblock_is_left_out() {
    let is_at_edge = |tree: &&Placement| {
        let point = tree.position.frame.origin.truncate();
        point.min_element() < 2.0 || point.max_element() > 190.0
    };
    let [thin, thick] = [0.5, 1.5].map(|radius| grove(radius, Quat::IDENTITY));
    assert!(thin.iter().any(|tree| is_at_edge(&tree)));
    assert_eq!(thick, thin.iter().filter(|tree| !is_at_edge(tree)).copied().collect::<Vec<_>>());
}

#[test]
fn a_tree_that_is_given_a_heading_keeps_its_pitch() {
    let [upright, leaning] =
        [0.0, 2_f32].map(|degrees| grove(0.5, Quat::from_rotation_x(degrees.to_radians())));
    assert!(upright.len() > 49);
    for (upright, leaning) in upright.iter().zip(&leaning) {
        let [before, after] = [upright, leaning].map(|tree| tree.position.frame.rotation * Vec3::Y);
        assert!(
            (after.z.asin().to_degrees() - 2.0).abs() < 0.01 && after.with_z(0.0).abs_diff_eq(before, 0.001)
        );
    }
}
