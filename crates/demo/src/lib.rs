//! The demo's map and its original models, as DAT records.
