//! What the server's clock means for sound: whether it is night, and what the weather plays.

use arwic_dat::{Region, SkyObject};
use arwic_wire::DataId;

/// Chooses a map's ambient sounds. Landblocks sound the same at all hours.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Daylight {
    /// Each terrain's first scene slot is heard.
    Day,
    /// Its second is.
    Night,
}

/// With no clock it is always day.
pub(super) fn daylight(region: &Region, server_time: Option<f64>) -> Daylight {
    let calendar = &region.calendar;
    let date = server_time.and_then(|seconds| calendar.date(seconds));
    let now = date.and_then(|(_, time)| calendar.times_of_day.iter().rfind(|part| part.start <= time));
    if now.is_some_and(|now| now.is_night) { Daylight::Night } else { Daylight::Day }
}

/// The scripts of the objects that are in the sky.
pub(super) fn weather_scripts(region: &Region, server_time: Option<f64>) -> Option<Vec<DataId>> {
    let (day, time) = region.calendar.date(server_time?)?;
    let is_up = |object: &&SkyObject| {
        object.begin_time == object.end_time || (object.begin_time..object.end_time).contains(&time)
    };
    let objects = region.sky.as_ref()?.weather(day)?.objects.iter().filter(is_up);
    Some(objects.map(|object| object.script).filter(|script| script.0 != 0).collect())
}
