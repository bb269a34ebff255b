//! The map editor's window.
