//! The tests of motion tables, hooks, cues and fixed steps. None needs a GPU.

mod cues;
mod fixed_step;
mod hooks;
mod poses;
mod root_motion;
mod support;
