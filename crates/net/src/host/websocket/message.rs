//! What a WebSocket client may say. It has no field for a position or a Z, so none can be forged.

use arwic_terrain::Direction;
use arwic_wire::Password;
use serde::Deserialize;
use serde_json::{Map, Value};

/// The protocol version. Raise it with any change that an older client would misread.
const VERSION: u64 = 1;

pub(super) enum Request {
    Hello {
        account: String,
        password: Password,
    },
    Move(Direction),
    /// A type that a later version may know.
    Unknown,
}

impl Request {
    /// Parses a text frame. The error is sent to the client. It never quotes the frame, which may hold a password.
    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let fields: Map<String, Value> =
            serde_json::from_str(text).map_err(|_| "a frame must be one JSON object")?;
        let string = |name| {
            fields.get(name).and_then(Value::as_str).ok_or_else(|| format!("\"{name}\" must be a string"))
        };
        match string("type")? {
            "hello" if fields.get("version").and_then(Value::as_u64) != Some(VERSION) => {
                Err(format!("this server speaks version {VERSION}"))
            }
            "hello" => Ok(Self::Hello { account: string("account")?.into(), password: string("password")?.into() }),
            "move" => fields.get("direction").and_then(|name| Direction::deserialize(name).ok()).map(Self::Move).ok_or_else(|| {
                "\"direction\" must be north, northeast, east, southeast, south, southwest, west or northwest".into()
            }),
            _ => Ok(Self::Unknown),
        }
    }
}
