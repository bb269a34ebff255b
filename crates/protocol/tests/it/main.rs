//! Messages against bytes that this project did not produce.

mod conformance;
mod layouts;
mod text;
