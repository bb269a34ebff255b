//! The text of a WebSocket frame. The framing itself is tungstenite's.
#![no_main]

// The parser is private to its crate, where only a socket reaches it.
#[path = "../../crates/net/src/host/websocket/message.rs"]
#[expect(dead_code, reason = "the gateway reads the fields")]
mod message;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Err(reason) = message::Request::parse(text) {
        assert!(!reason.contains("swordfish"), "a reason quotes the password");
    }
});
