//! Against what ACE's own code computed.

mod scripts;
mod vectors;
