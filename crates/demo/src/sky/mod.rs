//! The island's calendar, and its light and weather through the day.

mod shapes;

use arwic_dat::{Calendar, Colour, Region, Sky, SkyDay, SkyObject, SkyReplacement, SkyTime, TimeOfDay};
use glam::{FloatExt, Vec2};

use crate::procgen::{DatBuilder, Shape, mix, shade};
use crate::sounds::land::RAIN;

/// Seconds in a day, which makes an hour last a minute.
const DAY_LENGTH: f32 = 1440.0;
/// The hour at which a server's clock reads 0, as ours does when it starts.
const FIRST_HOUR: f32 = 9.5;
/// The weather is a hash of the date. This year begins with a fine day and then a wet one.
const FIRST_YEAR: u32 = 6;
const SUNRISE: f32 = 5.5;
const SUNSET: f32 = 20.0;

/// The light of a clear sky.
#[derive(Clone, Copy)]
struct Light {
    /// The colour of the sun's light, or the moon's.
    direct: u32,
    ambient: u32,
    haze: u32,
    /// How bright the blue of the sky is, and how much of the stars shows, in percent.
    blue: f32,
    stars: f32,
}

const NIGHT: Light = Light { direct: 0x222B40, ambient: 0x333D61, haze: 0x171F38, blue: 13.0, stars: 100.0 };
const TWILIGHT: Light =
    Light { direct: 0x000000, ambient: 0x524E72, haze: 0x805C70, blue: 32.0, stars: 45.0 };
const LOW_SUN: Light = Light { direct: 0xD67C38, ambient: 0x7A7594, haze: 0xF0B084, blue: 68.0, stars: 0.0 };
const DAY: Light = Light { direct: 0xCCB07A, ambient: 0x8F9EC2, haze: 0xC7DEF0, blue: 100.0, stars: 0.0 };

/// The light at each of some hours. The moon hands over to the sun at twilight, when neither gives any.
const HOURS: [(f32, Light); 13] = [
    (0.0, NIGHT),
    (4.2, NIGHT),
    (5.1, TWILIGHT),
    (6.0, LOW_SUN),
    (8.0, DAY),
    (10.0, DAY),
    (12.0, DAY),
    (13.5, DAY),
    (15.5, DAY),
    (17.5, DAY),
    (19.5, LOW_SUN),
    (20.4, TWILIGHT),
    (21.3, NIGHT),
];

#[derive(Clone, Copy)]
struct Weather {
    name: &'static str,
    /// How much of the sky is hidden by cloud, and how hard it rains, from 0 to 1.
    cover: f32,
    rain: f32,
}

const FINE: Weather = Weather { name: "Fine", cover: 0.0, rain: 0.0 };
const CLOUDY: Weather = Weather { name: "Cloudy", cover: 0.6, rain: 0.0 };
const RAINY: Weather = Weather { name: "Rainy", cover: 1.0, rain: 1.0 };

/// Gives the Region its calendar and its sky.
pub(crate) fn store(dat: &mut DatBuilder, region: &mut Region) {
    let time_of_day = |(hour, is_night, name): (f32, bool, &str)| TimeOfDay {
        start: hour / 24.0,
        is_night,
        name: name.into(),
    };
    region.calendar = Calendar {
        zero_time_of_year: (FIRST_HOUR / 24.0 * DAY_LENGTH).into(),
        zero_year: FIRST_YEAR,
        day_length: DAY_LENGTH,
        days_per_year: 360,
        times_of_day: [(0.0, true, "Night"), (SUNRISE, false, "Day"), (SUNSET, true, "Evening")]
            .map(time_of_day)
            .into(),
        ..Calendar::default()
    };
    let objects = objects(dat);
    // This one is only heard. It comes last, so that the keys' numbers for the others hold.
    let patter = SkyObject {
        begin_time: 2.0 / 24.0,
        end_time: 23.0 / 24.0,
        script: dat.drone(RAIN),
        ..SkyObject::default()
    };
    let day = |weather: Weather| {
        // Every day begins and ends fine, so that the weather does not jump at midnight.
        let key = |(hour, light)| sky_time(hour, light, if hour == 0.0 { FINE } else { weather });
        SkyDay {
            chance: 1.0,
            name: weather.name.into(),
            objects: objects.into_iter().chain((weather.rain > 0.0).then_some(patter)).collect(),
            times: HOURS.map(key).into(),
        }
    };
    region.sky =
        Some(Sky { tick: 1.0, light_tick: 1.0, days: [FINE, FINE, RAINY, CLOUDY, FINE].map(day).into() });
}

/// Degrees from the eastern horizon, over the top, of the sun at an hour.
fn sun_angle(hour: f32) -> f32 {
    hour.remap(SUNRISE, SUNSET, 0.0, 180.0)
}

/// The same of the moon, which is highest at midnight.
fn moon_angle(hour: f32) -> f32 {
    90.0 + 17.0 * if hour < 12.0 { hour } else { hour - 24.0 }
}

/// What is in the sky, in the order of drawing, which [`sky_time`] follows.
fn objects(dat: &mut DatBuilder) -> [SkyObject; 8] {
    let mut still = |shape: Shape| {
        let mesh = dat.mesh(&shape);
        SkyObject { model: dat.add(0x01, &mesh), ..SkyObject::default() }
    };
    let crossing = |object, from: f32, to: f32, angle: fn(f32) -> f32| SkyObject {
        begin_time: from / 24.0,
        end_time: to / 24.0,
        begin_angle: angle(from),
        end_angle: angle(to),
        ..object
    };
    let drifting = |object, x, y| SkyObject { texture_velocity: Vec2::new(x, y), ..object };
    let moon = still(shapes::moon());
    [
        still(shapes::blue()),
        still(shapes::stars()),
        crossing(still(shapes::sun()), SUNRISE - 0.5, SUNSET + 0.5, sun_angle),
        // A span cannot run through midnight, so the moon has two.
        crossing(moon, 18.5, 24.1, moon_angle),
        crossing(moon, -0.1, 5.5, moon_angle),
        drifting(still(shapes::clouds()), 0.0005, 0.0),
        drifting(still(shapes::overcast()), 0.001, 0.0),
        SkyObject {
            properties: SkyObject::OVER_LAND | SkyObject::WEATHER,
            ..drifting(still(shapes::rain()), 0.0, -2.4)
        },
    ]
}

fn sky_time(hour: f32, light: Light, Weather { cover, rain, .. }: Weather) -> SkyTime {
    let is_day = (SUNRISE..SUNSET).contains(&hour);
    let angle = match hour {
        _ if is_day => sun_angle(hour),
        // Twilight looks to where the sun is about to be, or has just been.
        5.0..21.0 => sun_angle(hour).clamp(0.0, 180.0),
        _ => moon_angle(hour),
    };
    let source = glam::Quat::from_rotation_y(-angle.to_radians()) * shapes::RISING;
    let colour = |rgb| Colour::from_rgba(shade(rgb, 1.0));
    // Cloud takes the colour out of the light, and leaves it about as bright.
    let greyed = |rgb: u32, brightness: f32| {
        let [red, green, blue, _] = shade(0xE8F2FF, brightness * (rgb >> 8 & 255) as f32 / 255.0);
        colour(mix(rgb, u32::from_be_bytes([0, red, green, blue]), 0.9 * cover))
    };
    let gaps = 100.0 * (1.0 - cover * cover);
    // Each object's opacity, its own light, and how much of the day's light it takes, in percent. A 0 would mean "unset".
    let shining = |opacity| (opacity, 100.0, 1.0);
    let moon = shining(light.stars * gaps / 100.0);
    let looks = [
        (gaps, light.blue, 1.0),
        moon,
        shining(gaps),
        moon,
        moon,
        (gaps, 0.3 * light.blue - 3.0, 90.0),
        (100.0 * cover, 1.0, 85.0),
        (100.0 * rain, 15.0, 100.0),
    ];
    let replacement =
        |(object, (opacity, luminosity, max_brightness)): (u32, (f32, f32, f32))| SkyReplacement {
            object,
            transparency: 100.0 - opacity,
            luminosity,
            max_brightness,
            ..SkyReplacement::default()
        };
    SkyTime {
        begin: hour / 24.0,
        sun_brightness: 1.0 - 0.85 * cover,
        sun_heading: source.x.atan2(source.y).to_degrees().rem_euclid(360.0),
        sun_pitch: source.z.asin().to_degrees(),
        sun_colour: colour(light.direct),
        ambient_brightness: 1.0,
        ambient_colour: greyed(light.ambient, 1.2),
        fog_start: 0.0,
        fog_end: 720.0_f32.lerp(130.0, rain),
        fog_colour: greyed(light.haze, 0.75),
        fog: 1,
        replacements: (0..).zip(looks).map(replacement).collect(),
    }
}
