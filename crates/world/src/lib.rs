//! A place, from landblocks or a map: what stands where, and collision.
