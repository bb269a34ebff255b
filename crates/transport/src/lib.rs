//! The UDP transport for both ends, with no socket or clock inside.
