//! What is typed, and what is sent for it.

use crate::stage::*;
use arwic_client::{Command, same_name};
use arwic_protocol::{ClientMessage, GameAction, ObjectFlags};
use arwic_wire::ObjectId;

fn sent_for(line: &str) -> Vec<GameAction> {
    let mut stage = Stage::entered(ME, at(5.0, 5.0));
    stage.give(line);
    stage.sent()
}

#[test]
fn a_last_letter_with_an_accent_goes_to_ace_as_utf8() {
    let mut stage = Stage::entered(ME, at(5.0, 5.0));
    stage.session.type_line("cafe\u{301}");
    assert_eq!(stage.session.poll_outgoing().unwrap().1[12..], *b"\x04\0caf\xC3\xA9\0\0");
}

#[test]
fn letters_that_the_game_lacks_are_spelled_with_its_own() {
    let cases = [
        ("Zoe\u{308}’s 5 € — “naïve”…", "Zoë’s 5 € — “naïve”…"),
        ("Łódź, Győr", "Lódz, Gyor"),
        ("Привет", "Privet"),
        ("\u{FEFF}ﬁne\u{200B} ＯＫ?", "fine OK?"),
        ("雪 ❤\u{FE0F}", "? ?"),
    ];
    for (typed, text) in cases {
        assert_eq!(sent_for(&format!("say {typed}")), [GameAction::Talk { text: text.into() }]);
    }
}

#[test]
fn a_chat_room_gets_every_character() {
    let mut stage = Stage::entered(ME, at(5.0, 5.0));
    stage.give("general 雪 e\u{301} Привет");
    let [ClientMessage::TurbineChat(chat)] = &stage.take_messages()[..] else { panic!() };
    assert_eq!(chat.said.as_ref().unwrap().text, "雪 é Привет");
}

#[test]
fn a_name_is_sent_as_a_server_spells_it() {
    let (text, target) = ("it’s me".into(), "Mary O'Neil".into());
    assert_eq!(sent_for("tell “Mary\u{A0} O’Neil\u{200B}” it’s me"), [GameAction::Tell { text, target }]);
    assert_eq!(sent_for("friend Al\u{2011}Jalil"), [GameAction::AddFriend { name: "Al-Jalil".into() }]);
}

#[test]
fn a_name_is_found_however_it_is_encoded() {
    let (mut stage, object) = (Stage::entered(ME, at(5.0, 5.0)), ObjectId(0x8000_0010));
    stage.create(standing(object, "Zoë's Café", ObjectFlags::STUCK, at(6.0, 5.0)));
    for name in ["ZOË'S CAFÉ", "Zoe\u{308}’s\u{A0}Cafe\u{301}", "\u{FEFF}Zoë's  Café"] {
        assert_eq!(stage.session.parse(&format!("use {name}")), Ok(Command::Use { object }), "{name}");
    }
    assert!(!same_name("Zoe", "Zoë") && !same_name("Mary Rose", "Maryrose"));
}

mod conformance {
    use super::*;
    use arwic_protocol::{Direction, ServerMessage, Wire};

    /// The recording is of a client that wrote Windows-1252, whose accents ACE never passed on.
    #[test]
    #[ignore = "needs the shared recordings of ACE"]
    fn the_lines_that_ace_lost_or_damaged_now_go_as_utf8() {
        let recording = arwic_testkit::shared("ace/play/chat-and-slash-commands.pcap");
        let (mut said, mut heard) = (Vec::new(), Vec::new());
        for message in arwic_capture::read_session(recording).unwrap() {
            if message.direction == Direction::ToClient {
                if let Ok(ServerMessage::HearSpeech { text, .. }) = ServerMessage::from_bytes(&message.bytes)
                {
                    heard.push(text);
                }
            } else if let ClientMessage::Action { action: GameAction::Talk { text }, .. } =
                ClientMessage::from_bytes(&message.bytes).unwrap()
            {
                said.push(text);
            }
        }
        said.retain(|text| !text.is_ascii());
        assert!(!said.is_empty() && said.iter().all(|text| !heard.contains(text)));
        for text in said {
            let mut stage = Stage::entered(ME, at(5.0, 5.0));
            stage.session.type_line(&text);
            let sent = stage.session.poll_outgoing().unwrap().1;
            let as_ace_reads = String::from_utf8(sent[14..].to_vec()).unwrap();
            assert_eq!(String::from_iter(as_ace_reads.chars().take(sent[12].into())), text);
        }
    }
}
