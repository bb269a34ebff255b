//! Small DAT sets for the tests and benchmarks. Their colours are luminous, so a pixel tells which surface it shows.

use arwic_dat::*;
use arwic_wire::{DataId, Frame, LandblockId, Motion};
use glam::{Vec2, Vec3, vec3};

pub(crate) const RED: [u8; 4] = [250, 0, 0, 255];
pub(crate) const BLUE: [u8; 4] = [0, 0, 250, 255];
pub(crate) const YELLOW: [u8; 4] = [250, 250, 0, 255];
pub(crate) const CYAN: [u8; 4] = [0, 250, 250, 255];

/// Cubes of half a metre in the four colours, then one with an indexed texture.
pub(crate) const CUBES: [DataId; 5] =
    [DataId(0x0100_0001), DataId(0x0100_0002), DataId(0x0100_0003), DataId(0x0100_0004), DataId(0x0100_0005)];
/// Red up to 60 m away, blue up to 70 m, and nothing beyond.
pub(crate) const DEGRADING: DataId = DataId(0x0100_0006);
/// A textured body on the ground, and a red head. It holds things on its head.
pub(crate) const FIGURE: DataId = DataId(0x0200_0001);
/// Seven metres square: a yellow roof on blue walls.
pub(crate) const HOUSE: DataId = DataId(0x0200_0002);
/// The body's texture, which is all colour 9 of its palette, and a cyan one.
pub(crate) const TEXTURES: [DataId; 2] = [DataId(0x0500_0001), DataId(0x0500_0002)];
/// All blue, as the body's own is, and all yellow.
pub(crate) const PALETTES: [DataId; 2] = [DataId(0x0400_0001), DataId(0x0400_0002)];
pub(crate) const ENVIRONMENT: DataId = DataId(0x0D00_0001);

pub(crate) fn surface(number: u32) -> DataId {
    DataId(0x0800_0001 + number)
}

pub(crate) fn at(x: f32, y: f32, z: f32) -> Frame {
    Frame { origin: vec3(x, y, z), ..Frame::default() }
}

/// The faces of a box, counter-clockwise from outside: west, east, south, north, bottom, top.
pub(crate) fn faces(min: Vec3, max: Vec3) -> [[Vec3; 4]; 6] {
    let corner = |n: usize| Vec3::select(glam::BVec3::new(n & 1 != 0, n & 2 != 0, n & 4 != 0), max, min);
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 1, 5, 4], [2, 6, 7, 3], [0, 2, 3, 1], [4, 5, 7, 6]]
        .map(|face| face.map(corner))
}

pub(crate) fn block(surface: DataId, min: Vec3, max: Vec3) -> GfxObj {
    let mut builder = MeshBuilder::default();
    for face in faces(min, max).iter() {
        builder.wall(surface, face);
    }
    builder.into_model()
}

pub(crate) fn setup(parts: &[(DataId, Frame)]) -> Setup {
    let pose = Pose { parts: parts.iter().map(|part| part.1).collect(), hooks: Vec::new() };
    Setup {
        parts: parts.iter().map(|part| part.0).collect(),
        placements: vec![(0, pose)].into(),
        ..Setup::default()
    }
}

/// A portal file with the models above and a region.
pub(crate) fn portal() -> ArchiveWriter {
    let mut file = ArchiveWriter::new(Role::Portal);
    let lit = Surface { flags: Surface::SOLID, luminosity: 1.0, ..Surface::default() };
    for (number, colour) in (0..).zip([RED, BLUE, YELLOW, CYAN]) {
        file.insert(surface(number), &Surface { colour: Colour::from_rgba(colour), ..lit });
    }
    file.insert(surface(4), &Surface { flags: Surface::IMAGE, texture: TEXTURES[0], ..lit });
    let plain = |colour| RenderSurface::from(&Image::from_fn(4, 4, |_, _| colour));
    let indexed =
        RenderSurface { format: PixelFormat::P8, data: vec![9; 16], palette: PALETTES[0], ..plain(RED) };
    for (number, image) in (1..).zip([indexed, plain(CYAN), plain([90, 130, 70, 255])]) {
        file.insert(DataId(0x0600_0000 + number), &image);
        file.insert(DataId(0x0500_0000 + number), &SurfaceTexture::of(DataId(0x0600_0000 + number)));
    }
    for (id, colour) in PALETTES.into_iter().zip([BLUE, YELLOW]) {
        file.insert(id, &Palette { colours: vec![Colour::from_rgba(colour); 256] });
    }
    let cube = |number| block(surface(number), vec3(-0.25, -0.25, 0.0), vec3(0.25, 0.25, 0.5));
    for (number, id) in (0..).zip(CUBES) {
        file.insert(id, &cube(number));
    }

    let level = |model, far| DegradeLevel {
        model,
        mode: 1,
        min_distance: 0.0,
        ideal_distance: far / 4.0,
        max_distance: far,
    };
    let levels = vec![level(CUBES[0], 10.0), level(CUBES[1], 20.0), level(DataId(0), f32::MAX)];
    file.insert(DataId(0x1100_0001), &DegradeInfo { levels });
    file.insert(DEGRADING, &GfxObj { degrade: Some(DataId(0x1100_0001)), ..cube(3) });

    file.insert(DataId(0x0100_0010), &block(surface(1), vec3(-3.5, -3.5, 0.0), vec3(3.5, 3.5, 2.5)));
    file.insert(DataId(0x0100_0011), &block(surface(2), vec3(-4.0, -4.0, 2.5), vec3(4.0, 4.0, 3.0)));
    file.insert(
        HOUSE,
        &setup(&[(DataId(0x0100_0010), Frame::default()), (DataId(0x0100_0011), Frame::default())]),
    );
    figure(&mut file);
    rooms(&mut file);

    let mut region = Region::default();
    region.textures.grounds.push(GroundTexture {
        texture: DataId(0x0500_0003),
        tiling: 1,
        ..GroundTexture::default()
    });
    file.insert(Region::ID, &region);
    file
}

/// The head is 1 m up at rest. It is 1 m east in a walk, 1 m west in a wave, and rises to 2 m for good in `ON`.
fn figure(file: &mut ArchiveWriter) {
    let table = DataId(0x0900_0001);
    let stance = Motion::NON_COMBAT;
    let holding_locations = vec![(1, Location { part: 1, frame: at(0.0, 0.0, 0.5) })].into();
    let parts = [(CUBES[4], Frame::default()), (CUBES[0], at(0.0, 0.0, 1.0))];
    file.insert(FIGURE, &Setup { motion_table: table, holding_locations, ..setup(&parts) });
    let mut number = 0x0300_0000;
    let mut motion = |head: &dyn Fn(f32) -> Frame| {
        number += 1;
        let frames =
            (0..10).map(|n| Pose { parts: vec![Frame::default(), head(n as f32 / 9.0)], hooks: Vec::new() });
        file.insert(
            DataId(number),
            &Animation { part_count: 2, frames: frames.collect(), ..Animation::default() },
        );
        let clip = Clip { animation: DataId(number), low_frame: 0, high_frame: -1, frame_rate: 10.0 };
        MotionData { clips: vec![clip], ..MotionData::default() }
    };
    let cycles = [
        (Motion::READY, motion(&|_| at(0.0, 0.0, 1.0))),
        (Motion::WALK_FORWARD, motion(&|_| at(1.0, 0.0, 1.0))),
    ];
    let links = vec![
        (Motion::WAVE, motion(&|_| at(-1.0, 0.0, 1.0))),
        (Motion::ON, motion(&|share| at(0.0, 0.0, 1.0 + share))),
    ];
    let clips = vec![Clip { frame_rate: -10.0, ..links[1].1.clips[0] }];
    let back = vec![(Motion::READY, MotionData { clips, ..MotionData::default() })];
    let record = MotionTable {
        default_stance: stance,
        stance_defaults: vec![(stance, Motion::READY)].into(),
        cycles: cycles.into_iter().map(|(motion, data)| (MotionTable::key(stance, motion), data)).collect(),
        links: vec![
            (MotionTable::key(stance, Motion::READY), links.into()),
            (MotionTable::key(stance, Motion::ON), back.into()),
        ]
        .into(),
        ..MotionTable::default()
    };
    file.insert(table, &record);
}

/// Adds a Setup like the game's birds: its default animation puts a red cube `east` metres out and 1 m up, and turns
/// the whole model by `omega` radians a tick. At rest the cube is at the origin.
pub(crate) fn bird(file: &mut ArchiveWriter, id: DataId, east: f32, omega: f32) {
    let default_animation = DataId(0x0300_0200);
    let hooks = vec![Hook::SetOmega { direction: 0, omega: Vec3::Z * omega }];
    let frames = vec![Pose { parts: vec![at(east, 0.0, 1.0)], hooks }];
    file.insert(default_animation, &Animation { part_count: 1, frames, ..Animation::default() });
    file.insert(id, &Setup { default_animation, ..setup(&[(CUBES[0], Frame::default())]) });
}

/// A room 10 m square and 4 m high, with walls of surface 0, a floor of surface 1, and a door in its south wall
/// (polygon 0) and in its north wall (polygon 1).
fn rooms(file: &mut ArchiveWriter) {
    let mut builder = MeshBuilder::default();
    let upright = |from: Vec2, to: Vec2| [from.extend(0.0), to.extend(0.0), to.extend(4.0), from.extend(4.0)];
    for side in [-1.0, 1.0] {
        builder.portal(&upright(Vec2::new(-1.0, 5.0) * side, Vec2::new(1.0, 5.0) * side));
    }
    for (side, x) in [(-1.0, -5.0), (-1.0, 1.0), (1.0, -5.0), (1.0, 1.0)] {
        builder.wall(surface(0), &upright(Vec2::new(x, 5.0) * side, Vec2::new(x + 4.0, 5.0) * side));
    }
    for (number, mut face) in
        faces(vec3(-5.0, -5.0, 0.0), vec3(5.0, 5.0, 4.0)).into_iter().enumerate().filter(|(n, _)| n / 2 != 1)
    {
        face.reverse();
        builder.wall(surface((number == 4).into()), &face);
    }
    file.insert(ENVIRONMENT, &Environment { structures: vec![(0, builder.into_structure())].into() });
}

/// Adds a level landblock at twice `height` metres, with objects on it and room for `cell_count` cells.
pub(crate) fn landblock(
    file: &mut ArchiveWriter,
    id: LandblockId,
    height: u8,
    objects: Vec<StaticObject>,
    cell_count: u32,
) {
    file.insert(
        LandBlock::id(id),
        &LandBlock { has_info: true, heights: [[height; 9]; 9], ..LandBlock::default() },
    );
    file.insert(LandBlockInfo::id(id), &LandBlockInfo { cell_count, objects, ..LandBlockInfo::default() });
}

pub(crate) fn dats(files: [ArchiveWriter; 2]) -> std::sync::Arc<Dats> {
    Dats::from_archives(files.map(|file| Archive::from_bytes("test.dat", file.finish()).unwrap())).into()
}
