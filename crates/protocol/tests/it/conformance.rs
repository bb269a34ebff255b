//! The message dumps of the shared material.

use arwic_protocol::{ClientMessage, ServerMessage, Wire};
use arwic_testkit::{hex_bytes, shared_json};

#[test]
#[ignore = "needs ../shared"]
fn every_dump_decodes_and_encodes_back() {
    let dumps = shared_json("captures/messages.json");
    let dumps = dumps["messages"].as_array().unwrap();
    assert!(dumps.len() > 100);
    let mut faults = Vec::new();
    for dump in dumps {
        let bytes = hex_bytes(&dump["hex"]);
        let again = if dump["dir"] == "s2c" {
            ServerMessage::from_bytes(&bytes).map(|m| (m.opcode().to_string(), m.to_bytes()))
        } else {
            ClientMessage::from_bytes(&bytes).map(|m| (m.opcode().to_string(), m.to_bytes()))
        };
        if again != Ok((dump["opcode"].as_str().unwrap().into(), bytes)) {
            faults.push(format!("{} {}: {:?}", dump["id"], dump["opcode"], again.err()));
        }
    }
    assert!(faults.is_empty(), "{faults:#?}");
}
