//! Strings, as the retail client writes them and as ACE reads them.

use arwic_protocol::{ClientMessage, GameAction, RoomHeard, RoomMessage, ServerMessage, TurbineChat, Wire};
use arwic_wire::TextForm;
use proptest::prelude::*;

/// In Windows-1252 these make every kind of whole and broken UTF-8.
const LETTERS: &str = "[aÂÃàáëíðôÿ€’“—¡©¿\u{A0}]{0,9}";

fn action(action: GameAction) -> ClientMessage {
    ClientMessage::Action { sequence: 1, action }
}

/// The action's bytes after its type.
fn body(said: GameAction, form: TextForm) -> Vec<u8> {
    action(said).to_bytes_with(form).split_off(12)
}

/// Takes a string as ACE does: that many characters of UTF-8, and the padding for that many bytes.
fn read_as_ace(bytes: &mut &[u8]) -> String {
    let len = usize::from(u16::from_le_bytes([bytes[0], bytes[1]]));
    let text = String::from_iter(String::from_utf8_lossy(&bytes[2..]).chars().take(len));
    *bytes = &bytes[2 + text.len() + (len + 2).wrapping_neg() % 4..];
    text
}

#[test]
fn aces_form_is_utf8_with_the_length_and_padding_of_its_characters() {
    assert_eq!(body(GameAction::Talk { text: "café".into() }, TextForm::Utf8), b"\x04\0caf\xC3\xA9\0\0");
    assert_eq!(body(GameAction::Talk { text: "a雪🙂".into() }, TextForm::Utf8), b"\x03\0a??\0\0\0");
}

#[test]
fn with_no_form_chosen_a_tell_loses_only_what_would_make_ace_misread_its_target() {
    let tell = |text: &str| {
        action(GameAction::Tell { text: text.into(), target: "Bo".into() }).to_bytes().split_off(12)
    };
    assert_eq!(tell("Zoë’s"), b"\x05\0Zo\xEB's\0\x02\0Bo");
    assert_eq!(tell("Zoë is"), b"\x06\0Zo\xEB is\x02\0Bo");
    assert_eq!(tell("Zoë"), b"\x03\0Zo?\0\0\0\x02\0Bo");
}

#[test]
fn the_retail_form_is_windows_1252_and_the_rest_is_replaced_visibly() {
    let retail = |said| body(said, TextForm::Windows1252);
    assert_eq!(retail(GameAction::Talk { text: "Zoë’s".into() }), b"\x05\0Zo\xEB\x92s\0");
    assert_eq!(
        retail(GameAction::Tell { text: "Zoë".into(), target: "Bo".into() }),
        b"\x03\0Zo\xEB\0\0\0\x02\0Bo"
    );
    assert_eq!(retail(GameAction::Talk { text: "a雪🙂".into() }), b"\x03\0a??\0\0\0");
    let heard = ServerMessage::from_bytes(b"\xE0\xF7\0\0\x05\0Zo\xEB\x92s\0\0\0\0\0").unwrap();
    assert!(matches!(heard, ServerMessage::SystemChat { text, .. } if text == "Zoë’s"));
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
    fn ace_reads_a_tell_and_its_target_whole(text in LETTERS, target in LETTERS) {
        let bytes = body(GameAction::Tell { text: text.clone(), target: target.clone() }, TextForm::Utf8);
        let mut rest = &bytes[..];
        prop_assert_eq!((read_as_ace(&mut rest), read_as_ace(&mut rest), rest.len()), (text, target, 0));
    }

    #[test]
    fn our_own_reader_takes_either_form(text in LETTERS, target in LETTERS) {
        let tell = action(GameAction::Tell { text, target });
        for form in [TextForm::Utf8, TextForm::Windows1252] {
            prop_assert_eq!(&ClientMessage::from_bytes(&tell.to_bytes_with(form)).unwrap(), &tell);
        }
    }
}
