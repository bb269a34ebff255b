//! Draws the strip from a set of DATs and compares its pixels with that set's sprites.

mod awkward_layout;

use super::ContainerPanel;
use super::layout::{CLOSE, StripLayout};
use super::scrollbar::ScrollParts;
use crate::hud::{Hud, Panel, Request, StackSplitter, Windows};
use crate::input::Bindings;
use crate::widgets::Sprites;
use arwic_client::{Command, Options, Session};
use arwic_dat::{Dats, Element, StateDesc};
use arwic_net::{Conditions, sim::Simulation};
use arwic_server::{Server, Storage};
use arwic_terrain::Map;
use arwic_ui::Offscreen;
use egui::{Event, PointerButton, RawInput, pos2};
use image::RgbaImage;
use std::sync::Arc;
use std::time::Duration;

const SIZE: [i32; 2] = [1000, 300];

fn open_chest() -> Simulation {
    let map =
        "arwic-map 1\nsize 3 1\nstart 0 0\n[legend]\ng grass\n[objects]\npack_chest 1 0\n[terrain]\nggg\n";
    let mut options = arwic_server::Options::default();
    options.cheap_hashing = true;
    let server =
        Server::new(options, Map::read(map.as_bytes()).unwrap(), arwic_demo::pack(), Storage::Memory);
    let mut world = Simulation::new(server.unwrap(), Conditions::default(), 0);
    world.join(Options::new("ada"), "secret");
    let chest = |session: &Session| session.parse("use Traveller's Chest").ok();
    assert!(world.run_until(Duration::from_secs(60), |world| !world.session(0).is_arriving()
        && chest(world.session(0)).is_some()));
    let command = chest(world.session(0)).unwrap();
    world.session_mut(0).command(command);
    world.run_for(Duration::from_secs(3));
    world
}

/// Adds events to the input of the next frame.
#[derive(Default)]
struct Pointer(Vec<Event>);

impl egui::Plugin for Pointer {
    fn debug_name(&self) -> &'static str {
        "pointer"
    }

    fn input_hook(&mut self, _: &egui::Context, input: &mut RawInput) {
        input.events.append(&mut self.0);
    }
}

/// Asserts that the opaque pixels of an element's sprite are in the picture with their corner at `x, y`.
fn assert_drawn(
    picture: &RgbaImage,
    dats: &Dats,
    (element, state): (&Element, u32),
    [x, y]: [i32; 2],
    rows: i32,
) {
    let sprite = dats.image(element.image(state).unwrap()).unwrap();
    let mut compared = 0;
    for (index, wanted) in sprite.rgba.chunks(4).enumerate().filter(|(_, pixel)| pixel[3] == 255) {
        let across = index as i32 % sprite.width as i32;
        let down = index as i32 / sprite.width as i32;
        if across < element.xywh[2] && down < rows.min(element.xywh[3]) {
            let found = picture.get_pixel((x + across) as u32, (y + down) as u32).0;
            let near = found.iter().zip(wanted).all(|(found, wanted)| found.abs_diff(*wanted) <= 2);
            assert!(near, "{} in state {state} has {found:?} for {wanted:?} at {across}, {down}", element.id);
            compared += 1;
        }
    }
    assert!(compared > 0, "{} has no opaque pixel", element.id);
}

/// Returns the picture of the strip at rest.
fn check(dats: &Arc<Dats>, name: &str) -> RgbaImage {
    let world = open_chest();
    let mut window = Offscreen::new(SIZE.map(|side| side as u32)).unwrap();
    window.context().add_plugin(Pointer::default());
    let mut panel = ContainerPanel::default();
    let mut requests = Vec::new();
    let mut sprites = None;
    Sprites::sync(&mut sprites, Some(dats));
    let mut draw = |events: Vec<Event>| {
        window.context().with_plugin(|pointer: &mut Pointer| pointer.0 = events);
        for _ in 0..3 {
            let keys = Bindings::default();
            let mut windows = Windows::default();
            let mut stack = StackSplitter::default();
            let mut hud =
                Hud::new(world.session(0), sprites.as_ref(), &keys, &mut windows, &mut stack, &mut requests);
            window.frame(|ui| panel.show(ui, &mut hud));
        }
        let frame = window.draw();
        arwic_scene::read_image(&window.gpu().device, &window.gpu().queue, &frame).unwrap()
    };

    let layout = StripLayout::load(dats).unwrap();
    let frame = layout.frame();
    let corner = [(SIZE[0] - frame.xywh[2]) / 2, SIZE[1] - frame.xywh[3]];
    let at = |part: &Element| [corner[0] + part.xywh[0], corner[1] + part.xywh[1]];
    let close = frame.find(CLOSE).unwrap();
    let bar = frame.find(layout.scrollbar()).unwrap();
    let ScrollParts { back: Some(back), forward: Some(forward), thumb: Some(thumb), .. } =
        ScrollParts::of(bar)
    else {
        panic!("the scrollbar lacks a part");
    };
    let [left, top] = at(bar);
    let mut pieces: Vec<_> = thumb.children.iter().collect();
    pieces.sort_by_key(|piece| piece.xywh[0]);

    let picture = draw(Vec::new());
    if let Some(folder) = std::env::var_os("ARWIC_KEEP_PICTURES") {
        picture.save(std::path::Path::new(&folder).join(format!("strip-{name}.png"))).unwrap();
    }
    assert_drawn(&picture, dats, (frame, StateDesc::NORMAL), corner, 1);
    for (element, corner) in [
        (close, at(close)),
        (back, [left, top]),
        (forward, [left + bar.xywh[2] - forward.xywh[2], top]),
        (pieces[0], [left + back.xywh[2], top]),
        (pieces[1], [left + back.xywh[2] + pieces[0].xywh[2], top]),
    ] {
        assert_drawn(&picture, dats, (element, StateDesc::NORMAL), corner, i32::MAX);
    }

    let pos = pos2(at(close)[0] as f32 + 8.0, at(close)[1] as f32 + 8.0);
    let button = |pressed| Event::PointerButton {
        pos,
        button: PointerButton::Primary,
        pressed,
        modifiers: Default::default(),
    };
    draw(vec![Event::PointerMoved(pos)]);
    assert_ne!(close.image(StateDesc::PRESSED), close.image(StateDesc::NORMAL));
    assert_drawn(&draw(vec![button(true)]), dats, (close, StateDesc::PRESSED), at(close), i32::MAX);
    draw(vec![button(false)]);
    assert_eq!(requests, [Request::Command(Command::Close)]);
    picture
}

#[test]
fn a_scrollbars_parts_are_found_by_its_properties_and_an_idle_one_is_hidden() {
    let dats = Arc::new(awkward_layout::dats());
    let layout = StripLayout::load(&dats).unwrap();
    let parts = ScrollParts::of(layout.frame().find(layout.scrollbar()).unwrap());
    let ids = [parts.back, parts.forward, parts.thumb].map(|part| part.unwrap().id.0);
    assert_eq!(ids, [awkward_layout::BACK, awkward_layout::FORWARD, 1]);
    assert!(check(&dats, "awkward").pixels().all(|pixel| pixel.0 != awkward_layout::HIDDEN));
}

#[test]
fn a_scrollbar_that_names_no_parts_has_them_in_authored_order() {
    let layout = StripLayout::load(arwic_demo::pack().dats()).unwrap();
    let named = layout.frame().find(layout.scrollbar()).unwrap();
    let mut unnamed = named.clone();
    unnamed.state.properties = Default::default();
    unnamed.children[2].id.0 = 0x1000_7103;
    let places = |bar| {
        let parts = ScrollParts::of(bar);
        [parts.back, parts.forward, parts.thumb].map(|part| part.unwrap().xywh)
    };
    assert_eq!(places(&unnamed), places(named));
}

#[test]
fn the_demos_strip_is_its_sprites() {
    check(arwic_demo::pack().dats(), "demo");
}

mod conformance {
    #[test]
    #[ignore = "needs the shared DAT files"]
    fn another_writers_strip_is_its_sprites() {
        super::check(&arwic_dat::Dats::open(arwic_testkit::shared("dats")).unwrap().into(), "shared");
    }
}
