//! What the server's clock means for sound: whether it is night, and what the weather plays.

use arwic_dat::{Region, SkyObject};
use arwic_wire::DataId;

/// What decides the time of day and the weather. By default it is a fine day.
#[derive(Debug, Clone, Copy, Default)]
#[non_exhaustive]
pub struct Hour {
    /// The server's clock, in seconds.
    pub server_time: Option<f64>,
    /// The character's option that does away with the night.
    pub always_daylight: bool,
    /// Its option that does away with rain.
    pub no_weather: bool,
}

/// Chooses a map's ambient sounds. Landblocks sound the same at all hours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Daylight {
    /// Each terrain's first scene slot is heard.
    Day,
    /// Its second is.
    Night,
}

pub(super) fn daylight(region: &Region, hour: Hour) -> Daylight {
    let calendar = &region.calendar;
    let date = hour.server_time.filter(|_| !hour.always_daylight).and_then(|seconds| calendar.date(seconds));
    let now = date.and_then(|(_, time)| calendar.times_of_day.iter().rfind(|part| part.start <= time));
    if now.is_some_and(|now| now.is_night) { Daylight::Night } else { Daylight::Day }
}

/// The scripts of the objects that are in the sky.
pub(super) fn weather_scripts(region: &Region, hour: Hour) -> Option<Vec<DataId>> {
    let (day, time) = region.calendar.date(hour.server_time.filter(|_| !hour.no_weather)?)?;
    let is_up = |object: &&SkyObject| {
        object.begin_time == object.end_time || (object.begin_time..object.end_time).contains(&time)
    };
    let objects = region.sky.as_ref()?.weather(day)?.objects.iter().filter(is_up);
    Some(objects.map(|object| object.script).filter(|script| script.0 != 0).collect())
}
