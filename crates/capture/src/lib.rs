//! Packet captures in and out.
