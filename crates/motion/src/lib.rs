//! Motion tables, animation hooks and fixed steps, with no GPU.
