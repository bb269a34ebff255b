//! The session's objects: looks, animation, held items, picking and names.

use crate::pictures::{Picture, SIZE, scene, take};
use crate::sessions::{create, movement, object, receive, replay_session, send};
use crate::worlds::*;
use arwic_client::Session;
use arwic_dat::{ArchiveWriter, Role};
use arwic_protocol::*;
use arwic_scene::{Camera, Scene, Shot, Subject};
use arwic_wire::{
    DataId, LandblockId, Motion, ObjDesc, ObjectId, PartSwap, Position, SubPalette, TextureSwap,
};
use glam::{DVec3, Quat, Vec2, dvec3};
use std::sync::{Arc, Mutex};

const BLOCK: LandblockId = LandblockId(0xC0D0);

/// A point so far east and up from the middle of the landblock.
fn spot(east: f64, up: f64) -> DVec3 {
    BLOCK.origin() + dvec3(96.0 + east, 96.0, 20.0 + up)
}

fn standing(id: u32, setup: DataId, point: DVec3) -> CreateObject {
    object(id, setup, Position::outdoors(point, Quat::IDENTITY))
}

struct Fixture {
    session: Session,
    scene: Scene,
    sequence: u16,
}

impl Fixture {
    fn with(objects: impl IntoIterator<Item = CreateObject>) -> Self {
        let mut cells = ArchiveWriter::new(Role::Cell);
        landblock(&mut cells, BLOCK, 10, Vec::new(), 0);
        let mut session = replay_session(Some(dats([portal(), cells])));
        for object in objects {
            create(&mut session, object);
        }
        Self { session, scene: scene(), sequence: 0 }
    }

    fn at(&mut self, seconds: f64) -> Picture {
        let shot = Shot { seconds, ..Shot::new(Camera::orbit(spot(0.0, 1.0), 0.0, 0.0, 5.0), SIZE) };
        take(&mut self.scene, Subject::Session(&self.session), shot)
    }

    /// Gives object 1 a movement, and draws the moment at which it begins.
    fn send(&mut self, seconds: f64, movement: Movement) {
        self.sequence += 1;
        send(&mut self.session, 1, self.sequence, movement);
        self.at(seconds);
    }

    /// Whether the figure's head is so far east and up.
    fn head_is(&mut self, seconds: f64, east: f64, up: f64) -> bool {
        self.at(seconds).shows(spot(east, up + 0.25), RED)
    }
}

#[test]
fn an_obj_desc_swaps_parts_textures_and_colours_and_skips_unknown_ids() {
    let swap_part =
        |part, model| ObjDesc { part_swaps: vec![PartSwap { part, model }], ..ObjDesc::default() };
    let swap_texture = |part, new| ObjDesc {
        texture_swaps: vec![TextureSwap { part, old: TEXTURES[0], new }],
        ..ObjDesc::default()
    };
    let dye = |palette, offset| ObjDesc {
        base_palette: PALETTES[0],
        sub_palettes: vec![SubPalette { palette, offset, length: 1 }],
        ..ObjDesc::default()
    };
    let mut fixture =
        Fixture::with([standing(1, FIGURE, spot(0.0, 0.0)), standing(2, FIGURE, spot(2.0, 0.0))]);
    for (looks_sequence, (looks, body, head)) in (1..).zip([
        (swap_part(1, CUBES[2]), BLUE, YELLOW),
        (swap_part(1, DataId(0x0100_9999)), BLUE, RED),
        (swap_part(7, CUBES[2]), BLUE, RED),
        (swap_texture(0, TEXTURES[1]), CYAN, RED),
        (swap_texture(1, TEXTURES[1]), BLUE, RED),
        (swap_texture(0, DataId(0x0500_9999)), BLUE, RED),
        (dye(PALETTES[1], 1), YELLOW, RED),
        (dye(PALETTES[1], 2), BLUE, RED),
        (dye(DataId(0x0400_9999), 1), BLUE, RED),
        (ObjDesc { base_palette: PALETTES[1], ..dye(PALETTES[1], 1) }, BLUE, RED),
    ]) {
        receive(
            &mut fixture.session,
            &ServerMessage::ObjDescEvent { id: ObjectId(1), looks, instance_sequence: 0, looks_sequence },
        );
        let picture = fixture.at(0.0);
        assert!(
            picture.shows(spot(0.0, 0.25), body) && picture.shows(spot(0.0, 1.25), head),
            "case {looks_sequence}"
        );
        assert!(picture.shows(spot(2.0, 0.25), BLUE), "case {looks_sequence} changed another figure");
    }
}

#[derive(Clone, Default)]
struct Log(Arc<Mutex<Vec<u8>>>);

impl std::io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_missing_model_is_a_placeholder_and_one_message_naming_file_and_id() {
    let log = Log::default();
    let writer = log.clone();
    tracing_subscriber::fmt().with_writer(move || writer.clone()).init();
    let mut fixture =
        Fixture::with((1..4).map(|id| standing(id, DataId(0x0200_ABCD), spot(f64::from(id) - 2.0, 0.0))));
    fixture.at(0.0);
    assert!(fixture.at(1.0).placeholders() > 2000);
    assert_eq!(fixture.scene.labels().len(), 3);
    let text = String::from_utf8(log.0.lock().unwrap().clone()).unwrap();
    let lines: Vec<_> = text.lines().filter(|line| line.contains("0x0200ABCD")).collect();
    assert!(matches!(lines[..], [line] if line.contains("test.dat")), "{text}");
}

#[test]
fn a_cycle_lasts_and_an_action_plays_once_each_time_it_is_sent() {
    let mut fixture = Fixture::with([standing(1, FIGURE, spot(0.0, 0.0))]);
    assert!(fixture.head_is(0.0, 0.0, 1.0));
    fixture.send(1.0, movement(Motion::WALK_FORWARD));
    assert!(fixture.head_is(1.5, 1.0, 1.0) && fixture.head_is(9.0, 1.0, 1.0));

    let mut waving = movement(Motion::READY);
    if let MovementKind::State(state) = &mut waving.kind {
        state.commands.push(MotionItem { motion: Motion::WAVE.number(), sequence: 1, speed: 1.0 });
    }
    // ACE sends an emote as a command, and a blow as the forward motion.
    for (start, movement) in [(10.0, waving), (20.0, movement(Motion::WAVE)), (30.0, movement(Motion::WAVE))]
    {
        fixture.send(start, movement);
        assert!(
            fixture.head_is(start + 0.5, -1.0, 1.0) && fixture.head_is(start + 1.5, 0.0, 1.0),
            "at {start}"
        );
    }
}

#[test]
fn a_lid_opens_slowly_and_stays_open_unless_it_was_first_seen_so() {
    let mut open = standing(2, FIGURE, spot(2.0, 0.0));
    open.physics.motion = Some(InitialMotion { movement: movement(Motion::ON), autonomous: false });
    let mut fixture = Fixture::with([standing(1, FIGURE, spot(0.0, 0.0)), open]);
    assert!(fixture.head_is(0.0, 2.0, 2.0));
    fixture.send(1.0, movement(Motion::ON));
    assert!(fixture.head_is(1.45, 0.0, 1.5) && !fixture.head_is(1.45, 0.0, 2.0));
    assert!(fixture.head_is(2.5, 0.0, 2.0) && fixture.head_is(60.0, 0.0, 2.0));

    // The game's tables shut it with the same frames at a negative rate.
    fixture.send(61.0, movement(Motion::READY));
    assert!(
        fixture.head_is(61.2, 0.0, 1.8) && fixture.head_is(61.7, 0.0, 1.2) && fixture.head_is(63.0, 0.0, 1.0)
    );
}

#[test]
fn a_held_item_follows_the_part_that_holds_it() {
    let mut item = standing(2, CUBES[2], spot(-2.0, 0.0));
    item.physics.parent = Some(Attachment { id: ObjectId(1), location: ParentLocation(1) });
    let mut fixture = Fixture::with([standing(1, FIGURE, spot(0.0, 0.0)), item]);
    let picture = fixture.at(0.0);
    assert!(picture.shows(spot(0.0, 1.75), YELLOW) && !picture.shows(spot(-2.0, 0.25), YELLOW));
    fixture.send(0.0, movement(Motion::WALK_FORWARD));
    assert!(fixture.at(1.0).shows(spot(1.0, 1.75), YELLOW));
}

#[test]
fn scale_translucency_hiding_and_deletion_show() {
    let [mut large, mut faint, mut hidden] =
        [1, 2, 3].map(|id| standing(id, CUBES[id as usize - 1], spot(2.0 * f64::from(id) - 4.0, 0.0)));
    large.physics.scale = Some(3.0);
    faint.physics.translucency = Some(0.5);
    hidden.physics.state = PhysicsState::HIDDEN;
    let mut fixture = Fixture::with([large, faint, hidden]);
    let picture = fixture.at(0.0);
    assert!(picture.shows(spot(-2.0, 1.3), RED));
    assert_eq!((picture.count(BLUE), picture.count(YELLOW)), (0, 0));
    assert_eq!(fixture.scene.labels().len(), 2);
    receive(&mut fixture.session, &ServerMessage::DeleteObject { id: ObjectId(1), instance_sequence: 0 });
    assert_eq!(fixture.at(0.0).count(RED), 0);
}

#[test]
fn the_pointer_finds_the_nearest_object_or_the_ground_and_names_sit_on_top() {
    let behind = spot(0.0, 0.0) + DVec3::Y * 3.0;
    let mut fixture = Fixture::with([standing(1, FIGURE, behind), standing(2, FIGURE, spot(0.0, 0.0))]);
    let picture = fixture.at(0.0);
    let pick = |pixel| fixture.scene.pick(Subject::Session(&fixture.session), pixel);
    assert_eq!(pick(picture.pixel(spot(0.0, 1.25))).object, Some(ObjectId(2)));
    assert_eq!(
        pick(picture.pixel(behind + DVec3::Z * 0.45)).object,
        Some(ObjectId(1)),
        "seen under the nearer head"
    );
    let ground = pick(picture.pixel(spot(2.0, 0.0)));
    assert!(ground.object.is_none() && ground.ground.unwrap().distance(spot(2.0, 0.0)) < 0.01);
    assert_eq!(pick(Vec2::ONE), arwic_scene::Pick::default());

    let [far, near] = fixture.scene.labels() else { panic!("two names") };
    assert_eq!((far.id, near.id), (ObjectId(1), ObjectId(2)));
    assert!(near.pixel.distance(picture.pixel(spot(0.0, 1.7))) < 1.0);
}

#[test]
fn an_object_hidden_from_the_ui_is_drawn_but_neither_picked_nor_named_until_the_server_says_so() {
    let mut trap = standing(1, FIGURE, spot(0.0, 0.0));
    trap.weenie.flags = ObjectFlags::UI_HIDDEN;
    let mut behind = standing(2, CUBES[2], spot(0.0, 0.0) + DVec3::Y * 3.0);
    behind.physics.scale = Some(4.0);
    let mut fixture = Fixture::with([trap, behind]);
    for is_hidden in [true, false, true] {
        let picture = fixture.at(0.0);
        let pick =
            |point| fixture.scene.pick(Subject::Session(&fixture.session), picture.pixel(point)).object;
        let expected = (!is_hidden).then_some(ObjectId(1));
        assert!(picture.shows(spot(0.0, 1.25), RED));
        assert_eq!(pick(spot(0.0, 1.25)), expected, "and nothing is picked through it");
        assert_eq!(pick(spot(0.0, 0.75)), Some(ObjectId(2)), "between its head and its body");
        assert_eq!(fixture.scene.labels().iter().any(|label| label.id == ObjectId(1)), !is_hidden);
        let (id, key) = (ObjectId(1), PropertyBool::UI_HIDDEN);
        fixture.sequence += 1;
        let sequence = fixture.sequence as u8;
        receive(
            &mut fixture.session,
            &ServerMessage::PublicUpdateBool { sequence, id, key, value: !is_hidden },
        );
    }
}
