//! The one-threaded world simulation and its saves.
