//! The settings of the whole world: heights, the calendar, the sky and the kinds of ground.

use arwic_wire::{DataId, List, Wire};
use glam::Vec2;
use serde::Serialize;

use super::{Colour, HeightTable, TerrainWord};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Region {
    pub number: u32,
    pub version: u32,
    pub name: String,
    pub land: LandDefs,
    pub calendar: Calendar,
    /// Computed on writing.
    pub parts: u32,
    #[wire(bit(parts, 0x10))]
    pub sky: Option<Sky>,
    #[wire(bit(parts, 1), len = u32)]
    pub ambient_sounds: Vec<AmbientSounds>,
    #[wire(bit(parts, 2), len = u32)]
    pub scene_types: Vec<SceneType>,
    #[wire(len = u32)]
    pub terrain_types: Vec<TerrainType>,
    pub textures: TerrainTextures,
    #[wire(bit(parts, 0x200))]
    pub misc: Option<RegionMisc>,
}

impl Region {
    pub const ID: DataId = DataId(0x1300_0000);

    /// The Scenes that a vertex chooses from.
    pub fn scenes(&self, word: TerrainWord) -> &[DataId] {
        self.scene_type(word).map_or(&[], |scene_type| &scene_type.scenes)
    }

    /// What grows at a vertex, and how it sounds.
    pub fn scene_type(&self, word: TerrainWord) -> Option<&SceneType> {
        (self.terrain_types.get(usize::from(word.terrain_type())))
            .and_then(|terrain| terrain.scene_types.get(usize::from(word.scene_slot())))
            .and_then(|&index| self.scene_types.get(index as usize))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct LandDefs {
    pub blocks_long: i32,
    pub blocks_wide: i32,
    pub cell_size: f32,
    pub cells_per_block: i32,
    pub vertices_per_cell: i32,
    pub max_object_height: f32,
    pub sky_height: f32,
    pub road_width: f32,
    pub heights: HeightTable,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Calendar {
    pub zero_time_of_year: f64,
    pub zero_year: u32,
    /// In seconds.
    pub day_length: f32,
    pub days_per_year: u32,
    pub year_name: String,
    #[wire(len = u32)]
    pub times_of_day: Vec<TimeOfDay>,
    #[wire(len = u32)]
    pub days_of_week: Vec<String>,
    /// The first day and the name of each.
    #[wire(len = u32)]
    pub seasons: Vec<(u32, String)>,
}

impl Calendar {
    /// The day at a time on the server's clock, counted from the year 0, and the fraction of it that has passed since
    /// midnight. `None` if the days have no length.
    pub fn date(&self, seconds: f64) -> Option<(u32, f32)> {
        let days = (seconds + self.zero_time_of_year) / f64::from(self.day_length);
        let first_day = self.zero_year.wrapping_mul(self.days_per_year);
        (self.day_length > 0.0 && days.is_finite())
            .then(|| (first_day.wrapping_add(days.floor() as i64 as u32), days.rem_euclid(1.0) as f32))
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct TimeOfDay {
    /// As a fraction of the day.
    pub start: f32,
    pub is_night: bool,
    pub name: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct Sky {
    pub tick: f64,
    pub light_tick: f64,
    #[wire(len = u32)]
    pub days: Vec<SkyDay>,
}

impl Sky {
    /// The weather of a day of the [`Calendar`]. It is a hash of the date, so every client has the same.
    pub fn weather(&self, day: u32) -> Option<&SkyDay> {
        let hash = day.wrapping_mul(0x6A42_FDB2).wrapping_sub(0x7541_E9AE);
        self.days.get(((u64::from(hash) * self.days.len() as u64) >> 32) as usize)
    }
}

/// One kind of weather.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkyDay {
    pub chance: f32,
    pub name: String,
    #[wire(len = u32)]
    pub objects: Vec<SkyObject>,
    #[wire(len = u32)]
    pub times: Vec<SkyTime>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkyObject {
    pub begin_time: f32,
    pub end_time: f32,
    pub begin_angle: f32,
    pub end_angle: f32,
    pub texture_velocity: Vec2,
    pub model: DataId,
    pub script: DataId,
    pub properties: u32,
}

impl SkyObject {
    /// The bit of `properties` for what is drawn over the land, as rain is.
    pub const OVER_LAND: u32 = 1;
    /// The bit for what a player can turn off as weather.
    pub const WEATHER: u32 = 4;
    /// The bit for what stays at one height, however high the viewer is.
    pub const FIXED_HEIGHT: u32 = 8;
}

/// Light and fog from a fraction of the day onwards.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkyTime {
    pub begin: f32,
    pub sun_brightness: f32,
    pub sun_heading: f32,
    pub sun_pitch: f32,
    pub sun_colour: Colour,
    pub ambient_brightness: f32,
    pub ambient_colour: Colour,
    pub fog_start: f32,
    pub fog_end: f32,
    pub fog_colour: Colour,
    pub fog: u32,
    #[wire(len = u32)]
    pub replacements: Vec<SkyReplacement>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SkyReplacement {
    pub object: u32,
    pub model: DataId,
    pub rotation: f32,
    pub transparency: f32,
    pub luminosity: f32,
    pub max_brightness: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct AmbientSounds {
    pub sound_table: DataId,
    #[wire(len = u32)]
    pub sounds: Vec<AmbientSound>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct AmbientSound {
    pub sound: u32,
    pub volume: f32,
    pub chance: f32,
    pub min_rate: f32,
    pub max_rate: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct SceneType {
    /// An index into the region's ambient sounds.
    pub ambient_sounds: i32,
    #[wire(len = u32)]
    pub scenes: Vec<DataId>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct TerrainType {
    pub name: String,
    /// Its colour on a map.
    pub colour: Colour,
    /// By scene slot, an index into the region's scene types.
    #[wire(with = List<u32>)]
    pub scene_types: Vec<u32>,
}

/// The only way of texturing ground that the game has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
#[wire(tag = u32)]
pub enum TerrainMethod {
    #[default]
    Merged = 0,
}

/// Ground textures, and the masks that blend them. A mask's 0 shows the overlay.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Wire)]
pub struct TerrainTextures {
    pub method: TerrainMethod,
    pub base_size: u32,
    #[wire(len = u32)]
    pub corner_masks: Vec<TerrainMask>,
    #[wire(len = u32)]
    pub side_masks: Vec<TerrainMask>,
    #[wire(len = u32)]
    pub road_masks: Vec<TerrainMask>,
    #[wire(len = u32)]
    pub grounds: Vec<GroundTexture>,
}

impl TerrainTextures {
    /// The terrain type that stands for roads.
    pub const ROAD: u32 = 32;

    /// The texture of a terrain type, or else the first.
    pub fn ground(&self, terrain_type: u32) -> Option<&GroundTexture> {
        self.grounds.iter().find(|ground| ground.terrain_type == terrain_type).or(self.grounds.first())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct TerrainMask {
    /// The corners that it covers: 1 south-west, 2 south-east, 4 north-east, 8 north-west.
    pub code: u32,
    /// A SurfaceTexture.
    pub texture: DataId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct GroundTexture {
    pub terrain_type: u32,
    /// A SurfaceTexture.
    pub texture: DataId,
    /// How many times the texture repeats across a cell.
    pub tiling: u32,
    /// The highest and the lowest tint of a vertex.
    pub brightness: [u32; 2],
    pub saturation: [u32; 2],
    pub hue: [u32; 2],
    pub detail_tiling: u32,
    pub detail_texture: DataId,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Wire)]
pub struct RegionMisc {
    pub version: u32,
    pub map_image: DataId,
    pub autotest_map: DataId,
    pub autotest_map_size: u32,
    pub clear_cell: DataId,
    pub clear_monster: DataId,
}
