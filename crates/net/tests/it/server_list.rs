use arwic_net::ServerList;

const LIST: &str = include_str!("../fixtures/servers.xml");

fn shown(bytes: &[u8]) -> Vec<String> {
    let list = ServerList::parse(bytes).unwrap();
    list.servers.iter().map(|server| format!("{} at {}", server.name, server.address())).collect()
}

fn refusal(text: &str) -> String {
    ServerList::parse(text.as_bytes()).unwrap_err().to_string()
}

#[test]
fn both_kinds_of_address_are_read_however_the_file_was_saved() {
    let utf16 = format!("\u{feff}{LIST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [Vec<u8>; 7] = [
        LIST.into(),
        format!("\u{feff}{}", LIST.replace('\n', "\r\n\r\n")).into(),
        format!("\n\n{LIST}").into(),
        LIST.replace("<server_host", "<SERVER_HOST").replace("ServerItem", "serveritem").into(),
        LIST.replace("&amp;", "&").into(),
        LIST.chars().map(|letter| letter as u8).collect(),
        utf16,
    ];
    for file in files {
        assert_eq!(shown(&file), ["Zoë & Friends at one.example:9010", "<Two> at two.example:9020"]);
    }
}

#[test]
fn an_entry_without_a_usable_address_is_left_out_with_its_line() {
    let text = LIST.replace("9010", "90000").replace("connect_string", "note");
    let list = ServerList::parse(text.as_bytes()).unwrap();
    assert_eq!(list.servers, []);
    assert!(list.skipped[0].starts_with("\"Zoë & Friends\" on line 3: expected HOST"), "{list:?}");
    assert_eq!(list.skipped[1], "\"<Two>\" on line 13: it has neither server_host nor connect_string");
}

#[test]
fn a_file_cut_anywhere_is_refused() {
    for length in 0..LIST.trim_end().len() {
        assert!(ServerList::parse(&LIST.as_bytes()[..length]).is_err(), "{length}");
    }
}

#[test]
fn other_files_and_those_past_a_limit_are_refused_with_the_cause() {
    assert_eq!(refusal("\n<html/>"), "line 2: a server list begins with <ArrayOfServerItem>");
    assert!(refusal(&format!("<ArrayOfServerItem>{}", "<a>".repeat(100_000))).contains("more than 16 deep"));
    assert!(refusal(&" ".repeat((8 << 20) + 1)).contains("at most 8 MiB"));
    assert!(refusal(&LIST.replace("</emu>", "</id>")).starts_with("line 7: </id> does not close"));
}

#[test]
fn a_damaged_list_gives_only_addresses_that_parse() {
    for (at, byte) in (0..LIST.len()).flat_map(|at| b"\0 :&<>[\xFF".map(|byte| (at, byte))) {
        let mut bytes = LIST.as_bytes().to_vec();
        bytes[at] = byte;
        for server in ServerList::parse(&bytes).unwrap_or_default().servers {
            assert!(server.address().parse::<arwic_net::ServerAddress>().is_ok(), "{server:?}");
        }
    }
}
