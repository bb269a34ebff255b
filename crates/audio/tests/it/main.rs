//! Sounds, judged by the samples that come out. No test needs a device.

mod ambience;
mod conformance;
mod demo;
mod fixtures;
mod hooks;
mod mixing;
mod placing;
mod support;
