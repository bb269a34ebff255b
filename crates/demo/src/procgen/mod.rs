//! Procedural generation: the shapes, textures, rigs, sounds and noise that the demo's art is built from.

mod dat_builder;
mod dyes;
mod effect;
mod icon;
pub(crate) mod layer;
mod material;
mod noise;
mod recipe;
mod rig;
mod shape;
mod sky_texture;
mod texture;

pub(crate) use dat_builder::DatBuilder;
pub(crate) use dyes::{Colours, Dye, Pattern, dye_palette};
pub(crate) use effect::Effect;
pub(crate) use icon::icon;
pub(crate) use material::{Material, mix, shade};
pub(crate) use noise::{fractal, hash_noise, noise, smoothstep};
pub(crate) use recipe::{Recipe, SoundSet};
pub(crate) use rig::{Model, MotionTableBuilder, Posture, ROOT_OFFSET};
pub(crate) use shape::{Shape, v};
pub(crate) use sky_texture::SkyTexture;
pub(crate) use texture::Texture;
