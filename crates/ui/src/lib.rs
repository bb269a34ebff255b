//! The look and the start-up that the game and the editor share.

mod offscreen;
pub mod theme;
mod viewport;
mod widget_list;
mod window;

pub use offscreen::Offscreen;
pub use viewport::Viewport;
pub use window::{WindowError, WindowOptions, open_window};
