//! Strings, as the retail client writes them and as ACE reads them.

use arwic_protocol::{ClientMessage, GameAction, RoomHeard, RoomMessage, ServerMessage, TurbineChat, Wire};
use proptest::prelude::*;

/// The action's bytes after its type.
fn body(action: GameAction) -> Vec<u8> {
    ClientMessage::Action { sequence: 1, action }.to_bytes().split_off(12)
}

fn tell(text: &str) -> Vec<u8> {
    body(GameAction::Tell { text: text.into(), target: "Bo".into() })
}

/// How many bytes .NET's reader takes for `units` UTF-16 units: a malformed stretch is one unit.
fn bytes_taken(bytes: &[u8], units: usize) -> usize {
    let sizes = bytes.utf8_chunks().flat_map(|chunk| {
        let valid = chunk.valid().chars().map(char::len_utf8);
        valid.chain(Some(chunk.invalid().len()).filter(|&len| len > 0))
    });
    sizes.take(units).sum()
}

#[test]
fn text_travels_as_windows_1252_and_the_rest_is_replaced_visibly() {
    assert_eq!(body(GameAction::Talk { text: "Zoë’s".into() }), b"\x05\0Zo\xEB\x92s\0");
    assert_eq!(body(GameAction::Talk { text: "a雪🙂".into() }), b"\x03\0a??\0\0\0");
    let heard = ServerMessage::from_bytes(b"\xE0\xF7\0\0\x05\0Zo\xEB\x92s\0\0\0\0\0").unwrap();
    assert!(matches!(heard, ServerMessage::SystemChat { text, .. } if text == "Zoë’s"));
}

#[test]
fn a_tell_loses_only_what_would_make_ace_misread_its_target() {
    assert_eq!(tell("Zoë’s"), b"\x05\0Zo\xEB's\0\x02\0Bo");
    assert_eq!(tell("Zoë is"), b"\x06\0Zo\xEB is\x02\0Bo");
    assert_eq!(tell("Zoë"), b"\x03\0Zo?\0\0\0\x02\0Bo");
}

#[test]
fn a_long_room_line_is_read_although_ace_cuts_its_count_to_a_byte() {
    let heard = RoomHeard { sender: "A".into(), text: "x".repeat(300), ..RoomHeard::default() };
    let message = ServerMessage::TurbineChat(TurbineChat::new(RoomMessage::Heard(heard)).into());
    let mut bytes = message.to_bytes();
    let count_at = bytes.len() - 16 - 600 - 2;
    assert_eq!(bytes[count_at..][..2], [0x81, 0x2C]);
    bytes[count_at] = 0x80;
    assert_eq!(ServerMessage::from_bytes(&bytes), Ok(message));
}

proptest! {
    #![proptest_config(arwic_testkit::seeded(2000))]

    #[test]
    fn a_utf8_reader_never_runs_past_the_text_of_a_tell(text in "[aÂÃàáëíðôÿ€’“—¡©¿\u{A0}]{0,9}") {
        let (bytes, len) = (tell(&text), text.chars().count());
        prop_assert_eq!(usize::from(bytes[0]), len);
        prop_assert_eq!(bytes_taken(&bytes[2..], len), len);
    }
}
