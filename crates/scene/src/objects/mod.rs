//! The server's objects. Each frame has two passes: [`ObjectViews::update`] loads their models, plays their
//! animations and effects and collects cues, and [`draw_objects`] then draws those that are in view.

mod cues;
mod drawing;
mod effect_feed;
mod hooks;
mod light_switch;
mod spacing;
mod triggers;
mod view;
mod views;

pub(crate) use cues::CueQueue;
pub(crate) use drawing::{DrawContext, DrawnObject, draw_objects};
pub(crate) use view::{ObjectView, UpdateContext};
pub(crate) use views::ObjectViews;
