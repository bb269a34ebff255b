//! `arwic capture`, and the recordings that `arwic bot` makes.

use crate::support::{Home, PASSWORD, Running};
use serde_json::{Value, json};
use std::io::Write;

/// A home with `bot.pcap`, in which a bot enters the demo world and speaks.
fn with_recording() -> Home {
    let home = Home::new();
    let (_server, address) = home.serve(&[]);
    let mut bot =
        Running::start(&mut home.arwic(&["bot", &address, "--account", "zoe", "--record", "bot.pcap"]));
    bot.send("say Zoë’s here");
    assert_eq!(bot.finish(), Some(0));
    home
}

#[test]
fn a_recording_has_no_password_and_is_decoded_from_a_file_or_a_live_pipe() {
    let home = with_recording();
    let file = std::fs::read(home.path().join("bot.pcap")).unwrap();
    assert!(!file.windows(PASSWORD.len()).any(|window| window == PASSWORD.as_bytes()));

    let summary = home.json(&["capture", "bot.pcap", "--summary", "--json"]);
    let sums = &summary["checksums"];
    assert_eq!([&summary["undecoded"], &sums["bad"], &sums["encrypted_unverifiable"]], [0, 0, 0]);
    assert_eq!(summary["by_opcode"]["c2s"]["0xF657"], 1);
    let lines = home.stdout(&["capture", "bot.pcap"]);
    assert_eq!(summary["messages"]["total"], lines.lines().count());

    let talk = home.json(&["capture", "bot.pcap", "--dir", "c2s", "--opcode", "f7b1/15", "--json"]);
    assert_eq!([&talk["name"], &talk["fields"]["text"]], ["Talk", "Zoë’s here"]);

    let mut live = Running::start(&mut home.arwic(&["capture", "-", "--name", "talk", "--json"]));
    live.child.stdin.as_mut().unwrap().write_all(&file[..file.len() - 1]).unwrap();
    assert_eq!(live.wait_for_json(|_| true), talk, "it is printed while the pipe is still open");
    assert_eq!(live.finish(), Some(0));
}

#[test]
fn each_mistake_gets_one_line_and_its_status() {
    let home = Home::new();
    std::fs::write(home.path().join("notes.txt"), "These are notes, and no capture at all.").unwrap();
    assert!(home.error(&["capture", "notes.txt"], 1).contains("not a pcap or pcapng"));
    assert!(home.error(&["capture", "missing.pcap", "--summary"], 1).contains("cannot read missing.pcap"));
    for args in [
        &["capture"][..],
        &["capture", "notes.txt", "--seeds", "1"],
        &["capture", "notes.txt", "--dir", "up"],
    ] {
        assert_eq!(home.run(args).status.code(), Some(2), "{args:?}");
    }
}

#[test]
fn the_docs_count_the_kinds_that_are_listed() {
    let kinds = Home::new().stdout(&["capture", "--list"]).lines().count();
    let page = std::fs::read_to_string(arwic_testkit::repository().join("docs/captures.md")).unwrap();
    assert!(page.contains(&format!("{kinds} kinds")), "there are {kinds}");
}

mod conformance {
    use super::*;

    #[test]
    #[ignore = "needs ../shared"]
    fn seeds_on_the_command_line_verify_a_capture_that_starts_late() {
        let file = arwic_testkit::shared("captures/enter-world.pcap").canonicalize().unwrap();
        let (file, expected) =
            (file.to_str().unwrap(), arwic_testkit::shared_json("captures/enter-world.expected.json"));
        let summary =
            Home::new().json(&["capture", file, "--seeds", "0x0B9FBBC8,e52164b9", "--summary", "--json"]);
        let chosen =
            |all: &Value| json!(["datagrams", "messages", "by_opcode", "checksums"].map(|key| &all[key]));
        assert_eq!(chosen(&summary), chosen(&expected));
    }
}
