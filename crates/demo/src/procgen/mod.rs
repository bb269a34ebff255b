//! The tools that the art is made with.

mod effect;
mod icon;
mod material;
mod noise;
mod rig;
mod shape;
mod studio;
mod texture;

pub(crate) use effect::Effect;
pub(crate) use icon::icon;
pub(crate) use material::{Material, mix, shade};
pub(crate) use noise::{chance, fractal, noise, smoothstep};
pub(crate) use rig::{Model, Motions, Posture, SHIFT};
pub(crate) use shape::{Shape, v};
pub(crate) use studio::Studio;
pub(crate) use texture::Texture;
