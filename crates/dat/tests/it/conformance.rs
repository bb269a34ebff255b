//! The sample files, which DatReaderWriter wrote, against what ACE read from them.
//!
//! Heights and scenery are computed by `arwic-world`, whose tests compare them.

use arwic_dat::*;
use arwic_testkit::{number, shared, shared_json};
use arwic_wire::{DataId, Frame, Wire};
use glam::Vec3;
use serde_json::{Map, Value, json};
use sha2::{Digest, Sha256};

const TESTED_ELSEWHERE: [&str; 6] =
    ["z_range", "split_sw_ne", "heights", "scenery_count", "scenery_count_inner", "scenery_first"];

fn each_file(mut check: impl FnMut(&Dats, &Archive, &Value)) {
    let (dats, expected) = (Dats::open(shared("dats")).unwrap(), shared_json("dats/expected.json"));
    for role in Role::ALL {
        check(&dats, dats.archive(role).unwrap(), &expected["dats"][role.file_name()]);
    }
}

fn digest(bytes: &[u8]) -> String {
    arwic_wire::Digest(Sha256::digest(bytes).into()).to_string()
}

/// Whether `ours` has all that `theirs` has, with numbers within `tolerance`.
fn agrees(ours: &Value, theirs: &Value, tolerance: f64) -> bool {
    match (ours, theirs) {
        (Value::Number(a), Value::Number(b)) => {
            (a.as_f64().unwrap() - b.as_f64().unwrap()).abs() <= tolerance
        }
        (Value::Array(a), Value::Array(b)) => {
            a.len() == b.len() && a.iter().zip(b).all(|(a, b)| agrees(a, b, tolerance))
        }
        (Value::Object(_), Value::Object(b)) => b.iter().all(|(name, b)| agrees(&ours[name], b, tolerance)),
        _ => ours == theirs,
    }
}

fn list<T>(items: impl IntoIterator<Item = T>, each: impl FnMut(T) -> Value) -> Value {
    items.into_iter().map(each).collect()
}

fn map<K: ToString, T>(items: impl IntoIterator<Item = (K, T)>, each: impl Fn(T) -> Value) -> Value {
    Map::from_iter(items.into_iter().map(|(key, item)| (key.to_string(), each(item)))).into()
}

fn bounds(points: impl Iterator<Item = Vec3>) -> Value {
    let (min, max) =
        points.fold((Vec3::MAX, Vec3::MIN), |(min, max), point| (min.min(point), max.max(point)));
    json!({"min": min, "max": max})
}

fn positions(vertices: &Vertices) -> impl Iterator<Item = Vec3> {
    vertices.by_key.values().map(|vertex| vertex.position)
}

fn fronts(triangles: impl Iterator<Item = Triangle>) -> usize {
    triangles.filter(|triangle| !triangle.back).count()
}

fn frame(frame: &Frame) -> Value {
    json!({"origin": frame.origin, "wxyz": json!(frame)["rotation"]})
}

fn placed(objects: &[StaticObject]) -> Value {
    list(objects, |object| json!({"id": object.model, "frame": frame(&object.frame)}))
}

fn mesh(mesh: &GfxObj) -> Value {
    let drawing = mesh.drawing.as_ref().unwrap();
    let physics = mesh.physics.as_ref();
    let with = |sides| drawing.polygons.values().filter(|polygon| polygon.sides == sides).count();
    json!({
        "flags": mesh.flags, "surfaces": mesh.surfaces, "vertices": mesh.vertices.by_key.len(),
        "uvs": mesh.vertices.by_key.values().map(|vertex| vertex.uvs.len()).sum::<usize>(),
        "polygons": drawing.polygons.len(), "front_triangles": fronts(mesh.triangles()),
        "polygons_by_sides_type": [with(Sides::Front), with(Sides::Both), with(Sides::Distinct)],
        "physics_polygons": physics.map_or(0, |own| own.polygons.len()),
        "physics_bsp_nodes": physics.map_or(0, |own| own.tree.nodes().len()),
        "drawing_bsp_nodes": drawing.tree.nodes().len(),
        "bounds": bounds(positions(&mesh.vertices)), "degrade": mesh.degrade.unwrap_or_default(),
    })
}

fn model(dats: &Dats, setup: &Setup) -> Value {
    let parts =
        setup.placed_parts(Setup::RESTING).map(|(id, place)| (dats.get::<GfxObj>(id).unwrap(), place));
    let parts = Vec::from_iter(parts);
    let points = parts
        .iter()
        .flat_map(|(mesh, place)| positions(&mesh.vertices).map(|point| place.transform_point3(point)));
    let used =
        setup.placements.iter().find(|(_, pose)| std::ptr::eq(*pose, setup.pose(Setup::RESTING).unwrap()));
    let mut placements = Vec::from_iter(setup.placements.iter().map(|(key, _)| key));
    placements.sort_unstable();
    json!({
        "flags": setup.flags, "parts": setup.parts, "parents": setup.parents, "scales": setup.scales,
        "placements": placements, "placement_used": used.unwrap().0, "flattened_bounds": bounds(points),
        "front_triangles": fronts(parts.iter().flat_map(|(mesh, _)| mesh.triangles())),
        "height": setup.height, "lights": setup.lights.len(), "motion_table": setup.motion_table,
    })
}

fn room(room: &Structure) -> Value {
    json!({
        "vertices": room.vertices.by_key.len(), "polygons": room.polygons.len(), "front_triangles": fronts(room.triangles()),
        "physics_polygons": room.physics_polygons.len(), "portal_polygons": room.portals,
        "has_drawing_bsp": room.drawing_tree.is_some(), "bounds": bounds(positions(&room.vertices)),
    })
}

fn elements(table: &Table<DataId, ElementDesc>) -> Value {
    let images = |state: &StateDesc| {
        let image =
            |media: &Media| if let Media::Image { image, .. } = media { Some(json!(image)) } else { None };
        Value::from_iter(state.media.iter().filter_map(image))
    };
    list(table.values(), |own| {
        json!({
            "id": own.id, "element_type": own.element_type, "flags": own.state.flags,
            "xywh": list(&own.bounds[..4], |bound| bound.unwrap_or(0).into()),
            "base_element": own.base_element, "base_layout": own.base_layout,
            "properties": own.state.properties.len(), "media": own.state.media.len(), "images": images(&own.state),
            "state_images": map(own.states.iter(), images), "children": self::elements(&own.children),
        })
    })
}

/// The record in the terms of `expected.json`, whose entry says which pixels to give.
fn values(dats: &Dats, id: DataId, record: &AnyRecord, expected: &Value) -> Value {
    match record {
        AnyRecord::Iterations(own) => json!({"iteration": own.total}),
        AnyRecord::GfxObj(own) => mesh(own),
        AnyRecord::Setup(own) => model(dats, own),
        AnyRecord::Animation(own) => json!({
            "parts": own.part_count, "frames": own.frames.len(), "position_frames": own.root_motion.len(),
            "hooks": own.frames.iter().map(|pose| pose.hooks.len()).sum::<usize>(),
            "frame_2_part_3": frame(&own.frames[2].parts[3]),
        }),
        AnyRecord::Palette(own) => {
            json!({"colors": own.colours.len(), "argb": map((0..).zip(&own.colours), |c| json!(c))})
        }
        AnyRecord::RenderSurface(own) => {
            let image = dats.image(id).unwrap();
            let pixel = |spot: &Value| {
                let [x, y] = ["x", "y"].map(|axis| number(&spot[axis]) as u32);
                json!({"x": x, "y": y, "rgba": image.pixel(x, y)})
            };
            json!({
                "width": image.width, "height": image.height, "format_code": u32::from_bytes(&own.format.to_bytes()).unwrap(),
                "palette": own.palette, "pixels": list(expected["pixels"].as_array().unwrap(), pixel),
            })
        }
        AnyRecord::Surface(own) => json!({
            "flags": own.flags, "texture": own.texture, "palette": own.palette, "argb": own.colour,
            "translucency": own.translucency, "luminosity": own.luminosity,
        }),
        AnyRecord::MotionTable(own) => json!({
            "default_style": own.default_stance, "modifiers": own.modifiers.len(), "links": own.links.len(),
            "cycles": map(own.cycles.iter().map(|(key, data)| (DataId(key), data.clips[0])), |clip| {
                json!({"animation": clip.animation, "framerate": clip.frame_rate})
            }),
        }),
        AnyRecord::Environment(own) => json!({"structures": map(own.structures.iter(), room)}),
        AnyRecord::DegradeInfo(own) => json!({"models": list(&own.levels, |level| json!(level.model))}),
        AnyRecord::Scene(own) => {
            json!({"objects": list(&own.objects, |object| json!({"id": object.model, "frequency": object.frequency}))})
        }
        AnyRecord::Region(own) => json!({
            "name": own.name, "height_table": map((0..).zip(own.land.heights.0), Value::from),
            "terrain_types": own.terrain_types.len(), "scene_types": own.scene_types.len(),
            "corner_maps": own.textures.corner_masks.len(), "side_maps": own.textures.side_masks.len(),
            "road_maps": own.textures.road_masks.len(), "terrain_textures": own.textures.grounds.len(),
            "road_texture": own.textures.ground(TerrainTextures::ROAD).unwrap().texture,
        }),
        AnyRecord::MasterProperty(own) => json!({
            "names": own.names.len(),
            "property_types": map(own.properties.iter().map(|(key, desc)| (DataId(key), desc.value_type)), Value::from),
        }),
        AnyRecord::LandBlock(own) => {
            let words = own.terrain.as_flattened();
            json!({
                "has_info": own.has_info, "road_vertices": words.iter().filter(|word| word.road() != 0).count(),
                "terrain_types": std::collections::BTreeSet::from_iter(words.iter().map(|word| word.terrain_type())),
            })
        }
        AnyRecord::LandBlockInfo(own) => json!({
            "cells": own.cell_count, "objects": placed(&own.objects),
            "restrictions": own.restrictions.as_ref().map_or(0, Table::len),
            "buildings": list(&own.buildings, |own| json!({"id": own.model, "frame": frame(&own.frame), "portals": own.portals.len()})),
        }),
        AnyRecord::EnvCell(own) => json!({
            "flags": own.flags, "environment": own.environment, "structure": own.structure, "surfaces": own.surfaces,
            "frame": frame(&own.frame), "portals": own.portals, "visible_cells": own.visible_cells, "objects": placed(&own.objects),
        }),
        AnyRecord::LayoutDesc(own) => {
            json!({"width": own.width, "height": own.height, "elements": elements(&own.elements)})
        }
        same_names => json!(same_names),
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_record_has_its_bytes_and_encodes_back_to_them() {
    each_file(|dats, archive, expected| {
        let entries = archive.entries().unwrap();
        let mut all = Vec::new();
        for entry in &entries {
            assert_eq!(archive.entry(entry.id).unwrap().as_ref(), Some(entry));
            let bytes = archive.entry_bytes(entry).unwrap();
            if entry.size > 0 {
                assert!(
                    dats.decode(archive, entry).unwrap().unwrap().encode(entry.id) == *bytes,
                    "{}",
                    entry.id
                );
            }
            all.extend(entry.id.to_bytes().iter().chain(&*bytes));
        }
        let mut ours = json!(archive.header());
        ours["all_records_sha256"] = digest(&all).into();
        ours["file_count"] = entries.len().into();
        for key in ["block_size", "data_set", "subset", "file_count", "all_records_sha256"] {
            assert_eq!(ours[key], expected[key], "{}", archive.name());
        }
        for id in expected["absent"].as_array().unwrap() {
            assert_eq!(archive.entry(DataId(number(id) as u32)).unwrap(), None);
        }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn every_record_has_its_values() {
    each_file(|dats, archive, expected| {
        for (id, expected) in expected["files"].as_object().unwrap() {
            let entry = archive.entry(id.parse().unwrap()).unwrap().unwrap();
            assert_eq!(
                json!([entry.size, entry.is_compressed()]),
                json!([expected["stored_length"], expected["compressed"]])
            );
            if entry.size == 0 {
                assert_eq!(archive.bytes(entry.id).unwrap(), None);
                continue;
            }
            let expected = &expected["values"];
            let ours = values(dats, entry.id, &dats.decode(archive, &entry).unwrap().unwrap(), expected);
            for (name, value) in expected.as_object().unwrap() {
                let tolerance =
                    if name == "pixels" { expected["tolerance"].as_f64().unwrap() } else { 0.002 };
                let is_compared =
                    !TESTED_ELSEWHERE.contains(&&**name) && !["format", "tolerance"].contains(&&**name);
                assert!(
                    !is_compared || agrees(&ours[name], value, tolerance),
                    "{id} {name}: {} is not {value}",
                    ours[name]
                );
            }
        }
    });
}
