//! Day, night, weather, the server's fog and lamps.

use crate::one_model::{Fixture, spot};
use crate::pictures::{Picture, SIZE, assert_like, scene, take};
use crate::sessions::{create, object, on_map, receive};
use crate::worlds::*;
use arwic_client::{Command, PlayerOption, Session};
use arwic_dat::{Calendar, Colour, Region, Sky, SkyDay, SkyObject, SkyReplacement, SkyTime};
use arwic_protocol::{CharacterOption, Effect, GameEvent, PlayerDescription, ServerMessage};
use arwic_scene::{Camera, Shot, Subject};
use arwic_terrain::{Map, Object, Point, StepLimit};
use arwic_wire::{DataId, ObjectId};
use arwic_world::{MapSpace, Place};
use glam::{DVec3, Vec2, Vec3};

const RETAIL_DAY: f64 = 7620.0;

fn retail_calendar() -> Calendar {
    Calendar {
        zero_time_of_year: 3600.0,
        zero_year: 10,
        day_length: 7620.0,
        days_per_year: 360,
        ..Calendar::default()
    }
}

fn set_clock(session: &mut Session, seconds: f64) {
    session.sync_server_time(session.now(), seconds);
}

/// Fog that is red at midnight and blue at noon, and a yellow sun that is up from 6 to 18 and grows clear from noon.
fn with_sky() -> Fixture {
    Fixture::of(|file| {
        let model = DataId(0x0100_0300);
        file.insert(model, &block(surface(2), Vec3::new(90.0, -10.0, -10.0), Vec3::new(100.0, 10.0, 10.0)));
        let sun =
            SkyObject { begin_time: 0.25, end_time: 0.75, end_angle: 180.0, model, ..SkyObject::default() };
        let key = |begin, colour, transparency| SkyTime {
            begin,
            fog: 1,
            fog_start: 100.0,
            fog_end: 200.0,
            fog_colour: Colour::from_rgba(colour),
            replacements: vec![SkyReplacement { transparency, ..SkyReplacement::default() }],
            ..SkyTime::default()
        };
        let times =
            vec![key(0.0, RED, 0.0), key(0.5, BLUE, 0.0), key(0.6, BLUE, 100.0), key(0.9, BLUE, 100.0)];
        let days = vec![SkyDay { objects: vec![sun], times, ..SkyDay::default() }];
        let sky = Some(Sky { days, ..Sky::default() });
        file.insert(Region::ID, &Region { calendar: retail_calendar(), sky, ..Region::default() });
    })
}

/// The colour of the sky in a direction, at a fraction of the day.
fn sky_colour(fixture: &mut Fixture, time: f64, heading: f32, pitch: f32) -> [u8; 4] {
    set_clock(&mut fixture.0, (5.0 + time) * RETAIL_DAY - 3600.0);
    let shot = Shot::new(Camera::looking(spot(0.0, 2.0), heading, pitch), SIZE / 8);
    let image = take(&mut fixture.1, Subject::Session(&fixture.0), shot).image;
    image.get_pixel(image.width() / 2, image.height() / 2).0
}

#[test]
fn the_servers_clock_blends_the_keys_and_moves_the_sun_from_east_to_west() {
    let mut fixture = with_sky();
    for (time, heading, pitch, expected) in [
        (0.0, 0.0, 30.0, RED),
        (0.25, 0.0, 30.0, [125, 0, 125, 255]),
        (0.95, 0.0, 30.0, [125, 0, 125, 255]),
        (0.375, 90.0, 45.0, YELLOW),
        (0.375, 270.0, 45.0, [62, 0, 188, 255]),
        (0.5, 0.0, 90.0, YELLOW),
        (0.55, 270.0, 72.0, [125, 125, 125, 255]),
        (0.625, 270.0, 45.0, BLUE),
    ] {
        let colour = sky_colour(&mut fixture, time, heading, pitch);
        assert!(colour.iter().zip(expected).all(|(a, b)| a.abs_diff(b) < 4), "{time}, {heading}: {colour:?}");
    }
}

#[test]
fn the_option_for_daylight_makes_midnight_noon() {
    let mut fixture = with_sky();
    let noon = sky_colour(&mut fixture, 0.5, 0.0, 30.0);
    assert_ne!(sky_colour(&mut fixture, 0.0, 0.0, 30.0), noon);
    let mut description = PlayerDescription::default();
    description.options.set(CharacterOption::ALWAYS_DAYLIGHT_OUTDOORS, true);
    let event = GameEvent::PlayerDescription(description.into());
    receive(&mut fixture.0, &ServerMessage::Event { player: ObjectId(0x5000_0001), sequence: 0, event });
    assert_eq!(sky_colour(&mut fixture, 0.0, 0.0, 30.0), noon);
}

#[test]
fn the_date_chooses_the_weather_by_retails_hash() {
    // The time in the ConnectRequest of a retail capture.
    let (day, time) = retail_calendar().date(280_811_858.45).unwrap();
    assert_eq!((day, (time * 1000.0) as u32), (3600 + 36_852, 422));
    let days = (0..20).map(|number| SkyDay { name: number.to_string(), ..SkyDay::default() }).collect();
    assert_eq!(Sky { days, ..Sky::default() }.weather(day).unwrap().name, "10");
    assert_eq!((Calendar::default().date(1.0), retail_calendar().date(f64::NAN)), (None, None));
}

#[test]
fn the_servers_fog_closes_in_and_lifts_again() {
    let mut fixture = Fixture::of(|_| {});
    let far = spot(0.0, 0.0) + DVec3::Y * 60.0;
    let clear = fixture.from(0.0, 0.0).colour(far);
    receive(&mut fixture.0, &ServerMessage::AdminEnvirons { change: 1 });
    assert_eq!(fixture.from(0.0, 0.0).colour(far), clear);
    let picture = fixture.from(0.0, 5.0);
    assert!(picture.shows(far, [150, 0, 0, 255]) && picture.shows(far + DVec3::Z * 20.0, [150, 0, 0, 255]));
    receive(&mut fixture.0, &ServerMessage::AdminEnvirons { change: 0 });
    assert_eq!(fixture.from(0.0, 10.0).colour(far), clear);
}

#[test]
fn a_lamp_lights_the_ground_at_night_but_not_behind_a_house() {
    let redness = |kinds: &[(&str, i32)], hour| {
        let mut map = Map::new(32, 32).unwrap();
        for &(kind, x) in kinds {
            map.add_object(Object::new(kind, Point::new(x, 16)));
        }
        let floor = MapSpace::of(&map).global(Vec2::new(14.2, 16.0), 0.0);
        let place = Place::from_map(map, arwic_demo::pack(), StepLimit::default());
        let mut scene = scene();
        scene.settings.hour = hour;
        // The camera is low, so that with the cottage there it is in the room.
        let camera = Camera::orbit(floor, 270.0, -60.0, 2.0);
        i32::from(take(&mut scene, Subject::Place(&place), Shot::new(camera, SIZE / 4)).colour(floor)[0])
    };
    let gain = |others: &[(&str, i32)], hour| {
        redness(&[others, &[("lamp", 12)]].concat(), hour) - redness(others, hour)
    };
    assert!(gain(&[], 0.0) > 15, "{}", gain(&[], 0.0));
    assert_eq!(gain(&[], 12.0), 0);
    assert_eq!(gain(&[("cottage", 16)], 0.0), 0);
}

/// The demo's village, with a player at its start.
struct Village {
    session: Session,
    scene: arwic_scene::Scene,
    map: Map,
}

impl Village {
    fn new() -> Self {
        let (map, pack) = (arwic_demo::map(), arwic_demo::pack());
        let player = pack.kinds().get("player").unwrap().model;
        Self { session: on_map(&map, &pack, player, map.start().unwrap().as_vec2()), scene: scene(), map }
    }

    /// The view from behind the player, so many hours into the first day.
    fn at(&mut self, hours: f64, heading: f32, seconds: f64) -> Picture {
        set_clock(&mut self.session, (hours - 9.5) * 60.0);
        let head = self.session.position().unwrap().global() + DVec3::Z * 1.6;
        let shot = Shot { seconds, ..Shot::new(Camera::orbit(head, heading, -4.0, 6.0), SIZE * 2) };
        take(&mut self.scene, Subject::Session(&self.session), shot)
    }
}

#[test]
fn a_characters_options_turn_off_the_rain_the_fog_and_the_night() {
    let mut village = Village::new();
    let mut last = village.at(46.0, 0.0, 0.0);
    for option in [PlayerOption::NoWeather, PlayerOption::NoFog, PlayerOption::AlwaysDaylight] {
        village.session.command(Command::SetOption { option, on: true });
        village.session.tick(village.session.now() + std::time::Duration::from_millis(50));
        let picture = village.at(46.0, 0.0, 0.0);
        assert!(picture.changes(&last.image, 4).len() > 2000, "{option:?}");
        last = picture;
    }
    assert_eq!(village.at(36.0, 0.0, 0.0).changes(&last.image, 4).len(), 0, "the same day's noon");
}

#[test]
fn dawn_noon_night_rain_and_a_spell_match_their_references() {
    let mut village = Village::new();
    let mut pictures = Vec::from(
        [("dawn", 6.1, 110.0), ("noon", 12.0, 0.0), ("night", 23.0, 0.0), ("rain", 36.0, 0.0)]
            .map(|(name, hours, heading)| (name, village.at(hours, heading, 0.0))),
    );
    let pack = arwic_demo::pack();
    let start = village.map.start().unwrap().as_vec2();
    let bolt_model = pack.kinds().get("flame_bolt").unwrap().model;
    let mut position = MapSpace::of(&village.map).position(&village.map, start + Vec2::new(3.0, -2.0), 0.0);
    position.frame.origin.z += 1.0;
    let mut bolt = object(2, bolt_model, position);
    bolt.weenie.item_type = Default::default();
    bolt.physics.state = arwic_protocol::PhysicsState::MISSILE | arwic_protocol::PhysicsState::NO_DRAW;
    create(&mut village.session, bolt);
    receive(
        &mut village.session,
        &ServerMessage::PlayEffect { id: ObjectId(1), effect: Effect::LEVEL_UP, speed: 1.0 },
    );
    let plain = village.at(19.8, 0.0, 10.0);
    receive(
        &mut village.session,
        &ServerMessage::PlayEffect { id: ObjectId(2), effect: Effect::EXPLODE, speed: 0.0 },
    );
    village.at(19.8, 0.0, 10.7);
    let spell = village.at(19.8, 0.0, 10.95);
    assert!(
        spell.changes(&plain.image, 80).len() > 3000,
        "the tolerance alone would pass a picture with no spell"
    );
    pictures.push(("spell", spell));
    assert_like(&pictures);
}
