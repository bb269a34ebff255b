//! One message, either way. What decodes must print, and encoding it again must reach a fixed point.
#![no_main]

use arwic_protocol::{ClientMessage, ServerMessage, Wire};

fn check<T: Wire + serde::Serialize>(bytes: &[u8]) {
    let Ok(message) = T::from_bytes(bytes) else { return };
    serde_json::to_string(&message).unwrap();
    let once = message.to_bytes();
    assert_eq!(T::from_bytes(&once).unwrap().to_bytes(), once);
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    check::<ServerMessage>(input);
    check::<ClientMessage>(input);
});
