//! Turns a world and its objects into what the renderer draws.
